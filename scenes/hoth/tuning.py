"""The numbers that a director would change. The story, the planners and the criteria all read them from here.

Lengths are in metres, times in seconds and angles in degrees. Keep each value a plain literal, so that an editor can
rewrite it. A set of values that cannot be flown is refused when a game starts, with the limit that it breaks.
"""

# The four laps, measured from the ground below the walker's centre. Both values must fall from lap to lap.
LAP_RADII = (24.0, 20.0, 17.0, 15.0)
LAP_HEIGHTS = (9.0, 7.0, 6.0, 5.0)

# The elastic beats. The planners choose a length between each pair of bounds.
SHORTEST_ANSWER = 3.4
LONGEST_ANSWER = 6.0
SHORTEST_THREAD = 1.7
LONGEST_THREAD = 2.4
SHORTEST_CIRCUITS = 12.0
LONGEST_CIRCUITS = 14.0

# The bind, which ends when a bound leg starts its swing.
CABLE_TIGHT = 0.6  # The cable draws tight this long into the beat.
LONGEST_BIND = 2.3  # This bound grows if the walker slows down.

# The fall and the kill.
FAILED_STRIDE = 0.7
SNAG_AT = 0.2  # The swing stops dead this long into the failed stride.
COLLAPSE = 1.5
KILL_SHOT = 3.5
SETTLING = 2.0  # The hull comes to rest this long into the kill shot.
BURST = 0.8  # At the end of the kill shot, the runner's fire takes this long to walk up the hull to the neck.

# Beats 2 to 8 together: the bounds for any run, and for the median run. Only the criteria read these.
SHORTEST_RUN = 24.0
LONGEST_RUN = 31.0
SHORTEST_MEDIAN_RUN = 26.0
LONGEST_MEDIAN_RUN = 30.0

# The gap from the end of one run to the start of the next.
SHORTEST_GAP = 80.0
USUAL_GAP = 91.0  # A player who stays near the walkers waits about this long.
LONGEST_GAP = 110.0
GAP_AFTER_ABORT = 8.0

# How far and how fast the director may turn the player's view toward its subject.
MOST_BIAS = 25.0
BIAS_RATE = 60.0  # This is in degrees a second.
