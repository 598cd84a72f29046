"""A glade at sunset, with an old wall and its gate to the north."""

import math
from random import Random

from panda3d.core import LPoint3f

from art.shapes import ball, block, lathe, mottled, node_of, placed, post, rgb

GATE_Y, LEVEL_WITHIN = 9, 16  # m
GRASS, MEADOW, PATH, BARK = "#6f9a48", "#93ab4c", "#c9a678", "#6b4a38"
STONES, LEAVES = ("#a8a095", "#b9ae9c", "#968f8c"), ("#d98a3a", "#c8602f", "#e0b040", "#86a545")


def make_glade():
    """Return the solid parts, which the camera must keep out of, and the rest."""
    random = Random(3)
    solid = node_of(mottled(_ground() + _wall(random) + _trees(random) + _lamp_post(), random, 0.035), "level")
    trim = node_of(mottled(_path(random) + _undergrowth(random) + _mountains(random), random), "trim")
    glow = node_of(block((2.1, GATE_Y - 1.5, 2.02), (0.17, 0.17, 0.24), "#ffe9a8"), "lamp")
    glow.set_shader_off(1)
    glow.set_light_off()
    glow.reparent_to(trim)
    return solid, trim


def height_at(x, y):
    rise = min(max(math.hypot(x, y) - LEVEL_WITHIN, 0) / 25, 1.6)
    return rise * (2.2 + 2 * math.sin(x / 9 + 1) * math.cos(y / 11) + math.sin(y / 5 + x / 7))


def _path_x(y):
    return 1.1 * math.sin((y - GATE_Y) / 5)


def _ground():
    def point(ring, step):
        radius, angle = 1.13**ring * 4 - 4, math.tau * (step + ring % 2 / 2) / 48
        x, y = radius * math.cos(angle), radius * math.sin(angle)
        return LPoint3f(x, y, height_at(x, y))

    shape = []
    for ring in range(28):
        for step in range(48):
            corners = point(ring, step), point(ring + 1, step), point(ring + 1, step + 1), point(ring, step + 1)
            mix = 0.5 + 0.5 * math.sin(corners[0].x / 3) * math.cos(corners[0].y / 4)
            colour = [a + (b - a) * mix for a, b in zip(rgb(GRASS), rgb(MEADOW), strict=True)]
            shape += [(corners[:3], colour), ((corners[0], *corners[2:]), colour)][: 1 + bool(ring)]
    return shape


def _path(random):
    shape = []
    for step in range(-34, 34):
        y = step * 0.45
        shape += placed(post((1.05, 0), (0.95, 0.01 + step % 5 / 400), PATH, 7), (_path_x(y), y, 0), (step * 40, 0, 0))
        if step % 2:
            shape += ball((_path_x(y) + random.uniform(-1.2, 1.2), y, 0), (0.13, 0.1, 0.045), STONES[step % 3], 6)
    return shape


def _wall(random):
    shape = []
    for side in (-1, 1):
        for row in range(6):  # the gate's piers
            shape += block((side * 1.45, GATE_Y, 0.19 + row * 0.38), (0.7, 0.85, 0.38), random.choice(STONES))
        for row in range(4):
            for column in range(19):
                x = side * (2.15 + column * 0.72 + row % 2 * 0.2)
                if row < 2.6 + 1.4 * math.sin(x * 0.8):
                    size, turn = (0.74, random.uniform(0.5, 0.62), 0.4), (random.uniform(-4, 4), 0, 0)
                    shape += block((x, GATE_Y, 0.19 + row * 0.38), size, random.choice(STONES), turn)
    for step in range(9):
        angle = math.radians(10 + step * 20)
        centre = 1.45 * math.cos(angle), GATE_Y, 2.26 + 1.45 * math.sin(angle)
        shape += block(centre, (0.68, 0.85, 0.58), random.choice(STONES), (0, 0, -math.degrees(angle)))
    for x, z, size in ((-1.5, 3.0, 0.5), (-1.0, 3.6, 0.42), (-1.85, 2.3, 0.36), (3.6, 1.4, 0.5), (-4.8, 1.3, 0.55)):
        shape += ball((x, GATE_Y - 0.1, z), (size, size * 1.2, size * 0.8), "#5f8f42", 6)  # ivy
    return shape


def _lamp_post():
    shape = post((0.06, 0), (0.045, 2.5), BARK, 6) + block((-0.22, 0, 2.38), (0.62, 0.06, 0.06), BARK)
    shape += placed(
        post((0.17, 2.14), (0.01, 2.34), "#39323f", 4) + post((0.1, 1.86), (0.14, 1.9), "#39323f", 4), (-0.4, 0, 0)
    )
    return placed(shape, (2.5, GATE_Y - 1.5, 0))


def _trees(random):
    spots = [(-5.5, 6.5), (6.5, 11.5), (-7, 12.5), (8, 3), (-9.5, -4), (6, -7)]
    while len(spots) < 130:
        radius, angle = random.uniform(13, 60), random.uniform(0, math.tau)
        x, y = radius * math.cos(angle), radius * math.sin(angle)
        is_in_the_suns_way = x < 0 and abs(y + 0.45 * -x) < 7 and radius < 40
        if abs(x) > 4 and abs(y - GATE_Y) > 2 and not is_in_the_suns_way:
            spots.append((x, y))
    shape = []
    for index, (x, y) in enumerate(spots):
        tree = post((0.24, -0.5), (0.13, 2.8), BARK, 6)
        if index < 6 or index % 3 == 0:
            colour = LEAVES[index % len(LEAVES)]
            for centre, size in (((0, 0, 3.9), 1.45), ((0.95, 0.3, 3.1), 1.0), ((-0.8, -0.5, 3.2), 1.1)):
                tree += ball(centre, size, colour, 7)
        else:
            for tier in range(4):
                tree += post((1.6 - tier * 0.33, 1.3 + tier * 1.05), (0, 3.2 + tier * 0.95), "#3c6e54", 7)
        shape += placed(tree, (x, y, height_at(x, y)), (random.uniform(0, 360), 0, 0), random.uniform(0.85, 1.3))
    return shape


def _undergrowth(random):
    shape = []
    for index in range(900):
        x, y = random.gauss(0, 6), random.gauss(3, 6)
        if abs(x - _path_x(y)) < 1.15 or math.hypot(x, y) > LEVEL_WITHIN:
            continue
        for _ in range(3):
            blade = lathe([(0.025, 0), (0, random.uniform(0.12, 0.3))], random.choice((GRASS, MEADOW)), 3)
            shape += placed(blade, (x, y, 0), (random.uniform(0, 360), random.uniform(5, 35), 0))
        if index % 4 == 0:
            shape += ball((x, y, 0.2), (0.04, 0.04, 0.025), random.choice(("#fff6e0", "#f4c84a", "#b78ad6")), 5)
    return shape


def _mountains(random):
    shape = []
    for step in range(22):
        angle, high = math.tau * step / 22, random.uniform(20, 48)
        peak = lathe([(55, -5), (22, high * 0.55), (0, high)], "#6a6f9a", 5)
        shape += placed(peak, (170 * math.cos(angle), 170 * math.sin(angle), 0), (random.uniform(0, 360), 0, 0))
    return shape
