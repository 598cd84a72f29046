"""Connects the parts of the studio."""

from collections.abc import Iterator
from contextlib import contextmanager

from direct.showbase.ShowBase import ShowBase

from beats import Moment, Take
from beats.tracebacks import describe_failure
from director.play.preferences import Preferences
from director.stage.audio_out import AudioOut
from director.stage.render.viewpoint import channel_prefix
from director.studio.editor import commands
from director.studio.editor.editor import Editor
from director.studio.editor.placing import beats_at
from director.studio.model.lanes import Lanes
from director.studio.model.story_position import StoryPosition
from director.studio.model.transport import Transport
from director.studio.panels import keys
from director.studio.panels.exporter import Exporter
from director.studio.panels.layout import draw_window
from director.studio.panels.plots import Plots
from director.studio.panels.properties import PLOTS, Properties
from director.studio.panels.timeline import Timeline
from director.studio.panels.viewport import Viewport
from director.studio.productions.production import Played, Production, Rerun
from director.studio.ui.backend import start_imgui

LANES_EVERY = 0.25  # s between refreshes of the lanes while a game is played


class Studio:
    """Call `frame` once a frame, and `close` at the end."""

    production: Production
    transport: Transport
    timeline: Timeline
    viewport: Viewport
    exporter: Exporter
    editor: Editor
    plots: Plots
    preferences: Preferences

    def __init__(
        self, base: ShowBase, audio: AudioOut, preferences: Preferences, production: Production, transport: Transport
    ) -> None:
        self.base, self.audio, self.preferences = base, audio, preferences
        self.production, self.transport = production, transport
        overlays, plots = production.additions()
        self.editor = Editor(production.entry, production.try_out)
        self.viewport, self.plots = Viewport(production, overlays, self.editor), Plots(self.take, plots)
        self.properties = Properties(self.editor)
        self.timeline = Timeline(Lanes(self.take, production.library), transport, self.editor)
        self.exporter = Exporter()
        self.shows_help = False
        self._lanes_age = 0.0  # s
        start_imgui(base)

    @property
    def take(self) -> Take:
        return self.production.take

    @property
    def moment(self) -> Moment:
        peeked = self.timeline.editing.peeked
        return self.take.at(self.transport.tick if peeked is None else peeked)

    def frame(self, seconds: float) -> bool:
        """Run one frame, and return whether the picture moved."""
        production = self.production
        self._take_in_results(seconds)
        if production.is_live and production.covers_window:
            return True
        if not production.is_live:
            with self.showing_errors():
                keys.obey_keys(self)
            self.transport.advance(seconds)
        with self.showing_errors():
            self._sound()
        self.viewport.pace(seconds)
        draw_window(self)
        return self.viewport.has_moved

    def close(self) -> None:
        self.exporter.cancel()

    def jump_by_beat(self, way: int) -> None:
        self.transport.jump(self.timeline.lanes.beat_stops, way)

    def jump_by_cue(self, way: int) -> None:
        self.transport.jump(self.timeline.lanes.cue_stops, way)

    def loop_beat(self) -> None:
        if playing := self.moment.playing:
            self.transport.loop(playing[-1].beat.start, playing[-1].beat.end)

    def next_camera(self) -> None:
        cameras = self.viewport.cameras
        self.viewport.choose(cameras[(cameras.index(self.viewport.camera) + 1) % len(cameras)], self.moment)

    def toggle_help(self) -> None:
        self.shows_help = not self.shows_help

    def film_from_view(self, *, as_a_key: bool) -> None:
        """Give the beat under the playhead a new shot, or a camera key, from what the picture shows."""
        editor, tick = self.editor, round(self.transport.tick)
        beats, view = beats_at(editor.outline, self.take, tick), self.viewport.framed_view(self.moment)
        chosen, ended = (
            editor.selection and editor.selection.within("beat"),
            beats_at(editor.outline, self.take, tick - 1),
        )
        if ended and (not beats or (as_a_key and ended[-1].part is chosen)):  # the playhead is on a beat's end
            beats = ended
        if not beats or self.production.is_y_up:
            editor.refusal = (
                "Shots need a world with Z up."
                if beats
                else "Put the playhead in a beat that is written out in the source."
            )
        elif as_a_key:
            commands.key_camera(editor, beats[-1], tick, view)
        else:
            commands.new_shot(editor, beats[-1], view)

    def go_live(self) -> None:
        self.transport.pause()
        self.production.go_live(int(self.transport.tick))

    def focus_on(self, actor: str) -> None:
        """Plot an actor that was picked in the picture, and make it the one to orbit."""
        self._show_take()
        self.plots.plot_first(f"{actor}.position")
        self.viewport.follow(actor, self.moment)
        self.properties.tab = PLOTS

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        """Show errors from the scene's own code, so that a mistake in it does not close the window."""
        try:
            yield
        except Exception as error:
            self.production.problem = describe_failure(error)

    def _take_in_results(self, seconds: float) -> None:
        self.exporter.poll()
        self.editor.poll()
        if self.exporter.failure:
            self.production.problem, self.exporter.failure = self.exporter.failure, None
        with self.showing_errors():
            match self.production.update(seconds, self.transport.tick):
                case Rerun(before):
                    self.timeline.ghost = before
                    self.editor.note_new_take()
                    self._keep_places(before)
                    self._show_take()
                case Played(start, is_over):
                    self._follow_play(start, is_over, seconds)

    def _keep_places(self, before: Take) -> None:
        """The playhead and the marks keep their beat and `u`."""
        transport, take = self.transport, self.take
        transport.ticks = take.ticks
        if transport.marked:
            start, stop = transport.marked
            places = StoryPosition.of(before, start), StoryPosition.of(before, stop, is_an_end=True)
            transport.mark(*(round(place.tick_in(take)) for place in places))
        transport.seek(StoryPosition.of(before, transport.tick).tick_in(take))

    def _follow_play(self, start: int, is_over: bool, seconds: float) -> None:
        transport, ticks = self.transport, self.take.ticks
        transport.ticks, transport.is_looping = ticks, False
        if self.production.covers_window:
            transport.mark(start, ticks)
        transport.seek(start if self.production.covers_window else ticks)
        self._lanes_age += seconds
        if is_over or self._lanes_age > LANES_EVERY:
            self._show_take()
        self.timeline.zoom.ticks = ticks
        self.timeline.zoom.frame(0, ticks)

    def _show_take(self) -> None:
        self._lanes_age = 0.0
        self.timeline.show(Lanes(self.take, self.production.library))
        overlays, plots = self.production.additions()
        self.viewport.show(overlays)
        self.plots.show(self.take, plots)

    def _sound(self) -> None:
        transport, audio = self.transport, self.audio
        audio.volume, audio.muted = self.preferences.volume, self.preferences.is_muted
        speed = 1.0 if self.production.is_live else transport.speed if transport.direction > 0 else 0.0
        tick = self.production.heard_tick if self.production.is_live else transport.tick
        audio.update(self.take, tick, speed, channel_prefix(self.viewport.scene_camera))
