"""The command `play`."""

import argparse
import hashlib
import io
import ipaddress
import logging
import os
import re
import socket
import tempfile
from pathlib import Path
from string import Template
from typing import Any
from urllib.parse import quote

from ..rules.errors import GameError, cause_of
from ..rules.language import current, tr, tr_in
from ..storage.disk import data_folder, locked, write_atomically
from . import serving

APP = serving.STATIC / "play.ipynb"
PORT = 8866
_EVERYWHERE = "0.0.0.0"
_HOUR = 60 * 60
_WAKE_MS = 500


def run(args: argparse.Namespace) -> None:
    """Serve the course, the boards and the table companion as an app without code cells."""
    host = _EVERYWHERE if args.network else serving.LOOPBACK
    port = serving.free_port(host, args.port, PORT)
    token, notice = _app_token(args.new_token)
    page = f":{port}/?token={quote(token)}"
    here = f"http://{serving.LOOPBACK}{page}"
    said = [tr("The app is running. If no browser opens, go to:"), f"    {here}"]
    at_home = _home_addresses() if args.network else []
    if args.network:
        said.append(_phone_instructions([f"http://{address}{page}" for address in at_home]))
    message = "\n\n".join(filter(None, [*said, notice]))
    serving.announce(port, message, None if args.no_browser else here)
    for_links = f"http://{next(iter(at_home), serving.LOOPBACK)}:{port}/"
    _serve(host, port, token, "dark" if args.dark else "light", for_links)


def page_template() -> str:
    """Put our page for the app where Voilà looks, and return its name."""
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, [os.environ.get("JUPYTER_PATH"), str(serving.STATIC)]))
    return "forsale-furnace"


def _home_addresses() -> list[str]:
    """Return this machine's own addresses, the likeliest first. Home routers mostly hand out 192.168.x.x."""
    import psutil

    cards = psutil.net_if_addrs().values()
    own = [ipaddress.ip_address(entry.address) for card in cards for entry in card if entry.family == socket.AF_INET]
    home = [str(ip) for ip in own if ip.is_private and not ip.is_loopback and not ip.is_link_local]
    return sorted(home, key=lambda address: (not address.startswith("192.168."), address))


def _phone_instructions(addresses: list[str]) -> str:
    import segno

    if not addresses:
        return tr("This computer does not seem to be on a home network, so a phone may not find it.")
    code = io.StringIO()
    segno.make(addresses[0], micro=False).terminal(code, compact=True, border=2)
    lines = (
        tr("On a phone on the same network, scan this or type the address:"),
        f"\n{code.getvalue()}\n    {addresses[0]}",
        *(" " + tr("or {address}", address=address) for address in addresses[1:]),
        "",
        tr("Anyone with the address can play and see your games. Nothing is encrypted, so use it only at home."),
        tr("The address stays the same until you start the app with --new-token."),
    )
    return "\n".join(lines)


def _token_page() -> str:
    """Return the page that asks for the token."""
    return Template((serving.STATIC / "token.html").read_text(encoding="utf-8")).substitute(
        lang=current(),
        title=tr("For Sale and Furnace"),
        wrong=tr("That token is wrong. It may be mistyped, or it may have been renewed."),
        where=tr(
            "To come in you need the token. It ends the address that <code>forsale-furnace play</code> printed on "
            "the computer."
        ),
        token=tr_in("password", "Token"),
        play=tr_in("sign in", "Play"),
    )


def _set_xsrf_cookie(request: Any, **_notebook: object) -> None:
    """Set the XSRF cookie, since Voilà does not. Jupyter needs it for the POST that ends a closed page's kernel."""
    _ = request.xsrf_token


def _serve(host: str, port: int, token: str, theme: str, for_links: str) -> None:
    os.environ["FORSALE_FURNACE_APP"] = for_links  # the kernels inherit it, for Share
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
        "VoilaConfiguration.http_header_envs": "Accept-Language",  # for play.ipynb
        "VoilaConfiguration.preheat_kernel": False,
        # Each page has a kernel, and a phone closes a page without a word. Its game resumes from the autosave.
        "MappingKernelManager.cull_idle_timeout": _HOUR,
    }
    app = Voila.instance()
    app.preferred_dir = ""  # Jupyter's file manager asks its server for this, and Voilà lacks it
    app.initialize([str(APP), *serving.jupyter_arguments(settings)])
    app.cookie_secret = hashlib.sha256(f"cookie {token}".encode()).digest()  # a sign-in lasts as long as its token
    app.voila_configuration.prelaunch_hook = _set_xsrf_cookie
    app.tornado_settings = {"allow_remote_access": host == _EVERYWHERE, "login_url": "/voila/static/token.html"}
    logging.getLogger("tornado").setLevel(logging.ERROR)
    # On Windows no signal wakes a waiting event loop, so Ctrl+C is heard only when something else does.
    PeriodicCallback(lambda: None, _WAKE_MS).start()
    with tempfile.TemporaryDirectory() as pages:
        Path(pages, "token.html").write_text(_token_page(), encoding="utf-8")
        app.static_paths += [pages, str(serving.STATIC)]
        app.start()


def _app_token(renew: bool) -> tuple[str, str]:
    """Return the token, and a notice if it is not that of last time. It is kept, so that a phone stays signed in."""
    if own := os.environ.get("JUPYTER_TOKEN"):
        if renew:
            raise GameError(tr("--new-token cannot renew a token that JUPYTER_TOKEN sets. Change or unset that."))
        return own, ""
    try:
        with locked():
            return _kept_or_new_token(data_folder() / "app-token", renew)
    except OSError as error:
        notice = tr("The token could not be kept in {folder}: {cause}. It is good for this run only.")
        return serving.new_token(), notice.format(folder=data_folder(), cause=cause_of(error))


def _kept_or_new_token(path: Path, renew: bool) -> tuple[str, str]:
    notice = tr("The token is new, so every device must sign in again.") if renew else ""
    if path.exists() and not renew:
        if os.name == "posix" and path.stat().st_mode & 0o077:
            notice = tr("Other users could read {path}, so the token is new. Every device must sign in again.")
        elif re.fullmatch(r"[!-~]{20,200}", kept := path.read_text("utf-8-sig", "replace").strip()):
            return kept, ""
        else:
            notice = tr("{path} held no token, so the token is new. Every device must sign in again.")
    token = serving.new_token()
    write_atomically(path, f"{token}\n".encode(), private=True)
    return token, notice.format(path=path)
