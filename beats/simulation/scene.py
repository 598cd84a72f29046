"""A scene is a game that hands us its loop, and gets play, studio, render and check for it."""

import pkgutil
import sys
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, Literal

from beats.errors import SceneError, UnknownNameError, require_parameters
from beats.records import Clip
from beats.runtime.sequencer import Sequencer
from beats.simulation.actions import Action, declared_actions
from beats.simulation.controls import DIALOGUE_CONTROLS, STANDARD_CONTROLS, Controls
from beats.simulation.presentation import Briefing, Inset, InstantReplay
from beats.story.dialogue.choices import has_dialogue
from beats.story.sequence import Sequence
from beats.story.types import W
from beats.takes.blending import Blend
from beats.takes.channels import Derived

Pilot = Callable[[Any, Sequencer], Controls]
Part = Literal["look", "sounds", "overlays", "criteria"]
PARAMETERS = {
    "world": ("seed",),
    "step": ("world", "controls", "sequencer"),
    "late_step": ("world", "controls", "sequencer"),
    "channels": ("world",),
    "constants": ("world",),
    "actors": ("world",),
}


def idle(world: Any, sequencer: Sequencer) -> Controls:
    """An autopilot that touches no controls."""
    return Controls()


@dataclass(frozen=True, eq=False)
class Scene(Generic[W]):
    """`world(seed)` makes the state, and `step(world, controls, sequencer)` moves it on one tick.

    The rest is optional. `look`, `sounds`, `overlays` and `criteria` may be "module:name", imported when needed.
    """

    name: str
    world: Callable[[int], W]
    step: Callable[[W, Controls, Sequencer[W]], object]
    sequences: Collection[Sequence[W]] = ()
    late_step: Callable[[W, Controls, Sequencer[W]], object] | None = None  # called after the beats have acted
    channels: Callable[[W], Mapping[str, Any]] = lambda world: {}
    precise: Collection[str] = ()  # the channels that need float64
    derived: Collection[Derived] = ()
    constants: Callable[[W], Mapping[str, Any]] = lambda world: {}  # what drawing a take needs besides channels
    cues: Collection[str] = ()  # those that gameplay emits, so that a test can tell a silent one from a typo
    clips: Mapping[str, Clip] = field(default_factory=dict)  # the placeholders' lengths
    pilots: Mapping[str, Callable[[W, Sequencer[W]], Controls]] = field(
        default_factory=dict
    )  # the first is the default; `idle` is always there
    look: Any = None
    sounds: Any = None
    overlays: Any = None
    criteria: Any = None
    actions: Mapping[str, Action | str] | None = None  # what a player can do; the standard actions by default
    briefing: Briefing | None = None
    inset: Inset | None = None
    instant_replay: InstantReplay | None = None
    actors: Callable[[W], Mapping[str, Any]] | None = None  # the objects that the story names
    blends: Mapping[str, Blend] = field(default_factory=dict)  # how channels are interpolated between ticks
    camera: Any = None  # a `SceneCamera`, or just the player's view: a `View` or a function of the world
    models: Mapping[str, Collection[str]] = field(default_factory=dict)  # what a manifest may supply, and its parts
    file: str = field(init=False, default="")  # where it was defined
    bound_actions: Mapping[str, Action] = field(init=False, default_factory=dict)  # `actions`, each with its buttons

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not callable(self.world) or not callable(self.step):
            raise SceneError('A scene needs a name and two functions.\n  Write: Scene("ambush", make_world, step)')
        if isinstance(self.sequences, Sequence):
            raise SceneError(f"sequences= takes a list.\n  Write: sequences=[{self.sequences.name}]")
        for part, names in PARAMETERS.items():
            if (function := getattr(self, part)) is not None:
                require_parameters(function, f"The scene's {part}", *names)
        for name, pilot in self.pilots.items():
            require_parameters(pilot, f"Pilot {name!r}", "world", "sequencer")
        for part, kind in (("briefing", Briefing), ("inset", Inset), ("instant_replay", InstantReplay)):
            if not isinstance(given := getattr(self, part), kind | None):
                raise SceneError(f"{part}= cannot be {given!r}.\n  Write: {part}={kind.__name__}(...)")
        if self.instant_replay and (first_beat := self.instant_replay.first_beat) is not None:
            beats = [beat.name for sequence in self.sequences for beat in sequence.beats]
            if beats and first_beat not in beats:
                raise UnknownNameError.among(beats, "beat", first_beat)
        actions, stories = self.actions, (each for each in self.sequences if isinstance(each, Sequence))
        if isinstance(actions, Mapping) and any(inner.skippable for each in stories for inner in each.walk()):
            actions = {**actions, "skip": actions.get("skip", "Hold to skip")}
        object.__setattr__(self, "bound_actions", declared_actions(actions))
        caller = sys._getframe(2)
        while caller.f_back and caller.f_globals.get("__name__") in ("dataclasses", "copy", "typing"):
            caller = caller.f_back
        object.__setattr__(self, "file", caller.f_code.co_filename)
        object.__setattr__(self, "pilots", {**self.pilots, "idle": self.pilots.get("idle", idle)})

    @property
    def default_pilot(self) -> str:
        return next(iter(self.pilots))

    @property
    def own_actions(self) -> list[str]:
        """The names of the actions that this scene adds to the standard controls."""
        declared = [name for name in self.bound_actions if name not in STANDARD_CONTROLS]
        return list(dict.fromkeys([*declared, *DIALOGUE_CONTROLS * self.has_dialogue]))

    @cached_property
    def has_dialogue(self) -> bool:
        return any(map(has_dialogue, self.sequences))

    def pilot(self, name: str) -> Pilot:
        if name not in self.pilots:
            raise UnknownNameError.among(self.pilots, "pilot", name)
        return self.pilots[name]

    def load(self, part: Part) -> Any:
        """Return an optional part of the scene, importing it if it was given by name, or None if there is none."""
        given = getattr(self, part)
        if not isinstance(given, str):
            return given
        try:
            return pkgutil.resolve_name(given)
        except (ImportError, AttributeError, ValueError) as error:
            raise SceneError(f"The {part} of scene {self.name!r}, {given!r}, cannot be loaded: {error}") from error
