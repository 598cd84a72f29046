"""`open_game`: plays an unchanged Panda3D program with no window, records it, and draws any frame of it."""

from __future__ import annotations

import math
import os
import signal
import weakref
from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import replace
from operator import attrgetter
from pathlib import Path
from typing import Any

from beats import RATE, Take, load_take
from beats.arrays import Array
from beats.clock import SLACK, whole_ticks
from beats.takes.times import tick_of
from director.camera.view import View
from director.host.keys import key_events
from director.host.launching import checked, name_of
from director.host.process import GameProcess
from director.host.protocol import (
    HISTORY_CAP,
    PATIENCE,
    STARTING_PATIENCE,
    Answer,
    Ending,
    GameError,
    Input,
    Launch,
    Offsets,
    Picture,
    Size,
    Update,
)
from director.host.takes import GrowingTake, playthrough_of

LONGEST_PLAY = 6 * 3600  # s
SPARE_PATIENCE = 20.0  # s; the game's own process notices a hang first, unless the hang holds Python's lock
_TICK = attrgetter("tick")


def open_game(
    file: str | os.PathLike[str],
    *,
    size: Size | None = None,
    seed: int = 0,
    start: str | None = None,
    replay: Take | str | os.PathLike[str] | None = None,
    arguments: Iterable[str] = (),
    patience: float = PATIENCE,
    history: float = HISTORY_CAP,
) -> Game:
    """Start the script `file` in its own process, and return once it has played its first frame.

    with open_game("main.py", size=(320, 240)) as game:
        game.press("arrow_up")
        game.play(4)
        pixels = game.frame(1.5)

    `start` names a sequence to start at once. `replay` is a take whose seed and input are used again.
    `patience` is the seconds that one frame may take, and `history` is the megabytes kept for rewinding.
    """
    launch = Launch(Path(file), size, seed, start, tuple(map(str, arguments)), patience, history)
    if replay is None:
        return Game(launch)
    return Game.replaying(launch, replay if isinstance(replay, Take) else load_take(Path(replay)))


