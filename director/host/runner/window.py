"""Gives the game a buffer that behaves as its window would, with a keyboard and a mouse that we work."""

import builtins
from typing import Any

from direct.showbase.MessengerGlobal import messenger
from direct.showbase.ShowBase import ShowBase
from direct.task.TaskManagerGlobal import taskMgr
from panda3d.core import (
    ButtonHandle,
    ButtonRegistry,
    FrameBufferProperties,
    GraphicsBuffer,
    GraphicsPipe,
    GraphicsWindow,
    WindowProperties,
)

from director.host.patching import replace_method, spellings
from director.host.protocol import GameError, Input, Size
from director.host.runner.display import open_pipe
from director.stage.window import LARGEST_SIDE, NO_OPENGL, SMALLEST_SIDE

SECOND_WINDOW = "The game opens a second window, and only one can be recorded. Use a display region or a buffer."
USUAL_SIZE = (800, 600)


class Window:
    def __init__(self, size: Size | None) -> None:
        self.warnings: set[str] = set()  # of what cannot be drawn here
        self.buffer: Any = None
        self.size = size
        self.wanted_size: Size | None = None
        self.has_warped = False  # whether the game has moved the pointer in this frame
        self._ever_warped = False
        self._properties = WindowProperties()
        self._input: Any = None  # a window that is never drawn, which holds the input device
        self._take_over_opening()
        self._give_buffers_the_methods_of_windows()

    @property
    def holds_pointer(self) -> bool:
        mode, is_hidden = self._properties.get_mouse_mode(), self._properties.get_cursor_hidden()
        return self.has_warped or mode == WindowProperties.M_relative or (is_hidden and self._ever_warped)

    def deliver(self, event: Input) -> None:
        if self._input is None or self.size is None:
            return
        device = self._input.get_input_device(0)
        if event.kind == "point":
            device.set_pointer_in_window(int(event.x * self.size[0]), int(event.y * self.size[1]))
        elif event.kind == "move":
            pointer = self._input.get_pointer(0)
            x, y = (pointer.x, pointer.y) if pointer.in_window else (self.size[0] // 2, self.size[1] // 2)
            device.set_pointer_in_window(x + event.x, y + event.y)
        elif event.kind == "leave":
            device.set_pointer_out_of_window()
        elif event.kind == "type":
            for character in event.key:
                device.keystroke(ord(character))
        else:
            raw, _, way = event.kind.rpartition("_")
            getattr(device, f"{raw}_button_{way}".lstrip("_"))(ButtonRegistry.ptr().find_button(event.key))

    def _take_over_opening(self) -> None:
        base_class: Any = ShowBase
        open_window, open_main, set_up_mouse = base_class._doOpenWindow, ShowBase.openMainWindow, ShowBase.setupMouseCB
        show_meter = ShowBase.setFrameRateMeter

        def open_buffer(base: Any, **options: Any) -> Any:
            is_main = base.win is None and getattr(builtins, "base", base) is base
            if not is_main and (options.get("type") or base.windowType) != "offscreen":
                raise GameError(SECOND_WINDOW)
            if base.pipe is None:
                base.makeDefaultPipe()
            if not is_main:
                return open_window(base, **options)
            self._choose_properties(options.get("props"), options.get("size"))
            self.buffer = open_window(base, **options | {"type": "offscreen", "size": self.size, "pipe": base.pipe})
            base.graphicsEngine.open_windows()
            if self.buffer is None or not self.buffer.is_valid():
                raise GameError(NO_OPENGL)
            return self.buffer

        def make_pipe(base: Any, printPipeTypes: bool | None = None) -> None:
            base.pipe = open_pipe(self.warnings.add)
            base.pipeList.append(base.pipe)

        def open_with_input(base: Any, *arguments: Any, **options: Any) -> Any:
            is_open = open_main(base, *arguments, **options)
            self._open_input(base)
            return is_open

        def hide_meter(base: Any, flag: bool) -> None:
            show_meter(base, flag)
            if base.frameRateMeter:
                base.frameRateMeter.get_display_region().active = False

        replacements = {
            "make_default_pipe": make_pipe,
            "open_main_window": open_with_input,
            "set_frame_rate_meter": hide_meter,
        }
        for name, replacement in replacements.items():
            for spelling in spellings(name):
                setattr(ShowBase, spelling, replacement)
        base_class._doOpenWindow = open_buffer
        base_class.setupMouseCB = lambda base, _: set_up_mouse(base, self._input)

    def _choose_properties(self, asked: WindowProperties | None, size: Size | None) -> None:
        self._properties = WindowProperties(asked or WindowProperties.get_default())
        self.size = self.size or _within_limits(size or (self._properties.has_size() and self._properties.size))
        self._properties.set_size(*self.size)
        self._properties.open, self._properties.foreground, self._properties.minimized = True, True, False

    def _open_input(self, base: Any) -> None:
        engine = base.graphicsEngine
        if self._input is not None:
            engine.remove_window(self._input)
        flags = GraphicsPipe.BF_require_callback_window
        self._input = engine.make_output(
            base.pipe, "input", 0, FrameBufferProperties(), self._properties, flags, self.buffer.gsg
        )
        self._input.create_input_device("keyboard_mouse")
        self._input.window_event, self._input.active = "", False
        self._input.request_properties(self._properties)
        engine.open_windows()
        base.setupMouse(self._input)
        self._announce()

    def _announce(self) -> None:
        taskMgr.add(lambda _: messenger.send("window-event", [self.buffer]), "window-event", sort=-1)

    def _request(self, _: object, properties: WindowProperties | None = None, **named: Any) -> None:
        asked = WindowProperties(**named) if properties is None else WindowProperties(properties)
        if asked.has_size():
            self.wanted_size = _within_limits(asked.size)
        asked.clear_size()
        before = WindowProperties(self._properties)
        self._properties.add_properties(asked)
        if self._properties != before:
            self._announce()

    def _warp(self, _: object, device: int, x: int, y: int) -> bool:
        self._input.get_input_device(0).set_pointer_in_window(x, y)
        self.has_warped = self._ever_warped = True
        return True

    def _give_buffers_the_methods_of_windows(self) -> None:
        for name in set(dir(GraphicsWindow)) - set(dir(GraphicsBuffer)):
            if name.islower() and not name.startswith("_"):
                for spelling in spellings(name):
                    forwarded = property(
                        lambda _, name=name: getattr(self._input, name),  # type: ignore[misc]
                        lambda _, value, name=name: setattr(self._input, name, value),  # type: ignore[misc]
                    )
                    replace_method(GraphicsBuffer, spelling, forwarded)
        own: dict[str, Any] = {
            "request_properties": lambda *given, **named: self._request(*given, **named),
            "move_pointer": lambda *given: self._warp(*given),
            "get_properties": lambda _: WindowProperties(self._properties),
            "properties": property(lambda _: WindowProperties(self._properties)),
            "get_keyboard_map": lambda _: _SameKeys(),
        }
        for name, replacement in own.items():
            replace_method(GraphicsBuffer, name, replacement)


class _SameKeys:
    """The keyboard map of a keyboard on which every key is where its name says."""

    def get_mapped_button(self, raw: Any) -> Any:
        return ButtonRegistry.ptr().find_button(raw) if isinstance(raw, str) else ButtonHandle(raw)

    def get_mapped_button_label(self, raw: Any) -> str:
        return str(raw)

    getMappedButton, getMappedButtonLabel = get_mapped_button, get_mapped_button_label


def _within_limits(size: Any) -> Size:
    width, height = (min(max(int(side), SMALLEST_SIDE), LARGEST_SIDE) for side in size or USUAL_SIZE)
    return width, height
