"""A game in a window: devices in, picture and sound out, and the screens on which the game waits."""

import gc
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from enum import Enum, auto

from direct.showbase.ShowBase import ShowBase

from beats import RATE, Simulation
from director.input.devices import Keyboard, Mouse, pointer_of, window_of
from director.input.gamepad import Gamepad
from director.play.bindings import COMMANDS, ON_BRIEFING, ON_DEBRIEF, WHILE_PAUSED, WHILE_REPLAYING, Bindings
from director.play.collector import young_collections_only
from director.play.game import Game
from director.play.input_state import InputState
from director.play.instant_replay import Highlight, Playback, highlights
from director.play.notices import Notices
from director.play.preferences import Preferences
from director.stage import Card, Panel, Prompt, Stage
from director.stage.audio_out import AudioOut
from director.stage.render.viewpoint import channel_prefix, view_of

GET_READY = 1.2  # s for which the game's own picture holds still after a replay
DEBRIEF_GUARD = 0.5  # s for which a debrief ignores the buttons that the player was busy pressing
OFFER_SECONDS = 12  # for which a new replay is offered; its key goes on working afterwards
RUNS_OFFERED = 16  # the latest runs, among which each frame looks for a new replay


class Mode(Enum):
    BRIEFING = auto()
    FLYING = auto()
    PAUSED = auto()
    REPLAYING = auto()
    GETTING_READY = auto()
    DEBRIEF = auto()


BUTTONS = {
    Mode.BRIEFING: COMMANDS | ON_BRIEFING,
    Mode.PAUSED: COMMANDS | WHILE_PAUSED,
    Mode.REPLAYING: COMMANDS | WHILE_REPLAYING,
    Mode.DEBRIEF: COMMANDS | ON_DEBRIEF,
}


