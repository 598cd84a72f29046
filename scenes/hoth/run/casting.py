"""When a run starts, who flies it, and against which walker."""

from actors.aircraft.steering import heading_to, level_distance
from actors.geometry import along, short_way
from beats import Run, Sequencer
from scenes.hoth import tuning
from scenes.hoth.battle import wingmen
from scenes.hoth.battle.damage import HERO
from scenes.hoth.battle.world import THINK_EVERY, Phase, Slot, Wingman, World
from scenes.hoth.run.roles import SEQUENCE, runner, target
from scenes.hoth.setting import CraftState

CONTACT = 300.0  # m from a walker at which the first order goes out
ON_CALL_WITHIN = 430.0  # m; from here Rogue 3 stops attacking, to be ready for it
ORDER_WAITS = 5.0  # s, at most, for Rogue 3
ON_CALL_FOR = 5.0  # s before the shortest gap ends
LAST_CHANCE = 6.0  # s before the longest gap ends, from when a run waits only for a player who is on the way
CLOSING = 25.0  # m/s that a runner surely gains while the order plays
WATCHING = 250.0  # m from a walker at which the player can watch a run
FARTHEST = 350.0  # m from the target, for a runner
HEALTHY = 0.7  # of a hull
ROOM_TO_TURN = 0.8  # s of flight that a runner must have between it and any walker
RUN_IN = 310.0  # m that the answer can surely cover
TURN_COST = 175.0  # m of that which turning right round uses up


def keep_watch(world: World, sequencer: Sequencer) -> None:
    """Note the player's first contact, and have Rogue 3 within reach whenever an order is coming."""
    standing = sequencer.standing(SEQUENCE)
    if standing.last_outcome is not None:
        is_late = (
            sequencer.game_time - standing.ended_at > tuning.SHORTEST_GAP - ON_CALL_FOR and world.has_room_for_a_wreck
        )
        world.is_rogue3_on_call = (standing.last_outcome == "aborted" or is_late) and not sequencer.running(SEQUENCE)
    elif world.contact_at is None:
        distance = _player_range(world)
        world.is_rogue3_on_call = distance < ON_CALL_WITHIN and world.have_blasters_failed
        if distance <= CONTACT:
            world.contact_at = sequencer.game_time
    else:
        world.is_rogue3_on_call = world.have_blasters_failed


def order_is_due(run: Run) -> bool:
    world, standing, now = run.world, run.standing, run.sequencer.game_time
    if standing.last_outcome is None:
        if world.contact_at is None or not world.have_blasters_failed:
            return False
        return now - world.contact_at >= ORDER_WAITS or _can_run(run, world.wingmen[HERO], _nearest(world))
    if run.sequencer.tick % THINK_EVERY or not world.has_room_for_a_wreck:
        return False
    time_left = 0.0 if standing.last_outcome == "aborted" else standing.ended_at + tuning.LONGEST_GAP - now
    to_go = _player_range(world) - WATCHING
    could_come = time_left > LAST_CHANCE and to_go < time_left * world.setting.speeder.cruise
    is_worth_waiting = could_come or (time_left > 1 and _player_range(world, time_left - 1) <= WATCHING)
    return (to_go <= 0 or not is_worth_waiting) and _best_runner(run) is not None


def cast(run: Run) -> dict[str, str]:
    slot = _nearest(run.world)
    chosen = _best_runner(run) if run.standing.attempts else None
    return {"runner": chosen.name if chosen else HERO, "target": slot.name}


def close_in(run: Run) -> None:
    """While the order plays, however long it is."""
    _settle(target(run))
    if run.u == 0 or run.sequencer.tick % THINK_EVERY == 0:
        wingmen.wait_nearby(run.world, runner(run), target(run))


def recast_if_player_has_left(run: Run) -> None:
    nearest = _nearest(run.world)
    is_far = level_distance(run.world.player.flight.position, target(run).centre) > WATCHING
    if is_far and nearest is not target(run) and _can_reach(run.world, runner(run), nearest):
        run.recast(target=nearest.name)
        _settle(nearest)


def _settle(slot: Slot) -> None:
    """Out of formation, the target walks at its own pace, which the plan relies on."""
    slot.walker.pace = slot.walker.wanted_pace = 1.0


def _nearest(world: World) -> Slot:
    return world.nearest_standing(world.player.flight.position)


def _player_range(world: World, seconds_on: float = 0.0) -> float:
    flight = world.player.flight
    position = along(flight.position, flight.velocity, seconds_on)
    return level_distance(position, world.nearest_standing(position).centre)


def _best_runner(run: Run) -> Wingman | None:
    world, slot = run.world, _nearest(run.world)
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
