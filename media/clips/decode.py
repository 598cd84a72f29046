"""Decodes a clip once and whole, since only that shows its real length and whether it is cut off."""

import io
import math
from collections.abc import Iterator
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer
from av.stream import Disposition, Stream
from av.video.reformatter import VideoReformatter
from PIL import Image, ImageOps

from media.clips.decoded import PICTURE_SIZE, DecodedClip
from media.clips.levelling import levelled
from media.clips.truncation import is_cut_off
from media.errors import MediaError
from media.pcm import SAMPLE_RATE, Samples
from media.progress import BarFactory

LONGEST_CLIP = 120  # s
LONGEST_SIDE = 8192  # pixels
MOST_FRAMES = 30  # kept of each second
ROUNDING = 0.1  # of a kept frame's time, by which a container's clock may have it early
SHORTFALL = 0.1  # s by which a whole file may miss the length that it states
LONGEST_JITTER = 0.04  # s; a longer gap between blocks of sound is a real one
# Not playlists, which would have FFmpeg open other files and links.
CONTAINERS = "mov,matroska,avi,wav,aiff,mp3,ogg,flac"
KINDS = "MP4, MOV, WebM, MKV, AVI, WAV, AIFF, MP3, M4A, Ogg, Opus or FLAC"
OPTIONS = {"format_whitelist": CONTAINERS, "protocol_whitelist": "file"}


class _UnusableError(Exception):
    """Ends the sentence that begins with the clip's name."""


def decode(path: Path, digest: str, name: str, progress: BarFactory) -> DecodedClip:
    """Levelled mono sound, and upright square frames. `name` is what an error calls the clip."""
    try:
        with _open(path) as file:
            if is_cut_off(path, file.format.name):
                raise _UnusableError("is cut off")
            stated = file.duration / av.time_base if file.duration else None
            sound, film = _Sound(), _Film(_pixel_shape(file))
            with progress(stated) as report:
                for frame in _frames(file):
                    if isinstance(frame, av.AudioFrame):
                        sound.add(frame)
                    else:
                        film.add(frame)
                    began, ended = min(sound.began, film.began), max(sound.ended, film.ended)
                    if ended - began > LONGEST_CLIP + SHORTFALL:
                        raise _UnusableError(f"is over the limit of {LONGEST_CLIP} seconds")
                    report(ended - began)
            began, ended = min(sound.began, film.began), max(sound.ended, film.ended)
            if ended <= began:
                raise _UnusableError("holds no sound and no video, or is cut off")
            if stated and _counts_its_samples(file) and ended - min(began, 0) < stated - SHORTFALL:
                raise _UnusableError(f"is cut off: it should last {stated:.1f} s, but ends at {ended:.1f} s")
    except _UnusableError as error:
        raise MediaError(f"{name} {error}.") from None
    except av.FFmpegError as error:
        raise MediaError(f"{name} is cut off or damaged ({error.strerror}).") from error
    return DecodedClip(levelled(sound.placed(began, ended)), digest, film.frames, np.array(film.times) - began)


def _open(path: Path) -> InputContainer:
    try:
        return av.open(path.absolute(), container_options=OPTIONS, metadata_errors="replace")
    except av.FFmpegError as error:
        with path.open("rb") as file:
            is_page = b"<html" in file.read(4096).lower()
        page = "is a web page, not a clip. Use a direct link to the file"
        raise _UnusableError(page if is_page else f"is cut off, or is not a video or sound file ({KINDS})") from error


def _frames(file: InputContainer) -> Iterator[av.AudioFrame | av.VideoFrame]:
    films = [each for each in file.streams.video if not each.disposition & Disposition.attached_pic]  # not cover art
    sounds = sorted(file.streams.audio, key=lambda each: each.codec_context is None)
    streams: list[Stream] = [*films[:1], *sounds[:1]]
    if any(each.codec_context is None for each in streams):
        raise _UnusableError("uses a codec that cannot be decoded")
    for film in films[:1]:
        if max(film.width, film.height) > LONGEST_SIDE:
            raise _UnusableError(f"is {film.width}x{film.height}, over the limit of {LONGEST_SIDE} pixels a side")
        film.thread_type = "AUTO"
    for packet in file.demux(streams) if streams else ():
        if packet.is_corrupt and not packet.stream.codec_context.name.startswith("pcm"):  # whose last is short
            raise _UnusableError("is cut off or damaged")
        for frame in packet.decode():
            if isinstance(frame, av.VideoFrame) and file.format.name == "avi" and films[0].codec_context.has_b_frames:
                frame.pts = None  # AVI times frames as they are stored, which is not the order in which they show
            if isinstance(frame, av.AudioFrame | av.VideoFrame):
                yield frame


