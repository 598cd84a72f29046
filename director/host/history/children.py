"""Lists of children, kept in chunks so that one spawn under a parent of thousands costs one chunk."""

from collections.abc import Callable, Collection

from panda3d.core import PandaNode

from director.host.history.nodes import Chunk, Node

CHUNK = 128  # children
Children = tuple[Chunk, ...]


def read_children(
    parent: PandaNode, before: Children, changed: Collection[Node], node_of: Callable[[PandaNode], Node]
) -> Children:
    """The children of `parent`. A child that moves or leaves is among the `changed`, so other chunks are reused."""
    chunks: list[Chunk] = []
    done, count = 0, parent.get_num_children()

    def read_up_to(stop: int) -> None:
        for first in range(done, stop, CHUNK):
            indexes = range(first, min(first + CHUNK, stop))
            chunks.append({node_of(parent.get_child(index)): parent.get_child_sort(index) for index in indexes})

    for chunk in before:
        if len(chunk) < CHUNK // 2:  # so that small chunks are merged
            continue
        first, last = next(iter(chunk)).real, next(reversed(chunk)).real
        start = done if done < count and parent.get_child(done).this == first.this else parent.find_child(first)
        stop = start + len(chunk)
        is_in_place = done <= start and stop <= count and parent.get_child(stop - 1).this == last.this
        if is_in_place and (chunk.keys().isdisjoint(changed) or _is_intact(parent, chunk, start, changed)):
            if start > done:
                read_up_to(start)
            chunks.append(chunk)
            done = stop
    read_up_to(count)
    return tuple(chunks)


def may_differ(parent: PandaNode, before: Children, changed: Collection[Node]) -> bool:
    """A new child changes the count, unless another has left, and that one is among the `changed`."""
    count = parent.get_num_children()
    return count != sum(map(len, before)) or (count > 0 and any(not each.keys().isdisjoint(changed) for each in before))


def differences(one: Children, other: Children) -> tuple[Chunk, Chunk]:
    """The children of each that are not in a chunk which the two share."""
    shared = {*map(id, one)} & {*map(id, other)}
    first, second = (merged(tuple(chunk for chunk in each if id(chunk) not in shared)) for each in (one, other))
    return first, second


def merged(children: Children) -> Chunk:
    return {child: sort for chunk in children for child, sort in chunk.items()}


def _is_intact(parent: PandaNode, chunk: Chunk, start: int, changed: Collection[Node]) -> bool:
    members = list(chunk)
    return all(parent.get_child(start + members.index(each)).this == each.real.this for each in chunk.keys() & changed)
