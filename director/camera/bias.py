"""The nudge: a few degrees of heading toward the subject, which the player can always override."""

import math
from dataclasses import dataclass

from director.camera.damping import eased, require_dt, trailing
from director.camera.view import turn_between


@dataclass(slots=True)
class YawBias:
    most: float = 25.0  # degrees
    fastest: float = 60.0  # degrees a second
    damping: float = 0.7  # s
    waits: float = 0.5  # s of hands off before it returns
    returns: float = 0.6  # s over which it then eases in
    astern: float = 30.0  # degrees either side of dead astern in which it keeps the side that it has
    degrees: float = 0.0
    _hands_off: float = math.inf  # s
    _side: float = 0.0
    _wanted: float | None = None  # degrees at the last update, while it was following a subject

    def update(self, dt: float, heading: float, bearing: float | None, hands_on: bool = False) -> float:
        """Return the degrees to add. `heading` is the view's before the bias; `bearing` is the subject's, or None."""
        require_dt(dt)
        self._hands_off = 0.0 if hands_on else self._hands_off + dt
        wanted = 0.0
        if bearing is None:
            self._side = 0.0
        else:
            turn = turn_between(heading, bearing)
            if abs(turn) < 180.0 - self.astern or not self._side:
                self._side = math.copysign(1.0, turn)
            wanted = self._side * min(abs(turn), self.most) * eased((self._hands_off - self.waits) / self.returns)
        is_following = bearing is not None and not hands_on
        before = self._wanted if is_following and self._wanted is not None else wanted
        self._wanted = wanted if is_following else None
        step = wanted - trailing(before - self.degrees, wanted - before, self.damping, dt) - self.degrees
        limit = self.fastest * dt
        self.degrees += min(max(step, -limit), limit)
        return self.degrees
