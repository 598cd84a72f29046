"""How the battle stands at the start: four walkers in line, and Rogue Group coming in low over the trenches."""

from actors.aircraft.flight import Flight
from actors.geometry import along, clamp
from actors.terrain import Terrain
from actors.walker.build import WalkerBuild
from actors.walker.walker import Walker
from beats import stream
from director.camera import CameraDirector, YawBias
from scenes.hoth import tuning
from scenes.hoth.battle.world import ATTACK_SPEED, LANES, Player, Slot, Wingman, World
from scenes.hoth.setting import PLAYER, SPEEDER, STANDING, SWELLS, WALKERS, Field, Setting, WalkerState

PLAYER_START = 740.0  # y
PLAYER_HEIGHT = 18.0  # m; under the walkers' height, and above the laps
PLAYER_ASIDE = (31.0, 41.0)  # m from the leading walker's lane, so that a player who touches nothing hits nothing
STAND_OFF, STAND_OFFS = 900.0, (780.0, 1380.0)  # m from the player to the leading walker: at first, and its bounds
STAGGER = 45.0  # m that a walker may be ahead of or behind the line
# Each wingman's metres beside and ahead of the player, and its height. Their own heights keep them apart.
FORMATION = {"rogue2": (-26.0, 70.0, 27.0), "rogue3": (14.0, 300.0, 19.0), "rogue4": (46.0, 260.0, 23.0)}
LEAD_PAIR = ("rogue3", "rogue4")  # they start a set distance from the line, so that they attack before the order


def draw_up(seed: int) -> World:
    random = stream(seed, "line")
    setting = Setting(Terrain.rolling(stream(seed, "terrain"), SWELLS), Field(), WalkerBuild(), SPEEDER)
    slots = {name: Slot(name, Walker(setting.walker, setting.terrain, 0.0, 0.0)) for name in WALKERS}
    line, leader = list(slots.values())[:STANDING], random.choice((1, 2))
    for lane, slot in enumerate(line):
        stagger = random.uniform(0.7, 1.0) if lane == leader else random.uniform(-1.0, 0.5)
        slot.state, slot.lane, slot.stagger = WalkerState.WALKING, lane, STAGGER * stagger
        y = PLAYER_START - STAND_OFF - STAGGER + slot.stagger
        slot.walker = Walker(setting.walker, setting.terrain, LANES[lane], y)

    x = LANES[leader] * (1 - random.uniform(*PLAYER_ASIDE) / abs(LANES[leader]))
    player = Player(PLAYER, Flight(setting.speeder, (x, PLAYER_START, PLAYER_HEIGHT), 180.0, setting.speeder.cruise))
    wingmen = {}
    for name, (beside, ahead, height) in FORMATION.items():
        speed = ATTACK_SPEED if name in LEAD_PAIR else setting.speeder.cruise
        flight = Flight(setting.speeder, (x + beside, PLAYER_START - ahead, height), 180.0, speed)
        wingmen[name] = Wingman(name, flight, height=height)
    director = CameraDirector(bias=YawBias(most=tuning.MOST_BIAS, fastest=tuning.BIAS_RATE))
    return World(setting, player, wingmen, slots, line, director=director)


def stand_off(world: World, distance: float) -> None:
    """Before the first tick, move the line and the lead pair so that the player is `distance` from the line."""
    shift = STAND_OFF - clamp(distance, *STAND_OFFS)
    for slot in world.present:
        slot.walker = Walker(world.setting.walker, world.setting.terrain, slot.walker.x, slot.walker.y + shift)
    for name in LEAD_PAIR:
        flight = world.wingmen[name].flight
        flight.position = along(flight.position, (0.0, 1.0, 0.0), shift)
