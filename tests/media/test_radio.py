from itertools import pairwise

import numpy as np
import pytest
import scipy.io.wavfile
from hypothesis import given
from hypothesis import strategies as st

from beats import Beat, Clip, Cue, Sequence, Sequencer, Snapshot, start_recording, transmission
from media import Line, MediaError, Mixer, Radio, Sounds, load_library

LINES = {
    "chatter": Line("Nice.", "Gunner", clip=Clip(1), priority=0),
    "story": Line("Go.", "Leader", clip=Clip(2), priority=1),
    "long": Line("Listen...", "Leader", clip=Clip(20), priority=1),
    "mayday": Line("Hit!", "Pilot", clip=Clip(1), priority=2, patience=0),
}
LIBRARY = load_library(Sounds(LINES))


def say(tick, key, beat=None, video=False, skipped=False):
    return Cue(tick, "transmission", data={"key": key, "video": video}, beat=beat, skipped=skipped)


def aired(radio):
    return [(each.key, each.start, each.end) for each in radio.transmissions]


@pytest.mark.parametrize(
    ("cues", "expected"),
    [
        ([say(0, "story"), say(100, "chatter")], [("story", 0, 120), ("chatter", 120, 180)]),
        ([say(0, "story"), say(30, "chatter")], [("story", 0, 120)]),
        ([say(0, "story"), say(110, "mayday")], [("story", 0, 110), ("mayday", 110, 170)]),
        ([say(0, "long"), say(60, "story")], [("long", 0, 60), ("story", 60, 180)]),
        ([say(0, "long", "thread"), say(90, "chatter", "laps")], [("long", 0, 90), ("chatter", 90, 150)]),
        ([say(0, "story"), say(100, "chatter"), say(110, "mayday")], [("story", 0, 110), ("mayday", 110, 170)]),
        ([say(0, "story", skipped=True), say(0, "unheard_of")], []),
    ],
    ids=["waits", "dropped", "outranks", "equal cuts in", "next beat cuts in", "waiting line lost", "silent"],
)
def test_who_speaks(staged, cues, expected):
    assert aired(Radio(staged(5, cues), LIBRARY)) == expected


@given(st.lists(st.tuples(st.integers(0, 400), st.sampled_from(list(LINES)), st.sampled_from("ab")), max_size=12))
def test_one_line_speaks_at_a_time_never_late_and_the_past_never_changes(staged, spoken):
    cues = [say(*each) for each in sorted(spoken)]
    whole, live = Radio(staged(8, cues), LIBRARY), Radio(staged(8), LIBRARY)
    assert all(first.end <= second.start for first, second in pairwise(whole.transmissions))
    assert all(0 <= each.start - each.cue.tick <= each.line.patience * 60 for each in whole.transmissions)
    for tick in range(480):
        live.take.cues.extend(cue for cue in cues if cue.tick == tick)
        then, now = live.at(tick), whole.at(tick)
        assert (then and (then.caption, then.age)) == (now and (now.caption, now.age))


def test_the_radio_goes_by_the_viewers_time(staged):
    radio = Radio(staged(5, [say(60, "story")], time_scale=0.1), LIBRARY)
    assert radio.at(59.9) is None
    assert (radio.at(90).speaker, radio.at(90).age, radio.at(90).left) == ("Leader", 0.5, 1.5)
    assert radio.at(180) is None
    assert radio.at(180, linger=0.5).caption == "Go."


def test_what_the_square_shows(clip, manifest, staged):
    clip("film.mp4")
    clip("voice.m4a", video=None)
    drawn = Line("Hi", portrait=lambda seconds, loudness: np.full((2, 2, 3), loudness > 0, np.uint8))
    lines = {"filmed": drawn, "voiced": drawn, "bare": Line("Hi"), "always": Line("Hi", film_always=True)}
    path = manifest('filmed = "film.mp4"\nvoiced = "voice.m4a"\nalways = "film.mp4"')
    library = load_library(Sounds(lines), path)

    def picture(key, video, tick=45):
        return Radio(staged(2, [say(0, key, video=video)]), library).at(tick).picture()

    assert picture("filmed", True)[0, 0].argmax() == picture("always", False)[0, 0].argmax() == 1
    assert picture("filmed", False) is None
    assert picture("voiced", True).all()
    assert not picture("voiced", True, tick=10).any()
    assert picture("bare", True).std() > 0


