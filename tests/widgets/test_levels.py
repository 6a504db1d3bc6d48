"""The head start, and the levels on the boards and in the history."""

import random

import pytest
from beside_box import entered, real_game
from clicking import click_on, drawer

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.rules.levels import LEVELS, next_level
from forsale_furnace.storage.disk import data_folder
from forsale_furnace.storage.saves import saved_games
from forsale_widgets.boards.screen import Drawer


def with_options(state, **options):
    again = ff.new_game(state.game, **state.options.named() | options)
    for turn in state.history:
        again = again.play(turn.move)
    return again


@pytest.mark.parametrize(("money", "player", "automa"), [(60, 60, 0), (-15, 0, 15)])
def test_a_head_start_counts_in_the_score_and_is_no_income(money, player, automa):
    plain = real_game("furnace-plain")
    state = with_options(plain, **{"head-start": money})
    assert state.scores == {"player": plain.scores["player"] + player, "automa": plain.scores["automa"] + automa}
    assert ff.read_record(ff.write_record(state)) == state
    rounds = ff.tables.rounds(state)
    assert rounds.income.equals(ff.tables.rounds(plain).income) and rounds.score.tolist()[-2:] == [
        *state.scores.values()
    ]
    assert ff.tables.flows(state).query("step == 'start' and goods == 'money'").gained.tolist() == [abs(money)]


def test_the_flows_do_not_take_a_head_start_for_sales():
    plain = real_game("furnace-plain")
    charts = (fw.charts.flows(with_options(plain, **{"head-start": money})).to_dict() for money in (0, 25, -28))
    assert next(charts) == next(charts) == fw.charts.flows(plain).to_dict() == next(charts)


@pytest.mark.parametrize(("typed", "money"), [("-15", -15), ("−15", -15), ("+25", 25), ("= -5", -5), ("-0", 0)])
def test_a_head_start_is_read_as_people_type_it(typed, money):
    assert ff.read_record(f"game furnace-solo\nset head start {typed}").options.head_start == money


def test_a_head_start_has_a_limit():
    with pytest.raises(ff.OptionError, match=r"furnace\.setup.*-60 to 60"):
        ff.new_game("furnace-solo", head_start=61)


@pytest.mark.parametrize(("money", "step"), [(25, "Take 25 money"), (-28, "Give the automa 28 money")])
def test_at_a_real_table_the_money_entered_is_the_whole_score(money, step):
    plain, said = real_game("furnace-plain", at_table=True), []
    real = with_options(plain, **{"head-start": money})
    board = entered(real, each=lambda board: said.extend([*board.table.choices.lines, board.table.choices.note]))
    assert board.state.scores == {"player": plain.scores["player"], "automa": plain.scores["automa"] + max(0, -money)}
    assert any(words.startswith(step) for words in said)


def test_a_level_is_chosen_by_name_or_in_the_settings():
    board = fw.board("furnace-solo", level="Clerk", capitalists="none")
    assert board.table.scene.remark.startswith("Clerk") and board.state.options.head_start == 25
    settings = drawer(board, Drawer.SETTINGS)
    assert settings.level.value == "clerk" and all(bot in settings.rates.value for bot in ("seasoned", "expert"))
    settings.options["head-start"].value = 7
    assert (settings.level.value, settings.rates.value) == ("", "")
    settings.level.value = "tycoon"
    settings.start.click()
    assert (board.state.options.head_start, board.state.options.capitalists, board.alert) == (-28, "none", "")
    assert fw.companion("forsale-solo", level="mogul").state.options.coins == 5


def test_a_level_that_sets_two_options_is_reached_from_any_house_rules():
    board = fw.board("forsale-solo", coins=3, opening_bid=9)
    settings = drawer(board, Drawer.SETTINGS)
    settings.level.value = "agent"
    assert settings.level.value == "agent"
    settings.start.click()
    assert (board.state.options.coins, board.state.options.opening_bid) == (12, 3)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: fw.board("furnace-solo", level="clark"), 'Did you mean "clerk"'),
        (lambda: fw.board("forsale-duel", level="clerk"), "no level for forsale-duel"),
        (lambda: fw.board("furnace-solo", level="clerk", head_start=3), "set twice"),
        (lambda: fw.board(ff.new_game("furnace-solo"), level="clerk"), "keeps its own options"),
    ],
)
def test_a_bad_level_says_why(call, cause):
    with pytest.raises(ff.GameError, match=cause):
        call()


def test_only_a_run_at_one_level_leads_to_another():
    easiest, second, *_, hardest = LEVELS["furnace-solo"]
    assert next_level([(easiest, True)] * 3 + [(second, False)]) == second
    assert next_level([(second, False)] * 3) == easiest
    runs = [(easiest, False)] * 3, [(hardest, True)] * 3, [(None, True)] * 3, [(second, True)] * 2, []
    mixed = [(second, True), (second, False), (second, True)], [(second, True), (second, True), (easiest, True)]
    assert not any(map(next_level, (*runs, *mixed)))


def test_after_three_losses_the_board_and_the_history_suggest_an_easier_level():
    for seed in range(3):
        board = click_on(fw.board("forsale-solo", seed=seed, level="broker", bid_floor=1), random.Random(1))
        assert board.state.winner == "dummy" and bool(board.model.line.offer) == (seed == 2)
    assert "not won your last 3 games of For Sale solo as Broker. Agent (12 coins)" in board.model.line.offer.words
    history = fw.history()
    assert [result["level"] for result in history.results] == ["broker"] * 3
    assert history.table.choices.lines == [board.model.line.offer.words]
    board.table.click("offer:accept")
    history.table.click("button:level:forsale-solo")
    for new in board, history.board:
        assert (new.state.options.coins, new.state.options.bid_floor, new.state.round) == (12, 1, 1)
    click_on(history.board, random.Random(1))
    assert not fw.history().table.choices.lines and len(fw.history().results) == 4


def test_a_record_from_before_the_levels_is_the_published_game():
    (folder := data_folder() / "games").mkdir(parents=True)
    (folder / "old.txt").write_text("game furnace-solo\n# set head-start 45\nset deck standard-1\nstartups S1 S2\n")
    (folder / "typed.txt").write_text("game furnace-solo\n  Set Head Start: 45  # easy\n")
    assert {saved.path.stem: saved.level.key for saved in saved_games()[0]} == {"old": "owner", "typed": "apprentice"}
