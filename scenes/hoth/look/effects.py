"""What each cue looks like as it ages: bolts, hits, flashes and the snow thrown up by the fall."""

import numpy as np

from beats import Moment
from director.stage import Puffs, Scenery
from scenes.hoth.look import puffs
from scenes.hoth.look.palette import TURQUOISE, VIOLET
from scenes.hoth.setting import WALKERS, Setting

LONGEST_BOLT = 5.0  # s
BOLTS = {TURQUOISE: (0.045, 0.5), VIOLET: (0.055, 1.15)}  # seconds of its flight that one is long; metres wide
FOOTFALLS_SEEN = 240.0  # m
IN_THE_AIR: dict[str, tuple[Puffs, ...]] = {
    "windup": (puffs.WINDUP,),
    "harpoon_fire": (puffs.HARPOON_SMOKE, puffs.HARPOON_FLASH),
    "harpoon_bite": (puffs.ANCHOR_FLASH, puffs.BITE),
    "lap": (puffs.ANCHOR_FLASH, puffs.BITE),
    "cable_tight": (puffs.SPARKS,),
    "cable_release": (puffs.HARPOON_SMOKE, puffs.SPARKS),
    "snag": (puffs.GRINDING,),
    "downed": (puffs.CRAFT_BLAST, puffs.SPARKS),
}
ON_THE_GROUND: dict[str, tuple[Puffs, ...]] = {
    "chin_strike": (puffs.SNOW_WAVE, puffs.SNOW_BURST, puffs.SNOW_SPRAY, puffs.RUBBLE, puffs.GRINDING),
    "slump": (puffs.SLUMP_WAVE, puffs.SNOW_SPRAY, puffs.GRINDING),
    "snag": (puffs.SCUFF,),
    "crash": (puffs.PLUME, puffs.SNOW_BURST, puffs.CRAFT_BLAST),
}
LASTING = {kinds: max(each.seconds for each in kinds) for kinds in (*IN_THE_AIR.values(), *ON_THE_GROUND.values())}


def draw_effects(scenery: Scenery, setting: Setting, moment: Moment) -> None:
    burst = scenery.particles.burst
    for name, kinds in IN_THE_AIR.items():
        for cue, age in moment.recent(name, LASTING[kinds]):
            for kind in kinds:
                burst(kind, cue["position"], age, cue.tick)
            if puffs.ANCHOR_FLASH in kinds:
                scenery.flash(cue["position"], "#fff2cf", 5 * max(1 - age / puffs.ANCHOR_FLASH.life, 0), 4)
    for name, kinds in ON_THE_GROUND.items():
        for cue, age in moment.recent(name, LASTING[kinds]):
            x, y, _ = cue["position"]
            ground = setting.terrain.height(x, y)
            for kind in kinds:
                burst(kind, (x, y, ground + 1), age, cue.tick, floor=ground)
    for cue, age in moment.recent("snag", puffs.SHED_ICE.seconds):
        x, y, z = cue["position"]
        burst(puffs.SHED_ICE, (x, y, z + setting.walker.bone), age, cue.tick)
    for cue, age in moment.recent("footfall", puffs.STOMP.seconds):
        x, y, z = cue["position"]
        if 0 < scenery.view.local((x, y, z))[1] < FOOTFALLS_SEEN:
            burst(puffs.STOMP, (x, y, z + 0.4), age, cue.tick, floor=z)
    _draw_bolts(scenery, moment)


def _draw_bolts(scenery: Scenery, moment: Moment) -> None:
    burst = scenery.particles.burst
    impacts = {cue["number"]: (cue, age) for cue, age in moment.recent("impact", LONGEST_BOLT)}
    flying: dict[str, list[list[float]]] = {colour: [] for colour in BOLTS}
    for cue, age in moment.recent("bolt", LONGEST_BOLT):
        bolt = cue.data
        colour = VIOLET if bolt["by"] in WALKERS else TURQUOISE
        if bolt["number"] in impacts:
            impact, since = impacts[bolt["number"]]
            if since < puffs.PLUME.seconds:
                place, is_heavy = impact["position"], colour == VIOLET
                burst(puffs.BOLT_FLASHES[colour], place, since, scale=0.4 if impact["surface"] == "craft" else 1.0)
                if impact["surface"] == "snow":
                    burst(puffs.PLUME, place, since, impact.tick, scale=1.4 if is_heavy else 0.7, floor=place[2])
                else:
                    burst(puffs.SPARKS, place, since, impact.tick)
        elif age < bolt["life"]:
            (x, y, z), (vx, vy, vz), tail = bolt["position"], bolt["velocity"], max(age - BOLTS[colour][0], 0)
            flying[colour].append(
                [x + vx * tail, y + vy * tail, z + vz * tail, x + vx * age, y + vy * age, z + vz * age]
            )
            if colour == VIOLET:
                burst(puffs.BOLT_FLASHES[colour], bolt["position"], age)
            else:
                burst(puffs.BOLT_GLOW, flying[colour][-1][3:], 0.2, opacity=min(age / BOLTS[colour][0], 1))
    for colour, ends in flying.items():
        if ends:
            width = BOLTS[colour][1]
            points = np.reshape(ends, (-1, 2, 3))
            scenery.ribbons.line(points, colour, (width / 6, width), opacity=(0.15, 1), least_pixels=3, style="beam")
