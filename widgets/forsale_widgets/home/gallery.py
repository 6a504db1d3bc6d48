"""The Furnace cards, with how sure each one's values are, so that an owner can check and mend them against the box."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from html import escape
from os import PathLike
from typing import Any

import ipywidgets as widgets

from forsale_furnace import GameError
from forsale_furnace.art import card_picture
from forsale_furnace.art.furnace.companies import company_card
from forsale_furnace.art.furnace.faces import in_signs, note_in_words
from forsale_furnace.art.palette import SLATE_CLOTH
from forsale_furnace.art.scene import Piece, Scene, Zone
from forsale_furnace.rules.furnace.cards import Card, Deck
from forsale_furnace.rules.furnace.notes import Sureness, is_checked, read_note, ticked
from forsale_furnace.rules.language import tr
from forsale_furnace.rules.spelling import printable
from forsale_furnace.rules.wording import capital, sentences
from forsale_furnace.storage import own_deck
from forsale_furnace.storage.decks import deck_file, load_deck, read_deck
from forsale_furnace.storage.text import MOST_BYTES

from ..common.panel import NO_FORMULAS, Panel, row
from ..common.transfer import Download, Upload
from ..games.furnace.card_editor import CardDraft, built_in, editor
from ..table.choices import Choice, Choices, paged
from ..table.widget import Table

# By id, in the order shown.
_SURE = {
    "yours": tr("✎ Your values"),
    Sureness.DISPUTED.value: tr("? Disputed"),
    Sureness.ONE_SOURCE.value: tr("One source"),
    Sureness.TWO_SOURCES.value: tr("Two sources"),
    "noted": tr("Your note"),
    Sureness.CHECKED.value: tr("✓ Checked"),
}
_CREDIT = tr(
    "The built-in values come from fan transcriptions by dNorris-digital and SouleEater, and for C09 also from "
    "spielwiese.at. They were not checked against a box. The ids and the art are ours."
)
_A_PAGE = 12


def _sureness(card: Card) -> list[str]:
    """Return the keys of `_SURE` that fit a card. A changed card is the user's own, whatever note it kept."""
    sureness = read_note(ticked(card, False)).sureness
    values = (sureness.value if sureness else "noted") if own_deck.is_alike(card, built_in(card)) else "yours"
    if not is_checked(card):
        return [values]
    return ["yours"] * (values == "yours") + [Sureness.CHECKED.value]


def _top_line(card: Card) -> str:
    return str(card.compensation or "start")


def _figure(card: Card) -> str:
    return (
        '<figure style="display:inline-block;vertical-align:top;width:120px;margin:5px 10px 5px 0">'
        f'{card_picture(card)}<figcaption style="font-size:12px;line-height:1.3;overflow-wrap:anywhere">'
        f"{escape(capital(printable(note_in_words(card, with_sureness=False))))}</figcaption></figure>"
    )


