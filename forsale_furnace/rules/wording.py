"""Small helpers for English sentences."""

from collections.abc import Iterable
from gettext import NullTranslations

ngettext = NullTranslations().ngettext  # English, whatever the system's language is


def listed(items: Iterable[object], last: str = "and") -> str:
    """Return items as a list in words, as in "4, 17 and 28"."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, singular: str, plural: str) -> str:
    """Return a number with its noun, as in "1 coin" and "3 coins"."""
    return f"{number} {ngettext(singular, plural, number)}"


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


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
    words = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
    if number <= len(words):
        return words[number - 1]
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def span(least: int, most: int) -> str:
    """Return "2–4", or "2" if both ends are the same."""
    return f"{least}–{most}" if least != most else str(least)
