"""Which language this process speaks, and its sentences from the catalogue in `locale/`.

The language is settled by the first sentence and never changes, so a module may keep translated words in a constant.
"""

import gettext
import json
import locale
import os
import re
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

ENGLISH = "en"
VARIABLE = "FORSALE_FURNACE_LANGUAGE"
DOMAIN = "messages"
LOCALE = Path(__file__).parents[1] / "locale"
_preferred: list[str] = []


@cache
def languages() -> dict[str, str]:
    """Return each language's own name, by its code. The browser has this list before it has their catalogues."""
    return dict(json.loads((LOCALE / "languages.json").read_bytes()))


def first_known(wishes: str) -> str | None:
    """Return the first of the kit's languages in a text such as "ja_JP.UTF-8" or "fr,ja;q=0.8"."""
    codes = (re.split("[-_.;@]", wish.strip().lower())[0] for wish in re.split("[,:]", wishes))
    return next((code for code in codes if code in languages()), None)


def choice_file() -> Path:
    """Return the file that remembers the switch. Finding the usual data folder needs more than the standard library."""
    return Path(os.path.expanduser(os.environ.get("FORSALE_FURNACE_DATA") or "~/.config/forsale-furnace"), "language")


def remember(code: str) -> None:
    """Keep the user's choice for every process that starts from now on. It may raise OSError."""
    choice_file().parent.mkdir(parents=True, exist_ok=True)
    choice_file().write_text(f"{code}\n", encoding="utf-8")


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


def of_system() -> str:
    """Return the system's wishes. Windows sets no variable, and has names such as "Japanese_Japan"."""
    named = filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")))
    return next(named, "") or locale.normalize((locale.getlocale()[0] or "").partition("_")[0])


def prefer(*wishes: str) -> None:
    """Follow a system's or a browser's wishes, unless the user has chosen. Call it before importing the rest."""
    _preferred.extend(wishes)


def wanted(*wishes: str) -> str:
    """Return the user's choice, or else the first language besides English that any wishes lead to, or English."""
    codes = map(first_known, [*_preferred, *wishes])
    return chosen() or next((code for code in codes if code not in (None, ENGLISH)), None) or ENGLISH


current = cache(wanted)


@cache
def catalogue(code: str = "") -> gettext.NullTranslations:
    """Return a language's catalogue, by default that of this process. English has an empty one."""
    if (code := code or current()) == ENGLISH:
        return gettext.NullTranslations()
    if not (LOCALE / code).exists():  # in the browser it is fetched when first wanted
        sys.modules["forsale_page"].fetch_catalogue(code)
    return gettext.translation(DOMAIN, LOCALE, [code])


def switch_notice(code: str) -> str:
    """Return what a reader should know of a translation, in its language. English needs no notice."""
    tr = catalogue(code).gettext
    return (code != ENGLISH) * tr(
        "This text is model-translated, and no native speaker has checked it. To send a correction, open an issue "
        "where you got the kit, with the sentence and a better one."
    )


def tr(template: str, /, **fields: object) -> str:
    """Return a template in the user's language, with its fields filled in. Given none, it stays a template."""
    words = catalogue().gettext(template)
    return words.format_map(fields) if fields else words


def tr_n(singular: str, plural: str, n: int, /, **fields: object) -> str:
    """Return the form of a template that suits the number `n`, which is also its field {n}."""
    return catalogue().ngettext(singular, plural, int(n)).format(n=n, **fields)


def tr_in(context: str, template: str, /, **fields: object) -> str:
    """Like `tr`, for English words that mean different things in different places."""
    words = catalogue().pgettext(context, template)
    return words.format_map(fields) if fields else words
