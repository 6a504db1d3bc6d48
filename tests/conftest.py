import logging
import random
import sys

import pytest
from hypothesis import settings

import forsale_widgets as fw

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# All of these need the compiler or a browser. Elsewhere, a test that needs the compiler is marked `compiled`.
SLOW = (
    "browser/*",
    "kernels/*",
    "coach/*",
    "studies/*",
    "widgets/explorers/*",
    "widgets/test_practice.py",
    "*/test_*coach.py",
    "bots/test_expert_*",
    "*/test_simulat*",
)


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only the tests that need no compiler and no browser")
    parser.addoption("--slow", action="store_true", help="only the others")
    parser.addoption("--luck", default="", help="any text, for other deals wherever a test gives no seed")


def is_slow(path):
    return path.suffix == ".ipynb" or any(map(path.match, SLOW))


def pytest_collection_modifyitems(config, items):
    if config.getoption("slow"):
        items[:] = [item for item in items if is_slow(item.path) or item.get_closest_marker("compiled")]


def pytest_configure(config):
    if config.getoption("quick"):
        config.option.markexpr = "not compiled"
        sys.modules["numba"] = None  # so that a missing mark fails, instead of taking minutes


def pytest_ignore_collect(collection_path, config):
    return (config.getoption("quick") and is_slow(collection_path)) or None


@pytest.fixture
def no_threads(monkeypatch):
    """As in a browser."""

    def refuse(_thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr("threading.Thread.start", refuse)


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test touches the user's saved games."""
    monkeypatch.setenv("FORSALE_FURNACE_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture(autouse=True)
def same_luck(request, monkeypatch):
    """Where a test gives no seed, the deals differ from call to call, but not from run to run."""
    luck, seed = random.Random(f"{request.config.getoption('luck')}/{request.node.nodeid}"), random.Random.seed
    monkeypatch.setattr("secrets.randbelow", luck.randrange)
    monkeypatch.setattr(random.Random, "seed", lambda rng, a=None: seed(rng, luck.random() if a is None else a))


@pytest.fixture(autouse=True)
def widget_errors():
    """Panels and ipywidgets catch a callback's exception and log it. That fails a test, unless it clears this list."""
    records = []
    handler = logging.Handler(logging.WARNING)
    handler.emit = records.append
    loggers = [logging.getLogger(name) for name in ("forsale_widgets", "traitlets", "ipywidgets")]
    for logger in loggers:
        logger.addHandler(handler)
    yield records
    for logger in loggers:
        logger.removeHandler(handler)
    assert [logging.Formatter().format(record) for record in records if record.exc_info] == []


@pytest.fixture
def explore():
    """Opens explorers by name, and closes them after the test."""
    opened = []

    def explore(name, *args, **kwargs):
        opened.append(getattr(fw.explore, name)(*args, **kwargs))
        return opened[-1]

    yield explore
    for explorer in opened:
        explorer.close()
