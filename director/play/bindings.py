"""Which button does what in one scene, and the legend that says so."""

from collections.abc import Callable

from beats import Scene
from beats.simulation.actions import AXES, PAD_NAMES, STEERING_KEYS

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
    "o": "inset",
    "v": "replay",
    "pad-dpad_up": "replay",
}
LEAVING = {"r": "restart", "pad-back": "restart", "q": "leave"}
WHILE_PAUSED = {"mouse1": "pause", **LEAVING}
ON_BRIEFING = {**dict.fromkeys(("enter", "space", "mouse1", "pad-face_a", "pad-start"), "fly"), "q": "leave"}
WHILE_REPLAYING = dict.fromkeys(
    ("enter", "escape", "p", "v", "pad-face_b", "pad-start", "pad-dpad_up"),
    "end_replay",
)
ON_DEBRIEF = {
    **dict.fromkeys(("enter", "escape", "p", "pad-start"), "fly_on"),
    **{f"raw-{number}": f"replay {number}" for number in range(1, 10)},
    **LEAVING,
}
BUTTON_NAMES = {"escape": "Esc", "pad-start": "Start", **{f"pad-{button}": name for button, name in PAD_NAMES.items()}}


class Bindings:
    """A scene's actions come first: a command whose button an action uses works only while the game is paused."""

    def __init__(self, scene: Scene, typed_by: Callable[[str], str] = str) -> None:
        """`typed_by(key)` is what the player's keyboard layout has at the place of a US keyboard's `key`."""
        self.scene, actions = scene, scene.bound_actions
        keys = {key: f"stick {way}" for key, way in STEERING_KEYS.items() if "stick" in actions}
        keys |= {key: name for name, action in actions.items() for key in action.keys}
        pad = {f"pad-{button}": name for name, action in actions.items() for button in action.pad}
        # A key named `raw-` is a place on the keyboard, so that letters and digits work in any layout.
        self.held = {f"raw-{key}" if len(key) == 1 else key: name for key, name in keys.items()} | pad
        taken = {typed_by(key) if len(key) == 1 else key for key in keys} | pad.keys()
        self.commands = {button: name for button, name in COMMANDS.items() if button not in taken}

    def button_for(self, command: str, on_gamepad: bool) -> str:
        """Return what a player calls the button for `command`."""
        buttons = [button for button, name in COMMANDS.items() if name == command]
        usable = [button for button in buttons if on_gamepad or not button.startswith("pad-")]
        best = max(usable, key=lambda button: (button in self.commands, button.startswith("pad-")))
        return ("" if best in self.commands else "Esc, then ") + BUTTON_NAMES.get(best, best.capitalize())

    def action_rows(self, on_gamepad: bool) -> list[Row]:
        return [
            (
                AXES[name][on_gamepad] if name in AXES else " / ".join(each.button_names(on_gamepad=on_gamepad)),
                each.label,
            )
            for name, each in self.scene.bound_actions.items()
        ]

    def legend(self, on_gamepad: bool) -> list[Row]:
        replay = {"replay": "Replay"} if self.scene.instant_replay else {}
        listed = {**replay, "autopilot": "Autopilot", "legend": "These controls", "pause": "Pause and settings"}
        commands = [(self.button_for(name, on_gamepad), label) for name, label in listed.items()]
        return [*self.action_rows(on_gamepad), *commands]
