"""The base of every shot. A shot is a function of its subject and its age, so it serves a game and a take alike."""

import math
from dataclasses import KW_ONLY, dataclass, field
from typing import ClassVar

from beats import StoryError
from beats.errors import authoring_error
from beats.story.source import Source
from director.camera.shake import sway
from director.camera.subject import Subject
from director.camera.view import DEFAULT_FOV, Floor, Point, PointLike, View, half_frame, is_finite, look_at

LONGEST_LENS, WIDEST_LENS = 2.0, 100.0  # degrees between which framing zooms
UNTIMED = 5.0  # s over which a move that fills its beat, such as a rail, plays where no length is known
SAFE_FRAME = 0.8  # half frames from the centre, beyond which look-ahead and damping never leave the subject


@dataclass(frozen=True)
class Shot:
    """`shot.view(subject, seconds)`. A kind of shot says where the lens is; aim, zoom, focus and noise are shared.

    Places in the frame are in half frames right of and above its centre, measured along its shorter side.
    """

    needs_subject: ClassVar[bool] = True

    _: KW_ONLY
    fov: float | None = None  # degrees; None leaves it to the kind of shot, and most use 50
    fill: float | None = None  # zoom, in place of `fov`, until the subject is this fraction of the frame
    at: tuple[float, float] | None = None  # where the subject sits in the frame; most kinds centre it
    roll: float = 0.0  # degrees
    target: PointLike | None = None  # a place to film, instead of the beat's subject
    dead_zone: float = 0.0  # half frames that the subject may stray before the camera turns
    damping: float = 0.0  # s in which the aim catches up with the subject
    look_ahead: float = 0.0  # s of the subject's travel by which the aim leads it
    handheld: float = 0.0  # degrees of slow sway
    floor: Floor | None = None  # the lowest that the lens may be at (x, y)
    avoids_walls: bool = True
    source: Source = field(init=False, repr=False, compare=False)  # where the author wrote it

    def __post_init__(self) -> None:
        object.__setattr__(self, "source", Source.here())
        if self.fov is not None and not (_is_number(self.fov) and 0 < self.fov < 180):
            raise StoryError(f"A shot's fov is between 0 and 180 degrees, not {self.fov!r}.")
        if self.fill is not None and not (_is_number(self.fill) and self.fill > 0):
            raise StoryError(f"A shot's fill is a fraction of the frame's height, such as 0.5, not {self.fill!r}.")
        self._require_numbers("roll")
        self._require_numbers("dead_zone", "damping", "look_ahead", "handheld", least=0.0)
        if self.at is not None:
            self._require_point("at", self.at, size=2)
        if self.target is not None:
            self._require_point("target", self.target)

    def __deepcopy__(self, memo: object) -> "Shot":
        return self

    @property
    def span(self) -> float | None:
        """How much of the shot's own time is stretched over its beat. With None it plays at its own pace."""
        return None

    @property
    def is_still(self) -> bool:
        """Whether the view is sure to stay the same for as long as the subject does, which saves computing it."""
        return False

    def eye(self, subject: Subject, seconds: float) -> PointLike:
        """Return the camera's position, `seconds` into the shot."""
        raise authoring_error(
            f"{type(self).__name__} does not say where its lens is.", "def eye(self, subject, seconds)"
        )

    def framed(self, subject: Subject) -> Subject:
        """The part of the subject that the shot aims at."""
        return subject

    def tether(self, subject: Subject) -> Subject:
        """The part of the subject that the lens must be able to see past the walls."""
        return self.framed(subject)

    def composition(self, subject: Subject) -> tuple[float, tuple[float, float]]:
        """The field of view and the subject's place in the frame, for an author who gives neither."""
        return DEFAULT_FOV, (0.0, 0.0)

    def pose(self, subject: Subject, seconds: float, lag: Point = (0.0, 0.0, 0.0)) -> View:
        """The view before noise, with the aim trailing the subject by `lag` metres."""
        x, y, z = self.eye(subject, seconds)
        eye, framed = (x, y, z if self.floor is None else max(z, self.floor(x, y))), self.framed(subject)
        centred, (fov, at) = look_at(eye, framed.position), self.composition(subject)
        fov = (self.fov or fov) if self.fill is None else fov_to_fill(self.fill, framed.radius, centred.focus)
        at, distance = at if self.at is None else self.at, centred.focus
        if self.look_ahead or any(lag):
            offset = [speed * self.look_ahead - behind for speed, behind in zip(subject.velocity, lag, strict=True)]
            room = max(SAFE_FRAME - max(map(abs, at)), 0.0) * half_frame(fov)
            weight = min(distance * room / math.hypot(1.0, room) / (math.hypot(*offset) or 1.0), 1.0)
            centred = look_at(eye, [here + part * weight for here, part in zip(framed.position, offset, strict=True)])
        return View(eye, (*_turned_to_place(centred, at, fov), self.roll), fov, distance)

    def view(self, subject: Subject, seconds: float = 0.0, *, u: float | None = None, lag: Point | None = None) -> View:
        """The view `seconds` into the shot. `u` is the fraction of its beat that has gone, if it has one."""
        if self.target is not None:
            subject = self.subject_for(subject)
        clock = self.clock(seconds, u)
        view = self.pose(subject, clock) if lag is None else self.pose(subject, clock, lag)
        return view.turned(sway(self.handheld, seconds)) if self.handheld else view

    def clock(self, seconds: float, u: float | None) -> float:
        """The shot's own time."""
        return seconds if u is None or self.span is None else u * self.span

    def subject_for(self, subject: Subject) -> Subject:
        """What is filmed: the shot's own `target` if it has one."""
        return subject if self.target is None else Subject(self.target)

    def _require_numbers(self, *names: str, least: float = -math.inf) -> None:
        for name in names:
            if not (_is_number(value := getattr(self, name)) and value >= least):
                bound = "" if least == -math.inf else f", {least:g} or more"
                raise StoryError(f"The {name} of {type(self).__name__} is a number{bound}, not {value!r}.")

    def _require_point(self, name: str, point: PointLike, size: int = 3) -> None:
        try:
            is_point = len(point) == size and is_finite((*point, 0.0))
        except TypeError:
            is_point = False
        if not is_point:
            raise StoryError(f"The {name} of {type(self).__name__} is {size} numbers, not {point!r}.")


