"""Normalises every clip to the same loudness."""

import warnings

import numpy as np

from media.limiter import CEILING, CELL, MEMORY, limit
from media.pcm import SAMPLE_RATE, Samples, from_db

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # of ffmpeg, which it never needs here, and of its own age
    from pydub import AudioSegment

LOUDNESS = from_db(-17)  # RMS of a clip while it sounds
MUSIC_LOUDNESS = from_db(-23)  # RMS of a piece of music in its louder half
MOST_GAIN = from_db(40)  # more would turn a silent clip's hiss into a roar
PAUSE = from_db(-12)  # a stretch this far below the clip's own average is a pause
STRETCH, EDGE = 50, 4  # ms measured at a time; ms faded at either end
FULL_SCALE = 2**30


def as_segment(samples: Samples, rate: int = SAMPLE_RATE) -> AudioSegment:
    """Convert `samples`, which must lie between -1 and 1, to an `AudioSegment`."""
    return AudioSegment((samples * FULL_SCALE).astype(np.int32).tobytes(), sample_width=4, frame_rate=rate, channels=1)


def as_samples(segment: AudioSegment) -> Samples:
    return (np.frombuffer(segment.raw_data, np.int32) / FULL_SCALE).astype(np.float32)


def levelled(samples: Samples) -> Samples:
    """Return `samples` at the standard loudness, ignoring pauses, with the same length and no click at either end."""
    peak = float(np.abs(samples).max(initial=0))
    if not peak:
        return samples
    segment = as_segment(samples / peak)
    if len(segment) > 2 * EDGE:
        segment = segment.fade_in(EDGE).fade_out(EDGE)
    stretches = list(segment[::STRETCH]) or [segment]
    powers = (np.array([stretch.rms for stretch in stretches]) * peak / FULL_SCALE) ** 2
    loudness = np.sqrt(powers[powers >= powers.mean() * PAUSE**2].mean())
    louder = as_samples(segment) * np.float32(peak * LOUDNESS / max(loudness, LOUDNESS / MOST_GAIN))
    padded = np.pad(louder, (MEMORY, 2 * CELL + -len(louder) % CELL))
    return limit(padded[None])[0, CELL : CELL + len(samples)]


def levelled_music(samples: Samples) -> Samples:
    """Bring samples × (left, right) to the loudness of music, in place, with one gain throughout."""
    peak = max(float(samples.max(initial=0)), -float(samples.min(initial=0)))
    if not peak:
        return np.zeros((max(len(samples), 1), 2), np.float32)
    seconds = np.array_split(samples, max(len(samples) // SAMPLE_RATE, 1))
    powers = np.array([np.vdot(second, second) / second.size for second in seconds])
    loudness = float(np.sqrt(powers[powers >= np.median(powers)].mean()))
    samples *= min(MUSIC_LOUDNESS / max(loudness, MUSIC_LOUDNESS / MOST_GAIN), CEILING / peak)
    edge = min(EDGE * SAMPLE_RATE // 1000, len(samples) // 2)
    steps = np.abs(np.diff([samples[:edge], samples[len(samples) - edge :]], axis=1))
    if np.abs(samples[0] - samples[-1]).max() > 2 * steps.max(initial=0):  # It would click where it loops.
        ramp = np.linspace(0, 1, edge, dtype=np.float32)[:, None]
        samples[:edge] *= ramp
        samples[len(samples) - edge :] *= ramp[::-1]
    return samples
