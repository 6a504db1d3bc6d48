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
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    """`changed` holds files that differ from the folder's, or None for those that are gone."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder, self.changed, self.is_down, self.sent, self.missing = Path(folder), {}, False, [], []
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"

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
