"""Fly from here: a simulation that has lived through a take as far as the playhead."""

from beats import RATE, Scene, Simulation, Take, TakeError, first_difference, replay

TOLERANCE = 1e-3  # in each channel's own unit; systems round sines and powers differently, and channels are float32


def simulation_at(scene: Scene, take: Take, tick: int) -> Simulation:
    """Replays the take's controls, and refuses if they no longer give that take."""
    simulation = replay(scene, take, tick)
    difference = first_difference(take, simulation.take, until=tick, tolerance=TOLERANCE)
    if difference is not None:
        raise TakeError(
            "Cannot fly from here: the scene has changed, and this take's controls no longer give this take. "
            f"They part at {difference.tick / RATE:.2f} s: {difference}"
        )
    return simulation
