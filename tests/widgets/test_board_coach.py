"""The coach on the boards."""

import random

import pytest
from clicking import click_on, moves_on_offer

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.rules.games import GAMES


def press(board, key):
    board.table.click(key)
    board.coaching.wait()
    assert board.alert == ""


@pytest.mark.parametrize("game", GAMES)
def test_a_hint_is_drawn_on_the_pieces(game):
    board = fw.board(game, seed=2)
    board.controls.hint.click()
    board.coaching.wait()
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
    board.coaching.tutor, start = True, board.state
    press(board, "button:Bid 22")
    assert board.state == start
    press(board, "button:Think again")
    best = ff.evaluate(start).move[0]
    press(board, next(key for key, move in moves_on_offer(board).items() if str(move) == best))
    assert str(board.state.history[1].move) == best
    board.undo()
    press(board, "button:Bid 22")
    press(board, "button:Play it anyway")
    assert str(board.state.history[1].move) == "bid 22"


def test_a_review_lets_the_costliest_move_be_retried():
    board = click_on(fw.board("forsale-solo", seed=2), random.Random(1))
    whole, review = board.state, ff.review(board.state)
    press(board, "button:Review this game")
    drawer = board.controls.drawers["Review"]
    assert "luck" in drawer.verdict.value
    drawer.retries[0].click()
    assert board.state == whole.positions()[review.ply[review.loss.idxmax()]]
    assert moves_on_offer(board)


def test_produce_for_me_is_shown_then_accepted_or_undone():
    board, rng = fw.board("furnace-solo", seed=3), random.Random(1)
    while (board.state.round, board.state.phase) != (3, "production"):
        click_on(board, rng, 1)
    start = board.state
    press(board, "button:Produce for me")
    assert board.state == start
    assert len(board.table.choices.lines) >= len(start.player.cards)
    promised = board.table.choices.prompt
    press(board, "button:Accept")
    assert promised == f"This production earns {board.state.scores['player'] - start.scores['player']}."
    board.undo()
    assert board.state == start


def test_the_expert_can_take_a_seat():
    board = click_on(fw.board("forsale-duel", seed=1, opponent="expert"), random.Random(1))
    assert board.state.winner == "p2"
