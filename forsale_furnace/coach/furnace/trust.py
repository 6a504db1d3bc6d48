"""Where the Furnace coach can stand behind a chance to win."""

from ...kernels.furnace.search.likeness import is_near
from ...rules.furnace.pieces import ROUNDS
from ...rules.furnace.state import Furnace

_OTHER_DECK = (
    "This deck lies far from the one that the coach knows, so until the last round it goes by money alone, "
    "and only roughly."
)
_OTHER_RULES = (
    "This house rule changes what the automa earns, so until the last round the coach goes by money alone, "
    "and only roughly."
)


def has_chances(view: Furnace) -> bool:
    return not caution(view)


def caution(view: Furnace) -> str:
    """Why there are no chances here, if so. The last round is searched to its end, and needs no model."""
    if view.round == ROUNDS:
        return ""
    if not is_near(view.deck):
        return _OTHER_DECK
    return _OTHER_RULES if view.options.house_rules().keys() - {"head-start"} else ""
