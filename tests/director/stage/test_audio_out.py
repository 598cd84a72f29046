import os
import subprocess
import sys
import time
import wave

import numpy as np
import pytest

from beats import Take
from beats.takes.take import Log
from director.stage.audio_out import NO_DEVICE, AudioOut
from media import SAMPLE_RATE, Loop, Sounds, load_library
from media.pcm import as_pcm16

SECONDS = 20
LIBRARY = load_library(Sounds(loops=[Loop(lambda rng: np.arange(SECONDS * SAMPLE_RATE) / SAMPLE_RATE / 40)]))
TAKE = Take(Log("clock", 0), {"time.game": np.arange(SECONDS * 60) / 60})


class Rig:
    """A device that plays by a clock of our own, fed a sound whose every sample tells its time in the take."""

    is_lost = False
    rate = 1.0  # of the device's clock against ours

    def __init__(self):
        self.now, self.tick, self.starved, self.queue, self.volume = 100.0, 60.0, 0, np.zeros(0), None
        self.audio = AudioOut(LIBRARY, open_speaker=lambda: self, clock=lambda: self.now)
        self.audio.update(TAKE, self.tick)

    def play(self, samples, volume):
        self.queue, self.volume = np.append(self.queue, samples[:, 0]), volume

    def stop(self):
        self.queue = np.zeros(0)

    def queued(self):
        return len(self.queue) / SAMPLE_RATE

    def frames(self, count, seconds=1 / 60, speed=1.0, played=None):
        """Returns the times in the take that were heard. The game moves on by `played`, if that is given."""
        heard = []
        for _ in range(count):
            due = round(seconds * SAMPLE_RATE * self.rate)
            self.starved += len(self.queue) < due
            heard.append(self.queue[:due])
            self.queue, self.now = self.queue[due:], self.now + seconds
            self.tick += (seconds if played is None else played) * 60 * speed
            self.audio.update(TAKE, self.tick, speed)
        return np.concatenate(heard) * 40

    @property
    def behind(self):
        return self.tick / 60 - self.queue[0] * 40


