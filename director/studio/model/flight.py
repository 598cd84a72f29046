"""Supports "Fly from here" by replaying a take in a simulation as far as the playhead."""

from beats import RATE, Scene, Simulation, Take, TakeError, first_difference, replay

TOLERANCE = 1e-3  # in each channel's own unit; systems round sines and powers differently, and channels are float32


def simulation_at(scene: Scene, take: Take, tick: int) -> Simulation:
    """Replay the take's controls up to `tick`, and raise an error if they no longer reproduce the take."""
    simulation = replay(scene, take, tick)
    difference = first_difference(take, simulation.take, until=tick, tolerance=TOLERANCE)
    if difference is not None:
        raise TakeError(
            "Cannot fly from here: the scene has changed, and this take's controls no longer give this take. "
            f"They part at {difference.tick / RATE:.2f} s: {difference}"
        )
    return simulation
