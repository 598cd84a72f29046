"""Geometry and text. Panda3D copies vertex data on write, so a snapshot usually costs only a reference."""

from collections.abc import Iterator
from typing import Any

from panda3d.core import Geom, GeomNode, GeomVertexData

from director.host.history.nodes import DRAWN_FIRST, Node
from director.host.history.tracks import Track

SNAPSHOT_SIZE = 1500  # bytes, besides the vertices
CHARACTER_SIZE = 150  # bytes for each character of a text


class HeldGeometry:
    """Watches geometry that something else holds, and so can change in place without its node knowing."""

    def __init__(self) -> None:
        self._held: dict[int, tuple[Any, object, set[Node]]] = {}  # by address: the part, its version and its users
        self._parts_of: dict[Node, list[int]] = {}
        self.counted: set[int] = set()  # versions of vertex data whose size the history has counted

    def watch(self, node: Node, parts: list[Any]) -> None:
        """Watch these parts for `node`, in place of any that it had."""
        for address in self._parts_of.pop(node, ()):
            users = self._held[address][2]
            users.remove(node)
            if not users:
                del self._held[address]
        by_address = {part.this: part for part in parts}
        for address, part in by_address.items():
            self._held.setdefault(address, (part, _version(part), set()))[2].add(node)
        if parts:
            self._parts_of[node] = list(by_address)

    def changed(self) -> set[Node]:
        nodes: set[Node] = set()
        for address, (part, version, users) in self._held.items():
            if (now := _version(part)) != version:
                self._held[address] = part, now, users
                nodes |= users
        return nodes


class Geometry(Track):
    __slots__ = ("held", "key", "node")

    def __init__(self, node: Node, held: HeldGeometry) -> None:
        super().__init__()
        self.node, self.held = node, held
        self.key: object = None

    def read(self) -> Any:
        real: Any = self.node.real
        key, self.key = self.key, _version(real)
        if key == self.key:
            return self.last
        self.held.watch(self.node, [])  # or the watch itself would count as holding
        snapshot, parts = GeomNode(""), []
        for index in range(real.get_num_geoms()):
            held = list(_held_parts(real.get_geom(index)))
            geom = _detached(real.get_geom(index)) if held else real.get_geom(index).make_copy()
            snapshot.add_geom(geom, real.get_geom_state(index))
            parts += held
        # A particle renderer empties and refills its node, and a softbody swaps its data.
        is_restless = key is not None or not real.get_num_geoms()
        self.held.watch(self.node, [real] if is_restless else parts)
        return snapshot

    def leave(self) -> None:
        self.key = None
        self.held.watch(self.node, [])

    def live(self) -> Any:
        return None

    def write(self, value: Any) -> None:
        if value is not None:
            shown: Any = self.node.shown
            shown.remove_all_geoms()
            shown.add_geoms_from(value)

    def size_of(self, value: Any) -> int:
        size = SNAPSHOT_SIZE
        for geom in value.get_geoms():
            data = geom.get_vertex_data()
            if data.modified.seq not in self.held.counted:
                self.held.counted.add(data.modified.seq)
                size += data.get_num_bytes() + geom.get_num_bytes()
        return size


class Text(Track):
    """A `TextNode` makes new geometry whenever anything about it changes, and never alters the old."""

    __slots__ = ("address", "drawn", "node")
    is_polled = True

    def __init__(self, node: Node) -> None:
        super().__init__()
        self.node, self.address = node, -1
        self.drawn: Any = None

    def read(self) -> Any:
        glyphs = self.node.real.get_internal_geom()
        address, self.address = self.address, 0 if glyphs is None else glyphs.this  # it is None with no text
        return self.last if address == self.address else glyphs

    def live(self) -> Any:
        return None

    def write(self, value: Any) -> None:
        if self.drawn is not None:
            self.node.shown.remove_child(self.drawn)
        if value is not None:
            self.node.shown.add_child(value, DRAWN_FIRST)
        self.drawn = value

    def size_of(self, value: Any) -> int:
        return 3 * SNAPSHOT_SIZE + CHARACTER_SIZE * self.node.real.get_num_chars()


def _version(part: Any) -> object:
    if isinstance(part, GeomNode):
        return [(_version(part.get_geom(at)), part.get_geom_state(at).this) for at in range(part.get_num_geoms())]
    if isinstance(part, Geom):
        return part.modified.seq, part.get_vertex_data().modified.seq, [each.modified.seq for each in part.primitives]
    return part.modified.seq


def _held_parts(geom: Geom) -> Iterator[Any]:
    """Panda3D counts its copy-on-write references apart from the others, of which one is this function's."""
    for part in (geom, geom.get_vertex_data(), *geom.primitives):
        if part.get_ref_count() - part.get_cache_ref_count() > 1:
            yield part


def _detached(geom: Geom) -> Geom:
    """A copy that shares only the arrays of vertices, which are always copied on write."""
    copy = geom.make_copy()
    for index, primitive in enumerate(geom.primitives):
        copy.set_primitive(index, primitive.make_copy())
    copy.set_vertex_data(GeomVertexData(geom.get_vertex_data()))
    return copy
