"""The designer, the exercises, a user's bot in the explorers, and playing a board's position out."""

import html
import random
import re

import ipywidgets
import pandas as pd
import pytest
from clicking import click_on, drawer

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.art.furnace.faces import in_brief
from forsale_furnace.rules.furnace.deck import standard_deck
from forsale_furnace.storage.decks import deck_file
from forsale_furnace.storage.own_deck import kept_deck
from forsale_widgets.boards.screen import Drawer
from forsale_widgets.boards.views import charts as charts_drawer
from forsale_widgets.explorers.exercises import TASKS, read_answer

FURNACE = ["automa_income", "automa_flows", "equal_resources", "devil_cards", "disc_fates", "capitalists", "rulings"]
FOR_SALE = ["dummy_bid", "purchase_cost", "solo_difficulty", "property_value", "opener_edge", "refund_rounding"]


def mimic(view):
    return ff.bot("steady").choose(view)


@pytest.mark.parametrize("name", [*FURNACE, *FOR_SALE, "variant"])
def test_a_guest_that_plays_as_steady_does_gets_steadys_answer(explore, monkeypatch, name):
    monkeypatch.setattr(getattr(fw.explore, name), "fewest_games", 2)
    guest, ours = (explore(name, bot=bot, games=40 if name in FURNACE else 8) for bot in (mimic, "steady"))
    guests, steadys = (each.table.replace("mimic", "steady") for each in (guest, ours))
    pd.testing.assert_frame_equal(*(t.sort_values(list(t.columns), ignore_index=True) for t in (guests, steadys)))
    assert guest.chart.to_dict()


def test_a_guest_has_a_row_among_the_scores_under_a_name_of_its_own(explore):
    def steady(view):
        return view.legal_moves()[0]

    assert "100 games against steady 2" in explore("automa_scores", bot=steady).sentence


def test_the_slider_shows_the_games_that_the_chart_rests_on(explore):
    chart, seen = explore("dummy_bid", "expert", games=3), []
    for player in "expert", "steady", "expert", "always low":
        chart.controls["player"].value = player
        seen.append((chart.controls["games"].value, chart.table.games[0]))
    assert seen == [(3, 3), (5000, 5000)] * 2


def test_a_guests_failure_is_said_and_no_stale_chart_stays(explore):
    faults = []
    chart = explore("dummy_bid", lambda view: 1 / 0 if faults else mimic(view), games=4)
    faults.append(True)
    chart.controls["seed"].value = 2
    assert "ZeroDivisionError" in chart.alert and "format 1" not in chart.alert
    assert chart.picture.layout.display == "none"
    chart.controls["player"].value = "steady"
    assert (chart.alert, chart.picture.layout.display) == ("", None)


def test_the_disputed_cards_have_an_axis_for_each_unit(explore):
    chart = explore("disputed_cards", games=200)
    panels = [set(panel.layer[1].data.label.str.partition(":")[0]) for panel in chart.chart.vconcat]
    faces = {f"Gain from {card.id}": in_brief(card) for card in chart.options.deck.cards}
    labels = chart.table.answer.replace(faces)
    assert panels == [set(labels[chart.table.unit == unit]) for unit in ("money", "pieces", "percent")]
    assert "C04 (1 oil → 4 ×2)" in panels[0]


@pytest.mark.parametrize(
    ("game", "changes"),
    [
        ("furnace-solo", {"upgrade_price": 5, "capitalists": "none"}),
        ("forsale-solo", {"bid_step": 3, "coins": 0}),
        ("forsale-duel", {"coins": 0}),
    ],
)
def test_a_design_is_compared_with_the_published_game_and_played(game, changes):
    before = len(ipywidgets.widgets.widget._instances)
    design, bots = fw.explore.variant(game, games=200), ["seasoned"] * len(ff.new_game(game).deciders)
    assert design.reset.disabled and not design.table.difference.any()
    for name, value in changes.items():
        design.controls[name].value = value
    assert design.table.equals(ff.compare(game, bots, changes, 200, 1))
    for show in "income", "flows":
        design.controls["show"].value = show
        assert (design.table.low <= design.table.difference).all() and "largest change" in design.sentence
        assert design.chart.to_dict() and b"NaN" not in design.file("svg")
    design.play.click()
    board = click_on(design.board, random.Random(1), 2)
    assert board.state.options == ff.new_game(game, **changes).options
    design.back.click()
    design.play.click()
    assert design.board is board
    while board.state.to_move:
        board.play(ff.bot("steady").choose(board.state))
    design.play.click()
    assert design.board.state.to_move
    design.reset.click()
    assert not design.table.difference.any() and design.alert == ""
    design.play.click()
    assert design.board.state.options == ff.new_game(game).options
    design.close()
    assert len(ipywidgets.widgets.widget._instances) <= before + 2


def test_a_card_is_changed_for_the_variant_alone(explore):
    design = explore("variant", games=200)
    design.card.value = "C15"
    design.edit.click()
    for key in "line:2", "number:9", "button:save":
        design.editor.table.click(key)
    deck = design.options["deck"]
    assert str(deck["C15"].upgraded[0]) == "1 token -> 9 money x2" and "card C15" in design._changes.value
    assert design.table.low[0] > 0 and design.card.value == "C15" and kept_deck().deck is None
    design.play.click()
    design.board.new_game()
    assert design.board.state.deck == deck
    design.reset.click()
    design.reset.click()  # a double click
    assert design.options["deck"] == standard_deck() and design.undo.layout.display is None
    design.undo.click()
    design.undo.click()
    assert design.options["deck"] == deck and design.undo.layout.display == "none"


