"""The two commands that start a server. FORSALE_FURNACE_COMMAND names an installed copy to try in place of this one."""

import json
import os
import re
import sys
import time
from contextlib import contextmanager
from urllib.error import HTTPError

import psutil
import pytest
from lab import NOTEBOOKS, PATIENCE, Tab, ask, free_port, serving
from server_log import has_a_fault

pytestmark = pytest.mark.browser

INSTALLED = os.environ.get("FORSALE_FURNACE_COMMAND")
COMMAND = [INSTALLED] if INSTALLED else [sys.executable, "-m", "forsale_furnace"]


@contextmanager
def command(folder, *argv, port=None):
    """Gives the address that the command prints. The user's own Jupyter settings ask for no token, and for
    another path and other folders."""
    (folder / "config").mkdir(exist_ok=True)
    for name in "jupyter_server_config", "voila":
        elsewhere = dict.fromkeys(("root_dir", "preferred_dir"), str(folder / "config"))
        settings = {kind: {"token": ""} for kind in ("IdentityProvider", "PasswordIdentityProvider")}
        settings |= {"ServerApp": {"base_url": "/my/jupyter/"} | elsewhere, "FileContentsManager": elsewhere}
        settings["Voila"] = {"token": "", "base_url": "/my/voila/"}
        (folder / "config" / f"{name}.json").write_text(json.dumps(settings))
    env = os.environ | {"JUPYTER_CONFIG_DIR": str(folder / "config"), "JUPYTER_DATA_DIR": str(folder / "jupyter")}
    env["JUPYTERLAB_WORKSPACES_DIR"] = str(folder / "workspaces")
    port, log = port or free_port(), folder / "log"
    base = f"http://127.0.0.1:{port}" + ("" if "play" in argv else "/my/jupyter")
    with serving([*COMMAND, *argv, "--no-browser", f"--port={port}"], f"{base}/login", log, env) as server:
        deadline = time.monotonic() + 30
        while not (address := re.search(r"http://127\S+token=\w+", log.read_text(encoding="utf-8"))):
            assert time.monotonic() < deadline, log.read_text(encoding="utf-8")
            time.sleep(0.1)
        listening = [link.laddr for link in psutil.Process(server.pid).net_connections() if link.status == "LISTEN"]
        assert listening == [("127.0.0.1", port)]
        with pytest.raises(HTTPError, match="403"):
            ask(f"{base}/api/kernels/0-0-0-0-0")
        yield address[0]
    said = log.read_text(encoding="utf-8")
    assert not has_a_fault(said), said


@pytest.fixture(autouse=True)
def kernels_on_ports(monkeypatch):
    """As users have them. Other tests' kernels use socket files."""
    monkeypatch.delenv("JUPYTER_CONFIG_PATH")


def test_the_command_alone_copies_the_course_and_opens_its_start_live(lab_server, tmp_path):
    mine = tmp_path / "私の course"
    with command(tmp_path, "--folder", str(mine)) as address:
        tab = Tab(lab_server.browser, width=390, height=720)
        tab.page.goto(address)
        tab.page.wait_for_selector(".lm-mod-current:has-text('01-start-here.ipynb')", timeout=PATIENCE)
        assert tab.page.wait_for_selector(".ff-map", timeout=PATIENCE).bounding_box()["width"] > 250
        tab.page.set_viewport_size({"width": 1366, "height": 768})  # a phone's status bar has no room for it
        tab.page.wait_for_selector(".jp-StatusItem-trust[title^='Notebook trusted']")
        assert tab.page.locator(".jp-Dialog").count() == 0
        assert tab.cell_errors() + tab.errors + tab.outside == []
        tab.context.close()
    assert {path.name for path in mine.glob("*.ipynb")} == {path.name for path in NOTEBOOKS.glob("*.ipynb")}


def test_play_serves_the_app_to_those_with_the_token(lab_server, tmp_path):
    with command(tmp_path, "play") as address:
        tab = Tab(lab_server.browser, width=390, height=800, has_touch=True, is_mobile=True)
        tab.page.goto(address.replace("token=", "token=x"))
        assert "That token is wrong" in tab.page.inner_text("body")
        tab.page.get_by_label("Token").fill(address.partition("token=")[2])
        tab.page.get_by_role("button", name="Play").click(timeout=PATIENCE)
        tab.page.wait_for_selector(".ff-panel button:visible", timeout=PATIENCE)
        tab.page.get_by_role("button", name="The course").click()
        tab.page.wait_for_selector(".ff-map")
        assert "import" not in tab.page.inner_text("body")
        assert tab.page.evaluate("[innerWidth, document.documentElement.scrollWidth]") == [390, 390]
        assert tab.cell_errors() + tab.errors + tab.outside == []
        tab.context.close()
