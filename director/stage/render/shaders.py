"""Reads shaders from their files, and reports those that the driver refuses.

`#include "name"` looks beside the file, then among the stage's own.
"""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from panda3d.core import GraphicsStateGuardian, Notify, NS_error, Shader, StringStream

from director.stage.errors import StageError

STAGE_SHADERS = Path(__file__).parents[1] / "glsl"
INCLUDE = re.compile(r'#include "(.+)"')
# These have the same number of lines, so that a line's number does not depend on the stage.
VERTEX_HEADER = "#version 330 core\n#define VERTEX\n#define varying out\n\n"
FRAGMENT_HEADER = "#version 330 core\n#define FRAGMENT\n#define varying in\nout vec4 pixel;\n"
LINE_NUMBER = re.compile(r"(?<=\S)[:(](\d+)[:()]")  # as the drivers of Mesa, NVIDIA, AMD, Intel and Apple write it
MOST_LOG_LINES = 12


class Line(NamedTuple):
    text: str
    file: str
    number: int


_untried: dict[Shader, list[Line]] = {}  # loaded, and not yet seen to compile


def load_shader(path: str | Path, **defines: int) -> Shader:
    """Load a shader. A bare name refers to one of the stage's own.

    One file holds both stages, under `#ifdef VERTEX` and `#ifdef FRAGMENT`.
    """
    name = Path(path).name
    lines = [Line(f"#define {define} {value}", name, 0) for define, value in defines.items()]
    lines += _read(STAGE_SHADERS / path, set())
    shader = _shader(_joined(lines), name)
    _untried[shader] = lines
    return shader


def require_compiled(gsg: GraphicsStateGuardian) -> None:
    """Raises once, with the driver's reason, if a shader has failed since it was loaded. Panda3D would only log it."""
    tried = [shader for shader in _untried if shader.get_error_flag() or shader.is_prepared(gsg.prepared_objects)]
    sources = {shader: _untried.pop(shader) for shader in tried}
    for shader, lines in sources.items():
        if shader.get_error_flag():
            log = "".join(f"\n  {line}" for line in _located(_driver_log(gsg, lines), lines)[:MOST_LOG_LINES])
            driver = f"{gsg.driver_renderer}, OpenGL {gsg.driver_version}"
            raise StageError(f"The shader {shader.get_filename()} does not compile on {driver}.{log}")


@cache
def _shader(source: str, name: str) -> Shader:
    shader = Shader.make(Shader.SL_GLSL, VERTEX_HEADER + source, FRAGMENT_HEADER + source)
    shader.set_filename(Shader.ST_none, name)
    return shader


def _joined(lines: list[Line]) -> str:
    return "".join(f"{line.text}\n" for line in lines)


def _read(path: Path, seen: set[Path]) -> Iterator[Line]:
    if path in seen:
        return
    seen.add(path)
    try:
        source = path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise StageError(f"The shader {path.name} cannot be read: {error}") from error
    for number, text in enumerate(source.splitlines(), 1):
        if include := INCLUDE.fullmatch(text):
            beside = path.parent / include[1]
            yield from _read(beside if beside.exists() else STAGE_SHADERS / include[1], seen)
        else:
            yield Line(text, path.name, number)


def _driver_log(gsg: GraphicsStateGuardian, lines: list[Line]) -> list[str]:
    """Compiles a copy of the shader while Panda3D's log, which is otherwise silenced, goes to a string."""
    source = f"{_joined(lines)}#define COPY_{uuid4().hex}\n"  # Panda3D compiles a text only once
    copy = Shader.make(Shader.SL_GLSL, VERTEX_HEADER + source, FRAGMENT_HEADER + source)
    notify, log = Notify.ptr(), StringStream()
    category = notify.get_category(":display:gsg:glgsg")
    stream, severity = notify.get_ostream_ptr(), category.get_severity()
    notify.set_ostream_ptr(log, False)
    category.set_severity(NS_error)
    try:
        copy.prepare_now(gsg.prepared_objects, gsg)
    finally:
        category.set_severity(severity)
        notify.set_ostream_ptr(stream, False)
        copy.release_all()
    said = log.data.decode(errors="replace").splitlines()
    return list(dict.fromkeys(line for line in said if line.strip() and "An error occurred while" not in line))


def _located(log: list[str], lines: list[Line]) -> list[str]:
    """The driver counts the lines of the joined text. Each message gets the file and line that the author knows."""

    def locate(message: str) -> str:
        found = LINE_NUMBER.search(message)
        index = int(found[1]) - 1 - VERTEX_HEADER.count("\n") if found else -1
        if found is None or not 0 <= index < len(lines):
            return message
        reason = message[found.end() :].lstrip("0123456789(): ")
        return f"{lines[index].file}, line {lines[index].number}: {reason}"

    return [locate(message) for message in log]
