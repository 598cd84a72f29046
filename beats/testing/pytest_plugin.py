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
SEEDS_OPTION, UPDATE_OPTION = "--director-seeds", "--director-update-baselines"
SHORT_OPTIONS = {"--take-seeds": SEEDS_OPTION, "--update-baselines": UPDATE_OPTION}
OWNS_SEEDS_MARKER = pytest.StashKey[bool]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("rogue-director")
    group.addoption(SEEDS_OPTION, metavar="0-199", help="(or --take-seeds) the seeds for every test marked `seeds`")
    group.addoption(UPDATE_OPTION, action="store_true", help="(or --update-baselines) store each baseline afresh")


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(
    early_config: pytest.Config, parser: pytest.Parser, args: list[str]
) -> Generator[None, None, None]:
    """The short options are never registered, since a project may define the same ones. It then keeps them."""

    def spelt_out(options: Collection[str]) -> list[str]:
        parts = (word.partition("=") for word in args)
        return [(SHORT_OPTIONS[name] if name in options else name) + sign + value for name, sign, value in parts]

    given = SHORT_OPTIONS.keys() & {word.partition("=")[0] for word in args}
    if given:  # or the seeds would be taken for a path, in which to look for conftest.py
        early_config.known_args_namespace.file_or_dir = parser.parse_known_args(spelt_out(given)).file_or_dir
    yield
    if given:
        args[:] = spelt_out({word.partition("=")[0] for word in parser.parse_known_and_unknown_args(args)[1]} & given)


@pytest.hookimpl(trylast=True)
def pytest_configure(config: pytest.Config) -> None:
    """A project that registers a `seeds` marker of its own keeps it."""
    config.stash[OWNS_SEEDS_MARKER] = not any(re.match(r"\s*seeds\b", line) for line in config.getini("markers"))
    config.addinivalue_line("markers", "seeds(seeds): run the test once for each `seed`, such as range(20) or '0-19'")


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    marker = metafunc.definition.get_closest_marker("seeds")
    if marker is None or not metafunc.config.stash[OWNS_SEEDS_MARKER]:
        return
    from beats.simulation.seeds import parse_seeds

    given = metafunc.config.getoption(SEEDS_OPTION) or (marker.args[0] if len(marker.args) == 1 else marker.args)
    seeds = parse_seeds(str(given)) if isinstance(given, str | int) else list(given)
    if not seeds:
        raise pytest.UsageError(f"{metafunc.definition.nodeid} is marked with no seeds, so it would check nothing.")
    metafunc.parametrize("seed", seeds, ids=lambda seed: f"seed{seed}")


def _is_scene_file(path: Path) -> bool:
    """A folder of tests may well be named after an installed scene, and must not hide it."""
    from beats.simulation.lookup import installed_scene_names

    is_package = path.name not in installed_scene_names() and (path / "__init__.py").is_file()
    return is_package or (path.suffix == ".py" and path.is_file())


@pytest.fixture
def record(request: pytest.FixtureRequest) -> Callable[..., Take]:
    """`record("hoth", seed=7)` simulates a scene. A scene's file is looked for beside the test first."""

    def record_scene(scene: Any, *arguments: Any, **options: Any) -> Take:
        if isinstance(scene, str | Path) and _is_scene_file(request.path.parent / scene):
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
        if request.config.getoption(UPDATE_OPTION):
            path.parent.mkdir(exist_ok=True)
            stored = {**take.stored, **{each: take[each] for each in channels or ()}}  # some are never saved otherwise
            beats.save_take(beats.Take(take.log, stored, take.derived.values()), path)
        elif not path.is_file():
            pytest.fail(f"There is no baseline {path}. Store it with: pytest {UPDATE_OPTION}", pytrace=False)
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
