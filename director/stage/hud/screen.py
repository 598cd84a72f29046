"""The 2D layer of a viewport, measured in pixels from its top left corner."""

from direct.showbase.ShowBase import ShowBase
from panda3d.core import Camera, DisplayRegion, GraphicsOutput, NodePath, OrthographicLens

from director.stage.hud.canvas import Canvas
from director.stage.hud.panel import Panel

Rectangle = tuple[int, int, int, int]  # left, top, width and height, in pixels
HUD_SORT = 2  # after the picture, and before ShowBase's own 2D layers
BACKDROP = "#16233a"


class Screen:
    def __init__(self, window: GraphicsOutput) -> None:
        self.root = NodePath("screen")
        self.root.set_depth_test(False)
        self.root.set_depth_write(False)
        self.root.set_two_sided(True)
        self._lens = OrthographicLens()
        self._lens.set_near_far(-10, 10)
        self.region = window.make_display_region()
        self.region.sort = HUD_SORT
        self.region.camera = self.root.attach_new_node(Camera("flat", self._lens))

    def resize(self, size: tuple[int, int]) -> None:
        self._lens.set_film_size(*size)
        self._lens.set_film_offset(size[0] / 2, -size[1] / 2)


def place_region(region: DisplayRegion, window: GraphicsOutput, rectangle: Rectangle) -> None:
    left, top, wide, high = rectangle
    width, height = max(window.get_x_size(), 1), max(window.get_y_size(), 1)
    edges = left / width, (left + wide) / width, 1 - (top + high) / height, 1 - top / height
    region.set_dimensions(*(min(max(edge, 0.0), 1.0) for edge in edges))


def show_progress(base: ShowBase, title: str, progress: float = 0.0) -> None:
    """Fill the window with a progress screen now. Use this for waits before the stage exists."""
    window, size = base.win, (base.win.get_x_size(), base.win.get_y_size())
    screen = Screen(window)
    canvas = Canvas(screen.root, 0)
    screen.resize(size)
    canvas.resize(size)
    canvas.box(-2, -2, canvas.width + 4, canvas.height + 4, BACKDROP)
    Panel(title, progress=progress).draw(canvas)
    canvas.flush()
    window.engine.render_frame()
    window.engine.flip_frame()
    window.remove_display_region(screen.region)
