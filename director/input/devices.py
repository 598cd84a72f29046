"""The keyboard and the mouse, as Panda3D offers them."""

import sys

from direct.showbase.DirectObject import DirectObject
from direct.showbase.ShowBase import ShowBase
from panda3d.core import ButtonThrower, GraphicsWindow, WindowProperties

# Only macOS has relative mode everywhere, and only there is moving the pointer too slow to do instead.
_CAPTURED = WindowProperties.M_relative if sys.platform == "darwin" else WindowProperties.M_confined

Pair = tuple[float, float]
CENTRED: Pair = (0.0, 0.0)
Event = tuple[str, bool]  # a button, and whether it went down


def window_of(base: ShowBase) -> GraphicsWindow:
    assert isinstance(base.win, GraphicsWindow)
    return base.win


def pointer_of(base: ShowBase) -> Pair | None:
    """Return where the pointer is, from -1 to 1 across the window, or None if it is outside."""
    watcher = base.mouseWatcherNode
    return (watcher.get_mouse_x(), watcher.get_mouse_y()) if watcher.has_mouse() else None


class Keyboard:
    """Keys and mouse buttons. It has a thrower of its own, so that Shift held for boost renames no other key."""

    def __init__(self, base: ShowBase) -> None:
        thrower = ButtonThrower("play")
        thrower.specific_flag = False
        thrower.button_down_event, thrower.button_up_event = "play-down", "play-up"
        thrower.raw_button_down_event, thrower.raw_button_up_event = "play-raw-down", "play-raw-up"
        self._node = base.mouseWatcher.attach_new_node(thrower)
        self._events: list[Event] = []
        self._listener = DirectObject()
        for prefix in ("", "raw-"):
            self._listener.accept(f"play-{prefix}down", self._note, [prefix, True])
            self._listener.accept(f"play-{prefix}up", self._note, [prefix, False])

    def events(self) -> list[Event]:
        """Since the last call."""
        events, self._events = self._events, []
        return events

    def close(self) -> None:
        self._listener.ignore_all()
        self._node.remove_node()

    def _note(self, prefix: str, is_down: bool, name: str) -> None:
        self._events.append((prefix + name, is_down))


class Mouse:
    """While captured it is hidden and kept in the window, and reports how far it moves."""

    def __init__(self, window: GraphicsWindow) -> None:
        self._window = window
        self._last: Pair | None = None
        self.is_captured = False

    def capture(self, is_captured: bool) -> None:
        self.is_captured, self._last = is_captured, None
        mode = _CAPTURED if is_captured else WindowProperties.M_absolute
        self._window.request_properties(WindowProperties(cursor_hidden=is_captured, mouse_mode=mode))

    def motion(self) -> Pair:
        """Pixels right and down since the last call."""
        pointer = self._window.get_pointer(0)
        centre_x, centre_y = self._window.get_x_size() // 2, self._window.get_y_size() // 2
        if not (self.is_captured and pointer.in_window):
            self._last = None
            # macOS freezes a captured pointer where it is, and reports no motion while that is outside the window.
            if self.is_captured and self._window.get_properties().foreground:
                self._window.move_pointer(0, centre_x, centre_y)
            return CENTRED
        x, y = pointer.x, pointer.y
        last_x, last_y = self._last or (x, y)
        self._last = x, y
        has_strayed = abs(x - centre_x) > centre_x / 4 or abs(y - centre_y) > centre_y / 4
        if (
            has_strayed
            and WindowProperties.M_confined == _CAPTURED
            and self._window.move_pointer(0, centre_x, centre_y)
        ):
            self._last = centre_x, centre_y
        return x - last_x, y - last_y
