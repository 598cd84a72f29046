"""The fonts that are installed on this machine, and which of them suit the HUD best."""

import os
import sys
from functools import cache
from pathlib import Path

import uharfbuzz as hb

from director.stage.text.face import BOLD, Face, read_faces
from media.clips.manifest import FONT_SUFFIXES

# Chinese, Japanese and Korean share characters, and each draws them in its own way.
FAMILIES_BY_LANGUAGE = {
    "ja": ("Noto Sans CJK JP", "Noto Sans JP", "Hiragino Sans", "Yu Gothic", "Meiryo"),
    "ko": ("Noto Sans CJK KR", "Noto Sans KR", "Apple SD Gothic Neo", "Malgun Gothic"),
    "zh": ("Noto Sans CJK SC", "Noto Sans SC", "PingFang SC", "Hiragino Sans GB", "Microsoft YaHei"),
}
PLAIN_FAMILIES = ("Noto Sans", "Segoe UI", "Leelawadee", "Nirmala", "Geeza", "Thonburi", "Arial", "DejaVu Sans")
ORNATE_WORDS = ("mono", "serif", "math", "display", "symbol")
PLACEHOLDER_FAMILY = "lastresort"  # macOS has a font that draws a box for every character


def font_folders() -> list[Path]:
    if sys.platform == "win32":
        system, user = os.environ.get("WINDIR", "C:/Windows"), os.environ.get("LOCALAPPDATA", "")
        return [Path(system, "Fonts"), Path(user, "Microsoft/Windows/Fonts")]
    if sys.platform == "darwin":
        return [Path("/System/Library/Fonts"), Path("/Library/Fonts"), Path.home() / "Library/Fonts"]
    shared = os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share"
    own = os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share"
    return [*(Path(folder, "fonts") for folder in (own, *shared.split(":")) if folder), Path.home() / ".fonts"]


@cache
def system_faces(language: str) -> list[Face]:
    """Every installed face that has outlines, with the best for `language` first."""
    native = FAMILIES_BY_LANGUAGE.get(language, ())

    def drawbacks(face: Face) -> tuple[object, ...]:
        style = face.font.get_style_value
        return (
            face.family not in native,
            any(word in face.family.casefold() for word in ORNATE_WORDS),
            bool(style(hb.StyleTag.ITALIC)),
            next((rank for rank, name in enumerate(PLAIN_FAMILIES) if face.family.startswith(name)), 99),
            abs(style(hb.StyleTag.WIDTH) - 100),
            abs(style(hb.StyleTag.WEIGHT) - BOLD),
            face.family,
        )

    return sorted(_installed(), key=drawbacks)


@cache
def _installed() -> list[Face]:
    walked = (each for folder in font_folders() for each in os.walk(folder))
    files = sorted(Path(folder, name) for folder, _, names in walked for name in names)
    faces = (face for file in files if file.suffix.lower() in FONT_SUFFIXES for face in read_faces(file))
    return [face for face in faces if PLACEHOLDER_FAMILY not in face.family.casefold().replace(" ", "")]
