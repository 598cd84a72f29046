import wave

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from beats import (
    Beat,
    Cue,
    DirectorError,
    Scene,
    Sequence,
    Sequencer,
    load_snapshot,
    load_take,
    music,
    nested,
    record,
    save_snapshot,
    save_take,
    start_recording,
    transmission,
)
from media import SAMPLE_RATE, Keys, Line, Mixer, Sounds, load_library
from media.clips.decoded import DecodedClip
from media.clips.library import Library
from media.limiter import CELL
from media.pcm import from_db, rms

LENGTH = 3  # s


def counter(rng):
    """The left ear tells how far into the piece it is, and the right ear how loud."""
    return np.stack([np.linspace(0, 0.3, LENGTH * SAMPLE_RATE, endpoint=False), np.full(LENGTH * SAMPLE_RATE, 0.1)], 1)


PIECES = {"theme": counter, "twin": counter, "other": lambda rng: np.full(SAMPLE_RATE, -0.2)}
LIBRARY = load_library(Sounds(music=PIECES))


def heard(take, seconds, library=LIBRARY):
    """Returns the place in the piece, in seconds, and the level."""
    tick = round(seconds * 60)
    left, right = Mixer(take, library, voices=False).window(tick, tick + 1)[CELL].tolist()
    return pytest.approx((left / right if right else 0, right / 0.1), abs=0.02)


def playing(*beats, **options):
    sequencer = Sequencer(story := Sequence("story", *beats, **options))
    take = start_recording(sequencer)
    return sequencer, sequencer.start(story), take


def test_it_fades_in_loops_and_ends_with_its_run():
    sequencer, _, take = playing(Beat("a", 5), music="theme")
    sequencer.advance(7)
    assert [heard(take, t) for t in (0.25, 1, 4.5, 5.3, 5.7)] == [(0.25, 0.5), (1, 1), (1.5, 1), (2.3, 0.5), (0, 0)]


@pytest.mark.parametrize(("how", "level"), [("skip", 0), ("abort", 0), (None, 1)])
def test_only_a_run_that_is_played_out_has_its_tail(how, level):
    sequencer, run, take = playing(Beat("a", 1.5), Beat("b", 0.1, cues={0: music("twin", tail=5)}), music="theme")
    sequencer.advance(1)
    if how:
        getattr(run, how)()
    sequencer.advance(2)
    assert heard(take, 2.5) == (level, level)


def test_changes_cross_fade_and_can_stay_in_step():
    cues = {0.25: music("twin", fade=1, in_step=True, gain=-6), 0.75: music(None, fade=0.1)}
    sequencer, _, take = playing(Beat("a", 4, cues=cues), music="theme")
    sequencer.advance(4)
    assert [heard(take, t) for t in (1.5, 2.5, 3.2)] == [(1.5, 0.75), (2.5, 0.5), (0, 0)]


def test_the_music_that_a_run_covered_comes_back():
    inner = Sequence("inner", Beat("b", 1), music=music("other", fade=0))
    sequencer, _, take = playing(Beat("a", 1), Beat("nest", nested(inner)), Beat("c", 1), music="theme")
    sequencer.emit("music", key="twin", loop=True, gain=-6)
    sequencer.advance(5)
    assert [heard(take, t) for t in (1.5, 2.8, 4)] == [(1, -2), (2.8, 1), (1, 0.5)]


def test_it_goes_by_the_viewers_time_and_ducks_under_a_voice():
    library = Library(Sounds({"hi": Line()}, music=PIECES), {"hi": DecodedClip(np.full(SAMPLE_RATE, 0.2, np.float32))})
    sequencer, _, take = playing(Beat("a", 1, time_scale=0.25, cues={0.25: transmission("hi")}), music="theme")
    sequencer.advance(4)
    assert [(1.5, from_db(-8)), (2.8, 1)] == [heard(take, t, library) for t in (1.5, 2.8)]


def test_it_resumes_from_a_save_file_and_after_a_pause(tmp_path):
    sequencer, run, _ = playing(Beat("a", 9, cues={0.1: music("twin", in_step=True)}), music="theme")
    sequencer.advance(2)
    save_snapshot(sequencer.snapshot(), tmp_path / "save")
    later = Sequencer(run.sequence)
    take = start_recording(later)
    later.advance(1)
    later.restore(load_snapshot(tmp_path / "save"))
    for is_paused in (False, True, False):
        later.pause() if is_paused else later.resume()
        for _ in range(30):
            later.step()
    save_take(take, tmp_path / "a.take")
    for each in (take, load_take(tmp_path / "a.take")):
        assert [heard(each, t) for t in (0.5, 1.2, 1.7, 2.2)] == [(0, 0), (2.2, 1), (0, 0), (2.7, 1)]


