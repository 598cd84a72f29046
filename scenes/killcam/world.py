"""The gameplay: a gunslinger who sidesteps and marks, and three drones that weave and lob plasma at her."""

import math
from typing import Any

from panda3d.core import LVector3d

from beats import Controls, Sequencer, stream
from director.camera import Subject, View, look_at

NAMES = ("drone0", "drone1", "drone2")
SIDESTEP, ROOM = 3.0, 6.0  # m/s; m either way
HEAD, MUZZLE = 1.75, (0.32, 1.15, 1.45)  # m up; m right, ahead and up
WIDEST_AIM, LOCK = 60.0, 5.0  # degrees either way; degrees from the sights within which a drone can be marked
PLASMA_SPEED, PLASMA_REACH, PLASMA_LIFE = 9.0, 0.6, 4.0  # m/s; m; s
STAYS_DOWN, DESCENT = 3.0, 2.0  # s
BLEND_BACK = 1.0  # s


class Drone:
    def __init__(self, seed: int, index: int) -> None:
        random = stream(seed, NAMES[index])
        self.home = LVector3d((index - 1) * 7.5, random.uniform(15, 22), random.uniform(3, 5.5))
        self.phase, self.pace = random.uniform(0, math.tau), random.uniform(0.7, 1.1)
        self.age = DESCENT / 3  # s since it came in; negative while it is down
        self.arrivals = 0
        self.fly(0.0)

    @property
    def is_up(self) -> bool:
        return self.age >= 0

    def fly(self, dt: float) -> None:
        self.arrivals += self.age < 0 <= self.age + dt
        self.age += dt
        self.phase += self.pace * dt
        if self.is_up:
            above = 30 * max(1 - self.age / DESCENT, 0) ** 3
            self.position = self.home + LVector3d(1.6 * math.sin(self.phase), 0, 0.7 * math.sin(2 * self.phase) + above)


class World:
    def __init__(self, seed: int) -> None:
        self.drones = {name: Drone(seed, index) for index, name in enumerate(NAMES)}
        self.player = Subject((0.0, 0.0, 0.0))
        self.pitch, self.twist = 5.0, 0.0  # degrees; her gun is `twist` left of the sights
        self.marks: list[str] = []
        self.was_hit = self.gave_up = False  # in this tick
        self.plasma, self.plasma_way, self.plasma_age, self.plasmas = (
            LVector3d(0, 0, -9),
            LVector3d(),
            PLASMA_LIFE - 1,
            0,
        )
        self.bullet, self.bullet_from, self.bullet_to = LVector3d(), LVector3d(), LVector3d()
        self.bullets, self.is_bullet_out = 0, False

    @property
    def own_view(self) -> View:
        """The player's own view, over the shoulder and along the sights."""
        return View(self.player.point(0.95, -3.3, HEAD + 0.1), (self.player.heading, self.pitch, 0.0), fov=46, focus=18)

    def off_sights(self, drone: Drone) -> tuple[float, float]:
        """Return the degrees left and up from the sights to `drone`."""
        heading, pitch, _ = look_at(self.own_view.position, drone.position).hpr
        return heading - self.player.heading, pitch - self.pitch

    def channels(self) -> dict[str, Any]:
        channels = self.own_view.channels("shoulder")
        for name, drone in self.drones.items():
            channels[f"{name}.position"], channels[f"{name}.cuts"] = tuple(drone.position), drone.arrivals
            channels[f"{name}.hpr"] = (
                look_at(drone.position, self.player.position).hpr[0],
                -8,
                14 * math.sin(drone.phase),
            )
            channels[f"{name}.is_up"] = drone.is_up
            channels[f"{name}.mark"] = self.marks.index(name) + 1 if name in self.marks else 0
        return channels | {
            "player.position": self.player.position,
            "player.hpr": (self.player.heading + self.twist, 0.0, 0.0),
            "plasma.position": tuple(self.plasma),
            "plasma.cuts": self.plasmas,
            "bullet.position": tuple(self.bullet),
            "bullet.hpr": look_at(self.bullet_from, self.bullet_to).hpr,
            "bullet.from": tuple(self.bullet_from),
            "bullet.cuts": self.bullets,
            "bullet.is_out": self.is_bullet_out,
        }


def step(world: World, controls: Controls, sequencer: Sequencer) -> None:
    world.gave_up = controls.give_up
    if "player" not in sequencer.claims:
        _move_and_mark(world, controls, sequencer)
    for drone in world.drones.values():
        if drone.is_up or "drones.respawn" not in sequencer.claims:
            drone.fly(sequencer.dt)
    _lob_plasma(world, sequencer)
    if controls.skip:
        sequencer.skip()


def _move_and_mark(world: World, controls: Controls, sequencer: Sequencer) -> None:
    across = _within(world.player.position[0] + controls.stick[0] * SIDESTEP * sequencer.dt, ROOM)
    world.player = Subject((across, 0.0, 0.0), _within(world.player.heading + controls.look[0], WIDEST_AIM))
    world.twist *= 0.8
    world.pitch = _within(world.pitch + controls.look[1], WIDEST_AIM / 2)
    for name, drone in world.drones.items() if controls.fire else ():
        if drone.is_up and name not in world.marks and math.hypot(*world.off_sights(drone)) < LOCK:
            world.marks.append(name)
            sequencer.emit("mark", actor=name)


def _lob_plasma(world: World, sequencer: Sequencer) -> None:
    chest = LVector3d(*world.player.point(up=1.3))
    world.plasma += world.plasma_way * PLASMA_SPEED * sequencer.dt
    world.plasma_age += sequencer.dt
    world.was_hit = (world.plasma - chest).length() < PLASMA_REACH
    if world.was_hit:
        sequencer.emit("hit", position=chest)
        world.plasma, world.plasma_way, world.plasmas = LVector3d(0, 0, -9), LVector3d(), world.plasmas + 1
    armed = [drone for drone in world.drones.values() if drone.age >= DESCENT]
    if world.plasma_age >= PLASMA_LIFE and armed:
        world.plasma = LVector3d(sequencer.random("plasma").choice(armed).position)
        world.plasma_way, world.plasma_age, world.plasmas = (chest - world.plasma).normalized(), 0.0, world.plasmas + 1
        sequencer.emit("zap", position=world.plasma)


def _within(value: float, limit: float) -> float:
    return min(max(value, -limit), limit)
