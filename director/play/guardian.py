"""A small process that waits beside a game, and rebuilds it from its journal if the game's own process dies."""

import subprocess
import sys
from pathlib import Path

JOURNAL = ".journal"


class Guardian:
    def __init__(self, folder: Path) -> None:
        # It is kept apart from the terminal, so that neither Ctrl-C nor closing the terminal reaches it.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, folder],
            stdin=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    def dismiss(self) -> None:
        """Waits for it to end. If a journal is left, because saving failed, it recovers that first."""
        self._process.communicate()


def _watch(folder: Path) -> None:
    """Its input closes when the game's process ends. Until then it imports nothing, and costs the game nothing."""
    sys.stdin.buffer.read()
    if any(folder.glob(f"*{JOURNAL}")):
        from director.play.autosave import recover_games

        recover_games(folder)


if __name__ == "__main__":
    _watch(Path(sys.argv[1]))
