import gc
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from beats import RATE, Controls, Simulation, find_scene, replay
from director.play.collector import young_collections_only
from director.play.game import LONGEST_FRAME, Game
from director.play.input_state import MOUSE_TURN, InputState
from director.play.preferences import Preferences

FRAMES = st.floats(1 / 240, 1 / 10)


@pytest.fixture(scope="module")
def new_game(ambush_file):
    scene = find_scene(ambush_file)
    return lambda **preferences: Game(Simulation(scene), InputState(Preferences(**preferences)))


@given(frames=st.lists(FRAMES, min_size=2, max_size=40))
def test_what_is_drawn_keeps_exact_pace_with_the_wall_clock(new_game, frames):
    game = new_game()
    game.advance(1 / RATE)
    drawn = [game.moment.seconds]
    for seconds in frames:
        game.advance(seconds)
        drawn.append(game.moment.seconds)
    assert [after - before for before, after in pairwise(drawn)] == pytest.approx(frames, abs=1e-6)


def test_a_stall_is_not_caught_up_with(new_game):
    game = new_game()
    game.advance(30.0)
    game.advance(1 / RATE)
    assert game.simulation.tick == LONGEST_FRAME * RATE + 1


@given(frames=st.lists(st.tuples(FRAMES, st.integers(-50, 50)), min_size=1, max_size=40))
def test_the_view_shows_all_mouse_motion_in_the_frame_that_it_was_made(new_game, frames):
    game, moved = new_game(), 0
    for seconds, pixels in frames:
        game.inputs.move_mouse(pixels, 0)
        moved += pixels
        game.advance(seconds)
        turned = np.cumsum(game.simulation.take["input.look"][:, 0])
        drawn = np.interp(game.moment.exact_tick, np.arange(len(turned)), turned) + game.look[0]
        assert drawn == pytest.approx(-moved * MOUSE_TURN, abs=1e-6)


def test_a_tap_between_two_ticks_counts_once(new_game):
    game = new_game()
    game.inputs.press("space", "fire")
    game.inputs.release("space")
    game.advance(3 / RATE)
    assert game.simulation.take["input.fire"].tolist() == [False, True, False, False]


def test_two_keys_for_one_action_hold_it_until_both_are_up():
    inputs = InputState(Preferences())
    inputs.press("raw-d", "stick right")
    inputs.press("arrow_right", "stick right")
    inputs.controls()
    inputs.release("raw-d")
    assert inputs.controls().stick == (1, 0)


def test_invert_y_and_sensitivity():
    inputs = InputState(Preferences(invert_y=True, sensitivity=2))
    inputs.press("raw-w", "stick up")
    inputs.move_mouse(10, 10)
    controls = inputs.controls()
    assert controls.stick == (0, -1)
    assert controls.look == pytest.approx((-20 * MOUSE_TURN, 20 * MOUSE_TURN))


def test_a_drifting_gamepad_is_hands_off_and_a_full_tilt_is_full():
    inputs = InputState(Preferences())
    inputs.tilt((0.1, -0.08), (0.05, 0.1))
    assert inputs.controls() == Controls()
    inputs.tilt((-1, 0), (1, 0))
    controls = inputs.controls()
    assert controls.stick == (-1, 0)
    assert controls.look[0] < 0


def test_a_game_handed_to_the_autopilot_and_back_replays(new_game):
    game = new_game(shake=False)
    game.inputs.press("raw-d", "stick right")
    for on_autopilot in (False, True, False):
        game.on_autopilot = on_autopilot
        game.advance(0.1)
    take = game.simulation.take
    assert take["input.fire"][1:].tolist() == [False] * 6 + [True] * 6 + [False] * 6
    assert not take["input.shake"][1:].any()
    assert (replay(game.simulation.scene, take).take["player.position"] == take["player.position"]).all()


def test_no_full_collection_starts_during_play():
    def full_collections_while_piling_up():
        before = gc.get_stats()[2]["collections"]
        pile = [[] for _ in range(len(gc.get_objects()) + 200_000)]
        del pile
        return gc.get_stats()[2]["collections"] - before

    with young_collections_only():
        assert full_collections_while_piling_up() == 0
    assert full_collections_while_piling_up() > 0
