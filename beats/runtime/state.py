"""Everything that a sequencer must remember, as plain data: no function, no world, no machine."""

from dataclasses import dataclass, field
from random import Random
from typing import Any

from beats.records import ClaimSpan, Outcome, RunRecord
from beats.story.sequence import IDLE


@dataclass
class Progress:
    """How far one run has got."""

    record: RunRecord
    index: int = -1  # among the take's runs, once it has started
    beat: int = 0
    u: float = 0.0
    elapsed: float = 0.0  # ticks of the beat's own clock
    span: float = 0.0  # ticks; a gate's is its bound
    carry: float = 0.0  # ticks that rounding has so far left out, owed to the next beat
    next_by_u: int = 0
    next_by_seconds: int = 0
    conditions_left: list[int] = field(default_factory=list)
    stepped_at: int = -1  # tick
    skipping: bool = False
    child: "Progress | None" = None
    memo: dict[str, Any] = field(default_factory=dict)


@dataclass
class Standing:
    """Where one sequence is in its life cycle."""

    state: str = IDLE
    attempts: int = 0  # runs that have ended, either way
    completions: int = 0
    last_outcome: Outcome | None = None
    ended_at: float = 0.0  # game seconds
    ready_at: float = 0.0  # game ticks; the end of the cool-down
    carry: float = 0.0  # ticks that rounding left out of the last run, owed to a repeat
    again_with: dict[str, str] | None = None  # the cast for a retry that has no `start_if` to wait for


@dataclass
class SequencerState:
    tick: int = 0
    game_ticks: float = 0.0
    is_open: bool = False  # whether tick 0 has been played
    accumulator: float = 0.0  # ticks that `advance` has been given and not yet played
    base_time_scale: float = 1.0
    subject: str | None = None
    standings: dict[str, Standing] = field(default_factory=dict)
    active: list[Progress] = field(default_factory=list)
    runs: list[RunRecord] = field(default_factory=list)
    claims: list[ClaimSpan] = field(default_factory=list)
    streams: dict[str, Random] = field(default_factory=dict)
