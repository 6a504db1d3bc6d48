"""A game's first state, from options as users give them: a deck may be the path of a file."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..rules.arguments import key_of
from ..rules.errors import OptionError, accepting, quoted
from ..rules.games import game_named
from ..rules.options import Options
from ..rules.state import State
from .decks import load_deck


def new_game(game: str, /, **options: Any) -> State:
    """The state before the first move, as in `new_game("forsale-solo", bid_floor=1)`."""
    kind = game_named(game)
    return kind.set_up(kind.options_type(**read_options(kind.options_type, options.items())))


def simulated_game(game: str, options: Mapping[str, Any]) -> State:
    """The same, for a game that bots must play from end to end."""
    start = new_game(game, **options)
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
