"""Writes the mix as a WAV file."""

import wave
from collections.abc import Callable
from pathlib import Path

from beats.clock import RATE
from beats.files import atomic_write
from media.mixing.mixer import Mixer
from media.pcm import SAMPLE_RATE, as_pcm16

AT_ONCE = 10 * RATE  # ticks


def write_wav(
    path: str | Path,
    mixer: Mixer,
    start: float = 0,
    stop: float | None = None,
    progress: Callable[[float], object] | None = None,
) -> None:
    """Write 16-bit stereo from tick `start` up to `stop` or the take's end. `progress` receives the ticks done."""
    stop = mixer.take.ticks if stop is None else stop
    with atomic_write(Path(path)) as scratch, scratch.open("wb") as file, wave.open(file, "wb") as output:
        output.setparams((2, 2, SAMPLE_RATE, 0, "NONE", ""))
        done = start
        while done < stop:
            until = min(done + AT_ONCE, stop)
            output.writeframesraw(as_pcm16(mixer.window(done, until)))
            done = until
            if progress is not None:
                progress(done - start)
