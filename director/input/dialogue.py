"""Turns keys, the mouse and the gamepad into the player's part in a conversation."""

from collections.abc import Callable

from beats import Sequencer
from director.input.devices import Pair

CONFIRM = ("space", "enter", "mouse1", "pad-face_a")
MOVES = {
    **dict.fromkeys(("arrow_up", "raw-w", "wheel_up", "pad-dpad_up"), -1),
    **dict.fromkeys(("arrow_down", "raw-s", "wheel_down", "pad-dpad_down"), 1),
}
NUMBERS = {f"raw-{number}": number for number in range(1, 10)}
STICK_PUSH = 0.6  # of its travel, from which the stick moves the highlight by one
GUARD = 0.3  # s for which a new menu ignores the button that the player was pressing to hurry the lines


class DialogueInput:
    """Devices report here, and `take` gives what they asked for as the controls `next_line`, `point` and `answer`."""

    def __init__(self, sequencer: Sequencer) -> None:
        self._sequencer = sequencer
        self._asked: dict[str, int] = {}
        self._pointer: Pair | None = None
        self._under_pointer: int | None = None
        self._stick = 0

    def press(self, button: str) -> bool:
        """Say whether the conversation used the button."""
        if (choice := self._sequencer.choice) is None:
            if is_used := button in CONFIRM and self._sequencer.is_speaking:
                self._asked["next_line"] = True
            return is_used
        pointed = self._asked.get("point", choice.pointed + 1) - 1
        if button in MOVES:
            self._asked["point"] = (pointed + MOVES[button]) % len(choice.options) + 1
        elif button in NUMBERS and NUMBERS[button] <= len(choice.options):
            self._asked["answer"] = NUMBERS[button]
        elif button in CONFIRM and choice.elapsed >= GUARD:
            picked = self._under_pointer if button == "mouse1" else pointed
            if picked is not None:
                self._asked["answer"] = picked + 1
        return button in MOVES or button in NUMBERS or button in CONFIRM

    def tilt(self, up: float) -> None:
        before, self._stick = self._stick, (up > STICK_PUSH) - (up < -STICK_PUSH)
        if self._stick not in (0, before) and self._sequencer.choice:
            self.press("pad-dpad_up" if self._stick > 0 else "pad-dpad_down")

    def hover(self, pointer: Pair | None, option_at: Callable[[float, float], int | None]) -> None:
        """`pointer` runs from -1 to 1 across the window. One that rests does not take the highlight from the keys."""
        has_moved, self._pointer = self._pointer not in (None, pointer), pointer
        self._under_pointer = option_at(*pointer) if pointer else None
        if has_moved and self._under_pointer is not None:
            self._asked["point"] = self._under_pointer + 1

    def take(self) -> dict[str, int]:
        asked, self._asked = self._asked, {}
        return asked
