"""The lines of For Sale solo's strategy card, learned one at a time, and some that are not on it."""

from collections.abc import Sequence

from ...bots import Policy
from ...bots.seasoned import solo as card
from ...bots.seasoned.card import RuleOfThumb
from ...kernels.seasoned_numbers import GOOD, WORTH_WINNING
from ...rules.forsale.solo import PLAYER, Solo
from ...rules.language import tr
from ...rules.move import Move
from ..tips import Followed, TipSet

NARROW = 3  # a gap between cheques


def by_size(hand: Sequence[int], best: int) -> Move:
    """Sell as a beginner: the lowest card for a best cheque of 6 or less, rising evenly to the highest for a 15."""
    return Move("play", (hand[max(0, best - 6) * len(hand) // 10],))


def _buy(view: Solo, tips: Followed) -> Move:
    if "top" not in tips:
        coins = view.holding(PLAYER).coins
        return Move(next(choice for choice in ("high", "middle", "low") if view.price(choice) <= coins))
    ignores_bid = "good" in tips or ("last" in tips and view.round == view.rounds)
    return card.purchase(view, GOOD if ignores_bid else card.worth_buying(view), "twin" in tips).move


def _sell(view: Solo, tips: Followed) -> Move:
    if "gap" not in tips:
        return by_size(view.holding(PLAYER).hand, view.cheques[-1])
    return card.sale(view, NARROW if "fight" in tips else WORTH_WINNING, "dodge" in tips).move


def player(tips: Followed) -> Policy:
    return lambda view, rng: _buy(view, tips) if view.phase == "buying" else _sell(view, tips)


ADVICE = TipSet(
    Solo.game,
    player,
    {"dummy": None},
    RuleOfThumb(
        "start",
        tr("A beginner"),
        tr(
            "We start from {title}, who buys the best card that the coins allow, and plays a big card for a big cheque."
        ),
    ),
    (card.TOP_CARDS, card.GAP, card.DODGE, card.TWIN, card.LAST),
    (
        RuleOfThumb(
            "good", tr("Buy every good card"), tr("Buy any high card from {good}, whatever the bid.", good=GOOD)
        ),
        RuleOfThumb(
            "fight",
            tr("Fight for small gaps"),
            tr("Play your highest card as soon as the best cheque leads by {narrow}.", narrow=NARROW),
        ),
    ),
)
