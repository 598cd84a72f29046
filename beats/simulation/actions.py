"""The things that a player can do in a scene, and the keys and gamepad buttons that do them."""

from __future__ import annotations

import keyword
import string
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from beats.errors import SceneError, UnknownNameError
from beats.simulation.controls import Controls

# Each table maps Panda3D's name for a button to the name that a player sees.
KEY_NAMES = {
    **{key: key.upper() for key in string.ascii_lowercase + string.digits + "`-=[]\\;',./"},
    **{key: key.capitalize() for key in ("space", "enter", "tab", "backspace", "shift", "alt", "home", "end")},
    **{f"f{number}": f"F{number}" for number in range(1, 13)},
    **{f"arrow_{way}": f"{way.capitalize()} arrow" for way in ("up", "down", "left", "right")},
    "control": "Ctrl",
    "insert": "Insert",
    "delete": "Delete",
    "page_up": "Page Up",
    "page_down": "Page Down",
    "mouse1": "Left click",
    "mouse2": "Middle click",
    "mouse3": "Right click",
}
PAD_NAMES = {
    **{f"face_{letter}": letter.upper() for letter in "abxy"},
    **{f"dpad_{way}": f"D-pad {way}" for way in ("up", "down", "left", "right")},
    "lshoulder": "Left shoulder",
    "rshoulder": "Right shoulder",
    "ltrigger": "Left trigger",
    "rtrigger": "Right trigger",
    "lstick": "Left stick click",
    "rstick": "Right stick click",
}
STEERING_KEYS = {
    "w": "up",
    "s": "down",
    "a": "left",
    "d": "right",
    **{f"arrow_{way}": way for way in ("up", "down", "left", "right")},
}
AXES = {"stick": ("W A S D / arrows", "Left stick"), "look": ("Mouse", "Right stick")}  # as a legend shows them


@dataclass(frozen=True, init=False)
class Action:
    """An action's label in the legend, and the keys and gamepad buttons that hold it down.

    Action("Watch the action", keys="e", pad="face_x")
    """

    label: str
    keys: tuple[str, ...]
    pad: tuple[str, ...]

    def __init__(self, label: str, keys: str | Iterable[str] = (), pad: str | Iterable[str] = ()) -> None:
        object.__setattr__(self, "label", label)
        object.__setattr__(self, "keys", _buttons(keys, KEY_NAMES, "key"))
        object.__setattr__(self, "pad", _buttons(pad, PAD_NAMES, "gamepad button"))

    def button_names(self, *, on_gamepad: bool = False) -> list[str]:
        """Return what a player calls the buttons. An action with none on the gamepad gives its keys."""
        if on_gamepad and self.pad:
            return [PAD_NAMES[button] for button in self.pad]
        return [KEY_NAMES[key] for key in self.keys] or [PAD_NAMES[button] for button in self.pad]


def _buttons(given: str | Iterable[str], known: Mapping[str, str], what: str) -> tuple[str, ...]:
    buttons = tuple(str(name).lower() for name in ([given] if isinstance(given, str | int) else given))
    for button in buttons:
        if button in ("escape", "start"):
            raise SceneError(f"The {what} {button!r} always pauses the game, so an action cannot use it.")
        if button not in known:
            raise UnknownNameError.among(known, what, button)
    return buttons


STANDARD_ACTIONS = {
    "stick": Action("Steer"),
    "look": Action("Look"),
    "fire": Action("Fire", ("space", "mouse1"), ("face_a", "rtrigger")),
    "boost": Action("Boost", "shift", "rshoulder"),
    "brake": Action("Brake", ("c", "mouse3"), ("lshoulder", "ltrigger")),
    "skip": Action("Skip", "enter", "face_b"),
}


def declared_actions(given: Mapping[str, Action | str] | None) -> dict[str, Action]:
    """Check a scene's `actions=`. A standard action that names no buttons gets its usual ones."""
    if given is None:
        return {**STANDARD_ACTIONS, "skip": replace(STANDARD_ACTIONS["skip"], label="Skip, if allowed")}
    if not isinstance(given, Mapping):
        raise SceneError('actions= maps names to actions.\n  Write: actions={"jump": Action("Jump", keys="space")}')
    actions = {name: _resolved(name, action) for name, action in given.items()}
    users = {f"key {key!r}": "stick" for key in STEERING_KEYS if "stick" in actions}
    for name, action in actions.items():
        for button in (*(f"key {key!r}" for key in action.keys), *(f"gamepad button {each!r}" for each in action.pad)):
            if users.setdefault(button, name) != name:
                raise SceneError(f"The actions {users[button]!r} and {name!r} both use the {button}.")
    return actions


def _resolved(name: str, action: Action | str) -> Action:
    is_identifier = isinstance(name, str) and name.isidentifier() and not keyword.iskeyword(name)
    if not is_identifier or name.startswith("_") or name in ("bias", "shake", "self") or hasattr(Controls, name):
        raise SceneError(f"{name!r} cannot name an action. Use another word of letters and underscores, as in give_up.")
    if isinstance(action, str):
        action = Action(action)
    if isinstance(action, Action) and (action.keys or action.pad):
        if name in AXES:
            raise SceneError(f'The buttons of {name!r} cannot be changed.\n  Write: "{name}": "{action.label}"')
        return action
    if isinstance(action, Action) and name in STANDARD_ACTIONS:
        return replace(STANDARD_ACTIONS[name], label=action.label)
    raise SceneError(f'The action {name!r} needs a label and a key.\n  Write: "{name}": Action("Its label", keys="e")')
