"""The models that a manifest supplies, checked against the parts that the scene needs."""

import difflib
from collections.abc import Collection

from panda3d.core import NodePath

from director.stage.errors import StageError
from director.stage.models.loading import load_model
from media import SuppliedModel


def load_supplied(name: str, supplied: SuppliedModel, parts: Collection[str]) -> NodePath:
    """Load the manifest's model for `name`. It must have something to draw, and an object for each of `parts`."""
    model, where = load_model(supplied.path, tangents=False), f"The {name} model, {supplied.path},"
    if not model.get_tight_bounds():
        raise StageError(f"{where} has nothing to draw.")
    found = {each.name for each in model.find_all_matches("**/*") if each.find("**/+GeomNode")}
    if missing := [part for part in parts if part not in found]:
        named = ", ".join(part + _near_miss(part, found - {*parts}) for part in missing)
        raise StageError(
            f"{where} has no part named {named}.\n"
            "  Each part is an object of its own with a mesh, and not a bone of a skinned mesh."
        )
    return model


def _near_miss(part: str, others: Collection[str]) -> str:
    by_folded = {each.casefold(): each for each in sorted(others)}
    nearest = difflib.get_close_matches(part, by_folded, n=1, cutoff=0.75)
    return f" (it has {by_folded[nearest[0]]!r})" if nearest else ""
