"""Files that other players play: those with damage, odd wiring or missing tags."""

import av
import numpy as np
import pytest

from media import SAMPLE_RATE, MediaError
from media.clips.fetch import read_file
from media.clips.levelling import LOUDNESS
from media.pcm import rms

TIME = np.arange(SAMPLE_RATE) / SAMPLE_RATE
VOICE, NOTHING = 0.02 * np.sin(2 * np.pi * 440 * TIME), 0 * TIME
HISS = np.random.default_rng(0).normal(0, 1e-5, SAMPLE_RATE)
LAYOUTS = {1: "mono", 2: "stereo", 6: "5.1", 8: "7.1", 16: "hexadecagonal"}
HARD_TO_HEAR = {  # A file is a list of tracks, and a track is a list of channels.
    "one side inverted": [[VOICE, -VOICE]],
    "one side inverted and weaker": [[VOICE + HISS, -0.9 * VOICE]],
    "inverted from half-way": [[VOICE, np.where(TIME < 0.5, VOICE, -VOICE)]],
    "inverted pairs in surround": [[NOTHING, NOTHING, NOTHING, NOTHING, VOICE, -VOICE]],
    "one quiet channel of eight": [[NOTHING] * 7 + [0.25 * VOICE]],
    "one quiet channel of sixteen": [[NOTHING] * 15 + [0.25 * VOICE]],
    "one side not a number": [[VOICE, NOTHING + np.nan]],
    "a large offset": [[VOICE + 0.6]],
    "one wild sample": [[np.where(TIME == 0.5, 1e30, 10 * VOICE)]],
    "an empty first track": [[NOTHING, NOTHING], [VOICE]],
    "a first track of hiss": [[HISS], [NOTHING + 0.1], [VOICE]],
}


def write_tracks(path, tracks):
    with av.open(path, "w") as file:
        streams = [file.add_stream("pcm_f32le", SAMPLE_RATE, layout=LAYOUTS[len(track)]) for track in tracks]
        for stream, track in zip(streams, tracks, strict=True):
            frame = av.AudioFrame.from_ndarray(np.float32(track).T.reshape(1, -1), "flt", stream.layout.name)
            frame.sample_rate, frame.pts = SAMPLE_RATE, 0
            file.mux([*stream.encode(frame), *stream.encode(None)])
    return path


def spoil(path, kind, chosen):
    """Overwrites the chosen packets of the file's video or audio stream."""
    data = bytearray(path.read_bytes())
    with av.open(path) as file:
        packets = [(packet.pos, bytes(packet)) for packet in file.demux(**{kind: 0}) if packet.size]
    for position, contents in packets[chosen]:
        at = data.index(contents, position)
        data[at : at + len(contents)] = b"\xff" * len(contents)
    path.write_bytes(data)
    return path


@pytest.mark.parametrize("name", HARD_TO_HEAR)
def test_audible_sound_comes_out_at_the_standard_loudness(tmp_path, name):
    samples = read_file(write_tracks(tmp_path / "a.mov", HARD_TO_HEAR[name])).samples
    for part in (samples[4800:19_200], samples[28_800:43_200]):
        assert np.abs(np.fft.rfft(part, SAMPLE_RATE)).argmax() == 440
        assert 20 * np.log10(rms(part) / LOUDNESS) == pytest.approx(0, abs=4)


def test_the_first_track_is_played_if_it_has_sound_and_both_of_its_sides_are_kept(tmp_path):
    other, louder = (0.02 * np.sin(2 * np.pi * hertz * TIME) for hertz in (700, 1000))
    spectrum = np.abs(np.fft.rfft(read_file(write_tracks(tmp_path / "a.mov", [[VOICE, other], [9 * louder]])).samples))
    assert spectrum[700] == pytest.approx(spectrum[440], rel=0.01) and spectrum[1000] < spectrum[440] / 100


@pytest.mark.parametrize("chosen", [slice(25, 26), slice(23, 38, 5), slice(28, 32)], ids=["one", "scattered", "a row"])
@pytest.mark.parametrize(
    ("name", "kind", "how"),
    [
        ("a.mp4", "video", {}),
        ("a.mp4", "audio", {}),
        ("a.webm", "video", {"video": "libvpx-vp9", "audio": "libopus"}),
        ("a.mkv", "audio", {"audio": "flac"}),
        ("a.flac", "audio", {"video": None, "audio": "flac"}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_few_bad_packets_cost_only_themselves(clip, name, kind, how, chosen):
    whole = read_file(path := clip(name, seconds=4, **how))
    damaged = read_file(spoil(path, kind, chosen))
    assert damaged.clip.seconds == pytest.approx(whole.clip.seconds, abs=0.002)
    assert damaged.onset == pytest.approx(whole.onset, abs=0.002 * SAMPLE_RATE)  # The sound is still in step.
    assert bool(damaged.frames) == bool(whole.frames)


def test_an_mp3_with_bad_frames_is_not_taken_to_be_cut_off(clip):
    path = spoil(clip("a.mp3", video=None, audio="libmp3lame", seconds=4), "audio", slice(20, 40))
    assert rms(read_file(path).samples[-SAMPLE_RATE:]) == pytest.approx(LOUDNESS, rel=0.1)


@pytest.mark.parametrize("kind", ["video", "audio"])
def test_a_stream_that_is_mostly_lost_is_refused(clip, kind):
    with pytest.raises(MediaError, match=f"is damaged: .* of its {kind} is lost"):
        read_file(spoil(clip("a.mp4", seconds=4), kind, slice(1, None)))


@pytest.mark.parametrize(
    ("size", "matrix", "is_tagged"),
    [
        ((1280, 720), "ITU709", False),
        ((720, 1280), "ITU709", False),
        ((1280, 536), "ITU709", False),
        ((720, 576), "ITU601", False),
        ((480, 640), "ITU601", False),
        ((1280, 720), "ITU601", True),
        ((640, 360), "ITU709", True),
    ],
)
def test_untagged_video_has_the_colours_that_its_size_implies(tmp_path, size, matrix, is_tagged):
    colour = (200, 40, 60)
    frame = av.VideoFrame.from_ndarray(np.full((size[1], size[0], 3), colour, np.uint8), "rgb24")
    frame = frame.reformat(format="yuv420p", dst_colorspace=matrix)
    with av.open(tmp_path / "a.mp4", "w") as file:
        film = file.add_stream("libx264", 25, width=size[0], height=size[1], options={"preset": "ultrafast"})
        film.codec_context.colorspace = frame.colorspace = frame.colorspace if is_tagged else 2
        file.mux([*film.encode(frame), *film.encode(None)])
    assert read_file(tmp_path / "a.mp4").picture(0)[160, 160].tolist() == pytest.approx(colour, abs=4)
