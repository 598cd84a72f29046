"""A position in the story. Unlike a tick, it stays valid when the story is retimed."""

from dataclasses import dataclass

from beats import Take
from beats.records import BeatSpan


@dataclass(frozen=True)
class StoryPosition:
    tick: float  # where it was, for when the beat is gone
    run: int = 0
    sequence: str | None = None
    beat: str | None = None
    u: float = 0.0
    ticks_after: float = 0.0  # past the beat's end, for a place between runs
    ticks_in: float = 0.0  # from its start, for a beat that was cut short, whose ticks are not its whole clock
    is_cut_short: bool = False

    @classmethod
    def of(cls, take: Take, tick: float, *, is_an_end: bool = False) -> "StoryPosition":
        """Return the position at `tick`. A boundary belongs to the later beat, unless it `is_an_end` of a range."""
        begun = [
            (index, beat)
            for index, run in enumerate(take.runs)
            for beat in run.beats
            if (beat.start < tick if is_an_end else beat.start <= tick)
        ]
        if not begun:
            return cls(tick)
        index, beat = max(begun, key=lambda entry: (min(entry[1].end, tick + 1), entry[1].start))
        u = min((tick - beat.start) / max(beat.end - beat.start, 1), 1.0)
        after, into = max(tick - beat.end, 0), min(tick, beat.end) - beat.start
        return cls(tick, index, take.runs[index].sequence, beat.name, u, after, into, beat.outcome != "completed")

    def tick_in(self, take: Take) -> float:
        """Return the tick with the same beat and `u`, in the nearest run that has that beat."""
        beats: list[tuple[int, BeatSpan]] = [
            (abs(index - self.run), beat)
            for index, run in enumerate(take.runs)
            for beat in run.beats
            if (run.sequence, beat.name) == (self.sequence, self.beat)
        ]
        if not beats:
            return self.tick
        _, beat = min(beats, key=lambda entry: entry[0])
        if self.is_cut_short or beat.outcome != "completed":
            return min(beat.start + self.ticks_in, beat.end) + self.ticks_after
        tick = beat.start + self.u * (beat.end - beat.start)
        return (min(round(tick), max(beat.end - 1, beat.start)) if self.u < 1 else tick) + self.ticks_after