def _pixel_shape(file: InputContainer) -> float:
    """A pixel's width over its height."""
    return float(next((each.sample_aspect_ratio for each in file.streams.video), None) or 1)


def _counts_its_samples(file: InputContainer) -> bool:
    """An MP3 with no header has no start time, and FFmpeg only guesses its length."""
    return file.format.name == "flac" or (file.format.name == "mp3" and bool(file.start_time))


class _Sound:
    def __init__(self) -> None:
        self.began, self.ended = np.inf, -np.inf  # s
        self._parts: list[Samples] = []
        self._resampler = av.AudioResampler()
        self._shape: object = None

    def add(self, frame: av.AudioFrame) -> None:
        if self._shape is None:
            self.began = self.ended = frame.time or 0.0
        shape = frame.format.name, frame.layout.name, frame.sample_rate
        gap = (frame.time or 0.0) - self.ended
        if shape != self._shape or gap > LONGEST_JITTER:
            self._drain()
            self._shape, self._resampler = shape, av.AudioResampler("fltp", None, SAMPLE_RATE)
        if gap > LONGEST_JITTER:  # a recorder that dropped sound; what follows must stay with its picture
            self._parts.append(np.zeros(round(min(gap, LONGEST_CLIP) * SAMPLE_RATE), np.float32))
            self.ended += gap
        self.ended += frame.samples / frame.sample_rate
        frame.pts = None
        self._keep(self._resampler.resample(frame))

    def placed(self, began: float, ended: float) -> Samples:
        """The sound within silence that lasts from `began` to `ended`."""
        self._drain()
        whole = np.zeros(max(round((ended - began) * SAMPLE_RATE), 1), np.float32)
        if self._parts:
            room = whole[round((self.began - began) * SAMPLE_RATE) :]
            heard = np.concatenate(self._parts)[: len(room)]
            room[: len(heard)] = np.nan_to_num(heard, posinf=0, neginf=0)
        return whole

    def _drain(self) -> None:
        if self._shape is not None:
            self._keep(self._resampler.resample(None))

    def _keep(self, frames: list[av.AudioFrame]) -> None:
        self._parts += [frame.to_ndarray().mean(axis=0, dtype=np.float32) for frame in frames]


class _Film:
    def __init__(self, pixel_shape: float) -> None:
        self._pixel_shape = pixel_shape
        self.began, self.ended = np.inf, -np.inf  # s
        self.frames: list[bytes] = []
        self.times: list[float] = []
        self._slot = -1
        self._reformatter = VideoReformatter()

    def add(self, frame: av.VideoFrame) -> None:
        time = max(self.ended, 0.0) if frame.pts is None else frame.time
        lasts = float(frame.duration * frame.time_base) if frame.duration and frame.time_base else 1 / MOST_FRAMES
        self.began, self.ended = min(self.began, time), max(self.ended, time + lasts)
        slot = math.floor((time - self.began) * MOST_FRAMES + ROUNDING)
        if slot <= self._slot:
            return
        self._slot = slot
        sides = frame.width * self._pixel_shape, frame.height
        width, height = (min(round(side * PICTURE_SIZE / min(sides)), LONGEST_SIDE) for side in sides)
        small = self._reformatter.reformat(frame, width, height, "rgb24", interpolation="AREA").to_ndarray()
        square = ImageOps.fit(Image.fromarray(small), (PICTURE_SIZE, PICTURE_SIZE))
        square = (ImageOps.flip(square) if _is_mirrored(frame) else square).rotate(frame.rotation)
        jpeg = io.BytesIO()
        square.save(jpeg, "JPEG", quality=88)
        self.frames.append(jpeg.getvalue())
        self.times.append(time)


def _is_mirrored(frame: av.VideoFrame) -> bool:
    """`frame.rotation` says only where the display matrix turns the x axis, so it takes a mirror for a half turn."""
    matrix = frame.side_data.get("DISPLAYMATRIX")
    return matrix is not None and bool(np.linalg.det(np.frombuffer(matrix, np.int32).reshape(3, 3)[:2, :2]) < 0)