class GameWindow:
    """Call `frame` once a frame until `is_left`, then `close`.

    `begin` makes the simulation, and again on a restart. It is told how many games have been left from a debrief.
    """

    def __init__(
        self,
        base: ShowBase,
        begin: Callable[[int], Simulation],
        preferences: Preferences,
        *,
        on_autopilot: bool = False,
        with_briefing: bool = False,
        leave_label: str = "Quit",
    ) -> None:
        self.preferences, self._begin = preferences, begin
        self._games_finished = 0
        self._start_game(on_autopilot)
        self._scene = self.game.simulation.scene
        layout = window_of(base).get_keyboard_map()
        self.bindings = Bindings(self._scene, lambda key: layout.get_mapped_button(key).name if layout else key)
        self.notices = Notices(self.bindings, leave_label)
        self.is_left = False
        self.keyboard, self.mouse, self.gamepad = Keyboard(base), Mouse(window_of(base)), Gamepad(base)
        self._base, self._window = base, window_of(base)
        self._had_focus = self._has_focus()
        self._still: object = None  # how the still picture was drawn
        self._prepared: Stage | None = None
        self._playback: Playback | None = None
        self._after_replay = Mode.GETTING_READY
        self._enter(Mode.BRIEFING if with_briefing and self._scene.briefing else Mode.FLYING)
        self._while_flying = ExitStack()
        self._while_flying.enter_context(young_collections_only())

    @property
    def is_paused(self) -> bool:
        """Whether nothing moves until the player does something."""
        return self.mode in (Mode.BRIEFING, Mode.PAUSED, Mode.DEBRIEF)

    def frame(self, seconds: float, stage: Stage, audio: AudioOut) -> None:
        if stage is not self._prepared:
            self._prepare(stage)
        mode = self.mode
        self._follow_conversation(stage)
        self._read_devices()
        self._advance(seconds if self.mode is mode else 0.0)
        if is_moving := self.mode in (Mode.FLYING, Mode.REPLAYING):
            stage.note_frame(seconds)
        moment, camera, look = self.game.moment, "player", self.game.look
        if self._playback and self._scene.instant_replay:
            moment, camera, look = self._playback.moment, self._scene.instant_replay.camera, (0.0, 0.0)
        audio.volume, audio.muted = self.preferences.volume, self.preferences.is_muted
        audio.update(moment.take, moment.exact_tick, speed=float(is_moving), listener=channel_prefix(camera))
        stage.shows_inset, stage.on_gamepad = self.preferences.inset, self.gamepad.is_connected
        stage.shows_marker = self._playback is None  # A replay's camera has found the action already.
        stage.shows_hud = self.mode not in (Mode.BRIEFING, Mode.DEBRIEF)
        stage.show(moment, camera, look, panels=self._panels())
        still, self._still = self._still, None if is_moving else (stage.quality, *self._window.get_size())
        if not is_moving and still == self._still:
            stage.hold()

    def close(self) -> None:
        self._while_flying.close()
        self.keyboard.close()
        self.mouse.capture(False)

    def _start_game(self, on_autopilot: bool) -> None:
        self.inputs = InputState(self.preferences)
        self.game = Game(self._begin(self._games_finished), self.inputs, on_autopilot=on_autopilot)
        take = self.game.simulation.take
        self._debriefs_seen = len(take.cues_named("debrief"))
        self._replayed_to = take.ticks  # replays that end by this tick need no more offering

    def _prepare(self, stage: Stage) -> None:
        self._prepared = stage
        stage.prepare(self.game.moment)
        if self._scene.instant_replay:
            view_of(self.game.moment, self._scene.instant_replay.camera)  # refuses a wrong name now, and not mid-game

    def _advance(self, seconds: float) -> None:
        self._seconds_in_mode += seconds
        if self.mode is Mode.FLYING:
            self.game.advance(seconds)
            seen, self._debriefs_seen = self._debriefs_seen, len(self.game.simulation.take.cues_named("debrief"))
            if self._debriefs_seen > seen and not self.game.on_autopilot:
                self._enter(Mode.DEBRIEF)
        elif self._playback:
            self._playback.advance(seconds)
            if self._playback.progress >= 1:
                self._enter(self._after_replay)
        elif self.mode is Mode.GETTING_READY and self._seconds_in_mode >= GET_READY:
            self._enter(Mode.FLYING)
        self.notices.advance(seconds, is_flying=self.mode is Mode.FLYING)

    def _panels(self) -> Sequence[Panel | Card | Prompt]:
        notices, take = self.notices, self.game.simulation.take
        notices.on_gamepad = self.gamepad.is_connected
        if self.mode is Mode.BRIEFING and self._scene.briefing:
            return notices.briefing(self._scene.briefing)
        if self.mode is Mode.PAUSED:
            return notices.pause_screen(self.preferences, has_replay=bool(self._highlights()))
        if self.mode is Mode.DEBRIEF:
            return notices.debrief(take.cues_named("debrief")[-1], len(self._highlights()))
        if self._playback:
            return notices.replay(self._playback.progress)
        if self.mode is Mode.GETTING_READY:
            return notices.get_ready(1 - self._seconds_in_mode / GET_READY)
        since = max(take.ticks - OFFER_SECONDS * RATE, self._replayed_to)
        latest = highlights(take.runs[-RUNS_OFFERED:], self._scene.instant_replay)
        is_offering = any(since < highlight.stop <= take.ticks for highlight in latest)
        return notices.panels(self.game.on_autopilot, offers_replay=is_offering)

    def _highlights(self) -> list[Highlight]:
        return highlights(self.game.simulation.take.runs, self._scene.instant_replay)

    def _follow_conversation(self, stage: Stage) -> None:
        """The pointer is free while a menu is open."""
        is_choosing = self.mode is Mode.FLYING and self.game.simulation.sequencer.choice is not None
        if self.mouse.is_captured == (self.is_paused or is_choosing):
            self.mouse.capture(not self.mouse.is_captured)
        if is_choosing:
            self.game.dialogue.hover(pointer_of(self._base), stage.option_at)
            self.game.dialogue.tilt(self.gamepad.steering[1])

    def _read_devices(self) -> None:
        had_gamepad = self.gamepad.is_connected
        for button, is_down in (*self.keyboard.events(), *self.gamepad.events()):
            self._press(button) if is_down else self.inputs.release(button)
        self.inputs.tilt(self.gamepad.steering, self.gamepad.looking)
        motion = self.mouse.motion()
        if self.mode is Mode.FLYING:
            self.inputs.move_mouse(*motion)

        has_focus = self._has_focus()
        is_away = (self._had_focus and not has_focus) or (had_gamepad and not self.gamepad.is_connected)
        if is_away and not self.is_paused:
            self._enter(Mode.DEBRIEF if self._playback and self._after_replay is Mode.DEBRIEF else Mode.PAUSED)
        self._had_focus = has_focus

    def _press(self, button: str) -> None:
        action = self.bindings.held.get(button)
        if self.mode is Mode.FLYING and self.game.dialogue.press(button) and action != "skip":
            return
        if self.mode is Mode.DEBRIEF and self._seconds_in_mode < DEBRIEF_GUARD:
            return
        if self.mode is Mode.BRIEFING and action and action.startswith("stick "):  # steering starts the game too
            self._enter(Mode.FLYING)
        if command := BUTTONS.get(self.mode, self.bindings.commands).get(button):
            self._obey(command)
        elif action and self.mode not in BUTTONS:
            self.inputs.press(button, action)

    def _obey(self, command: str) -> None:
        match command.split():
            case ["pause"]:
                self._enter(Mode.FLYING if self.mode is Mode.PAUSED else Mode.PAUSED)
            case ["fly"]:
                self._enter(Mode.FLYING)
            case ["fly_on"]:
                self._enter(Mode.GETTING_READY)
            case ["leave"]:
                self.is_left = True
            case ["restart"]:
                self._games_finished += self.mode is Mode.DEBRIEF
                self._start_game(self.game.on_autopilot)
                gc.collect()
                self._enter(Mode.FLYING)
            case ["replay"]:
                self._replay(self._highlights() if self.mode is Mode.DEBRIEF else self._highlights()[-1:])
            case ["replay", number]:
                self._replay(self._highlights()[int(number) - 1 : int(number)])
            case ["end_replay"]:
                self._enter(self._after_replay)
            case ["autopilot"]:
                self.game.on_autopilot = not self.game.on_autopilot
            case ["legend"]:
                self.notices.toggle_legend()
            case ["inset"] if self._scene.inset is None:
                pass
            case _:
                self.notices.say(self.preferences.change(command))

    def _replay(self, chosen: Sequence[Highlight]) -> None:
        if not chosen:
            if self._scene.instant_replay:
                self.notices.say("Nothing to replay yet")
            return
        self._after_replay = self.mode if self.is_paused else Mode.GETTING_READY
        self._replayed_to = max(self._replayed_to, chosen[-1].stop)
        self._enter(Mode.REPLAYING)
        self._playback = Playback(self.game.simulation.take, chosen)

    def _enter(self, mode: Mode) -> None:
        self.mode, self._seconds_in_mode, self._playback = mode, 0.0, None
        self._still = None
        if self.mouse.is_captured == self.is_paused:
            self.mouse.capture(not self.is_paused)
        if mode in BUTTONS:
            self.inputs.let_go()  # a key that comes up in another window is never heard of

    def _has_focus(self) -> bool:
        properties = self._window.get_properties()
        return bool(properties.foreground and not properties.minimized)
