"""Lock files, which tell a file that a process is still writing from one that a dead process left behind."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

LOCK_SUFFIX = ".lock"


@contextmanager
def try_lock(path: Path) -> Iterator[bool]:
    """Holds a lock beside `path` for the block, and gives False at once if another holder has it.

    The system releases the lock when its process ends, however it ends.
    """
    lock = path.with_suffix(LOCK_SUFFIX)
    descriptor = os.open(lock, os.O_RDWR | os.O_CREAT, 0o666)
    is_ours = False
    try:
        is_ours = _acquire(descriptor)
        yield is_ours
    finally:
        os.close(descriptor)
        if is_ours:
            with suppress(OSError):
                lock.unlink()


def _acquire(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        pass  # some network file systems have no locks, and writing must work there too
    return True
