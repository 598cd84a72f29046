"""Runs Panda3D's cull pass without its draw pass, for nodes that only do their work when they are culled."""

from collections.abc import Iterable
from contextlib import ExitStack
from typing import Any

from panda3d.core import (
    Camera,
    Geom,
    GeomNode,
    LightAttrib,
    NodePath,
    OmniBoundingVolume,
    PythonCallbackObject,
    RenderState,
    ShaderAttrib,
    TextureAttrib,
)

from director.host.history.geometry import SNAPSHOT_SIZE
from director.host.history.nodes import Node
from director.host.history.screens import outputs
from director.host.history.tracks import UNKNOWN, Track

_UNLIT = RenderState.make(LightAttrib.make_all_off(), TextureAttrib.make_all_off(), ShaderAttrib.make_off(), 1)
_NO_DRAWING = PythonCallbackObject(lambda _: None)


def cull(output: Any, regions: list[Any]) -> None:
    with ExitStack() as undo:
        switch_off(undo, [each for each in outputs() if each != output])
        switch_off(undo, [each for each in output.active_display_regions if each not in regions])
        for region in regions:
            if region.get_draw_callback() is None:
                region.set_draw_callback(_NO_DRAWING)
                undo.callback(region.clear_draw_callback)
        for drawable in (output, *regions):
            for plane in (drawable.RTP_color, drawable.RTP_depth, drawable.RTP_stencil):
                undo.callback(drawable.set_clear_active, plane, drawable.get_clear_active(plane))
                drawable.set_clear_active(plane, False)
        output.engine.render_frame()


def switch_off(undo: ExitStack, drawables: Iterable[Any]) -> None:
    """Deactivate these outputs or display regions until `undo` closes."""
    for drawable in drawables:
        if drawable.is_active():
            drawable.set_active(False)
            undo.callback(drawable.set_active, True)


class CulledGeometry(Track):
    """The geometry of a node that makes it afresh when it is culled, as Bullet's debug node does."""

    __slots__ = ("node",)
    is_polled = True

    def __init__(self, node: Node) -> None:
        super().__init__()
        self.node = node

    def read(self) -> Any:
        path, snapshot = NodePath.any_path(self.node.real), GeomNode("")
        if path.is_hidden() or not outputs():
            return snapshot if self.last is UNKNOWN or self.last.get_num_geoms() else self.last
        output, camera = max(outputs(), key=lambda each: each.sort), Camera("culling")
        camera.scene, camera.cull_bounds = path, OmniBoundingVolume()
        region = output.make_display_region()
        region.camera = NodePath(camera)
        cull(output, [region])
        for found in NodePath(region.make_cull_result_graph()).find_all_matches("**/+GeomNode"):
            for geom in found.node().get_geoms():
                snapshot.add_geom(Geom.make_copy(geom), _UNLIT.compose(found.get_state()))
        output.remove_display_region(region)
        return snapshot

    def live(self) -> Any:
        return GeomNode("")

    def write(self, value: Any) -> None:
        shown: Any = self.node.shown
        shown.remove_all_geoms()
        shown.add_geoms_from(value)

    def size_of(self, value: Any) -> int:
        return SNAPSHOT_SIZE + sum(geom.get_vertex_data().get_num_bytes() for geom in value.get_geoms())
