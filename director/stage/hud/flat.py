"""Cards and lettering that need no shader, and the colours of the captions and the menu."""

import re

from panda3d.core import CardMaker, NodePath, Texture

from director.stage.text.lettering import Lettering

FIRST_SORT = 100  # in the "fixed" bin
SPACES = re.compile(r"\s+", re.ASCII)  # a no-break space is kept

Colour = tuple[float, float, float, float]
INK, WHITE, NAME = (0.04, 0.08, 0.14, 0.78), (0.96, 0.97, 1.0, 1.0), (1.0, 0.78, 0.34, 1.0)
GLOW, PHOSPHOR, LIVE = (0.55, 0.85, 1.0, 1.0), (0.93, 0.99, 1.0, 1.0), (1.0, 0.3, 0.3, 1.0)


def card(
    parent: NodePath, frame: tuple[float, ...], colour: Colour, layer: int, texture: Texture | None = None
) -> NodePath:
    """Make a flat card. `frame` is its (left, right, bottom, top)."""
    maker = CardMaker("card")
    maker.set_frame(*frame)
    maker.set_uv_range((0, 1), (1, 0))  # pictures come top row first
    node = parent.attach_new_node(maker.generate())
    node.set_color_scale(colour)
    node.set_bin("fixed", FIRST_SORT + layer)
    if texture is not None:
        node.set_texture(texture)
    return node


def text_node(parent: NodePath, colour: Colour) -> NodePath:
    text = parent.attach_new_node("text")
    text.set_color_scale(colour)
    text.set_bin("fixed", FIRST_SORT + 5)
    return text


def write(text: NodePath, lettering: Lettering) -> None:
    text.node().remove_all_children()
    lettering.card.copy_to(text)
