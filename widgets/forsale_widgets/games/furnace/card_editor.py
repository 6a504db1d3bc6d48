"""Mending a card's values by tapping: a line of the card, an amount on that line, and a number."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from forsale_furnace import DeckError
from forsale_furnace.art.furnace import icons
from forsale_furnace.art.furnace.companies import company_tile
from forsale_furnace.art.furnace.faces import note_in_words
from forsale_furnace.art.money import coin
from forsale_furnace.art.scene import Piece, Zone
from forsale_furnace.art.svg import INK, PAPER, Art, beside, rect, text
from forsale_furnace.rules.event import NOTHING, RESOURCES, Goods, goods_name
from forsale_furnace.rules.furnace.card_text import COLUMNS, MOST_EFFECTS, card_cells, read_card
from forsale_furnace.rules.furnace.cards import Card, Effect
from forsale_furnace.rules.furnace.deck import standard_deck
from forsale_furnace.rules.furnace.notes import is_checked, other_reading, ticked
from forsale_furnace.rules.language import tr, tr_in
from forsale_furnace.rules.spelling import printable
from forsale_furnace.rules.wording import capital
from forsale_furnace.storage.own_deck import is_alike

from ...table.choices import Choice, Choices
from ..real_table import Picker, key_art

_PARTS = {
    "start": (tr("Begin with"), "#EADCC0"),
    "compensation": (tr("Compensation"), "#EADCC0"),
    "basic": (tr("Production"), PAPER),
    "upgraded": (tr("If upgraded"), "#DCD8D0"),
}
_BLANK = Effect(NOTHING, NOTHING)
_LIMIT = ("limit", "")
_NUMBERS = range(11)
PlacedEffect = tuple[str, Effect]  # a part of the card, and an effect there


class CardDraft(NamedTuple):
    """A card that is being edited, with the line and the amount that are chosen."""

    card: Card  # as it is in the deck
    lines: tuple[PlacedEffect, ...]
    line: int = 0
    field: tuple[str, str] | None = None  # a side of the effect and a kind of goods, or _LIMIT

    @classmethod
    def of(cls, card: Card) -> CardDraft:
        top = ("compensation", card.compensation) if card.compensation else ("start", Effect(NOTHING, card.start))
        return cls(card, (top, *((part, e) for part in ("basic", "upgraded") for e in getattr(card, part))))

    @property
    def mended(self) -> Card:
        """The card as drafted, without its blank lines. It may break the limits on cards."""
        top, card = self.lines[0][1], self.card
        sides = {part: tuple(e for p, e in self.lines if p == part and e != _BLANK) for part in ("basic", "upgraded")}
        card = card._replace(start=top.gives) if card.is_startup else card._replace(compensation=top)
        return with_values(self.card, card._replace(basic=sides["basic"], upgraded=sides["upgraded"]))

    def amount(self, field: tuple[str, str]) -> int:
        effect = self.lines[self.line][1]
        return effect.limit if field == _LIMIT else int(getattr(getattr(effect, field[0]), field[1]))

    def set(self, field: tuple[str, str], number: int) -> CardDraft:
        (part, effect), (side, kind) = self.lines[self.line], field
        if field == _LIMIT:
            effect = effect._replace(limit=max(1, number))
        else:
            goods: Any = getattr(effect, side)
            if side == "gives" and number and (kind == "money") != effect.is_sale:
                goods = NOTHING  # money is gained alone
            effect = effect._replace(**{side: replace(goods, **{kind: number})})
        effect = effect if effect.takes else effect._replace(limit=1)
        return self._replace(
            lines=(*self.lines[: self.line], (part, effect), *self.lines[self.line + 1 :]), field=field
        )


def built_in(card: Card) -> Card | None:
    """Return the built-in card that this one is, or was mended from."""
    return next(
        (ours for ours in standard_deck().cards if (ours.id, ours.is_startup) == (card.id, card.is_startup)), None
    )


def with_values(card: Card, values: Card) -> Card:
    """Return `values` with `card`'s note. A built-in note is kept only with the built-in values."""
    if is_alike(card, values):
        return card
    ours, note = built_in(card), ticked(card, False).note
    if ours and note in (ours.note, ""):
        note = ours.note if is_alike(values, ours) else ""
    return values._replace(note=note)


def readings(card: Card) -> dict[str, tuple[str, Card]]:
    """Return a card's alternative values (its other reading, the built-in card) as {key: (caption, card)}."""
    ours = built_in(card)
    other = other_reading(ticked(card, False)) or (ours and other_reading(ours))
    found = {"other": (tr("Other reading"), other), "built-in": (tr("Built-in values"), ours)}
    return {
        key: (words, with_values(card, each))
        for key, (words, each) in found.items()
        if each and not is_alike(card, each)
    }


