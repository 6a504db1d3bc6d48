"""A game's rules, or its strategy card, on one printed page."""

import re
from collections.abc import Callable
from html import escape
from typing import Any

from forsale_furnace import State
from forsale_furnace.art.svg import image
from forsale_furnace.rules.games import BASE, DUEL, FURNACE, GAMES, SOLO, ByGame
from forsale_furnace.rules.language import ENGLISH, current, tr
from forsale_furnace.rules.wording import capital, listed, sentences

from ..charts.look import labelled
from ..common.panel import Panel, row, static
from ..common.transfer import Download
from .forsale import aid as forsale
from .furnace import aid as furnace
from .sheet import RULING, Sheet
from .strategy import STRATEGIES

_AIDS: ByGame[Callable[[Any], str]] = ByGame(
    "player aid", {SOLO: forsale.solo, DUEL: forsale.duel, BASE: forsale.base, FURNACE: furnace.solo}
)
_CREDITS = dict.fromkeys((SOLO, DUEL, BASE), tr("For Sale is by Stefan Dorra."))
_CREDITS[FURNACE] = tr("Furnace is by Ivan Lashin.")
_LANGUAGE = "en-GB" if current() == ENGLISH else current()


class Handout(Panel):
    """A player aid or a strategy card, with its boxes as HTML in `parts`, and buttons to print and download it.

    `kind` is in the file's name and is a class. `page` is a whole HTML file, which fills one side of A4 or Letter.
    """

    def __init__(self, game: str, kind: str, title: str, parts: str, note: str) -> None:
        super().__init__()
        self.add_class("ff-lesson")
        self.parts, self._summary = parts, labelled(capital(title), GAMES[game].title)
        heading, css = labelled(GAMES[game].title, title), static("aid.css")
        content = f'<h3>{heading}</h3>{parts}<p class="ff-aid-note">{note}</p>'
        self.body = f'<div class="ff-aid ff-aid-{game} ff-{kind}">{content}</div>'
        self.page = (
            f'<!doctype html><html lang="{_LANGUAGE}"><meta charset="utf-8"><title>{heading}</title>'
            f"<style>@page {{ margin: 10mm; }} body {{ margin: 0; }}\n{css}</style>{self.body}</html>"
        )
        printing = f'<button class="jupyter-button mod-primary" data-print="{escape(self.page)}">{tr("Print")}</button>'
        deliver = self.guard(lambda: self.download.deliver(f"{game}-{kind}.html", self.page.encode()))
        self.download: Download = Download(tr("Download"), deliver)
        self.arrange(row(Sheet(html=printing), self.download), Sheet(html=f"<style>{css}</style>{self.body}"))

    def still(self) -> str:
        # A heading in an output would enter the notebook's table of contents, and an untrusted one drops an <svg>.
        body = re.sub("<svg.*?</svg>", lambda drawing: image(drawing[0]), self.body)
        for tag in ("h3", "h4"):
            body = body.replace(f"<{tag}>", "<p><b><u>").replace(f"</{tag}>", "</u></b></p>")
        return f"<blockquote>{body}</blockquote>"

    def summary(self) -> str:
        return self._summary


def rules_sheet(start: State) -> Handout:
    game, parts = start.game, _AIDS[start.game](start)
    house = listed(start.options.in_words(name, value) for name, value in start.options.house_rules().items())
    note = sentences(
        tr("<b>With house rules: {rules}.</b>", rules=house) if house else "",
        tr("{mark} Our ruling, where the published rules are silent.", mark=RULING) if RULING in parts else "",
        _CREDITS[game],
        tr("This aid is unofficial."),
    )
    return Handout(game, "player-aid", tr("player aid"), parts, note)


def strategy_sheet(game: str) -> Handout:
    note = sentences(tr("The bot “seasoned” plays exactly this."), _CREDITS[game], tr("This card is unofficial."))
    return Handout(game, "strategy-card", tr("strategy card"), STRATEGIES[game](), note)
