"""A game in a window: devices in, picture and sound out, and the pause screen."""

import gc
from collections.abc import Callable
from contextlib import ExitStack

from direct.showbase.ShowBase import ShowBase

from beats import Simulation
from director.play.bindings import COMMANDS, WHILE_PAUSED, Bindings
from director.play.collector import young_collections_only
from director.play.devices import Gamepad, Keyboard, Mouse, window_of
from director.play.game import Game
from director.play.input_state import InputState
from director.play.notices import Notices
from director.play.preferences import Preferences
from director.stage import Stage
from director.stage.audio_out import AudioOut


class GameWindow:
    """Call `frame` once a frame until `is_left`, then `close`. `begin` makes the simulation, and again on a restart."""

    def __init__(
        self,
        base: ShowBase,
        begin: Callable[[], Simulation],
        preferences: Preferences,
        *,
        on_autopilot: bool = False,
        leave_label: str = "Quit",
    ) -> None:
        self.preferences = preferences
        self.inputs = InputState(preferences)
        self.game = Game(begin(), self.inputs, on_autopilot=on_autopilot)
        self.bindings = Bindings(self.game.simulation.scene.bound_actions)
        self.notices = Notices(self.bindings, leave_label)
        self.is_paused = self.is_left = False
        self.keyboard, self.mouse, self.gamepad = Keyboard(base), Mouse(window_of(base)), Gamepad(base)
        self._window, self._begin = window_of(base), begin
        self._had_focus = self._has_focus()
        self._still: object = None  # how the paused picture was drawn
        self.mouse.capture(True)
        self._while_flying = ExitStack()
        self._while_flying.enter_context(young_collections_only())

    def frame(self, seconds: float, stage: Stage, audio: AudioOut) -> None:
        self._read_devices()
        if not self.is_paused:
            self.game.advance(seconds)
            self.notices.advance(seconds)
            stage.note_frame(seconds)
        moment = self.game.moment
        audio.volume, audio.muted = self.preferences.volume, self.preferences.is_muted
        audio.update(moment.take, moment.exact_tick, speed=0.0 if self.is_paused else 1.0)
        if self.is_paused:
            panels = self.notices.pause_screen(self.preferences, self.gamepad.is_connected)
        else:
            panels = self.notices.panels(self.game.on_autopilot, self.gamepad.is_connected)
        stage.show(moment, look=self.game.look, panels=panels)
        still, self._still = self._still, (stage.quality, *self._window.get_size()) if self.is_paused else None
        if self.is_paused and still == self._still:
            stage.hold()

    def close(self) -> None:
        self._while_flying.close()
        self.keyboard.close()
        self.mouse.capture(False)

    def _read_devices(self) -> None:
        had_gamepad = self.gamepad.is_connected
        for button, is_down in (*self.keyboard.events(), *self.gamepad.events()):
            if not is_down:
                self.inputs.release(button)
            elif self.is_paused and button in WHILE_PAUSED:
                self._obey(WHILE_PAUSED[button])
            elif button in (COMMANDS if self.is_paused else self.bindings.commands):
                self._obey(COMMANDS[button])
            elif button in self.bindings.held and not self.is_paused:
                self.inputs.press(button, self.bindings.held[button])
        self.inputs.tilt(self.gamepad.steering, self.gamepad.looking)
        self.inputs.move_mouse(*self.mouse.motion())

        has_focus = self._has_focus()
        if (self._had_focus and not has_focus) or (had_gamepad and not self.gamepad.is_connected):
            self._pause(True)
        self._had_focus = has_focus

    def _obey(self, command: str) -> None:
        match command:
            case "pause":
                self._pause(not self.is_paused)
            case "leave":
                self.is_left = True
            case "restart":
                self.inputs = InputState(self.preferences)
                self.game = Game(self._begin(), self.inputs, on_autopilot=self.game.on_autopilot)
                gc.collect()
                self._pause(False)
            case "autopilot":
                self.game.on_autopilot = not self.game.on_autopilot
            case "legend":
                self.notices.toggle_legend()
            case _:
                self.notices.say(self.preferences.change(command))

    def _pause(self, is_paused: bool) -> None:
        self.is_paused = is_paused
        self.mouse.capture(not is_paused)
        self.inputs.let_go()  # a key that comes up in another window is never heard of

    def _has_focus(self) -> bool:
        properties = self._window.get_properties()
        return bool(properties.foreground and not properties.minimized)
