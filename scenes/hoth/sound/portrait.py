"""The placeholder for Luke's picture: a pilot seen by the cockpit's camera, whose mouth follows the line."""

import math
from functools import cache

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from media.sounds import Pixels

SIZE = 256  # pixels a side; shapes are given in hundredths of it, from the top left
FINE = 3  # layers are drawn this many times too large, for smooth edges
MOUTH_SHAPES = 6
BLINK_EVERY, BLINK = 2.3, 0.1  # s

Colour = tuple[int, ...]
Point = tuple[float, float]
SKIN, SHADE, LIP = (226, 172, 138), (120, 62, 50), (176, 104, 90)
SUIT, HELMET, STEEL, RUBBER = (74, 96, 104), (206, 214, 222), (128, 140, 156), (27, 30, 37)
STRIPE, VISOR = (25, 200, 190), (8, 70, 84, 170)


class Layer:
    """A transparent sheet to draw on. `mirrored` draws the other half of the face too."""

    def __init__(self) -> None:
        self.image = Image.new("RGBA", (SIZE * FINE, SIZE * FINE))
        self._pen = ImageDraw.Draw(self.image)

    def shape(self, colour: Colour, *points: Point, mirrored: bool = False, rounds: int = 3) -> "Layer":
        corners = np.array(points, float)
        for _ in range(rounds):  # cutting every corner turns a polygon into a smooth outline
            following = np.roll(corners, -1, axis=0)
            corners = np.stack([3 * corners + following, corners + 3 * following], axis=1).reshape(-1, 2) / 4
        for outline in (corners, corners * (-1, 1) + (100, 0))[: 1 + mirrored]:
            self._pen.polygon((outline * SIZE * FINE / 100).ravel().tolist(), colour)
        return self

    def oval(self, colour: Colour, x: float, y: float, wide: float, high: float, mirrored: bool = False) -> "Layer":
        around = ((x + wide * math.cos(n * math.tau / 36), y + high * math.sin(n * math.tau / 36)) for n in range(36))
        return self.shape(colour, *around, mirrored=mirrored, rounds=0)

    def done(self, blur: float = 0.0) -> Image.Image:
        small = self.image.convert("RGBa").reduce(FINE)
        return (small.filter(ImageFilter.GaussianBlur(blur * SIZE / 100)) if blur else small).convert("RGBA")


def _whole(*half: Point) -> list[Point]:
    """Return a symmetrical outline, given its left half."""
    return [*half, *((100 - x, y) for x, y in reversed(half))]


def _stacked(first: Image.Image, *rest: Image.Image) -> Image.Image:
    for layer in rest:
        first = Image.alpha_composite(first, layer)
    return first


def _shaded(base: Image.Image, *shading: Image.Image) -> Image.Image:
    """Apply `shading` to `base`, and nowhere outside it."""
    result = _stacked(base, *shading)
    result.putalpha(base.getchannel("A"))
    return result


@cache
def _outside() -> Image.Image:
    """Sky, peaks and snow, larger than the picture so that it can bank."""
    y, x = np.mgrid[0:1:96j, 0:1:96j]
    ridge = 0.47 - 0.035 * np.abs(np.sin(x * 17)) - 0.02 * np.sin(x * 41)
    sky = np.array([92, 142, 200]) + np.array([250, 180, 90]) * y[..., None]
    view = np.where((y > ridge)[..., None], (150, 172, 204), sky)
    view = np.where((y > 0.49)[..., None], (228, 236, 246), view)
    return Image.fromarray(view.astype(np.uint8)).filter(ImageFilter.GaussianBlur(0.8))


