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


def play(game, seconds, fps=30):
    for _ in range(seconds * fps):
        game.cinema.advance(1 / fps)


def test_the_keeper_leads_the_hero_through_the_gate(game):
    game.hero.set_y(3)
    play(game, 20)
    game.cinema.sequencer.answer("Lead on.")
    play(game, 10)

    take = game.cinema.take
    expect(take).cue("camera_shot", kind="OverShoulder").times(4)
    expect(take).channel("hero.position")[1].during("leave").reaches(11)
    expect(take).claims_given_back()


def test_a_skip_stops_at_the_choice(game):
    game.hero.set_y(3)
    play(game, 1)
    game.cinema.sequencer.skip()

    assert game.cinema.sequencer.choice.options == ("Lead on.", "Not tonight.")
    assert tuple(game.hero.get_pos()) == pytest.approx((-0.6, 4.2, 0), abs=0.01)
