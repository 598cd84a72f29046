"""What is recorded of each kind of node, and which kinds need a stand-in while the past is shown."""

from typing import Any

from panda3d.core import (
    CallbackNode,
    Character,
    ComputeNode,
    GeomNode,
    LensNode,
    LVector4f,
    PandaNode,
    PGEntry,
    PGItem,
    PGTop,
    RopeNode,
    SequenceNode,
    SheetNode,
    SwitchNode,
    TextNode,
)

from director.host.history.characters import Pose
from director.host.history.culling import CulledGeometry
from director.host.history.geometry import Geometry, HeldGeometry, Text
from director.host.history.nodes import Node
from director.host.history.tracks import Track

PHYSICS_NODES = ("BulletBodyNode", "PhysicalNode")  # by name, since importing their modules is slow


def equip(node: Node, held: HeldGeometry) -> None:
    """Give `node` the tracks of its kind."""
    real = node.real
    ancestry = {kind.__name__ for kind in type(real).__mro__}
    if isinstance(real, GeomNode):
        node.tracks.append(Geometry(node, held))
        node.make_stand_in = GeomNode
    elif isinstance(real, TextNode):
        node.tracks.append(Text(node))
        node.make_stand_in = PandaNode
    elif isinstance(real, Character):
        node.tracks.append(Pose(node))
        node.make_stand_in, node.needs_stand_in = PandaNode, True
    elif isinstance(real, PGItem | PGTop):
        node.make_stand_in, node.needs_stand_in = PandaNode, True
    elif isinstance(real, SwitchNode | SequenceNode):
        node.tracks.append(VisibleChild(node))
        node.make_stand_in, node.needs_stand_in = SwitchNode, True
    elif isinstance(real, LensNode):
        node.tracks.append(Optics(node))
    elif isinstance(real, RopeNode | SheetNode):
        node.tracks.append(ControlPoints(node))
    elif "BulletDebugNode" in ancestry:
        node.tracks.append(CulledGeometry(node))
        node.make_stand_in, node.needs_stand_in = GeomNode, True
    elif isinstance(real, CallbackNode | ComputeNode):
        node.make_stand_in, node.needs_stand_in = PandaNode, True
        node.caveat = f"The {type(real).__name__} {real.name!r} does its own drawing, so the past is shown without it."
    elif not ancestry.isdisjoint(PHYSICS_NODES):
        node.is_body = True


def widget_parts(widget: Any) -> list[PandaNode]:
    """What a widget draws now. It keeps these outside the scene graph."""
    state = widget.get_state()
    parts = [widget.get_state_def(state).node()] if widget.has_state_def(state) else []
    if isinstance(widget, PGEntry):
        parts.append(widget.get_cursor_def().get_top().node())  # which also holds the typed text
    return parts


class _PolledTrack(Track):
    __slots__ = ("key", "node")
    is_polled = True

    def __init__(self, node: Node) -> None:
        super().__init__()
        self.node: Any = node
        self.key: object = None


class VisibleChild(_PolledTrack):
    __slots__ = ()

    def read(self) -> Any:
        real = self.node.real
        value = (real.get_frame() if isinstance(real, SequenceNode) else real.get_visible_child(),)
        return self.last if value == self.last else value

    def write(self, value: Any) -> None:
        self.node.shown.set_visible_child(*value)


class Optics(_PolledTrack):
    """The lens of a camera, a light or a projector."""

    __slots__ = ()

    def read(self) -> Any:
        lens = self.node.real.get_lens()
        key, self.key = self.key, (lens.this, lens.get_last_change().seq, lens.far) if lens else ()
        return self.last if key == self.key else (lens and lens.make_copy(), None)

    def live(self) -> Any:
        lens = self.node.real.get_lens()
        return lens and lens.make_copy(), lens

    def write(self, value: Any) -> None:
        real, (copy, original) = self.node.real, value
        if copy is None:
            return
        if not any(child.name == "frustum" for child in real.children):
            real.set_lens(original or copy)
            return
        lens = real.get_lens()  # `set_lens` would replace the node that shows the frustum
        lens.set_near_far(copy.near, copy.far)
        if lens.get_projection_mat() != copy.get_projection_mat():
            lens.film_size, lens.focal_length = copy.film_size, copy.focal_length

    def size_of(self, value: Any) -> int:
        return 1500


class ControlPoints(_PolledTrack):
    """The vertices of a rope's curve or a sheet's surface."""

    __slots__ = ()

    def read(self) -> Any:
        value = self.live()
        return self.last if value == self.last else value

    def live(self) -> Any:
        real = self.node.real
        shape: Any = real.get_curve() if isinstance(real, RopeNode) else real.get_surface()
        return shape, [(place, LVector4f(shape.get_vertex(*place))) for place in _places_in(shape)]

    def write(self, value: Any) -> None:
        real, (shape, vertices) = self.node.real, value
        (real.set_curve if isinstance(real, RopeNode) else real.set_surface)(shape)
        places = set(_places_in(shape))
        for place, vertex in vertices:
            if place in places:
                shape.set_vertex(*place, vertex)
        real.mark_internal_bounds_stale()

    def size_of(self, value: Any) -> int:
        return 150 + 200 * len(value[1])


def _places_in(shape: Any) -> list[tuple[int, ...]]:
    if shape is None:
        return []
    if hasattr(shape, "get_num_vertices"):
        return [(index,) for index in range(shape.get_num_vertices())]
    return [(u, v) for u in range(shape.get_num_u_vertices()) for v in range(shape.get_num_v_vertices())]
