import os
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock
from hosting import hosted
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


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The site, built once for all the workers. BUILT_SITE names one that is built already."""
    if built := os.environ.get("BUILT_SITE"):
        return Path(built).absolute()
    run = tmp_path_factory.getbasetemp()
    folder = (run.parent if os.environ.get("PYTEST_XDIST_WORKER") else run) / "built-site"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "sw.js").exists():
            subprocess.run([sys.executable, Path(__file__).parents[2] / "scripts/site/build.py", folder], check=True)
    return folder


@pytest.fixture
def host(site):
    with hosted(site) as host:
        yield host
