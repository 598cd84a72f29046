import av
import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from media import SAMPLE_RATE, MediaError
from media.clips import decode, fetch
from media.clips.fetch import read_file
from media.clips.levelling import LOUDNESS
from media.pcm import rms

RED, GREEN, BLUE = range(3)
FILMS = {
    "h264.mp4": {},
    "h264.mov": {"audio": "pcm_s16le"},
    "h264.mkv": {"audio": "flac"},
    "hevc.mp4": {"video": "libx265"},
    "hevc.mov": {"video": "libx265"},
    "vp9.webm": {"video": "libvpx-vp9", "audio": "libopus"},
    "av1.mp4": {"video": "libsvtav1"},
    "av1.webm": {"video": "libsvtav1", "audio": "libopus"},
    "phone_left.mp4": {"rotation": 90, "size": (64, 64)},
    "phone_right.mov": {"rotation": -90, "size": (64, 64)},
    "selfie.mp4": {"is_mirrored": True},
    "upside_down.mp4": {"rotation": 180},
    "variable_rate.mp4": {"times": [0, 0.01, 0.02, 0.3, 0.5, 0.51, 0.55, 0.92, 0.96]},
    "odd_size.mkv": {"size": (75, 131)},
    "really_webm.mp4": {"container": "webm", "video": "libvpx-vp9", "audio": "libopus"},
    "really_mp4.wav": {"container": "mp4"},
    "Luke à l'écran 100%: final.mp4": {"rate": 44_100},
}
SOUNDS = {
    "24_bit.wav": {"audio": "pcm_s24le", "rate": 96_000},
    "float.wav": {"audio": "pcm_f32le", "level": 3.0},
    "surround.wav": {"audio": "pcm_s16le", "layout": "5.1"},
    "whisper.wav": {"audio": "pcm_s16le", "layout": "mono", "rate": 8000, "level": 0.004},
    "a.mp3": {"audio": "libmp3lame", "rate": 44_100},
    "no_header.mp3": {"audio": "libmp3lame", "options": {"write_xing": "0"}},
    "a.aiff": {"audio": "pcm_s16be"},
    "a.m4a": {},
    "a.opus": {"audio": "libopus"},
    "a.flac": {"audio": "flac"},
}


def onset(samples):
    return np.argmax(np.abs(samples) > 0.05) / SAMPLE_RATE


def top_and_bottom(footage, seconds):
    picture = footage.picture(footage.frame_at(seconds))
    assert picture.shape == (320, 320, 3)
    # The corners too, so that bars at the sides or a picture on its side would show.
    (top,), (bottom,) = ({picture[row, column].argmax() for column in (2, 160, -3)} for row in (2, -3))
    return top, bottom


@pytest.mark.parametrize("name", FILMS)
def test_a_film_is_upright_fills_the_square_and_is_in_step_with_its_sound(clip, name):
    footage = read_file(clip(name, **FILMS[name]))
    assert footage.clip.seconds == pytest.approx(1, abs=0.05)
    began = onset(footage.samples)
    assert began == pytest.approx(0.5, abs=0.025)
    assert top_and_bottom(footage, began - 0.03) == (RED, BLUE)
    assert top_and_bottom(footage, began + 0.03) == (GREEN, BLUE)


@pytest.mark.parametrize(("name", "rate"), [("reordered.avi", 30), ("a.mp4", 35), ("a.mkv", 30), ("a.mov", 60)])
def test_a_film_keeps_thirty_frames_a_second(tmp_path, name, rate):
    with av.open(tmp_path / name, "w") as file:
        film = file.add_stream("libx264", rate, width=64, height=64)
        for number in range(2 * rate):
            file.mux(film.encode(av.VideoFrame.from_ndarray(np.full((64, 64, 3), number, np.uint8), "rgb24")))
        file.mux(film.encode(None))
    assert len(read_file(tmp_path / name).frames) == 60


