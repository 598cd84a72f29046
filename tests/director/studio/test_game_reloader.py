import time
from contextlib import closing

import pytest

from beats.simulation.answering import decisions
from director.studio.reload.game_reloader import GameReloader

STORY = (
    "import director; from beats import Beat, Sequence, choose",
    "talk = Sequence('talk', Beat('walk', {}), choose('way', {{'Left': Beat('left', 1), 'Right': Beat('right', 1)}}))",
    "director.attach(base, talk).sequencer.start(talk)",
)


def rerun(game):
    with closing(GameReloader(game)) as reloader:
        reloader.start(game, {})
        while (fresh := reloader.poll()) is None:
            time.sleep(0.02)
    fresh.close()
    return fresh.take


@pytest.fixture
def edit(write_game):
    return lambda seconds: write_game(*(line.format(seconds) for line in STORY))


def test_an_answer_outlasts_a_retiming_that_moves_its_menu_past_the_key(small_game, edit):
    game = small_game(edit(1))
    game.play(2)
    game.tap("2")
    game.play(1.5)
    edit(4)
    take = rerun(game)
    assert [each.given for each in decisions(take)] == ["Right"] == [each.given for each in decisions(game.take)]
    assert take.runs[0].outcome == "completed" and take.seconds < 9


def test_a_rerun_reaches_the_beat_that_was_playing_and_leaves_an_open_choice_open(small_game, edit):
    game = small_game(edit(1))
    game.play(2)
    edit(4)
    take = rerun(game)
    assert take.runs[0].beats[-1].name == "way" and not decisions(take) and take.seconds < 5
