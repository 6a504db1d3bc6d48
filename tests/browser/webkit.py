"""Drives WebKit, the engine of every browser on an iPhone, in WebKitGTK's MiniBrowser.

Its WebDriver ends the session when the storage process dies, which is what a test wants to outlive. So the site is
shown in a frame, and the page around it fetches scripts to run there.
"""

import json
import os
import shutil
import signal
import subprocess
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil

BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None) if shutil.which("xvfb-run") else None
PATIENCE = 180  # seconds
AS_ON_A_PHONE = {"JSC_maxPerThreadStackUsage": "524288", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
PAGE = """<!doctype html><body style="margin: 0"><iframe style="width: 390px; height: 720px; border: 0"></iframe>
<script type="module">
for (let done = { number: 0 }; ; ) try {
  const answer = await fetch("http://127.0.0.1:%d/", { method: "POST", body: JSON.stringify(done) });
  const { number, script } = await answer.json();
  if (number === done.number) continue;
  done = { number };
  await (async () => (done.value = await frames[0].eval(script)))().catch((error) => (done.error = String(error)));
} catch {}
</script>"""
FIND = """(selector, words) => {
    const shown = [...document.querySelectorAll(selector)].filter((each) => each.getClientRects().length);
    return [window.found = shown.find((each) => each.textContent.includes(words))].flatMap((e) => e?.textContent ?? []);
}"""


def until(look, what):
    end = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < end, f"Waited in vain for {what}."
        time.sleep(0.02)
    return found


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.done = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        time.sleep(0.05)
        self.send_response(200)
        self.send_header("Access-Control-Allow-Origin", "*")
        self.end_headers()
        self.wfile.write(json.dumps(self.server.asked).encode())

    def log_message(self, *_):
        pass


class WebKit(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.asked, self.done, self.process = {"number": 0}, {"number": 0}, None

    def run(self, function, *arguments):
        """Return the result of a JavaScript function, which may be a promise."""
        self.asked = {"number": self.asked["number"] + 1, "script": f"({function})(...{json.dumps(arguments)})"}
        until(lambda: self.done["number"] == self.asked["number"], function)
        assert "error" not in self.done, self.done
        return self.done.get("value")

    def load(self, url=None):
        """Go to a page, or reload this one."""
        go = "(url) => url ? (parent.document.querySelector('iframe').src = url) : location.reload()"
        self.run(f"(url) => void (window.isOld = parent.setTimeout({go}, 0, url))", url)
        until(lambda: self.run("() => !window.isOld && document.readyState !== 'loading'"), "the page")

    def text(self, selector, containing=""):
        """Wait for a visible element with these words, and return its text."""
        return until(lambda: self.run(FIND, selector, containing), f"{selector} {containing}")[0]

    def click(self, selector, containing=""):
        self.text(selector, containing)
        self.run("() => found.click()")

    def kill_storage(self):
        """End the process that holds the databases, as a phone does when it is short of memory."""
        children = psutil.Process(self.process.pid).children(recursive=True)
        [storage] = [child for child in children if child.name().startswith("WebKitNetwork")]
        storage.kill()

    def handle_error(self, *_):
        """A killed process drops its connections."""


@contextmanager
def webkit(host, home):
    folders = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"], str(home))
    with WebKit() as browser:
        threading.Thread(target=browser.serve_forever, daemon=True).start()
        host.changed["frame.html"] = (PAGE % browser.server_port).encode()
        command = ["xvfb-run", "--auto-servernum", BROWSER, f"{host.url}frame.html"]
        browser.process = subprocess.Popen(command, env=os.environ | folders | AS_ON_A_PHONE, start_new_session=True)
        try:
            yield browser
        finally:
            os.killpg(browser.process.pid, signal.SIGTERM)
            browser.process.wait()
            browser.shutdown()
