"""Two people, each an ordinary `Actor` with a skeleton, a walk and an idle. They face +Y."""

import math

from direct.actor.Actor import Actor
from panda3d.core import NodePath, StringStream
from panda3d.egg import EggData, load_egg_data

from art.shapes import ball, block, lathe, normal_of, placed, post

SKIN, BLUSH, DARK, LEATHER = "#f2c29b", "#e89c82", "#2a2026", "#6b4530"
SIDES = {"left": -1, "right": 1}
JOINTS = {"hips": (None, (0, 0, 0.8)), "chest": ("hips", (0, 0, 0.95)), "head": ("chest", (0, 0, 1.32))}
for side, x in SIDES.items():  # each joint's parent, and its place in the model
    JOINTS[f"{side}_eye"] = "head", (0.075 * x, 0.17, 1.53)
    JOINTS[f"{side}_arm"] = "chest", (0.235 * x, 0, 1.23)
    JOINTS[f"{side}_forearm"] = f"{side}_arm", (0.235 * x, 0, 1.0)
    JOINTS[f"{side}_thigh"] = "hips", (0.095 * x, 0, 0.78)
    JOINTS[f"{side}_shin"] = f"{side}_thigh", (0.095 * x, 0, 0.43)
    JOINTS[f"{side}_foot"] = f"{side}_shin", (0.095 * x, 0, 0.08)


def make_traveller():
    parts = _body(coat="#e9b44c", trousers="#3f4f6b", brows="#5a3220")
    parts["head"] += ball((0, -0.04, 1.585), (0.215, 0.21, 0.17), "#7a4024") + ball((0, -0.21, 1.66), 0.09, "#7a4024")
    parts["head"] += placed(ball((0, 0, 0), (0.14, 0.07, 0.06), "#7a4024"), (0.04, 0.13, 1.66), (0, -25, 14))
    parts["chest"] += lathe([(0.1, 1.25), (0.18, 1.28), (0.17, 1.35), (0.08, 1.37)], "#c8452f", 10)
    parts["chest"] += block((0.08, 0.165, 1.16), (0.09, 0.04, 0.26), "#c8452f", (0, 8, -6))
    parts["chest"] += block((0, -0.24, 1.05), (0.32, 0.2, 0.36), LEATHER)
    parts["chest"] += placed(post((0.075, -0.21), (0.075, 0.21), "#7f9c7a"), (0, -0.26, 1.29), (0, 0, 90))
    return _actor("traveller", parts)


def make_keeper():
    parts = _body(coat="#3d7c85", trousers="#39323f", brows="#f4efe6")
    parts["hips"] += placed(lathe([(0, 0.5), (0.29, 0.42), (0.2, 0.86)], "#3d7c85", 10), scale=(1, 0.95, 1))
    parts["chest"] += lathe([(0, 1.15), (0.31, 1.12), (0.26, 1.28), (0.09, 1.37)], "#2b5663", 10)
    parts["head"] += placed(
        lathe([(0, -0.3), (0.09, -0.15), (0.14, 0), (0, 0.02)], "#d9d5d0"), (0, 0.08, 1.4), (0, 22, 0)
    )
    for x in SIDES.values():
        parts["head"] += placed(
            ball((0, 0, 0), (0.06, 0.03, 0.024), "#f4efe6", 6), (0.05 * x, 0.18, 1.445), (0, 0, 22 * x)
        )
    parts["head"] += ball((0, -0.05, 1.53), (0.205, 0.18, 0.14), "#f4efe6")
    hat = lathe([(0, 0), (0.36, -0.02), (0.35, 0.005), (0.18, 0.05), (0.1, 0.22), (0, 0.34)], "#2b5663", 10)
    parts["head"] += placed(hat + post((0.185, 0.04), (0.165, 0.09), "#e9b44c", 10), (0, -0.02, 1.64), (0, 12, -4))
    return _actor("keeper", parts)


def _body(coat, trousers, brows):
    """The shape that each joint carries."""
    torso = lathe([(0.18, 0.88), (0.2, 1.15), (0.18, 1.27), (0.06, 1.33)], coat, 10)
    skirt = lathe([(0, 0.72), (0.23, 0.68), (0.185, 0.9)], coat, 10) + post((0.2, 0.87), (0.195, 0.93), LEATHER, 10)
    parts = {"hips": placed(skirt, scale=(1, 0.85, 1)), "chest": placed(torso, scale=(1, 0.8, 1))}
    parts["head"] = ball((0, 0, 1.52), (0.195, 0.19, 0.2), SKIN, 14) + ball((0, 0.19, 1.49), 0.032, BLUSH, 8)
    parts["head"] += ball((0, 0.165, 1.425), (0.035, 0.012, 0.009), "#a8524a", 6)
    for side, x in SIDES.items():
        parts["head"] += ball((0.195 * x, 0, 1.51), (0.025, 0.03, 0.045), SKIN, 6)
        parts["head"] += block((0.078 * x, 0.165, 1.588), (0.065, 0.02, 0.016), brows, (-22 * x, 0, 8 * x))
        parts[f"{side}_eye"] = ball((0.075 * x, 0.168, 1.53), (0.02, 0.014, 0.03), DARK, 8)
        arm, leg = (0.235 * x, 0, 0), (0.095 * x, 0, 0)
        parts[f"{side}_arm"] = placed(post((0.055, 0.99), (0.066, 1.23), coat) + ball((0, 0, 1.22), 0.07, coat), arm)
        parts[f"{side}_forearm"] = placed(
            post((0.06, 0.82), (0.055, 1.02), coat) + ball((0, 0, 0.78), 0.055, SKIN), arm
        )
        parts[f"{side}_thigh"] = placed(post((0.066, 0.41), (0.085, 0.8), trousers), leg)
        parts[f"{side}_shin"] = placed(
            post((0.06, 0.3), (0.066, 0.45), trousers) + post((0.06, 0.06), (0.075, 0.3), LEATHER), leg
        )
        parts[f"{side}_foot"] = block((0.095 * x, 0.04, 0.045), (0.13, 0.25, 0.09), LEATHER)
    return parts


