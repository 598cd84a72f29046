"""Looks up the run's cast as objects in the world."""

from beats import Run
from scenes.hoth.battle.world import Slot, Wingman

SEQUENCE = "cable_run"


def runner(run: Run) -> Wingman:
    return run.world.wingmen[run.cast["runner"]]


def target(run: Run) -> Slot:
    return run.world.slots[run.cast["target"]]


def call_sign(wingman: str) -> str:
    """Return a call sign such as `ROGUE 3`."""
    return wingman.upper().replace("ROGUE", "ROGUE ")
