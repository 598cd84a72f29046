"""The rig in a scene, judged by the camera's channels."""

import math
from dataclasses import dataclass

import numpy as np
import pytest

from beats import (
    RATE,
    Beat,
    Character,
    Scene,
    SceneError,
    Sequence,
    Simulation,
    StoryError,
    choose,
    forever,
    nested,
    record,
    say,
    until,
)
from director.camera import (
    Clearest,
    CloseUp,
    Fixed,
    Follow,
    Orbit,
    PlayerView,
    Rail,
    SceneCamera,
    Subject,
    View,
    look_at,
)

OWN = look_at((9, -20, 6), (0, 0, 1))
RAIL = Rail([(0, -9, 4), (6, -5, 3), (7, 2, 2)])


@dataclass
class World:
    hero: tuple = (0.0, 0.0, 1.0)
    guide: tuple = (0.0, 3.0, 1.0)
    wall: float = math.inf  # the x of a wall that runs along y

    def cast(self, start, end):
        crosses = (start[0] - self.wall) * (end[0] - self.wall) < 0
        return (self.wall - start[0]) / (end[0] - start[0]) if crosses else None


def scene_of(*beats, step=lambda world, controls, sequencer: None, wall=math.inf, others=(), **options):
    return Scene(
        "set",
        lambda seed: World(wall=wall),
        step,
        sequences=[Sequence("story", *beats, start_if=lambda run: run.sequencer.tick >= 6), *others],
        channels=lambda world: {"hero.position": world.hero, "guide.position": world.guide},
        **{"camera": SceneCamera(OWN, lambda world: world.cast), **options},
    )


def line(name, speaker, listener):
    return say(speaker, "Hello.", to=listener, name=name)


def eye(take, seconds):
    """Seconds are from the start of the story."""
    return take["camera.position"][6 + round(seconds * RATE)]


def shots(take):
    return [(cue["kind"], cue["blend"]) for cue in take.cues_named("camera_shot")]


@pytest.mark.parametrize("length", [1, 4])
def test_retiming_a_beat_retimes_its_camera(length):
    take = record(scene_of(Beat("walk", length, subject="hero", shot=RAIL, blend=0), Beat("turn", 1)))
    assert eye(take, length / 2) == pytest.approx(RAIL.view(Subject((0, 0, 1)), u=0.5).position, abs=1e-4)
    assert eye(take, length + 0.9) == pytest.approx((7, 2, 2))  # a beat with no shot holds the last
    assert tuple(take["camera.position"][-1]) == OWN.position
    assert shots(take) == [("Rail", 0), (None, 0.8)] and take.cues_named("camera_shot")[0].beat == "walk"


def test_a_scene_with_shots_needs_no_camera_at_all(on_screen):
    take = record(scene_of(Beat("look", 2, subject="hero", shot=Fixed((5, 5, 5))), camera=None))
    assert tuple(eye(take, 1.5)) == (5, 5, 5)
    before = View(*(take[f"camera.{part}"][0] for part in ("position", "hpr")))
    assert np.abs(on_screen(before, (0, 3, 1))).max() < 1


def test_a_blend_has_no_jump_and_a_cut_is_counted():
    take = record(
        scene_of(
            Beat("a", 2, subject="hero", shot=Orbit(6, 2)),
            Beat("b", 2, subject="guide", shot=Follow((0, 6, 1)), blend=1),
            Beat("c", 1, subject="hero", shot=CloseUp()),
            Beat("d", 2, shot=PlayerView(), blend=1.5),
        )
    )
    steps = np.linalg.norm(np.diff(take["camera.position"], axis=0), axis=1)
    is_cut = np.diff(take["camera.cuts"]) != 0
    assert np.flatnonzero(is_cut).tolist() == [5 + 4 * RATE] and steps[~is_cut].max() < 1.5
    assert shots(take) == [("Orbit", 0.8), ("Follow", 1), ("CloseUp", 0), (None, 1.5)]


@pytest.mark.parametrize(("wall", "side"), [(math.inf, 1), (0.3, -1)])
def test_lines_get_shot_and_reverse_shot_from_the_players_side_or_the_clear_one(wall, side):
    lines = line("a", "hero", "guide"), line("b", "guide", "hero"), line("c", "guide", "hero")
    take = record(scene_of(*lines, line("d", "hero", "guide"), wall=wall))
    eyes = np.array([take["camera.position"][span.end - 1] for span in take.runs[0].beats])
    assert (eyes[:, 0] * side > 0.5).all() and np.sign(eyes[:, 1]).tolist() == [1, -1, -1, 1]
    assert [kind for kind, _ in shots(take)] == ["OverShoulder"] * 3 + [None]


def test_lines_leave_the_camera_alone_once_the_author_has_given_it_back():
    assert shots(record(scene_of(Beat("free", 1, shot=PlayerView()), line("a", "hero", "guide")))) == []


def test_a_blend_that_would_pass_through_a_wall_is_a_cut():
    take = record(scene_of(Beat("look", 1, subject="hero", shot=Fixed((-5, 0, 2)), blend=1), wall=4))
    assert shots(take) == [("Fixed", 0), (None, 0)]


def test_the_clearest_shot_is_chosen_and_left_when_it_is_blocked():
    def close_in(world, controls, sequencer):
        world.wall = 2 if sequencer.tick < 2 * RATE else -2

    choice = Clearest(Fixed((6, 0, 2)), Fixed((-6, 0, 2)))
    take = record(scene_of(Beat("look", 4, subject="hero", shot=choice, blend=0), step=close_in))
    assert (eye(take, 1)[0], eye(take, 3)[0]) == (-6, 6)


