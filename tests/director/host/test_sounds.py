import wave

import numpy as np
import pytest


@pytest.fixture
def heard(small_game, write_game, tmp_path):
    """Plays a game that has `tone`, half a second of 441 Hz. Gives the game and its mix, as samples × sides."""
    with wave.open(str(tmp_path / "tone.wav"), "wb") as file:
        file.setparams((1, 2, 22050, 0, "NONE", ""))
        file.writeframes((np.sin(np.arange(11025) * 2 * np.pi / 50) * 16000).astype("<i2").tobytes())

    def play(*lines):
        game = small_game(write_game("tone = base.loader.loadSfx('tone.wav')", *lines))
        game.point(32, 24)
        game.play(0.1)
        game.tap("mouse1")
        game.play(1.3)
        return game, game.take["sound.mix"].reshape(-1, 2) / 16000

    return play


def level(mix, start, stop):
    return np.abs(mix[round(start * 48000) : round(stop * 48000)]).max(axis=0)


def test_a_sound_has_its_length_volume_and_rate_and_says_when_it_ends(heard):
    game, mix = heard(
        "ends = []; tone.setFinishedEvent('over'); base.accept('over', lambda _: ends.append(base.clock.frame_time))",
        "tone.setVolume(0.5); tone.set_play_rate(2); tone.play(); began = tone.status() == tone.PLAYING",
    )
    assert game.evaluate("[began, tone.status() == tone.READY, tone.length()]") == [True, True, 0.5]
    assert game.evaluate("ends") == pytest.approx([0.25], abs=0.02)
    assert level(mix, 0, 0.24) == pytest.approx(0.5, abs=0.02) and not level(mix, 0.26, 1).any()
    assert np.abs(np.fft.rfft(mix[:48000, 0])).argmax() == 882


def test_music_loops_and_an_interval_and_a_button_play_their_sounds(heard):
    _, mix = heard("music = base.loader.loadMusic('tone.wav'); base.playMusic(music, looping=1, volume=0.25)")
    assert level(mix, 1.2, 1.4) == pytest.approx(0.25, abs=0.02)
    _, mix = heard(
        "from direct.interval.IntervalGlobal import Sequence, SoundInterval, Wait",
        "from direct.gui.DirectGui import DirectButton",
        "Sequence(Wait(0.8), SoundInterval(tone, duration=0.2)).start()",
        "DirectButton(frameSize=(-1, 1, -1, 1), clickSound=base.loader.loadSfx('tone.wav'))",
    )
    sounding = [bool(level(mix, start, start + 0.05).any()) for start in (0, 0.3, 0.7, 0.9, 1.1)]
    assert sounding == [False, True, False, True, False]


def test_a_sound_on_a_node_is_heard_from_its_side_and_distance(heard):
    _, mix = heard(
        "from direct.showbase.Audio3DManager import Audio3DManager",
        "space = Audio3DManager(base.sfxManagerList[0], base.camera); bee = base.render.attach_new_node('bee')",
        "buzz = space.loadSfx('tone.wav'); space.attachSoundToObject(buzz, bee); buzz.setLoop(True); buzz.play()",
        "bee.posInterval(1.4, (-12, 0, 0), (2, 0, 0)).start()",
    )
    early, late = level(mix, 0.05, 0.1), level(mix, 1.2, 1.3)
    assert early[1] > 2 * early[0] and late[0] > 2 * late[1] and late.max() < early.max() / 4


def test_our_voices_are_in_the_mix_once_however_the_game_is_stepped(heard):
    _, mix = heard(
        "import beats, director, media",
        "story = beats.Sequence('s', beats.Beat('talk', 1, cues={0.5: beats.transmission('a')}))",
        "cinema = director.attach(base, story, sounds=media.Sounds({'a': media.Line('Hum', file='tone.wav')}))",
        "cinema.sequencer.start(story)",
    )
    steady = [level(mix, start, start + 0.01)[0] for start in np.arange(0.55, 0.95, 0.01)]
    assert not level(mix, 0, 0.48).any() and min(steady) > 0.9 * max(steady) > 0.05 and not level(mix, 1.1, 1.4).any()
