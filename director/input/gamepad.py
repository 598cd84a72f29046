"""The gamepad, with its parts under the same names on every system."""

import sys

from direct.showbase.ShowBase import ShowBase
from panda3d.core import InputDevice

from director.input.devices import CENTRED

TRIGGER_PULL = 0.3  # of its travel, from which a trigger counts as pressed
AT_REST = 0.1  # of an axis's travel, by which a part that is let go may be off
TRIGGERS = {"pad-ltrigger": "left_trigger", "pad-rtrigger": "right_trigger"}

# On macOS, Panda3D names every pad's numbered buttons as if it were an Xbox 360's. These are the makers' own orders.
_AS_NAMED = (
    "face_a face_b face_x face_y lshoulder rshoulder lstick rstick start back guide "
    "dpad_up dpad_down dpad_left dpad_right"
)
_BY_VENDOR = {
    0x054C: "face_x face_a face_b face_y lshoulder rshoulder - - back start lstick rstick guide - -",  # Sony
    0x045E: "face_a face_b - face_x face_y - lshoulder rshoulder - - back start guide lstick rstick",  # Microsoft
}

Axes = dict[str, float]


class Gamepad:
    """The first gamepad that is plugged in. It may come and go at any time."""

    def __init__(self, base: ShowBase) -> None:
        self._devices = base.devices
        self._device: InputDevice | None = None
        self._down: set[str] = set()  # the buttons that are down, as `pad-NAME`
        self._is_crossed = False  # whether its right stick arrives as the triggers
        self.steering = self.looking = CENTRED

    @property
    def is_connected(self) -> bool:
        return self._device is not None

    def events(self) -> list[tuple[str, bool]]:
        """Each button that has changed since the last call, and whether it went down. This reads the sticks too."""
        was_down = self._down
        self._poll()
        return [(button, button in self._down) for button in sorted(was_down ^ self._down)]

    def _poll(self) -> None:
        if self._device is None or not self._device.connected:
            plugged_in = self._devices.get_devices(InputDevice.DeviceClass["gamepad"])
            self._device, self._is_crossed = next((device for device in plugged_in if device.connected), None), False
        if self._device is None:
            self._down, self.steering, self.looking = set(), CENTRED, CENTRED
            return
        self._device.poll()
        axes = {state.axis.name: state.value for state in self._device.axes}
        pressed = [state.handle.name for state in self._device.buttons if state.pressed]
        self._is_crossed = self._is_crossed or _rests_crossed(axes)
        if self._is_crossed:
            axes = _uncrossed(axes)
            if sys.platform == "darwin" and self._device.vendor_id in _BY_VENDOR:
                meant = dict(zip(_AS_NAMED.split(), _BY_VENDOR[self._device.vendor_id].split(), strict=True))
                pressed = [meant.get(name, name) for name in pressed]
        self._down = {f"pad-{name.replace('hat_', 'dpad_')}" for name in pressed if name != "-"}
        self._down |= {name for name, axis in TRIGGERS.items() if axes.get(axis, 0.0) > TRIGGER_PULL}
        self.steering = axes.get("left_x", 0.0), axes.get("left_y", 0.0)
        self.looking = axes.get("right_x", 0.0), axes.get("right_y", 0.0)


def _rests_crossed(axes: Axes) -> bool:
    """Many pads send their right stick on the axes that Panda3D takes for triggers, and their triggers on the stick's.

    At rest such a pad shows both triggers half pulled, and the stick, if it shows one, in a corner.
    """
    resting = {"left_trigger": 0.5, "right_trigger": 0.5} | ({"right_x": -1, "right_y": 1} if "right_x" in axes else {})
    return all(abs(axes.get(name, 0.0) - value) < AT_REST for name, value in resting.items())


def _uncrossed(axes: Axes) -> Axes:
    """A stick runs from -1 to 1, with up positive, and a trigger from 0 to 1."""
    return axes | {
        "right_x": 2 * axes["left_trigger"] - 1,
        "right_y": 1 - 2 * axes["right_trigger"],
        "left_trigger": (1 + axes["right_x"]) / 2 if "right_x" in axes else axes.get("brake", 0.0),
        "right_trigger": (1 - axes["right_y"]) / 2 if "right_x" in axes else axes.get("accelerator", 0.0),
    }
