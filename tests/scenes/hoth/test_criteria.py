"""Every criterion is seen to fail: on a scene that is broken on purpose, or on a take that is tampered with."""

import copy
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import beats
from actors.aircraft.flight import Flight
from actors.geometry import along
from beats import RATE, Cue, Take
from beats.runtime.claims import ClaimTable
from scenes.hoth import scene
from scenes.hoth.battle.defenders import GUNS
from scenes.hoth.criteria import CRITERIA
from scenes.hoth.criteria.seeing import NOVICES
from scenes.hoth.run import flying, lap_shape
from scenes.hoth.sound.script import SCRIPT
from scenes.hoth.story import cable_run

BEATS = {beat.name: beat for beat in cable_run.beats}
WON = "won"
CHATTER = [key for key in SCRIPT if key.startswith(("threat", "saved", "down", "idle", "stand_by"))]


def fireball_at_impact(patch):
    cues = BEATS["kill_shot"].cues
    at_once = beats.when(lambda run: True)
    patch.setattr(cues, "placed", [(at_once if plan.name == "fireball" else at, plan) for at, plan in cues.placed])


def bind_on_a_timer(patch):
    patch.setattr(BEATS["bind"], "length", replace(BEATS["bind"].length, condition=lambda run: run.elapsed >= 1.25))


def harpoon_from_the_nose(patch):
    patch.setattr(Flight, "tail", property(lambda flight: along(flight.position, flight.forward, 2.65)))


def four_identical_laps(patch):
    patch.setattr(lap_shape, "_stepped", lambda laps, values: np.full_like(laps, np.mean(values)))


def a_claim_not_given_back(patch):
    hold_only = ClaimTable.hold_only
    patch.setattr(
        ClaimTable,
        "hold_only",
        lambda claims, wanted: hold_only(claims, {run: wanted[run] or ["rogue3.guns"] for run in wanted}),
    )


def a_runner_that_misses(patch):
    neck = flying.neck
    patch.setattr(flying, "neck", lambda run: along(neck(run), (0, 0, 1), 30))


BREAKAGES = {
    "the walker falls on its chin and burns only when shot": fireball_at_impact,
    "the bind ends as a bound leg starts its swing": bind_on_a_timer,
    "the harpoon fires backward from the tail": harpoon_from_the_nose,
    "the four laps close in and come down": four_identical_laps,
    "what is suspended is given back": a_claim_not_given_back,
    "the runner shoots the neck and the fireball follows": a_runner_that_misses,
}


@pytest.mark.parametrize("criterion", BREAKAGES)
def test_a_broken_scene_fails_the_right_criterion(criterion, monkeypatch):
    assert CRITERIA.checks[criterion].judge(sound_take("cover")).status == "passed"
    BREAKAGES[criterion](monkeypatch)
    assert CRITERIA.checks[criterion].judge(beats.record(scene, 3)).status == "failed"


@cache
def sound_take(pilot):
    """Cover's has two whole runs, and ends in the third. `WON` is that game played on to the debrief."""
    simulation = beats.Simulation(scene, 3, pilot="cover" if pilot == WON else pilot)
    take = simulation.run_to_first_completion()
    while pilot in ("cover", WON) and len(take.runs) < 3 and take.seconds < 400:
        simulation.run_for(take.seconds + 10)
    if pilot == WON:
        simulation.run_for(take.seconds + 45)
    return take


class Forgery:
    """A copy of a take. In a channel's name, RUNNER and TARGET stand for the first run's cast."""

    def __init__(self, take):
        self.take = Take(copy.deepcopy(take.log), dict(take.stored), scene.derived)
        self.run = self.take.runs[0]

    def rows(self, name, beat=None):
        name = name.replace("RUNNER", self.run.cast["runner"]).replace("TARGET", self.run.cast["target"])
        rows = self.take.stored[name] = self.take[name].copy()
        return rows[self.run.beat(beat).start : self.run.beat(beat).end] if beat else rows

    def set(self, name, value, beat=None):
        self.rows(name, beat)[...] = value

    def add(self, name, value, beat=None):
        self.rows(name, beat)[...] += np.asarray(value, np.float32)

    def fly(self, change, beat):
        """Change the runner's path in the walker frame."""
        origin, position = self.rows("TARGET.position", beat), self.rows("RUNNER.position", beat)
        position[...] = origin + change(position - origin)

    def cue(self, name):
        return next(cue for cue in self.take.cues if cue.name == name)

    def drop(self, name, **data):
        self.take.cues[:] = [cue for cue in self.take.cues if cue.name != name or not data.items() <= cue.data.items()]

    def look_away(self, beat):
        self.add("camera.hpr", (120, 0, 0), beat)
        self.set("inset.shown", False)

    def copy_the_laps(self):
        first, second = (run.beat("circuits") for run in self.take.runs[:2])
        paths = [self.rows(f"{run.cast['runner']}.position") for run in self.take.runs[:2]]
        origins = [self.take[f"{run.cast['target']}.position"] for run in self.take.runs[:2]]
        second.end = second.start + first.end - first.start
        source, copied = slice(first.start, first.end), slice(second.start, second.end)
        paths[1][copied] = origins[1][copied] + (paths[0] - origins[0])[source]


