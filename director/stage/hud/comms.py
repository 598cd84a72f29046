"""Speech on screen: captions, a choice's menu, and the radio's comms square in the top left corner.

It uses no shader, so it draws alike on our stage and under a host game's default OpenGL settings.
"""

from __future__ import annotations

from itertools import chain, repeat

import numpy as np
from panda3d.core import NodePath, SamplerState, Texture, TransparencyAttrib

from beats import RATE, Moment
from beats.story.cues import MENU_CUE
from beats.takes.lasting import Lasting, last_moving_tick
from director.stage.hud.flat import GLOW, INK, LIVE, NAME, PHOSPHOR, SPACES, WHITE, card, text_node, write
from director.stage.hud.menu import Menu
from director.stage.text.fonts import Fonts, default_fonts
from director.stage.text.lettering import MIDLINE, Align, typeset
from director.stage.text.library_fonts import fonts_for
from director.stage.text.unicode import is_right_to_left
from media import Library, OnAir, Radio
from media.sounds import Pixels

# Lengths are aspect2d's: the screen is 2 high.
MARGIN, SIDE, HEADER, BORDER = 0.07, 0.48, 0.066, 0.006
CAPTION_FOOT, CAPTION_SIZE, CAPTION_WIDTH, CAPTION_PAD = -0.88, 0.058, 1.9, 0.022
SIGN_SIZE = 0.04
CUT, STATIC, LINGER, FADE = 0.12, 0.32, 0.7, 0.15  # s: opening or closing, tuning in, a caption's stay, its fade
ROLL = 2.2  # s for the bright band to cross the picture
SCAN_LINES = 44
MOST_CAPTIONS = 3  # at once


class Comms:
    """`parent` is laid out as aspect2d is: z from -1 to 1, and x from -aspect to aspect."""

    def __init__(self, parent: NodePath, library: Library) -> None:
        self.node = parent.attach_new_node("comms")
        self.node.set_transparency(TransparencyAttrib.M_alpha)
        self.node.set_shader_off()
        self.library = library
        fonts_for(library)  # warns now of letters that no font has
        self._radio: Radio | None = None
        self._square, self.menu = Square(self.node), Menu(self.node)
        self._captions = [Caption(self.node) for _ in range(MOST_CAPTIONS)]
        self._primer = _primer(self.node)

    def draw(self, moment: Moment, aspect: float, pixels: int = 720) -> None:
        """Draw the panel for `moment`. `pixels` is the viewport's height, which sets the text's resolution."""
        if self._radio is not None:  # it has drawn before
            self._primer.detach_node()
        if self._radio is None or self._radio.take is not moment.take or self._radio.library is not self.library:
            self._radio = Radio(moment.take, self.library)
            self._menus = Lasting(moment.take, MENU_CUE)
        tick, fonts, lift = last_moving_tick(moment.take, moment.exact_tick), fonts_for(self.library), 0
        speaking = self._radio.all_at(tick, linger=LINGER)[::-1]
        self._square.draw(
            next((each for each in speaking if each.transmission.has_picture), None), aspect, pixels, fonts
        )
        for caption, on_air in zip(self._captions, chain(speaking, repeat(None)), strict=False):
            lift = caption.draw(on_air, aspect, pixels, fonts, lift)
        shown = self._menus.between(tick, tick)
        cue = shown[-1].cue if shown else None
        menu = (cue, (tick - shown[-1].origin) / RATE) if cue and cue.data.get("options") else None
        self.menu.draw(menu, self.library, aspect, pixels, fonts)


