"""From `steady` to `seasoned` in Furnace solo, by one part of the strategy card at a time."""

import random

from ...bots import Policy, steady
from ...bots.seasoned import furnace as card
from ...bots.seasoned.card import RuleOfThumb
from ...kernels.batch import SEASONED, Results
from ...kernels.furnace.layout import packed_rules
from ...kernels.furnace.play import batch
from ...kernels.furnace.play.game import ANY_ORDER, HIGHEST_FIRST, LOWEST_FIRST, ROLES, run_of
from ...kernels.rng import seed_key
from ...rules.furnace.pieces import FurnaceOptions
from ...rules.furnace.state import Furnace
from ...rules.games import FURNACE
from ...rules.move import Move
from ..tips import Followed, TipSet

BIDDER, UPGRADER, PRODUCER = ROLES


def player(tips: Followed) -> Policy:
    def choose(view: Furnace, rng: random.Random) -> Move:
        if {"bid": BIDDER, "upgrade": UPGRADER}.get(view.awaits, PRODUCER) not in tips:
            return steady.furnace(view, rng)
        if view.awaits == "bid" and tips & {"small", "big"}:
            bids = view.legal_moves()
            disc = bids[0 if "small" in tips else -1].numbers[0]
            return card.best_bid(view, [bid for bid in bids if bid.numbers[0] == disc])
        return card.advise(view).move

    return choose


def play(options: FurnaceOptions, tips: Followed, games: int, seed: int) -> Results:
    """Return the results that `ff.simulate` would give for `player(tips)`, from a kernel."""
    run = run_of("steady")
    for role in tips.intersection(ROLES):
        run[role] = SEASONED
    run["order"] = LOWEST_FIRST if "small" in tips else HIGHEST_FIRST if "big" in tips else ANY_ORDER
    return batch.results_of(packed_rules(options), run, seed_key(seed), 0, games)


ADVICE = TipSet(
    FURNACE,
    player,
    {"automa": None},
    RuleOfThumb("start", "The steady bot", "which bids from its 4 down for its own firm, and seldom upgrades."),
    (
        RuleOfThumb(
            BIDDER,
            "Bid by the card",
            "Weigh what a company does for you and for the automa against the compensation for losing, and let that "
            "choose the disc as well as the card.",
        ),
        RuleOfThumb(
            UPGRADER,
            "Upgrade by the card",
            "Early on, upgrade companies that extract. Later, upgrade the sales that your spare resources can feed.",
        ),
        RuleOfThumb(
            PRODUCER,
            "Produce by the card",
            "Get coal for your upgrades first. Then extract, trade and sell, and leave for last what you cannot pay "
            "for in full. Trade what you have plenty of, even before a sale needs it.",
        ),
    ),
    (
        RuleOfThumb(
            "big", "Always from the 4 down", "Choose the company by the card, but always place your highest disc."
        ),
        RuleOfThumb(
            "small",
            "Always from the 1 up",
            "Or always your lowest. Starting small is often right, but a fixed order misses the row's best chances.",
        ),
    ),
    on_kernel=play,
)
