"""A glTF or glb file: its JSON, its arrays and its tree of nodes."""

import base64
import json
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np
from panda3d.core import CS_yup_right, CS_zup_right, LMatrix4, LQuaternion, TransformState

from beats.arrays import Array
from beats.errors import DirectorError

LARGEST_FILE = 2**30  # bytes, of the file and of each buffer beside it
MOST_ELEMENTS = 50_000_000  # in one array
DEEPEST_NODE = 200  # levels
COMPONENT_TYPES = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
COMPRESSIONS = ("draco", "meshopt", "basisu", "webp", "avif")
GLB_HEADER = struct.Struct("<4s8xI4x")  # the magic word, and the length of the JSON chunk
CHUNK_HEADER_SIZE = 8
TO_Z_UP, TO_Y_UP = LMatrix4.convert_mat(CS_yup_right, CS_zup_right), LMatrix4.convert_mat(CS_zup_right, CS_yup_right)


class GltfError(DirectorError):
    """A glTF file cannot be read."""


class Document:
    """Nodes are known by their index in the file. `names` gives each a name that no other has."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path).absolute()
        with self.reading():
            contents, self._binary = _read(self.path), b""
            if contents.startswith(b"glTF"):
                end = GLB_HEADER.size + GLB_HEADER.unpack_from(contents)[1]
                contents, self._binary = contents[GLB_HEADER.size : end], contents[end + CHUNK_HEADER_SIZE :]
            self.json: dict[str, Any] = json.loads(contents)
            if not str(self.json["asset"]["version"]).startswith("2"):
                raise ValueError("only glTF 2 is supported")
            self.nodes: list[dict[str, Any]] = self.json.get("nodes", [])
            self.parents = {child: index for index, node in enumerate(self.nodes) for child in node.get("children", ())}
            self.names = unique_names(self.nodes, "node")

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Turn any fault in the file's contents into an error that names the file."""
        try:
            yield
        except (OSError, ValueError, TypeError, LookupError, AttributeError, RuntimeError, struct.error) as error:
            reason = f"it has no {error}" if isinstance(error, KeyError) else str(error).rstrip(".")
            raise GltfError(f"{self.path} cannot be read as glTF: {reason}.") from error

    def require_uncompressed(self) -> None:
        for extension in self.json.get("extensionsRequired", ()):
            if any(word in extension.lower() for word in COMPRESSIONS):
                raise ValueError(f"it needs {extension}. Export it with no compression, and with PNG or JPEG images")

    @cached_property
    def buffers(self) -> list[bytes]:
        return [
            self.contents_of(each["uri"]) if "uri" in each else self._binary for each in self.json.get("buffers", ())
        ]

    def contents_of(self, uri: str) -> bytes:
        if uri.startswith("data:"):
            return base64.b64decode(uri.partition(",")[2])
        return _read(self.path.parent / unquote(uri))

    def array(self, index: int) -> Array:
        """Return an accessor's elements as rows. Normalised integers become fractions."""
        accessor = self.json["accessors"][index]
        shape, kind = (accessor["count"], WIDTHS[accessor["type"]]), accessor["componentType"]
        if shape[0] * shape[1] > MOST_ELEMENTS:
            raise ValueError(f"an array is over the limit of {MOST_ELEMENTS:,} numbers")
        rows = self._view(accessor, shape, kind) if "bufferView" in accessor else np.zeros(shape, COMPONENT_TYPES[kind])
        if sparse := accessor.get("sparse"):
            where = self._view(sparse["indices"], (sparse["count"], 1), sparse["indices"]["componentType"])
            rows[where[:, 0]] = self._view(sparse["values"], (sparse["count"], shape[1]), kind)
        return np.maximum(rows / np.iinfo(rows.dtype).max, -1) if accessor.get("normalized") else rows

    def lineage(self, node: int) -> list[int]:
        """Return the nodes from the top of the tree down to `node`."""
        chain = [node]
        while chain[-1] in self.parents:
            chain.append(self.parents[chain[-1]])
            if len(chain) > DEEPEST_NODE:
                raise ValueError(f"its nodes are nested over the limit of {DEEPEST_NODE} levels")
        return chain[::-1]

    def rest(self, node: int) -> TransformState:
        """Return a node's transform from its parent when nothing animates it, with Z up."""
        fields = self.nodes[node]
        if "matrix" in fields:
            return TransformState.make_mat(z_up(fields["matrix"]))
        (x, y, z), (i, j, k, w) = fields.get("translation", (0, 0, 0)), fields.get("rotation", (0, 0, 0, 1))
        (wide, high, deep), turn = fields.get("scale", (1, 1, 1)), LQuaternion(w, i, -k, j)
        turn.normalize()
        return TransformState.make_pos_quat_scale((x, -z, y), turn, (wide, deep, high))

    def _view(self, where: dict[str, Any], shape: tuple[int, int], kind: int) -> Array:
        view, dtype = self.json["bufferViews"][where["bufferView"]], np.dtype(COMPONENT_TYPES[kind])
        start = view.get("byteOffset", 0) + where.get("byteOffset", 0)
        strides = view.get("byteStride", shape[1] * dtype.itemsize), dtype.itemsize
        buffer = self.buffers[view["buffer"]]
        try:
            return np.ndarray(shape, dtype, buffer, start, strides).copy()
        except (TypeError, ValueError):
            raise ValueError("its data is cut off") from None


def z_up(matrix: list[float]) -> LMatrix4:
    """Convert the sixteen numbers of a glTF matrix to Panda3D's axes."""
    return TO_Y_UP * LMatrix4(*matrix) * TO_Z_UP


def unique_names(items: list[dict[str, Any]], kind: str) -> list[str]:
    """Return each item's name. One with no name is called by its kind and index, and a repeat gains its index."""
    names: dict[str, None] = {}
    for index, item in enumerate(items):
        name = str(item.get("name") or f"{kind}{index}")
        while name in names:
            name = f"{name}.{index}"
        names[name] = None
    return list(names)


def _read(path: Path) -> bytes:
    if not path.is_file():
        raise ValueError(f"there is no file {path}")
    if path.stat().st_size > LARGEST_FILE:
        raise ValueError(f"{path.name} is over the limit of {LARGEST_FILE // 2**30} GiB")
    return path.read_bytes()
