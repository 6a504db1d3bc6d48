"""The explorers of For Sale, and the ladder, answer at every end of every control."""

import io
from pathlib import Path

import nbformat
import pandas as pd
import pytest

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.analysis import intervals

NAMES = [
    *("dummy_bid", "purchase_cost", "solo_difficulty", "property_value"),
    *("discarded_cheque", "opener_edge", "refund_rounding"),
]


def settings(control):
    if hasattr(control, "min"):
        return [control.min, control.max]
    return [option[1] if isinstance(option, tuple) else option for option in control.options]


@pytest.mark.parametrize("name", NAMES)
def test_every_setting_gives_an_answer(explore, name):
    explorer = explore(name, games=200)
    explorer.chart.to_dict()  # checked against Vega-Lite's schema
    assert len(pd.read_csv(io.BytesIO(explorer.file("csv")))) == len(explorer.table) > 0
    for key, control in explorer.controls.items():
        usual = control.value
        for value in [] if key in ("games", "seed") else settings(control):
            if value not in ("expert", usual):
                before = explorer.sentence
                control.value = value
                assert explorer.alert == "" and explorer.sentence != before and "nan" not in explorer.sentence
        control.value = usual


@pytest.mark.parametrize("name", NAMES)
def test_two_games_are_enough_to_draw(explore, name):
    explorer = explore(name, games=2)
    assert explorer.file("svg").startswith(b"<svg") and "nan" not in explorer.sentence


def test_habits_with_too_few_games_for_a_curve_still_save(explore):
    assert explore("expert_habits", "forsale-duel", games=2).file("png").startswith(b"\x89PNG")


def test_an_explorers_games_are_those_of_simulate(explore):
    wins = (ff.simulate("forsale-solo", "steady", games=300, seed=8, coins=11).winner == "player").sum()
    for name in "dummy_bid", "solo_difficulty":
        assert f"{intervals.win_rate(wins, 300):.1%}" in explore(name, coins=11, games=300, seed=8).sentence


def test_the_opening_bid_rises_with_the_floor(explore):
    explorer = explore("dummy_bid", opening_bid=0, games=200)
    explorer.controls["bid_floor"].value = 1
    assert (explorer.alert, explorer.value("opening_bid"), explorer.table.bid[0]) == ("", 1, 1)


def test_a_player_without_coins_has_no_choice_to_price(explore):
    assert "fewer than two" in explore("purchase_cost", coins=0, bid_floor=1, games=200).sentence


def test_the_expert_with_half_the_coins_does_about_as_well_as_steady(explore):
    rates = explore("solo_difficulty").table.set_index(["option", "bot", "value"]).win_rate["coins"]
    assert rates["expert", 8] == pytest.approx(rates["steady", 16], abs=0.06)


def test_recorded_games_show_only_under_their_own_options(explore):
    table = explore("solo_difficulty", coins=13, opening_bid=5, games=200).table
    assert table[table.bot == "expert"][["option", "value"]].values.tolist() == [["coins", 16]]


def steady(view):
    return ff.bot("steady").choose(view)


@pytest.mark.parametrize("game", ["forsale-solo", "forsale-duel", "forsale-base", "furnace-solo"])
def test_a_copy_of_steady_stands_level_with_it(explore, game):
    ladder = explore("ladder", steady, game=game, games=7)
    rows = ladder.table.set_index("bot")
    assert rows.win_rate["steady 2"] == rows.win_rate["steady"]
    assert rows.loc["steady 2", ["games", "gain_low", "gain_high"]].tolist() == [
        7 * len(ff.new_game(game).deciders),
        0,
        0,
    ]
    assert rows.gain["random"] < 0
    ladder.chart.to_dict()


def test_the_ladders_expert_is_recorded_or_fresh(explore):
    ladder = explore("ladder", games=12)
    assert ladder.table.loc[0, ["bot", "source"]].tolist() == ["expert", "recorded"]
    ladder.controls["expert"].value = "fresh"
    assert ladder.table.set_index("bot").loc["expert", ["games", "source"]].tolist() == [3, "fresh"]
    assert "No games of the expert are recorded" in explore("ladder", games=12, coins=13).sentence


