"""The jobs that the studio runs in a child process. Sources and takes are sent there as plain data."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from beats import Take, Verdict, replay, save_take
from beats.arrays import Array
from beats.files import note_inputs, protecting_inputs
from beats.takes.take import Log
from director.export.request import Request
from director.host.modules import verdict_of
from director.host.protocol import Launch
from director.overrides import Overrides
from director.source import Source
from director.studio.reload.sources import scene_modules
from director.studio.reload.worker import Report


@dataclass(frozen=True)
class Packed:
    log: Log
    stored: dict[str, Array]

    @classmethod
    def of(cls, take: Take) -> "Packed":
        return cls(take.log, dict(take.stored))

    def unpacked(self) -> Take:
        return Take(self.log, self.stored)


@dataclass(frozen=True)
class Judged:
    verdicts: list[Verdict]
    files: set[Path]  # the author's modules, of which the window's own process never loads the criteria


def retake(report: Report, source: Source, kept: Packed | None, overrides: Overrides) -> None:
    """Simulate again. A take that was `kept` stays as it is if it came from a file; else its controls are replayed."""
    with overrides.applied():
        if kept is not None:
            source = source.with_take(kept.unpacked())
            if not source.is_take:
                source.take.log.clips = source.clips
                source.take = replay(source.scene, source.take).take
        report(Packed.of(source.take))
        _judge(report, source)


def judge_take(report: Report, source: Source, packed: Packed) -> None:
    _judge(report, source.with_take(packed.unpacked()))


def export_take(report: Report, source: Source, packed: Packed, request: Request | Path) -> None:
    """Export a take, reporting the fraction done and then what was written. A bare path saves the take itself."""
    from director.export.writer import export

    take = packed.unpacked()
    with protecting_inputs((request if isinstance(request, Path) else request.path).suffix):
        note_inputs([source.name])
        if isinstance(request, Path):
            with suppress(Exception):  # a scene with an error costs the take only its derived channels
                source.with_take(take)
            save_take(take, request)
            report(str(request))
        else:
            source = source.with_take(take)
            report(export(request, source.scene, source.take, source.library, report))


def export_game_take(report: Report, launch: Launch, packed: Packed, request: Request | Path) -> None:
    """As `export_take`. The pictures come from playing the game again."""
    from director.export.games import export_game

    with protecting_inputs((request if isinstance(request, Path) else request.path).suffix):
        if isinstance(request, Path):
            save_take(packed.unpacked(), request)
            report(str(request))
        else:
            report(export_game(request, packed.unpacked(), launch, progress=report))


def _judge(report: Report, source: Source) -> None:
    verdicts = [verdict_of(criterion, source.take) for criterion in source.scene.load("criteria") or ()]
    report(Judged(verdicts, set(scene_modules().values())))
