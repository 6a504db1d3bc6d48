"""The Furnace coach on decks unlike the one that its model was fitted on."""

import random
import re

import pytest
from files import FIXTURES, played
from furnace_decks import random_options, with_effects, without_sales

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.cli import main
from forsale_furnace.coach.furnace.limits import limits
from forsale_furnace.coach.judging import caution
from forsale_furnace.rules.event import Goods
from forsale_furnace.studies.furnace.what_if import other_deck
from forsale_widgets.boards.model import Drawer

FAR = "far from the one"


def decisions(end):
    return [state for state in end.positions() if state.to_move == "player"]


@pytest.mark.parametrize("seed", range(12))
def test_no_game_passes_the_limits_of_its_positions(seed):
    options = random_options(random.Random(seed))
    end = ff.read_record(ff.simulation("furnace-solo", "steady", 1, seed, **options).record(0))
    for state in decisions(end)[:: 3 if len(end.deck.cards) < 99 else 30]:
        allowed = limits(state)
        for seat, reach in zip(end.seats, allowed, strict=False):
            assert end.scores[seat] - state.scores[seat] <= (reach.money if state.round < 4 else reach.mean_money)
            assert len(end.firm(seat).cards) - len(state.firm(seat).cards) <= reach.cards
        assert allowed.chance(0.5) in (0.5, end.winner == "player")


def test_without_sales_no_hint_promises_money():
    end = played("furnace-solo", deck=without_sales())
    for state in decisions(end)[2::9]:
        hint = ff.evaluate(state)
        assert set(hint.margin) == {0}
        assert not re.search(r"about \d", " ".join(hint.why))
        assert [FAR in why for why in hint.why] == [state.round < 4] + [False] * (len(hint) - 1)


def test_a_lead_in_cards_that_cannot_be_made_up_decides_a_game_without_money():
    state = next(s for s in decisions(played("furnace-solo", deck=without_sales())) if s.round == 3 and not s.row)
    behind = state.with_firm("player", cards=state.player.cards[:1], upgraded=frozenset())
    assert len(behind.automa.cards) > 1 + 5
    assert set(ff.evaluate(behind).win_chance) == {0}


def test_the_expected_lead_allows_for_a_sale_that_may_never_be_dealt():
    state = decisions(played("furnace-solo", deck=without_sales(but=["C06"]), capitalists="none"))[3]
    assert "C06" not in state.dealt
    # It earns 10 a round at most, and the 30 undealt companies come up six at a time.
    assert ff.evaluate(state).margin.abs().max() <= 10 * (6 + 12 + 18) / 30


def test_a_sale_that_the_player_can_never_pay_for_counts_for_nothing():
    deck = with_effects(lambda effect: effect._replace(takes=Goods(oil=99, iron=99)) if effect.is_sale else effect)
    assert ff.evaluate(decisions(played("furnace-solo", deck=deck, capitalists="none"))[3]).margin.max() <= 0


def test_only_a_far_deck_gets_a_caution():
    doubled = with_effects(lambda effect: effect._replace(gives=effect.gives * 2) if effect.is_extraction else effect)
    decks = "standard-1", other_deck(), FIXTURES / "deck.csv", doubled, without_sales()
    assert [FAR in caution(ff.new_game("furnace-solo", deck=deck)) for deck in decks] == [False] * 3 + [True] * 2


def test_the_board_the_review_and_the_command_give_the_caution(tmp_path, capsys):
    state = decisions(played("furnace-solo", deck=without_sales()))[2]
    board = fw.board(state)
    board.toolbar.hint.click()
    board.background.wait()
    assert " ".join(board.table.choices.lines).count(FAR) == 1
    board.toolbar.toggles[Drawer.REVIEW].value = True
    board.background.wait()
    assert FAR in board.drawers[Drawer.REVIEW].verdict.value
    assert FAR in ff.review(state).why[0]
    (tmp_path / "game.txt").write_text(ff.write_record(state))
    assert main(["review", str(tmp_path / "game.txt")]) == 0
    assert FAR in capsys.readouterr().out