def fov_to_fill(fill: float, radius: float, distance: float) -> float:
    """The field of view at which a sphere in mid-frame is `fill` of the frame's shorter side."""
    fov = 2 * math.degrees(math.atan2(radius, fill * math.sqrt(max(distance**2 - radius**2, 0.0))))
    return min(max(fov, LONGEST_LENS), WIDEST_LENS)


def _turned_to_place(centred: View, at: tuple[float, float], fov: float) -> tuple[float, float]:
    """The heading and pitch that move what `centred` looks at to `at` in the frame."""
    heading, pitch, _ = centred.hpr
    if not (at[0] or at[1]):
        return heading, pitch
    right, up = at[0] * half_frame(fov), at[1] * half_frame(fov)
    # The horizon stays level, so the higher the subject, the more heading it takes to move it across.
    reach = math.hypot(right, 1.0, up)
    across = _arcsine(right / reach / max(math.cos(math.radians(pitch)), 1e-6))
    pitch = _arcsine(math.sin(math.radians(pitch)) * reach / math.hypot(1.0, up)) - math.degrees(math.atan(up))
    return heading + across, pitch


def _arcsine(ratio: float) -> float:
    return math.degrees(math.asin(min(max(ratio, -1.0), 1.0)))


def _is_number(value: object) -> bool:
    try:
        return math.isfinite(value)  # type: ignore[arg-type]
    except TypeError:
        return False
