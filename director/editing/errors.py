"""The errors of editing. After any of them, the files are as they were."""

from collections.abc import Iterable

from beats.errors import DirectorError


class EditError(DirectorError):
    """A change cannot be made."""


class SharedError(EditError):
    """A change would affect other places too, and the author has not yet agreed to that."""

    def __init__(self, name: str, places: Iterable[object]) -> None:
        self.name, self.places = name, [str(place) for place in places]
        super().__init__("\n  ".join([f"{name} is used in {len(self.places)} places:", *self.places]))