def test_a_design_outlives_a_restart_and_its_deck_can_be_loaded_back(explore):
    def opened(**options):
        return explore("variant", games=20, **options)

    click_on(fw.board("furnace-solo"), random.Random(1), 1)
    designer, deck = opened(upgrade_price=4), standard_deck().with_card(standard_deck()["C01"]._replace(id="C02"))
    stale = opened(upgrade_price=4)
    designer.controls["head_start"].value = 10
    designer.upload._handle_custom_msg({}, [memoryview(deck_file(deck))])
    stale.controls["marker"].value = "after"
    assert (
        opened(upgrade_price=4).options == designer.options | {"marker": "after"} and designer.options["deck"] == deck
    )
    assert opened().options["head_start"] == 0 and kept_deck().deck is None
    (published := opened()).play.click(), designer.play.click()
    assert designer.board.model.line.offer is None and "unfinished" in published.board.model.line.offer.words


def test_options_that_clash_are_said_and_can_be_put_right(explore):
    design = explore("variant", "forsale-solo", games=200, bid_floor=1)
    design.controls["opening_bid"].value = 0
    assert "below the bid-floor" in design.alert
    design.reset.click()
    assert design.alert == "" and design.picture.layout.display is None


ANSWERS = {"devil-card": "10", "many-intervals": "84%", "last-disc": "1/2", "narrower": "20,000", "always-high": "3"}
ANSWERS |= {"beat-both": "6/15", "zero-cheque": "1 in 145", "best-mix": "0.64", "mix-worth": "49"}
ANSWERS |= {"even-game": "+12", "fair-price": "4", "unsold-coal": "7.5", "high-early": "76%"}


@pytest.mark.parametrize("name", TASKS)
def test_an_exercise_takes_the_answer_by_hand_and_explains_each_slip(explore, name):
    exercise, task = explore("exercise", name), TASKS[name]()
    exercise.typed.value = ANSWERS[name]
    assert exercise.verdict == "Right!"
    for slip, words in [*task.slips, (task.value + 3 * task.within + 2 * (not task.is_chance), task.hint)]:
        assert not exercise.check(slip) and exercise.verdict == f"Not quite. {words}"
    exercise.typed.value = "<b>no idea"
    assert "is not a number" in exercise.alert and not exercise.verdict
    assert "<details>" in exercise.still() and task.worked not in exercise.summary()


@pytest.mark.parametrize(("name", "row"), [("unsold-coal", 4), ("high-early", "high")])
def test_the_three_lines_of_a_worked_answer_find_it(explore, name, row):
    exercise, names = explore("exercise", name), {"ff": ff}
    first, second, last = html.unescape(re.search("<pre.*?>(.*)</pre>", exercise.still(), re.DOTALL)[1]).splitlines()
    exec(f"{first}\n{second}", names)
    assert eval(last, names)[row] == pytest.approx(TASKS[name]().value)


@pytest.mark.parametrize(
    "typed", ["1/4", " 25 % ", ".25", "0,25", "25", "１／４", "1 in 4", "about 25 percent", "¼", "1 time in 4"]
)
def test_a_chance_is_read_as_people_type_it(typed):
    assert read_answer(typed, is_chance=True) == 0.25


def test_a_number_is_read_as_people_type_it():
    assert [read_answer(typed, False) for typed in ("20 000 games", "20k", "−3", "2,5")] == [20_000, 20_000, -3, 2.5]
    for typed in "1/0", "1,2,3", "nan", "9" * 5000:
        with pytest.raises(ff.GameError, match="not a number"):
            read_answer(typed, False)


def test_an_exercise_takes_answers_in_japanese():
    for typed in "4分の1", "４分の１", "約25％", "4回に1回", "25パーセント":
        assert read_answer(typed, is_chance=True) == 0.25
    assert [read_answer(typed, False) for typed in ("2万", "２万ゲーム", "3枚です。", "ー3")] == [20_000, 20_000, 3, -3]
    both = fw.explore.exercise("beat-both")
    assert both.check("4割") and both.check("15分の6") and not both.check("6分の15")


def played_out(board):
    charts = drawer(board, Drawer.CHARTS)
    charts.which.label = "Play this out"
    board.background.wait()
    assert board.alert == ""
    return charts.picture.chart


def test_playing_out_follows_the_game_and_leaves_it_alone(monkeypatch):
    monkeypatch.setattr(charts_drawer, "GAMES", 20)
    board = fw.board("forsale-solo", seed=1)
    for _ in range(2):
        record, games = board.record, ff.simulate(board.state, "seasoned", 20, "1/out")
        chart = played_out(board)
        assert f"you won {(games.winner == 'player').mean():.0%} of 20 games" in chart.to_dict()["description"]
        assert chart.data.games.sum() == 20 and board.record == record
        board.play("high")
    assert "game is over" in played_out(click_on(board, random.Random(1))).description
    assert "cannot see your resources" in played_out(fw.companion()).description


def test_playing_out_knows_no_secret_and_asks_no_guest(monkeypatch, no_threads):
    monkeypatch.setattr(charts_drawer, "GAMES", 20)
    end = ff.read_record(ff.simulation("forsale-duel", ["steady"] * 2, 1).record(0))
    sale = next(state for state in end.positions() if state.awaits == "play")
    seats = [lambda view: pytest.fail("The guest was asked."), "person"]
    charts = [played_out(fw.board(sale.play(sale.legal_moves()[card]), seed=1, seats=seats)) for card in (0, -1)]
    assert charts[0].data.equals(charts[1].data) and charts[0].description == charts[1].description
