"""Serves a built site as GitHub Pages would: under a sub-path, compressed, and cached for ten minutes."""

import gzip
import hashlib
import mimetypes
import threading
from contextlib import contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

SUB_PATH = "/some/where/"
TYPES = {".mjs": "text/javascript", ".js": "text/javascript", ".wasm": "application/wasm"}
PACKED = (".zip", ".npz", ".png", ".woff2")
WORKER = """import { loadPyodide } from "./edition/%s";
const python = loadPyodide({});
onmessage = ({ data }) => data.code && python.then((it) => ({ value: `${it.runPython(data.code)}` }))
    .catch((error) => ({ error: `${error}` })).then(postMessage);"""
ASK = """(code) => new Promise((resolve) => {
    const refuse = ({ id }) => worker.postMessage({ storage: { id, error: "SecurityError" } });
    worker.onmessage = ({ data }) => (data.storage ? refuse(data.storage) : resolve(data));
    worker.postMessage({ code });
})"""


@cache
def compressed(content):
    return gzip.compress(content, 5)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        host, path = self.server, unquote(urlsplit(self.path).path)
        name = path.removeprefix(SUB_PATH) + "index.html" * path.endswith("/")
        if host.is_down:
            self.close_connection = True
            return
        if (host.folder / name).is_dir():
            self.send_response(301)
            self.send_header("Location", f"{path}/")
            self.send_header("Content-Length", 0)
            return self.end_headers()
        if not path.startswith(SUB_PATH) or (content := host.content(name)) is None:
            host.missing.append(path)
            return self.send_error(404)
        tag = f'"{hashlib.md5(content).hexdigest()}"'
        is_known, is_packed = self.headers["If-None-Match"] == tag, name.endswith(PACKED)
        body = b"" if is_known else content if is_packed else compressed(content)
        host.sent.append((name, len(body)))
        self.send_response(304 if is_known else 200)
        kind = TYPES.get(Path(name).suffix) or mimetypes.guess_type(name)[0] or "application/octet-stream"
        headers = {"Content-Type": kind, "Content-Length": len(body), "Cache-Control": "max-age=600", "ETag": tag}
        for header, value in (headers | ({} if is_packed else {"Content-Encoding": "gzip"})).items():
            self.send_header(header, value)
        self.end_headers()
        if host.breaks and name.endswith(host.breaks):
            body, self.close_connection = body[: len(body) // 2], True
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    """`changed` holds files that differ from the folder's, or None for those that are gone.

    The download of a file whose name ends in `breaks` stops halfway.
    """

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder, self.changed, self.is_down, self.sent, self.missing = Path(folder), {}, False, [], []
        self.breaks, self.url = "", f"http://127.0.0.1:{self.server_port}{SUB_PATH}"

    def content(self, name):
        file = self.folder / name
        return self.changed.get(name, file.read_bytes() if file.is_file() else None)

    def handle_error(self, *_):
        """A page that closes drops its connections."""


@contextmanager
def hosted(folder):
    with Host(folder) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


def run_in_edition(page, host, code):
    """Return the last value of Python code as text, from the edition's Python. A page keeps one such Python."""
    if not page.url.startswith(host.url):
        [kernel] = host.folder.glob("edition/kernel-*.js")
        host.changed["python.html"] = b"<script>worker = new Worker('python.js', { type: 'module' })</script>"
        host.changed["python.js"] = (WORKER % kernel.name).encode()
        page.goto(f"{host.url}python.html")
    answer = page.evaluate(ASK, code)
    assert "error" not in answer, answer["error"]
    return answer["value"]
