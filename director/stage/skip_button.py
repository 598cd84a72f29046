"""Lets the player of a host game hold a button to skip a sequence that is `skippable`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from panda3d.core import ButtonRegistry, InputDevice

from beats import Action, Sequencer
from beats.simulation.actions import STANDARD_ACTIONS

if TYPE_CHECKING:
    from direct.showbase.ShowBase import ShowBase


class SkipButton:
    """It polls the devices, so it takes no event away from the game. Call `poll` once a frame."""

    def __init__(self, base: ShowBase, sequencer: Sequencer[Any], key: str) -> None:
        self._base, self._sequencer = base, sequencer
        key = str(key).lower()
        self.name = "Esc" if key == "escape" else Action("Skip", key).button_names()[0]  # only our stage reserves it
        self._key, self._pad = ButtonRegistry.ptr().find_button(key), STANDARD_ACTIONS["skip"].pad

    def poll(self) -> None:
        if any(run.sequence.skippable for run in self._sequencer.runs):
            self._sequencer.hold_skip(self._is_down())

    def _is_down(self) -> bool:
        watcher = getattr(self._base, "mouseWatcherNode", None)  # An offscreen game has none.
        if watcher is not None and watcher.is_button_down(self._key):
            return True
        gamepads = self._base.devices.get_devices(InputDevice.DeviceClass["gamepad"])
        for gamepad in gamepads:
            gamepad.poll()
        return any(state.pressed and state.handle.name in self._pad for each in gamepads for state in each.buttons)
