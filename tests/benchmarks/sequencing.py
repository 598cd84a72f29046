"""Actors with eased moves, written as the manual teaches, against `direct.interval`'s C++ lerps."""

import gc
import time
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from direct.interval.IntervalGlobal import Func, LerpPosHprInterval, LerpPosQuatInterval, Parallel
from direct.interval.IntervalGlobal import Sequence as IntervalSequence
from panda3d.core import NodePath, TransformState

import beats
from beats import Beat, Rotation, Sequence, Sequencer, Track, after, animate, cue, start_recording

MOVES, FRAME = 30, 1 / 59.3  # s; no frame ends on a tick
FRAMES, TURN, SEEKS = 600, 30, 30


class Plot:
    """Each actor has its own places, attitudes and times, with a cue at the end of each move."""

    def __init__(self, actors, moves=MOVES, turn=Rotation):
        rng = np.random.default_rng(5)
        times = np.cumsum(rng.uniform(0.5, 1.5, (actors, moves + 1)), axis=1)
        self.times, self.turn = (times - times[:, :1]).tolist(), turn
        self.places, self.attitudes = rng.uniform(-80, 80, (2, actors, moves + 1, 3)).tolist()
        self.seconds = max(each[-1] for each in self.times)
        self.root = NodePath("root")
        self.nodes = [self.root.attach_new_node(f"actor{index}") for index in range(actors)]
        self.heard = []

    def ours(self, has_cues=True, **options):
        acts = [
            animate(
                node,
                pos=Track(dict(zip(times, places, strict=True)), ease="in_out"),
                hpr=self.turn(dict(zip(times, attitudes, strict=True)), ease="in_out"),
                in_seconds=True,
            )
            for node, times, places, attitudes in zip(self.nodes, self.times, self.places, self.attitudes, strict=True)
        ]
        cues = {
            after(at): cue("step", actor=actor)
            for actor, times in enumerate(self.times)
            for at in times[1:]
            if has_cues
        }
        sequencer = Sequencer()
        sequencer.on("step", self.heard.append)
        sequencer.start(Sequence("crowd", Beat("move", self.seconds, act=acts, cues=cues), **options))
        return sequencer

    def peer(self, has_cues=True):
        def steps(actor):
            keys = zip(
                self.times[actor], map(tuple, self.places[actor]), map(tuple, self.attitudes[actor]), strict=True
            )
            for (start, here, before), (end, there, hpr) in pairwise(keys):
                lerp = LerpPosQuatInterval if self.turn is Rotation else LerpPosHprInterval
                yield lerp(
                    self.nodes[actor],
                    end - start,
                    there,
                    hpr=hpr,
                    startPos=here,
                    startHpr=before,
                    blendType="easeInOut",
                )
                if has_cues:
                    yield Func(self.heard.append, actor)

        timeline = Parallel(*(IntervalSequence(*steps(actor)) for actor in range(len(self.nodes))))
        timeline.setT(0)  # it is compiled on first use
        return timeline


def seconds_each(work, inputs):
    """Panda3D's loop collects dead transforms after each frame. That is left out of every figure, the peer's too."""
    total = 0
    for each in inputs:
        began = time.process_time()
        work(each)
        total += time.process_time() - began
        TransformState.garbage_collect()
    return total / len(inputs)


def frames(actors, turn, is_busy):
    """Seconds a frame, for `advance(smooth=True)`, for `advance` then `smooth`, and for the peer.

    A busy story has cues with a listener, and an `abort_if`. The three take turns, so a busy machine slows them alike.
    """
    plots = [Plot(actors, turn=turn) for _ in range(3)]
    one_call, two_calls = (plot.ours(is_busy, abort_if=(lambda run: False) if is_busy else None) for plot in plots[:2])
    timeline = plots[2].peer(is_busy)
    ways = [
        lambda _: one_call.advance(FRAME, smooth=True),
        lambda _: (two_calls.advance(FRAME), beats.smooth(two_calls)),
        lambda frame: timeline.setT(frame * FRAME),
    ]
    turns = [[seconds_each(way, range(first, first + TURN)) for way in ways] for first in range(1, FRAMES, TURN)]
    # They did the same work, but for the peer's rounding of each move to a millisecond.
    places = [[tuple(node.get_pos()) for node in plot.nodes] for plot in plots]
    assert np.allclose(places[0], places[1]) and np.allclose(places[0], places[2], atol=2)
    return np.median(turns, axis=0)