class Square:
    def __init__(self, parent: NodePath) -> None:
        self._root = parent.attach_new_node("square")  # at the picture's centre
        half, edge, rim = SIDE / 2, SIDE / 2 + BORDER, SIDE / 2 + 3 * BORDER
        card(self._root, (-rim, rim, -rim - HEADER, rim), (*INK[:3], 0.92), 0)
        self._texture, self._shown = _texture("picture"), object()
        card(self._root, (-half, half, -half, half), PHOSPHOR, 1, self._texture)
        glass = _texture("glass")
        _fill(glass, _glass())
        card(self._root, (-half, half, -half, half), WHITE, 2, glass)
        self._band = card(self._root, (-half, half, -0.5, 0.5), (*GLOW[:3], 0.07), 3)
        corners = self._root.attach_new_node("corners")
        for across in (-1, 1):
            for up in (-1, 1):
                x, z, arm = across * edge, up * edge - HEADER * (up < 0), 8 * BORDER
                for wide, high in ((arm, BORDER), (BORDER, arm)):
                    card(corners, (*sorted((x, x - across * wide)), *sorted((z, z - up * high))), GLOW, 4)
        corners.flatten_strong()  # one draw call
        self._line = -half - BORDER / 2 - HEADER / 2
        self._lamp = card(self._root, (half - 0.036, half - 0.016, self._line - 0.01, self._line + 0.01), LIVE, 4)
        self._sign = text_node(self._root, GLOW)
        self._signed: object = None
        self._root.hide()

    def draw(self, on_air: OnAir | None, aspect: float, pixels: int, fonts: Fonts) -> None:
        if on_air is None or on_air.left <= -CUT or not on_air.transmission.has_picture:
            self._root.hide()
            return
        self._root.show()
        fit = min(aspect, 1.0)  # smaller on an upright screen
        opened = min(on_air.age / CUT, 1 + on_air.left / CUT, 1.0) ** 2
        self._root.set_pos(-aspect + (MARGIN + SIDE / 2) * fit, 0, 1 - (MARGIN + SIDE / 2) * fit)
        self._root.set_scale(fit, 1, fit * max(opened, 0.02))
        self._lamp.set_alpha_scale(1.0 if on_air.age % 0.8 < 0.5 else 0.25)
        crossed = on_air.age / ROLL % 1
        self._band.set_z(SIDE * (0.5 - crossed))
        self._band.set_sz(SIDE * max(min(crossed, 1 - crossed, 0.06) * 2, 1e-3))

        static = round(max(1 - on_air.age / STATIC, on_air.left < 0) * 10)  # tenths, so that it changes in steps
        showing = on_air.transmission, on_air.frame, static
        if showing != self._shown and (picture := on_air.picture()) is not None:
            self._shown = showing
            _fill(self._texture, _detuned(picture, static / 10, on_air.frame + static) if static else picture)
        sign = (on_air.transmission.line.call_sign or on_air.speaker or "incoming").upper()
        if self._signed != (sign, pixels, fonts):
            self._signed = sign, pixels, fonts
            lettering, unit = typeset(sign, fonts, SIGN_SIZE * pixels / 2), 2 / pixels
            write(self._sign, lettering)
            self._sign.set_scale(min(unit, (SIDE - 0.07) / max(lettering.width, 1)), 1, unit)
            self._sign.set_pos(-SIDE / 2 + 0.014, 0, self._line - MIDLINE * SIGN_SIZE)


class Caption:
    def __init__(self, parent: NodePath) -> None:
        self._root = parent.attach_new_node("caption")
        self._plate = card(self._root, (-0.5, 0.5, 0, 1), INK, 0)
        self._speaker, self._words = text_node(self._root, NAME), text_node(self._root, WHITE)
        self._shown: object = None
        self._root.hide()

    def draw(self, on_air: OnAir | None, aspect: float, pixels: int, fonts: Fonts, lift: int) -> int:
        """Draw it `lift` pixels above its usual place, and return the lift for a caption above it."""
        if on_air is None or not on_air.caption.strip():
            self._root.hide()
            return lift
        self._root.show()
        self._root.set_alpha_scale(min((on_air.left + LINGER) / FADE, 1.0))
        showing = on_air.speaker, on_air.caption, aspect, pixels, fonts
        if showing != self._shown:
            self._shown = showing
            self._lay_out(*showing)
        self._root.set_z(2 * lift / pixels - 1)
        return lift + round(self._plate.get_sz() + CAPTION_PAD * pixels / 4)

    def _lay_out(self, speaker: str, words: str, aspect: float, pixels: int, fonts: Fonts) -> None:
        """Works in whole pixels from the bottom left corner, which keeps the letters sharp."""
        scale = pixels / 2  # pixels to a unit
        size, pad = CAPTION_SIZE * min(aspect, 1.0) * scale, CAPTION_PAD * scale
        side = -1 if is_right_to_left(words) else 1  # the speaker comes first in the order of reading
        align: Align = "left" if side > 0 else "right"
        name = typeset(speaker.upper(), fonts, size, align)
        indent = name.width + (0.6 * size if speaker else 0)
        room = min(CAPTION_WIDTH, 2 * (aspect - MARGIN - CAPTION_PAD)) * scale
        said = typeset(SPACES.sub(" ", words).strip(), fonts, size, align, max(room - indent, room / 3))
        width, height = indent + said.width, len(said.lines) * said.spacing + pad
        middle, foot = aspect * scale, (1 + CAPTION_FOOT) * scale
        self._root.set_pos_hpr_scale((-aspect, 0, -1), (0, 0, 0), (1 / scale, 1, 1 / scale))
        self._plate.set_pos_hpr_scale((middle, 0, foot), (0, 0, 0), (width + 3 * pad, 1, height))
        baseline = round(foot + height - pad / 2 - said.spacing / 2 - MIDLINE * size)
        for text, lettering, inset in ((self._speaker, name, 0.0), (self._words, said, indent)):
            write(text, lettering)
            text.set_pos(round(middle - side * (width / 2 - inset)), 0, baseline)


