"""The runner's part: each plan is made at the start of a beat and flown as a rail."""

import math

from actors.collision import depenetrate
from actors.geometry import Point, along, between
from actors.walker.build import LEGS
from actors.walker.gait import gait_of
from actors.walker.walker import Walker
from beats import RATE, TICK, Run
from scenes.hoth import tuning
from scenes.hoth.battle import gunfire
from scenes.hoth.battle.damage import HERO
from scenes.hoth.battle.world import Rail
from scenes.hoth.run import approach, casting, limits
from scenes.hoth.run.answer import plan_answer
from scenes.hoth.run.circuits import Circuits, round_again
from scenes.hoth.run.entry import HARPOON_AT
from scenes.hoth.run.kill_pass import neck_of, plan_kill_pass, strafe_at
from scenes.hoth.run.lap_shape import Imperfections
from scenes.hoth.run.roles import runner, target

CALLOUT_LEAD = limits.CALLOUT_LEADS[1] - 0.2  # s before the harpoon: as early as may be, for a player who has to turn
SHOT_GAP = 0.09  # s, at most
BURST_FROM = 1.5  # times as far from the neck as the hull's centre is


def break_off(run: Run) -> None:
    """Plan the flight for the answer beat, and start planning the laps."""
    casting.recast_if_player_is_bound_elsewhere(run)
    flight, walker, random = runner(run).flight, target(run).walker, run.random("cable_run")
    wanted = approach.best_answer(run.world, target(run))
    answer = plan_answer(flight, walker, _other_walkers(run), wanted, random.getrandbits(32))
    runner(run).rail, runner(run).mark = Rail(answer.points, walker), target(run)
    gate_y = walker.y + walker.speed * TICK * len(answer.points)
    run.memo["laps"] = Circuits(answer.entry, answer.side, gate_y, flight.airframe.radius, Imperfections.draw(random))


def time_to_gate(run: Run) -> float:
    return len(rail(run).points) / RATE


def plan_laps(run: Run) -> None:
    if run.u > 0:  # the first tick has had its share of planning
        laps(run).refine(target(run).walker, run.random("cable_run"))


def is_committed(run: Run) -> bool:
    return time_to_gate(run) - run.elapsed + HARPOON_AT <= CALLOUT_LEAD


def is_ringed(run: Run) -> bool:
    """Whether the HUD's ring is on the runner: from the callout to the end of the thread."""
    return run.beat == "thread" or (run.beat == "answer" and is_committed(run))


def answer_key(run: Run) -> str:
    name = run.cast["runner"]
    return "answer" if name == HERO else f"answer_{name}"


def take_the_gate(run: Run) -> None:
    runner(run).rail = Rail(laps(run).points, target(run).walker)


def time_to_lap_one(run: Run) -> float:
    return laps(run).lap_ticks[0] / RATE


def time_for_laps(run: Run) -> float:
    return laps(run).seconds


def laps_flown(run: Run) -> int:
    flown = rail(run).flown
    return sum(flown >= tick for tick in laps(run).lap_ticks[1:])


def is_skimming_a_leg(run: Run) -> bool:
    if laps_flown(run) != 1:
        return False
    walker, flight = target(run).walker, runner(run).flight
    gait, shins = gait_of(walker.build), walker.shapes()
    planted = [shins[leg] for leg in LEGS if gait.is_planted(leg, walker.y)]
    reach = flight.airframe.radius + limits.NEAR_MISS[1]
    return depenetrate(planted, between(walker.origin, flight.position), reach) is not None


def stay_on_the_circle(run: Run) -> None:
    path = rail(run)
    if path.flown >= len(path.points):
        path.points = round_again(path.points, RATE)


def break_out(run: Run) -> None:
    fires_in = tuning.FAILED_STRIDE + tuning.COLLAPSE + strafe_at()
    flight, walker, seed = runner(run).flight, target(run).walker, run.random("cable_run").getrandbits(32)
    points = plan_kill_pass(flight, walker, _other_walkers(run), tuning.SNAG_AT, fires_in, tuning.BURST, seed)
    runner(run).rail = Rail(points, is_flown_out=True)


def open_fire(run: Run) -> None:
    """The burst begins at the far end of the hull, and is walked up it to the neck."""
    end = neck(run)
    run.memo["burst"] = along(end, between(end, target(run).walker.hull_centre), BURST_FROM), end
    run.memo["shots"] = []
    keep_firing(run)


def keep_firing(run: Run) -> None:
    shots, gaps = run.memo.get("shots"), _burst_gaps()
    if shots is None or len(shots) > gaps:
        return
    walked = len(shots) / gaps
    if run.elapsed >= strafe_at() + walked * tuning.BURST - TICK / 2 or not shots:
        start, end = run.memo["burst"]
        shots.append(
            gunfire.fire_blaster(run.world, run.sequencer, runner(run), along(start, between(start, end), walked))
        )


def shot_has_landed(run: Run) -> bool:
    """Whether the last of the burst has reached the neck."""
    shots = run.memo.get("shots", [])
    return len(shots) > _burst_gaps() and shots[-1].age >= shots[-1].life


def position(run: Run) -> Point:
    return runner(run).flight.position


def neck(run: Run) -> Point:
    walker = target(run).walker
    return neck_of(walker, walker.fall)


def laps(run: Run) -> Circuits:
    return run.memo["laps"]


def rail(run: Run) -> Rail:
    path = runner(run).rail
    assert path is not None, "the runner is on a rail from the answer on"
    return path


def _burst_gaps() -> int:
    return math.ceil(tuning.BURST / SHOT_GAP)


def _other_walkers(run: Run) -> list[Walker]:
    return [slot.walker for slot in run.world.present if slot is not target(run)]
