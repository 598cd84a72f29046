import os
import signal
import time

import av
import pytest

from beats import load_take

TRANSPORT, TAKE, PROBLEM = "studio.transport", "studio.take", "studio.production.problem"
PLAYING = "[(each.beat.name, each.u) for each in studio.moment.playing]"
BLAST = f"(beat := {TAKE}.runs[0].beat('blast')) and [beat.start, beat.end]"

PICTURE = "hash(stage.grab()[100:200, 250:700].tobytes())"
WITH_CRITERIA = """
from dataclasses import replace
from beats import Criteria
scene = replace(scene, criteria=Criteria())

@scene.criteria.each_run()
def the_gate_blows_once(run):
    run.cue("boom").once()

@scene.criteria.each_run()
def the_horn_sounds_in_the_blast(run):
    run.cue("horn").during("blast")
"""
VERDICTS = "[each.status for each in studio.production.reloader.verdicts or ()]"
RULES = """
from beats import Criteria
criteria = Criteria()

@criteria.each_run()
def the_gate_blows_once(run):
    run.cue("boom").once()

@criteria.each_run()
def the_horn_sounds_once(run):
    {}
"""


@pytest.fixture
def scene(ambush_file, tmp_path):
    """A copy to edit."""
    copy = tmp_path / "ambush.py"
    copy.write_text(ambush_file.read_text())
    return copy


@pytest.fixture
def studio(window, scene):
    def open_studio(*options, source=scene):
        opened = window("studio", source, "--size", "960x540", "--quality", "low", *options)
        opened.settle()
        return opened

    return open_studio


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def spot(studio, lane, tick):
    return studio.ask(f"[studio.timeline.zoom.x_of({tick}), studio.timeline.boxes[{lane!r}].middle]")


def test_the_mouse_scrubs_picks_marks_zooms_and_orbits(studio):
    studio = studio()
    studio.drag(spot(studio, "Time", 100), spot(studio, "Time", 400), spot(studio, "Time", 200))
    assert studio.ask(f"{TRANSPORT}.tick") == pytest.approx(200, abs=1)

    start, end = studio.ask(BLAST)
    studio.click(*spot(studio, "Beats", end - 10))
    assert studio.ask(f"[{TRANSPORT}.tick, {TRANSPORT}.marked]") == [start, [start, end]]

    horn = studio.ask(f"{TAKE}.cues_named('horn')[0].tick")
    studio.click(*spot(studio, "Cues", horn + 2))
    assert studio.ask(f"[{TRANSPORT}.tick, studio.timeline.pointed_cue.name]") == [horn, "horn"]

    studio.do("keydown", "shift")
    studio.drag(spot(studio, "Subject", 300), spot(studio, "Subject", 120))
    studio.do("keyup", "shift")
    assert studio.ask(f"{TRANSPORT}.marked") == pytest.approx([120, 300], abs=1)

    x, y = spot(studio, "Claims", 300)
    for _ in range(4):
        studio.click(x, y, button=4)
    assert spot(studio, "Claims", 300)[0] == pytest.approx(x, abs=2)
    assert studio.ask("studio.timeline.zoom.span") < studio.ask(f"{TAKE}.ticks") / 2
    studio.drag((x, y), (x - 100, y), button=3)
    assert spot(studio, "Claims", 300)[0] == pytest.approx(x - 100, abs=2)

    heading = studio.ask("stage.view.hpr[0]")
    studio.drag((480, 150), (500, 150), (600, 150))
    assert studio.ask("studio.viewport.camera") == "orbit"
    assert abs(studio.ask("stage.view.hpr[0]") - heading) > 10


def test_it_opens_looping_a_beat_and_the_keys_work_the_transport(studio):
    studio = studio("--beat", "blast")
    start, end = studio.ask(BLAST)
    studio.key("l", "l")
    ticks = [studio.ask(f"{TRANSPORT}.tick")]
    while len(ticks) < 2 or ticks[-1] >= ticks[-2]:
        ticks.append(studio.ask(f"{TRANSPORT}.tick"))
    assert all(start <= tick < end for tick in ticks) and studio.ask(f"{TRANSPORT}.speed") == 4

    def after(*keys):
        studio.key(*keys)
        return studio.ask(f"{TRANSPORT}.tick")

    paused = after("k")
    assert after("Left") == paused - 1
    assert after("End") == studio.ask(f"{TAKE}.ticks") - 1
    assert after("Up", "Up") == start
    assert after("comma") == studio.ask(f"{TAKE}.cues_named('horn')[0].tick")
    studio.do("keydown", "shift")
    assert after("Home", "Right", "i", "Right", "o") == 120
    studio.do("keyup", "shift")
    assert studio.ask(f"{TRANSPORT}.marked") == [60, 121]
    assert after("x", "j") < 120
    studio.key("h")
    assert studio.ask("studio.shows_help")


