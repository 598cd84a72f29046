"""Walking characters that blend two clips, against the same in Panda3D's intervals. Neither side skins or draws."""

import runpy
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from direct.actor.Actor import Actor
from direct.interval.IntervalGlobal import ActorInterval, LerpAnimInterval, Parallel
from panda3d.core import NodePath, TransformState

from beats import Beat, Sequence, Sequencer, walk_to
from director.stage import load_model

SECONDS, FRAMES, ROUNDS = 4.0, 240, 7
WRITER = Path(__file__).parents[1] / "fixtures" / "gltf_writer.py"


def crowd(model: NodePath, count: int, render: NodePath) -> list[Actor]:
    actors = [Actor(model) for _ in range(count)]
    for number, actor in enumerate(actors):
        actor.reparent_to(render)
        actor.set_x(number)
    return actors


def ours(actors: list[Actor], smooth: bool) -> Callable[[int], object]:
    sequencer = Sequencer(actors={str(number): actor for number, actor in enumerate(actors)})
    walks = [walk_to(str(number), (number, -6)) for number in range(len(actors))]
    sequencer.start(Sequence("walk", Beat("walk", SECONDS, act=walks)))
    return lambda frame: sequencer.advance(1 / 60, smooth=smooth)


def intervals(actors: list[Actor]) -> Callable[[int], object]:
    together = Parallel()
    for number, actor in enumerate(actors):
        actor.enableBlend()
        together.append(actor.posHprInterval(SECONDS, (number, -6, 0), (0, 0, 0)))
        together.extend(ActorInterval(actor, clip, loop=1, duration=SECONDS) for clip in ("Idle", "Walk"))
        together.append(LerpAnimInterval(actor, SECONDS, "Idle", "Walk"))
    together.setT(0)
    return lambda frame: together.setT(frame / 60)


def microseconds(step: Callable[[int], object]) -> float:
    began = time.process_time()
    for frame in range(1, FRAMES):
        step(frame)
        TransformState.garbage_collect()  # as ShowBase does in every frame
    return (time.process_time() - began) / (FRAMES - 1) * 1e6


def measure() -> Iterator[tuple[str, str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        model = load_model(runpy.run_path(str(WRITER))["Writer"](Path(folder)).biped())
    for count in (2, 12, 60):
        render = NodePath("render")
        kinds = (intervals, lambda actors: ours(actors, False), lambda actors: ours(actors, True))
        rounds = [[microseconds(kind(crowd(model, count, render))) for kind in kinds] for _ in range(ROUNDS)]
        peer, plain, smooth = map(min, zip(*rounds, strict=True))
        measured = f"{plain:.0f} µs a frame, or {smooth:.0f} µs drawn between ticks; intervals take {peer:.0f} µs"
        yield f"{count} walking characters", measured, f"{3 * peer + 40:.0f} µs"
