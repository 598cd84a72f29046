"""Bakes `script.py` into `voices/`. Only this needs Piper and its models; playing needs neither.

pip install piper-tts huggingface-hub
python -m scenes.hoth.sound.bake [KEY ...]

It bakes the lines that have no file yet, and any that are named. A stored take knows each clip by its hash, so a line
that is baked again no longer matches older takes.
"""

import json
import sys
from dataclasses import asdict
from functools import cache
from pathlib import Path

import av
import numpy as np
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig

from beats.files import atomic_write
from media import synth
from media.clips.fetch import read_file
from media.clips.levelling import as_samples, as_segment, levelled
from media.pcm import SAMPLE_RATE, Samples, from_db
from scenes.hoth.sound.script import INDEX, SCRIPT, VOICES, Speech

MODELS = "rhasspy/piper-voices"
BREATH = 0.16  # s between sentences
LEAD_OUT = 0.08  # s of bare carrier, which the squelch covers
SILENCE = -42  # dB
RADIO_BAND = 200, 5400  # Hz
SYLLABLE = 0.06  # s over which the compressor listens
QUIETEST_SYLLABLE = from_db(-28)  # of the loudest; it lifts nothing below this
HISS = from_db(-48)
BIT_RATE = 32_000  # bits a second


@cache
def voice_of(model: str) -> PiperVoice:
    locale, name, quality = model.split("-")
    path = f"{locale[:2]}/{locale}/{name}/{quality}/{model}.onnx"
    return PiperVoice.load(hf_hub_download(MODELS, path), hf_hub_download(MODELS, f"{path}.json"))


def spoken(speech: Speech) -> synth.Wave:
    """Synthesise the words with no effects. To raise the pitch, they are spoken slowly and played fast."""
    shift = 2 ** (speech.speaker.pitch / 12)
    repeatable = SynthesisConfig(length_scale=shift / speech.speaker.pace, noise_scale=0, noise_w_scale=0)
    parts: list[synth.Wave] = []
    for sentence in voice_of(speech.speaker.model).synthesize(speech.words, repeatable):
        said = sentence.audio_float_array
        count = round(len(said) * SAMPLE_RATE / sentence.sample_rate / shift)
        resampled = np.fft.irfft(np.fft.rfft(said), count)
        segment = as_segment(resampled / np.abs(resampled).max())
        trimmed = segment.strip_silence(silence_len=150, silence_thresh=SILENCE, padding=40).fade_in(5).fade_out(20)
        parts.append(synth.after(BREATH if parts else speech.pause, as_samples(trimmed)))
    return np.concatenate([*parts, np.zeros(round(LEAD_OUT * SAMPLE_RATE), np.float32)])


def over_radio(dry: synth.Wave) -> Samples:
    """A narrow band with a nasal peak, compressed and a little overdriven, over the carrier's hiss."""
    narrow = synth.band(dry, *RADIO_BAND, order=4) + 0.9 * synth.band(dry, 1500, 3200, order=4)
    envelope = np.sqrt(np.convolve(narrow**2, np.hanning(round(SYLLABLE * SAMPLE_RATE)), "same"))
    even = narrow / np.maximum(envelope, QUIETEST_SYLLABLE * envelope.max()) ** 0.5
    driven = synth.band(synth.drive(even, 1.3), *RADIO_BAND, order=6)
    hiss = synth.noise(np.random.default_rng(0), len(dry) / SAMPLE_RATE, *RADIO_BAND, order=4)
    return levelled((driven + HISS * hiss).astype(np.float32))


def write_opus(path: Path, samples: Samples) -> None:
    with atomic_write(path) as scratch, av.open(scratch, "w", container_options={"fflags": "+bitexact"}) as file:
        stream = file.add_stream("libopus", SAMPLE_RATE, layout="mono")
        stream.bit_rate = BIT_RATE
        frame = av.AudioFrame.from_ndarray(samples[None], "flt", "mono")
        frame.sample_rate, frame.pts = SAMPLE_RATE, 0
        file.mux([*stream.encode(frame), *stream.encode(None)])


def main() -> None:
    index = {}
    for key, speech in SCRIPT.items():
        path = VOICES / f"{key}.opus"
        if key in sys.argv[1:] or not path.exists():
            write_opus(path, over_radio(spoken(speech)))
        clip = read_file(path).clip
        index[key] = asdict(clip)
        print(f"{key:14} {clip.seconds:.2f} s  {speech.words}")
    with atomic_write(INDEX) as scratch:
        scratch.write_text(json.dumps(index, indent=1) + "\n")


if __name__ == "__main__":
    main()
