"""Everything that a sequencer must remember, as plain data with no function, world or machine in it."""

import math
from dataclasses import dataclass, field
from typing import Any

from beats.records import Outcome


@dataclass(slots=True)
class Progress:
    """How far one run has got."""

    id: int = -1  # counts up from 0, once the run has started
    cast: dict[str, str] = field(default_factory=dict)
    outcome: Outcome = "running"
    reason: str | None = None  # why it is being aborted
    parent: int | None = None
    memo: dict[str, Any] = field(default_factory=dict)
    carry: float = 0.0  # ticks that rounding has so far left out, which the next beat gets
    stepped_at: int = -1  # tick
    is_skipping: bool = False
    is_requested: bool = False  # it was started while another run was ending, and waits for that one
    is_replaced: bool = False  # it was started again as it ended, so it needs no retry
    answers: dict[str, list[str]] = field(default_factory=dict)  # those given to each choice, the latest last
    going_to: str | None = None  # the beat that a `go_to` has named

    # The rest is about the present beat.
    beat: int = 0
    u: float = 0.0
    elapsed: float = 0.0  # ticks of the beat's own clock
    span: float = math.inf  # ticks; a gate's is its bound
    at_least: float = 0.0  # s
    at_most: float | None = None  # s
    timed_out: bool = False
    inner_outcome: Outcome | None = None  # of the run nested in it, once that has started
    is_choosing: bool = False  # from the offer of a choice until its branch is picked
    offered: list[str] = field(default_factory=list)  # the answers on offer, until one is given
    pointed: int = 0  # the one that is highlighted
    next_by_u: int = 0
    next_by_seconds: int = 0
    fired: set[int] = field(default_factory=set)  # indexes the beat's cues
    shown: tuple[float, float] | None = None  # the u and the seconds at which the acts were last played
    act_memory: dict[str, Any] = field(default_factory=dict)  # by each act's key


@dataclass(slots=True)
class Standing:
    """The history of one sequence, over all of its runs."""

    state: str = "idle"  # the beat of its newest run that is going; or else `idle`, `done`, `aborted` or `cooling_down`
    attempts: int = 0  # runs that have ended, either way
    completions: int = 0
    last_outcome: Outcome | None = None
    ended_at: float = 0.0  # game seconds


@dataclass(slots=True)
class Clock:
    tick: int = 0
    game_ticks: float = 0.0
    is_open: bool = False  # whether tick 0 has been played
    accumulator: float = 0.0  # the fraction of a tick that `advance` has been given and has not played
    base_time_scale: float = 1.0  # gameplay's own
    time_scale: float = 1.0  # game seconds to each of the viewer's, in the present tick
