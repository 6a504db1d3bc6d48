"""The numbers on the strategy cards, for `seasoned` and the kernels alike. This module loads no numba."""

from ..rules.furnace.cards import Card

# For Sale solo
TOP, PER_COIN = 23, 2  # the high card is worth buying from TOP + PER_COIN * bid
GOOD = 20  # and in the last round from here
NEAR = 2
WORTH_WINNING, WORTH_DODGING = 5, 6  # gaps between cheques

# For Sale for two
WIDE = 7  # the gap between cheques that calls for the highest card
BID_SHARE, PREMIUM_ABOVE, PREMIUM_STEP = 4, 18, 3

# Furnace
DEAR = 3  # money for a resource
FEEDING_STARS = 3
LATE = 3  # the round in which building ends


def stars_of(card: Card) -> int:
    """Return a company's grade, from 0 to 4. The one rule serves every deck."""
    sales = [effect for effect in card.effects(True) if effect.is_sale]
    extracts = any(effect.is_extraction for effect in card.basic)
    is_dear = any(sale.gives.money >= DEAR * sale.takes.resources for sale in sales)
    return extracts + is_dear + 2 * any(len(sale.takes.items()) > 1 for sale in sales)
