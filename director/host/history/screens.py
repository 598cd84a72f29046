"""The window and the buffers: their background colours, and which cameras draw into them."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from panda3d.core import CallbackGraphicsWindow, GraphicsEngine, GraphicsOutput, Light, LVector4f, NodePath

from director.host.history.tracks import UNKNOWN, Track
from director.host.patching import before_calls, replace_method

MOST_CLOSED = 48  # buffers and regions


def outputs() -> list[Any]:
    return [each for each in GraphicsEngine.get_global_ptr().windows if not isinstance(each, CallbackGraphicsWindow)]


def keeps_its_picture(output: Any) -> bool:
    """Whether a buffer's texture depends on earlier frames."""
    if output.one_shot:
        return True
    regions = output.active_display_regions
    clears = any(each.get_clear_color_active() for each in (output, *regions))
    is_filter = any(region.camera and region.camera.name == "filter-quad-cam" for region in regions)
    return bool(regions) and not (clears or is_filter or is_shadow_map(output) or output.get_clear_depth_active())


class Settings(NamedTuple):
    is_active: bool
    colour: LVector4f
    clears: tuple[bool, bool]  # its colour, and its depth
    region: tuple[NodePath, LVector4f, int] | None = None  # a display region's camera, dimensions and sort value


class Screens(Track):
    """A buffer or a region that the game closes is only switched off, so that the past can be drawn through it."""

    __slots__ = ("add_root", "closed", "has_lost_window", "notice", "textures")

    def __init__(self, add_root: Callable[[NodePath], None], notice: Callable[[str], None]) -> None:
        super().__init__()
        self.add_root, self.notice = add_root, notice
        self.has_lost_window = False
        self.closed: dict[Any, Callable[[], object]] = {}  # each with what closes it for good
        self.textures: tuple[Any, list[Any]] = None, []  # the buffer that last dropped its textures, and those

    def observe(self) -> None:
        def deferring(remove: Callable[[Any, Any], bool]) -> Callable[[Any, Any], bool]:
            def close(owner: Any, thing: Any) -> bool:
                if thing in self.closed:
                    return False
                is_window = isinstance(thing, GraphicsOutput) and thing.get_host() == thing
                is_recorded = self.last is not UNKNOWN and thing in self.last
                self.has_lost_window |= is_window and is_recorded
                if is_window or not is_recorded:
                    return remove(owner, thing)
                for binding in self.textures[1] if self.textures[0] == thing else ():
                    thing.add_render_texture(*binding)
                thing.set_active(False)
                self.closed[thing] = partial(remove, owner, thing)
                if len(self.closed) > MOST_CLOSED:
                    self.notice("The game has closed many buffers, so its oldest frames are shown without theirs.")
                    self.closed.pop(next(iter(self.closed)))()
                return True

            return close

        def note_textures(output: Any) -> None:
            bound = range(output.count_textures())
            self.textures = (
                output,
                [(output.get_texture(i), output.get_rtm_mode(i), output.get_texture_plane(i)) for i in bound],
            )

        replace_method(GraphicsEngine, "remove_window", deferring(GraphicsEngine.remove_window))
        replace_method(GraphicsOutput, "remove_display_region", deferring(GraphicsOutput.remove_display_region))
        before_calls(GraphicsOutput, ["clear_render_textures"], note_textures)

    def read(self) -> Any:
        value = self.live()
        if value == self.last:
            return self.last
        for thing, settings in value.items():
            if settings.region and (camera := settings.region[0]):
                self.add_root(camera.node().scene or camera)
                self.add_root(camera)
            elif settings.region is None and thing.has_texture() and settings.is_active and keeps_its_picture(thing):
                self.notice(f"The buffer {thing.name!r} keeps what is drawn into it, so its texture is not rewound.")
        return value

    def live(self) -> Any:
        return dict(_settings())

    def write(self, value: Any) -> None:
        for thing, now in self.live().items():
            wanted = value.get(thing) or now._replace(is_active=False)
            if wanted != now:
                thing.set_active(wanted.is_active)
                thing.set_clear_color(wanted.colour)
                thing.set_clear_color_active(wanted.clears[0])
                thing.set_clear_depth_active(wanted.clears[1])
                if wanted.region:
                    thing.camera, thing.dimensions, thing.sort = wanted.region

    def size_of(self, value: Any) -> int:
        return 400 * len(value)


def _settings() -> Iterator[tuple[Any, Settings]]:
    for output in outputs():
        if not is_shadow_map(output):  # Panda3D makes those when it first needs them
            for each in (output, *output.display_regions):
                region = None if each is output else (each.camera, LVector4f(each.dimensions), each.sort)
                clears = each.get_clear_color_active(), each.get_clear_depth_active()
                yield each, Settings(each.is_active(), LVector4f(each.get_clear_color()), clears, region)


def is_shadow_map(output: Any) -> bool:
    """Panda3D names such a buffer after its light."""
    camera = output.get_num_display_regions() > 1 and output.get_display_region(1).camera
    return bool(camera) and isinstance(camera.node(), Light) and camera.name == output.name
