"""What a person or an autopilot does in one tick."""

from typing import NamedTuple


class Controls(NamedTuple):
    """One tick of input. A take records each field as the channel `input.FIELD`."""

    stick: tuple[float, float] = (0.0, 0.0)  # right and up, -1 to 1
    look: tuple[float, float] = (0.0, 0.0)  # degrees left and up that the view turned in this tick
    fire: bool = False
    brake: bool = False
    boost: bool = False
    skip: bool = False  # a request to skip the cutscene; the scene decides whether to honour it
    bias: bool = True  # whether the director may turn the view toward its subject
    shake: bool = True  # whether the director may shake the view


CONTROL_CHANNELS = tuple(f"input.{field}" for field in Controls._fields)
