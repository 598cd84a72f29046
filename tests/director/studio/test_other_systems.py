"""What the studio must get right on systems that the tests do not run on."""

import pytest

from beats import Take, TakeError, find_scene, record
from director.studio.model.flight import simulation_at
from director.studio.reload.worker import WorkerProcess


def test_a_take_that_differs_by_rounding_can_be_flown_from_and_a_changed_one_cannot(ambush_file):
    scene = find_scene(ambush_file)
    take = record(scene, seconds=1)

    def shifted(by):
        stored = {name: rows + by if rows.dtype.kind == "f" else rows for name, rows in take.stored.items()}
        return Take(take.log, stored)

    assert simulation_at(scene, shifted(1e-6), 30).tick == 30
    with pytest.raises(TakeError, match="Cannot fly"):
        simulation_at(scene, shifted(0.1), 30)


def test_a_job_never_meets_the_pipe_that_the_worker_waits_on(tmp_path, monkeypatch):
    (tmp_path / "nosy.py").write_text("import os, stat\ndef job(report): report(stat.S_ISFIFO(os.fstat(0).st_mode))")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    worker, messages = WorkerProcess(), []
    worker.start(__import__("nosy").job)
    worker._thread.join()
    messages += worker.messages()
    worker.cancel().join()
    assert messages == [False]
