"""When a run starts, who flies it, and against which walker."""

import math

from actors.aircraft.steering import heading_to, level_distance
from actors.geometry import along, short_way
from beats import Run, Sequencer
from scenes.hoth import tuning
from scenes.hoth.battle import wingmen
from scenes.hoth.battle.damage import HERO
from scenes.hoth.battle.world import THINK_EVERY, Phase, Slot, Wingman, World
from scenes.hoth.run import approach
from scenes.hoth.run.entry import HARPOON_AT
from scenes.hoth.run.roles import SEQUENCE, runner, target
from scenes.hoth.setting import CraftState

CONTACT = 300.0  # m from a walker at which the first order goes out, however the player came there
ORDER_WAITS = 5.0  # s, at most, for Rogue 3
ON_CALL_FOR = 5.0  # s before the soonest that an order can come
GAP_SPREAD = 2.0  # s either side of the usual gap
LAST_CHANCE = 6.0  # s before the longest gap ends, from when a run waits only for a player who is on the way
CLOSING = 25.0  # m/s that a runner surely gains while the order plays
WATCHING = 250.0  # m from a walker at which the player can watch a run
LEAVING = 1.5  # s before the player is out of that range, at which a run stops waiting for its usual time
BRIEF_VISIT = 4.5  # s after the shortest gap in which a player may leave without setting off a run
LOITERING = 35.0  # m/s; a player who is any faster flies passes, and the run is timed to one of those
EARLY_FOR_A_PASS, LATE_FOR_A_PASS = 4.0, 3.0  # s by which it may leave its usual time for that
RECAST_GAIN = 40.0  # m by which another walker must be nearer to the player's way
FARTHEST = 350.0  # m from the target, for a runner
HEALTHY = 0.7  # of a hull
ROOM_TO_TURN = 0.8  # s of flight that a runner must have between it and any walker
RUN_IN = 310.0  # m that the answer can surely cover
TURN_COST = 175.0  # m of that which turning right round uses up


def keep_watch(world: World, sequencer: Sequencer) -> None:
    """Work out how soon an order can come, and have Rogue 3 wait near the likely target when that is soon."""
    standing, now = sequencer.standing(SEQUENCE), sequencer.game_time
    if sequencer.running(SEQUENCE):
        world.order_soonest_at, world.on_call_for, world.order_usual_at = now, None, None
        return
    if standing.last_outcome != "completed":
        world.order_soonest_at = now
    else:
        world.order_soonest_at = standing.ended_at + tuning.SHORTEST_GAP if world.has_room_for_a_wreck else math.inf
        if world.order_usual_at is None:
            spread = sequencer.random("schedule").uniform(-GAP_SPREAD, GAP_SPREAD)
            world.order_usual_at = standing.ended_at + tuning.USUAL_GAP + spread
    if now < world.order_soonest_at - ON_CALL_FOR:
        world.on_call_for = None
        return
    slot, seconds = _likely_target(world, sequencer), approach.order_to_thread(sequencer)
    world.on_call_for = slot if world.have_blasters_failed else None
    if world.contact_at is None and (
        approach.nearest_approach(world, slot, seconds) <= approach.THREAD_RANGE or _player_range(world) <= CONTACT
    ):
        world.contact_at = now


def order_is_due(run: Run) -> bool:
    world, standing, now = run.world, run.standing, run.sequencer.game_time
    if run.sequencer.tick % THINK_EVERY or not world.has_room_for_a_wreck:
        return False
    if standing.last_outcome is None:
        if world.contact_at is None or not world.have_blasters_failed:
            return False
        slot = _likely_target(world, run.sequencer)
        return now - world.contact_at >= ORDER_WAITS or _can_run(run, world.wingmen[HERO], slot)
    return (standing.last_outcome == "aborted" or _is_the_moment(run)) and _best_runner(run) is not None


