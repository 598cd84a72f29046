"""The controls that a player or an autopilot gives in one tick."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from beats.errors import UnknownNameError

Pair = tuple[float, float]
STANDARD_CONTROLS = ("stick", "look", "fire", "brake", "boost", "skip", "bias", "shake")
DIALOGUE_CONTROLS = ("next_line", "point", "answer")  # a scene has these if it has a `say` or a `choose`


class Controls:
    """One tick of input, which cannot be changed. A take records each control as the channel `input.NAME`.

    Any other keyword is an action that the scene declares: `Controls(watch=True)` is read as `controls.watch`.
    """

    __slots__ = ("__dict__", "_is_complete")

    stick: Pair  # right and up, from -1 to 1
    look: Pair  # degrees left and up that the view turned in this tick
    fire: bool
    brake: bool
    boost: bool
    skip: bool  # a request to skip the cutscene; the scene decides whether to honour it
    bias: bool  # whether the director may turn the view toward its subject
    shake: bool  # whether the director may shake the view

    def __init__(
        self,
        stick: Pair = (0.0, 0.0),
        look: Pair = (0.0, 0.0),
        fire: bool = False,
        brake: bool = False,
        boost: bool = False,
        skip: bool = False,
        bias: bool = True,
        shake: bool = True,
        **actions: bool,
    ) -> None:
        values = {"stick": stick, "look": look, "fire": fire, "brake": brake, "boost": boost, "skip": skip}
        object.__setattr__(self, "__dict__", {**values, "bias": bias, "shake": shake, **actions})
        object.__setattr__(self, "_is_complete", False)

    def replace(self, **changes: Any) -> Controls:
        """Return a copy with some controls changed: `controls.replace(fire=False)`."""
        return Controls(**{**vars(self), **changes})

    _replace = replace

    def complete(self, actions: Collection[str]) -> Controls:
        """Return a copy that holds the standard controls and exactly these `actions`. Any other name is an error."""
        completed = Controls()
        values = vars(completed)
        values.update(dict.fromkeys(actions, False))
        for name, value in vars(self).items():
            if name not in values:
                raise UnknownNameError(_unknown(values, name))
            values[name] = value if name in ("stick", "look", "point", "answer") else bool(value)
        object.__setattr__(completed, "_is_complete", True)
        return completed

    def __getattr__(self, name: str) -> bool:
        """An action that a pilot left out is not pressed. Once the scene's actions are known, a wrong name fails."""
        if name.startswith("_"):
            raise AttributeError(name)
        if self._is_complete:
            raise AttributeError(_unknown(vars(self), name))
        return False

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"Controls cannot be changed.\n  Write: controls = controls.replace({name}={value!r})")

    def __deepcopy__(self, memo: object) -> Controls:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Controls, (), vars(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Controls) and self._pressed() == other._pressed()

    def __hash__(self) -> int:
        return hash(frozenset(self._pressed().items()))

    def __repr__(self) -> str:
        return f"Controls({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"

    def _pressed(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name in STANDARD_CONTROLS or value}


def control_channel(name: str) -> str:
    return f"input.{name}"


def _unknown(known: Collection[str], name: str) -> str:
    declaration = f'Scene(..., actions={{"{name}": Action("What it does", keys="e")}})'
    return f"{UnknownNameError.among(known, 'control', name)}\n  To add it, write: {declaration}"
