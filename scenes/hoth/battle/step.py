"""One tick of the battle."""

from beats import RATE, Controls, Sequencer
from scenes.hoth.aids import inset, watch
from scenes.hoth.battle import attrition, cover_fire, defenders, gunfire, line, player, radio, view, wingmen
from scenes.hoth.battle.world import THINK_EVERY, World
from scenes.hoth.run import approach, casting, tow

OPENING_AT = round(0.3 * RATE)  # tick
GAMEPLAY_CUES = (
    *("transmission", "bolt", "impact", "windup", "footfall", "downed", "crash", "player_hit"),
    *("fire_drawn", "threat", "saved", "debrief"),
)


def step(world: World, controls: Controls, sequencer: Sequencer) -> None:
    if sequencer.tick == OPENING_AT:
        radio.say(world, sequencer, "opening", video=True)
    line.step(world, sequencer)
    wingmen.step(world, sequencer)
    player.step(world, watch.fly(world, controls, sequencer), sequencer)
    defenders.step(world, sequencer)
    gunfire.step(world, sequencer)
    cover_fire.step(world, sequencer)
    tow.drop_if_lost(world, sequencer.dt)
    if sequencer.tick % THINK_EVERY == 0:
        casting.keep_watch(world, sequencer)
        attrition.step(world, sequencer)
        radio.step(world, sequencer)


def late_step(world: World, controls: Controls, sequencer: Sequencer) -> None:
    """After the beats have acted. On tick 0 it is the first to know the clips' lengths."""
    if sequencer.tick == 0:
        approach.line_up(world, sequencer)
    view.place(world, controls, sequencer)
    inset.update(world, sequencer)
