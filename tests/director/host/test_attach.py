import gc
import math
import tracemalloc

import numpy as np
import pytest
from panda3d.core import ClockObject, OrthographicLens, PerspectiveLens

import director
from beats import (
    Beat,
    Sequence,
    StoryError,
    Track,
    animate,
    expect,
    load_snapshot,
    message,
    save_snapshot,
    say,
    transmission,
    walk_to,
)
from director.camera import CloseUp, Fixed, Follow, Orbit, Rail
from media import Line, Sounds

FPS = 30
RAIL = Rail([(0, -9, 4), (6, -5, 3), (7, 2, 2)], fov=30)


@pytest.fixture
def base(silent_game):
    """The game steps at a fixed rate, and starts with its camera as Panda3D made it."""
    clock = ClockObject.get_global_clock()
    clock.mode, clock.dt = ClockObject.M_non_real_time, 1 / FPS
    silent_game.camera.clear_transform()
    silent_game.cam.node().set_lens(silent_game.camLens)
    yield silent_game
    silent_game.cam.clear_transform()
    clock.mode = ClockObject.M_normal


@pytest.fixture
def hero(base):
    node = base.loader.load_model("models/smiley")
    node.reparent_to(base.render)
    node.set_z(1)
    yield node
    node.remove_node()


def play(base, seconds):
    for _ in range(round(seconds * FPS)):
        base.task_mgr.step()


def lens_at(base):
    return tuple(base.cam.get_pos(base.render))


def is_drawn(node):
    return any(not each.is_hidden() and each.node().get_num_geoms() for each in node.find_all_matches("**/+GeomNode"))


def looking(*beats):
    return Sequence("story", *beats, start_if=lambda run: True)


@pytest.mark.parametrize("placed", ["camera", "cam"])
def test_the_game_never_sees_its_camera_or_lens_touched(base, hero, placed):
    getattr(base, placed).set_pos_hpr((3, -20, 5), (10, -12, 0))
    tasks, seen = len(base.task_mgr.getAllTasks()), set()

    def state():
        lens = base.cam.node().get_lens()
        return base.camera.get_transform(), base.cam.get_transform(), lens.this, *lens.get_fov(), lens.get_near()

    watcher = base.task_mgr.add(lambda task: seen.add(state()) or task.cont)
    found = state()
    with director.attach(
        base, looking(Beat("look", 2, subject="hero", shot=RAIL), Beat("hold", 1)), actors={"hero": hero}
    ):
        play(base, 2.5)
        assert lens_at(base) == pytest.approx((7, 2, 2), abs=1e-4)
        assert tuple(base.cam.node().get_lens().get_fov()) == pytest.approx((50.94, 30), abs=0.01)
        play(base, 1.5)
        assert state() == found
    watcher.remove()
    assert seen == {found} and len(base.task_mgr.getAllTasks()) == tasks


def test_detaching_in_mid_shot_gives_everything_back(base, hero):
    story = looking(Beat("look", 9, subject="hero", shot=RAIL, claims=["hero"]))
    cinema = director.attach(base, story, actors={"hero": hero})
    play(base, 1)
    cinema.detach()
    cinema.detach()
    assert base.cam.get_transform().is_identity() and base.cam.node().get_lens().this == base.camLens.this
    expect(cinema.take).run(outcome="aborted").claims_given_back()


def test_the_take_holds_beats_shots_poses_and_lines(base, hero):
    walk = Beat("walk", 1, act=animate("hero", x=Track({0: 0, 1: 4})), subject="hero", shot=Follow(), blend=0)
    story = looking(walk, Beat("greet", 1, shot=CloseUp(), cues={0: transmission("hello")}))
    with director.attach(
        base, story, actors={"hero": hero}, sounds=Sounds({"hello": Line("Hello!", "Hero")})
    ) as cinema:
        play(base, 1.5)
        assert is_drawn(cinema.broadcast.comms.node)
        play(base, 3)
    checked = expect(cinema.take).beats("walk", "greet")
    checked.channel("hero.position")[0].during("greet").within(4, 4)
    checked.channel("camera.position")[0].during("walk").reaches(3.5)
    assert [cue["kind"] for cue in cinema.take.cues_named("camera_shot")] == ["Follow", "CloseUp", None]


