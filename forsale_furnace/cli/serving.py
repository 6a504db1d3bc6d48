"""What the two commands that start a server share: a port, a token and a message to the user."""

import os
import secrets
import socket
import threading
import time
import webbrowser
from pathlib import Path

from ..rules.arguments import whole
from ..rules.errors import GameError, cause_of
from ..rules.language import tr

LOOPBACK = "127.0.0.1"
STATIC = Path(__file__).with_name("static")


def free_port(host: str, asked: int | None, usual: int) -> int:
    for port in range(usual, usual + 100) if asked is None else [whole("--port", asked, 1, 65535)]:
        try:
            with socket.create_server((host, port)):
                return port
        except OSError as error:
            cause = cause_of(OSError(error.errno, os.strerror(error.errno or 0)))
    problem = tr("Cannot listen on port {port}: {cause}. Choose another with --port.")
    raise GameError(problem.format(port=asked or usual, cause=cause))


def new_token() -> str:
    """Return 100 random bits in letters that are easy to type on a phone, or else the user's own token."""
    return os.environ.get("JUPYTER_TOKEN") or "".join(
        secrets.choice("abcdefghjkmnpqrstuvwxyz023456789") for _ in range(20)
    )


def starting_in(folder: Path) -> dict[str, object]:
    """Return the settings that start Jupyter in a folder. It has had many names for that, and a user may set any."""
    roots = "ServerApp.root_dir", "ServerApp.notebook_dir", "FileContentsManager.root_dir"
    return {**dict.fromkeys(roots, folder), "FileContentsManager.preferred_dir": ""}


def jupyter_arguments(settings: dict[str, object]) -> list[str]:
    """Return the settings as arguments, which outrank the user's own configuration. No other process sees them."""
    import zmq

    # A kernel named python3 that the user once installed elsewhere would not have the kit.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    if zmq.has("curve"):
        settings = settings | {"MappingKernelManager.transport_encryption": "auto"}
    return [f"--{name}={value}" for name, value in settings.items()]


def warm_up() -> None:
    """Start compiling the kernels in the background, and return at once."""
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
        print(message, tr("Keep this window open while you play. Press Ctrl+C to stop."), sep="\n\n", flush=True)
        if browse:
            webbrowser.open(browse, new=2)

    threading.Thread(target=when_ready, daemon=True).start()
