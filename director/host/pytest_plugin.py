"""The `open_game` fixture. It imports nothing until it is used."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from director.host.game import Game


@pytest.fixture
def open_game(request: pytest.FixtureRequest) -> Iterator[Callable[..., Game]]:
    """`open_game("main.py")` starts a game for this test alone. The file is looked for beside the test first."""
    from director.host import game

    def open_for_test(file: str | Path, **options: Any) -> Game:
        places = (folder / file for folder in (request.path.parent, Path(), request.config.rootpath))
        return games.enter_context(game.open_game(next(filter(Path.is_file, places), file), **options))

    with ExitStack() as games:
        yield open_for_test
