"""Sweeps the answers of a scene's choices, and finds the beats that no take reached."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from beats import Scene, Verdict
from director.checking.report import Finding
from director.checking.sweep import Result, Trial, sweep

EVERY_BEAT = "every beat is reached"
MOST_PATHS = 200  # for each seed and pilot


def sweep_branches(trials: list[Trial], sweep: Callable[[list[Trial]], Iterable[Result]] = sweep) -> Iterator[Result]:
    """Play each trial, then each other answer to each choice that it met, and so on.

    A path takes each answer once at most before it is left to the autopilot, so a conversation that loops has an end.
    Answers that no path has given yet go first, in case the limit is reached.
    """
    left = dict.fromkeys(((trial.seed, trial.pilot) for trial in trials), MOST_PATHS - 1)
    given: set[tuple[str, str]] = set()
    waiting: list[tuple[tuple[str, str], Trial]] = []
    while trials:
        for result in sorted(sweep(trials), key=lambda result: result.trial.answers):
            given.update((each.choice, each.given) for each in result.decisions)
            waiting += _other_paths(result)
            yield result
        fresh = [each for each in waiting if each[0] not in given]
        chosen, waiting = (fresh, [each for each in waiting if each[0] in given]) if fresh else (waiting, [])
        trials = []
        for _, trial in chosen:
            if left[trial.seed, trial.pilot]:
                left[trial.seed, trial.pilot] -= 1
                trials.append(trial)


def unreached(scene: Scene, results: Iterable[Result]) -> list[str]:
    """Return each beat that no take reached, as `sequence.beat`."""
    reached = {name for result in results for name in result.reached}
    sequences = dict.fromkeys(inner for sequence in scene.sequences for inner in sequence.walk())
    return [name for each in sequences for beat in each.beats if (name := f"{each.name}.{beat.name}") not in reached]


def coverage(missed: list[str]) -> Finding:
    finding = Finding(EVERY_BEAT)
    finding.add(Verdict(EVERY_BEAT, "failed" if missed else "passed", f"No take reached {', '.join(missed)}."), None)
    return finding


def _other_paths(result: Result) -> Iterator[tuple[tuple[str, str], Trial]]:
    made = result.decisions
    for place in range(len(result.trial.answers), len(made)):
        before = [(each.choice, each.given) for each in made[:place]]
        for text in made[place].offered:
            if text != made[place].given and (made[place].choice, text) not in before:
                yield (made[place].choice, text), replace(result.trial, answers=(*(each for _, each in before), text))
