"""Hint, the tutor, Review and My mistakes say the same of a move, in words that are true of its position."""

import math
import random
import re
from functools import partial
from pathlib import Path

import pytest
from clicking import click_on
from files import played

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.coach import report
from forsale_furnace.coach.hints import hint
from forsale_furnace.coach.judging import is_out_of_reach, is_serious
from forsale_furnace.coach.reviews import judged_moves
from forsale_furnace.rules.narration import move_in_words
from forsale_furnace.rules.wording import times

HERE = Path(__file__).parent
NOTATION = re.compile(r"\b(convert \d|bid \d on|play \d|use [CS]\d|“(high|middle|low|done|pass)”|against (high|low))")


def hinted(board):
    board.toolbar.hint.click()
    board.background.wait()
    return board.table.choices


def test_a_duel_that_is_all_but_won_has_one_piece_of_advice():
    board = fw.board(HERE / "settled-duel.txt")
    rows, plies = ff.evaluate(board.state), len(board.state.history)
    assert (rows.move[0], rows.settled[0], rows.mix.isna().all()) == ("play 16", True, True)
    assert hinted(board).lines[0].startswith("Playing the 16") and not re.search(
        r"[Pp]lay( it)? \d+%", board.table.html
    )
    board.model.coach.drop_advice()
    board.model.coach.tutor = True
    for key in "hand:p1:28", "button:insist":
        assert len(board.state.history) == plies
        board.table.click(key)
        board.background.wait()
    made = ff.review(board.state).set_index("ply").loc[plies]
    assert (made.move, made.best, made.mistake) == ("play 28", "play 16", True)


def duel(seed):
    return ff.read_record(ff.simulation("forsale-duel", ["steady", "random"], 1, seed).record(0))


def games():
    yield pytest.param(lambda: ff.read_record((HERE / "starred-mistake.txt").read_text()), id="starred-mistake")
    yield pytest.param(lambda: played("forsale-solo"), id="solo")
    yield pytest.param(lambda: played("furnace-solo", moves=48, capitalists="none"), id="furnace")
    for seed in range(8):
        yield pytest.param(partial(duel, seed), id=f"duel-{seed}")


@pytest.mark.parametrize("game", list(games()))
def test_a_review_is_made_of_the_hints_own_verdicts(game):
    state = game()
    positions = state.positions()
    for made in judged_moves(state):
        rows = hint(positions[made.ply])
        best, own = rows[0], next(row for row in rows if str(row.move) == made.move)
        assert (made.best, made.win_chance, made.why) == (str(best.move), best.win_chance, own.why)
        assert not (own.equal and made.mistake) and (made.mistake or not is_serious(best, own))
        assert all(row.equal for row in rows if row.mix > 0) and not any(row.mix > best.mix for row in rows)
        assert not any("spend your lowest" in row.why for row in rows[1:])
        said = [report.heading(made), report.reason(state, made), *(row.why for row in rows)]
        assert not NOTATION.search(" ".join(said))


def test_my_mistakes_sets_every_mistake_of_the_review():
    state = click_on(fw.board("forsale-base", seed=3), random.Random(1)).state
    review, panel, plies = ff.review(state), fw.mistakes(), []
    panel.background.wait()
    while panel.table.choices.buttons["another"].caption == "Another one":
        plies.append(len(panel.puzzle.view.history))
        panel.table.click("button:another")
        panel.background.wait()
    assert sorted(plies) == review.ply[review.mistake & (review.seat == "p1")].tolist() != []


def test_a_chance_names_whose_play_it_assumes_and_only_a_game_out_of_reach_is_called_decided():
    first = hinted(fw.board("furnace-solo", seed=1, level="apprentice"))
    assert "goes by the lead" in first.note and "if the expert played on" in first.note
    assert "decided" not in first.note and all(
        re.match(r"[^.]*% to win[^.]*\.\d with expert play", s) for s in first.lines
    )
    assert ">99% to win" in first.lines[0] and not any("100% to win" in line for line in first.lines)
    last = played("forsale-solo").positions()[-3]
    assert is_out_of_reach(last) and "The game is decided" in hinted(fw.board(last)).note


@pytest.mark.parametrize("game", ["forsale-solo", "forsale-duel", "forsale-base"])
def test_no_play_and_no_luck_turns_a_game_that_is_out_of_reach(game):
    ends = (played(game, seed) for seed in range(30))
    decided = [s for end in ends for s in end.positions() if s.to_move in s.deciders and is_out_of_reach(s)]
    assert len(decided) > 10
    for state in decided[:: math.ceil(len(decided) / 20)]:
        winners = ff.simulate(state, ["random"] * len(state.deciders), 20).winner
        assert (winners == state.to_move).nunique() == 1


def test_a_trade_is_promised_only_to_a_player_who_can_pay_for_it():
    seen = set()
    for seed in range(4):
        for state in (s for s in played("furnace-solo", seed).positions() if s.awaits == "bid"):
            for row in hint(state) if len(state.discs("player")) == 1 else ():
                disc, slot = row.move.numbers
                effect = state.deck[state.row[slot - 1].card].compensation
                if "trade" in row.why:
                    paid_for = state.player.stock.pays_for(effect.takes)
                    limit = disc + (state.player.capitalist == "bonus")
                    seen.add(min(paid_for, 1))
                    assert ("cannot pay" in row.why) == (paid_for == 0)
                    assert "may trade" not in row.why or f" {times(min(paid_for, limit))}." in row.why
    assert seen == {0, 1}


@pytest.mark.parametrize("game", ["forsale-solo", "forsale-duel", "furnace-solo"])
def test_each_move_has_words_of_its_own(game):
    for state in (s for seed in range(5) for s in played(game, seed).positions() if s.to_move in s.deciders):
        phrases = [move_in_words(state, move) for move in state.legal_moves()]
        assert len(set(phrases)) == len(phrases) and all(re.match(r"(not )?[a-z]+ing\b", each) for each in phrases)
        for move, phrase in zip(state.legal_moves(), phrases, strict=True):
            cards = [
                event.card for event in state.play(move).events if event.kind in ("buy", "place", "convert", "sale")
            ]
            assert not cards or move.verb in ("use", "rerun", "done", "upgrade") or phrase.endswith(f" {cards[0]}")
