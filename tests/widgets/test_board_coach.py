"""The coach on the boards."""

import random
import re
import threading

import pytest
from clicking import click_on, moves_on_offer
from clicking import drawer as open_drawer

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.rules.games import GAMES
from forsale_widgets.boards.model import Drawer
from forsale_widgets.charts.style import naming


def press(board, key):
    board.table.click(key)
    board.background.wait()
    assert board.alert == ""


@pytest.mark.parametrize("game", GAMES)
def test_a_hint_is_drawn_on_the_pieces(game):
    board = fw.board(game, seed=2)
    board.toolbar.hint.click()
    board.background.wait()
    verdicts = ff.evaluate(board.state).set_index("move")
    choices, offered = board.table.choices.by_key(), moves_on_offer(board)
    assert verdicts.index[0] in map(str, offered.values())
    for key, move in offered.items():
        assert f"{verdicts.win_chance[str(move)]:.0%}" in choices[key].badge
        assert ("best" in choices[key].look) == verdicts.equal[str(move)]
    click_on(board, random.Random(1), 1)
    assert not any(choice.badge for choice in board.table.choices.by_key().values())


def test_the_tutor_asks_only_before_a_serious_mistake():
    board = fw.board("forsale-duel", seed=2)
    board.model.tutor, start = True, board.state
    press(board, "button:bid 22")
    assert board.state == start
    press(board, "button:rethink")
    best = ff.evaluate(start).move[0]
    press(board, next(key for key, move in moves_on_offer(board).items() if str(move) == best))
    assert str(board.state.history[1].move) == best
    board.undo()
    press(board, "button:bid 22")
    press(board, "button:insist")
    assert str(board.state.history[1].move) == "bid 22"


def test_a_review_lets_the_costliest_move_be_retried():
    board = click_on(fw.board("forsale-solo", seed=2), random.Random(1))
    whole, review = board.state, ff.review(board.state)
    press(board, "button:review")
    drawer = board.drawers[Drawer.REVIEW]
    assert "Luck" in drawer.verdict.value
    drawer.retries[0].click()
    assert board.state == whole.positions()[review.ply[review.loss.idxmax()]]
    assert moves_on_offer(board)


def test_produce_for_me_is_shown_then_accepted_or_undone():
    board, rng = fw.board("furnace-solo", seed=3), random.Random(1)
    while (board.state.round, board.state.phase) != (3, "production"):
        click_on(board, rng, 1)
    start = board.state
    press(board, "button:produce")
    assert board.state == start
    assert len(board.table.choices.lines) >= len(start.player.cards)
    assert not re.search(r"You|used|extracted|turned|sold|paid", " ".join(board.table.choices.lines))
    promised = board.table.choices.prompt
    press(board, "button:accept")
    assert promised == f"This production would earn {board.state.scores['player'] - start.scores['player']}."
    board.undo()
    assert board.state == start


def test_the_expert_can_take_a_seat():
    board = click_on(fw.board("forsale-duel", seed=1, opponent="expert"), random.Random(1))
    assert board.state.winner == "p2"


@pytest.mark.parametrize("game", ["forsale-solo", "forsale-duel"])
def test_hints_the_tutor_and_the_review_work_without_threads(game, no_threads):
    board = fw.board(game, seed=2)
    board.toolbar.hint.click()
    assert any(choice.badge for choice in board.table.choices.by_key().values())
    board.undo()
    board.model.tutor = True
    best = ff.evaluate(board.state).move[0]
    board.table.click(next(key for key, move in moves_on_offer(board).items() if str(move) == best))
    assert str(board.state.history[1].move) == best
    board.model.open(Drawer.REVIEW)
    assert "Luck" in board.drawers[Drawer.REVIEW].verdict.value


def test_a_hint_that_comes_after_the_next_move_is_dropped(monkeypatch):
    board, go_on, evaluate = fw.board("forsale-solo", seed=2), threading.Event(), ff.evaluate
    monkeypatch.setattr("forsale_furnace.coach.hints.evaluate", lambda view: go_on.wait() and evaluate(view))
    board.toolbar.hint.click()
    assert "thinking" in board.table.choices.note
    board.play("low")
    shown = board.table.shown
    go_on.set()
    board.background.wait()
    assert board.table.shown == shown and "thinking" not in board.table.choices.note


def test_after_the_coach_fails_it_can_be_asked_again(monkeypatch, widget_errors):
    board = fw.board("forsale-solo", seed=2)
    with monkeypatch.context() as broken:
        broken.setattr("forsale_widgets.boards.views.coach._verdicts", lambda view: 1 / 0)
        board.toolbar.hint.click()
        board.background.wait()
    assert "ZeroDivisionError" in board.alert and "thinking" not in board.table.choices.note
    widget_errors.pop()
    board.toolbar.hint.click()
    board.background.wait()
    assert board.model.advice.verdicts


def test_a_review_left_open_follows_the_game_and_a_retry_keeps_its_moves():
    board = fw.board("forsale-solo", seed=7)
    for _ in range(3):
        board.play("high")
    board.toolbar.toggles[Drawer.REVIEW].value = True
    board.background.wait()
    whole, drawer = click_on(board, random.Random(1)).state, board.drawers[Drawer.REVIEW]
    press(board, "button:review")
    with naming(board.model.session.names):
        assert drawer._chart.chart.description == fw.charts.review(ff.review(whole)).description
    drawer.retries[0].click()
    assert board.state.to_move and not board.toolbar.toggles[Drawer.REVIEW].value
    while not board.toolbar.redo.disabled:
        board.redo()
    assert board.state == whole


def test_a_review_says_that_it_holds_moves_that_were_taken_back():
    board = click_on(fw.board("forsale-solo", seed=2), random.Random(1), 4)
    review = open_drawer(board, Drawer.REVIEW)
    board.undo()
    assert review.scope.value == "This review includes the 1 decision that you took back."
    board.redo()
    assert review.scope.value == ""
    board.background.wait()


def test_a_retry_aimed_at_the_review_of_a_line_left_behind_does_nothing():
    board = click_on(fw.board("forsale-solo", seed=2), random.Random(1))
    press(board, "button:review")
    board.drawers[Drawer.REVIEW].retries[0].click()
    other = click_on(board, random.Random(5), 3).state
    board.drawers[Drawer.REVIEW].retries[0].click()
    assert board.state == other
