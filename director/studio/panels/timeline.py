"""The timeline: lanes under a ruler, and what the mouse does in them."""

from dataclasses import dataclass

from imgui_bundle import imgui

from beats import RATE, Cue, Take
from beats.records import BeatSpan
from director.studio.model.lanes import BETWEEN_CLAIMS, Lanes, bounds_of, nearest_cue
from director.studio.model.transport import Transport
from director.studio.model.zoom import GRAIN, Zoom
from director.studio.panels import painting
from director.studio.ui import theme
from director.studio.ui.widgets import ANY_BUTTON, Box, clipped, em, fill, font, hint, panel, upright, write
from media import Transmission

NAMES_WIDTH = 5.2  # em
OVERVIEW = 0.9  # em high
MOST_ROWS = 3  # of runs or claims, beyond which the rows get thinner
LANES = {"Time": 2.6, "Beats": 4.3, "Cues": 3.1, "Gameplay": 1.2, "Subject": 1.5, "Claims": 1.5, "Radio": 2.6}  # em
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
    has_moved: bool = False


def _opening_stretch(take: Take, tick: float) -> tuple[int, int]:
    runs = (playing.run for playing in take.at(tick).playing)
    short = ((run.start, run.end) for run in runs if max(run.end - run.start, RATE) * WHOLE_WITHIN < take.ticks)
    return next(short, (0, take.ticks))


