import random

import numpy as np
import pytest

from director.host import GameError


def are_alike(one, other):
    return (one != other).any(axis=2).mean() < 0.001  # where two surfaces coincide, either may win


def play_and_look(game, stops, frames, *, rewinds):
    """Draws each stop live. With `rewinds`, it also goes back through the earlier ones, which must be the same."""
    live = {}
    for stop in range(stops):
        game.play(frames / 60)
        live[game.ticks - 1] = game.frame()
        for tick in random.Random(stop).sample(list(live), min(len(live), 5 * rewinds)):
            assert are_alike(game.frame(tick / 60), live[tick]), f"tick {tick}, from {game.ticks - 1}"
    return live


@pytest.mark.parametrize("seed", range(3))
def test_random_changes_to_the_graph_rewind_and_leave_the_game_as_it_was(small_game, seed):
    rewound, straight = (small_game("shuffle.py", seed=seed) for _ in range(2))
    pictures = play_and_look(rewound, 25, 5, rewinds=True)
    straight.play(125 / 60)
    assert rewound.evaluate("[calls, state()]") == straight.evaluate("[calls, state()]")
    assert np.array_equal(straight.frame(), pictures[125])
    assert len({picture.tobytes() for picture in pictures.values()}) > 15


def test_every_kind_of_thing_rewinds_and_the_game_goes_on_as_if_it_had_not_paused(small_game):
    ends = []
    for rewinds in (True, False):
        game = small_game("fair.py", size=(160, 120))
        game.point(20, 14)
        game.play(0.1)
        game.press("mouse1")
        game.type("hi")
        play_and_look(game, 2, 6, rewinds=rewinds)  # with the button held down
        game.release("mouse1")
        play_and_look(game, 7, 12, rewinds=rewinds)
        assert game.evaluate("[base.clicks, base.entry.get()]") == [1, "hi"] and not game.notices
        ends.append((game.frame(), game.take["crate.position"].tobytes()))
    assert are_alike(ends[0][0], ends[1][0]) and ends[0][1] == ends[1][1]


def test_a_time_between_two_frames_is_interpolated(small_game):
    game = small_game("walker.py", size=(500, 500))
    game.press("arrow_right")
    game.play(1)
    edges = [(game.frame(tick / 60)[..., 1] == 0).any(axis=0).argmax() for tick in (30, 30.5, 31)]
    assert edges[0] < edges[1] < edges[2]


def test_the_history_keeps_to_its_cap_and_the_oldest_goes_first(small_game):
    game = small_game("shuffle.py", history=0.4)
    live = play_and_look(game, 10, 20, rewinds=False)
    assert 0 < game.status.history_size <= 0.4e6 and 20 < game.status.first_kept < 180
    assert np.array_equal(game.frame(3), live[180])
    with pytest.raises(GameError, match=r"forgotten.*0\.4 MB"):
        game.frame(0.2)
    assert game.take.ticks == 201


def test_frames_from_before_a_new_window_are_refused_and_not_drawn_wrongly(small_game, write_game):
    game = small_game(write_game("base.accept('o', base.open_main_window)"))
    game.play(0.2)
    game.tap("o")
    assert game.frame().shape == (48, 64, 3) and "opened its window again" in game.notices[0]
    with pytest.raises(GameError, match="forgotten"):
        game.frame(0.1)


def test_what_cannot_be_rewound_is_named(small_game, write_game):
    file = write_game(
        "from panda3d.core import Texture",
        "film = Texture('film'); film.setup_2d_texture(512, 512, Texture.T_unsigned_byte, Texture.F_rgba)",
        "base.task_mgr.add(lambda task: film.set_ram_image(bytes([task.frame]) * 2**20) or task.cont)",
        "trail = base.win.make_texture_buffer('trail', 16, 16); base.make_camera(trail); trail.disable_clears()",
    )
    game = small_game(file)
    game.play(0.2)
    assert [notice.split("'")[1] for notice in game.notices] == ["trail", "film"]