def clean_circle(path):
    angle = np.linspace(0, 8 * np.pi, len(path))
    return np.stack([18 * np.cos(angle), 18 * np.sin(angle), np.full(len(path), 6.0)], axis=-1)


# fmt: off
FORGERIES = {
    "the eight beats come in order and on time": lambda f: f.run.beats.insert(4, f.run.beats.pop(5)),
    "no beat is stuck": lambda f: setattr(f.take.runs[-1].beats[-1], "start", 0),
    "each cue fires once in its beat": lambda f: f.drop("lap", n=3),
    "the radio and the hud name the real runner": lambda f: f.run.cast.update(runner="rogue2"),
    "the ring marks the runner from the callout to the laps": lambda f: f.drop("marker", actor=None),
    "the subject is the runner then nobody then the walker": lambda f: f.drop("subject", actor=None),
    "the order goes out as the player closes on the line": lambda f: f.add("player.position", (0, 500, 0)),
    "the first kill comes early": lambda f: f.drop("fireball", actor=f.run.cast["target"]),
    "only the first order has video": lambda f: [cue.data.update(video=True) for cue in f.take.cues],
    "later runs keep their distance": lambda f: setattr(f.take.runs[1].beats[0], "start", f.run.end + 60 * RATE),
    "the runner is within reach and a recast comes with the answer": lambda f: f.add("TARGET.march", (0, -400)),
    "each callout prompts watch and the inset keeps to the run": lambda f: f.set("inset.shown", True),
    "hands off watch flies a safe circle":
        lambda f: f.take.cues.append(Cue(f.run.end, "player_hit", data={"cause": "crash"})),
    "carrying straight on the player starts low and sees the first thread": ("idle", lambda f: f.look_away("thread")),
    "the radio is never silent for long": lambda f: [f.drop("transmission", key=key) for key in CHATTER],
    "the radio calls each wingman lost or saved": lambda f: [f.drop("transmission", key=key) for key in CHATTER],
    "a hit turns a walkers guns on the player": lambda f: f.set("player.position", (0, 0, 900)),
    "a threatened wingman is saved by a hit and otherwise lost": lambda f: f.drop("saved"),
    "the defenders fire": lambda f: [f.drop("bolt", by=gun) for gun in GUNS],
    "a downed player is seen to go in and is told why and for how long":
        ("underfoot", lambda f: f.cue("downed").data.update(cause="bolt")),
    "the debrief follows the third kill and counts what happened": (WON, lambda f: f.drop("saved")),
    "the runner keeps its limits": lambda f: f.add("RUNNER.position", (0, 0, 0.1), "bind"),
    "the runner dashes and drops to the deck": lambda f: f.add("RUNNER.position", (0, 0, 9)),
    "the thread goes between the legs while the far hind foot is down": lambda f: f.set("TARGET.planted", False),
    "the runner circles through the bind then breaks out and up": lambda f: f.fly(lambda path: path * 2, "bind"),
    "the runner rejoins the flight": lambda f: f.drop("bolt", by="rogue3"),
    "the laps are imperfect": lambda f: f.fly(clean_circle, "circuits"),
    "no two runs match": Forgery.copy_the_laps,
    "lap two has one near miss with a planted leg": lambda f: f.fly(lambda path: path * (1.3, 1.3, 1), "circuits"),
    "lap three sags and catches": lambda f: f.fly(lambda path: path * (1, 1, 0) + (0, 0, 6), "circuits"),
    "the bank comes from the path": lambda f: f.set("RUNNER.hpr", -f.rows("RUNNER.hpr")),
    "planted feet stay put and knees bend forward": lambda f: f.set("TARGET.planted", True),
    "heads keep their limits": lambda f: f.add("TARGET.head_hpr", (20, 0, 0), "circuits"),
    "the target keeps walking": lambda f: f.set("TARGET.march", 0, "circuits"),
    "the head follows the runner": lambda f: f.set("TARGET.head_hpr", 0),
    "chasing fire crosses the path and never hits": lambda f: f.drop("bolt", by=f.run.cast["target"]),
    "the head warns and the swing stops dead": lambda f: f.set("TARGET.head_hpr", 0),
    "the cable never enters a leg": lambda f: f.add("cable.points", (0.5, 0, 0)),
    "the cable leaves the tail and banks a strand a lap": lambda f: f.set("cable.strands", 4),
    "the strands ride down and bunch then snap taut and shudder":
        lambda f: f.set("cable.points", f.rows("cable.points", "bind")[0], "bind"),
    "the hind legs give and the hull slumps onto the snow": lambda f: f.add("TARGET.hull", (0, 0, 6), "kill_shot"),
    "the cable stays on the wreck": lambda f: f.set("TARGET.wraps", 0, "kill_shot"),
    "the camera stays on its arm and in the open":
        lambda f: f.set("camera.position", f.rows("TARGET.hull", "bind"), "bind"),
    "the bias is small slow and gives way": lambda f: f.set("camera.bias", 10),
    "the bias leans toward the subject and leaves the laps alone": lambda f: f.add("camera.bias", 5, "circuits"),
    "the focus is on the walker when it trips": lambda f: f.set("camera.focus", 500),
    "every channel is finite": lambda f: f.set("rogue4.hpr", np.nan, "bind"),
    "rogue 3 is never downed": lambda f: f.take.cues.append(Cue(f.take.ticks - 1, "downed", data={"actor": "rogue3"})),
    "the wingmen hit nothing": lambda f: f.set("rogue2.position", f.rows("rogue4.position")),
    "the downed come back": ("underfoot", lambda f: f.set("player.state", 0, "circuits")),
    "the player stays on the field": lambda f: f.add("player.position", (2000, 0, 0)),
    "walkers wind up before they fire": lambda f: f.drop("windup"),
    "walkers fall only to the cable and come and go unseen": lambda f: f.set("TARGET.state", 3, "thread"),
    "no ram before the release goes unpunished": lambda f: f.set("player.position", f.rows("RUNNER.position")),
    "cover keeps the action in view with hands off at times": lambda f: f.add("camera.hpr", (90, 0, 0)),
    "idle touches nothing": ("idle", lambda f: f.set("input.fire", True, "bind")),
    "distant stays about 300 m away": ("distant", lambda f: f.set("player.position", f.rows("RUNNER.position"))),
    "the rammer rams once in the circuits": ("rammer", lambda f: f.drop("player_hit")),
    "only a ram aborts and the run forms again": ("rammer", lambda f: f.add("player.position", (0, 0, 30))),
    "a lost cable falls away clear of the legs": ("rammer", lambda f: f.set("cable.drop", 0)),
    "underfoot is crushed": ("underfoot", lambda f: f.drop("player_hit", cause="crush")),
    "the strafer strikes only sparks": ("strafer", lambda f: f.drop("bolt", by="player")),
}
STATISTICS = {
    "the median run takes its time": lambda f: setattr(f.run.beat("kill_shot"), "end", f.run.end + 9 * RATE),
    "flying cover the player sees the harpoon": lambda f: f.add("player.position", (400, 0, 0)),
    "most runs thread the legs": lambda f: f.add("RUNNER.position", (0, 20, 0), "thread"),
    "the median gap is the usual one": lambda f: setattr(f.take.runs[1].beats[0], "start", f.run.end + 80 * RATE),
    "the first target is the walker nearest the player at the harpoon": lambda f: f.add("TARGET.march", (0, -200)),
    "learner has the laps and the fall in the main view": ("learner", lambda f: f.look_away("kill_shot")),
    "learner has the thread and the harpoon in the main view": ("learner", lambda f: f.set("camera.fov", 150)),
    **{f"{pilot.replace('_', ' ')} has {title}": (pilot, forge) for pilot in NOVICES for title, forge in {
        "the first thread and harpoon in the main view": lambda f: f.add("camera.hpr", (120, 0, 0)),
        "every harpoon in the main view or the inset": lambda f: f.look_away("thread"),
        "the laps and the fall in the main view or the inset": lambda f: f.set("inset.shown", False),
    }.items()},
}
# fmt: on


