"""Gathers the verdicts of a sweep: for each criterion, its limits, worst values and worst seeds."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from beats import Criteria, Verdict
from beats.testing.criterion import Status
from beats.testing.scope import Measurement
from director.checking.finishing import FINISHES, judge_endings
from director.checking.sweep import Result, Trial

_MARKS: dict[Status, str] = {"passed": "ok", "failed": "FAIL", "not applicable": "n/a"}


@dataclass
class Finding:
    name: str
    applied: int = 0  # takes
    failures: list[tuple[Trial | None, Verdict]] = field(default_factory=list)
    worst: dict[str, tuple[Measurement, Trial | None]] = field(default_factory=dict)
    command: str | None = None  # opens the first failure

    @property
    def status(self) -> Status:
        return "failed" if self.failures else "passed" if self.applied else "not applicable"

    def add(self, verdict: Verdict, trial: Trial | None) -> None:
        self.applied += verdict.status != "not applicable"
        if verdict.status == "failed":
            self.failures.append((trial, verdict))
        for each in verdict.measurements:
            if each.what not in self.worst or each.margin < self.worst[each.what][0].margin:
                self.worst[each.what] = each, trial


class Report:
    def __init__(self, criteria: Criteria, results: Iterable[Result]) -> None:
        ordered = sorted(results, key=lambda result: (result.trial.seed, result.trial.pilot or ""))
        self.takes, self.runs = len(ordered), sum(result.runs for result in ordered)
        self.unreached: list[str] = []  # the beats that no take played
        self.rare_paths = Counter(dict.fromkeys(criteria.rare_paths, 0))
        findings: dict[str, Finding] = {}
        samples: dict[str, list[float]] = {each.name: [] for each in criteria if each.statistic}
        for result in ordered:
            self.rare_paths.update(result.rare_paths)
            for verdict in result.verdicts:
                finding = findings.setdefault(verdict.name, Finding(verdict.name))
                if verdict.name in samples and verdict.tick is None:
                    samples[verdict.name] += verdict.samples
                else:
                    finding.add(verdict, result.trial)
        for name, values in samples.items():
            findings.setdefault(name, Finding(name)).add(
                criteria.checks[name].judge_samples(values, is_final=True), None
            )
        endings, finishing = [(result.trial, result.ending) for result in ordered if result.ending], Finding(FINISHES)
        for (trial, _), verdict in zip(endings, judge_endings([ending for _, ending in endings]), strict=True):
            finishing.add(verdict, trial)
        self.findings = [finishing, *findings.values()] if finishing.applied else list(findings.values())
        self.has_applied = any(findings[name].applied for name in criteria.checks if name in findings)

    @property
    def has_passed(self) -> bool:
        """Whether the sweep passed. It fails if no criterion applied, since it then checked nothing."""
        return self.has_applied and not any(finding.failures for finding in self.findings)

    def as_json(self) -> dict[str, Any]:
        return {
            "passed": self.has_passed,
            "takes": self.takes,
            "runs": self.runs,
            "rare_paths": dict(self.rare_paths),
            "unreached": self.unreached,
            "criteria": [
                {
                    "name": finding.name,
                    "status": finding.status,
                    "worst": [_measurement_as_json(*worst) for worst in finding.worst.values()],
                    "failures": [
                        {**_trial_as_json(trial), "tick": verdict.tick, "message": verdict.message}
                        for trial, verdict in finding.failures
                    ],
                    "command": finding.command,
                }
                for finding in self.findings
            ],
        }

    def lines(self) -> Iterator[str]:
        yield f"{'':5}{'criterion, and what it measures':62} {'limit':20} {'worst':14} at"
        for finding in self.findings:
            yield f"{_MARKS[finding.status]:5}{finding.name}"
            for found, trial in finding.worst.values():
                if found.low != found.high or not found.holds:  # an exact count that holds tells nothing more
                    yield f"{'':7}{found.what:60} {found.limit:20} {found.actual:14} {trial or 'all'}"
        for finding in self.findings:
            if finding.failures:
                yield f"\nFAIL {finding.name}, in {len(finding.failures)} of {finding.applied}"
                yield finding.failures[0][1].message
                if finding.command:
                    yield f"Open it there with: {finding.command}"
        if self.unreached:
            yield f"\nNever reached: {', '.join(self.unreached)}"
        if self.rare_paths:
            yield "\nRare paths: " + ", ".join(f"{name} {count}" for name, count in self.rare_paths.items())
        counts = Counter(finding.status for finding in self.findings)
        tally = ", ".join(f"{counts[status]} {status}" for status in _MARKS if counts[status])
        yield f"\nTakes: {self.takes}. Runs: {self.runs}. Criteria: {tally}."
        if not self.has_applied:
            yield "None of the scene's criteria applied, so nothing has been shown."


def _trial_as_json(trial: Trial | None) -> dict[str, Any]:
    answers = {"answers": trial.answers} if trial and trial.answers else {}
    return {"seed": trial and trial.seed, "pilot": trial and trial.pilot, **answers}


def _measurement_as_json(found: Measurement, trial: Trial | None) -> dict[str, Any]:
    numbers = {"value": found.value, "low": found.low, "high": found.high}
    finite = {key: value if math.isfinite(value) else None for key, value in numbers.items()}
    return {"what": found.what, **finite, "unit": found.unit, **_trial_as_json(trial)}
