"""Decodes a whole clip once, since only that shows its real length and whether it is truncated."""

from collections import Counter
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.container import InputContainer
from av.stream import Disposition

from media.clips.decoded import DecodedClip
from media.clips.film import LONGEST_SIDE, Film
from media.clips.levelling import levelled, levelled_music
from media.clips.soundtrack import Soundtrack, first_audible
from media.clips.truncation import is_cut_off
from media.errors import MediaError
from media.pcm import SAMPLE_RATE
from media.progress import BarFactory

LONGEST_CLIP, LONGEST_MUSIC = 120, 600  # s
MOST_SOUNDTRACKS = 8  # that are searched for one that is not empty
MOST_DAMAGE = 0.5  # the fraction of a stream's bytes that may fail to decode
SHORTFALL = 0.1  # s by which a whole file may miss the length that it states
# Not playlists, which would have FFmpeg open other files and links.
CONTAINERS = "mov,matroska,avi,wav,aiff,mp3,ogg,flac"
KINDS = "MP4, MOV, WebM, MKV, AVI, WAV, AIFF, MP3, M4A, Ogg, Opus or FLAC"
OPTIONS = {"format_whitelist": CONTAINERS, "protocol_whitelist": "file"}


class _UnusableError(Exception):
    """The message completes a sentence that begins with the clip's name."""


def decode(path: Path, digest: str, name: str, progress: BarFactory, *, as_music: bool = False) -> DecodedClip:
    """Returns levelled mono sound and upright square frames, or stereo alone for music. Errors call the clip `name`."""
    try:
        with _open(path) as file:
            if is_cut_off(path, file.format.name):
                raise _UnusableError("is cut off")
            decoder = _Decoder(file, as_music)
            with progress(decoder.stated) as report:
                for packet in file.demux(decoder.streams):
                    decoder.add(packet)
                    report(decoder.seconds)
            return decoder.finish(digest)
    except _UnusableError as error:
        raise MediaError(f"{name} {error}.") from None
    except av.FFmpegError as error:
        raise MediaError(f"{name} is cut off or damaged ({error.strerror}).") from error


def _open(path: Path) -> InputContainer:
    try:
        return av.open(path.absolute(), container_options=OPTIONS, metadata_errors="replace")
    except av.FFmpegError as error:
        with path.open("rb") as file:
            is_page = b"<html" in file.read(4096).lower()
        page = "is a web page, not a clip. Use a direct link to the file"
        raise _UnusableError(page if is_page else f"is cut off, or is not a video or sound file ({KINDS})") from error