@pytest.mark.parametrize("criterion", FORGERIES)
def test_a_forged_take_fails_the_right_criterion(criterion):
    entry = FORGERIES[criterion]
    pilot, forge = entry if isinstance(entry, tuple) else ("cover", entry)
    assert CRITERIA.checks[criterion].judge(sound_take(pilot)).status == "passed"
    forge(forgery := Forgery(sound_take(pilot)))
    assert CRITERIA.checks[criterion].judge(forgery.take).status == "failed"


@pytest.mark.parametrize("criterion", STATISTICS)
def test_a_sweep_of_forged_takes_fails_the_right_statistic(criterion):
    check, entry = CRITERIA.checks[criterion], STATISTICS[criterion]
    pilot, forge = entry if isinstance(entry, tuple) else ("cover", entry)
    forge(forgery := Forgery(sound_take(pilot)))
    sound, forged = (check.judge(take).samples[0] for take in (sound_take(pilot), forgery.take))
    assert [check.judge_samples([sample] * 20).status for sample in (sound, forged)] == ["passed", "failed"]


def test_a_novices_later_runs_count_toward_all_but_the_first_thread():
    take = beats.record(scene, 3, pilot="novice", seconds=190)
    samples = {each.name: len(each.samples) for each in beats.judge(CRITERIA, take)}
    assert samples["novice has the first thread and harpoon in the main view"] == 1
    assert samples["novice has the laps and the fall in the main view or the inset"] == 2


def test_no_criterion_has_been_left_out():
    assert {*BREAKAGES, *FORGERIES, *STATISTICS} == set(CRITERIA.checks)
