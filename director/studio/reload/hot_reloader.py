"""Keeps the studio's take in step with the scene's files, its seed and its pilot."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from beats import Take, Verdict
from beats.tracebacks import describe_failure
from director.overrides import Overrides
from director.source import Source
from director.studio.overlays import additions_of
from director.studio.reload.jobs import Judged, Packed, judge_take, retake
from director.studio.reload.sources import Watcher, forget_scene_modules, may_change, scene_modules
from director.studio.reload.trial import Trial
from director.studio.reload.worker import Failure, WorkerProcess, in_a_thread


@dataclass(frozen=True)
class Reloaded:
    source: Source
    has_new_look: bool


class HotReloader:
    """Call `poll` once a frame. `source` is always the last good one, with its scene, library and take loaded."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.wanted = replace(source)  # the seed and pilot last asked for
        self.verdicts: list[Verdict] | None = None  # None until they are in
        self.problem: str | None = None
        self.is_busy = False
        self.is_flown = False
        self.branches: Mapping[tuple[str, str], int] = {}  # that are forced
        self._trial = Trial()
        self._opened = source.take if source.is_take else None
        self._saved: set[Path] = set()  # since the last good take
        self._loading: Future[Reloaded] | None = None
        self._child = WorkerProcess()
        self._spare: WorkerProcess | None = None  # started ahead of the next job
        self._modules = scene_modules()
        self._watcher = Watcher(self._files())
        self._child.start(judge_take, replace(source), Packed.of(source.take))

    def change(self, **options: Any) -> None:
        """Simulate again, optionally with another `seed` or `pilot`. Controls that were flown by hand are dropped."""
        self.wanted, self.is_flown = replace(self.wanted, **options), False
        self._retake()

    @property
    def files(self) -> frozenset[Path]:
        return self._watcher.files

    def reload(self) -> None:
        """Read every source file again, as if each had been saved."""
        self._saved |= self.files
        self._retake()

    def try_out(self, drafts: Mapping[Path, bytes], settle: Callable[[str | None], None]) -> None:
        self._trial.begin(drafts, settle)
        self._saved |= drafts.keys()
        self._retake()

    def keep_flown(self, take: Take) -> None:
        """Keep this take's controls, so that they are replayed whenever a file is saved."""
        self.source.take, self.is_flown, self.is_busy, self.verdicts = take, True, False, None
        self.wanted, self._loading = replace(self.source), None
        self._start(judge_take, replace(self.source), Packed.of(take))

    def poll(self) -> Reloaded | None:
        """Return the reloaded source in the frame when it becomes ready, and None otherwise."""
        if saved := self._trial.by_others(self._watcher.saved()):
            self._saved |= saved
            self._retake()
        if self._loading is not None:
            return self._adopt(self._loading) if self._loading.done() else None
        for message in self._child.messages():
            if isinstance(message, Failure) and self._trial.drafts:
                self._trial.end(message.message)
                self.is_busy = False
                if self.verdicts is None:  # the trial interrupted the judging
                    self._start(judge_take, replace(self.source), Packed.of(self.source.take))
                break
            if isinstance(message, Failure):
                self.problem, self.is_busy, self.verdicts = message.message, False, self.verdicts or []
                self._watcher.add(message.files)
            elif isinstance(message, Judged):
                self.verdicts = message.verdicts
                self._watcher.add(message.files)
            elif isinstance(message, Packed):
                if self._trial.end(None):
                    self._load(message)
                else:
                    self._retake()
                break
        if self._child.is_finished and self._spare is None:  # not sooner, since it would take a core from the job
            self._spare = WorkerProcess()
        return None

    def close(self) -> None:
        self._trial.see_through(self.poll)
        self._watcher.close()
        for stopping in [child.cancel() for child in (self._child, self._spare) if child]:
            stopping.join()

    def _retake(self) -> None:
        wanted, old = replace(self.wanted), self.source
        if not self._has_new_sounds:
            wanted.clips = old.clips
        self.is_busy, self._loading = True, None
        kept = old.take if self.is_flown else self._opened
        self._start(retake, wanted, kept and Packed.of(kept), Overrides(self._trial.drafts, dict(self.branches)))

    def _start(self, job: Any, *arguments: object) -> None:
        self._child.cancel()
        self._child, self._spare = self._spare or WorkerProcess(), None
        self._child.start(job, *arguments)

    @property
    def _has_new_sounds(self) -> bool:
        is_manifest_saved = self.source.media is not None and self.source.media.resolve() in self._saved
        return is_manifest_saved or may_change(self.source.scene.sounds, self._saved, self._modules)

    def _load(self, packed: Packed) -> None:
        old, wanted, is_edited = self.source, self.wanted, bool(self._saved)
        has_new_sounds, has_new_look = self._has_new_sounds, may_change(old.scene.look, self._saved, self._modules)

        def load() -> Reloaded:
            if is_edited:
                forget_scene_modules()
            fresh = wanted.with_take(packed.unpacked())
            fresh.library = fresh.library if has_new_sounds else old.library
            fresh.scene.load("look")
            additions_of(fresh.scene)
            return Reloaded(fresh, has_new_look)

        self._loading = in_a_thread(load)

    def _adopt(self, loading: Future[Reloaded]) -> Reloaded | None:
        self._loading, self.is_busy = None, False
        if error := loading.exception():
            self.problem = describe_failure(error)
            self._start(judge_take, replace(self.source), Packed.of(self.source.take))  # not the take that failed
            return None
        self.source, self.problem, self.verdicts, self._saved = loading.result().source, None, None, set()
        self._modules |= scene_modules()
        self._watcher.add(self._files())
        return loading.result()

    def _files(self) -> set[Path]:
        return {*self._modules.values(), *([self.source.media.resolve()] if self.source.media else [])}
