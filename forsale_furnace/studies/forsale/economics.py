"""Experiments on For Sale solo and the duel, as tidy tables. Games that are compared share their deals."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ...analysis import intervals
from ...analysis.intervals import Estimate
from ...analysis.progress import Progress
from ...analysis.simulation import simulate, simulation
from ...analysis.workers import map_on_cores
from ...bots.entrants import Chooser, Entrant
from ...kernels.batch import BOTS, DRAWN, Ints, Results
from ...kernels.forsale.play import duel, log, solo
from ...kernels.rng import seed_key
from ...rules.forsale.duel import Duel
from ...rules.forsale.solo import CHOICES, Solo
from ...rules.forsale.state import CHEQUES
from ...rules.games import DUEL, SOLO, ByGame
from ...rules.move import Move
from ...rules.state import State
from ...storage.new_game import new_game

HABITS = tuple(f"always {choice}" for choice in CHOICES)  # where it can be afforded; they sell as `steady` does


class Ledgers(NamedTuple):
    """What was bought and sold in many games of two seats. `taken` to `earned` are by [game, seat, round]."""

    lead: Ints  # of the first seat, at the end
    won: Any  # by the first seat; a draw is half
    taken: Ints
    paid: Ints
    sold: Ints
    earned: Ints
    choice: Ints  # solo only, and by game and round: an index into CHOICES
    bid: Ints  # likewise: the dummy's, before the choice

    @property
    def win_rate(self) -> Estimate:
        return intervals.win_rate(self.won.sum(), len(self.won))


def play(
    game: str, player: str | Entrant, games: int, seed: int, progress: bool | Progress = False, **options: Any
) -> Ledgers:
    """Return the ledgers of games with `player` in every seat. It is a bot, or in solo one of `HABITS`."""
    start: Any = new_game(game, **options)
    if isinstance(player, str) and player in (*HABITS, *BOTS):
        return _ON_KERNELS[start.game](start, player, games, seed)
    played = simulation(game, [player] * len(start.deciders), games, seed, progress=progress, **options)
    return _from_ends(map(played.final_state, range(games)))


def _solo(start: Solo, player: str, games: int, seed: int) -> Ledgers:
    bot, order = ("steady", HABITS.index(player)) if player in HABITS else (player, solo.FREE)
    results, logs = solo.play(start.options, bot, seed_key(seed), 0, games, games, [order] * start.rounds)
    choice, bid = logs["choice"], logs["bid"]
    return _from_logs(results, logs)._replace(choice=choice, bid=bid)


def _duel(start: Duel, player: str, games: int, seed: int) -> Ledgers:
    return _from_logs(*duel.play(start.options, [player] * 2, seed_key(seed), 0, games, games))


_ON_KERNELS: ByGame[Callable[[Any, str, int, int], Ledgers]] = ByGame("study of prices", {SOLO: _solo, DUEL: _duel})


def _from_logs(results: Results, logs: log.Log) -> Ledgers:
    won = (results.winner == 0) + (results.winner == DRAWN) / 2
    taken, paid, sold, earned = log.ledger(logs)
    nothing = np.zeros((len(logs), 0), np.int8)
    return Ledgers(results.scores[:, 0] - results.scores[:, 1], won, taken, paid, sold, earned, nothing, nothing)


def _from_ends(ends: Iterable[State]) -> Ledgers:
    rows = []
    for state in ends:
        events = state.log
        takes = [[e for e in events if e.seat == s and e.kind in ("buy", "take", "pass", "win")] for s in state.seats]
        sales = [[e for e in events if e.seat == seat and e.kind == "sell"] for seat in state.seats]
        buys = [e for e in events if e.kind == "buy"]
        first, second = state.scores.values()
        rows.append(
            (
                first - second,
                {state.seats[0]: 1.0, state.seats[1]: 0.0}.get(state.winner or "", 0.5),
                [[e.card for e in seat] for seat in takes],
                [[e.paid.money for e in seat] for seat in takes],
                [[e.card for e in seat] for seat in sales],
                [[e.gained.money for e in seat] for seat in sales],
                [CHOICES.index(e.rule.removeprefix("solo.buy-")) for e in buys],
                [e.amount for e in buys],
            )
        )
    return Ledgers(*map(np.array, zip(*rows, strict=True)))


def _mean(name: str, values: Any) -> dict[str, float]:
    return intervals.columns(name, intervals.mean(values))


def _grouped(keys: Ints, values: Ints) -> list[tuple[int, Ints]]:
    """Return the values of each key that comes up twice or more, since one value has no interval."""
    keys, values = keys.ravel(), values.ravel()
    return [(int(key), values[keys == key]) for key in np.flatnonzero(np.bincount(keys) > 1)]


def bid_by_round(played: Ledgers) -> pd.DataFrame:
    """Return a row for each round: the dummy's mean bid, and the share of games with each purchase and each bid."""
    games, levels = len(played.bid), int(played.bid.max()) + 1
    return pd.DataFrame(
        {"round": turn + 1, "games": games, **_mean("bid", bids)}
        | dict(zip(CHOICES, np.bincount(played.choice[:, turn], minlength=len(CHOICES)) / games, strict=True))
        | {f"at_{bid}": count / games for bid, count in enumerate(np.bincount(bids, minlength=levels))}
        for turn, bids in enumerate(played.bid.T)
    )


