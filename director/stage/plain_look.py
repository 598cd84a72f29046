"""Draws a scene that has no look, as a labelled shape for each `NAME.position`."""

import numpy as np

from beats import Moment, Take
from beats.story.cues import SHOT_CUE
from director.camera.shots.dialogue import DialogueShot
from director.camera.subject import EYE_LEVEL
from director.stage.colour import linear
from director.stage.objects.ground import Ground
from director.stage.render.viewpoint import actor_names
from director.stage.scenery import Scenery
from director.stage.shapes import box, slab, sphere

PALETTE = ("#e2574c", "#3f8fd8", "#f2b63c", "#4fb477", "#9a6fd0", "#e98a3c", "#43bfc7", "#dd6ea6")
SHOTS_OF_PEOPLE = [kind.__name__ for kind in DialogueShot.__subclasses__()]
MOST_LABELS = 24
LABEL_HEIGHT = 2.2  # m


class PlainLook:
    """One actor is a block with an arrow on top. A channel of n×3 positions is a crowd of balls.

    An actor that has a height, or that the camera films as a person, is a figure of the size that the camera assumes.
    """

    def __init__(self, scenery: Scenery, take: Take) -> None:
        self._scenery = scenery
        self._names = actor_names(take)
        scenery.lay(Ground())
        arrow = slab([(0, 1.1), (-0.6, -0.5), (0.6, -0.5)], 0.1).painted("#444444").moved(z=1)
        self._blocks = scenery.batch(box((2, 3, 2), bevel=0.22).painted("#ffffff", gloss=0.5) + arrow)
        self._balls = scenery.batch(sphere(0.5, 12).painted("#ffffff", gloss=0.8))
        body = box((0.5, 0.3, 0.7), bevel=0.04).moved(z=0.17) + box((0.38, 0.24, 0.9), bevel=0.03).moved(z=-0.55)
        head = sphere(0.22, 12).moved(z=EYE_LEVEL)
        visor = box((0.28, 0.12, 0.07), bevel=0.01).painted("#222222").moved(y=0.17, z=EYE_LEVEL)
        self._figures = scenery.batch((body + head).painted("#ffffff", gloss=0.5) + visor)

    def show(self, moment: Moment) -> None:
        hud, shots = self._scenery.hud, moment.take.cues_named(SHOT_CUE)
        people = {
            name for cue in shots if cue.data.get("kind") in SHOTS_OF_PEOPLE for name in cue.data.get("subject", ())
        }
        for index, name in enumerate(self._names):
            position, tint = moment[f"{name}.position"], linear(PALETTE[index % len(PALETTE)])
            if not position.size:
                continue
            hpr, height, top = moment.get(f"{name}.hpr", 0.0), moment.get(f"{name}.height"), LABEL_HEIGHT
            if position.ndim > 1:
                self._balls.place(position, tint=tint)
            elif height is None and name not in people:
                self._blocks.place(position, hpr, tint=tint)
            else:
                radius = float(moment.get(f"{name}.radius", 1.0) if height is None else height / 2)
                lift = 0.0 if height is None else radius
                self._figures.place(position + np.array([0, 0, lift]), hpr, scale=radius, tint=tint)
                top = lift + radius
            spot = hud.project(position.reshape(-1, 3).mean(axis=0) + np.array([0, 0, top]))
            if spot and index < MOST_LABELS:
                hud.label(name, spot[0], spot[1] - 12, 15)
