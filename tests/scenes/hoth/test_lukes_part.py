"""Drawing fire, saving a wingman, the radio's warnings and being downed."""

import numpy as np
import pytest

import beats
from actors.aircraft.flight import Flight
from actors.geometry import along
from beats import RATE, Controls, Simulation, expect
from media import Radio, load_library
from scenes.hoth import scene
from scenes.hoth.battle import damage
from scenes.hoth.criteria import CRITERIA
from scenes.hoth.sound.score import SOUNDS
from scenes.hoth.story import cable_run


@pytest.fixture(scope="module")
def threatened():
    """A snapshot of the tick on which a walker first gets a wingman in its sights."""
    simulation = Simulation(scene, 3)
    while simulation.world.threat is None:
        simulation.step()
    return simulation.snapshot()


def face(simulation, slot, distance=200):
    """Put the player ahead of a walker, flying at its hull."""
    player = simulation.world.player
    player.flight = Flight(player.flight.airframe, along(slot.centre, (0, 1, 0), distance), 180.0, 24.0)
    player.cuts += 1


def fly(simulation, controls, seconds):
    for _ in range(round(seconds * RATE)):
        simulation.step(controls)
    return expect(simulation.take)


@pytest.mark.parametrize("fire", [True, False])
def test_a_hit_saves_the_wingman_and_brings_the_fire_onto_the_player(threatened, fire):
    simulation = Simulation.resume(scene, threatened)
    threat, began = simulation.world.threat, simulation.tick
    face(simulation, threat.slot, 340)
    fly(simulation, Controls(brake=True, fire=fire), 1)
    game = fly(simulation, Controls(watch=True), 14)
    wingman = threat.wingman.name
    said = [cue["key"] for cue in game.cue("transmission").cues if cue.tick >= began]
    if fire:
        game.cue("downed", actor=wingman).never()
        assert said[:2] == [f"threat_{wingman}", f"saved_{wingman}"]
        assert simulation.world.score.shots_drawn > 0
        assert CRITERIA.checks["a hit turns a walkers guns on the player"].judge(simulation.take).status == "passed"
    else:
        game.cue("downed", actor=wingman).once().follows("threat", by=(11.9, 12.2))
        assert said[0] == f"threat_{wingman}" and f"down_{wingman}" in said


def test_hitting_the_runs_target_draws_nothing_and_changes_nothing():
    takes = []
    for fire in (False, True):
        simulation = Simulation(scene, 3, pilot="idle")
        while (run := simulation.sequencer.running(cable_run)) is None or run.beat != "circuits":
            simulation.step()
        face(simulation, simulation.world.slots[run.cast["target"]], 300)
        takes.append(fly(simulation, Controls(brake=True, fire=fire), 5).take)
    expect(takes[1]).cue("impact", by="player", surface="armour").fires()
    expect(takes[1]).cue("fire_drawn").never()
    for name in "rogue3.position", f"{run.cast['target']}.head_hpr":
        assert np.array_equal(takes[0][name], takes[1][name])


def test_the_radio_warns_of_a_walker_close_to_the_player_or_the_trench(threatened):
    simulation = Simulation.resume(scene, threatened)
    fly(simulation, Controls(watch=True), 4)
    face(simulation, simulation.world.threat.slot, -25)
    fly(simulation, Controls(), 3).cue("transmission", key="too_close").once()
    simulation.world.standing[0].walker.y = simulation.world.setting.field.trench - 200
    fly(simulation, Controls(), 4).cue("transmission", key="walker_close").once()


@pytest.mark.parametrize("height", [12, 190])
def test_a_downed_player_goes_in_before_the_countdown_ends(height):
    simulation = Simulation(scene, 3, pilot="idle")
    player = simulation.world.player
    player.flight = Flight(player.flight.airframe, (0, 600, height), 180.0, 45.0, pitch=20)
    simulation.step()
    damage.hurt(simulation.world, simulation.sequencer, player, 1.0, "bolt", (0, 0, 0))
    fly(simulation, Controls(), 5).cue("crash", actor="player").once().follows("downed", by=(0.5, 3.1))
    assert np.abs(np.diff(simulation.take["player.position"][2 : 3 * RATE, 2])).max() < 2


def test_the_kills_caption_comes_with_its_first_word():
    take, library = beats.record(scene, 3, pilot="idle"), load_library(SOUNDS)
    radio, fireball = Radio(take, library), take.cues_named("fireball")[0].tick
    loud = np.abs(library.footage("kill").samples) > 0.05
    first_word = fireball + loud.argmax() / len(loud) * library.clips["kill"].seconds * RATE
    assert first_word > fireball + 0.8 * RATE
    assert radio.at(first_word - 0.2 * RATE).caption == ""
    assert radio.at(first_word).caption == "Whoa, that got him!"