@cache
def _cockpit() -> Image.Image:
    frame = Layer().shape((30, 36, 47), (-5, 62), (105, 62), (105, 105), (-5, 105), rounds=0)
    frame.shape((24, 29, 39), (-5, -5), (105, -5), (105, 7), (50, 4), (-5, 7), rounds=0)
    frame.shape((38, 45, 58), (12, 0), (19, 0), (3, 64), (-6, 64), mirrored=True, rounds=0)
    frame.shape((96, 112, 134), (19, 5), (20, 5), (4.5, 62), (3.5, 62), mirrored=True, rounds=0)
    frame.shape((44, 30, 34), *_whole((30, 22), (21, 30), (19, 100)), rounds=2)
    for x, y, colour in ((6, 68, (255, 90, 60)), (11, 68, (110, 235, 190)), (89, 68, (255, 200, 90))):
        frame.oval(colour, x, y, 1.4, 0.9)
    body = Layer().shape(SUIT, *_whole((40, 74), (20, 80), (3, 89), (-4, 125)))
    gear = Layer().shape(RUBBER, (24, 78), (32, 76), (38, 104), (29, 104), mirrored=True, rounds=0)
    gear.shape(HELMET, (26.5, 90), (35.5, 88.6), (36.3, 93), (27.4, 94.4), mirrored=True, rounds=0)
    folds = (
        Layer().shape((10, 18, 30, 150), (62, 70), (105, 80), (105, 105), (70, 105)).oval((0, 0, 0, 150), 50, 84, 19, 9)
    )
    collar = Layer().shape((150, 104, 84), *_whole((39, 62), (38, 84)), rounds=1)
    collar.shape((48, 62, 70), *_whole((50, 82), (40, 79), (35, 72), (31, 80), (39, 89), (50, 91)))
    return _stacked(frame.done(0.7), _shaded(body.done(), gear.done(), folds.done(4)), collar.done())


def _face() -> Image.Image:
    lining = Layer().shape(RUBBER, *_whole((36, 16), (24, 30), (24, 62), (34, 76)))
    skin = Layer().shape(SKIN, *_whole((40, 24), (30, 28), (30, 52), (33, 68), (44, 80)))
    broad = Layer().shape((*SHADE, 135), (62, 25), (76, 25), (76, 82), (50, 82), (63, 68), (60, 56))
    broad.oval((*SHADE, 170), 50, 30, 26, 7).oval((*SHADE, 80), 41, 45, 6.5, 3.5, True).oval(
        (255, 226, 200, 130), 39, 57, 4, 4
    )
    fine = (
        Layer()
        .shape((*SHADE, 125), (51.5, 44), (53.5, 47), (55.5, 58), (52, 59.5))
        .oval((*SHADE, 150), 50.6, 59.6, 4.4, 1.3)
    )
    fine.shape((255, 228, 205, 150), (48.5, 46), (50, 46), (50.5, 57.5), (47.5, 57.5)).oval(
        (*SHADE, 80), 50.5, 72.3, 4, 0.9
    )
    marks = Layer().oval((104, 54, 46), 47.6, 59, 1.2, 0.6, True)
    marks.shape((86, 56, 38), (35, 41.5), (39, 39), (47.5, 41), (47.5, 42.8), (39.5, 41), mirrored=True, rounds=2)
    return _stacked(lining.done(), _shaded(skin.done(), broad.done(2.6), fine.done(0.8), marks.done(0.15)))


def _headgear() -> Image.Image:
    """A flight helmet with ear cups, a tinted visor, a chin strap and a microphone."""
    outside = (50, 5), (32, 6), (19, 20), (18, 44), (20, 64), (29, 74)
    opening = (33, 69), (30, 56), (29, 36), (33, 31), (50, 31)
    shell = Layer().shape(HELMET, *outside, *opening, (58, 31), (58, 5), mirrored=True, rounds=2)
    paint = Layer().shape(RUBBER, (43, 0), (57, 0), (55.5, 33), (44.5, 33), rounds=0)
    paint.shape(STRIPE, (46, 0), (54, 0), (53, 33), (47, 33), rounds=0)
    paint.shape(RUBBER, (24, 17), (31, 23), (38, 19), (38, 22.5), (31, 26.5), (22, 20), mirrored=True, rounds=0)
    light = Layer().shape((10, 18, 40, 150), (62, 0), (90, 8), (90, 84), (60, 84), (73, 34))
    light.oval((255, 255, 255, 190), 34, 15, 6, 4)
    visor = Layer().shape(
        VISOR, *_whole((50, 49.5), (46, 50), (43, 55), (30, 53), (27, 46), (27, 33), (50, 33)), rounds=2
    )
    glare = Layer().shape((235, 255, 252, 120), (34, 34), (40, 34), (33, 52), (29, 48), rounds=0)
    fittings = Layer().shape(RUBBER, *_whole((50, 29.5), (27, 31), (25, 37), (50, 35.5)), rounds=1)
    fittings.shape(RUBBER, (28, 66), (32, 65), (41, 77), (52, 78), (52, 82), (39, 81), mirrored=True, rounds=1)
    fittings.oval(RUBBER, 20, 50, 6.4, 11.5, True).oval(STEEL, 19, 50, 3.4, 7.5, True)
    fittings.shape(STEEL, (19, 54), (21.5, 53), (29, 66), (40, 69), (40, 71.3), (27.5, 68.3), rounds=1)
    fittings.oval(RUBBER, 39, 70.4, 3.6, 2.6)
    helmet = _shaded(shell.done(), paint.done(), light.done(3.5))
    return _stacked(visor.done(), glare.done(0.5), helmet, fittings.done())


