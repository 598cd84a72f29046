"""Random edits of randomly formatted stories. Python itself runs each edited file to say what it now means."""

import random
import tempfile
from copy import deepcopy
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from beats.story.cues import After
from director.editing.history import Edit, History
from director.editing.reading.outline import Outline
from director.editing.reading.program import Program
from director.editing.writing import beats, cues, keys
from director.editing.writing.draft import Draft

IMPORTS = [
    ("from beats import Beat, Sequence, Track, after, animate, message", "{}"),
    ("import beats", "beats.{}"),
    ("import beats as b", "b.{}"),
    ("from beats import *", "{}"),
    ("from beats import (Beat as Beat_, Sequence as Sequence_, Track as Track_, after as after_,\n"
     "    animate as animate_, message as message_)", "{}_"),
]  # fmt: skip
NUMBERS = st.integers(0, 400).map(lambda n: n / 8)
FRACTIONS = st.integers(0, 4).map(lambda n: n / 4)
TEXTS = st.text(st.sampled_from("aé雪😀'\"\\\n\r\0{}#%) \u2028"), max_size=6)


class Typist:
    """Writes a story in a style of its own."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.header, self.spelling = self.random.choice(IMPORTS)
        self.constants, self.comments = [], []

    def gap(self):
        kind = self.random.randrange(9)
        if kind < 2:
            self.comments.append(f"# naïve, (note) 'n°{len(self.comments)}';")
            return ["  ", "\n  "][kind] + f"{self.comments[-1]}\n\t"
        return ["", "", " ", " ", "\t", "\n    ", "\n"][kind - 2]

    def listed(self, opening, items, closing):
        if items and self.random.random() < 0.3:
            return opening + "".join(f"\n    {item}," for item in items) + f"\n{closing}"
        items = [f"{self.gap()}{item}{self.gap() if self.random.random() < 0.1 else ''}" for item in items]
        return opening + ",".join(items) + self.random.choice(["", ","] if items else [""]) + self.gap() + closing

    def call(self, name, *arguments):
        return self.listed(f"{self.spelling.format(name)}(", arguments, ")")

    def literal(self, value, may_be_named=True):
        code = self.random.choice([repr(value), ascii(value), f"({value!r})"])
        if may_be_named and self.random.random() < 0.25:
            name = f"É_{len(self.constants)}"
            self.constants.append(f"{name} = {code}")
            return name
        return code

    def beat(self, beat):
        arguments = [self.literal(beat["name"]), self.random.choice(["", "length="]) + self.literal(beat["length"])]
        places = {}
        for place, text in beat["cues"]:
            places.setdefault(place, []).append(self.call("message", self.literal(text)))
        entries = [
            f"{self.call('after', self.literal(at)) if kind == 'after' else self.literal(at, False)}:{self.gap()}"
            + (self.listed("[", made, "]") if len(made) > 1 or self.random.random() < 0.2 else made[0])
            for (kind, at), made in places.items()
        ]
        arguments += [f"cues={self.listed('{', entries, '}')}"] if entries else []
        if beat["keys"]:
            pairs = [f"{time}: {self.listed('(', [*map(self.literal, at)], ')')}" for time, at in beat["keys"].items()]
            track = self.call("Track", self.listed("{", pairs, "}"))
            arguments.append("act=" + self.call("animate", "'ship'", f"pos={track}"))
        return self.call("Beat", *arguments)

    def file(self, story):
        body = self.call("Sequence", "'tale'", *map(self.beat, story))
        encoding = self.random.choice(["utf-8", "utf-8-sig", "latin-1"])
        lines = [
            f"# coding: {encoding}" * (encoding == "latin-1"),
            self.header,
            *self.constants,
            f"café = 1; story = {body}",
        ]
        text = "\n".join(lines) + self.random.choice(["", "\n", "\n\f\n"])
        endings = self.random.choice([["\n"], ["\r\n"], ["\r\n", "\n"]])
        mixed = "".join(self.random.choice(endings) if letter == "\n" else letter for letter in text)
        return mixed.encode(encoding, "backslashreplace")


def meaning(path):
    names = {}
    exec(compile(path.read_bytes(), path, "exec"), names)
    return [
        {
            "name": beat.name,
            "length": beat.length.seconds,
            "blend": beat.blend,
            "cues": sorted(
                (
                    ("after", place.seconds) if isinstance(place, After) else ("at", place),
                    plan.data.get("text", plan.name),
                )
                for place, plan in beat.cues.placed
            ),
            "keys": {time: tuple(at) for act in beat.acts for time, at in act.tracks["pos"].keys.items()},
        }
        for beat in names["story"].beats
    ]


@st.composite
def stories(draw):
    places = st.one_of(st.tuples(st.just("at"), FRACTIONS), st.tuples(st.just("after"), NUMBERS))
    return [
        {
            "name": f"scène_{number}",
            "length": draw(NUMBERS),
            "blend": None,
            "cues": sorted(draw(st.lists(st.tuples(places, TEXTS), max_size=3))),
            "keys": draw(st.dictionaries(FRACTIONS, st.tuples(NUMBERS, NUMBERS), max_size=3)),
        }
        for number in range(draw(st.integers(1, 3)))
    ]


def change(draw, draft, story):
    """Make one change both to the draft and to `story`, which is the same story as plain data."""
    index = draw(st.integers(0, len(story) - 1))
    beat, part = story[index], draft.outline.sequences[0].children[index]
    cue = draw(st.sampled_from(part.of_kind("cue"))) if beat["cues"] else None
    kind = "after" if cue and "after" in cue.values else "at"
    fired = cue and ((kind, cue.get(kind)), cue.get("text", cue.name))
    track = f"{part.path}.animate.pos"
    ways = ["length", "blend", "rename", "add beat", "move beat", "add cue", *["remove beat"] * (len(story) > 1)]
    ways += ["move cue", "move cue", "remove cue", *["text"] * ("text" in cue.values)] if cue else []
    ways += ["set key"] * bool(beat["keys"]) + ["remove key"] * (len(beat["keys"]) > 1)
    match way := draw(st.sampled_from(ways)):
        case "length" | "blend":
            beat[way] = draw(NUMBERS)
            draft.set(f"{part.path}.{way}", beat[way])
        case "rename":
            beat["name"] += "_雪"
            draft.set(f"{part.path}.name", beat["name"])
        case "add beat":
            is_before = draw(st.booleans())
            name = beats.add_beat(draft, part.path, is_before=is_before).rpartition(".")[2]
            story.insert(index + (not is_before), {"name": name, "length": 1, "blend": None, "cues": [], "keys": {}})
        case "move beat":
            to = draw(st.integers(0, len(story) - 1))
            beats.move_beat(draft, part.path, part.parent.children[to].path)
            story.insert(to, story.pop(index))
        case "remove beat":
            beats.remove_beat(draft, part.path)
            del story[index]
        case "add cue":
            place, kind = draw(FRACTIONS), draw(st.sampled_from(["at", "after"]))
            cues.add_cue(draft, part.path, "bell", place, in_seconds=kind == "after")
            beat["cues"].append(((kind, place), "bell"))
        case "move cue":
            cues.move_cue(draft, cue.path, place := draw(FRACTIONS))
            beat["cues"][beat["cues"].index(fired)] = ((kind, place), fired[1])
        case "text":
            draft.set(f"{cue.path}.text", text := draw(TEXTS))
            beat["cues"][beat["cues"].index(fired)] = (fired[0], text)
        case "remove cue":
            cues.remove_cue(draft, cue.path)
            beat["cues"].remove(fired)
        case "set key":
            time, beat["keys"][time] = draw(FRACTIONS), (draw(NUMBERS), -draw(NUMBERS))
            keys.set_key(draft, track, time, beat["keys"][time])
        case "remove key":
            key = draw(st.sampled_from(draft.outline.part(track).children))
            keys.remove_key(draft, key.path)
            del beat["keys"][key.get("time")]
    beat["cues"].sort()
    return way


@given(stories(), st.integers(0, 10**6), st.data())
def test_edits_give_the_values_asked_for_and_undo_to_the_same_bytes(story, seed, data):
    with tempfile.TemporaryDirectory() as folder:
        path, history, typist = Path(folder, "story.py").resolve(), History(), Typist(seed)
        path.write_bytes(typist.file(story))
        story, versions = deepcopy(story), [path.read_bytes()]
        assert meaning(path) == story
        for _ in range(4):
            draft = Draft(Outline(Program(path)))
            way = change(data.draw, draft, story)
            draft.require_accepted()
            history.write(Edit(way, draft.changes))
            versions.append(path.read_bytes())
            assert meaning(path) == story
            if not way.startswith("remove") and way != "move cue":
                assert comments_in(versions[-1]) == comments_in(versions[-2])
        for version in reversed(versions[:-1]):
            history.undo()
            assert path.read_bytes() == version
        for version in versions[1:]:
            history.redo()
            assert path.read_bytes() == version


def comments_in(data):
    return data.count(b", (note) ")


@given(stories(), st.integers(0, 10**6))
def test_a_new_length_changes_the_bytes_of_that_number_alone(story, seed):
    story[-1]["length"] = 7777.25
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "story.py").resolve()
        path.write_bytes(before := Typist(seed).file(story))
        draft = Draft(Outline(Program(path)))
        draft.set(f"tale.{story[-1]['name']}.length", 0.5)
        assert draft.changes == {path: (before, before.replace(b"7777.25", b"0.5"))}
