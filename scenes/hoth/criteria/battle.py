"""Criteria for the battle around the run."""

from itertools import combinations

import numpy as np

from actors.geometry import lengths, short_way
from beats import RATE, Criteria, Expectation
from scenes.hoth.criteria.measurements import count_of, height, room_from_walkers, stretches
from scenes.hoth.setting import WALKERS, WINGMEN, CraftState, Setting, WalkerState

criteria = Criteria()

IN_VIEW = 60.0  # degrees either side of the view's middle


@criteria.whole_take()
def every_channel_is_finite(game: Expectation) -> None:
    for name in (*game.take.stored, *(f"{walker}.joints" for walker in WALKERS)):
        is_finite = np.isfinite(game.take[name]).reshape(game.take.ticks, -1).all(axis=1)
        game.that(is_finite.all(), f"{name} to be finite", at=int(is_finite.argmin()))


@criteria.whole_take()
def rogue_3_is_never_downed(game: Expectation) -> None:
    game.cue("downed", actor="rogue3").never()
    game.channel("rogue3.state").within(CraftState.FLYING, CraftState.FLYING)


@criteria.whole_take()
def the_wingmen_hit_nothing(game: Expectation) -> None:
    take, sphere = game.take, Setting.of(game.take).speeder.radius
    is_flying = {name: take[f"{name}.state"] == CraftState.FLYING for name in WINGMEN}
    for name, flying in is_flying.items():
        position, ticks = take[f"{name}.position"], np.flatnonzero(flying)
        room = room_from_walkers(take, position)[flying] - sphere
        game.measured("a wingman from a walker", room, "m", at=ticks).at_least(0)
        game.measured("a wingman from the snow", height(take, position[flying]) - sphere, "m", at=ticks).at_least(0)
    for one, other in combinations(WINGMEN, 2):
        ticks = np.flatnonzero(is_flying[one] & is_flying[other])
        apart = lengths(take[f"{one}.position"][ticks] - take[f"{other}.position"][ticks]) - 2 * sphere
        game.measured("a wingman from another", apart, "m", at=ticks).at_least(0)


@criteria.whole_take()
def the_downed_come_back(game: Expectation) -> None:
    for craft, longest in ("player", 5), ("rogue2", 60), ("rogue4", 60):
        for start, stop in stretches(game.take[f"{craft}.state"] != CraftState.FLYING):
            who = "the player's" if craft == "player" else "a wingman's"
            game.measured(f"{who} time away", (stop - start) / RATE, "s", at=start).at_most(longest)


@criteria.whole_take()
def the_player_stays_on_the_field(game: Expectation) -> None:
    take = game.take
    beyond = lengths(take["player.position"][:, :2]) - Setting.of(take).field.radius
    game.measured("the player beyond the edge", beyond, "m").at_most(350)
    game.measured("the player above the snow", height(take, take["player.position"]), "m").at_least(-0.01)


@criteria.whole_take()
def walkers_wind_up_before_they_fire(game: Expectation) -> None:
    take = game.take
    for walker in WALKERS:
        in_runs = [(claim.start, claim.end or take.ticks) for claim in take.claims if claim.name == f"{walker}.aim"]
        windups = np.array([-np.inf, *(cue.tick for cue in game.cue("windup", actor=walker).cues)])
        shots = [cue.tick for cue in game.cue("bolt", by=walker).cues]
        shots = [tick for tick in shots if not any(start <= tick <= end for start, end in in_runs)]
        if shots:
            since = (shots - windups[windups.searchsorted(shots, "right") - 1]) / RATE
            game.measured("a wind-up to a shot", since, "s", at=shots).within(0.5, 10)


@criteria.whole_take()
def walkers_fall_only_to_the_cable_and_come_and_go_unseen(game: Expectation) -> None:
    take, sight = game.take, Setting.of(game.take).field.sight
    game.measured("the wrecks on the field", count_of(take, WalkerState.WRECK)).at_most(3)
    game.measured("the walkers standing", count_of(take, WalkerState.WALKING)).within(1, 4)
    tripped = {(run.cast["target"], span.start) for run in take.runs if (span := run.beat("collapse"))}
    for walker in WALKERS:
        state = take[f"{walker}.state"]
        for tick, _ in stretches(state > WalkerState.WALKING):
            game.that((walker, tick) in tripped, f"{walker} to fall only when tripped", at=tick)
        for tick in (np.flatnonzero(np.diff(take[f"{walker}.cuts"])) + 1).tolist():
            for shown in (each for each in (tick - 1, tick) if state[each] != WalkerState.ABSENT):
                dx, dy = take[f"{walker}.march"][shown] - take["player.position"][shown, :2]
                aside = abs(short_way(np.degrees(np.arctan2(-dx, dy)) - take["camera.hpr"][shown, 0]))
                is_unseen = np.hypot(dx, dy) > sight - 5 or aside > IN_VIEW
                game.that(is_unseen, f"{walker} to come or go out of sight", at=tick)
