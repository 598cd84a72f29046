"""What the runner may never exceed. The planners keep a margin inside these limits, and the criteria measure them."""

from scenes.hoth.setting import SPEEDER

SUSTAINED_LOAD = SPEEDER.lateral  # m/s² of lateral acceleration, averaged over `SUSTAINED_FOR`
SUSTAINED_FOR = 2  # s
PEAK_LOAD = 110.0  # m/s² of lateral acceleration at any instant
TOTAL_LOAD = 150.0  # m/s² of acceleration in any direction
LEG_ROOM = 0.3  # m between the runner's sphere and any leg
NEAR_MISS = (0.5, 3.0)  # m from a planted leg
CALLOUT_LEADS = (4.0, 6.0)  # s by which the callout precedes the harpoon
RUN_IN = 5.5  # s that the runner may need to get from its waiting circle to the gate
