"""A user's own bot on a board: when it plays, when it fails, and when a save comes back without it."""

import random
import sys
from pathlib import Path

import pytest
from clicking import click_on, drawer, moves_on_offer, upload

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.storage.saves import saved_games
from forsale_widgets.boards.screen import Drawer
from forsale_widgets.home.past_games import reopened


def dice(view, rng):
    assert view == view.view(view.to_move)
    return rng.choice(view.legal_moves())


def duel(**how):
    return fw.board("forsale-duel", seed=1, **how)


def test_a_guest_plays_a_whole_game_and_undo_does_not_reroll_it():
    board = duel(opponent=dice)
    board.play("bid 1")
    first = board.state
    board.undo()
    board.play("bid 1")
    assert board.state == first and "Dice bot" in board.table.html
    assert click_on(board, random.Random(1)).state.winner and len(fw.history().results) == 1
    assert "Who plays" not in fw.board(board.record).table.html
    board.new_game()
    assert str(board.model.line.session.seats["p2"]) == "dice"


def test_guests_take_any_seats_and_stay_on_offer_in_the_settings():
    board = fw.board(
        "forsale-base", seed=1, seats=[lambda view: "pass", "person", lambda view: "pass", ff.bot("steady")]
    )
    assert list(map(str, board.model.line.session.seats.values())) == ["<lambda>", "person", "<lambda> 2", "steady"]
    assert board.state.to_move == "p2" and "<lambda>" not in board.table.html and "&lt;lambda&gt;" in board.table.html
    settings = drawer(board, Drawer.SETTINGS)
    settings.seats["p4"].label = "<lambda> 2"
    settings.start.click()
    assert "# board seats guest person guest guest" in board.record and board.state.to_move == "p2"


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        (lambda: 1 / 0, "raised ZeroDivisionError"),
        (lambda: None, "gave no move"),
        (lambda: "bid 99", "illegal move"),
        (sys.exit, "raised SystemExit"),
        (lambda: int("<img src=x>" * 100), "&lt;img src=x&gt;"),
    ],
)
def test_a_failure_is_said_and_the_game_is_kept(fault, said):
    is_mended = []
    board = duel(opponent=lambda view: "pass" if is_mended else fault())
    board.table.click("button:bid 1")
    assert said in board.table.html and "<img src=x" not in board.table.html and "format 1" not in board.table.html
    assert not moves_on_offer(board) and board.toolbar.hint.disabled
    assert saved_games()[0][0].open().state == board.state and board.state.to_move == "p2"
    board.undo()
    assert moves_on_offer(board)
    board.redo()
    assert said in board.table.html
    is_mended.append(True)
    board.table.click("button:guest-0")
    assert (board.state.round, board.alert) == (2, "")


def test_another_player_takes_over_from_a_guest_that_failed_or_was_stopped():
    def endless(view):
        raise KeyboardInterrupt

    board = duel(opponent=endless)
    settings = drawer(board, Drawer.SETTINGS)
    with pytest.raises(KeyboardInterrupt):
        board.play("bid 1")
    assert "was stopped" in board.table.html and not moves_on_offer(board)
    board.table.click("button:seasoned")
    assert board.state.to_move == "p1" and "Seasoned bot" in board.table.html
    assert saved_games()[0][0].board["seats"] == "person seasoned" and settings.seats["p2"].value == "seasoned"


def test_a_guest_that_fails_at_once_still_gives_a_board():
    board = fw.board("furnace-solo", seed=1, seats=[lambda view: "pass"])
    assert "illegal move" in board.table.html
    board.table.click("button:person")
    assert board.state.awaits == "bid" and board.model.coach.can_ask


@pytest.mark.parametrize("way", ["record", "history", "upload"])
def test_a_save_opens_and_asks_who_plays_the_guests_seat(way):
    old = click_on(duel(opponent=dice), random.Random(1), 3)
    board = reopened(saved_games()[0][0]) if way == "history" else fw.board(old.record) if way == "record" else duel()
    if way == "upload":
        upload(board, old.record)
    assert board.state == old.state and board.table.choices.prompt == "Who plays Player 2?"
    assert "# board seats person guest" in board.record and not moves_on_offer(board)
    drawer(board, Drawer.SETTINGS)
    board.table.click("button:steady")
    assert click_on(board, random.Random(1)).state.winner


def test_after_a_restart_the_boards_own_guest_is_offered_for_the_resumed_game():
    old = click_on(duel(opponent=dice), random.Random(1), 3)
    board = fw.board("forsale-duel", opponent=dice)
    board.table.click("offer:accept")
    assert board.table.choices.buttons["guest-0"].caption == "dice"
    board.table.click("button:guest-0")
    assert click_on(board, random.Random(2), 3).state == click_on(old, random.Random(2), 3).state
    assert moves_on_offer(fw.board(old.record, opponent=dice))


@pytest.mark.parametrize(
    ("bot", "said"), [(lambda: "pass", "cannot take"), (7, "no opponent"), ("guest", "no opponent")]
)
def test_what_is_no_bot_is_refused(bot, said):
    with pytest.raises(ff.OptionError, match=said):
        duel(opponent=bot)


def test_a_released_record_with_a_guest_and_a_house_rule_opens():
    board = fw.board(Path(__file__).parents[1] / "fixtures/format-1/guest.txt")
    assert (board.table.choices.prompt, board.state.scores) == ("Who plays Player 2?", {"p1": 12, "p2": 12})


def test_a_guest_is_not_silently_left_out_of_a_solo_game():
    with pytest.raises(ff.OptionError, match=r"seats=\[my_bot\]"):
        fw.board("forsale-solo", opponent=dice)
    assert fw.board("forsale-solo", seats=[dice]).state.winner and fw.board("forsale-solo", opponent="expert").state


class Remembering:
    """It notes each move in a list that its copies share, with the moves that it remembers."""

    def __init__(self, note):
        self.note, self.memory = note, ["as given"]

    def choose(self, view):
        own = [(view.to_move, ply) for ply, turn in enumerate(view.history) if turn.seat == view.to_move]
        self.note(self.memory == ["as given", *own])
        self.memory.append((view.to_move, len(view.history)))
        return view.legal_moves()[0]


def test_on_a_board_a_bot_remembers_its_own_seat_and_line_alone():
    checks = []
    bot = Remembering(lambda is_true: checks.append(is_true))
    board = click_on(fw.board("forsale-base", seed=1, opponent=bot), random.Random(1), 6)
    for _ in range(4):
        board.undo()
    click_on(board, random.Random(2), 3).new_game()
    click_on(board, random.Random(3), 3)
    assert len(checks) > 12 and all(checks) and bot.memory == ["as given"]
