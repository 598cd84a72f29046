"""One face of a font file, as HarfBuzz reads it."""

from collections.abc import Iterable
from pathlib import Path

import uharfbuzz as hb

EM = 1024  # the units of every face's outlines and advances
BOLD = 700  # the weight of the HUD's own font
OUTLINE_TABLES = {"glyf", "CFF ", "CFF2"}


class Face:
    def __init__(self, face: hb.Face) -> None:
        self.family: str = face.get_name(hb.OTNameIdPredefined.FONT_FAMILY) or ""
        self.font = hb.Font(face)
        self.font.scale = EM, EM
        if face.has_var_data:
            self.font.set_variations({"wght": BOLD})

    def has(self, characters: Iterable[str]) -> bool:
        return all(self.font.get_nominal_glyph(ord(character)) for character in characters)

    @property
    def line_height(self) -> float:
        """The distance between baselines that its designer asks for, in ems."""
        extents = self.font.get_font_extents("ltr")
        return (extents.ascender - extents.descender + extents.line_gap) / EM


def read_faces(file: Path) -> list[Face]:
    """The faces with outlines in `file`. There are none if it cannot be read or is not a font."""
    try:
        blob = hb.Blob.from_file_path(file)
    except (hb.HarfBuzzError, UnicodeError):
        return []
    faces = (hb.Face(blob, index) for index in range(hb.Face(blob).count))
    return [Face(face) for face in faces if OUTLINE_TABLES.intersection(face.table_tags)]
