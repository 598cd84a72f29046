"""Writes the manifest that a translator starts from."""

import json

from beats.story.dialogue.choices import texts_of
from beats.story.dialogue.lines import Say
from beats.story.sequence import Sequence
from media.clips.manifest import SPEAKERS
from media.sounds import Sounds


def manifest_template(*story: Sequence, sounds: Sounds | None = None) -> str:
    """Return a manifest that holds every line, answer and speaker as it is written now."""
    texts = {key: text for sequence in story for key, text in texts_of(sequence)}
    texts |= {key: line.caption for key, line in (sounds.lines if sounds else {}).items()}
    speakers = {}
    for sequence in (inner for each in story for inner in each.walk()):
        for beat in sequence.beats:
            if isinstance(beat, Say):
                actor = beat.speaker if callable(sequence.cast) else sequence.cast.get(beat.speaker, beat.speaker)
                speakers[actor] = beat.label_of(actor)
    rows = ['# Translate each caption. To give a line a voice, add clip = "voices/name.ogg" beside its caption.']
    rows += [f"{_quoted(key)} = {{ caption = {_quoted(text)} }}" for key, text in texts.items()]
    if speakers:
        rows += ["", f"[{SPEAKERS}]", *(f"{_quoted(actor)} = {_quoted(name)}" for actor, name in speakers.items())]
    return "\n".join(rows) + "\n"


def _quoted(text: str) -> str:
    """JSON's strings are TOML's too, but for the delete character."""
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
