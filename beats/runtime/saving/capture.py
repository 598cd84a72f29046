"""Takes a snapshot, between ticks or in the middle of one."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from beats.runtime.instance import Instance
from beats.runtime.playhead import Playhead
from beats.runtime.saving.node_poses import read_node_poses
from beats.runtime.saving.snapshot import SavedInstance, SavedNotices, SavedState, Snapshot
from beats.story.acts import Act
from beats.story.dialogue.choices import Choice
from beats.story.dialogue.lines import Say

if TYPE_CHECKING:
    from beats.runtime.core import Core


def take_snapshot(core: Core, copied: dict[int, Any] | None = None) -> Snapshot:
    """`copied` is the memo of a deep copy of the world. Without one, notes that refer to the world go on doing so."""
    if core.characters not in core.poses.due:  # else a restore has yet to reach the nodes
        core.characters.note_nodes()
    instances = dict(core.roster.instances)
    instances |= {owner.number: owner for _, owner, _ in core.agenda.steps if isinstance(owner, Instance)}
    core.poses.settle()
    cues, hooks = core.log.notices, core.claims.notices
    state = SavedState(
        seed=core.sequencer.seed,
        clock=replace(core.clock),
        held_since=core.held_since,
        subject=core.subject,
        next_run=core.next_run,
        next_instance=core.roster.next_number,
        memo=core.memo,
        streams=core.streams,
        standings=core.roster.standings(),
        instances=[_saved(each) for each in instances.values()],
        claims=dict(core.claims.owners),
        recent_cues=list(core.log.recent),
        lasting_cues=core.log.lasting_cues(),
        notices=SavedNotices(
            [each[:3] for each in cues.waiting],
            [each[:3] for each in hooks.waiting],
            (cues.is_delivering, hooks.is_delivering),
        ),
        steps=list(_steps(core)),
        nodes=read_node_poses(core) if copied is None else {},
    )
    shared = {} if copied is not None else _game_objects(core, state)
    snapshot = Snapshot(copy_state(state, dict(shared) if copied is None else copied))
    snapshot._sequences = {number: each.sequence for number, each in instances.items()}
    snapshot._shared = shared
    snapshot._actor_names = {id(actor): name for name, actor in core.casting.actors.items()}
    if copied is None:
        snapshot._runs = {each.progress.id: each.run for each in core.playheads.values()}
    core.show_poses()
    return snapshot


def copy_state(state: SavedState, copied: dict[int, Any]) -> SavedState:
    """Copy all that can change. Cues cannot, and a random stream is far quicker to copy by its own state."""
    for each in state.streams.values():
        if id(each) not in copied:
            copied[id(each)] = copy.copy(each)
    instances = [replace(each, progress=copy.deepcopy(each.progress, copied)) for each in state.instances]
    return replace(
        state,
        clock=replace(state.clock),
        memo=copy.deepcopy(state.memo, copied),
        streams={name: copied[id(each)] for name, each in state.streams.items()},
        standings={name: replace(each) for name, each in state.standings.items()},
        instances=instances,
    )


def played_acts(playhead: Playhead) -> list[tuple[str, Act]]:
    acts = zip(playhead.beat.act_keys, playhead.beat.acts, strict=True)
    return [(key, act) for key, act in acts if playhead.is_live and key in playhead.progress.act_memory]


def _saved(instance: Instance) -> SavedInstance:
    progress, beat = instance.playhead.progress, instance.playhead.beat
    return SavedInstance(
        instance.number,
        instance.sequence.name,
        instance.state,
        instance.is_watcher,
        instance.cast and dict(instance.cast),  # type: ignore[arg-type]
        instance.ready_at,
        replace(progress, fired=set(), next_by_u=0, next_by_seconds=0),
        beat.name,
        beat.length.kind,
        [beat.cue_keys[index] for index in sorted(progress.fired)],
        beat.act_keys,
        {key: act.read_pose(instance.playhead.run) for key, act in played_acts(instance.playhead)},
        beat.key if isinstance(beat, Say) else None,
        list(beat.length.answers) if isinstance(beat.length, Choice) else None,
        instance.sequence.claims_of(progress.cast, beat),
        instance.playhead.is_live and not instance.core.casting.lacking(instance.sequence, progress.cast),
    )


def _steps(core: Core) -> Iterator[tuple[str, str, int, Any]]:
    kinds = {id(core): "core", id(core.log.notices): "cues", id(core.claims.notices): "hooks"}
    for method, owner, argument in core.agenda.steps:
        if not (hasattr(method, "is_step") and owner.is_live):
            continue
        if isinstance(owner, Playhead):
            yield method.__name__, "run", owner.instance.number, argument
        elif isinstance(owner, Instance):
            yield method.__name__, "instance", owner.number, argument
        else:
            yield method.__name__, kinds[id(owner)], 0, argument


def _game_objects(core: Core, state: SavedState) -> dict[int, Any]:
    """Return the world, the actors and any `NodePath` in the notes. A deep copy of one would be a stranger."""
    found = [core.sequencer.world, core.sequencer, *core.casting.actors.values()]
    waiting: list[Any] = [
        state.memo,
        *(notes for each in state.instances for notes in (each.progress.memo, each.progress.act_memory)),
    ]
    seen = set()
    while waiting:
        value = waiting.pop()
        if hasattr(value, "is_empty") or hasattr(value, "_playhead"):
            found.append(value)
        elif isinstance(value, dict | list | tuple | set) and id(value) not in seen:
            seen.add(id(value))
            waiting += value.values() if isinstance(value, dict) else value
    return {id(each): each for each in found if each is not None}
