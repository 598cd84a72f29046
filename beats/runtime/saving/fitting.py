"""Fits a snapshot to the story as that is now, which may have been edited or translated since."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import TYPE_CHECKING

from beats.clock import RATE, whole_ticks
from beats.errors import SaveError, UnknownNameError
from beats.runtime import beat_clock
from beats.runtime.agenda import Step
from beats.runtime.lifecycle import OPTION
from beats.runtime.playhead import Playhead
from beats.runtime.saving.snapshot import SavedInstance, SavedState
from beats.story.beat import COOLING_DOWN, RESTING_STATES
from beats.story.cues import LINE_CUE, MENU_CUE
from beats.story.dialogue.choices import Choice
from beats.story.dialogue.lines import Say
from beats.story.lengths import ClipLength, Fixed, Nested
from beats.story.sequence import Sequence

if TYPE_CHECKING:
    from beats.runtime.core import Core


def fit(core: Core, state: SavedState, given: dict[int, Sequence]) -> dict[int, Sequence]:
    """Return each instance's sequence, and move its progress onto that. Refuse with all that does not fit."""
    sequences: dict[int, Sequence] = {}
    by_run: dict[int | None, tuple[SavedInstance, Sequence]] = {}
    known = {each.sequence.name: each.sequence for each in core.roster.instances.values()} | core.roster.named
    problems = []
    for saved in sorted(state.instances, key=lambda each: each.progress.id):
        original, is_running = given.get(saved.number), saved.state not in RESTING_STATES
        is_replaced = original is None or (original not in known.values() and saved.sequence in core.roster.named)
        sequence = known.get(saved.sequence) if is_replaced else original
        if is_running and saved.progress.parent is not None:
            if saved.progress.parent not in by_run:
                problems.append(f"The run that {saved.sequence!r} was nested in cannot be resumed.")
                continue
            sequence = _fit_option(*by_run[saved.progress.parent], saved.sequence, problems)
        elif sequence is None and (is_running or saved.state == COOLING_DOWN):
            missing = UnknownNameError.among(known, "sequence", saved.sequence)
            problems.append(f"{missing} Give it to Sequencer(...) or add() before restoring.")
        if sequence is None or (is_running and not _fit_beat(saved, sequence, problems)):
            continue
        if is_running:
            _fit_cast(core, saved, sequence, problems)
        else:
            saved.progress.beat = 0
            if saved.is_watcher and sequence.start_if is None:
                continue
        sequences[saved.number], by_run[saved.progress.id] = sequence, (saved, sequence)
    if problems:
        raise SaveError("\n  ".join(["The snapshot does not fit the story as it is now:", *problems]))
    return sequences


def _fit_option(parent: SavedInstance, outer: Sequence, name: str, problems: list[str]) -> Sequence | None:
    length = outer.beat(parent.beat).length
    options = [option.sequence for option in length.options] if isinstance(length, Nested) else []
    saved_number = parent.state.partition(OPTION)[2]
    matching = [number for number, each in enumerate(options) if each.name == name]
    if not matching:
        problems.append(f"Beat {parent.beat!r} of {outer.name!r} no longer plays the sequence {name!r}.")
        return None
    number = next((each for each in matching if str(each) == saved_number), matching[0])
    parent.state = f"{parent.beat}{OPTION}{number}"
    return options[number]


def _fit_cast(core: Core, saved: SavedInstance, sequence: Sequence, problems: list[str]) -> None:
    """Fill any role that the sequence has gained, and name an actor that is missing."""
    if saved.has_its_actors and core.casting.lacking(sequence, saved.progress.cast):
        if not callable(sequence.cast):
            saved.progress.cast = {**sequence.cast, **saved.progress.cast}
        problems += filter(None, [core.casting.lacking(sequence, saved.progress.cast)])


def _find_line(saved: SavedInstance, sequence: Sequence) -> None:
    """Lines that begin alike are numbered, so a new one renames the others. Its key still tells each one."""
    names = [each.name for each in sequence.beats if isinstance(each, Say) and each.key == saved.line]
    if names and saved.beat not in names and not sequence.beat(names[0]).is_named:
        saved.beat = saved.state = names[0]


def _fit_beat(saved: SavedInstance, sequence: Sequence, problems: list[str]) -> bool:
    _find_line(saved, sequence)
    try:
        index = sequence.index(saved.beat)
    except UnknownNameError as error:
        problems.append(str(error))
        return False
    beat, progress = sequence.beats[index], saved.progress
    kinds = {saved.kind, beat.length.kind}
    if len(kinds) > 1 and kinds & {"gated", "nested"}:
        problems.append(f"Beat {beat.name!r} of {sequence.name!r} was {saved.kind}, and is now {beat.length.kind}.")
        return False
    if saved.state.partition(OPTION)[0] != saved.beat:
        problems.append(f"The run of {sequence.name!r} is in beat {saved.beat!r}, but in the state {saved.state!r}.")
        return False
    if progress.is_choosing:
        texts = beat.length.answers if isinstance(beat.length, Choice) else {}
        is_offered_afresh = progress.offered and texts and saved.answers is not None
        for text in () if is_offered_afresh else progress.offered or progress.answers.get(beat.name, [""])[-1:]:
            if text not in texts:
                problems.append(f"Choice {beat.name!r} of {sequence.name!r} no longer has the answer {text!r}.")
    progress.beat, fired = index, set(saved.fired)
    progress.fired = {number for number, key in enumerate(beat.cue_keys) if key in fired} if fired else set()
    return True


def follow_edits(playhead: Playhead, saved: SavedInstance) -> list[Step]:
    """Bring a restored run up to date with its beat, and return the steps that it must take to finish that."""
    progress, beat, steps = playhead.progress, playhead.beat, list[Step]()
    spoken = playhead.core.log.states.get(progress.id, {})
    is_retimed = _follow_new_length(playhead)
    if isinstance(beat, Say) and (line := spoken.get(LINE_CUE)) is not None and line["key"] == beat.key:
        spoken[LINE_CUE] = line = replace(line, beat=beat.name) if progress.fired else line
        if is_retimed:
            began = playhead.core.clock.tick - round(progress.elapsed)
            spoken[LINE_CUE] = replace(line, tick=began, data={**line.data, "seconds": progress.span / RATE})
    if progress.offered and isinstance(beat.length, Choice) and saved.answers not in (None, list(beat.length.answers)):
        progress.offered, progress.is_choosing = [], False
        spoken.pop(MENU_CUE, None)
        steps.append((Playhead.set_length, playhead, None))
    if saved.claims not in (None, playhead.sequence.claims_of(progress.cast, beat)):
        steps.append((Playhead.hold_claims, playhead, None))
    return steps


def _follow_new_length(playhead: Playhead) -> bool:
    """If the beat has been retimed, go on from the same `u`, and say so."""
    progress, length = playhead.progress, playhead.beat.length
    is_unknown_clip = isinstance(length, ClipLength) and length.key not in playhead.core.clips
    if not isinstance(length, Fixed | ClipLength) or is_unknown_clip or progress.span == math.inf:
        return False
    seconds = beat_clock.stated_seconds(playhead, length)
    if is_retimed := seconds != progress.at_most:
        progress.at_least = progress.at_most = seconds
        progress.span = whole_ticks(seconds * RATE)
        progress.elapsed = progress.u * progress.span
    return is_retimed