def test_a_bots_name_stays_text(explore):
    def bot(view):
        return view.legal_moves()[0]

    bot.__name__ = '=1+1 <img src="x"> {games}'
    ladder = explore("ladder", bot, games=2)
    assert b"'=1+1" in ladder.file("csv")
    assert b'<img src="x"' not in ladder.file("svg") and '<img src="x"' not in ladder.still()
    assert bot.__name__ in ladder.sentence


def test_a_failing_bot_loses_its_games_and_the_ladder_says_why(explore):
    ladder = explore("ladder", {"mine": lambda view: "high" if view.phase == "buying" else steady(view)}, games=5)
    row = ladder.table.set_index("bot").loc["mine"]
    assert (row.faults, row.win_rate) == (5, 0) and ff.read_record(row.record).phase == "buying"
    assert "mine lost 5 of its games by faults" in ladder.sentence and "solo.afford" in ladder.sentence
    assert "nan" not in ladder.sentence and ladder.chart.title["text"] == ["mine loses games by faults"]
    assert ladder.file("png").startswith(b"\x89PNG")


@pytest.mark.parametrize("bots", [[steady] * 21, [[steady] * 21], [dict.fromkeys(range(20), steady), steady]])
def test_a_ladder_holds_twenty_bots_however_they_are_given(bots):
    with pytest.raises(ff.OptionError, match="cannot hold 21 bots"):
        fw.explore.ladder(*bots)


def test_a_rung_of_the_ladder_is_a_tournament_against_steady(explore):
    def first(view):
        return view.legal_moves()[0]

    columns = ["games", "win_rate", "win_low", "win_high", "faults"]
    rung = explore("ladder", first, game="forsale-duel", games=30, seed=4).table.set_index("bot").loc["first", columns]
    standings = ff.tournament("forsale-duel", [first, "steady"], games=30, seed=4).set_index("bot")
    assert rung.tolist() == standings.loc["first", columns].tolist()


def test_each_of_the_notebooks_bots_improves_on_the_last(explore):
    cells = nbformat.read(Path(__file__).parents[3] / "notebooks" / "23-write-a-bot.ipynb", as_version=4).cells
    bots = {}
    exec("\n".join(cell.source for cell in cells[:18] if cell.source.startswith("def ")), bots)
    table = explore("ladder", bots["miser"], bots["shopper"], bots["counter"], games=120, seed=2).table
    assert table.bot[table.source == "fresh"].tolist() == [
        "seasoned",
        "counter",
        "steady",
        "shopper",
        "miser",
        "random",
    ]


def test_the_notebooks_learner_clearly_beats_steady():
    """In the saved table, to which nbval holds a fresh run."""
    cells = nbformat.read(Path(__file__).parents[3] / "notebooks" / "23-write-a-bot.ipynb", as_version=4).cells
    [table] = [cell.outputs[-1].data["text/plain"] for cell in cells if cell.source.startswith("stages = ")]
    (_, _, _, learner_low, _), (name, _, _, _, steady_high) = map(str.split, table.splitlines()[-2:])
    assert name == "steady" and float(learner_low) > float(steady_high)


def test_a_long_run_moves_its_bar_too_seldom_to_flood_the_connection():
    ladder, moves = fw.explore.ladder(games=50), []
    ladder._bar.observe(moves.append, "value")
    with ladder.waiting_for("Your bot") as progress:
        for done in range(1, 5001):
            progress(done, 5000)
    assert len(moves) <= 101 and ladder._bar.value == ladder._bar.max


def test_a_guests_games_move_the_bar_as_seldom():
    design, moves = fw.explore.variant("forsale-solo", bot=lambda view: view.legal_moves()[0], games=400), []
    design._bar.observe(moves.append, "value")
    for game in range(400):
        design.player.seated(str(game))
    assert 100 <= len(moves) <= 101 and design._bar.value == design._bar.max


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("dummy_bid", {"coin": 9}, 'Did you mean "coins"'),
        ("purchase_cost", {"opening_bid": 0, "bid_floor": 1}, "below the bid-floor"),
        ("opener_edge", {"refund": "sideways"}, "refund cannot be"),
    ],
)
def test_bad_options_are_named(explore, name, options, message):
    with pytest.raises(ff.OptionError, match=message):
        explore(name, **options)
