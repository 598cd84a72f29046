"""The text over a live game: the legend, a word on what a key just did, and each screen on which the game waits."""

import math

from beats import Briefing, Cue
from director.play.bindings import Bindings, Row
from director.play.game import LONGEST_FRAME
from director.play.preferences import Preferences, on_or_off
from director.stage import Card, Panel, Prompt

LEGEND_SECONDS, TOAST_SECONDS, FADE = 9.0, 1.8, 0.5
MOST_NUMBERED = 9  # replays that have a digit of their own


class Notices:
    def __init__(self, bindings: Bindings, leave_label: str) -> None:
        self.on_gamepad = False
        self._bindings, self._leave_label = bindings, leave_label
        self._legend_left, self._toast_left = LEGEND_SECONDS, 0.0
        self._toast = ""

    def advance(self, seconds: float, *, is_flying: bool = True) -> None:
        self._legend_left -= min(seconds, LONGEST_FRAME) * is_flying
        self._toast_left -= min(seconds, LONGEST_FRAME)

    def say(self, words: str) -> None:
        self._toast, self._toast_left = words, TOAST_SECONDS

    def toggle_legend(self) -> None:
        self._legend_left = 0.0 if self._legend_left > 0 else math.inf

    def panels(self, on_autopilot: bool, *, offers_replay: bool = False) -> list[Panel | Prompt]:
        """Return what lies over the game while it is being played."""
        panels: list[Panel | Prompt] = (
            [self._legend(min(self._legend_left / FADE, 1.0))] if self._legend_left > 0 else []
        )
        if offers_replay:
            panels.append(Prompt(f"Press {self._button('replay')} to watch the replay"))
        if on_autopilot and self._toast_left <= 0:
            panels.append(Panel(f"Autopilot: {self._button('autopilot')} takes the stick", place="top"))
        return [*panels, *self._toasts()]

    def briefing(self, briefing: Briefing) -> list[Panel | Card]:
        rows = [*self._bindings.action_rows(self.on_gamepad), (self._button("pause"), "Pause and settings")]
        start = f"Press {'A' if self.on_gamepad else 'Enter'} to start"
        return [Card(briefing.title, briefing.job, keys=rows, footer=start), *self._toasts()]

    def pause_screen(self, preferences: Preferences, *, has_replay: bool = False) -> list[Panel]:
        rows = [
            ("Esc / Start" if self.on_gamepad else "Esc / click", "Resume"),
            *([(self._replay_button, "Replay")] if has_replay else []),
            ("R / Back" if self.on_gamepad else "R", "Restart"),
            ("Q", self._leave_label),
            (" ", " "),
            ("I", f"Invert Y: {on_or_off(preferences.invert_y)}"),
            ("[  ]", f"Look sensitivity: {preferences.sensitivity:.2f}"),
            ("-  +", f"Volume: {preferences.volume:.0%}"),
            ("M", f"Sound: {on_or_off(not preferences.is_muted)}"),
            ("B", f"Camera bias: {on_or_off(preferences.bias)}"),
            ("N", f"Camera shake: {on_or_off(preferences.shake)}"),
            *([("O", f"Inset: {on_or_off(preferences.inset)}")] if self._bindings.scene.inset else []),
        ]
        return [Panel("Paused", rows, dims=True), self._legend()]

    def replay(self, progress: float) -> list[Panel]:
        title = f"REPLAY      {'B' if self.on_gamepad else 'Enter'} goes back"
        return [Panel(title, place="top right", progress=progress), *self._toasts()]

    def get_ready(self, fraction_left: float) -> list[Panel]:
        return [Panel("Get ready", place="bottom", progress=fraction_left)]

    def debrief(self, cue: Cue, replays: int) -> list[Panel | Card]:
        choices: list[Row] = []
        if replays:
            choices.append((self._replay_button, "Watch the replay" if replays == 1 else "Watch every replay"))
        if replays > 1 and not self.on_gamepad:
            choices.append((f"1 to {min(replays, MOST_NUMBERED)}", "Watch one replay"))
        choices.append(("Start" if self.on_gamepad else "Enter", "Fly on"))
        choices += [("Back" if self.on_gamepad else "R", "New game"), ("Q", self._leave_label)]
        title, text = str(cue.data.get("title", "Debrief")), str(cue.data.get("text", ""))
        return [Card(title, text, _figures(cue.data.get("rows")), choices), *self._toasts()]

    @property
    def _replay_button(self) -> str:
        return "D-pad up" if self.on_gamepad else "V"

    def _button(self, command: str) -> str:
        return self._bindings.button_for(command, self.on_gamepad)

    def _toasts(self) -> list[Panel]:
        opacity = min(self._toast_left / FADE, 1.0)
        return [Panel(self._toast, place="top", opacity=opacity)] if opacity > 0 else []

    def _legend(self, opacity: float = 1.0) -> Panel:
        return Panel(rows=self._bindings.legend(self.on_gamepad), place="right", opacity=opacity)


def _figures(rows: object) -> list[Row]:
    """A debrief's rows are pairs of a label and a value, or a mapping of them."""
    pairs = [list(pair) for pair in rows.items()] if isinstance(rows, dict) else rows if isinstance(rows, list) else []
    return [
        (str(pair[0]), str(pair[1])) if isinstance(pair, list) and len(pair) == 2 else (str(pair), "") for pair in pairs
    ]