def purchase_costs(games: int, seed: int, bot: str | Entrant = "steady", **options: Any) -> pd.DataFrame:
    """Return what buying middle or high in one round changes against low, in games that `bot` otherwise plays.

    A round counts only the games in which all three can be afforded, and is left out with fewer than two of them.
    The change in `lead` is the sum of those from the price `now`, from the coins spent `later`, and from `cheques`.
    """
    start: Any = new_game(SOLO, **options)

    def forced(turn: int, choice: int) -> tuple[Ints, Ints, Ints]:
        if isinstance(bot, Entrant):
            played = play(SOLO, _with_purchase(bot, turn + 1, choice), games, seed, **options)
            return played.lead, played.paid[:, 0, turn:], played.choice[:, turn]
        orders = [choice if at == turn else solo.FREE for at in range(start.rounds)]
        (scores, _), logs = solo.play(start.options, bot, seed_key(seed), 0, games, games, orders)
        return scores[:, 0] - scores[:, 1], logs["paid"][:, 0, turn:], logs["choice"][:, turn]

    def compared(turn: int) -> list[dict[str, Any]]:
        (low_lead, low_paid, _), *dearer = (forced(turn, choice) for choice in range(len(CHOICES)))
        free, rows = dearer[-1][2] == CHOICES.index("high"), []
        for choice, (lead, paid, _) in enumerate(dearer if free.sum() > 1 else [], 1):
            saved, gain = (low_paid - paid)[free], (lead - low_lead)[free]
            now, later = saved[:, 0], saved[:, 1:].sum(axis=1)
            rows.append(
                {"choice": CHOICES[choice], "round": turn + 1, "games": len(gain)}
                | _mean("now", now)
                | _mean("later", later)
                | _mean("cheques", gain - now - later)
                | _mean("lead", gain)
            )
        return rows

    return pd.DataFrame(row for rows in map_on_cores(bot, compared, range(start.rounds)) for row in rows)


def _with_purchase(bot: Entrant, round: int, choice: int) -> Entrant:
    """Return the bot, made to buy `choice` in this round, or else the dearest card that it can afford."""

    def seated(seed: str) -> Chooser:
        choose = bot.seated(seed)

        def ordered(view: State) -> Move | str:
            if (view.phase, view.round) != ("buying", round):
                return choose(view)
            return next(cheaper for cheaper in CHOICES[choice::-1] if not view.why_not(cheaper))

        return ordered

    return replace(bot, seated=seated)


