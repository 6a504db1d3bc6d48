"""Tapping a companion without a browser."""

from pathlib import Path

from clicking import moves_on_offer

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.storage.saves import saved_games
from forsale_widgets.boards.board import Board
from forsale_widgets.boards.model import BoardModel
from forsale_widgets.boards.saved import resumed

CASES = Path(__file__).parents[1] / "cases"


def tap(board, *keys):
    for key in keys:
        assert key in board.table.choices.by_key(), list(board.table.choices.by_key())
        board.table.click(key)
        assert board.alert == ""
    return board


def enter(board, move):
    """The taps that tell the companion of a move."""
    board.table.click("button:go-on")
    if move.verb in ("deal", "cheques", "flip", "startups", "capitalists", "row"):
        tap(board, *(f"enter:{item}" for item in (*move.numbers, *move.names)))
    elif move.verb in ("money", "resources"):
        tap(board, *(f"button:digit:{digit}" for digit in str(move.numbers[0])), "button:enter")
    else:
        if move.verb == "bid":
            tap(board, f"disc:player:{move.numbers[0]}")
        tap(board, next(key for key, offered in moves_on_offer(board).items() if offered == move))


def real_game(case, at_table=False):
    real = ff.read_record((CASES / f"{case}.txt").read_text())
    if not at_table:
        return real
    state = ff.new_game(real.game, **real.options.named() | {"production": "table"})
    for turn in real.history:
        if turn.move.verb in ("startups", "capitalists", "row", "roll", "draw", "bid"):
            state = state.play(turn.move)
    return state.play(f"money {real.scores['player']}")


def entered(real, until=lambda state: False, each=lambda board: None):
    """A companion with the user's own dice, after the taps of a real game."""
    board = fw.companion(real.game, own_dice=True, seed=1, **real.options.named())
    while board.state.to_move and not until(board.state):
        enter(board, real.history[len(board.state.history)].move)
        each(board)
    return board


def play_on(board, rng, until=lambda state: False):
    """Random taps that lead onwards."""
    while board.state.to_move and not until(board.state):
        onward(board, rng)
    return board


def onward(board, rng):
    choices, picked = board.table.choices.by_key(), board.model.screen.picked
    idle = ("entered:", "step:", "corner", "button:none", "button:steps", "button:short", "button:cancel")
    idle += ("button:values", "button:produce", "button:delete")
    taken = {f"enter:{item}" for item in picked if isinstance(item, str)}
    tap(board, rng.choice([k for k, c in choices.items() if not (k.startswith(idle) or k in taken or c.refusal)]))


def reloaded():
    return Board(BoardModel(resumed(saved_games()[0][0])))


def mend(board, ply, place=None):
    """Opens a card of an entry, or a move."""
    tap(board, "corner")
    key = f"move:{ply}" if place is None else f"mend:{ply}:{place}"
    for page in [key for key in board.table.choices.pieces if key.startswith("round:")]:
        if key not in board.table.choices.pieces:
            tap(board, page)
    return tap(board, key)


def ply_of(state, verb, nth=0):
    return [ply for ply, turn in enumerate(state.history) if turn.move.verb == verb][nth]
