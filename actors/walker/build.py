"""A walker's dimensions. Its gait, its collision shapes and its drawn model all come from these.

The walker frame has its origin on the ground below the hull's centre, +Y along the march and +X to its right.
"""

from dataclasses import dataclass

FORE_LEFT, FORE_RIGHT, HIND_LEFT, HIND_RIGHT = LEGS = range(4)
FORELEGS, HINDLEGS = (FORE_LEFT, FORE_RIGHT), (HIND_LEFT, HIND_RIGHT)
HIP, KNEE, FOOT = range(3)
LEG_NAMES = ("fore_left", "fore_right", "hind_left", "hind_right")
MOVING_PARTS = ("head", *(f"{part}_{leg}" for part in ("thigh", "shin", "foot") for leg in LEG_NAMES))


@dataclass(frozen=True)
class WalkerBuild:
    height: float = 24.0  # m
    belly: float = 16.0  # m above the snow; the hips are at this height
    hull_length: float = 14.4  # m
    hull_width: float = 7.0  # m
    hip_reach: float = 6.0  # m fore and aft of centre
    hip_spread: float = 2.6  # m to each side
    bone: float = 8.35  # m, of thigh and of shin; the shin ends at the sole
    leg_radius: float = 0.9  # m
    pad_radius: float = 1.8  # m
    head_reach: float = 9.0  # m from the centre to the head's pivot
    head_height: float = 18.0  # m, of that pivot
    head_radius: float = 1.9  # m
    chin_reach: float = 5.4  # m ahead of the pivot
    chin_drop: float = 1.9  # m below it
    yaw_limit: float = 90.0  # degrees to either side
    pitch_down: float = -40.0  # degrees
    pitch_up: float = 20.0  # degrees
    head_rate: float = 150.0  # degrees a second
    speed: float = 2.0  # m/s
    cycle: float = 2.85  # s
    fore_planted: float = 2.04  # s of each cycle
    hind_planted: float = 2.21  # s of each cycle
    foot_lift: float = 1.2  # m
    dip: float = 0.22  # m that the hull sinks at each step
    sway: float = 0.9  # degrees of roll
    nod: float = 0.4  # degrees of pitch

    @property
    def stride(self) -> float:
        """The distance in metres that the walker covers in one gait cycle."""
        return self.speed * self.cycle

    @property
    def hull_height(self) -> float:
        """The height of the hull's centre above the ground, in metres."""
        return (self.belly + self.height) / 2