@pytest.mark.parametrize("name", SOUNDS)
def test_sound_alone_keeps_its_pitch_and_is_levelled(clip, name):
    footage = read_file(clip(name, video=None, **SOUNDS[name]))
    assert not footage.frames
    assert footage.clip.seconds == pytest.approx(1, abs=0.06)
    tone = footage.samples[SAMPLE_RATE * 6 // 10 : SAMPLE_RATE * 9 // 10]
    assert np.abs(np.fft.rfft(tone)).argmax() / 0.3 == pytest.approx(440, abs=4)
    assert rms(tone) == pytest.approx(LOUDNESS, rel=0.1)


def test_a_film_with_no_sound_is_silence_of_its_length(clip):
    footage = read_file(clip("mute.mp4", audio=None))
    assert footage.clip.seconds == pytest.approx(1, abs=0.02)
    assert not footage.samples.any()


def test_the_last_frame_is_held_while_the_sound_goes_on(clip):
    footage = read_file(clip("long_sound.mp4", sound_seconds=2))
    assert footage.clip.seconds == pytest.approx(2, abs=0.03)
    assert top_and_bottom(footage, 1.9) == (GREEN, BLUE)


@pytest.mark.parametrize("name", ["tagged.mp4", "tagged.mkv"])
def test_tags_need_not_be_utf8(clip, name):
    path = clip(name)
    path.write_bytes(path.read_bytes().replace(b"cafXXX", b"caf\xe9\xff\xfe"))
    with pytest.raises(UnicodeDecodeError):
        av.open(path)
    assert read_file(path).frames


@pytest.mark.parametrize("kept", [0.3, 0.8, 0.95])
@pytest.mark.parametrize(
    ("name", "how"),
    [
        ("a.mp4", {}),
        ("streamable.mp4", {"options": {"movflags": "+faststart"}}),
        ("a.webm", {"video": "libvpx-vp9", "audio": "libopus"}),
        ("a.wav", {"video": None, "audio": "pcm_s16le"}),
        ("a.aiff", {"video": None, "audio": "pcm_s16be"}),
        ("a.flac", {"video": None, "audio": "flac"}),
        ("a.mp3", {"video": None, "audio": "libmp3lame"}),
        ("a.opus", {"video": None, "audio": "libopus"}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_cut_off_file_is_refused(clip, name, how, kept):
    path = clip(name, seconds=4, **how)
    path.write_bytes(path.read_bytes()[: int(path.stat().st_size * kept)])
    with pytest.raises(MediaError, match="cut off"):
        read_file(path)


def test_a_wav_written_to_a_pipe_states_no_length_and_is_whole(clip):
    path = clip("piped.wav", video=None, audio="pcm_s16le")
    data = bytearray(path.read_bytes())
    at = data.index(b"data")
    data[4:8] = data[at + 4 : at + 8] = b"\xff" * 4
    path.write_bytes(data)
    assert read_file(path).clip.seconds == 1


def test_a_playlist_named_mp4_does_not_open_other_files(clip, tmp_path):
    clip("other.mp4")
    playlist = tmp_path / "list.mp4"
    playlist.write_text("ffconcat version 1.0\nfile other.mp4\n")
    with pytest.raises(MediaError, match="not a video or sound file"):
        read_file(playlist)


@pytest.mark.parametrize(
    ("module", "limit", "value", "message"),
    [
        (decode, "LONGEST_CLIP", 0.5, "limit of 0.5 seconds"),
        (decode, "LONGEST_SIDE", 80, "96x64, over the limit"),
        (fetch, "LARGEST_FILE", 1000, "over the limit of .* MB"),
    ],
)
def test_a_clip_over_a_limit_is_refused(clip, monkeypatch, module, limit, value, message):
    monkeypatch.setattr(module, limit, value)
    with pytest.raises(MediaError, match=message):
        read_file(clip("a.mp4"))


@pytest.mark.parametrize("name", ["h264.mp4", "vp9.webm", "float.wav"])
def test_a_damaged_clip_is_played_safely_or_refused(clip, name):
    path = clip(name, **(FILMS[name] if name in FILMS else {"video": None, "seconds": 0.02, **SOUNDS[name]}))
    whole = path.read_bytes()

    @settings(max_examples=40, suppress_health_check=list(HealthCheck))
    @given(st.lists(st.tuples(st.integers(-900, 900), st.integers(0, 255)), min_size=1, max_size=6))
    def damage(changes):
        data = bytearray(whole)
        for at, value in changes:
            data[at] = value
        path.write_bytes(data)
        try:
            assert np.abs(read_file(path).samples).max() < 1
        except MediaError as error:
            assert name in str(error)

    damage()