def test_a_moving_subject_is_filmed_the_same_at_any_frame_rate(base, hero):
    def after(fps):
        shot = Orbit(6, 2, damping=0.6, look_ahead=0.3, handheld=0.5)
        story = looking(Beat("run", 3, act=animate("hero", x=Track({0: 0, 1: 15})), subject="hero", shot=shot, blend=2))
        hero.set_x(0)
        with director.attach(base, story, actors={"hero": hero}) as cinema:
            cinema.advance(0)
            for _ in range(round(1.5 * fps)):
                cinema.advance(1 / fps)
            return *lens_at(base), *base.cam.get_hpr(base.render)

    base.camera.set_pos(0, -20, 3)
    assert after(10) == pytest.approx(after(144), abs=0.02)


def test_a_save_resumes_a_held_shot_with_a_cut(base, hero, tmp_path):
    story = looking(Beat("look", 1, subject="hero", shot=Orbit(5, rate=30)), Beat("hold", 3))
    with director.attach(base, story, actors={"hero": hero}) as cinema:
        play(base, 2)
        save_snapshot(cinema.sequencer.snapshot(), tmp_path / "game.save")
        play(base, 1 / FPS)
        straight = lens_at(base)
    with director.attach(base, story, actors={"hero": hero}) as cinema:
        cinema.sequencer.restore(load_snapshot(tmp_path / "game.save"))
        play(base, 1 / FPS)
        assert lens_at(base) == pytest.approx(straight, abs=1e-4)


def test_a_subject_that_is_removed_is_filmed_where_it_was(base, hero):
    story = looking(
        Beat("look", 1, subject="hero", shot=Follow(), blend=0), Beat("after", 1, subject="hero", shot=CloseUp())
    )
    with director.attach(base, story, actors={"hero": hero}) as cinema:
        play(base, 0.5)
        hero.remove_node()
        play(base, 1)
        assert lens_at(base) == pytest.approx((0, -10, 4), abs=0.01) and cinema.rig.is_filming


@pytest.mark.parametrize("lens", [PerspectiveLens(), OrthographicLens()], ids=type)
def test_an_upright_screen_keeps_the_shots_width(base, hero, lens):
    lens.set_aspect_ratio(0.5)
    base.cam.node().set_lens(lens)
    with director.attach(base, looking(Beat("look", 9, shot=Fixed((0, -9, 1), target=(0, 0, 1), fov=40), blend=0))):
        play(base, 0.1)
        assert base.cam.node().get_lens().get_hfov() == pytest.approx(40)
    assert base.cam.node().get_lens().this == lens.this


def test_a_subject_with_no_shot_only_leans_the_view_until_the_player_steers(base, hero):
    steering = []
    hero.set_pos(-20, 20, 0)
    with director.attach(
        base, looking(Beat("see", 9, subject="hero")), actors={"hero": hero}, hands_on=lambda: steering
    ):
        play(base, 2)
        assert base.cam.get_h() == pytest.approx(25, abs=0.1) and lens_at(base) == (0, 0, 0)
        steering.append(True)
        play(base, 1)
        assert abs(base.cam.get_h()) < 0.1


def test_memory_stays_flat_unless_the_take_is_kept(base, hero, monkeypatch):
    monkeypatch.setattr("beats.runtime.recording.recording.ROLL_EVERY", 4)
    monkeypatch.setattr("beats.runtime.recording.recording.OVERLAP", 1)
    beats = Beat("a", 0.2, subject="hero", shot=RAIL, blend=0.1), Beat("b", 0.2, shot=CloseUp())
    story = Sequence("again", *beats, start_if=lambda run: True, repeat_after=0.1)

    def growth(**options):
        with director.attach(base, story, actors={"hero": hero}, **options) as cinema:
            sizes = []
            tracemalloc.start()
            for _ in range(2):
                for _ in range(60):
                    cinema.advance(0.2)
                gc.collect()
                sizes.append(tracemalloc.get_traced_memory()[0])
            tracemalloc.stop()
        return np.diff(sizes)[0], cinema.take.seconds

    (rolled, short), (kept, whole) = growth(), growth(keep_take=True)
    assert short <= 4 and math.isclose(whole, 24, abs_tol=0.1) and rolled < kept / 5


