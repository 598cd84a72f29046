"""Shots of people. The subject is a group of the speaker and the listener, and every length is in their radii.

All of them stay on one side of the line between the two, so each person keeps to one side of the screen.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

from director.camera.shots.shot import LONGEST_LENS, WIDEST_LENS, Shot
from director.camera.subject import Subject
from director.camera.view import DEFAULT_FOV, Point, PointLike, half_frame, lerp, look_at, turn_between

USUAL_SIDE = 191.0  # the heading that the camera stands toward if nothing says; no line on a grid points along it
PORTRAIT_FOV = 32.0  # degrees
HEAD_ROOM = 0.22  # half frames above the centre at which the eyes sit
BUST = 0.55  # radii, of a sphere about the eyes that holds the head and shoulders
SHOULDER_CLEARANCE = 0.52  # radii by which the sight line passes the listener's head
SHOULDER_ANGLES = (6.0, 40.0)  # degrees off the line
SHOULDER_DISTANCE = 2.0  # radii behind the listener, and more behind a large head
STEEPEST_SLOPE = 0.2  # that the lens follows, behind a listener who is higher or lower than the speaker
HEADS_APART = 1.3  # half frames between the two heads in an over-the-shoulder shot


class SpeakersLine(NamedTuple):
    """The line from the speaker to the listener, and the side of it that the camera keeps to."""

    speaker: Subject
    listener: Subject
    heading: float  # degrees
    gap: float  # m, in plan
    side: int  # 1 is right of the line

    @classmethod
    def of(cls, subject: Subject) -> "SpeakersLine":
        """Someone alone speaks to a listener of their own size, who stands in front of them."""
        speaker, *others = subject.each()
        listener = others[0] if others else speaker._replace(position=speaker.point(ahead=3 * speaker.radius))
        dx, dy = listener.position[0] - speaker.position[0], listener.position[1] - speaker.position[1]
        heading = math.degrees(math.atan2(-dx, dy)) if dx or dy else speaker.heading
        side = subject.side or (1 if not others or turn_between(heading, USUAL_SIDE) < 0 else -1)
        return cls(speaker, listener, heading, math.hypot(dx, dy), side)

    def side_of(self, point: PointLike) -> int:
        return 1 if turn_between(self.heading, look_at(self.speaker.position, point).hpr[0]) < 0 else -1

    def place(self, origin: PointLike, angle: float, distance: float, up: float = 0.0) -> Point:
        """The point that lies `angle` degrees off the line, on the camera's side, as seen from `origin`."""
        return Subject(origin, self.heading - self.side * angle).point(0.0, distance, up)


@dataclass(frozen=True)
class DialogueShot(Shot):
    """A shot that keeps to one side of the line between the speakers."""

    @property
    def is_still(self) -> bool:
        is_ours = type(self).__module__ == __name__  # a subclass may move
        return is_ours and not (self.handheld or self.damping or self.look_ahead or self.floor)


@dataclass(frozen=True)
class OverShoulder(DialogueShot):
    """Films the speaker from behind the listener, whose head and shoulder frame one side."""

    def eye(self, subject: Subject, seconds: float) -> PointLike:
        line = SpeakersLine.of(subject)
        speaker, listener = line.speaker, line.listener
        head = min(1 - listener.eye_level, BUST)  # radii; a cartoon's head is far larger than a person's
        angle = math.degrees(math.atan2((SHOULDER_CLEARANCE + head) * listener.radius, line.gap))
        angle = min(max(angle, SHOULDER_ANGLES[0]), SHOULDER_ANGLES[1])
        behind = (SHOULDER_DISTANCE + 4 * head) * listener.radius
        x, y, _ = line.place(speaker.position, angle, line.gap + behind)
        slope = (listener.eyes[2] - speaker.eyes[2]) / max(line.gap, listener.radius)  # of their line of sight
        return (
            x,
            y,
            listener.eyes[2] + min(max(slope, -STEEPEST_SLOPE), STEEPEST_SLOPE) * behind + 0.2 * listener.radius,
        )

    def framed(self, subject: Subject) -> Subject:
        return _bust(subject.each()[0])

    def composition(self, subject: Subject) -> tuple[float, tuple[float, float]]:
        line, eye = SpeakersLine.of(subject), self.eye(subject, 0.0)
        far, near = look_at(eye, line.speaker.eyes), look_at(eye, line.listener.eyes)
        apart = abs(turn_between(far.hpr[0], near.hpr[0])) / HEADS_APART
        waist_up = math.degrees(math.atan2(0.75 * line.speaker.radius, far.focus))
        fov = 2 * max(apart, abs(far.hpr[1] - near.hpr[1]), waist_up)
        return min(max(fov, LONGEST_LENS), WIDEST_LENS), (-0.45 * line.side, HEAD_ROOM)


@dataclass(frozen=True)
class CloseUp(DialogueShot):
    """Films the speaker's head and shoulders, with room on the side that they look toward."""

    angle: float = 32.0  # degrees off their line of sight

    def __post_init__(self) -> None:
        super().__post_init__()
        self._require_numbers("angle")

    def eye(self, subject: Subject, seconds: float) -> PointLike:
        line, bust = SpeakersLine.of(subject), self.framed(subject)
        distance = 1.15 * bust.radius / half_frame(self.fov or PORTRAIT_FOV)
        return line.place(bust.position, self.angle, distance)

    def framed(self, subject: Subject) -> Subject:
        return _bust(subject.each()[0])

    def composition(self, subject: Subject) -> tuple[float, tuple[float, float]]:
        return PORTRAIT_FOV, (-0.25 * SpeakersLine.of(subject).side, HEAD_ROOM / 2)


@dataclass(frozen=True)
class TwoShot(DialogueShot):
    """Films everyone in the subject from beside the line, from as far back as it takes to hold them."""

    angle: float = 90.0  # degrees off the line; less favours the speaker's face

    def __post_init__(self) -> None:
        super().__post_init__()
        self._require_numbers("angle")

    def eye(self, subject: Subject, seconds: float) -> PointLike:
        distance = 1.1 * subject.radius / math.sin(math.radians(self.fov or self.composition(subject)[0]) / 2)
        return SpeakersLine.of(subject).place(subject.position, self.angle, distance, 0.14 * distance)

    def composition(self, subject: Subject) -> tuple[float, tuple[float, float]]:
        return 40.0, (0.0, 0.0)


@dataclass(frozen=True)
class PointOfView(DialogueShot):
    """Looks through the eyes of the first in the subject: at the second, or straight ahead if they are alone."""

    def eye(self, subject: Subject, seconds: float) -> PointLike:
        line = SpeakersLine.of(subject)
        looker, seen = line.speaker, line.listener
        apart = math.dist(looker.eyes, seen.eyes) or 1.0
        return lerp(looker.eyes, seen.eyes, min(BUST * looker.radius / apart, 0.5))  # just clear of their own face

    def framed(self, subject: Subject) -> Subject:
        return _bust(SpeakersLine.of(subject).listener)

    def tether(self, subject: Subject) -> Subject:
        return _bust(subject.each()[0])

    def composition(self, subject: Subject) -> tuple[float, tuple[float, float]]:
        return DEFAULT_FOV, (0.0, HEAD_ROOM if subject.members else 0.0)


def _bust(person: Subject) -> Subject:
    return Subject(person.eyes, person.heading, BUST * person.radius, person.velocity)
