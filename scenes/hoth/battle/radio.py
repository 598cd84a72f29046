"""The radio between runs: it calls what happens, and never stays silent for long. A run's own lines come first."""

import math

from actors.aircraft.steering import level_distance
from beats import Sequencer
from scenes.hoth.battle.world import World
from scenes.hoth.run.roles import SEQUENCE
from scenes.hoth.setting import CraftState
from scenes.hoth.sound.script import IDLE_TALK

PAUSE = 0.5  # s between lines
IDLE_AFTER, LONGEST_SILENCE = 17.0, 26.0  # s of silence before idle talk; before it even if an order may cut in
STAND_BY = (3.5, 5.5)  # s before an order can come, between which Rogue 3 reports that he is ready
TOO_CLOSE = 34.0  # m from a walker to the player
AT_THE_LINE = 260.0  # m from a walker to the trench
# For each warning: how long it may wait for the radio to clear, and how long before it is given again, in seconds.
WARNINGS = {"too_close": (0.3, 30.0), "walker_close": (10.0, 60.0)}


def call(world: World, sequencer: Sequencer, key: str, patience: float = math.inf) -> None:
    """Say the line `key` as soon as the radio is free, if that is within `patience` seconds."""
    world.radio.waiting[key] = sequencer.game_time + patience


def say(world: World, sequencer: Sequencer, key: str, video: bool = False) -> None:
    sequencer.emit("transmission", key=key, video=video)
    world.radio.quiet_from = sequencer.game_time + sequencer.clips[key].seconds


def step(world: World, sequencer: Sequencer) -> None:
    radio, now, clips = world.radio, sequencer.game_time, sequencer.clips
    if sequencer.running(SEQUENCE):
        radio.quiet_from, radio.has_stood_by = now + max(clips["kill"].seconds, clips["abort"].seconds), False
        return
    _warn(world, sequencer)
    silence, room = now - radio.quiet_from, world.order_soonest_at - now
    if silence < PAUSE:
        return
    radio.waiting = {key: until for key, until in radio.waiting.items() if until >= now}
    key, idle_key = next(iter(radio.waiting), None), IDLE_TALK[radio.idle_lines % len(IDLE_TALK)]
    if key is not None and (clips[key].seconds < room or (radio.waiting[key] == math.inf and silence > IDLE_AFTER)):
        del radio.waiting[key]
        say(world, sequencer, key)
    elif not radio.has_stood_by and STAND_BY[0] < room < STAND_BY[1]:
        radio.has_stood_by = True
        say(world, sequencer, "stand_by")
    elif silence > (IDLE_AFTER if clips[idle_key].seconds < room else LONGEST_SILENCE):
        radio.idle_lines += 1
        say(world, sequencer, idle_key)


def _warn(world: World, sequencer: Sequencer) -> None:
    player, now, standing = world.player, sequencer.game_time, world.standing
    nearest = min(level_distance(player.flight.position, (slot.walker.x, slot.walker.y, 0.0)) for slot in standing)
    causes = {
        "too_close": player.state == CraftState.FLYING and nearest < TOO_CLOSE,
        "walker_close": max(slot.walker.y for slot in standing) > world.setting.field.trench - AT_THE_LINE,
    }
    for key, (patience, rest) in WARNINGS.items():
        if causes[key] and now >= world.radio.rests_until.get(key, 0.0) and now - world.radio.quiet_from >= PAUSE:
            world.radio.rests_until[key] = now + rest
            call(world, sequencer, key, patience)
