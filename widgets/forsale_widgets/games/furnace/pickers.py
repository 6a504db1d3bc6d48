"""Entering the cards, the dice and the final count of a real game of Furnace."""

from collections.abc import Iterable
from dataclasses import replace
from enum import Enum, auto
from typing import Any, NamedTuple

from forsale_furnace import RULES, Move
from forsale_furnace.art.furnace import icons
from forsale_furnace.art.furnace.companies import capitalist_tile, company_card, company_tile
from forsale_furnace.art.scene import Piece, Zone
from forsale_furnace.art.svg import Art
from forsale_furnace.rules.event import Goods
from forsale_furnace.rules.furnace.cards import Card, Deck
from forsale_furnace.rules.furnace.pieces import DUMMY
from forsale_furnace.rules.furnace.scoring import MOST_ENTERED
from forsale_furnace.rules.furnace.state import Furnace
from forsale_furnace.rules.language import tr, tr_in
from forsale_furnace.rules.state import CHANCE
from forsale_furnace.rules.wording import ordinal, with_commas

from ...table.choices import Choice, Choices, Pick, Picked
from ..real_table import CardEntry, Picker
from .card_editor import CardDraft, editor, readings

_SETTING_UP = {
    "startups": (tr("Deal yourself a start-up, and tap it."), tr("Deal the automa a start-up, and tap it.")),
    "capitalists": (tr("Deal yourself a capitalist, and tap it."), tr("Deal the automa a capitalist, and tap it.")),
}
_NOT_HERE = tr("If it was entered in an earlier round by a slip, cancel and tap Mend.")


class CardSearchStage(Enum):
    """The screens after "None of these": other readings of cards, then choosing the most similar card to edit."""

    READINGS = auto()
    NEAREST = auto()


class MendedCard(NamedTuple):
    """A choice that changes a card of the deck, and `then` enters it."""

    card: Card
    then: Any


def furnace_card(state: Furnace, name: str) -> Art:
    if state.awaits == "capitalists":
        return capitalist_tile(name)
    return company_card(card) if (card := state.deck[name]).is_startup else company_tile(card, on_offer=True)


def furnace_picker(state: Furnace, picked: Picked, former: Picked = ()) -> Picker | None:
    if state.awaits in ("money", "resources"):
        return (), _keypad(state, picked)
    if state.awaits in ("roll", "draw"):
        return (), _dice(state)
    if state.to_move != CHANCE:
        return None
    entry = CardEntry(state, picked, former)
    if isinstance(entry.detour, CardDraft):
        return editor(entry.detour, entry.pick_via, lambda card: MendedCard(card, entry.tap(card.id).value))
    return _search(state, entry) if entry.detour else _cards(state, entry)


def by_top_line(deck: Deck, companies: Iterable[str]) -> list[str]:
    """Return the companies with those that begin alike together, since our ids are not on the real ones."""

    def amounts(goods: Goods) -> list[tuple[int, str]]:
        return [(amount, kind) for kind, amount in goods.items()]

    def looks(name: str) -> list[tuple[Any, ...]]:
        card = deck[name]
        effects = filter(None, (card.compensation, *card.basic, *card.upgraded))
        return [(not effect.is_extraction, amounts(effect.takes), amounts(effect.gives)) for effect in effects]

    return sorted(companies, key=looks)


def _in_order(state: Furnace) -> list[str]:
    pool = state.chance_pool()[0]
    return by_top_line(state.deck, pool) if state.awaits == "row" else list(pool)


def _zone(state: Furnace, title: str, arts: dict[str, Art], entered: Picked = ()) -> tuple[Zone]:
    pieces = tuple(Piece(f"enter:{name}", art, look="spent" * (name in entered)) for name, art in arts.items())
    return (Zone("companies" if state.awaits == "row" else f"picker:{state.awaits}", title, (pieces,), depth=450),)


