"""What the mouse edits on the timeline: it finds what is under the pointer, and follows a drag of it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from imgui_bundle import imgui

from beats import RATE
from director.editing.reading.outline import Outline
from director.editing.reading.parts import Part
from director.studio.editor import commands
from director.studio.editor.editor import Editor
from director.studio.editor.grips import Grip, cue_grip, edge_grip, key_grips, order_grip, seconds_grip, snapped
from director.studio.editor.placing import Placed, beats_at, cue_tick, part_of_cue, placed_beat, rows_of
from director.studio.panels import story_lanes
from director.studio.panels.painting import beat_rows, between
from director.studio.ui import theme
from director.studio.ui.widgets import Box, em

if TYPE_CHECKING:
    from director.studio.panels.timeline import Timeline

REACH = 0.42  # em, within which the pointer is on a grip
NARROWEST_BEAT = 6  # pixels, below which a beat offers nothing to drag
MOST_KEY_ROWS = 4


class Target(NamedTuple):
    """What is under the pointer."""

    beat: Placed
    part: Part
    lane: Box
    grip: Grip | None = None


@dataclass
class Drag:
    target: Target
    grip: Grip
    held_at: float  # ticks from the grip to the pointer
    tick: int | None = None  # where it would be dropped, once it has moved


class TimelineEditing:
    def __init__(self, timeline: Timeline, editor: Editor) -> None:
        self._timeline, self.editor = timeline, editor
        self.drag: Drag | None = None
        self.dropped: Drag | None = None  # drawn until the take shows it
        self._rows: tuple[object, int] = None, 0

    @property
    def key_rows(self) -> int:
        outline = self.editor.outline
        if self._rows[0] is not outline:
            beats = (part for part in outline.parts.values() if part.kind == "beat") if outline else ()
            self._rows = outline, min(max((len(rows_of(beat)) for beat in beats), default=0), MOST_KEY_ROWS)
        return self._rows[1]

    @property
    def peeked(self) -> int | None:
        """The tick that the picture shows in place of the playhead's, while an edge or a cue is dragged."""
        drag = self.drag
        if drag is None or drag.tick is None or drag.grip.moves_the_picture:
            return None
        return drag.tick if drag.grip.part.kind == "cue" else min(drag.tick, drag.target.beat.span.end - 1)

    def target_at(self, x: float, y: float) -> Target | None:
        outline, timeline = self.editor.outline, self._timeline
        if outline is None:
            return None
        if timeline.pointed_cue is not None and timeline.boxes["Cues"].holds(x, y):
            return self._cue_target(outline)
        targets = [target for target in self._targets(outline, x) if target.lane.top <= y < target.lane.bottom]
        gripped = [(abs(timeline.zoom.x_of(t.grip.tick) - x), t) for t in targets if t.grip and t.grip.is_a_point]
        near = [
            (bool(t.grip and t.grip.locked), t.part is not self.editor.selection, gap, t)
            for gap, t in gripped
            if gap <= em(REACH)
        ]
        if near:
            return min(near, key=lambda entry: entry[:3])[-1]
        return next((t for t in reversed(targets) if t.lane.holds(x, y) and not (t.grip and t.grip.is_a_point)), None)

    def press(self, target: Target | None, tick: float) -> None:
        if target is not None and target.grip is not None and not target.grip.locked:
            self.drag = Drag(target, target.grip, tick - target.grip.tick if target.grip.is_a_point else 0.0)

    def follow(self, tick: float) -> None:
        drag, timeline, zoom = self.drag, self._timeline, self._timeline.zoom
        if drag is None:
            return
        grip, lanes = drag.grip, timeline.lanes
        stops = (each for each in (timeline.transport.tick, *lanes.cue_stops, *lanes.beat_stops) if each != grip.tick)
        is_free = imgui.get_io().key_alt or not grip.is_a_point
        to = snapped(
            tick - drag.held_at,
            drag.target.beat.span.start,
            () if is_free else stops,
            0 if is_free else zoom.span / zoom.width,
        )
        to = round(min(max(to, grip.limits[0]), grip.limits[1]))
        if to != drag.tick and grip.moves_the_picture:
            self.editor.preview(grip.change(to))
        drag.tick = to

    def drop(self, *, is_cancelled: bool = False) -> None:
        drag, self.drag, self.editor.previewed = self.drag, None, None
        if drag is not None and drag.tick not in (None, round(drag.grip.tick)) and not is_cancelled:
            self.editor.selected, self.dropped = drag.grip.part.path, drag
            self.editor.edit(drag.grip.label, drag.grip.change(drag.tick or 0))

    def add_at(self, x: float, y: float) -> bool:
        """A double click adds a cue in the lane of cues, and a key on a track. Says whether it did."""
        timeline, target = self._timeline, self.target_at(x, y)
        tick = round(timeline.zoom.tick_at(x))
        if target is not None and target.part.kind == "track":
            commands.add_key(self.editor, target.beat, target.part, tick)
        elif timeline.boxes["Cues"].holds(x, y) and timeline.pointed_cue is None and target is not None:
            commands.add_cue(self.editor, target.beat, tick)
        else:
            return False
        return True

    def paint(self, tracks: Box) -> None:
        timeline, zoom, selected = self._timeline, self._timeline.zoom, self.editor.selection
        rows: list[tuple[Box, Part, list[Grip]]] = []
        for beat, _, row in self._beats_in(self.editor.shown, zoom.first, zoom.last):
            if selected is beat.part:
                story_lanes.outline(between(beat_rows(row)[1], zoom, beat.span.start, beat.span.end))
            elif selected is not None and selected.parent is beat.part:
                self._paint_selected_child(beat, selected)
            for box, part in self._key_rows(beat):
                rows.append((box, part, key_grips(beat, part) if part.kind == "track" else []))
                story_lanes.paint_row(box, zoom, beat, *rows[-1][1:], selected)
        for box, part, grips in rows:
            story_lanes.paint_keys(box, zoom, part, grips, selected)
        if not (self.editor.is_ahead or self.editor.question):
            self.dropped = None
        if (drag := self.drag or self.dropped) is not None and drag.tick is not None:
            words, tint = drag.grip.reading(drag.tick), theme.SELECTED if self.drag else theme.DIM
            story_lanes.paint_drag(tracks, drag.target.lane, timeline.zoom.x_of(drag.tick), words, tint)

    def _paint_selected_child(self, beat: Placed, part: Part) -> None:
        zoom, boxes = self._timeline.zoom, self._timeline.boxes
        if part.kind == "cue" and (tick := cue_tick(beat, part)) is not None:
            centre = round(zoom.x_of(tick)), boxes["Cues"].top + em(0.7)
            imgui.get_window_draw_list().add_ngon(centre, em(0.62), theme.SELECTED, 4, 2)
        elif part.kind == "shot" and "Shots" in boxes:
            story_lanes.outline(between(boxes["Shots"], zoom, beat.span.start, beat.span.end))

    def _cue_target(self, outline: Outline) -> Target | None:
        """Of the cues on one tick it is the selected one, or else one that can be dragged."""
        lanes, pointed = self._timeline.lanes, self._timeline.pointed_cue
        assert pointed
        together = (part_of_cue(outline, lanes.take, cue) for cue in lanes.story_cues_at(pointed.tick))
        grips = [(beat, cue_grip(outline, beat, part, pointed.tick)) for beat, part in filter(None, together)]
        if not grips:
            return None
        beat, grip = min(grips, key=lambda each: (each[1].part is not self.editor.selection, bool(each[1].locked)))
        return Target(beat, grip.part, self._timeline.boxes["Cues"], grip)

    def _targets(self, outline: Outline, x: float) -> Iterator[Target]:
        zoom, boxes = self._timeline.zoom, self._timeline.boxes
        tick, reach = zoom.tick_at(x), em(REACH) / zoom.width * zoom.span
        for beat, run, row in self._beats_in(outline, zoom.first - zoom.span, tick + reach):
            span, part, (_, blocks, bracket) = beat.span, beat.part, beat_rows(row)
            for name, seconds in (("at_least", span.at_least), ("at_most", span.at_most)):
                if seconds is not None and span.kind in ("elastic", "gated"):
                    yield Target(beat, part, bracket, seconds_grip(beat, name, span.start + seconds * RATE))
            if span.end < tick - reach:
                continue
            is_selected = part is self.editor.selection
            yield Target(
                beat,
                part,
                between(blocks, zoom, span.start, span.end),
                order_grip(outline, beat, run, tick) if is_selected else None,
            )
            yield Target(beat, part, blocks, edge_grip(beat))
            yield Target(beat, part, between(boxes["Cues"], zoom, span.start, span.end))
            for box, each in self._key_rows(beat):
                yield Target(beat, each, between(box, zoom, span.start, span.end))
                yield from (
                    Target(beat, grip.part, box, grip)
                    for grip in (key_grips(beat, each) if each.kind == "track" else ())
                )
        for shot in self._timeline.lanes.shots.items:
            if shot.start <= tick + reach and tick - reach <= max(shot.end, shot.start + shot.blend * RATE):
                for beat in [
                    each
                    for each in beats_at(outline, self._timeline.lanes.take, shot.start)
                    if each.part.name == shot.beat
                ]:
                    part = next(iter(beat.part.of_kind("shot")), beat.part)
                    yield Target(beat, part, between(boxes["Shots"], zoom, shot.start, shot.end))
                    yield Target(
                        beat, part, boxes["Shots"], seconds_grip(beat, "blend", beat.span.start + shot.blend * RATE)
                    )

    def _beats_in(self, outline: Outline | None, first: float, last: float) -> Iterator[tuple[Placed, int, Box]]:
        lanes, zoom = self._timeline.lanes, self._timeline.zoom
        for run in lanes.runs.in_view(first, last, zoom.view[2]):
            for span in lanes.runs.items[run].beats:
                is_wide = zoom.x_of(span.end) - zoom.x_of(span.start) >= NARROWEST_BEAT
                if (
                    is_wide
                    and span.end >= first
                    and span.start <= last
                    and (beat := placed_beat(outline, lanes.take, run, span))
                ):
                    yield beat, run, self._timeline.row_box(lanes.runs.rows[run])

    def _key_rows(self, beat: Placed) -> Iterator[tuple[Box, Part]]:
        """A beat with more rows than the lane has gets thinner ones."""
        lane, parts = self._timeline.boxes.get("Keys"), rows_of(beat.part)
        for index, part in enumerate(parts if lane else ()):
            assert lane
            height = (lane.height - 2) / max(len(parts), self.key_rows)
            yield lane._replace(top=lane.top + 1 + index * height, bottom=lane.top + 1 + (index + 1) * height), part
