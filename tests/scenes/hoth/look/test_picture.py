from itertools import combinations

import numpy as np
import pytest

from actors.walker.build import FOOT
from beats import Simulation, Take, find_scene, load_take, record, save_take, tick_of
from director.stage import Stage, Viewpoint
from media import load_library
from scenes.hoth.setting import CRAFT, WALKERS, Setting

SEED = 4


@pytest.fixture(scope="module")
def take():
    return record("hoth", SEED)


@pytest.fixture(scope="module")
def whole_stage(offscreen, take):
    scene = find_scene("hoth")
    stage = Stage(offscreen, scene, take, library=load_library(scene.load("sounds")))
    yield stage
    stage.close()


@pytest.fixture
def stage(whole_stage):
    whole_stage.set_quality("low")
    whole_stage.shows_hud = True
    return whole_stage


def frame(stage, moment, camera="player"):
    stage.show(moment, camera)
    return stage.grab().astype(int)


def changed(a, b, by=25):
    return int((np.abs(a - b).max(axis=-1) > by).sum())


def flame(pixels):
    red, green, blue = pixels.transpose(2, 0, 1)
    return int(((red > 205) & (green > 60) & (green < red * 0.75) & (blue < 80)).sum())


def without(take, cue=None, **channels):
    """The same take, less a kind of cue or with channels held at one value."""
    log = type(take.log)(**vars(take.log) | {"cues": [each for each in take.cues if each.name != cue]})
    held = {name.replace("_", "."): value for name, value in channels.items()}
    stored = {**take.stored, **{name: np.full_like(take[name], value) for name, value in held.items()}}
    return Take(log, stored, find_scene("hoth").derived)


def target_from(take, tick, distance, fov=60):
    """From ahead and to the right, where no other walker of the line is in the way."""
    position = take.at(tick)[f"{take.runs[0].cast['target']}.position"]
    return Viewpoint(position + np.array([0.6 * distance, 0.8 * distance, 14]), (143.13, 0, 0), fov)


@pytest.mark.parametrize(("quality", "camera"), [("low", "player"), ("medium", "cinematic"), ("high", "player")])
def test_a_frame_is_the_same_by_playing_jumping_forward_and_jumping_back(stage, take, quality, camera):
    stage.set_quality(quality)
    ticks = [tick_of(take, time) + 0.4 for time in ("order:0.3", "thread:0.6", "chin_strike+0.5", "fireball+0.6")]
    forward = [frame(stage, take.at(tick), camera) for tick in ticks]
    backward = [frame(stage, take.at(tick), camera) for tick in reversed(ticks)][::-1]
    for tick, first, second in zip(ticks, forward, backward, strict=True):
        for before in (2, 1):
            frame(stage, take.at(tick - before), camera)
        assert (first == second).all() and (first == frame(stage, take.at(tick), camera)).all()
    assert changed(forward[0], forward[1]) > 10_000


def test_a_live_game_and_its_saved_take_draw_the_same_pixels(stage, take, tmp_path):
    save_take(take, tmp_path / "a.take")
    saved, game = load_take(tmp_path / "a.take"), Simulation("hoth", SEED)
    saved.derive_with(game.scene.derived)
    ticks, live = [tick_of(take, time) for time in ("circuits:0.5", "fireball+0.6")], []
    for tick in ticks:
        while game.tick < tick:
            game.step()
        live.append(frame(stage, game.take.at(tick - 0.5)))
    for tick, pixels in zip(ticks, live, strict=True):
        assert (frame(stage, saved.at(tick - 0.5)) == pixels).all()


