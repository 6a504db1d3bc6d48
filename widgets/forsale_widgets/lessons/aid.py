"""A game's rules on one printed page."""

import re
from html import escape

from forsale_furnace.art.svg import image
from forsale_furnace.rules.games import BASE, DUEL, FURNACE, GAMES, SOLO, ByGame

from ..common.panel import Panel, row, static
from ..common.transfer import Download
from .aid_parts import RULING
from .forsale import aid as forsale
from .furnace import aid as furnace
from .sheet import Sheet

_DORRA = "For Sale is by Stefan Dorra."
_AIDS = ByGame(
    "player aid",
    {
        SOLO: (forsale.solo, _DORRA),
        DUEL: (forsale.duel, _DORRA),
        BASE: (forsale.base, _DORRA),
        FURNACE: (furnace.solo, "Furnace is by Ivan Lashin."),
    },
)


def _body(game: str) -> str:
    make, credit = _AIDS[game]
    parts = make()
    ours = f"{RULING} Our ruling, where the published rules are silent." if RULING in parts else ""
    return (
        f'<div class="ff-aid ff-aid-{game}"><h3>{GAMES[game].title}: player aid</h3>{parts}'
        f'<p class="ff-aid-note">{ours} {credit} This aid is unofficial.</p></div>'
    )


def page(game: str) -> str:
    """A file that needs nothing else, and fills one side of A4 or Letter."""
    return (
        f'<!doctype html><html lang="en-GB"><meta charset="utf-8"><title>{GAMES[game].title}: player aid</title>'
        f"<style>@page {{ margin: 10mm; }} body {{ margin: 0; }}\n{static('aid.css')}</style>{_body(game)}</html>"
    )


class PlayerAid(Panel):
    """Made by `player_aid`."""

    def __init__(self, game: str) -> None:
        super().__init__()
        self.add_class("ff-lesson")
        self._game = game
        printing = f'<button class="jupyter-button mod-primary" data-print="{escape(page(game))}">Print</button>'
        self.download = Download("Download", self.guard(self._deliver))
        shown = Sheet(html=f"<style>{static('aid.css')}</style>{_body(game)}")
        self.arrange(row(Sheet(html=printing), self.download), shown)

    def _deliver(self) -> None:
        self.download.deliver(f"{self._game}-player-aid.html", page(self._game).encode())

    def still(self) -> str:
        # A heading in an output would enter the notebook's table of contents, and an untrusted one drops an <svg>.
        body = re.sub("<svg.*?</svg>", lambda drawing: image(drawing[0]), _body(self._game))
        for tag in ("h3", "h4"):
            body = body.replace(f"<{tag}>", "<p><b><u>").replace(f"</{tag}>", "</u></b></p>")
        return f"<blockquote>{body}</blockquote>"

    def summary(self) -> str:
        return f"Player aid: {GAMES[self._game].title}"
