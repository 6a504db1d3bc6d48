"""A game's first state, from options as users give them: a deck may be the path of a file."""

import re
from collections.abc import Iterable, Mapping
from os import PathLike
from os.path import isfile
from pathlib import Path
from typing import Any

from ..rules.arguments import key_of
from ..rules.errors import OptionError, accepting, quoted
from ..rules.games import game_named
from ..rules.options import Options
from ..rules.spelling import fold
from ..rules.state import State
from .decks import load_deck
from .records import Game, record_of
from .text import Source


def new_game(game: str, /, **options: Any) -> State:
    """The state before the first move, as in `new_game("forsale-solo", bid_floor=1)`."""
    kind = game_named(game)
    return kind.set_up(kind.options_type(**read_options(kind.options_type, options.items())))


def simulated_game(game: str, options: Mapping[str, Any]) -> State:
    """The same, for a game that bots must play from end to end."""
    return _for_bots(new_game(game, **options))


def simulated_position(game: Game, options: Mapping[str, Any]) -> State:
    """As `simulated_game` for a game's name. A state or a record brings its own options."""
    source = record_source(game)
    if source is None:
        return simulated_game(str(game), options)
    if options:
        raise OptionError(f"A position keeps its own options, so {quoted(next(iter(options)))} cannot be set.")
    return _for_bots(record_of(source).state)


def record_source(game: Game) -> Game | None:
    """None for what can only be a game's name. One line of text may also be a file's name, or a short record."""
    if isinstance(game, str) and "\n" not in game.strip():
        if Path(game).suffix and (isfile(game) or "#" not in game):
            return Path(game)
        return game if re.match(r"\W*game\b.", fold(game)) else None
    return game if isinstance(game, State | Source | PathLike) else None


def _for_bots(start: State) -> State:
    if start.produces_at_table:
        raise OptionError(accepting('Bots cannot have production "table": there is no real table.', "kit"))
    return start


def read_options(kind: type[Options], given: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """Checked values by their fields, from names and values as typed."""
    options: dict[str, Any] = {}
    for name, typed in given:
        is_deck = key_of(name) == "deck" and "deck" in kind.described()
        field, value = ("deck", load_deck(typed)) if is_deck else kind.read_one(name, typed)
        if options.setdefault(field, value) != value:
            raise OptionError(f"Option {quoted(name)} is set twice, to different values.")
    return options
