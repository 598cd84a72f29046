"""The player's input, gathered between ticks and handed over as `Controls`."""

import math

from beats import TICK, Controls
from director.input.devices import CENTRED, Pair
from director.play.preferences import Preferences

MOUSE_TURN = 0.12  # degrees a pixel, at sensitivity 1
STICK_TURN = 160.0  # degrees a second at full deflection, at sensitivity 1
DEAD_ZONE = 0.15  # of a stick's travel


class InputState:
    """Collects input from devices. A tap between two ticks still counts for one tick, and no mouse motion is lost."""

    def __init__(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.unspent_look = CENTRED  # degrees left and up of mouse motion that no tick has had
        self.spent_look = CENTRED  # what the latest tick had of it
        self._held: dict[str, str] = {}  # each button that is down, and what it does
        self._tapped: set[str] = set()
        self._steering = self._looking = CENTRED

    def let_go(self) -> None:
        self._held.clear()
        self._tapped.clear()

    def press(self, button: str, action: str) -> None:
        """`action` is the name of one of the scene's actions, or a way to steer, such as "stick up"."""
        self._held[button] = action
        self._tapped.add(action)

    def release(self, button: str) -> None:
        self._held.pop(button, None)

    def move_mouse(self, right: float, down: float) -> None:
        """Add mouse motion, in pixels."""
        turn = MOUSE_TURN * self.preferences.sensitivity
        left, up = self.unspent_look
        self.unspent_look = left - right * turn, up - down * turn * self._upward

    def tilt(self, steering: Pair, looking: Pair) -> None:
        """Set the positions of a gamepad's sticks. Each is (right, up), from -1 to 1."""
        self._steering, self._looking = _past_dead_zone(steering), _past_dead_zone(looking)

    def controls(self, ticks_due: int = 1) -> Controls:
        """Return the controls for one tick. Mouse motion is split evenly among the `ticks_due` in this frame."""
        doing = self._tapped.union(self._held.values())
        self._tapped.clear()
        right = ("stick right" in doing) - ("stick left" in doing) + self._steering[0]
        up = (("stick up" in doing) - ("stick down" in doing) + self._steering[1]) * self._upward
        mouse_left, mouse_up = self.spent_look = self.unspent_look[0] / ticks_due, self.unspent_look[1] / ticks_due
        self.unspent_look = self.unspent_look[0] - mouse_left, self.unspent_look[1] - mouse_up
        turn = STICK_TURN * TICK * self.preferences.sensitivity
        return Controls(
            stick=(min(max(right, -1.0), 1.0), min(max(up, -1.0), 1.0)),
            look=(mouse_left - self._looking[0] * turn, mouse_up + self._looking[1] * turn * self._upward),
            bias=self.preferences.bias,
            shake=self.preferences.shake,
            **{action: True for action in doing if not action.startswith("stick ")},
        )

    @property
    def _upward(self) -> float:
        return -1.0 if self.preferences.invert_y else 1.0


def _past_dead_zone(stick: Pair) -> Pair:
    travel = math.hypot(*stick)
    if travel <= DEAD_ZONE:
        return CENTRED
    scale = (min(travel, 1.0) - DEAD_ZONE) / (1 - DEAD_ZONE) / travel
    return stick[0] * scale, stick[1] * scale
