"""Drives real JupyterLab in headless Chromium, on loopback. Tests and benchmarks share it.

with running_lab(folder) as lab:
    tab = lab.open("13-play-furnace.ipynb", theme="dark")
    tab.run_all()
    tab.page.locator(".ff-panel").first.screenshot(path="board.png")
"""

import itertools
import json
import os
import secrets
import shutil
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote, urlsplit

import nbformat
from playwright.sync_api import sync_playwright

from forsale_furnace.cli.serving import free_port as first_free_port

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
PATIENCE = 240_000  # ms; a first run compiles kernels
# Below the ports that the system hands out, and apart for each worker, so that none is taken while its server starts.
PORTS = itertools.count(20_000 + os.getpid() % 120 * 100)
SETTINGS = {
    "@jupyterlab/apputils-extension/themes": {"adaptive-theme": True},
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
    "@jupyterlab/docmanager-extension/plugin": {"autosave": False},
}


def find_chromium():
    names = (os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome", "chrome")
    return next((path for name in names if name and (path := shutil.which(name))), None)


def free_port():
    return first_free_port("127.0.0.1", None, next(PORTS))


def ask(url, method="GET"):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(urllib.request.Request(url, method=method), timeout=30) as answer:
        return answer.read()


@contextmanager
def serving(command, url, log, env=None):
    """Runs a server until the block ends, starting the block once `url` answers."""
    with open(log, "wb") as output:
        server = subprocess.Popen(command, env=env, stdout=output, stderr=subprocess.STDOUT, stdin=subprocess.DEVNULL)
    try:
        deadline = time.monotonic() + 120
        while True:
            try:
                ask(url)
                break
            except urllib.error.HTTPError:  # any answer means that it is up
                break
            except OSError:
                assert server.poll() is None and time.monotonic() < deadline, Path(log).read_text()[-2000:]
                time.sleep(0.2)
        yield server
    finally:
        server.terminate()
        try:
            server.wait(20)
        except subprocess.TimeoutExpired:
            server.kill()
            server.wait()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=["--disable-gpu", "--disable-quic"])


class Tab:
    """A page that notes script errors, and blocks and notes any request beyond this machine."""

    def __init__(self, browser, theme="light", width=1400, height=1000, **context):
        self.context = browser.new_context(viewport={"width": width, "height": height}, color_scheme=theme, **context)
        self.page = self.context.new_page()
        self.page.set_default_timeout(60_000)
        self.errors, self.outside = [], []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.context.route(lambda url: urlsplit(url).hostname not in ("127.0.0.1", "localhost", None), self._block)

    def _block(self, route):
        self.outside.append(route.request.url)
        route.abort()

    def command(self, name):
        self.page.evaluate("name => window.jupyterapp.commands.execute(name).then(() => null)", name)

    def wait_for_kernel(self):
        self.page.wait_for_function(
            """() => {
                const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
                return kernel?.status === "idle" && kernel.connectionStatus === "connected";
            }""",
            timeout=PATIENCE,
        )

    def run_all(self):
        """Runs every cell, and waits until each widget is drawn."""
        self.wait_for_kernel()
        self.command("notebook:run-all-cells")
        self.wait_for_kernel()
        self.page.wait_for_function(
            """() => ![...document.querySelectorAll(".jp-OutputArea-output")]
                .some(output => /^Loading widget/.test(output.innerText))"""
        )

    def cell_errors(self):
        failures = ".jp-OutputArea-output[data-mime-type='application/vnd.jupyter.stderr'], .ff-alert:not(:empty)"
        return self.page.locator(f"{failures}, .jupyter-widgets-error-widget").all_inner_texts()


class Lab:
    def __init__(self, browser, url, token, root, data):
        self.browser, self.url, self.token, self.root, self.data = browser, url, token, root, data
        self.tabs = []

    def open(self, name, url=None, **look):
        """Opens a notebook of the course; `theme` is "light" or "dark", and `url` another way to the server."""
        if (NOTEBOOKS / name).exists():
            shutil.copy(NOTEBOOKS / name, self.root / name)
        tab = Tab(self.browser, **look)
        self.tabs.append(tab)
        tab.page.goto(f"{url or self.url}/lab/workspaces/w{secrets.token_hex(4)}/tree/{quote(name)}?token={self.token}")
        tab.page.wait_for_selector(".jp-Notebook .jp-Cell", timeout=PATIENCE)
        tab.page.wait_for_selector("#jupyterlab-splash", state="detached")
        tab.wait_for_kernel()
        return tab

    def switch(self, tab, name):
        """Opens a notebook of the course in place of the tab's, which spares loading JupyterLab again."""
        shutil.copy(NOTEBOOKS / name, self.root / name)
        tab.page.evaluate(
            """async path => {
                const old = window.jupyterapp.shell.currentWidget;
                await old.sessionContext.shutdown();
                old.dispose();
                const panel = await window.jupyterapp.commands.execute("docmanager:open", { path });
                await Promise.all([panel.revealed, panel.sessionContext.ready]);
                window.jupyterapp.shell.activateById(panel.id);
            }""",
            name,
        )
        tab.page.wait_for_function("path => window.jupyterapp.shell.currentWidget?.context?.path === path", arg=name)
        tab.wait_for_kernel()

    def run(self, *cells, **look):
        """Opens and runs a new notebook of these cells."""
        name = f"scratch-{secrets.token_hex(4)}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
        nbformat.write(notebook, self.root / name)
        tab = self.open(name, **look)
        tab.run_all()
        return tab

    def clear(self):
        """Closes the tabs, ends their kernels and forgets their saved games."""
        while self.tabs:
            self.tabs.pop().context.close()
        for session in json.loads(ask(f"{self.url}/api/sessions?token={self.token}")):
            ask(f"{self.url}/api/sessions/{session['id']}?token={self.token}", "DELETE")
        shutil.rmtree(self.data, ignore_errors=True)


@contextmanager
def running_lab(folder):
    """A plain JupyterLab on a scratch folder, with settings and saved games of its own, and a browser for it."""
    folder = Path(folder)
    root, data, port, token = folder / "notebooks", folder / "data", free_port(), secrets.token_hex(16)
    root.mkdir(parents=True, exist_ok=True)
    for plugin, values in SETTINGS.items():
        path = folder / "settings" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    env = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "JUPYTER_TOKEN": token,
        "JUPYTER_CONFIG_DIR": str(folder / "config"),
        "JUPYTER_DATA_DIR": str(folder / "jupyter"),
        "JUPYTERLAB_SETTINGS_DIR": str(folder / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(folder / "workspaces"),
        "FORSALE_FURNACE_DATA": str(data),
    }
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"]
    command += [f"--ServerApp.root_dir={root}", "--LabApp.expose_app_in_browser=True"]
    command += ["--LabApp.extension_manager=readonly"]
    url = f"http://127.0.0.1:{port}"
    with serving(command, f"{url}/api/status?token={token}", folder / "lab.log", env), chromium() as browser:
        yield Lab(browser, url, token, root, data)
