import pytest
from main import Game
from panda3d.core import load_prc_file_data

from beats import expect

load_prc_file_data("", "window-type offscreen\nload-display p3tinydisplay\naudio-library-name null")


@pytest.fixture
def game():
    game = Game()
    yield game
    game.cinema.detach()
    game.destroy()


def play(game, seconds, fps=50):
    for _ in range(round(seconds * fps)):
        game.update(1 / fps)
        game.cinema.advance(1 / fps)


def test_the_ship_waits_for_the_player(game):
    play(game, 20)
    game.player.node.set_pos(game.pad.get_pos())
    play(game, 5)

    take = game.cinema.take
    expect(take).beats("arrive", "wait", "lift_off").claims_given_back()
    expect(take).beat("wait").lasts(14.9, 15.1)
    expect(take).channel("ship.position")[2].during("wait").at_most(4)
    expect(take).cue("boarded").precedes("end_card", by=3.2)
    assert not game.end_card.is_hidden()


def test_a_hit_waves_the_ship_off_and_it_returns(game):
    play(game, 6)
    game.player.hit()
    play(game, 11)

    take = game.cinema.take
    expect(take).cue("wave_off").once().during("wait")
    expect(take).channel("ship.position")[2].during("flee").reaches(50)
    expect(take).run(1, sequence="extraction").beats("arrive", "wait")
    expect(take).cue("end_card").never()


def test_the_view_leans_toward_the_ship_until_the_player_steers(game):
    play(game, 8)
    assert -25 <= game.cam.get_h() < -10 and game.camera.get_h() == 0

    game.held["arrow_left"] = True
    play(game, 1)
    assert abs(game.cam.get_h()) < 1
