"""An author's own model, textured and skinned, under the stage's light."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from direct.actor.Actor import Actor
from panda3d.core import Filename, Loader, LoaderOptions, Material, NodePath, Texture

from beats import UnknownNameError
from director.stage.errors import StageError
from director.stage.render.viewpoint import Vector

if TYPE_CHECKING:
    from director.stage.scenery import Scenery

# The shader takes every texture to hold screen colours, so the driver must not decode them first.
AS_STORED = {Texture.F_srgb: Texture.F_rgb, Texture.F_srgb_alpha: Texture.F_rgba}


class Model:
    """Drawn in the frames in which `place` is called. `node` is the `NodePath`, or the `Actor` if it has a skeleton."""

    def __init__(self, scenery: Scenery, path: str | Path, animations: dict[str, str | Path]) -> None:
        self.node = _load(path)
        if not self.node.find("**/+Character").is_empty():
            material = self.node.get_material()
            self.node = Actor(self.node, {name: _load(file) for name, file in animations.items()})  # type: ignore[arg-type]
            self.node.set_material(material)
        self._holders = [scenery.add(self.node, "model.glsl"), scenery.add_caster(self.node, "model.glsl")]
        self._is_placed = False

    @property
    def animations(self) -> list[str]:
        return sorted(self.node.get_anim_names()) if isinstance(self.node, Actor) else []

    def place(self, position: Vector, hpr: Vector = (0.0, 0.0, 0.0), scale: float = 1.0) -> None:
        if self._is_placed:
            raise StageError("A model has one place in a frame. Call scenery.model() once for each copy.")
        self.node.set_pos_hpr(*position, *hpr)
        self.node.set_scale(scale)
        self._is_placed = True

    def pose(self, animation: str, seconds: float, *, loop: bool = True) -> None:
        """Hold the pose that `animation` has `seconds` after its start, between two of its frames if need be."""
        if not isinstance(self.node, Actor) or animation not in self.animations:
            raise UnknownNameError.among(self.animations, "animation", animation)
        control = self.node.get_anim_control(animation)
        assert control is not None
        frame, frames = seconds * control.get_frame_rate(), control.get_num_frames()
        self.node.set_blend(frameBlend=True)
        control.pose(frame % frames if loop else min(max(frame, 0), frames - 1))
        self.node.update(force=True)

    def flush(self) -> None:
        for holder in self._holders:
            holder.show() if self._is_placed else holder.hide()
        self._is_placed = False


def _load(path: str | Path) -> NodePath:
    file = Path(path).absolute()
    if not file.is_file():
        raise StageError(f"There is no model at {file}.")
    options = LoaderOptions(LoaderOptions.LF_no_cache | LoaderOptions.LF_report_errors)
    loaded = Loader.get_global_ptr().load_sync(Filename.from_os_specific(str(file)), options)
    if loaded is None:
        raise StageError(f"{file} cannot be read as a model. The formats are egg, bam, glTF and glb.")
    model, white = NodePath(loaded), Material()
    white.set_base_color((1, 1, 1, 1))
    if not model.has_material():
        model.set_material(white)
    for texture in model.find_all_textures():
        texture.set_format(AS_STORED.get(texture.get_format(), texture.get_format()))
    return model
