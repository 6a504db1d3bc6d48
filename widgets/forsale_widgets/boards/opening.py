"""The calls that open a board."""

from collections.abc import Callable, Sequence
from os import PathLike
from typing import Any

import ipywidgets as widgets

from forsale_furnace import OptionError, RecordError, State, new_game
from forsale_furnace.bots.entrants import Player
from forsale_furnace.rules.arguments import bad_argument, flag, in_seat_order, key_of, record_seed, whole
from forsale_furnace.rules.errors import quoted
from forsale_furnace.rules.furnace.deck import standard_deck
from forsale_furnace.rules.games import BASE, DUEL, FURNACE, SOLO, game_named
from forsale_furnace.rules.language import tr
from forsale_furnace.rules.levels import level_named
from forsale_furnace.storage.links import unpacked
from forsale_furnace.storage.new_game import read_options, record_source
from forsale_furnace.storage.own_deck import kept_deck
from forsale_furnace.storage.records import Game, Record, record_of
from forsale_furnace.storage.saves import seating_in
from forsale_furnace.storage.text import Source, read_file

from ..common.links import binder_warning
from ..editor.overview import Way
from ..editor.panel import Editor
from ..editor.steps import Draft
from ..games import COMPANIONS
from .board import Board
from .line import Change
from .model import BoardModel
from .saved import received, recorded_seating
from .session import Session, seated
from .views.position import go_on, session_at


def board(
    game: Game = "forsale-solo",
    *,
    seed: int | None = None,
    opponent: Player | None = None,
    seats: Sequence[Player] | None = None,
    at: int | None = None,
    level: str | None = None,
    **options: Any,
) -> Board:
    """Return a board for a game's name and its options, or for a state, a record's text or file, or a shared link.

    `seats` lists "person", a bot's name or a bot of your own for each seat, and `opponent` takes every seat but yours.
    Without either, a record keeps its seats, and a new game is against "steady". `at` shows the table after that many
    moves. `level` sets the options of a named level.

    >>> import forsale_widgets as fw
    >>> fw.board("forsale-duel", opponent="random", seed=7)
    <For Sale for two board. Buying · round 1 of 9>
    """
    record, seating = _record(unpacked(game), options, level)
    players = None if seats is None else in_seat_order("seats", seats)
    state, recorded_seed = record or (_new(str(game), options, players, level), None)
    at = None if at is None else whole("at", at, 0, len(state.history))
    were, dice = recorded_seating(state, seating)
    sent = received(record, seating) if record else None
    seats_taken = seated(state, players, opponent, [*sent.seats.values()] if sent else were)
    seed = recorded_seed if seed is None else seed
    own = record is None or bool(state.is_from_position and state.to_move and not sent)  # listed, but never a result
    session = Session(state, seed, seats_taken, dice, own=own, shared=sent.shared if sent else None)
    return _open(session, options, level, at)


def companion(
    game: str = "furnace-solo",
    *,
    own_dice: bool = False,
    seed: int | None = None,
    level: str | None = None,
    **options: Any,
) -> Board:
    """Return a board that runs the opponent of Furnace solo or For Sale solo beside a real box.

    You say which cards came up. With `own_dice` you roll, draw and flip for the opponent too. In Furnace,
    `production="kit"` has the kit track your resources as well, which a review needs.

    >>> import forsale_widgets as fw
    >>> companion = fw.companion("forsale-solo")
    >>> companion.play("deal 4 17 26")
    >>> companion.state.properties
    (4, 17, 26)
    """
    kind = game_named(game)
    chosen = {**COMPANIONS[kind.game].options, **read_options(kind.options_type, options.items())}
    state = _new(game, chosen, None, level)
    session = Session(state, seed, seated(state), "own" if flag("own_dice", own_dice) else "kit")
    opened = _open(session, options, level)
    for warning in binder_warning():
        _show_until_used(opened, warning)
    return opened


def position(game: Game | None = None, *, seed: int | None = None, **options: Any) -> Editor:
    """Return the editor of positions, for a game's name and its options, or starting from a state or a record.

    With no game, it asks which. Hint, Play from here and Companion then put a board in its place. `seed` draws the
    cards that are not known, and the luck to come.

    >>> import forsale_widgets as fw
    >>> fw.position("furnace-solo")
    <Position editor. The round>
    """
    editor = position_editor(game, lambda opened: editor.give_way_to(opened), record_seed(seed), options)
    return editor


def position_editor(
    game: Game | None, show: Callable[[Board], object], seed: int | None, options: dict[str, Any]
) -> Editor:
    """Return an editor that calls `show` with the board for its position."""
    if game is None:
        origins = {name: _new(name, options, None, None) for name in (FURNACE, SOLO, DUEL)}
        tables = game_named(BASE).options_type.described()["players"].choices
        origins |= {f"{BASE}-{n}": _new(BASE, options | {"players": n}, None, None) for n in tables}
    else:
        record, _ = _record(game, options, None)
        origins = {"given": record.state if record else _new(str(game), options, None, None)}

    def open_board(state: State, way: Way, draft: Draft) -> None:
        opened = _open(session_at(state, way, seed), options, None)
        show(opened)
        opened.guard(go_on)(opened.model, way, draft)

    return Editor(origins, open_board, seed)


def _show_until_used(opened: Board, warning: widgets.Widget) -> None:
    """Show a warning below the board until its first move, since a phone then has no room to spare."""
    model, first = opened.model, opened.state

    def hide_once_used(_change: Change) -> None:
        if model.line.state.history != first.history:
            warning.layout.display = "none"
            opened.remove_class("ff-warns")

    opened.children += (warning,)
    opened.add_class("ff-warns")
    model.watch(hide_once_used)


def _open(session: Session, options: dict[str, Any], level: str | None, at: int | None = None) -> Board:
    """Return the session's board. It is a variant if the call named a level, a house rule, a ruling or a deck."""
    named = set(map(key_of, options))
    model = BoardModel(session, keeps_deck="deck" in named)
    if at is not None:
        model.screen.look_at(at)
    return Board(model, is_variant=level is not None or bool(named - {"players", "production"}))


def _record(game: Game, options: dict[str, Any], level: str | None) -> tuple[Record | None, dict[str, str]]:
    """Return the record with its seats and dice, or None for a game's name. Only a name takes options or a level."""
    if (given := record_source(game)) is None and isinstance(game, str):
        return None, {}
    game = given or game
    record = record_of(game)
    if options or level is not None:
        option = quoted(next(iter(options), "level"))
        raise OptionError(tr("A record keeps its own options, so {option} cannot be set.", option=option))
    source = read_file(game, RecordError) if isinstance(game, PathLike) else game
    return record, seating_in(source) if isinstance(source, Source) else {}


def _new(game: str, options: dict[str, Any], players: list[Player] | None, level: str | None) -> State:
    """Return a new game, with as many players as there are seats, and the user's own deck if they have one."""
    kind = game_named(game).options_type
    fixed = {} if level is None else level_named(game_named(game).game, level).options
    options, numbers = read_options(kind, [*fixed.items(), *options.items()]), kind.described().get("players")
    if numbers and players is not None and "players" not in options:
        if len(players) not in numbers.choices:
            raise bad_argument("seats", players, tr("a list of {accepted} entries", accepted=numbers.accepted))
        options["players"] = len(players)
    if "deck" in kind.described() and "deck" not in options:
        options["deck"] = kept_deck().for_a_game(standard_deck())
    return new_game(game, **options)
