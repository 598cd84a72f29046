"""Notes, once a frame, what has changed in everything that the game's cameras can see."""

from collections import deque
from collections.abc import Collection

from panda3d.core import GeomNode, NodePath, PandaNode, PGItem

from director.host.history.children import Children, differences, may_differ, merged, read_children
from director.host.history.geometry import HeldGeometry
from director.host.history.kinds import equip, widget_parts
from director.host.history.memory import ChangeCounters
from director.host.history.nodes import DRAWN_FIRST, Node
from director.host.history.resources import Resources
from director.host.history.screens import Screens
from director.host.history.tracks import FOREVER, Track
from director.host.patching import before_calls

NODE_SIZE = 2500  # bytes for a node and its empty tracks
CHILD_SIZE = 50  # bytes for each entry of a chunk
KEPT_AFTER_TRIM = 0.9  # of the cap
GEOMETRY_SETTERS = (
    "add_geom",
    "add_geoms_from",
    "set_geom",
    "modify_geom",
    "modify_geoms",
    "set_geom_state",
    "remove_geom",
    "remove_all_geoms",
    "unify",
    "decompose",
)
FLATTENERS = ("flatten_light", "flatten_medium", "flatten_strong", "apply_texture_colors", "replace_material")


class Recorder:
    """A process has one of these, made before the game starts. Past `cap` bytes it forgets the oldest frames."""

    def __init__(self, cap: int) -> None:
        self.cap = cap
        self.first, self.last = 0, -1  # the ticks that can be put back
        self.size = 0  # bytes, as estimated
        self.nodes: dict[int, Node] = {}  # by address
        self.notices: dict[str, None] = {}  # what cannot be rewound
        self.widgets: dict[Node, list[int]] = {}  # each with the addresses of its parts
        self.resources = Resources(self.add_root, self.notice)
        self.screens = Screens(self.add_root, self.notice)
        self._counters: ChangeCounters[Node] = ChangeCounters()
        self._held = HeldGeometry()
        self._polled: dict[Track, None] = {}
        self._unrewindable: dict[Node, str] = {}
        self._new_roots: list[NodePath] = []
        self._sizes: deque[int] = deque()  # of each tick after the first
        self.resources.observe()
        self.screens.observe()
        before_calls(GeomNode, GEOMETRY_SETTERS, lambda node, *_, **__: node.mark_bam_modified())
        before_calls(NodePath, FLATTENERS, _mark_geometry_under)

    def add_root(self, path: NodePath) -> None:
        """Record the graph that holds `path`, if it is not in one that is recorded already."""
        self._new_roots.append(path)

    def notice(self, words: str) -> None:
        self.notices[words] = None

    def record(self) -> None:
        tick = self.last = self.last + 1
        size = self.screens.record(tick) + self.resources.record(tick)
        for track in self._polled:  # first, since a character moves the nodes that follow its joints
            size += track.record(tick)
        changed = {*self._counters.changed(), *self._held.changed()}
        for widget, addresses in self.widgets.items():
            if [part.this for part in widget_parts(widget.real)] != addresses:
                changed.add(widget)
        size += self._record_nodes(changed, tick)
        for node, words in self._unrewindable.items():
            if not node.real.is_overall_hidden():
                self.notice(words)
        if tick:
            self._sizes.append(size)
            self.size += size
            if self.screens.has_lost_window:
                self.screens.has_lost_window = False
                self.notice("The game opened its window again, so the frames before that cannot be drawn.")
                self._trim(-1)
            elif self.size > self.cap:
                self._trim(self.cap * KEPT_AFTER_TRIM)

    def node_of(self, real: PandaNode) -> Node:
        node = self.nodes.get(real.this)
        if node is None:
            node = self.nodes[real.this] = Node(real, self.last)
        return node

    def _record_nodes(self, changed: Collection[Node], tick: int) -> int:
        """Links are made before any is cut, so a node that changes its parent never leaves the scene."""
        size = 0
        linked: list[tuple[Node, Node]] = []
        unlinked: list[Node] = []
        for node in changed:
            for track in node.tracks:
                if not track.is_polled:
                    size += track.record(tick)
            before = node.children.last
            if node in self.widgets or may_differ(node.real, before, changed):
                children = self._children_of(node, before, changed)
                left, came = differences(before, children)
                if list(left.items()) != list(came.items()):
                    size += node.children.add(tick, children) + CHILD_SIZE * len(came)
                    linked += ((node, child) for child in came if child not in left)
                    unlinked += (child for child in left if child not in came)
        size += self._link(linked, tick)
        self._unlink(unlinked, tick)
        while self._new_roots:
            top = self._new_roots.pop().get_top()
            if not (root := self.node_of(top.node())).links:
                size += self._link([(root, root)], tick)
        return size

    def _children_of(self, node: Node, before: Children, changed: Collection[Node]) -> Children:
        children = read_children(node.real, before, changed, self.node_of)
        if isinstance(node.real, PGItem):
            parts = widget_parts(node.real)
            self.widgets[node] = [part.this for part in parts]
            return ({self.node_of(part): DRAWN_FIRST + index for index, part in enumerate(parts)}, *children)
        return children

    def _link(self, links: list[tuple[Node, Node]], tick: int) -> int:
        size = 0
        while links:
            parent, node = links.pop()
            node.links += 1
            is_new = not node.parent.values
            size += node.parent.add(tick, parent)
            if node.links > 1:
                continue
            if is_new:
                size += NODE_SIZE
                equip(node, self._held)
            if node.caveat:
                self._unrewindable[node] = node.caveat
            node.died = FOREVER
            for track in node.tracks:
                size += track.record(tick)
                if track.is_polled:
                    self._polled[track] = None
            self._counters.add(node, node.real)
            children = self._children_of(node, (), ())
            node.children.add(tick, children)
            links += ((node, child) for child in merged(children))
        return size

    def _unlink(self, nodes: list[Node], tick: int) -> None:
        while nodes:
            node = nodes.pop()
            node.links -= 1
            if node.links:
                continue
            node.died = tick
            node.parent.add(tick, None)
            self._counters.remove(node)
            self.widgets.pop(node, None)
            self._unrewindable.pop(node, None)
            for track in node.tracks:
                self._polled.pop(track, None)
                track.leave()
            nodes += merged(node.children.last)

    def _trim(self, size: float) -> None:
        while self._sizes and self.size > size:
            self.size -= self._sizes.popleft()
            self.first += 1
        self.nodes = {address: node for address, node in self.nodes.items() if node.died > self.first}
        for node in self.nodes.values():
            for track in (node.parent, node.children, *node.tracks):
                track.forget_before(self.first)
        for track in (self.screens, *self.resources.tracks.values()):
            track.forget_before(self.first)
        self._held.counted.clear()


def _mark_geometry_under(path: NodePath, *_: object, **__: object) -> None:
    for each in (path, *path.find_all_matches("**/+GeomNode")):
        each.node().mark_bam_modified()
