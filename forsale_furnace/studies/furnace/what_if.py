"""What changes in Furnace with a capitalist, a ruling or a card's value: the same deals and dice, played both ways."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ...analysis import intervals
from ...analysis.workers import map_on_cores
from ...kernels.furnace.play import experiments
from ...rules.arguments import one_of, several
from ...rules.errors import UnknownCard
from ...rules.furnace.cards import CUSTOM, Card, Deck
from ...rules.furnace.deck import STANDARD
from ...rules.furnace.notes import other_reading
from ...rules.furnace.pieces import CAPITALISTS, FurnaceOptions
from ...rules.language import tr
from ...storage.decks import load_deck
from .income import SEATS, Array, IncomeByRound, Sample, estimate_row, income_of
from .twins import devil_cards, swap

RULINGS = ("automa-clash", "shortfall", "marker")
ANY, BUT_UNBOUND = "any", "any but unbound"
MONEY, PIECES, PERCENT = "money", "pieces", "percent"  # the units of an answer
RICH = 90  # the score that players report the automa to pass


def _changes(
    before: IncomeByRound, after: IncomeByRound, chosen: Any = slice(None), **labels: str
) -> Iterator[dict[str, Any]]:
    """Yield rows for the change in each seat's money and in the player's wins, game by game."""
    money, wins = (after.money - before.money)[chosen], (after.won.astype(int) - before.won)[chosen]
    if len(wins):
        for index, seat in enumerate(SEATS):
            yield estimate_row(intervals.mean(money[:, index]), **labels, measure=seat)
        yield estimate_row(intervals.change_in_rate(wins), **labels, measure="wins")


def capitalists(sample: Sample) -> pd.DataFrame:
    """Return what each capitalist changes for each holder, against the same games without it.

    The player's is added to games with none, and the automa's to games in which the player has one.
    """
    none, player, both = (income_of(sample.under(capitalists=dealt)) for dealt in ("none", "player", "both"))
    rows: list[dict[str, Any]] = []
    for index, (holder, before, after) in enumerate(zip(SEATS, (none, player), (player, both), strict=True)):
        for number, name in enumerate(CAPITALISTS):
            rows += _changes(before, after, after.capitalists[:, index] == number, holder=holder, capitalist=name)
        rows += _changes(before, after, holder=holder, capitalist=ANY)
        bound = after.capitalists[:, index] != CAPITALISTS.index("unbound")
        rows += _changes(before, after, bound, holder=holder, capitalist=BUT_UNBOUND)
    return pd.DataFrame(rows)


def rulings(sample: Sample) -> pd.DataFrame:
    """Return what turning each ruling the other way changes, against the same games as they stand."""
    before, rows = income_of(sample), list[dict[str, Any]]()
    for name in RULINGS:
        now = sample.options.named()[name]
        other = next(str(choice) for choice in FurnaceOptions.described()[name].choices if choice != now)
        after = income_of(sample.under(**{name.replace("-", "_"): other}))
        rows += _changes(before, after, ruling=name, was=now, becomes=other)
    return pd.DataFrame(rows)


def other_readings(deck: Deck) -> dict[str, Card]:
    return {card.id: other for card in deck.cards if (other := other_reading(card))}


def other_deck(deck: Any = STANDARD, cards: Collection[str] | None = None) -> Deck:
    """Return the deck with its disputed cards, or just these `cards`, read the other way. Any `deck=` takes it.

    >>> import forsale_widgets as fw
    >>> str(fw.explore.other_deck(cards=["C04"])["C04"].compensation)
    '2 coal'
    """
    loaded = load_deck(deck)
    others = other_readings(loaded)
    if cards is not None:
        names = [one_of(tr("disputed card"), card, others, UnknownCard) for card in several(cards)]
        others = {name: others[name] for name in names}
    return Deck(CUSTOM, tuple(others.get(card.id, card) for card in loaded.cards)) if others else loaded


class _Headlines(NamedTuple):
    by_game: dict[tuple[str, str], Array]  # by the answer and its unit
    devils: pd.DataFrame  # of round 1, by card


@lru_cache(maxsize=3)  # so that the deck as it stands is played once for all its disputed cards
def _headlines(sample: Sample) -> _Headlines:
    played, both = swap(sample), income_of(sample.under(capitalists="both"))
    running = (both if sample.options.capitalists == "both" else income_of(sample)).running
    (discs,) = sample.in_batches(experiments.first_auctions, lambda batch: (batch,))
    automa, without = played.money[:, 1, 1], income_of(sample.under(capitalists="player"))
    by_game = {
        ("Automa's money", MONEY): automa,
        (f"Games over {RICH}, %", PERCENT): 100 * (automa > RICH),
        ("Earned in round 4", MONEY): running[:, 1, -1] - running[:, 1, -2],
        ("Resources unsold", PIECES): played.left,
        ("Worth of its rules", MONEY): automa - played.money[:, 1, 0],
        ("Wins of your 3, %", PERCENT): 100 * ((discs[..., 0] == 3) & (discs[..., 2] == 1)).any(axis=1),
        ("Worth of a capitalist", MONEY): both.money[:, 1] - without.money[:, 1],
        ("Player's money", MONEY): played.money[:, 0, 0],
    }
    return _Headlines(by_game, devil_cards(sample).query("round == 1").set_index("card"))


class DisputedAnswers(NamedTuple):
    answers: pd.DataFrame  # answer, standing, other, the change with its interval, and the unit
    devils: tuple[list[str], list[str]]  # the first three, with the deck as it stands and as it may be


def _change(changes: Array, unit: str) -> intervals.Estimate:
    return intervals.change_in_rate(changes / 100).in_points if unit == PERCENT else intervals.mean(changes)


def disputed(sample: Sample, cards: Collection[str]) -> DisputedAnswers:
    """Return the notebook's main answers with these cards read both ways."""
    other = sample.under(deck=other_deck(sample.options.deck, cards))
    now, then = map_on_cores(sample.bot, _headlines, (sample, other))
    rows = [
        estimate_row(_change(then.by_game[name, unit] - was, unit), answer=name, standing=was.mean()) | {"unit": unit}
        for (name, unit), was in now.by_game.items()
    ]
    for card in now.devils.index:
        if card in cards and card in then.devils.index:
            # These pairs are not the same games in both decks, so the two errors add as if independent.
            old, new = (devils.loc[card].to_dict() for devils in (now.devils, then.devils))
            change = new["value"] - old["value"]
            reach = np.hypot(old["high"] - old["value"], new["high"] - new["value"])
            estimate = intervals.Estimate(change, change - reach, change + reach, min(old["games"], new["games"]))
            rows.append(estimate_row(estimate, answer=f"Gain from {card}", standing=old["value"]) | {"unit": MONEY})
    table = pd.DataFrame(rows)
    table.insert(2, "other", table["standing"] + table["value"])
    return DisputedAnswers(table, (list(now.devils.index[:3]), list(then.devils.index[:3])))
