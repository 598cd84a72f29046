from panda3d.core import ButtonRegistry

from beats import Action, Scene, find_scene
from beats.simulation.actions import KEY_NAMES
from director.play.bindings import Bindings


def test_the_legend_lists_only_what_the_scene_uses():
    bindings = Bindings(find_scene("marbles"))
    assert [keys for keys, _ in bindings.legend(False)] == ["Mouse", "Enter", "Tab", "H", "Esc"]
    assert [keys for keys, _ in bindings.legend(True)] == ["Right stick", "B", "Y", "H", "Start"]
    assert set(bindings.held.values()) == {"skip"}


def test_an_action_takes_a_key_from_a_command():
    bindings = Bindings(Scene("car", lambda seed: 0, print, actions={"honk": Action("Honk", keys="h")}))
    assert bindings.held == {"raw-h": "honk"} and "h" not in bindings.commands
    assert ("F1", "These controls") in bindings.legend(False)


def test_every_key_is_one_that_panda3d_has():
    assert [ButtonRegistry.ptr().find_button(key).name for key in KEY_NAMES] == list(KEY_NAMES)


def test_steering_on_another_layout_sets_off_no_command():
    dvorak = {"w": ",", "s": "o", "d": "e"}
    bindings = Bindings(find_scene("killcam"), lambda key: dvorak.get(key, key))
    assert bindings.held["raw-s"] == "stick down" and "o" not in bindings.commands
