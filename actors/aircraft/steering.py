"""Steering for pilots: which heading to fly, and the stick input that turns a craft onto it."""

import math
from collections.abc import Iterable

from actors.aircraft.flight import Flight
from actors.geometry import Point, bearing, between, clamp, short_way

TURN_TIME = 0.4  # s in which a pilot means to be on a new heading
CLIMB_TIME = 1.1  # s, to a new height
LOOK_AHEAD = 1.7  # s
THREADING = 0.35  # of an obstacle's radius; a craft this deep in keeps straight on, since any turn would hit


def turn_toward(flight: Flight, heading: float) -> float:
    """Return the stick input that turns toward `heading`. Right is positive."""
    rate = math.radians(short_way(flight.heading - heading)) / TURN_TIME
    return clamp(rate * flight.speed / flight.airframe.lateral, -1.0, 1.0)


def climb_toward(flight: Flight, height: float, seconds: float = CLIMB_TIME) -> float:
    """Return the stick input that climbs or dives toward a world `height`. Up is positive."""
    pitch = math.degrees(math.atan2(height - flight.position[2], flight.speed * seconds))
    return clamp(pitch / flight.airframe.steepest, -1.0, 1.0)


def heading_to(flight: Flight, point: Point) -> float:
    return bearing(point[0] - flight.position[0], point[1] - flight.position[1])


def level_distance(one: Point, other: Point) -> float:
    return math.hypot(one[0] - other[0], one[1] - other[1])


def heading_round(flight: Flight, centre: Point, radius: float, way: int) -> float:
    """Return the heading that joins a circle and stays on it: anticlockwise if `way` is 1, clockwise if −1."""
    distance = level_distance(flight.position, centre)
    lead = math.degrees(flight.speed * TURN_TIME / max(distance, radius))  # makes up for the time a turn takes
    outside = math.degrees(math.atan((distance - radius) / (flight.speed * 1.2)))
    return heading_to(flight, centre) - way * max(90.0 - outside - lead, 0.0)


def heading_clear_of(flight: Flight, heading: float, obstacles: Iterable[Point], radius: float) -> float:
    """Return `heading`, or the nearest one that misses each upright cylinder of `radius`. The nearest obstacle wins."""
    reach = radius + flight.speed * LOOK_AHEAD
    near = [(distance, centre) for centre in obstacles if (distance := level_distance(flight.position, centre)) < reach]
    for distance, centre in sorted(near, reverse=True):
        toward = heading_to(flight, centre)
        present = short_way(flight.heading - toward)
        if distance < radius * THREADING and abs(present) < 75:
            return flight.heading
        blocked = math.degrees(math.asin(radius / distance)) if distance > radius else 180 - 80 * distance / radius
        wanted = short_way(heading - toward)
        sweeps_across = wanted * present < 0 and abs(wanted) + abs(present) < 180
        if abs(wanted) < blocked or (sweeps_across and distance < radius + flight.speed):
            heading = toward + math.copysign(blocked, present)
    return heading


def dodge(flight: Flight, others: Iterable[Flight], room: float) -> int:
    """Return 1 to climb or −1 to dive away from a craft that will pass within `room`, or 0 if none will."""
    for other in others:
        dx, dy, dz = between(flight.position, other.position)
        reach = room + (flight.speed + other.speed) * LOOK_AHEAD
        if other is flight or abs(dx) > reach or abs(dy) > reach:
            continue
        vx, vy, vz = between(flight.velocity, other.velocity)
        when = clamp(-(dx * vx + dy * vy + dz * vz) / (vx * vx + vy * vy + vz * vz + 1e-9), 0.0, LOOK_AHEAD)
        if math.hypot(dx + vx * when, dy + vy * when, dz + vz * when) < room:
            return -1 if dz + vz * when / 2 > 0 else 1
    return 0
