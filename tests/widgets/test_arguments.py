"""What the boards, lessons and charts take from people and programs, and how they refuse the rest."""

import numpy as np
import pandas as pd
import pytest
from files import FIXTURES, fixture

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.storage.saves import saved_games
from forsale_widgets.boards.screen import Drawer

RECORD = fixture("forsale-duel.txt")


@pytest.mark.parametrize("whole", [np.uint16, np.float64, lambda n: pd.Series([n])[0]])
def test_any_whole_number_is_as_good_as_an_int(whole):
    assert fw.board(RECORD, at=whole(27)).table.scene == fw.board(RECORD, at=27).table.scene
    for call in fw.board, fw.companion, fw.guided_game:
        assert call("forsale-solo", seed=whole(7)).record == call("forsale-solo", seed=7).record
    assert fw.quiz("forsale-solo", seed=whole(7)).rules == fw.quiz("forsale-solo", seed=7).rules
    assert fw.lesson("Base.Bid", seed=whole(7)).summary() == fw.lesson("base.bid").summary()
    assert fw.charts.bids(RECORD, width=whole(300)).to_dict() == fw.charts.bids(RECORD, width=300).to_dict()


@pytest.mark.parametrize("seed", [0, -5, 2**32, 10**99, "7", np.int64(7)])
def test_every_seed_that_a_record_holds_starts_a_game_that_is_saved(seed):
    board = fw.board()
    board.new_game(seed)
    assert board.record == fw.board(seed=seed).record
    board.play("low")
    assert saved_games()[0][0].open() == (board.state, int(seed))


@pytest.mark.parametrize("seed", ["monday", 2.5, True, [1], 10**100])
def test_a_bad_seed_leaves_the_game_as_it_was_and_saving_goes_on(seed):
    board = fw.board(seed=1)
    board.play("low")
    before = board.record
    with pytest.raises(ff.OptionError, match="seed cannot be"):
        board.new_game(seed)
    assert board.record == before
    board.play("low")
    assert [saved.open() for saved in saved_games()[0]] == [(board.state, 1)]


def test_the_settings_keep_a_long_seed_and_refuse_a_bad_one():
    board = fw.board(seed=10**20)
    board.toolbar.toggles[Drawer.SETTINGS].value = True
    settings, before = board.drawers[Drawer.SETTINGS], board.record
    settings.seed.value = str(10**20)
    settings.start.click()
    assert board.record == before
    settings.seed.value = "monday"
    settings.start.click()
    assert ('seed cannot be the text "monday"' in board.alert, board.record) == (True, before)


@pytest.mark.parametrize("seats", [("Person", "STEADY", "random", "person"), ["person", "steady", "random", "person"]])
@pytest.mark.parametrize("container", [iter, np.array, pd.Series])
def test_seats_come_in_any_sequence_and_case(seats, container):
    board = fw.board("ForSale-Base", seats=container(seats), seed=1)
    assert list(board.model.line.session.seats.values()) == ["person", "steady", "random", "person"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fw.board(RECORD, at="27"), 'at cannot be the text "27"'),
        (lambda: fw.board(RECORD, at=2.5), "at cannot be 2.5"),
        (lambda: fw.board("forsale-solo", opponent="nobody"), 'no opponent "nobody"'),
        (lambda: fw.board("forsale-base", seats=["person", "steady"]), "^seats cannot be .* 3, 4, 5 or 6 entries"),
        (lambda: fw.board("forsale-duel", seats={"person", "steady"}), "seat order"),
        (lambda: fw.board(7), "A game is needed here"),
        (lambda: fw.companion(own_dice="no"), "own_dice cannot be"),
        (lambda: fw.charts.save("chart", "a.svg"), "chart cannot be"),
        (lambda: fw.charts.save(fw.charts.bids(RECORD), None), "path cannot be"),
    ],
)
def test_a_bad_argument_is_named(call, message):
    with pytest.raises(ff.GameError, match=message):
        call()


def test_every_call_takes_a_game_in_the_same_forms(tmp_path, monkeypatch):
    state = ff.read_record(RECORD)
    for game in state, RECORD, RECORD.encode(), FIXTURES / "forsale-duel.txt", f"Look:\n```\n{RECORD}```\nThanks":
        assert fw.board(game).state == state
        assert ff.tables.bids(game).equals(ff.tables.bids(state))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game 1.txt").write_text(RECORD)
    assert fw.board("game 1.txt").state == state
    assert fw.board("```GAME forsale-duel```").state.game == "forsale-duel"


def test_a_companions_own_default_gives_way_in_any_spelling():
    assert fw.companion(Production="KIT", own_dice=np.True_).state.options.production == "kit"


def test_the_chart_of_progress_takes_the_historys_results():
    board = fw.board(seed=1)
    while board.state.to_move:
        board.play(board.state.legal_moves()[-1])
    assert "of 1 game" in fw.charts.progress(fw.history().results).description
