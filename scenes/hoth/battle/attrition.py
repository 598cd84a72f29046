"""Losing a wingman now and then, unless the player draws the fire in time, and bringing in a replacement."""

from actors.aircraft.steering import level_distance
from beats import Sequencer
from scenes.hoth.battle import damage, line, radio
from scenes.hoth.battle.world import ATTACK_SPEED, THINK_EVERY, Slot, Threat, Wingman, World
from scenes.hoth.setting import CraftState

ATTRITION = (14.0, 30.0)  # s on the clock from the end of one threat to the next
THREAT_LASTS = 12.0  # s that the player has to hit the walker
QUIET_BEFORE_A_RUN = 4.0  # s
DRAWN_PACE = 0.5  # the clock's pace while a walker's fire is drawn


def step(world: World, sequencer: Sequencer) -> None:
    """The clock runs only between runs, so that a wingman's plight never competes with the cable."""
    now = sequencer.game_time
    if (threat := world.threat) is not None:
        if threat.wingman.state != CraftState.FLYING:
            world.threat = None
        elif now >= threat.ends_at:
            world.threat = None
            damage.hurt(world, sequencer, threat.wingman, 1.0, "bolt", threat.slot.walker.muzzle)
    elif world.order_soonest_at - now > THREAT_LASTS + QUIET_BEFORE_A_RUN:
        if world.attrition_in is None:
            world.attrition_in = sequencer.random("attrition").uniform(*ATTRITION)
        is_drawn = any(slot.drawn_until > now for slot in world.present)
        world.attrition_in -= THINK_EVERY * sequencer.dt * (DRAWN_PACE if is_drawn else 1.0)
        if world.attrition_in <= 0:
            _threaten(world, sequencer)


def relieve(world: World, sequencer: Sequencer, slot: Slot) -> None:
    """The player has drawn the fire of `slot`, which saves the wingman that it had in its sights."""
    if (threat := world.threat) is not None and threat.slot is slot:
        world.threat = None
        world.score.saved += 1
        sequencer.emit("saved", actor=threat.wingman.name)
        radio.call(world, sequencer, f"saved_{threat.wingman.name}")


def replace_if_due(world: World, sequencer: Sequencer, wingman: Wingman) -> None:
    if not wingman.is_due_back(sequencer.game_time):
        return
    field = world.setting.field
    for y, heading in ((field.radius, 180.0), (-field.radius, 0.0)):
        if line.is_out_of_sight(world, 0.0, y):
            damage.bring_back(wingman, (0.0, y, wingman.height + world.setting.terrain.highest), heading)
            wingman.mark, wingman.rail, wingman.course = None, None, (heading, 0.0, ATTACK_SPEED)
            return


def _threaten(world: World, sequencer: Sequencer) -> None:
    """The walker nearest the player gets the nearest wingman in its sights."""
    slot = world.nearest_standing(world.player.flight.position)
    exposed = [
        wingman
        for wingman in world.wingmen.values()
        if wingman.name != damage.HERO
        and wingman.state == CraftState.FLYING
        and f"{wingman.name}.attrition" not in sequencer.claims
    ]
    if exposed and slot.drawn_until <= sequencer.game_time:
        wingman = min(exposed, key=lambda each: level_distance(each.flight.position, slot.centre))
        world.threat, world.attrition_in = Threat(wingman, slot, sequencer.game_time + THREAT_LASTS), None
        sequencer.emit("threat", actor=wingman.name, walker=slot.name, seconds=THREAT_LASTS)
        radio.call(world, sequencer, f"threat_{wingman.name}")
