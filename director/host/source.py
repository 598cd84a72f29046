"""Turns a command's `--game`, with its other options, into a running game and its take."""

import re
import tempfile
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from beats import RATE, Take, first_difference, load_take, save_take
from beats.simulation.simulation import PATIENCE, require_length, why_none_completed
from beats.takes.difference import Difference
from beats.testing.evidence import opening_command
from director.host.game import Game
from director.host.protocol import GameError, Launch, Size
from director.host.takes import playthrough_of
from director.terminal import progress_bar, warn
from media.pcm import SOUND

USUAL_LENGTH = 10  # s that a game plays for if no story starts in it
TAIL = 1  # s that it plays on after its story
STEP = RATE // 2  # frames between looks at how far it has got
TOLERANCE = 1e-3  # in each channel's own unit
HOW_TO_START = " To start one at once, add --start SEQUENCE."
_PLAIN_TIME = re.compile(r"\s*(\d+\.?\d*|\.\d+)\s*([st]?)\s*")


@dataclass
class GameSource:
    """With `take_file`, the game is played again on that take's input. Without it, nobody touches the controls."""

    launch: Launch
    take_file: Path | None = None
    seconds: float | None = None

    def __post_init__(self) -> None:
        if self.seconds is not None:
            require_length(self.seconds)

    @cached_property
    def saved(self) -> Take | None:
        if self.take_file is None:
            return None
        take = load_take(self.take_file)
        playthrough_of(take)
        return take

    def open(self, size: Size | None = None) -> Game:
        """The game, at its first frame."""
        launch = replace(self.launch, size=size)
        return Game(launch) if self.saved is None else Game.replaying(launch, self.saved)

    def play(self, size: Size | None = None, *, beat: str | None = None, times: Collection[str] = ()) -> Game:
        """The game, played to its end: that of the saved take, of `seconds`, or else of its story.

        It plays at least as far as `times`. If `beat` does not come by itself, its sequence is started.
        """
        game = self.open(size)
        try:
            with progress_bar(f"Playing {self.launch.file}", self._frames) as progress:
                self._play(game, max(map(_frames_until, times), default=0), progress)
            if self.launch.start is not None and self.saved is None:
                _require_start(game)
            if game.ending and (game.ending.is_refusal or (game.launch.start is not None and not game.take.runs)):
                raise game.ending.as_error()  # there is nothing of what was asked for
            owner = next((name for name, beats in game.take.log.beat_names.items() if beat in beats), None)
            is_missed = not any(run.sequence == owner for run in game.take.runs)
            if owner is not None and is_missed and self.saved is None and self.launch.start is None:
                game.close()
                return replace(self, launch=replace(self.launch, start=owner)).play(size, times=times)
        except BaseException:
            game.close()
            raise
        return game

    def require_success(self, game: Game) -> None:
        """The take of a game that failed is kept aside, so that a film cut short never replaces a whole one."""
        if game.ending is not None and game.ending.is_failure:
            path = Path(tempfile.mkdtemp(prefix="director-")) / "failed.take"
            save_take(game.take, path)
            command = opening_command(game.take, game.ticks - 1, path)
            raise GameError(f"{game.ending.message}\n  What was played until then is kept. To scrub it: {command}")

    def report_on(self, game: Game) -> None:
        """Warn of anything about the play that the user would not expect."""
        if game.ending is not None and not game.ending.is_failure:
            warn(f"{game.ending.message} The take ends there, at {game.take.seconds:.2f} s.")
        elif not (game.ending or self.saved or self.seconds) and (reason := why_none_completed(game.take)):
            warn(reason + HOW_TO_START * (not game.take.runs))
        if self.saved is not None and (difference := parting(self.saved, game.take)):
            warn(f"The game no longer plays as it did when {self.take_file} was recorded. {difference}")

    @property
    def _frames(self) -> int | None:
        if self.saved is not None:
            return self.saved.ticks
        return None if self.seconds is None else max(round(self.seconds * RATE), 1)

    def _play(self, game: Game, at_least: int, progress: Callable[[float], object]) -> None:
        limit = self._frames or max(PATIENCE * RATE, at_least)
        while game.ending is None and game.ticks < limit:
            if self._frames is None and game.ticks >= at_least and is_story_over(game.take):
                return
            game.advance(min(STEP - game.ticks % STEP, limit - game.ticks))
            progress(game.ticks)


def _require_start(game: Game) -> None:
    """A short play can end while the game is still waiting for the sequence. Play on, to say why it never began."""
    if game.take.runs or game.ending:
        return
    seconds = game.take.seconds
    while game.ending is None and not game.take.runs:  # the game refuses by itself if it waits too long
        game.advance(STEP)
    if game.ending is None:
        raise GameError(f"The sequence {game.launch.start!r} had not started after {seconds:.2f} s. Raise --seconds.")


def is_story_over(take: Take) -> bool:
    if not take.runs:
        return take.seconds >= USUAL_LENGTH
    first_runs = {run.sequence: run for run in reversed(take.runs)}.values()  # a story may repeat for ever
    return all(run.outcome != "running" and run.end + TAIL * RATE <= take.ticks for run in first_runs)


def parting(before: Take, after: Take) -> Difference | None:
    """Where two plays of a game first differ, as far as both go."""
    names = [name for name in before.stored if name in after.stored and name not in (SOUND, "camera.fov")]
    until = min(before.ticks, after.ticks) - 2  # on its last tick a take may lack what the next frame put there
    return first_difference(before, after, until=until, channels=names, tolerance=TOLERANCE) if until >= 0 else None


def _frames_until(time: str) -> int:
    """A time that names a beat or a cue gives 0, since the whole story is played anyway."""
    match = _PLAIN_TIME.fullmatch(time)
    if match is None:
        return 0
    seconds = float(match[1]) / (RATE if match[2] == "t" else 1)
    if seconds:
        require_length(seconds)
    return int(seconds * RATE) + 2
