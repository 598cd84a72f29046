"""Is run inside a game's process, to time our own work there in CPU time."""

import gc
import random
import statistics
import time

from director.host.runner.session import Session

session = next(each for each in gc.get_objects() if isinstance(each, Session))
spent = [0.0]


def timed(owner, name):
    original = getattr(owner, name)

    def timing(*arguments):
        began = time.thread_time()
        original(*arguments)
        spent[0] += time.thread_time() - began

    setattr(owner, name, timing)


def seek_time():
    """The median of seeks to random frames, in seconds."""
    recorder, times, chance = session._recorder, [], random.Random(0)
    for _ in range(200):
        began = time.thread_time()
        session._seek(chance.randrange(recorder.first, recorder.last))
        times.append(time.thread_time() - began)
    return statistics.median(times)


for name in ("_record_frame", "_begin_frame", "_send_update"):
    timed(session, name)
timed(session._painter, "finish_frame")
