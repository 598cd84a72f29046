"""A safe circle round a walker, clear of the snow, the walkers and the other craft."""

from actors.aircraft.steering import heading_clear_of, heading_round, heading_to, level_distance
from actors.geometry import short_way
from scenes.hoth.battle.avoidance import WALKER_BERTH, keep_height
from scenes.hoth.battle.world import Circle, Slot, World
from scenes.hoth.setting import CraftState

WATCHING_RADIUS = 76.0  # m; outside the laps, and inside the next walker's berth
HEIGHT, DESCENT = 13.0, 40.0  # m above the snow; m of distance for each further metre of height
JOINING = 60.0  # m outside the circle, from where the way round is settled
EVASIVE_CLIMB = 0.25  # of the stick


def plot_circle(world: World, circle: Circle, slot: Slot, radius: float) -> None:
    """Set the heading and the climb that take the player round `slot`."""
    flight, centre = world.player.flight, slot.centre
    is_new, circle.slot = circle.slot is not slot, slot
    circle.distance = level_distance(flight.position, centre)
    if is_new or circle.distance > radius + JOINING:
        circle.way = 1 if short_way(heading_to(flight, centre) - flight.heading) >= 0 else -1
    wanted = heading_round(flight, centre, radius, circle.way)
    circle.heading = heading_clear_of(flight, wanted, (each.centre for each in world.present), WALKER_BERTH)
    others = [wingman.flight for wingman in world.wingmen.values() if wingman.state != CraftState.ABSENT]
    circle.climb = keep_height(world, flight, HEIGHT + circle.distance / DESCENT, others)
    circle.is_evading = circle.heading != wanted or abs(circle.climb) > EVASIVE_CLIMB
