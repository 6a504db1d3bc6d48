"""Which language this process speaks, and its sentences from the catalogue in `locale/`.

The language is settled by the first sentence and never changes, so a module may keep translated words in a constant.
"""

import gettext
import os
import re
from contextlib import suppress
from functools import cache
from pathlib import Path

ENGLISH = "en"
VARIABLE = "FORSALE_FURNACE_LANGUAGE"
DOMAIN = "messages"
LOCALE = Path(__file__).parents[1] / "locale"
_preferred: list[str] = []


def languages() -> list[str]:
    """Return the code of English, and of each language that has a catalogue."""
    return [ENGLISH, *sorted(path.parents[1].name for path in LOCALE.glob(f"*/LC_MESSAGES/{DOMAIN}.mo"))]


def first_known(wishes: str) -> str | None:
    """Return the first of the kit's languages in a text such as "ja_JP.UTF-8" or "fr,ja;q=0.8"."""
    codes = (re.split("[-_.;@]", wish.strip().lower())[0] for wish in re.split("[,:]", wishes))
    return next((code for code in codes if code in languages()), None)


def choice_file() -> Path:
    """Return the file that remembers the switch. Finding the usual data folder needs more than the standard library."""
    return Path(os.path.expanduser(os.environ.get("FORSALE_FURNACE_DATA") or "~/.config/forsale-furnace"), "language")


def forced() -> str | None:
    """Return the language that the environment variable names, if it is set."""
    if (wish := os.environ.get(VARIABLE, "").strip()) and not first_known(wish):
        raise ValueError(f"{VARIABLE} cannot be {wish!r}. Accepted: {' or '.join(languages())}.")
    return first_known(wish)


def chosen() -> str | None:
    """Return the language that the user has chosen, by the variable or else at a switch."""
    with suppress(OSError):
        return forced() or first_known(choice_file().read_text("utf-8-sig", "replace"))
    return None


def prefer(wishes: str) -> None:
    """Follow a system's or a browser's wishes, unless the user has chosen. Call it before importing the rest."""
    _preferred.append(wishes)


@cache
def current() -> str:
    return chosen() or first_known(",".join(_preferred)) or ENGLISH


@cache
def catalogue(code: str = "") -> gettext.NullTranslations:
    """Return a language's catalogue, by default that of this process. English has an empty one."""
    return gettext.translation(DOMAIN, LOCALE, [code or current()], fallback=True)


def tr(template: str, /, **fields: object) -> str:
    """Return a template in the user's language, with its fields filled in. Given none, it stays a template."""
    words = catalogue().gettext(template)
    return words.format_map(fields) if fields else words


def tr_n(singular: str, plural: str, n: int, /, **fields: object) -> str:
    """Return the form of a template that suits the number `n`, which is also its field {n}."""
    return catalogue().ngettext(singular, plural, n).format(n=n, **fields)


def tr_in(context: str, template: str, /, **fields: object) -> str:
    """Like `tr`, for English words that mean different things in different places."""
    words = catalogue().pgettext(context, template)
    return words.format_map(fields) if fields else words
