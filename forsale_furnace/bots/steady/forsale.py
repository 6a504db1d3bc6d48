"""`steady` in For Sale: rules of thumb that a person can follow at the table. It never uses chance."""

import random

from ...kernels.steady_numbers import (
    BASE_WIDE_GAP,
    BID_SHARE,
    DUEL_WIDE_GAP,
    POINTS_PER_COIN,
    WORTH_AVOIDING,
    WORTH_WINNING,
)
from ...rules.forsale.auction import PASS, Auction
from ...rules.forsale.solo import PLAYER, Solo
from ...rules.move import Move


def solo(view: Solo, rng: random.Random) -> Move:
    return _buy(view) if view.phase == "buying" else _sell_to_dummy(view)


def duel(view: Auction, rng: random.Random) -> Move:
    return _bid(view) if view.phase == "buying" else _sell(view, DUEL_WIDE_GAP)


def base(view: Auction, rng: random.Random) -> Move:
    return _bid(view) if view.phase == "buying" else _sell(view, BASE_WIDE_GAP)


def _buy(view: Solo) -> Move:
    """Take your card less the dummy's, less 8 for each coin paid. Choose the best, and of equals the cheapest."""
    low, middle, high = view.properties
    leads = {"low": low - high, "middle": middle - high, "high": high - middle}
    affordable = [choice for choice in leads if view.price(choice) <= view.holding(PLAYER).coins]
    return Move(max(affordable, key=lambda choice: leads[choice] - POINTS_PER_COIN * view.price(choice)))


def _sell_to_dummy(view: Solo) -> Move:
    """The highest card for a cheque that stands out, a middling one to dodge a bad cheque, else the lowest."""
    worst, second, best = view.cheques
    hand = view.holding(PLAYER).hand
    if best - second >= WORTH_WINNING:
        return Move("play", (hand[-1],))
    return Move("play", (hand[len(hand) // 2 if second - worst >= WORTH_AVOIDING else 0],))


def _bid(view: Auction) -> Move:
    """Raise by 1 while the bid stays within a third of the gap between the highest and lowest properties left."""
    bid = view.highest_bid + 1
    limit = min((view.properties[-1] - view.properties[0]) // BID_SHARE, view.holding(view.turn).coins)
    return Move("bid", (bid,)) if bid <= limit else PASS


def _sell(view: Auction, wide: int) -> Move:
    """The wider the gap between the best and worst cheques, the higher the card."""
    hand, gap = view.holding(view.turn).hand, view.cheques[-1] - view.cheques[0]
    return Move("play", (hand[min(len(hand) - 1, gap * len(hand) // wide)],))
