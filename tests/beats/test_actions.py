import copy
import pickle

import pytest

from beats import Action, Controls, DirectorError, Scene, Simulation, first_difference, load_take, replay, save_take

WHISTLE = {"stick": "Walk", "whistle": Action("Whistle", keys="e")}


def step(world, controls, sequencer):
    if controls.whistle:
        sequencer.emit("whistle")


def sheepdog(actions=WHISTLE, step=step, **more):
    return Scene("sheepdog", lambda seed: None, step, actions=actions, **more)


def test_an_action_of_the_scenes_own_is_recorded_and_replayed(tmp_path):
    scene = sheepdog(pilots={"shepherd": lambda world, sequencer: Controls(whistle=sequencer.tick == 3)})
    simulation = Simulation(scene)
    simulation.run_for(0.1)
    simulation.step(Controls())
    save_take(simulation.take, tmp_path / "a.take")
    take = load_take(tmp_path / "a.take")
    assert take["input.whistle"].nonzero()[0].tolist() == [cue.tick for cue in take.cues_named("whistle")] == [4]
    assert first_difference(take, replay(scene, take).take) is None


def test_a_take_from_before_an_action_was_added_replays_without_it():
    old = Simulation(sheepdog(None, lambda world, controls, sequencer: None))
    old.step(Controls(fire=True))
    take = replay(sheepdog(), old.take).take
    assert take["input.fire"][-1] and not take["input.whistle"].any()


def test_a_misspelt_action_is_an_error_whether_it_is_pressed_or_read():
    with pytest.raises(DirectorError, match="Did you mean 'whistle'"):
        Simulation(sheepdog()).step(Controls(wistle=False))
    with pytest.raises(AttributeError, match="Did you mean 'whistle'"):
        Simulation(sheepdog(step=lambda world, controls, sequencer: controls.wistle)).step(Controls())


def test_controls_are_values():
    controls = Controls((1, 0), whistle=True)
    assert controls.replace(whistle=False) == Controls(stick=(1, 0)) != controls
    assert pickle.loads(pickle.dumps(controls)) == copy.deepcopy(controls) == copy.copy(controls) == controls
    with pytest.raises(AttributeError, match="replace"):
        controls.fire = True


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: {"jump": "Jump"}, "needs a label and a key"),
        (lambda: ["fire"], "maps names to actions"),
        (lambda: {"jump": Action("Jump", keys="spacebar")}, "Did you mean 'space'"),
        (lambda: {"jump": Action("Jump", keys="escape")}, "always pauses"),
        (lambda: {"fire": "Fire", "jump": Action("Jump", keys="space")}, "'fire' and 'jump' both use"),
        (lambda: {"stick": "Walk", "duck": Action("Duck", keys="S")}, "'stick' and 'duck' both use"),
        (lambda: {"give up": Action("Give up", keys="g")}, "cannot name an action"),
        (lambda: {"replace": Action("Swap", keys="g")}, "cannot name an action"),
    ],
)
def test_a_wrong_declaration_says_what_is_wrong(make, words):
    with pytest.raises(DirectorError, match=words):
        sheepdog(make())
