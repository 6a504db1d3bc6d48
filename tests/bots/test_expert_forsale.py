"""The For Sale experts' play, their tables' cache, and the benchmarks' copies of the rules."""

import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import forsale_furnace as ff
from forsale_furnace.kernels.forsale.search import lookup_cache
from forsale_furnace.rules.games import GAMES
from forsale_furnace.studies.calibration import bands
from forsale_furnace.studies.results import read_results, write_results

sys.path.insert(0, str(Path(__file__).parents[2] / "benchmarks"))
import forsale_best_response as best_response
import forsale_matches as matches


@pytest.mark.parametrize(
    ("game", "bots", "least"),
    [("forsale-solo", [], 32), ("forsale-duel", ["steady"], 23), ("forsale-base", ["steady", "steady"], 22)],
)
def test_the_expert_wins_most_games(game, bots, least):
    winners = ff.simulate(game, ["expert", *bots], games=40, seed=5, cores=1, progress=False)["winner"]
    assert winners.isin(["player", "p1"]).sum() >= least


@pytest.mark.parametrize(
    "options", [{}, {"coins": 40, "opening_bid": 10, "bid_floor": 1}, {"coins": 0, "opening_bid": 0}]
)
def test_the_benchmarks_solo_games_are_the_rules_and_the_experts(options):
    for scores, wins, log in zip(*matches.play_solo(4, 0, **options), strict=True):
        end = matches.replay(log, "forsale-solo", **options)
        assert (list(end.scores.values()), end.winner == "player") == (list(scores), wins[0])
        for state, turn in zip(end.positions(), end.history, strict=False):
            assert turn.move.verb != "play" or ff.bot("expert").choose(state) == turn.move


@pytest.mark.parametrize("refund", ["down", "up"])
def test_the_benchmarks_duels_are_the_rules_and_its_rival_is_steady(refund):
    for game, (scores, wins, log) in enumerate(zip(*matches.play_duel(6, 0, matches.Rule(), refund), strict=True)):
        end = matches.replay(log, "forsale-duel", refund=refund)
        assert (list(end.scores.values()), {"p1": 1, "draw": 0.5, "p2": 0}[end.winner]) == (list(scores), wins[0])
        for state, turn in zip(end.positions(), end.history, strict=False):
            assert turn.seat != ("p2", "p1")[game % 2] or ff.bot("steady").choose(state) == turn.move


@pytest.fixture(scope="module")
def duel_sales():
    """p1's sales in a few of the expert's own games."""
    ends = [matches.replay(log, "forsale-duel") for log in matches.play_duel(8, 0, matches.EXPERT).logs]
    return [state for end in ends for state in end.positions() if state.awaits == "play" and state.turn == "p1"]


def test_the_duel_expert_draws_from_the_mix_that_the_hint_shows(duel_sales):
    hint = ff.evaluate(duel_sales[0]).set_index("move")["mix"]
    played = Counter(str(ff.bot("expert", seed).choose(duel_sales[0])) for seed in range(600))
    assert len(played) > 1
    assert [played[move] / 600 for move in hint.index] == pytest.approx(hint.tolist(), abs=0.06)


def test_a_best_response_gains_on_steady_but_not_on_the_expert(duel_sales):
    endgames = [state for state in duel_sales if state.round == 7]
    assert max(best_response.gain(state, best_response.steady) for state in endgames) > 0.05
    assert [best_response.gain(state, best_response.expert) for state in endgames] == pytest.approx([0] * 8, abs=1e-3)


@pytest.fixture
def table(tmp_path, monkeypatch):
    """Fetches a small table as a new process would, and says whether it had to be built."""
    monkeypatch.setenv("FORSALE_FURNACE_CACHE", str(tmp_path / "cache"))

    def fetch(size=5):
        def build():
            print("built")
            return {"squares": np.arange(size) ** 2}

        monkeypatch.setattr(lookup_cache, "_loaded", {})
        with ThreadPoolExecutor(3) as pool:
            for found in pool.map(lambda _: lookup_cache.cached("test", build), range(3)):
                assert found["squares"].tolist() == [n * n for n in range(size)]

    return fetch


def test_a_table_is_built_once_and_again_when_its_recipe_changes(table, capsys):
    for size, printed in (5, "built\n"), (5, ""), (6, "built\n"), (6, ""):
        table(size)
        assert capsys.readouterr().out == printed


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:100], lambda b: b[:-200] + b"\xff" + b[-199:]])
def test_a_damaged_table_is_built_again_and_mended(table, tmp_path, capsys, damage):
    table()
    (path,) = (tmp_path / "cache" / "tables").iterdir()
    path.write_bytes(damage(path.read_bytes()))
    table()
    table()
    assert capsys.readouterr().out == "built\n" * 2


@pytest.mark.parametrize("in_the_way", ["cache", "cache/tables/test.bin/file"])
def test_a_cache_that_cannot_be_written_costs_only_time(table, tmp_path, capsys, in_the_way):
    (tmp_path / in_the_way).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / in_the_way).touch()
    before = sorted(tmp_path.rglob("*"))
    table()
    table()
    assert (capsys.readouterr().out, sorted(tmp_path.rglob("*"))) == ("built\n" * 2, before)


def test_each_game_rewrites_only_its_own_results(tmp_path):
    path, row = tmp_path / "results.json", {"games": np.int64(10), "seed": 1, "win_rate": np.float64(0.123456)}
    write_results("forsale-solo", {"rates": [row], "old": [row]}, path)
    write_results("forsale-duel", {"rates": [row, row]}, path)
    write_results("forsale-solo", {"rates": [{**row, "seed": 2}]}, path)
    assert read_results("forsale-solo", path) == {"rates": [{"games": 10, "seed": 2, "win_rate": 0.1235}]}
    assert len(read_results("forsale-duel", path)["rates"]) == 2
    with pytest.raises(ff.GameError, match="no expert results for forsale-base"):
        read_results("forsale-base", path)
    with pytest.raises(ff.GameError, match="needs a seed"):
        write_results("forsale-base", {"rates": [{"games": 1}]}, path)


@pytest.mark.parametrize("game", GAMES)
def test_the_shipped_results_cover_every_game(game):
    assert read_results(game)["rates"]
    assert len(read_results(game)["calibration"]) == 10


def test_calibration_bands_count_games_and_not_positions():
    won, game = np.arange(40) % 4 > 0, np.arange(40)
    (once,) = bands([0.72] * 40, won, game, seed=1)
    (repeated,) = bands([0.72] * 400, won.repeat(10), game.repeat(10), seed=1)
    assert (once["band_low"], once["won"], once["games"]) == (0.7, 0.75, 40)
    assert repeated == pytest.approx({**once, "positions": 400})
    assert [row["band_low"] for row in bands([0.0, 1.0], [0, 1], [0, 1], seed=1)] == [0.0, 0.9]
