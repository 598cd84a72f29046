"""Copies a node's geometry or collision solids into a Bullet body."""

import math
from collections.abc import Iterator
from itertools import pairwise

from panda3d.bullet import (
    BulletMultiSphereShape,
    BulletPlaneShape,
    BulletRigidBodyNode,
    BulletTriangleMesh,
    BulletTriangleMeshShape,
)
from panda3d.core import (
    CollisionBox,
    CollisionCapsule,
    CollisionFloorMesh,
    CollisionInvSphere,
    CollisionNode,
    CollisionPlane,
    CollisionPolygon,
    CollisionSolid,
    CollisionSphere,
    Geom,
    GeomNode,
    LMatrix4f,
    LPoint3f,
    PandaNode,
    PTA_float,
    PTA_LVecBase3f,
    TransformState,
)

DOME_STEPS = 16  # rings of the mesh that stands in for an inverted sphere
BOX_FACES = ((0, 1, 3, 2), (4, 5, 7, 6), (0, 1, 5, 4), (2, 3, 7, 6), (0, 2, 6, 4), (1, 3, 7, 5))


def body_of(node: PandaNode, transform: TransformState) -> BulletRigidBodyNode | None:
    """The node's body, or None if nothing in it is solid. `transform` is baked into its shapes."""
    body, mesh = BulletRigidBodyNode(node.name), BulletTriangleMesh()
    if isinstance(node, GeomNode):
        for geom in node.get_geoms():
            if geom.primitive_type == Geom.PT_polygons:
                mesh.add_geom(geom, False, transform)
    elif isinstance(node, CollisionNode) and not node.into_collide_mask.is_zero():
        for solid in node.solids:
            if solid.tangible:
                _add_solid(body, mesh, solid, transform.get_mat())
    if mesh.get_num_triangles():
        body.add_shape(BulletTriangleMeshShape(mesh, dynamic=False, compress=False))
    return body if body.get_num_shapes() else None


def _add_solid(body: BulletRigidBodyNode, mesh: BulletTriangleMesh, solid: CollisionSolid, matrix: LMatrix4f) -> None:
    if type(solid) is CollisionSphere:
        body.add_shape(_rounded([solid.center], solid.radius, matrix))
    elif isinstance(solid, CollisionCapsule):
        body.add_shape(_rounded([solid.point_a, solid.point_b], solid.radius, matrix))
    elif type(solid) is CollisionPlane:
        plane = solid.plane * matrix
        normal = plane.get_normal().normalized()
        body.add_shape(BulletPlaneShape(normal, normal.dot(plane.get_point())))
    else:
        for face in _faces(solid):
            first, *others = map(matrix.xform_point, face)
            for second, third in pairwise(others):
                mesh.add_triangle(LPoint3f(first), LPoint3f(second), LPoint3f(third))


def _rounded(centres: list[LPoint3f], radius: float, matrix: LMatrix4f) -> BulletMultiSphereShape:
    radius *= max(matrix.get_row3(axis).length() for axis in range(3))
    points = PTA_LVecBase3f([matrix.xform_point(centre) for centre in centres])
    return BulletMultiSphereShape(points, PTA_float([radius] * len(centres)))


def _faces(solid: CollisionSolid) -> Iterator[list[LPoint3f]]:
    if isinstance(solid, CollisionPolygon):
        yield list(solid.points)
    elif isinstance(solid, CollisionBox):
        low, high = solid.min, solid.max
        corners = [LPoint3f(x, y, z) for x in (low.x, high.x) for y in (low.y, high.y) for z in (low.z, high.z)]
        yield from ([corners[index] for index in face] for face in BOX_FACES)
    elif isinstance(solid, CollisionFloorMesh):
        yield from ([solid.get_vertex(index) for index in triangle] for triangle in solid.triangles)
    elif isinstance(solid, CollisionInvSphere):
        for ring in range(DOME_STEPS):
            for step in range(2 * DOME_STEPS):
                yield [_on_dome(solid, ring + up, step + along) for up, along in ((0, 0), (0, 1), (1, 1), (1, 0))]


def _on_dome(dome: CollisionInvSphere, ring: int, step: int) -> LPoint3f:
    down, around = ring * math.pi / DOME_STEPS, step * math.pi / DOME_STEPS
    way = LPoint3f(math.sin(down) * math.cos(around), math.sin(down) * math.sin(around), math.cos(down))
    return LPoint3f(dome.center + way * dome.radius)
