"""What each assertion means, written slowly and plainly over what a witness saw. Each says whether it holds."""

from itertools import count


class Reference:
    def __init__(self, game, run=None):
        self.game, self.run, self.last_tick = game, run, len(game.heights) - 1
        self.runs = [each for each in game.runs if run is None or run in each.lineage]
        self.first_tick = 0 if run is None else run.visits[0].start
        if run is not None:
            self.last_tick = run.visits[-1].end

    def visits(self, beat):
        return [visit for run in self.runs for visit in run.visits if visit.name == beat]

    def cues(self, name):
        named = [cue for cue in self.game.cues if cue.name == name]
        return [c for c in named if c.run in self.runs or (not c.run and self.first_tick <= c.tick <= self.last_tick)]

    def beats(self, names):
        if self.run is not None:
            return [visit.name for visit in self.run.visits] == names
        sequences = {visit.run.sequence for visit in self.visits(names[0])}
        done = [run for run in self.runs if run.sequence in sequences and run.outcome == "completed"]
        for run in done:
            played = [visit.name for visit in run.visits]
            if played != (names[-len(played) :] if run.visits[0].is_joined else names):
                return False
        return any(not run.visits[0].is_joined for run in done)

    def lasts(self, beat, least, most):
        visits = self.visits(beat)
        done = [visit for visit in visits if visit.outcome == "completed" and not visit.is_joined]
        is_long_enough = all(visit.end - visit.start >= least for visit in done)
        return bool(done) and is_long_enough and all(visit.end - visit.start <= most for visit in visits)

    def opens_in_time(self, beat):
        visits = self.visits(beat)
        done = [visit for visit in visits if visit.outcome == "completed"]
        if not done or not all(visit.is_gate for visit in visits):
            return False
        longest = max(visit.end - visit.start for visit in done)
        is_stuck = any(not visit.bound and visit.end - visit.start > 2 * longest for visit in visits)
        timed_out = any(visit.is_late for visit in visits)
        return not is_stuck and not timed_out and all(visit.has_opened and not visit.is_skipped for visit in done)

    def times(self, name, number):
        return len(self.cues(name)) == number

    def during(self, name, beat):
        cues = self.cues(name)
        return bool(cues and self.visits(beat)) and all(self._is_in(cue, beat) for cue in cues)

    def never_during(self, name, beat):
        return bool(self.visits(beat)) and not any(self._is_in(cue, beat) for cue in self.cues(name))

    def beside(self, name, other, way, least, most):
        """`precedes` if `way` is 1, and `follows` if it is −1."""
        everything, others = self.game.cues[::way], self.cues(other)
        for cue in self.cues(name):
            later = [each for each in everything[everything.index(cue) + 1 :] if each in others]
            if shares_a_sequence(cue.run, [each.run for each in others]):
                later = [each for each in later if not each.run or same_story(cue.run, each.run)]
            later = [each for each in later if not are_rivals(cue.run, each.run)]
            if not later or not least <= abs(later[0].tick - cue.tick) <= most:
                return False
        return bool(self.cues(name))

    def ticks_during(self, first, last=None):
        """None if the beats were not reached, or not in that order."""
        if not self.visits(first) or (last and not any(self._closing(visit, last) for visit in self.visits(first))):
            return None
        ticks, heights = set(), self.game.heights
        for visit in self.visits(first):
            closing = (self._closing(visit, last) or visit.run.lineage[-1].visits[-1]) if last else visit
            ticks |= set(range(visit.start, end := closing.end))
            steps = [heights[tick] - heights[tick - 1] for tick in (end - 1, end) if tick > self.first_tick]
            is_smooth = len(steps) == 2 and steps[1] <= 4 * steps[0]
            if closing.outcome == "running" or (end > visit.start and is_smooth):
                ticks.add(end)
        return sorted(tick for tick in ticks if self.first_tick <= tick <= self.last_tick)

    def _closing(self, visit, last):
        ending_later = [
            each for each in self._counting_for(visit.run, last) if each.end > visit.start or each.start == visit.start
        ]
        return min(ending_later, key=lambda each: (each.end, each.start), default=None)

    def _counting_for(self, run, beat):
        visits = self.visits(beat)
        if shares_a_sequence(run, [visit.run for visit in visits]):
            return [visit for visit in visits if same_story(run, visit.run)]
        return visits

    def _is_in(self, cue, beat):
        return any(visit in cue.playing for visit in self._counting_for(cue.run, beat))


def same_story(one, other):
    return one.lineage[-1] is other.lineage[-1]


def shares_a_sequence(run, others):
    theirs = [each.sequence for other in others if other for each in other.lineage]
    return run is not None and any(each.sequence in theirs for each in run.lineage)


def are_rivals(one, other):
    """Whether they are, or are inside, two runs of one sequence."""
    pairs = [(a, b) for a in one.lineage for b in other.lineage] if one and other else []
    return any(a.sequence == b.sequence and a is not b for a, b in pairs)


def first_tick_apart(a, b, tolerance):
    """Compares all that two takes of one length say about each tick in turn. None if they agree on every one."""
    for tick in range(a.ticks):
        if all_about(a, tick) != all_about(b, tick) or abs(a["height"][tick] - b["height"][tick]) > tolerance:
            return tick
    return None


def all_about(take, tick):
    facts = [(cue.name, cue.run, cue.beat, cue.skipped, cue.data) for cue in take.cues if cue.tick == tick]
    for number, run in zip(count(), take.runs):
        if run.start == tick:
            facts.append((number, run.sequence, run.parent, run.cast))
        for span in run.beats:
            if span.start == tick:
                facts.append((number, span.name))
            if span.end == tick and span.outcome != "running":
                facts.append((number, span.name, span.timed_out, span.skipped and not span.timed_out))
        if run.end == tick and run.outcome != "running":
            facts.append((number, run.outcome, run.reason))
    return facts
