"""A slow tune on plucked strings, which loops."""

import numpy as np

from media import SAMPLE_RATE

CHORDS = ((50, 57, 62, 66, 69, 66), (47, 54, 59, 62, 66, 62), (43, 50, 55, 59, 62, 66), (45, 52, 57, 61, 64, 69))
NOTE, RING = 0.4, 2.5  # s


def tune(random):
    notes = [note for chord in CHORDS for note in chord]
    samples = np.zeros((round(len(notes) * NOTE * SAMPLE_RATE), 2))
    time = np.arange(round(RING * SAMPLE_RATE)) / SAMPLE_RATE
    for index, note in enumerate(notes):
        hertz = 440 * 2 ** ((note - 69) / 12)
        pluck = sum(np.sin(2 * np.pi * hertz * n * time) * np.exp(-time * 2.2 * n) / n**2 for n in (1, 2, 3, 4))
        places = (round(index * NOTE * SAMPLE_RATE) + np.arange(len(time))) % len(samples)
        pan = 0.3 + 0.08 * (index % 6)
        samples[places] += 0.1 * np.outer(pluck * np.minimum(time / 0.005, 1), (1 - pan, pan))
    return samples
