"""Edits with the real mouse and keyboard, judged by the bytes of the file."""

import shutil
import sys

import pytest

from beats import find_scene, record

STORY = """\
from types import SimpleNamespace

from beats import Beat, Criteria, Scene, Sequence, Track, animate, branch, choose, say  # ünchanged
from director.camera import look_at

SPEED, PAUSE = 6, 1
road = Track({0: (-8, 0, 0), 0.5: (0, 4, 0), 1: (8, 0, 0)})
drive = animate(lambda run: run.world, cart=road)
story = Sequence(
	'tale',
	Beat('arrive', 2, act=drive, cues={0.25: 'horn'}),  # the first
	Beat('stop', PAUSE),
	Beat('rest', PAUSE),
	choose('reply', {'Yes.': None, 'No.': [say('cart', 'Pity.')]}, timeout=0.5, default='Yes.'),
	Beat('alarm', branch(lambda run: False, Sequence('fight', Beat('swing', 0.5)))),
	start_if=lambda run: True,
)
criteria = Criteria()


@criteria.each_run(sequence='tale')
def it_arrives_in_time(run):
	return run.take.runs[0].beats[0].end < 150


def world(seed):
	assert SPEED < 10, 'That is too fast.'
	return SimpleNamespace(cart=(-8, 0, 0))


scene = Scene('tale', world, lambda *_: None, sequences=[story], camera=look_at((0, -20, 14), (0, 0, 0)),
	channels=lambda world: {'cart.position': world.cart}, criteria=criteria)
"""
SAVED = b"\xef\xbb\xbf" + STORY.replace("\n", "\r\n").encode()
CALM = "not (studio.editor.is_ahead or studio.production.activity)"
BEATS = "{beat.name: beat.end - beat.start for run in studio.take.runs for beat in run.beats}"


class Desk:
    """A studio, and the file that it edits."""

    def __init__(self, studio, file):
        self.studio, self.file, self.expected = studio, file, file.read_bytes()
        studio.until("studio.editor.outline is not None")
        studio.settle()

    def spot(self, lane, tick, down=0.6):
        box = f"studio.timeline.boxes[{lane!r}]"
        return self.studio.ask(f"[studio.timeline.zoom.x_of({tick}), {box}.top + {box}.height * {down}]")

    def drag(self, lane, start, end):
        self.studio.drag(*(self.spot(lane, tick) for tick in (start, (start + end) / 2, end)))

    def type(self, path, words):
        self.studio.press(path)
        self.studio.do("type", "--", words)
        self.studio.settle(2 * len(words))
        self.studio.key("Return")

    def with_ctrl(self, key):
        self.studio.do("keydown", "ctrl")
        self.studio.key(key)
        self.studio.do("keyup", "ctrl")

    def holds(self, *replacements):
        """The file is as it was, but for these."""
        self.studio.until(CALM)
        for old, new in zip(replacements[::2], replacements[1::2], strict=True):
            assert self.expected.count(old.encode()) == 1
            self.expected = self.expected.replace(old.encode(), new.encode())
        assert self.file.read_bytes() == self.expected
        assert self.studio.ask("studio.production.problem") is None


@pytest.fixture
def desk(window, tmp_path):
    def open_desk(env=None):
        (file := tmp_path / "tale.py").write_bytes(SAVED)
        return Desk(window("studio", file, "--size", "960x600", "--quality", "low", "--seconds", 8, env=env), file)

    return open_desk


def test_a_beat_a_cue_and_a_key_are_dragged_and_each_drag_is_one_undo(desk):
    desk = desk()
    studio = desk.studio
    desk.drag("Cues", 30, 90)
    desk.holds("0.25: 'horn'", "0.75: 'horn'")
    assert studio.ask("studio.take.cues_named('horn')[0].tick") == 90
    desk.drag("Keys", 60, 88)  # which snaps to the cue
    desk.holds("0.5: (0, 4", "0.75: (0, 4")
    desk.drag("Beats", 120, 168)
    desk.holds("'arrive', 2,", "'arrive', 2.8,")
    assert studio.ask(f"[{BEATS}['arrive'], studio.timeline.ghost.runs[0].beats[0].end]") == [168, 120]
    assert studio.until("[each.status for each in studio.production.verdicts or ()]") == ["failed"]

    for _ in range(3):
        desk.with_ctrl("z")
    assert desk.file.read_bytes() == SAVED
    studio.until(f"{BEATS}['arrive'] == 120")
    for _ in range(3):
        desk.with_ctrl("y")
    desk.holds()


