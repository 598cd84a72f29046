"""What a take of Hoth records each tick, and what is derived from that afterwards."""

from collections.abc import Callable, Hashable, Mapping
from functools import lru_cache, partial
from typing import Any

import numpy as np

from actors.geometry import Array
from actors.walker.cable import cable_points, strand_points
from actors.walker.skeleton import Skeleton, skeleton
from beats import TICK, Derived, Take
from beats.simulation.presentation import INSET_CHANNEL
from scenes.hoth.battle.world import World
from scenes.hoth.setting import CRAFT, WALKERS, Setting

_NAMES = (
    *(f"{craft}.{part}" for craft in CRAFT for part in ("position", "hpr", "speed", "hull", "state", "cuts")),
    *(f"{walker}.{part}" for walker in WALKERS for part in ("state", "march", "fall", "head_hpr", "wraps", "cuts")),
    *(f"cable.{part}" for part in ("walker", "tail", "strands", "shot", "slack", "drop", "cuts")),
    *(f"camera.{part}" for part in ("position", "hpr", "fov", "focus", "pivot", "bias", "cuts")),
    "player.boost",
    INSET_CHANNEL,
)
ROWS_A_FRAME = 2
SNAPS_IN, SHUDDERS_FOR = 0.1, 0.9  # s
SHUDDER, SHUDDER_RATE = 0.3, 52.0  # m; radians a second
LONG_AGO = 1e6  # s
PRECISE = tuple(f"{walker}.march" for walker in WALKERS)  # so that `planted` changes on the very tick it did in play


def sample(world: World) -> dict[str, Any]:
    """Return this tick's channels, in the order of `_NAMES`."""
    values: list[Any] = []
    for craft in world.craft:
        flight = craft.flight
        hpr = flight.heading, flight.pitch, flight.bank
        values += flight.position, hpr, flight.speed, craft.hull, craft.state, craft.cuts
    for slot in world.slots.values():
        walker, head = slot.walker, slot.walker.head
        values += slot.state, (walker.x, walker.y), walker.fall, (head.yaw, head.pitch, 0.0), slot.wraps, slot.cuts
    cable, player = world.cable, world.player
    cabled = 0 if world.cabled is None else WALKERS.index(world.cabled.name) + 1
    values += cabled, cable.tail, world.strands, cable.shot, cable.slack, cable.drop, world.cable_cuts
    values += *world.view, player.flight.position, world.director.bias.degrees, player.cuts, player.boost
    values.append(world.inset_left > 0)
    return dict(zip(_NAMES, values, strict=True))


def _skeletons(take: Take, start: int, stop: int) -> Mapping[str, Array]:
    """Pose every slot in one call, which keeps a live frame fast. An absent walker's rows are zero."""
    state, march, fall, head = (
        np.concatenate([take.rows(f"{walker}.{part}", start, stop) for walker in WALKERS])
        for part in ("state", "march", "fall", "head_hpr")
    )
    setting, present = Setting.of(take), state != 0
    posed = skeleton(setting.walker, setting.terrain, march[present], fall[present], head[present])
    channels: dict[str, Array] = {}
    for part, values in zip(Skeleton._fields, posed, strict=True):
        rows = np.zeros((len(state), *values.shape[1:]), bool if values.dtype == bool else np.float32)
        rows[present] = values
        by_slot = rows.reshape(len(WALKERS), stop - start, *values.shape[1:])
        channels |= {f"{walker}.{part}": each for walker, each in zip(WALKERS, by_slot, strict=True)}
    return channels


def _strands(walker: str, take: Take, start: int, stop: int) -> Mapping[str, Array]:
    joints, wraps = take.rows(f"{walker}.joints", start, stop), take.rows(f"{walker}.wraps", start, stop)
    wound = wraps != 0
    return {
        f"{walker}.cable": _spread(
            _recalled(strand_points, (Setting.of(take).walker,), joints[wound], wraps[wound]), wound
        )
    }


def _cable(take: Take, start: int, stop: int) -> Mapping[str, Array]:
    slots = take.rows("cable.walker", start, stop)
    joints, wraps, is_out = np.zeros((len(slots), 4, 3, 3)), np.zeros(len(slots), int), slots > 0
    for slot in set(slots[is_out].tolist()):
        on = slots == slot
        joints[on] = take.rows(f"{WALKERS[slot - 1]}.joints", start, stop)[on]
        wraps[on] = take.rows(f"{WALKERS[slot - 1]}.wraps", start, stop)[on]
    state = [take.rows(f"cable.{part}", start, stop)[is_out] for part in ("tail", "shot", "slack", "drop")]
    state += (each[is_out] for each in _strain(take, start, stop))
    setting = Setting.of(take)
    points = _recalled(cable_points, (setting.walker, setting.terrain), joints[is_out], wraps[is_out], *state)
    return {"cable.points": _spread(points, is_out)}


def _strain(take: Take, start: int, stop: int) -> tuple[Array, Array]:
    """The cable's cinch and shudder: it snaps taut at `cable_tight`, and rings then and at the snag."""
    ticks = np.arange(start, stop)

    def since(name: str) -> Array:
        fired = np.array([-np.inf, *(cue.tick for cue in take.cues_named(name))])
        return np.minimum((ticks - fired[fired.searchsorted(ticks, "right") - 1]) * TICK, LONG_AGO)

    tight, snag = since("cable_tight"), since("snag")
    cinch = np.where(tight < since("harpoon_fire"), np.minimum(tight / SNAPS_IN, 1.0), 0.0)
    ages = np.array([tight, snag])
    return cinch, SHUDDER * (np.sin(ages * SHUDDER_RATE) * np.maximum(1 - ages / SHUDDERS_FOR, 0.0) ** 2).sum(axis=0)


def _recalled(compute: Callable[..., Array], constants: tuple[Hashable, ...], *rows: Array) -> Array:
    """Return `compute(*constants, *rows)`, cached: a cable on a wreck lies still, so each frame asks the same."""
    if len(rows[0]) > ROWS_A_FRAME:
        return compute(*constants, *rows)
    return _computed(compute, constants, tuple((each.tobytes(), each.dtype, each.shape) for each in rows))


@lru_cache(maxsize=2 * len(WALKERS))
def _computed(compute: Callable[..., Array], constants: tuple[Hashable, ...], rows: tuple[Any, ...]) -> Array:
    return compute(*constants, *(np.frombuffer(data, dtype).reshape(shape) for data, dtype, shape in rows))


def _spread(values: Array, where: Array) -> Array:
    rows = np.zeros((len(where), *values.shape[1:]), np.float32)
    rows[where] = values
    return rows


DERIVED = (
    Derived(tuple(f"{walker}.{part}" for walker in WALKERS for part in Skeleton._fields), _skeletons),
    Derived(("cable.points",), _cable, saved=False),
    *(Derived((f"{walker}.cable",), partial(_strands, walker), saved=False) for walker in WALKERS),
)
