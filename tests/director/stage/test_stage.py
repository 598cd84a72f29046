import dataclasses
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from beats import Cue, DirectorError, Scene, SceneError, Sequence, Take, UnknownNameError, find_scene, record, say
from director.camera import look_at
from director.stage import Ground, Material, Panel, Puffs, Stage, StageError, Viewpoint
from director.stage.shapes import box, quads

SIDE_ON = Viewpoint((30, 60, 2), (90, 0, 0))


@pytest.fixture(scope="module")
def scene(ambush_file):
    return find_scene(ambush_file)


@pytest.fixture
def take(scene):
    return record(scene, 1)


@pytest.fixture
def staged(offscreen, scene, take):
    """Makes a stage for the ambush, with any other look."""
    stages = []

    def make(quality="low", look=None):
        stages.append(Stage(offscreen, dataclasses.replace(scene, look=look), take, quality))
        return stages[-1]

    yield make
    for stage in stages:
        stage.close()


def frame(stage, moment, *arguments, **options):
    stage.show(moment, *arguments, **options)
    return stage.grab().astype(int)


def changed(a, b):
    return np.abs(a - b).max(axis=-1) > 12


@pytest.mark.parametrize("quality", ["low", "medium", "high"])
def test_a_scene_with_no_look_shows_each_actor_in_its_own_colour(staged, take, quality):
    stage, moment = staged(quality), take.at(30)
    pixels = frame(stage, moment)
    spots = [stage.project(moment[f"{name}.position"]) for name in ("truck", "gate", "player")]
    truck, gate, player = (pixels[round(y), round(x)] for x, y in spots)
    assert truck[0] > truck[1] + 30 and gate[2] > gate[0] + 30 and player[1] > player[2] + 30


def test_an_unknown_camera_or_quality_names_the_nearest(staged, take):
    with pytest.raises(UnknownNameError, match="Did you mean 'player'"):
        staged().show(take.at(0), "playr")
    with pytest.raises(UnknownNameError, match="Did you mean 'medium'"):
        staged("medum")


def test_a_look_that_is_not_a_class_is_refused(staged):
    with pytest.raises(SceneError, match="look=MyLook"):
        staged(look=3)


def test_a_message_shows_until_it_runs_out_and_the_hud_can_be_hidden(staged, take):
    stage, cue = staged(), take.cues_named("message")[0]

    def lettering(tick):
        stage.shows_hud = True
        shown = frame(stage, take.at(tick), SIDE_ON)
        stage.shows_hud = False
        return changed(shown, frame(stage, take.at(tick), SIDE_ON))[:40].sum()

    assert lettering(cue.tick + 20) > 1000
    assert lettering(cue.tick - 1) == lettering(cue.tick + cue["seconds"] * 60 + 1) == 0


def test_a_games_own_message_and_marker_cues_do_not_break_the_hud(staged, take):
    stage, moment = staged(), take.at(5)
    plain = frame(stage, moment, SIDE_ON)
    for name, data, shows in [
        ("message", {}, False),
        ("message", {"text": "Go", "seconds": "a while"}, True),
        ("marker", {"actor": "truck", "size": None}, True),
    ]:
        log = dataclasses.replace(take.log, cues=[Cue(1, name, data=data)])
        assert changed(plain, frame(stage, Take(log, take.stored).at(5), SIDE_ON)).any() == shows


def test_the_marker_is_a_ring_on_screen_and_an_arrow_toward_it_otherwise(staged, take):
    stage, moment = staged(), take.at(30)
    views = {"ahead": Viewpoint((300, 60, 1), (90, 0, 0)), "right": Viewpoint((300, 60, 1), (170, 0, 0))}
    views["astern, to the left"] = Viewpoint((300, 60, 1), (-80, 0, 0))
    views["astern, to the right"] = Viewpoint((300, 60, 1), (-100, 0, 0))
    bare = {name: frame(stage, moment, view) for name, view in views.items()}
    take.log.cues.append(Cue(10, "marker", data={"actor": "gate"}))
    across = {name: changed(bare[name], frame(stage, moment, view)).nonzero()[1] for name, view in views.items()}
    assert abs(across["ahead"].mean() - 320) < 3 and 12 < np.ptp(across["ahead"]) < 22
    assert across["right"].min() > 590 and across["astern, to the right"].min() > 590
    assert across["astern, to the left"].max() < 50


def test_lines_and_panels_last_one_frame(staged, take):
    stage, moment = staged(), take.at(30)
    bare = frame(stage, moment, SIDE_ON)
    lined = frame(stage, moment, SIDE_ON, lines=[([(0, 50, 9), (0, 70, 9)], "#ff0000")])
    x, y = stage.project((0, 60, 9))
    assert (lined[int(y) - 1 : int(y) + 2, int(x), 1] < 60).any()
    assert changed(bare, frame(stage, moment, SIDE_ON, panels=[Panel("\1Paused\2", dims=True)])).mean() > 0.9
    assert (frame(stage, moment, SIDE_ON) == bare).all()


