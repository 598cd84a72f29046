"""The one-shot sounds. Most have a crack that locates them, a body that identifies them, a low thump and an echo."""

from numpy.random import Generator

from media.pcm import Samples
from media.synth import (
    Wave,
    after,
    band,
    blend,
    crackle,
    curve,
    decay,
    drive,
    echoing,
    finish,
    metal,
    noise,
    sweep,
    tone,
    wander,
)

REED = (1, 0.7, 0.55, 0.35, 0.3, 0.2, 0.15, 0.1)  # harmonics


def _burst(rng: Generator, seconds: float, low: float, high: float, attack: float = 0.002) -> Wave:
    return noise(rng, seconds, low, high) * decay(seconds, seconds / 9, attack)


def _blow(seconds: float, start: float, end: float) -> Wave:
    return drive(sweep(seconds, start, end, seconds / 14) * decay(seconds, seconds / 8), 2.2)


def _debris(rng: Generator, seconds: float, rate: float, low: float, high: float) -> Wave:
    return crackle(rng, seconds, rate, low, high) * decay(seconds, seconds / 5, 0.02)


def _creak(rng: Generator, pitch: Wave, seconds: float) -> Wave:
    """Metal that sticks and slips: a rough, unsteady buzz through the ring of a hull."""
    buzz = tone(pitch * (1 + 0.07 * wander(rng, seconds, 13)), REED) * (1 + 0.6 * wander(rng, seconds, 30))
    rasp = drive(buzz + 0.3 * noise(rng, seconds, 100, 900), 4)
    return band(rasp, 60, 1100) + 1.2 * band(rasp, 520, 640, 8) + band(rasp, 1250, 1500, 8)


def blaster(rng: Generator) -> Samples:
    zap = (sweep(0.4, 2900, 240, 0.028, (1, 0.45, 0.3)) + 0.6 * sweep(0.4, 3900, 330, 0.021)) * decay(0.4, 0.05)
    shot = blend(drive(zap, 1.5), 0.45 * _burst(rng, 0.1, 1200, 8000), 0.7 * _blow(0.2, 230, 85))
    return finish(echoing(rng, shot, 0.5, 0.25))


def cannon(rng: Generator) -> Samples:
    zap = (sweep(0.8, 1300, 75, 0.05, REED) + 0.7 * sweep(0.8, 1750, 110, 0.04, (1, 0.5))) * decay(0.8, 0.1)
    shot = blend(drive(zap, 2.5), 1.1 * _blow(0.8, 150, 40), 0.5 * _burst(rng, 0.5, 120, 3000))
    return finish(echoing(rng, shot, 1.1, 0.4, 1500))


def windup(rng: Generator) -> Samples:
    pitch = curve((0, 110), (0.55, 420), (0.8, 900))
    charge = tone(pitch, REED) * (1 + 0.5 * tone(pitch / 14)) + 0.5 * noise(rng, 0.8, 800, 5000)
    return finish(echoing(rng, charge * curve((0, 0.05), (0.72, 1), (0.8, 0)), 0.5))


def ricochet(rng: Generator) -> Samples:
    whine = sweep(0.35, 3600, 1300, 0.12) * decay(0.35, 0.06, 0.02)
    hit = blend(metal(rng, 0.5, 620, 0.07), 0.5 * _burst(rng, 0.08, 1500, 9000), 0.5 * _blow(0.15, 260, 120))
    return finish(blend(hit, 0.2 * whine, 0.5 * _debris(rng, 0.4, 160, 2500, 9000)))


def plume(rng: Generator) -> Samples:
    steam = _burst(rng, 0.7, 1500, 6000, attack=0.04)
    return finish(blend(_blow(0.45, 130, 48), 0.7 * _burst(rng, 0.5, 120, 1200), 0.22 * steam))


def hull_hit(rng: Generator) -> Samples:
    crunch = drive(blend(metal(rng, 0.7, 210, 0.1), 0.7 * _burst(rng, 0.3, 250, 5000)), 3)
    return finish(blend(crunch, _blow(0.5, 170, 50), 0.7 * _debris(rng, 0.7, 140, 1200, 7000)))


