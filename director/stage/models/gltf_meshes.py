"""Has panda3d-gltf convert a glTF file's textures, materials and meshes, after putting them in forms that it reads."""

import base64
import copy
from typing import Any

import numpy as np
from gltf._converter import Converter
from panda3d.core import Geom, GeomNode, SamplerState, ShaderAttrib

from beats.story.gltf.document import Document
from director.stage.models.materials import NORMAL_SCALE

FLOAT, SHORT, INTEGER = 5126, 5123, 5125
STORED_AS = {FLOAT: "<f4", SHORT: "<u2", INTEGER: "<u4"}
CONVERTED = ("accessors", "bufferViews", "images", "materials", "meshes", "samplers", "textures")
ATTRIBUTES = ("POSITION", "NORMAL", "TANGENT", "COLOR_0", "JOINTS_0", "WEIGHTS_0")


class MeshConverter(Converter):  # type: ignore[misc]
    meshes: dict[int, GeomNode]

    def __init__(self, document: Document, tangents: bool) -> None:
        document.require_uncompressed()
        super().__init__(str(document.path))
        self._document, self._wants_tangents = document, tangents
        self._data = data = copy.deepcopy({key: document.json.get(key, []) for key in CONVERTED})
        self.buffers = dict(enumerate(document.buffers))
        for image in data["images"]:
            if "uri" in image:  # a texture from Panda3D's pool would be shared with the game, and stale after an edit
                kind = "jpeg" if (contents := document.contents_of(image["uri"])).startswith(b"\xff\xd8") else "png"
                image["uri"] = f"data:image/{kind};base64,{base64.b64encode(contents).decode()}"
        for index, texture in enumerate(data["textures"]):
            self._load_texture(index, texture)
        data["materials"].append({"pbrMetallicRoughness": {"metallicFactor": 0.0}})  # for a mesh that has none
        for index, material in enumerate(data["materials"]):
            self.load_material(index, _simplified(material))
            if "scale" in material.get("normalTexture", {}):
                inputs = ShaderAttrib.make().set_shader_input(NORMAL_SCALE, float(material["normalTexture"]["scale"]))
                self.mat_states[index] = self.mat_states[index].set_attrib(inputs)
        for index, mesh in enumerate(data["meshes"]):
            mesh["primitives"] = [self._repacked(each) for each in mesh["primitives"]]
            self.load_mesh(index, mesh, data)

    def calculate_tangents(self, geom: Geom) -> None:
        if self._wants_tangents and geom.get_primitive(0).get_num_vertices_per_primitive() == 3:
            super().calculate_tangents(geom)

    def _load_texture(self, index: int, fields: dict[str, Any]) -> None:
        self.load_texture(index, fields, self._data)
        if (texture := self.textures.get(index)) is None:
            return
        if not texture.has_ram_image():
            raise ValueError(f"image {fields['source']} is not a PNG or a JPEG")
        if texture.minfilter == SamplerState.FT_default:
            texture.minfilter = SamplerState.FT_linear_mipmap_linear

    def _repacked(self, primitive: dict[str, Any]) -> dict[str, Any]:
        """Give each array a plain buffer of its own. The converter misreads sparse, shared and normalised ones."""

        def columns(accessors: dict[str, int]) -> dict[str, int]:
            kept = {name: each for name, each in accessors.items() if _is_drawn(name)}
            return {name: self._store(each, SHORT if name == "JOINTS_0" else FLOAT) for name, each in kept.items()}

        repacked = primitive | {
            "attributes": columns(primitive["attributes"]),
            "targets": [columns(target) for target in primitive.get("targets", ())],
            "material": primitive.get("material", len(self._data["materials"]) - 1),
        }
        if "indices" in primitive:
            vertices = self._document.json["accessors"][primitive["attributes"]["POSITION"]]["count"]
            if self._document.array(primitive["indices"]).max() >= vertices:
                raise ValueError("a face names a vertex that its mesh does not have")
            repacked["indices"] = self._store(primitive["indices"], INTEGER)
        return repacked

    def _store(self, accessor: int, kind: int) -> int:
        rows, views, accessors = self._document.array(accessor), self._data["bufferViews"], self._data["accessors"]
        contents = self.buffers[len(self.buffers)] = np.ascontiguousarray(rows, STORED_AS[kind]).tobytes()
        views.append({"buffer": len(self.buffers) - 1, "byteLength": len(contents)})
        shape = {"count": len(rows), "type": accessors[accessor]["type"]}
        accessors.append({"bufferView": len(views) - 1, "componentType": kind} | shape)
        return len(accessors) - 1


def _is_drawn(attribute: str) -> bool:
    return attribute.startswith("TEXCOORD") or attribute in ATTRIBUTES


def _simplified(material: dict[str, Any]) -> dict[str, Any]:
    """Express emissive strength and unlit materials in glTF's core terms."""
    surface, extensions = material.setdefault("pbrMetallicRoughness", {}), material.get("extensions", {})
    strength = extensions.get("KHR_materials_emissive_strength", {}).get("emissiveStrength", 1.0)
    material["emissiveFactor"] = [each * strength for each in material.get("emissiveFactor", (0, 0, 0))]
    if "KHR_materials_unlit" in extensions:
        *material["emissiveFactor"], opacity = surface.get("baseColorFactor", (1, 1, 1, 1))
        material["emissiveTexture"] = surface.get("baseColorTexture")
        surface.update(baseColorFactor=[0, 0, 0, opacity], metallicFactor=1.0)
    return material