def cast(run: Run) -> dict[str, str]:
    chosen = _best_runner(run) if run.standing.attempts else None
    return {"runner": chosen.name if chosen else HERO, "target": _likely_target(run.world, run.sequencer).name}


def close_in(run: Run) -> None:
    """Bring the runner closer while the order plays, however long that takes."""
    _settle(target(run))
    if run.u == 0 or run.sequencer.tick % THINK_EVERY == 0:
        wingmen.wait_nearby(run.world, runner(run), target(run))


def recast_if_player_is_bound_elsewhere(run: Run) -> None:
    world, seconds = run.world, approach.usual_answer() + HARPOON_AT
    other = approach.bound_for(world, seconds)
    gain = approach.nearest_approach(world, target(run), seconds) - approach.nearest_approach(world, other, seconds)
    if gain > RECAST_GAIN and _can_reach(world, runner(run), other):
        run.recast(target=other.name)
        _settle(other)


def _is_the_moment(run: Run) -> bool:
    """For a later run: at about its usual time if the player is near a walker, and otherwise when they come or go."""
    world, now = run.world, run.sequencer.game_time
    time_left, to_go = run.standing.ended_at + tuning.LONGEST_GAP - now, _player_range(world) - WATCHING
    if to_go <= 0:
        early = (world.order_usual_at or now) - now
        if time_left < LAST_CHANCE or -early > LATE_FOR_A_PASS:
            return True
        if now - world.order_soonest_at > BRIEF_VISIT and _player_range(world, LEAVING) > WATCHING:
            return True
        if world.player.flight.speed < LOITERING:
            return early <= 0
        return early < EARLY_FOR_A_PASS and approach.will_have_room_to_return(world, run.sequencer)
    could_come = time_left > LAST_CHANCE and to_go < time_left * world.setting.speeder.cruise
    return not could_come and not (time_left > 1 and _player_range(world, time_left - 1) <= WATCHING)


def _settle(slot: Slot) -> None:
    """Take the target out of formation so that it walks at its own pace, which the plan relies on."""
    slot.walker.pace = slot.walker.wanted_pace = 1.0


def _likely_target(world: World, sequencer: Sequencer) -> Slot:
    """The walker that the player would be nearest to at the harpoon, if the order went out now."""
    seconds = approach.order_to_thread(sequencer) + HARPOON_AT
    # A player who is already among the walkers turns back to them, so their heading says little about later on.
    return approach.bound_for(world, seconds if _player_range(world) > WATCHING else LEAVING)


def _player_range(world: World, seconds_on: float = 0.0) -> float:
    flight = world.player.flight
    position = along(flight.position, flight.velocity, seconds_on)
    return level_distance(position, world.nearest_standing(position).centre)


def _best_runner(run: Run) -> Wingman | None:
    world, slot = run.world, _likely_target(run.world, run.sequencer)
    able = [wingman for wingman in world.wingmen.values() if _can_run(run, wingman, slot)]
    return min(
        able, key=lambda each: (each.name != HERO, level_distance(each.flight.position, slot.centre)), default=None
    )


def _can_run(run: Run, wingman: Wingman, slot: Slot) -> bool:
    is_fit = wingman.state == CraftState.FLYING and wingman.hull >= HEALTHY and wingman.phase != Phase.FIRING
    return is_fit and _can_reach(run.world, wingman, slot, CLOSING * run.sequencer.clips["order"].seconds)


def _can_reach(world: World, wingman: Wingman, slot: Slot, head_start: float = 0.0) -> bool:
    flight = wingman.flight
    distance = level_distance(flight.position, slot.centre)
    turn = abs(short_way(heading_to(flight, slot.centre) - flight.heading)) / 180
    room = min(level_distance(flight.position, other.centre) for other in world.present)
    is_in_reach = distance <= FARTHEST and distance + TURN_COST * turn <= RUN_IN + head_start
    return is_in_reach and room > ROOM_TO_TURN * flight.speed
