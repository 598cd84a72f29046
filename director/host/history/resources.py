"""Things that change in place behind an unchanged render state: lights, materials, fog, textures and arrays.

Each gets a track when the game first calls one of its setters, so those that never change cost nothing.
"""

import re
from collections.abc import Callable
from typing import Any

from panda3d import core
from panda3d.core import NodePath, Shader, ShaderAttrib, Texture

from director.host.history.tracks import UNKNOWN, Track
from director.host.patching import before_assignments, before_calls

PROPERTIES: dict[Any, tuple[str, ...]] = {
    core.Light: ("color",),
    core.DirectionalLight: ("specular_color", "point", "direction"),
    core.PointLight: ("specular_color", "attenuation", "max_distance", "point"),
    core.Spotlight: ("specular_color", "attenuation", "max_distance", "exponent"),
    core.Camera: ("active", "initial_state", "camera_mask", "lod_scale"),
    core.Fog: ("color", "linear_onset_point", "linear_opaque_point", "exp_density", "mode"),
    core.Material: ("base_color", "metallic", "roughness", "ambient", "diffuse", "specular", "emission", "shininess"),
    core.TextureStage: ("color", "mode"),
}
TEXTURE_SETTERS = ("set_ram_image", "set_ram_image_as", "modify_ram_image", "make_ram_image", "load", "read")
FILM_CONTROLS = ("play", "stop", "restart", "set_time", "set_play_rate")
LARGEST_STREAM = 2**18  # bytes of a texture that may change in every frame and still be recorded
STREAMING = 4  # frames in a row
WRITTEN_IMAGE = re.compile(r"image(?:Store|Atomic\w+)\s*\(\s*(\w+)")
STAGES: Any = (Shader.ST_vertex, Shader.ST_fragment, Shader.ST_geometry, Shader.ST_compute)
_COPIED: Any = (core.LVecBase3f, core.LVecBase4f, core.BitMask32)  # getters return these by reference


class Resources:
    def __init__(self, add_root: Callable[[NodePath], None], notice: Callable[[str], None]) -> None:
        self.tracks: dict[int, Track] = {}  # by address
        self.is_listening = False  # only while the game's code runs, and after its first frame
        self._add_root, self._notice = add_root, notice
        self._touched: dict[int, Track] = {}
        self._arrays: dict[int, Track] = {}
        self._written_names: set[str] = set()
        self._unwritten: dict[str, Texture] = {}  # the latest texture given for each shader input
        self.shader_written: dict[int, Image] = {}

    def observe(self) -> None:
        for kind, names in PROPERTIES.items():
            setters = [name for name in vars(kind) if name.startswith(("set_", "clear_"))]
            for each in (kind, *kind.__subclasses__()):  # a class with two bases has copies of their methods
                before_calls(each, setters, self._touch)
                before_assignments(each, names, self._touch)
        before_calls(core.MovieTexture, FILM_CONTROLS, self._note_film)
        before_calls(Texture, TEXTURE_SETTERS, self._touch)
        before_calls(NodePath, ["set_shader_input"], self._note_input)
        before_calls(NodePath, ["set_shader_inputs"], self._note_inputs)
        before_calls(NodePath, ["set_shader", "set_attrib"], self._note_shader)
        before_calls(NodePath, ["set_light", "set_clip_plane"], lambda _, *given, **__: self._note_input(_, "", *given))

    def record(self, tick: int) -> int:
        touched, self._touched = self._touched, {}
        size = sum(track.record(tick) for track in (*touched.values(), *self._arrays.values()))
        for address, track in touched.items():
            if isinstance(track, Image) and track.is_streaming:
                self._notice(f"The texture {track.texture.name!r} changes in every frame, and is too large to rewind.")
                track.give_up()
                self.shader_written.pop(address, None)
        return size

    def fetch_shader_writes(self, window: Any) -> None:
        """Read back what shaders wrote while the frame was drawn. It belongs to the next frame."""
        for address, image in self.shader_written.items():
            window.engine.extract_texture_data(image.texture, window.gsg)
            self._touched[address] = image

    def _touch(self, thing: Any, *_: object, **__: object) -> None:
        if self.is_listening:
            self._track(thing)

    def _note_film(self, film: Texture, *_: object) -> None:
        if self.is_listening:  # while it only plays, it follows the clock back by itself
            self._notice(f"The film {film.name!r} was stopped or moved, so it is not rewound past that.")

    def _track(self, thing: Any) -> Any:
        address = thing.this
        if address not in self.tracks:
            self.tracks[address] = Image(thing) if isinstance(thing, Texture) else Properties(thing)
            self.tracks[address].record(0)
        return self._touched.setdefault(address, self.tracks[address])

    def _note_input(self, _: NodePath, name: object = "", value: Any = None, *__: object, **___: object) -> None:
        if isinstance(value, NodePath) and not value.is_empty():
            self._add_root(value)
        elif isinstance(value, Texture):
            self._unwritten[str(name)] = value
            self._find_written()
        elif hasattr(value, "set_element") and value.this not in self._arrays:
            self.tracks[value.this] = self._arrays[value.this] = Numbers(value)
            self.tracks[value.this].record(0)

    def _note_inputs(self, path: NodePath, **inputs: object) -> None:
        for name, value in inputs.items():
            self._note_input(path, name, value)

    def _note_shader(self, _: NodePath, shader: Any = None, *__: object, **___: object) -> None:
        shader = shader.get_shader() if isinstance(shader, ShaderAttrib) else shader
        if isinstance(shader, Shader) and shader.get_language() == Shader.SL_GLSL:
            self._written_names.update(
                name for stage in STAGES for name in WRITTEN_IMAGE.findall(shader.get_text(stage))
            )
            self._find_written()

    def _find_written(self) -> None:
        for name in self._written_names & self._unwritten.keys():
            texture = self._unwritten.pop(name)
            self.shader_written[texture.this] = self._track(texture)


