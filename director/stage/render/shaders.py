"""Reads shaders from their files. `#include "name"` looks beside the file, then among the stage's own."""

import re
from functools import cache
from pathlib import Path

from panda3d.core import Shader

from director.stage.errors import StageError

STAGE_SHADERS = Path(__file__).parents[1] / "glsl"
INCLUDE = re.compile(r'^#include "(.+)"$', re.MULTILINE)


def load_shader(path: str | Path, **defines: int) -> Shader:
    """One file holds both stages, under `#ifdef VERTEX` and `#ifdef FRAGMENT`. A bare name is one of the stage's."""
    header = "".join(f"#define {name} {value}\n" for name, value in defines.items())
    return _shader(header + _read(STAGE_SHADERS / path, set()), Path(path).name)


@cache
def _shader(source: str, name: str) -> Shader:
    vertex = f"#version 330 core\n#define VERTEX\n#define varying out\n{source}"
    fragment = f"#version 330 core\n#define FRAGMENT\n#define varying in\nout vec4 pixel;\n{source}"
    shader = Shader.make(Shader.SL_GLSL, vertex, fragment)
    shader.set_filename(Shader.ST_none, name)
    return shader


def _read(path: Path, seen: set[Path]) -> str:
    if path in seen:
        return ""
    seen.add(path)
    try:
        source = path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise StageError(f"The shader {path.name} cannot be read: {error}") from error

    def included(match: re.Match[str]) -> str:
        beside = path.parent / match[1]
        return _read(beside if beside.exists() else STAGE_SHADERS / match[1], seen)

    return INCLUDE.sub(included, source)
