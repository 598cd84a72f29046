"""The cable run, beat by beat."""

from beats import Beat, Run, Sequence, after, clip, cue, elastic, message, music, transmission, until, when
from beats.story.cues import CuePlan, Placed
from scenes.hoth import tuning
from scenes.hoth.run import casting, flying, target, tow
from scenes.hoth.run.entry import HARPOON_AT, HARPOON_FLIGHT
from scenes.hoth.run.kill_pass import strafe_at
from scenes.hoth.run.roles import SEQUENCE, call_sign

RAMMABLE = ("answer", "thread", "circuits", "bind")


def runner_is_rammed(run: Run) -> bool:
    return run.world.rammed == run.cast["runner"] and run.beat in RAMMABLE


def runner_name(run: Run) -> str:
    return run.cast["runner"]


def hud(text: str) -> CuePlan:
    return message(lambda run: text.format(call_sign(runner_name(run))))


def march(parts: int) -> CuePlan:
    """The march gains a part with each lap, and grows louder."""
    return music(f"march_{parts}", gain=1.5 * parts - 7, fade=0.3 if parts else 1.5, in_step=parts > 0)


def lap(n: int, line: str) -> Placed:
    banked = cue("lap", n=n, position=tow.anchor, do=tow.bank_strand)
    return {
        when(lambda run: flying.laps_flown(run) >= n): [banked, transmission(line), *([march(n + 1)] if n < 4 else [])]
    }


# fmt: off
cable_run = Sequence(
    SEQUENCE,
    Beat("order", clip("order"), act=casting.close_in,
         cues={0: transmission("order", video=lambda run: run.standing.attempts == 0)}),

    Beat("answer", elastic(flying.time_to_gate, at_least=tuning.SHORTEST_ANSWER, at_most=tuning.LONGEST_ANSWER),
         subject="runner", enter=flying.break_off, act=[flying.plan_laps, target.watch_runner],
         cues={when(flying.is_committed): [cue("callout", actor=runner_name),
                                           cue("marker", actor=runner_name,
                                               size=lambda run: run.world.setting.speeder.length),
                                           hud("{} HAS THE CABLE"), cue("prompt", action="watch"),
                                           transmission(flying.answer_key), march(0)]}),

    Beat("thread", elastic(flying.time_to_lap_one, at_least=tuning.SHORTEST_THREAD, at_most=tuning.LONGEST_THREAD),
         subject="runner", enter=flying.take_the_gate, act=[tow.pay_out, target.watch_runner],
         cues={after(HARPOON_AT): cue("harpoon_fire", do=tow.fire_harpoon,
                                      position=tow.tail, direction=tow.harpoon_direction),
               after(HARPOON_AT + HARPOON_FLIGHT): [cue("harpoon_bite", position=tow.anchor),
                                                    transmission("cable_out")],
               1: cue("marker", actor=None)}),

    Beat("circuits", elastic(flying.time_for_laps, at_least=tuning.SHORTEST_CIRCUITS, at_most=tuning.LONGEST_CIRCUITS),
         act=[tow.pay_out, target.watch_runner, target.chase_with_fire],
         cues={0: march(1),
               when(flying.is_skimming_a_leg, optional=True): cue("near_miss", position=flying.position),
               **lap(1, "lap_1"), **lap(2, "lap_2"), **lap(3, "lap_3"), **lap(4, "detach")}),

    Beat("bind", until(target.bound_leg_swings, at_least=tuning.CABLE_TIGHT, at_most=target.longest_bind),
         subject="target", enter=target.level_head, act=[flying.stay_on_the_circle, tow.draw_tight],
         cues={after(tuning.CABLE_TIGHT): cue("cable_tight", position=target.forelegs),
               1: cue("cable_release", do=tow.let_go, position=tow.tail)}),

    Beat("failed_stride", tuning.FAILED_STRIDE, subject="target",
         enter=flying.break_out, act=[tow.recoil, target.lurch],
         cues={0: [cue("telegraph", do=target.warn, position=target.chin), music(None, fade=0.08)],
               after(tuning.SNAG_AT): cue("snag", do=target.snag, position=target.forelegs)}),

    Beat("collapse", tuning.COLLAPSE, subject="target", act=target.topple,
         cues={0: cue("topple", position=target.forelegs),
               1: cue("chin_strike", do=target.strike, position=target.chin)}),

    Beat("kill_shot", tuning.KILL_SHOT, subject="target", act=[target.settle, flying.keep_firing],
         cues={when(target.hull_is_down): cue("slump", do=target.slump, position=target.hull),
               after(strafe_at()): cue("strafe", do=flying.open_fire, position=flying.position),
               when(flying.shot_has_landed): [cue("fireball", do=target.burn, actor=lambda run: run.cast["target"],
                                                  position=flying.neck),
                                              transmission("kill"), music("fanfare", fade=0.05, loop=False, tail=8),
                                              hud("WALKER DOWN — {}")]}),

    cast=casting.cast,
    claims=["runner.steering", "runner.attrition", "runner.vulnerability", "runner.guns", "runner.avoidance",
            "target.formation", "target.recycling", "target.look", "target.aim"],
    start_if=casting.order_is_due, repeat_after=tuning.SHORTEST_GAP,
    abort_if=runner_is_rammed, retry_after=tuning.GAP_AFTER_ABORT,
    on_abort=[cue("abort", do=tow.lose_cable), cue("marker", actor=None), transmission("abort")],
)
# fmt: on
