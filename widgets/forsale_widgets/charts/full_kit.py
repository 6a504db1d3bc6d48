"""What the browser's edition says of the charts that it cannot make."""

from forsale_furnace.rules.errors import GameError
from forsale_furnace.storage import edition


def require_full_kit(sentence: str) -> None:
    """`sentence` has a field for the `address` of the page on installing."""
    if edition.IN_BROWSER:
        raise GameError(sentence.format(address=edition.INSTALLING))
