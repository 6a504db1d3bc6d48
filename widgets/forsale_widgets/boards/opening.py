"""The calls that open a board."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from forsale_furnace import OptionError, State, new_game
from forsale_furnace.rules.errors import quoted
from forsale_furnace.rules.games import game_named
from forsale_furnace.storage.records import Record, load_record, parse_record

from ..games import COMPANIONS
from .board import Board
from .model import BoardModel
from .session import Session, checked_seed, seated


def board(
    game: str | State | PathLike[str] = "forsale-solo",
    *,
    seed: int | None = None,
    opponent: str = "steady",
    seats: Sequence[str] | None = None,
    at: int | None = None,
    **options: Any,
) -> Board:
    """A board for a game's name, with its options; or for a state, a record's text or a record file.

    `seats` lists "person" or a bot's name for each seat. `at` shows the table after that many moves.
    """
    record = _record(game)
    if record and options:
        raise OptionError(f"A record keeps its own options, so {quoted(next(iter(options)))} cannot be set.")
    if record is None and seats and "players" in game_named(str(game)).options_type.described():
        options.setdefault("players", len(seats))
    state, recorded_seed = record or (new_game(str(game), **options), None)
    if at is not None and not (isinstance(at, int) and 0 <= at <= len(state.history)):
        raise OptionError(f"at cannot be {quoted(at)}. Accepted: 0 to {len(state.history)}, the number of moves.")
    session = Session(state, recorded_seed if seed is None else checked_seed(seed), seated(state, seats, opponent))
    model = BoardModel(session, own=record is None)
    if at is not None:
        model.look_at(at)
    return Board(model)


def companion(game: str = "furnace-solo", *, own_dice: bool = False, seed: int | None = None, **options: Any) -> Board:
    """Runs the opponent of Furnace solo or For Sale solo beside a real box. You say which cards came up.

    With `own_dice` you roll, draw and flip for the opponent too. In Furnace, `production="kit"` has the kit track your
    resources as well, which the coach needs.
    """
    state = new_game(game, **{**COMPANIONS[game_named(game).game].options, **options})
    return Board(BoardModel(Session(state, checked_seed(seed), seated(state), "own" if own_dice else "kit")))


def _record(game: str | State | PathLike[str]) -> Record | None:
    if isinstance(game, State):
        return Record(game, None)
    if isinstance(game, str) and ("\n" in game or game.startswith("game ")):
        return parse_record(game)
    return load_record(game) if isinstance(game, PathLike) or Path(str(game)).suffix else None
