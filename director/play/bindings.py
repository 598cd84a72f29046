"""Which button does what in one scene, and the legend that says so."""

from collections.abc import Mapping

from beats.simulation.actions import AXES, STEERING_KEYS, Action

Row = tuple[str, str]  # the buttons, and what they do

# These tables use Panda3D's names for buttons, with `pad-` before a gamepad's.
COMMANDS = {
    "escape": "pause",
    "p": "pause",
    "pad-start": "pause",
    "tab": "autopilot",
    "pad-face_y": "autopilot",
    "h": "legend",
    "f1": "legend",
    "i": "invert_y",
    "[": "duller",
    "]": "keener",
    "-": "quieter",
    "=": "louder",
    "+": "louder",
    "m": "mute",
    "b": "bias",
    "n": "shake",
}
WHILE_PAUSED = {"mouse1": "pause", "r": "restart", "pad-back": "restart", "q": "leave"}
BUTTON_NAMES = {"escape": "Esc", "pad-start": "Start", "pad-face_y": "Y", "pad-back": "Back"}
LISTED_COMMANDS = {"autopilot": "Autopilot", "legend": "These controls", "pause": "Pause and settings"}


class Bindings:
    """A scene's actions come first: a command whose button an action uses works only while the game is paused."""

    def __init__(self, actions: Mapping[str, Action]) -> None:
        self.actions = actions
        keys = {key: f"stick {way}" for key, way in STEERING_KEYS.items() if "stick" in actions}
        keys |= {key: name for name, action in actions.items() for key in action.keys}
        pad = {f"pad-{button}": name for name, action in actions.items() for button in action.pad}
        # A key named `raw-` is a place on the keyboard, so that letters and digits work in any layout.
        self.held = {f"raw-{key}" if len(key) == 1 else key: name for key, name in keys.items()} | pad
        self.commands = {button: name for button, name in COMMANDS.items() if button not in keys and button not in pad}

    def button_for(self, command: str, on_gamepad: bool) -> str | None:
        """Return what a player calls the button for `command`, or None if the scene's actions have taken them all."""
        buttons = [button for button, name in self.commands.items() if name == command]
        usable = [button for button in buttons if on_gamepad or not button.startswith("pad-")]
        best = max(usable, key=lambda button: button.startswith("pad-"), default=None)
        return best and BUTTON_NAMES.get(best, best.capitalize())

    def action_rows(self, on_gamepad: bool) -> list[Row]:
        return [
            (
                AXES[name][on_gamepad] if name in AXES else " / ".join(each.button_names(on_gamepad=on_gamepad)),
                each.label,
            )
            for name, each in self.actions.items()
        ]

    def legend(self, on_gamepad: bool) -> list[Row]:
        commands = ((self.button_for(name, on_gamepad), label) for name, label in LISTED_COMMANDS.items())
        return [*self.action_rows(on_gamepad), *((button, label) for button, label in commands if button)]
