import json

SCENE = """
from beats import *
criteria = Criteria()

@criteria.whole_take()
def nobody_is_insulted(game):
    game.cue("insult").never()

rage = Beat("rage", 1, cues={0: "insult"})
talk = Sequence(
    "talk",
    choose("topic", {
        "Ask.": [say("guide", "Well?"), go_to("topic")],
        "Bribe.": option([say("guide", "Hm."), go_to("topic")], once=True),
        "Leave.": None,
        "Bribe more.": option(rage, when=lambda run: "Bribe." in run.answers.values()),
        "Fly.": option(Beat("take_off", 1), when=lambda run: False),
    }),
    start_if=bool,
)
scene = Scene("gate", int, lambda *_: None, [talk], criteria=criteria)
"""


def test_check_finds_the_answers_that_break_a_criterion_and_the_beat_that_none_reaches(director, tmp_path):
    (tmp_path / "gate.py").write_text(SCENE)
    assert director("check", "gate.py", "--seed", 0).returncode == 0
    result = director("check", "gate.py", "--seed", 0, "--branches", "--json")
    report = json.loads(result.stdout)
    failures = {each["name"]: each["failures"] for each in report["criteria"] if each["failures"]}
    assert (result.returncode, report["unreached"]) == (1, ["topic_fly.take_off"])
    assert failures.keys() == {"nobody is insulted", "every beat is reached"}
    assert ["Bribe.", "Bribe more."] in [each["answers"] for each in failures["nobody is insulted"]]
    assert "rage" in director("show", "gate.py", "--answer", "Bribe.", "--answer", "Bribe more.").stdout
