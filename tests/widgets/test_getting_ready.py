"""A board whose coach or expert is not compiled yet. The compiling is a stand-in, and so is the expert."""

import os
import subprocess
import sys
import threading

import pytest
from clicking import drawer, moves_on_offer

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.coach import readiness
from forsale_furnace.storage.saves import saved_games
from forsale_widgets.boards.model import BoardModel
from forsale_widgets.boards.screen import Drawer, Pace
from forsale_widgets.boards.session import Session, seated


class Compiler:
    def __init__(self):
        self.share, self.done = 0.0, threading.Event()

    def wait_for(self, _game, report=lambda _: None):
        while not self.done.wait(0.01):
            report(self.share)

    def reach(self, share, board):
        """Gives the bar, once it shows that share."""
        self.share = share
        for _ in range(3000):
            if (bar := board.preparing.bar) and f"{share:.0%}" in bar.value and bar.layout.display is None:
                return bar.value
            self.done.wait(0.01)
        raise AssertionError(bar.value)

    def finish(self, board):
        self.done.set()
        board.background.wait()
        bar = board.preparing.bar
        assert not board.alert and (bar is None or bar.layout.display == "none")


@pytest.fixture(autouse=True)
def compiler(monkeypatch):
    made = Compiler()

    def bot(name, seed):
        assert name != "expert" or made.done.is_set()
        return ff.bot("steady", seed)

    monkeypatch.setattr(readiness, "is_ready", lambda _: made.done.is_set())
    monkeypatch.setattr(readiness, "wait_for", made.wait_for)
    monkeypatch.setattr("forsale_widgets.boards.session.bot", bot)
    yield made
    made.done.set()


def click_a_move(board, which=-1):
    key, move = list(moves_on_offer(board).items())[which]
    board.table.click(key)
    return move


def against_expert(seats=("person", "expert")):
    """The first seat opens."""
    return fw.board(ff.new_game("forsale-duel").play("deal 3 20"), seed=1, seats=seats)


def test_a_board_that_needs_nothing_has_no_bar():
    board = fw.board("forsale-duel", seed=1)
    click_a_move(board)
    assert board.preparing.bar is None


def test_moves_are_played_while_a_hint_waits_and_the_bar_goes_on(compiler):
    board = fw.board("forsale-solo", seed=1)
    board.toolbar.hint.click()
    assert "The coach is getting ready: 20%" in compiler.reach(0.2, board)
    assert "You can play on" in board.table.choices.note
    move = click_a_move(board)
    assert move in [turn.move for turn in board.state.history] and "play on" not in board.table.choices.note
    compiler.reach(0.7, board)
    compiler.finish(board)
    assert not board.model.coach.advice.verdicts


@pytest.mark.compiled
def test_a_hint_and_a_review_begin_only_when_all_is_compiled(compiler, monkeypatch):
    from forsale_furnace.coach import forsale

    judge, was_ready = forsale.judge, []
    monkeypatch.setattr(forsale, "judge", lambda *args: was_ready.append(compiler.done.is_set()) or judge(*args))
    monkeypatch.setattr("forsale_furnace.storage.cache.write", lambda *_: None)
    board = fw.board("forsale-solo", seed=1)
    click_a_move(board)
    review = drawer(board, Drawer.REVIEW)
    compiler.reach(0.1, board)
    board.toolbar.hint.click()
    for share in range(20, 40):
        compiler.reach(share / 100, board)
    assert was_ready == [] and review.progress.layout.display is None
    compiler.finish(board)
    assert all(was_ready) and board.model.coach.advice.verdicts and review.progress.layout.display == "none"


def test_a_move_need_not_wait_for_the_tutor(compiler):
    board = fw.board("forsale-solo", seed=1)
    board.model.prefer(Pace.AT_ONCE, tutor=True, short=False)
    compiler.reach(0.3, board)
    first, second = click_a_move(board, 0), click_a_move(board, 1)
    assert first != second and len(board.state.history) == 1 and "check taking the 21" in board.table.choices.note
    board.table.click("button:unchecked")
    assert board.state.history[1].move == second
    compiler.finish(board)


def test_undo_drawers_and_redo_work_while_the_expert_gets_ready_and_then_it_answers(compiler):
    board = against_expert()
    model, move = board.model, click_a_move(board)
    assert "The expert is getting ready: 40%" in compiler.reach(0.4, board)
    assert board.table.choices.prompt == "The expert is getting ready…" and not board.table.choices.by_key()
    assert model.line.state.history[-1].move == move and "person expert" in model.line.record and saved_games()[0]
    board.toolbar.undo.click()
    assert moves_on_offer(board)
    drawer(board, Drawer.SETTINGS)
    compiler.finish(board)
    assert len(model.line.state.history) == 1
    board.toolbar.redo.click()
    board.background.wait()
    assert model.line.state.to_move == "p1" and len(model.line.state.history) > 2 and moves_on_offer(board)


def test_an_expert_that_opens_moves_when_ready_and_a_game_only_looked_at_leaves_no_save(compiler):
    board = against_expert(("expert", "person"))
    assert board.table.choices.prompt == "The expert is getting ready…" and "board" in repr(board)
    compiler.finish(board)
    assert board.model.line.state.to_move == "p2" and saved_games()[0] == []


def test_a_new_game_is_dealt_at_once_and_the_old_one_can_be_had_back(compiler):
    board = against_expert()
    click_a_move(board)
    old = board.model.line.session
    board.toolbar.box.children[0].click()
    assert board.model.line.session is not old
    compiler.finish(board)
    assert len(old.state.history) == 2
    board.model.line.offer.accept()
    assert board.model.line.session is old and old.state.to_move == "p1"


def test_a_program_still_gets_the_experts_answer_from_play(compiler, monkeypatch):
    board = against_expert()
    monkeypatch.setattr(readiness, "wait_for", lambda *_: compiler.done.set())
    board.play("bid 1")
    assert board.model.line.state.to_move == "p1" and len(board.model.line.state.history) > 2


def test_the_browsers_edition_loads_none_of_it(tmp_path):
    code = (
        "import sys, forsale_widgets as fw; board = fw.board('forsale-duel', opponent='steady', seed=1);"
        "board.model.coach.tutor = True; assert not board.model.coach.needs_compiling;"
        "assert not [name for name in sys.modules if 'compiling' in name]"
    )
    subprocess.run([sys.executable, "-c", code], env=os.environ | {"FORSALE_FURNACE_SITE": str(tmp_path)}, check=True)


def test_a_move_reaches_the_rules_before_anyone_asks_what_is_compiled(monkeypatch):
    asked_after = []
    monkeypatch.setattr(readiness, "is_ready", lambda _: asked_after.append(len(model.line.state.history)))
    start = ff.new_game("forsale-duel").play("deal 3 20")
    for rival, asked in ("steady", set()), ("expert", {2}):
        model = BoardModel(Session(start, 1, seated(start, opponent=rival)))
        model.line.play("bid 1")
        model.undo()
        model.line.redo()
        assert set(asked_after) == asked
