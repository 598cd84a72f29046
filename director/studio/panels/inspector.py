"""The beat under the playhead, the cue under the pointer, and how the take meets the scene's criteria."""

from collections.abc import Sequence

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from beats import RATE, Cue, Moment, Verdict
from beats.records import RunRecord
from beats.takes.listing import brief
from director.studio.model.lanes import bounds_of
from director.studio.model.transport import Transport
from director.studio.model.zoom import clock
from director.studio.ui import theme
from director.studio.ui.widgets import Box, em, field, fill, font, heading, hint, shortened, text, text_width, write

VERDICT_MARKS = {  # in the order in which they are listed
    "failed": (icons.ICON_FA_CIRCLE_XMARK, theme.BAD),
    "passed": (icons.ICON_FA_CIRCLE_CHECK, theme.GOOD),
    "not applicable": (icons.ICON_FA_CIRCLE_MINUS, theme.FAINT),
}


def draw_beat(moment: Moment) -> None:
    heading("Beat")
    if not moment.playing:
        with font(theme.LARGE):
            text("Between runs" if moment.take.runs else "No runs", theme.FAINT)
    for run, beat, u in reversed(moment.playing):
        with font(theme.LARGE):
            text(beat.name)
        corner, width = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail().x
        write(corner.x + width - text_width(f"u {u:.3f}"), corner.y - em(), f"u {u:.3f}")
        bar = Box(corner.x, corner.y, corner.x + width, corner.y + em(0.3))
        fill(bar, theme.WELL, 2)
        fill(bar._replace(right=bar.left + u * width), theme.KINDS[beat.kind], 2)
        imgui.dummy((width, bar.height))
        notes = [bounds_of(beat), "timed out" * beat.timed_out, "skipped" * beat.skipped]
        notes.append("aborted" * (beat.outcome == "aborted"))
        field(beat.kind, f"{(beat.end - beat.start) / RATE:.2f} s" + "".join(f"  ·  {note}" for note in notes if note))
        for role, actor in cast_at(moment, run).items():
            field(role, actor)


def cast_at(moment: Moment, run: RunRecord) -> dict[str, str]:
    """Return the cast at `moment`. A run records only its final cast, so this reads the next recast."""
    for cue in moment.take.cues_named("recast"):
        if cue.tick > moment.tick and cue.run is not None and moment.take.runs[cue.run] is run:
            return dict(cue["before"])
    return dict(run.cast)


def draw_cue(cue: Cue | None, is_pointed_at: bool) -> None:
    heading("Cue under the pointer" if is_pointed_at else "Latest cue")
    if cue is None:
        text("None yet", theme.FAINT)
        return
    text(cue.name + " (skipped)" * cue.skipped, theme.CUE)
    when = f"{clock(cue.tick)}  ·  {cue.tick}t"
    imgui.same_line(imgui.get_cursor_pos_x() + imgui.get_content_region_avail().x - text_width(when))
    text(when, theme.DIM)
    for key, value in cue.data.items():
        field(key, value if isinstance(value, str) else brief(value))


def draw_criteria(verdicts: Sequence[Verdict] | None, transport: Transport) -> None:
    """Draw the criteria. `verdicts` is None while they are being computed."""
    applicable = [verdict for verdict in verdicts or () if verdict.status != "not applicable"]
    passing = sum(verdict.status == "passed" for verdict in applicable)
    heading(f"Criteria  ·  {passing} of {len(applicable)} pass" if applicable else "Criteria")
    if not verdicts:
        text("Checking…" if verdicts is None else "This scene has none.", theme.FAINT)
        return
    imgui.begin_child("criteria")
    for index, verdict in enumerate(sorted(verdicts, key=lambda verdict: list(VERDICT_MARKS).index(verdict.status))):
        icon, tint = VERDICT_MARKS[verdict.status]
        corner, width = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail().x
        if imgui.selectable(f"##{index}", False)[0] and verdict.tick is not None:
            transport.pause()
            transport.seek(verdict.tick)
        hint(_in_full(verdict) if imgui.is_item_hovered() else "")
        write(corner.x, corner.y + em(0.5), icon, tint)
        name = shortened(verdict.name, width - em(1.4))
        write(corner.x + em(1.4), corner.y + em(0.5), name, theme.TEXT if verdict.status == "failed" else theme.DIM)
        if verdict.status == "failed":
            with font(theme.SMALL):
                text(verdict.message.partition("\n")[0], theme.BAD, wraps=True)
    imgui.end_child()


def _in_full(verdict: Verdict) -> str:
    margins = (f"{each.what}: {each.actual}, to be {each.limit}" for each in verdict.measurements)
    return "\n".join(filter(None, [verdict.name, verdict.message.partition("\n")[0], *margins]))
