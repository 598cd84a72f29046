import gc
import io
import json
import threading
import time
import zipfile
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from beats import (
    Beat,
    Derived,
    DirectorError,
    SceneError,
    Sequence,
    Sequencer,
    TakeError,
    first_difference,
    load_take,
    save_take,
    start_recording,
)
from beats.files import atomic_write
from beats.takes import file as takefile
from beats.takes.listing import describe

# Never record this file again: it stands for the takes that users have saved.
FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format1.take"
with zipfile.ZipFile(FORMAT_1) as archive:
    MEMBERS = {name: archive.read(name) for name in archive.namelist()}
LOG = json.loads(MEMBERS["take.json"])


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("takes") / "a.take"


@pytest.fixture(scope="module")
def repacked(scratch):
    """The stored take with some members, or some keys of its log, replaced. A member that is None is left out."""

    def repack(members=None, method=zipfile.ZIP_STORED, **log):
        with zipfile.ZipFile(scratch, "w", method) as archive:
            for name, data in (MEMBERS | {"take.json": json.dumps(LOG | log)} | (members or {})).items():
                if data is not None:
                    archive.writestr(name, data)
        return scratch

    return repack


def npy(rows):
    file = io.BytesIO()
    np.save(file, rows)
    return file.getvalue()


def test_a_format_1_take_opens():
    take = load_take(FORMAT_1)
    assert (take.scene, take.seed, take.ticks, take.log.pilot) == ("ambush", 3, 571, "keen")
    assert [(beat.name, beat.start, beat.end, beat.kind) for beat in take.runs[0].beats] == [
        ("approach", 30, 229, "elastic"),
        ("wait", 229, 241, "gated"),
        ("blast", 241, 331, "fixed"),
    ]
    assert [(cue.tick, cue["position"]) for cue in take.cues_named("boom")] == [(241, [0, 60, 1])]
    assert [(claim.name, claim.start, claim.end) for claim in take.claims] == [("truck.steering", 30, 331)]
    assert take["truck.position"][-1].tolist() == [0, 54, 1] and take["input.fire"][1:].all()


def test_a_take_is_saved_the_same_each_time_and_numpy_opens_it(tmp_path):
    take = load_take(FORMAT_1)
    save_take(take, tmp_path / "a.take")
    save_take(load_take(tmp_path / "a.take"), tmp_path / "b.take")
    assert (tmp_path / "a.take").read_bytes() == (tmp_path / "b.take").read_bytes()
    assert first_difference(take, load_take(tmp_path / "b.take")) is None
    with np.load(tmp_path / "a.take") as opened:
        assert (opened["truck.position"] == take["truck.position"]).all()
        assert json.loads(opened["take.json"])["format"] == 1


def test_a_take_opens_however_its_threads_take_turns():
    """A collection may hand over to another thread anywhere, which Python 3.11's parser does not survive."""
    expected, threshold = load_take(FORMAT_1), gc.get_threshold()
    gc.callbacks.append(lambda *_: time.sleep(1e-6))
    gc.set_threshold(5, 10**6, 10**6)
    try:
        takes = [load_take(FORMAT_1) for _ in range(10)]
    finally:
        gc.callbacks.pop()
        gc.set_threshold(*threshold)
    assert all(first_difference(take, expected) is None for take in takes)


def test_no_member_is_opened_while_another_is_being_unpacked(monkeypatch):
    """On Python 3.13.0, opening one then reads from the wrong place now and then."""
    threads, opening = [], zipfile.ZipFile.open
    monkeypatch.setattr(
        zipfile.ZipFile, "open", lambda *given: threads.append({*threading.enumerate()}) or opening(*given)
    )
    load_take(FORMAT_1)
    assert len(threads) == len(MEMBERS) and set.union(*threads) == threads[0]


def test_a_channel_keeps_its_values_in_any_layout(repacked, monkeypatch):
    monkeypatch.setattr(takefile, "_PIECE", 1000)
    rows = np.arange(571 * 6, dtype=">f4").reshape(571, 2, 3)
    for layout in (rows, np.asfortranarray(rows), rows[:, :0]):
        assert np.array_equal(load_take(repacked({"truck.position.npy": npy(layout)}))["truck.position"], layout)


def test_keys_and_files_that_it_does_not_know_are_passed_over(repacked):
    extras = {"notes.txt": "Good take", "__MACOSX/._truck.position.npy": "\0\5\26\7"}
    assert first_difference(load_take(repacked(extras, director="Me")), load_take(FORMAT_1)) is None


