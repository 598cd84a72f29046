"""Restores a snapshot. It is first fitted to the story as that is now, so a refusal changes nothing."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING, Any

from beats.clock import RATE, whole_ticks
from beats.errors import SaveError, UnknownNameError
from beats.runtime import beat_clock
from beats.runtime.agenda import Step
from beats.runtime.instance import Instance
from beats.runtime.lifecycle import OPTION
from beats.runtime.playhead import Playhead
from beats.runtime.run import Run
from beats.runtime.saving.capture import copy_state, played_acts
from beats.runtime.saving.snapshot import SavedInstance, SavedState, Snapshot
from beats.story.beat import COOLING_DOWN, RESTING_STATES
from beats.story.dialogue.choices import Choice
from beats.story.lengths import ClipLength, Fixed, Nested
from beats.story.sequence import Sequence

if TYPE_CHECKING:
    from beats.runtime.core import Core

RESTORED = "a snapshot was restored"  # the reason of a run that a restore ends


def restore_snapshot(core: Core, snapshot: Snapshot, copied: dict[int, Any] | None = None) -> None:
    """`copied` is the memo of a deep copy of the world, which then shows the snapshot's moment already."""
    if not isinstance(snapshot, Snapshot):
        raise SaveError(f"restore() takes what snapshot() or load_snapshot() gave, not a {type(snapshot).__name__}.")
    if snapshot._is_encoded:
        from beats.runtime.saving.save_file import decoded_state

        state = decoded_state(snapshot, core.casting.actors)
    else:
        state = copy_state(snapshot._state, dict(snapshot._shared) if copied is None else copied)
    sequences = _fit(core, state, snapshot._sequences)

    core.poses.settle()
    handles = {(each.progress.id, each.sequence.name): each.run for each in core.playheads.values()}
    for ledger in core.ledgers:
        ledger.break_off(core, RESTORED)
    for each in core.playheads.values():  # so that whoever holds or awaits one sees it end
        each.is_live, each.progress.outcome, each.progress.reason = False, "aborted", RESTORED
    handles |= {(id, run.sequence.name): run for id, run in snapshot._runs.items() if run.sequencer is core.sequencer}

    for run in (copied or {}).values():  # handles that the world holds
        if isinstance(run, Run):
            run.sequencer, handles[run.id, run.sequence.name] = core.sequencer, run

    _restore_shared(core, state)
    instances = _restore_instances(core, state, sequences, handles)
    core.agenda.steps = _steps(core, state, instances)
    for ledger in core.ledgers:
        ledger.join(core, "restore")
    if copied is None:
        core.poses.defer(core.characters, core.characters.restored)
    core.agenda.steps[:0] = [(type(each).record_tick, each, None) for each in core.recordings]  # if it was cut short
    for saved in state.instances if copied is None else ():
        if (playhead := core.playheads.get(saved.progress.id)) is not None:
            _restore_poses(playhead, saved.poses)
    _tell_the_game(core)


def _fit(core: Core, state: SavedState, given: dict[int, Sequence]) -> dict[int, Sequence]:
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
        if not is_running:
            saved.progress.beat = 0
            if saved.is_watcher and sequence.start_if is None:
                continue
        sequences[saved.number], by_run[saved.progress.id] = sequence, (saved, sequence)
    if problems:
        raise SaveError("\n  ".join(["The snapshot does not fit the story as it is now:", *problems]))
    _require_sound_steps(state)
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


def _fit_beat(saved: SavedInstance, sequence: Sequence, problems: list[str]) -> bool:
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
        for text in progress.offered or progress.answers.get(beat.name, [""])[-1:]:
            if text not in texts:
                problems.append(f"Choice {beat.name!r} of {sequence.name!r} no longer has the answer {text!r}.")
    progress.beat, fired = index, set(saved.fired)
    progress.fired = {number for number, key in enumerate(beat.cue_keys) if key in fired} if fired else set()
    return True


