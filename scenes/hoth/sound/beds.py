"""The sounds that never stop. Every pitch fits the loop a whole number of times, so none has a seam."""

import numpy as np
from numpy.random import Generator

from media.synth import Wave, band, crackle, drive, noise, tone, wander

WIND_LOOP, ENGINE_LOOP = 9.0, 4.0  # s
LEVEL = 0.25  # RMS


def wind(rng: Generator) -> Wave:
    """A low buffet, gusts that brighten as they swell, two moans that come and go, and blown snow."""
    gust = 0.62 + 0.38 * wander(rng, WIND_LOOP, 0.9)
    buffet = noise(rng, WIND_LOOP, 35, 170) * (0.8 + 0.3 * wander(rng, WIND_LOOP, 5))
    body = noise(rng, WIND_LOOP, 180, 800) * gust
    snow = noise(rng, WIND_LOOP, 2200, 7000) * gust**3
    moans = sum(_whistle(rng, WIND_LOOP, hertz, 0.22, 0.7) * wander(rng, WIND_LOOP, 0.7) ** 2 for hertz in (410, 660))
    return _levelled(0.8 * buffet + body + 0.22 * snow + 0.7 * gust * moans)


def engine(rng: Generator) -> Wave:
    """Two rotors slightly out of tune, a turbine's whine, and exhaust that throbs with them."""
    rotors = _steady(rng, 82, 0.012, 1 / np.arange(1, 13)) + 0.7 * _steady(rng, 123.5, 0.012, (1, 0.6, 0.5, 0.2, 0.3))
    whine = _whistle(rng, ENGINE_LOOP, 1180, 0.006, 2) + 0.5 * _whistle(rng, ENGINE_LOOP, 2370, 0.006, 2)
    exhaust = noise(rng, ENGINE_LOOP, 120, 1500) * (1 + 0.45 * _steady(rng, 41, 0.01, np.ones(1)))
    return _levelled(drive(rotors + 0.5 * exhaust, 1.8) + 0.07 * whine + 0.03 * noise(rng, ENGINE_LOOP, 3000, 8000))


def boost(rng: Generator) -> Wave:
    """A tearing roar, with a higher whine over it."""
    roar = drive(noise(rng, ENGINE_LOOP, 55, 700) * (1 + 0.35 * wander(rng, ENGINE_LOOP, 25)), 3)
    tearing = 0.2 * noise(rng, ENGINE_LOOP, 900, 4500) + crackle(rng, ENGINE_LOOP, 260, 300, 3500)
    return _levelled(roar + tearing + 0.13 * _whistle(rng, ENGINE_LOOP, 1770, 0.01, 3))


def machinery(rng: Generator) -> Wave:
    """A walker's drive: a deep churn, gears that grind in waves, and hydraulics."""
    churn = _steady(rng, 37, 0.02, np.array([1, 0.8, 0.7, 0.3, 0.45, 0.2, 0.2]))
    gears = noise(rng, ENGINE_LOOP, 220, 750, 3) * (1 + 0.7 * _steady(rng, 11, 0.05, np.ones(1)))
    hydraulics = _whistle(rng, ENGINE_LOOP, 330, 0.2, 1.5) * wander(rng, ENGINE_LOOP, 2.5) ** 2
    return _levelled(band(drive(churn + 0.4 * gears, 2), 25, 1400) + 0.25 * hydraulics)


def burning(rng: Generator) -> Wave:
    """A wreck: flames that flap, and hot metal that spits."""
    flames = noise(rng, ENGINE_LOOP, 45, 420) * (1 + 0.5 * wander(rng, ENGINE_LOOP, 9))
    return _levelled(flames + 3.5 * crackle(rng, ENGINE_LOOP, 45, 700, 6000))


def _steady(rng: Generator, hertz: float, waver: float, partials: Wave | tuple[float, ...]) -> Wave:
    drift = wander(rng, ENGINE_LOOP, 3)
    return tone(hertz * (1 + waver * (drift - drift.mean())), partials)


def _whistle(rng: Generator, seconds: float, hertz: float, waver: float, rate: float) -> Wave:
    """Return a breathy tone whose pitch wanders by the fraction `waver`, about `rate` times a second."""
    drift = wander(rng, seconds, rate)
    return tone(hertz * (1 + waver * (drift - drift.mean()))) * (1 + 0.6 * wander(rng, seconds, 60))


def _levelled(wave: Wave) -> Wave:
    return wave * (LEVEL / wave.std())