def test_a_saved_file_is_simulated_again_and_an_error_leaves_the_take_up(studio, scene):
    studio = studio("--at", "blast:0.5")
    edit(scene, "SPEED = 15.0", "SPEED = 10.0")
    edit(scene, '"blast", 1.5', '"blast", 3.0')
    studio.until(f"({BLAST}) and beat.end - beat.start == 180")
    assert studio.ask(PLAYING) == [["blast", 0.5]]

    good = studio.ask(f"id({TAKE})")
    edit(scene, "GATE - 6)\n", "GATE - six)\n")
    line = next(number for number, text in enumerate(scene.read_text().splitlines(), 1) if "six" in text)
    assert f"ambush.py, line {line}: NameError" in studio.until(PROBLEM)
    edit(scene, "GATE - six)\n", "GATE - (\n")
    studio.until(f"'SyntaxError' in {PROBLEM}")
    assert studio.ask(f"id({TAKE})") == good

    edit(scene, "GATE - (\n", "GATE - 6)\n")
    studio.until(f"{PROBLEM} is None")
    studio.press("##Seed")
    studio.key("7", "Return")
    studio.until(f"{TAKE}.seed == 7")
    assert studio.ask(PLAYING) == [["blast", 0.5]]


def test_a_saved_manifest_and_a_saved_helper_module_are_read_again(studio, scene, tmp_path):
    manifest, helper = tmp_path / "media.toml", tmp_path / "tuning.py"
    manifest.write_text('hail = { caption = "Stop!" }')
    helper.write_text("BLAST = 1.5")
    edit(scene, '0.5: "horn"', '0.5: cue("transmission", key="hail")')
    edit(scene, '"blast", 1.5', '"blast", __import__("tuning").BLAST')
    studio = studio("--media", manifest)
    edit(manifest, "Stop!", "100% ##go")
    studio.until("studio.timeline.lanes.spoken.items[0].caption == '100% ##go'")
    edit(helper, "1.5", "2.5")
    studio.until(f"({BLAST}) and beat.end - beat.start == 150")
    edit(manifest, "hail", "hale")
    assert "Did you mean 'hail'?" in studio.until(PROBLEM)


def test_flying_from_a_saved_take_keeps_its_past_and_refuses_a_changed_scene(studio, director, scene, tmp_path):
    director("record", scene, "-o", "a.take")
    studio = studio("--scene", scene, "--at", "2", source="a.take")
    studio.key("f")
    studio.until("studio.production.game_window is not None")
    studio.do("keydown", "d")
    studio.until("game_window.game.simulation.tick > 150")
    studio.do("keyup", "d")
    studio.key("Escape", "q")
    assert studio.ask(f"[studio.production.game_window, {TRANSPORT}.tick, {TRANSPORT}.direction]") == [None, 120, 0]
    assert studio.ask(f"{TAKE}['player.position'][-1, 0]") > -9
    flown, saved = load_take(tmp_path / "state/rogue-director/last.take"), load_take(tmp_path / "a.take")
    assert flown.ticks == studio.ask(f"{TRANSPORT}.ticks")
    assert (flown["gate.position"][:121] == saved["gate.position"][:121]).all()

    shown = studio.ask("id(studio.production.source)")
    edit(scene, "SPEED = 15.0", "SPEED = 14.0")
    studio.until(f"id(studio.production.source) != {shown}")
    studio.key("f")
    assert "the scene has changed" in studio.until(PROBLEM)
    assert studio.ask("studio.production.game_window") is None


def test_a_flight_never_replaces_the_take_that_it_was_flown_from(studio, director, scene, tmp_path):
    last = tmp_path / "state/rogue-director/last.take"
    last.parent.mkdir(parents=True)
    director("record", scene, "-o", last)
    played = last.read_bytes()
    studio = studio("--scene", scene, source=last)
    studio.key("f")
    studio.until("studio.production.game_window is not None")
    studio.key("Escape", "q")
    assert last.read_bytes() == played
    assert load_take(last.with_name("flown.take")).ticks == studio.ask(f"{TRANSPORT}.ticks")


def test_criteria_and_a_module_that_failed_to_import_are_watched_in_their_own_folders(studio, scene, tmp_path):
    rules, helper = tmp_path / "checks/rules.py", tmp_path / "lib/helper.py"
    for file in (rules, helper):
        file.parent.mkdir()
    rules.write_text(RULES.format("1 / 0"))
    helper.write_text("1 / 0")
    edit(scene, "    pilots=", '    criteria="checks.rules:criteria",\n    pilots=')
    studio = studio()

    def save_once_watched(file, text):
        shown, deadline = studio.ask("id(studio.production.reloader._child)"), time.monotonic() + 30
        while (
            studio.ask("id(studio.production.reloader._child)") == shown
        ):  # a folder is watched a moment after it is asked for
            assert time.monotonic() < deadline
            file.write_text(text)
            time.sleep(0.5)

    assert studio.until(VERDICTS) == ["passed", "failed"]
    save_once_watched(rules, RULES.format("run.cue('horn').once()"))
    studio.until(f"{VERDICTS} == ['passed', 'passed']")
    edit(scene, "GATE = 60.0", "import lib.helper\nGATE = 60.0")
    assert "helper.py, line 1" in studio.until(PROBLEM)

    studio.key("e")
    studio.ask("vars(studio.exporter).update(kind='Take')")
    studio.key("Return")
    assert studio.until("studio.exporter.outcome") == "Wrote ambush_0.take"
    save_once_watched(helper, "")
    studio.until(f"{PROBLEM} is None")