class Gallery(Panel):
    """Shows the deck that new games use, or a `preview` of another until the user takes or closes it."""

    def __init__(self, preview: Deck | None) -> None:
        super().__init__()
        self.moved: Callable[[], object] = lambda: None  # called when `place` may have changed
        self._preview, self._page, self._news, self._is_drawing = preview, 0, "", False
        self._draft: CardDraft | None = None
        self.top, self.sure = (widgets.Dropdown(tooltip=words) for words in (tr("Top line"), tr("How sure")))
        for control in self.top, self.sure:
            control.observe(lambda _: self._is_drawing or self.guard(self._turn_to)(0), "value")
        self.download = Download(tr("Download as CSV"), self.guard(self._deliver))
        self.upload = Upload(tr("Open a deck file…"), self.guard(self._open_file), MOST_BYTES)
        self.table = Table(self.on_click(lambda choice: choice.value()), framed=True)
        self.add_class("ff-board").add_class("ff-gallery")
        self.arrange(row(self.top, self.sure, self.download, self.upload).add_class("ff-toolbar"), self.table)
        self._draw()
        self.warn(own_deck.kept_deck().problem)

    @property
    def place(self) -> dict[str, Any]:
        card = self._draft.card.id if self._draft else ""
        return {"top": self.top.value, "sure": self.sure.value, "page": self._page, "card": card}

    def go_to(self, place: dict[str, Any]) -> None:
        """Show a `place` again, as far as it fits the deck."""
        self._page, self._draft = place["page"] if type(place.get("page")) is int else 0, None
        with suppress(GameError):
            self._draft = CardDraft.of(self.deck[place.get("card", "")])
        self._draw(place.get("top"), place.get("sure"))

    def _draw(self, top: object = None, sure: object = None) -> None:
        kept = own_deck.kept_deck()
        if self._preview == kept.chosen:
            self._preview = None
        self.deck = self._preview or kept.chosen
        self._offer_filters(top or self.top.value, sure or self.sure.value)
        checked = tr(
            "{n} of {cards} cards checked", n=sum(map(is_checked, self.deck.cards)), cards=len(self.deck.cards)
        )
        whose = tr("Only on show") if self._preview else own_deck.deck_name(own_deck.built_in_if_same(self.deck))
        if self._draft:
            rows, choices = editor(self._draft, partial(partial, self._edit), partial(partial, self._save))
        else:
            rows, choices = self._cards(kept.deck)
        self.moved()  # first, so that Back and Reload are right as soon as the place shows
        self.table.show(Scene(SLATE_CLOTH, checked, (), rows, whose), choices)
        self._news = ""

    def _offer_filters(self, top: object, sure: object) -> None:
        cards = self.deck.cards
        lines = {str(line): in_signs([line]) for line in sorted(filter(None, (c.compensation for c in cards)), key=str)}
        counts = {key: sum(key in _sureness(card) for card in cards) for key in _SURE}
        kinds = {key: f"{_SURE[key]} ({count})" for key, count in counts.items() if count or key == sure}
        self._is_drawing = True
        for control, options, value in (
            (self.top, {"any": tr("Any top line"), "start": tr("Start-ups")} | lines, top),
            (self.sure, {"any": tr("All cards ({cards})", cards=len(cards))} | kinds, sure),
        ):
            with control.hold_sync():
                control.options = [(words, key) for key, words in options.items()]
                control.value = value if value in list(options) else "any"
        self._is_drawing = False

    def _cards(self, own: Deck | None) -> tuple[tuple[tuple[Zone, ...], ...], Choices]:
        cards = [
            card
            for card in sorted(self.deck.cards, key=lambda card: list(_SURE).index(_sureness(card)[-1]))
            if self.top.value in ("any", _top_line(card)) and self.sure.value in ("any", *_sureness(card))
        ]
        cards, span, buttons = paged(cards, self._page, _A_PAGE, self._turn_to)
        choices = {
            f"gallery:{card.id}": Choice(
                partial(self._edit, CardDraft.of(card)),
                detail="\n".join(_SURE[key] for key in _sureness(card)),
                tip=capital(printable(note_in_words(card, with_sureness=False))),
            )
            for card in cards
        }
        pieces = tuple(Piece(f"gallery:{card.id}", company_card(card)) for card in cards)
        if self._preview:
            buttons["take"] = Choice(partial(self._take, self._preview), tr("Make it my deck"), look="primary")
            buttons["leave"] = Choice(partial(self._show_deck, None), tr("Close it"))
        elif own and own != self.deck:
            buttons["own"] = Choice(partial(self._use, True), tr("Use my deck"))
        elif own and own_deck.built_in_if_same(own) is own:
            buttons["built-in"] = Choice(partial(self._use, False), tr("Use the built-in deck"))
        prompt = tr("Tap a card to check it against your box.") if cards else tr("No card fits both filters.")
        rows = ((Zone("gallery", span, (pieces,)),),)
        return rows, Choices(prompt, _CREDIT, choices, buttons, lead=self._news, on_top=True)

    def _turn_to(self, page: int) -> None:
        self._page, self._draft = page, None
        self._draw()

    def _edit(self, draft: CardDraft | None) -> None:
        self._draft = draft
        self._draw()

    def _save(self, card: Card) -> None:
        if self._preview:
            self._preview = self._preview.with_card(card)
        else:
            self._news = own_deck.keep_card(card, self.deck)
        self._edit(None)

    def _open_file(self, content: bytes) -> None:
        self._draw()  # without the news of the last file, in case this one is refused
        self._show_deck(read_deck(content, self.warn))

    def _show_deck(self, deck: Deck | None) -> None:
        self._preview = deck
        self._turn_to(0)

    def _take(self, deck: Deck) -> None:
        self._news = sentences(tr("New games now use this deck."), own_deck.keep_deck(deck))
        self._show_deck(None)

    def _use(self, own: bool) -> None:
        own_deck.use_own_deck(own)
        self._news = (
            tr("New games now use your deck.") if own else tr("New games now use the built-in deck. Yours is kept.")
        )
        self._draw()

    def _deliver(self) -> None:
        self.download.deliver("my-deck.csv", deck_file(self.deck))

    def still(self) -> str:
        groups = {
            words: [card for card in self.deck.cards if _sureness(card)[0] == key] for key, words in _SURE.items()
        }
        return (
            f'<div class="{NO_FORMULAS}"><p>{_CREDIT}</p>'
            + "".join(
                f"<p><b>{heading} ({len(cards)})</b></p><div>{''.join(map(_figure, cards))}</div>"
                for heading, cards in groups.items()
                if cards
            )
            + "</div>"
        )

    def summary(self) -> str:
        return tr("Gallery of {cards} Furnace cards", cards=len(self.deck.cards))


def cards(deck: str | PathLike[str] | None = None) -> Gallery:
    """Return a gallery of the Furnace cards that new games use, to check and to mend.

    With `deck`, which is "standard-1" or the path of a deck file, it shows those cards instead.

    >>> import forsale_widgets as fw
    >>> fw.cards("standard-1")
    <Gallery of 41 Furnace cards>
    """
    return Gallery(None if deck is None else load_deck(deck))
