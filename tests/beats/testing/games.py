"""Random games, played on the real sequencer and watched by a witness that never reads the take."""

from dataclasses import dataclass, field
from itertools import count

from hypothesis import strategies as st

from beats import Beat, Sequence, Sequencer, branch, forever, nested, start_recording, until

TICKS = 40
BEATS, CUES = "abc", "xyz"

cue_sheets = st.dictionaries(st.sampled_from([0, 0.5, 1]), st.sampled_from(CUES), max_size=3)
gates = st.tuples(
    st.just("gate"), st.sampled_from([None, 3, 8]), *[st.sampled_from(["continue", "continue", "abort"])] * 2
)
plain_lengths = st.tuples(st.just("fixed"), st.integers(0, 5)) | gates


def beat_lists(lengths):
    return st.lists(st.tuples(st.sampled_from(BEATS), lengths, cue_sheets), min_size=1, max_size=3)


def nesting(*inner):
    return plain_lengths | st.tuples(st.sampled_from(["nested", "branch"]), st.sampled_from(inner))


plans = st.fixed_dictionaries(
    {
        "inmost": beat_lists(plain_lengths),
        "inner": beat_lists(nesting("inmost")),
        "main": beat_lists(nesting("inner", "inmost")),
        "side": beat_lists(nesting("inner")),
    }
)
MOVES = [
    "start main",
    "start main",
    "start side",
    "open",
    "open",
    "abort",
    "hit",
    "skip",
    "save",
    "restore",
    *(f"emit {x}" for x in CUES),
]
scripts = st.lists(
    st.tuples(st.integers(1, TICKS), st.sampled_from(["in", "after"]), st.sampled_from(MOVES)), max_size=14
)


@dataclass(eq=False)
class SeenRun:
    sequence: str
    parent: "SeenRun | None"
    live: object
    visits: list = field(default_factory=list)
    outcome: str = "running"
    is_cut_off: bool = False  # by a restore

    @property
    def lineage(self):
        return [self, *(self.parent.lineage if self.parent else [])]


@dataclass(eq=False)
class SeenVisit:
    run: SeenRun
    name: str
    start: int
    is_gate: bool
    bound: int | None  # ticks
    end: int = TICKS
    outcome: str = "running"
    has_opened: bool = False  # its condition was asked, and said yes
    is_skipped: bool = False
    is_joined: bool = False  # A restore resumed the run here.
    is_late: bool = False  # its condition said no when its time was up


@dataclass(eq=False)
class SeenCue:
    name: str
    tick: int
    run: SeenRun | None
    playing: list  # every visit that was going on as it fired


