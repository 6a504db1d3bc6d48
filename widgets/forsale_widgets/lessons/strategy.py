"""A variant's strategy card, as one printed page."""

from collections.abc import Callable, Iterable
from html import escape

from forsale_furnace.art.forsale import property_card
from forsale_furnace.art.furnace import icons
from forsale_furnace.art.furnace.companies import company_tile
from forsale_furnace.art.money import cheque
from forsale_furnace.bots.seasoned import CARDS, duel, furnace, solo
from forsale_furnace.bots.seasoned.card import RuleOfThumb
from forsale_furnace.kernels import seasoned_numbers as numbers
from forsale_furnace.rules.furnace.cards import Effect
from forsale_furnace.rules.furnace.deck import standard_deck
from forsale_furnace.rules.furnace.pieces import DISCS, PLAYER
from forsale_furnace.rules.games import DUEL, FURNACE, SOLO, ByGame
from forsale_furnace.storage.own_deck import kept_deck

from .sheet import box, columns, example, grid, laid_out, picture

_EXAMPLE_CARD = "C09"
_STANDINGS = {"wins": "On top, and no rival can legally beat it", "leads": "On top for now", "loses": "Would lose"}


def _lines(heading: str, *parts: RuleOfThumb | str) -> str:
    """Return a box of rules of thumb, and of any HTML between them."""
    said = (part if isinstance(part, str) else f"<b>{escape(part.title)}.</b> {escape(part.words)}" for part in parts)
    return box(heading, "", *said)


def _for_example(*parts: str) -> str:
    return example(*parts, heading="For example")


def _figures(row: Iterable[int]) -> list[str]:
    return [str(number).replace("-", "−") for number in row]


def _solo() -> str:
    bids = range(5)
    worth = (numbers.TOP + numbers.PER_COIN * bid for bid in bids)
    heads = ["The dummy's bid", *map(str, bids[:-1]), "more"]
    least = grid(heads, ["Buy from", *(str(n) if n <= 30 else "never" for n in worth)])
    houses = laid_out(*(picture(property_card(number), 90) for number in (9, 27, 29)))
    cheques = laid_out(*(picture(cheque(value), 48) for value in (2, 9, 11)))
    return (
        _lines("Buying", solo.TOP_CARDS, least, solo.TWIN, solo.LAST)
        + _for_example(houses, "At a bid of 3 the 29 is worth buying, so you buy its twin, the 27.")
        + _lines("Selling", solo.GAP, solo.DODGE)
        + _for_example(cheques, "The 11 leads by only 2, but the 2 trails by 7: dodge it.")
    )


def _duel() -> str:
    houses = laid_out(*(picture(property_card(number), 90) for number in (10, 27)))
    limit = f"The difference of 17 gives 4 coins and the 27 gives 3 more, so your limit is {duel.limit_for(10, 27)}."
    hands, gaps = range(9, 1, -1), range(1, numbers.WIDE)
    skips = ([str(cards), *_figures(duel.usual_place(range(cards), (0, gap)) for gap in gaps)] for cards in hands)
    table = grid(["Cards in hand", *(f"Gap {gap}" for gap in gaps)], *skips)
    between = f"With no gap that is your lowest, and from a gap of {numbers.WIDE} your highest. Between, skip:"
    buying = _lines("Buying", duel.PREMIUM, duel.EVEN)
    return buying + _for_example(houses, limit) + _lines("Selling", duel.GAP, between, table)


def _table(heads: list[str], effects: Iterable[Effect], table: numbers.NumbersByCard) -> str:
    """Return the numbers for these effects as a table, in the order of the built-in deck's effects."""
    order = {text: place for place, text in enumerate(table)}
    listed = sorted(dict.fromkeys(effects), key=lambda effect: order.get(str(effect), len(order)))
    return grid(heads, *([picture(icons.effect(e).scaled(0.8)), *_figures(numbers.row_for(e, table))] for e in listed))


def _example() -> str:
    card = standard_deck()[_EXAMPLE_CARD]
    points, fit = numbers.points_of(card), 2 * card.upgraded[0].gives.money
    worth, earned = points.to_you + fit, points.compensation[0]
    leads, loses = numbers.DISCS["leads"][2], numbers.DISCS["loses"][0]
    words = (
        f"Round 2; you lack nothing, and 2 iron are spare. Worth: You {points.to_you} + fit {fit} = {worth}. "
        "The automa leads with a 2, and a rival 4 is still to come. "
        f"Your 3 scores {worth} + Automa {points.to_automa} + table {leads} = "
        f"<b>{worth + points.to_automa + leads}</b>. "
        f"Your 1 scores {earned} × 1 + table {loses} = <b>{earned + loses}</b>."
    )
    tile = picture(company_tile(card, on_offer=True), 56)
    return _for_example(laid_out(tile, f"<p>{words}</p>"))


def _furnace() -> str:
    deck = kept_deck().for_a_game(standard_deck())
    companies = [deck[card] for card in deck.companies]
    basic = _table(["Basic side", "You", "Automa"], (e for card in companies for e in card.basic), numbers.BASIC)
    heads = ["Upgraded side", "You", "Automa", "Upgrade:<br>round 1", "2", "3", "4"]
    upgraded = _table(heads, (e for card in companies for e in card.upgraded), numbers.UPGRADED)
    heads = ["Compensation", "Rounds 1, 2", "3, 4"]
    earned = _table(heads, filter(None, (card.compensation for card in companies)), numbers.COMPENSATION)
    heads = ["Disc table", *(picture(icons.disc(PLAYER, value), 18) for value in DISCS)]
    discs = grid(heads, *([words, *_figures(numbers.DISCS[standing])] for standing, words in _STANDINGS.items()))
    counting, bidding = _lines("Keep a count", *furnace.COUNTING), _lines("Bid", *furnace.BIDDING)
    figures = box("The numbers", "", basic, upgraded, earned, discs, look="ff-numbers")
    return columns(
        [counting, bidding, _example(), _lines("Produce", *furnace.PRODUCING)],
        [figures, _lines("Your capitalist", *furnace.CAPITALISTS.values())],
    )


STRATEGIES: ByGame[Callable[[], str]] = ByGame(CARDS.part, {SOLO: _solo, DUEL: _duel, FURNACE: _furnace})
