"""Turns the name of a key into what a real keyboard would send for it."""

from functools import cache
from string import ascii_lowercase, digits, punctuation

from panda3d.core import ButtonHandle, ButtonRegistry, KeyboardButton

from beats import UnknownNameError
from director.host.protocol import Input

NAMED_KEYS = """
arrow_up arrow_down arrow_left arrow_right space enter escape tab backspace delete insert home end page_up page_down
shift lshift rshift control lcontrol rcontrol alt lalt ralt meta lmeta rmeta caps_lock num_lock scroll_lock print_screen
pause menu mouse1 mouse2 mouse3 mouse4 mouse5 wheel_up wheel_down wheel_left wheel_right
"""
MODIFIERS = ("shift", "control", "alt", "meta")
OTHER_NAMES = {
    **{way: f"arrow_{way}" for way in ("up", "down", "left", "right")},
    "esc": "escape",
    "return": "enter",
    "ctrl": "control",
    " ": "space",
    "click": "mouse1",
}


def key_events(tick: int, key: str, *, is_down: bool) -> list[Input]:
    """`key` is a name as Panda3D's events have it, such as `w`, `arrow_up`, `space` or `mouse1`."""
    if key not in _buttons():
        meant = OTHER_NAMES.get(str(key).casefold())
        raise UnknownNameError.among(_buttons(), "key", key, meant)
    names = [key[1:], key] if key[1:] in MODIFIERS else [key, f"l{key}"] if key in MODIFIERS else [key]
    events = [Input(tick, "down" if is_down else "up", name) for name in names]
    if not key.startswith(("mouse", "wheel")):
        events.append(Input(tick, "raw_down" if is_down else "raw_up", names[-1]))
    button = _buttons()[key]
    if is_down and button.has_ascii_equivalent():
        events.append(Input(tick, "type", button.get_ascii_equivalent()))
    return events


@cache
def _buttons() -> dict[str, ButtonHandle]:
    characters = map(KeyboardButton.ascii_key, ascii_lowercase + digits + punctuation)
    named = map(ButtonRegistry.ptr().find_button, NAMED_KEYS.split())
    functions = (ButtonRegistry.ptr().find_button(f"f{number}") for number in range(1, 17))
    return {button.name: button for button in (*named, *functions, *characters)}
