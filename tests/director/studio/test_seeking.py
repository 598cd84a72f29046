import random
from itertools import cycle

SEEKS = 200
# Each question is answered after a frame is set up and before it is drawn, so the next move can ride along.
PICTURE = "(v := stage.viewport) and hash(stage.grab()[v[1] : v[1] + v[3], v[0] : v[0] + v[2]].tobytes())"
LISTEN = """
from media import Mixer
mixed, mix = [], Mixer.window
Mixer.window = lambda self, start, stop, speed: mixed.append((start, stop)) or mix(self, start, stop, speed)
"""
BY_HAND = """
play, studio.transport.advance = studio.transport.advance, lambda seconds: None
studio.transport.play()
base.task_mgr.remove("igLoop")  # each frame is drawn once, by `grab`
"""


def test_random_seeks_show_what_straight_play_does_and_start_no_sound_that_they_pass(window):
    studio = window("studio", "--seed", 2, "--size", "400x320", "--quality", "low", "--at", 0)
    studio.until("studio.audio._prepared.done()")
    ticks = studio.ask("studio.transport.ticks")
    studio.ask(f"exec({LISTEN!r})")
    studio.ask(f"exec({BY_HAND!r})")
    idle_frames = cycle([0] * 18 + [2])  # frames that the studio sets up and nothing draws, as on a busy machine

    def picture_then(move):
        picture = studio.ask(f"[{PICTURE}, {move}][0]")
        studio.settle(next(idle_frames))
        return picture

    played = {}
    for tick in range(0, ticks, ticks // SEEKS):
        played[tick] = picture_then(f"[play(1 / 60) for _ in range({ticks // SEEKS})][0]")
    assert len(set(played.values())) == len(played) >= SEEKS

    order = random.Random(1).sample(list(played), SEEKS)
    studio.ask(f"[studio.transport.play(), studio.transport.seek({order[0]}), mixed.clear()]")
    sought = {
        tick: picture_then(f"studio.transport.seek({then})") for tick, then in zip(order, [*order[1:], 0], strict=True)
    }
    assert sought == {tick: played[tick] for tick in order}
    heard = studio.ask("mixed")
    assert len(heard) >= SEEKS and all(stop - start < 30 for start, stop in heard)