@pytest.mark.parametrize("rate", [60, 144, 240])
def test_sound_is_gapless_and_at_most_60_ms_behind(rate):
    rig = Rig()
    rig.frames(rate // 4, 1 / rate)
    heard = rig.frames(rate, 1 / rate)
    assert np.allclose(np.diff(heard), 1 / SAMPLE_RATE, atol=5e-6)
    assert rig.starved == 0
    assert 0.03 < rig.behind <= 0.06


def test_a_slow_machine_gets_later_sound_and_no_gaps():
    rig = Rig()
    rig.frames(5, 0.1)
    rig.starved = 0
    rig.frames(30, 0.1)
    assert rig.starved == 0
    rig.frames(60)
    assert rig.behind <= 0.06


@pytest.mark.parametrize(("stall", "played"), [(0.1, 0.1), (2, 2), (2, 0.2), (2, 0)])
def test_sound_is_back_in_step_after_a_stall(stall, played):
    rig = Rig()
    rig.frames(30)
    rig.frames(1, stall, played=played)
    rig.frames(4)
    assert 0.03 < rig.behind <= 0.06


def test_sound_stays_in_step_on_a_device_whose_clock_is_slow():
    rig = Rig()
    rig.rate = 0.97
    for _ in range(15):
        rig.frames(60)
        assert rig.queued() < 0.13


@pytest.mark.parametrize("to", [20, 600])
def test_a_seek_plays_nothing_that_it_passed(to):
    rig = Rig()
    rig.frames(30)
    rig.tick = to
    rig.frames(1)
    heard = rig.frames(10)
    assert heard[heard > 0][SAMPLE_RATE // 200 :].min() == pytest.approx((to + 1) / 60, abs=0.006)


@pytest.mark.parametrize("speed", [0.1, 4])
def test_the_studios_speeds(speed):
    rig = Rig()
    rig.frames(20, speed=speed)
    assert np.ptp(rig.frames(60, speed=speed)) == pytest.approx(speed, rel=0.01)


def test_pause_volume_and_mute():
    rig = Rig()
    rig.audio.volume = 0.4
    rig.frames(10)
    assert rig.volume == 0.4
    rig.audio.muted = True
    rig.frames(1)
    assert rig.volume == 0
    rig.frames(1, speed=0)
    assert len(rig.frames(10, speed=0)) == 0


def test_with_no_device_there_is_one_short_notice():
    code = (
        "import beats, media\n"
        "from director.stage.audio_out import AudioOut\n"
        "audio = AudioOut(media.load_library(media.Sounds({'hail': media.Line('Come in')})))\n"
        "sequencer = beats.Sequencer(); take = beats.start_recording(sequencer)\n"
        "for tick in range(100): sequencer.step(); audio.update(take, tick)\n"
    )
    env = os.environ | {"ALSOFT_DRIVERS": "wave"}  # which has no file to write
    result = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", NO_DEVICE + "\n")


def test_the_device_opens_in_a_program_with_no_standard_error():
    code = "import os; from director.stage.speaker import Speaker; os.close(2); print(Speaker.open() is not None)"
    env = os.environ | {"ALSOFT_DRIVERS": "null"}
    assert subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True).stdout == "True\n"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a named pipe")
def test_a_device_that_is_unplugged_is_opened_again(tmp_path):
    """OpenAL writes to a pipe as its device, and disconnects that device when the reader goes away."""
    code = (
        "import beats, media, numpy, time\n"
        "from director.stage.audio_out import AudioOut\n"
        "hum = media.Loop(lambda rng: numpy.sin(numpy.arange(48000) / 20) / 2)\n"
        "audio = AudioOut(media.load_library(media.Sounds(loops=[hum])))\n"
        "sequencer = beats.Sequencer(); take = beats.start_recording(sequencer)\n"
        "for tick in range(3600): sequencer.step(); audio.update(take, tick); time.sleep(1 / 60)\n"
    )
    device, settings = tmp_path / "device", tmp_path / "alsoft.conf"
    os.mkfifo(device)
    settings.write_text(f"[general]\nsample-type=int16\n[wave]\nfile={device}")
    env = os.environ | {"ALSOFT_CONF": str(settings), "ALSOFT_DRIVERS": "wave"}
    with subprocess.Popen([sys.executable, "-c", code], env=env, stderr=subprocess.DEVNULL) as game:
        try:
            for _ in range(2):
                with os.fdopen(os.open(device, os.O_RDONLY | os.O_NONBLOCK), "rb", 0) as pipe:
                    loud = 0
                    while loud < 20_000:
                        assert game.poll() is None, "The hum was not heard."
                        heard = pipe.read(65536) or b""
                        loud += len(heard) - heard.count(0)
                        time.sleep(0.01)
                time.sleep(0.3)
        finally:
            game.kill()


def test_the_live_games_real_output_has_each_cue_at_its_time(window, ambush_file, tmp_path):
    """OpenAL writes what it would play to a file, whose growing size is the device's clock."""
    pitches = {"horn": 1000, "boom": 3000}
    for cue, hertz in pitches.items():
        with wave.open(str(tmp_path / f"{cue}.wav"), "wb") as file:
            file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
            file.writeframes(as_pcm16(0.5 * np.sin(2 * np.pi * hertz * np.arange(SAMPLE_RATE) / SAMPLE_RATE)))
    (tmp_path / "media.toml").write_text('horn = "horn.wav"\nboom = "boom.wav"')
    output, settings = tmp_path / "heard.wav", tmp_path / "alsoft.conf"
    settings.write_text(
        f"[general]\nfrequency={SAMPLE_RATE}\nchannels=stereo\nsample-type=int16\n[wave]\nfile={output}"
    )
    env = {"ALSOFT_CONF": str(settings), "ALSOFT_DRIVERS": "wave", "DIRECTOR_CACHE": str(tmp_path)}
    options = "--pilot keen --media media.toml --size 160x120 --quality low"
    game = window("play", ambush_file, *options.split(), env=env)

    frames = [(0, 0)]  # the tick on screen, and the device's seconds then
    while frames[-1][0] < 7.5 * 60:
        tick, size = game.ask(f"game_window.game.moment.exact_tick, __import__('os').path.getsize({str(output)!r})")
        frames.append((tick, size / 4 / SAMPLE_RATE))
    ticks, seconds = np.array(frames[1:]).T
    cues = dict(game.ask("[(cue.name, cue.tick) for cue in game_window.game.simulation.take.cues]"))
    data = output.read_bytes()
    heard = np.frombuffer(data, np.int16, offset=data.index(b"data") + 8)[::2] / 32767
    blocks = np.abs(np.fft.rfft(heard[: len(heard) // 96 * 96].reshape(-1, 96))) / 48  # of 2 ms, in steps of 500 Hz
    for cue, hertz in pitches.items():
        sounding = np.flatnonzero(blocks[:, hertz // 500] > 0.02) * 0.002
        lately = np.diff(seconds[(ticks > cues[cue] - 120) & (ticks < cues[cue] + 30)]).max()  # a busy machine's frames
        assert 0 < sounding[0] - np.interp(cues[cue], ticks, seconds) < 0.09 + lately
        assert 0.5 < len(sounding) * 0.002 < 1.02
