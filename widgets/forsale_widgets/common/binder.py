"""The warning that Binder keeps nothing, with the way to the edition that does."""

import os
import re
from html import escape

import ipywidgets as widgets

_WARNING = (
    "Binder erases your games and progress when its session ends: on mybinder.org, after about 10 idle minutes, or 6 "
    "hours at most. To keep them, use {link}the browser edition{end}."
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
    if not (address := play_address(os.environ.get("BINDER_REPO_URL", ""))):
        return _WARNING.format(link="", end="")
    link = f'<a class="ff-elsewhere" href="{escape(address)}" target="_blank" rel="noopener">'
    return _WARNING.format(link=link, end="</a>")


def binder_warning() -> list[widgets.HTML]:
    """The parts to add to a panel: none, except on Binder."""
    return [widgets.HTML(warning()).add_class("ff-binder")] if on_binder() else []
