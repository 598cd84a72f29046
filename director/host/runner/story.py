"""Finds the game's sequencers, and writes what they do into one log whose ticks are the game's frames.

A sequencer's own ticks differ from those, since a game may make it late, pause it, or advance it only now and then.
"""

from array import array
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from beats import Controls, Sequence, Sequencer, Take, UnknownNameError, start_recording
from beats.arrays import Array
from beats.records import BeatSpan, Cue
from beats.runtime.recording.recording import Recording
from beats.simulation.answering import AnswerSheet, numbered, obey
from beats.takes.channels import GAME_TIME
from director.host.modules import game_variables
from director.host.protocol import GameError, StoryUpdate

STRAIGHT = 1e-6  # a beat's u that bends less than this is stored as a line


class Growth:
    """Which tick a growing take had reached at the end of each frame, from frame `first` on."""

    def __init__(self, take: Take, first: int) -> None:
        self.take, self.first = take, first
        self.ticks = array("i")

    def note_frame(self) -> None:
        self.ticks.append(self.take.ticks - 1)

    def frame_of(self, tick: int) -> int:
        return self.first + min(bisect_left(self.ticks, tick), len(self.ticks) - 1)


class Feed(Growth):
    """One sequencer's part of the log."""

    def __init__(self, sequencer: Sequencer[Any], first: int) -> None:
        super().__init__(start_recording(sequencer), first)
        self.sequencer = sequencer
        self.cues_seen = 0
        self.runs: list[int] = []  # the index of each in the whole log
        self.claims: list[int] = []
        self.open_runs: dict[int, list[BeatSpan]] = {}  # by the take's own index, with the beats that have frames
        self.open_claims: dict[int, int] = {}  # with the frame in which each began

    def stamp(self, tick: int) -> int:
        """The frame of something that has just happened. It may have been before the sequencer was advanced."""
        return max(self.frame_of(tick), self.first + len(self.ticks) - 2)

    def placed(self, span: BeatSpan, start: int, end: int) -> BeatSpan:
        if end - start == span.end - span.start:
            keys = [(tick + start - span.start, u) for tick, u in span.u_keys]
        else:
            us = np.array([span.u_at(tick) for tick in self.ticks[start - self.first : end + 1 - self.first]])
            bends = np.flatnonzero(np.abs(np.diff(us, 2)) > STRAIGHT) + 1
            keys = [(start + at, float(us[at])) for at in sorted({0, *bends.tolist(), len(us) - 1})]
        return replace(span, start=start, end=end, u_keys=keys)


