"""Checks a game that keeps its own loop. Its criteria are its own code, so they are judged in its process."""

import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from beats import Criteria, Take, Verdict, judge, save_take
from beats.testing.criteria import count_rare_paths
from beats.testing.evidence import opening_command
from director.checking.branches import coverage, sweep_branches
from director.checking.evidence import MOST_TAKES_KEPT
from director.checking.finishing import Ending
from director.checking.report import Report
from director.checking.sweep import Result, Trial, path_of
from director.host.game import Game
from director.host.modules import game_criteria
from director.host.source import HOW_TO_START, GameSource, parting
from director.host.takes import without_sound
from director.terminal import warn

RUNS_CLEANLY = "the game runs without an error"
REPEATS = "the same input gives the same take"


def check_game(source: GameSource, seeds: list[int], branches: bool, progress: Callable[[float], object]) -> Report:
    """Every take must run cleanly and finish the sequences that it starts. The first must also repeat."""
    checker = _Checker(source)
    trials = [Trial(source.launch.file.name, seed, None, source.seconds) for seed in seeds]
    for count, _ in enumerate(sweep_branches(trials, checker.sweep) if branches else checker.sweep(trials), 1):
        progress(count)
    report, reached = checker.report, {name for result in checker.results for name in result.reached}
    report.unreached = [name for name in checker.beats if name not in reached]
    if checker.beats and not reached:
        warn(f"No sequence started, so the story was not checked.{HOW_TO_START}")
    if branches:
        report.findings.append(coverage(report.unreached))
    _keep_evidence(report, checker.doubtful)
    return report


class _Checker:
    def __init__(self, source: GameSource) -> None:
        self._source = source
        self.results: list[Result] = []
        self.report = Report(Criteria(), [])
        self.beats: dict[str, None] = {}  # all that the game has, as `sequence.beat`
        self.doubtful: dict[str, Take] = {}  # by trial, the takes that may turn out to have failed

    def sweep(self, trials: list[Trial]) -> Iterator[Result]:
        for trial in trials:
            launch = replace(self._source.launch, seed=trial.seed, answers=trial.answers)
            with replace(self._source, launch=launch).play() as game:
                self._judge(replace(trial, seed=game.take.seed), game)
            yield self.results[-1]

    def _judge(self, trial: Trial, game: Game) -> None:
        take, results = game.take, self.results
        verdicts = [_cleanliness(game), *([] if results else [_repetition(self._source, game)])]
        self.beats |= {f"{name}.{beat}": None for name, beats in take.log.beat_names.items() for beat in beats}
        if game.is_running:
            is_overdue = trial.seconds is None and self._source.saved is None and game.ending is None
            results.append(game.run(_examine, trial, without_sound(take), verdicts, is_overdue))
            self.report = game.run(_report_on, results)
        else:
            results.append(Result(trial, verdicts, {}, len(take.runs), None, *path_of(take)))
            self.report = Report(Criteria(), results)
            self.report.has_applied = True
        ending = results[-1].ending
        is_doubtful = any(each.status == "failed" for each in results[-1].verdicts) or (ending and ending.setbacks)
        if is_doubtful and len(self.doubtful) < MOST_TAKES_KEPT:
            self.doubtful[str(trial)] = take


def _cleanliness(game: Game) -> Verdict:
    if game.ending is not None and game.ending.is_failure:
        return Verdict(RUNS_CLEANLY, "failed", game.ending.message, game.ticks - 1)
    return Verdict(RUNS_CLEANLY, "passed")


def _repetition(source: GameSource, game: Game) -> Verdict:
    earlier = source.saved
    if earlier is None:
        with Game(game.launch) as again:
            again.advance(game.ticks - again.ticks)
            earlier = again.take
    difference = parting(earlier, game.take)
    return (
        Verdict(REPEATS, "passed")
        if difference is None
        else Verdict(REPEATS, "failed", str(difference), difference.tick)
    )


def _examine(trial: Trial, take: Take, known: list[Verdict], is_overdue: bool) -> Result:
    if known[0].status == "failed":
        return Result(trial, known, {}, len(take.runs), None, *path_of(take))
    criteria = game_criteria()
    ending = Ending.of(take, criteria, "") if take.runs else None
    ending = ending and replace(ending, is_overdue=is_overdue)
    verdicts = [*known, *judge(criteria, take)]
    return Result(trial, verdicts, count_rare_paths(criteria, take), len(take.runs), ending, *path_of(take))


def _report_on(results: list[Result]) -> Report:
    criteria = game_criteria()
    report = Report(criteria, results)
    report.has_applied |= not criteria.checks or any(finding.failures for finding in report.findings)
    return report


def _keep_evidence(report: Report, takes: dict[str, Take]) -> None:
    folder = Path(tempfile.mkdtemp(prefix="director-check-")) if takes and not report.has_passed else Path()
    for finding in report.findings:
        if finding.failures and (trial := str(finding.failures[0][0])) in takes:
            path = folder / f"{list(takes).index(trial)}-seed{takes[trial].seed}.take"
            save_take(takes[trial], path)
            finding.command = opening_command(takes[trial], finding.failures[0][1].tick or 0, path)