@pytest.mark.parametrize("leave", ["skip", "abort"])
def test_leaving_early_blends_back_from_what_was_on_screen(leave):
    def step(world, controls, sequencer):
        if sequencer.tick == 90:
            getattr(sequencer.runs[0], leave)()

    def dash(run):
        run.world.hero = 60 * run.u**8, 0, 1

    take = record(scene_of(Beat("run", 9, act=dash, subject="hero", shot=Follow()), step=step), seconds=3)
    assert np.linalg.norm(np.diff(take["camera.position"], axis=0), axis=1).max() < 0.7
    assert tuple(take["camera.position"][-1]) == OWN.position


def test_the_newest_run_has_the_camera_and_an_inner_beat_outranks_its_parent():
    inner = Sequence("inner", Beat("wait", 1), Beat("near", 3, subject="hero", shot=Fixed((1, 1, 1)), blend=0))
    alarm = Beat("alarm", 1, shot=Fixed((3, 3, 3), target=(0, 0, 0)), blend=0)
    others = [Sequence("alarm", alarm, start_if=lambda run: run.sequencer.tick > 2 * RATE)]
    take = record(scene_of(Beat("outer", nested(inner), subject="hero", shot=Fixed((2, 2, 2)), blend=0), others=others))
    assert [eye(take, seconds)[0] for seconds in (0.5, 1.5, 2.5, 3.5)] == [2, 1, 3, 1]


def test_a_simulation_resumed_in_mid_blend_films_the_same():
    scene = scene_of(Beat("a", 1, subject="hero", shot=RAIL), Beat("b", 2, shot=Orbit(5, dead_zone=0.2), blend=1))
    game = Simulation(scene)
    game.run_for(1.5)
    twin = Simulation.resume(scene, game.snapshot())
    assert (twin.run_for(5)["camera.hpr"] == game.run_for(5)["camera.hpr"]).all()


def test_a_pause_holds_the_camera():
    def step(world, controls, sequencer):
        sequencer.pause() if 30 <= sequencer.tick < 90 else sequencer.resume()

    path = record(scene_of(Beat("a", 2, subject="hero", shot=Orbit(5)), step=step))["camera.position"]
    assert (path[32:88] == path[32]).all() and (path[92] != path[32]).any()


def test_a_cue_can_shake_the_camera():
    take = record(scene_of(Beat("a", 1, cues={0.5: "boom"}), camera=SceneCamera(OWN, shakes={"boom": 1})))
    pitch = np.abs(take["camera.hpr"][:, 1] - OWN.hpr[1])
    assert pitch[:35].max() < 1e-5 and pitch[36:50].max() > 0.5


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Beat("look", 1, shot=Follow()), "no subject"),
        (lambda: Beat("look", 1, subject="statue", shot=Follow()), "statue"),
        (lambda: Beat("look", 1, subject="hero", shot=Follow), "CloseUp()"),
    ],
)
def test_a_shot_of_nothing_is_refused_by_name(make, cause):
    with pytest.raises(StoryError, match=cause):
        record(scene_of(make()))


def test_a_shot_knows_where_it_was_written():
    assert RAIL.source.file == __file__ and Clearest(RAIL).source.file == __file__


@pytest.mark.parametrize("bound", [4, forever])
def test_a_rail_goes_on_without_a_jump_when_its_gate_opens_early(bound):
    gate = until(lambda run: run.elapsed > 1, at_most=bound)
    take = record(scene_of(Beat("wait", gate, subject="hero", shot=RAIL, blend=0), Beat("hold", 5)))
    assert np.linalg.norm(np.diff(take["camera.position"][6:360], axis=0), axis=1).max() < 0.15
    assert eye(take, 5.5) == pytest.approx((7, 2, 2))


def test_characters_are_framed_by_their_height(on_screen):
    talk = Sequence("talk", say("hero", "Hello there.", to="guide", blend=0), start_if=lambda run: True)
    people = {"hero": Character((0, 0, 5), height=1.2), "guide": Character((0, 2, 5))}
    take = record(Scene("talk", lambda seed: people, lambda *_: None, [talk], actors=lambda world: world), seconds=1)
    view = View(*(take[f"camera.{part}"][30].tolist() for part in ("position", "hpr", "fov")))
    assert on_screen(view, (0, 0, 6.05))[1] == pytest.approx(0.22, abs=0.02)


def test_a_shot_that_a_scene_would_never_film_is_refused():
    unlisted = Sequence("unlisted", Beat("look", 1, subject="hero", shot=RAIL))
    with pytest.raises(SceneError, match=r"sequences=\[unlisted"):
        record(Scene("set", int, lambda world, controls, sequencer: sequencer.runs or sequencer.start(unlisted)))


def test_a_skip_that_stops_at_a_choice_shows_what_straight_play_would():
    def lens_at_the_choice(step):
        beats = Beat("walk", 3, subject="hero", shot=RAIL), line("a", "hero", "guide"), line("b", "guide", "hero")
        take = record(scene_of(*beats, choose("reply", {"Yes.": None}), step=step))
        return take["camera.position"][take.runs[0].beat("reply").start + 2]

    skipped = lens_at_the_choice(lambda world, controls, sequencer: sequencer.tick == 90 and sequencer.skip())
    assert skipped == pytest.approx(lens_at_the_choice(lambda *_: None))
