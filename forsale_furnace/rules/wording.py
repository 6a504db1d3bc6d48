"""Lists, numbers and lines of text, as the user's language writes them."""

import re
from collections.abc import Iterable
from functools import reduce
from unicodedata import combining, east_asian_width

from .language import tr, tr_in, tr_n

# A line may end at a space or beside a wide letter. But a run of katakana or of kanji is mostly one word, and a mark
# stays with what it opens or closes.
_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uff60"
_WORD = rf"[ァ-ヺー]{{2,10}}|[一-鿿]{{2,4}}|[{_WIDE}]|[^\s{_WIDE}]+"
_UNBROKEN = re.compile(rf"[（「『]*(?:{_WORD})[、。，．：；！？）」』・ー〜々ぁぃぅぇぉっゃゅょ]* ?")


def listed(items: Iterable[object], last: str = "and") -> str:
    """Return items as a list in words, as in "4, 17 and 28". `last` is "and" or "or"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    if len(words) == 2:
        ends = {"and": tr_in("two", "{first} and {last}"), "or": tr_in("two", "{first} or {last}")}
    else:
        ends = {"and": tr_in("several", "{first} and {last}"), "or": tr_in("several", "{first} or {last}")}
    return ends[last].format(first=with_commas(words[:-1]), last=words[-1])


def with_commas(items: Iterable[object]) -> str:
    """Return items as in "4, 17, 28"."""
    return tr_in("between items", ", ").join(map(str, items))


def sentences(*parts: str) -> str:
    """Return whole sentences as one text, leaving out the empty ones. Japanese has no space between them."""
    said = [part for part in parts if part]
    return (
        reduce(lambda first, then: tr_in("sentences", "{first} {then}", first=first, then=then), said) if said else ""
    )


def times(number: int) -> str:
    if number in (1, 2):
        return tr("once") if number == 1 else tr("twice")
    return tr_n("{n} time", "{n} times", number)


def signed(number: float) -> str:
    """Return a number with its sign, as in "+2.5" and "−0.4"."""
    return f"{number:+z.1f}".replace("-", "−")


def percent(chance: float) -> str:
    """Return a chance as in "88%". It is never rounded to a certainty: 0.998 is ">99%"."""
    rounded = f"{chance:z.0%}"
    return {"0%": "<1%", "100%": ">99%"}.get(rounded, rounded) if 0 < chance < 1 else rounded


def capital(text: str) -> str:
    """Return the text with its first letter in upper case. Unlike `str.capitalize`, it leaves the rest unchanged."""
    return text[:1].upper() + text[1:]


def ordinal(number: int) -> str:
    words = tr("first second third fourth fifth sixth seventh eighth ninth tenth").split()
    if number <= len(words):
        return words[number - 1]
    endings = {} if 10 < number % 100 < 14 else {1: tr("{n}st"), 2: tr("{n}nd"), 3: tr("{n}rd")}
    return endings.get(number % 10, tr("{n}th")).format(n=number)


def span(least: int, most: int) -> str:
    """Return "2–4", or "2" if both ends are the same."""
    return f"{least}–{most}" if least != most else str(least)


def columns(text: str) -> int:
    """Return how wide a text is, in a terminal's columns. A Japanese letter takes two."""
    return sum(0 if combining(letter) else 2 if east_asian_width(letter) in "WF" else 1 for letter in text)


def wrapped(text: str, width: int) -> list[str]:
    """Return a text as lines of at most `width` columns. `textwrap` would count letters, and break only at spaces."""
    lines: list[str] = []
    for word in _UNBROKEN.findall(" ".join(text.split())):
        if not lines or columns(lines[-1] + word.rstrip()) > width:
            lines.append("")
        lines[-1] += word
    return [line.rstrip() for line in lines]
