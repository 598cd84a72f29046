"""Builds a glTF file's scene graph. One `Character` holds every node that a skin uses or an animation moves."""

from __future__ import annotations

from types import SimpleNamespace

from panda3d.core import (
    AnimBundleNode,
    Character,
    CharacterJoint,
    CharacterSlider,
    CharacterVertexSlider,
    CullFaceAttrib,
    GeomNode,
    GeomVertexRewriter,
    JointVertexTransform,
    LMatrix4,
    ModelRoot,
    NodePath,
    PartGroup,
    TransformState,
    invert,
)

from beats.story.gltf.curves import read_curves
from beats.story.gltf.document import Document, unique_names, z_up
from director.stage.models.gltf_clips import MORPHS, SKELETON, bake_clip, morph_weights
from director.stage.models.gltf_meshes import MeshConverter


def build_scene(document: Document, tangents: bool) -> NodePath:
    return _Builder(document, tangents).root


class _Builder:
    def __init__(self, document: Document, tangents: bool) -> None:
        self._document, self._converter = document, MeshConverter(document, tangents)
        stored, self._skins = document.json.get("animations", []), document.json.get("skins", [])
        clips = {
            name: read_curves(document, each) for name, each in zip(unique_names(stored, "anim"), stored, strict=True)
        }
        self._animated = {node for curves in clips.values() for node in curves}
        self._bones = {node for skin in self._skins for node in skin["joints"]}
        self._jointed = {each for node in self._animated | self._bones for each in document.lineage(node)}
        self._bind_poses: dict[int, LMatrix4] = {}
        self._into_bind_pose = [self._align(index) for index in range(len(self._skins))]
        self._joints: dict[int, CharacterJoint] = {}
        self._character = Character(f"{document.path.stem} skeleton")
        self._bundle = self._character.get_bundle(0)
        self._bundle.set_frame_blend_flag(True)
        skeleton, self._morphs = PartGroup(self._bundle, SKELETON), PartGroup(self._bundle, MORPHS)

        self.root = NodePath(ModelRoot(document.path.name))
        has_morphs = any(morph_weights(document, node) for node in range(len(document.nodes)))
        self._top = self.root.attach_new_node(self._character) if self._jointed or has_morphs else self.root
        scenes = document.json.get("scenes", [{"nodes": set(range(len(document.nodes))) - set(document.parents)}])
        holders: dict[int, NodePath] = {}
        for node in scenes[document.json.get("scene", 0)].get("nodes", ()):
            self._add_node(node, self._top, skeleton, LMatrix4.ident_mat(), holders)
        for node, holder in holders.items():
            if "mesh" in document.nodes[node]:
                self._add_mesh(node, holder)
        self._bundle.sort_descendants()
        for name, curves in clips.items():
            self._character.add_child(AnimBundleNode(name, bake_clip(name, curves, document, self._bundle)))

    def _align(self, index: int) -> LMatrix4:
        """Note where a skin's joints are bound, and return the matrix that brings its vertices there.

        A skin may be bound in any space. It is moved to where its top joint rests, so that it stands as modelled.
        """
        document, skin = self._document, self._skins[index]
        stored = document.array(skin["inverseBindMatrices"]).tolist() if "inverseBindMatrices" in skin else None
        inverses = {node: z_up(stored[n]) if stored else LMatrix4.ident_mat() for n, node in enumerate(skin["joints"])}
        top = min(inverses, key=lambda node: (node not in self._bind_poses, len(document.lineage(node))))
        rest = TransformState.make_identity()
        for node in document.lineage(top):
            rest = rest.compose(document.rest(node))
        alignment = inverses[top] * self._bind_poses.get(top, rest.get_mat())
        for node, inverse in inverses.items():
            self._bind_poses.setdefault(node, invert(inverse) * alignment)
        return alignment

    def _add_node(
        self, node: int, parent: NodePath, part: PartGroup, above: LMatrix4, holders: dict[int, NodePath]
    ) -> None:
        """`above` is the parent's transform from the top."""
        if node in holders:
            raise ValueError("a node has two parents")
        document, name = self._document, self._document.names[node]
        document.lineage(node)  # refuses a tree that is too deep
        local = document.rest(node)
        if node in self._bones:
            local = TransformState.make_mat(self._bind_poses[node] * invert(above))
        holder = holders[node] = parent.attach_new_node(name)
        holder.set_transform(local)
        if isinstance(extras := document.nodes[node].get("extras"), dict):
            for key, value in extras.items():
                holder.set_tag(key, str(value))
        if node in self._jointed:
            part = self._joints[node] = CharacterJoint(self._character, self._bundle, part, name, local.get_mat())
        for child in document.nodes[node].get("children", ()):
            self._add_node(child, holder, part, local.get_mat() * above, holders)
        fields = document.nodes[node]
        if node in self._bones and not holder.get_num_children() and not {"mesh", "camera"} & fields.keys():
            holder.remove_node()  # a bone that carries nothing needs only its joint
        elif node in self._animated | self._bones:
            self._joints[node].add_local_transform(holder.node())

    def _add_mesh(self, node: int, holder: NodePath) -> None:
        document, converter = self._document, self._converter
        fields = document.nodes[node]
        mesh = converter.meshes[fields["mesh"]].make_copy()
        assert isinstance(mesh, GeomNode)
        if "skin" in fields:
            # glTF places a skinned mesh by its joints alone, whatever its own transform is.
            holder.set_name(f"{holder.name} origin")
            self.root.attach_new_node(mesh)  # the converter would undo any transform above it
            joints = dict(
                enumerate(JointVertexTransform(self._joints[n]) for n in self._skins[fields["skin"]]["joints"])
            )
            converter.combine_mesh_skin(mesh, SimpleNamespace(jvtmap=joints))
            self.root.node().remove_child(mesh)
            _transform(mesh, self._into_bind_pose[fields["skin"]])
            holder = self._top.attach_new_node(document.names[node])
        if weights := morph_weights(document, node):
            group = PartGroup(self._morphs, document.names[node])
            sliders = {(0, name): CharacterVertexSlider(CharacterSlider(group, name, w)) for name, w in weights.items()}
            converter.combine_mesh_morphs(mesh, 0, SimpleNamespace(cvsmap=sliders))
        placed = holder.attach_new_node(mesh)
        if placed.get_net_transform().get_mat().get_upper_3().determinant() < 0:
            placed.set_attrib(CullFaceAttrib.make_reverse())


def _transform(mesh: GeomNode, matrix: LMatrix4) -> None:
    """Transform the vertices, and the morph targets too, which Panda3D leaves as they are."""
    if matrix.almost_equal(LMatrix4.ident_mat(), 1e-5):
        return
    for geom in mesh.modify_geoms():
        vertices = geom.modify_vertex_data()
        vertices.transform_vertices(matrix)
        for delta in vertices.get_format().get_morph_deltas():
            column = GeomVertexRewriter(vertices, delta)
            while not column.is_at_end():
                column.set_data3(matrix.xform_vec(column.get_data3()))