def _cards(state: Furnace, entry: CardEntry) -> Picker:
    names, items, is_row = _in_order(state), entry.items, state.awaits == "row"
    so_far, choices = entry.so_far(lambda name: furnace_card(state, name), depth=66 if is_row else 130)
    for name in names:
        if name in items:
            place = items.index(name)
            choices[f"enter:{name}"] = replace(entry.take_back(place), badge=str(place + 1) * is_row)
        else:
            tip = RULES[f"capitalist.{name}"].text if state.awaits == "capitalists" else ""
            choices[f"enter:{name}"] = replace(entry.tap(name), tip=tip)
    buttons = {}
    if state.awaits != "capitalists":
        search = CardSearchStage.READINGS if _readings(state, entry) else CardSearchStage.NEAREST
        buttons["none"] = Choice(entry.pick_via(search), tr("None of these"))
        if entry.former and (name := entry.former[entry.place]) not in items:
            buttons["values"] = Choice(entry.pick_via(CardDraft.of(state.deck[name])), tr("Change its values"))
    if not is_row:
        title, prompt = (tr("Yours"), tr("The automa's"))[entry.place], _SETTING_UP[state.awaits][entry.place]
    else:
        title = tr("Sorted by top line")
        prompt = tr("Tap the {nth} company from the left.", nth=ordinal(entry.place + 1))
        prompt = prompt if any(items) else tr("Lay out six companies, and tap them from the left.")
    arts = {name: furnace_card(state, name) for name in names}
    return (_zone(state, title, arts, items), (so_far,)), Choices(prompt, "", choices, buttons)


def _readings(state: Furnace, entry: CardEntry) -> dict[str, Card]:
    left = entry.left
    found = ((name, readings(state.deck[name])) for name in _in_order(state) if left[name])
    return {name: next(iter(others.values()))[1] for name, others in found if others}


def _search(state: Furnace, entry: CardEntry) -> Picker:
    buttons = {"cancel": Choice(entry.pick_via(None), tr("Cancel"))}
    if entry.detour is CardSearchStage.READINGS:
        others = _readings(state, entry)
        arts = {name: company_card(card) for name, card in others.items()}
        choices = {f"enter:{name}": Choice(MendedCard(card, entry.tap(name).value)) for name, card in others.items()}
        buttons = {"none": Choice(entry.pick_via(CardSearchStage.NEAREST), tr("None of these either"))} | buttons
        zone = _zone(state, tr("Other readings"), arts)[0]._replace(key="picker:readings")
        return ((zone,),), Choices(tr("Is it one of these? Your deck will keep it."), _NOT_HERE, choices, buttons)
    left = entry.left
    arts = {name: furnace_card(state, name) for name in _in_order(state) if left[name]}
    choices = {f"enter:{name}": Choice(entry.pick_via(CardDraft.of(state.deck[name]))) for name in arts}
    prompt = tr("Tap the card that is most like yours, to change its values.")
    return (_zone(state, tr("Which is nearest?"), arts),), Choices(prompt, "", choices, buttons)


def _dice(state: Furnace) -> Choices:
    pool = state.chance_pool()[0]
    rolling = state.awaits == "roll"
    arts = {
        state.chance_move([n]): icons.die(n).scaled(2.1) if rolling else icons.disc(state.turn, n).scaled(1.3)
        for n in pool
    }
    buttons = {str(move): Choice(move, art=art) for move, art in arts.items()}
    prompt = tr("Roll for the dummy.") if state.turn == DUMMY else tr("Roll for the automa.")
    note = tr("Tap the number that came up.")
    if not rolling:
        prompt = tr("Draw one of these discs for the automa.")
        note = tr("Shuffle playing cards {numbers} and take one.", numbers=with_commas(pool))
    return Choices(prompt, note, buttons=buttons)


def _keypad(state: Furnace, digits: Picked) -> Choices:
    what, typed = state.awaits, int("".join(map(str, digits)) or 0)

    def then(digit: int) -> Picked:
        return tuple(map(int, str(number))) if (number := typed * 10 + digit) <= MOST_ENTERED else digits

    buttons = {f"digit:{n}": Choice(Pick(then(n)), str(n), repeats=True) for n in (*range(1, 10), 0)}
    buttons["delete"] = Choice(Pick(digits[:-1]), tr_in("keypad", "Delete"), repeats=True)
    refusal = "" if digits else tr("Tap the number first. If you have none, tap 0.")
    buttons["enter"] = Choice(Move(what, (typed,)), tr_in("keypad", "Enter"), refusal=refusal, look="primary")
    prompt, note = tr("Your money: {amount}"), tr("Count your money and enter it.")
    if what == "resources":
        prompt, note = tr("Your resources: {amount}"), tr("Money and cards are tied: count your resources.")
    elif (head_start := state.options.head_start) > 0:
        note = tr("Count all your money, the head start of {money} included, and enter it.", money=head_start)
    return Choices(prompt.format(amount=typed if digits else "…"), note, buttons=buttons, steady=True, roomy=True)