def _eyes(look: int | None) -> Image.Image:
    """Draw the eyes. `look` is -1, 0 or 1 from side to side, or None for a blink."""
    lids = Layer().shape((70, 40, 34), (36, 46), (41, 43), (46.6, 46), (41, 46.6), mirrored=True, rounds=2)
    if look is None:
        return ImageChops.offset(lids.oval((184, 128, 102), 41.3, 44.5, 4.6, 1.4, True).done(), 0, 2)
    whites = Layer().shape((238, 230, 222), (36.3, 46.2), (41, 43.9), (46.4, 46.2), (41.4, 48), mirrored=True, rounds=2)
    irises = Layer()
    for x in (41.5 + look, 58.5 + look):
        irises.oval((58, 88, 104), x, 45.7, 1.9, 1.9).oval(RUBBER, x, 45.7, 1, 1).oval(HELMET, x - 0.7, 45.2, 0.4, 0.4)
    return _stacked(lids.done(), _shaded(whites.done(), irises.done()))


def _mouth(shape: int) -> Image.Image:
    gap = 4.6 * shape / (MOUTH_SHAPES - 1)
    corner = 42.4 + gap / 4
    lips = Layer().shape(LIP, *_whole((48, 64), (corner - 0.6, 66.4), (46, 68.8 + gap)), rounds=2)
    inside = Layer().shape((62, 24, 26), *_whole((47.5, 65.7), (corner, 66.3), (46.5, 66.7 + gap)), rounds=2)
    teeth = Layer().oval((232, 224, 214), 50, 65.4, 5, min(gap, 1.6))
    return _stacked(lips.done(0.25), _shaded(inside.done(), teeth.done()))


@cache
def _heads() -> dict[tuple[int | None, int], Image.Image]:
    """Return a head for each look and mouth shape. All are drawn at once, so that no later frame has to wait."""
    face, headgear, mouths = _face(), _headgear(), [_mouth(shape) for shape in range(MOUTH_SHAPES)]
    looks = {look: _eyes(look) for look in (None, -1, 0, 1)}
    return {
        (look, shape): _stacked(face, eyes, mouth, headgear)
        for look, eyes in looks.items()
        for shape, mouth in enumerate(mouths)
    }


def pilot_portrait(seconds: float, loudness: float) -> Pixels:
    """The horizon banks, the cabin shakes, and the head leans, glances, blinks and nods with the words."""
    look = None if (seconds + 1.2) % BLINK_EVERY < BLINK else round(0.8 * math.sin(seconds * 1.3) ** 3)
    head = _heads()[look, round(loudness * (MOUTH_SHAPES - 1))]
    bank, shake = math.sin(seconds * 0.9 + 0.6), math.sin(seconds * 37) * math.sin(seconds * 5.3)
    view = _outside().rotate(11 * bank, Image.Resampling.BILINEAR)
    picture = view.resize((SIZE, SIZE), Image.Resampling.BILINEAR, (14, 17, 82, 85))
    picture.paste(_cockpit(), (0, 0), _cockpit())
    picture.paste(head, (round(-4 * bank + 1.5 * (look or 0)), round(2.5 * loudness + shake)), head)
    return np.asarray(picture)
