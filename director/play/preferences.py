"""The settings that a player can change."""

from dataclasses import dataclass

from beats import DirectorError

DULLEST, KEENEST = 0.1, 10.0  # sensitivity
SENSITIVITY_STEP = 1.25  # a factor
VOLUME_STEP = 0.1
SWITCHES = {"invert_y": "Invert Y", "bias": "Camera bias", "shake": "Camera shake", "inset": "Inset"}


@dataclass
class Preferences:
    invert_y: bool = False  # for climbing and for looking
    sensitivity: float = 1.0
    volume: float = 1.0  # 0 to 1
    is_muted: bool = False
    bias: bool = True
    shake: bool = True
    inset: bool = True

    def __post_init__(self) -> None:
        if not DULLEST <= self.sensitivity <= KEENEST:
            raise DirectorError(f"The sensitivity is from {DULLEST:g} to {KEENEST:g}, not {self.sensitivity:g}.")
        if not 0 <= self.volume <= 1:
            raise DirectorError(f"The volume is from 0 to 1, not {self.volume:g}.")

    def change(self, command: str) -> str:
        """Apply `command`, and return a message that says what changed."""
        match command:
            case "invert_y" | "bias" | "shake" | "inset":
                setattr(self, command, not getattr(self, command))
                return f"{SWITCHES[command]} {on_or_off(getattr(self, command))}"
            case "mute":
                self.is_muted = not self.is_muted
                return f"Sound {on_or_off(not self.is_muted)}"
            case "louder" | "quieter":
                wanted = self.volume + (VOLUME_STEP if command == "louder" else -VOLUME_STEP)
                self.volume, self.is_muted = min(max(round(wanted, 2), 0.0), 1.0), False
                return f"Volume {self.volume:.0%}"
            case "keener" | "duller":
                wanted = self.sensitivity * (SENSITIVITY_STEP if command == "keener" else 1 / SENSITIVITY_STEP)
                self.sensitivity = min(max(wanted, DULLEST), KEENEST)
                return f"Look sensitivity {self.sensitivity:.2f}"
        raise ValueError(command)


def on_or_off(is_on: bool) -> str:
    return "on" if is_on else "off"