def test_a_viewport_holds_the_whole_picture(staged, take):
    stage, moment = staged(), take.at(30)
    whole = frame(stage, moment, SIDE_ON)
    stage.viewport = (300, 20, 320, 180)
    part = frame(stage, moment, SIDE_ON)
    assert np.abs(part[20:200, 300:620] - whole[::2, ::2]).mean() < 4
    assert np.ptp(part[200:], axis=(0, 1)).max() == np.ptp(part[:, :300], axis=(0, 1)).max() == 0


def test_a_held_frame_stays_and_the_next_show_moves_on(staged, take):
    stage = staged()
    first = frame(stage, take.at(30))
    stage.hold()
    assert (stage.grab() == first).all()
    assert changed(first, frame(stage, take.at(150)))[200:].any()


def test_a_frame_is_not_held_until_the_window_has_drawn_it(staged, take):
    stage = staged()
    wanted = frame(stage, take.at(150))
    frame(stage, take.at(30))
    stage.show(take.at(150))
    stage.hold()
    assert (stage.grab() == wanted).all()
    stage.hold()
    buffers = [each for each in stage.base.graphics_engine.windows if each != stage.base.win]
    assert buffers and not any(each.is_active() for each in buffers)


def test_another_take_is_drawn_as_a_new_stage_would(staged, scene, take):
    other, stage = record(scene, 5), staged()
    frame(stage, take.at(90))
    swapped = frame(stage, other.at(90))
    stage.close()
    assert (swapped == frame(staged(), other.at(90))).all()


def test_auto_gives_up_resolution_when_frames_are_slow(staged, take):
    stage = staged("auto")
    first, sharp = stage.quality, frame(stage, take.at(30))
    for _ in range(200):
        stage.note_frame(0.1)
    assert stage.quality.scale < first.scale
    assert 0 < np.abs(frame(stage, take.at(30)) - sharp).mean() < 4


