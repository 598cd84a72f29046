"""Shows the pictures that a game's process sends, and maps between their pixels and the game's world."""

import numpy as np
from direct.showbase.ShowBase import ShowBase
from imgui_bundle import imgui
from panda3d.core import Camera, CardMaker, NodePath, OrthographicLens, SamplerState, Texture

from beats.arrays import Array
from director.host.protocol import Picture
from director.stage.colour import rgba
from director.stage.render.viewpoint import Vector
from director.studio.productions.production import Lines
from director.studio.ui.widgets import Box, clipped

LINE_WIDTH = 2.0  # pixels
NEAREST = 1e-4  # the least w of a point that is in front of the eye


class GamePicture:
    def __init__(self, base: ShowBase) -> None:
        self.box = self.frame = Box(0, 0, 1, 1)  # the panel, and the part of it that the picture fills
        self._window, self._size = base.win, (1, 1)
        self._projection: Array | None = None
        self._texture = Texture("game")
        self._texture.set_minfilter(SamplerState.FT_linear)
        self._texture.wrap_u = self._texture.wrap_v = SamplerState.WM_clamp
        root, maker, lens = NodePath("game"), CardMaker("game"), OrthographicLens()
        maker.set_frame_fullscreen_quad()
        root.attach_new_node(maker.generate()).set_texture(self._texture)
        root.set_depth_test(False)
        lens.set_film_size(2, 2)
        lens.set_near_far(-1, 1)
        self._region = base.win.make_display_region()
        self._region.camera = root.attach_new_node(Camera("game", lens))
        self._region.sort, self._region.active = 1, False
        base.win.set_clear_color((0, 0, 0, 1))

    def show(self, picture: Picture) -> None:
        width, height = self._size = picture.size
        layout = Texture.F_rgba8 if len(picture.raw) == 4 * width * height else Texture.F_rgb8
        self._texture.setup_2d_texture(width, height, Texture.T_unsigned_byte, layout)
        self._texture.set_ram_image(picture.raw)
        self._projection = None if picture.projection is None else np.reshape(picture.projection, (4, 4))
        self._region.active = True
        self.place(self.box)

    def place(self, box: Box) -> None:
        """The picture keeps the shape of the game's window."""
        (width, height), window = self._size, self._window
        scale = max(min(box.width / width, box.height / height), 1e-3)
        left, top = box.left + (box.width - width * scale) / 2, box.top + (box.height - height * scale) / 2
        self.box, self.frame = box, Box(left, top, left + width * scale, top + height * scale)
        across, up = max(window.get_x_size(), 1), max(window.get_y_size(), 1)
        sides = left / across, self.frame.right / across, 1 - self.frame.bottom / up, 1 - top / up
        self._region.set_dimensions(*np.clip(sides, 0, 1).tolist())

    def fractions_at(self, x: float, y: float) -> tuple[float, float]:
        """Of the picture, from its top left, for a pixel of the window."""
        return (x - self.frame.left) / self.frame.width, (y - self.frame.top) / self.frame.height

    def project(self, point: Vector) -> tuple[float, float] | None:
        if self._projection is None or (clip := np.append(point, 1.0) @ self._projection)[3] < NEAREST:
            return None
        x, y = self._pixels(clip).tolist()
        return x - self.box.left, y - self.box.top

    def ray(self, x: float, y: float) -> tuple[Vector, Vector]:
        across, down = self.fractions_at(self.box.left + x, self.box.top + y)
        inverse = np.eye(4) if self._projection is None else np.linalg.pinv(self._projection, rcond=0)
        ends = np.array([[2 * across - 1, 1 - 2 * down, depth, 1] for depth in (-1, 0)]) @ inverse
        near, far = ends[:, :3] / ends[:, 3:]
        return near, (far - near) / np.linalg.norm(far - near)

    def paint(self, lines: Lines) -> None:
        if self._projection is None or not lines:
            return
        draw = imgui.get_window_draw_list()
        with clipped(self.frame):
            for points, colour in lines:
                tint, world = imgui.color_convert_float4_to_u32(rgba(colour)), np.asarray(points, float)
                for line in world.reshape(-1, *world.shape[-2:]):
                    clip = np.column_stack([line, np.ones(len(line))]) @ self._projection
                    is_ahead = clip[:, 3] >= NEAREST
                    for part in np.split(np.arange(len(line)), np.flatnonzero(np.diff(is_ahead)) + 1):
                        if len(part) > 1 and is_ahead[part[0]]:
                            draw.add_polyline([*map(tuple, self._pixels(clip[part]).tolist())], tint, 0, LINE_WIDTH)

    def _pixels(self, clip: Array) -> Array:
        fractions = (clip[..., :2] / clip[..., 3:] * (1, -1) + 1) / 2
        return fractions * (self.frame.width, self.frame.height) + self.frame[:2]
