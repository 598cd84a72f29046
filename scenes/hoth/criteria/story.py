"""The beat sheet: order, lengths, cues, spoken lines, subjects and claims."""

import numpy as np

from beats import RATE, Criteria, Expectation
from scenes.hoth import tuning
from scenes.hoth.criteria.measurements import RunMeasurements, bolts_by
from scenes.hoth.run import limits
from scenes.hoth.run.roles import call_sign

criteria = Criteria()

CUES = {
    "order": (),
    "answer": ("callout",),
    "thread": ("harpoon_fire", "harpoon_bite"),
    "circuits": ("near_miss",),
    "bind": ("cable_tight", "cable_release"),
    "failed_stride": ("telegraph", "snag"),
    "collapse": ("topple", "chin_strike"),
    "kill_shot": ("strafe", "fireball"),
}
LINES = {"harpoon_bite": "cable_out", "fireball": "kill"}
LAP_LINES = ("lap_1", "lap_2", "lap_3", "detach")
SUSPENDED = {
    "runner": ("attrition", "vulnerability", "guns", "avoidance"),
    "target": ("formation", "recycling", "look", "aim"),
}


@criteria.each_run()
def the_eight_beats_come_in_order_and_on_time(run: Expectation) -> None:
    run.beats(*CUES)
    run.beat("order").lasts(run.take.log.clips["order"].seconds)
    run.beat("answer").lasts(tuning.SHORTEST_ANSWER, tuning.LONGEST_ANSWER)
    run.beat("thread").lasts(tuning.SHORTEST_THREAD, tuning.LONGEST_THREAD)
    run.beat("circuits").lasts(tuning.SHORTEST_CIRCUITS, tuning.LONGEST_CIRCUITS)
    run.beat("failed_stride").lasts(tuning.FAILED_STRIDE)
    run.beat("collapse").lasts(tuning.COLLAPSE)
    run.beat("kill_shot").lasts(tuning.KILL_SHOT)
    run.measured("beats 2 to 8", _flying_time(run), "s").within(tuning.SHORTEST_RUN, tuning.LONGEST_RUN)


@criteria.in_the_median_run(tuning.SHORTEST_MEDIAN_RUN, tuning.LONGEST_MEDIAN_RUN, "s")
def the_median_run_takes_its_time(run: Expectation) -> float:
    return _flying_time(run)


@criteria.each_run("running")
def no_beat_is_stuck(run: Expectation) -> None:
    span = run.record.beats[-1]
    overrun = (run.take.ticks - 1 - span.start) / RATE - (span.at_most or 0.0)
    run.measured("the time past a beat's bound", overrun, "s", at=span.end).at_most(1 / RATE)


@criteria.each_run()
def each_cue_fires_once_in_its_beat(run: Expectation) -> None:
    for beat, names in CUES.items():
        for name in names:
            run.cue(name).once().during(beat)
    for n in range(1, 5):
        run.cue("lap", n=n).once().during("circuits")
    run.cue("callout").precedes("harpoon_fire", by=limits.CALLOUT_LEADS)
    run.cue("harpoon_fire").precedes("harpoon_bite")
    run.cue("strafe").precedes("fireball")


@criteria.each_run()
def the_radio_and_the_hud_name_the_real_runner(run: Expectation) -> None:
    runner = run.record.cast["runner"]
    run.cue("transmission", key="answer" if runner == "rogue3" else f"answer_{runner}").once().follows("callout", by=0)
    run.cue("message", text=f"{call_sign(runner)} HAS THE CABLE", seconds=2.6).once().follows("callout", by=0)
    run.cue("message", text=f"WALKER DOWN — {call_sign(runner)}").once().follows("fireball", by=0)
    for name, key in LINES.items():
        run.cue("transmission", key=key).once().follows(name, by=0)
    for n, key in enumerate(LAP_LINES, 1):
        run.cue("transmission", key=key).once().follows("lap", n=n, by=0)


@criteria.each_run()
def the_ring_marks_the_runner_from_the_callout_to_the_laps(run: Expectation) -> None:
    seen = RunMeasurements(run)
    run.cue("marker", actor=seen.runner).once().follows("callout", by=0)
    cleared = run.cue("marker", actor=None).once().first.tick
    run.that(cleared == seen.during("thread").stop, "the ring to go as the thread ends", at=cleared)


@criteria.each_run()
def the_subject_is_the_runner_then_nobody_then_the_walker(run: Expectation) -> None:
    seen = RunMeasurements(run)
    changes = {"answer": seen.runner, "circuits": None, "bind": seen.target}
    expected = [(seen.during(beat).start, actor) for beat, actor in changes.items()] + [(seen.record.end, None)]
    actual = [(cue.tick, cue["actor"]) for cue in run.cue("subject").cues]
    run.that(actual == expected, f"the subjects {expected}", f"they were {actual}")


@criteria.each_run()
def what_is_suspended_is_given_back(run: Expectation) -> None:
    seen = RunMeasurements(run)
    flying = seen.during("answer", "kill_shot")
    held = {claim.name for claim in run.take.claims if claim.start <= flying.start <= (claim.end or flying.start)}
    wanted = {f"{seen.record.cast[role]}.{part}" for role, parts in SUSPENDED.items() for part in parts}
    run.that(wanted <= held, "every suspension to be claimed", f"{sorted(wanted - held)} were not")
    early = bolts_by(run.take, seen.runner, slice(seen.record.start + 1, seen.cue("strafe").tick))
    run.that(not early, "the runner to hold its fire", "it fired", at=early[0].tick if early else None)
    hull = seen.of_runner("hull")[seen.record.start : seen.record.end]
    run.measured("the runner's loss of hull in a tick", -np.diff(hull)).at_most(0)
    run.claims_given_back()


def _flying_time(run: Expectation) -> float:
    flying = RunMeasurements(run).during("answer", "kill_shot")
    return (flying.stop - flying.start) / RATE