class _Decoder:
    """Turns packets into a film and soundtracks. It passes over a bad packet, as players do."""

    def __init__(self, file: InputContainer, as_music: bool) -> None:
        self._file, self._as_music = file, as_music
        self._longest = LONGEST_MUSIC if as_music else LONGEST_CLIP  # s
        self.stated = file.duration / av.time_base if file.duration else None  # s
        self.seconds = 0.0  # decoded so far
        videos, audios = [] if as_music else _video_streams(file), _audio_streams(file)
        if as_music and not audios:
            raise _UnusableError("holds no sound")
        self.streams: list[av.stream.Stream] = [*videos, *audios]
        if not self.streams:
            raise _UnusableError("holds no sound and no video, or is cut off")
        self._film = Film(float(next((each.sample_aspect_ratio for each in videos), None) or 1))
        self._sounds = {each.index: Soundtrack(self._longest, is_stereo=as_music) for each in audios}
        self._bytes, self._bad_bytes = Counter[int](), Counter[int]()  # by the stream's index
        self._ends_in_part_of_a_packet = False

    def add(self, packet: "av.Packet[Any]") -> None:
        stream, film, sound = packet.stream, self._film, self._sounds.get(packet.stream.index)
        self._bytes[stream.index] += packet.size
        if packet.size:  # The last packet of raw samples is always short.
            self._ends_in_part_of_a_packet = packet.is_corrupt and not stream.codec_context.name.startswith("pcm")
        try:
            frames = packet.decode()
        except av.FFmpegError:  # Theora's empty packet, which repeats a frame, comes here too.
            self._bad_bytes[stream.index] += packet.size
            frames = []
            if sound is None:
                film.hold(packet)
            else:
                sound.has_lost_a_packet = True
        for frame in frames:
            if sound is None and self._file.format.name == "avi" and stream.codec_context.has_b_frames:
                frame.pts = None  # AVI times frames as they are stored, which is not the order in which they show
            (sound or film).add(frame)
        began, ended = _extent(film, *self._sounds.values())
        self.seconds = max(ended - began, 0.0)
        if self.seconds > self._longest + SHORTFALL:
            raise _UnusableError(f"is over the limit of {self._longest} seconds")

    def finish(self, digest: str) -> DecodedClip:
        if self._ends_in_part_of_a_packet:
            raise _UnusableError("is cut off")
        tracks = {index: sound.finish() for index, sound in self._sounds.items()}
        chosen = [list(tracks)[first_audible(list(tracks.values()))]] if tracks else []
        for stream in self.streams:
            is_used = stream.index in chosen or stream.type == "video"
            if is_used and self._damage_to(stream.index) > MOST_DAMAGE:
                raise _UnusableError(f"is damaged: {self._damage_to(stream.index):.0%} of its {stream.type} is lost")
        began, ended = _extent(self._film, *(self._sounds[index] for index in chosen))
        if ended <= began:
            raise _UnusableError("holds no sound and no video, or is cut off")
        if self._as_music:  # A loop must keep its very length, so it is not padded to the times in the file.
            self._require_stated_length(ended - min(began, 0), self._damage_to(chosen[0]))
            return DecodedClip(levelled_music(tracks[chosen[0]]), digest)
        whole = np.zeros(max(round((ended - began) * SAMPLE_RATE), 1), np.float32)
        for index in chosen:
            self._require_stated_length(ended - min(began, 0), self._damage_to(index))
            if len(tracks[index]):
                room = whole[round((self._sounds[index].began - began) * SAMPLE_RATE) :]
                room[: len(tracks[index])] = tracks[index][: len(room)]
        return DecodedClip(levelled(whole), digest, self._film.frames, np.array(self._film.times) - began)

    def _damage_to(self, stream: int) -> float:
        return self._bad_bytes[stream] / max(self._bytes[stream], 1)

    def _require_stated_length(self, seconds: float, damage: float) -> None:
        """An MP3 with no header has no start time, and FFmpeg only guesses its length."""
        kind = self._file.format.name
        counts_its_samples = kind == "flac" or (kind == "mp3" and bool(self._file.start_time))
        if self.stated and counts_its_samples and seconds < self.stated * (1 - damage) - SHORTFALL:
            raise _UnusableError(f"is cut off: it should last {self.stated:.1f} s, but ends at {seconds:.1f} s")


def _video_streams(file: InputContainer) -> list[av.VideoStream]:
    """Returns the first that is not cover art, or none."""
    streams = [each for each in file.streams.video if not each.disposition & Disposition.attached_pic][:1]
    for stream in streams:
        if stream.codec_context is None:
            raise _UnusableError("uses a codec that cannot be decoded")
        if max(stream.width, stream.height) > LONGEST_SIDE:
            raise _UnusableError(f"is {stream.width}x{stream.height}, over the limit of {LONGEST_SIDE} pixels a side")
        stream.thread_type = "AUTO"
    return streams


def _audio_streams(file: InputContainer) -> list[av.AudioStream]:
    """Returns those that can be decoded, beginning with the one that the file marks as its default."""
    streams = [each for each in file.streams.audio if each.codec_context is not None]
    if file.streams.audio and not streams:
        raise _UnusableError("uses a codec that cannot be decoded")
    return sorted(streams, key=lambda each: not each.disposition & Disposition.default)[:MOST_SOUNDTRACKS]


def _extent(*parts: Film | Soundtrack) -> tuple[float, float]:
    return min(part.began for part in parts), max(part.ended for part in parts)
