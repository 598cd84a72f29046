"""Takes the camera from the player for a shot, and gives it back, with a blend each way."""

from dataclasses import dataclass

from director.camera.view import View, eased, lerp, turn_between


@dataclass(slots=True)
class Takeover:
    blend_in: float = 0.5  # s; 0 is a cut
    blend_out: float = 0.7  # s
    share: float = 0.0  # 0 is the player's view and 1 the shot
    _shot: View | None = None
    _turn: float = 0.0  # degrees of heading from the player's view to the shot
    _is_leaving: bool = False
    _left: View | None = None  # the last shot, while one that came during the blend back takes its place
    _handed_over: float = 0.0  # 0 to 1

    def update(self, dt: float, view: View, shot: View | None) -> View:
        """With no `shot` it blends back from the last one, so an abort or a skip needs no special case."""
        seconds = self.blend_out if shot is None else self.blend_in
        change = dt / seconds if seconds > 0 else 1.0
        is_starting, was_leaving, self._is_leaving = self.share == 0, self._is_leaving, shot is None
        self.share = min(max(self.share + (-change if shot is None else change), 0.0), 1.0)
        if was_leaving or is_starting:
            self._left, self._handed_over = None if is_starting else self._shot, 0.0
        if shot is not None and self._left is not None and self._handed_over + change < 1:
            self._handed_over += change
            shot = _between(self._left, shot, turn_between(self._left.hpr[0], shot.hpr[0]), self._handed_over)
        else:
            self._left = None
        self._shot = shot = shot or self._shot
        if shot is None or self.share == 0:
            return view
        # The way round is chosen once a blend, or it would flip as the two headings pass through opposite.
        turn = turn_between(view.hpr[0], shot.hpr[0])
        self._turn = turn if is_starting or self.share == 1 else self._turn + turn_between(self._turn, turn)
        return _between(view, shot, self._turn, self.share)


def _between(start: View, end: View, turn: float, share: float) -> View:
    weight, (heading, pitch, roll) = eased(share), start.hpr
    aim = heading + turn, pitch + turn_between(pitch, end.hpr[1]), roll + turn_between(roll, end.hpr[2])
    fov, focus, _ = lerp((start.fov, start.focus, 0.0), (end.fov, end.focus, 0.0), weight)
    return View(lerp(start.position, end.position, weight), lerp(start.hpr, aim, weight), fov, focus)
