"""How a scene presents itself to a player: its briefing, and what its second camera is used for."""

from dataclasses import dataclass

from beats.errors import SceneError

INSET_CHANNEL = "inset.shown"
INSET_HEIGHT = 0.3  # of the picture's height
INSET_ASPECT = 16 / 9


@dataclass(frozen=True)
class Briefing:
    """The title card that a game opens with. It lists the scene's actions under these two lines."""

    title: str
    job: str = ""


@dataclass(frozen=True)
class Inset:
    """A corner of the picture shows `camera` for as long as the channel `inset.shown` is true."""

    camera: str = "cinematic"
    label: str = ""


@dataclass(frozen=True)
class InstantReplay:
    """After a run completes, a key plays it again from `camera`, and then the game goes on where it was."""

    camera: str = "cinematic"
    first_beat: str | None = None  # where the replay begins; only runs that have this beat are offered
    tail: float = 2.0  # s that it goes on after the run's end

    def __post_init__(self) -> None:
        if not 0 <= self.tail <= 60:
            raise SceneError(f"A replay's tail is from 0 to 60 seconds, not {self.tail!r}.")
