"""Outputs never cost an input, a finished file, or the disk space of a killed writer."""

import subprocess
import sys
from pathlib import Path

import pytest

from beats import DirectorError, files
from beats.files import atomic_write, protecting_inputs
from beats.shell import command_line

WRITER = """
import sys, pathlib
from beats.files import atomic_write
with atomic_write(pathlib.Path(sys.argv[1])) as scratch:
    scratch.write_text("whole")
    print(flush=True)
    input()
"""


def write(path, text="new"):
    with atomic_write(path) as scratch:
        scratch.write_text(text)


def test_a_killed_writers_part_file_is_cleared_and_a_live_ones_is_not(tmp_path):
    def writer(name):
        command = [sys.executable, "-c", WRITER, tmp_path / name]
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        process.stdout.readline()
        return process

    (tmp_path / ".notes.part.mp4").touch()
    with writer("live.mp4") as live, writer("killed.mp4") as killed:
        killed.kill()
        killed.wait()
        write(tmp_path / "other.wav")
        live.communicate(b"\n")
    assert sorted(path.name for path in tmp_path.iterdir()) == [".notes.part.mp4", "live.mp4", "other.wav"]
    assert (tmp_path / "live.mp4").read_text() == "whole"


def test_an_output_that_another_program_holds_open_is_kept_under_a_new_name(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    for name in ("film.mp4", "film-2.mp4"):
        (tmp_path / name).write_text("old")
    monkeypatch.setattr(Path, "replace", refuse)
    monkeypatch.setattr(files, "REPLACE_WAITS", (0, 0))
    with pytest.raises(DirectorError, match=r"open in another program.*film-3\.mp4"):
        write(tmp_path / "film.mp4")
    kept = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert kept == {"film.mp4": "old", "film-2.mp4": "old", "film-3.mp4": "new"}


def test_an_input_is_not_replaced_under_any_of_its_names_or_when_it_is_read_late(tmp_path):
    early, late, link, other = (tmp_path / f"{name}.wav" for name in ("early", "late", "link", "other"))
    for path in (early, late, other):
        path.write_text("old")
    link.symlink_to(early)
    with protecting_inputs(".wav"):
        early.read_text()
        with pytest.raises(DirectorError, match="made from"):
            write(link)
        with pytest.raises(DirectorError, match="made from"), atomic_write(late):
            late.read_text()
        write(other)
    assert [path.read_text() for path in (early, late, other)] == ["old", "old", "new"]
    write(early)


def test_commands_are_quoted_for_cmd_on_windows(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    words = ["director", "studio", r"C:\Users\Ana\a.take", r"C:\My Games\a.take", "R&D.py", "a b\\", "--at", "75t"]
    expected = r'director studio C:\Users\Ana\a.take "C:\My Games\a.take" "R&D.py" "a b\\" --at 75t'
    assert command_line(words) == expected
