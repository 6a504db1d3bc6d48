"""The companion: real games entered tap by tap."""

import random
from pathlib import Path

import pytest
from clicking import moves_on_offer

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.storage.saves import saved_games

CASES = Path(__file__).parents[1] / "cases"


def enter(board, move):
    """The taps that tell the companion of a move."""
    table = board.table
    table.click("button:go-on")
    if move.verb == "row":
        for card in move.names:
            tops = table.choices.pieces.items()
            top = (board.state.deck[card].compensation,)
            table.click(next(key for key, choice in tops if key.startswith("top:") and choice.value.items[-1] == top))
            table.click(f"enter:{card}")
    elif move.verb in ("deal", "cheques", "flip", "startups", "capitalists"):
        for item in (*move.numbers, *move.names):
            table.click(f"enter:{item}")
    else:
        if move.verb == "bid":
            table.click(f"disc:player:{move.numbers[0]}")
        table.click(next(key for key, offered in moves_on_offer(board).items() if offered == move))


@pytest.mark.parametrize("case", ["solo-win", "furnace-extra-disc-v-rerun", "furnace-other-rulings"])
def test_a_real_game_is_entered_with_ones_own_dice(case):
    real = ff.read_record((CASES / f"{case}.txt").read_text())
    board = fw.companion(real.game, own_dice=True, **real.options.named())
    while board.state.to_move:
        enter(board, real.history[len(board.state.history)].move)
    assert board.state == real


def test_the_automa_is_run_in_full_while_the_player_produces_on_the_table():
    real = ff.read_record((CASES / "furnace-plain.txt").read_text())
    board, steps = fw.companion(own_dice=True, capitalists="none"), []
    for turn in real.history:
        if turn.move.verb in ("startups", "row", "roll", "draw", "bid"):
            enter(board, turn.move)
            steps += board.table.choices.lines
    assert sum(step.startswith("Put the automa's") for step in steps) == 16
    assert "The automa now has 120 money" in steps[-1]
    resumed = fw.companion()
    resumed.table.click("offer:accept")
    for key in ("go-on", "digit:5", "digit:4", "delete", "digit:3", "enter"):
        resumed.table.click(f"button:{key}")
    assert (resumed.state.scores, resumed.state.automa) == (real.scores, real.automa)
    assert [saved.finished for saved in saved_games()[0]] == [True]


def test_the_steps_say_what_to_do_with_the_pieces():
    board = fw.companion("forsale-solo")
    for number in (28, 4, 17):
        board.table.click(f"enter:{number}")
    board.table.click("property:28")
    assert board.table.choices.lines == [
        "Take property 28, and pay 4 coins.",
        "Give the dummy property 17.",
        "Discard property 4.",
        "Add a coin from the supply to the dummy's bid, making 4.",
    ]
    board.table.click("enter:17")
    assert "already" in board.table.notice


def test_a_wrong_entry_is_undone():
    board = fw.companion("forsale-solo")
    for key in ("enter:1", "enter:2", "entered:0", "enter:3"):
        board.table.click(key)
    board.toolbar.undo.click()
    for key in ("enter:4", "enter:5"):
        board.table.click(key)
    assert board.state.properties == (2, 4, 5)
    board.toolbar.undo.click()
    assert board.state.history == ()


@pytest.mark.parametrize("game", ["forsale-solo", "furnace-solo"])
def test_any_taps_lead_to_the_end_with_the_kits_dice(game):
    board, rng = fw.companion(game, seed=1), random.Random(1)
    while board.state.to_move:
        keys = [key for key in board.table.choices.by_key() if not key.startswith("entered:")]
        board.table.click(rng.choice(keys))
    assert board.alert == ""
    assert {"roll", "flip"} & {turn.move.verb for turn in board.state.history}


def test_the_duel_has_no_companion():
    with pytest.raises(ff.OptionError, match="furnace-solo or forsale-solo"):
        fw.companion("forsale-duel")


def test_a_record_from_the_table_opens_as_a_companion_on_any_board():
    board = fw.board("game furnace-solo\nset production table")
    assert "enter:S1" in board.table.choices.pieces
