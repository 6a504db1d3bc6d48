"""Rules of thumb for For Sale solo."""

from collections.abc import Sequence

from ...bots.policy import Policy
from ...rules.forsale.solo import DUMMY, PLAYER, Solo
from ...rules.move import Move
from ..tips import Advice, Followed, Tip

TOP, PER_COIN = 23, 2  # the high card is worth buying from TOP + PER_COIN * bid
GOOD = 20
NEAR = 2
WORTH_WINNING, WORTH_DODGING, NARROW = 5, 6, 3  # gaps between cheques


def by_size(hand: Sequence[int], best: int) -> int:
    """A beginner's card: the lowest for a best cheque of 6 or less, rising evenly to the highest for a 15."""
    return hand[max(0, best - 6) * len(hand) // 10]


def _buy(view: Solo, tips: Followed) -> str:
    _, middle, high = view.properties
    coins, free = view.holding(PLAYER).coins, "low" if view.bid else "middle"
    if "top" not in tips:
        return next(choice for choice in ("high", "middle", "low") if view.price(choice) <= coins)
    ignores_bid = "good" in tips or ("last" in tips and view.round == view.rounds)
    if high < (GOOD if ignores_bid else TOP + PER_COIN * view.bid):
        return free
    choice = "middle" if "twin" in tips and high - middle <= NEAR else "high"
    return choice if view.price(choice) <= coins else free


def _sell(view: Solo, tips: Followed) -> int:
    (worst, second, best), hand, deck = view.cheques, view.holding(PLAYER).hand, view.holding(DUMMY).hand
    if "gap" not in tips:
        return by_size(hand, best)
    if best - second >= (NARROW if "fight" in tips else WORTH_WINNING):
        return hand[-1]
    if "dodge" in tips and second - worst >= WORTH_DODGING:
        return next((card for card in hand if card > deck[len(deck) // 3]), hand[0])
    return hand[0]


def player(tips: Followed) -> Policy:
    return lambda view, rng: Move(_buy(view, tips)) if view.phase == "buying" else Move("play", (_sell(view, tips),))


ADVICE = Advice(
    Solo.game,
    player,
    {"dummy": None},
    Tip("start", "A beginner", "who buys the best card that the coins allow, and plays a big card for a big cheque."),
    (
        Tip(
            "top",
            "Pay only for top cards",
            f"Buy the high card if it is at least {TOP} plus {PER_COIN} for each point of the dummy's bid. "
            "Otherwise take the best card that is free.",
        ),
        Tip(
            "gap",
            "Sell for the gap",
            f"Play your highest card if the best cheque leads the second by {WORTH_WINNING} or more. "
            "Otherwise play your lowest, however big the cheques are.",
        ),
        Tip(
            "dodge",
            "Dodge a bad cheque",
            f"But if the worst cheque trails the second by {WORTH_DODGING} or more, do not play your lowest: "
            "play your cheapest card that beats more than a third of the dummy's.",
        ),
        Tip(
            "twin",
            "Settle for a near twin",
            f"When the high card is worth buying and the middle one is within {NEAR} of it, buy the middle one. "
            "It costs a coin less, and the bid does not rise.",
        ),
        Tip(
            "last",
            "Splash out at the end",
            f"In the last round of buying there is no later price to spoil, so any high card from {GOOD} is worth it.",
        ),
    ),
    (
        Tip("good", "Buy every good card", f"Buy any high card from {GOOD}, whatever the bid."),
        Tip("fight", "Fight for small gaps", f"Play your highest card as soon as the best cheque leads by {NARROW}."),
    ),
)
