"""An ordinary Panda3D game. Walk up to the gatekeeper with the arrow keys."""

from art.figures import make_keeper, make_traveller
from art.glade import LEVEL_WITHIN, make_glade
from art.sunset import light_the_scene
from art.tune import tune
from direct.showbase.ShowBase import ShowBase
from meeting import meeting
from panda3d.core import AntialiasAttrib, load_prc_file_data

import director
from media import Sounds

KEYS = ("arrow_up", "arrow_down", "arrow_left", "arrow_right")
SPEED, TURN = 2.2, 140  # m/s; degrees a second


class Game(ShowBase):
    def __init__(self):
        super().__init__()
        self.disable_mouse()
        self.camLens.set_min_fov(42)
        self.render.set_antialias(AntialiasAttrib.M_multisample)
        light_the_scene(self.render)
        self.level, trim = make_glade()
        self.hero, self.keeper = make_traveller(), make_keeper()
        for node in (self.level, trim, self.hero, self.keeper):
            node.reparent_to(self.render)
        self.hero.set_pos(-0.4, -4, 0)
        self.keeper.set_pos_hpr((1.2, 7.6, 0), (160, 0, 0))
        self.keeper.loop("idle")
        self.held = dict.fromkeys(KEYS, False)
        for key in KEYS:
            self.accept(key, self.held.update, [{key: True}])
            self.accept(f"{key}-up", self.held.update, [{key: False}])
        self.task_mgr.add(self.update)

        actors, sounds = {"hero": self.hero, "keeper": self.keeper}, Sounds(music={"theme": tune})
        self.cinema = director.attach(self, meeting, actors=actors, walls=self.level, sounds=sounds)

    def update(self, task):
        if "hero" not in self.cinema.sequencer.claims:
            self.walk(self.clock.dt)
        self.camera.set_pos_hpr(self.hero, (0.5, -5.5, 2.3), (0, -8, 0))
        return task.cont

    def walk(self, dt):
        up, down, left, right = self.held.values()
        before = self.hero.get_pos()
        self.hero.set_h(self.hero, (left - right) * TURN * dt)
        self.hero.set_y(self.hero, (up - down) * SPEED * dt)
        if self.hero.get_pos().length() > LEVEL_WITHIN:
            self.hero.set_pos(before)
        clip = "walk" if up != down else "idle"
        self.hero.set_play_rate(1.6 * (up - down), "walk")
        if self.hero.get_current_anim() != clip:
            self.hero.loop(clip)


if __name__ == "__main__":
    load_prc_file_data("", "win-size 1280 720\nframebuffer-multisample true\nmultisamples 4")
    Game().run()
