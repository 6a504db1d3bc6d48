"""Links to another edition or to the site's pages, and the warning that Binder keeps nothing."""

import os
import re
from html import escape
from typing import NamedTuple
from urllib.parse import urlsplit

import ipywidgets as widgets

from forsale_furnace.rules.language import tr
from forsale_furnace.storage.edition import INSTALLING, SITE

_WARNING = tr(
    "Binder erases your games and progress when its session ends: on mybinder.org, after about 10 idle minutes, or 6 "
    "hours at most. To keep them, use [the browser edition]."
)
_AT_HOME = tr("The link opens only on your home network, while the app runs, and asks for its token.")
_ON_GITHUB = re.compile(r"https://github\.com/([a-z\d][a-z\d-]*)/(?!\.\.?/?$)([\w.-]+?)(?:\.git)?/?", re.ASCII | re.I)


def linked(sentence: str, address: str = INSTALLING) -> str:
    """Return a sentence as HTML, with a link from its `[` to its `]`. With no address, the words stay plain."""
    start = f'<a class="ff-elsewhere" href="{escape(address)}" target="_blank" rel="noopener">'
    return sentence.translate({ord("["): start * bool(address), ord("]"): "</a>" * bool(address)})


def on_binder() -> bool:
    return bool(os.environ.get("BINDER_LAUNCH_HOST"))


def play_address(repository: str) -> str:
    """Return where GitHub Pages has a repository's browser edition, or "" if it is not on GitHub."""
    if not (found := _ON_GITHUB.fullmatch(repository)):
        return ""
    host, name = f"{found[1].lower()}.github.io", found[2]
    return f"https://{host}/play/" if name.lower() == host else f"https://{host}/{name}/play/"


class AppAddress(NamedTuple):
    """Where a shared link leads. `url` is "" if there is no such place."""

    url: str
    reach: str  # who can open it, in a sentence
    is_for_phones: bool = True


def app_address() -> AppAddress:
    """Return the address of the app for a link. It never comes from the page's own, which may hold a token."""
    served = os.environ.get("FORSALE_FURNACE_APP", "")  # set by the command `play`
    published = play_address(os.environ.get("BINDER_REPO_URL", "")) if on_binder() else ""
    parts = urlsplit(f"{SITE}play/" if SITE else served or published)
    url = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()  # without a name and password
    if not parts.hostname:
        return AppAddress("", tr("This notebook has no address that a friend could open, so send the text."))
    if parts.hostname in ("127.0.0.1", "localhost", "::1"):
        return AppAddress(url, tr("The link opens only on this computer. Send anyone else the text."), not served)
    if served:
        return AppAddress(url, _AT_HOME)
    reach = tr("Anyone who can reach {host} can open the link. No server stores the game.", host=parts.hostname)
    return AppAddress(url, reach)


def warning() -> str:
    """Return Binder's warning as HTML, with the way to the edition that keeps games."""
    return linked(_WARNING, play_address(os.environ.get("BINDER_REPO_URL", "")))


def binder_warning() -> list[widgets.HTML]:
    """Return the widgets to add to a panel: the warning on Binder, and none elsewhere."""
    return [widgets.HTML(warning()).add_class("ff-binder")] if on_binder() else []
