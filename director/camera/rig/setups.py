"""Decides which shot a run wants. The decision is plain data in the run's memo, so it goes into a save file."""

import math
from collections.abc import Iterator, Mapping
from statistics import fmean
from typing import Any, TypedDict

from beats import TICK, Beat, Run
from beats.errors import authoring_error
from beats.story.dialogue.choices import GoTo
from director.camera.rig.location import Location, obstacles, subject_of
from director.camera.shots.clearest import Clearest, clearest, clearness
from director.camera.shots.dialogue import CloseUp, DialogueShot, OverShoulder, SpeakersLine, TwoShot
from director.camera.shots.moves import PlayerView
from director.camera.shots.shot import UNTIMED, Shot
from director.camera.subject import Subject, group
from director.camera.view import PointLike
from director.camera.walls.rays import RayCast

MEMO_KEY = "camera.setup"
LINE_SHOTS = Clearest(OverShoulder(), CloseUp(), TwoShot(), CloseUp(angle=10))
DISTANT_LINE_SHOTS = Clearest(CloseUp(), CloseUp(angle=10), CloseUp(angle=70))
DISTANT = 14.0  # radii between two speakers, beyond which no shot holds both well
MISMATCHED = 4.0  # times the listener's size, beyond which a lens at their shoulder cannot see the speaker's face
LOOK_AHEAD = 5.0  # s of a shot that are tried before it is chosen, at most
SHORTEST_SHOT = 1.0  # s before a blocked shot may be left for a clearer one
GOOD_ENOUGH = 0.8  # the clearness for which the camera stays on the side of the line that it is on


class Setup(TypedDict):
    number: int  # counts the run's cuts
    run: int  # the run, perhaps a nested one, that asked for the shot
    sequence: str
    beat: str
    subjects: list[str]
    is_distant: bool
    side: int  # of the line from the first subject to the second
    choice: int  # indexes the shots of a `Clearest`
    blend: float | None
    seconds: float  # the shot's age
    u: float  # its beat's clock
    length: float  # s in which that goes from 0 to 1


def shots_of(root: Run[Any], setup: Setup) -> tuple[Shot, ...]:
    """The shots that the setup chooses among. There are none if a save file names a beat that has lost its shot."""
    sequences = (each for each in root.sequence.walk() if each.name == setup["sequence"])
    beat = next((beat for each in sequences for beat in each.beats if beat.name == setup["beat"]), None)
    if beat is None or not beat.wants_camera:
        return ()
    return _options(beat, setup["is_distant"])


def follow_story(root: Run[Any], location: Location, lens: PointLike | None, seen: Mapping[int, int]) -> Setup | None:
    """Bring the run's setup up to date. A beat with no shot holds the one before.

    `lens` is where the camera is. `seen` gives the index of the beat that each run was in at the last tick.
    """
    setup: Setup | None = root.memo.get(MEMO_KEY)
    for run in reversed(list(nest(root))):
        beat = run.current if run.current.wants_camera else _passed_over(run, seen.get(run.id, -1))
        if beat is None:
            continue
        if setup is not None and (setup["run"], setup["beat"]) == (run.id, beat.name):
            break
        if (following := _set_up(root, run, beat, setup, location, lens)) is not None:
            setup = root.memo[MEMO_KEY] = following
            break
    return setup


def _passed_over(run: Run[Any], seen: int) -> Beat[Any] | None:
    """The last beat with a shot that was skipped or took no time, whose shot straight play would now be holding."""
    passed = run.sequence.beats[seen + 1 : run.sequence.index(run.beat)]
    if not passed or any(isinstance(beat, GoTo) for beat in passed):
        return None
    return next((beat for beat in reversed(passed) if beat.wants_camera and not callable(beat.subject)), None)


def age(root: Run[Any], setup: Setup) -> None:
    """Let a tick pass. If a beat ends early, as a gate or a hurried line does, its move goes on at the same pace."""
    setup["seconds"] += (dt := tick_length(root))
    if (owner := _timed_owner(root, setup)) is not None:
        setup["u"], setup["length"] = owner.u, owner.duration
    else:
        setup["u"] = min(setup["u"] + dt / setup["length"], 1.0)


def tick_length(root: Run[Any]) -> float:
    """The seconds that the present beat's clock gains in a tick."""
    *_, innermost = nest(root)
    return TICK if innermost.current.viewer_time else root.sequencer.dt


def fraction(root: Run[Any], setup: Setup) -> float:
    """The clock of the beat that owns the shot, at the frame's exact time."""
    if (owner := _timed_owner(root, setup)) is not None:
        return owner.smooth_u
    return min(setup["u"] + root.sequencer.fraction * tick_length(root) / setup["length"], 1.0)


def _timed_owner(root: Run[Any], setup: Setup) -> Run[Any] | None:
    """The run whose beat asked for the shot, while that beat is playing and has a length."""
    owners = (run for run in nest(root) if run.id == setup["run"] and run.beat == setup["beat"])
    return next((run for run in owners if 0 < run.duration < math.inf), None)


