"""What `director.attach` adds to a host game's frame: with nothing playing, and in a meeting among walls."""

import time
import tracemalloc
from collections.abc import Iterator
from random import Random

from panda3d.core import ClockObject

import director
from beats import Beat, Sequence, Track, animate, transmission
from director.camera import Clearest, CloseUp, OverShoulder, Rail
from director.stage import open_offscreen
from media import Line, Sounds

FPS = 60
SOUNDS = Sounds({"hello": Line("Is there a way over the hedge?", "Hero")})
WALK = [animate("hero", x=Track({0: -3, 1: 0})), animate("guide", x=Track({0: 5, 1: 2}))]
SHOT = Clearest(OverShoulder(), CloseUp())
MEETING = Sequence(
    "meeting",
    Beat("walk", 5, act=WALK, subject=["hero", "guide"], shot=Rail([(-4, 6, 4), (3, 9, 3), (9, 2, 2)]), blend=1),
    Beat("ask", 3, subject=["hero", "guide"], shot=SHOT, cues={0: transmission("hello")}),
    Beat("answer", 3, subject=["guide", "hero"], shot=SHOT, cues={0: transmission("hello")}),
)


def frame_times(base, seconds: float) -> list[float]:
    """The main thread's microseconds for each frame."""
    spent = []
    for _ in range(round(seconds * FPS)):
        began = time.thread_time()
        base.task_mgr.step()
        spent.append((time.thread_time() - began) * 1e6)
    return sorted(spent)


def median(times: list[float]) -> float:
    return times[len(times) // 2]


def measure() -> Iterator[tuple[str, str, str]]:
    base, clock, random = open_offscreen((640, 360)), ClockObject.get_global_clock(), Random(1)
    base.win.set_active(False)
    clock.mode, clock.dt = ClockObject.M_non_real_time, 1 / FPS
    actors = {name: base.loader.load_model("models/smiley") for name in ("hero", "guide")}
    for node in actors.values():
        node.reparent_to(base.render)
    level, crate = base.render.attach_new_node("level"), base.loader.load_model("models/box")
    for crates in (1_000, 10_000):
        while level.get_num_children() < crates:
            crate.copy_to(level).set_pos(random.uniform(-200, 200), random.uniform(-200, 200), -1)
        bare, began = median(frame_times(base, 10)), time.process_time()
        with director.attach(base, MEETING, actors=actors, walls=level, sounds=SOUNDS) as cinema:
            yield f"Attaching, with {crates:,} walls", f"{time.process_time() - began:.2f} s", ""
            frame_times(base, 3)
            cinema.sequencer.start(MEETING)
            meeting = frame_times(base, 11)
            frame_times(base, 5)
            idle = median(frame_times(base, 10))
        yield "A frame with nothing playing", f"{idle - bare:.0f} µs", "20 µs"
        yield "A frame of a meeting", f"{median(meeting) - bare:.0f} µs (worst {meeting[-1] - bare:.0f})", "500 µs"

    short = Sequence("again", Beat("ask", 2, subject="hero", shot=SHOT), start_if=lambda run: True, repeat_after=58)
    with director.attach(base, short, actors=actors) as cinema:
        tracemalloc.start()
        peaks = []
        for _ in range(2):
            tracemalloc.reset_peak()
            for _ in range(1800):
                cinema.advance(1)
            peaks.append(tracemalloc.get_traced_memory()[1] / 1e6)
    yield "Peak memory in the first and second half hour", f"{peaks[0]:.1f} MB, {peaks[1]:.1f} MB", "flat"
    base.destroy()
