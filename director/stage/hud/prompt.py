"""The `prompt` cue: a reminder of which button does one of the scene's actions."""

from collections.abc import Mapping
from dataclasses import dataclass

from beats import Action, Moment
from beats.simulation.actions import AXES
from beats.simulation.controls import control_channel
from director.stage.hud.canvas import ACCENT, Canvas

PROMPT_SECONDS, FADE_IN, FADE_OUT = 6.0, 0.15, 0.5  # s
PROMPT_SIZE, PROMPT_HEIGHT = 22.0, 0.17  # points; fraction of the canvas from its top


@dataclass(frozen=True)
class Prompt:
    """One bright line that tells the player what to press."""

    words: str
    opacity: float = 1.0

    def draw(self, canvas: Canvas) -> None:
        canvas.label(self.words, canvas.width / 2, canvas.height * PROMPT_HEIGHT, PROMPT_SIZE, ACCENT, self.opacity)


def draw_prompt(canvas: Canvas, moment: Moment, actions: Mapping[str, Action], on_gamepad: bool) -> None:
    """The prompt goes away as soon as the player has done what it says."""
    for cue, age in moment.recent("prompt", PROMPT_SECONDS, viewer_time=True)[-1:]:
        name = str(cue.data.get("action"))
        if name not in actions or name in AXES:
            return
        if (channel := control_channel(name)) in moment and moment.take.rows(channel, cue.tick, moment.tick + 1).any():
            return
        button, label = actions[name].button_names(on_gamepad=on_gamepad)[0], actions[name].label
        words = f"{'Hold' if cue.data.get('hold', True) else 'Press'} {button} to {label[:1].lower()}{label[1:]}"
        opacity = min(age / FADE_IN, (PROMPT_SECONDS - age) / FADE_OUT, 1.0)
        Prompt(words, opacity).draw(canvas)