def walking(turn):
    """Each joint's pitch, roll and lift, `turn` radians into the cycle."""
    pose = {"hips": (0, 0, 0.02 * math.cos(2 * turn) - 0.025), "chest": (-4, 2 * math.sin(turn), 0), "head": (3, 0, 0)}
    for side, x in SIDES.items():
        swing, lift = x * math.sin(turn), max(x * math.cos(turn + 0.5), 0)
        pose |= {f"{side}_thigh": (27 * swing + 12 * lift, 0, 0), f"{side}_shin": (-52 * lift - 3, 0, 0)}
        pose |= {f"{side}_arm": (-24 * swing, -6 * x, 0), f"{side}_forearm": (20 - 10 * swing, 0, 0)}
    return pose


def idling(turn):
    breath = math.sin(turn)
    pose = {"chest": (1.2 * breath, 0, 0.004 * breath), "head": (-breath, 2 * math.cos(turn), 0)}
    for side, x in SIDES.items():
        pose |= {f"{side}_arm": (0, -(7 + breath) * x, 0), f"{side}_forearm": (14 + 2 * breath, 0, 0)}
    return pose


def _actor(name, parts):
    """Write the model and its clips as egg text, just as an exporter would."""
    vertices, polygons, owned = [], [], {joint: [] for joint in JOINTS}
    for joint, shape in parts.items():
        for triangle, colour in shape:
            numbers = range(len(vertices), len(vertices) + 3)
            paint = f"<Normal> {{ {_row(normal_of(triangle))} }} <RGBA> {{ {_row(colour)} 1 }}"
            vertices += [
                f"<Vertex> {n} {{ {_row(point)} {paint} }}" for n, point in zip(numbers, triangle, strict=True)
            ]
            polygons.append(f"<Polygon> {{ <VertexRef> {{ {_row(numbers)} <Ref> {{ skin }} }} }}")
            owned[joint] += numbers

    def joint_text(joint, offset, children):
        refs = f"<VertexRef> {{ {_row(owned[joint])} <Ref> {{ skin }} }}"
        return f"<Joint> {joint} {{ <Transform> {{ <Translate> {{ {_row(offset)} }} }} {refs} {children} }}"

    skin = f"<VertexPool> skin {{ {' '.join(vertices)} }} {' '.join(polygons)}"
    model = _loaded(f"<Group> {name} {{ <Dart> {{ 1 }} {skin} {_tree(joint_text)} }}")
    return Actor(model, {"walk": _clip(name, walking, 24), "idle": _clip(name, idling, 96)})


def _clip(name, pose_at, frames):
    poses = [pose_at(math.tau * frame / frames) for frame in range(frames)]

    def table_text(joint, offset, children):
        pitch, roll, lift = zip(*(pose.get(joint, (0, 0, 0)) for pose in poses), strict=True)
        rows = {"p": pitch, "r": roll, "x": offset[:1], "y": offset[1:2], "z": [offset[2] + each for each in lift]}
        tables = " ".join(f"<S$Anim> {part} {{ <V> {{ {_row(row)} }} }}" for part, row in rows.items())
        return f"<Table> {joint} {{ <Xfm$Anim_S$> xform {{ <Scalar> fps {{ 24 }} {tables} }} {children} }}"

    return _loaded(f'<Table> {{ <Bundle> {name} {{ <Table> "<skeleton>" {{ {_tree(table_text)} }} }} }}')


def _tree(text_of, parent=None, origin=(0, 0, 0)):
    return " ".join(
        text_of(joint, [here - there for here, there in zip(place, origin, strict=True)], _tree(text_of, joint, place))
        for joint, (above, place) in JOINTS.items()
        if above == parent
    )


def _row(numbers):
    return " ".join(f"{number:.5g}" for number in numbers)


def _loaded(text):
    egg = EggData()
    egg.read(StringStream(f"<CoordinateSystem> {{ Z-up }} {text}".encode()))
    return NodePath(load_egg_data(egg))
