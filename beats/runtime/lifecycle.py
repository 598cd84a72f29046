"""A sequence's life cycle as a `transitions` machine: idle, each beat, done, aborted, cooling down."""

from itertools import pairwise
from typing import Any

from transitions import Machine

from beats.story.sequence import ABORTED, COOLING_DOWN, DONE, IDLE, Sequence


def build_machine(sequence: Sequence) -> Any:
    """The machine, which is its own model: read `.state` and call `.trigger(name)`."""
    return Machine(**_blueprint(sequence))


def mermaid(sequence: Sequence) -> str:
    """The life cycle as a Mermaid state diagram."""
    blueprint = _blueprint(sequence)
    arrows = [f"    {source} --> {dest}: {trigger}" for trigger, source, dest in blueprint["transitions"]]
    return "\n".join(["stateDiagram-v2", f"    [*] --> {blueprint['initial']}", *arrows])


def _blueprint(sequence: Sequence) -> dict[str, Any]:
    beats = [beat.name for beat in sequence.beats]
    transitions = [
        ["start", IDLE, beats[0]],
        *(["complete", beat, following] for beat, following in pairwise([*beats, DONE])),
        *(["abort", beat, ABORTED] for beat in beats),
        *(["rest", ending, COOLING_DOWN] for ending in (DONE, ABORTED)),
        *(["reset", resting, IDLE] for resting in (DONE, ABORTED, COOLING_DOWN)),
    ]
    states = [IDLE, *beats, DONE, ABORTED, COOLING_DOWN]
    return {"states": states, "transitions": transitions, "initial": IDLE, "auto_transitions": False}
