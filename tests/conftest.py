import logging

import pytest
from hypothesis import settings

import forsale_widgets as fw

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test touches the user's saved games."""
    monkeypatch.setenv("FORSALE_FURNACE_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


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
