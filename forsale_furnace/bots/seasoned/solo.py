"""The strategy card of For Sale solo."""

from ...kernels.seasoned_numbers import GOOD, NEAR, PER_COIN, TOP, WORTH_DODGING, WORTH_WINNING
from ...rules.forsale.solo import DUMMY, PLAYER, Solo
from ...rules.language import tr
from ...rules.move import Move
from .card import Advised, RuleOfThumb, StrategyCard

TOP_CARDS = RuleOfThumb(
    "top",
    tr("Pay only for top cards"),
    tr(
        "Buy the high card if it reaches {top} plus {per_coin} times the dummy's bid. Otherwise, or if you "
        "cannot pay, take the lowest card, or the middle one when the bid is 0.",
        top=TOP,
        per_coin=PER_COIN,
    ),
)
TWIN = RuleOfThumb(
    "twin",
    tr("Settle for a near twin"),
    tr(
        "When the high card is worth buying and the middle one is within {near} of it, buy the middle one "
        "instead. It costs a coin less, and the bid does not rise.",
        near=NEAR,
    ),
)
LAST = RuleOfThumb(
    "last",
    tr("Splash out at the end"),
    tr(
        "In the last round of buying there is no later price to spoil, so whatever the bid, any high card from "
        "{good} is worth buying, or its twin.",
        good=GOOD,
    ),
)
GAP = RuleOfThumb(
    "gap",
    tr("Sell for the gap"),
    tr(
        "Play your highest card if the best cheque leads the second by {worth_winning} or more. Otherwise play "
        "your lowest, however big the cheques are.",
        worth_winning=WORTH_WINNING,
    ),
)
DODGE = RuleOfThumb(
    "dodge",
    tr("Dodge a bad cheque"),
    tr(
        "When you would play your lowest, but the worst cheque trails the second by {worth_dodging} or more, "
        "play your lowest card that beats over a third of the dummy's deck, if you have one. So keep a note of "
        "its cards.",
        worth_dodging=WORTH_DODGING,
    ),
)


def worth_buying(view: Solo) -> int:
    return TOP + PER_COIN * view.bid


def purchase(view: Solo, least: int, twin: bool = True) -> Advised:
    """Advise which property to buy, where `least` is the lowest high card that is worth its price."""
    _, middle, high = view.properties
    choice = "middle" if twin and high - middle <= NEAR else "high"
    if high < least or view.price(choice) > view.holding(PLAYER).coins:
        return Advised(Move("low" if view.bid else "middle"), TOP_CARDS)
    return Advised(Move(choice), LAST if high < worth_buying(view) else TWIN if choice == "middle" else TOP_CARDS)


def sale(view: Solo, worth_winning: int = WORTH_WINNING, dodge: bool = True) -> Advised:
    (worst, second, best), hand, deck = view.cheques, view.holding(PLAYER).hand, view.holding(DUMMY).hand
    card, line = hand[0], GAP
    if best - second >= worth_winning:
        card = hand[-1]
    elif dodge and second - worst >= WORTH_DODGING:
        card, line = next((card for card in hand if card > deck[len(deck) // 3]), card), DODGE
    return Advised(Move("play", (card,)), line)


def advise(view: Solo) -> Advised:
    if view.phase == "selling":
        return sale(view)
    return purchase(view, GOOD if view.round == view.rounds else worth_buying(view))


CARD = StrategyCard((TOP_CARDS, TWIN, LAST, GAP, DODGE), advise)
