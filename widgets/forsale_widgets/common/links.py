"""Links to another edition, or to the site's pages. They open beside the game."""

import os
import re
from html import escape

import ipywidgets as widgets

from forsale_furnace.storage.edition import INSTALLING


def linked(sentence: str, address: str = INSTALLING) -> str:
    """As HTML, with a link from the sentence's `[` to its `]`. With no address, the words stay plain."""
    start = f'<a class="ff-elsewhere" href="{escape(address)}" target="_blank" rel="noopener">'
    return sentence.translate({ord("["): start * bool(address), ord("]"): "</a>" * bool(address)})


NO_JUDGE = linked("In this game, the review and the tutor need [the full kit].")


# The warning that Binder keeps nothing, with the way to the edition that does.

_WARNING = (
    "Binder erases your games and progress when its session ends: on mybinder.org, after about 10 idle minutes, or 6 "
    "hours at most. To keep them, use [the browser edition]."
)
_ON_GITHUB = re.compile(r"https://github\.com/([a-z\d][a-z\d-]*)/(?!\.\.?/?$)([\w.-]+?)(?:\.git)?/?", re.ASCII | re.I)


def on_binder() -> bool:
    return bool(os.environ.get("BINDER_LAUNCH_HOST"))


def play_address(repository: str) -> str:
    """Where GitHub Pages has a repository's browser edition. Any other text gives none."""
    if not (found := _ON_GITHUB.fullmatch(repository)):
        return ""
    host, name = f"{found[1].lower()}.github.io", found[2]
    return f"https://{host}/play/" if name.lower() == host else f"https://{host}/{name}/play/"


def warning() -> str:
    """As HTML."""
    return linked(_WARNING, play_address(os.environ.get("BINDER_REPO_URL", "")))


def binder_warning() -> list[widgets.HTML]:
    """The parts to add to a panel: none, except on Binder."""
    return [widgets.HTML(warning()).add_class("ff-binder")] if on_binder() else []
