"""Lends a game's camera to the rig for the time that it takes to draw a frame, and then puts it back.

The game's own tasks therefore always find `camera`, `cam` and the lens as they left them, whichever they place.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from panda3d.core import (
    AsyncTask,
    CS_zup_right,
    Lens,
    NodePath,
    PerspectiveLens,
    TransformState,
    get_default_coordinate_system,
)

from beats import Sequencer, StoryError
from director.camera.rig.rig import CameraRig
from director.camera.rig.subjects import Subjects
from director.camera.subject import Subject
from director.camera.view import DEFAULT_FOV, View, half_frame
from director.camera.walls.rays import RayCast, ray_cast

if TYPE_CHECKING:
    from direct.showbase.ShowBase import ShowBase
    from direct.task.Task import Task

DIRECT_SORT, PUT_BACK_SORT = 49, -1000  # just before Panda3D draws; before anything of the next frame
NEAR_IN_MARGINS = 0.35  # the near plane's distance, so that its corners stay inside the walls' margin
NEAREST = 1e-3  # an orthographic lens may have a near plane of 0 or less, and a perspective one may not
DEPTH_RANGE = 1e7  # the most that the far plane's distance may be of the near one's


class _Loan(NamedTuple):
    """The game's transform and lens, and those that stand in for them."""

    cam: NodePath[Any]
    own_transform: TransformState
    own_lens: Lens
    transform: TransformState
    lens: Lens


