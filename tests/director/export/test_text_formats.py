from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from beats import Beat, Scene, Sequence, cue, message, record, transmission
from director.export.request import Request
from director.export.subtitles import write_subtitles
from director.export.thumbnails import telling_ticks
from director.export.writer import export
from media import Line, Radio, Sounds, load_library

LINES = {"hail": Line("Come <b>in</b>,\n\n{\\an8}über", "Pilot"), "out": Line("Out.")}
story = Sequence(
    "story",
    Beat("call", 3, cues={0: transmission("hail")}),
    Beat("fall", 2, cues={0.1: cue("snap", position=(0, 0, 0)), 0.5: "creak", 0.9: message("DOWN")}),
    Beat("laps", 2, cues={0.25: "graze", 0.5: "lap", 0.75: ["lap", transmission("out")]}),
    start_if=lambda run: run.sequencer.tick == 60,
)
aside = Sequence("aside", Beat("glance", 1), start_if=lambda run: run.sequencer.tick == 120)
scene = Scene("story", lambda seed: None, lambda *_: None, sequences=[story, aside])


@pytest.fixture(scope="module")
def take():
    return record(scene, seconds=10)


@pytest.fixture
def otio():
    return pytest.importorskip("opentimelineio", reason="opentimelineio has no wheel for this Python")


@pytest.fixture
def write(take, tmp_path):
    def written(name, **options):
        export(Request(tmp_path / name, **options), scene, take, load_library(Sounds(LINES)))
        return tmp_path / name

    return written


def test_captions_are_plain_text_timed_from_the_start_of_the_range(write):
    assert write("a.srt", start="1.5").read_text(encoding="utf-8").split("\n") == [
        *("1", "00:00:00,000 --> 00:00:01,300", "Pilot: Come ‹b›in‹/b›, ｛⧵an8｝über", ""),
        *("2", "00:00:06,000 --> 00:00:07,500", "Out.", "", ""),
    ]
    assert write("b.srt", beat="fall").read_text() == ""


@pytest.mark.parametrize("fps", [24, 30, 60])
def test_the_timeline_opens_with_each_beat_on_its_frames(write, otio, fps):
    timeline = otio.adapters.read_from_file(str(write("a.otio", fps=Fraction(fps))))
    placed = {clip.name: clip.range_in_parent() for clip in timeline.find_clips()}
    seconds = {name: (span.start_time.value / fps, span.duration.value / fps) for name, span in placed.items()}
    assert seconds == {"call": (1, 3), "fall": (4, 2), "laps": (6, 2), "glance": (2, 1)}
    assert all(clip.source_range == placed[clip.name] for clip in timeline.find_clips())
    assert timeline.duration().value == 10 * fps and len(timeline.tracks) == 2
    marked = {marker.name: marker.marked_range.start_time.value for marker in timeline.tracks.markers}
    assert marked["creak"] == 5 * fps


def test_a_timeline_of_a_range_starts_there(write, otio):
    timeline = otio.adapters.read_from_file(str(write("a.otio", start="fall:0.5", stop="laps+1")))
    assert timeline.global_start_time.value == 150
    clips = [(c.name, c.source_range.start_time.value, c.duration().value) for c in timeline.find_clips()]
    assert clips == [("fall", 150, 30), ("laps", 180, 30)]
    first = timeline.tracks.markers[0]
    assert (first.name, first.marked_range.start_time.value) == ("creak", 0)


def test_a_beat_is_told_just_after_its_most_notable_cue(take):
    call, fall, laps = telling_ticks(take, 0)
    assert call == 150  # its middle: a transmission shows nothing happening
    assert 0 < fall - take.cues_named("snap")[0].tick <= 30
    assert 0 < laps - take.cues_named("graze")[0].tick <= 30


def test_two_beats_are_not_told_by_the_same_moment():
    close = Sequence(
        "close",
        Beat("bind", 2, cues={0.3: "tight", 1: "release"}),
        Beat("trip", 1, cues={0.1: "snag"}),
        start_if=lambda run: True,
    )
    take = record(Scene("close", lambda seed: None, lambda *_: None, sequences=[close]))
    assert 0 < telling_ticks(take, 0)[0] - take.cues_named("tight")[0].tick <= 30


@given(st.lists(st.tuples(st.integers(1, 90), st.sampled_from([0, 0.5, 0.9, 1])), min_size=1, max_size=4))
def test_a_beats_tile_comes_from_that_beat(plan):
    beats = [
        Beat(f"beat{n}", ticks / 60, cues={u: cue("bang", position=(0, 0, 0))}) for n, (ticks, u) in enumerate(plan)
    ]
    story = Sequence("story", *beats, start_if=lambda run: True)
    take = record(Scene("story", lambda seed: None, lambda *_: None, sequences=[story]), seconds=7)
    shown = [[each.beat.name for each in take.at(tick).playing] for tick in telling_ticks(take, 0)]
    assert shown == [[beat.name] for beat in beats]


def test_control_codes_do_not_reach_subtitles(take, tmp_path):
    lines = {"hail": Line("a\0b\x1b[0m\x1a\x7f\x9b\ud800\tمی\u200cروم", "Pi\x07lot"), "out": Line("\0")}
    on_air = Radio(take, load_library(Sounds(lines))).transmissions
    write_subtitles(tmp_path / "a.srt", on_air, 0, take.ticks)
    assert (tmp_path / "a.srt").read_text("utf-8").splitlines()[2:] == ["Pilot: ab[0m می\u200cروم", ""]
