import av
import numpy as np
import pytest
from av.video.reformatter import Colorspace

from media.clips.fetch import read_file

# BT.2408 gives the signal levels of a grey card and of white paper. The red is BT.709's, as bright as that white.
LEVELS = {
    "HLG": (18, [(0.38, 0.38, 0.38), (0.75, 0.75, 0.75), (0.708, 0.266, 0.130)]),
    "PQ": (16, [(0.38, 0.38, 0.38), (0.58, 0.58, 0.58), (0.533, 0.327, 0.220)]),
}


@pytest.mark.parametrize("curve", LEVELS)
def test_hdr_video_has_the_contrast_and_colour_of_ordinary_video(tmp_path, curve):
    transfer, colours = LEVELS[curve]
    stripes = np.repeat(np.repeat(np.array([colours]) * 65535, 96, axis=0), 32, axis=1).astype(np.uint16)
    with av.open(tmp_path / "hdr.mp4", "w") as file:
        film = file.add_stream("libx265", 25, options={"preset": "ultrafast", "x265-params": "log-level=none:pools=1"})
        film.width, film.height, film.pix_fmt = 96, 96, "yuv420p10le"
        film.codec_context.color_trc, film.codec_context.color_primaries, film.codec_context.colorspace = transfer, 9, 1
        frame = av.VideoFrame.from_ndarray(stripes, "rgb48le")
        frame = frame.reformat(format="yuv420p10le", dst_colorspace=Colorspace.ITU709)
        for number in range(5):
            frame.pts = number
            file.mux(film.encode(frame))
        file.mux(film.encode())
    grey, white, red = read_file(tmp_path / "hdr.mp4").picture(0)[160, [50, 160, 270]].astype(int)
    assert grey == pytest.approx([100] * 3, abs=8) and white.min() > 230
    assert red[0] > 220 and red[1:].max() < 45
