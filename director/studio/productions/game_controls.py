"""Collects the keys and the mouse of the studio's window, as input for a game."""

from typing import Any

from direct.showbase.DirectObject import DirectObject
from direct.showbase.ShowBase import ShowBase
from panda3d.core import ButtonThrower, WindowProperties

from director.host.protocol import Input
from director.input.devices import window_of
from director.studio.productions.game_picture import GamePicture

PAUSE_KEY = "escape"  # with Shift it goes to the game
RELEASES: dict[Any, Any] = {"down": "up", "raw_down": "raw_up"}


class GameControls:
    def __init__(self, base: ShowBase, picture: GamePicture) -> None:
        self.wants_pause = False
        self._window, self._picture = window_of(base), picture
        self._events: list[Input] = []
        self._down: set[tuple[str, str]] = set()  # on the real keyboard, each as the event that will release it
        self._held: set[tuple[str, str]] = set()  # as far as the game knows
        self._is_live = self._is_captured = False
        self._pointer: tuple[float, float] | None = None
        self._listener, thrower = DirectObject(), ButtonThrower("game")
        thrower.specific_flag = False
        base.mouseWatcher.get_parent().attach_new_node(thrower)  # beside the watcher, which the panels may silence
        for kind in ("down", "up", "raw_down", "raw_up"):
            raw, _, way = kind.rpartition("_")
            setattr(thrower, f"{raw}_button_{way}_event".lstrip("_"), f"game-{kind}")
            self._listener.accept(f"game-{kind}", self._on_button, [kind])
        thrower.keystroke_event = "game-type"
        self._listener.accept("game-type", self._on_keystroke)

    def begin(self, inputs: list[Input]) -> None:
        """A key that the game holds down after these `inputs` stays down only if it is down now."""
        self._is_live, self.wants_pause, self._held = True, False, set()
        for event in inputs:
            self._note(event)
        self._events = [Input(0, "take_over")]
        for kind, key in sorted(self._held - self._down):
            self._add(Input(0, kind, key))  # type: ignore[arg-type]

    def end(self) -> None:
        self._is_live = False
        self._capture(False)

    def collect(self, holds_pointer: bool) -> list[Input]:
        """What has happened since the last call."""
        pointer, frame = self._window.get_pointer(0), self._picture.frame
        was_captured = self._is_captured
        self._capture(holds_pointer)
        if holds_pointer:
            x, y = int(frame.left + frame.width / 2), int(frame.middle)
            if was_captured and pointer.in_window and (pointer.x, pointer.y) != (x, y):
                self._events.insert(0, Input(0, "move", "", pointer.x - x, pointer.y - y))
            self._window.move_pointer(0, x, y)
        else:
            spot = self._picture.fractions_at(pointer.x, pointer.y) if self._is_over_picture() else None
            if spot != self._pointer:
                self._events.insert(0, Input(0, "leave") if spot is None else Input(0, "point", "", *spot))
            self._pointer = spot
        events, self._events = self._events, []
        return events

    def close(self) -> None:
        self._listener.ignore_all()

    def _on_button(self, kind: Any, key: str) -> None:
        is_press = kind in RELEASES
        (self._down.add if is_press else self._down.discard)((RELEASES.get(kind, kind), key))
        if not self._is_live or self.wants_pause:
            return
        if is_press and key == PAUSE_KEY and ("up", "shift") not in self._down:
            self.wants_pause = True
        elif is_press and key.startswith(("mouse", "wheel")) and not (self._is_captured or self._is_over_picture()):
            self.wants_pause = True  # the click or the wheel is meant for a panel
        elif is_press or (kind, key) in self._held:
            if key == PAUSE_KEY and is_press and ("up", "shift") in self._held:
                self._add(Input(0, "up", "shift"))  # or the game would hear `shift-escape`
            self._add(Input(0, kind, key))

    def _on_keystroke(self, character: str) -> None:
        if self._is_live and not self.wants_pause:
            self._events.append(Input(0, "type", character))

    def _add(self, event: Input) -> None:
        self._events.append(event)
        self._note(event)

    def _note(self, event: Input) -> None:
        if event.kind in RELEASES:
            self._held.add((RELEASES[event.kind], event.key))
        else:
            self._held.discard((event.kind, event.key))

    def _is_over_picture(self) -> bool:
        pointer = self._window.get_pointer(0)
        return pointer.in_window and self._picture.frame.holds(pointer.x, pointer.y)

    def _capture(self, is_captured: bool) -> None:
        if is_captured != self._is_captured:
            self._is_captured, properties = is_captured, WindowProperties()
            properties.set_cursor_hidden(is_captured)
            properties.set_mouse_mode(WindowProperties.M_confined if is_captured else WindowProperties.M_absolute)
            self._window.request_properties(properties)