class Story:
    def __init__(self, answers: tuple[str, ...] | None) -> None:
        self.answers = answers  # None leaves the choices to the player
        self._sheet: AnswerSheet | None = None
        self.feeds: list[Feed] = []
        self._update = StoryUpdate()
        self._frame = self._last_cue = self._runs = self._claims = 0
        self._own_takes: dict[Recording, tuple[Growth, int]] = {}  # the game's, each with the frames that were sent
        self._fields: dict[str, Any] = {}
        self._unstarted: dict[str, list[str]] = {}  # the beats of sequences that no sequencer has been given
        self._observe()

    def start(self, name: str) -> UnknownNameError | None:
        """Start the sequence `name`. If there is no such sequence yet, the error is returned."""
        known: dict[str, Any] = {}
        for feed in self.feeds[-1:]:
            known |= {each.name: (feed.sequencer, each) for each in _sequences_in_game()}
        for feed in self.feeds:
            known |= {key: (feed.sequencer, each) for key, each in feed.sequencer.sequences.items()}
        if name not in known:
            return UnknownNameError.among(known, "sequence", name)
        sequencer, sequence = known[name]
        if sequencer.running(sequence) is None:
            sequencer.start(sequence)
        return None

    def answer_choices(self) -> UnknownNameError | None:
        """Give the listed answers. If no choice has one of them, the error is returned."""
        for feed in self.feeds if self.answers is not None else ():
            if (choice := feed.sequencer.choice) is not None:
                known = chain(feed.sequencer.sequences.values(), _sequences_in_game())
                try:
                    self._sheet = self._sheet or AnswerSheet(self.answers, known)
                except UnknownNameError as unknown:
                    return unknown
                obey(numbered(self._sheet.fill_in(Controls(), choice), choice), feed.sequencer)
        return None

    def answer(self, text: str) -> None:
        """Like a key, it does nothing if the game is played again and no longer offers it then."""
        for feed in self.feeds:
            if (choice := feed.sequencer.choice) is not None and text in choice.options:
                feed.sequencer.answer(text)

    def require_on_offer(self, text: str) -> None:
        offered = [option for feed in self.feeds if (choice := feed.sequencer.choice) for option in choice.options]
        if not offered:
            raise GameError(f"No choice is open, so {text!r} cannot be answered. Play on until the menu is shown.")
        if text not in offered:
            raise UnknownNameError.among(offered, "answer on offer", text)

    def note_frame(self) -> None:
        for growth, _ in self._own_takes.values():
            growth.note_frame()
        cues: list[Cue] = []
        for feed in self.feeds:
            feed.note_frame()
            self._follow_runs(feed)
            self._follow_claims(feed)
            fresh, feed.cues_seen = feed.take.cues[feed.cues_seen :], len(feed.take.cues)
            for cue in fresh:
                run = None if cue.run is None else feed.runs[cue.run]
                cues.append(replace(cue, tick=max(feed.stamp(cue.tick), self._last_cue), run=run))
        if cues:
            self._update.cues += sorted(cues, key=lambda cue: cue.tick)
            self._last_cue = self._update.cues[-1].tick
        self._frame += 1

    def take_update(self) -> StoryUpdate:
        for feed in self.feeds:
            for index, beats in feed.open_runs.items():
                span = feed.take.runs[index].beats[len(beats) - 1]
                self._send_run(feed, index, [*beats[:-1], feed.placed(span, beats[-1].start, self._frame - 1)])
        logs = [feed.take.log for feed in self.feeds]
        names = {sequence: list(beats) for log in logs for sequence, beats in log.beat_names.items()}
        for sequence in _sequences_in_game() if logs and not self._fields else ():
            self._unstarted[sequence.name] = [beat.name for beat in sequence.beats]
        fields = {
            "beat_names": self._unstarted | names,
            "cue_names": list(dict.fromkeys(name for log in logs for name in log.cue_names)),
            "clips": {key: clip for log in logs for key, clip in log.clips.items()},
        }
        update, self._update = self._update, StoryUpdate()
        if logs and fields != self._fields:
            update.fields = self._fields = fields
        return update

    def take_rows(self) -> Iterator[tuple[str, tuple[int, Array]]]:
        """The channels that the game records for itself."""
        for recording, (growth, sent) in list(self._own_takes.items()):
            ticks = np.maximum(growth.ticks[sent:], 0).astype(int)
            for name in growth.take.stored if len(ticks) else ():
                if name != GAME_TIME:
                    yield name, (growth.first + sent, growth.take[name][ticks])
            self._own_takes[recording] = growth, len(growth.ticks) if growth.take.ticks else sent
            if not recording.is_live:
                del self._own_takes[recording]

    def _follow_runs(self, feed: Feed) -> None:
        for index in range(len(feed.runs), len(feed.take.runs)):
            feed.runs.append(self._runs)
            feed.open_runs[index], self._runs = [], self._runs + 1
        for index, beats in list(feed.open_runs.items()):
            run = feed.take.runs[index]
            for number in range(max(len(beats) - 1, 0), len(run.beats)):
                span = run.beats[number]
                if number == len(beats):
                    beats.append(replace(span, start=feed.stamp(span.start)))
                if span.outcome != "running":
                    beats[number] = feed.placed(span, beats[number].start, feed.stamp(span.end))
            if run.outcome != "running":
                self._send_run(feed, index, feed.open_runs.pop(index))

    def _send_run(self, feed: Feed, index: int, beats: list[BeatSpan]) -> None:
        run = feed.take.runs[index]
        parent = None if run.parent is None else feed.runs[run.parent]
        self._update.runs[feed.runs[index]] = replace(run, beats=beats, parent=parent)

    def _follow_claims(self, feed: Feed) -> None:
        count = len(feed.claims)
        for index in range(count, len(feed.take.claims)):
            feed.claims.append(self._claims)
            feed.open_claims[index], self._claims = feed.stamp(feed.take.claims[index].start), self._claims + 1
        for index, start in list(feed.open_claims.items()):
            claim = feed.take.claims[index]
            if index >= count or claim.end is not None:
                end = None if claim.end is None else feed.stamp(claim.end)
                self._update.claims[feed.claims[index]] = replace(claim, run=feed.runs[claim.run], start=start, end=end)
            if claim.end is not None:
                del feed.open_claims[index]

    def _observe(self) -> None:
        make_sequencer, make_recording = Sequencer.__init__, Recording.__init__

        def sequencer_made(sequencer: Any, *arguments: Any, **options: Any) -> None:
            make_sequencer(sequencer, *arguments, **options)
            self.feeds.append(Feed(sequencer, self._frame))

        def recording_made(recording: Any, sequencer: Any, channels: Any, *arguments: Any) -> None:
            make_recording(recording, sequencer, channels, *arguments)
            if channels is not dict:
                self._own_takes[recording] = Growth(recording.take, self._frame), 0

        Sequencer.__init__, Recording.__init__ = sequencer_made, recording_made  # type: ignore[method-assign, assignment]


def _sequences_in_game() -> Iterator[Sequence[Any]]:
    yield from (value for value in game_variables() if isinstance(value, Sequence))
