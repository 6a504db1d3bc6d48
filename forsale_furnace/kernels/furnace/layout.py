"""Furnace's data as fixed-size NumPy records. Numba passes a record as one pointer, so calls are cheap."""

import random
from functools import lru_cache
from typing import Any

import numpy as np

from ...rules.event import GOODS, RESOURCES, Goods
from ...rules.furnace import card_text, production
from ...rules.furnace.cards import Deck, Effect
from ...rules.furnace.deck import MOST_CARDS, standard_deck
from ...rules.furnace.pieces import BIDDING_ORDER, CAPITALISTS, ROUNDS, SLOTS, Firm, FurnaceOptions
from ...rules.furnace.state import Furnace
from ..seasoned_numbers import stars_of

Struct = Any  # one element of a structured array, which kernels change in place

MOST_EFFECTS = 2 * card_text.MOST_EFFECTS  # on both sides of a card together
MOST_OWNED = 24  # a start-up and five companies a round, and room for those that a search supposes
ROW = len(SLOTS)
LAPS = 5  # of bidding, with an extra disc

COAL, IRON, OIL, TOKEN, MIXED, MONEY = range(6)
KINDS = len(RESOURCES)
STEPS = ("start", "compensation", "extraction", "conversion", "upgrade", "rerun", "sale")
START, COMPENSATION, EXTRACTION, CONVERSION, UPGRADE, RERUN, SALE = range(7)
PAID, GAINED = range(2)
DUMMY, AUTOMA, PLAYER = range(3)
WITH_RERUN, WITH_BONUS, UNBOUND, WITH_EXTRA_DISC, WITH_IRON_UPGRADE, NO_CAPITALIST = range(6)
NONE = -1

# The rules' own prices, by kind of resource.
UPGRADE_PRICE, IRON_UPGRADE_PRICE, RERUN_PRICE = (
    tuple(getattr(price, kind) for kind in RESOURCES)
    for price in (production.UPGRADE_PRICE, production.IRON_UPGRADE_PRICE, production.RERUN_PRICE)
)

EFFECT = np.dtype(
    [
        ("takes", "i2", KINDS),
        ("gives", "i2", KINDS),
        ("money", "i2"),
        ("limit", "i2"),
        ("taken", "i2"),  # resources of all kinds; 0 for an extraction
        ("given", "i2"),
    ],
    align=True,
)
CARD = np.dtype(
    [
        ("effects", EFFECT, MOST_EFFECTS),
        ("compensation", EFFECT),
        ("start", "i2", KINDS),
        ("count", "i2", 2),  # of effects: basic, upgraded
        ("extracts", "i2", 2),  # resources of all kinds: basic, upgraded
        ("automa_gets", "i2"),  # for each point of a losing disc
        ("stars", "i2"),  # on the strategy card
    ],
    align=True,
)
RULES = np.dtype(
    [
        ("cards", CARD, MOST_CARDS),  # the start-ups, the companies, and where there is room the built-in deck's
        ("startups", "i8"),
        ("companies", "i8"),
        ("capitalists", "i8"),  # how many are dealt
        ("slide", "?"),
        ("skip", "?"),
        ("after", "i8"),
        ("starting_money", "i8", 2),  # the player's and the automa's
        ("automa_upgrades", "i8", (2, 2)),  # a number of companies and their price, in the order tried
    ],
    align=True,
)
FIRM = np.dtype(
    [
        ("count", "i8"),
        ("upgraded", "i8"),  # a bit for each place in `cards`
        ("capitalist", "i8"),
        ("marker", "i8"),  # a place, or NONE
        ("stock", "i4", len(GOODS)),
        ("cards", "i2", MOST_OWNED),
        # The books, which no rule reads.
        ("won_in", "i2", MOST_OWNED),
        ("won_with", "i2", MOST_OWNED),
        ("earned", "i4", MOST_OWNED),
        ("scores", "i4", ROUNDS),
        ("compensated", "i4", ROUNDS),
        ("ledger", "i4", (len(STEPS), len(GOODS), 2)),
    ],
    align=True,
)
GAME = np.dtype(
    [
        ("player", FIRM),
        ("automa", FIRM),
        ("round", "i8"),  # from 0
        ("discs", "i8", 3),  # each seat's placed discs, as in `discs.py`
        ("bids", "i8", LAPS),  # the player's discs in the order placed
        ("led", "i1", LAPS),  # whether each was then the highest on its card
        ("used", "i8"),  # a bit for each place in the player's cards
        ("dealt", "i2", (ROUNDS, ROW)),
    ],
    align=True,
)


