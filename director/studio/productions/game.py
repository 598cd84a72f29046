"""A game in the studio. It runs in its own process, and every call to it is made from a thread of ours."""

from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from direct.showbase.ShowBase import ShowBase

from beats import RATE, Moment, Take, Verdict
from beats.tracebacks import describe_failure
from director.camera.view import View
from director.export.request import Request
from director.host.game import Game
from director.host.modules import judge_in_game
from director.host.protocol import Offsets, Picture
from director.host.source import parting
from director.host.takes import without_sound
from director.stage import Viewpoint
from director.stage.render.viewpoint import Vector
from director.studio.editor.marks import Shifted
from director.studio.overlays import TRAILS, Overlay, Plot
from director.studio.productions.game_controls import GameControls
from director.studio.productions.game_picture import GamePicture
from director.studio.productions.production import Lines, Played, Production, Rerun
from director.studio.reload.game_reloader import GameReloader
from director.studio.reload.jobs import Packed, export_game_take
from director.studio.reload.worker import in_a_thread
from director.studio.ui.widgets import Box
from media import Library, load_library

MOST_FRAMES_AT_ONCE = 8  # after that the game slows down, and does not skip
LIVE_HINT = "Playing. Esc pauses, and Shift+Esc sends Esc."
Shot = tuple[float, View | None, bool, Offsets]  # a tick, a view in place of the game's, a HUD or not, moved actors
Call = tuple[Callable[[], Any], Callable[[Any], object]]  # the work, and what to do with its result


