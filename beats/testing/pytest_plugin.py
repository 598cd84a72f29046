"""The `record` and `baseline` fixtures, the `seeds` marker, and evidence on failure. It imports nothing until used."""

from __future__ import annotations

import re
import sys
import zlib
from collections.abc import Callable, Collection, Generator
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

import beats

if TYPE_CHECKING:
    from beats import Take

BASELINE_TOLERANCE = 1e-3


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("rogue-director")
    group.addoption("--take-seeds", metavar="0-199", help="the seeds for every test marked `seeds`")
    group.addoption("--update-baselines", action="store_true", help="store each take given to `baseline` afresh")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "seeds(seeds): run the test once for each `seed`, such as range(20) or '0-19'")


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    marker = metafunc.definition.get_closest_marker("seeds")
    if marker is None:
        return
    from beats.simulation.seeds import parse_seeds

    given = metafunc.config.getoption("--take-seeds") or (marker.args[0] if len(marker.args) == 1 else marker.args)
    seeds = parse_seeds(str(given)) if isinstance(given, str | int) else list(given)
    if not seeds:
        raise pytest.UsageError(f"{metafunc.definition.nodeid} is marked with no seeds, so it would check nothing.")
    metafunc.parametrize("seed", seeds, ids=lambda seed: f"seed{seed}")


@pytest.fixture
def record(request: pytest.FixtureRequest) -> Callable[..., Take]:
    """`record("hoth", seed=7)` simulates a scene. A scene's file is looked for beside the test first."""

    def record_scene(scene: Any, *arguments: Any, **options: Any) -> Take:
        if isinstance(scene, str | Path) and str(scene).endswith(".py") and (request.path.parent / scene).is_file():
            scene = request.path.parent / scene
        return beats.record(scene, *arguments, **options)

    return record_scene


@pytest.fixture
def baseline(request: pytest.FixtureRequest) -> Callable[..., None]:
    """`baseline(take)` compares with `baselines/TEST.take` beside the test. It takes `matches`' options too."""

    test = f"{request.path.stem}.{request.node.nodeid.partition('::')[2]}"
    names = chain([test], (f"{test}.{number}" for number in count(2)))

    def compare(
        take: Take,
        name: str | None = None,
        *,
        channels: Collection[str] | None = None,
        tolerance: float = BASELINE_TOLERANCE,
    ) -> None:
        __tracebackhide__ = True
        path = request.path.parent / "baselines" / f"{_file_name(name or next(names))}.take"
        if request.config.getoption("--update-baselines"):
            path.parent.mkdir(exist_ok=True)
            stored = {**take.stored, **{each: take[each] for each in channels or ()}}  # some are never saved otherwise
            beats.save_take(beats.Take(take.log, stored, take.derived.values()), path)
        elif not path.is_file():
            pytest.fail(f"There is no baseline {path}. Store it with: pytest --update-baselines", pytrace=False)
        beats.expect(take).matches(beats.load_take(path), channels=channels, tolerance=tolerance)

    return compare


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    try:
        return (yield)
    except AssertionError as error:
        if "beats.testing.scope" in sys.modules and isinstance(error, beats.ExpectationError):
            error.add_note(_evidence(item, error))
        raise


def _evidence(item: pytest.Item, error: beats.ExpectationError) -> str:
    import tempfile

    from beats.testing.evidence import opening_command

    cache = getattr(item.config, "cache", None)
    try:
        folder = cache.mkdir("takes") if cache else Path(tempfile.mkdtemp(prefix="takes-"))
        name = f"{_file_name(item.name)[:80]}-{zlib.crc32(item.nodeid.encode()):08x}.take"
        beats.save_take(error.take, folder / name)
        return f"Open it there with: {opening_command(error.take, error.tick, folder / name)}"
    except (beats.DirectorError, OSError) as problem:
        return f"The take could not be kept: {problem}"


def _file_name(name: str) -> str:
    return re.sub(r"[^\w.-]+", "_", name).strip("_")
