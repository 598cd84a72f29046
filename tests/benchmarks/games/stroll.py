"""A skinned character walks about a level. The argument is a number of still nodes to add."""

import sys

from direct.actor.Actor import Actor
from direct.gui.OnscreenText import OnscreenText
from direct.showbase.ShowBase import ShowBase
from panda3d.core import CardMaker

base = ShowBase()
base.disable_mouse()
base.loader.load_model("models/environment").reparent_to(base.render)
hero = Actor("models/panda-model", {"walk": "models/panda-walk4"})
hero.reparent_to(base.render)
hero.set_scale(0.005)
hero.loop("walk")
labels = [OnscreenText(f"Line {row}", pos=(-1, 0.9 - row / 10)) for row in range(8)]
for number in range(int(sys.argv[1]) if sys.argv[1:] else 0):
    base.render.attach_new_node(CardMaker("still").generate()).set_pos(number % 100, number // 100, -5)
shots = []


def update(task):
    hero.set_h(hero, 0.5)
    hero.set_y(hero, -5)
    base.camera.set_pos(hero, 0, 2000, 900)
    base.camera.look_at(hero)
    if task.frame % 10 == 0:
        shots.append(base.render.attach_new_node(CardMaker("shot").generate()))
        if len(shots) > 3:
            shots.pop(0).remove_node()
    return task.cont


base.task_mgr.add(update)
base.run()
