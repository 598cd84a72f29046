"""What must hold on any seed, whatever the player does.

Everything is measured from a take's channels and cues. The goals come from `tuning.py` and `run/limits.py`, or
are written here. None comes from a planner, so retuning a planner cannot move its own goal.
"""

from scenes.hoth.criteria import battle, cable, camera, flight, laps, luke, mishaps, schedule, seeing, story, walker

CRITERIA = (
    story.criteria
    | schedule.criteria
    | flight.criteria
    | laps.criteria
    | walker.criteria
    | cable.criteria
    | camera.criteria
    | seeing.criteria
    | battle.criteria
    | luke.criteria
    | mishaps.criteria
)