def _restore_shared(core: Core, state: SavedState) -> None:
    core.sequencer.seed, core.clock, core.held_since = state.seed, state.clock, state.held_since
    core.subject, core.next_run, core.memo = state.subject, state.next_run, state.memo
    for name in state.streams.keys() & core.streams.keys():  # the game may be holding the stream
        core.streams[name].setstate(state.streams[name].getstate())
        state.streams[name] = core.streams[name]
    core.streams = state.streams
    core.claims.restore(state.claims)
    core.claims.notices.resume(state.notices.hooks, state.notices.is_delivering[1])
    core.log.opening.clear()
    core.log.recent.clear()
    core.log.recent += state.recent_cues
    core.log.set_lasting(state.lasting_cues)
    core.log.notices.resume(state.notices.cues, state.notices.is_delivering[0])


def _restore_instances(
    core: Core, state: SavedState, sequences: dict[int, Sequence], handles: dict[tuple[int, str], Any]
) -> dict[int, Instance]:
    roster, core.playheads = core.roster, {}
    roster.clear(state.standings)
    roster.next_number = state.next_instance
    for saved in sorted(state.instances, key=lambda each: each.progress.id):
        if (sequence := sequences.get(saved.number)) is None:
            continue
        is_watcher = saved.is_watcher and sequence.start_if is not None
        instance = roster.enrol(sequence, saved.number, is_watcher=is_watcher)
        instance.state, instance.cast, instance.ready_at = saved.state, saved.cast, saved.ready_at
        playhead = instance.playhead = Playhead(instance, saved.progress)
        roster.note_state(instance)
        if playhead.is_live:
            core.playheads[saved.progress.id] = playhead
            playhead.run = handles.get((saved.progress.id, sequence.name), playhead.run)
            playhead.run._follow(playhead)
            if parent := playhead.parent:
                parent.child = playhead
            _follow_new_length(playhead)
    instances = dict(roster.instances)
    for sequence in roster.added.values():
        roster.watch(sequence)
    return instances


def _restore_poses(playhead: Playhead, poses: dict[str, Any]) -> None:
    run, progress = playhead.run, playhead.progress
    for key, act in played_acts(playhead):
        show = partial(act.show, run, progress.act_memory[key], *(progress.shown or (0.0, 0.0)))
        playhead.core.poses.defer(
            (playhead, key), show if poses.get(key) is None else partial(act.write_pose, run, poses[key])
        )


def _follow_new_length(playhead: Playhead) -> None:
    """If the beat has been retimed, go on from the same `u`."""
    progress, length = playhead.progress, playhead.beat.length
    is_unknown_clip = isinstance(length, ClipLength) and length.key not in playhead.core.clips
    if not isinstance(length, Fixed | ClipLength) or is_unknown_clip or progress.span == math.inf:
        return
    seconds = beat_clock.stated_seconds(playhead, length)
    if seconds != progress.at_most:
        progress.at_least = progress.at_most = seconds
        progress.span = whole_ticks(seconds * RATE)
        progress.elapsed = progress.u * progress.span


def _require_sound_steps(state: SavedState) -> None:
    from beats.runtime.core import Core
    from beats.runtime.notices import Notices

    owners = {"run": Playhead, "instance": Instance, "core": Core, "cues": Notices, "hooks": Notices}
    for name, kind, _, _ in state.steps:
        if not hasattr(getattr(owners.get(kind), name, None), "is_step"):
            raise SaveError(f"The snapshot is damaged: {name!r} is not a step of a tick.")


def _steps(core: Core, state: SavedState, instances: dict[int, Instance]) -> list[Step]:
    steps: list[Step] = []
    act_keys = {saved.number: saved.acts for saved in state.instances}
    shared = {"core": core, "cues": core.log.notices, "hooks": core.claims.notices}
    for name, kind, number, argument in state.steps:
        owner: Any = shared.get(kind) or instances.get(number)
        if owner is not None and kind == "run":
            owner = owner.playhead
            if name == "act" and act_keys[number] != owner.beat.act_keys:
                argument = 0
        if owner is not None:
            steps.append((getattr(type(owner), name), owner, argument))
    return steps


def _tell_the_game(core: Core) -> None:
    """Acts are not shown until the game's own code next runs for a tick, since it may restore its world after this."""
    poses, due = core.poses, core.poses.due
    poses.due = {}
    try:
        core.agenda.run(
            (lambda core, calls: core.call_in_turn(calls), core, [*core.claims.hooks_behind(), *core.after_restore])
        )
    finally:
        poses.due, poses.is_behind, poses.is_smoothed = due | poses.due, True, False
