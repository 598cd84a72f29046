"""The camera rig. It films each beat's shot on that beat's clock, and otherwise leaves the player's view be."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

from beats import RATE, Cue, Run, Sequencer
from beats.story.cues import SHOT_CUE
from director.camera.director import CameraDirector
from director.camera.rig import setups
from director.camera.rig.location import Location
from director.camera.rig.operator import Operator
from director.camera.rig.setups import Setup
from director.camera.shake import FAINTEST
from director.camera.shots.moves import PlayerView
from director.camera.subject import Subject
from director.camera.takeover import Layer, Takeover
from director.camera.view import View
from director.camera.walls.avoidance import anchor_of
from director.camera.walls.rays import refresh

BLEND = 0.8  # s from the player's view to a shot and back, for a beat that does not say
RECHECK_EVERY = RATE // 4  # ticks between checks that a chosen shot is still clear
PULLED_IN = 0.999  # the walls' reach below which the lens is not where its shot put it
FAINTEST_BIAS = 0.01  # degrees; less is no lean


@dataclass(slots=True)
class CameraRig:
    """Call `tick` after each of the sequencer's ticks, and `update` for each frame. A scene and `attach` do both.

    When several runs have a shot, the newest has the camera. The rig's clock is the sequencer's, so it holds when
    that is paused.
    """

    director: CameraDirector = field(default_factory=lambda: CameraDirector(takeover=Takeover(BLEND, BLEND)))
    shakes: Mapping[str, float] = field(default_factory=dict)  # the degrees by which each cue of that name jolts it
    view: View | None = None  # of the last frame, before shake
    tether: Subject | None = None  # what the lens is being kept in sight of
    _key: Hashable = None  # of the shot that is on; None is the player's view
    _operators: dict[Hashable, Operator] = field(default_factory=dict)
    _seen: dict[int, int] = field(default_factory=dict)  # the index of each run's beat at the last tick
    _ticks: int = 0
    _shown: float = 0.0  # the ticks at which the last frame was drawn

    @property
    def share(self) -> float:
        """0 is the player's view and 1 a shot."""
        return self.director.takeover.share

    @property
    def is_filming(self) -> bool:
        """Whether a shot is on screen, or is being blended to or from."""
        return not self.director.takeover.is_idle

    def is_active(self, sequencer: Sequencer[Any]) -> bool:
        """If not, `update` would return the player's view, and need not be called."""
        director = self.director
        return (
            not director.takeover.is_idle
            or (sequencer.subject is not None and director.is_biasing)
            or abs(director.bias.degrees) > FAINTEST_BIAS
            or director.shake.degrees >= FAINTEST
        )

    def hear(self, cue: Cue) -> None:
        if cue.name in self.shakes and not cue.skipped:
            self.director.shake.jolt(self.shakes[cue.name])

    def tick(self, sequencer: Sequencer[Any], location: Location) -> None:
        """Choose the shot. Each change is recorded as a `camera_shot` cue."""
        if sequencer.is_paused:
            return
        self._ticks += 1
        if self.view is None:
            self._shown = self._ticks - 1
        if (runs := sequencer.runs) or self._key is not None:
            for root in runs:
                if (setup := root.memo.get(setups.MEMO_KEY)) is not None:
                    setups.age(root, setup)
                    if self._ticks % RECHECK_EVERY == 0:
                        setups.leave_if_blocked(root, setup, location)
            self._choose(sequencer, location)

    def cut(self, sequencer: Sequencer[Any], location: Location) -> None:
        """Jump to whatever the story wants now, as after a snapshot is restored."""
        director = self.director
        director.takeover.layers[:], director.takeover.share = [Layer(None, 0.0)], 0.0
        director.takeover.cuts += self._key is not None
        director.bias.degrees = director.shake.degrees = 0.0
        self._key, self._operators, self.view = None, {}, None
        self._shown = self._ticks
        self._choose(sequencer, location, is_restored=True)

    def rest(self) -> None:
        """Note that this frame was left to the player."""
        self.view = self.tether = None

    def update(self, sequencer: Sequencer[Any], location: Location, hands_on: bool = False) -> View:
        """This frame's view. `hands_on` says that the player is steering, which overrides the lean to a subject."""
        now, director = self._ticks + sequencer.fraction, self.director
        dt, self._shown = max(now - self._shown, 0.0) / RATE, now
        name = sequencer.subject if self._key is None else None
        leaned_to = None if name is None else location.subject(name)
        view = director.leaned(dt, location.players_view(), name, leaned_to and leaned_to.position, hands_on)
        self.tether = None
        if self.is_filming:
            view = self._film(dt, view, sequencer, location)
        self.view = view
        return director.shaken(dt, view)

    def _film(self, dt: float, view: View, sequencer: Sequencer[Any], location: Location) -> View:
        takeover = self.director.takeover
        for root in sequencer.runs:
            if (setup := root.memo.get(setups.MEMO_KEY)) is not None and (root.id, setup["number"]) == self._key:
                operator = self._operators[self._key]
                operator.seconds = setup["seconds"] + sequencer.fraction * setups.tick_length(root)
                operator.u = setups.fraction(root, setup)
        for layer in takeover.layers:
            if layer.key in self._operators:
                self._operators[layer.key].film(dt, layer, location)
        view = takeover.mix(dt, view)
        shown = [self._operators[layer.key] for layer in takeover.layers if layer.key in self._operators]
        if len(shown) != len(self._operators):
            self._operators = {
                each.key: self._operators[each.key] for each in takeover.layers if each.key in self._operators
            }
        if shown:
            self.tether = shown[-1].tether
        if self.tether is not None and location.walls is not None and self.is_filming:
            refresh(location.walls)
            view = self.director.in_the_open(dt, view, self.tether, location.walls)
        return view

    def _choose(self, sequencer: Sequencer[Any], location: Location, is_restored: bool = False) -> None:
        lens, wanted, blend = self.view and self.view.position, None, None
        runs = sequencer.runs
        seen, self._seen = self._seen, {run.id: run.sequence.index(run.beat) for run in runs}
        seen = self._seen if is_restored else seen
        for root in runs:
            if root.parent is None and (setup := setups.follow_story(root, location, lens, seen)) is not None:
                wanted = root, setup
        if wanted is not None and (wanted[0].id, wanted[1]["number"]) == self._key:
            return
        if wanted is not None:
            root, setup = wanted
            shots, blend = setups.shots_of(root, setup), 0.0 if is_restored else setup["blend"]
            if shots and not isinstance(shot := shots[setup["choice"] % len(shots)], PlayerView):
                operator = Operator(shot, setup["subjects"], setup["side"], setup["seconds"])
                blend = self._switch((root.id, setup["number"]), operator, blend, location)
                if not is_restored:
                    _announce(root, type(shot).__name__, setup, blend)
                return
        if self._key is not None:
            sequencer.emit(SHOT_CUE, kind=None, subject=[], blend=self._switch(None, None, blend, location))

    def _switch(self, key: Hashable, operator: Operator | None, blend: float | None, location: Location) -> float:
        """Returns the seconds that the blend takes. One that would have to pass through a wall becomes a cut."""
        takeover, walls, leaving = self.director.takeover, self.director.walls, self._operators.get(self._key)
        if blend is None and operator is not None and leaving is not None:
            blend = 0.0
        layer, players_view = Layer(key, 0.0), location.players_view()
        if operator is not None:
            operator.film(0.0, layer, location)
            start, tether = self.view or players_view, operator.tether
        else:
            start, tether = players_view, leaving.tether if leaving else None
        if location.walls is not None:
            refresh(location.walls, thorough=takeover.is_idle)
            anchor = tether and anchor_of(tether, location.walls, walls.margin_for(tether))
            if anchor and location.walls(anchor, start.position) is not None:
                blend = 0.0
        if leaving is not None:
            leaving.is_leaving = True
        if operator is not None:
            if self.view is not None and takeover.share and walls.reach < PULLED_IN:
                takeover.layers[:] = [
                    Layer("held", 0.0, view=self.view, pivot=layer.pivot)
                ]  # go on from what is on screen
            takeover.layers[:] = [each for each in takeover.layers if each.key != key] or [Layer(None, 0.0)]
            self._operators[key] = operator
            walls.cut()
        self._key = key
        switched = takeover.switch(key, blend)
        switched.age = (self._shown - self._ticks) / RATE  # so that it is 0 at this tick, whenever the frames fall
        return switched.seconds


def _announce(root: Run[Any], kind: str, setup: Setup, blend: float) -> None:
    run = next((each for each in setups.nest(root) if each.id == setup["run"]), root)
    run.emit(SHOT_CUE, kind=kind, subject=setup["subjects"], blend=blend)
