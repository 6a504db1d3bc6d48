"""Explorers: a question about a game, answered from thousands of games played on the spot.

Each takes `games` and `seed`, and has the current `table`, `chart` and `sentence`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..common.lazy import lazy

# They need pandas, Altair and numba, so they load on first use.
if TYPE_CHECKING:
    from forsale_furnace.studies.furnace.twins import same_cards, with_card
    from forsale_furnace.studies.furnace.what_if import other_deck

    from ..practice.puzzle_panel import PuzzlePanel as puzzles
    from .advice import RulesOfThumb as rules_of_thumb
    from .bot_ladder import Ladder as ladder
    from .designer import Designer as variant
    from .exercises import Exercise as exercise
    from .forsale.duel import OpenerEdge as opener_edge
    from .forsale.duel import RefundRounding as refund_rounding
    from .forsale.duel_ending import Mix as duel_mix
    from .forsale.sales import DiscardedCheque as discarded_cheque
    from .forsale.sales import PropertyValue as property_value
    from .forsale.solo import DummyBid as dummy_bid
    from .forsale.solo import PurchaseCost as purchase_cost
    from .forsale.solo import SoloDifficulty as solo_difficulty
    from .furnace.cards import DevilCards as devil_cards
    from .furnace.discs import DiscFates as disc_fates
    from .furnace.discs import DiscOdds as disc_odds
    from .furnace.income import Flows as automa_flows
    from .furnace.income import Income as automa_income
    from .furnace.income import Scores as automa_scores
    from .furnace.starving import Starving as starving
    from .furnace.twins import EqualResources as equal_resources
    from .furnace.what_if import Capitalists as capitalists
    from .furnace.what_if import Disputed as disputed_cards
    from .furnace.what_if import Rulings as rulings
    from .habits import Habits as expert_habits
    from .level_rates import Levels as levels
else:
    __getattr__ = lazy(__name__)

__all__ = [
    "automa_flows",
    "automa_income",
    "automa_scores",
    "capitalists",
    "devil_cards",
    "disc_fates",
    "disc_odds",
    "discarded_cheque",
    "disputed_cards",
    "duel_mix",
    "dummy_bid",
    "equal_resources",
    "exercise",
    "expert_habits",
    "ladder",
    "levels",
    "opener_edge",
    "other_deck",
    "property_value",
    "purchase_cost",
    "puzzles",
    "refund_rounding",
    "rules_of_thumb",
    "rulings",
    "same_cards",
    "solo_difficulty",
    "starving",
    "variant",
    "with_card",
]


def __dir__() -> list[str]:
    return __all__
