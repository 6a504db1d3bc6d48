"""A variant's strategy card, as one printed page."""

from collections.abc import Callable, Iterable
from html import escape

from forsale_furnace.art.forsale import property_card
from forsale_furnace.art.furnace import icons
from forsale_furnace.art.money import cheque
from forsale_furnace.bots.seasoned import CARDS, duel, furnace, solo
from forsale_furnace.bots.seasoned.card import RuleOfThumb
from forsale_furnace.kernels import seasoned_numbers as numbers
from forsale_furnace.rules.furnace.cards import Deck
from forsale_furnace.rules.furnace.deck import standard_deck
from forsale_furnace.rules.games import DUEL, FURNACE, SOLO, ByGame
from forsale_furnace.rules.language import tr, tr_in
from forsale_furnace.storage.own_deck import kept_deck

from .sheet import box, example, grid, laid_out, picture, titled


def _lines(heading: str, *parts: RuleOfThumb | str) -> str:
    """Return a box of rules of thumb, and of any HTML between them."""
    said = (part if isinstance(part, str) else titled(escape(part.title), escape(part.words)) for part in parts)
    return box(heading, "", *said)


def _for_example(*parts: str) -> str:
    return example(*parts, heading=tr("For example"))


def _figures(row: Iterable[int]) -> list[str]:
    return [str(number).replace("-", "−") for number in row]


def _solo() -> str:
    bids = range(5)
    worth = (numbers.TOP + numbers.PER_COIN * bid for bid in bids)
    heads = [tr("The dummy's bid"), *map(str, bids[:-1]), tr_in("a higher bid", "more")]
    least = grid(heads, [tr("Buy from"), *(str(n) if n <= 30 else tr_in("buy from", "never") for n in worth)])
    houses = laid_out(*(picture(property_card(number), 90) for number in (9, 27, 29)))
    cheques = laid_out(*(picture(cheque(value), 48) for value in (2, 9, 11)))
    return (
        _lines(tr("Buying"), solo.TOP_CARDS, least, solo.TWIN, solo.LAST)
        + _for_example(houses, tr("At a bid of 3 the 29 is worth buying, so you buy its twin, the 27."))
        + _lines(tr("Selling"), solo.GAP, solo.DODGE)
        + _for_example(cheques, tr("The 11 leads by only 2, but the 2 trails by 7: dodge it."))
    )


def _duel() -> str:
    houses = laid_out(*(picture(property_card(number), 90) for number in (10, 27)))
    limit = tr("The difference of 17 gives 4 coins and the 27 gives 3 more, so your limit is {limit}.")
    hands, gaps = range(9, 1, -1), range(1, numbers.WIDE)
    skips = ([str(cards), *_figures(duel.usual_place(range(cards), (0, gap)) for gap in gaps)] for cards in hands)
    table = grid([tr("Cards in hand"), *(tr("Gap {gap}", gap=gap) for gap in gaps)], *skips)
    between = tr(
        "With no gap that is your lowest, and from a gap of {wide} your highest. Between, skip:", wide=numbers.WIDE
    )
    buying, worked = _lines(tr("Buying"), duel.PREMIUM, duel.EVEN), limit.format(limit=duel.limit_for(10, 27))
    return buying + _for_example(houses, worked) + _lines(tr("Selling"), duel.GAP, between, table)


def _graded(deck: Deck) -> str:
    """Return a table of the companies by their stars. Those with the same effects appear once, basic side first."""
    faces: dict[int, dict[str, None]] = {}
    for card in (deck[name] for name in deck.companies):
        sides = ("".join(picture(icons.effect(e).scaled(0.75)) for e in side) for side in (card.basic, card.upgraded))
        faces.setdefault(numbers.stars_of(card), {})["<div><div>{}</div><div>{}</div></div>".format(*sides)] = None
    none = tr_in("stars", "none")
    rows = (
        f'<tr><th>{"★" * stars or none}</th><td><div class="ff-faces">{"".join(faces[stars])}</div></td></tr>'
        for stars in sorted(faces, reverse=True)
    )
    return f"<table>{''.join(rows)}</table>"


def _principles(*lines: RuleOfThumb) -> str:
    said = (f"<li>{titled(line.title, escape(line.words), f'<i>{escape(line.reason)}</i>')}</li>" for line in lines)
    return f'<ol start="{furnace.CARD.lines.index(lines[0]) + 1}">{"".join(said)}</ol>'


def _furnace() -> str:
    grades = _graded(kept_deck().for_a_game(standard_deck()))
    return (
        _lines(tr("Stars"), furnace.STARS, grades, furnace.TERMS, _principles(furnace.FEED))
        + _lines(tr("Bid by the first that applies"), _principles(*furnace.BIDDING))
        + _lines(tr("Produce"), _principles(*furnace.PRODUCING), furnace.TIES)
    )


STRATEGIES: ByGame[Callable[[], str]] = ByGame(CARDS.part, {SOLO: _solo, DUEL: _duel, FURNACE: _furnace})