class Game:
    """`runs` and `cues` are what the witness saw. A beat's name may come twice in a run, as in a conversation."""

    def __init__(self, plan, script):
        self.runs, self.cues, self.heights = [], [], []
        self.tick = 0  # of the take, which a restore does not turn back
        self._flags, self._sequences, self._gates, self._casts = set(), {}, {}, count()
        for name in ("inmost", "inner", "main", "side"):
            self._sequences[name] = self._sequence(name, plan[name])
        self.sequencer = Sequencer(self._sequences["main"], self._sequences["side"])
        self.sequencer.on_any(self._see_cue)
        self.take = start_recording(self.sequencer, self._channels)
        self.sequencer.advance(0)
        self._move("start main")
        self._saved = self.sequencer.snapshot()
        for tick in range(1, TICKS + 1):
            moves = [
                (when == "in" and move not in ("save", "restore"), move) for at, when, move in script if at == tick
            ]
            self.tick = tick
            self._flags.clear()
            self.sequencer.step(lambda moves=moves: [self._move(move) for is_inside, move in moves if is_inside])
            for move in (move for is_inside, move in moves if not is_inside):
                self._move(move)
            self._see_endings()
        self._drop_the_numbers_from_beat_names()

    def _sequence(self, name, beats):
        return Sequence(
            name,
            *(self._beat(beat + str(number), *rest) for number, (beat, *rest) in enumerate(beats)),
            abort_if=lambda run: "hit" in self._flags,
            on_abort="x",
            retry_after=0 if name == "main" else None,
        )

    def _beat(self, name, length, cues):
        kind, amount, *rules = length
        if kind == "gate":
            at_most = forever if amount is None else amount / 60
            length = until(self._is_open, at_most=at_most, on_timeout=rules[0], on_skip=rules[1])
            cues = {u: cue for u, cue in cues.items() if u != 0.5}
        elif kind == "fixed":
            length = amount / 60
        else:
            inner, cues = self._sequences[amount], {u: cue for u, cue in cues.items() if u != 0.5}
            length = nested(inner) if kind == "nested" else branch(lambda run: run.sequencer.tick % 2, inner)

        def leave(run):
            visit = self._seen(run).visits[-1]
            visit.end, visit.outcome, visit.is_skipped = self.tick, "completed", run.is_skipping

        beat = Beat(name, length, cues=cues, enter=self._see_entry, act=lambda run: run.u == 1 and leave(run))
        self._gates[id(beat)] = kind == "gate", amount
        return beat

    def _move(self, move):
        verb, _, name = move.partition(" ")
        if verb == "start":
            self.sequencer.start(self._sequences[name], {"guard": f"guard{next(self._casts)}"})
        elif verb == "emit":
            self.sequencer.emit(name)
        elif verb == "skip":
            self.sequencer.skip()
        elif verb == "save":
            self._saved = self.sequencer.snapshot()
        elif verb == "restore":
            self._restore()
        elif verb == "abort":
            for run in [run for run in self.sequencer.runs if self._seen(run).parent is None][:1]:
                run.abort()
        else:
            self._flags.add(verb)
        self._see_endings()

    def _restore(self):
        self._see_endings()
        for seen in self._going():
            self._see_ending(seen, "aborted")
            seen.is_cut_off = True
        self.sequencer.restore(self._saved)
        for run in self.sequencer.runs:
            self._see_entry(run).is_joined = run.elapsed > 0 or run.current is not run.sequence.beats[0]

    def _is_open(self, run):
        visit = self._seen(run).visits[-1]
        visit.has_opened = "open" in self._flags
        visit.is_late = not visit.has_opened and round(run.elapsed * 60) == visit.bound
        return visit.has_opened

    def _channels(self):
        """The height climbs steadily, but jumps on every seventh tick."""
        tick = self.tick
        self.heights.append(tick + 100 * (tick // 7))
        return {"height": float(self.heights[-1])}

    def _going(self):
        return [seen for seen in self.runs if seen.outcome == "running"]

    def _seen(self, run):
        return next((seen for seen in self._going() if seen.live is run), None)

    def _see_entry(self, run):
        if (seen := self._seen(run)) is None:
            self.runs.append(seen := SeenRun(run.sequence.name, run.parent and self._seen(run.parent), run))
        seen.visits.append(SeenVisit(seen, run.beat[0], self.tick, *self._gates[id(run.current)]))
        return seen.visits[-1]

    def _see_cue(self, cue):
        playing = [self._seen(run).visits[-1] for run in self.sequencer.runs]
        owner = next((visit.run for visit in playing if visit.run.live.id == cue.run), None)
        self.cues.append(SeenCue(cue.name, self.tick, owner, playing))

    def _see_endings(self):
        for seen in self._going():
            if not seen.live.is_running:
                self._see_ending(seen, seen.live.outcome)

    def _see_ending(self, seen, outcome):
        seen.outcome = seen.visits[-1].outcome = outcome
        seen.visits[-1].end = self.tick

    def _drop_the_numbers_from_beat_names(self):
        log = self.take.log
        log.beat_names, log.cue_names = {name: list(BEATS) for name in self._sequences}, list(CUES)
        for span in (span for run in log.runs for span in run.beats):
            span.name = span.name[0]
        for cue in log.cues:
            cue.beat = cue.beat and cue.beat[0]
