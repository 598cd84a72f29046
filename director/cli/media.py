"""`director media`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from director.cli.options import DEFAULT_SCENE


def media(
    manifest: Annotated[
        Path | None,
        Argument(metavar="MANIFEST", help="A TOML file with a clip for each key. Without one, list the keys."),
    ] = None,
    scene: Annotated[
        str, Option("--scene", help="The scene whose keys it names: a name or a Python file.", metavar="SCENE")
    ] = DEFAULT_SCENE,
    refresh: Annotated[bool, Option("--refresh", help="Download links again, even if they are cached.")] = False,
    template: Annotated[
        Path | None, Option(help="Write a new manifest of every line and answer, to translate.", metavar="FILE")
    ] = None,
) -> None:
    """Fetch and check a manifest's clips."""
    from beats import DirectorError, find_scene
    from beats.files import atomic_write
    from director.stage.models.supplied import load_supplied
    from director.stage.text.library_fonts import fonts_for
    from director.terminal import progress_bar, say
    from media import Keys, load_library, manifest_template

    found = find_scene(scene)
    if template is not None:
        if template.exists():
            raise DirectorError(f"{template} exists already, and may hold somebody's translation. Choose another name.")
        with atomic_write(template) as scratch:
            scratch.write_text(manifest_template(*found.sequences, sounds=found.load("sounds")), "utf-8")
        say(f"Wrote {template}.")
        return
    known = Keys.of(found)
    library = load_library(
        found.load("sounds"), manifest, keys=known, story=found.sequences, reporter=progress_bar, refresh=refresh
    )
    fonts_for(library)  # warns of letters that no font has
    keys = list(dict.fromkeys([*library.lines, *library.supplied]))
    for key in keys:
        line, footage = library.lines.get(key), library.supplied.get(key)
        if footage is None:
            seconds, kind = library.clips[key].seconds, "placeholder" if line and line.file else "caption only"
        else:
            parts = {"video": line and footage.frames, "sound": footage.samples.any()}
            seconds, kind = footage.clip.seconds, " and ".join(part for part in parts if parts[part]) or "silence"
        words = "(the cue's sound)" if line is None else ": ".join(filter(None, (line.speaker, line.caption)))
        say(f"{key:{max(map(len, keys))}}  {seconds:6.2f} s  {kind:15}  {words}".rstrip())
    for key, piece in library.music.supplied.items():
        say(f"{key:{max(map(len, [key, *keys]))}}  {piece.clip.seconds:6.2f} s  stereo music")
    for key, model in library.models.items():
        load_supplied(key, model, found.models[key])
        say(f"{key:{max(map(len, [key, *keys]))}}  {'':8}  {'model':15}  {model.path.name}")
    if manifest is None:
        others = {*known.lines, *known.cues, *(effect.cue for effect in library.sounds.effects)} - {*keys}
        others |= {f"music.{piece}" for piece in library.music.sources}
        others |= {*found.models}
        say(f"Other keys: {', '.join(sorted(others)) or 'none'}.")
    else:
        count = len(library.supplied) + len(library.music.supplied)
        say(f"{count} {'clip is' if count == 1 else 'clips are'} ready.")
