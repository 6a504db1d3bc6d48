"""What the automa's score is made of, whose bids feed it, and what its start-up changes."""

from typing import Any

import numpy as np
import pandas as pd

from ...analysis import intervals
from ...kernels.furnace.layout import COMPENSATION, card_names
from ...kernels.furnace.play.batch import by_seat, ledger, played
from ...rules.furnace.pieces import AUTOMA, DUMMY, FurnaceOptions
from .income import SEATS, Array, Sample, estimate_row, income_of
from .twins import swap


def parts_of_score(sample: Sample) -> pd.DataFrame:
    """Return, by game, the parts that add up to the automa's score, and then both seats' scores."""
    has_capitalist = sample.options.capitalists == "both"
    as_player, own = swap(sample.under(capitalists="player") if has_capitalist else sample).money[:, 1].T
    (player, automa), start = income_of(sample).money.T, sample.options.starting_money[AUTOMA]
    parts = {"cards": as_player, "rules": own - as_player}
    if has_capitalist:
        parts["capitalist"] = automa - start - own
    if start:
        parts["head start"] = start
    return pd.DataFrame(parts | {"automa": automa, "player": player})


def _compensated(options: FurnaceOptions, bot: Any, *which: int) -> Array:
    (games, _, _), entries = played(options, bot, *which), ledger(options, [bot], *which).columns
    its = (entries["seat"] == SEATS.index(AUTOMA)) & (entries["cause"] == COMPENSATION)
    game, card, amount = (entries[name][its] for name in ("game", "card", "amount"))
    owns = (by_seat(games, "cards")[game] == card[:, None, None]).any(axis=2)
    winner = np.where(owns.any(axis=1), owns.argmax(axis=1), len(SEATS))
    totals = np.zeros((len(games), len(SEATS) + 1), int)
    np.add.at(totals, (game, winner), amount)
    return totals


def compensation_by_winner(sample: Sample) -> pd.DataFrame:
    """Return, by game, the resources that the automa's losing discs earned on the cards that each seat won."""
    (totals,) = sample.in_batches(_compensated, lambda batch: (batch,))
    return pd.DataFrame(totals, columns=[*SEATS, DUMMY])


def wins_by_startup(sample: Sample) -> pd.DataFrame:
    """Return the player's win rate and the automa's mean score for each start-up that it was dealt, easiest first."""

    def keep(batch: tuple[Array, Array, Any]) -> tuple[Array, ...]:
        automa = batch[0][AUTOMA]
        return automa["cards"][:, 0].copy(), automa["scores"][:, -1].copy(), batch[1] == 0

    dealt, money, won = sample.in_batches(played, keep)
    names, rows = card_names(sample.options.deck), []
    for card in np.unique(dealt):
        rate = intervals.win_rate(won[dealt == card].sum(), (dealt == card).sum())
        rows.append(estimate_row(rate, card=names[card], automa=money[dealt == card].mean()))
    return pd.DataFrame(rows).sort_values("value", ascending=False, kind="stable", ignore_index=True)