def sale_values(played: Ledgers, seats: int) -> pd.DataFrame:
    """Return a row for each property that the first `seats` seats sold: its cheque, the rival's, and the lead."""
    sold, own, rival = played.sold[:, :seats], played.earned[:, :seats], played.earned[:, ::-1][:, :seats]
    return pd.DataFrame(
        {"property": card, "games": len(cheque), **_mean("cheque", cheque), **_mean("rival", other)}
        | _mean("lead", cheque - other)
        for (card, cheque), (_, other) in zip(_grouped(sold, own), _grouped(sold, rival), strict=True)
    )


def lead_per_point(played: Ledgers, seats: int) -> Estimate:
    """Return the slope of a sale's lead against the property sold. The interval counts games, and not sales."""
    games = len(played.sold)
    card = played.sold[:, :seats].reshape(games, -1).astype(float)
    lead = (played.earned - played.earned[:, ::-1])[:, :seats].reshape(games, -1).astype(float)
    card, lead = card - card.mean(), lead - lead.mean()
    spread = (card * card).sum() / games
    slope = (card * lead).sum() / games / spread
    return intervals.mean(slope + (card * (lead - slope * card)).sum(axis=1) / spread)


def difficulty(
    option: str, values: list[int], bot: str | Entrant, games: int, seed: int, **options: Any
) -> list[Estimate]:
    """Return a bot's win rate in solo for each of these values of one option."""

    def rate(value: int) -> Estimate:
        winner = simulate(SOLO, bot, games, seed, cores=1, progress=False, **options | {option: value})["winner"]
        return intervals.win_rate(int((winner == "player").sum()), games)

    return map_on_cores(bot, rate, values)


def opener_by_gap(played: Ledgers) -> pd.DataFrame:
    """Return how often the opener wins the first auction, and its final lead, by the gap between those properties."""
    gained = played.taken[:, 0, 0] - played.taken[:, 1, 0]
    gaps = np.abs(gained)
    return pd.DataFrame(
        {"gap": gap, "games": len(lead), "won_auction": (gains > 0).mean(), **_mean("lead", lead)}
        for (gap, lead), (_, gains) in zip(_grouped(gaps, played.lead), _grouped(gaps, gained), strict=True)
    )


def cost_of_passing(most: int) -> pd.DataFrame:
    """Return what a seat loses by passing after each bid of its own, under each rounding."""
    starts: dict[str, Any] = {refund: new_game(DUEL, refund=refund) for refund in ("down", "up")}
    rows = [(refund, bid, bid - start.refund(bid)) for refund, start in starts.items() for bid in range(most + 1)]
    return pd.DataFrame(rows, columns=["refund", "bid", "cost"])


def coins_by_round(played: dict[str, Ledgers], coins: int) -> pd.DataFrame:
    """Return a duel seat's mean coins after each auction, for games under each rounding."""
    return pd.DataFrame(
        {"refund": refund, "round": number, "games": len(spent), **_mean("coins", coins - spent)}
        for refund, games in played.items()
        for number, spent in enumerate(games.paid.mean(axis=1).cumsum(axis=1).T, 1)
    )


def cheque_pairs(discarded: str) -> pd.DataFrame:
    """Return the exact chance that a duel's sale is for each pair of cheques.

    `discarded` is the `lowest`, `middle` or `highest` of three, or `none` if only two are revealed.
    """
    if discarded == "none":
        pairs = Counter(combinations(CHEQUES, 2))
    else:
        gone = ("lowest", "middle", "highest").index(discarded)
        pairs = Counter((*three[:gone], *three[gone + 1 :]) for three in combinations(CHEQUES, 3))  # type: ignore[misc]
    total = pairs.total()
    rows = [(worse, better, better - worse, count / total) for (worse, better), count in sorted(pairs.items())]
    return pd.DataFrame(rows, columns=["worse", "better", "gap", "chance"])
