"""Takes that the scene as it is today did not make: a host game's, and an older one."""

import runpy
import wave

from beats import Sequence, Sequencer, record, save_take, say, start_recording

SCENE = """
from beats import Beat, Criteria, Scene, Sequence
criteria = Criteria()

@criteria.each_run()
def it_has_its_cue(run):
    run.cue({cue!r}).once()

story = Sequence("story", Beat("go", 1, cues={{1: {cue!r}}}), start_if=bool)
scene = Scene("tiny", lambda seed: None, lambda world, controls, sequencer: None, [story], criteria=criteria)
"""


def test_a_host_games_take_gives_subtitles_and_voices(director, tmp_path):
    sequencer = Sequencer()
    sequencer.start(Sequence("talk", say("hero", "Hello.")))
    sequencer.advance(0.5)
    take = start_recording(sequencer)
    sequencer.advance(2)
    save_take(take, tmp_path / "late.take")
    (tmp_path / "de.toml").write_text('"hero: Hello." = { caption = "Hallo." }')
    director("render", "late.take", "--media", "de.toml", "-o", "late.srt")
    assert "Hallo." in (tmp_path / "late.srt").read_text("utf-8")
    assert "only the game has" in director("render", "late.take", "-o", "late.wav").stderr
    with wave.open(str(tmp_path / "late.wav")) as sound:
        assert round(sound.getnframes() / sound.getframerate()) == 2


def test_a_take_from_before_a_cue_existed_fails_its_criterion_and_is_still_reported(director, tmp_path):
    scene = tmp_path / "tiny.py"
    scene.write_text(SCENE.format(cue="boom"))
    save_take(record(runpy.run_path(str(scene))["scene"]), tmp_path / "old.take")
    scene.write_text(SCENE.format(cue="slump"))
    report = director("check", "old.take", "--scene", "tiny.py").stdout
    assert "No cue is named 'slump'" in report and "1 failed" in report
