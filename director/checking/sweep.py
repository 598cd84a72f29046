"""Simulates and judges many takes, on every core."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache

from beats import Clip, Criteria, DirectorError, Scene, SceneError, Simulation, Take, Verdict, find_scene, judge
from beats.errors import UnknownNameError
from beats.simulation.answering import Decision, decisions
from beats.testing.criteria import count_rare_paths
from beats.tracebacks import describe_failure, explain
from director.checking.finishing import Ending

LONG_EVERY = 10  # seeds
LONG_TAKE = 400.0  # s, so that later runs are checked too
MOST_WINDOWS_WORKERS = 61  # ProcessPoolExecutor refuses more there
RUNS_CLEANLY = "the scene runs without an error"


@dataclass(frozen=True)
class Trial:
    scene: str
    seed: int
    pilot: str | None
    seconds: float | None
    clips: Mapping[str, Clip] = field(default_factory=dict)
    answers: tuple[str, ...] = ()  # to its first choices

    def __str__(self) -> str:
        return ", ".join([f"seed {self.seed}", *filter(None, [self.pilot]), *map(repr, self.answers)])


@dataclass(frozen=True)
class Result:
    trial: Trial
    verdicts: list[Verdict]
    rare_paths: Mapping[str, int]
    runs: int
    ending: Ending | None = None  # None if the scene raised, or if its pilot need not finish
    decisions: Sequence[Decision] = ()
    reached: frozenset[str] = frozenset()  # beats, as `sequence.beat`


def plan_trials(
    scene: str, seeds: list[int], pilots: list[str], seconds: float | None, clips: Mapping[str, Clip]
) -> list[Trial]:
    """Return the trials to run. Unless `seconds` is given, seeds 9, 19, 29 and so on run for longer."""
    return [
        Trial(scene, seed, pilot, seconds or (LONG_TAKE if seed % LONG_EVERY == LONG_EVERY - 1 else None), clips)
        for seed in seeds
        for pilot in pilots
    ]


def criteria_of(scene: Scene) -> Criteria:
    criteria = scene.load("criteria")
    if not isinstance(criteria, Criteria) or not criteria.checks:
        raise SceneError(f"Scene {scene.name!r} states no criteria to check. Give it Scene(..., criteria=Criteria()).")
    return criteria


def simulate(trial: Trial) -> tuple[Take, Verdict]:
    """Return the take, as far as it got, and a verdict on whether the scene raised an exception."""
    simulation = Simulation(
        _scene(trial.scene), trial.seed, pilot=trial.pilot, clips=trial.clips, answers=trial.answers
    )
    try:
        simulation.run_for(trial.seconds) if trial.seconds else simulation.run_to_first_completion()
    except Exception as error:
        return simulation.take, Verdict(RUNS_CLEANLY, "failed", describe_failure(error), simulation.take.ticks - 1)
    return simulation.take, Verdict(RUNS_CLEANLY, "passed")


def examine(trial: Trial, take: Take, scene: Scene, *known: Verdict) -> Result:
    criteria = criteria_of(scene)
    verdicts, ending = [*known, *judge(criteria, take)], Ending.of(take, criteria, scene.default_pilot)
    return Result(trial, verdicts, count_rare_paths(criteria, take), len(take.runs), ending, *path_of(take))


def examine_saved(trial: Trial, take: Take, scene: Scene) -> Result:
    """The scene may have gained cues and channels since the take was saved. A criterion that needs one fails."""
    criteria, verdicts = criteria_of(scene), []
    for criterion in criteria:
        try:
            verdicts.append(criterion.judge(take))
        except UnknownNameError as error:
            verdicts.append(Verdict(criterion.name, "failed", f"{error} The take may be older than this criterion."))
    try:
        rare_paths = count_rare_paths(criteria, take)
    except UnknownNameError:
        rare_paths = {}
    ending = Ending.of(take, criteria, scene.default_pilot)
    return Result(trial, verdicts, rare_paths, len(take.runs), ending, *path_of(take))


def sweep(trials: list[Trial]) -> Iterator[Result]:
    """Yield each result as soon as it is ready, in no fixed order."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    workers = min(cores, len(trials), MOST_WINDOWS_WORKERS if sys.platform == "win32" else cores)
    if workers <= 1:
        yield from map(_try, trials)
        return
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _end_with_the_parent) as pool:
        try:
            with _children_ignoring_ctrl_c():
                longest_first = sorted(trials, key=lambda trial: -(trial.seconds or 0))
                futures = [pool.submit(_try, trial) for trial in longest_first]
            yield from (future.result() for future in as_completed(futures))
        except BrokenProcessPool as error:
            raise DirectorError("A worker was killed while it simulated the scene. Is memory short?") from error
        finally:
            for worker in multiprocessing.active_children():
                worker.terminate()
            pool.shutdown(cancel_futures=True)


@contextmanager
def _children_ignoring_ctrl_c() -> Iterator[None]:
    """A process started in this block ignores Ctrl-C from its first instruction, and so prints no traceback.

    The parent handles it, and ends the workers itself.
    """
    if sys.platform == "win32":  # which passes on this flag of the console's, and not a signal's handler
        from ctypes import windll

        windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        before = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, before)


def _end_with_the_parent() -> None:
    """Exit when the parent process does, since it may be killed with no chance to stop its workers."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


@cache
def _scene(name: str) -> Scene:
    return find_scene(name)


def path_of(take: Take) -> tuple[list[Decision], frozenset[str]]:
    return decisions(take), frozenset(f"{run.sequence}.{span.name}" for run in take.runs for span in run.beats)


def _try(trial: Trial) -> Result:
    try:
        take, verdict = simulate(trial)
        if verdict.status == "failed":
            return Result(trial, [verdict], {}, len(take.runs), None, *path_of(take))
        return examine(trial, take, _scene(trial.scene), verdict)
    except Exception as error:
        if message := explain(error):  # now, since the frames do not survive the trip between processes
            raise SceneError(f"{message}\n  That was in the take of {trial}.") from None
        raise
