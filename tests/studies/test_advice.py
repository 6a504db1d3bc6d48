"""The advice of "Playing well": its players, its experiments and its explorers."""

import random
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import forsale_furnace as ff
from forsale_furnace.rules.furnace.pieces import FurnaceOptions
from forsale_furnace.rules.levels import LEVELS
from forsale_furnace.studies import habits, puzzles, trials
from forsale_furnace.studies.forsale import duel, duel_ending, solo
from forsale_furnace.studies.furnace import advice as furnace
from forsale_furnace.studies.furnace import starving
from forsale_furnace.studies.results import RULES_OF_THUMB, level_rates, read_results
from forsale_widgets.table.choices import Choice


def recorded(table):
    return pd.DataFrame(read_results(RULES_OF_THUMB, table))


@pytest.mark.parametrize("step", list(furnace.ADVICE.steps()), ids=lambda step: step.tip.key)
def test_the_kernel_plays_the_readable_players_games(step):
    readable = ff.simulate("furnace-solo", furnace.player(step.followed), games=20, seed=5)
    fast = furnace.play(FurnaceOptions(), step.followed, 20, 5)
    assert fast.scores.tolist() == readable[["score_player", "score_automa"]].values.tolist()
    assert (fast.winner == 0).tolist() == (readable.winner == "player").tolist()


def test_the_furnace_card_with_nothing_dropped_is_seasoned():
    played = ff.simulate("furnace-solo", "seasoned", games=500, seed=5)
    assert furnace.play(FurnaceOptions(), frozenset(), 500, 5).scores[:, 0].tolist() == played.score_player.tolist()


@pytest.mark.parametrize("advice", [solo.ADVICE, duel.ADVICE], ids=["solo", "duel"])
def test_the_for_sale_advice_leads_to_seasoned(advice):
    rivals = ["steady"] * (advice is duel.ADVICE)
    ends = (ff.simulate(advice.game, [bot, *rivals], 40) for bot in (advice.player(advice.learned), ff.bot("seasoned")))
    assert next(ends).equals(next(ends))


def test_the_kernel_bids_against_the_automa_as_the_readable_player_does():
    def player(view):
        return starving.best_bid(view, 0.5) if view.awaits == "bid" else ff.bot("steady").choose(view)

    readable = ff.simulate("furnace-solo", player, games=12, seed=5)[["score_player", "score_automa"]]
    assert starving.play(FurnaceOptions(), 0.5, 12, 5).scores.tolist() == readable.values.tolist()


@pytest.mark.parametrize(
    ("deal", "move"),
    [("3 9 29", "high"), ("3 27 29", "middle"), ("3 9 28", "low")],
)
def test_the_solo_player_buys_as_the_advice_says(deal, move):
    view = ff.new_game("forsale-solo").play(f"deal {deal}")
    assert str(solo.player(solo.ADVICE.learned)(view, random.Random(0))) == move


@pytest.mark.parametrize(("high_bid", "move"), [(1, "bid 2"), (6, "bid 8"), (8, "bid 9"), (9, "pass")])
def test_the_duel_player_bids_as_the_advice_says(high_bid, move):
    view = ff.new_game("forsale-duel").play("deal 10 30").play(f"bid {high_bid}")  # a limit of 20/4 + 12/3
    assert str(duel.player(duel.ADVICE.learned)(view, random.Random(0))) == move


@pytest.mark.parametrize("name", trials.STUDIES)
def test_every_rule_gains_and_no_trap_or_dropped_principle_does(name):
    advice, table = trials.STUDIES[name], recorded(name)
    assert set(table.tip) == {step.tip.key for step in advice.steps()}
    assert (table[table.kind == "rule"].groupby("tip").lead_gain_low.max() > 0).all()
    assert (table[table.kind.isin(["trap", "dropped"])].groupby("tip").lead_gain_high.min() < 0).all()


def test_bidding_against_the_automa_costs_it_more_than_it_costs_you():
    for table in starving.with_steady_production(5000, 7), recorded("starving"):
        both = table.set_index("weight").loc[0.5]
        assert both.automa_change_high < 0 < both.lead_gain_low


