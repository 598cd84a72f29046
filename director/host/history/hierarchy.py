"""Rearranges which node is under which, in such a way that the game's own `NodePath`s are valid again afterwards."""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from panda3d.core import NodePath, PandaNode

from director.host.history.children import CHUNK, Children, differences, merged, read_children
from director.host.history.nodes import Chunk, Node


class Link(NamedTuple):
    """One of the game's own links. The game may hold this very `path`, so the link is made again with it."""

    path: NodePath
    sort: int
    is_stashed: bool


class Hierarchy:
    def __init__(self, node_of: Callable[[PandaNode], Node]) -> None:
        self._node_of = node_of
        self._live: dict[Node, Children] = {}
        self._shown: dict[Node, Children] = {}
        self._cut: dict[tuple[Node, Node], Link] = {}
        self._paths: dict[Node, NodePath[Any]] = {}  # the path of each child that was cut off
        self._cuts: Counter[Node] = Counter()  # of each child
        self._made: set[tuple[Node, Node]] = set()

    def arrange(self, wanted: dict[Node, Children], tick: int) -> set[Node]:
        """Give each parent these children. Returns the parents, out of the scene at `tick`, that lost a child."""
        changes = {parent: differences(self.children_of(parent), children) for parent, children in wanted.items()}
        for parent, (before, after) in changes.items():  # all links are cut first, or one could close a cycle
            for child in before.keys() - after.keys():
                self._detach(parent, child)
        robbed: set[Node] = set()
        for parent, (before, after) in changes.items():
            for child in after:
                if child not in before:
                    robbed |= self._take_from_others(child, parent, tick)
        for parent, (before, after) in changes.items():
            for child, sort in after.items():
                if child not in before:
                    self._attach(parent, child, sort)
            self._shown[parent] = wanted[parent]
            if parent.holder.get_num_children() <= 2 * CHUNK:  # order only matters in two dimensions
                self._put_in_order(parent, merged(wanted[parent]))
        return robbed

    def restore(self) -> None:
        for parent, child in self._made:
            parent.holder.remove_child(child.shown)
        for (parent, _), link in self._cut.items():
            _make_again(parent, link)
        self._cuts.clear()
        for parent, children in self._live.items():
            self._put_in_order(parent, merged(children))

    def replace(self, old: PandaNode, new: PandaNode) -> None:
        """Every `NodePath` to the old node then leads to the new one.

        A path with no parent may lead to a node that is instanced elsewhere. Panda3D would give that path a parent
        here, so each is kept on a shelf meanwhile. The game may hold one, and we hold one for each link that we cut.
        """
        linked = [node for node in (old, *old.children, *old.stashed) if node.get_num_parents()]
        shelved = [
            NodePath("shelf").attach_new_node(node)
            for node in linked
            for _ in range(1 + self._cuts[self._node_of(node)])
        ]
        new.replace_node(old)
        for path in shelved:
            path.detach_node()

    def children_of(self, parent: Node) -> Children:
        if parent not in self._shown:
            self._shown[parent] = self._live[parent] = read_children(parent.holder, (), (), self._node_of)
        return self._shown[parent]

    def _take_from_others(self, child: Node, new_parent: Node, tick: int) -> set[Node]:
        """A parent that is out of the scene, or has stashed the child, would confuse the paths through it."""
        robbed = set()
        for parent in map(self._node_of, list(child.shown.parents)):
            if parent.holder.find_stashed(child.shown) >= 0:
                self._detach(parent, child)
            elif parent is not new_parent and not parent.is_in_scene_at(tick):
                children = merged(self.children_of(parent))
                del children[child]
                self._shown[parent] = (children,)
                self._detach(parent, child)
                robbed.add(parent)
        return robbed

    def _detach(self, parent: Node, child: Node) -> None:
        if (parent, child) in self._made:
            self._made.remove((parent, child))
        else:
            holder, index = parent.holder, parent.holder.find_child(child.shown)
            sort = (
                holder.get_child_sort(index)
                if index >= 0
                else holder.get_stashed_sort(holder.find_stashed(child.shown))
            )
            self._cut[parent, child] = Link(_path_of(parent, child), sort, is_stashed=index < 0)
            self._cuts[child] += 1
            self._paths[child] = self._cut[parent, child].path
        parent.holder.remove_child(child.shown)

    def _attach(self, parent: Node, child: Node, sort: int) -> None:
        above = NodePath.any_path(parent.holder)
        if child.shown.get_num_parents():
            NodePath.any_path(child.shown).instance_to(above, sort)
        else:  # with the path by which lights and cameras are known
            (self._paths.get(child) or NodePath(child.shown)).reparent_to(above, sort)
        self._made.add((parent, child))

    def _put_in_order(self, parent: Node, wanted: Chunk) -> None:
        """A child that is attached again goes behind the others, so those that are in order stay where they are."""
        shown = parent.holder
        present = ((shown.get_child(index).this, shown.get_child_sort(index)) for index in range(len(shown.children)))
        for child, sort in wanted.items():
            if (child.shown.this, sort) not in present:  # which uses `present` up as far as the child
                _make_again(parent, Link(_path_of(parent, child), sort, is_stashed=False))


def move_children(giver: PandaNode, taker: PandaNode) -> None:
    """Unlike `steal_children`, this keeps the children's paths valid."""
    below = NodePath.any_path(taker)
    for child in NodePath.any_path(giver).get_children():
        if child != below:
            child.reparent_to(below, child.get_sort())


def _make_again(parent: Node, link: Link) -> None:
    above = NodePath.any_path(parent.holder)
    if any(each.node().get_num_parents() > 1 for each in above.ancestors):  # there are paths through each instance
        (parent.holder.add_stashed if link.is_stashed else parent.holder.add_child)(link.path.node(), link.sort)
    else:
        (link.path.stash_to if link.is_stashed else link.path.reparent_to)(above, link.sort)


def _path_of(parent: Node, child: Node) -> NodePath:
    above, index = NodePath.any_path(parent.holder), parent.holder.find_child(child.shown)
    if index >= 0:
        return above.get_child(index)
    return above.get_stashed_children()[parent.holder.find_stashed(child.shown)]