def editor(draft: CardDraft, show: Callable[[CardDraft | None], Any], save: Callable[[Card], Any]) -> Picker:
    """Return the editor's screen. `show` and `save` make the values of choices that change a draft or keep a card."""
    choices: dict[str, Choice] = {}

    def key(name: str, art: Art, value: Any, is_picked: bool = False, caption: str = "") -> Piece:
        choices[name] = Choice(value, caption, look="picked" * is_picked, repeats=name.startswith("number"))
        return Piece(name, art)

    (part, effect), card = draft.lines[draft.line], draft.card
    gained = [("gives", kind) for kind in (*RESOURCES, "money") if kind != "money" or draft.line]
    paid = [("takes", kind) for kind in RESOURCES if part != "start"] + [_LIMIT] * bool(draft.line and effect.takes)
    chosen = draft.field if draft.field in paid + gained else max(gained, key=draft.amount)

    def amounts(fields: list[tuple[str, str]]) -> tuple[tuple[Piece, ...]]:
        pieces = (
            key(f"amount:{':'.join(f)}", _amount(f, draft.amount(f)), show(draft._replace(field=f)), f == chosen)
            for f in fields
        )
        return (tuple(pieces),)

    lines = [
        key(f"line:{n}", _line(*line), show(draft._replace(line=n, field=None)), n == draft.line)
        for n, line in enumerate(draft.lines)
    ]
    others = [
        key(f"reading:{name}", company_tile(other, on_offer=True), save(other), caption=words)
        for name, (words, other) in readings(card).items()
    ]
    numbers = [key(f"number:{n}", key_art(n), show(draft.set(chosen, n))) for n in _NUMBERS]
    numbers.append(key("number:more", key_art("+1"), show(draft.set(chosen, draft.amount(chosen) + 1))))
    top = [Zone("lines", tr("Card {id}", id=card.id), (tuple(lines),), weight=5, depth=170)]
    if others:
        top.append(Zone("readings", tr("Or is it this?"), (tuple(others),), weight=4, depth=170))
    rows = (
        tuple(top),
        *([(Zone("paid", tr_in("card", "You pay"), amounts(paid), depth=70),)] if paid else []),
        (Zone("gained", tr_in("card", "You gain"), amounts(gained), depth=70),),
        (Zone("numbers", tr("How many?"), (tuple(numbers),), depth=116),),
    )
    note = capital(printable(note_in_words(ticked(card, False), with_sureness=False)))
    prompt = tr("Tap a line, an amount on it, and the number on your card.")
    return rows, Choices(prompt, note, choices, _buttons(draft, show, save), on_top=True)


def _buttons(
    draft: CardDraft, show: Callable[[CardDraft | None], Any], save: Callable[[Card], Any]
) -> dict[str, Choice]:
    card, (part, _), fault = draft.mended, draft.lines[draft.line], ""
    try:
        read_card(dict(zip(COLUMNS, card_cells(card), strict=True)), card.id)
    except DeckError as error:
        all_gain = all(effect.gives or (n and effect == _BLANK) for n, (_, effect) in enumerate(draft.lines))
        fault = str(error) if all_gain else tr("Each line must gain something.")
    if is_checked(card):
        buttons = {"tick": Choice(save(ticked(card, False)), tr("Take the tick off"))}
    else:
        buttons = {"tick": Choice(save(ticked(card, True)), tr("✓ As in my box"), refusal=fault, look="primary")}
    if card != draft.card:
        buttons["save"] = Choice(save(card), tr("Save"), refusal=fault)
    if draft.line and sum(other == part for other, _ in draft.lines) < MOST_EFFECTS:
        lines = (*draft.lines[: draft.line + 1], (part, _BLANK), *draft.lines[draft.line + 1 :])
        buttons["add"] = Choice(show(CardDraft(draft.card, lines, draft.line + 1)), tr("Add a line"))
    return buttons | {"cancel": Choice(show(None), tr("Cancel"))}


def _line(part: str, effect: Effect) -> Art:
    heading, paper = _PARTS[part]
    body = rect(0, 0, 160, 46, paper, 8) + text(80, 12, heading.upper(), 8, "#6B6157")
    art = icons.effect(effect).scaled(1.2)
    return Art(body + art.centred(80, 29, 152, 28), 160, 46, tr("{part}: {effect}", part=heading, effect=art.label))


def _amount(field: tuple[str, str], number: int) -> Art:
    side, kind = field
    if field == _LIMIT:
        return key_art(Art(text(20, 17, f"×{number}", 19), 40, 20), 62, label=tr("Limit of {number}", number=number))
    icon = coin("", 22) if kind == "money" else icons.resource(kind).scaled(1.25)
    face = beside([Art(text(11, 17, number, 19, INK if number else "#A59C8E"), 22, 20), icon], 1)
    goods = Goods(**{kind: number}) or tr("no {goods}", goods=goods_name(kind, 1))
    label = tr_in("card", "Pay {goods}") if side == "takes" else tr_in("card", "Gain {goods}")
    return key_art(face, 62, label=label.format(goods=goods))