@pytest.mark.parametrize(
    ("time", "missing", "pixels"),
    [
        ("circuits:0.9", {"cable_walker": 0} | {f"{name}_wraps": 0 for name in WALKERS}, 30),
        ("thread:0.1", {"cue": "marker"}, 50),
        ("lap+0.1", {"cue": "lap"}, 40),
        ("fireball+0.5", {"cue": "fireball"}, 500),
    ],
    ids=["cable", "marker", "anchor flash", "fireball"],
)
def test_the_story_shows_from_300_metres(stage, take, time, missing, pixels):
    tick = tick_of(take, time)
    view = target_from(take, tick, 300)
    assert changed(frame(stage, take.at(tick), view), frame(stage, without(take, **missing).at(tick), view)) > pixels


@pytest.mark.parametrize(("time", "cue"), [("lap+0.1", "lap"), ("fireball+0.5", "fireball")])
def test_flashes_show_from_across_the_field(stage, take, time, cue):
    tick = tick_of(take, time)
    view = target_from(take, tick, 2 * Setting.of(take).field.radius)
    assert changed(frame(stage, take.at(tick), view), frame(stage, without(take, cue).at(tick), view)) > 20


def test_a_walker_is_lost_in_the_haze_before_it_vanishes(stage, take):
    tick, sight = tick_of(take, "order"), Setting.of(take).field.sight
    gone = without(take, **{f"{take.runs[0].cast['target']}_state": 0})

    def seen_from(distance):
        view = target_from(take, tick, distance)
        return changed(frame(stage, take.at(tick), view), frame(stage, gone.at(tick), view), by=10)

    assert seen_from(sight * 0.6) > 20 and seen_from(sight - 5) == 0


def test_there_is_no_flame_before_the_kill_and_a_scrub_back_puts_it_out(stage, take):
    stage.shows_hud = False
    kill = tick_of(take, "fireball")
    view = target_from(take, kill, 70)
    assert flame(frame(stage, take.at(kill + 40), view)) > 1500
    assert flame(frame(stage, take.at(take.ticks), view)) > 10
    for tick in np.arange(kill - 1, tick_of(take, "bind"), -12):
        assert flame(frame(stage, take.at(tick), view)) == flame(frame(stage, take.at(tick), "cinematic")) == 0


def test_footprints_come_with_the_steps(stage, take):
    tick = tick_of(take, "bind")
    x, y, z = take.at(tick)[f"{take.runs[0].cast['target']}.position"]
    behind, untrodden = Viewpoint((x, y - 35, z + 30), (0, -90, 0)), without(take, "footfall")
    late, early = (
        changed(frame(stage, take.at(when), behind), frame(stage, untrodden.at(when), behind)) for when in (tick, 1)
    )
    assert late > 2000 and early == 0


def test_an_arrow_points_to_where_a_hit_came_from(stage):
    take = record("hoth", SEED, pilot="rammer", seconds=60)
    hit = take.cues_named("player_hit")[0]
    moment = take.at(hit.tick + 20)
    stage.show(moment)
    for side in (-1, 1):
        hit.data["source"] = list(np.array(stage.view.eye) + np.array(stage.view.axes[0]) * 50 * side)
        red, green, _ = frame(stage, moment).transpose(2, 0, 1)[:, 140:220]
        assert side * (((red > 245) & (green < 90)).nonzero()[1].mean() - 320) > 70


@pytest.mark.parametrize("camera", ["player", "cinematic"])
def test_no_frame_takes_more_than_40_draw_calls_even_with_the_comms_square_up(stage, take, camera):
    stage.set_quality("high")
    calls = [stage.show(take.at(tick), camera) or stage.count_draw_calls() for tick in range(0, take.ticks, 15)]
    assert 15 < max(calls) <= 40
    stage.show(take.at(tick_of(take, "order:0.5")), camera)
    with_square, stage.shows_hud = stage.count_draw_calls(), False
    stage.show(take.at(tick_of(take, "order:0.5")), camera)
    assert with_square - stage.count_draw_calls() >= 4


