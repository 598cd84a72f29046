"""Gives each failed criterion a command that opens its first failure."""

import tempfile
from pathlib import Path

from beats import save_take
from beats.testing.evidence import opening_command
from director.checking.report import Report
from director.checking.sweep import Trial, simulate

MOST_TAKES_KEPT = 5


def keep_failed_takes(report: Report) -> None:
    """Simulate the failed takes again and save them. A sweep keeps no takes, but a simulation repeats exactly."""
    by_trial: dict[str, tuple[Trial, list[tuple[int, int]]]] = {}
    for index, finding in enumerate(report.findings):
        if finding.failures and (trial := finding.failures[0][0]):
            by_trial.setdefault(str(trial), (trial, []))[1].append((index, finding.failures[0][1].tick or 0))
    folder = Path(tempfile.mkdtemp(prefix="director-check-")) if by_trial else Path()
    for number, (trial, failures) in enumerate(list(by_trial.values())[:MOST_TAKES_KEPT]):
        take, path = simulate(trial)[0], folder / f"{number}-seed{trial.seed}.take"
        save_take(take, path)
        for index, tick in failures:
            report.findings[index].command = opening_command(take, tick, path)
