"""A simulation kept in step with the wall clock."""

from beats import RATE, Controls, Moment, Simulation
from beats.clock import SLACK
from director.input.devices import CENTRED, Pair
from director.input.dialogue import DialogueInput
from director.play.input_state import InputState

LONGEST_FRAME = 0.2  # s; the rest of a stall is dropped, not caught up with


class Game:
    """Call `advance` once a frame, then draw `moment` turned by `look`."""

    def __init__(self, simulation: Simulation, inputs: InputState, *, on_autopilot: bool = False) -> None:
        self.simulation = simulation
        self.inputs = inputs
        self.dialogue = DialogueInput(simulation.sequencer)
        self.on_autopilot = on_autopilot
        self._fraction = 0.0  # of the way from the last tick but one to the last

    def advance(self, seconds: float) -> None:
        accumulator = self._fraction + min(seconds, LONGEST_FRAME) * RATE
        due = int(accumulator + SLACK)
        self._fraction = max(accumulator - due, 0.0)
        for ticks_due in range(due, 0, -1):
            self._step(self.inputs.controls(ticks_due))

    @property
    def moment(self) -> Moment:
        """The moment to draw. It lies between the last two ticks, so that motion is smooth at any display rate."""
        return self.simulation.take.at(self.simulation.tick - 1 + self._fraction)

    @property
    def look(self) -> Pair:
        """The mouse look that `moment` does not show yet, in degrees left and up."""
        (left, up), (spent_left, spent_up) = self.inputs.unspent_look, self.inputs.spent_look
        unseen = 1 - self._fraction
        return left + spent_left * unseen, up + spent_up * unseen

    def _step(self, inputs: Controls) -> None:
        said = self.dialogue.take() if self.simulation.scene.has_dialogue else {}
        if not self.on_autopilot:
            self.simulation.step(inputs.replace(**said) if said else inputs)
        elif not said and inputs.look == CENTRED and inputs.bias and inputs.shake and not inputs.skip:
            self.simulation.step()  # so that a take which nobody touched still names its pilot
        else:
            # The autopilot has the stick; the view is still the player's.
            flown = self.simulation.autopilot()
            look = flown.look if inputs.look == CENTRED else inputs.look
            self.simulation.step(
                flown.replace(look=look, skip=inputs.skip, bias=inputs.bias, shake=inputs.shake, **said)
            )
