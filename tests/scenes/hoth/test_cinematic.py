"""The film's cut, judged from the take's channels alone: what each beat is about must be on the screen."""

import math
from functools import cache
from itertools import pairwise

import numpy as np
import pytest

from actors.collision import depenetrate, raycast
from actors.geometry import rotations
from actors.walker.build import FOOT, FORELEGS, KNEE
from actors.walker.walker import capsules
from beats import RATE, Simulation, find_scene, load_take, record, save_take, tick_of
from scenes.hoth.run import answer
from scenes.hoth.setting import WALKERS, Setting

ASPECT = 16 / 9
LENS_ROOM = 0.5  # m; more than the near plane
EVERY = 9  # ticks between the frames judged
PARTS = [f"cinematic.{part}" for part in ("position", "hpr", "fov", "focus", "cuts")]


@cache
def recorded(seed, pilot="cover", seconds=None):
    return record("hoth", seed, pilot=pilot, seconds=seconds)


class Frame:
    def __init__(self, take, setting, tick):
        self.take, self.setting, self.tick = take, setting, tick
        self.eye = take.rows("cinematic.position", tick, tick + 1)[0].astype(float)
        self.axes = rotations(take.rows("cinematic.hpr", tick, tick + 1)[0])
        self.spread = math.tan(math.radians(take.rows("cinematic.fov", tick, tick + 1)[0]) / 2)
        self.walkers = {name: self.shapes_of(name) for name in WALKERS if self[f"{name}.state"]}

    def __getitem__(self, channel):
        return self.take[channel][self.tick]

    def shapes_of(self, name):
        return capsules(self.setting.walker, *(self[f"{name}.{part}"] for part in ("joints", "hull", "head", "chin")))

    def is_in_the_open(self):
        is_inside = any(depenetrate(shapes, self.eye, LENS_ROOM) for shapes in self.walkers.values())
        return not is_inside and self.eye[2] > self.setting.terrain.height(*self.eye[:2]) + LENS_ROOM

    def holds(self, point):
        right, ahead, up = self.axes @ (point - self.eye)
        return abs(right) < ahead * self.spread * ASPECT and abs(up) < ahead * self.spread

    def shows(self, point, own=None):
        """In frame, with no snow and no walker but its `own` in front of it."""
        x, y, z = np.linspace(self.eye, point, 20)[:-1].T
        others = (shapes for name, shapes in self.walkers.items() if name != own)
        is_hidden = any(raycast(shapes, self.eye, point - self.eye) < 1 for shapes in others)
        return self.holds(point) and not is_hidden and (z > self.setting.terrain.heights(x, y)).all()

    def must_show(self, beat, runner, target):
        shins = self[f"{target}.joints"][:, (KNEE, FOOT)].mean(axis=1)
        hull, head, craft = self[f"{target}.hull"], self[f"{target}.head"], self[f"{runner}.position"]
        return {
            "order": [hull],
            "answer": [craft, shins.mean(axis=0)],
            "thread": [craft, shins.mean(axis=0)],
            "circuits": [craft, shins.mean(axis=0)],
            "bind": shins[list(FORELEGS)],
            "failed_stride": [head, *shins[list(FORELEGS)]],
            "collapse": [hull, head],
            "kill_shot": [hull, head],
        }[beat]


def faults(take):
    setting, found = Setting.of(take), []
    for tick in range(0, take.ticks, EVERY):
        frame, playing = Frame(take, setting, tick), take.at(tick).playing
        if not frame.is_in_the_open():
            found.append((tick, "buried"))
        for run, beat, _ in playing:
            runner, target = run.cast["runner"], run.cast["target"]
            if not all(frame.shows(point, target) for point in frame.must_show(beat.name, runner, target)):
                found.append((tick, beat.name))
        if not playing and not any(frame.shows(frame[f"{name}.hull"], name) for name in frame.walkers):
            found.append((tick, "between runs"))
    return found


@pytest.mark.parametrize("seed", range(12))
def test_every_beat_is_in_frame_and_unhidden(seed):
    assert faults(recorded(seed)) == []


