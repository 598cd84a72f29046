"""A `View` has Z up. A game may have chosen other axes, as Ursina does."""

from typing import Any

from panda3d.core import (
    CS_default,
    CS_zup_right,
    LMatrix4f,
    LQuaternionf,
    LVector3f,
    NodePath,
    compose_matrix,
    look_at,
)

from director.camera.view import View


def is_y_up() -> bool:
    return LVector3f.up().y != 0


def view_of(camera: Any, world: NodePath) -> View | None:
    if not camera:
        return None
    matrix = camera.get_mat(world) * LMatrix4f.convert_mat(CS_default, CS_zup_right)
    turn = LQuaternionf()
    look_at(turn, matrix.xform_vec(LVector3f.forward()), matrix.xform_vec(LVector3f.up()), CS_zup_right)
    (x, y, z), (heading, pitch, roll) = matrix.get_row3(3), turn.get_hpr(CS_zup_right)
    return View((x, y, z), (heading, pitch, roll), min(camera.node().get_lens().get_fov()))


def matrix_of(view: View) -> LMatrix4f:
    """Where a camera with this view is, in the game's own axes."""
    matrix = LMatrix4f()
    compose_matrix(matrix, (1, 1, 1), (0, 0, 0), tuple(view.hpr), tuple(view.position), CS_zup_right)  # type: ignore[call-overload]
    return LMatrix4f.convert_mat(CS_default, CS_zup_right) * matrix * LMatrix4f.convert_mat(CS_zup_right, CS_default)
