"""Lists every sequence, beat, cue, shot, key and constant of a program, each under a path such as `ambush.blast`."""

from __future__ import annotations

import ast
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from inspect import Parameter
from typing import Any

from beats import Beat, Sequence, Track, UnknownNameError
from director.editing.errors import EditError
from director.editing.reading.building import UNKNOWN, Builder, is_number
from director.editing.reading.calls import Call, Slot, call_of, entries_of, items_of
from director.editing.reading.constants import constants_of, is_tuning_file
from director.editing.reading.names import Expr, Names
from director.editing.reading.parts import Part, PartKind
from director.editing.reading.program import Program
from director.editing.reading.values import Value, read_argument, read_value

KEYED = ("keys", "points", "aim", "to")  # arguments that may hold a value for each time, or a path
READ_APART = ("cues", "act", "shot", "answers", "then", "on_abort")


class Outline:
    def __init__(self, program: Program) -> None:
        self.program, self.names = program, Names(program)
        self.builder = Builder(self.names)
        self.sequences: list[Part] = []
        self.parts: dict[str, Part] = {}
        self.values: dict[str, Value] = {}
        self._taken: Counter[str] = Counter()
        try:
            self._read_sequences()
            self.constants = self._read_constants()
            self.names.steps_left = None
        except RecursionError:
            raise EditError(f"A story of {program.entry.name} nests too deeply to be edited.") from None

    def part(self, path: str) -> Part:
        if path not in self.parts:
            raise UnknownNameError.among(self.parts, "part of the story", path)
        return self.parts[path]

    def value(self, path: str) -> Value:
        """A number at the end of a path picks one item of a list. A constant's module may be left out."""
        if path in self.values:
            return self.values[path]
        if len(found := [part.values[path] for part in self.constants if path in part.values]) == 1:
            return found[0]
        whole, _, last = path.rpartition(".")
        if whole and last.isdecimal() and len(last) < 10 and int(last) < len(parts := self.value(whole).parts):
            return parts[int(last)]
        raise UnknownNameError.among(self.values, "value", path)

    def beat(self, sequence: str, name: str) -> Part | None:
        """Return the beat that a take calls by these names."""
        found = self._beats.get((sequence, name)) or self._beats.get((None, name), [])
        return found[0] if len(found) == 1 else None

    @cached_property
    def _beats(self) -> dict[tuple[str | None, str], list[Part]]:
        """A sequence whose name is computed is under None."""
        found = defaultdict(list)
        for sequence in self.sequences:
            is_named = "name" not in sequence.values or sequence.get("name") is not None
            for beat in sequence.children:
                found[sequence.name if is_named else None, beat.name].append(beat)
        return dict(found)

    def _read_sequences(self) -> None:
        documents = [each for each in self.program.documents if Sequence.__name__ in each.text]
        calls = [call_of(self.names, Expr(document, node)) for document in documents for node in document.calls]
        found = [call for call in calls if call and call.function is Sequence]
        through_functions = {call.expr.node for call in found if call.expr.via}
        seen = set()
        for call in found:
            name = self.builder.build(call.named["name"]) if "name" in call.named else UNKNOWN
            if (call.expr.via or call.expr.node not in through_functions) and (call.expr.node, name) not in seen:
                seen.add((call.expr.node, name if isinstance(name, str) else UNKNOWN))
                name = name if isinstance(name, str) else f"line_{call.expr.place.line}"
                part = self._add("sequence", name, None, call.expr)
                self._read_arguments(part, call)
                self._read_beats(part, call.rest, part.built)

    def _read_beats(self, sequence: Part, slots: Iterable[Slot], built: Any) -> None:
        self.sequences.append(sequence)
        names = iter([beat.name for beat in built.beats] if isinstance(built, Sequence) else ())
        for slot in slots:
            call, beat = call_of(self.names, slot.value), self.builder.build(slot.value)
            if call is None or not isinstance(beat, Beat):
                continue
            part = self._add("beat", next(names, beat.name), sequence, slot.value, slot=slot)
            self._read_arguments(part, call)
            if "length" in call.named and (length := call_of(self.names, call.named["length"])):
                del part.values["length"], self.values[f"{part.path}.length"]
                self._read_arguments(part, length)
            if "cues" in call.named:
                self._read_cues(part, call.named["cues"])
            if "shot" in call.named:
                self._read_made("shot", part, Slot(call.expr, call.named["shot"]), "shot")
            for act in self._one_or_more(call, "act"):
                self._read_made("act", part, act)
            if "answers" in call.named:
                self._read_answers(part, call.named["answers"])

    def _read_cues(self, beat: Part, cues: Expr) -> None:
        for entry in entries_of(self.names, cues) or ():
            if entry.key is None:
                continue
            listed, place = items_of(self.names, entry.value), call_of(self.names, entry.key)
            for slot in [entry] if listed is None else listed:
                made = self.builder.build(slot.value)
                if not isinstance(name := getattr(made, "name", made), str):
                    continue
                part = self._add("cue", name, beat, slot.value, "cues.", None if listed is None else slot, entry)
                if place is not None and "seconds" in place.named:
                    self._keep(part, "after", place.named["seconds"])
                elif place is None:
                    self._keep(part, "at", entry.key)
                else:
                    self._keep(part, "when", place.named.get("condition", entry.key))
                if part.call is None:
                    self._keep(part, "name", slot.value)
                else:
                    self._read_arguments(part, part.call)

    def _read_answers(self, choice: Part, answers: Expr) -> None:
        entries = [entry for entry in entries_of(self.names, answers) or () if entry.key]
        named_here = {option.sequence.name: option.sequence for option in choice.built.length.options}
        for number, entry in enumerate(entries):
            part = self._add("answer", str(number), choice, entry.value, "answers.", entry=entry)
            self._keep(part, "text", entry.key or entry.value)
            body = entry.value
            if part.call is not None and "once" in part.call.parameters:
                self._read_arguments(part, part.call)
                body = part.call.named.get("then", body)
            made = self.builder.build(body)
            first = made[0] if isinstance(made, list | tuple) and made else made
            if isinstance(first, Beat):
                inner = next((each for each in named_here.values() if each.beats[0].source is first.source), None)
                if inner is not None:
                    sequence = self._add("sequence", named_here.pop(inner.name).name, None, body)
                    self._read_beats(sequence, items_of(self.names, body) or [entry._replace(value=body)], inner)

    def _read_made(self, kind: PartKind, owner: Part, slot: Slot, name: str = "") -> None:
        """Add a shot or an act, if the engine's own function makes it."""
        if call := call_of(self.names, slot.value):
            words = "".join(f"_{letter.lower()}" if letter.isupper() else letter for letter in call.name)
            part = self._add(kind, name or words.lstrip("_"), owner, slot.value, slot=slot)
            self._read_arguments(part, call)
            for inner in call.rest:
                self._read_made(kind, part, inner)

    def _read_arguments(self, part: Part, call: Call) -> None:
        many = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
        names = [name for name, each in call.parameters.items() if each.kind not in many]
        for name in dict.fromkeys([*names, *call.named]):
            if name in READ_APART and part.kind != "cue":
                continue
            if name in call.named and part.kind in ("shot", "act") and self._read_track(part, name, call.named[name]):
                continue
            if name not in part.values and (value := read_argument(self.builder, f"{part.path}.{name}", call, name)):
                part.values[name] = self.values[value.path] = value

    def _read_track(self, owner: Part, name: str, written: Expr) -> bool:
        call = call_of(self.names, written)
        if call is not None and isinstance(call.function, type) and issubclass(call.function, Track):
            keys = call.named.get("keys", written)
        elif name in KEYED:
            call, keys = None, written
        else:
            return False
        entries, points = entries_of(self.names, keys), items_of(self.names, keys)
        is_path = call is None and points and not any(is_number(self.builder.build(each.value)) for each in points)
        if not (entries or is_path):
            return False
        track = self._add("track", name, owner, keys)
        track.call, track.built = call, self.builder.build(written)
        for setting in ("ease", "loop") if call else ():
            if value := read_argument(self.builder, f"{track.path}.{setting}", call, setting):  # type: ignore[arg-type]
                track.values[setting] = self.values[value.path] = value
        for number, slot in enumerate(entries or points or ()):
            key = self._add("key", str(number), track, slot.value, slot=slot)
            if slot.key is not None:
                self._keep(key, "time", slot.key)
            self._keep(key, "value", slot.value)
        return True

    def _read_constants(self) -> list[Part]:
        storied = {part.expr.document for part in self.sequences}
        found = []
        for document in self.program.documents:
            is_entry = document.path == self.program.entry
            if is_entry or document in storied or is_tuning_file(document):
                module = document.path.parent.name if document.path.stem == "__init__" else document.path.stem
                part = Part(
                    "constants", document.path.name, f"{module}.py", Expr(document, ast.Pass(lineno=1, col_offset=0))
                )
                for name, expr in constants_of(self.names, document).items():
                    value = read_value(self.builder, name if is_entry else self._free(f"{module}.{name}"), expr)
                    if value.kind != "code":
                        part.values[name] = self.values[value.path] = value
                found += [part] if part.values else []
        return found

    def _one_or_more(self, call: Call, name: str) -> list[Slot]:
        if name not in call.named:
            return []
        listed = items_of(self.names, call.named[name])
        return [Slot(call.expr, call.named[name])] if listed is None else listed

    def _add(
        self,
        kind: PartKind,
        name: str,
        parent: Part | None,
        written: Expr,
        prefix: str = "",
        slot: Slot | None = None,
        entry: Slot | None = None,
    ) -> Part:
        path = self._free(name if parent is None else f"{parent.path}.{prefix}{name}")
        call, built = call_of(self.names, written), self.builder.build(written)
        part = self.parts[path] = Part(kind, name, path, self.names.follow(written), parent, call, built, slot, entry)
        if parent is not None:
            parent.children.append(part)
        return part

    def _keep(self, part: Part, name: str, written: Expr) -> None:
        value = read_value(self.builder, f"{part.path}.{name}", written)
        part.values[name] = self.values[value.path] = value

    def _free(self, wanted: str) -> str:
        """The second `walk_to` of a beat is `walk_to_2`."""
        path = wanted
        while self._taken[path]:
            self._taken[wanted] += 1
            path = f"{wanted}_{self._taken[wanted]}"
        self._taken[path] = 1
        return path