@pytest.mark.parametrize(("seed", "pilot"), [(1, "wild"), (2, "idle"), (3, "cover")])
def test_later_runs_and_the_time_between_are_covered(seed, pilot):
    take = recorded(seed, pilot, 190)
    assert len(take.runs) >= 2 and faults(take) == []


@pytest.mark.parametrize("seed", [1, 4])
def test_an_abort_cuts_to_the_walker_walking_on(seed):
    take = recorded(seed, "rammer")
    end, cuts = take.runs[0].end, take.rows("cinematic.cuts", take.runs[0].end - 1, take.runs[0].end + 2 * RATE)
    assert take.runs[0].outcome == "aborted" and (cuts[1:] == cuts[0] + 1).all()
    assert Frame(take, Setting.of(take), end).holds(take[f"{take.runs[0].cast['target']}.hull"][end])
    assert faults(take) == []


@pytest.mark.parametrize("seed", [0, 3, 7])
def test_a_flank_pass_is_covered(seed, monkeypatch):
    monkeypatch.setattr(answer, "PLANT_MARGIN", 0.7)  # no stance is long enough
    take = record("hoth", seed)
    run = take.runs[0]
    gate = take.at(tick_of(take, "thread"))
    assert (gate[f"{run.cast['runner']}.position"] - gate[f"{run.cast['target']}.position"])[1] < -8
    assert faults(take) == []


@pytest.mark.parametrize("seed", range(12))
def test_the_walkers_own_legs_do_not_hide_the_thread_or_the_harpoon(seed):
    take = recorded(seed)
    craft, target = f"{take.runs[0].cast['runner']}.position", take.runs[0].cast["target"]
    passing, bite = (Frame(take, Setting.of(take), int(tick_of(take, at))) for at in ("thread+0.35", "harpoon_bite"))
    assert passing.shows(passing[craft]) and passing.eye[2] < passing[craft][2]
    assert bite.shows(bite[craft]) and bite.shows(np.array(take.cues_named("harpoon_bite")[0]["position"]), target)
    assert rotations(bite[craft.replace("position", "hpr")])[1] @ (bite.eye - bite[craft]) < 0


def test_the_lens_jumps_only_where_a_cut_is_counted():
    take = recorded(0)
    moved = np.linalg.norm(np.diff(take["cinematic.position"], axis=0), axis=1)
    is_cut = np.diff(take["cinematic.cuts"]) != 0
    assert is_cut.sum() >= 13 and moved[~is_cut].max() < 2.5


def test_a_row_is_the_same_however_it_is_asked_for_and_is_not_saved(tmp_path):
    take = recorded(0)
    save_take(take, tmp_path / "a.take")
    saved = load_take(tmp_path / "a.take")
    assert not set(PARTS) & set(saved.stored)
    saved.derive_with(find_scene("hoth").derived)
    for tick in range(take.ticks - 1, 0, -97):
        assert all((saved.rows(part, tick, tick + 1) == take[part][tick]).all() for part in PARTS)


@pytest.mark.parametrize("time", ["1t", "order+1t", "answer+1t", "thread+1t", "lap+1t", "strafe+1t"])
def test_a_take_that_stops_anywhere_has_a_picture_to_its_end(time):
    whole = recorded(0)
    take = record("hoth", 0, seconds=tick_of(whole, time) / RATE)
    assert Frame(take, Setting.of(take), take.ticks - 1).is_in_the_open()


def test_the_live_end_of_a_game_never_flickers_between_shots():
    game, rows = Simulation("hoth", 2), []
    game.run_for(7)  # the order has begun; as it does, a scrap of a shot before it is dropped
    while game.tick < 45 * RATE:
        game.run_for(game.take.seconds + 0.1)
        rows.append([game.take.rows(f"cinematic.{part}", game.tick, game.tick + 1)[0] for part in ("cuts", "position")])
    for (cuts, eye), (next_cuts, next_eye) in pairwise(rows):
        assert next_cuts != cuts or math.dist(eye, next_eye) < 15
    assert 10 < sum(first[0] != second[0] for first, second in pairwise(rows)) < 20