def test_forgetting_the_game_is_refused():
    with pytest.raises(StoryError, match="ShowBase"):
        director.attach(looking(Beat("look", 1)))


def test_an_idle_game_runs_one_task_and_the_next_line_is_still_shown(base):
    story = Sequence("greet", Beat("greet", 0.1, cues={0: transmission("hello")}), letterbox=True)
    before = len(base.task_mgr.getAllTasks())
    with director.attach(base, story, sounds=Sounds({"hello": Line("Hello there, old friend!", "Hero")})) as cinema:
        caption = cinema.broadcast.comms.node
        for _ in range(2):
            play(base, 6)
            assert len(base.task_mgr.getAllTasks()) == before + 1 and not is_drawn(caption)
            cinema.sequencer.start(story)
            play(base, 1)
            assert is_drawn(caption)


def test_the_walls_can_be_replaced_and_the_actors_are_never_among_them(base, hero):
    crate = base.loader.load_model("models/box")
    crate.set_pos(-0.5, -6, 0.5)
    story = looking(Beat("look", 9, subject="hero", shot=Fixed((0, -9, 1)), blend=0))
    with director.attach(base, story, actors={"hero": hero}, walls=base.render) as cinema:
        play(base, 0.1)
        assert lens_at(base)[1] == -9
        cinema.set_walls(crate)
        play(base, 0.1)
        assert lens_at(base)[1] == pytest.approx(-4.7, abs=0.01)


def test_a_message_is_drawn_for_as_long_as_it_lasts(base):
    with director.attach(base, looking(Beat("warn", 0.1, cues={0: message("GATE DOWN", seconds=3)}))) as cinema:
        play(base, 2.5)
        assert is_drawn(cinema.broadcast.banner.node)
        play(base, 2)
        assert not is_drawn(cinema.broadcast.banner.node)


def test_actors_that_have_left_are_let_go(base):
    with director.attach(base, actors={}) as cinema:
        sequencer, nodes = cinema.sequencer, []
        for number in range(20):
            name = f"extra{number}"
            sequencer.actors[name] = base.render.attach_new_node(name)
            nodes.append(sequencer.actors[name].node())
            sequencer.start(Sequence("cross", Beat("go", 0.1, act=walk_to(name, (1, 1)), subject=name, shot=Orbit(4))))
            cinema.advance(1)
            sequencer.actors.pop(name).detach_node()
        gc.collect()
        assert sum(each.get_ref_count() > 1 for each in nodes) < 8


def test_two_cinemas_that_film_at_once_leave_the_camera_as_it_was(base, hero):
    shots = [looking(Beat("look", 1, subject="hero", shot=shot, blend=0)) for shot in (RAIL, Orbit(5))]
    first, second = (director.attach(base, story, actors={"hero": hero}) for story in shots)
    with first, second:
        play(base, 3)
        assert base.cam.get_transform().is_identity() and base.cam.node().get_lens().this == base.camLens.this


def test_an_actors_name_may_be_any_text(base, hero):
    with director.attach(base, looking(say("old man", "Hello.")), actors={"old man": hero}) as cinema:
        play(base, 0.5)
    assert cinema.take["old_man.position"][-1].tolist() == [0, 0, 1]


def test_escape_may_be_the_key_that_skips(base):
    with director.attach(base, skip_key="escape") as cinema:
        assert cinema.broadcast.dressing.skip_button == "Esc"


def test_loading_a_level_does_not_swallow_the_first_lines(base):
    clock = ClockObject.get_global_clock()
    with director.attach(base, looking(Beat("first", 3), Beat("second", 60))) as cinema:
        clock.mode = ClockObject.M_normal
        clock.set_real_time(clock.frame_time + 20)
        clock.tick()
        base.task_mgr.step()
        assert cinema.sequencer.runs[0].beat == "first"


@pytest.mark.parametrize(
    ("sequences", "options", "says"),
    [([[]], {}, "takes sequences"), ([], {"hands_on": True}, "hands_on="), ([], {"channels": {"a": 1}}, "channels=")],
)
def test_a_wrong_argument_is_named_at_once(base, sequences, options, says):
    with pytest.raises(StoryError, match=says):
        director.attach(base, *sequences, **options)