def blank(layout: np.dtype[Any]) -> Struct:
    return np.zeros(1, layout)[0]


def card_names(deck: Deck) -> tuple[str, ...]:
    """Return the id of each row of `RULES.cards`."""
    return deck.startups + deck.companies


def amounts(goods: Goods, kinds: tuple[str, ...] = RESOURCES) -> list[int]:
    return [getattr(goods, kind) for kind in kinds]


def effect_row(effect: Effect) -> tuple[Any, ...]:
    takes, gives = effect.takes, effect.gives
    return amounts(takes), amounts(gives), gives.money, effect.limit, takes.resources, gives.resources


@lru_cache(maxsize=16)
def packed_rules(options: FurnaceOptions) -> Struct:
    """Return the deck and the options as a RULES record. Kernels only read it."""
    rules, deck = blank(RULES), options.deck
    cards = (each[name] for each in (deck, standard_deck()) for name in card_names(each))
    for row, card in zip(rules["cards"], cards, strict=False):
        for index, effect in enumerate(card.effects(True)):
            row["effects"][index] = effect_row(effect)
        if card.compensation:
            row["compensation"] = effect_row(card.compensation)
            row["automa_gets"] = options.automa_gets(card.compensation).resources
            row["stars"] = stars_of(card)
        row["start"] = amounts(card.start)
        sides = card.effects(False), card.effects(True)
        row["count"] = [len(side) for side in sides]
        row["extracts"] = [sum(effect.gives.resources for effect in side if effect.is_extraction) for side in sides]
    rules["startups"], rules["companies"] = len(deck.startups), len(deck.companies)
    rules["capitalists"] = ("none", "player", "both").index(options.capitalists)
    rules["slide"], rules["skip"] = options.automa_clash == "slide", options.shortfall == "skip"
    rules["after"], rules["starting_money"] = options.marker == "after", list(options.starting_money.values())
    rules["automa_upgrades"] = list(options.upgrade_prices.items())
    return rules


def packed_game(state: Furnace) -> Struct:
    """Return a position as a GAME record, without its books and without the card or compensation in progress."""
    number = {name: index for index, name in enumerate(card_names(state.deck))}
    game = blank(GAME)
    _pack_firm(game["player"], state.player, number)
    _pack_firm(game["automa"], state.automa, number)
    game["automa"]["marker"] = state.automa.cards.index(state.marker) if state.marker else NONE
    game["round"], game["used"] = state.round - 1, _places(state.player, state.used)
    row = [lot.card for lot in state.row]
    # A game from a position may not know all its discards. The search then supposes some.
    forgotten = ROW * (state.round - (state.awaits == "row")) - len(state.dealt) if state.is_from_position else 0
    left = [card for card in state.deck.companies if card not in state.dealt] if forgotten else []
    dealt = [*random.Random(0).sample(left, forgotten), *sorted(state.dealt - set(row)), *row]
    game["dealt"].flat[: len(dealt)] = [number[card] for card in dealt]
    game["discs"] = packed_discs(state)
    return game


def packed_discs(state: Furnace) -> list[int]:
    discs = [0] * len(BIDDING_ORDER)
    for slot, lot in enumerate(state.row):
        for disc in lot.discs:
            discs[BIDDING_ORDER.index(disc.seat)] |= 1 << 8 * (disc.value - 1) + slot
    return discs


def packed_capitalist(firm: Firm) -> int:
    return CAPITALISTS.index(firm.capitalist) if firm.capitalist else NO_CAPITALIST


def _pack_firm(row: Struct, firm: Firm, number: dict[str, int]) -> None:
    row["count"], row["upgraded"] = len(firm.cards), _places(firm, tuple(firm.upgraded))
    row["cards"][: len(firm.cards)] = [number[card] for card in firm.cards]
    row["stock"] = amounts(firm.stock, GOODS)
    row["capitalist"] = packed_capitalist(firm)


def _places(firm: Firm, cards: tuple[str, ...]) -> int:
    return sum(1 << firm.cards.index(card) for card in cards)