class Timeline:
    def __init__(self, lanes: Lanes, transport: Transport) -> None:
        self.lanes, self.transport = lanes, transport
        self.zoom = Zoom(lanes.take.ticks)
        self.zoom.frame(*_opening_stretch(lanes.take, transport.tick))
        self.boxes: dict[str, Box] = {}  # of the ruler and each lane, as last drawn
        self.pointed_cue: Cue | None = None
        self.pointed_beat: BeatSpan | None = None
        self._press: Press | None = None
        self._followed = transport.tick

    @property
    def height(self) -> float:
        return sum(em(size) for size in self._heights().values()) + em(OVERVIEW)

    def show(self, lanes: Lanes) -> None:
        """Another take, in the same stretch of time."""
        was_whole = self.zoom.span >= self.zoom.ticks
        self.lanes, self.zoom.ticks, self._press = lanes, lanes.take.ticks, None
        if was_whole:
            self.zoom.frame(0, lanes.take.ticks)
        self.zoom.pan(0)

    def magnify(self, factor: float) -> None:
        self.zoom.reveal(self.transport.tick)
        self.zoom.magnify(factor, self.transport.tick)

    def fit(self) -> None:
        """To the marked range or, if that is what it shows, to the whole take."""
        before = self.zoom.first, self.zoom.span
        self.zoom.frame(*self.transport.bounds)
        if (self.zoom.first, self.zoom.span) == before:
            self.zoom.frame(0, self.zoom.ticks)

    def draw(self, box: Box) -> None:
        tracks = Box(box.left + em(NAMES_WIDTH), box.top, box.right, box.bottom - em(OVERVIEW))
        self.zoom.left, self.zoom.width = tracks.left, max(tracks.width, 1)
        top = box.top
        for name, size in self._heights().items():
            self.boxes[name] = tracks._replace(top=top, bottom=top + em(size))
            top += em(size)
        with panel("timeline", box):
            self._obey_mouse(tracks)
            self._overview(tracks._replace(top=tracks.bottom, bottom=box.bottom))
            if self.transport.tick != self._followed and self._press is None:
                self.zoom.reveal(self.transport.tick)
            self._followed = self.transport.tick
            with font(theme.SMALL):
                self._paint_lanes(box)
                with clipped(tracks):
                    self._paint_contents(tracks)
                    self._paint_marks(tracks)

    def _heights(self) -> dict[str, float]:
        rows = {"Beats": self.lanes.runs.row_count, "Claims": self.lanes.claims.row_count}
        return {name: height * min(rows.get(name, 1), MOST_ROWS) for name, height in LANES.items()}

    def _row_box(self, row: int) -> Box:
        lane = self.boxes["Beats"]
        height = lane.height / self.lanes.runs.row_count
        return lane._replace(top=lane.top + row * height, bottom=lane.top + (row + 1) * height)

    def _obey_mouse(self, tracks: Box) -> None:
        io, zoom = imgui.get_io(), self.zoom
        imgui.set_cursor_screen_pos(tracks[:2])
        imgui.invisible_button("tracks", (zoom.width, tracks.height), ANY_BUTTON)
        x, y = io.mouse_pos.x, io.mouse_pos.y
        self.pointed_cue = self.pointed_beat = None
        if imgui.is_item_hovered():
            self._point(x, y)
            hint("" if imgui.is_item_active() else self._tip(x, y))
            if io.mouse_wheel and not io.key_shift:
                zoom.magnify(ZOOM_PER_NOTCH**io.mouse_wheel, zoom.tick_at(x))
            zoom.pan(-(io.mouse_wheel_h + io.mouse_wheel * io.key_shift) * PAN_PER_NOTCH * zoom.span)
        if imgui.is_item_active() and (imgui.is_mouse_down(_RIGHT) or imgui.is_mouse_down(_MIDDLE)):
            zoom.pan(-io.mouse_delta.x / zoom.width * zoom.span)
        if imgui.is_item_clicked(_LEFT):
            if self.pointed_beat and imgui.is_mouse_double_clicked(_LEFT):
                self.transport.loop(self.pointed_beat.start, self.pointed_beat.end)
            else:
                self._press = Press(zoom.tick_at(x), self.pointed_beat, self.pointed_cue, io.key_shift)
        if self._press is not None:
            self._follow_press(self._press)

    def _point(self, x: float, y: float) -> None:
        tick, reach = self.zoom.tick_at(x), em(REACH) / self.zoom.width * self.zoom.span
        if self.boxes["Cues"].holds(x, y):
            self.pointed_cue = nearest_cue(self.lanes.story_cues, tick, reach)
        elif self.boxes["Gameplay"].holds(x, y):
            self.pointed_cue = nearest_cue(self.lanes.world_cues, tick, reach)
        elif self.boxes["Radio"].holds(x, y):
            self.pointed_cue = line.cue if (line := self._line_at(tick)) else None
        for run, row in self.lanes.runs.at(tick):
            if self._row_box(row).holds(x, y):
                self.pointed_beat = next((beat for beat in run.beats if beat.start <= tick < beat.end), None)

    def _line_at(self, tick: float) -> Transmission | None:
        return next((line for line, _ in self.lanes.spoken.at(tick)), None)

    def _tip(self, x: float, y: float) -> str:
        """In full, what a narrow bar cuts short."""
        tick = self.zoom.tick_at(x)
        if beat := self.pointed_beat:
            return f"{beat.name}: {(beat.end - beat.start) / RATE:.2f} s, {beat.kind} {bounds_of(beat)}"
        if self.boxes["Radio"].holds(x, y):
            line = self._line_at(tick)
            return f"{line.speaker}\n{line.caption}".strip() if line else ""
        bars = {"Subject": self.lanes.subjects, "Claims": self.lanes.claims}
        held = (bar.label for lane in bars if self.boxes[lane].holds(x, y) for bar, _ in bars[lane].at(tick))
        return "\n".join(held).replace(BETWEEN_CLAIMS, "\n")

    def _follow_press(self, press: Press) -> None:
        """A drag scrubs, or marks a range. A click picks the beat or cue that it is on."""
        transport = self.transport
        press.has_moved |= imgui.is_mouse_dragging(_LEFT)
        if imgui.is_mouse_pos_valid():
            tick = round(self.zoom.tick_at(imgui.get_mouse_pos().x))
            if press.is_marking:
                transport.mark(*sorted((round(press.tick), tick)))
            elif press.has_moved or not (press.beat or press.cue):
                transport.pause()
                transport.seek(tick)
        if imgui.is_mouse_down(_LEFT):
            return
        self._press = None
        if press.has_moved or press.is_marking:
            return
        if press.beat:
            transport.mark(press.beat.start, press.beat.end)
            transport.seek(press.beat.start)
        elif press.cue:
            transport.pause()
            transport.seek(press.cue.tick)

    def _overview(self, box: Box) -> None:
        """The whole take in one strip, with the shown stretch as a thumb to drag."""
        zoom, scale = self.zoom, self.zoom.width / self.zoom.ticks
        imgui.set_cursor_screen_pos(box[:2])
        imgui.invisible_button("overview", (zoom.width, box.height))
        if imgui.is_item_active() and imgui.is_mouse_pos_valid():
            zoom.pan((imgui.get_mouse_pos().x - box.left) / scale - zoom.span / 2 - zoom.first)
        left, right = box.left + max(zoom.first, 0) * scale, box.left + min(zoom.last, zoom.ticks) * scale
        thumb = Box(left, box.top + 2, max(right, left + 4), box.bottom - 2)
        fill(thumb, theme.HOVERED if imgui.is_item_hovered() else theme.RAISED, box.height)
        for index in self.lanes.runs.in_view(0, zoom.ticks, GRAIN / scale):
            run = self.lanes.runs.items[index]
            mark = Box(box.left + run.start * scale, box.middle - 1, box.left + run.end * scale, box.middle + 1)
            fill(mark, theme.BAD if run.outcome == "aborted" else theme.FAINT)
        upright(box.left + self.transport.tick * scale, thumb.top, thumb.bottom, theme.PLAYHEAD, 2)

    def _paint_lanes(self, box: Box) -> None:
        with clipped(box):
            for index, (name, lane) in enumerate(self.boxes.items()):
                fill(lane, theme.PANEL if index == 0 else theme.WELL if index % 2 else theme.STRIPE)
                fill(Box(box.left, lane.top, box.right, lane.top + 1), theme.faded(theme.RULE, 0.6))
                write(box.left + em(0.9), lane.middle, name, theme.DIM)

    def _paint_contents(self, tracks: Box) -> None:
        lanes, zoom, boxes = self.lanes, self.zoom, self.boxes
        painting.paint_ruler(boxes["Time"], zoom, tracks.bottom)
        lit = [self.pointed_beat, *(playing.beat for playing in lanes.take.at(self.transport.tick).playing)]
        for index in lanes.runs.in_view(*zoom.view):
            painting.paint_run(self._row_box(lanes.runs.rows[index]), zoom, index, lanes.runs.items[index], lit)
        painting.paint_story_cues(boxes["Cues"], zoom, lanes, self.pointed_cue)
        painting.paint_world_cues(boxes["Gameplay"], zoom, lanes, self.pointed_cue)
        painting.paint_bars(boxes["Subject"], zoom, lanes.subjects, theme.SUBJECT)
        painting.paint_bars(boxes["Claims"], zoom, lanes.claims, theme.CLAIM)
        painting.paint_spoken(boxes["Radio"], zoom, lanes.spoken)

    def _paint_marks(self, tracks: Box) -> None:
        transport, ruler = self.transport, self.boxes["Time"]
        if transport.marked:
            left, right = (self.zoom.x_of(tick) for tick in transport.marked)
            tint = theme.ACCENT if transport.is_looping else theme.DIM
            fill(tracks._replace(left=left, right=right), theme.faded(tint, 0.08))
            fill(Box(left, ruler.bottom - 3, right, ruler.bottom), tint)
            for x in (left, right):
                upright(x, ruler.bottom - em(0.8), tracks.bottom, theme.faded(tint, 0.6))
        x, half = round(self.zoom.x_of(transport.tick)), em(0.5)
        upright(x, tracks.top, tracks.bottom, theme.PLAYHEAD, 2)
        corners = (x - half, tracks.top), (x + half, tracks.top), (x, tracks.top + half * 1.4)
        imgui.get_window_draw_list().add_triangle_filled(*corners, theme.PLAYHEAD)
