"""The timeline: lanes under a ruler, and what the mouse does in them."""

from collections.abc import Callable
from dataclasses import dataclass

from imgui_bundle import imgui

from beats import RATE, Cue, Take
from beats.records import BeatSpan
from director.studio.editor.editor import Editor
from director.studio.model.lanes import BETWEEN_CLAIMS, Lanes, bounds_of, nearest_cue
from director.studio.model.transport import Transport
from director.studio.model.zoom import Zoom
from director.studio.panels import painting, story_lanes
from director.studio.panels.menu import draw_actions
from director.studio.panels.timeline_editing import Target, TimelineEditing
from director.studio.panels.timeline_frame import draw_overview, paint_lanes, paint_marks
from director.studio.ui import theme
from director.studio.ui.widgets import ANY_BUTTON, Box, clipped, em, font, hint, panel
from media import Transmission

NAMES_WIDTH = 5.2  # em
OVERVIEW = 0.9  # em high
MOST_ROWS = 3  # of runs or claims, beyond which the rows get thinner
LANES = {"Time": 2.6, "Beats": 4.3, "Before": 1.1, "Cues": 3.1, "Shots": 1.6, "Keys": 1.25}  # em, for each row
LANES |= {"Gameplay": 1.2, "Subject": 1.5, "Claims": 1.5, "Lines": 2.6}
NESTED_ROW = 3.2  # em, for each row of runs after the first
ZOOM_PER_NOTCH = 1.6  # a factor, for one unit of the wheel
PAN_PER_NOTCH = 0.2  # of the width
WHOLE_WITHIN = 3  # lengths of a run; a longer take opens on the run at the playhead
REACH = 0.5  # em, within which the pointer is on a cue
_LEFT, _RIGHT, _MIDDLE = imgui.MouseButton_.left, imgui.MouseButton_.right, imgui.MouseButton_.middle


@dataclass
class Press:
    """Where the left button went down."""

    tick: float
    beat: BeatSpan | None
    cue: Cue | None
    is_marking: bool
    target: Target | None
    has_moved: bool = False


def _opening_stretch(take: Take, tick: float) -> tuple[int, int]:
    runs = (playing.run for playing in take.at(tick).playing)
    short = ((run.start, run.end) for run in runs if max(run.end - run.start, RATE) * WHOLE_WITHIN < take.ticks)
    return next(short, (0, take.ticks))


