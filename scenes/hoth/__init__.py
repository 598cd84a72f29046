"""The Battle of Hoth: the player flies as Luke while Rogue 3 trips a walker with a tow cable."""

from beats import Action, Briefing, Inset, InstantReplay, Scene
from scenes.hoth import channels
from scenes.hoth.battle.start import draw_up
from scenes.hoth.battle.step import GAMEPLAY_CUES, late_step, step
from scenes.hoth.battle.world import World
from scenes.hoth.cinematic import CINEMATIC
from scenes.hoth.pilots import PILOTS
from scenes.hoth.run.feasibility import require_flyable
from scenes.hoth.setting import MODELS
from scenes.hoth.sound.clips import CLIPS
from scenes.hoth.story import cable_run


def new_game(seed: int) -> World:
    require_flyable()
    return draw_up(seed)


scene = Scene(
    "hoth",
    world=new_game,
    step=step,
    late_step=late_step,
    sequences=[cable_run],
    channels=channels.sample,
    precise=channels.PRECISE,
    derived=[*channels.DERIVED, CINEMATIC],
    constants=lambda world: world.setting.as_constants(),
    cues=GAMEPLAY_CUES,
    clips=CLIPS,
    actions={
        "stick": "Steer",
        "look": "Look",
        "fire": "Fire",
        "boost": "Boost",
        "brake": "Brake",
        "watch": Action("Watch the action", keys="e", pad="face_x"),
    },
    pilots=PILOTS,
    briefing=Briefing("THE BATTLE OF HOTH", "Cover Rogue Group while they bring the walkers down."),
    inset=Inset("cinematic", label="WINGMAN'S FEED"),
    instant_replay=InstantReplay("cinematic", first_beat="answer", tail=3),
    look="scenes.hoth.look.hoth_look:HothLook",
    models=MODELS,
    sounds="scenes.hoth.sound.score:SOUNDS",
    criteria="scenes.hoth.criteria:CRITERIA",
    overlays="scenes.hoth.overlays:OVERLAYS",
)
