"""A game that a person played is never lost."""

import os
import shutil
import signal
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from beats import Controls, DirectorError, Simulation, Take, find_scene, first_difference, load_take, save_take
from director.play import autosave
from director.play.autosave import Autosave, recover_games
from director.play.journal import Journal, read_journal
from director.source import Source

TAKE = "game_window.game.simulation.take"


@pytest.fixture
def games(tmp_path, monkeypatch):
    folder = tmp_path / "state/rogue-director"
    monkeypatch.setattr(autosave.history, "games_folder", lambda: folder)
    return folder


@pytest.fixture
def played(ambush_file):
    def play(ticks, by_hand=True):
        simulation = Simulation(find_scene(ambush_file))
        for _ in range(ticks - 1):
            simulation.step(Controls(stick=(1, 0)) if by_hand else None)
        return simulation.take

    return play


def keep(take, source, wanted=None):
    saving = Autosave(Source(str(source)), wanted)
    saving.note(take)
    saving.close()


def lengths(folder):
    return sorted(load_take(path).ticks for path in folder.glob("2*.take"))


def write_entry(journal):
    journal.append()
    journal._writer.submit(int).result()


@settings(max_examples=8)
@given(st.lists(st.integers(0, 400), min_size=1, max_size=5), st.floats(0, 1))
def test_a_journal_cut_off_anywhere_gives_the_take_as_of_its_last_whole_entry(tmp_path_factory, steps, cut):
    simulation, path = Simulation("killcam"), tmp_path_factory.mktemp("journal") / "a.journal"
    journal, as_of = Journal(path, simulation.take, {}), {}
    for count in steps:
        for _ in range(count):
            simulation.step()
        write_entry(journal)
        save_take(Take(simulation.take.log, simulation.take.stored), path.with_suffix(".take"))
        as_of[path.stat().st_size] = load_take(path.with_suffix(".take"))
    journal.close()
    for size in (max(as_of), int(cut * max(as_of))):
        os.truncate(path, size)
        whole = [take for end, take in as_of.items() if end <= size]
        found = read_journal(path)
        assert (found is not None) == bool(whole)
        if whole:
            assert found[0].log == whole[-1].log and first_difference(found[0], whole[-1]) is None


def test_the_last_ten_games_are_kept_and_the_autopilots_push_out_none(games, played, ambush_file):
    games.mkdir(parents=True)
    save_take(played(50), games / "last.take")  # as an earlier release left it
    save_take(played(51), games / "mine.take")
    keep(played(2), ambush_file)
    assert lengths(games) == [2, 50]
    for ticks in range(3, 13):
        keep(played(ticks), ambush_file)
    keep(played(30, by_hand=False), ambush_file)
    keep(played(1), ambush_file)
    assert lengths(games) == [*range(3, 13), 30]
    assert [load_take(games / name).ticks for name in ("last.take", "mine.take")] == [30, 51]
    assert {path.suffix for path in games.iterdir()} == {".take"}


def test_a_restart_and_a_reused_file_name_lose_no_game(games, played, ambush_file, tmp_path):
    keep(played(5), ambush_file, tmp_path / "g.take")
    saving = Autosave(Source(str(ambush_file)), tmp_path / "g.take")
    for ticks in (6, 7):
        saving.note(played(ticks))
    saving.close()
    assert lengths(games) == [5, 6, 7] and load_take(tmp_path / "g.take").ticks == 7


def test_an_unwritable_state_folder_is_refused_unless_a_file_is_named(games, played, ambush_file, tmp_path):
    games.parent.touch()
    with pytest.raises(DirectorError, match="--save"):
        Autosave(Source(str(ambush_file)))
    keep(played(5), ambush_file, tmp_path / "g.take")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["g.take", "state"]


def test_after_a_power_cut_the_next_game_recovers_it_and_replaces_no_later_work(
    games, played, ambush_file, tmp_path, capsys
):
    saving = Autosave(Source(str(ambush_file)), tmp_path / "g.take")
    saving.note(played(9))
    write_entry(saving._journal)
    recover_games(games)
    assert lengths(games) == []  # it is still being played
    left_behind = shutil.copy2(saving._journal.path, tmp_path)
    saving.close()
    keep(played(4), ambush_file, tmp_path / "g.take")
    os.utime(shutil.move(left_behind, games), (0, 0))
    Autosave(Source(str(ambush_file)))
    assert "Recovered 0.1 s of play" in capsys.readouterr().out
    assert lengths(games) == [4, 9, 9] and load_take(tmp_path / "g.take").ticks == 4


@pytest.fixture
def game(window, ambush_file):
    game = window("play", ambush_file, "--size", "160x90", "--quality", "low", "--save", "g.take")
    game.until(f"{TAKE}.ticks > 60")
    return game


def test_a_killed_game_is_recovered_at_once(game, tmp_path):
    game.key("Escape")
    ticks = game.ask(f"{TAKE}.ticks")
    while (found := read_journal(next(tmp_path.glob("state/*/*.journal")))) is None or found[0].ticks < ticks:
        time.sleep(0.1)
    game.process.kill()
    assert "Recovered" in game.finish()[1]
    assert load_take(tmp_path / "g.take").ticks == ticks and not list(tmp_path.glob("state/*/*.journal"))


def test_a_game_survives_any_number_of_signals(game, tmp_path):
    ticks = game.ask(f"{TAKE}.ticks")
    for number in (signal.SIGHUP, *(signal.SIGINT, signal.SIGHUP, signal.SIGTERM) * 100):
        game.process.send_signal(number)
        time.sleep(0.002)
    game.finish()
    assert load_take(tmp_path / "g.take").ticks >= ticks - 2 * 60


def test_a_hang_up_ends_the_game_even_inside_code_that_swallows_every_exception(game, tmp_path):
    careless = "import signal\ntry: signal.raise_signal(signal.SIGHUP)\nexcept BaseException: pass"
    game.ask(f"setattr(game_window.game, 'advance', lambda seconds: exec({careless!r}))")
    assert game.finish()[0] == 128 + signal.SIGHUP and load_take(tmp_path / "g.take").ticks > 60
