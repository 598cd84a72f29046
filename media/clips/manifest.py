"""The manifest: a TOML file that gives each key a clip, a caption, a speaker or a model."""

import os
import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unicodedata import normalize

from beats.errors import UnknownNameError
from beats.story.cues import MUSIC
from media.errors import MediaError

LARGEST_MANIFEST = 2**20  # bytes
LONGEST_TEXT = {"clip": 8000, "caption": 300, "speaker": 40}  # characters, of each field
MODEL_FIELDS = ("model", "heading")
SPEAKERS = "speakers"
FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_FORM = '{ clip = "clips/order.mp4", caption = "Go!", speaker = "Captain" }'

_HINTS = {  # for a file that is not valid TOML and has this character in it
    "\\": r"A Windows path goes in single quotes: order = 'clips\order.mp4'",
    "\u00a0": "The file has a no-break space, as pasted text often does. Outside quotes, type an ordinary one.",
    "“": 'The file has curly quotes. Text goes between straight ones: caption = "Go!"',
}


@dataclass(frozen=True)
class SuppliedModel:
    """A model that a manifest puts in place of one of the scene's own."""

    path: Path
    heading: float = 0.0  # degrees by which to turn it, if it does not face the way that is usual for its format

    @property
    def turn_to_forward(self) -> float:
        """The heading that makes it face +Y. The front of a glTF model is loaded as −Y."""
        return self.heading + (180.0 if self.path.suffix.lower() in (".gltf", ".glb") else 0.0)


@dataclass(frozen=True)
class Entry:
    """One entry of a manifest. Fields that it omits come from the placeholder."""

    clip: Path | str | None = None  # a file, or a URL as text
    caption: str | None = None
    speaker: str | None = None
    model: SuppliedModel | None = None


def read_manifest(path: Path) -> dict[str, Entry]:
    """Return the manifest's entries by key, with paths resolved against the manifest's folder."""
    try:
        with path.open("rb") as file:
            contents = file.read(LARGEST_MANIFEST + 1)
        if len(contents) > LARGEST_MANIFEST:
            raise MediaError(f"{path} is not a manifest: it is over the limit of {LARGEST_MANIFEST // 2**20} MiB.")
        table = tomllib.loads(contents.decode("utf-8-sig"))
    except OSError as error:
        raise MediaError(f"Cannot read {path}: {error.strerror or error}.") from error
    except UnicodeDecodeError as error:
        raise MediaError(f"{path} is not UTF-8 text. Save it again with the encoding UTF-8.") from error
    except (ValueError, RecursionError) as error:
        hints = [hint for text, hint in _HINTS.items() if text.encode() in contents] or [f"Write: order = {_FORM}"]
        raise MediaError("\n  ".join([f"{path} is not valid TOML: {error}.", *hints])) from error
    if isinstance(table.get(MUSIC), dict) and not table[MUSIC].keys() & LONGEST_TEXT.keys():
        table |= {f"{MUSIC}.{piece}": clip for piece, clip in table.pop(MUSIC).items()}
    if isinstance(table.get(SPEAKERS), dict) and not table[SPEAKERS].keys() & LONGEST_TEXT.keys():
        table |= {f"{SPEAKERS}.{actor}": {"speaker": name} for actor, name in table.pop(SPEAKERS).items()}
    return {key: _entry(path, key, value) for key, value in table.items()}


def pop_font(entries: dict[str, Entry]) -> Path | None:
    """Remove and return the file of `font = "MyFont.otf"`. A line or a cue may be called `font` as well."""
    file = entries.get("font", Entry()).clip
    if not isinstance(file, Path) or file.suffix.lower() not in FONT_SUFFIXES:
        return None
    if not os.path.isfile(file):  # noqa: PTH113 - Path.is_file raises for a name that is too long
        raise MediaError(f"The manifest's font is missing: there is no file {file}.")
    del entries["font"]
    return file


def pop_speakers(entries: dict[str, Entry]) -> dict[str, str]:
    """Remove and return the table `[speakers]`, which gives each actor the name that captions show."""
    keys = [key for key in entries if key.startswith(f"{SPEAKERS}.")]
    return {key.partition(".")[2]: entries.pop(key).speaker or "" for key in keys}


def pop_models(entries: dict[str, Entry], known: Collection[str], manifest: str) -> dict[str, SuppliedModel]:
    """Remove and return each `name = { model = "x.glb" }`. `known` are the names that the scene accepts."""
    for key, entry in entries.items():
        if entry.model is None and key in known:
            raise MediaError(
                f'{manifest}, key {key!r}: this takes a model.\n  Write: {key} = {{ model = "{key}.glb" }}'
            )
        if entry.model is not None and key not in known:
            raise MediaError(f"{manifest}: {UnknownNameError.among(known, 'replaceable model', key)}")
    return {key: model for key in known if key in entries and (model := entries.pop(key).model)}


def _model(fields: dict[str, Any], folder: Path, where: str) -> SuppliedModel:
    for name in sorted(fields.keys() - MODEL_FIELDS):
        raise MediaError(f"{where}: {UnknownNameError.among(MODEL_FIELDS, 'field of a model', name)}")
    file, heading = fields["model"], fields.get("heading", 0.0)
    if not isinstance(file, str) or not file.strip() or "://" in file or len(file) > LONGEST_TEXT["clip"]:
        raise MediaError(f'{where}: the model must be the path of a file, in quotes, such as "models/ship.glb".')
    if isinstance(heading, bool) or not isinstance(heading, int | float) or not -360 <= heading <= 360:
        raise MediaError(f"{where}: the heading must be a number of degrees from -360 to 360, not {heading!r}.")
    path = Path(_located(file.strip(), folder, where))
    if not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises for a name that is too long
        raise MediaError(f"{where}: the model is missing: there is no file {path}.")
    return SuppliedModel(path, heading)


def _entry(manifest: Path, key: str, value: object) -> Entry:
    where = f"{manifest}, key {key!r}"
    fields: dict[str, Any] = value if isinstance(value, dict) else {"clip": value}
    if "model" in fields:
        return Entry(model=_model(fields, manifest.parent, where))
    for name, text in fields.items():
        if name not in LONGEST_TEXT:
            raise MediaError(f"{where}: {UnknownNameError.among([*LONGEST_TEXT, 'model'], 'field', name)}")
        if not isinstance(text, str):
            raise MediaError(f"{where}: the {name} must be text in quotes, not {text!r}.\n  Write: {key} = {_FORM}")
        if len(text) > LONGEST_TEXT[name]:
            raise MediaError(f"{where}: the {name} has {len(text)} characters; the limit is {LONGEST_TEXT[name]}.")
    clip = _located(fields["clip"].strip(), manifest.parent, where) if "clip" in fields else None
    return Entry(clip, fields.get("caption"), fields.get("speaker"))


def _located(clip: str, folder: Path, where: str) -> Path | str:
    if not clip:
        raise MediaError(f"{where}: the clip is blank. Leave the key out to keep its placeholder.")
    if any(character < " " for character in clip):  # "clips\take.mp4" holds a tab
        raise MediaError(f"{where}: {clip!r} holds a control character. A Windows path goes in single quotes.")
    if clip.lower().startswith(("http://", "https://")):
        return clip
    if "://" in clip:
        raise MediaError(f"{where}: {clip} is neither a path nor an http or https link.")
    # An accent is one character or two, and macOS and other systems disagree about which a name holds.
    paths = [folder / name.replace("\\", "/") for name in (clip, normalize("NFC", clip), normalize("NFD", clip))]
    return next(filter(os.path.exists, paths), paths[0])