def footfall(rng: Generator) -> Samples:
    snow = blend(1.6 * _debris(rng, 0.45, 700, 400, 3000), 0.9 * metal(rng, 0.5, 265, 0.07))
    step = blend(_blow(0.9, 95, 36), 0.55 * _burst(rng, 0.6, 90, 600), 0.55 * metal(rng, 0.9, 135, 0.12), snow)
    piston = after(0.22, 0.1 * _burst(rng, 0.6, 1800, 6000, attack=0.08))
    return finish(echoing(rng, blend(step, piston, after(0.13, 0.5 * metal(rng, 0.3, 390, 0.04))), 0.8, 0.3, 700))


def harpoon(rng: Generator) -> Samples:
    """A gas gun, and the drum that pays out behind the spear."""
    gun = blend(_blow(0.4, 240, 62), 0.8 * _burst(rng, 0.45, 350, 6000), 1.1 * metal(rng, 0.3, 480, 0.035))
    spin = curve((0, 40), (0.12, 95), (0.9, 55))
    drum = (tone(spin * 17, (1, 0.4)) + noise(rng, 0.9, 1500, 5000)) * (1 + tone(spin)) * decay(0.9, 0.18, 0.06)
    return finish(echoing(rng, drive(blend(gun, after(0.04, 0.22 * drum)), 2), 0.8))


def bite(rng: Generator) -> Samples:
    clang = blend(drive(metal(rng, 1.5, 290, 0.24, 15), 2), 0.6 * _burst(rng, 0.1, 900, 9000), _blow(0.4, 190, 70))
    clamp = after(0.09, 0.5 * metal(rng, 0.25, 760, 0.025))
    return finish(echoing(rng, blend(clang, clamp, 0.5 * _debris(rng, 0.6, 150, 3000, 10000)), 1.0))


def ratchet(rng: Generator) -> Samples:
    """Six teeth, ever faster, and the pawl that drops home."""
    tooth = blend(metal(rng, 0.12, 830, 0.012, 8), 0.4 * _burst(rng, 0.03, 1500, 8000), 0.4 * _blow(0.06, 330, 170))
    teeth = (after(0.062 * count - 0.0025 * count**2, tooth * (0.9 - 0.05 * count)) for count in range(6))
    pawl = blend(metal(rng, 0.7, 340, 0.1), 0.9 * _blow(0.3, 190, 75))
    return finish(echoing(rng, blend(*teeth, after(0.31, pawl)), 0.7, 0.25))


def whoosh(rng: Generator) -> Samples:
    rush = noise(rng, 0.9, 900, 5000) * curve((0, 0), (0.12, 1), (0.3, 0.15), (0.9, 0))
    wake = noise(rng, 0.9, 80, 700) * curve((0, 0), (0.18, 1), (0.45, 0.35), (0.9, 0))
    return finish(0.6 * rush + wake + 0.7 * sweep(0.9, 900, 260, 0.16, (1, 0.5, 0.3)) * decay(0.9, 0.12, 0.12))


def tighten(rng: Generator) -> Samples:
    """Steel cable whose note climbs as it takes the strain."""
    note = tone(curve((0, 70), (0.25, 150), (1.1, 185)), REED) * decay(1.1, 0.25, 0.08)
    return finish(echoing(rng, blend(drive(note, 2), 0.8 * _debris(rng, 0.9, 90, 900, 5000)), 0.7))


def release(rng: Generator) -> Samples:
    latch = blend(metal(rng, 0.3, 560, 0.03), 0.8 * _blow(0.25, 220, 80), 0.4 * _burst(rng, 0.08, 1000, 8000))
    lash = sweep(0.6, 3400, 210, 0.05, (1, 0.4)) * decay(0.6, 0.09) + 0.5 * _burst(rng, 0.6, 900, 5000, attack=0.06)
    return finish(echoing(rng, blend(latch, after(0.05, 0.45 * lash)), 0.7))


def servo(rng: Generator) -> Samples:
    """The head's motors, overloaded as it drops."""
    motor = tone(curve((0, 420), (0.1, 520), (0.7, 170)), REED) + 0.6 * noise(rng, 0.7, 300, 2500)
    return finish(echoing(rng, drive(motor, 2) * curve((0, 0), (0.04, 1), (0.45, 0.7), (0.7, 0)), 0.6))