class Properties(Track):
    __slots__ = ("names", "thing")

    def __init__(self, thing: Any) -> None:
        super().__init__()
        self.thing = thing
        self.names = [name for kind, names in PROPERTIES.items() if isinstance(thing, kind) for name in names]

    def read(self) -> Any:
        values = [getattr(self.thing, name) for name in self.names]
        values = [type(value)(value) if isinstance(value, _COPIED) else value for value in values]
        return self.last if values == self.last else values

    def write(self, value: Any) -> None:
        for name, wanted in zip(self.names, value, strict=True):
            if getattr(self.thing, name) != wanted:  # setting one may stop it from following another
                setattr(self.thing, name, wanted)

    def size_of(self, value: Any) -> int:
        return 100 * len(value)


class Numbers(Track):
    """An array that was given to a shader."""

    __slots__ = ("array",)

    def __init__(self, array: Any) -> None:
        super().__init__()
        self.array = array

    def read(self) -> Any:
        value = memoryview(self.array).tobytes()
        return self.last if value == self.last else value

    def write(self, value: Any) -> None:
        if value and len(value) == memoryview(self.array).nbytes:
            memoryview(self.array).cast("B")[:] = value

    def size_of(self, value: Any) -> int:
        return 60 + len(value)


class Image(Track):
    __slots__ = ("is_given_up", "texture")

    def __init__(self, texture: Texture) -> None:
        super().__init__()
        self.texture: Any = texture
        self.is_given_up = False

    @property
    def is_streaming(self) -> bool:
        recent = self.ticks[-STREAMING:]
        is_constant = len(recent) == STREAMING and recent[-1] - recent[0] < 2 * STREAMING
        return is_constant and len(self.last[1]) > LARGEST_STREAM

    def give_up(self) -> None:
        self.is_given_up = True
        self.forget_before(self.ticks[-1])

    def read(self) -> Any:
        if self.is_given_up:
            return self.last
        texture = self.texture
        shape = texture.texture_type, texture.x_size, texture.y_size, texture.z_size, texture.component_type
        pixels = bytes(texture.get_uncompressed_ram_image()) if texture.might_have_ram_image() else b""
        value = (*shape, texture.format), pixels
        return self.last if self.last is not UNKNOWN and value == self.last else value

    def write(self, value: Any) -> None:
        shape, pixels = value
        if pixels and not self.is_given_up:
            if self.read()[0] != shape:
                self.texture.setup_texture(*shape)
            memoryview(self.texture.modify_ram_image())[:] = pixels  # in place, as the game may hold a view of it

    def size_of(self, value: Any) -> int:
        return 200 + len(value[1])
