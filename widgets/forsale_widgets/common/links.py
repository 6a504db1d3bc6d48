"""Links to another edition or to the site's pages, and the warning that Binder keeps nothing."""

import os
import re
from html import escape

import ipywidgets as widgets

from forsale_furnace.storage.edition import INSTALLING

_WARNING = (
    "Binder erases your games and progress when its session ends: on mybinder.org, after about 10 idle minutes, or 6 "
    "hours at most. To keep them, use [the browser edition]."
)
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


def warning() -> str:
    """Return Binder's warning as HTML, with the way to the edition that keeps games."""
    return linked(_WARNING, play_address(os.environ.get("BINDER_REPO_URL", "")))


def binder_warning() -> list[widgets.HTML]:
    """Return the widgets to add to a panel: the warning on Binder, and none elsewhere."""
    return [widgets.HTML(warning()).add_class("ff-binder")] if on_binder() else []
