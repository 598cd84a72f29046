import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from beats import (
    Beat,
    Clip,
    Controls,
    DirectorError,
    Scene,
    Sequence,
    Sequencer,
    Snapshot,
    choose,
    cue,
    expect,
    first_difference,
    go_to,
    load_take,
    nested,
    option,
    record,
    replay,
    save_take,
    say,
    start_recording,
)


def talk(**options):
    deeper = choose("more", {"Why?": [say("guide", "Duty."), go_to("more")], "Back.": go_to("topic")})
    answers = {
        "Who are you?": option([say("guide", "The keeper."), deeper], once=True),
        "I have the key.": option(say("guide", "Come in.", cues={1: "opened"}), when=lambda run: run.world),
        "Goodbye.": None,
    }
    return Sequence(
        "talk",
        say("guide", "Yes?", to="hero"),
        choose("topic", answers, **options),
        say("guide", "Yes?"),
        start_if=bool,
    )


def playing(sequence, **options):
    sequencer = Sequencer(sequence, **options)
    take = start_recording(sequencer)
    sequencer.advance(0)
    return sequencer, take


def said(take):
    return [each["text"] for each in take.cues_named("dialogue_line") if not each.skipped]


def test_a_line_lasts_its_clip_or_its_reading_time_and_the_player_can_hurry_it():
    lines = [
        say("hero", "Voiced.", key="voiced"),
        say("hero", "x" * 45),
        say("hero", "脚を狙え" * 3),
        say("hero", "y" * 90),
    ]
    sequencer, take = playing(Sequence("s", *lines, start_if=bool), clips={"voiced": Clip(0.5)})
    sequencer.advance(6)
    sequencer.next_line()
    sequencer.advance(1)
    assert [span.end - span.start for span in take.runs[0].beats] == [30, 180, 120, 31]
    assert (take.runs[0].outcome, sequencer.is_speaking) == ("completed", False)


def test_a_conversation_returns_to_an_earlier_choice_from_any_depth():
    sequencer, take = playing(talk(), world=False)
    offered = []
    for text in ("Who are you?", "Why?", "Back.", "Goodbye."):
        sequencer.advance(9)
        offered.append(sequencer.choice.options)
        sequencer.answer(text)
    sequencer.advance(9)
    assert offered == [("Who are you?", "Goodbye."), ("Why?", "Back."), ("Why?", "Back."), ("Goodbye.",)]
    assert said(take) == ["Yes?", "The keeper.", "Duty.", "Yes?"]
    expect(take).beats("guide_yes", "topic", "topic", "guide_yes_2").cue("opened").never()


@pytest.mark.parametrize(("has_key", "taken"), [(True, "I have the key."), (False, "Who are you?")])
def test_a_time_out_takes_the_default_if_that_is_on_offer(has_key, taken):
    sequencer, take = playing(talk(timeout=2, default="I have the key."), world=has_key)
    sequencer.advance(4)
    expect(take).cue("choice_made", option=taken, timed_out=True).once().follows("choice_offered", by=2)


@pytest.mark.parametrize(("options", "state"), [({}, "topic"), ({"default": "Goodbye.", "on_skip": "default"}, "done")])
def test_a_skip_does_not_answer_for_the_player_unless_the_story_says_so(options, state):
    sequencer, _ = playing(talk(**options))
    sequencer.skip()
    sequencer.advance(9)
    assert sequencer.standing("talk").state == state


def test_skipping_a_loop_stops_where_it_comes_round():
    sequencer, _ = playing(Sequence("s", Beat("pace", 1), go_to("pace"), start_if=bool))
    sequencer.skip()
    assert (sequencer.runs[0].beat, sequencer.runs[0].is_skipping) == ("pace", False)


@given(st.lists(st.integers(0, 5), min_size=1, max_size=12), st.integers(0, 11))
def test_a_conversation_goes_on_from_a_save_file(picks, save_at):
    def play(sequencer, picks):
        heard = []
        sequencer.on_any(lambda cue: heard.append((cue.tick, cue.name, cue.data)))
        for pick in picks:
            sequencer.advance(0.8)
            if sequencer.choice:
                sequencer.answer(pick % len(sequencer.choice.options))
        return list(heard)

    straight, loaded = Sequencer(talk(), world=True), Sequencer(talk(), world=True)
    play(straight, picks[:save_at])
    loaded.restore(Snapshot.from_data(json.loads(json.dumps(straight.snapshot().to_data()))))
    assert play(loaded, picks[save_at:]) == play(straight, picks[save_at:])


