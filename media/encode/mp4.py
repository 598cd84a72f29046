"""Writes frames and the mix as an MP4: H.264 in BT.709, and AAC."""

from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from av.container import OutputContainer
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter

from beats.clock import RATE
from beats.files import atomic_write
from media.errors import MediaError
from media.mixing.mixer import Mixer
from media.pcm import SAMPLE_RATE, Samples
from media.sounds import Pixels

H264 = {"preset": "superfast", "crf": "20", "bf": "0"}  # as sharp as `veryfast` at 18, in under half the time
AAC_RATE = 192_000  # bits a second
BT709 = 1  # its number among primaries, transfer curves and matrices alike
MOST_WAITING = 4  # frames that are drawn but not yet encoded


def write_mp4(
    path: str | Path, frames: Iterable[Pixels], *, size: tuple[int, int], fps: float, mixer: Mixer, start: float = 0
) -> None:
    """Write an MP4 whose frame i shows tick `start + i × 60 / fps`. The sound lasts as long as the frames do."""
    require_even(size)
    rate = Fraction(fps).limit_denominator(1001)
    with atomic_write(Path(path)) as scratch:
        try:
            # A path that FFmpeg opens must be absolute, or a colon in it would name a protocol.
            with av.open(scratch.absolute(), "w", format="mp4", container_options={"movflags": "+faststart"}) as file:
                _encode_all(_Encoder(file, size, rate), frames, mixer, start, float(RATE / rate))
        except av.FFmpegError as error:
            raise MediaError(f"Cannot write {path}: {error.strerror}.") from error


def require_even(size: tuple[int, int]) -> None:
    if min(size) < 2 or size[0] % 2 or size[1] % 2:
        raise MediaError(f"An MP4 needs an even width and height, unlike {size[0]}x{size[1]}.")


class _Encoder:
    def __init__(self, file: OutputContainer, size: tuple[int, int], rate: Fraction) -> None:
        self._file = file
        self._video = file.add_stream("libx264", rate, options=H264)
        self._video.width, self._video.height = size
        self._video.pix_fmt = "yuv420p"
        codec = self._video.codec_context
        codec.colorspace = codec.color_primaries = codec.color_trc = BT709
        codec.color_range = ColorRange.MPEG
        self._audio = file.add_stream("aac", SAMPLE_RATE, layout="stereo", options={"aac_coder": "fast"})
        self._audio.bit_rate = AAC_RATE
        self._reformatter = VideoReformatter()
        self._frames = self._samples = 0
        file.start_encoding()  # here, since PyAV crashes if it is given a packet after the header has failed

    def add(self, pixels: Pixels, sound: Samples) -> None:
        picture = self._reformatter.reformat(
            av.VideoFrame.from_numpy_buffer(pixels, "rgb24"),
            format="yuv420p",
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
        )
        picture.pts = self._frames
        self._frames += 1
        self._file.mux(self._video.encode(picture))
        block = av.AudioFrame.from_ndarray(np.ascontiguousarray(sound.T), "fltp", "stereo")
        block.sample_rate, block.pts = SAMPLE_RATE, self._samples
        self._samples += len(sound)
        self._file.mux(self._audio.encode(block))

    def flush(self) -> None:
        self._file.mux(self._video.encode(None))
        self._file.mux(self._audio.encode(None))


def _encode_all(encoder: _Encoder, frames: Iterable[Pixels], mixer: Mixer, start: float, step: float) -> None:
    waiting: deque[Future[None]] = deque()
    with ThreadPoolExecutor(1) as beside_drawing:
        for index, pixels in enumerate(frames):
            sound = mixer.window(start + index * step, start + (index + 1) * step)
            waiting.append(beside_drawing.submit(encoder.add, pixels.copy(), sound))  # the drawer may reuse its array
            if len(waiting) > MOST_WAITING:
                waiting.popleft().result()
        for each in waiting:
            each.result()
    encoder.flush()
