"""However a command is cut short, it ends with one message and leaves no half-written file."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

SMALL = ("--size", "32x18", "--quality", "low")
OUTPUTS = ("a.take", "a.png", "a.mp4", "a.gif", "a.wav", "a.srt", "a.otio")
WITH_A_CAPTION = """
from dataclasses import replace
from media import Line, Sounds
scene = replace(scene, sounds=Sounds({"hi": Line("Hello there, " * 20)}))
"""
SLOW_TO_CHECK = """
import os, time
from dataclasses import replace
from beats import Criteria
scene = replace(scene, criteria=Criteria())

@scene.criteria.whole_take()
def it_takes_its_time(game):
    os.write(1, b"checking\\n")
    time.sleep(15)
    os.write(1, b"survived\\n")
    os._exit(0)
"""
# Stands still as the first scratch file is about to take the older file's place, as a slow disk would.
ON_A_SLOW_DISK = """
import os, time
from director.cli import main
os.fsync = lambda file: (print("written", flush=True), time.sleep(60))
main()
"""


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@pytest.fixture
def write(ambush_file, tmp_path, out, opengl):
    """Starts the command that writes this kind of file."""
    scene = tmp_path / "spoken.py"
    scene.write_text(ambush_file.read_text().replace('"horn"', 'cue("transmission", key="hi")') + WITH_A_CAPTION)

    def begin(name, *options, program=("-m", "director"), **process):
        span = () if name.endswith(".png") else ("--from", "2", "--to", "3")
        arguments = ["record", scene] if name.endswith(".take") else ["render", scene, *SMALL, *span]
        command = [sys.executable, "-B", *program, *arguments, "-o", name, *options]
        return subprocess.Popen(command, cwd=out, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **process)

    return begin


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


@pytest.mark.parametrize(("name", "room"), [*((name, 0) for name in OUTPUTS), ("a.mp4", 1000)])
def test_a_full_disk_leaves_the_older_file(write, out, name, room):
    resource = pytest.importorskip("resource")
    (out / name).write_text("older")
    process = write(name, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    assert (process.communicate()[1], process.returncode) == (f"Error: Cannot write {name}: File too large.\n", 2)
    assert contents(out) == {name: "older"}


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc, in which not even root can make a file")
@pytest.mark.parametrize("name", OUTPUTS)
def test_an_unwritable_folder_is_refused_before_the_long_work(refusal, name):
    command = "record" if name.endswith(".take") else "render"
    assert refusal(command, "no_such_scene", "-o", f"/proc/{name}").startswith(f"Cannot write /proc/{name}: ")


@pytest.mark.parametrize(("name", "number"), [*((name, signal.SIGINT) for name in OUTPUTS), ("a.mp4", signal.SIGTERM)])
def test_an_interruption_at_the_last_moment_leaves_the_older_file(write, out, name, number):
    (out / name).write_text("older")
    process = write(name, program=("-c", ON_A_SLOW_DISK))
    assert process.stdout.readline() == "written\n" and any(out.glob(f".*.part{name[1:]}"))
    process.send_signal(number)
    assert (process.communicate()[1].strip(), process.returncode) == ("", 128 + number)
    assert contents(out) == {name: "older"}


@pytest.mark.parametrize("name", ["a.mp4", "a.gif"])
def test_ctrl_c_in_the_middle_of_a_film_leaves_the_older_file(write, out, name):
    (out / name).write_text("older")
    process, sightings = write(name, "--seconds", "200", "--to", "200"), 0
    while sightings < 40 and process.poll() is None:
        sightings += any(out.glob(".*"))
        time.sleep(0.01)
    process.send_signal(signal.SIGINT)
    assert (process.communicate()[1].strip(), process.returncode) == ("", 130)
    assert contents(out) == {name: "older"}


def test_an_interrupted_sequence_leaves_only_whole_frames(write, out):
    process = write("a_####.png", "--seconds", "200")
    while not (out / "a_0005.png").exists() and process.poll() is None:
        time.sleep(0.01)
    process.send_signal(signal.SIGINT)
    assert (process.communicate()[1].strip(), process.returncode) == ("", 130)
    assert all(path.name.startswith("a_") and path.read_bytes()[-8:-4] == b"IEND" for path in out.iterdir())


def test_the_workers_of_a_killed_sweep_end_too(ambush_file, tmp_path):
    scene = tmp_path / "slow.py"
    scene.write_text(ambush_file.read_text() + SLOW_TO_CHECK)
    command = [sys.executable, "-m", "director", "check", scene, "--seeds", "0-3"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        assert process.stdout.readline() == "checking\n"
        process.kill()
        assert "survived" not in process.stdout.read()  # which ends when the last worker has


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_printing_to_a_full_disk_or_a_closed_pipe(ambush_file):
    def show(output):
        command = [sys.executable, "-m", "director", "show", ambush_file]
        return subprocess.run(command, stdout=output, stderr=subprocess.PIPE, text=True).stderr

    with Path("/dev/full").open("w") as full:
        assert show(full) == "Error: Cannot write the output: No space left on device.\n"
    reader, writer = os.pipe()
    os.close(reader)
    assert show(writer) == ""
    os.close(writer)
