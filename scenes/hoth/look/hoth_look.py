"""The whole picture of the battle."""

from beats import Moment, Take
from director.stage import Scenery
from scenes.hoth.look.cable import draw_cable
from scenes.hoth.look.defences import Defences
from scenes.hoth.look.effects import draw_effects
from scenes.hoth.look.flyers import Flyers
from scenes.hoth.look.instruments import draw_instruments
from scenes.hoth.look.land import Land
from scenes.hoth.look.marks import Marks
from scenes.hoth.look.palette import daylight
from scenes.hoth.look.station import Station
from scenes.hoth.look.walkers import Walkers
from scenes.hoth.setting import Setting


class HothLook:
    def __init__(self, scenery: Scenery, take: Take) -> None:
        self._scenery = scenery
        self._setting = setting = Setting.of(take)
        scenery.daylight = daylight(setting.field.sight)
        marks = Marks(scenery, setting)
        flyers, walkers = Flyers(scenery, setting), Walkers(scenery, setting, marks)
        self._parts = (
            flyers,
            walkers,
            Station(scenery, setting),
            Defences(scenery, setting),
            Land(scenery, setting),
            marks,
        )

    def show(self, moment: Moment) -> None:
        for part in self._parts:
            part.show(moment)
        draw_cable(self._scenery, moment)
        draw_effects(self._scenery, self._setting, moment)
        if self._scenery.camera == "player":
            draw_instruments(self._scenery.hud, moment)