def leave_if_blocked(root: Run[Any], setup: Setup, location: Location) -> None:
    """Cut to another of a `Clearest`'s shots if this one has become blocked and that one is clear."""
    shots, subject = shots_of(root, setup), subject_of(location, setup["subjects"], setup["side"])
    if len(shots) < 2 or subject is None or setup["seconds"] < SHORTEST_SHOT:
        return
    cast, u = obstacles(root, setup["subjects"], location), fraction(root, setup)
    for index in (setup["choice"] % len(shots), *range(len(shots))):
        if clearness(shots[index], subject, cast, setup["seconds"], u) == 1:
            if index != setup["choice"]:
                setup.update({"number": setup["number"] + 1, "choice": index, "blend": 0.0, "seconds": 0.0})
            return


def nest(run: Run[Any] | None) -> Iterator[Run[Any]]:
    """A run and those that are playing inside it, the outermost first."""
    while run is not None:
        yield run
        run = run.inner


def _set_up(
    root: Run[Any], run: Run[Any], beat: Beat[Any], before: Setup | None, location: Location, lens: PointLike | None
) -> Setup | None:
    earlier, is_over = shots_of(root, before) if before else (), beat is not run.current
    names = [run.cast.get(role, role) for role in beat.subject_names] if is_over else list(run.subjects)
    names = names or (before["subjects"] if before else [])
    subject = subject_of(location, names)
    people = subject.each() if subject else ()
    if beat.shot is None:
        is_players = not earlier or isinstance(earlier[0], PlayerView)
        if not people or location.subject(names[0]) is None or (is_players and (earlier or len(people) < 2)):
            return None  # a voice from nowhere, a remark in passing, or the author gave the camera back
        if any(person.is_flat for person in people):
            return None  # a sprite would be seen edge on
    is_distant = len(people) < 2 or _need_separate_shots(people[0], people[1])
    shots = _options(beat, is_distant)
    if subject is None and any(shot.needs_subject and shot.target is None for shot in shots):
        if names and all(name in run.sequencer.actors and not run.sequencer.actors[name] for name in names):
            return None  # its actors have gone
        problem = f"no actor with a position is named {names[0]!r}" if names else "it has no subject"
        raise authoring_error(
            f"Beat {beat.name!r} ({beat.source}) has a shot, but {problem}.",
            'subject="hero" with actors={"hero": node}, or give the shot a target=(x, y, z)',
        )

    setup = Setup(
        number=before["number"] + 1 if before else 0, run=run.id, sequence=run.sequence.name, beat=beat.name,
        subjects=names, is_distant=is_distant, side=0, choice=0, blend=beat.blend, seconds=run.elapsed,
        u=1.0 if is_over else run.u, length=run.duration if 0 < run.duration < math.inf else UNTIMED,
    )  # fmt: skip
    if before and shots == earlier and names == before["subjects"] and all(shot.span is None for shot in shots):
        return {**before, "run": run.id, "sequence": run.sequence.name, "beat": beat.name}  # the same shot goes on
    if subject is None:
        return setup
    cast, length = obstacles(root, names, location), min(run.duration, LOOK_AHEAD)
    if len(people) > 1:
        setup["side"] = _side_kept(before, earlier, names) or _best_side(
            subject, shots, cast, lens or location.players_view().position
        )
    if len(shots) > 1:
        sided = subject._replace(side=setup["side"])
        setup["choice"] = clearest(
            range(len(shots)),
            lambda index: fmean(clearness(shots[index], sided, cast, u * length, u) for u in (0, 0.5, 1)),
        )
    return setup


def _need_separate_shots(speaker: Subject, listener: Subject) -> bool:
    is_giant = speaker.radius > MISMATCHED * listener.radius
    return is_giant or math.dist(speaker.position, listener.position) > DISTANT * speaker.radius


def _options(beat: Beat[Any], is_distant: bool) -> tuple[Shot, ...]:
    shot = (DISTANT_LINE_SHOTS if is_distant else LINE_SHOTS) if beat.shot is None else beat.shot
    return shot.shots if isinstance(shot, Clearest) else (shot,)


def _side_kept(before: Setup | None, earlier: tuple[Shot, ...], names: list[str]) -> int:
    """The side that the shot before kept to, if it was of the same two people; otherwise 0."""
    if before is None or not earlier or not isinstance(earlier[0], DialogueShot):
        return 0
    pair = before["subjects"][:2]
    return before["side"] if pair == names[:2] else -before["side"] if pair[::-1] == names[:2] else 0


def _best_side(subject: Subject, shots: tuple[Shot, ...], cast: RayCast, lens: PointLike) -> int:
    """The side that the camera is on already, unless walls spoil it and the other is better."""
    here, reverse = SpeakersLine.of(subject).side_of(lens), group(*subject.members[1::-1])
    if not isinstance(shots[0], DialogueShot):
        return here

    def score(side: int) -> float:
        both_ways = subject._replace(side=side), reverse._replace(side=-side)
        return min(fmean(clearness(shots[0], each, cast) for each in both_ways) / GOOD_ENOUGH, 1.0)

    return clearest((here, -here), score)
