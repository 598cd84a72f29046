"""Describes an export. Everything that can be checked without a take is checked here, before any slow work."""

from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from beats import DirectorError, Take, UnknownNameError, tick_of
from beats.files import require_writable
from beats.takes.times import beat_span, runs_by_preference
from director.export.frames import Frames
from director.export.images import NUMBER_FIELD
from director.stage.window import Size

FORMATS = (".png", ".mp4", ".gif", ".wav", ".srt", ".otio")
FULL_SIZE, SMALL_SIZE = (1280, 720), (640, 360)  # the second is for a GIF and for a sheet's frames
FILM_RATE, GIF_RATE = Fraction(30), Fraction(20)  # frames a second


@dataclass(frozen=True)
class Request:
    """`at`, `start` and `stop` are times as people type them. Omitted fields use the format's defaults."""

    path: Path
    beat: str | None = None
    at: str | None = None
    start: str | None = None
    stop: str | None = None
    run: int | None = None
    camera: str = "player"
    size: Size | None = None
    fps: Fraction | None = None
    quality: str = "high"
    is_sheet: bool = False
    has_hud: bool = True

    def __post_init__(self) -> None:
        if self.format not in FORMATS:
            unknown = UnknownNameError.among(FORMATS, "output format", self.format)
            raise DirectorError(f"The extension of {self.path} says what to write. {unknown}")
        if self.is_sheet and self.format != ".png":
            raise DirectorError(f"A sheet is a .png, not a {self.format}.")
        if self.at is not None and (self.format != ".png" or self.is_sheet or self.is_sequence or self.beat):
            raise DirectorError("--at picks the one frame of a .png. For a range use --beat, or --from and --to.")
        if self.format == ".mp4":
            from media.encode.mp4 import require_even  # which loads FFmpeg

            require_even(self.frame_size)
        require_writable(self.path)

    @property
    def format(self) -> str:
        return self.path.suffix.lower()

    @property
    def has_pictures(self) -> bool:
        return self.format in (".png", ".mp4", ".gif")

    @property
    def has_range(self) -> bool:
        return self.start is not None or self.stop is not None

    @property
    def is_sequence(self) -> bool:
        is_numbered = self.has_range or NUMBER_FIELD.search(self.path.stem) is not None
        return self.format == ".png" and is_numbered and not self.is_sheet

    @property
    def frame_size(self) -> Size:
        return self.size or (SMALL_SIZE if self.is_sheet or self.format == ".gif" else FULL_SIZE)

    def frames_of(self, take: Take) -> Frames:
        """Return the frames of the beat, or else the run, or else the take. `start` and `stop` move either end."""
        start: float = 0
        stop: float = take.ticks
        if self.beat is not None:
            beat = beat_span(take, self.beat, self.run)
            start, stop = beat.start, beat.end
        elif self.run is not None:
            run = take.runs[self.run_in(take)]
            start, stop = run.start, run.end
        start = start if self.start is None else tick_of(take, self.start, self.run)
        stop = stop if self.stop is None else tick_of(take, self.stop, self.run)
        if stop < start:
            raise DirectorError(f"The range ends at tick {stop:g}, before it starts at tick {start:g}.")
        return Frames(start, stop, self.fps or (GIF_RATE if self.format == ".gif" else FILM_RATE))

    def run_in(self, take: Take) -> int:
        """Return the index of the requested run, or else of the first to complete, or else of the first."""
        return runs_by_preference(take, self.run)[0]
