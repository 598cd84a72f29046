"""Restores a snapshot. It is first fitted to the story as that is now, so a refusal changes nothing."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from beats.errors import SaveError
from beats.runtime.agenda import Step
from beats.runtime.instance import Instance
from beats.runtime.playhead import Playhead
from beats.runtime.run import Run
from beats.runtime.saving.capture import copy_state, played_acts
from beats.runtime.saving.fitting import fit, follow_edits
from beats.runtime.saving.node_poses import write_node_poses
from beats.runtime.saving.snapshot import SavedState, Snapshot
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
    sequences = fit(core, state, snapshot._sequences)
    _require_sound_steps(state)
    if copied is None and not state.clock.base_time_scale:  # It was saved from a pause menu, which is not restored.
        state.clock.base_time_scale = core.clock.base_time_scale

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
    for saved in reversed(state.instances):
        if (playhead := core.playheads.get(saved.progress.id)) is not None:
            core.agenda.steps += follow_edits(playhead, saved)
    for ledger in core.ledgers:
        ledger.join(core, "restore")
    if copied is None:
        core.poses.defer(core.characters, core.characters.restored)
        core.poses.defer(write_node_poses, partial(write_node_poses, core.casting.actors, state.nodes))
    core.agenda.steps[:0] = [(type(each).record_tick, each, None) for each in core.recordings]  # if it was cut short
    for saved in state.instances if copied is None else ():
        if (playhead := core.playheads.get(saved.progress.id)) is not None:
            _restore_poses(playhead, saved.poses)
    _tell_the_game(core)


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