class Timeline:
    def __init__(self, lanes: Lanes, transport: Transport, editor: Editor) -> None:
        self.lanes, self.transport = lanes, transport
        self.editing = TimelineEditing(self, editor)
        self.ghost: Take | None = None  # the take before the last change
        self.shows_ghost = True
        self.zoom = Zoom(lanes.take.ticks)
        self.zoom.frame(*_opening_stretch(lanes.take, transport.tick))
        self.boxes: dict[str, Box] = {}  # of the ruler and each lane, as last drawn
        self.pointed_cue: Cue | None = None
        self.pointed_beat: BeatSpan | None = None
        self._press: Press | None = None
        self._followed = transport.tick
        self._menu: tuple[Target, int] | None = None  # what was right-clicked, and at which tick

    @property
    def height(self) -> float:
        return sum(em(size) for size in self._heights().values()) + em(OVERVIEW)

    def show(self, lanes: Lanes) -> None:
        """Show the lanes of another take, keeping the same range of time in view."""
        was_whole = self.zoom.span >= self.zoom.ticks
        self.lanes, self.zoom.ticks = lanes, lanes.take.ticks
        if was_whole and self._press is None and self.ghost is None:
            self.zoom.frame(0, lanes.take.ticks)
        self.zoom.pan(0)

    def magnify(self, factor: float) -> None:
        self.zoom.reveal(self.transport.tick)
        self.zoom.magnify(factor, self.transport.tick)

    def fit(self) -> None:
        """Zoom to the marked range, or to the whole take if the marked range is already shown."""
        before = self.zoom.first, self.zoom.span
        self.zoom.frame(*self.transport.bounds)
        if (self.zoom.first, self.zoom.span) == before:
            self.zoom.frame(0, self.zoom.ticks)

    def draw(self, box: Box) -> None:
        tracks = Box(box.left + em(NAMES_WIDTH), box.top, box.right, box.bottom - em(OVERVIEW))
        self.zoom.left, self.zoom.width = tracks.left, max(tracks.width, 1)
        top, self.boxes = box.top, {}
        for name, size in self._heights().items():
            self.boxes[name] = tracks._replace(top=top, bottom=top + em(size))
            top += em(size)
        with panel("timeline", box):
            self._obey_mouse(tracks)
            draw_overview(tracks._replace(top=tracks.bottom, bottom=box.bottom), self.zoom, self.lanes, self.transport)
            if self.transport.tick != self._followed and self._press is None:
                self.zoom.reveal(self.transport.tick)
            self._followed = self.transport.tick
            with font(theme.SMALL):
                paint_lanes(box, self.boxes)
                with clipped(tracks):
                    self._paint_contents(tracks)
                    paint_marks(tracks, self.boxes["Time"], self.zoom, self.transport)
                    self.editing.paint(tracks)
            self._draw_menu()

    def _heights(self) -> dict[str, float]:
        """Empty lanes are left out. The ghost takes its room from the cues, so that nothing jumps as it appears."""
        lanes, has_ghost = self.lanes, self.ghost is not None and self.shows_ghost
        rows = {"Before": has_ghost, "Keys": self.editing.key_rows, "Shots": bool(lanes.shots.items)}
        rows |= {"Gameplay": bool(lanes.world_cues), "Lines": bool(lanes.spoken.items)}
        rows |= {"Subject": not lanes.shots.items, "Claims": min(lanes.claims.row_count, MOST_ROWS)}
        heights = {name: height * rows.get(name, 1) for name, height in LANES.items() if rows.get(name, 1)}
        heights["Beats"] += NESTED_ROW * (min(lanes.runs.row_count, MOST_ROWS) - 1)
        heights["Cues"] -= heights.get("Before", 0)
        return heights

    def _is_in(self, lane: str, x: float, y: float) -> bool:
        return lane in self.boxes and self.boxes[lane].holds(x, y)

    def row_box(self, row: int) -> Box:
        lane = self.boxes["Beats"]
        height = lane.height / self.lanes.runs.row_count
        return lane._replace(top=lane.top + row * height, bottom=lane.top + (row + 1) * height)

    def _obey_mouse(self, tracks: Box) -> None:
        io, zoom = imgui.get_io(), self.zoom
        imgui.set_cursor_screen_pos(tracks[:2])
        imgui.invisible_button("tracks", (zoom.width, tracks.height), ANY_BUTTON)
        x, y = io.mouse_pos.x, io.mouse_pos.y
        self.pointed_cue = self.pointed_beat = target = None
        if imgui.is_item_hovered():
            self._point(x, y)
            target = self.editing.target_at(x, y) if self._press is None else None
            grip = target and target.grip
            if grip and grip.is_a_point and not grip.locked:
                imgui.set_mouse_cursor(imgui.MouseCursor_.resize_ew)
            hint(
                ""
                if imgui.is_item_active()
                else (grip and (grip.locked or (grip.is_a_point and grip.reading(grip.tick)))) or self._tip(x, y)
            )
            if target and imgui.is_mouse_released(_RIGHT) and not any(imgui.get_mouse_drag_delta(_RIGHT)):
                self._menu, self.editing.editor.selected = (target, round(zoom.tick_at(x))), target.part.path
                imgui.open_popup("menu")
            if io.mouse_wheel and not io.key_shift:
                zoom.magnify(ZOOM_PER_NOTCH**io.mouse_wheel, zoom.tick_at(x))
            zoom.pan(-(io.mouse_wheel_h + io.mouse_wheel * io.key_shift) * PAN_PER_NOTCH * zoom.span)
        if imgui.is_item_active() and (imgui.is_mouse_down(_RIGHT) or imgui.is_mouse_down(_MIDDLE)):
            zoom.pan(-io.mouse_delta.x / zoom.width * zoom.span)
        if imgui.is_item_clicked(_LEFT):
            is_double = imgui.is_mouse_double_clicked(_LEFT)
            if self.pointed_beat and is_double:
                self.transport.loop(self.pointed_beat.start, self.pointed_beat.end)
            elif not (is_double and self.editing.add_at(x, y)):
                self._press = Press(zoom.tick_at(x), self.pointed_beat, self.pointed_cue, io.key_shift, target)
                self.editing.press(None if io.key_shift else target, zoom.tick_at(x))
        if self._press is not None:
            self._follow_press(self._press)

    def _point(self, x: float, y: float) -> None:
        tick, reach = self.zoom.tick_at(x), em(REACH) / self.zoom.width * self.zoom.span
        if self._is_in("Cues", x, y):
            self.pointed_cue = nearest_cue(self.lanes.story_cues, tick, reach)
        elif self._is_in("Gameplay", x, y):
            self.pointed_cue = nearest_cue(self.lanes.world_cues, tick, reach)
        elif self._is_in("Lines", x, y):
            self.pointed_cue = line.cue if (line := self._line_at(tick)) else None
        for run, row in self.lanes.runs.at(tick):
            if self.row_box(row).holds(x, y):
                self.pointed_beat = next((beat for beat in run.beats if beat.start <= tick < beat.end), None)

    def _line_at(self, tick: float) -> Transmission | None:
        return next((line for line, _ in self.lanes.spoken.at(tick)), None)

    def _tip(self, x: float, y: float) -> str:
        """Return the tooltip at this point, which has the full text that a narrow bar cuts short."""
        tick = self.zoom.tick_at(x)
        if beat := self.pointed_beat:
            return f"{beat.name}: {(beat.end - beat.start) / RATE:.2f} s, {beat.kind} {bounds_of(beat)}"
        if self._is_in("Lines", x, y):
            line = self._line_at(tick)
            return f"{line.speaker}\n{line.caption}".strip() if line else ""
        bars = {"Subject": self.lanes.subjects, "Claims": self.lanes.claims}
        held = (bar.label for lane in bars if self._is_in(lane, x, y) for bar, _ in bars[lane].at(tick))
        return "\n".join(held).replace(BETWEEN_CLAIMS, "\n")

    def _follow_press(self, press: Press) -> None:
        """A drag moves what it began on, or else scrubs or marks a range. A click selects."""
        transport, editing = self.transport, self.editing
        press.has_moved |= imgui.is_mouse_dragging(_LEFT)
        if editing.drag is not None and imgui.is_key_pressed(imgui.Key.escape):
            editing.drop(is_cancelled=True)
            self._press = None
            return
        if imgui.is_mouse_pos_valid():
            tick = self.zoom.tick_at(imgui.get_mouse_pos().x)
            if press.is_marking:
                transport.mark(*sorted((round(press.tick), round(tick))))
            elif editing.drag is not None:
                editing.follow(tick) if press.has_moved else None
            elif press.has_moved or not (press.beat or press.cue):
                transport.pause()
                transport.seek(round(tick))
        if not imgui.is_mouse_down(_LEFT):
            self._press = None
            editing.drop()
            if not (press.has_moved or press.is_marking):
                self._click(press)

    def _click(self, press: Press) -> None:
        transport, target = self.transport, press.target
        if not self._is_in("Time", *imgui.get_mouse_pos()):
            self.editing.editor.selected = target.part.path if target else None
        if press.beat:
            transport.mark(press.beat.start, press.beat.end)
            transport.seek(press.beat.start)
        elif press.cue or (target and target.grip and target.part.kind == "key"):
            transport.pause()
            transport.seek(press.cue.tick if press.cue else min(round(target.grip.tick), target.beat.span.end - 1))  # type: ignore[union-attr]

    def _draw_menu(self) -> None:
        if self._menu is not None and imgui.begin_popup("menu"):
            target, tick = self._menu
            draw_actions(self.editing.editor, target.part, target.beat, tick)
            imgui.end_popup()

    def _paint_contents(self, tracks: Box) -> None:
        lanes, zoom, boxes = self.lanes, self.zoom, self.boxes
        painting.paint_ruler(boxes["Time"], zoom, tracks.bottom)
        lit = [self.pointed_beat, *(playing.beat for playing in lanes.take.at(self.transport.tick).playing)]
        for index in lanes.runs.in_view(*zoom.view):
            painting.paint_run(self.row_box(lanes.runs.rows[index]), zoom, index, lanes.runs.items[index], lit)
        painting.paint_story_cues(boxes["Cues"], zoom, lanes, self.pointed_cue)
        painters: dict[str, Callable[[Box], None]] = {
            "Before": lambda box: story_lanes.paint_ghost(box, zoom, self.ghost or lanes.take, lanes.take),
            "Shots": lambda box: story_lanes.paint_shots(box, zoom, lanes.shots),
            "Gameplay": lambda box: painting.paint_world_cues(box, zoom, lanes, self.pointed_cue),
            "Subject": lambda box: painting.paint_bars(box, zoom, lanes.subjects, theme.SUBJECT),
            "Claims": lambda box: painting.paint_bars(box, zoom, lanes.claims, theme.CLAIM),
            "Lines": lambda box: painting.paint_spoken(box, zoom, lanes.spoken),
        }
        for name in painters.keys() & boxes.keys():
            painters[name](boxes[name])
