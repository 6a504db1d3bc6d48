"""What the two commands that start a server share: a port, a token and a word to the user."""

from __future__ import annotations

import argparse
import os
import secrets
import socket
import threading
import time
import webbrowser
from pathlib import Path

from ..rules.arguments import whole
from ..rules.errors import GameError

LOOPBACK = "127.0.0.1"
STATIC = Path(__file__).with_name("static")


def add_server_arguments(parser: argparse.ArgumentParser, usual_port: int) -> None:
    parser.add_argument("--port", type=int, metavar="N", help=f"default: the first free port from {usual_port}")
    parser.add_argument("--no-browser", action="store_true", help="print the address, and open no browser")


def free_port(host: str, asked: int | None, usual: int) -> int:
    for port in range(usual, usual + 100) if asked is None else [whole("--port", asked, 1, 65535)]:
        try:
            with socket.create_server((host, port)):
                return port
        except OSError as error:
            cause = os.strerror(error.errno or 0).lower()
    raise GameError(f"Cannot listen on port {asked or usual}: {cause}. Choose another with --port.")


def new_token() -> str:
    """100 random bits in letters that are easy to type on a phone, unless the user keeps a token of their own."""
    return os.environ.get("JUPYTER_TOKEN") or "".join(
        secrets.choice("abcdefghjkmnpqrstuvwxyz023456789") for _ in range(20)
    )


def starting_in(folder: Path) -> dict[str, object]:
    """Jupyter has had many names for where it starts, and a user's settings may have any of them."""
    roots = "ServerApp.root_dir", "ServerApp.notebook_dir", "FileContentsManager.root_dir"
    return {**dict.fromkeys(roots, folder), "FileContentsManager.preferred_dir": ""}


def jupyter_arguments(settings: dict[str, object]) -> list[str]:
    """As arguments, settings outrank the user's own Jupyter configuration. No other process sees them."""
    import zmq

    # A kernel named python3 that the user once installed elsewhere would not have the kit.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    if zmq.has("curve"):
        settings = settings | {"MappingKernelManager.transport_encryption": "auto"}
    return [f"--{name}={value}" for name, value in settings.items()]


def warm_up() -> None:
    """Compile while the user reads."""
    from ..coach import compiling

    compiling.in_background()


def announce(port: int, message: str, browse: str | None = None) -> None:
    """Once the server listens, print the message and open the browser."""

    def when_ready() -> None:
        while True:
            try:
                socket.create_connection((LOOPBACK, port), timeout=1).close()
                break
            except OSError:
                time.sleep(0.1)
        print(f"{message}\n\nKeep this window open while you play. Press Ctrl+C to stop.", flush=True)
        if browse:
            webbrowser.open(browse, new=2)

    threading.Thread(target=when_ready, daemon=True).start()
