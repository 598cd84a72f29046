"""Plays the acts of one beat of one run, and draws them between ticks without changing what the story sees."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from beats.calls import Call
from beats.runtime.acting.node_batch import NodeBatch
from beats.story.acts import Act
from beats.story.tracks.animate import Animate
from beats.story.tracks.track import Track

if TYPE_CHECKING:
    from beats.runtime.playhead import Playhead


class Poses:
    """The writes that must be made before the game's code next looks at the world.

    A batch of nodes is written as late as possible, so a frame of several ticks writes it once. Whatever was drawn
    between ticks is put back only if some code could see it.
    """

    def __init__(self) -> None:
        self.due: dict[object, Call] = {}  # in the order in which they are to be made
        self.is_behind = False  # whether a tick has been played since everything was last written
        self.is_smoothed = False

    def settle(self) -> None:
        if self.due:
            due, self.due, self.is_behind = self.due, {}, False
            for write in due.values():
                write()

    def defer(self, key: object, write: Call) -> None:
        self.due.pop(key, None)
        self.due[key], self.is_behind = write, True


class Performance:
    def __init__(self, playhead: Playhead) -> None:
        self._playhead = playhead
        self._batches: dict[int, NodeBatch] | None = None  # by their first act; None until every act has been prepared
        self._drawables: list[tuple[object, Any]] | None = None  # kept once every act has played

    def play_from(self, index: int, again: Callable[[Any, int], None]) -> None:
        """Play acts until one calls the game's code. The step `again` goes on from there."""
        playhead = self._playhead
        if self._batches is None and index == 0 and all(map(_needs_no_preparing, playhead.beat.acts)):
            for key in playhead.beat.act_keys:
                playhead.progress.act_memory.setdefault(key, {})
            self._batches = NodeBatch.find(playhead)
        acts, core, batches = playhead.beat.acts, playhead.core, self._batches
        assert playhead.progress.shown is not None
        while batches and (batch := batches.get(index)) is not None:
            if not batch.is_current():
                self.forget_targets()
                break
            core.poses.defer(batch, partial(batch.write, *playhead.progress.shown))
            index += batch.count
        if index >= len(acts):
            if self._batches is None:
                self._batches = NodeBatch.find(playhead)
            return
        act, key, memory = acts[index], playhead.beat.act_keys[index], playhead.progress.act_memory
        if isinstance(act, Act) and key not in memory:
            memory[key] = playhead.ask(act.prepare)
        if index + 1 < len(acts) or self._batches is None:
            core.agenda.steps.append((again, playhead, index + 1))
        if not isinstance(act, Act):
            core.agenda.call(act, playhead.run)
        elif playhead.is_live:
            core.poses.due.pop((self, index), None)
            core.agenda.call(act.show, playhead.run, memory[key], *playhead.progress.shown)

    def play_unlisted(self, act: Act) -> None:
        """Play an act that one of the story's own functions has called."""
        progress, run = self._playhead.progress, self._playhead.run
        key = f"{act.label} from line {act.source.line}:{act.source.span[1]}"
        if key not in progress.act_memory:
            progress.act_memory[key] = act.prepare(run)
        act.show(run, progress.act_memory[key], *(progress.shown or (0.0, 0.0)))

    def abort_act(self, index: int) -> None:
        playhead = self._playhead
        for act in playhead.beat.acts[index : index + 1]:
            if isinstance(act, Act) and (key := playhead.beat.act_keys[index]) in playhead.progress.act_memory:
                playhead.core.agenda.call(act.abort, playhead.run, playhead.progress.act_memory[key])

    def forget_targets(self) -> None:
        self._batches = self._drawables = None

    def drawables(self) -> list[tuple[object, Any]]:
        """Return each batch and each other act that has been played, under its key in `Poses.due`."""
        if self._drawables is not None:
            return self._drawables
        playhead, found, index = self._playhead, list[tuple[object, Any]](), 0
        acts, keys, memory = playhead.beat.acts, playhead.beat.act_keys, playhead.progress.act_memory
        while index < len(acts) and playhead.progress.shown is not None:
            if self._batches and (batch := self._batches.get(index)) is not None:
                found.append((batch, batch))
                index += batch.count
                continue
            if keys[index] in memory:
                found.append(((self, index), _BoundAct(acts[index], playhead.run, memory[keys[index]])))
            index += 1
        is_whole = all(key in memory for act, key in zip(acts, keys, strict=True) if isinstance(act, Act))
        if is_whole and self._batches is not None and playhead.progress.shown is not None:
            self._drawables = found
        return found


def _needs_no_preparing(act: object) -> bool:
    return type(act) is Animate and all(isinstance(track, Track) for track in act.tracks.values())


class _BoundAct:
    """An act with its run and memory, which is drawn as a batch is."""

    def __init__(self, act: Act, run: Any, memory: Any) -> None:
        self.write, self.save_pose = partial(act.show, run, memory), partial(act.save_pose, run, memory)


def smooth_runs(playheads: list[Playhead], poses: Poses, fraction: float) -> None:
    """Draw each act `fraction` of a tick ahead, and note how to put it back."""
    drawn = [(playhead, *each) for playhead in playheads for each in playhead.performance.drawables()]
    undo = {key: poses.due.pop(key, None) for _, key, _ in drawn}
    poses.settle()
    for playhead, key, drawable in drawn:
        undo[key] = undo[key] or drawable.save_pose(*playhead.progress.shown)  # type: ignore[misc]
    ahead = {playhead: playhead.clock_ahead(fraction) for playhead in playheads}
    for playhead, _, drawable in drawn:
        drawable.write(*ahead[playhead])
    poses.due, poses.is_behind, poses.is_smoothed = undo, False, True  # type: ignore[assignment]
