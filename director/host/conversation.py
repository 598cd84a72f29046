"""Lets the player of a host game hurry lines and answer choices, with the keys, the mouse or a gamepad."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from beats import Controls, Sequencer
from beats.simulation.answering import obey
from director.input.devices import Keyboard, pointer_of
from director.input.dialogue import DialogueInput
from director.input.gamepad import Gamepad
from director.stage.hud.menu import Menu

if TYPE_CHECKING:
    from direct.showbase.ShowBase import ShowBase


class ConversationButtons:
    """It listens only while somebody is speaking or a choice is open, and takes no event away from the game."""

    def __init__(self, base: ShowBase, sequencer: Sequencer[Any], menu: Menu) -> None:
        self._base, self._sequencer, self._menu = base, sequencer, menu
        self._input = DialogueInput(sequencer)
        self._keyboard: Keyboard | None = None
        self._gamepad = Gamepad(base)

    def poll(self) -> None:
        """Call it once a frame."""
        sequencer = self._sequencer
        is_talking = sequencer.runs and (sequencer.is_speaking or sequencer.choice) and not sequencer.is_paused
        if not is_talking or getattr(self._base, "mouseWatcher", None) is None:  # an offscreen game has none
            self.close()
        elif self._keyboard is None:
            self._keyboard = Keyboard(self._base)
            self._gamepad.events()  # a button that is down already was pressed for something else
        else:
            self._input.hover(pointer_of(self._base), self._menu.option_at)
            for button, is_down in (*self._keyboard.events(), *self._gamepad.events()):
                if is_down:
                    self._input.press(button)
            self._input.tilt(self._gamepad.steering[1])
            if asked := self._input.take():
                obey(Controls().replace(**asked), sequencer)

    def close(self) -> None:
        if self._keyboard is not None:
            self._keyboard.close()
            self._keyboard, self._input = None, DialogueInput(self._sequencer)
