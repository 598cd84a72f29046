"""A sequence's life cycle, as a `transitions` machine. Nothing else decides which state comes next.

The machine's model is an `Instance`, whose methods are the guards and callbacks that are named here.
"""

from functools import lru_cache
from itertools import pairwise
from typing import Any

from transitions import Machine, State

from beats.story.beat import ABORTED, COOLING_DOWN, DONE, IDLE
from beats.story.lengths import Nested
from beats.story.sequence import Sequence

Shape = tuple[tuple[str, int, tuple[str, ...]], ...]  # each beat's name, count of options, and states it may jump to
OPTION = "/"  # the state `choice/0` is the first option of the beat `choice`


def machine_for(sequence: Sequence) -> Machine:
    """Return the machine. Sequences of one shape share it, so a one-off costs no new machine."""
    return _machine(_shape(sequence))


def transitions_of(shape: Shape) -> list[dict[str, Any]]:
    def arrow(trigger: str, source: str, dest: str, *guards: str) -> dict[str, Any]:
        return {"trigger": trigger, "source": source, "dest": dest, "conditions": list(guards)}

    arrows = [arrow("start", IDLE, shape[0][0], "is_wanted", "claims_are_free")]
    for (beat, options, jumps), (following, _, _) in pairwise([*shape, (DONE, 0, ())]):
        inside = _option_states(beat, options)
        arrows += [arrow("choose", beat, option, "option_holds") for option in inside]
        arrows += [arrow("complete", state, to, "is_going_there") for state in (beat, *inside) for to in jumps]
        arrows += [arrow("complete", state, following) for state in (beat, *inside)]
        arrows += [arrow("abort", state, ABORTED) for state in (beat, *inside)]
    return [
        *arrows,
        arrow("rest", DONE, COOLING_DOWN, "repeats"),
        arrow("rest", ABORTED, COOLING_DOWN, "retries"),
        arrow("wake", COOLING_DOWN, IDLE, "has_cooled_down"),
        *(arrow("reset", resting, IDLE) for resting in (DONE, ABORTED, COOLING_DOWN)),
    ]


def mermaid(sequence: Sequence) -> str:
    """Return the life cycle as a Mermaid state diagram, with each transition's guards."""
    lines = ["stateDiagram-v2", f"    [*] --> {IDLE}"]
    for each in transitions_of(_shape(sequence)):
        guards = f" [{', '.join(each['conditions'])}]" if each["conditions"] else ""
        lines.append(f"    {each['source']} --> {each['dest']}: {each['trigger']}{guards}".replace(OPTION, "_option"))
    return "\n".join(lines)


def _shape(sequence: Sequence) -> Shape:
    return tuple(
        (
            beat.name,
            len(beat.length.options) if isinstance(beat.length, Nested) else 0,
            tuple(dict.fromkeys(to if to in sequence else DONE for to in sequence.jumps[beat.name])),
        )
        for beat in sequence.beats
    )


def _option_states(beat: str, options: int) -> list[str]:
    return [f"{beat}{OPTION}{number}" for number in range(options)]


@lru_cache(maxsize=256)
def _machine(shape: Shape) -> Machine:
    states = [
        State(IDLE, on_enter="enter_idle"),
        *(State(beat, on_enter="enter_beat") for beat, _, _ in shape),
        *(State(option, on_enter="enter_option") for beat, count, _ in shape for option in _option_states(beat, count)),
        State(DONE, on_enter="enter_end"),
        State(ABORTED, on_enter="enter_end"),
        State(COOLING_DOWN, on_enter="enter_cool_down"),
    ]
    arrows: Any = transitions_of(shape)
    return Machine(None, states, IDLE, arrows, send_event=True, auto_transitions=False)
