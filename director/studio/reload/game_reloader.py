"""Runs a game again on its recorded input when its source is saved."""

from collections.abc import Mapping
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from beats import RATE, Cue, Take
from beats.story.cues import CHOICE_CUE, CHOSEN_CUE
from beats.tracebacks import describe_failure
from director.host.game import Game
from director.host.process import GameProcess
from director.host.protocol import GameError, Input
from director.overrides import Overrides
from director.studio.reload.sources import Watcher
from director.studio.reload.trial import Trial
from director.studio.reload.worker import in_a_thread

LONGEST_OVERRUN = 120 * RATE  # frames by which a rerun may outlast the old take, to finish what that finished
STEP = RATE // 2  # frames


class GameReloader:
    def __init__(self, game: Game) -> None:
        self.watcher, self.trial = Watcher(game.files), Trial()
        self.was_own_edit = False  # whether the last rerun tried an edit from the studio
        self._spare: GameProcess | None = GameProcess()  # it loads the engine ahead of the next save
        self._job: tuple[Future[Game], GameProcess] | None = None

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def start(
        self,
        old: Game,
        branches: Mapping[tuple[str, str], int],
        until: int | None = None,
        answers: list[str] | None = None,
    ) -> None:
        """Play the input of `old` again, as far as it got or `until` so many frames, perhaps with new `answers`."""
        self._cancel()
        process, self._spare = self._spare or GameProcess(), None
        ticks = old.take.ticks if until is None else until
        inputs = [event for event in old.inputs if event.tick < ticks]
        finished, reached = _finished(old.take), _reached(old.take)
        choices = _choices(old.take) if answers is None else []
        launch = replace(old.launch, overrides=Overrides(self.trial.drafts, dict(branches)))
        self._start_again = partial(self.start, old, branches, until, answers)
        if answers is not None:
            launch, inputs = replace(launch, answers=tuple(answers)), _without_answers(inputs, old.take)
        had_ended = old.ending is not None and until is None

        def play() -> Game:
            game = Game(launch, inputs, process)
            stop = ticks + had_ended  # the frame that failed may be mended
            while not game.ending and game.ticks < stop:
                game.advance(min(STEP, stop - game.ticks))
                _answer_as_before(game, choices)
            while until is None and not game.ending and game.ticks < ticks + LONGEST_OVERRUN:
                if not (_is_behind(game.take, finished, reached) and _answer_as_before(game, choices)):
                    break
                game.advance(STEP)
            if game.ending and game.ending.is_failure and game.ticks < ticks:
                game.close()
                raise GameError(game.ending.message)
            return game

        self._job = in_a_thread(play), process

    def poll(self) -> Game | None:
        """The new game, once it is ready. Raises the error of one that failed, unless an edit is refused for it."""
        if self._job is None or not self._job[0].done():
            return None
        (job, _), self._job = self._job, None
        self._spare = GameProcess()
        self.was_own_edit = bool(self.trial.drafts)
        if self.was_own_edit and (error := job.exception()):
            self.trial.end(describe_failure(error))
        elif self.trial.end(None):
            return job.result()
        else:  # a file changed meanwhile, so the edit was not written
            job.result().close()
            self._start_again()
        return None

    def watch(self, game: Game) -> None:
        if not game.files <= self.watcher.files:
            self.watcher.add(game.files)

    def close(self) -> None:
        self.trial.see_through(self.poll)
        self._cancel()
        self.watcher.close()
        if self._spare is not None:
            self._spare.close()

    def _cancel(self) -> None:
        if self._job is not None:
            (job, process), self._job = self._job, None
            process.close()
            job.add_done_callback(lambda done: None if done.exception() else done.result().close())


class _Choice(NamedTuple):
    offer: Cue
    made: Cue | None


def _choices(take: Take) -> list[_Choice]:
    made = take.cues_named(CHOSEN_CUE)
    return [
        _Choice(
            offer,
            next(
                (
                    cue
                    for cue in made
                    if cue.run == offer.run and cue.tick >= offer.tick and cue["choice"] == offer["choice"]
                ),
                None,
            ),
        )
        for offer in take.cues_named(CHOICE_CUE)
    ]


def _answer_as_before(game: Game, before: list[_Choice]) -> bool:
    """After a retiming, the player's key may miss its menu. Returns False if a menu is left waiting for the player."""
    now = _choices(game.take)
    if not now or now[-1].made is not None or game.take.runs[now[-1].offer.run or 0].outcome != "running":
        return True
    offer = now[-1].offer
    count = sum(each.offer["choice"] == offer["choice"] for each in now)
    old = next(iter([each for each in before if each.offer["choice"] == offer["choice"]][count - 1 :]), None)
    if old is None or old.made is None or old.made["option"] not in offer["options"]:
        return game.launch.answers is not None and all(event.kind != "take_over" for event in game.inputs)
    if game.ticks - offer.tick > old.made.tick - old.offer.tick + 1:
        game.send([Input(game.ticks, "answer", old.made["option"])])
    return True


def _is_behind(take: Take, finished: int, reached: set[tuple[str, str]]) -> bool:
    """Whether a story that is still going has yet to get as far as the old take's did."""
    to_come = (beat in take.log.beat_names.get(sequence, ()) for sequence, beat in reached - _reached(take))
    return _finished(take) < len(take.runs) and (_finished(take) < finished or any(to_come))


def _reached(take: Take) -> set[tuple[str, str]]:
    return {(run.sequence, beat.name) for run in take.runs for beat in run.beats}


def _without_answers(inputs: list[Input], take: Take) -> list[Input]:
    """Leave out what the player pressed while a choice was open."""
    menus = [(offer.tick, take.ticks if made is None else made.tick) for offer, made in _choices(take)]
    presses = (each for each in inputs if each.kind in ("down", "raw_down", "type", "answer"))
    dropped = {each for each in presses if any(start <= each.tick <= end for start, end in menus)}
    return [each for each in inputs if each not in dropped and each.kind != "take_over"]


def _finished(take: Take) -> int:
    return sum(run.outcome != "running" for run in take.runs)
