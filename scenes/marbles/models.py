"""The course as a mesh. Each lane and each rail is a strip of its own, so that nothing can span a fork's gap."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from director.stage import Mesh
from director.stage.shapes import box, lathe, loft, sphere, tube
from scenes.marbles.course import BANKING, END, FINISH, FORK, HALF_WIDTH, RADIUS, RAIL, START, Course

PANEL, DECK, HOOP = 8.0, 0.5, 13.0  # m: a floor panel's length, its thickness, and a hoop's radius
FLOORS, LANES = ("#3b4468", "#343c5e"), {-1: ("#1d7f86", "#1a737b"), 1: ("#8a3a74", "#7d3369")}
CORAL, CREAM, GOLD = "#ff7a59", "#f6efe0", "#ffc83d"


def course_mesh(course: Course) -> Mesh:
    return Mesh.joined([*_floors(course), *_rails(course), *_finish(course), *_legs(course)])


def marble() -> Mesh:
    """Build a white marble, to be tinted, with a dark band that shows it rolling."""
    ball = sphere(RADIUS, 14).painted("#ffffff", gloss=1)
    return ball.shaded(lambda x, y, z: np.where(np.abs(z) < 0.3 * RADIUS, 0.12, 1.0)).turned(pitch=90, heading=25)


def tree() -> Mesh:
    crown = lathe([(0, 1.5), (2.4, 1.8), (1.2, 4.2), (1.7, 4.2), (0, 8)], 7, crease=10).painted("#2f8560", gloss=0)
    return crown + lathe([(0.4, 0), (0.3, 2)], 5).painted("#6b4a35")


def _floors(course: Course) -> Iterator[Mesh]:
    for index, (start, end) in enumerate(pairwise([*np.arange(0, END, PANEL), END])):
        here = course.at(np.linspace(start, end, 5))
        for side in (-1, 1):
            left, right = sorted((0, side * HALF_WIDTH))
            corners = ((left, 0), (right, 0), (right, -DECK), (left, -DECK))
            rings = np.stack([here.place(across, side, up) for across, up in corners], axis=1)
            colours = LANES[side] if here.gap[2] > 0 else FLOORS
            yield loft(rings, capped=False).painted(colours[index % 2], gloss=0.35)


def _rails(course: Course) -> Iterator[Mesh]:
    for side in (-1, 1):
        spans = [(0, END, HALF_WIDTH - RAIL, CORAL), *((start, start + FORK, RAIL, GOLD) for start in course.forks)]
        for start, end, across, colour in spans:
            here = course.at(np.linspace(start, end, round((end - start) / 2)))
            yield tube(here.place(side * across, side, 0.3 * RAIL), RAIL, 6).painted(colour, gloss=0.7)
    yield box((2 * HALF_WIDTH, 0.5, 1.6), 0.1).painted(CORAL).moved(*course.at(END + 0.25).place(0, 0, 0.3))


def _finish(course: Course) -> Iterator[Mesh]:
    square = box((0.5, 0.5, 0.02)).turned(pitch=-math.degrees(math.atan(course.at(FINISH).slope)))
    for row, column in np.ndindex(4, 14):
        spot = course.at(FINISH + 0.25 + row / 2).place(column / 2 - 3.25, 0, 0.01)
        yield square.painted(CREAM if (row + column) % 2 else "#15161c").moved(*spot)


def hoops(course: Course) -> Iterator[Mesh]:
    """Yield hoops wider than the camera's arm is long, so that none comes between the camera and the leader."""
    angles = np.linspace(0, math.tau, 49)
    ring = np.column_stack([np.cos(angles), 0 * angles, np.sin(angles)]) * HOOP
    beam = box((2 * HOOP, 0.5, 0.4), 0.08).painted(CREAM).moved(z=-DECK - 0.3)
    for along in (*np.linspace(START, FINISH, 17)[:-1], FINISH):
        here, colours = course.at(along), ("#15161c", CREAM) if along == FINISH else (CORAL, CREAM)
        if not here.gap:
            arcs = (tube(ring[at : at + 3], 0.4, 6).painted(colours[at // 2 % 2], gloss=0.6) for at in range(0, 48, 2))
            yield (
                Mesh.joined([*arcs, beam])
                .turned(float(here.heading), roll=-math.degrees(math.atan(here.curve * BANKING)))
                .moved(*here.place(0, 0))
            )


def _legs(course: Course) -> Iterator[Mesh]:
    for along in np.arange(2, END, 20):
        for side in (-1, 1):
            x, y, z = course.at(along).place(side * HALF_WIDTH * 0.6, side, -DECK / 2)
            yield lathe([(0.7, 0), (0.3, z)], 6, crease=90).painted(CREAM).moved(x, y)
