"""Exports a game's take. Its pictures are drawn by the game itself, and all else needs only the take."""

import math
from collections.abc import Generator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial

from beats import DirectorError, Take
from beats.arrays import Array
from beats.files import note_inputs
from director.export.request import Request
from director.export.writer import FractionCallback, ignore_progress, write
from director.host.game import Game
from director.host.protocol import Launch
from director.host.source import parting
from director.terminal import warn
from media import Library, load_library

LOOK_AHEAD = 2  # frames past a time between two, which tell a cut from a move
STREAMING_HISTORY = 64  # MB, for a game that is played only to be drawn


def export_game(
    request: Request,
    take: Take,
    launch: Launch | None,
    played: Game | None = None,
    progress: FractionCallback = ignore_progress,
    library: Library | None = None,
) -> str:
    """`played` is the game that made `take`, if it is still running at the size that is asked for."""
    if request.camera != "player":
        raise DirectorError("A game is filmed through its own camera, so --camera does not apply.")
    if request.has_pictures and launch is None:
        raise DirectorError("This is a take of a game, and only the game can draw it. Add --game FILE.")
    return write(
        request, take, library or load_library(), partial(_draw, request, take, launch, played, progress), progress
    )


def _draw(
    request: Request,
    take: Take,
    launch: Launch | None,
    played: Game | None,
    progress: FractionCallback,
    ticks: Sequence[float],
) -> Generator[Array, None, None]:
    """Frames come from the history if it can give them all. Otherwise the game is played again and drawn as it goes."""
    assert launch
    with ExitStack() as closing:
        game = played
        if game is None or game.status.notices or game.status.first_kept > min(ticks):
            history = STREAMING_HISTORY if list(ticks) == sorted(ticks) else launch.history
            game = closing.enter_context(
                Game.replaying(replace(launch, size=request.frame_size, history=history), take)
            )
        for index, tick in enumerate(ticks):
            progress(index / len(ticks))
            needed = min(math.floor(tick) + 1 + LOOK_AHEAD * (tick % 1 > 0), take.ticks)
            game.advance(needed - game.ticks)
            if game.ticks < needed and game.ending is not None:
                raise DirectorError(f"The game ended before its take does. {game.ending.message}")
            picture = game.picture(tick, has_hud=request.has_hud)
            if index == 0:
                note_inputs(game.assets())
            yield picture.pixels()
        if game is not played and (difference := parting(take, game.take)):
            warn(
                f"The game did not play as it did when the take was recorded, so the pictures may not fit. {difference}"
            )
        for notice in game.status.warnings:
            warn(notice)
