"""Links to another edition, or to the site's pages. They open beside the game."""

from html import escape

from forsale_furnace.storage.edition import INSTALLING


def linked(sentence: str, address: str = INSTALLING) -> str:
    """As HTML, with a link from the sentence's `[` to its `]`. With no address, the words stay plain."""
    start = f'<a class="ff-elsewhere" href="{escape(address)}" target="_blank" rel="noopener">'
    return sentence.translate({ord("["): start * bool(address), ord("]"): "</a>" * bool(address)})


NO_JUDGE = linked("In this game, the review and the tutor need [the full kit].")
