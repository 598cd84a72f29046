"""The stage that keeps the lens out of walls and the subject in sight."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from director.camera.damping import damped, require_dt
from director.camera.subject import Subject
from director.camera.view import Floor, Point, PointLike, View, half_frame, lerp, look_at, turn_between
from director.camera.walls.rays import RayCast

Depenetrate = Callable[[Point, float], Point | None]

WIDEST_FOV = 85.0  # degrees to which a lens that was pulled in may widen
MARGIN_IN_RADII = 0.3  # so that a small subject in a small world gets a small margin
NEAREST_IN_RADII = 1.3  # of the subject; a lens that would come nearer rises instead
LIFT = 0.05  # margins by which rays start above the subject, whose position may lie exactly on the floor
RUN_UP = 0.2  # margins behind the lens at which a feeler starts
MOST_DIGS = 200
FULL_REACH = 0.9999
DIAGONALS = [(x / math.sqrt(3), y / math.sqrt(3), 1 / math.sqrt(3)) for x in (1, -1) for y in (1, -1)]
FEELERS = ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0), *DIAGONALS)  # each goes both ways


@dataclass(slots=True)
class Walls:
    """Pulls the lens in toward the subject at once when a wall comes between them, and lets it out again gently.

    The lens is only ever put where a ray from the subject reaches, so it is never inside or behind a wall.
    """

    margin: float = 0.3  # m between the lens and a wall
    damping: float = 1.2  # s to ease back out
    reach: float = 1.0  # the fraction of its distance from the subject at which the lens now is
    _clear_at: Point | None = None  # where the feelers last met nothing; a lens that stays there saves casting them

    def cut(self) -> None:
        """Forget the last shot's walls."""
        self.reach, self._clear_at = 1.0, None

    def margin_for(self, subject: Subject) -> float:
        return min(self.margin, MARGIN_IN_RADII * subject.radius) or self.margin

    def update(
        self,
        dt: float,
        view: View,
        subject: Subject,
        cast: RayCast | None,
        *,
        floor: Floor | None = None,
        depenetrate: Depenetrate | None = None,
        softness: float = 1.0,
    ) -> View:
        """`floor(x, y)` is the lowest that the lens may be, which it slides along without being pulled in.

        A ray cannot tell that the subject itself is inside a wall. Where that can happen, `depenetrate(centre, radius)`
        gives the move that takes a sphere out of a wall, or None.

        As `softness` goes to 0, so do the margin and the easing, which leaves a view that is clear as it is.
        """
        require_dt(dt)
        self.reach += damped(1.0 - self.reach, self.damping, dt)
        view = _raised(view, floor)
        if cast is None and self.reach > FULL_REACH:
            self.reach = 1.0
            return view
        view = _raised(self._pulled_in(view, subject, cast or _no_walls, softness), floor)
        return view if depenetrate is None else _dug_out(view, depenetrate, floor, self.margin_for(subject))

    def _pulled_in(self, view: View, subject: Subject, cast: RayCast, softness: float) -> View:
        margin = self.margin_for(subject) * softness
        anchor = anchor_of(subject, cast, margin)
        distance = math.dist(anchor, view.position)
        if distance == 0:
            return view
        free = _free_fraction(cast, anchor, view.position, margin)
        self.reach = min(self.reach, free)
        reach = free + (self.reach - free) * softness
        eye = lerp(anchor, view.position, reach)

        # Backed against a wall, the lens climbs it and looks down, rather than enter the subject.
        nearest = min(NEAREST_IN_RADII * subject.each()[0].radius, distance)
        if reach * distance < nearest:
            above = eye[0], eye[1], eye[2] + math.sqrt(nearest**2 - (reach * distance) ** 2)
            eye = lerp(anchor, above, _free_fraction(cast, anchor, above, margin))
        if eye != self._clear_at:
            pushed = _pushed_clear(cast, eye, margin)
            self._clear_at = eye if pushed == eye and softness == 1 else None
            if pushed != eye and cast(anchor, pushed) is None:
                eye = pushed
        return view if reach == 1 and eye == lerp(anchor, view.position, 1.0) else _moved(view, eye, subject)


