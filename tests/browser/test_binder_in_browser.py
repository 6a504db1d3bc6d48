"""Jupyter as Binder starts it: on the checkout, with the settings of binder/."""

import json
import os
import secrets
import sys
import time
from pathlib import Path

import pytest
from lab import PATIENCE, Tab, ask, free_port, serving

from scripts.badges import LINKS

pytestmark = pytest.mark.browser

ROOT = Path(__file__).parents[2]


@pytest.fixture
def binder(tmp_path):
    """Gives the address of a page. The kernels' budget is so small that only one fits."""
    port, token = free_port(), secrets.token_hex(16)
    env = os.environ | {"JUPYTER_TOKEN": token, "JUPYTERLAB_WORKSPACES_DIR": str(tmp_path)}
    env["JUPYTER_CONFIG_PATH"] += f"{os.pathsep}{ROOT / 'binder'}"
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"]
    command += [f"--ServerApp.root_dir={ROOT}", "--ThriftyKernelManager.budget_mb=1"]

    def address(page):
        return f"http://127.0.0.1:{port}/{page}?token={token}"

    with serving(command, address("api/status"), tmp_path / "log", env):
        yield address


def test_the_learn_link_opens_the_course_live(lab_server, binder):
    tab = Tab(lab_server.browser)
    tab.page.goto(binder(LINKS["learn"]), timeout=PATIENCE)
    tab.page.wait_for_selector(".ff-map", timeout=PATIENCE)
    assert tab.cell_errors() + tab.errors + tab.outside + tab.page.locator(".jp-Dialog").all_inner_texts() == []
    tab.context.close()


def test_the_play_link_opens_the_app_and_an_older_kernel_makes_room(lab_server, binder):
    older = json.loads(ask(binder("api/kernels"), "POST"))["id"]
    tab = Tab(lab_server.browser)
    tab.page.goto(binder(LINKS["play"]), timeout=PATIENCE)
    tab.page.wait_for_selector(".ff-panel button:visible", timeout=PATIENCE)
    deadline = time.monotonic() + 30
    while older in (kernels := [kernel["id"] for kernel in json.loads(ask(binder("api/kernels")))]):
        assert time.monotonic() < deadline
        time.sleep(0.2)
    assert len(kernels) == 1
    assert tab.cell_errors() + tab.errors + tab.outside == []
    tab.context.close()
