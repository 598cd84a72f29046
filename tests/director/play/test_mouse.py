from types import SimpleNamespace

from director.input.devices import Mouse


class CocoaWindow:
    """As on macOS, a captured pointer stays where it is, and its motion counts only if that is inside the window."""

    def __init__(self):
        self.pointer = SimpleNamespace(in_window=False, x=0, y=0)
        self.properties = SimpleNamespace(foreground=False)
        self.get_pointer, self.get_properties = lambda _: self.pointer, lambda: self.properties
        self.get_x_size = self.get_y_size = lambda: 400
        self.request_properties = lambda _: None

    def move_pointer(self, _, x, y):
        self.pointer = SimpleNamespace(in_window=True, x=x, y=y)
        return True


def test_mouse_look_works_when_the_pointer_starts_outside_but_never_takes_it_from_another_program():
    window = CocoaWindow()
    mouse = Mouse(window)
    mouse.capture(True)
    assert mouse.motion() == (0, 0) and not window.pointer.in_window
    window.properties.foreground = True
    assert [mouse.motion(), mouse.motion()] == [(0, 0), (0, 0)]
    window.pointer.x += 7
    assert mouse.motion() == (7, 0)