@pytest.mark.parametrize("time", ["circuits:0.5", "snag", "chin_strike", "fireball+0.5"])
def test_the_cover_pilots_own_craft_does_not_hide_the_action(stage, take, time):
    stage.shows_hud = False
    tick = tick_of(take, time)
    alone = frame(stage, without(take, player_state=0).at(tick))
    craft = np.abs(frame(stage, take.at(tick)) - alone).max(axis=-1) > 110  # more than its shadow or wake
    feet = take.at(tick)[f"{take.runs[0].cast['target']}.joints"][:, FOOT]
    assert not craft[: int(max(stage.project(foot)[1] for foot in feet))].any()


def test_the_players_craft_takes_under_a_fifth_of_the_frames_width(stage, take):
    stage.shows_hud = False
    craft = np.abs(frame(stage, take.at(90)) - frame(stage, without(take, player_state=0).at(90))).max(axis=-1) > 110
    assert 0.1 < np.ptp(craft.nonzero()[1]) / craft.shape[1] < 0.2


def dark(pixels):
    return pixels.max(axis=-1) < 110


def test_the_kill_throws_the_head_off(stage, take):
    name, kill = take.runs[0].cast["target"], round(tick_of(take, "fireball"))
    head = (take[f"{name}.head"][kill] + take[f"{name}.chin"][kill]) / 2
    ahead = Viewpoint(np.add(head, (0, 13, 30)), (0, -90, 0), 30)  # of the snow beyond the fallen head
    before, after = (dark(frame(stage, take.at(tick), ahead))[60:300, 200:440] for tick in (kill - 1, kill + 105))
    assert before.sum() < 300 and after.sum() > 2000


def test_the_fall_leaves_a_crater_that_a_scrub_back_takes_away(stage, take):
    settled, strike = tick_of(take, "fireball") - 1, tick_of(take, "chin_strike")
    view, unmarked = target_from(take, settled, 60), without(take, "chin_strike")
    late, early = (
        changed(frame(stage, take.at(tick), view), frame(stage, unmarked.at(tick), view), by=12)
        for tick in (settled, strike - 1)
    )
    assert late > 500 and early == 0


def test_a_defenders_gun_turns_to_its_shot_and_flashes(stage, take):
    shot = next(cue for cue in take.cues_named("bolt") if cue["by"].startswith("gun"))
    view = Viewpoint(np.add(shot["position"], (0, 0, 25)), (0, -90, 0))
    red, green, _ = frame(stage, take.at(shot.tick + 6), view).transpose(2, 0, 1)
    assert (green > red + 40).sum() > 300
    shot.data["velocity"], aimed = [300, 0, 0], shot["velocity"]
    barrels = dark(frame(stage, take.at(shot.tick + 20), view))
    shot.data["velocity"] = aimed
    assert (
        barrels[170:190, 365:390].any() and not dark(frame(stage, take.at(shot.tick - 1), view))[170:190, 365:390].any()
    )


def test_each_seat_has_its_own_colour(stage, take):
    hues = []
    for name in CRAFT:
        view = Viewpoint(np.add(take[f"{name}.position"][1], (0, 0, 6)), (0, -90, 0))
        pixels = frame(stage, take.at(1), view)[100:260, 200:440].reshape(-1, 3)
        vivid = pixels[np.argsort(np.ptp(pixels, axis=1))[-400:]].mean(axis=0)
        hues.append(vivid / vivid.max())
    assert min(np.abs(a - b).max() for a, b in combinations(hues, 2)) > 0.25


def test_depth_of_field_softens_the_mountains_and_not_the_cable(stage, take):
    stage.set_quality("high")
    tick = tick_of(take, "bind:0.9")
    position = take.at(tick)[f"{take.runs[0].cast['target']}.position"]
    sharp, racked = (
        frame(stage, take.at(tick), Viewpoint(np.add(position, (30, 0, 2)), (90, 5, 0), 40, focus)) for focus in (0, 30)
    )
    strands = dark(sharp) & ~dark(frame(stage, without(take, cable_shot=0).at(tick), stage.view))
    assert changed(sharp, racked, by=8) > 300
    assert strands.sum() > 500 and dark(racked)[strands].mean() > 0.9