def snag(rng: Generator) -> Samples:
    """The cable's twang as the leg stops dead, and the groan of the whole frame."""
    twang = drive(sweep(1.2, 150, 88, 0.09, REED) * decay(1.2, 0.17), 3)
    jolt = blend(twang, metal(rng, 1.2, 170, 0.2), 1.1 * _blow(0.7, 130, 42), 0.5 * _burst(rng, 0.15, 500, 7000))
    groan = _creak(rng, curve((0, 64), (0.5, 92), (1.1, 71), (2, 44)), 2) * curve((0, 0), (0.25, 1), (1.3, 0.8), (2, 0))
    return finish(echoing(rng, blend(0.7 * jolt, after(0.1, 1.5 * groan)), 1.6, 0.45))


def groan(rng: Generator) -> Samples:
    """Joints that give way one after another as the hull tips."""
    frame = _creak(rng, curve((0, 55), (0.6, 48), (1.6, 31)), 1.6)
    shriek = _creak(rng, curve((0, 300), (0.5, 390), (1.6, 210)), 1.6)
    rivets = (after(at, 0.6 * metal(rng, 0.4, rng.uniform(250, 600), 0.05)) for at in (0.02, 0.35, 0.8, 0.95, 1.2))
    swell = curve((0, 0), (0.2, 0.7), (1.3, 1), (1.6, 0))
    falling = (frame + 0.35 * shriek + 0.25 * noise(rng, 1.6, 35, 200)) * swell
    return finish(echoing(rng, blend(falling, *rivets), 1.4, 0.4))


def collapse(rng: Generator) -> Samples:
    """The chin lands, the hull lands after it, and the snow comes down."""
    chin = blend(1.6 * _blow(2.4, 88, 27), 0.9 * _burst(rng, 1.6, 30, 420), metal(rng, 2.2, 82, 0.35, 16))
    crunch = blend(
        2.2 * _burst(rng, 2, 450, 3200), 4 * _debris(rng, 2, 260, 400, 4500), 1.6 * metal(rng, 1.8, 420, 0.3)
    )
    hull = blend(_blow(1.6, 70, 30), 0.6 * metal(rng, 1.6, 121, 0.24), 1.2 * _burst(rng, 1.4, 200, 2000))
    snow = 0.25 * _burst(rng, 3.2, 700, 5000, attack=0.4) + 0.4 * _burst(rng, 3.2, 28, 130, attack=0.3)
    return finish(drive(echoing(rng, blend(chin, crunch, after(0.38, 0.7 * hull), snow), 1.8, 0.4, 900), 3.5))


def explosion(rng: Generator) -> Samples:
    blast = blend(1.3 * _blow(1.3, 130, 36), _burst(rng, 1.4, 40, 700), 0.6 * _burst(rng, 0.35, 600, 8000))
    return finish(echoing(rng, drive(blend(blast, 1.2 * _debris(rng, 1.5, 90, 500, 6000)), 2.5), 1.2, 0.35, 1200))


def fireball(rng: Generator) -> Samples:
    """A crack, a deep blast, two lesser ones, the roar of the flames, and wreckage that rains down."""
    blast = blend(2 * _burst(rng, 1.8, 600, 5000), 2 * _blow(2.8, 120, 25), 1.6 * _burst(rng, 2.6, 70, 1500))
    lesser = (after(at, blend(_blow(1, 110, 38), 0.9 * _burst(rng, 0.8, 150, 3000))) for at in (0.24, 0.61))
    roar = _burst(rng, 4, 60, 900, attack=0.35) * (1 + 0.5 * wander(rng, 4, 11))
    wreckage = (after(rng.uniform(0.9, 3), 0.25 * metal(rng, 0.4, rng.uniform(250, 900), 0.05, 7)) for _ in range(7))
    whole = blend(blast, *lesser, 0.8 * roar, 2.2 * _debris(rng, 4, 70, 500, 6000), *wreckage)
    return finish(drive(echoing(rng, whole, 1.8, 0.4, 1100), 4))
