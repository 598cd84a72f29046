"""Collects a clip's decoded video as upright, square JPEG frames."""

import io
import math

import av
import numpy as np
from av.video.reformatter import Colorspace, VideoReformatter
from PIL import Image, ImageOps

from media.clips.decoded import PICTURE_SIZE
from media.clips.tone_mapping import HLG, PQ, tone_mapped

LONGEST_SIDE = 8192  # pixels
MOST_FRAMES = 30  # kept of each second
ROUNDING = 0.1  # of a kept frame's time, by which a container's clock may have it early
UNTAGGED = 2  # FFmpeg's AVCOL_SPC_UNSPECIFIED
HD_WIDTH, SD_HEIGHT = 1280, 576  # pixels


class Film:
    """One video stream. `pixel_shape` is a pixel's width over its height."""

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
        is_hdr = frame.color_trc in (PQ, HLG)
        layout = "rgb48le" if is_hdr else "rgb24"
        small = self._reformatter.reformat(frame, width, height, layout, _colours_of(frame), interpolation="AREA")
        pixels = tone_mapped(small.to_ndarray(), frame.color_trc) if is_hdr else small.to_ndarray()
        square = ImageOps.fit(Image.fromarray(pixels), (PICTURE_SIZE, PICTURE_SIZE))
        square = (ImageOps.flip(square) if _is_mirrored(frame) else square).rotate(frame.rotation)
        jpeg = io.BytesIO()
        square.save(jpeg, "JPEG", quality=88)
        self.frames.append(jpeg.getvalue())
        self.times.append(time)

    def hold(self, packet: "av.Packet[av.VideoStream]") -> None:
        """Keeps the last frame up for the length of a packet that has no picture of its own."""
        if self.frames and packet.pts is not None and packet.time_base:
            self.ended = max(self.ended, float((packet.pts + (packet.duration or 0)) * packet.time_base))


def _colours_of(frame: av.VideoFrame) -> Colorspace | None:
    """Players take untagged HD video to be BT.709, whereas FFmpeg's scaler takes all untagged video to be BT.601."""
    short, long = sorted((frame.width, frame.height))
    is_hd = long >= HD_WIDTH or short > SD_HEIGHT
    return Colorspace.ITU709 if is_hd and frame.colorspace == UNTAGGED and not frame.format.is_rgb else None


def _is_mirrored(frame: av.VideoFrame) -> bool:
    """Detect a mirrored frame. `frame.rotation` follows only the x axis, so it reports a mirror as a half turn."""
    matrix = frame.side_data.get("DISPLAYMATRIX")
    return matrix is not None and bool(np.linalg.det(np.frombuffer(matrix, np.int32).reshape(3, 3)[:2, :2]) < 0)
