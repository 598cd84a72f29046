"""Every kind of particle burst in the battle."""

from director.stage import Puffs
from scenes.hoth.look.palette import EXHAUST, TURQUOISE, VIOLET, WIND

POWDER, THIN_POWDER = ("#f7f9fdff", "#f7f9fd70"), ("#f4f7fc90", "#f4f7fc20")
THICK_POWDER = ("#f7f9fdff", "#f7f9fdd0")
SOOT, HOT_METAL = ("#1e1e20ff", "#383a40e0"), ("#ffe9b0", "#ff7a1e")
CHURNED = ("#b9bfcbff", "#f7f9fdd0")  # snow with the ground in it
GRIT = ("#33363cff", "#4a4e56ff")
COLD_SPARK, BRIGHT_METAL = ("#e9f6ff", "#58b6ff"), ("#ffd978", "#ffc866")  # neither may pass for flame
BREEZE = (WIND[0] * 0.4, WIND[1] * 0.4, 0.5)
ROLLING = (WIND[0] * 0.4, WIND[1] * 0.4, 1.3)
UPDRAUGHT = (WIND[0] * 0.8, WIND[1] * 1.5, 6.0)


def flare(colour: str, size: float, life: float, least_pixels: float) -> Puffs:
    return Puffs("flare", 1, life, (size * 0.6, size), (colour, colour), speed=0, least_pixels=least_pixels)


# Walkers
STEAM = Puffs("smoke", 16, 3.2, (0.7, 3.0), ("#b9bec9a0", "#eef1f700"), 0.6, drift=(-2.0, -3.0, 2.0), loops=True)
STOMP = Puffs("smoke", 8, 1.6, (0.6, 1.9), THIN_POWDER, 6, (1, 1, 0.25), 1.5, 2.2, BREEZE)
EYE = flare(VIOLET, 1.5, 1.0, 3)
WINDUP = flare(VIOLET, 4.5, 0.7, 9)

# Craft
FAN_GLOW = flare(EXHAUST, 0.2, 1.0, 1.5)
WAKE = Puffs("smoke", 2, 0.9, (0.7, 2.6), THIN_POWDER, 6, (1, 1, 0.6), 0.8, 2.0, BREEZE)
TRAIL_SMOKE = Puffs("smoke", 2, 1.4, (0.9, 2.8), ("#222226e0", "#5a5c6630"), 1.5, radius=0.7, drift=BREEZE)
CRAFT_BLAST = Puffs("fire", 12, 1.5, (1.0, 3.0), SOOT, 12, drag=3.0, drift=(0, 0, 2))

# Bolts
SPARKS = Puffs("spark", 16, 0.55, (0.07, 0.03), COLD_SPARK, 22, drag=2.0, gravity=14, streak=0.045, least_pixels=0.8)
PLUME = Puffs("smoke", 8, 1.5, (0.7, 2.5), POWDER, 17, (0.22, 0.22, 1), 0.5, 2.2, BREEZE, gravity=3)
BOLT_FLASHES = {colour: flare(colour, 2.6, 0.14, 4) for colour in (TURQUOISE, VIOLET)}
BOLT_GLOW = flare(TURQUOISE, 2.2, 1.0, 0)  # or one that flies away from the lens would be a dot

# The defenders
MUZZLE_FLASH = flare(TURQUOISE, 5.0, 0.22, 9)
MUZZLE_SMOKE = Puffs("smoke", 8, 1.4, (0.6, 2.4), THIN_POWDER, 6, drag=2.5, drift=BREEZE)

# The cable
ANCHOR_FLASH = flare("#ffc94a", 2.4, 0.5, 26)
BITE = Puffs("spark", 32, 0.6, (0.06, 0.03), BRIGHT_METAL, 24, drag=2.5, gravity=14, streak=0.06)
HARPOON_FLASH = flare("#fff0c8", 1.0, 0.12, 4)
HARPOON_SMOKE = Puffs("smoke", 8, 0.7, (0.25, 1.2), THIN_POWDER, 4, drag=3)
GRINDING = Puffs("spark", 96, 0.9, (0.1, 0.05), BRIGHT_METAL, 36, radius=3.5, gravity=14, over=0.25, streak=0.07)
SCUFF = Puffs("smoke", 24, 1.5, (0.6, 2.4), POWDER, 17, (0.8, 1, 0.4), 2.8, 3.0, BREEZE, over=0.2)
SHED_ICE = Puffs("chunk", 96, 1.6, (0.2, 0.15), POWDER, 5, radius=5.5, drift=(0, 2, -4), gravity=12)

# The fall. The snow must have thinned by the time the runner fires.
SNOW_WAVE = Puffs(
    "smoke", 56, 1.7, (0.9, 4.2), CHURNED, 56, (1, 1, 0.12), 3.0, 2.0, BREEZE, over=0.12, slowest=0.6, streak=0.1
)
SNOW_BURST = Puffs("smoke", 40, 1.25, (0.6, 2.0), POWDER, 58, (0.8, 0.6, 1.0), 2.0, 2.0, BREEZE, gravity=7, streak=0.3)
SNOW_SPRAY = Puffs("chunk", 160, 2.0, (0.26, 0.16), POWDER, 52, (0.9, 0.9, 0.8), 2.5, 0.9, gravity=17)
RUBBLE = Puffs("chunk", 96, 1.8, (0.34, 0.3), GRIT, 58, (1, 1, 0.65), 3.0, 1.2, gravity=20, slowest=0.35)
SLUMP_WAVE = Puffs(
    "smoke", 48, 1.8, (1.8, 3.8), THICK_POWDER, 36, (1, 1.1, 0.05), 8.0, 2.0, ROLLING, over=0.1, slowest=0.75
)
THUD = Puffs("smoke", 16, 1.4, (0.7, 2.3), POWDER, 13, (1, 1, 0.6), 1.5, 2.4, BREEZE, slowest=0.6)

# The kill
BLAST_FLASH = flare("#ffe2b0", 20, 0.16, 55)
BILLOWS = Puffs(
    "fire", 24, 4.2, (5.4, 9.6), SOOT, 66, (1, 1, 0.62), 2.5, 4.2, (-1.2, -0.5, 2.8), over=0.12, least_pixels=5
)
CROWN = Puffs(
    "fire", 16, 4.8, (4.2, 9.0), SOOT, 15, radius=2, drag=1.7, drift=(-2, -0.8, 3.8), over=0.35, least_pixels=4
)
PALL = Puffs("smoke", 16, 3.0, (4.5, 8.5), SOOT, 70, (1, 1, 1.15), 3.0, 3.6, (-1.5, -0.6, 3.4), over=0.1, slowest=0.7)
EMBERS = Puffs("spark", 96, 2.2, (0.16, 0.07), HOT_METAL, 85, drag=1.1, gravity=13, streak=0.06, least_pixels=0.9)
SHARD_SMOKE = Puffs("fire", 16, 1.7, (0.9, 2.4), SOOT, 2.5, radius=0.6, drag=0.9, gravity=5, over=0.25)
SHOCK = Puffs("smoke", 32, 1.2, (1.5, 3.6), THIN_POWDER, 95, (1, 1, 0.02), 6.0, 2.4, BREEZE, slowest=0.85)
FLAMES = Puffs("flame", 8, 0.9, (1.7, 1.0), speed=1.2, radius=2.3, drift=(-0.9, -0.4, 3.0), loops=True, streak=0.9)
COLUMN = Puffs(
    "smoke", 56, 11.0, (2.2, 11.5), ("#18191cf0", "#4c4f5a60"), 1.3, radius=2, drag=0.2, drift=UPDRAUGHT, loops=True
)
