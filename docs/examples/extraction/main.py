"""An ordinary Panda3D game. Walk to the pad with the arrow keys, and keep clear of the sentry."""

from actors.player import Player
from actors.props import make_pad, make_ship
from actors.sentry import Sentry
from direct.gui.DirectFrame import DirectFrame
from direct.showbase.ShowBase import ShowBase
from panda3d.core import AmbientLight, DirectionalLight
from scenes.extraction import add_cutscenes

KEYS = ("arrow_up", "arrow_down", "arrow_left", "arrow_right")


class Game(ShowBase):
    def __init__(self):
        super().__init__()
        self.disable_mouse()
        self.set_up_the_level()
        self.held = dict.fromkeys(KEYS, False)
        for key in KEYS:
            self.accept(key, self.held.update, [{key: True}])
            self.accept(f"{key}-up", self.held.update, [{key: False}])
        self.cinema = add_cutscenes(self)
        self.accept("boarded", lambda cue: self.player.node.hide())
        self.accept("end_card", lambda cue: self.end_card.show())
        self.accept("enter", self.cinema.sequencer.skip)
        self.task_mgr.add(self.on_frame)

    def set_up_the_level(self):
        self.set_background_color(0.55, 0.72, 0.9)
        self.camLens.set_min_fov(50)
        glade = self.loader.load_model("models/environment")
        glade.reparent_to(self.render)
        glade.set_pos_hpr_scale((-16, 70, 0), (0, 0, 0), (0.5, 0.5, 0.15))
        glade.set_light_off()
        sun, sky = DirectionalLight("sun"), AmbientLight("sky")
        sun.direction, sun.color, sky.color = (0.5, 0.4, -1), (0.8, 0.75, 0.65, 1), (0.4, 0.45, 0.5, 1)
        for light in (sun, sky):
            self.render.set_light(self.render.attach_new_node(light))
        self.player, self.sentry = Player(self.render), Sentry(self.loader, self.render)
        self.ship, self.pad = make_ship(self.loader, self.render), make_pad(self.loader, self.render)
        self.player.node.set_y(-20)
        self.pad.set_pos(8, 6, 0)
        self.end_card = DirectFrame(frameSize=(-9, 9, -9, 9), frameColor=(0, 0, 0, 1), text="EXTRACTED")
        self.end_card.configure(text_scale=0.25, text_fg=(1, 1, 1, 1))
        self.end_card.hide()

    def on_frame(self, task):
        self.update(self.clock.dt)
        return task.cont

    def update(self, dt):
        up, down, left, right = self.held.values()
        if "player" not in self.cinema.sequencer.claims:
            self.player.walk(dt, up - down, left - right)
            self.sentry.patrol(dt, self.player)
        self.camera.set_pos_hpr(self.player.node, (0, -11, 4.5), (0, -4, 0))

    def is_steering(self):
        return self.held["arrow_left"] or self.held["arrow_right"]


if __name__ == "__main__":
    Game().run()
