from dataclasses import replace

import numpy as np
import pytest

import beats
from media import SAMPLE_RATE, Mixer, Radio, Sounds, load_library
from media.clips.fetch import read_file
from media.pcm import from_db, rms
from scenes.hoth.sound.clips import CLIPS
from scenes.hoth.sound.portrait import pilot_portrait
from scenes.hoth.sound.score import SOUNDS

LIBRARY = load_library(SOUNDS)
STORY = ["opening", "order", "answer", "cable_out", "lap_1", "lap_2", "lap_3", "detach", "kill"]


@pytest.fixture(scope="module")
def distant():
    return beats.record("hoth", seed=7, pilot="distant")


def test_the_index_is_that_of_the_baked_files():
    assert {key: read_file(line.file).clip for key, line in SOUNDS.lines.items()} == CLIPS
    assert set(CLIPS) > {*STORY, "abort", "answer_rogue2", "answer_rogue4"}


def test_luke_pilot_and_gunner_speak_at_different_pitches():
    def pitch(speaker):
        keys = [key for key, line in SOUNDS.lines.items() if line.speaker == speaker]
        samples = np.concatenate([LIBRARY.footage(key).samples for key in keys])
        frames = samples[: len(samples) // 2400 * 2400].reshape(-1, 2400)
        echoes = np.fft.irfft(np.abs(np.fft.rfft(frames, 4800)) ** 2)
        voiced = echoes[echoes[:, 150:750].max(axis=1) > 0.45 * echoes[:, 0]]
        return SAMPLE_RATE / np.median(150 + voiced[:, 150:750].argmax(axis=1))

    pitches = sorted(map(pitch, ("Luke", "Wedge", "Janson")))
    assert min(np.diff(np.log2(pitches))) * 12 > 2


def test_every_effect_is_bound_to_a_cue_of_the_scene(distant):
    assert {effect.cue for effect in SOUNDS.effects} <= set(distant.cue_names)


@pytest.mark.parametrize("seed", range(6))
def test_no_line_is_lost_or_cut_short(seed):
    take = beats.record("hoth", seed=seed)
    aired = Radio(take, LIBRARY).transmissions
    assert [each.key for each in aired] == STORY
    assert all(each.end - each.start > CLIPS[each.key].seconds * 60 - 1 for each in aired)
    assert [each.key for each in aired if each.has_picture] == ["opening", "order"]


def test_the_abort_is_called_at_once():
    take = beats.record("hoth", seed=7, pilot="rammer")
    assert Radio(take, LIBRARY).at(take.cues_named("abort")[0].tick).transmission.key == "abort"


def test_long_clips_yield_to_each_next_line(distant):
    long = {key: replace(line, clip=beats.Clip(30)) for key, line in SOUNDS.lines.items()}
    aired = Radio(distant, load_library(Sounds(long))).transmissions
    assert [(each.key, each.start) for each in aired] == [
        (cue["key"], cue.tick) for cue in distant.cues_named("transmission")
    ]


@pytest.mark.parametrize("pilot", ["cover", "underfoot"])
def test_the_mix_peaks_below_minus_one_decibel(pilot):
    take = beats.record("hoth", seed=7, pilot=pilot)
    assert from_db(-6) < np.abs(Mixer(take, LIBRARY).window(0, take.ticks)).max() < from_db(-1)


@pytest.mark.parametrize("cue", ["harpoon_fire", "lap", "cable_release", "snag", "chin_strike", "fireball"])
def test_the_story_carries_to_a_distant_player(distant, cue):
    def heard(effects):
        tick = distant.cues_named(cue)[0].tick
        library = load_library(Sounds(SOUNDS.lines, effects, SOUNDS.loops if len(effects) > 1 else ()))
        return Mixer(distant, library, voices=False).window(tick, tick + 24)

    background = [each for each in SOUNDS.effects if each.cue in ("bolt", "impact", "footfall", "windup")]
    assert rms(heard([each for each in SOUNDS.effects if each.cue == cue])) > rms(heard(background))


def test_the_portrait_moves_and_its_mouth_follows_the_voice():
    rest, later, shouting = (pilot_portrait(*when).astype(int) for when in ((0, 0), (2, 0), (0, 1)))
    assert np.abs(later - rest).mean() > 2
    mouth = np.s_[172:182, 120:132]
    assert shouting[mouth].mean() < 0.7 * rest[mouth].mean()
