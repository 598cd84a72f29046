"""The text over a live game: the legend, a word on what a key just did, and the pause screen."""

import math

from director.play.bindings import Bindings
from director.play.game import LONGEST_FRAME
from director.play.preferences import Preferences, on_or_off
from director.stage import Panel

LEGEND_SECONDS, TOAST_SECONDS, FADE = 9.0, 1.8, 0.5


class Notices:
    def __init__(self, bindings: Bindings, leave_label: str) -> None:
        self._bindings, self._leave_label = bindings, leave_label
        self._legend_left, self._toast_left = LEGEND_SECONDS, 0.0
        self._toast = ""

    def advance(self, seconds: float) -> None:
        self._legend_left -= min(seconds, LONGEST_FRAME)
        self._toast_left -= min(seconds, LONGEST_FRAME)

    def say(self, words: str) -> None:
        self._toast, self._toast_left = words, TOAST_SECONDS

    def toggle_legend(self) -> None:
        self._legend_left = 0.0 if self._legend_left > 0 else math.inf

    def panels(self, on_autopilot: bool, has_gamepad: bool) -> list[Panel]:
        panels = [self._legend(has_gamepad, min(self._legend_left / FADE, 1.0))] if self._legend_left > 0 else []
        if self._toast_left > 0:
            panels.append(Panel(self._toast, place="top", opacity=min(self._toast_left / FADE, 1.0)))
        elif on_autopilot:
            button = self._bindings.button_for("autopilot", has_gamepad) or "Esc and then Tab"
            panels.append(Panel(f"Autopilot: {button} takes the stick", place="top"))
        return panels

    def pause_screen(self, preferences: Preferences, has_gamepad: bool) -> list[Panel]:
        rows = [
            ("Esc / Start" if has_gamepad else "Esc / click", "Resume"),
            ("R / Back" if has_gamepad else "R", "Restart"),
            ("Q", self._leave_label),
            (" ", " "),
            ("I", f"Invert Y: {on_or_off(preferences.invert_y)}"),
            ("[  ]", f"Look sensitivity: {preferences.sensitivity:.2f}"),
            ("-  +", f"Volume: {preferences.volume:.0%}"),
            ("M", f"Sound: {on_or_off(not preferences.is_muted)}"),
            ("B", f"Camera bias: {on_or_off(preferences.bias)}"),
            ("N", f"Camera shake: {on_or_off(preferences.shake)}"),
        ]
        return [Panel("Paused", rows, dims=True), self._legend(has_gamepad)]

    def _legend(self, has_gamepad: bool, opacity: float = 1.0) -> Panel:
        return Panel(rows=self._bindings.legend(has_gamepad), place="right", opacity=opacity)
