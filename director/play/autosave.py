"""Keeps what was flown by hand, since no seed can make it again."""

from pathlib import Path

from platformdirs import user_state_path

from beats import DirectorError, Take, save_take
from beats.shell import command_line
from beats.simulation.lookup import installed_scene_names
from beats.tracebacks import describe_failure
from director.source import Source
from director.terminal import say, warn


def last_game_file(source: Source) -> Path:
    """Never the take that the game was flown from."""
    last = user_state_path("rogue-director", appauthor=False) / "last.take"
    return last.with_name("flown.take") if Path(source.name).resolve() == last.resolve() else last


def keep(take: Take, source: Source, wanted: Path | None = None) -> None:
    """Save `take` as `wanted` or, without one or if that fails, as the last game. Say how to open it."""
    try:
        _save(take, source, wanted)
    except DirectorError as error:
        if wanted is not None:
            keep(take, source)
            raise
        warn(f"The game was not kept. {error}")  # nobody asked for it, so this is only a notice


def _save(take: Take, source: Source, path: Path | None) -> None:
    if path is None:
        path = last_game_file(source)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise DirectorError(f"Cannot make {path.parent}: {error.strerror}.") from error
    try:
        save_take(take, path)
    except Exception as error:
        if not take.derived:
            raise
        save_take(Take(take.log, take.stored), path)
        warn(f"The game is saved without its derived channels. {describe_failure(error)}")
    is_in_file = not source.is_take and source.name not in installed_scene_names()
    saved = Source(str(path), media=source.media, scene_file=Path(source.name) if is_in_file else source.scene_file)
    command = ["director", "studio", *saved.arguments()]
    say(f"Saved {take.seconds:.1f} s of play. To scrub it: {command_line(command)}")
