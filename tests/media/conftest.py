import threading
from fractions import Fraction
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import av
import numpy as np
import pytest

from beats import Cue, Take
from beats.takes.take import Log

QUICK = {
    "libx264": {"preset": "ultrafast"},
    "libx265": {"preset": "ultrafast", "x265-params": "log-level=none:pools=1"},
    "libvpx-vp9": {"deadline": "realtime", "cpu-used": "8"},
    "libsvtav1": {"preset": "11"},
}


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    folder = tmp_path / "cache"
    monkeypatch.setenv("DIRECTOR_CACHE", str(folder))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    return folder


def write_clip(
    path,
    *,
    container=None,
    video="libx264",
    audio="aac",
    seconds=1.0,
    sound_seconds=None,
    size=(96, 64),
    times=None,
    rotation=0,
    is_mirrored=False,
    layout="stereo",
    rate=48_000,
    level=0.3,
    options=None,
):
    """Red above blue, until half-way; then the top turns green and a 440 Hz tone begins."""
    with av.open(path, "w", format=container, container_options=options or {}) as file:
        file.metadata["title"] = "cafXXX"
        film = video and file.add_stream(video, 25, options=QUICK[video])
        sound = audio and file.add_stream(audio, rate, layout=layout)
        if film:
            film.width, film.height = size
            film.pix_fmt = "yuv444p" if size[0] % 2 else "yuv420p"
            film.codec_context.time_base = Fraction(1, 1000)
            if rotation or is_mirrored:
                film.set_display_rotation(rotation, hflip=is_mirrored)
            for time in np.arange(0, seconds, 0.04) if times is None else times:
                pixels = np.full((size[1], size[0], 3), (0, 0, 255), np.uint8)
                pixels[: size[1] // 2] = (255, 0, 0) if time < seconds / 2 - 1e-6 else (0, 255, 0)
                stored = np.ascontiguousarray(np.rot90(pixels, -rotation // 90))
                frame = av.VideoFrame.from_ndarray(stored, "rgb24")
                frame.pts, frame.time_base = round(time * 1000), Fraction(1, 1000)
                file.mux(film.encode(frame))
            file.mux(film.encode(None))
        if sound:
            t = np.arange(round((sound_seconds or seconds) * rate)) / rate
            tone = (level * np.sin(2 * np.pi * 440 * t) * (t >= seconds / 2)).astype(np.float32)
            frame = av.AudioFrame.from_ndarray(np.tile(tone, (sound.layout.nb_channels, 1)), "fltp", layout)
            frame.sample_rate, frame.pts = rate, 0
            file.mux([*sound.encode(frame), *sound.encode(None)])
    return path


@pytest.fixture
def clip(tmp_path):
    """Writes a clip with this name in `tmp_path`."""
    return lambda name, **how: write_clip(tmp_path / name, **how)


@pytest.fixture
def manifest(tmp_path):
    def write(text):
        path = tmp_path / "media.toml"
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    return write


@pytest.fixture(scope="session")
def staged():
    """A take made by hand. A channel is one row for every tick, or a function of the seconds."""

    def make(seconds, cues=(), channels=None, time_scale=1.0, seed=0):
        t = np.arange(round(seconds * 60)) / 60
        stored = {"time.game": t * time_scale}
        for name, rows in (channels or {}).items():
            stored[name] = np.array([rows(each) if callable(rows) else rows for each in t], np.float32)
        listed = [each if isinstance(each, Cue) else Cue(each[0], each[1], data=each[2]) for each in cues]
        return Take(Log("staged", seed, cues=listed), stored)

    return make


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        reply = self.server.pages.get(self.path, (404, {}, b"Not here"))
        if callable(reply):
            return reply(self)
        status, headers, body = (200, {}, reply) if isinstance(reply, bytes) else reply
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            if value is not None:
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
        return None

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    """On loopback. `pages` maps a path to a body, to (status, headers, body) or to a function of the handler."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.pages, server.asked, server.url = {}, [], f"http://127.0.0.1:{server.server_port}"
        server.handle_error = lambda *_: None  # a client that hangs up is what several tests want
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