def _primer(parent: NodePath) -> NodePath:
    """Add one invisible node of each kind, so that the driver compiles its shaders in the first frame, not mid-game."""
    root, frame = parent.attach_new_node("primer"), (0, BORDER, 0, BORDER)
    root.set_scale(1e-4)  # far smaller than a pixel
    card(root, frame, WHITE, 0)
    letter = text_node(root, WHITE)
    write(letter, typeset("A", default_fonts(), 8))
    for shape in ((64, 64, 3), (48, 48, 3), (48, 48, 4)):  # Mesa treats sides that are powers of two apart
        texture = _texture("primer")
        _fill(texture, np.zeros(shape, np.uint8))
        card(root, frame, WHITE, 0, texture)
    card(root, frame, GLOW, 0).flatten_strong()  # its colour is then in its vertices
    root.copy_to(root).set_alpha_scale(0.5)  # Panda3D fades with one more texture stage
    return root


def _texture(name: str) -> Texture:
    texture = Texture(name)
    texture.set_minfilter(SamplerState.FT_linear_mipmap_linear)
    texture.set_wrap_u(SamplerState.WM_clamp)
    texture.set_wrap_v(SamplerState.WM_clamp)
    return texture


def _fill(texture: Texture, pixels: Pixels) -> None:
    height, width, components = pixels.shape
    if (texture.get_x_size(), texture.get_y_size()) != (width, height):
        texture.setup_2d_texture(
            width, height, Texture.T_unsigned_byte, (Texture.F_rgb, Texture.F_rgba)[components - 3]
        )
    texture.set_ram_image_as(pixels.tobytes(), "RGBA"[:components])


def _glass() -> Pixels:
    """Return an overlay of scan lines and dark corners for the picture."""
    down, across = np.ogrid[-1 : 1 : 8j * SCAN_LINES, -1 : 1 : 8j * SCAN_LINES]
    lines = 0.1 * (1 + np.cos(down * np.pi * SCAN_LINES))
    glass = np.full((down.size, across.size, 4), (2, 14, 30, 0), np.uint8)
    glass[..., 3] = 255 * (lines + 0.1 * (down**2 + across**2) ** 2).clip(0, 1)
    return glass


def _detuned(picture: Pixels, amount: float, seed: int) -> Pixels:
    """Return the picture torn sideways and covered in static, like a signal that has not locked yet."""
    rng, small = np.random.default_rng(seed), picture[::3, ::3]
    rows, columns = small.shape[:2]
    tears = np.repeat(rng.normal(0, 0.12 * amount * columns, rows // 6 + 1), 6)[:rows].astype(int)
    torn = small[np.arange(rows)[:, None], (np.arange(columns) + tears[:, None]) % columns]
    return (torn * (1 - 0.8 * amount) + rng.random((rows, columns, 1)) * (204 * amount)).astype(np.uint8)
