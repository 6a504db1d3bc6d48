"""The lines of the duel's strategy card, learned one at a time, and some that are not on it."""

import random

from ...bots import Policy
from ...bots.seasoned import duel as card
from ...bots.seasoned.card import RuleOfThumb
from ...rules.forsale.auction import PASS
from ...rules.forsale.duel import Duel
from ...rules.language import tr
from ...rules.move import Move
from ..tips import Followed, TipSet
from .solo import by_size


def _bid(view: Duel, tips: Followed) -> Move:
    limit = card.limit_for(*view.properties) if "premium" in tips else view.properties[-1] // 5
    move = card.bid(view, limit, "even" in tips).move
    return Move("bid", (min(limit, view.holding(view.turn).coins),)) if "jump" in tips and move != PASS else move


def _sell(view: Duel, rng: random.Random, tips: Followed) -> Move:
    hand = view.holding(view.turn).hand
    if "gap" not in tips:
        return by_size(hand, view.cheques[-1])
    if "blind" in tips:
        return Move("play", (rng.choice(hand),))
    place = card.usual_place(hand, view.cheques)
    if "die" in tips and view.cheques[-1] > view.cheques[-2]:
        place += rng.choice((-1, 0, 1))
    return Move("play", (hand[min(len(hand) - 1, max(0, place))],))


def player(tips: Followed) -> Policy:
    return lambda view, rng: _bid(view, tips) if view.phase == "buying" else _sell(view, rng, tips)


def reader(view: Duel) -> Move:
    """Bid by the strategy card, and sell just above the rival's usual card, or else the lowest."""
    if view.phase == "buying":
        return _bid(view, ADVICE.learned)
    hand, theirs = (view.holding(seat).hand for seat in sorted(view.seats, key=lambda seat: seat != view.turn))
    usual = theirs[card.usual_place(theirs, view.cheques)]
    winners = [own for own in hand if own > usual and view.cheques[-1] > view.cheques[-2]]
    return Move("play", ((winners or hand)[0],))


ADVICE = TipSet(
    Duel.game,
    player,
    {"steady": "steady", "expert": "expert"},
    RuleOfThumb(
        "start",
        tr("A beginner"),
        tr(
            "We start from {title}, who raises by 1 up to a fifth of the higher card, "
            "and plays a big card for a big cheque."
        ),
    ),
    (card.GAP, card.PREMIUM, card.EVEN),
    (
        RuleOfThumb("jump", tr("Jump to your limit"), tr("Bid your whole limit at once, to shut your rival out.")),
        RuleOfThumb(
            "blind", tr("Sell at random"), tr("Shuffle your hand and play the top card, so that nobody can read you.")
        ),
    ),
)

MIXING = TipSet(
    Duel.game,
    player,
    {"a reader": reader, "steady": "steady"},
    RuleOfThumb(
        "start",
        tr("A predictable player"),
        tr("We start from {title}, who follows the duel's rules of thumb to the letter."),
    ),
    (
        RuleOfThumb(
            "die",
            tr("Roll a die"),
            tr(
                "Find your usual card. Unless the cheques are equal, roll a die out of sight: "
                "on 1 or 2 play the next lower card, and on 5 or 6 the next higher."
            ),
        ),
    ),
    known=ADVICE.learned,
)