class GameProduction(Production):
    live_label = "Play on"

    def __init__(self, base: ShowBase, game: Game) -> None:
        self.picture = GamePicture(base)
        self._controls = GameControls(base, self.picture)
        self._library = load_library()
        self._reloader = GameReloader(game)
        self.entry = game.launch.file
        self._calls: deque[Call] = deque()
        self._running: tuple[Future[Any], Callable[[Any], object]] | None = None
        self._wanted: Shot | None = None
        self._asked: Shot | None = None
        self._verdicts: list[Verdict] | None = None
        self._lines: Lines = ()
        self._owed = 0.0  # frames that live play is behind the clock
        self._played_from: int | None = None  # until the last frames of a live play have come in
        self._goes_live = False  # once the rerun is in
        self._parting = ""
        self._adopt(game)

    @property
    def take(self) -> Take:
        return self.game.take

    @property
    def library(self) -> Library:
        return self._library

    @property
    def files(self) -> frozenset[Path]:
        return self._reloader.watcher.files

    @property
    def verdicts(self) -> list[Verdict] | None:
        return self._verdicts

    @property
    def activity(self) -> str:
        return "Running the game again…" if self._reloader.is_busy else LIVE_HINT if self.is_live else ""

    @property
    def is_drawn(self) -> bool:
        """Whether the picture is the one that was last asked for."""
        return self._wanted == self._asked and self._running is None

    def additions(self) -> tuple[list[Overlay], list[Plot]]:
        return [TRAILS], []

    def update(self, seconds: float, tick: float) -> Rerun | Played | None:
        if self._reloader.trial.by_others(self._reloader.watcher.saved()):
            self.reload()
        self._finish_call()
        if self.is_live and (self._controls.wants_pause or self.game.ending is not None):
            self._pause()
        self._owed = min(self._owed + seconds * RATE, MOST_FRAMES_AT_ONCE) if self.is_live else 0.0
        last = self.take.ticks - 1  # frames come in bursts, and the sound must not
        self.heard_tick = min(max(self.heard_tick + seconds * RATE, last - 2 * MOST_FRAMES_AT_ONCE), last)
        start = self._played_from
        if start is not None and not self.is_live and self._running is None:
            self._played_from = None
            self._after_play()
        self._begin_call()
        if start is not None:
            return Played(start, is_over=self._played_from is None)
        if (fresh := self._reloader.poll()) is None:
            return None
        old = self.game
        self._adopt(fresh)
        old.close()
        difference = None if self._reloader.was_own_edit else parting(old.take, fresh.take)
        self._parting = "" if difference is None else f"Compared with before the edit: {difference}"
        self._note_status()
        if self._goes_live and fresh.ending is None:
            self.go_live(fresh.ticks)
        return Rerun(old.take)

    def reload(self, answers: list[str] | None = None) -> None:
        self._pause()
        self._goes_live = False
        self._reloader.start(self.game, self.branches, answers=answers)

    def try_out(self, drafts: Mapping[Path, bytes], settle: Callable[[str | None], None]) -> None:
        self._reloader.trial.begin(drafts, settle)
        self.reload()

    def follow_answers(self, answers: list[str]) -> None:
        self.reload(answers)

    def go_live(self, tick: int) -> None:
        """It goes on from the end. A game that has ended is first played again as far as `tick`."""
        if self._reloader.is_busy or self.is_live:
            return
        if self.game.ending is not None:
            self._goes_live = True
            self._reloader.start(self.game, self.branches, until=tick + 1)
            return
        self.is_live, self.problem, self._parting, self._played_from = True, None, "", self.take.ticks
        self._controls.begin(self.game.inputs)
        self._note_status()

    def show(self, moment: Moment, box: Box, camera: str | Viewpoint, lines: Lines, *, has_hud: bool) -> None:
        view = None if isinstance(camera, str) else View(camera.eye, (*map(float, camera.hpr),), camera.fov)  # type: ignore[arg-type]
        moved = (
            tuple((actor, tuple(by.tolist())) for actor, by in moment.moved.items())
            if isinstance(moment, Shifted)
            else ()
        )
        self._wanted, self._lines = (max(moment.exact_tick, self.first_tick), view, has_hud, moved), lines
        self.picture.place(box)
        self._begin_call()
        self.hold()

    def hold(self) -> None:
        self.picture.paint(self._lines)

    def project(self, point: Vector) -> tuple[float, float] | None:
        return self.picture.project(point)

    def ray(self, x: float, y: float) -> tuple[Vector, Vector]:
        return self.picture.ray(x, y)

    def frame_in(self, box: Box) -> Box:
        return self.picture.frame

    def pick(self, x: float, y: float, picked: Callable[[str], object]) -> None:
        across, down = self.picture.fractions_at(self.picture.box.left + x, self.picture.box.top + y)
        if self._wanted is not None and 0 <= across <= 1 and 0 <= down <= 1:
            tick, view, *_ = self._wanted
            self._calls.append((partial(self.game.pick, tick, across, down, view), lambda name: name and picked(name)))

    def export_job(self, request: Request | Path) -> tuple[Any, ...]:
        return export_game_take, self.game.launch, Packed.of(self.take), request

    def close(self) -> None:
        self._controls.close()
        self._reloader.close()
        self.game.close()
        self._apply_changes()

    def _adopt(self, game: Game) -> None:
        self.game, self._running, self._asked = game, None, None
        self._changes: SimpleQueue[Callable[[], None]] = SimpleQueue()
        game.deliver = self._changes.put
        self._calls.clear()
        self.problem = None
        self._after_play()

    def _pause(self) -> None:
        self.is_live = False
        self._controls.end()

    def _after_play(self) -> None:
        game, self._verdicts = self.game, None
        if game.ending is not None:
            self.problem = f"{game.ending.message}\nF plays on from the playhead."
        if game.is_running:
            self._calls.append((partial(game.run, judge_in_game, without_sound(game.take)), self._set_verdicts))
        else:
            self._verdicts = []
        self._note_status()

    def _set_verdicts(self, verdicts: list[Verdict]) -> None:
        self._verdicts = verdicts

    def _note_status(self) -> None:
        status = self.game.status
        self.first_tick, self.is_y_up = status.first_kept, status.is_y_up
        forgotten = f"The frames before {status.first_kept / RATE:.1f} s are no longer in the history."
        self.notices = [*filter(None, [self._parting]), *self.game.notices, *[forgotten] * bool(status.first_kept)]
        self._reloader.watch(self.game)

    def _begin_call(self) -> None:
        if self._running is not None:
            return
        call: Call
        if self.is_live:
            if self._owed < 1:
                return
            frames, self._owed, self._asked = int(self._owed), self._owed % 1, None
            call = (
                partial(_play, self.game, frames, self._controls.collect(self.game.status.holds_pointer)),
                self._shown,
            )
        elif self._played_from is None and self._wanted is not None and self._wanted != self._asked:
            self._asked = self._wanted
            call = partial(_draw, self.game, *self._wanted), self._shown
        elif self._calls:
            call = self._calls.popleft()
        else:
            return
        self._running = in_a_thread(call[0]), call[1]

    def _finish_call(self) -> None:
        if self._running is not None and self._running[0].done():
            (job, then), self._running = self._running, None
            self._apply_changes()
            self._note_status()
            if error := job.exception():
                self._pause()
                self.problem = describe_failure(error)
            else:
                then(job.result())

    def _apply_changes(self) -> None:
        while not self._changes.empty():
            self._changes.get()()

    def _shown(self, picture: Picture | None) -> None:
        if picture is not None:
            self.picture.show(picture)


def _play(game: Game, frames: int, events: list[Any]) -> Picture | None:
    game.send(events)
    game.advance(frames)
    return None if game.ending else _draw(game, game.ticks - 1, None, True)


def _draw(game: Game, tick: float, view: View | None, has_hud: bool, moved: Offsets = ()) -> Picture | None:
    return None if game.status.size is None else game.picture(tick, view, has_hud=has_hud, moved=moved)
