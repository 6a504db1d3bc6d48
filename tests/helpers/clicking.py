"""Clicking a board without a browser."""

from forsale_furnace import Move
from forsale_widgets.boards.screen import Drawer


def moves_on_offer(board):
    choices = board.table.choices.by_key()
    return {
        key: choice.value for key, choice in choices.items() if isinstance(choice.value, Move) and not choice.refusal
    }


def drawer(board, name):
    board.toolbar.toggles[name].value = True
    assert board.alert == ""
    return board.drawers[name]


def upload(board, text):
    drawer(board, Drawer.FILES).upload._handle_custom_msg(
        {}, [memoryview(text.encode() if isinstance(text, str) else text)]
    )
    assert board.alert == ""


def click_on(board, rng, clicks=10_000):
    """Random moves, until the game ends or the clicks are spent."""
    while board.state.to_move and clicks:
        keys = list(moves_on_offer(board)) or list(board.table.choices.by_key())
        board.table.click(rng.choice(keys))
        clicks -= 1
    assert board.alert == ""
    return board
