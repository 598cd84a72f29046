"""Mixes spoken lines. A radio is heard alike everywhere, and a character is heard from where they stand."""

import math

import numpy as np
from panda3d.core import LQuaterniond, LVector3d

from beats.arrays import Array
from beats.takes.channels import channel_word
from beats.takes.take import Take
from media.clips.bank import RAMP, Bank
from media.dialogue.transmission import Transmission
from media.mixing.world import HEAD, PAN_WIDTH
from media.pcm import PER_TICK, Samples, from_db

CUT_OFF = np.linspace(1, 0, PER_TICK // 2, dtype=np.float32)  # the fade of a line that ends early
CLOSE_BY = 8.0  # m within which a voice is at full level
FAINTEST = from_db(-12)  # a distant voice stays this loud, since the story must be followed


def add_line(raw: Samples, line: Transmission, start: int, bank: Bank, gains: Array, *, has_voice: bool) -> None:
    """Add `line` to (left, right) × samples that begin at tick `start`. `gains` has that shape, or broadcasts to it."""
    begins, ends = (line.start - start) * PER_TICK, (line.end - start) * PER_TICK
    gains = np.broadcast_to(gains * np.float32(from_db(line.line.gain)), raw.shape)
    if has_voice:
        speech = line.samples
        _add(raw, speech[: ends - begins], begins, gains)
        rest = speech[ends - begins :][: len(CUT_OFF)]
        _add(raw, rest * CUT_OFF[: len(rest)], ends, gains)
    if line.line.radio:
        _add(raw, bank.keying_on, begins, gains)
        _add(raw, bank.keying_off, ends, gains)


def placement(take: Take, actor: str | None, listener: str, start: int, stop: int) -> Array:
    """Return each ear's gain for each sample of ticks `start` up to `stop`. A voice with no known place is central."""
    names = f"{channel_word(actor or '')}.position", f"{listener}.position", f"{listener}.hpr"
    if actor is None or not all(name in take for name in names):
        return np.ones((1, 1), np.float32)
    # Each tick goes from the tick before to its own, so the last tick of a growing take needs no future.
    source, ears, facing = (take.rows(name, max(start - 1, 0), stop) for name in names)
    if source.shape[1:] != (3,):
        return np.ones((1, 1), np.float32)
    gains = np.array([_ears(*row) for row in zip((source - ears).tolist(), facing.tolist(), strict=True)]).T
    gains = gains if start else np.hstack([gains[:, :1], gains])
    return (gains[:, :-1, None] + (gains[:, 1:] - gains[:, :-1])[..., None] * RAMP).reshape(2, -1).astype(np.float32)


def _ears(offset: list[float], facing: list[float]) -> tuple[float, float]:
    """Each ear's gain for one tick. A live game mixes one tick at a time, for which numpy is slow."""
    if not math.isfinite(sum(offset) + sum(facing)):
        return 1.0, 1.0
    rotation, distance = LQuaterniond(), math.hypot(*offset)
    rotation.set_hpr(LVector3d(*facing))
    across = PAN_WIDTH * rotation.get_right().dot(LVector3d(*offset)) / (distance + HEAD)
    level = max(CLOSE_BY / max(distance, CLOSE_BY), FAINTEST)
    return math.sqrt(1 - across) * level, math.sqrt(1 + across) * level


def _add(raw: Samples, mono: Samples, at: int, gains: Array) -> None:
    part = mono[max(-at, 0) : max(raw.shape[1] - at, 0)]
    place = slice(max(at, 0), max(at, 0) + len(part))
    raw[:, place] += part * gains[:, place]
