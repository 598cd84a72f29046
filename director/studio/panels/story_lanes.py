"""Paints the lanes that show the source beside the take: shots, keys, clips, and the take before the last edit."""

from __future__ import annotations

from imgui_bundle import imgui

from beats import RATE, Take
from beats.records import cues_between
from director.editing.reading.parts import Part
from director.editing.writing.keys import ease_from
from director.editing.writing.literals import typed_form
from director.export.thumbnails import is_event
from director.studio.editor.grips import Grip
from director.studio.editor.placing import Placed
from director.studio.model.lanes import WITH_OWN_LANE, Lane, ShotBar
from director.studio.model.zoom import Zoom
from director.studio.panels.painting import ROUNDING, between, label
from director.studio.ui import theme
from director.studio.ui.widgets import Box, em, fill, text_width, upright


def paint_shots(box: Box, zoom: Zoom, shots: Lane[ShotBar]) -> None:
    """A blend is a ramp at the start of its shot."""
    draw, box = imgui.get_window_draw_list(), box._replace(top=box.top + 2, bottom=box.bottom - 2)
    for index in shots.in_view(*zoom.view):
        shot = shots.items[index]
        block = between(box, zoom, shot.start, shot.end)
        fill(block, theme.SHOT, ROUNDING)
        if shot.blend:
            x = min(zoom.x_of(shot.start + shot.blend * RATE), block.right)
            draw.add_triangle_filled(
                block[:2], (x, block.top), (block.left, block.bottom), theme.faded(theme.WELL, 0.6)
            )
        label(block, zoom, shot.label, theme.faded(theme.TEXT, 0.9))


def paint_row(box: Box, zoom: Zoom, beat: Placed, part: Part, grips: list[Grip], selected: Part | None) -> None:
    """An act is a bar. A track is a fainter one, with its name between its keys."""
    block = between(box._replace(top=box.top + 1, bottom=box.bottom - 1), zoom, beat.span.start, beat.span.end)
    owner = part if part.kind == "act" or part.parent is None else part.parent
    tint = theme.SHOT if owner.kind == "shot" else theme.CLIP if owner.name in ("play", "pose") else theme.CLAIM
    fill(block, theme.faded(tint, 0.45 if grips else 1.0), ROUNDING)
    if selected is part or selected is owner:
        outline(block)
    places = sorted(zoom.x_of(grip.tick) for grip in grips)
    gaps = zip([block.left, *places], [*places, block.right], strict=True)
    left, right = next(
        ((a, b) for a, b in gaps if b - a > text_width(title_of(part)) + em(1.2)),
        (block.left, block.right if not grips else block.left),
    )
    label(
        block._replace(left=left + em(0.4) * bool(grips), right=right),
        zoom,
        title_of(part),
        theme.faded(theme.TEXT, 0.8),
    )


def paint_keys(box: Box, zoom: Zoom, part: Part, grips: list[Grip], selected: Part | None) -> None:
    draw = imgui.get_window_draw_list()
    for grip in grips:
        centre, is_chosen = (round(zoom.x_of(grip.tick)), round(box.middle)), grip.part is selected
        colour = theme.TEXT if is_chosen else theme.FAINT if grip.locked else theme.KEY
        sides = 4 if ease_from(part, grip.part) in (None, "linear") else 16  # a round key is eased
        draw.add_ngon_filled(centre, em(0.36) + is_chosen - (sides > 4), colour, sides)


def title_of(part: Part) -> str:
    """`hero: walk_to`, `hero: play wave` or `Rail: points`."""
    owner = part.parent if part.kind == "track" and part.parent else part
    who = owner.call.name if owner.kind == "shot" and owner.call else owner.get("actor", owner.get("target"))
    details = (
        typed_form(owner.get(name)) for name in ("clips", "animation", "toward") if isinstance(owner.get(name), str)
    )
    return " ".join([f"{who}:" * isinstance(who, str), part.name, *details]).strip()


def paint_ghost(box: Box, zoom: Zoom, ghost: Take, take: Take) -> None:
    """Each beat and cue of the earlier take, in outline. Those that have moved since are brighter."""
    draw, box = imgui.get_window_draw_list(), box._replace(top=box.top + 2, bottom=box.bottom - 1)
    now = {
        (beat.name, beat.start, beat.end)
        for run in take.runs
        if run.end >= zoom.first and run.start <= zoom.last
        for beat in run.beats
    }
    for run in ghost.runs:
        for beat in run.beats if run.end >= zoom.first and run.start <= zoom.last else ():
            block = between(box, zoom, beat.start, beat.end)
            if beat.kind != "nested" and block.width > 2:
                tint = theme.faded(theme.FAINT, 0.6) if (beat.name, beat.start, beat.end) in now else theme.GHOST
                draw.add_rect(block[:2], block[2:], tint, ROUNDING)
                label(block, zoom, beat.name, tint)
    fired = {(cue.name, cue.tick) for cue in cues_between(take.cues, zoom.first, zoom.last) if cue.run is not None}
    for cue in cues_between(ghost.cues, zoom.first, zoom.last):
        if (
            cue.run is not None
            and is_event(cue)
            and cue.name not in WITH_OWN_LANE
            and (cue.name, cue.tick) not in fired
        ):
            draw.add_ngon((round(zoom.x_of(cue.tick)), box.middle), em(0.3), theme.GHOST, 4)


def paint_drag(tracks: Box, lane: Box, x: float, words: str, tint: int) -> None:
    upright(x, tracks.top, tracks.bottom, tint, 1)
    upright(x, lane.top, lane.bottom, tint, 3)
    width = text_width(words) + em(0.8)
    left = x + em(0.5) if x + em(0.5) + width < tracks.right else x - em(0.5) - width
    plate = Box(left, tracks.top + em(0.4), left + width, tracks.top + em(2.0))
    fill(plate, tint, ROUNDING)
    imgui.get_window_draw_list().add_text((round(left + em(0.4)), round(plate.middle - em(0.5))), theme.WELL, words)


def outline(box: Box) -> None:
    imgui.get_window_draw_list().add_rect(box[:2], box[2:], theme.SELECTED, ROUNDING, thickness=2)
