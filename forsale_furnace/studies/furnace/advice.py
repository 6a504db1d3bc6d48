"""Rules of thumb for bidding in Furnace solo. Whoever follows them produces as `steady` does."""

from __future__ import annotations

import random
from collections.abc import Callable
from functools import cache, lru_cache, partial
from itertools import product
from typing import NamedTuple

import numpy as np

from ...bots.policy import Policy
from ...bots.steady import furnace as steady
from ...kernels.batch import Results
from ...kernels.furnace.layout import card_names
from ...kernels.furnace.play import listed_bids
from ...kernels.rng import seed_key
from ...kernels.steady_numbers import LOWEST_TO_WIN
from ...rules.furnace.cards import Card
from ...rules.furnace.pieces import AUTOMA, DISCS, ROUNDS, FurnaceOptions
from ...rules.furnace.state import Furnace
from ...rules.games import FURNACE
from ...rules.move import Move
from ..tips import Advice, Followed, Tip

PIECE = 2  # about what the automa gets for a resource
SNATCH = 3
_HIGHEST = max(DISCS)
_RANK = 10_000  # more than any card is worth, so that each term of an appeal only breaks the ties of the one before


class Spot(NamedTuple):
    """What a person sees of one place for a disc."""

    round: int
    disc: int
    card: Card
    top: int  # the highest disc there, or 0
    automa_leads: bool


Appeal = Callable[[Spot], float]  # the legal bid that appeals most is made; of equals, the lowest disc, leftmost


@cache
def worth_to_you(card: Card) -> int:
    return steady.profit(card.effects(True))


@cache
def worth_to_automa(card: Card) -> int:
    """It makes no trades, and cannot decline a sale that loses."""
    effects = [effect for effect in card.effects(True) if effect.is_sale or effect.is_extraction]
    return sum((e.gives.money + PIECE * (e.gives.resources - e.takes.resources)) * e.limit for e in effects)


@cache
def _compensation(card: Card) -> int:
    return steady.profit([card.compensation] if card.compensation else [])


def appeal(spot: Spot, tips: Followed, starving: float | None = None) -> float:
    """`starving`, from 0 to 1, weighs a card's worth to the automa against its worth to you, in place of the tips."""
    weight = float("starve" in tips) if starving is None else starving
    worth = (1 - weight) * worth_to_you(spot.card) + weight * worth_to_automa(spot.card)
    leads = spot.disc > spot.top
    urgency = -spot.disc if "small" in tips else spot.disc
    to_win = spot.disc >= LOWEST_TO_WIN or ("own" in tips and not ("stock" in tips and spot.round == 1))
    value = worth + SNATCH * ("snatch" in tips and spot.automa_leads) if leads else _compensation(spot.card)
    return (2 * urgency + (leads == to_win)) * _RANK + value


def best_bid(view: Furnace, appealing: Appeal) -> Move:
    def spot(disc: int, slot: int) -> Spot:
        lot = view.row[slot - 1]
        top = max((there.value for there in lot.discs), default=0)
        return Spot(view.round, disc, view.deck[lot.card], top, (AUTOMA, top) in lot.discs)

    return max(view.legal_moves(), key=lambda bid: appealing(spot(*bid.numbers)))


def player(tips: Followed) -> Policy:
    def choose(view: Furnace, rng: random.Random) -> Move:
        return best_bid(view, partial(appeal, tips=tips)) if view.awaits == "bid" else steady.choose(view, rng)

    return choose


def play(options: FurnaceOptions, tips: Followed, games: int, seed: int, starving: float | None = None) -> Results:
    """The games of `player(tips)` under `ff.simulate`, played by a kernel."""
    return listed_bids.results(options, _listed(options, tips, starving), seed_key(seed), games)


@lru_cache(maxsize=32)
def _listed(options: FurnaceOptions, tips: Followed, starving: float | None) -> listed_bids.Appeals:
    cards = [options.deck[name] for name in card_names(options.deck)]
    axes = range(1, ROUNDS + 1), range(1, _HIGHEST + 1), cards, range(_HIGHEST + 1), (False, True)
    appeals = [appeal(Spot(*spot), tips, starving) for spot in product(*axes)]
    return np.array(appeals, np.float64).reshape([len(axis) for axis in axes])


ADVICE = Advice(
    FURNACE,
    player,
    {"automa": None},
    Tip(
        "start",
        "The steady bot",
        "which bids from its 4 down: the 4 and 3 on the best companies for itself, the 2 and 1 for compensation.",
    ),
    (
        Tip(
            "own",
            "Bid to own",
            "Put every disc where it leads, the 1 and the 2 as well. If it is beaten, it is compensated all the same.",
        ),
        Tip(
            "starve",
            "Take what the automa wants",
            f"Add up both sides of a company as the automa would: {PIECE} for each resource extracted, and for each "
            f"sale its money less {PIECE} for each resource paid, times its limit. Skip trades. "
            "Bid on the highest total.",
        ),
        Tip(
            "snatch",
            "Outbid the automa",
            f"Count {SNATCH} more for a company on which the automa is leading. The dummy's companies are harmless.",
        ),
    ),
    (
        Tip("stock", "Stock up first", "In round 1, lose on purpose with your 1 and 2, to start with resources."),
        Tip("small", "Start small", "Bid from your 1 up, keeping the big discs until you have seen the dice."),
    ),
    on_kernel=play,
)
