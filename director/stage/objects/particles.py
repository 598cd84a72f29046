"""Stateless particles: the shader computes each one from its burst's age and seed."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING, Literal, get_args

import numpy as np
from panda3d.core import Texture

from beats import UnknownNameError
from director.stage.colour import Colour, rgba
from director.stage.mesh import Mesh
from director.stage.objects.batch import set_copies
from director.stage.render.textures import Table, noise, slopes, texture_of
from director.stage.render.viewpoint import Vector
from director.stage.shapes import quads

if TYPE_CHECKING:
    from director.stage.scenery import Scenery

Kind = Literal["smoke", "fire", "spark", "flare", "chunk", "flame"]
SHARP = ("spark", "chunk")  # the other kinds are drawn in the soft layer
HOT = ("fire", "flame")
Row = tuple[float, ...]  # the distance from the eye, then what particles.glsl reads
UNSEEN: Row = (0.0,) * 17
GROUP = 8  # particles to an instance; particles.glsl has the same number
MOST_KINDS_KEPT = 128  # from frame to frame; a look may make new ones in each
THINNED_FROM = 24  # at low quality, a soft burst of this many draws every second particle, a little larger
NO_FLOOR = -1e6  # m


@dataclass(frozen=True, eq=False)
class Puffs:
    """The settings for one kind of burst. Each particle varies around these values."""

    kind: Kind = "smoke"  # smoke and chunks are lit; fire cools from white to its last colour; the others shine
    count: int = 8
    life: float = 1.0  # s, at most
    size: tuple[float, float] = (0.5, 2.0)  # m of radius, at birth and at death
    colours: tuple[Colour, Colour] = ("#ffffffff", "#ffffffff")  # at birth and at death
    speed: float = 3.0  # m/s, outward
    spread: tuple[float, float, float] = (1.0, 1.0, 1.0)  # scales that along each axis
    radius: float = 0.0  # m about the position within which they are born
    drag: float = 1.0  # the rate at which they slow, each second
    drift: tuple[float, float, float] = (0.0, 0.0, 0.0)  # m/s: wind and buoyancy
    gravity: float = 0.0  # m/s²
    over: float = 0.0  # s over which they are born
    loops: bool = False  # each is born again as it dies, for as long as the burst is drawn
    streak: float = 0.0  # s of its motion that a spark or a flame is drawn along
    least_pixels: float = 0.0  # of radius in a picture 720 high, however far away
    slowest: float = 0.35  # of `speed`; over a half, the burst is an even ring or shell

    def __post_init__(self) -> None:
        if self.kind not in get_args(Kind):
            raise UnknownNameError.among(get_args(Kind), "kind of puff", self.kind)

    @property
    def seconds(self) -> float:
        """How many seconds a burst stays visible, if it does not loop."""
        return self.life + self.over

    @cached_property
    def row(self) -> tuple[float, ...]:
        return (
            *(get_args(Kind).index(self.kind), self.count, self.life, -1.0 if self.loops else self.over),
            *(*self.size, self.streak, self.least_pixels),
            *rgba(self.colours[0]),
            *rgba(self.colours[1]),
            *(*(self.speed * axis for axis in self.spread), max(self.drag, 0.01)),
            *(*self.drift, self.gravity),
            *(self.radius, self.slowest, 0, 0),
        )


class _Layer:
    """One draw call."""

    def __init__(self, scenery: Scenery, styles: Table, *, is_soft: bool, is_hot: bool) -> None:
        mesh, self._bursts = _octagons() if is_soft else quads(GROUP), Table()
        self._node = scenery.add(mesh, "particles.glsl", layer="soft" if is_soft else "air", SOFT=is_soft, HOT=is_hot)
        self._node.set_shader_inputs(bursts=self._bursts.texture, styles=styles.texture, billows=_billows())
        self._is_new = True

    def draw(self, rows: list[Row]) -> None:
        if self._is_new and not rows:
            rows = [UNSEEN]  # so that the shader compiles in the first frame, and not in the middle of a game
        self._is_new = False
        if rows:
            self._bursts.write(np.array(sorted(rows, key=lambda row: -row[0]), np.float32)[:, 1:])
        set_copies(self._node, len(rows))


class Particles:
    """Every burst of a frame, far to near, in one draw call for the soft kinds and one for the sharp."""

    def __init__(self, scenery: Scenery) -> None:
        self._scenery = scenery
        self._styles = Table()
        self._numbers: dict[Puffs, int] = {}
        self._has_new_kinds = False
        self._soft: list[Row] = []
        self._sharp: list[Row] = []
        self._is_hot = False
        # A software renderer runs every branch of a shader, so a frame with no fire has one without it.
        self._cool, self._hot = (_Layer(scenery, self._styles, is_soft=True, is_hot=hot) for hot in (False, True))
        self._crisp = _Layer(scenery, self._styles, is_soft=False, is_hot=False)

    def burst(
        self,
        puffs: Puffs,
        position: Vector,
        age: float,
        seed: int = 0,
        *,
        velocity: Vector = (0.0, 0.0, 0.0),
        scale: float = 1.0,
        opacity: float = 1.0,
        floor: float = NO_FLOOR,
    ) -> None:
        """Draw a burst as it is `age` seconds after it began. Smoke thins toward the height `floor`."""
        if age < 0 or (age > puffs.seconds and not puffs.loops):
            return
        if puffs not in self._numbers:
            self._numbers[puffs] = len(self._numbers)
            self._has_new_kinds = True
        distance = math.dist(position, self._scenery.view.eye)
        row = (distance, *position, age, *velocity, scale, opacity, floor, seed % 65521, self._numbers[puffs])
        is_sharp = puffs.kind in SHARP
        step = 2 if puffs.count >= THINNED_FROM and not (is_sharp or self._scenery.quality.detail) else 1
        rows = self._sharp if is_sharp else self._soft
        rows += [(*row, first, step, 0, 0) for first in range(0, puffs.count, GROUP * step)]
        self._is_hot |= puffs.kind in HOT

    def flush(self) -> None:
        if self._has_new_kinds:
            self._has_new_kinds = False
            self._styles.write(np.array([each.row for each in self._numbers]))
        self._hot.draw(self._soft if self._is_hot else [])
        self._cool.draw([] if self._is_hot else self._soft)
        self._crisp.draw(self._sharp)
        self._soft, self._sharp, self._is_hot = [], [], False
        if len(self._numbers) > MOST_KINDS_KEPT:
            self._numbers.clear()


def _octagons() -> Mesh:
    """As `quads`, without the corners that a round puff leaves empty."""
    angles = (np.arange(8) + 0.5) * math.tau / 8
    points = np.array([(math.cos(a), math.sin(a), index) for index in range(GROUP) for a in angles])
    fan = np.array([(0, corner, corner + 1) for corner in range(1, 7)]).ravel()
    return Mesh.of(points, np.arange(GROUP)[:, None] * 8 + fan)


@cache
def _billows() -> Texture:
    """Make a 2×2 atlas of billowing puffs: slope in red and green, lumps in blue, and thickness in alpha."""
    side, random = 128, np.random.default_rng(5)
    x, y = np.meshgrid(*[np.linspace(-1, 1, side, dtype=np.float32)] * 2)
    tiles = []
    for _ in range(4):
        height = np.sqrt(np.maximum(0.6**2 - x * x - y * y, 0))
        for angle, out in random.uniform((0, 0.05), (math.tau, 1), (22, 2)):
            reach, radius = 0.62 * math.sqrt(out), random.uniform(0.18, 0.33)
            inside = radius**2 - (x - reach * math.cos(angle)) ** 2 - (y - reach * math.sin(angle)) ** 2
            base = 0.75 * math.sqrt(0.67**2 - reach**2) * np.clip(inside * 40, 0, 1)
            height = np.maximum(height, np.sqrt(np.maximum(inside, 0)) + base)
        tiles.append(height)
    height = np.block([tiles[:2], tiles[2:]])
    for axis in (0, 1) * 4:
        height = (np.roll(height, 2, axis) + height + np.roll(height, -1, axis)) / 3
    rough = noise(2 * side, 6, 44, 3, 1.1)
    along, across = slopes(height + 0.012 * rough * height)
    along, across = (
        np.tanh(along * 16) * 0.3 - np.tile(x, (2, 2)) * 0.2,
        np.tanh(across * 16) * 0.3 - np.tile(y, (2, 2)) * 0.2,
    )
    edge = np.tile(np.clip((0.98 - np.hypot(x, y)) * 5, 0, 1), (2, 2))
    return texture_of(0.5 - along, 0.5 - across, 0.5 + rough / 6, height * edge * 1.25)
