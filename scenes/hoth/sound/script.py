"""The spoken lines: who says what. `bake.py` turns them into the files in `voices/`."""

from dataclasses import dataclass
from pathlib import Path

VOICES = Path(__file__).parent / "voices"
INDEX = VOICES / "index.json"
CHATTER, STORY, EMERGENCY = range(3)  # priorities


@dataclass(frozen=True)
class Speaker:
    name: str
    call_sign: str
    model: str  # a Piper voice
    pitch: float = 0.0  # semitones
    pace: float = 1.0


@dataclass(frozen=True)
class Speech:
    speaker: Speaker
    words: str
    priority: int = STORY
    pause: float = 0.11  # s before the words: room for the squelch, or for the sound that they answer


LUKE = Speaker("Luke", "Rogue Leader", "en_US-norman-medium", pitch=3.0, pace=0.82)
WEDGE = Speaker("Wedge", "Rogue 3", "en_US-john-medium", pitch=-1.0)
JANSON = Speaker("Janson", "Rogue 3 gunner", "en_US-ljspeech-medium", pitch=-1.0)
ROGUE_2 = Speaker("Rogue 2", "Rogue 2", "en_US-john-medium", pitch=3.0)
ROGUE_4 = Speaker("Rogue 4", "Rogue 4", "en_GB-cori-high")
BASE = Speaker("Base", "Base", "en_GB-cori-high", pitch=-3.0)

SCRIPT = {
    "opening": Speech(LUKE, "Enemy walkers, dead ahead. Stay low, and keep them away from our lines."),
    "order": Speech(LUKE, "Our blasters are useless. Use your harpoons and tow cables, and go for the legs!"),
    "answer": Speech(WEDGE, "Copy that. Rogue Three, going in."),
    "answer_rogue2": Speech(ROGUE_2, "Copy that. Rogue Two, going in."),
    "answer_rogue4": Speech(ROGUE_4, "Copy that. Rogue Four, going in."),
    "cable_out": Speech(JANSON, "Cable's out, let her go!", pause=0.25),
    "lap_1": Speech(JANSON, "First loop. The line is holding.", CHATTER, pause=0.4),
    "lap_2": Speech(JANSON, "Second loop. That was close!", CHATTER, pause=0.4),
    "lap_3": Speech(WEDGE, "One more pass!", CHATTER, pause=0.4),
    "detach": Speech(WEDGE, "Detach cable!", pause=0.4),
    "kill": Speech(JANSON, "Whoa, that got him!", pause=0.85),
    "abort": Speech(WEDGE, "My gunner is hit! Breaking off!", EMERGENCY),
    "threat_rogue2": Speech(ROGUE_2, "This is Rogue Two. It has a lock on me!", CHATTER),
    "threat_rogue4": Speech(ROGUE_4, "This is Rogue Four. I can't shake it!", CHATTER),
    "saved_rogue2": Speech(ROGUE_2, "It's off me. Thanks, Leader!", CHATTER),
    "saved_rogue4": Speech(ROGUE_4, "I'm clear. Good shooting, Leader!", CHATTER),
    "down_rogue2": Speech(WEDGE, "We have lost Rogue Two!", CHATTER),
    "down_rogue4": Speech(WEDGE, "We have lost Rogue Four!", CHATTER),
    "down_player": Speech(WEDGE, "Rogue Leader is going down!", CHATTER),
    "too_close": Speech(WEDGE, "Watch that walker, Leader!", CHATTER),
    "walker_close": Speech(BASE, "Base to Rogue Group. A walker is almost on our line!", CHATTER),
    "stand_by": Speech(JANSON, "Harpoon loaded. Standing by.", CHATTER),
    "idle_1": Speech(WEDGE, "Hit one and it turns on you, Leader. That buys us time.", CHATTER),
    "idle_2": Speech(BASE, "Base to Rogue Group. Our line is holding. Keep them busy.", CHATTER),
    "idle_3": Speech(JANSON, "Winding a new cable. Give me a moment.", CHATTER),
    "idle_4": Speech(BASE, "Another transport has left. We need a little longer.", CHATTER),
    "idle_5": Speech(WEDGE, "Their guns can't turn behind them. Come in from the rear.", CHATTER),
    "idle_6": Speech(JANSON, "They just keep coming out of that haze.", CHATTER),
}
IDLE_TALK = tuple(key for key in SCRIPT if key.startswith("idle_"))  # said in turn when the radio has been quiet
