"""What bad input raises. Each message says what is wrong, where, and what would be accepted."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any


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


class RecordError(GameError):
    """A record that cannot be read or replayed."""


class DeckError(GameError):
    """A Furnace deck that cannot be read or that breaks the limits on cards."""


class SaveError(GameError):
    """A game that could not be saved. Play can go on."""


class BotError(GameError):
    """A bot failed or moved illegally. `record` is the game up to there, and `view` what the bot was shown."""

    def __init__(self, message: str, record: str = "", view: Any = None) -> None:
        super().__init__(message)
        self.record, self.view = record, view


def quoted(text: object, longest: int = 60) -> str:
    """A user's words, cut short and made safe to print."""
    words = str(text)
    words = words if len(words) <= longest else words[: longest - 3] + "..."
    return '"' + "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in words) + '"'


def nearest(word: object, spellings: Iterable[object]) -> str:
    """A sentence that offers the nearest valid spelling, or nothing if none is near."""
    by_folded = {str(spelling).casefold(): spelling for spelling in spellings}
    found = get_close_matches(str(word)[:60].casefold(), by_folded, n=1, cutoff=0.5)
    return f' Did you mean "{by_folded[found[0]]}"?' if found else ""
