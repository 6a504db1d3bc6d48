"""Rules of thumb for For Sale for two."""

import random
from collections.abc import Sequence

from ...bots.policy import Policy
from ...rules.forsale.auction import PASS
from ...rules.forsale.duel import Duel
from ...rules.move import Move
from ..tips import Advice, Followed, Tip
from .solo import by_size

WIDE = 7  # the gap between cheques that calls for the highest card
PREMIUM_ABOVE, PREMIUM_STEP = 18, 3


def _limit(low: int, high: int, tips: Followed) -> int:
    if "premium" in tips:
        return (high - low) // 4 + max(0, high - PREMIUM_ABOVE) // PREMIUM_STEP
    return high // 5


def _bid(view: Duel, tips: Followed) -> Move:
    low, high = view.properties
    bid, limit = view.highest_bid + 1, min(_limit(low, high, tips), view.holding(view.turn).coins)
    if bid > limit:
        return PASS
    if "even" in tips:
        bid = min(limit, bid + bid % 2)
    return Move("bid", (limit if "jump" in tips else bid,))


def _usual_place(hand: Sequence[int], cheques: Sequence[int]) -> int:
    return min(len(hand) - 1, (cheques[-1] - cheques[-2]) * len(hand) // WIDE)


def _sell(view: Duel, rng: random.Random, tips: Followed) -> int:
    hand = view.holding(view.turn).hand
    if "gap" not in tips:
        return by_size(hand, view.cheques[-1])
    if "blind" in tips:
        return rng.choice(hand)
    place = _usual_place(hand, view.cheques)
    if "die" in tips and view.cheques[-1] > view.cheques[-2]:
        place += rng.choice((-1, 0, 1))
    return hand[min(len(hand) - 1, max(0, place))]


def player(tips: Followed) -> Policy:
    return lambda view, rng: _bid(view, tips) if view.phase == "buying" else Move("play", (_sell(view, rng, tips),))


def reader(view: Duel) -> Move:
    """Bids by the rules below, and has learned its rival's usual card: it plays just above that, or else its lowest."""
    if view.phase == "buying":
        return _bid(view, ADVICE.learned)
    hand, theirs = (view.holding(seat).hand for seat in sorted(view.seats, key=lambda seat: seat != view.turn))
    usual = theirs[_usual_place(theirs, view.cheques)]
    winners = [card for card in hand if card > usual and view.cheques[-1] > view.cheques[-2]]
    return Move("play", ((winners or hand)[0],))


ADVICE = Advice(
    Duel.game,
    player,
    {"steady": "steady", "expert": "expert"},
    Tip(
        "start",
        "A beginner",
        "who raises by 1 up to a fifth of the higher card, and plays a big card for a big cheque.",
    ),
    (
        Tip(
            "gap",
            "Sell for the gap",
            "Look only at the gap between the two cheques. "
            f"Play your lowest card for no gap, your highest for a gap of {WIDE} or more, and in proportion between.",
        ),
        Tip(
            "premium",
            "Bid for the difference, and for top cards",
            "Whoever passes gets a card too. So raise by 1 up to a quarter of the difference between the two, "
            f"plus a coin for every full {PREMIUM_STEP} that the higher card is above {PREMIUM_ABOVE}.",
        ),
        Tip(
            "even",
            "Bid even numbers",
            "Passing after a bid of 3 or of 4 costs 2 alike. So raise to the next even number if your limit allows.",
        ),
    ),
    (
        Tip("jump", "Jump to your limit", "Bid your whole limit at once, to shut your rival out."),
        Tip("blind", "Sell at random", "Shuffle your hand and play the top card, so that nobody can read you."),
    ),
)

MIXING = Advice(
    Duel.game,
    player,
    {"a reader": reader, "steady": "steady"},
    Tip("start", "A predictable player", "who follows the duel's rules of thumb to the letter."),
    (
        Tip(
            "die",
            "Roll a die",
            "Find your usual card. Unless the cheques are equal, roll a die out of sight: "
            "on 1 or 2 play the next lower card, and on 5 or 6 the next higher.",
        ),
    ),
    known=ADVICE.learned,
)
