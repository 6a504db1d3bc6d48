"""Explorers: a question about a game, answered from thousands of games played on the spot.

Each takes `games` and `seed`, and has the current `table`, `chart` and `sentence`.
"""

from __future__ import annotations

from importlib import import_module
from typing import Any

# Where each name lives. They need pandas, Altair and numba, so they load on first use.
_PLACES = {
    # Why the automa is rich
    "automa_scores": ".furnace.income:Scores",
    "automa_income": ".furnace.income:Income",
    "automa_flows": ".furnace.income:Flows",
    "equal_resources": ".furnace.twins:EqualResources",
    "devil_cards": ".furnace.cards:DevilCards",
    "disc_odds": ".furnace.discs:DiscOdds",
    "disc_fates": ".furnace.discs:DiscFates",
    "capitalists": ".furnace.what_if:Capitalists",
    "rulings": ".furnace.what_if:Rulings",
    "disputed_cards": ".furnace.what_if:Disputed",
    "same_cards": "forsale_furnace.studies.furnace.twins:same_cards",
    "with_card": "forsale_furnace.studies.furnace.twins:with_card",
    "other_deck": "forsale_furnace.studies.furnace.what_if:other_deck",
    # The economics of For Sale
    "dummy_bid": ".forsale.solo:DummyBid",
    "purchase_cost": ".forsale.solo:PurchaseCost",
    "solo_difficulty": ".forsale.solo:SoloDifficulty",
    "property_value": ".forsale.sales:PropertyValue",
    "discarded_cheque": ".forsale.sales:DiscardedCheque",
    "opener_edge": ".forsale.duel:OpenerEdge",
    "refund_rounding": ".forsale.duel:RefundRounding",
    # Playing well
    "expert_habits": ".forsale.habits:Habits",
    "rules_of_thumb": ".advice:RulesOfThumb",
    "starving": ".furnace.starving:Starving",
    "duel_mix": ".forsale.duel_ending:Mix",
    "puzzles": ".puzzle_panel:PuzzlePanel",
    # Write a bot
    "ladder": ".bot_ladder:Ladder",
}

__all__ = sorted(_PLACES)


def __getattr__(name: str) -> Any:
    if name not in _PLACES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module, _, attribute = _PLACES[name].partition(":")
    return getattr(import_module(module, __name__), attribute)


def __dir__() -> list[str]:
    return __all__
