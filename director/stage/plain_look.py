"""The picture of a scene that has no look: a labelled shape for each `NAME.position`."""

import numpy as np

from beats import Moment, Take
from director.stage.colour import linear
from director.stage.objects.ground import Ground
from director.stage.render.viewpoint import actor_names
from director.stage.scenery import Scenery
from director.stage.shapes import box, slab, sphere

PALETTE = ("#e2574c", "#3f8fd8", "#f2b63c", "#4fb477", "#9a6fd0", "#e98a3c", "#43bfc7", "#dd6ea6")
MOST_LABELS = 24
LABEL_HEIGHT = 2.2  # m


class PlainLook:
    """One actor is a block with an arrow on top. A channel of n×3 positions is a crowd of balls."""

    def __init__(self, scenery: Scenery, take: Take) -> None:
        self._scenery = scenery
        self._names = actor_names(take)
        scenery.lay(Ground())
        arrow = slab([(0, 1.1), (-0.6, -0.5), (0.6, -0.5)], 0.1).painted("#444444").moved(z=1)
        self._blocks = scenery.batch(box((2, 3, 2), bevel=0.22).painted("#ffffff", gloss=0.5) + arrow)
        self._balls = scenery.batch(sphere(0.5, 12).painted("#ffffff", gloss=0.8))

    def show(self, moment: Moment) -> None:
        hud = self._scenery.hud
        for index, name in enumerate(self._names):
            position, tint = moment[f"{name}.position"], linear(PALETTE[index % len(PALETTE)])
            if not position.size:
                continue
            if position.ndim == 1:
                self._blocks.place(position, moment.get(f"{name}.hpr", 0.0), tint=tint)
            else:
                self._balls.place(position, tint=tint)
            spot = hud.project(position.reshape(-1, 3).mean(axis=0) + np.array([0, 0, LABEL_HEIGHT]))
            if spot and index < MOST_LABELS:
                hud.label(name, spot[0], spot[1] - 12, 15)
