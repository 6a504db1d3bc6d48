"""Words as people type them."""

import re
import unicodedata

_DASHES = "‐‑‒–—―−"
_WORD = re.compile(r"[^ ,;:=、]+")
_NOT_SHOWN = re.compile(
    r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)"  # a terminal's colours, titles and links
    r"|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def _plain(letter: str) -> str:
    if letter in _DASHES:
        return "-"
    return "" if unicodedata.category(letter) == "Cf" else unicodedata.normalize("NFKC", letter)


def fold(text: str) -> str:
    """Return one spelling for all that looks alike: lower case, half-width, plain hyphens and single spaces."""
    if not text.isascii():
        # Letter by letter, since normalising a long run of accents takes quadratic time.
        text = text.translate({ord(letter): _plain(letter) for letter in set(text)})
    return " ".join(text.casefold().split())


def with_hyphens(folded: str) -> str:
    """Return text with "_" and the Japanese "ー" changed to "-". `fold` keeps "ー", since a card's id may have it."""
    return folded.replace("ー", "-").replace("_", "-")


def words(text: str) -> list[str]:
    """Return the folded words of a line, whatever stands between them."""
    return _WORD.findall(fold(text))


def words_from(text: str, first: int) -> str:
    """Return the folded line from word number `first` to the last word, with what stands between them."""
    found = list(_WORD.finditer(line := fold(text)))
    return line[found[first].start() : found[-1].end()]


def printable(text: str) -> str:
    """Return text without terminal escape codes, text-direction controls and characters that XML forbids."""
    return _NOT_SHOWN.sub("", text)


def one_line(text: str) -> str:
    return " ".join(printable(text).split())
