"""A toy course on stilts, high over a wood."""

import colorsys

import numpy as np

from beats import Moment, Take
from director.stage import Daylight, Ground, Material, Mesh, Puffs, Scenery
from director.stage.colour import linear
from director.stage.shapes import box
from scenes.marbles import models
from scenes.marbles.course import END, FINISH, HALF_WIDTH, RADIUS, START, Course
from scenes.marbles.pack import COUNT

COLOURS = [colorsys.hsv_to_rgb(index * 0.618034 % 1, (0.95, 0.8, 0.55)[index % 3], 1.0) for index in range(COUNT)]
CONFETTI = [
    Puffs("chunk", 64, 4, (0.09, 0.09), (colour, colour), speed=16, spread=(1, 1, 1.3), drag=3, gravity=5)
    for colour in ("#ff5a7a", models.GOLD, "#4fd8ff", "#ffffff")
]
TRAILED, TRAIL = 6, 24  # marbles; ticks
LISTED, INK = 5, "#0b1524b4"


class RaceLook:
    def __init__(self, scenery: Scenery, take: Take) -> None:
        self.scenery, self.course = scenery, Course(take.constants["course"])
        scenery.daylight = Daylight(sun_heading=-50, sun_elevation=42, sun_strength=2.0, sight=1500, shadow_reach=110)
        scenery.lay(Ground("#7fb262", grid=0))
        self.deck, self.marbles = scenery.batch(models.course_mesh(self.course)), scenery.batch(models.marble())
        self.hoops = scenery.batch(Mesh.joined(models.hoops(self.course)), Material(casts_shadow=False))
        self.gate = scenery.batch(box((2 * HALF_WIDTH - 0.9, 0.16, 0.3), 0.04).painted(models.GOLD, gloss=0.7))
        self.trees = scenery.batch(models.tree(), Material(casts_shadow=False))
        rng = np.random.default_rng(take.seed)
        groves = self.course.at(rng.uniform(0, END, 60)).place(rng.uniform(-260, 260, 60), 0) - (0, 60, 0)
        self.wood = (groves + rng.normal(0, 16, (7, 60, 3))).reshape(-1, 3) * (1, 1, 0)
        self.heights = rng.uniform(0.8, 1.6, len(self.wood))
        self.tints = np.array([linear(colour) for colour in COLOURS])

    def show(self, moment: Moment) -> None:
        self.deck.place((0, 0, 0))
        self.hoops.place((0, 0, 0))
        self.trees.place(self.wood, scale=self.heights)
        along = moment["marbles.along"]
        spin = np.column_stack([self.course.at(along).heading, -np.degrees(along / RADIUS) / 3, np.arange(COUNT) * 37])
        self.marbles.place(moment["marbles.position"], spin % 360, tint=self.tints)
        if not moment["race.speed"]:
            self.gate.place(self.course.at(START - RADIUS / 2).place(0, 0, RADIUS / 2))
        for _, age in moment.recent("winner", CONFETTI[0].seconds):
            for index, puffs in enumerate(CONFETTI * 2):
                cannon = self.course.at(FINISH + 2).place(HALF_WIDTH * (-1) ** (index // 4), 0, 1)
                self.scenery.particles.burst(puffs, cannon, age, index, velocity=(0, 0, 3))
        order = (-along).argsort()
        self.show_trails(moment, order[:TRAILED])
        self.show_standings(moment, order)
        self.show_calls(moment)

    def show_trails(self, moment: Moment, marbles: np.ndarray) -> None:
        """Draw one line for each marble. No line reaches back across the cut between two heats."""
        take, first = moment.take, max(moment.tick - TRAIL, 0)
        same_heat = take["marbles.cuts"][first : moment.tick + 1] == moment["marbles.cuts"]
        past = take["marbles.position"][first : moment.tick + 1, marbles][same_heat]
        fade = np.linspace(0, 1, len(past))
        for marble, path in zip(marbles, past.swapaxes(0, 1), strict=True):
            self.scenery.ribbons.line(path, COLOURS[marble], fade * RADIUS * 1.5, opacity=fade * 0.55, style="mist")

    def show_standings(self, moment: Moment, order: np.ndarray) -> None:
        hud, podium = self.scenery.hud, [marble for marble in moment["race.podium"] if marble >= 0]
        listed = podium or order[:LISTED].tolist()
        left = hud.width - 150
        hud.box(left - 14, 22, 142, 58 + 28 * len(listed), INK, corner=6)
        hud.text(f"SEED {moment.take.seed}", left, 42, 15 if moment.take.seed < 1e7 else 9, models.GOLD)
        hud.bar(left, 58, 114, 4, (moment["marbles.along"].max() - START) / (FINISH - START), models.GOLD)
        for place, marble in enumerate(listed):
            y = 84 + 28 * place
            hud.text(str(place + 1), left, y, 17, opacity=0.6)
            hud.box(left + 24, y - 8, 16, 16, COLOURS[marble], corner=8)
            hud.text(f"No. {marble + 1}", left + 50, y, 17)

    def show_calls(self, moment: Moment) -> None:
        hud, followed = self.scenery.hud, moment["race.followed"]
        if followed >= 0 and (spot := hud.project(moment["marbles.position"][followed] + (0, 0, 1.6 * RADIUS))):
            hud.arrow(spot[0], spot[1] - 10, 9, 180, COLOURS[followed])
            hud.label(str(followed + 1), spot[0], spot[1] - 38, 18)
        calls = [(str(cue["n"]), age) for cue, age in moment.recent("count", 1)]
        for text, age in [*calls, *(("GO!", age) for _, age in moment.recent("go", 1))][-1:]:
            hud.label(text, hud.width / 2, hud.height * 0.2, 84, models.GOLD, min(4 * (1 - age), 1))
        for cue, age in moment.recent("winner", 5, viewer_time=True):
            text = f"No. {cue['marble'] + 1} WINS"
            hud.label(text, hud.width / 2, hud.height * 0.14, 44, models.GOLD, min(5 - age, 1))
