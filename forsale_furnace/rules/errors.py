"""What bad input raises. Each message says what is wrong, where, and what would be accepted."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from .language import tr, tr_in
from .wording import listed

_MOST_LISTED = 30
_CAUSES = {  # the system words these in English, whatever the user's language
    "permission denied": tr("permission denied"),
    "no space left on device": tr("no space left on device"),
    "read-only file system": tr("read-only file system"),
    "no such file or directory": tr("no such file or directory"),
    "not a directory": tr("not a directory"),
    "address already in use": tr("address already in use"),
    "file exists": tr("file exists"),
}


class GameError(ValueError):
    """Any bad input to the kit."""


class IllegalMove(GameError):
    """A move that cannot be read, or that a rule forbids."""

    def __init__(self, message: str, rule: str | None = None, reason: str | None = None) -> None:
        super().__init__(message)
        self.rule = rule
        self.reason = reason or message


class OptionError(GameError):
    """An unknown game, bot, seat or option, or a value outside its range."""


class UnknownName(OptionError, KeyError):
    """A name or an id that stands for nothing."""

    __str__ = ValueError.__str__  # a KeyError would put the message in quotes


class RecordError(GameError):
    """A record that cannot be read or replayed."""


class PositionError(GameError):
    """A position that no game can reach, or that is not whole. `entry` is how the line at fault begins."""

    def __init__(self, message: str, entry: str = "") -> None:
        super().__init__(message)
        self.entry = entry


class DeckError(GameError):
    """A Furnace deck that cannot be read or that breaks the limits on cards."""


class UnknownCard(DeckError, UnknownName):
    """An id that a deck lacks."""


class SaveError(GameError):
    """A game that could not be saved. Play can go on."""


class BotError(GameError):
    """A bot failed or moved illegally. `record` is the game up to there, and `view` what the bot was shown."""

    def __init__(self, message: str, record: str = "", view: Any = None, problem: str = "") -> None:
        super().__init__(message)
        self.record, self.view = record, view
        self.problem = problem or message  # without the record, which may hold a secret


def with_accepted(problem: str, accepted: str | Iterable[object]) -> str:
    """Return an error message: `problem`, then "Accepted:" and the valid values, given as text or as a list."""
    if not isinstance(accepted, str):
        items = list(accepted)
        accepted = listed(items if len(items) <= _MOST_LISTED else [*items[:3], "...", items[-1]], "or")
        accepted = accepted or tr_in("accepted", "none")
    return tr("{problem} Accepted: {accepted}.", problem=problem, accepted=accepted)


def quoted(text: object, longest: int = 60) -> str:
    """Return a user's words in quotes, cut short and made safe to print."""
    return tr('"{words}"', words=shortened(text, longest))


def shortened(text: object, longest: int = 60) -> str:
    try:
        words = str(text)
    except ValueError:  # Python refuses to write out a number of thousands of digits
        words = "..."
    words = words if len(words) <= longest else words[: longest - 3] + "..."
    return "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in words)


def did_you_mean(word: object, spellings: Iterable[object]) -> str:
    """Return "Did you mean ...?" with the nearest of the spellings, or "" if none is near."""
    by_folded = {str(spelling).casefold(): spelling for spelling in spellings}
    found = get_close_matches(str(word)[:60].casefold(), by_folded, n=1, cutoff=0.5)
    return tr("Did you mean {text}?", text=quoted(by_folded[found[0]], 300)) if found else ""


def cause_of(error: Exception) -> str:
    """Return an error's cause, in the form that it takes within a sentence."""
    cause = str(getattr(error, "strerror", None) or error).lower()
    return _CAUSES.get(cause, cause)