def test_a_handle_moves_the_actor_at_once_and_a_view_becomes_a_shot(desk):
    desk = desk()
    studio = desk.studio
    studio.click(*desk.spot("Keys", 60))
    studio.press("ease in")
    desk.holds("(8, 0, 0)})", "(8, 0, 0)}, ease=['linear', 'in'])")
    left, top = studio.ask("studio.viewport.box[:2]")
    x, y = studio.ask("studio.viewport.handles.spots['tale.arrive.animate.cart.1.value']")
    to_x, to_y = studio.ask("studio.production.project((-3, -2, 0))")
    picture = f"int(stage.grab()[{int(top + to_y) - 6}, {int(left + to_x) + 9}].sum())"
    ground = studio.ask(picture)
    studio.point(x, y)
    studio.do("mousedown", 1)
    studio.point(left + to_x, top + to_y)
    assert abs(studio.ask(picture) - ground) > 30
    assert desk.file.read_bytes() == desk.expected
    studio.do("mouseup", 1)
    studio.until(CALM)
    point = studio.ask("studio.editor.selection.get('value')")
    assert point == pytest.approx([-3, -2, 0], abs=0.3)
    desk.holds("(0, 4, 0)", f"({point[0]:g}, {point[1]:g}, 0)")

    views = {}
    for tick, key in ((0, "n"), (119, "p")):
        studio.ask(f"studio.transport.seek({tick})")
        studio.drag((left + 30, top + 30), (left + 50, top + 30), (left + 130, top + 50))
        views[tick] = studio.ask("[*stage.view.eye, *stage.view.hpr]")
        studio.key(key)
        studio.until(CALM)
    assert b"from director.camera import Rail, look_at\r\n" in desk.file.read_bytes()
    take = record(find_scene(desk.file), seconds=3)
    assert [*take["camera.position"][120], *take["camera.hpr"][120]] == pytest.approx(views[119], abs=0.1)
    assert take.cues_named("camera_shot")[0]["kind"] == "Rail"


def test_beats_and_cues_are_added_renamed_moved_and_removed(desk):
    desk = desk()
    studio = desk.studio
    studio.click(*desk.spot("Beats", 40), button=3)
    studio.press("Add a beat after")
    desk.holds("first\r\n", "first\r\n\tBeat('beat_1', 1),\r\n")
    desk.type("tale.beat_1.name", "ab")
    desk.holds("beat_1", "ab")
    desk.drag("Beats", 150, 40)
    first = "\tBeat('arrive', 2, act=drive, cues={0.25: 'horn'}),  # the first\r\n"
    desk.holds(f"{first}\tBeat('ab', 1),\r\n", f"\tBeat('ab', 1),\r\n{first}")
    desk.drag("Cues", 90, 30)
    desk.holds(", cues={0.25: 'horn'}", "", "'ab', 1", "'ab', 1, cues={0.5: 'horn'}")
    studio.click(*desk.spot("Beats", 20))
    studio.key("Delete")
    desk.holds("\tBeat('ab', 1, cues={0.5: 'horn'}),\r\n", "")
    studio.click(*desk.spot("Cues", 60), button=3)
    studio.press("Add a cue here")
    desk.holds("act=drive", "act=drive, cues={0.5: 'cue_1'}")


def test_what_is_shared_refused_or_changed_meanwhile_is_not_written(desk):
    desk = desk()
    studio = desk.studio
    desk.drag("Beats", 180, 210)
    assert studio.until("studio.editor.question and studio.editor.question.shared.name") == "PAUSE"
    studio.press("Cancel")
    desk.holds()
    desk.drag("Beats", 180, 210)
    studio.press("Change them all")
    desk.holds("= 6, 1", "= 6, 1.5")

    studio.press("Tuning")
    desk.type("SPEED", "12")
    assert "That is too fast." in studio.until("studio.editor.refusal")
    desk.holds()
    desk.type("PAUSE", "-1")
    assert "0 or more" in studio.until("studio.editor.refusal")
    desk.holds()

    desk.file.write_bytes(mine := desk.expected + b"mine = (\r\n")
    desk.type("SPEED", "7")
    assert "changed in another program" in studio.until("studio.editor.refusal")
    studio.press("Undo")
    assert desk.file.read_bytes() == mine


def test_another_answer_and_another_branch_are_played_and_the_source_opens(desk, tmp_path):
    (tmp_path / "editor.py").write_text("import sys; open('opened', 'w').write(' '.join(sys.argv[1:]))")
    desk = desk({"DIRECTOR_EDITOR": f"{sys.executable} editor.py {{file}} {{line}}"})
    studio = desk.studio
    studio.click(*desk.spot("Beats", 255))
    studio.press("answer 1")
    studio.until(f"'cart_pity' in {BEATS}")
    studio.ask("setattr(studio.editor, 'selected', 'tale.alarm')")
    studio.press("branch 0")
    studio.until(f"{BEATS}.keys() >= {{'swing', 'cart_pity'}}")
    desk.holds()
    studio.press("source")
    assert studio.until("__import__('os').path.exists('opened') and open('opened').read()") == f"{desk.file} 15"


def test_a_game_is_edited_as_a_scene_is(window, opengl, games, tmp_path):
    file = tmp_path / "gate.py"
    shutil.copy(games / "gate.py", file)
    desk = Desk(window("studio", "--game", file, "--start", "opening", "--seconds", 3, "--size", "960x600"), file)
    desk.drag("Beats", 90, 108)
    desk.holds('"lift", 1.0', '"lift", 1.3')
    assert desk.studio.ask(BEATS)["lift"] == 78
    desk.type("opening.lift.subject", "gat")
    assert "Did you mean 'gate'?" in desk.studio.until("studio.editor.refusal")
    desk.holds()
    desk.with_ctrl("z")
    desk.holds('"lift", 1.3', '"lift", 1.0')
