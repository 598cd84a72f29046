"""Luke's job: his hits draw a walker's fire from the wingmen, and the debrief counts what came of it."""

from actors.aircraft.steering import level_distance
from actors.geometry import Point
from beats import Sequencer
from scenes.hoth.battle import attrition
from scenes.hoth.battle.world import Score, World
from scenes.hoth.run.roles import SEQUENCE
from scenes.hoth.setting import WalkerState

DRAWN_FOR = 4.0  # s after a hit
KILLS_TO_WIN = 3
DEBRIEF_AFTER = 5.0  # s after the last of them


def step(world: World, sequencer: Sequencer) -> None:
    for position in world.player_hits:
        _draw_fire(world, sequencer, position)
    world.player_hits.clear()
    standing = sequencer.standing(SEQUENCE)
    is_won = standing.completions >= KILLS_TO_WIN and sequencer.game_time - standing.ended_at >= DEBRIEF_AFTER
    if is_won and not world.score.is_debriefed:
        world.score.is_debriefed = True
        sequencer.emit("debrief", title="The line holds", rows=_debrief(world.score, standing.completions))


def _debrief(score: Score, kills: int) -> list[list[str]]:
    return [
        ["Walkers down", f"{kills}"],
        ["Wingmen saved", f"{score.saved}"],
        ["Wingmen lost", f"{score.lost}"],
        ["Fire drawn", f"{score.shots_drawn} shots in {score.seconds_drawn:.0f} s"],
        ["Times you were downed", f"{score.downed}"],
    ]


def _draw_fire(world: World, sequencer: Sequencer, position: Point) -> None:
    """A hit on a wreck or on the run's target is only sparks."""
    slot, now = min(world.present, key=lambda each: level_distance(each.centre, position)), sequencer.game_time
    if slot.state != WalkerState.WALKING or f"{slot.name}.aim" in sequencer.claims:
        return
    if slot.mark is not world.player:
        slot.mark, slot.fires_at = None, min(slot.fires_at, now)
    already_drawn_until = max(now, *(each.drawn_until for each in world.slots.values()))
    slot.drawn_until = now + DRAWN_FOR
    world.score.seconds_drawn += slot.drawn_until - already_drawn_until
    sequencer.emit("fire_drawn", actor=slot.name, seconds=DRAWN_FOR)
    attrition.relieve(world, sequencer, slot)
