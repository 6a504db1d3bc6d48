"""All the Furnace cards, with how sure each one's values are, so that an owner can check them against the box."""

from html import escape
from os import PathLike

import ipywidgets as widgets

from forsale_furnace.art import card_picture
from forsale_furnace.rules.furnace.cards import Card, Deck
from forsale_furnace.rules.furnace.deck import STANDARD, standard_deck
from forsale_furnace.rules.furnace.notes import Sureness, read_note
from forsale_furnace.rules.spelling import shown
from forsale_furnace.rules.wording import capital
from forsale_furnace.storage.decks import load_deck, read_deck, write_deck
from forsale_furnace.storage.decoding import MOST_BYTES

from ..common.panel import NO_FORMULAS, Panel, row
from ..common.transfer import Download, Upload

_HEADINGS = {
    Sureness.DISPUTED: "? Disputed",
    Sureness.ONE_SOURCE: "✓ One source",
    Sureness.TWO_SOURCES: "✓✓ Two sources agree",
    None: "Your note",
}
_CHANGED = "✎ Your values"
_CREDIT = (
    "The built-in values come from two fan transcriptions, by dNorris-digital and SouleEater, and for C09 from a "
    "review at spielwiese.at too. They were not checked against a box. The ids and the art are ours."
)


def _heading(card: Card) -> str:
    """A changed card is the user's own, whatever note it kept."""
    if card._replace(note="") not in (known._replace(note="") for known in standard_deck().cards):
        return _CHANGED
    return _HEADINGS[read_note(card).sureness]


def _figure(card: Card) -> str:
    return (
        '<figure style="display:inline-block;vertical-align:top;width:120px;margin:5px 10px 5px 0">'
        f'{card_picture(card)}<figcaption style="font-size:12px;line-height:1.3;overflow-wrap:anywhere">'
        f"{escape(capital(shown(read_note(card).remark)))}</figcaption></figure>"
    )


class Gallery(Panel):
    def __init__(self, deck: Deck) -> None:
        super().__init__()
        self._cards = widgets.HTML()
        self.download = Download("Download these cards as CSV", self.guard(self._deliver))
        self.upload = Upload("Check my deck file…", self.guard(lambda data: self._show(read_deck(data))), MOST_BYTES)
        self.arrange(row(self.download, self.upload), self._cards)
        self._show(deck)

    def _show(self, deck: Deck) -> None:
        self.deck = deck
        groups: dict[str, list[Card]] = {heading: [] for heading in (_CHANGED, *_HEADINGS.values())}
        for card in deck.cards:
            groups[_heading(card)].append(card)
        self._cards.value = f"<p>{_CREDIT}</p>" + "".join(
            f"<p><b>{heading} ({len(cards)})</b></p><div>{''.join(map(_figure, cards))}</div>"
            for heading, cards in groups.items()
            if cards
        )

    def _deliver(self) -> None:
        text = write_deck(self.deck)
        # Excel takes a file for UTF-8 only if it starts with the mark.
        self.download.deliver("my-deck.csv", text.encode("utf-8" if text.isascii() else "utf-8-sig"))

    def still(self) -> str:
        return f'<div class="{NO_FORMULAS}">{self._cards.value}</div>'

    def summary(self) -> str:
        return f"Gallery of {len(self.deck.cards)} Furnace cards"


def cards(deck: str | PathLike[str] = STANDARD) -> Gallery:
    """The gallery of the built-in Furnace deck, or of a deck file."""
    return Gallery(load_deck(deck))
