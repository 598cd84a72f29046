import numpy as np
import pytest

from beats import Action, Controls, Inset, Scene, Simulation
from director.camera import look_at
from director.stage import Stage
from media import Line, Sounds, load_library

OPEN, FILM, CLOSE = 20, 100, 260  # ticks


def step(world, controls, sequencer):
    world[0] = sequencer.tick
    if sequencer.tick == FILM:
        sequencer.emit("transmission", key="call", video=True)
    if sequencer.tick == CLOSE + 20:
        sequencer.emit("prompt", action="watch")


def channels(world):
    own, second = look_at((0, -30, 5), (0, -60, 5)), look_at((0, -6, 2), (0, 0, 1))
    truck = {"truck.position": (np.sin(world[0] / 10), 0, 1), "inset.shown": OPEN <= world[0] < CLOSE}
    return own.channels() | second.channels("cinematic") | truck


SCENE = Scene(
    "feed",
    lambda seed: [0],
    step,
    channels=channels,
    inset=Inset(label="FEED"),
    actions={"watch": Action("Watch", keys="e", pad="face_x")},
    pilots={"late": lambda world, sequencer: Controls(watch=sequencer.tick == CLOSE + 60)},
)


@pytest.fixture(scope="module")
def take():
    return Simulation(SCENE).run_for(6)


@pytest.fixture
def stage(offscreen, take):
    stage = Stage(offscreen, SCENE, take, "low", load_library(Sounds({"call": Line("Hello")})))
    yield stage
    stage.close()


def frame(stage, take, tick, camera="player"):
    stage.show(take.at(tick), camera)
    return stage.grab().astype(int)


def shows_the_truck(pixels):
    """The truck is red, and behind the player."""
    corner = pixels[: len(pixels) // 3, : pixels.shape[1] // 3]
    return (corner[..., 0] > corner[..., 1] + 40).mean() > 0.03


def test_it_shows_the_second_camera_while_the_channel_says_so_but_not_over_a_film(stage, take):
    ticks = OPEN - 1, OPEN + 20, FILM + 30, CLOSE - 1, CLOSE + 10
    assert [shows_the_truck(frame(stage, take, tick)) for tick in ticks] == [False, True, False, True, False]


@pytest.mark.parametrize("switch", ["shows_inset", "shows_hud"])
def test_it_can_be_turned_off(stage, take, switch):
    assert shows_the_truck(frame(stage, take, 50))
    setattr(stage, switch, False)
    assert not shows_the_truck(frame(stage, take, 50))


def test_a_seek_gives_the_frame_that_playing_does(stage, take):
    played = {tick: frame(stage, take, tick) for tick in range(OPEN, OPEN + 15)}
    assert (played[OPEN + 14] != played[OPEN + 9]).any()
    for tick in (OPEN + 9, OPEN + 2, OPEN + 14):
        stage.show(take.at(tick + 20))  # set up, and never drawn
        assert (frame(stage, take, tick) == played[tick]).all()


def test_a_prompt_names_the_button_and_goes_once_it_is_pressed(stage, take):
    def lettering(tick):
        pixels = frame(stage, take, tick)
        return int((pixels[..., 0] > pixels[..., 2] + 100).sum())

    before, prompted, obeyed = (lettering(CLOSE + later) for later in (15, 50, 70))
    stage.on_gamepad = True
    assert before == obeyed == 0 and 0 < lettering(CLOSE + 50) != prompted > 0
