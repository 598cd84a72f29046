import math

import pytest
from panda3d.core import LVector3d

from director.camera.view import half_frame, rotation_of


@pytest.fixture(scope="session")
def on_screen():
    def place(view, point):
        """Right of and above the centre, in half frames. A point behind the lens is infinitely far out."""
        right, ahead, up = rotation_of(view.hpr).conjugate().xform(LVector3d(*point) - LVector3d(*view.position))
        scale = ahead * half_frame(view.fov)
        return (right / scale, up / scale) if ahead > 0 else (math.inf, math.inf)

    return place