def test_a_waveform_is_of_what_was_heard(clip, manifest, staged):
    clip("voice.flac", video=None, audio="flac", seconds=2)
    library = load_library(Sounds(LINES), manifest('story = "voice.flac"'))
    cut_short = Radio(staged(3, [say(0, "story"), say(80, "mayday")]), library).transmissions[0]
    assert (cut_short.waveform(8) > 0.1).tolist() == [False] * 6 + [True] * 2


def speaking(library=LIBRARY):
    sequencer = Sequencer()
    return sequencer, Radio(start_recording(sequencer), library)


def saying(name, key, **how):
    return Sequence(name, Beat("talk", 20, cues={0: transmission(key, **how)}))


def test_a_skip_ends_the_line_that_its_run_was_speaking():
    sequencer, live = speaking()
    run = sequencer.start(saying("briefing", "long"))
    sequencer.advance(1)
    assert live.at(60).caption == "Listen..."
    run.skip()
    sequencer.advance(1)
    sequencer.emit("transmission", key="chatter")
    assert aired(live) == aired(Radio(live.take, LIBRARY)) == [("long", 0, 60), ("chatter", 120, 180)]


def test_a_beat_of_another_run_is_another_beat_whatever_its_name():
    sequencer, radio = speaking()
    for name, key in ("briefing", "long"), ("aside", "chatter"):
        sequencer.start(saying(name, key))
        sequencer.advance(1)
    assert aired(radio) == [("long", 0, 60), ("chatter", 60, 120)]


def test_a_portrait_that_is_not_bytes_is_named():
    library = load_library(Sounds({"hail": Line("Hi", portrait=lambda seconds, loudness: np.zeros((8, 8, 3)))}))
    sequencer, radio = speaking(library=library)
    sequencer.start(saying("story", "hail", video=True))
    sequencer.advance(1)
    with pytest.raises(MediaError, match="portrait of 'hail'"):
        radio.at(30).picture()


def speaking_game(library):
    story = Sequence("talk", Beat("say", 3, cues={0: transmission("a")}, viewer_time=True))
    sequencer = Sequencer(story, clips=library.clips)
    return sequencer, story


@pytest.mark.parametrize("how", ["restore", "late recording", "pause"])
def test_a_line_goes_on_from_the_word_that_it_had_reached(tmp_path, how):
    words = np.random.default_rng(1).uniform(-0.2, 0.2, 2 * 48_000)
    scipy.io.wavfile.write(tmp_path / "line.wav", 48_000, (words * 2**15).astype(np.int16))
    library = load_library(Sounds({"a": Line("Hold the gate.", file=tmp_path / "line.wav")}))
    sequencer, story = speaking_game(library)
    straight = start_recording(sequencer)
    sequencer.start(story)
    sequencer.advance(0.5)
    saved = Snapshot.from_data(sequencer.snapshot().to_data())
    sequencer.advance(3)

    sequencer, story = speaking_game(library)
    take = start_recording(sequencer)
    sequencer.start(story)
    sequencer.advance(1.5 if how == "restore" else 0.5)
    if how == "restore":
        sequencer.restore(saved)
    elif how == "pause":
        sequencer.pause()
        for _ in range(60):
            sequencer.step()
        sequencer.resume()
        assert not Mixer(take, library).window(32, 90).any()
    else:
        take = start_recording(sequencer)
    resumed = take.ticks - 1
    sequencer.advance(3)
    assert Radio(take, library).at(resumed + 30).age == 1
    heard, expected = Mixer(take, library).window(resumed + 10, resumed + 120), Mixer(straight, library).window(40, 150)
    assert expected.any() and np.abs(heard - expected).max() < 1e-6