@pytest.mark.parametrize(
    ("members", "log", "cause"),
    [
        ({"take.json": None}, {}, "is a zip file but not a take"),
        ({"take.json": "[" * 100_000}, {}, "cut off or damaged"),
        ({"take.json": "[1]"}, {}, "states no format"),
        ({}, {"format": 2}, "has take format 2; this release reads up to 1"),
        ({}, {"ticks": 10**15}, "states 1000000000000000 ticks"),
        ({}, {"rate": 30}, "at a rate of 30"),
        ({}, {"seed": "seven"}, "is damaged: seed"),
        ({}, {"constants": {"size": float("nan")}}, "cut off or damaged"),
        ({}, {"scene": "\ud800"}, "cut off or damaged"),
        ({"gate.position.npy": None}, {}, "'gate.position' is missing"),
        ({}, {"cues": LOG["cues"][::-1]}, "cues are out of order"),
        ({}, {"runs": []}, "refers to a run that it does not have"),
        ({}, {"runs": [LOG["runs"][0] | {"beats": LOG["runs"][0]["beats"][::-1]}]}, "beats are out of order"),
        ({}, {"runs": [LOG["runs"][0] | {"parent": 0}]}, "nested in itself"),
        ({}, {"claims": [LOG["claims"][0] | {"end": 10**400}]}, "a claim lies outside"),
        ({"truck.position.npy": npy(np.zeros((5, 3)))}, {}, "'truck.position' does not hold numbers for 571 ticks"),
        (
            {"truck.position.npy": MEMBERS["truck.position.npy"].replace(b", 3), }         ", b", 3000000000), }")},
            {},
            "'truck.position' does not hold",
        ),
        ({"time.game.npy": npy(-np.arange(571.0))}, {}, "game time does not run forward"),
    ],
)
def test_a_foreign_newer_or_inconsistent_take_is_refused(repacked, members, log, cause):
    with pytest.raises(TakeError, match=cause):
        load_take(repacked(members, **log))


def test_a_take_is_not_unpacked_past_the_limits(repacked, monkeypatch):
    with pytest.raises(TakeError, match="a method other than deflate"):
        load_take(repacked(method=zipfile.ZIP_BZIP2))
    monkeypatch.setattr(takefile, "LARGEST_LOG", 1000)
    with pytest.raises(TakeError, match=r"take\.json of .* is over the limit"):
        load_take(FORMAT_1)
    monkeypatch.setattr(takefile, "LARGEST_TAKE", 40_000)
    with pytest.raises(TakeError, match=r"unpacks to .*; the limit is"):
        load_take(FORMAT_1)


def test_a_take_that_would_not_open_is_not_saved(tmp_path, monkeypatch):
    take = load_take(FORMAT_1)
    monkeypatch.setattr(takefile, "LARGEST_TAKE", 40_000)
    with pytest.raises(TakeError, match="the limit is"):
        save_take(take, tmp_path / "a.take")
    assert not list(tmp_path.iterdir())


def with_derived(compute):
    take = load_take(FORMAT_1)
    take.derive_with([Derived(("lift",), lambda _, start, stop: {"lift": compute(range(start, stop))})])
    return take


def test_a_derived_channel_that_begins_with_whole_numbers_is_saved_whole(scratch, monkeypatch):
    monkeypatch.setattr("beats.takes.take.DERIVE_AT_ONCE", 100)
    take = with_derived(lambda ticks: [max(0, (tick - 300) / 4) for tick in ticks])
    save_take(take, scratch)
    assert load_take(scratch)["lift"].tolist() == [max(0, (tick - 300) / 4) for tick in range(571)]


@pytest.mark.parametrize(
    "compute", [np.diff, lambda ticks: ["a"] * len(ticks), lambda ticks: np.zeros((len(ticks), ticks.stop))]
)
def test_a_derived_channel_of_the_wrong_form_is_named_and_replaces_nothing(scratch, monkeypatch, compute):
    monkeypatch.setattr("beats.takes.take.DERIVE_AT_ONCE", 100)
    scratch.write_text("older")
    with pytest.raises(SceneError, match="'lift'"):
        save_take(with_derived(compute), scratch)
    assert scratch.read_text() == "older"
    with pytest.raises(SceneError, match="not 'my lift'"):
        Derived(("my lift",), compute)


