"""The extraction: all that this game adds for it."""

import director
from beats import Beat, Rotation, Sequence, Spline, animate, cue, forever, transmission, until
from director.camera import Fixed
from media import Line, Sounds

AWAY, ABOVE, PAD = (-50, 110, 60), (4, 16, 17), (8, 6, 3.6)
LINES = {"inbound": Line("Coming in. Get to the pad!", "Pilot"), "too_hot": Line("Too hot! Going round.", "Pilot")}


def is_on_the_pad(run):
    return run.world.player.node.get_distance(run.world.pad) < 3


def is_hit(run):
    return run.world.player.stunned > 0 and run.beat != "lift_off"


# fmt: off
land = animate("ship", pos=Spline({0: AWAY, 0.55: ABOVE, 1: PAD}, ease="out"),
               hpr=Rotation({0: (215, -15, 30), 0.6: (190, 14, -12), 1: (130, 0, 0)}, ease="in_out"))
leave = animate("ship", pos=lambda run: Spline({0: run.actor("ship").get_pos(), 1: AWAY}, ease="in"),
                hpr=lambda run: Rotation({0: run.actor("ship").get_hpr(), 0.5: (30, 22, -20)}, ease="in_out"))

go_round = Sequence("go_round", Beat("flee", 3, act=leave, cues={0: transmission("too_hot")}))
extraction = Sequence(
    "extraction",
    Beat("arrive", 5, act=land, subject="ship", cues={0.1: transmission("inbound", video=True)}),
    Beat("wait", until(is_on_the_pad, at_most=forever, on_skip="wait"), subject="ship"),
    Beat("lift_off", 4, act=leave, claims=["player"], cues={0: "boarded", 0.8: "end_card"},
         subject="ship", shot=Fixed((12, -10, 2)), blend=0.5),
    abort_if=is_hit,
    on_abort=cue("wave_off", do=lambda run: run.sequencer.start(go_round)),
    retry_after=5,
)
# fmt: on


def add_cutscenes(game):
    cinema = director.attach(game, extraction, go_round, actors={"ship": game.ship}, sounds=Sounds(LINES),
                             hands_on=game.is_steering)  # fmt: skip
    cinema.sequencer.start(extraction)
    return cinema
