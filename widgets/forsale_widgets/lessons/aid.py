"""A game's rules, or its strategy card, on one printed page."""

import re
from collections.abc import Callable
from html import escape
from typing import Any, NamedTuple

from forsale_furnace import State
from forsale_furnace.art.svg import image
from forsale_furnace.rules.games import BASE, DUEL, FURNACE, GAMES, SOLO, ByGame
from forsale_furnace.rules.wording import capital, listed

from ..common.panel import Panel, row, static
from ..common.transfer import Download
from .forsale import aid as forsale
from .furnace import aid as furnace
from .sheet import RULING, Sheet
from .strategy import STRATEGIES

_AIDS: ByGame[Callable[[Any], str]] = ByGame(
    "player aid", {SOLO: forsale.solo, DUEL: forsale.duel, BASE: forsale.base, FURNACE: furnace.solo}
)
_CREDITS = dict.fromkeys((SOLO, DUEL, BASE), "For Sale is by Stefan Dorra.") | {FURNACE: "Furnace is by Ivan Lashin."}


class Handout(NamedTuple):
    """A player aid or a strategy card, with its boxes as HTML in `parts`."""

    game: str
    kind: str  # in the file's name, and as a class
    title: str
    parts: str
    note: str

    @property
    def heading(self) -> str:
        return f"{GAMES[self.game].title}: {self.title}"

    @property
    def body(self) -> str:
        return (
            f'<div class="ff-aid ff-aid-{self.game} ff-{self.kind}"><h3>{self.heading}</h3>{self.parts}'
            f'<p class="ff-aid-note">{self.note}</p></div>'
        )

    @property
    def page(self) -> str:
        """A whole HTML file that needs no other, and fills one side of A4 or Letter."""
        return (
            f'<!doctype html><html lang="en-GB"><meta charset="utf-8"><title>{self.heading}</title>'
            f"<style>@page {{ margin: 10mm; }} body {{ margin: 0; }}\n{static('aid.css')}</style>{self.body}</html>"
        )


def rules_sheet(start: State) -> Handout:
    game, parts = start.game, _AIDS[start.game](start)
    ours = f"{RULING} Our ruling, where the published rules are silent." if RULING in parts else ""
    if house := start.options.house_rules():
        ours = f"<b>With house rules: {listed(f'{name} {value}' for name, value in house.items())}.</b> {ours}"
    return Handout(game, "player-aid", "player aid", parts, f"{ours} {_CREDITS[game]} This aid is unofficial.")


def strategy_sheet(game: str) -> Handout:
    note = f"The bot “seasoned” plays exactly this. {_CREDITS[game]} This card is unofficial."
    return Handout(game, "strategy-card", "strategy card", STRATEGIES[game](), note)


class Printable(Panel):
    """Shows a player aid or a strategy card, with buttons to print and download it."""

    def __init__(self, paper: Handout) -> None:
        super().__init__()
        self.add_class("ff-lesson")
        self._paper = paper
        printing = f'<button class="jupyter-button mod-primary" data-print="{escape(paper.page)}">Print</button>'
        self.download = Download("Download", self.guard(self._deliver))
        shown = Sheet(html=f"<style>{static('aid.css')}</style>{paper.body}")
        self.arrange(row(Sheet(html=printing), self.download), shown)

    def _deliver(self) -> None:
        self.download.deliver(f"{self._paper.game}-{self._paper.kind}.html", self._paper.page.encode())

    def still(self) -> str:
        # A heading in an output would enter the notebook's table of contents, and an untrusted one drops an <svg>.
        body = re.sub("<svg.*?</svg>", lambda drawing: image(drawing[0]), self._paper.body)
        for tag in ("h3", "h4"):
            body = body.replace(f"<{tag}>", "<p><b><u>").replace(f"</{tag}>", "</u></b></p>")
        return f"<blockquote>{body}</blockquote>"

    def summary(self) -> str:
        return f"{capital(self._paper.title)}: {GAMES[self._paper.game].title}"
