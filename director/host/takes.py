"""A game's take. Besides the log and the channels it holds the input, the sound and the lines that were spoken."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from pydantic import TypeAdapter, ValidationError

from beats import RATE, Take, TakeError
from beats.arrays import Array
from beats.takes.channels import GAME_TIME
from beats.takes.take import Log
from director.host.protocol import Input, Launch, Size, Spoken, Update
from media.pcm import SOUND

GAME = "game"  # the constant that holds a `Playthrough`
FIRST_CAPACITY = 1024  # ticks


@dataclass
class Playthrough:
    """How a game was played. It never says which game, since only `--game` may name code to run."""

    size: Size | None = None
    start: str | None = None
    answers: tuple[str, ...] | None = None
    is_y_up: bool = False
    input: list[Input] = field(default_factory=list)


_PLAYTHROUGH = TypeAdapter(Playthrough)
_SPOKEN = TypeAdapter(list[Spoken])


def is_of_a_game(take: Take) -> bool:
    return isinstance(take.constants.get(GAME), dict) and "input" in take.constants[GAME]


def playthrough_of(take: Take) -> Playthrough:
    if not is_of_a_game(take):
        raise TakeError("This take was not recorded with --game, so it holds no input with which to play a game again.")
    return _validated(_PLAYTHROUGH, take.constants[GAME])


def spoken_in(take: Take) -> list[Spoken]:
    return _validated(_SPOKEN, take.constants[GAME].get("spoken", []))


def without_sound(take: Take) -> Take:
    """A copy that is cheap to send to another process."""
    return Take(take.log, {name: rows for name, rows in take.stored.items() if name != SOUND})


def _validated(adapter: TypeAdapter[Any], value: object) -> Any:
    try:
        return adapter.validate_python(value)
    except ValidationError as error:
        first = error.errors()[0]
        raise TakeError(f"The take is damaged: game.{'.'.join(map(str, first['loc']))}: {first['msg']}.") from error


class GrowingTake:
    """Builds a take from a game's updates."""

    def __init__(self, name: str, launch: Launch) -> None:
        answers = None if launch.answers is None else list(launch.answers)
        self._game: dict[str, Any] = {"start": launch.start, "answers": answers, "input": [], "spoken": []}
        self._stored: dict[str, Array] = {}
        self._columns: dict[str, tuple[Array, int]] = {}  # each with the number of its rows that are filled
        self.take = Take(Log(name, launch.seed, constants={GAME: self._game}), self._stored)
        self.take.game_file = str(launch.file)

    def note_input(self, events: list[Input]) -> None:
        self._game["input"] += map(list, events)

    def apply(self, update: Update) -> None:
        log, before = self.take.log, self.take.ticks
        rows = update.rows | {GAME_TIME: (before, np.arange(before, update.ticks) / RATE)}
        for name in dict.fromkeys([*self._columns, *rows]):
            if update.ticks:
                self._extend(name, update.ticks, *rows.get(name, (update.ticks, None)))
        log.cues += update.story.cues
        spoken = {index: list(line) for index, line in update.spoken.items()}
        lists: Any = (log.runs, update.story.runs), (log.claims, update.story.claims), (self._game["spoken"], spoken)
        for items, fresh in lists:
            for index in sorted(fresh):
                items[index : index + 1] = [fresh[index]]
        for name, value in update.story.fields.items():
            setattr(log, name, value)
        self._game |= {"size": update.size and list(update.size), "is_y_up": update.is_y_up}

    def _extend(self, name: str, ticks: int, first: int, fresh: Array | None) -> None:
        """Where a channel has no rows it holds the nearest that it has, but sound falls silent."""
        if name not in self._columns:
            assert fresh is not None
            self._columns[name] = np.zeros((0, *fresh.shape[1:]), fresh.dtype), 0
        rows, filled = self._columns[name]
        kind = rows.dtype if fresh is None else np.result_type(rows, fresh)
        if ticks > len(rows) or kind != rows.dtype:
            rows, old = np.zeros((max(2 * ticks, FIRST_CAPACITY), *rows.shape[1:]), kind), rows
            rows[:filled] = old[:filled]
        if name != SOUND and filled < ticks:
            rows[filled:ticks] = rows[filled - 1] if filled or fresh is None else fresh[0]
        if fresh is not None and fresh.shape[1:] == rows.shape[1:]:
            rows[first : first + len(fresh)] = fresh
        self._columns[name], self._stored[name] = (rows, ticks), rows[:ticks]
