import subprocess
import sys

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import beats
from media import SAMPLE_RATE, Effect, Keys, Line, MediaError, Mixer, Sounds, load_library

SOUNDS = Sounds(
    lines={"order": Line("Go!", "Luke"), "kill": Line("Got him!", "Janson")},
    effects=[Effect("boom", lambda rng: rng.uniform(-0.5, 0.5, 4800))],
)


def test_a_manifest_replaces_only_what_it_names(clip, manifest):
    clip("a.mp4", seconds=2)
    library = load_library(SOUNDS, manifest('order = "a.mp4"\nkill = { caption = "Down!" }'))
    assert library.clips["order"].seconds == pytest.approx(2, abs=0.05)
    assert [(line.speaker, line.caption) for line in library.lines.values()] == [("Luke", "Go!"), ("Janson", "Down!")]


@pytest.mark.parametrize("accent", ["\u00e9", "e\u0301"], ids=["composed", "as on macOS"])
def test_a_manifest_from_notepad_with_accents_and_backslashes(clip, manifest, tmp_path, monkeypatch, accent):
    (tmp_path / "mes clips").mkdir()
    clip(f"mes clips/d{accent}part 1.mp4")
    text = "order = { clip = 'mes clips\\départ 1.mp4', caption = \"Ça y est\" }\r\n\r\n"
    monkeypatch.chdir(tmp_path.parent)
    library = load_library(SOUNDS, manifest(text.encode("utf-8-sig")))
    assert library.lines["order"].caption == "Ça y est"
    assert library.footage("order").frames


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('ordre = "a.mp4"', "'ordre'. Did you mean 'order'"),
        ('order = "gone.mp4"', "key 'order': there is no file .*gone.mp4"),
        ('order = "empty.mp4"', "key 'order': .*is empty"),
        ('order = "."', "key 'order': .*is not a file"),
        ('order = ""', "key 'order': the clip is blank"),
        ('order = "ftp://127.0.0.1/a.mp4"', "key 'order': .*neither a path nor"),
        ('order = "http://"', "key 'order': cannot download"),
        ('order = { clips = "a.mp4" }', "key 'order': .*Did you mean 'clip'"),
        ("order = 3", "key 'order': the clip must be text"),
        (f'order = {{ caption = "{"x" * 301}" }}', "key 'order': .*the limit is 300"),
        ('boom = { caption = "Boom" }', "key 'boom': .*takes a clip and no text"),
        ('order = "clips\\take.mp4"', "key 'order': .*single quotes"),
        ('order =\u00a0"a.mp4"', "no-break space"),
        ("order = “a.mp4”", "curly quotes"),
        ('order = "C:\\Users\\a.mp4"', "(?s)line 1.*single quotes"),
        ("order = a.mp4", "(?s)line 1.*Write: order ="),
        ('order = "é"'.encode("cp1252"), "not UTF-8"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "",
)
def test_a_mistake_is_named(manifest, tmp_path, text, message):
    (tmp_path / "empty.mp4").touch()
    with pytest.raises(MediaError, match=message):
        load_library(SOUNDS, manifest(text))


GOOD = b'# Clips\norder = "a.wav"\nkill = { clip = "a.wav", caption = "Got him!", speaker = "Janson" }\n'


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, len(GOOD)), st.integers(0, 6), st.binary(max_size=4) | st.text("[]{}=.\"'\\\n0 ", max_size=4))
def test_a_damaged_manifest_is_read_or_refused(clip, manifest, at, removed, added):
    clip("a.wav", video=None, audio="pcm_s16le", seconds=0.1)
    path = manifest(GOOD[:at] + (added.encode() if isinstance(added, str) else added) + GOOD[at + removed :])
    try:
        assert load_library(SOUNDS, path).clips.keys() == {"order", "kill"}
    except MediaError as error:
        assert "media.toml" in str(error)


def pitch(samples):
    return np.abs(np.fft.rfft(samples[:, 0])).argmax() * SAMPLE_RATE / len(samples)


def test_a_file_can_be_bound_to_any_cue(clip, manifest, ambush_file):
    scene, path = beats.find_scene(ambush_file), clip("horn.flac", video=None, audio="flac")
    take = beats.record(scene)
    horn = take.cues_named("horn")[0].tick
    by_manifest = load_library(None, manifest('horn = "horn.flac"'), keys=Keys.of(scene))
    in_a_host = load_library(manifest=manifest('horn = "horn.flac"'))
    in_code = load_library(Sounds(effects=[Effect("horn", path)]))
    for library in (by_manifest, in_a_host, in_code):
        mixer = Mixer(take, library)
        assert not mixer.window(0, horn + 29).any()
        assert pitch(mixer.window(horn + 30, horn + 60)) == 440


def test_a_file_takes_the_place_of_a_cues_own_sound(clip, manifest, staged):
    clip("boom.flac", video=None, audio="flac")
    mixer = Mixer(staged(2, [(0, "boom", {})]), load_library(SOUNDS, manifest('boom = "boom.flac"')))
    assert not mixer.window(0, 29).any()
    assert pitch(mixer.window(30, 60)) == 440


def test_a_scenes_keys_come_from_its_story():
    beat = beats.Beat("call", beats.clip("hail", default=1), cues={0.5: [beats.transmission("reply"), "click"]})
    outer = beats.Sequence("outer", beats.Beat("both", beats.nested(beats.Sequence("inner", beat))), on_abort="alarm")
    keys = Keys.of(beats.Scene("keys", dict, print, sequences=[outer], cues=["shot"]))
    assert set(keys.lines) == {"hail", "reply"}
    assert set(keys.cues) == {"click", "alarm", "shot"}


def test_without_a_file_to_decode_av_is_not_imported():
    code = (
        "import sys, beats, media, director.stage.broadcast\n"
        "library = media.load_library(media.Sounds({'hail': media.Line('Come in')}))\n"
        "library.prepare(); beats.record('hoth', seconds=1); import scenes.hoth.sound.score as score\n"
        "media.load_library(score.SOUNDS).clips\n"
        "sys.exit('av' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
