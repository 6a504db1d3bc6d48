"""The strategy card of For Sale for two."""

from collections.abc import Sequence

from ...kernels.seasoned_numbers import BID_SHARE, PREMIUM_ABOVE, PREMIUM_STEP, WIDE
from ...rules.forsale.auction import PASS
from ...rules.forsale.duel import Duel
from ...rules.language import tr
from ...rules.move import Move
from .card import Advised, RuleOfThumb, StrategyCard

PREMIUM = RuleOfThumb(
    "premium",
    tr("Bid for the difference, and for top cards"),
    tr(
        "Whoever passes gets a card too. So your limit is the difference between the two ÷ {bid_share}, plus "
        "what the higher card has above {premium_above} ÷ {premium_step}, each rounded down. Open at 1 or outbid "
        "by 1 while your limit and your coins allow; otherwise pass.",
        bid_share=BID_SHARE,
        premium_above=PREMIUM_ABOVE,
        premium_step=PREMIUM_STEP,
    ),
)
EVEN = RuleOfThumb(
    "even",
    tr("Bid even numbers"),
    tr(
        "Passing costs 2 whether you bid 3 or 4. So if your bid would be odd, add 1 where your limit and "
        "your coins allow."
    ),
)
GAP = RuleOfThumb(
    "gap",
    tr("Sell for the gap"),
    tr(
        "Multiply the gap between the two cheques by the cards in your hand, and divide by {wide}, rounding "
        "down. Skip that many of your lowest cards and play the next, or your highest if none is left.",
        wide=WIDE,
    ),
)


def limit_for(low: int, high: int) -> int:
    return (high - low) // BID_SHARE + max(0, high - PREMIUM_ABOVE) // PREMIUM_STEP


def bid(view: Duel, limit: int, even: bool = True) -> Advised:
    least, limit = view.highest_bid + 1, min(limit, view.holding(view.turn).coins)
    if even and least % 2 and least < limit:
        return Advised(Move("bid", (least + 1,)), EVEN)
    return Advised(Move("bid", (least,)) if least <= limit else PASS, PREMIUM)


def usual_place(hand: Sequence[int], cheques: Sequence[int]) -> int:
    return min(len(hand) - 1, (cheques[-1] - cheques[-2]) * len(hand) // WIDE)


def advise(view: Duel) -> Advised:
    if view.phase == "buying":
        return bid(view, limit_for(*view.properties))
    hand = view.holding(view.turn).hand
    return Advised(Move("play", (hand[usual_place(hand, view.cheques)],)), GAP)


CARD = StrategyCard((PREMIUM, EVEN, GAP), advise)