def test_a_pilots_answers_are_recorded_and_replayed(tmp_path):
    def hasty(world, sequencer):
        return Controls(answer="I have the key.") if sequencer.choice else Controls(next_line=sequencer.tick % 20 == 9)

    scene = Scene("gate", lambda seed: True, lambda *_: None, [talk()], pilots={"hasty": hasty})
    save_take(take := record(scene), tmp_path / "a.take")
    assert said(take) == ["Yes?", "Come in.", "Yes?"] and take.runs[0].end == 50
    assert first_difference(replay(scene, load_take(tmp_path / "a.take")).take, take) is None


def test_an_autopilot_that_never_answers_still_gets_to_the_end():
    scene = Scene("gate", lambda seed: True, lambda *_: None, [talk()])
    assert said(record(scene)) == ["Yes?", "The keeper.", "Duty.", "Come in.", "Yes?"]
    assert said(record(scene, answers={"topic": "Goodbye."})) == ["Yes?", "Yes?"]


def answering(text):
    sequencer, _ = playing(talk(), world=False)
    sequencer.advance(2)
    sequencer.answer(text)


@pytest.mark.parametrize(
    ("mistake", "says"),
    [
        (lambda: say(object(), "Hello."), "not the objects"),
        (lambda: say("hero", ""), "needs some text"),
        (lambda: choose("c", ["Yes", "No"]), "needs a mapping"),
        (lambda: choose("c", {"Yes": "agree"}), "no sequence or beat"),
        (lambda: choose("c", {"Yes": None}, timeout=3), "needs a default"),
        (lambda: choose("c", {"Yes.": None}, default="Yes"), "Did you mean 'Yes.'"),
        (lambda: Sequencer(Sequence("s", Beat("topic", nested(Sequence("i", go_to("topci")))))), "mean 'topic'"),
        (lambda: playing(Sequence("s", Beat("a", 0), go_to("a"), start_if=bool)), "no time passes"),
        (lambda: answering("I have the key."), "No answer that 'topic' now offers"),
        (lambda: answering(2), "answers 0 to 1"),
        (lambda: Sequencer().answer(0), "No choice is open"),
        (lambda: record(Scene("s", int, lambda *_: None, [talk()]), answers=["Goodby"]), "mean 'Goodbye.'"),
    ],
)
def test_a_mistake_is_named(mistake, says):
    with pytest.raises(DirectorError, match=says):
        mistake()


def test_a_choice_whose_answers_lead_nowhere_is_remembered_for_later_beats():
    thanks = Beat("thanks", 1, cues={0: cue("told", colour=lambda run: run.answers["colour"])})
    sequencer, take = playing(Sequence("s", choose("colour", dict.fromkeys(["Red.", "Blue."])), thanks, start_if=bool))
    sequencer.answer(1)
    sequencer.advance(1)
    expect(take).cue("told", colour="Blue.").once()


def test_an_answer_inside_a_branch_is_remembered_after_it():
    inner = choose("more", {"Why?": option(once=True), "Back.": None})
    sequencer, _ = playing(Sequence("talk", choose("topic", {"Ask.": [inner, go_to("topic")]}), start_if=bool))
    for answer in ("Ask.", "Why?", "Ask."):
        sequencer.answer(answer)
        sequencer.advance(0.1)
    assert (sequencer.choice.options, sequencer.runs[0].answers["more"]) == (("Back.",), "Why?")


def test_a_choice_that_stops_a_skip_is_not_marked_as_skipped():
    sequencer, take = playing(talk())
    sequencer.skip()
    assert [each.skipped for each in take.cues_named("choice_offered")] == [False]


def test_an_answer_may_play_a_sequence_and_then_go_back():
    aside = Sequence("aside", say("guide", "The keeper."))
    sequencer, take = playing(Sequence("talk", choose("topic", {"Who?": [aside, go_to("topic")]}), start_if=bool))
    sequencer.answer("Who?")
    sequencer.advance(2)
    assert (said(take), sequencer.choice.name) == (["The keeper."], "topic")


def test_no_choice_is_open_for_the_cues_of_an_abort():
    seen = []
    story = Sequence("talk", choose("topic", {"Yes.": None}), on_abort="left", start_if=bool)
    sequencer, _ = playing(story)
    sequencer.on("left", lambda _: seen.append(sequencer.choice))
    sequencer.runs[0].abort()
    assert seen == [None]
