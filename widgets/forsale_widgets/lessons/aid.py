"""A game's rules on one printed page."""

from html import escape

from forsale_furnace.rules.games import BASE, DUEL, FURNACE, GAMES, SOLO, ByGame

from ..common.panel import Panel, row, static
from ..common.transfer import Download
from .sheet import Sheet, rule_html
from .syllabus import parts_of

_DORRA = "For Sale is by Stefan Dorra."
_NOTES = ByGame(  # what to know first, and the credit
    "player aid",
    {
        SOLO: ("", _DORRA),
        DUEL: ("Where a rule for two differs from the usual one after it, the rule for two holds.", _DORRA),
        BASE: ("", _DORRA),
        FURNACE: ("", "Furnace is by Ivan Lashin."),
    },
)


def _body(game: str) -> str:
    parts = "".join(
        f"<section><h4>{escape(heading)}</h4>{''.join(map(rule_html, rules))}</section>"
        for heading, rules in parts_of(game).items()
    )
    introduction, credit = _NOTES[game]
    return (
        f'<div class="ff-aid ff-aid-{game}"><h3>{GAMES[game].title}: player aid</h3>'
        f'<p class="ff-aid-note">{introduction} '
        f"A ruling is ours, where the published rules are silent. {credit} This aid is unofficial.</p>"
        f'<div class="ff-aid-parts">{parts}</div></div>'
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
        # A heading in an output would enter the notebook's table of contents.
        body = _body(self._game)
        for tag in ("h3", "h4"):
            body = body.replace(f"<{tag}>", "<p><b><u>").replace(f"</{tag}>", "</u></b></p>")
        return f"<blockquote>{body}</blockquote>"

    def summary(self) -> str:
        return f"Player aid: {GAMES[self._game].title}"
