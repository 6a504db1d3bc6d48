"""Serve the course, the boards and the table companion as an app without code cells."""

import argparse
import hashlib
import io
import ipaddress
import logging
import os
import re
import socket
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ..rules.errors import GameError
from ..storage.disk import cause_of, locked, write_atomically
from ..storage.saves import data_folder
from . import serving
from .serving import new_token

HELP = "serve the course, the boards and the companion as an app"

APP = serving.STATIC / "play.ipynb"
_PORT = 8866
_EVERYWHERE = "0.0.0.0"
_HOUR = 60 * 60
_WAKE_MS = 500


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--network", action="store_true", help="also serve phones on your home network, with a token")
    parser.add_argument("--dark", action="store_true", help="use the dark theme")
    parser.add_argument("--new-token", action="store_true", help="renew the token, which signs every device out")
    serving.add_server_arguments(parser, _PORT)


def run(args: argparse.Namespace) -> int:
    host = _EVERYWHERE if args.network else serving.LOOPBACK
    port, (token, word) = serving.free_port(host, args.port, _PORT), app_token(args.new_token)
    page = f":{port}/?token={quote(token)}"
    here = f"http://{serving.LOOPBACK}{page}"
    message = f"The app is running. If no browser opens, go to:\n\n    {here}"
    if args.network:
        message += _invitation([f"http://{address}{page}" for address in _home_addresses()])
    if word:
        message += f"\n\n{word}"
    serving.announce(port, message, None if args.no_browser else here)
    _serve(host, port, token, "dark" if args.dark else "light")
    return 0


def page_template() -> str:
    """Put our page for the app where Voilà looks, and give its name."""
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, [os.environ.get("JUPYTER_PATH"), str(serving.STATIC)]))
    return "forsale-furnace"


def _home_addresses() -> list[str]:
    """This machine's own addresses, the likeliest first. Home routers mostly hand out 192.168.x.x."""
    import psutil

    cards = psutil.net_if_addrs().values()
    own = [ipaddress.ip_address(entry.address) for card in cards for entry in card if entry.family == socket.AF_INET]
    home = [str(ip) for ip in own if ip.is_private and not ip.is_loopback and not ip.is_link_local]
    return sorted(home, key=lambda address: (not address.startswith("192.168."), address))


def _invitation(addresses: list[str]) -> str:
    import segno

    if not addresses:
        return "\n\nThis computer does not seem to be on a home network, so a phone may not find it."
    code = io.StringIO()
    segno.make(addresses[0], micro=False).terminal(code, compact=True, border=2)
    return (
        f"\n\nOn a phone on the same network, scan this or type the address:\n\n{code.getvalue()}\n    "
        + "\n or ".join(addresses)
        + "\n\nAnyone with the address can play and see your games. Nothing is encrypted, so use it only at home."
        + "\nThe address stays the same until you start the app with --new-token."
    )


def _set_xsrf_cookie(request: Any, **_notebook: object) -> None:
    """A page ends its kernel with a POST as it closes, which Jupyter refuses without this cookie. Voilà sets none."""
    _ = request.xsrf_token


def _serve(host: str, port: int, token: str, theme: str) -> None:
    serving.warm_up()
    from tornado.ioloop import PeriodicCallback
    from voila.app import Voila

    settings = {
        "Voila.ip": host,
        "Voila.port": port,
        "Voila.port_retries": 0,
        "Voila.base_url": "/",  # the app is ours alone, and its address must be short enough to type
        "Voila.server_url": "/",
        **serving.starting_in(APP.parent),
        "Voila.token": token,
        "Voila.open_browser": False,
        "Voila.log_level": "ERROR",
        "VoilaConfiguration.template": page_template(),
        "VoilaConfiguration.theme": theme,
        "VoilaConfiguration.preheat_kernel": False,
        # Each page has a kernel, and a phone closes a page without a word. Its game resumes from the autosave.
        "MappingKernelManager.cull_idle_timeout": _HOUR,
    }
    app = Voila.instance()
    app.preferred_dir = ""  # Jupyter's file manager asks its server for this, and Voilà lacks it
    app.initialize([str(APP), *serving.jupyter_arguments(settings)])
    app.cookie_secret = hashlib.sha256(f"cookie {token}".encode()).digest()  # a sign-in lasts as long as its token
    app.voila_configuration.prelaunch_hook = _set_xsrf_cookie
    app.static_paths.append(str(serving.STATIC))
    app.tornado_settings = {"allow_remote_access": host == _EVERYWHERE, "login_url": "/voila/static/token.html"}
    logging.getLogger("tornado").setLevel(logging.ERROR)
    # On Windows no signal wakes a waiting event loop, so Ctrl+C is heard only when something else does.
    PeriodicCallback(lambda: None, _WAKE_MS).start()
    app.start()


# The app's token. It is kept from run to run, so that a phone stays signed in.


def app_token(renew: bool) -> tuple[str, str]:
    """The token, and a word to the user if it is not the one of last time."""
    path = data_folder() / "app-token"
    if own := os.environ.get("JUPYTER_TOKEN"):
        if renew:
            raise GameError("--new-token cannot renew a token that JUPYTER_TOKEN sets. Change or unset that.")
        return own, ""
    with ExitStack() as held:
        with suppress(OSError):  # the write will say why
            held.enter_context(locked(path.parent))
        return _kept_or_new(path, renew)


def _kept_or_new(path: Path, renew: bool) -> tuple[str, str]:
    word = "The token is new, so every device must sign in again." if renew else ""
    if os.path.exists(path) and not renew:
        if os.name == "posix" and path.stat().st_mode & 0o077:
            word = f"Other users could read {path}, so the token is new. Every device must sign in again."
        elif kept := _read(path):
            return kept, ""
        else:
            word = f"{path} held no token, so the token is new. Every device must sign in again."
    token = new_token()
    try:
        write_atomically(path, f"{token}\n".encode(), private=True)
    except OSError as error:
        word = f"The token could not be kept in {path.parent}: {cause_of(error)}. It is good for this run only."
    return token, word


def _read(path: Path) -> str:
    with suppress(OSError, UnicodeError):
        if re.fullmatch(r"[!-~]{20,200}", token := path.read_text(encoding="utf-8-sig").strip()):
            return token
    return ""