def seeks(actors):
    """Seconds to put every node where it was at a random time: from a take, and by the peer."""
    plot = Plot(actors)
    sequencer = plot.ours()
    names = [(f"actor{index}.position", f"actor{index}.hpr") for index in range(actors)]

    def channels():
        return {
            name: value
            for pair, node in zip(names, plot.nodes, strict=True)
            for name, value in zip(pair, (node.get_pos(), node.get_hpr()), strict=True)
        }

    take = start_recording(sequencer, channels)
    sequencer.advance(plot.seconds)
    where = np.random.default_rng(actors).integers(0, take.ticks, SEEKS + 1).tolist()

    def seek(tick):
        moment = take.at(tick)
        for node, (position, hpr) in zip(plot.nodes, names, strict=True):
            node.set_pos_hpr(*moment[position].tolist(), *moment[hpr].tolist())

    seek(where.pop())
    timeline = plot.peer()
    return seconds_each(seek, where), seconds_each(lambda tick: timeline.setT(tick / beats.RATE), where)


def builds(plot):
    """Seconds to build and start it, ours and the peer's. Neither pays for collecting what came before."""
    for build in (lambda _: plot.ours(), lambda _: plot.peer()):
        gc.collect()
        yield seconds_each(build, range(1))


def long_game():
    """Seconds for a tick and for a snapshot, at the start and after ten hours with 10,000 one-offs."""
    sequencer = Sequencer(Sequence("watch", Beat("go", 1), start_if=lambda run: False))

    def costs():
        return seconds_each(lambda _: sequencer.advance(1), range(50)) / 60, seconds_each(
            lambda _: sequencer.snapshot(), range(200)
        )

    for number in range(10_020):
        if number == 20:
            early = costs()
        sequencer.start(Sequence(f"bark{number}", Beat("say", 0.5, cues={0: beats.transmission("hey")})))
        sequencer.advance(3.6)
    return early, costs()


def measure() -> Iterator[tuple[str, str, str]]:
    for turn, is_busy in ((Rotation, False), (Rotation, True), (Track, False)):
        for actors in (3, 12, 60, 400):
            one, two, peer = frames(actors, turn, is_busy) * 1e6
            yield (
                f"A frame of {actors} nodes, hpr={turn.__name__}" + ", with cues and abort_if" * is_busy,
                f"{one:.0f} µs, or {two:.0f} µs with smooth(); direct.interval {peer:.0f} µs",
                f"{3 * peer + 40:.0f} µs",
            )
    for actors in (40, 400):
        ours, peer = (seconds * 1e6 for seconds in seeks(actors))
        yield (
            f"A random seek, {actors} nodes",
            f"{ours:.0f} µs; direct.interval {peer:.0f} µs: {peer / ours:.0f}×",
            "50× faster",
        )
        ours, peer = np.median([[*builds(Plot(actors))] for _ in range(3)], axis=0) * 1000
        yield (
            f"A build, {actors} nodes",
            f"{ours:.1f} ms; direct.interval {peer:.1f} ms: {peer / ours:.1f}×",
            "2× faster",
        )
    (tick, snapshot), (late_tick, late_snapshot) = np.array(long_game()) * 1e6
    yield "An idle tick, at first and after ten hours", f"{tick:.1f} µs; {late_tick:.1f} µs", "The same"
    yield "A snapshot, at first and after ten hours", f"{snapshot:.0f} µs; {late_snapshot:.0f} µs", "The same"
