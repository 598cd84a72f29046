"""The one table of actors. Casts, subjects, claims and acts all resolve their names through it."""

from collections.abc import Collection, Mapping, MutableMapping
from typing import Any

from beats.errors import UnknownNameError, authoring_error
from beats.story.sequence import Sequence
from beats.story.spelling import require_known
from beats.story.types import Cast

_HINT = "Name every actor in actors={...}; one that does not exist yet may be None."


class Casting:
    def __init__(self, actors: Mapping[str, Any] | None) -> None:
        if not isinstance(actors, Mapping | None) or not all(isinstance(name, str) for name in actors or ()):
            raise authoring_error("actors= maps each name to its object.", 'actors={"hero": ralph, "guide": eve}')
        self.actors = actors if isinstance(actors, MutableMapping) else dict(actors or {})
        self.is_declared = actors is not None  # if not, only evident misspellings can be found

    def actor(self, name: str, cast: Cast) -> Any:
        actor = cast.get(name, name)
        if actor not in self.actors:
            raise UnknownNameError(f"{UnknownNameError.among([*cast, *self.actors], 'role or actor', actor)} {_HINT}")
        return self.actors[actor]

    def check_early(self, sequence: Sequence, others: Collection[str] = ()) -> None:
        """Check what can be known before a run has its cast. `others` are names that the game is known to use."""
        if not callable(sequence.cast):
            self._check(sequence, sequence.cast, others, is_complete=self.is_declared and bool(sequence.start_if))

    def require_names(self, sequence: Sequence, cast: Cast) -> None:
        self._check(sequence, cast, (), is_complete=self.is_declared)

    def lacking(self, sequence: Sequence, cast: Cast) -> str | None:
        """Say which of the names that a run needs is not known, if any."""
        try:
            self.require_names(sequence, cast)
        except UnknownNameError as error:
            return str(error)
        return None

    def require_actors(self, names: Collection[str], cast: Cast) -> None:
        for name in names if self.is_declared else ():
            self.actor(name, cast)

    def _check(self, sequence: Sequence, cast: Cast, others: Collection[str], *, is_complete: bool) -> None:
        def require(name: str, where: object, is_complete: bool) -> None:
            if name not in cast and name not in self.actors:
                known = [*cast, *cast.values(), *self.actors, *others]
                require_known(name, known, "role or actor", is_complete=is_complete, hint=f"({where}) {_HINT}")

        if is_complete:
            self.require_actors(cast.values(), {})
        for name, source in sequence.actor_names.items():
            require(name, source, is_complete)
        owners: list[Any] = [sequence, *sequence.beats]
        for owner in owners:
            for claim in owner.claims:
                if "." in claim:
                    require(claim.partition(".")[0], owner.source, False)  # a claim may be about anything
        for inner in dict.fromkeys(sequence.inner()):
            if not callable(inner.cast):
                self._check(inner, {**inner.cast, **cast}, others, is_complete=is_complete)


def checked_cast(cast: object) -> dict[str, str]:
    if not isinstance(cast, Mapping) or not all(isinstance(name, str) for pair in cast.items() for name in pair):
        problem = f"A cast maps each role to an actor's name, unlike {cast!r}."
        raise authoring_error(problem, 'cast={"runner": "rogue3"}')
    return dict(cast)