class Game:
    """A running game. Frame n is at n / 60 s, and is tick n of `take`."""

    status: Update  # the latest
    _process: GameProcess

    def __init__(
        self,
        launch: Launch,
        inputs: Iterable[Input] = (),
        process: GameProcess | None = None,
    ) -> None:
        self.launch = checked(launch)
        self.inputs = sorted(inputs, key=_TICK)  # all that was pressed, and all that is still to be replayed
        self.ending: Ending | None = None
        self.files = {self.launch.file}  # its source files
        self.ticks = 0
        self._is_closed = False
        # It is given each change to the take, and must call it in the thread that reads the take.
        self.deliver: Callable[[Callable[[], None]], object] = lambda change: change()
        self._understudy: Game | None = None
        self._start(process or GameProcess())
        if (ending := self.ending) and not self.ticks:
            if ending.lacks_a_file and Path.cwd() != self.launch.file.parent:  # its paths may start where we are
                self._start(GameProcess(), runs_in_own_folder=False)
            if not self.ticks:
                self.close()
                raise ending.as_error()
        if self.launch.size is None and self.status.wanted_size not in (None, self.status.size):
            self._start(GameProcess(), size=self.status.wanted_size)  # a buffer cannot be resized

    @classmethod
    def replaying(cls, launch: Launch, take: Take) -> Game:
        played = playthrough_of(take)
        launch = replace(launch, seed=take.seed, start=played.start, answers=played.answers)
        return cls(replace(launch, size=launch.size or played.size), played.input)

    def __enter__(self) -> Game:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the game's process. The take stays."""
        self._is_closed = True
        self._process.close()
        if self._understudy is not None:
            self._understudy.close()

    @property
    def take(self) -> Take:
        """It grows as the game is played."""
        return self._growing.take

    @property
    def notices(self) -> list[str]:
        """A sentence for each thing in this game that cannot be rewound or drawn."""
        return [*self.status.notices, *self.status.warnings]

    @property
    def is_running(self) -> bool:
        """Whether its process is still there, as it is after an exception but not after a crash or a hang."""
        return not self._process.is_closed

    def press(self, key: str) -> None:
        """Hold a key or a mouse button down from the next frame on."""
        self.send(key_events(self.ticks, key, is_down=True))

    def release(self, key: str) -> None:
        self.send(key_events(self.ticks, key, is_down=False))

    def tap(self, key: str) -> None:
        """Press a key, play a frame, release it, and play another."""
        for change in (self.press, self.release):
            change(key)
            self.play(1 / RATE)

    def answer(self, text: str) -> None:
        """Give this answer to the choice that is open, and play a frame."""
        self._call("require_on_offer", str(text))
        self.send([Input(self.ticks, "answer", text)])
        self.play(1 / RATE)

    def type(self, text: str) -> None:
        """Type into whatever has the keyboard's focus, in the next frame."""
        self.send([Input(self.ticks, "type", text)])

    def point(self, x: float, y: float) -> None:
        """Put the pointer at (x, y), in pixels from the top left of the picture."""
        width, height = self.status.size or (1, 1)
        self.send([Input(self.ticks, "point", "", *_finite((x + 0.5) / width, (y + 0.5) / height))])

    def move(self, right: float, down: float) -> None:
        """Move the mouse by so many pixels, as for looking round."""
        self.send([Input(self.ticks, "move", "", *_finite(right, down))])

    def send(self, events: Iterable[Input]) -> None:
        """Add input for the next frame."""
        at = bisect_left(self.inputs, self.ticks + 1, key=_TICK)
        self.inputs[at:at] = [event._replace(tick=self.ticks) for event in events]

    def play(self, seconds: float) -> None:
        """Let so many seconds of the game pass, as fast as it can run. Raises `GameError` if the game ends."""
        if isinstance(seconds, str) or not 0 <= seconds <= LONGEST_PLAY:
            raise GameError(f"A game plays for 0 to {LONGEST_PLAY} seconds, not {seconds!r}.")
        self.advance(whole_ticks(seconds * RATE))
        if self.ending is not None:
            raise self.ending.as_error()

    def advance(self, frames: int) -> None:
        """Play so many frames. If the game ends meanwhile, `ending` says how."""
        if frames > 0 and self.ending is None:
            first, stop = (bisect_left(self.inputs, tick, key=_TICK) for tick in (self.ticks, self.ticks + frames))
            events, growing = self.inputs[first:stop], self._growing
            self.deliver(lambda: growing.note_input(events))
            self._call("advance", frames, events)

    def frame(self, seconds: float | str | None = None) -> Array:
        """The picture at a time that has been played, or else now, as height × width × RGB bytes, top row first.

        The time may be written as for the command line, such as `"turn:0.5"`.
        """
        if isinstance(seconds, str):
            seconds = tick_of(self.take, seconds) / RATE
        tick = self.ticks - 1 if seconds is None else seconds * RATE
        if not -SLACK <= tick <= self.ticks - 1 + SLACK:
            raise GameError(f"There is no frame at {seconds!r} s. The game has played {(self.ticks - 1) / RATE:g} s.")
        return self.picture(round(tick) if abs(tick - round(tick)) < SLACK else tick).pixels()

    def picture(self, tick: float, view: View | None = None, *, has_hud: bool = True, moved: Offsets = ()) -> Picture:
        """Draw `tick`, which may lie between two frames, through the game's camera or from `view`."""
        return self._call_about(tick, "draw", min(tick, self.ticks - 1), view, has_hud, moved)

    def pick(self, tick: float, x: float, y: float, view: View | None = None) -> str | None:
        """Follow the model that is seen at (x, y), as fractions of the picture. Returns its name in the take."""
        return None if self._process.is_closed else self._call_about(tick, "pick", tick, view, x, y)

    def follow(self, node: str) -> str:
        """Add a node's `.position` and `.hpr` to the take, for the past too, and return the name that they have.

        `node` is the name of a variable or of a node, or a pattern as for `NodePath.find`.
        """
        return self._call("follow", node)

    def evaluate(self, expression: str) -> Any:
        """The value of a Python expression in the game's script, as numbers, text, lists and mappings."""
        return self._call("evaluate", expression)

    def run(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """Call a function of an installed module in the game's process. Its arguments and result are pickled."""
        return self._call("call", function, *arguments)

    def assets(self) -> list[str]:
        """The image and sound files that the game has loaded."""
        return self._call("assets") if self.is_running else []

    def _start(self, process: GameProcess, **changes: Any) -> None:
        if changes:
            self._process.close()
        self.launch, self.ending, self._process = replace(self.launch, **changes), None, process
        weakref.finalize(self, process.close)
        self._growing = GrowingTake(name_of(self.launch.file), self.launch)
        self._exchange(self.launch)

    def _call_about(self, tick: float, name: str, *arguments: object) -> Any:
        """If the game's process has gone, another plays the same input as far as `tick`."""
        if tick < self.status.first_kept:
            raise GameError(
                f"The frames before {self.status.first_kept / RATE:.2f} s are forgotten. "
                f"The history is limited to {self.launch.history:g} MB, and to the game's present window."
            )
        if not self._process.is_closed or self._is_closed:
            return self._call(name, *arguments)
        self._understudy = understudy = self._understudy or Game(self.launch, self.inputs)
        understudy.advance(min(math.ceil(tick) + 1, self.ticks) - understudy.ticks)
        return understudy._call(name, *arguments)

    def _call(self, name: str, *arguments: object) -> Any:
        if self._process.is_closed:
            raise GameError("The game is closed.") if self._is_closed or not self.ending else self.ending.as_error()
        answer = self._exchange((name, arguments))
        if answer is None and name != "advance" and self.ending is not None:
            raise self.ending.as_error()
        if answer is not None and answer.error is not None:
            raise GameError(answer.error)
        return answer and answer.value

    def _exchange(self, message: object) -> Answer | None:
        """None if the process has gone."""
        patience = self.launch.patience * STARTING_PATIENCE + SPARE_PATIENCE
        try:
            for reply in self._process.exchange(message, patience):
                if isinstance(reply, Answer):
                    return reply
                self._note(reply)
        except BaseException:  # such as Ctrl-C, after which the next answer would be taken for another call's
            self.close()
            raise
        if self.ending is None:
            self.ending = _sudden_ending(self.launch.file, self._process.status(), self.ticks, patience)
        self._process.close()
        return None

    def _note(self, update: Update) -> None:
        growing = self._growing
        self.status, self.ticks, self.ending = update, update.ticks, update.ending
        self.files = self.files | set(update.files)
        self.deliver(lambda: growing.apply(update))


def _finite(*numbers: float) -> tuple[float, ...]:
    if not all(map(math.isfinite, numbers)):
        raise GameError("The pointer's place must be finite numbers.")
    return tuple(map(float, numbers))


def _sudden_ending(file: Path, status: int | None, ticks: int, patience: float) -> Ending:
    when = f"after {ticks / RATE:.2f} s" if ticks else "before its first frame"
    if status is None:
        return Ending(f"{file}: The game hung {when}, and was stopped after {patience:g} s.")
    if status < 0 and (name := signal.strsignal(-status)):  # Python has printed where each of its threads was
        return Ending(f"{file}: The game's process crashed {when}: {name}.")
    return Ending(f"{file}: The game's process ended {when}, with status {status}.", bool(status) or not ticks)
