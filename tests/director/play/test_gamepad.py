import sys
from types import SimpleNamespace

from panda3d.core import GamepadButton, InputDevice

from beats.simulation.actions import PAD_NAMES
from director.input.gamepad import Gamepad
from director.play.bindings import COMMANDS, ON_BRIEFING, ON_DEBRIEF, WHILE_PAUSED, WHILE_REPLAYING


def pad(*pressed, **axes):
    """Stands in for a device, with Panda3D's own names for its parts."""
    buttons = [SimpleNamespace(handle=getattr(GamepadButton, name)(), pressed=True) for name in pressed]
    states = [SimpleNamespace(axis=InputDevice.Axis[name], value=value) for name, value in axes.items()]
    return SimpleNamespace(connected=True, poll=lambda: None, buttons=buttons, axes=states)


def test_a_gamepad_is_read_and_lets_go_of_everything_when_unplugged():
    plugged_in = []
    gamepad = Gamepad(SimpleNamespace(devices=SimpleNamespace(get_devices=lambda kind: plugged_in)))
    assert gamepad.events() == [] and not gamepad.is_connected

    plugged_in.append(pad("face_a", left_x=0.5, right_y=-1.0, left_trigger=0.8, right_trigger=0.1))
    assert gamepad.events() == [("pad-face_a", True), ("pad-ltrigger", True)]
    assert (gamepad.steering, gamepad.looking, gamepad.events()) == ((0.5, 0), (0, -1), [])

    plugged_in.pop().connected = False
    assert gamepad.events() == [("pad-face_a", False), ("pad-ltrigger", False)]
    assert (gamepad.steering, gamepad.looking, gamepad.is_connected) == ((0, 0), (0, 0), False)


def test_every_bound_gamepad_button_is_one_that_panda3d_has():
    for button in (
        *(f"pad-{name}" for name in PAD_NAMES),
        *COMMANDS,
        *WHILE_PAUSED,
        *WHILE_REPLAYING,
        *ON_BRIEFING,
        *ON_DEBRIEF,
    ):
        if button.startswith("pad-"):
            assert f"pad-{getattr(GamepadButton, button.removeprefix('pad-'))().name}" == button


def test_a_playstation_pad_on_macos_rests_and_has_its_stick_triggers_and_buttons_in_their_places(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    resting = {"left_trigger": 0.502, "right_trigger": 0.498, "right_x": -1.0, "right_y": 1.0}
    device = pad(**resting)
    device.vendor_id = 0x054C
    gamepad = Gamepad(SimpleNamespace(devices=SimpleNamespace(get_devices=lambda kind: [device])))
    assert gamepad.events() == [] and max(map(abs, gamepad.looking)) < 0.01

    # Cross and Options are down, the right stick is pushed up and right, and R2 is pulled.
    moved = pad("face_b", "back", **resting | {"left_trigger": 1.0, "right_trigger": 0.0, "right_y": -1.0})
    device.axes, device.buttons = moved.axes, moved.buttons
    assert gamepad.events() == [("pad-face_a", True), ("pad-rtrigger", True), ("pad-start", True)]
    assert gamepad.looking == (1, 1)


def test_two_half_pulled_triggers_are_not_taken_for_a_stick():
    device = pad(left_trigger=0.5, right_trigger=0.5, right_x=0.0, right_y=0.0)
    gamepad = Gamepad(SimpleNamespace(devices=SimpleNamespace(get_devices=lambda kind: [device])))
    assert gamepad.events() == [("pad-ltrigger", True), ("pad-rtrigger", True)]
