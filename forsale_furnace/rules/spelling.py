"""Words as people type them."""

import re
import unicodedata

_DASHES = "‐‑‒–—―−"


def _plain(letter: str) -> str:
    if letter in _DASHES:
        return "-"
    return "" if unicodedata.category(letter) == "Cf" else unicodedata.normalize("NFKC", letter)


def fold(text: str) -> str:
    """One spelling for all that looks alike: lower case, half-width, plain hyphens and single spaces."""
    if not text.isascii():
        # Letter by letter, since normalising a long run of accents takes quadratic time.
        text = text.translate({ord(letter): _plain(letter) for letter in set(text)})
    return " ".join(text.casefold().split())


def words(text: str) -> list[str]:
    """The folded words of a line, whatever stands between them."""
    return re.findall(r"[^ ,;:=、]+", fold(text))
