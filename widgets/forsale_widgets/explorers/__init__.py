"""Explorers: a question about a game, answered from thousands of games played on the spot.

Each takes `games` and `seed`, and has the current `table`, `chart` and `sentence`.
"""

from __future__ import annotations

from importlib import import_module
from typing import Any

# Where each name lives. They need pandas, Altair and numba, so they load on first use.
_PLACES = {
    # Why the automa is rich
    "automa_scores": ".automa_money:Scores",
    "automa_income": ".automa_money:Income",
    "automa_flows": ".automa_money:Flows",
    "equal_resources": ".automa_rules:EqualResources",
    "devil_cards": ".automa_cards:DevilCards",
    "disc_odds": ".automa_discs:DiscOdds",
    "disc_fates": ".automa_discs:DiscFates",
    "capitalists": ".automa_changes:Capitalists",
    "rulings": ".automa_changes:Rulings",
    "disputed_cards": ".automa_changes:Disputed",
    "same_cards": "forsale_furnace.analysis.automa_twins:same_cards",
    "with_card": "forsale_furnace.analysis.automa_twins:with_card",
    "other_deck": "forsale_furnace.analysis.automa_what_if:other_deck",
    # The economics of For Sale
    "dummy_bid": ".solo_prices:DummyBid",
    "purchase_cost": ".solo_prices:PurchaseCost",
    "solo_difficulty": ".solo_prices:SoloDifficulty",
    "property_value": ".forsale_sales:PropertyValue",
    "discarded_cheque": ".forsale_sales:DiscardedCheque",
    "opener_edge": ".duel_auctions:OpenerEdge",
    "refund_rounding": ".duel_auctions:RefundRounding",
    # Playing well
    "expert_habits": ".expert_play:Habits",
    "rules_of_thumb": ".thumb_rules:RulesOfThumb",
    "starving": ".automa_starving:Starving",
    "duel_mix": ".duel_ending:Mix",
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
