"""The meeting at the gate: all that this game adds for it."""

from beats import Beat, Sequence, choose, face, fade_out, near, say, title_card, walk_to
from director.camera import CloseUp, Rail, TwoShot

# fmt: off
agree = [
    say("keeper", "Then stay close to me.", to="hero", shot=CloseUp()),
    Beat("leave", 6, act=[walk_to("keeper", [(0.2, 9), (0.9, 13)]), walk_to("hero", [(0, 7.6), (0.2, 11.4)])],
         shot=Rail([(-1.6, 0.5, 1.3), (-0.8, 2, 3.4)]), cues={0.6: [fade_out(2), title_card("The Old Road")]}),
]
refuse = say("keeper", "The gate will keep.", to="hero")

meeting = Sequence(
    "meeting",
    Beat("walk", 4, act=[walk_to("hero", (-0.6, 4.2)), walk_to("keeper", (-0.6, 6))],
         subject=["hero", "keeper"], shot=Rail([(-2, -3, 3), (-5, 0, 2.2), (-4.8, 3.2, 1.4)]), blend=1.5),
    Beat("turn", 1, act=[face("hero", "keeper"), face("keeper", "hero")]),
    say("hero", "Is this the way to the old road?", to="keeper"),
    say("keeper", "It is, but the light is going.", to="hero"),
    say("hero", "I have walked in the dark before.", to="keeper"),
    say("keeper", "Not on that road. Shall I guide you?", to="hero"),
    choose("reply", {"Lead on.": agree, "Not tonight.": refuse}, shot=TwoShot(), blend=0.8),
    letterbox=True, music="theme", skippable=True, claims=["hero"], start_if=near("hero", "keeper", 6),
)
# fmt: on