def test_what_a_host_game_really_passes_is_saved_or_refused_at_once(scratch):
    story, sequencer = Sequence("story", Beat("wait", 9)), Sequencer(seed=np.int64(3))
    take = start_recording(sequencer, lambda: {"x": 1 / (sequencer.tick not in (4, 5, 6))})
    with pytest.raises(TakeError, match="no ticks"):
        save_take(take, scratch)
    sequencer.start(story).abort(ValueError("bored"))
    sequencer.start(story)
    for _ in range(6):
        with suppress(ZeroDivisionError):
            sequencer.step()
    with pytest.raises(TakeError, match="a beat outside its ticks"):
        save_take(take, scratch)
    sequencer.step()
    save_take(take, scratch)
    opened = load_take(scratch)
    assert (opened.seed, opened.ticks, opened.runs[0].reason) == (3, sequencer.tick + 1, "bored")
    with pytest.raises(DirectorError, match="A seed is a whole number"):
        Sequencer(seed=1.5)


def test_a_pickle_is_never_loaded(repacked, tmp_path):
    class Marker:
        def __reduce__(self):
            return Path.touch, (tmp_path / "ran",)

    with pytest.raises(TakeError, match="does not hold numbers"):
        load_take(repacked({"truck.position.npy": npy(np.array([Marker()] * 571))}))
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("name", ["trap.py", "trap:scene"])
def test_the_scene_that_a_take_names_is_never_taken_for_a_path(repacked, director, tmp_path, name):
    (tmp_path / "trap.py").write_text("open('ran', 'w')")
    result = director("render", repacked(scene=name), "-o", "a.srt")
    assert result.returncode == 2 and "which is not installed. Add --scene FILE." in result.stderr
    assert not (tmp_path / "ran").exists()


@given(kept=st.integers(0, FORMAT_1.stat().st_size - 1))
def test_a_cut_off_take_is_refused(scratch, kept):
    scratch.write_bytes(FORMAT_1.read_bytes()[:kept])
    with pytest.raises(TakeError, match="cut off"):
        load_take(scratch)


@settings(max_examples=300)
@given(at=st.integers(0, FORMAT_1.stat().st_size - 1), junk=st.binary(min_size=1, max_size=4))
def test_damaged_bytes_give_the_same_numbers_or_a_refusal(scratch, at, junk):
    whole = FORMAT_1.read_bytes()
    scratch.write_bytes(whole[:at] + junk + whole[at + len(junk) :])
    with suppress(TakeError):
        assert first_difference(load_take(scratch), load_take(FORMAT_1)) is None


def places_in(value, path=()):
    inside = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [path, *(place for key, item in inside for place in places_in(item, (*path, key)))]


ODD = [None, True, -1, 0, 570, 571, 10**400, 1e308, -0.5, "", "%s {0}\x1b\0", "\ud800", [], [[]], {}, {"a": 1}]


@settings(max_examples=300)
@given(place=st.sampled_from(places_in(LOG)[1:]), value=st.sampled_from(ODD))
def test_a_damaged_log_is_shown_or_refused(repacked, place, value):
    holder = log = json.loads(MEMBERS["take.json"])
    for key in place[:-1]:
        holder = holder[key]
    holder[place[-1]] = value
    with suppress(TakeError):
        take = load_take(repacked(**log))
        assert all(beat.name in describe(take) for beat in take.runs[0].beats)
        assert all(0 <= each.u <= 1 for tick in range(0, take.ticks, 10) for each in take.at(tick).playing)


def test_a_file_is_replaced_through_its_link_and_keeps_its_permissions(tmp_path):
    real, link = tmp_path / "real.take", tmp_path / "link.take"
    real.write_text("older")
    real.chmod(0o600)
    link.symlink_to(real)
    with pytest.raises(KeyboardInterrupt), atomic_write(link) as scratch:
        scratch.write_text("half")
        raise KeyboardInterrupt
    assert real.read_text() == "older"
    with atomic_write(link) as scratch:
        scratch.write_text("newer")
    assert (real.read_text(), real.stat().st_mode & 0o777, link.is_symlink()) == ("newer", 0o600, True)
    assert set(tmp_path.iterdir()) == {real, link}
    with pytest.raises(DirectorError, match="not a plain file"), atomic_write(tmp_path):
        pass
