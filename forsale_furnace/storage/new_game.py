"""A game's first state, from options as users give them: a deck may be the path of a file."""

import re
from collections.abc import Iterable, Mapping
from os import PathLike
from os.path import isfile
from pathlib import Path
from typing import Any

from ..rules.arguments import key_of
from ..rules.errors import OptionError, quoted, with_accepted
from ..rules.games import game_named
from ..rules.language import tr
from ..rules.options import Options
from ..rules.spelling import fold
from ..rules.state import State
from .decks import load_deck
from .records import Game, record_of
from .text import Source


def new_game(game: str, /, **options: Any) -> State:
    """Return the state before the first move of "forsale-solo", "forsale-duel", "forsale-base" or "furnace-solo".

    `options` are those of the rulebook, with `_` for `-`. Furnace's `deck` may be the path of a CSV file.

    >>> import forsale_furnace as ff
    >>> state = ff.new_game("forsale-solo", bid_floor=1)
    >>> state.to_move, state.options.bid_floor
    ('chance', 1)
    """
    kind = game_named(game)
    return kind.set_up(kind.options_type(**read_options(kind.options_type, options.items())))


def simulated_game(game: str, options: Mapping[str, Any]) -> State:
    """Return a game's first state, if bots can play it from end to end."""
    return _for_bots(new_game(game, **options))


def simulated_position(game: Game, options: Mapping[str, Any]) -> State:
    """Return the state that bots play on from: a named game's first, or the end of a state or a record."""
    source = record_source(game)
    if source is None:
        return simulated_game(str(game), options)
    if options:
        raise OptionError(
            tr("A position keeps its own options, so {option} cannot be set.", option=quoted(next(iter(options))))
        )
    return _for_bots(record_of(source).state)


def record_source(game: Game) -> Game | None:
    """Return what `record_of` should read, or None for a game's name. One line may be a path, or a short record."""
    if isinstance(game, str) and "\n" not in game.strip():
        if Path(game).suffix and (isfile(game) or "#" not in game):
            return Path(game)
        return game if re.match(r"\W*game\b.", fold(game)) else None
    return game if isinstance(game, State | Source | PathLike) else None


def _for_bots(start: State) -> State:
    if start.produces_at_table:
        raise OptionError(with_accepted(tr('Bots cannot have production "table": there is no real table.'), "kit"))
    return start


def read_options(kind: type[Options], given: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """Return checked values by their fields, from names and values as they were typed."""
    options: dict[str, Any] = {}
    for name, typed in given:
        is_deck = key_of(name) == "deck" and "deck" in kind.described()
        field, value = ("deck", load_deck(typed)) if is_deck else kind.read_one(name, typed)
        if options.setdefault(field, value) != value:
            raise OptionError(tr("Option {name} is set twice, to different values.", name=quoted(name)))
    return options
