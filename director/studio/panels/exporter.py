"""The export dialog, and the export that runs in the background."""

import os
from pathlib import Path

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from beats import DirectorError, Moment
from beats.files import require_writable
from director.export.frames import read_rate, read_size
from director.export.request import FILM_RATE, FULL_SIZE, GIF_RATE, SMALL_SIZE, Request
from director.stage.render.quality import LEVELS
from director.studio.model.transport import Transport
from director.studio.productions.production import Production
from director.studio.reload.worker import Failure, WorkerProcess
from director.studio.ui import theme
from director.studio.ui.widgets import button, choice, em, entry, font, text

DIALOG = "Export"
FILM, GIF, STILL, SHEET, TAKE = "MP4 with sound", "GIF", "PNG frame", "Contact sheet", "Take"
ENDINGS = {
    FILM: ".mp4",
    GIF: ".gif",
    STILL: ".png",
    "PNG sequence": "_#####.png",
    SHEET: "_sheet.png",
    "WAV": ".wav",
    "SRT captions": ".srt",
    "OpenTimelineIO": ".otio",
    TAKE: ".take",
}
WHOLE, MARKED, BEAT = "Whole take", "Marked range", "This beat"


class Exporter:
    size: str
    fps: str

    def __init__(self) -> None:
        self.kind, self.range, self.stem, self.quality = FILM, WHOLE, "", "high"
        self._use_usual_settings()
        self.progress: float | None = None  # None while no export is going
        self.outcome = ""
        self.failure: str | None = None
        self._child: WorkerProcess | None = None
        self._is_wanted = False
        self._refusal = self._suggested = ""

    def open(self) -> None:
        self._is_wanted = self.progress is None

    def cancel(self) -> None:
        if self._child is not None:
            self._child.cancel()
        self._child, self.progress, self.outcome = None, None, "Export cancelled"

    def poll(self) -> None:
        for message in self._child.messages() if self._child else ():
            if isinstance(message, float):
                self.progress = message
            elif isinstance(message, Failure):
                self.progress, self.failure = None, f"The export failed. {message.message}"
            else:
                self.progress, self.outcome = None, f"Wrote {message}"

    def draw(self, production: Production, moment: Moment, transport: Transport, camera: str, has_hud: bool) -> None:
        if self._is_wanted:
            self._is_wanted, self._refusal = False, ""
            self.range = MARKED if transport.marked else WHOLE
            if self.stem == self._suggested:  # a name that was typed is kept
                self.stem = self._suggested = f"{moment.take.scene}_{moment.take.seed}"
            imgui.open_popup(DIALOG)
        imgui.set_next_window_pos(imgui.get_main_viewport().get_center(), pivot=(0.5, 0.75))
        imgui.set_next_window_size((em(28), 0))
        if not imgui.begin_popup(DIALOG):
            return
        spans = {WHOLE: None, **({MARKED: transport.marked} if transport.marked else {})}
        if moment.playing:
            spans[BEAT] = moment.playing[-1].beat.start, moment.playing[-1].beat.end
        path = self._draw_fields(list(spans), camera, production.has_quality)
        is_clicked = button(f"{icons.ICON_FA_FILE_EXPORT}  Export", is_on=True)
        imgui.same_line()
        if button("Cancel") or imgui.is_key_pressed(imgui.Key.escape):
            imgui.close_current_popup()
        elif is_clicked or imgui.is_key_pressed(imgui.Key.enter):
            try:
                self._start(production, self._request(path, moment, spans[self.range], camera, has_hud))
                imgui.close_current_popup()
            except DirectorError as error:
                self._refusal = str(error)
        imgui.end_popup()

    def _draw_fields(self, ranges: list[str], camera: str, has_quality: bool) -> Path:
        with font(theme.LARGE):
            text(DIALOG)
        imgui.spacing()
        before, self.kind = self.kind, choice("Format", self.kind, list(ENDINGS))
        if self.kind != before:
            self._use_usual_settings()
        ending = Path(f"a{ENDINGS[self.kind]}").suffix
        self.range = self.range if self.range in ranges else WHOLE
        if self.kind not in (STILL, TAKE):
            self.range = choice("Range", self.range, ranges)
        if ending in (".mp4", ".gif", ".png"):
            self.size = entry("Size", self.size)
            if has_quality:
                self.quality = choice("Quality", self.quality, list(LEVELS))
        if ending in (".mp4", ".gif", ".png", ".otio") and self.kind not in (STILL, SHEET):
            self.fps = entry("Frame rate", self.fps)
        self.stem = entry("Name", self.stem)
        path = Path(os.path.expanduser(self.stem.removesuffix(ending) + ENDINGS[self.kind]))  # noqa: PTH111
        imgui.spacing()
        text(f"Writes {path.absolute()}, from the {camera} camera.", theme.DIM, wraps=True)
        if os.path.lexists(path):
            text("That file exists, and will be replaced.", theme.CUE)
        if self._refusal:
            text(self._refusal, theme.BAD, wraps=True)
        imgui.spacing()
        return path

    def _use_usual_settings(self) -> None:
        self.size = "{}x{}".format(*SMALL_SIZE if self.kind in (GIF, SHEET) else FULL_SIZE)
        self.fps = str(GIF_RATE if self.kind == GIF else FILM_RATE)

    def _request(
        self, path: Path, moment: Moment, span: tuple[int, int] | None, camera: str, has_hud: bool
    ) -> Request | Path:
        if self.kind == TAKE:
            require_writable(path)
            return path
        start, stop = (f"{tick}t" for tick in span) if span and self.kind != STILL else (None, None)
        is_sheet_of_this_run = self.kind == SHEET and span is None and bool(moment.playing)
        return Request(
            path,
            at=f"{moment.exact_tick:f}t" if self.kind == STILL else None,
            start=start,
            stop=stop,
            run=moment.take.runs.index(moment.playing[0].run) if is_sheet_of_this_run else None,
            camera=camera,
            size=read_size(self.size),
            fps=read_rate(self.fps),
            quality=self.quality,
            is_sheet=self.kind == SHEET,
            has_hud=has_hud,
        )

    def _start(self, production: Production, request: Request | Path) -> None:
        self._child, self.progress, self.outcome = WorkerProcess(), 0.0, ""
        self._child.start(*production.export_job(request))