class Workshop:
    """One of each general part."""

    SMOKE = Puffs(count=12, life=2.0, colours=("#202020", "#202020"))

    def __init__(self, scenery, take):
        self.scenery = scenery
        scenery.lay(Ground(grid=0))
        self.crates = scenery.batch(box((1, 1, 1)).painted("#c02020"))

    def show(self, moment):
        count = moment.tick if moment.tick <= 401 else 0
        self.crates.place(
            np.array([(index % 20 * 2 - 20, 40 + index // 20 * 2, 2) for index in range(count)]).reshape(-1, 3)
        )
        self.scenery.particles.burst(self.SMOKE, (0, 60, 6), moment.game_time - 7)


def test_a_crowd_casts_shadows_and_costs_no_more_draw_calls(staged, take):
    stage, above = staged(look=Workshop), Viewpoint((0, 60, 70), (0, -90, 0))
    stage.shows_hud = False
    bare, _ = frame(stage, take.at(0), above), frame(stage, take.at(1), above)
    calls, crowd = stage.count_draw_calls(), frame(stage, take.at(401), above)
    is_red = crowd[..., 0] > crowd[..., 1] + 50
    assert stage.count_draw_calls() == calls
    assert is_red.sum() > 401 * 20 and ((crowd[..., 0] < bare[..., 0] - 30) & ~is_red).sum() > 401 * 20


def test_a_burst_is_seen_only_during_its_life(staged, take):
    stage = staged(look=Workshop)
    stage.shows_hud = False
    dark = [(frame(stage, take.at(tick), SIDE_ON).max(axis=-1) < 90).sum() for tick in (415, 450, 545)]
    assert dark[0] == dark[2] == 0 and dark[1] > 200


def test_a_broken_shader_is_an_error_that_names_it(staged, take, tmp_path):
    (tmp_path / "broken.glsl").write_text('#include "frame.glsl"\nvoid main() { nonsense; }')

    class Broken(Workshop):
        def __init__(self, scenery, take):
            super().__init__(scenery, take)
            scenery.add(quads(1), tmp_path / "broken.glsl")

    with pytest.raises(StageError, match=r"(?s)broken\.glsl does not compile on .*broken\.glsl, line 2: .*nonsense"):
        frame(staged(look=Broken), take.at(0))


@pytest.mark.skipif(sys.platform != "linux", reason="the messages are about X and Mesa")
@pytest.mark.parametrize(
    ("call", "env", "expected"),
    [
        ("open_window()", {}, "NoDisplayError: There is no display"),
        ("open_offscreen()", {"__EGL_VENDOR_LIBRARY_FILENAMES": "none.json"}, "apt-get install libgl1 libegl1"),
        ("open_offscreen((9000, 9))", {}, "16 to 8192 pixels a side"),
    ],
)
def test_what_cannot_be_opened_says_why_and_nothing_else(call, env, expected):
    program = f"import beats\nfrom director.stage import *\ntry: {call}\n"
    program += "except beats.DirectorError as error: print(f'{type(error).__name__}: {error}')"
    inherited = {key: value for key, value in os.environ.items() if key != "DISPLAY"}
    result = subprocess.run([sys.executable, "-c", program], env=inherited | env, capture_output=True, text=True)
    assert expected in result.stdout and result.stderr == ""


def test_the_look_in_the_manual_draws_its_truck_and_its_blast(staged, take):
    page, names = (Path(__file__).parents[3] / "docs" / "stage.md").read_text(encoding="utf-8"), {}
    exec(page.split("```python")[1].split("```")[0], names)
    stage, boom = staged(look=names["AmbushLook"]), take.cues_named("boom")[0].tick
    stage.shows_hud = False
    before, after = (frame(stage, take.at(tick), SIDE_ON) for tick in (boom - 1, boom + 20))
    assert (before[..., 1] > before[..., [0, 2]].max(axis=-1) + 15).sum() > 60
    assert (after[..., 0] > after[..., 2] + 150).sum() > 500 and not (before[..., 0] > before[..., 2] + 150).any()


def test_multisampling_does_not_stop_after_the_first_frame(staged, take):
    stage = staged("high")
    assert (frame(stage, take.at(30)) == frame(stage, take.at(30))).all()


@pytest.mark.parametrize("quality", ["low", "high"])
def test_a_wide_floor_does_not_shade_itself(staged, take, quality):
    def floor(casts_shadow):
        class Look:
            def __init__(self, scenery, take):
                self.slab = scenery.batch(box((60, 60, 1)), Material(casts_shadow=casts_shadow))

            def show(self, moment):
                self.slab.place((0, 0, 0))

        stage = staged(quality, Look)
        pixels = frame(stage, take.at(0), Viewpoint((5, -12, 9), (20, -50, 0), focus=14))
        stage.close()
        return pixels

    assert changed(floor(True), floor(False)).sum() < 50


def look_that(show):
    """`show(scenery, crates, tick)` draws each frame."""

    def make(scenery, take):
        crates = scenery.batch(box((9, 9, 9)).painted("#ff0000"))
        return SimpleNamespace(show=lambda moment: show(scenery, crates, moment.tick))

    return make


def test_a_look_takes_arrays_as_colours_an_empty_crowd_and_the_camera_packages_view(staged, take):
    def show(scenery, crates, tick):
        crates.place([(0, 60, 2)] * tick)
        scenery.flash((0, 0, 0), np.array([1.0, 0.5, 0]), 1, 1)

    stage, view = staged(look=look_that(show)), look_at((30, 60, 2), (0, 60, 2))
    assert changed(frame(stage, take.at(0), view), frame(stage, take.at(1), view)).mean() > 0.02


def test_a_look_that_raises_leaves_nothing_for_the_next_frame(staged, take):
    def show(scenery, crates, tick):
        if tick:
            crates.place((0, 60, 2))
            scenery.hud.box(0, 0, 99, 99, "#ff0000")
            raise KeyError

    stage = staged(look=look_that(show))
    before = frame(stage, take.at(0), SIDE_ON)
    with pytest.raises(KeyError):
        stage.show(take.at(1), SIDE_ON)
    assert (frame(stage, take.at(0), SIDE_ON) == before).all()


@pytest.mark.parametrize(
    ("mistake", "right"),
    [
        (lambda scenery: scenery.hud.text("a", 0, 0, 9, align="center"), "centre"),
        (lambda scenery: scenery.ribbons.line(np.eye(3), "#ffffff", style="beams"), "beam"),
        (lambda scenery: Puffs("sparks"), "spark"),
    ],
)
def test_a_misspelt_choice_suggests_the_right_one(staged, take, mistake, right):
    with pytest.raises(DirectorError, match=f"Did you mean '{right}'"):
        staged(look=look_that(lambda scenery, *_: mistake(scenery))).show(take.at(0))


def test_the_field_of_view_spans_the_shorter_side_of_any_screen(staged, take):
    stage, view, aside = staged(), look_at((0, -10, 0), (0, 0, 0), fov=90), (5, 0, 0)
    for width, height in ((80, 40), (40, 40), (40, 80)):
        stage.viewport = 0, 0, width, height
        stage.show(take.at(0), view)
        assert stage.project(aside) == pytest.approx((width / 2 + 10, height / 2))


def test_with_no_look_the_shots_of_a_dialogue_see_figures_of_the_size_that_they_assume(offscreen):
    talk = Sequence("talk", say("guide", "Hello.", to="hero", blend=0), start_if=lambda run: True)
    places = {"guide.position": (0, 0, 1), "hero.position": (2, 1, 1)}
    scene = Scene("talk", int, lambda *_: None, [talk], channels=lambda world: places)
    take = record(scene, seconds=1)
    stage = Stage(offscreen, scene, take, "low")
    pixels = frame(stage, take.at(30))
    (x, y), (hero_x, hero_y) = (map(round, stage.project(eyes)) for eyes in ((0, 0, 1.85), (2, 1, 1.85)))
    stage.close()
    assert pixels[y, x].argmax() == 0 and pixels[hero_y, hero_x].argmax() == 2  # a red head, and a blue one
    assert np.ptp(pixels[y, 5]) < 40  # and beside them, the empty plain
