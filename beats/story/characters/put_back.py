"""`Beat(put_back=True)`: what the beat's acts moved goes back if the run is aborted, in that beat or a later one."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from beats.errors import authoring_error
from beats.story.acts import Act
from beats.story.characters.act import CharacterAct, name_of
from beats.story.characters.state import cross_fade
from beats.story.properties import UNREADABLE, read_property, write_property
from beats.story.tracks.animate import Animate
from beats.story.types import W

if TYPE_CHECKING:
    from beats.runtime.run import Run
    from beats.runtime.sequencer import Sequencer

MEMO_KEY = "beats.put_back"  # in the sequencer's notes: a run's id, an actor, a property or None, and its value


class PutBack(CharacterAct[W]):
    """Plays before a beat's other acts, and notes how it finds their targets."""

    def __init__(self, acts: Sequence[Any]) -> None:
        super().__init__(None)
        self.acts = [each for each in acts if isinstance(each, Act)]

    def prepare(self, run: Run[W]) -> None:
        sequencer, notes = run.sequencer, list[tuple[int, str, str | None, Any]]()
        for act in self.acts:
            if isinstance(act, CharacterAct):
                name = name_of(run, act.target)
                if (body := sequencer.characters.body(name)) is not None:
                    state = copy.deepcopy(sequencer.characters.state(name))
                    notes.append((run.id, name, None, state | {"place": body.place, "is_shown": body.is_shown}))
            elif isinstance(act, Animate) and (targets := act.resolve(run)) is not None:
                for target in filter(_exists, targets if isinstance(targets, list | tuple) else [targets]):
                    notes += [(run.id, name_of(run, target), key, _read(target, key)) for key in act.tracks]
        sequencer.memo.setdefault(MEMO_KEY, []).extend(notes)


def settle_notes(sequencer: Sequencer, run: int, parent: int | None, is_aborted: bool) -> None:
    """Undo an aborted run's beats, from the last to the first. A run that completes leaves its notes to its parent."""
    notes = sequencer.memo.pop(MEMO_KEY, [])
    own, kept = [each for each in notes if each[0] == run], [each for each in notes if each[0] != run]
    if not is_aborted and parent is not None:
        kept += [(parent, *each[1:]) for each in own]
    if kept:
        sequencer.memo[MEMO_KEY] = kept
    for _, name, key, value in reversed(own if is_aborted else []):
        if key is None:
            _put_character_back(sequencer, name, value)
        elif _exists(target := sequencer.actors.get(name)):
            write_property(target, key, value)


def _put_character_back(sequencer: Sequencer, name: str, before: Any) -> None:
    state, now = sequencer.characters.state(name), sequencer.game_time
    sequencer.characters.apply(name, before)
    state["is_shown"], state["holder"], state["gaze"] = before["is_shown"], before["holder"], before["gaze"]
    state["walk"], state["has_arrived"] = (now, "", 0.0, 0.0, 0.0), True
    if state["clips"]:
        state["clips"] = before["clips"]
        if not before["clips"]:
            cross_fade(state, now, 0.0, {"": 1.0}, "idle")


def _exists(target: Any) -> bool:
    return target is not None and not (hasattr(target, "is_empty") and not target)


def _read(target: Any, key: str) -> Any:
    if (value := read_property(target, key)) is UNREADABLE:
        problem = f"put_back=True cannot read {key!r} from a {type(target).__name__}, so it could not put it back."
        raise authoring_error(problem, f"a method get_{key}(), or on_abort=cue(..., do=put_it_back)")
    return value
