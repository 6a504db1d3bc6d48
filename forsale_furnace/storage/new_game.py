"""A game's first state, from options as users give them: a deck may be the path of a file."""

from collections.abc import Mapping
from typing import Any, TypeVar

from ..rules.games import game_named
from ..rules.options import Options, option_name
from ..rules.state import State
from .decks import load_deck

Kind = TypeVar("Kind", bound=Options)


def new_game(game: str, /, **options: Any) -> State:
    """The state before the first move, as in `new_game("forsale-solo", bid_floor=1)`."""
    kind = game_named(game)
    return kind.set_up(read_options(kind.options_type, options))


def read_options(kind: type[Kind], given: Mapping[str, Any]) -> Kind:
    """Check names and values as typed, and fill in the defaults."""
    return kind(**dict(read_option(kind, name, value) for name, value in given.items()))


def read_option(kind: type[Options], name: str, value: Any) -> tuple[str, Any]:
    if option_name(name) == "deck" and "deck" in kind.described():
        return "deck", load_deck(value)
    return kind.read_one(name, value)
