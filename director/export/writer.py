"""Carries out a request on a take."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial

from panda3d.core import TexturePool
from PIL import Image

from beats import RATE, DirectorError, Scene, Take, tick_of
from beats.arrays import Array
from beats.files import note_inputs
from beats.takes.times import beat_span
from director.export import images, sheet
from director.export.frames import Frames
from director.export.request import Request
from director.export.subtitles import write_subtitles
from director.export.thumbnails import telling_ticks
from director.host.lines import transmissions_in
from director.stage import Stage, open_offscreen
from director.stage.render.viewpoint import channel_prefix, view_of
from director.stage.text.library_fonts import fonts_for
from media import Library, Mixer, write_wav

MOST_FRAMES = 1_500_000  # the longest take at 60 frames a second has fewer

FractionCallback = Callable[[float], object]  # told the share that is done, 0 to 1
Draw = Callable[[Sequence[float]], Generator[Array, None, None]]  # gives the picture at each tick


def ignore_progress(share: float) -> None:
    pass


def export(
    request: Request, scene: Scene, take: Take, library: Library, progress: FractionCallback = ignore_progress
) -> str:
    """Write what `request` asks for, and return a short description of what was written."""
    view_of(take.at(0), request.camera)  # refuses an unknown camera, also for sound alone
    sounds = library.sounds  # a file that this export happens not to play is an input too
    played = [*(each.sound for each in sounds.effects), *(each.sound for each in sounds.loops)]
    note_inputs([*(line.file for line in sounds.lines.values()), *(each for each in played if not callable(each))])
    return write(
        request, take, library, partial(draw_frames, request, scene, take, library, progress=progress), progress
    )


def write(request: Request, take: Take, library: Library, draw: Draw, progress: FractionCallback) -> str:
    """The same, for a take whose pictures `draw` gives."""
    writer = _Writer(request, take, library, draw, progress)
    if request.is_sheet:
        return writer.sheet()
    if request.format == ".png":
        return writer.sequence() if request.is_sequence else writer.still()
    words = f"{request.path}: {writer.frames.start / RATE:.2f} s to {writer.frames.stop / RATE:.2f} s"
    if request.format == ".otio":
        return words + writer.otio()
    {".mp4": writer.mp4, ".gif": writer.gif, ".wav": writer.wav, ".srt": writer.srt}[request.format]()
    return words


def draw_frames(
    request: Request,
    scene: Scene,
    take: Take,
    library: Library,
    ticks: Sequence[float],
    progress: FractionCallback = ignore_progress,
) -> Generator[Array, None, None]:
    """Yield the picture at each tick. The offscreen buffer is held until the generator ends or is closed."""
    base = open_offscreen(request.frame_size)
    try:
        stage = Stage(base, scene, take, request.quality, library)
        stage.shows_hud = request.has_hud
        for index, tick in enumerate(ticks):
            progress(index / len(ticks))
            stage.show(take.at(tick), request.camera)
            if index == 0:
                note_inputs(texture.get_fullpath().to_os_specific() for texture in TexturePool.find_all_textures())
            yield stage.grab()
    finally:
        base.destroy()


class _Writer:
    def __init__(self, request: Request, take: Take, library: Library, draw: Draw, progress: FractionCallback) -> None:
        self.request, self.take, self.library, self._draw, self.progress = request, take, library, draw, progress
        self.frames: Frames = request.frames_of(take)

    def still(self) -> str:
        request, take = self.request, self.take
        if request.at is not None:
            tick = tick_of(take, request.at, request.run)
        elif request.beat is not None:
            beat = beat_span(take, request.beat, request.run)
            run = next(index for index, run in enumerate(take.runs) if run.beat(beat.name) is beat)
            tick = telling_ticks(take, run)[take.runs[run].beats.index(beat)]
        else:
            tick = telling_ticks(take, request.run_in(take))[-1] if take.runs else take.ticks // 2
        (pixels,) = self._draw([tick])
        images.write_png(request.path, Image.fromarray(pixels))
        return f"{request.path}: tick {tick:g}, {tick / RATE:.2f} s"

    def sheet(self) -> str:
        request, take = self.request, self.take
        if request.beat is not None or request.has_range or not take.runs:
            tiles = sheet.even_tiles(take, self.frames.start, self.frames.stop)
        else:
            tiles = sheet.beat_tiles(take, request.run_in(take))
        sheet.require_sheet_fits(len(tiles), request.frame_size)
        with closing(self._draw([tile.tick for tile in tiles])) as drawn:
            images.write_png(
                request.path, sheet.contact_sheet(tiles, drawn, request.frame_size, fonts_for(self.library))
            )
        return f"{request.path}: {len(tiles)} frames"

    def sequence(self) -> str:
        numbers, path_of = self.frames.numbers, images.numbered(self.request.path)
        with closing(self._draw(self._ticks())) as drawn:
            for number, pixels in zip(numbers, drawn, strict=True):
                images.write_png(path_of(number), Image.fromarray(pixels))
        return f"{path_of(numbers[0])} to {path_of(numbers[-1]).name}: {len(numbers)} frames"

    def mp4(self) -> None:
        from media import write_mp4

        ticks, size, fps = self._ticks(), self.request.frame_size, float(self.frames.fps)
        with closing(self._draw(ticks)) as drawn:
            write_mp4(self.request.path, drawn, size=size, fps=fps, mixer=self._mixer(), start=ticks[0])

    def gif(self) -> None:
        ticks = self._ticks()
        images.require_gif_fits(len(ticks), self.request.frame_size, self.frames.fps)
        with closing(self._draw(ticks)) as drawn:
            images.write_gif(self.request.path, drawn, self.frames.fps)

    def wav(self) -> None:
        start, stop = self.frames.start, self.frames.stop
        write_wav(self.request.path, self._mixer(), start, stop, lambda done: self.progress(done / (stop - start)))

    def srt(self) -> None:
        transmissions = transmissions_in(self.take, self.library)
        write_subtitles(self.request.path, transmissions, self.frames.start, self.frames.stop)

    def otio(self) -> str:
        from director.export.editorial import write_timeline
        from director.export.film import film_beside

        film = film_beside(self.request.path, self.take, self.frames, is_rate_given=self.request.fps is not None)
        self.frames = replace(self.frames, fps=film.fps) if film else self.frames
        self._ticks()
        write_timeline(self.request.path, self.take, self.frames, film)
        return f", with the film {film.path.name}" if film else ""

    def _mixer(self) -> Mixer:
        return Mixer(self.take, self.library, channel_prefix(self.request.camera))

    def _ticks(self) -> list[float]:
        frames = self.frames
        if not frames.numbers:
            raise DirectorError(
                f"No frame falls from tick {frames.start:g} to {frames.stop:g} at {frames.fps} a second."
            )
        if len(frames.numbers) > MOST_FRAMES:
            raise DirectorError(f"An export has at most {MOST_FRAMES} frames, not {len(frames.numbers)}. Lower --fps.")
        return [frames.tick_of(number) for number in frames.numbers]
