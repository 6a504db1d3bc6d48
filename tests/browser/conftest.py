import os

import pytest
from lab import find_chromium, running_lab
from playwright.sync_api import expect

expect.set_options(timeout=30_000)  # the default of 5 s would time a busy machine

NO_BROWSER = (
    "No Chromium was found, so the browser tests were left out. Install it (`apt install chromium`, or Google Chrome), "
    "or set CHROMIUM to its path."
)


@pytest.fixture(scope="session")
def lab_server(tmp_path_factory):
    if not find_chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
    with running_lab(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture
def lab(lab_server):
    """JupyterLab and a browser. A test fails if a page raised an error or asked for anything beyond localhost."""
    yield lab_server
    tabs = list(lab_server.tabs)
    lab_server.clear()
    assert [problem for tab in tabs for problem in tab.errors + tab.outside] == []
