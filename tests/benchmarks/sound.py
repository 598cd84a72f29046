"""The mixer against pydub's `overlay`, and what Hoth's sound costs in export and in a live frame."""

import time
from collections.abc import Iterator

import numpy as np

import beats
from beats import RATE, Cue, Take
from beats.takes.take import Log
from media import SAMPLE_RATE, Effect, Mixer, Sounds, load_library
from media.clips.levelling import AudioSegment
from media.pcm import as_pcm16

MINUTE, COUNT = 60 * RATE, 300  # ticks; sounds


def timed(work) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def against_pydub() -> tuple[str, str, str]:
    """Ours also places each sound and limits the sum. pydub is given its sounds in stereo, ready to add."""
    rng = np.random.default_rng(11)
    sounds = [rng.uniform(-0.3, 0.3, round(seconds * SAMPLE_RATE)) for seconds in rng.uniform(0.3, 2, 12)]
    starts = sorted(zip(rng.integers(MINUTE, size=COUNT).tolist(), rng.integers(len(sounds), size=COUNT), strict=True))
    cues = [Cue(tick, f"sound{kind}", data={"position": rng.uniform(-50, 50, 3).tolist()}) for tick, kind in starts]
    still = np.zeros((MINUTE, 3), np.float32)
    channels = {"time.game": np.arange(MINUTE) / RATE, "camera.position": still, "camera.hpr": still}
    take = Take(Log("noise", 0, cues=cues), channels)
    effects = [Effect(f"sound{kind}", lambda _, sound=sound: sound) for kind, sound in enumerate(sounds)]
    library = load_library(Sounds(effects=effects))
    library.prepare()
    stereo = {"sample_width": 2, "frame_rate": SAMPLE_RATE, "channels": 2}
    segments = [AudioSegment(as_pcm16(np.repeat(sound, 2)), **stereo) for sound in sounds]

    def overlay() -> None:
        mix = AudioSegment(bytes(60 * SAMPLE_RATE * 4), **stereo)
        for tick, kind in starts:
            mix = mix.overlay(segments[kind], position=tick * 1000 / RATE)

    ours, peer = min(timed(lambda: Mixer(take, library).window(0, MINUTE)) for _ in range(3)), timed(overlay)
    return (
        f"Mixing {COUNT} sounds into a minute",
        f"{ours * 1000:.0f} ms; pydub {peer * 1000:.0f} ms: {peer / ours:.0f}× faster",
        "20× faster",
    )


def measure() -> Iterator[tuple[str, str, str]]:
    yield against_pydub()
    take = beats.record("hoth", seed=23, seconds=60)
    library = load_library(beats.find_scene("hoth").load("sounds"))
    yield "Making Hoth's sounds, beside opening the window", f"{timed(library.prepare):.2f} s", "within a 3 s start"
    yield "Mixing a minute of Hoth", f"{timed(lambda: Mixer(take, library).window(0, MINUTE)):.2f} s", "1 s"
    live = Mixer(take, library)
    frames = np.array([timed(lambda tick=tick: live.window(tick, tick + 1)) for tick in range(MINUTE)]) * 1000
    yield "Mixing one live frame of Hoth", f"median {np.median(frames):.2f} ms, worst {frames.max():.2f} ms", ""
