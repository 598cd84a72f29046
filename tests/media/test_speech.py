import tomllib

import numpy as np
import pytest
import scipy.io.wavfile

from beats import Sequence, Sequencer, Snapshot, choose, say, start_recording, transmission
from media import Line, Mixer, Radio, Sounds, load_library, manifest_template

STORY = Sequence(
    "talk", say("hero", 'He said "go".', cues={0.1: transmission("base")}), choose("reply", {"Yes.": None})
)
ASIDE = Sequence("aside", say("old_guide", "Hm."))
GERMAN = """
'hero: He said "go".' = { caption = "Er sagte „los“.", clip = "los.wav" }
"reply: Yes." = { caption = "Ja." }
[speakers]
hero = "Heldin"
"""


@pytest.fixture
def library(tmp_path):
    words = np.random.default_rng(1).uniform(-0.2, 0.2, 2 * 48_000)
    scipy.io.wavfile.write(tmp_path / "los.wav", 48_000, (words * 2**15).astype(np.int16))
    (tmp_path / "de.toml").write_text(GERMAN, "utf-8")
    return load_library(Sounds({"base": Line("Come in.", "Base")}), tmp_path / "de.toml", story=[STORY])


def speaking(library, place=(0, 3, 0)):
    sequencer = Sequencer(STORY, clips=library.clips)
    poses = {"hero.position": place, "camera.position": (0.0, 0.0, 0.0), "camera.hpr": (0.0, 0.0, 0.0)}
    take = start_recording(sequencer, lambda: poses)
    sequencer.start(STORY)
    return sequencer, take


def level(samples):
    return np.sqrt(np.mean(samples**2, axis=0))


def test_a_manifest_replaces_the_voice_the_words_the_speaker_and_the_answers(library):
    sequencer, take = speaking(library)
    sequencer.start(ASIDE)
    sequencer.advance(3)
    on_air = [(each.speaker, each.caption) for each in Radio(take, library).all_at(30)]
    assert on_air == [("Heldin", "Er sagte „los“."), ("Old Guide", "Hm."), ("Base", "Come in.")]
    assert (take.runs[0].beats[0].end, library.caption("reply: Yes.", "Yes.")) == (120, "Ja.")


def test_a_voice_comes_from_the_speakers_place_and_is_never_lost(library):
    levels = {}
    for place in ((0.0, 3.0, 0.0), (-6.0, 0.0, 0.0), (0.0, 900.0, 0.0)):
        sequencer, take = speaking(library, place)
        sequencer.advance(2)
        levels[place] = level(Mixer(take, library).window(10, 100))
    ahead, left, far = levels.values()
    assert ahead[0] == pytest.approx(ahead[1]) and left[0] > 2 * left[1]
    assert far == pytest.approx(ahead / 4, rel=0.05)


@pytest.mark.parametrize("ending", ["next_line", "skip", "abort"])
def test_a_voice_stops_with_its_beat(library, ending):
    sequencer, take = speaking(library)
    mixer = Mixer(take, library)
    sequencer.advance(0.5)
    assert mixer.window(20, 30).any()
    getattr(sequencer if ending == "next_line" else sequencer.runs[0], ending)()
    sequencer.advance(1)
    assert not mixer.window(33, 90).any() and not Mixer(take, library).window(33, 90).any()


def test_a_line_goes_on_in_mid_word_after_a_restore(library):
    sequencer, straight = speaking(library)
    sequencer.advance(0.5)
    saved = Snapshot.from_data(sequencer.snapshot().to_data())
    sequencer.advance(2)
    sequencer, take = speaking(library)
    sequencer.advance(1.5)
    sequencer.restore(saved)
    sequencer.advance(2)
    heard, expected = Mixer(take, library).window(100, 200), Mixer(straight, library).window(40, 140)
    assert expected.any() and np.abs(heard - expected).max() < 1e-6


def test_the_template_holds_every_key_and_loads_as_it_is(tmp_path):
    (tmp_path / "new.toml").write_text(template := manifest_template(STORY, ASIDE), "utf-8")
    assert tomllib.loads(template)["speakers"] == {"hero": "Hero", "old_guide": "Old Guide"}
    library = load_library(Sounds(), tmp_path / "new.toml", story=[STORY, ASIDE])
    assert list(library.lines) == ['hero: He said "go".', "reply: Yes.", "old_guide: Hm."]


def test_a_translation_whose_line_has_been_reworded_is_not_passed_over_in_silence(tmp_path):
    (tmp_path / "de.toml").write_text('"old_guide: Hmm." = { caption = "Tja." }')
    with pytest.warns(UserWarning, match="Did you mean 'old_guide: Hm.'"):
        load_library(manifest=tmp_path / "de.toml", story=[ASIDE])
