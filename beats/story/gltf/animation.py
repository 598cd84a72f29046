"""The object and camera animations of a glTF file, as tracks."""

from __future__ import annotations

import math
from pathlib import Path

from panda3d.core import TransformState

from beats.errors import UnknownNameError, authoring_error
from beats.story.gltf.curves import Curves, end_of, read_curves
from beats.story.gltf.document import Document, GltfError, unique_names
from beats.story.tracks.track import Track

TRANSFORM = ("pos", "hpr", "scale")


class GltfAnimation:
    """The animation `name` in a glTF file, or all of them together, from `start` to `stop` seconds.

    intro = GltfAnimation("intro.glb")
    Beat("open", intro.seconds, act=animate("door", **intro.tracks("Door")))
    """

    def __init__(
        self, path: str | Path, name: str | None = None, *, start: float = 0.0, stop: float | None = None
    ) -> None:
        self.document = Document(path)
        with self.document.reading():
            stored = self.document.json.get("animations", [])
            by_name = dict(zip(unique_names(stored, "anim"), stored, strict=True))
            if name is not None and name not in by_name:
                raise UnknownNameError.among(by_name, f"animation in {self.document.path.name}", name)
            chosen = by_name if name is None else [name]
            self._curves = self._merged({each: read_curves(self.document, by_name[each]) for each in chosen})
        self.name, self.start = name, start
        self.seconds = (end_of(self._curves) if stop is None else stop) - start
        if not 0 <= self.seconds < math.inf:
            problem = f"{self.document.path.name} cannot be played from {start} s to {self.seconds + start:g} s."
            raise authoring_error(problem, 'GltfAnimation("intro.glb", start=2, stop=5)')
        self._tracks: dict[int, dict[str, Track]] = {}

    @property
    def objects(self) -> list[str]:
        """The names of the objects that it moves."""
        return [self.document.names[node] for node in self._curves if self.tracks_of(node).keys() & {*TRANSFORM}]

    def tracks(self, name: str) -> dict[str, Track]:
        """Return the `pos`, `hpr` and `scale` tracks that an object has, measured from its parent and keyed by u."""
        if name not in (moved := self.objects):
            raise UnknownNameError.among(moved, f"animated object in {self.document.path.name}", name)
        return {
            key: track for key, track in self.tracks_of(self.document.names.index(name)).items() if key in TRANSFORM
        }

    def tracks_of(self, node: int) -> dict[str, Track]:
        """Return every track of the node with that index in the file."""
        if node not in self._tracks:
            curves = self._curves.get(node, {})
            self._tracks[node] = {key: curve.track(self.start, self.seconds or 1.0) for key, curve in curves.items()}
        return self._tracks[node]

    def world_transform(self, node: int, u: float) -> TransformState:
        """Return where a node is at `u`, with the moves of all its parents."""
        total = TransformState.make_identity()
        for each in self.document.lineage(node):
            local = self.document.rest(each)
            for key, track in self.tracks_of(each).items():
                if key in TRANSFORM:
                    local = getattr(local, f"set_{key}")(tuple(track.at(u)))
            total = total.compose(local)
        return total

    def _merged(self, animations: dict[str, Curves]) -> Curves:
        """Blender exports an animation for each object, and these play together unless two move the same thing."""
        merged: Curves = {}
        for curves in animations.values():
            for node, by_property in curves.items():
                if merged.setdefault(node, {}).keys() & by_property.keys():
                    file, names = self.document.path.name, ", ".join(map(repr, animations))
                    raise GltfError(
                        f"Several animations in {file} move {self.document.names[node]!r}, so name one of {names}.\n"
                        f"  Write: GltfAnimation({file!r}, {next(iter(animations))!r})"
                    )
                merged[node] |= by_property
        return merged
