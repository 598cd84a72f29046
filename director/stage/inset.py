"""The inset: the scene's second camera, shown as a video feed in the top left corner."""

from __future__ import annotations

from dataclasses import replace

from panda3d.core import GraphicsOutput, NodePath

from beats import RATE, Inset, Moment, Scene
from beats.simulation.presentation import INSET_ASPECT, INSET_CHANNEL, INSET_HEIGHT
from director.stage.hud.canvas import ALARM, INK, Canvas
from director.stage.hud.screen import Rectangle, place_region
from director.stage.picture import Picture
from director.stage.render.quality import LOW, Quality
from director.stage.render.viewpoint import view_of
from media import Library, Radio

FEED_TICKS = 4  # ticks between the feed's frames; drawing it for every frame would cost too much
OPENING_TICKS = 8  # that it takes to open or close
AFTER_FILM = 0.15  # s that the comms square needs to close
WIDEST = 0.42  # of the picture's width, on an upright screen
FEED_QUALITY = replace(LOW, shadow_size=512, extent=INSET_HEIGHT)
LEAST_SCALE = 0.6  # of its resolution, however slow the machine
MARGIN, BORDER, FOOT, LABEL_SIZE = 25.0, 2.0, 22.0, 13.0  # points
EDGE = "#8cd9ff"


class InsetView:
    """What it shows depends only on the take and the time. Its models are built when it is first needed."""

    def __init__(self, window: GraphicsOutput, scene: Scene, inset: Inset) -> None:
        self._window, self._scene, self._inset = window, scene, inset
        self._unseen_hud = Canvas(NodePath("unseen"), 0)
        self._radio: Radio | None = None
        self._shown: object = None
        self.picture: Picture | None = None

    def openness(self, moment: Moment, library: Library | None) -> float:
        """Return how far open the inset is, from 0 to 1. It stays shut while a transmission's film has the corner."""
        take = moment.take
        if INSET_CHANNEL not in take:
            return 0.0
        recent = take.rows(INSET_CHANNEL, max(moment.tick + 1 - OPENING_TICKS, 0), moment.tick + 1)
        openness = int(recent.astype(bool).sum()) / OPENING_TICKS
        if not openness or library is None:
            return openness
        if self._radio is None or self._radio.take is not take or self._radio.library is not library:
            self._radio = Radio(take, library)
        since = moment.tick - AFTER_FILM * RATE
        films = (each for each in self._radio.between(since - OPENING_TICKS, moment.tick + 1) if each.has_picture)
        return max(min([openness, *((since - film.end) / OPENING_TICKS for film in films)]), 0.0)

    def show(
        self,
        moment: Moment,
        openness: float,
        viewport: Rectangle,
        quality: Quality,
        hud: Canvas,
        library: Library | None,
    ) -> None:
        if not openness:
            self.hide()
            return
        point = viewport[3] / hud.height  # pixels
        left, top, width, height = self._rectangle(viewport, point)
        region = self.prepare(moment, viewport, quality, library).region
        opened = max(round(height * openness**2), 1)
        top += (height - opened) // 2
        place_region(region, self._window, (viewport[0] + left, viewport[1] + top, width, opened))
        region.active = True
        self._draw_border(hud, left / point, top / point, width / point, opened / point, openness)

    def prepare(self, moment: Moment, viewport: Rectangle, quality: Quality, library: Library | None) -> Picture:
        """Set up the feed's frame for `moment`, unless it is the one that the buffers hold."""
        plain = replace(FEED_QUALITY, scale=max(quality.scale, LEAST_SCALE), samples=quality.samples)
        if self.picture is None:
            self.picture = Picture(self._window, self._scene, self._unseen_hud, plain)
            self.picture.region.active = False
        size, tick = self._rectangle(viewport, 0)[2:], moment.tick - moment.tick % FEED_TICKS
        if (showing := (moment.take, tick, size, plain, library)) == self._shown:
            self.picture.hold()
        else:
            feed, self._shown = moment.take.at(tick), None
            self.picture.supply(library)
            self.picture.fit(size, plain)
            self.picture.show(feed, view_of(feed, self._inset.camera), self._inset.camera)
            self._unseen_hud.flush()
            self._shown = showing
        return self.picture

    def hide(self) -> None:
        if self.picture is not None:
            self.picture.region.active = False
            self.picture.hold()

    def _rectangle(self, viewport: Rectangle, point: float) -> Rectangle:
        height = max(round(min(viewport[3] * INSET_HEIGHT, viewport[2] * WIDEST / INSET_ASPECT)), 1)
        return round(MARGIN * point), round(MARGIN * point), round(height * INSET_ASPECT), height

    def _draw_border(self, hud: Canvas, x: float, y: float, width: float, height: float, opacity: float) -> None:
        for top in (y - BORDER, y + height):
            hud.box(x - BORDER, top, width + 2 * BORDER, BORDER, EDGE, corner=0)
        for left in (x - BORDER, x + width):
            hud.box(left, y, BORDER, height, EDGE, corner=0)
        if self._inset.label:
            top = y + height + BORDER
            hud.box(x - BORDER, top, width + 2 * BORDER, FOOT, INK, opacity, corner=0)
            hud.text(self._inset.label, x + 6, top + FOOT / 2, LABEL_SIZE, EDGE, opacity)
            hud.box(x + width - 14, top + FOOT / 2 - 4, 8, 8, ALARM, opacity, corner=4)
