"""What one character is doing. It is plain data, so it goes into snapshots, and it can be read at any time."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias, TypedDict

from beats.clock import TICK

FADE = 0.25  # s that a change of clip takes, unless the author says
Point: TypeAlias = tuple[float, float, float]
Place: TypeAlias = tuple[float, float, float, float]  # a position in the world, and the heading that it faces
Kind: TypeAlias = Literal["clip", "idle", "walk", "game"]  # `game` is whatever a host game was playing
Holder: TypeAlias = tuple[str, str, Point, Point]  # an actor, its joint, and a position and rotation from that joint
HeadTurn: TypeAlias = tuple[float, float, float]  # degrees left and up, each times the weight, and that weight
Fade: TypeAlias = tuple[float, float, float, float]  # the game time at its start, its seconds, and two weights
AHEAD: HeadTurn = (0.0, 0.0, 0.0)


class Layer(NamedTuple):
    """One animation's share of a pose at one moment."""

    kind: Kind
    clip: str
    part: str
    weight: float
    progress: float  # seconds into the clip, or for a walk the metres that its cycle has covered
    loop: bool


class Playing(TypedDict):
    kind: Kind
    clip: str
    part: str
    loop: bool
    rate: float
    offset: float  # s into the clip at game time 0
    fade: Fade


class Gaze(TypedDict):
    target: str | Point | None
    before: HeadTurn  # as the change began
    fade: Fade


class State(TypedDict):
    clips: list[Playing]
    walk: tuple[float, str, float, float, float]  # the game time when it was set, the clip, weight, metres and m/s
    last_gait: tuple[str, Fade] | None  # the clip of the walk before this one, while it fades
    has_arrived: bool
    gaze: Gaze | None
    place: Place | None  # kept while a run is moving the character, so that a restore can put it there
    is_shown: bool | None  # None leaves it as the game has it
    holder: Holder | None
    runs: list[int]  # the outermost runs that have directed it and are still going


def new_state() -> State:
    return State(
        clips=[],
        walk=(0, "", 0, 0, 0),
        last_gait=None,
        has_arrived=True,
        gaze=None,
        place=None,
        is_shown=None,
        holder=None,
        runs=[],
    )


def eased(fraction: float) -> float:
    return 0.0 if fraction <= 0 else 1.0 if fraction >= 1 else fraction * fraction * (3 - 2 * fraction)


def weight_at(fade: Fade, now: float) -> float:
    start, seconds, before, after = fade
    return after if now >= start + seconds else before + (after - before) * eased((now - start) / (seconds or TICK))


def cross_fade(
    state: State,
    now: float,
    seconds: float,
    weights: Mapping[str, float],
    kind: Kind = "clip",
    part: str = "",
    loop: bool = True,
    rate: float = 1.0,
    head_start: float = 0.0,
) -> None:
    """Fade these clips in, and the others of the same part out. A loop that is playing already keeps its phase."""
    wanted, kept = dict(weights), []
    for old in state["clips"]:
        weight, new = weight_at(old["fade"], now), old.copy()
        if old["part"] == part:
            is_wanted = old["kind"] == kind and old["clip"] in wanted
            new["fade"] = now, seconds, weight, wanted.pop(old["clip"]) if is_wanted else 0.0
            if is_wanted:
                progress = old["offset"] + old["rate"] * now if loop else head_start
                new["offset"], new["rate"], new["loop"] = progress - rate * now, rate, loop
        if weight or new["fade"][3]:
            kept.append(new)
    for clip, weight in wanted.items():
        fade, offset = (now, seconds, 0.0, weight), head_start - rate * now
        kept.append(Playing(kind=kind, clip=clip, part=part, loop=loop, rate=rate, offset=offset, fade=fade))
    state["clips"] = kept


def walk_at(state: State, now: float) -> tuple[str, float, float]:
    """Return the walk's clip, weight and metres. A walk that nothing has set for a tick dies away."""
    then, clip, weight, metres, speed = state["walk"]
    if (since := now - then) > TICK and weight:
        weight *= 1 - eased((since - TICK) / FADE)
    return clip, weight, metres + speed * (since if since < TICK + FADE else TICK + FADE)


def layers_at(state: State, now: float) -> list[Layer]:
    clip, walking, metres = walk_at(state, now)
    layers = [Layer("walk", clip, "", walking, metres, True)] if walking else []
    if walking and state["last_gait"] and (old := walking * weight_at(state["last_gait"][1], now)):
        layers = [layers[0]._replace(weight=walking - old), layers[0]._replace(clip=state["last_gait"][0], weight=old)]
    for each in state["clips"]:
        room = 1 if each["part"] else 1 - walking
        if room and (weight := weight_at(each["fade"], now) * room):
            progress = each["offset"] + each["rate"] * now
            layers.append(Layer(each["kind"], each["clip"], each["part"], weight, progress, each["loop"]))
    return layers
