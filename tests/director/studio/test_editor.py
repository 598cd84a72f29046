"""The editor with no window. Each trial is settled by hand."""

import pytest

from beats import find_scene, record
from director.camera import look_at
from director.studio.editor import commands
from director.studio.editor.editor import Editor
from director.studio.editor.grips import edge_grip, key_grips, snapped
from director.studio.editor.marks import edited_view
from director.studio.editor.placing import beats_at

SCENE = """\
from beats import Beat, Scene, Sequence
from director.camera import Rail, look_at

rail = Rail([(0, -9, 2), (3, -9, 2), (9, -9, 2)], target=(0, 0, 0))
opening = [Beat("slow", 1, time_scale=0.5), Beat("move", 2, shot=rail)]
story = Sequence("s", *opening, start_if=lambda run: True)
scene = Scene("s", lambda seed: None, lambda *_: None, sequences=[story], camera=look_at((0, -9, 2), (0, 0, 0)))
"""


@pytest.fixture
def desk(tmp_path):
    (file := tmp_path / "s.py").write_text(SCENE)
    trials = []
    editor = Editor(file, lambda drafts, settle: trials.append(settle))
    while editor.outline is None:
        editor.poll()
    return editor, file, record(find_scene(file)), trials


def test_an_edge_dragged_in_slow_motion_lands_where_it_was_dropped(desk):
    editor, file, take, trials = desk
    editor.edit("", edge_grip(beats_at(editor.outline, take, 0)[0]).change(180))
    trials[-1](None)
    assert record(find_scene(file)).runs[0].beats[0].end == pytest.approx(180, abs=1)


def test_edits_wait_for_their_trial_and_one_can_be_withdrawn_meanwhile(desk):
    editor, file, _, trials = desk
    for length in (3, 4):
        editor.edit("", lambda draft, length=length: draft.set("s.move.length", length))
    editor.undo()
    assert file.read_text() == SCENE
    trials[-1](None)
    assert file.read_text() == SCENE.replace('"move", 2', '"move", 3')


def test_two_camera_keys_make_a_rail_through_both_views_even_in_a_named_list(desk):
    editor, file, take, trials = desk
    views = {0: look_at((5, 5, 5), (0, 1, 0)), 60: look_at((-5, 5, 3), (1, 0, 2))}
    for tick, view in views.items():
        commands.key_camera(editor, beats_at(editor.outline, take, tick)[0], tick, view)
    assert editor.refusal is None
    previewed = edited_view(editor.shown, editor.filmed, take.at(60))
    trials[-1](None)
    filmed = record(find_scene(file)).at(60)
    for view in (previewed, views[60]):
        assert [*view.position, *view.hpr] == pytest.approx(
            [*filmed["camera.position"], *filmed["camera.hpr"]], abs=0.3
        )


def test_a_point_of_an_evenly_paced_rail_is_shown_when_the_lens_passes_it(desk):
    editor, _, take, _ = desk
    beat = beats_at(editor.outline, take, 150)[0]
    middle = key_grips(beat, editor.outline.part("s.move.shot.points"))[1]
    assert take.at(middle.tick)["camera.position"][0] == pytest.approx(3, abs=0.2)


def test_a_drag_snaps_to_what_is_near_and_else_to_round_frames():
    assert [snapped(tick, 10, [100], ticks_a_pixel=1) for tick in (94, 92.2)] == [100, 91]
    assert snapped(92.2, 10, [100], ticks_a_pixel=0.1) == 92