class GameCamera:
    """The rig's `Location` in a host game."""

    _borrower: ClassVar[GameCamera | None] = None  # the one that has the camera, if a game has attached twice

    def __init__(
        self,
        base: ShowBase,
        sequencer: Sequencer[Any],
        rig: CameraRig,
        walls: Any,
        hands_on: Callable[[], object] | None,
    ) -> None:
        self.rig, self._base, self._sequencer, self._hands_on = rig, base, sequencer, hands_on
        self._is_z_up = get_default_coordinate_system() == CS_zup_right
        beats = (beat for sequence in sequencer.sequences.values() for beat in sequence.beats)
        if not self._is_z_up and (filmed := next((beat for beat in beats if beat.shot is not None), None)):
            raise StoryError(f"Beat {filmed.name!r} has a shot, but the rig needs Z to be up, and here it is not.")
        self.set_walls(walls)
        self._subjects = Subjects()
        self._subjects.measure(sequencer.actors)
        self._loan: _Loan | None = None
        self._stand_in: tuple[object, Lens] | None = None  # the last lens that was made, and what it was made from
        self._shown: tuple[View, int] | None = None  # the last directed view, and the count of cuts up to it
        self._tasks: list[AsyncTask] = []
        self._is_closed = False
        sequencer.after_tick.append(self._tick)
        sequencer.on_restore(self._cut)
        for name in rig.shakes:
            sequencer.on(name, rig.hear)

    def set_walls(self, walls: Any) -> None:
        self.walls: RayCast | None = None if walls is None else ray_cast(walls, self._not_walls)
        self._sequencer.characters.ground = self.walls

    def subject(self, name: str) -> Subject | None:
        actor = self._sequencer.actors.get(name) if self._is_z_up else None  # with no subject, nothing is filmed
        self._subjects.forget_departed(self._sequencer.actors)
        return self._subjects.of(name, actor, self._base.render)

    def players_view(self) -> View:
        cam, loan = self._base.cam, self._loan
        if not cam:  # a game with no window
            return View((0.0, 0.0, 0.0), (0.0, 0.0, 0.0))
        transform, lens = cam.get_transform(self._base.render), cam.node().get_lens()
        if loan is not None:  # asked between two frames
            transform, lens = (
                cam.get_parent().get_transform(self._base.render).compose(loan.own_transform),
                loan.own_lens,
            )
        (x, y, z), (heading, pitch, roll) = transform.get_pos(), transform.get_hpr()
        return View((x, y, z), (heading, pitch, roll), min(lens.get_fov()) if lens.is_perspective() else DEFAULT_FOV)

    def channels(self) -> dict[str, Any]:
        """The view of the last frame that was drawn."""
        view, cuts = self._shown or (self.players_view(), self.rig.director.takeover.cuts)
        return {"camera.position": view.position, "camera.hpr": view.hpr, "camera.fov": view.fov, "camera.cuts": cuts}

    def wake_if_needed(self) -> None:
        """The camera's two tasks exist only while the rig has something to add, so an idle game pays nothing."""
        if not self._tasks and not self._is_closed and self.rig.is_active(self._sequencer):
            add = self._base.taskMgr.add
            self._tasks = [
                add(self._direct_frame, "director-camera", sort=DIRECT_SORT, priority=-1000),
                add(self._put_back_frame, "director-camera-back", sort=PUT_BACK_SORT),
            ]

    def direct(self) -> bool:
        """Pose the camera for this frame. Returns whether the rig had anything to add."""
        self.put_back()
        rig, cam = self.rig, self._base.cam
        if not rig.is_active(self._sequencer):
            rig.rest()
            self._shown = None
            return False
        if (other := GameCamera._borrower) is not None:  # two loans would each take the other's view for the game's
            other.put_back()
        view = rig.update(self._sequencer, self, bool(self._hands_on and self._hands_on()))
        self._shown = view, rig.director.takeover.cuts
        if cam:
            own_transform, own_lens = cam.get_transform(), cam.node().get_lens()
            cam.set_pos_hpr(self._base.render, view.position, view.hpr)
            lens = self._lens_for(view, own_lens, cam) if rig.share else own_lens
            cam.node().set_lens(lens)
            self._loan = _Loan(cam, own_transform, own_lens, cam.get_transform(), lens)
            GameCamera._borrower = self
        return True

    def put_back(self) -> None:
        """What the game has itself replaced since the frame was drawn is left as it is."""
        loan, self._loan = self._loan, None
        if GameCamera._borrower is self:
            GameCamera._borrower = None
        if loan is not None and not loan.cam.is_empty():
            if loan.cam.get_transform() == loan.transform:
                loan.cam.set_transform(loan.own_transform)
            if loan.cam.node().get_lens().this == loan.lens.this:  # type: ignore[attr-defined]
                loan.cam.node().set_lens(loan.own_lens)

    def close(self) -> None:
        self._is_closed = True
        self._sleep()
        self.put_back()

    def _lens_for(self, view: View, own: Lens, cam: NodePath[Any]) -> Lens:
        """A copy of the game's lens with the view's field, and a near plane that suits a close-up."""
        margin = self.rig.director.walls.margin_for(self.rig.tether or Subject(view.position))
        near = min(own.get_near(), NEAR_IN_MARGINS * margin / cam.get_sx(self._base.render))
        wanted = own.this, own.get_last_change().seq, view.fov, near  # type: ignore[attr-defined]
        if self._stand_in is not None and self._stand_in[0] == wanted:
            return self._stand_in[1]
        lens = own.make_copy() if own.is_perspective() else PerspectiveLens()
        aspect, half = own.get_aspect_ratio(), half_frame(view.fov)
        sides = half * max(aspect, 1.0), half / min(aspect, 1.0)
        lens.set_fov(*(2 * math.degrees(math.atan(side)) for side in sides))
        lens.set_near_far(max(near, NEAREST), min(lens.get_far(), max(near, NEAREST) * DEPTH_RANGE))
        self._stand_in = wanted, lens
        return lens

    def _not_walls(self) -> list[Any]:
        return [*self._sequencer.actors.values(), self._base.camera]

    def _tick(self) -> None:
        if not self._is_closed:
            self.rig.tick(self._sequencer, self)

    def _cut(self) -> None:
        if not self._is_closed:
            self.rig.cut(self._sequencer, self)

    def _direct_frame(self, task: Task) -> int:
        if not self.direct():
            self._sleep()
        return task.cont

    def _put_back_frame(self, task: Task) -> int:
        self.put_back()
        return task.cont

    def _sleep(self) -> None:
        for task in self._tasks:
            task.remove()
        self._tasks = []
