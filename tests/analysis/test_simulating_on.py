"""Games from a position, and the same games under two sets of options."""

import json

import numpy as np
import pandas as pd
import pytest

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.analysis import comparison, intervals
from forsale_furnace.cli import main
from forsale_furnace.rules.games import GAMES


def halfway(game, **options):
    bots = ["random"] * len(ff.new_game(game).deciders)
    positions = ff.read_record(ff.simulation(game, bots, 1, 5, **options).record(0)).positions()
    return positions[len(positions) // 3], ["steady"] * len(bots)


@pytest.mark.parametrize("game", GAMES)
def test_every_game_goes_on_from_the_position_with_luck_of_its_own(game, tmp_path):
    state, bots = halfway(game)
    played = ff.simulation(state, bots, 12, 1)
    ends = [ff.read_record(played.record(number)) for number in range(12)]
    assert all(end.history[: len(state.history)] == state.history and end.winner for end in ends)
    assert len(set(ends)) == 12
    assert [list(end.scores.values()) for end in ends] == played.games.filter(like="score").to_numpy().tolist()
    assert played.rounds.query("game == 3").income.tolist() == ff.tables.rounds(ends[3]).income.tolist()
    (path := tmp_path / "game.txt").write_text(record := ff.write_record(state))
    for same in record, record.encode(), path, str(path):
        assert ff.simulate(same, bots, 4, 1).equals(played.games[:4])


def test_a_start_is_played_as_its_name_is_and_an_end_stays_as_it_is():
    start = ff.new_game("forsale-solo", coins=9)
    played = ff.simulation(start, "steady", 50)
    assert played.games.equals(ff.simulate("forsale-solo", "steady", 50, coins=9))
    again = ff.simulation(played.record(0), "random", 3)
    assert {again.record(number) for number in range(3)} == {played.record(0)}


def test_a_views_secret_is_drawn_for_each_game_and_a_states_is_kept():
    end = ff.read_record(ff.simulation("forsale-duel", ["steady"] * 2, 1).record(0))
    state = next(at for at in end.positions() if (at.awaits, at.to_move) == ("play", "p2"))

    def first_cards(start):
        played = ff.simulation(start, ["steady"] * 2, 30)
        return {ff.read_record(played.record(game)).history[len(state.history) - 1].move for game in range(30)}

    assert first_cards(state) == {state.history[-1].move} and len(first_cards(state.view("p2"))) > 5


def test_a_monte_carlo_bot_plays_the_duels_second_seat():
    def rollouts(view, rng):
        def lead(move):
            games = ff.simulate(view.sample_secrets(rng).play(move), ["steady"] * 2, 1, rng.getrandbits(30))
            return (games.score_p2 - games.score_p1).mean()

        return max(view.legal_moves(), key=lead) if view.phase == "selling" else ff.bot("steady").choose(view)

    assert len(ff.simulate("forsale-duel", ["steady", rollouts], 2)) == 2


def test_a_position_refuses_options_and_a_real_table():
    with pytest.raises(ff.OptionError, match=r'own options, so "coins"'):
        ff.simulate(ff.new_game("forsale-solo"), "steady", coins=3)
    with pytest.raises(ff.OptionError, match="real table"):
        ff.simulate(ff.new_game("furnace-solo", production="table"), "steady")


@pytest.mark.parametrize(
    ("game", "changes", "options"),
    [
        ("furnace-solo", {"upgrade-price": 4, "capitalists": "none"}, {"capitalists": "player", "marker": "after"}),
        ("forsale-solo", {"Bid_Step": "2"}, {"bid_step": 3}),
        ("forsale-duel", {"coins": 5}, {}),
        ("forsale-base", {"refund": "up"}, {"players": 4}),
    ],
)
def test_a_comparison_is_the_difference_between_two_simulations(game, changes, options):
    start = ff.new_game(game, **options)
    bots, on_top = ["steady"] * len(start.deciders), {k.lower().replace("-", "_"): v for k, v in changes.items()}
    before, after = (ff.simulate(game, bots, 60, 3, **each) for each in (options, options | on_top))
    table = ff.compare(game, iter(bots), changes, 60, 3, **options).set_index("measure")
    assert list(table.index) == [f"{kind}_{seat}" for kind in ("score", "win") for seat in start.seats]
    for seat in start.seats:
        for name, interval, old, new in (
            (f"score_{seat}", intervals.mean, before[f"score_{seat}"], after[f"score_{seat}"]),
            (f"win_{seat}", intervals.change_in_rate, 1 * (before.winner == seat), 1 * (after.winner == seat)),
        ):
            assert table.loc[name].tolist() == pytest.approx([old.mean(), new.mean(), *interval(new - old)])
    assert table.difference.any()
    for width in 320, 720:
        assert fw.charts.compare(table.reset_index(), width=width).to_dict()


def test_a_fresh_seed_serves_both_halves_and_progress_counts_both():
    seen = []
    table = ff.compare("furnace-solo", "random", {}, 300, None, progress=lambda *done: seen.append(done))
    assert not table.difference.any() and (table.high > 0).tolist() == [False, False, True, True]
    assert seen == sorted(seen) and seen[-1] == (600, 600)
    assert fw.charts.compare(table).usermeta["headline"] == "Nothing changed in these games"
    few = ff.compare("forsale-duel", ["random"] * 2, {"coins": 21}, 5, 1)
    assert "too few to tell" in fw.charts.compare(few).usermeta["headline"]


def test_a_paired_interval_holds_the_true_difference_19_times_in_20():
    def row(games, seed):
        return ff.compare("forsale-solo", "steady", {"coins": 14}, games, seed).set_index("measure").loc["win_player"]

    truth = row(400_000, "truth").difference
    assert 0.9 < np.mean([(found := row(400, seed)).low <= truth <= found.high for seed in range(200)]) < 0.99


def test_a_rare_change_in_wins_has_an_interval_that_holds_it():
    def change(games, seed):
        table = ff.compare("furnace-solo", "steady", {"head_start": 1}, games, seed, cores=1)
        return table.set_index("measure").loc["win_player"]

    truth = change(20_000, "truth").difference
    assert sum(row.low < truth < row.high for row in (change(100, seed) for seed in range(30))) >= 28


def test_paired_rounds_and_flows_add_up_even_where_a_step_is_missing():
    pairs = comparison.pairs("forsale-solo", "steady", {"coins": 0, "bid_floor": 1}, {}, games=200, seed=1)
    score = pairs.outcomes().difference[0]
    assert pairs.rounds().query("seat == 'player'").difference.sum() - 16 == pytest.approx(score)
    flows = pairs.flows(resources=False).query("seat == 'player'")
    assert flows.difference @ np.where(flows.way == "paid", -1, 1) == pytest.approx(score)


@pytest.mark.parametrize(
    ("game", "changes", "said"),
    [
        ("furnace-solo", {"upgrade_prize": 4}, "upgrade-price"),
        ("furnace-solo", "upgrade_price=4", "a dict"),
        ("furnace-solo", {"production": "table"}, "real table"),
        ("furnace-solo", {"games": 4}, "no option"),
        ("forsale-base", {"players": 4}, "no pairs"),
        (ff.new_game("forsale-solo"), {}, "game's name"),
    ],
)
def test_a_bad_change_is_refused_before_any_game(game, changes, said):
    with pytest.raises(ff.OptionError, match=said):
        ff.compare(game, lambda view: pytest.fail("It played."), changes)


@pytest.mark.parametrize("table", [None, pd.DataFrame(), pd.DataFrame({"measure": ["x"]})])
def test_the_chart_refuses_another_table(table):
    with pytest.raises(ff.GameError, match=r"ff\.compare"):
        fw.charts.compare(table)


def test_the_command_prints_and_saves_the_same_table(capsys, tmp_path):
    command = ["compare", "furnace-solo", "--bot", "steady", "--set", "capitalists=none", "--seed", "1"]
    table = ff.compare("furnace-solo", "steady", {"upgrade_price": 4}, 1000, 1, capitalists="none")
    assert main([*command, "--change", "upgrade-price=4", "--csv", str(tmp_path / "out.csv")]) == 0
    assert "{difference:+.1f} ({low:+.1f} to {high:+.1f})".format(**table.iloc[1]) in capsys.readouterr().out
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "out.csv"), table)
    assert main([*command, "--change", "upgrade_price=4", "--games", "1", "--json"]) == 0
    facts = json.loads(capsys.readouterr().out)
    assert (facts["changes"], facts["measures"][0]["low"]) == ({"upgrade-price": 4}, None)
    assert main([*command, "--change", "upgrade-price"]) == 2
    assert "--change" in capsys.readouterr().err
