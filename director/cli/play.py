"""`director play`"""

from pathlib import Path
from typing import Annotated

from typer import Option

from director.cli.options import DEFAULT_SCENE, LiveQuality, Media, SceneArgument, Seed, WindowSize, require_take_path


def play(
    scene: SceneArgument = DEFAULT_SCENE,
    quality: LiveQuality = "auto",
    save: Annotated[Path | None, Option(metavar="F.take", help="Where to keep the game, however it ends.")] = None,
    size: WindowSize = "1280x720",
    invert_y: Annotated[bool, Option("--invert-y", help="Pull back to climb and to look up.")] = False,
    sensitivity: Annotated[float, Option(metavar="X", help="Of the mouse and the right stick, 0.1 to 10.")] = 1.0,
    volume: Annotated[float, Option(metavar="X", help="From 0 to 1.")] = 1.0,
    mute: Annotated[bool, Option("--mute", help="Start with the sound off.")] = False,
    bias: Annotated[bool, Option(help="Whether the director may turn the view.")] = True,
    shake: Annotated[bool, Option(help="Whether the view may shake.")] = True,
    inset: Annotated[bool, Option(help="Whether the corner may show the scene's second camera.")] = True,
    seed: Seed = None,
    pilot: Annotated[str | None, Option(metavar="P", help="Start with this autopilot flying.")] = None,
    seconds: Annotated[float | None, Option(metavar="S", help="End the game after this long.")] = None,
    media: Media = None,
) -> None:
    """Play a scene in a window."""
    from beats import DirectorError
    from director.export.frames import read_size
    from director.play.preferences import Preferences
    from director.play.session import play_scene
    from director.source import Source

    preferences = Preferences(invert_y, sensitivity, volume, mute, bias, shake, inset)
    if Source(scene).is_take:
        raise DirectorError(f"{scene} is a take. `director studio` plays it back, and can fly on from any point of it.")
    if save is not None:
        require_take_path(save)
    play_scene(Source(scene, seed, pilot, seconds, media), preferences, read_size(size), quality, save)
