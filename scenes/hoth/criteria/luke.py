"""Luke's part: drawing fire, the defenders, the radio, being downed and the debrief."""

import numpy as np

from actors.geometry import lengths
from beats import RATE, Criteria, Expectation, Take
from scenes.hoth.criteria.measurements import bolts_by, degrees_between
from scenes.hoth.setting import CraftState, Setting

criteria = Criteria()

LONGEST_SILENCE = 30.0  # s
CALLED_WITHIN = 60.0  # s from a loss or a save to its call, which may have to wait for a whole run
AIMED_AT = 40.0  # m from a craft, within which a loosely aimed bolt is for that craft


@criteria.whole_take()
def the_radio_is_never_silent_for_long(game: Expectation) -> None:
    take, lines = game.take, game.cue("transmission").cues
    starts = np.array([*(cue.tick for cue in lines), take.ticks - 1])
    ends = np.array([0, *(cue.tick + take.log.clips[cue["key"]].seconds * RATE for cue in lines)])
    game.measured("a silence", (starts - ends) / RATE, "s", at=starts).at_most(LONGEST_SILENCE)


@criteria.whole_take()
def the_radio_calls_each_wingman_lost_or_saved(game: Expectation) -> None:
    for name, line in ("downed", "down"), ("saved", "saved"):
        for cue in game.cue(name).cues:
            if cue["actor"] != "player" and cue.tick + CALLED_WITHIN * RATE < game.take.ticks:
                calls = [each.tick for each in game.cue("transmission", key=f"{line}_{cue['actor']}").cues]
                wait = min((tick - cue.tick for tick in calls if tick >= cue.tick), default=np.inf) / RATE
                game.measured("the wait for its call", wait, "s", at=cue.tick).at_most(CALLED_WITHIN)


@criteria.whole_take()
def a_hit_turns_a_walkers_guns_on_the_player(game: Expectation) -> None:
    take, hits = game.take, {cue.tick for cue in game.cue("impact", by="player", surface="armour").cues}
    for cue in game.cue("fire_drawn").cues:
        game.that(cue.tick in hits, "fire to be drawn only by the player's hit", at=cue.tick)
        in_runs = [claim.start for claim in take.claims if claim.name == f"{cue['actor']}.aim"]
        ticks = slice(
            cue.tick + 1, min([cue.tick + round(cue["seconds"] * RATE), *(t for t in in_runs if t > cue.tick)])
        )
        for bolt in bolts_by(take, cue["actor"], ticks):
            apart = take["player.position"][bolt.tick] - bolt["position"]
            if lengths(apart) < AIMED_AT:  # so near, the scatter can send it any way
                continue
            slack = 25 + np.degrees(np.arctan(AIMED_AT / lengths(apart)))  # it leads a moving craft
            aside = degrees_between(apart, np.array(bolt["velocity"])) / slack
            game.measured("a drawn shot's angle from the player, over its slack", aside, at=bolt.tick).at_most(1)


@criteria.whole_take()
def a_threatened_wingman_is_saved_by_a_hit_and_otherwise_lost(game: Expectation) -> None:
    for threat in game.cue("threat").cues:
        ends = threat.tick + round((threat["seconds"] + 0.2) * RATE)
        hit, saved, downed = (
            [cue.tick for cue in game.cue(name, actor=threat[who]).cues if threat.tick < cue.tick <= ends]
            for name, who in (("fire_drawn", "walker"), ("saved", "actor"), ("downed", "actor"))
        )
        if ends < game.take.ticks:
            is_in_time = bool(hit) and (not downed or hit[0] < downed[0])
            game.that(saved == hit[:1] if is_in_time else downed and not saved, "a save or else a loss", at=ends)


@criteria.whole_take()
def the_defenders_fire(game: Expectation) -> None:
    take, trench = game.take, Setting.of(game.take).field.trench
    shots = [
        cue.tick for cue in take.cues_named("bolt") if cue["by"].startswith("gun") and cue["position"][1] > trench - 50
    ]
    ticks = np.array([0, *shots, take.ticks - 1])
    game.measured("a lull in their fire", np.diff(ticks) / RATE, "s", at=ticks[1:]).at_most(45)


@criteria.whole_take()
def a_downed_player_is_seen_to_go_in_and_is_told_why_and_for_how_long(game: Expectation) -> None:
    take = game.take
    for cue in game.cue("downed", actor="player").cues:
        causes = [hit["cause"] for hit in take.cues_named("player_hit") if hit.tick == cue.tick]
        game.that(cue["cause"] in causes, "the cause to be the hit's", cue["cause"], at=cue.tick)
        if (back := cue.tick + round(cue["seconds"] * RATE)) + 1 < take.ticks:
            states = take["player.state"][[back - RATE, back - 1, back + 1]].tolist()
            wanted = [CraftState.ABSENT, CraftState.ABSENT, CraftState.FLYING]
            game.that(states == wanted, "a crash, and a return as the countdown ends", states, at=back)


@criteria.whole_take()
def the_debrief_follows_the_third_kill_and_counts_what_happened(game: Expectation) -> None:
    kills, debriefs = game.cue("fireball").cues, game.cue("debrief").cues
    game.that(not debriefs or len(kills) >= 3, "no debrief before the third kill")
    if len(kills) >= 3 and kills[2].tick + 8 * RATE < game.take.ticks:
        debrief = game.cue("debrief").once().first
        game.measured("the third kill to the debrief", (debrief.tick - kills[2].tick) / RATE, "s").within(3, 8)
        rows = dict(map(tuple, debrief["rows"]))
        for label, name in ("Wingmen saved", "saved"), ("Wingmen lost", "downed"):
            count = sum(cue["actor"] != "player" and cue.tick <= debrief.tick for cue in game.cue(name).cues)
            game.that(rows[label] == str(count), f"{label} to be {count}", rows[label], at=debrief.tick)


@criteria.rare_path
def wingman_saved(take: Take) -> int:
    return len(take.cues_named("saved"))


@criteria.rare_path
def player_downed(take: Take) -> int:
    return sum(cue["actor"] == "player" for cue in take.cues_named("downed"))