@pytest.mark.parametrize("game", LEVELS)
def test_the_levels_run_from_even_for_steady_to_even_for_the_expert(explore, game):
    rates = pd.DataFrame(row for level in LEVELS[game] for row in level_rates(level))
    by_bot = rates.pivot(index="level", columns="bot", values="win_rate").loc[[level.key for level in LEVELS[game]]]
    assert 5 <= len(by_bot) <= 7 and sum(level.is_published for level in LEVELS[game]) == 1
    for bot in "steady", "seasoned", "expert":
        assert by_bot[bot].is_monotonic_decreasing and (by_bot[bot] - 0.5).abs().min() < 0.05
    assert abs(by_bot["expert"].iloc[-1] - 0.5) < 0.05 and by_bot["steady"].iloc[0] > 0.45
    fresh = explore("levels", game, games=2000).table.set_index(["level", "bot"]).value
    assert (fresh - rates.set_index(["level", "bot"]).win_rate).abs().max() < 0.04


def test_the_furnace_card_wins_three_in_ten_games_that_it_was_not_tuned_on():
    assert (ff.simulate("furnace-solo", "seasoned", 5000, seed=2002).winner == "player").mean() > 0.3
    assert recorded("furnace-bids").low.item() > 0.45


def test_an_endings_best_mix_leaves_the_rival_no_better_card():
    found = duel_ending.needing_a_mix(3)
    low, high = found.against(found.best_mix)
    assert low == pytest.approx(high) and 0 < found.best_mix < 1
    assert all(found.against(often).min() <= low + 1e-9 for often in np.linspace(0, 1, 21))
    coach = ff.evaluate(found.state).set_index("move").loc[f"play {found.state.holdings[0].hand[1]}"]
    assert (coach.mix, coach.win_chance) == pytest.approx((found.best_mix, low), abs=0.005)


def test_means_count_games_and_not_moves():
    once = pd.DataFrame({"game": [0, 1, 2, 3], "x": 0, "price": [1, 2, 4, 5]})
    alone, repeated = (habits.means(moves, "price", "x").iloc[0] for moves in (once, pd.concat([once] * 9)))
    assert (repeated.value, repeated.low, repeated.moves) == pytest.approx((3, alone.low, 36))


@pytest.mark.parametrize("game", puzzles.SEARCHES)
def test_a_puzzle_is_judged_by_the_coach(explore, game):
    panel = explore("puzzles", game, seed=2)
    view, verdicts = panel.puzzle
    assert puzzles.is_clear(verdicts) and verdicts[0].move != ff.bot("steady").choose(view)
    panel._clicked(Choice(verdicts[-1].move, ""))
    assert "Not quite" in panel.table.choices.lines[0]
    panel._clicked(Choice(verdicts[0].move, ""))
    assert (panel.table.choices.prompt, panel.first_tries) == ("Right!", [False])


def test_a_puzzle_loads_neither_pandas_nor_altair():
    script = "import sys, forsale_widgets as fw; fw.explore.puzzles(); print({'pandas', 'altair'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


@pytest.mark.parametrize(
    ("name", "args"),
    [("expert_habits", [game]) for game in ("forsale-solo", "forsale-duel")]
    + [("rules_of_thumb", [study]) for study in trials.STUDIES]
    + [("starving", []), ("expert_habits", ["furnace-solo"])],
)
def test_a_tiny_fresh_sample_draws(explore, name, args):
    explorer = explore(name, *args, games=2)
    if "source" in explorer.controls:
        assert "recorded" in explorer.sentence
        explorer.controls["seed"].value = 2
    explorer.chart.to_dict()  # checked against Vega-Lite's schema
    assert "fresh" in explorer.sentence and "recorded" not in explorer.sentence and "nan" not in explorer.sentence
    assert explorer.file("svg").startswith(b"<svg")


def test_the_mix_follows_its_slider(explore):
    mix = explore("duel_mix")
    mix.often.value = 0
    assert f"you win {mix.ending.chances[0].min():.0%} of such games" in mix.sentence
    first = mix.ending
    mix.another()
    assert mix.ending.state != first.state
