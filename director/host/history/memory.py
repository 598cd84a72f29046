"""Reads many small values of Panda3D's objects in one numpy call, where a call for each would cost too much.

This module only reads, and only from objects that its caller keeps alive.
"""

import ctypes
import struct
import sys
from typing import Any, Generic, TypeVar

import numpy as np
from panda3d.core import LMatrix4f, LQuaternionf, PandaNode, TransformState

from beats.arrays import Array

WORD = 4  # bytes
MATRIX = struct.Struct("16f")
FARTHEST_COUNTER = 1024  # bytes from the start of a node
_WORDS = np.frombuffer(memoryview((ctypes.c_uint32 * (sys.maxsize // WORD)).from_address(WORD)), np.uint32)
_counter_offsets: dict[type, int] = {}

Item = TypeVar("Item")


def index_of(address: int) -> int:
    return address // WORD - 1


def gather(indexes: Array) -> Array:
    """The 32-bit words at these indexes, which come from `index_of`."""
    return _WORDS[indexes]


def packed(transform: TransformState) -> bytes:
    """A transform's numbers in the form in which they were given, so that it composes exactly as it did."""
    if transform.is_invalid():
        transform = TransformState.make_scale(0)
    if not transform.components_given():
        matrix = transform.get_mat()
        return ctypes.string_at(matrix.this, MATRIX.size)
    turn, size = (transform.get_quat(), 4 * WORD) if transform.quat_given() else (transform.get_hpr(), 3 * WORD)
    position, scale, shear, read = transform.get_pos(), transform.get_scale(), transform.get_shear(), ctypes.string_at
    return (
        read(position.this, 3 * WORD) + read(scale.this, 3 * WORD) + read(shear.this, 3 * WORD) + read(turn.this, size)
    )


def unpacked(data: bytes) -> TransformState:
    if len(data) == MATRIX.size:
        return TransformState.make_mat(matrix_in(data, 0))
    numbers: Any = tuple(memoryview(data).cast("f"))
    position, scale, shear, turn = numbers[:3], numbers[3:6], numbers[6:9], numbers[9:]
    if len(turn) == 3:
        return TransformState.make_pos_hpr_scale_shear(position, turn, scale, shear)
    return TransformState.make_pos_quat_scale_shear(position, LQuaternionf(*turn), scale, shear)


def matrix_in(data: bytes, number: int) -> LMatrix4f:
    return LMatrix4f(*MATRIX.unpack_from(data, number * MATRIX.size))


class ChangeCounters(Generic[Item]):
    """Says which nodes have changed. Panda3D counts each node's changes, as `get_bam_modified` shows."""

    def __init__(self) -> None:
        self._items: list[Item] = []
        self._slots: dict[Item, int] = {}
        self._indexes, self._seen = np.zeros(256, np.intp), np.zeros(256, np.uint32)

    def add(self, item: Item, node: PandaNode) -> None:
        slot = self._slots[item] = len(self._items)
        self._items.append(item)
        if slot == len(self._indexes):
            self._indexes, self._seen = np.resize(self._indexes, 2 * slot), np.resize(self._seen, 2 * slot)
        index = self._indexes[slot] = index_of(node.this + _counter_offset(node))
        self._seen[slot] = _WORDS[index]

    def remove(self, item: Item) -> None:
        slot, last = self._slots.pop(item), self._items.pop()
        if last is not item:
            end = len(self._items)
            self._items[slot], self._slots[last] = last, slot
            self._indexes[slot], self._seen[slot] = self._indexes[end], self._seen[end]

    def changed(self) -> list[Item]:
        """The items whose nodes have changed since the last call."""
        count = len(self._items)
        counters = gather(self._indexes[:count])
        slots = (counters != self._seen[:count]).nonzero()[0]
        self._seen[:count] = counters
        return [self._items[slot] for slot in slots.tolist()]


def _counter_offset(node: PandaNode) -> int:
    """Finds the counter by moving it, so that nothing is assumed of a compiler's layout."""
    kind = type(node)
    if kind not in _counter_offsets:
        _counter_offsets[kind] = next(at for at in range(0, FARTHEST_COUNTER, WORD) if _is_counter(node, at))
    return _counter_offsets[kind]


def _is_counter(node: PandaNode, offset: int) -> bool:
    for _ in range(2):
        node.mark_bam_modified()
        if _WORDS[index_of(node.this + offset)] != node.get_bam_modified().seq:
            return False
    return True
