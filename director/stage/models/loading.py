"""Loads an egg, bam, glTF or glb file as a `NodePath`."""

from pathlib import Path

from panda3d.core import Filename, Loader, LoaderOptions, NodePath

from beats.story.gltf.document import Document, GltfError
from director.stage.errors import StageError

GLTF_SUFFIXES = (".gltf", ".glb")


def load_model(path: str | Path, *, tangents: bool = True) -> NodePath:
    """Load a model. Every animation in a glTF file becomes a clip of one `Character`, so `Actor(...)` can play it.

    Tangents are computed for a glTF mesh that has none, unless `tangents` is false.
    """
    file = Path(path).absolute()
    if not file.is_file():
        raise StageError(f"There is no model at {file}.")
    if file.suffix.lower() in GLTF_SUFFIXES:
        from director.stage.models.gltf_scene import build_scene

        try:
            document = Document(file)
            with document.reading():
                return build_scene(document, tangents)
        except GltfError as error:
            raise StageError(str(error)) from error
    options = LoaderOptions(LoaderOptions.LF_no_cache | LoaderOptions.LF_report_errors)
    loaded = Loader.get_global_ptr().load_sync(Filename.from_os_specific(str(file)), options)
    if loaded is None:
        raise StageError(f"{file} cannot be read as a model. The formats are egg, bam, glTF and glb.")
    return NodePath(loaded)
