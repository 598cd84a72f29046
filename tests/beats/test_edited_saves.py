"""A save file in another game: with fresh nodes, an edited story, another language, or damage."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from panda3d.core import LMatrix4f, LVecBase3i, NodePath

from beats import (
    Beat,
    Clip,
    SaveError,
    Sequence,
    Sequencer,
    Snapshot,
    Track,
    animate,
    choose,
    load_snapshot,
    nested,
    save_snapshot,
    say,
    start_recording,
    walk_to,
)
from media import Radio, load_library


def game(story, names=("hero", "door"), **options):
    return Sequencer(story, actors={name: NodePath(name) for name in names}, **options)


def played(story, seconds, cast=None, **options):
    sequencer = game(story, **options)
    sequencer.start(story, cast)
    sequencer.advance(seconds)
    return sequencer


def loaded(saved, story, **options):
    sequencer = game(story, **options)
    sequencer.restore(Snapshot.from_data(json.loads(json.dumps(saved.snapshot().to_data(), sort_keys=True))))
    sequencer.advance(0)
    return sequencer


def door_story():
    swing = animate("thing", h=Track({0: 0, 1: 90}), alpha_scale=Track({0: 1, 1: 0.5}))
    paint = animate("door", color=Track({0: (1, 0, 0, 1), 1: (0, 1, 0, 1)}))
    opening = Sequence("opening", Beat("swing", 1, act=swing), cast={"thing": "door"})
    return Sequence("story", Beat("wait", 1), Beat("open", nested(opening)), Beat("talk", 1), Beat("end", 1, act=paint))


def test_what_an_earlier_beat_moved_is_still_moved():
    door = loaded(played(door_story(), 2.5), door_story()).actors["door"]
    assert (door.get_h(), door.get_sa(), door.has_color()) == (90, 0.5, False)


def test_what_a_later_beat_moved_goes_back_at_a_checkpoint():
    sequencer = played(door_story(), 0.5)
    checkpoint, door = sequencer.snapshot(), sequencer.actors["door"]
    sequencer.advance(3)
    sequencer.restore(checkpoint)
    sequencer.advance(0)
    assert (door.get_h(), door.get_sa(), door.has_color()) == (0, 1, False)


def test_a_save_from_a_pause_menu_does_not_freeze_the_game_that_loads_it():
    story = Sequence("story", Beat("go", 1))
    paused = played(story, 0.5)
    paused.set_time_scale(0)
    fresh = loaded(paused, story)
    paused.restore(paused.snapshot())
    assert (fresh.is_paused, paused.is_paused) == (False, True)


def test_an_actor_that_the_new_game_lacks_is_named_before_anything_changes():
    story = Sequence("story", Beat("wait", 1), Beat("go", 1, act=walk_to("guard", (1, 1))))
    with pytest.raises(SaveError, match="No role or actor is named 'door'"):
        loaded(played(story, 0.5, {"guard": "door"}), story, names=["hero"])


def test_an_actor_that_had_left_before_the_save_is_not_missed():
    story = Sequence("story", Beat("go", 1, act=walk_to("door", (1, 1))), Beat("wait", 1))
    saved = played(story, 1.5)
    del saved.actors["door"]
    assert loaded(saved, story, names=["hero", "x"]).runs[0].beat == "wait"


def test_a_new_role_and_new_claims_are_taken_up():
    saved = played(Sequence("story", Beat("wait", 1), cast={"a": "hero"}, claims=["old"]), 0.5)
    later = Beat("go", 1, act=walk_to("b", (1, 2)))
    sequencer = loaded(
        saved, Sequence("story", Beat("wait", 1), later, cast={"a": "hero", "b": "door"}, claims=["new"])
    )
    assert list(sequencer.claims) == ["new"]
    sequencer.advance(2)
    assert sequencer.actors["door"].get_pos() == (1, 2, 0)


@pytest.mark.parametrize("answers", [("New.", "Yes.", "No."), ("Yes!", "No.")])
def test_an_open_choice_offers_the_answers_that_it_has_now(answers):
    saved = played(Sequence("story", choose("reply", dict.fromkeys(["Yes.", "No."]))), 0.5)
    assert loaded(saved, Sequence("story", choose("reply", dict.fromkeys(answers)))).choice.options == answers


def captions(sequencer, seconds):
    take = start_recording(sequencer)
    sequencer.advance(seconds)
    return [(each.line.caption, each.end - each.start) for each in Radio(take, load_library()).between(0, take.ticks)]


def test_a_line_is_found_again_among_others_that_begin_alike():
    def story(*endings):
        return Sequence("story", *(say("hero", f"I do not {each}.") for each in endings))

    sequencer = loaded(played(story("know", "care"), 2), story("see", "know", "care"))
    assert captions(sequencer, 9) == [("I do not care.", 60)]


def test_a_line_lasts_out_its_beat_in_a_language_that_takes_longer():
    story = Sequence("story", say("hero", "Yes.", key="yes"))
    sequencer = loaded(played(story, 0.75), story, clips={"yes": Clip(4.0, "")})
    assert captions(sequencer, 9) == [("Yes.", 120)]


def test_notes_may_hold_any_text_and_more_of_panda3ds_numbers(tmp_path):
    story = Sequence("story", Beat("go", 1))
    saved, sequencer = played(story, 0.5), game(story)
    saved.memo.update(file="caf\udce9", cell=LVecBase3i(1, 2, 3), turn=LMatrix4f.rotate_mat(30, (0, 0, 1)))
    save_snapshot(saved.snapshot(), tmp_path / "save.json")
    sequencer.restore(load_snapshot(tmp_path / "save.json"))
    assert sequencer.memo == saved.memo


def places(data, path=()):
    items = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    return [path, *(each for key, item in items for each in places(item, (*path, key)))]


WALKING = Sequence("story", say("hero", "Off we go.", act=walk_to("hero", (3, 4))), claims=["controls"])
SAVED = json.dumps(played(WALKING, 0.5).snapshot().to_data())


@given(st.sampled_from(places(json.loads(SAVED))[1:]), st.sampled_from([-7, 12345.5, "x", [3], {"x": 1}]))
def test_a_change_to_any_value_is_refused(path, value):
    holder = data = json.loads(SAVED)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    with pytest.raises(SaveError):
        game(WALKING).restore(Snapshot.from_data(data))


def test_a_save_survives_a_store_that_sorts_keys_and_drops_decimal_points():
    data = json.loads(SAVED, parse_float=lambda text: int(float(text)) if text.endswith(".0") else float(text))
    sequencer = game(WALKING)
    sequencer.restore(Snapshot.from_data(json.loads(json.dumps(data, sort_keys=True))))
    sequencer.advance(2)
    assert sequencer.actors["hero"].get_pos() == (3, 4, 0)


def test_saving_something_else_says_so(tmp_path):
    with pytest.raises(SaveError, match=r"sequencer\.snapshot\(\)"):
        save_snapshot(game(WALKING), tmp_path / "save.json")
