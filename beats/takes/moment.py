"""A take at one instant. The picture, the HUD and the sound may depend on nothing else."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from beats.clock import RATE
from beats.records import TICK_OF, BeatSpan, Cue, RunRecord
from beats.takes.blending import blend_of, interpolate
from beats.takes.channels import GAME_TIME

if TYPE_CHECKING:
    from beats.takes.take import Take


class Playing(NamedTuple):
    """A beat under the playhead. `u` is the run's own clock at that time."""

    run: RunRecord
    beat: BeatSpan
    u: float


class Moment:
    """`moment["walker1.hpr"]` is a channel's value, interpolated between the ticks on either side.

    Integers and flags hold their value, and channels named `...hpr` turn as rotations. Nothing of `NAME` is
    interpolated across a change of the counter `NAME.cuts`, which marks a camera cut or a respawn.
    """

    def __init__(self, take: Take, tick: float) -> None:
        self.take = take
        self.exact_tick = min(max(float(tick), 0.0), take.ticks - 1.0)
        self.tick = int(self.exact_tick)
        self.fraction = self.exact_tick - self.tick
        self._values: dict[str, Any] = {}
        self._is_cut: dict[str, bool] = {}

    @property
    def seconds(self) -> float:
        """The viewer's time in seconds, which the HUD and the radio follow."""
        return self.exact_tick / RATE

    @cached_property
    def game_time(self) -> float:
        """The game time in seconds, which effects in the world follow."""
        return float(self[GAME_TIME])

    def __contains__(self, name: str) -> bool:
        return self.take.exists(name, self.tick)

    def __getitem__(self, name: str) -> Any:
        if name not in self._values:
            self._values[name] = self._sample(name)
        return self._values[name]

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if self.take.exists(name, self.tick) else default

    def recent(self, name: str, within: float, *, viewer_time: bool = False) -> list[tuple[Cue, float]]:
        """Return each cue `name` of the last `within` seconds with its age, oldest first. Skipped cues are left out."""
        cues = self.take.cues_named(name)
        stop = bisect_right(cues, self.tick, key=TICK_OF)
        if stop == 0:
            return []
        if viewer_time:
            shown = cues[bisect_left(cues, self.exact_tick - within * RATE, key=TICK_OF) : stop]
            return [(cue, (self.exact_tick - cue.tick) / RATE) for cue in shown if not cue.skipped]
        times, now = self.take.stored[GAME_TIME], self.game_time
        shown = cues[bisect_left(cues, int(times.searchsorted(now - within)), key=TICK_OF) : stop]
        return [(cue, now - times.item(cue.tick)) for cue in shown if not cue.skipped]

    def last(self, name: str) -> Cue | None:
        """Return the latest cue `name` so far, even if skipped. This suits cues that set a state, like `subject`."""
        cues = self.take.cues_named(name)
        count = bisect_right(cues, self.tick, key=TICK_OF)
        return cues[count - 1] if count else None

    @cached_property
    def playing(self) -> list[Playing]:
        """The current beat of each active run, oldest run first."""
        found = []
        for run in self.take.runs:
            if run.start <= self.tick <= run.end:
                span = run.beats[bisect_right(run.beats, self.tick, key=attrgetter("start")) - 1]
                if self.tick < span.end or span.outcome == "running":
                    found.append(Playing(run, span, span.u_at(self.exact_tick)))
        return found

    def _sample(self, name: str) -> Any:
        rows = self.take.rows(name, self.tick, self.tick + (2 if self.fraction else 1))
        if not self.fraction or rows.dtype.kind != "f" or self._is_cut_in(name.partition(".")[0]):
            return rows[0]
        log = self.take.log
        if (name in log.channel_spans and not self.take.exists(name, self.tick + 1)) or (log.jumps and self._is_jump):
            return rows[0]
        return interpolate(blend_of(name, log.blends), rows[0], rows[1], self.fraction)

    @cached_property
    def _is_jump(self) -> bool:
        return any(jump.kind == "restore" and 0 <= jump.tick - self.tick <= 1 for jump in self.take.log.jumps)

    def _is_cut_in(self, actor: str) -> bool:
        if actor not in self._is_cut:
            counter = f"{actor}.cuts"
            cuts = self.take.rows(counter, self.tick, self.tick + 2) if counter in self.take else (0, 0)
            self._is_cut[actor] = bool(cuts[0] != cuts[1])
        return self._is_cut[actor]