def test_a_restore_to_before_the_run_stops_it():
    story, sequencer = Sequence("story", Beat("a", 9), music="theme"), Sequencer()
    take, before = start_recording(sequencer), sequencer.snapshot()
    sequencer.start(story)
    sequencer.advance(1)
    sequencer.restore(before)
    sequencer.advance(1)
    assert [heard(take, t) for t in (0.9, 1.1)] == [(0.9, 1), (0, 0)]


@settings(max_examples=20)
@given(
    st.lists(st.tuples(st.sampled_from(["start", "skip", "abort", "emit", "restore"]), st.integers(1, 40)), max_size=6)
)
def test_the_mix_of_a_growing_take_is_that_of_the_finished_one(steps):
    story = Sequence("story", Beat("a", 0.2), Beat("b", 0.3, cues={0: music("other", tail=0.2)}), music="theme")
    sequencer, parts, ends = Sequencer(story), [], [0]
    mixer, snapshot = Mixer(take := start_recording(sequencer), LIBRARY), sequencer.snapshot()
    for step, ticks in [("start", 5), *steps]:
        if step == "start" and not sequencer.runs:
            sequencer.start(story)
        elif step == "emit":
            sequencer.emit("music", key="twin", fade=0.2)
            snapshot = sequencer.snapshot()
        elif step == "restore":
            sequencer.restore(snapshot)
        for run in sequencer.runs if step in ("skip", "abort") else ():
            getattr(run, step)()
        sequencer.advance(ticks / 60)
        ends.append(take.ticks - 1)
        parts.append(mixer.window(*ends[-2:]))
    assert np.array_equal(np.concatenate(parts), Mixer(take, LIBRARY).window(0, ends[-1]))


def write_wav(path, seconds):
    """A tone in the left ear only."""
    left = 0.5 * np.sin(2 * np.pi * 441 * np.arange(round(seconds * 22_050)) / 22_050)
    with wave.open(str(path), "wb") as file:
        file.setparams((2, 2, 22_050, 0, "NONE", ""))
        file.writeframes((np.stack([left, 0 * left], 1) * 32767).astype("<i2").tobytes())


def scene_with(piece):
    story = Sequence("story", Beat("a", 2), music=piece, start_if=lambda run: True)
    return Scene("s", int, lambda *_: None, [story])


def test_a_file_is_stereo_levelled_and_may_be_longer_than_a_clip(tmp_path):
    write_wav(tmp_path / "theme.wav", 130)
    scene = scene_with(tmp_path / "theme.wav")
    library = load_library(keys=Keys.of(scene))
    left, right = Mixer(record(scene, seconds=2), library).window(60, 120).T
    assert rms(left) == pytest.approx(from_db(-20), rel=0.02) and not right.any()
    assert len(library.music.samples(str(tmp_path / "theme.wav"))) == 130 * SAMPLE_RATE


@pytest.mark.parametrize("line", ['music = "mine.wav"', 'music.theme = "mine.wav"'])
def test_a_manifest_replaces_the_music(tmp_path, manifest, line):
    write_wav(tmp_path / "mine.wav", 1)
    scene = scene_with("theme")
    for library in (
        load_library(LIBRARY.sounds, manifest(line), keys=Keys.of(scene)),
        load_library(None, manifest(line)),
    ):
        left, right = Mixer(record(scene, seconds=2), library).window(60, 120).T
        assert rms(left) > 0.05 and not right.any()


def test_missing_and_misspelt_music_is_named(manifest):
    with pytest.raises(DirectorError, match=r"'theme.ogg' is missing: there is no .*media.theme.ogg"):
        load_library(keys=Keys.of(scene_with("theme.ogg")))
    with pytest.raises(DirectorError, match="Did you mean 'theme'"):
        load_library(LIBRARY.sounds, manifest('music.them = "a.wav"'), keys=Keys.of(scene_with("theme")))


def test_a_take_cannot_name_a_file_to_play(tmp_path, staged):
    write_wav(tmp_path / "private.wav", 1)
    take = staged(1, [Cue(0, "music", data={"key": str(tmp_path / "private.wav")})])
    assert not Mixer(take, LIBRARY).window(0, 60).any()
