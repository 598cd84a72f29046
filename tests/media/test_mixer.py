import wave
from itertools import pairwise

import av
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from panda3d.core import LQuaterniond

import beats
from beats import Cue, DirectorError
from media import SAMPLE_RATE, Effect, Line, Loop, Mixer, Sounds, load_library, write_mp4, write_wav
from media.clips.decoded import DecodedClip
from media.clips.library import Library
from media.limiter import CELL
from media.pcm import PER_TICK, from_db, rms

EARS = {"camera.position": (0, 0, 0), "camera.hpr": (0, 0, 0)}
SPEECH = np.random.default_rng(1).uniform(-0.3, 0.3, SAMPLE_RATE).astype(np.float32)


def tone(rng):
    return 0.2 * np.sin(2 * np.pi * 1000 * np.arange(SAMPLE_RATE) / SAMPLE_RATE)


def bang(rng):
    return rng.uniform(-1, 1, SAMPLE_RATE // 2)


def library_of(*parts):
    effects, loops = ([part for part in parts if isinstance(part, kind)] for kind in (Effect, Loop))
    return Library(Sounds({"call": Line("Come in")}, effects, loops), {"call": DecodedClip(SPEECH)})


def pitch(samples):
    return np.abs(np.fft.rfft(samples[:, 0], SAMPLE_RATE)).argmax()


def call(tick):
    return (tick, "transmission", {"key": "call"})


BUSY = library_of(Effect("bang", bang, 9, spread=3, throttle=0.2), Loop(tone, "jet"), Loop(bang, gain=-20))


@pytest.fixture(scope="module")
def battle(staged):
    cues = [(tick, "bang", {"position": (tick - 60, 20, 0)}) for tick in range(5, 150, 7)] + [call(50), call(70)]
    channels = EARS | {"jet.position": lambda t: (90 * (t - 1), 10, 0), "camera.hpr": lambda t: (70 * t, 0, 0)}
    take = staged(3, sorted(cues, key=lambda cue: cue[0]), channels)
    take.stored["time.game"][100:] = 100 / 60 + np.arange(80) * 0.3 / 60
    return take


@settings(max_examples=25)
@given(st.lists(st.floats(0, 180), max_size=8), st.sampled_from([1, 0.1, 0.7, 4]), st.randoms())
def test_the_mix_is_the_same_however_it_is_cut_and_in_any_order(battle, cuts, speed, random):
    spans = list(pairwise([0, *sorted(cuts), 180]))
    mixer = Mixer(battle, BUSY)
    pieces = {span: mixer.window(*span, speed) for span in random.sample(spans, len(spans))}
    whole = Mixer(battle, BUSY).window(0, 180, speed)
    assert whole.dtype == np.float32
    assert np.array_equal(np.concatenate([pieces[span] for span in spans]), whole)


def test_a_live_take_sounds_as_its_recording_does(ambush_file):
    library = library_of(Effect("horn", bang), Effect("boom", bang, 12), Loop(tone, "truck"))
    simulation = beats.Simulation(ambush_file)
    live, heard = Mixer(simulation.take, library, "player"), []
    for tick in range(480):
        simulation.step()
        heard.append(live.window(tick, tick + 1))
    assert np.array_equal(np.concatenate(heard), Mixer(simulation.take, library, "player").window(0, 480))


def test_the_limiter_holds_the_peak_and_leaves_quiet_sound_alone(battle, staged):
    assert from_db(-2) < np.abs(Mixer(battle, BUSY).window(0, 180)).max() < from_db(-1)
    quiet = Mixer(staged(2, [(6, "beep", {})]), library_of(Effect("beep", tone))).window(0, 120)
    assert np.allclose(quiet[6 * PER_TICK + CELL :][:SAMPLE_RATE, 0], tone(None), atol=1e-6)


@pytest.mark.parametrize("distance", [0, 100, 300, 399, 500])
def test_loudness_falls_as_near_cubed(staged, distance):
    take = staged(1, [(0, "beep", {"position": (0, distance, 0)})], EARS)
    heard = Mixer(take, library_of(Effect("beep", tone, reach=400))).window(6, 54)
    assert rms(heard) == pytest.approx(rms(tone(None)) * max(1 - distance / 400, 0) ** 3, rel=1e-3, abs=1e-6)


@settings(max_examples=20)
@given(st.tuples(*[st.floats(-180, 180)] * 3))
def test_a_sound_to_the_listeners_right_is_in_the_right_ear(staged, hpr):
    facing = LQuaterniond()
    facing.set_hpr(hpr)
    cues = [(0, "beep", {"position": list(facing.get_right() * 50)})]
    take = staged(0.2, cues, {"film.position": (0, 0, 0), "film.hpr": hpr})
    left, right = Mixer(take, library_of(Effect("beep", tone)), "film").window(0, 12).T
    assert rms(right) > 3 * rms(left) > 0


def test_with_no_listener_nothing_is_positioned(staged):
    heard = Mixer(staged(1, [(0, "beep", {"position": (9000, 0, 0)})]), library_of(Effect("beep", tone))).window(6, 54)
    assert rms(heard[:, 0]) == rms(heard[:, 1]) == pytest.approx(rms(tone(None)), rel=1e-3)


def test_a_fly_by_falls_in_pitch(staged):
    take = staged(4, channels=EARS | {"jet.position": lambda t: (66 * (t - 2), 2, 0)})
    mixer = Mixer(take, library_of(Loop(tone, "jet")))
    assert (pitch(mixer.window(20, 80)), pitch(mixer.window(160, 220))) == (1200, 800)


def test_the_world_slows_with_game_time_and_the_radio_does_not(staged):
    library = library_of(Effect("beep", tone))
    slowed = Mixer(staged(3, [(0, "beep", {})], time_scale=0.5), library)
    assert pitch(slowed.window(70, 115)) == 500
    assert not slowed.window(122, 180).any()
    frozen = Mixer(staged(2, [(0, "beep", {}), call(0)], time_scale=0), library)
    assert np.array_equal(frozen.window(30, 40)[:, 0], SPEECH[30 * PER_TICK - CELL : 40 * PER_TICK - CELL])


def test_speed_changes_pitch_and_length(staged):
    heard = Mixer(staged(1), library_of(Loop(tone))).window(0, 60, speed=4)
    assert (len(heard), pitch(heard)) == (SAMPLE_RATE // 4, 4000)


def test_the_world_ducks_under_the_radio_and_comes_back(staged):
    mixer = Mixer(staged(4, [call(60)]), library_of(Loop(tone)), voices=False)
    before, during, after = (rms(mixer.window(tick, tick + 20)) for tick in (30, 90, 160))
    assert during < 0.4 * before
    assert after == pytest.approx(before, rel=1e-2)


def test_a_pause_before_the_words_is_not_ducked(staged):
    late = DecodedClip(np.pad(SPEECH, (SAMPLE_RATE, 0)))
    library = Library(Sounds({"call": Line()}, loops=[Loop(tone)]), {"call": late})
    mixer = Mixer(staged(3, [call(0)]), library, voices=False)
    assert rms(mixer.window(62, 80)) < 0.4 * rms(mixer.window(20, 50))


def test_an_actor_with_no_valid_position_is_not_heard(staged):
    take = staged(1, channels=EARS | {"jet.position": lambda t: (0, 9 if t < 0.5 else np.nan, 0)})
    heard = Mixer(take, library_of(Loop(tone, "jet"))).window(0, 60)
    assert np.isfinite(heard).all()
    assert heard[:9000].any()
    assert not heard[-9000:].any()


def test_skipped_cues_make_no_sound(staged):
    cues = [Cue(5, "beep", skipped=True), Cue(5, "transmission", data={"key": "call"}, skipped=True)]
    assert not Mixer(staged(1, cues), library_of(Effect("beep", tone))).window(0, 60).any()


def test_repeats_are_throttled_for_each_actor(staged):
    library = library_of(Effect("shot", lambda rng: [0.1], throttle=0.25))
    cues = [(tick, "shot", {"by": by}) for tick in range(60) for by in "ab"]
    assert Mixer(staged(1, cues), library).window(0, 60)[:, 0].sum() == pytest.approx(0.1 * 4 * 2)


def test_pitch_varies_by_the_seed(staged):
    library = library_of(Effect("beep", tone, spread=2))

    def pitches(seed):
        mixer = Mixer(staged(16, [(120 * n, "beep", {}) for n in range(8)], seed=seed), library)
        return [pitch(mixer.window(120 * n, 120 * n + 50)) for n in range(8)]

    assert pitches(1) == pitches(1) != pitches(2)
    assert len(set(pitches(1))) > 2
    assert all(890 <= each <= 1123 for each in pitches(1))


def test_mistakes_in_a_scenes_sounds_are_named(staged):
    with pytest.raises(DirectorError, match=r"Did you mean 'camera\.position'"):
        Mixer(staged(1, channels=EARS), library_of(Loop(tone, "camra")))
    with pytest.raises(DirectorError, match="three numbers"):
        Mixer(staged(1, [(0, "beep", {"position": "here"})]), library_of(Effect("beep", tone))).window(0, 1)
    with pytest.raises(DirectorError, match="one row of finite samples"):
        library_of(Effect("beep", lambda rng: [np.nan])).prepare()
    with pytest.raises(DirectorError, match=r"takes a media\.Sounds"):
        load_library([Effect("beep", tone)])


def test_a_wav_holds_the_mix(battle, tmp_path):
    write_wav(tmp_path / "mix.wav", Mixer(battle, BUSY), 30.5, 150)
    with wave.open(str(tmp_path / "mix.wav")) as file:
        assert file.getframerate() == SAMPLE_RATE
        written = np.frombuffer(file.readframes(file.getnframes()), np.int16).reshape(-1, 2) / 32767
    assert np.allclose(written, Mixer(battle, BUSY).window(30.5, 150), atol=2e-5)


@pytest.mark.parametrize("fps", [24, 30000 / 1001, 60])
def test_an_mp4_keeps_its_colours_and_its_sound_in_step(staged, tmp_path, fps):
    mixer = Mixer(staged(3, [(90, "beep", {})]), library_of(Effect("beep", tone)))
    colour, ticks = (200, 40, 90), np.arange(30, 150, 60 / fps)
    frames = (np.full((48, 64, 3), colour if tick >= 90 else 0, np.uint8) for tick in ticks)
    write_mp4(tmp_path / "film.mp4", frames, size=(64, 48), fps=fps, mixer=mixer, start=30)
    with av.open(tmp_path / "film.mp4") as file:
        video, audio = file.streams.video[0].codec_context, file.streams.audio[0].codec_context
        assert (video.name, video.colorspace, video.color_primaries, audio.name) == ("h264", 1, 1, "aac")
        decoded = list(file.decode())
    pictures = [(each.time, each.to_ndarray(format="rgb24")) for each in decoded if isinstance(each, av.VideoFrame)]
    blocks = [each for each in decoded if isinstance(each, av.AudioFrame)]
    heard = blocks[0].time + np.argmax(np.hstack([each.to_ndarray()[0] for each in blocks]) > 0.1) / SAMPLE_RATE
    assert len(pictures) == len(ticks)
    assert np.abs(pictures[-1][1].astype(int) - colour).max() <= 3
    assert heard == pytest.approx(1, abs=0.005)
    assert next(time for time, pixels in pictures if pixels.max() > 99) == pytest.approx(heard, abs=1 / fps)


def test_an_interrupted_mp4_leaves_nothing(staged, tmp_path):
    def frames():
        yield from np.zeros((20, 48, 64, 3), np.uint8)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_mp4(tmp_path / "film.mp4", frames(), size=(64, 48), fps=30, mixer=Mixer(staged(1), library_of()))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("radio", [False, True])
def test_only_a_radio_line_has_a_squelch(staged, radio):
    library = Library(Sounds({"call": Line("Come in", radio=radio)}), {"call": DecodedClip(SPEECH)})
    assert Mixer(staged(2, [call(10)], EARS), library, voices=False).window(0, 120).any() == radio