def test_a_flight_can_be_dropped_and_the_pilot_changed(studio):
    studio = studio("--at", "2")
    ticks = studio.ask(f"{TAKE}.ticks")
    studio.key("f")
    studio.until("studio.production.game_window is not None")
    studio.key("Escape", "q")
    assert studio.ask(f"{TAKE}.log.pilot") is None
    studio.press("drop")
    studio.until(f"{TAKE}.log.pilot == 'keen' and {TAKE}.ticks == {ticks}")
    studio.press("##Pilot")
    studio.press("idle")
    studio.until(f"{TAKE}.runs[0].beat('wait').timed_out")


def test_a_click_goes_to_a_failed_criterion_and_any_channel_is_plotted(studio, scene):
    scene.write_text(scene.read_text() + WITH_CRITERIA)
    studio = studio("--at", "0")
    verdicts = studio.until("[(each.status, each.tick) for each in studio.production.reloader.verdicts or ()]")
    assert [status for status, _ in verdicts] == ["passed", "failed"]
    studio.press("##0")  # failures come first
    assert studio.ask(f"{TRANSPORT}.tick") == verdicts[1][1] > 0

    studio.press("Plots")
    studio.press("##add")
    studio.do("type", "input.fi")
    studio.settle(16)
    studio.key("Return")
    assert studio.ask("[studio.plots.shown[0], studio.production.game_window]") == ["input.fire", None]
    plain = studio.ask(PICTURE)
    studio.key("v")
    assert studio.ask(PICTURE) != plain


@pytest.mark.parametrize(
    "part",
    [
        "look=lambda *_: type('Look', (), {'show': lambda self, moment: 1 / (moment.tick < 100)})()",
        "sounds=Sounds(loops=[Loop(lambda rng: [0.1], level=lambda rows: 1 / 0)])",
    ],
    ids=["look", "sound"],
)
def test_an_error_in_what_is_seen_or_heard_leaves_the_window_open(studio, scene, part):
    edit(scene, "    pilots=", f"    {part},\n    pilots=")
    edit(scene, "GATE = 60.0", "from media import Loop, Sounds\nGATE = 60.0")
    studio = studio()
    studio.key("space")
    assert "ambush.py, line 55: ZeroDivisionError" in studio.until(PROBLEM)
    studio.press_close_button()
    assert studio.finish()[0] == 0


def test_a_games_shaders_folder_a_missing_clipboard_and_a_tiny_window_do_no_harm(window, scene, tmp_path):
    (tmp_path / "shaders").mkdir()
    studio = window("studio", scene, "--size", "640x360", "--quality", "low", env={"PATH": ""})
    studio.press("##Seed")
    studio.do("keydown", "ctrl")
    studio.key("c", "v")
    studio.do("keyup", "ctrl")
    studio.do("windowsize", studio.id, 1, 1)
    studio.do("windowunmap", studio.id)
    assert studio.ask(PROBLEM) is None
    studio.press_close_button()
    assert studio.finish()[0] == 0


def test_a_picture_at_rest_gets_its_resolution_back(window, scene):
    studio = window("studio", scene, "--size", "640x360")
    studio.ask("[stage.note_frame(1) for _ in range(20)]")
    studio.key("space")
    studio.until("stage.quality.scale < 1")
    studio.key("space")
    studio.until("stage.quality.scale == 1")


def test_it_exports_the_marked_range_and_leaves_nothing_behind_when_closed_during_another(studio, tmp_path):
    studio = studio("--beat", "blast", "--seconds", "120")
    studio.key("k", "e")
    studio.ask("vars(studio.exporter).update(size='96x54', quality='low')")
    studio.key("Return")
    assert studio.until(f"studio.exporter.outcome or {PROBLEM}").startswith("Wrote ambush_0.mp4")
    with av.open(tmp_path / "ambush_0.mp4") as film:
        assert film.streams.video[0].frames == 45

    first = (tmp_path / "ambush_0.mp4").read_bytes()
    studio.key("x", "e", "Return")
    studio.until("studio.exporter.progress")
    children = studio.ask(
        "[child._process.pid for child in (studio.exporter._child, studio.production.reloader._spare)]"
    )
    studio.process.send_signal(signal.SIGINT)
    status, _, errors = studio.finish()
    assert status == 130 and "Traceback" not in errors
    assert (tmp_path / "ambush_0.mp4").read_bytes() == first and not list(tmp_path.glob(".*"))
    for child in children:
        with pytest.raises(ProcessLookupError):
            os.kill(child, 0)
