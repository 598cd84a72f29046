"""`director check`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from director.cli.games import GameFile, Patience, StartSequence, game_source
from director.cli.options import DEFAULT_SCENE, Media, SceneFile, Seconds, Seed, SourceArgument

if TYPE_CHECKING:
    from director.checking.report import Report
    from director.host.source import GameSource
    from director.source import Source

DEFAULT_SEEDS = "0-9"
DEFAULT_GAME_SEEDS = "0-2"


def check(
    source: SourceArgument = DEFAULT_SCENE,
    seeds: Annotated[
        str | None,
        Option(help=f"The seeds to sweep; every tenth runs for 400 s.  [default: {DEFAULT_SEEDS}]", metavar="0-199"),
    ] = None,
    pilot: Annotated[str | None, Option(help="An autopilot, several with commas, or all.", metavar="P")] = None,
    as_json: Annotated[bool, Option("--json", help="Print the report as JSON.")] = False,
    branches: Annotated[
        bool, Option("--branches", help="Try every answer to every choice, and fail if a beat is never reached.")
    ] = False,
    seed: Seed = None,
    seconds: Seconds = None,
    media: Media = None,
    scene: SceneFile = None,
    game: GameFile = None,
    sequence: StartSequence = None,
    patience: Patience = None,
) -> None:
    """Check a scene or a game against its criteria. Exits 1 if one fails."""
    import json

    from beats import DirectorError
    from director.source import Source
    from director.terminal import say

    played = game_source(
        game, source, seed=seed, start=sequence, seconds=seconds, patience=patience,
        pilot=pilot, media=media, scene=scene,
    )  # fmt: skip
    opened = Source(source, seed, pilot, seconds, media, scene)
    if seeds is not None and (opened.is_take or seed is not None):
        raise DirectorError("--seeds does not go with a take or with --seed.")
    if branches and opened.is_take:
        raise DirectorError("--branches needs a scene, since a take has only the answers that were given.")
    if played is not None:
        report = _check_game(played, "0" if opened.is_take else seeds if seed is None else str(seed), branches)
    else:
        report = _check_take(opened) if opened.is_take else _check_scene(opened, seeds, branches)
    say(json.dumps(report.as_json(), indent=1) if as_json else "\n".join(report.lines()))
    raise Exit(0 if report.has_passed else 1)


def _check_game(source: "GameSource", seeds: str | None, branches: bool) -> "Report":
    from beats.simulation.seeds import parse_seeds
    from director.checking.games import check_game
    from director.terminal import progress_bar

    chosen = parse_seeds(seeds or DEFAULT_GAME_SEEDS)
    with progress_bar(f"Checking {source.launch.file}", None if branches else len(chosen)) as progress:
        return check_game(source, chosen, branches, progress)


def _check_take(source: "Source") -> "Report":
    from beats.testing.evidence import opening_command
    from director.checking.report import Report
    from director.checking.sweep import Trial, criteria_of, examine_saved

    criteria, take = criteria_of(source.scene), source.take
    take.scene_file = source.scene.file
    trial = Trial(take.scene, take.seed, take.log.pilot, take.seconds)
    report = Report(criteria, [examine_saved(trial, take, source.scene)])
    for finding in report.findings:
        if finding.failures:
            finding.command = opening_command(take, finding.failures[0][1].tick or 0, Path(source.name))
    return report


def _check_scene(source: "Source", seeds: str | None, branches: bool) -> "Report":
    from beats.simulation.seeds import parse_seeds
    from beats.simulation.simulation import require_length
    from director.checking.branches import coverage, sweep_branches, unreached
    from director.checking.evidence import keep_failed_takes
    from director.checking.report import Report
    from director.checking.sweep import criteria_of, plan_trials, sweep
    from director.terminal import progress_bar

    scene, criteria = source.scene, criteria_of(source.scene)
    pilots = list(scene.pilots) if source.pilot == "all" else (source.pilot or scene.default_pilot).split(",")
    for name in (*pilots, *(name for criterion in criteria for name in criterion.pilots or ())):
        scene.pilot(name)
    if source.seconds is not None:
        require_length(source.seconds)
    chosen = parse_seeds(seeds or DEFAULT_SEEDS) if source.seed is None else [source.seed]
    trials, results = plan_trials(source.name, chosen, pilots, source.seconds, source.clips), []
    with progress_bar(f"Checking {scene.name}", None if branches else len(trials)) as progress:
        for result in (sweep_branches if branches else sweep)(trials):
            results.append(result)
            progress(len(results))
    report = Report(criteria, results)
    keep_failed_takes(report)
    report.unreached = unreached(scene, results)
    if branches:
        report.findings.append(coverage(report.unreached))
    return report
