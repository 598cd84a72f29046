"""The studio's parts, and what they do to each other."""

from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager

from direct.showbase.ShowBase import ShowBase

from beats import Moment, Simulation
from beats.simulation.simulation import LARGEST_SEED
from beats.tracebacks import describe_failure
from director.play.autosave import Autosave
from director.play.game_window import GameWindow
from director.play.preferences import Preferences
from director.source import Source
from director.stage import Stage
from director.stage.audio_out import AudioOut
from director.stage.render.viewpoint import channel_prefix
from director.studio.model.flight import simulation_at
from director.studio.model.lanes import Lanes
from director.studio.model.story_position import StoryPosition
from director.studio.model.transport import Transport
from director.studio.overlays import additions_of
from director.studio.panels import keys
from director.studio.panels.exporter import Exporter
from director.studio.panels.layout import draw_window
from director.studio.panels.plots import Plots
from director.studio.panels.timeline import Timeline
from director.studio.panels.viewport import Viewport
from director.studio.reload.hot_reloader import HotReloader, Reloaded
from director.studio.reload.worker import in_a_thread
from director.studio.ui.backend import start_imgui


class Studio:
    """Call `frame` once a frame, and `close` at the end."""

    transport: Transport
    timeline: Timeline
    viewport: Viewport
    exporter: Exporter
    preferences: Preferences
    _autosave: Autosave  # of the flight

    def __init__(self, base: ShowBase, audio: AudioOut, source: Source, transport: Transport, quality: str) -> None:
        self.base, self.audio, self.transport, self._quality = base, audio, transport, quality
        self.preferences = Preferences()
        self.stage = self._new_stage(source)
        overlays, plots = additions_of(source.scene)
        self.viewport, self.plots = Viewport(source.take, overlays), Plots(source.take, plots)
        self.timeline = Timeline(Lanes(source.take, source.library), transport)
        self.exporter = Exporter()
        self.game_window: GameWindow | None = None  # while flying
        self.shows_help = False
        self._replaying: Future[Simulation] | None = None
        start_imgui(base)
        self.reloader = HotReloader(source)

    @property
    def source(self) -> Source:
        return self.reloader.source

    @property
    def moment(self) -> Moment:
        return self.source.take.at(self.transport.tick)

    @property
    def activity(self) -> str:
        return "Replaying to the playhead…" if self._replaying else "Simulating…" if self.reloader.is_busy else ""

    def frame(self, seconds: float) -> bool:
        """Says whether the picture moved."""
        if self.game_window is not None:
            return self._fly_frame(self.game_window, seconds)
        self._take_in_results()
        with self.showing_errors():
            keys.obey_keys(self)
        self.transport.advance(seconds)
        with self.showing_errors():
            self._sound()
        self.viewport.pace(self.stage, seconds)
        draw_window(self)
        return self.viewport.has_moved

    def close(self) -> None:
        self.exporter.cancel()
        self.reloader.close()
        if self.game_window is not None:
            self._autosave.close()

    def jump_by_beat(self, way: int) -> None:
        self.transport.jump(self.timeline.lanes.beat_stops, way)

    def jump_by_cue(self, way: int) -> None:
        self.transport.jump(self.timeline.lanes.cue_stops, way)

    def loop_beat(self) -> None:
        if playing := self.moment.playing:
            self.transport.loop(playing[-1].beat.start, playing[-1].beat.end)

    def next_camera(self) -> None:
        cameras = self.viewport.cameras
        self.viewport.choose(cameras[(cameras.index(self.viewport.camera) + 1) % len(cameras)], self.moment)

    def toggle_help(self) -> None:
        self.shows_help = not self.shows_help

    def change_seed(self, typed: str) -> None:
        if typed.isdecimal() and float(typed) <= LARGEST_SEED:
            self.reloader.change(seed=int(typed))
        else:
            self.reloader.problem = f"A seed is a whole number from 0 to {LARGEST_SEED}, not {typed!r}."

    def fly(self) -> None:
        if not self.activity:
            self.transport.pause()
            scene, take, tick = self.source.scene, self.source.take, int(self.transport.tick)
            self._replaying = in_a_thread(lambda: simulation_at(scene, take, tick))

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        """The scene's own code runs in here, and a mistake in it must not close the window."""
        try:
            yield
        except Exception as error:
            self.reloader.problem = describe_failure(error)

    def _take_in_results(self) -> None:
        self.exporter.poll()
        if self.exporter.failure:
            self.reloader.problem, self.exporter.failure = self.exporter.failure, None
        with self.showing_errors():
            if self._replaying is None:
                old = self.source
                if retuned := self.reloader.poll():
                    self._adopt(retuned, old)
            elif self._replaying.done():
                replayed, self._replaying = self._replaying, None
                self._take_off(replayed.result())

    def _adopt(self, retuned: Reloaded, old: Source) -> None:
        source, transport = retuned.source, self.transport
        transport.ticks = source.take.ticks
        if transport.marked:
            start, stop = transport.marked
            places = StoryPosition.of(old.take, start), StoryPosition.of(old.take, stop, is_an_end=True)
            transport.mark(*(round(place.tick_in(source.take)) for place in places))
        transport.seek(StoryPosition.of(old.take, transport.tick).tick_in(source.take))
        self._show_take()
        if source.library is not old.library:
            self.audio.use(source.library)
        self.stage.scene, self.stage.library = source.scene, source.library
        if retuned.has_new_look:
            fresh = self._new_stage(source)
            self.stage.close()
            self.stage = fresh

    def _new_stage(self, source: Source) -> Stage:
        """One whose look has drawn once, so that a broken look never replaces a good one."""
        with ExitStack() as on_failure:
            stage = Stage(self.base, source.scene, source.take, self._quality, source.library)
            on_failure.callback(stage.close)
            stage.show(source.take.at(self.transport.tick))
            on_failure.pop_all()
        return stage

    def _show_take(self) -> None:
        take = self.source.take
        self.timeline.show(Lanes(take, self.source.library))
        overlays, plots = additions_of(self.source.scene)
        self.viewport.show(take, overlays)
        self.plots.show(take, plots)

    def _take_off(self, simulation: Simulation) -> None:
        scene, snapshot = self.source.scene, simulation.snapshot()
        self._autosave = Autosave(self.source)
        self.game_window = GameWindow(
            self.base, lambda: Simulation.resume(scene, snapshot), self.preferences, leave_label="Back to the timeline"
        )
        self.stage.viewport, self.stage.shows_hud = None, True
        self.transport.seek(simulation.tick)

    def _fly_frame(self, game_window: GameWindow, seconds: float) -> bool:
        is_over = True
        with self.showing_errors():
            game_window.frame(seconds, self.stage, self.audio)
            self._autosave.note(game_window.game.simulation.take)
            is_over = game_window.is_left
        if is_over:
            game_window.close()
            self.game_window, take = None, game_window.game.simulation.take
            self.reloader.keep_flown(take)
            self.transport.ticks, self.transport.is_looping = take.ticks, False
            self.transport.mark(int(self.transport.tick), take.ticks)
            self._show_take()
            self.timeline.zoom.frame(0, take.ticks)
            with self.showing_errors():
                self._autosave.close()
        return not game_window.is_paused

    def _sound(self) -> None:
        transport, audio = self.transport, self.audio
        audio.volume, audio.muted = self.preferences.volume, self.preferences.is_muted
        speed = transport.speed if transport.direction > 0 else 0.0
        audio.update(self.source.take, transport.tick, speed, channel_prefix(self.viewport.scene_camera))