def anchor_of(subject: Subject, cast: RayCast, margin: float) -> Point:
    """Where rays to the lens start. The middle of a group may be inside a wall, but its first member is not."""
    x, y, z = subject.position
    middle = x, y, z + LIFT * margin
    if not subject.members:
        return middle
    x, y, z = subject.members[0].position
    first = x, y, z + LIFT * margin
    return lerp(first, middle, _free_fraction(cast, first, middle, margin))


def _free_fraction(cast: RayCast, start: Point, end: PointLike, margin: float) -> float:
    """How much of the way from `start` to `end` can be gone while staying `margin` short of a wall."""
    distance = math.dist(start, end)
    if distance == 0 or (hit := cast(start, lerp(start, end, 1 + margin / distance))) is None:
        return 1.0
    room = hit * (distance + margin)
    return min(max(room - margin, room / 2) / distance, 1.0)


def _pushed_clear(cast: RayCast, eye: Point, margin: float) -> Point:
    """A sight line may graze a wall that it never meets, so the lens also feels all round itself."""
    for x, y, z in FEELERS if margin else ():
        ahead = eye[0] + x * margin, eye[1] + y * margin, eye[2] + z * margin
        hits = _feel(cast, eye, ahead), _feel(cast, eye, lerp(eye, ahead, -1.0))
        if hits != (None, None):
            front, back = (1.0 if hit is None else hit for hit in hits)
            eye = lerp(eye, ahead, (front - back) * (1.0 if None in hits else 0.5) * min(max(front, back), 1.0) * 0.9)
    return eye


def _feel(cast: RayCast, eye: Point, end: Point) -> float | None:
    """Bullet misses a wall that a ray starts within a centimetre of, so the ray takes a short run-up."""
    hit = cast(lerp(eye, end, -RUN_UP), end)
    return None if hit is None or (fraction := hit * (1 + RUN_UP) - RUN_UP) < -RUN_UP / 4 else max(fraction, 0.0)


def _moved(view: View, eye: Point, subject: Subject) -> View:
    """The view from `eye`, with the subject where it was in the frame, and widened if it would no longer fit."""
    before, after = look_at(view.position, subject.position), look_at(eye, subject.position)
    heading, pitch, roll = view.hpr
    hpr = heading + turn_between(before.hpr[0], after.hpr[0]), pitch + after.hpr[1] - before.hpr[1], roll
    if not after.focus or not before.focus:
        return View(eye, hpr, view.fov, view.focus)
    half = half_frame(view.fov)
    widened = min(max(half, subject.radius / after.focus), half * max(before.focus / after.focus, 1.0))
    fov = max(view.fov, min(2 * math.degrees(math.atan(widened)), WIDEST_FOV))
    return View(eye, hpr, fov, view.focus * after.focus / before.focus)


def _dug_out(view: View, depenetrate: Depenetrate, floor: Floor | None, margin: float) -> View:
    """Take the shortest way out. A lens that is then still wedged, between two walls or against the floor, goes up."""
    for attempt in range(MOST_DIGS):
        if (out := depenetrate(view.position, margin)) is None:
            break
        (x, y, z), (dx, dy, dz) = view.position, (0.0, 0.0, margin / 2) if attempt else out
        view = _raised(view._replace(position=(x + 1.05 * dx, y + 1.05 * dy, z + 1.05 * dz)), floor)
    return view


def _raised(view: View, floor: Floor | None) -> View:
    x, y, z = view.position
    return view if floor is None or z >= (lowest := floor(x, y)) else view._replace(position=(x, y, lowest))


def _no_walls(start: PointLike, end: PointLike) -> None:
    return None
