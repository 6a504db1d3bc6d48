import json

import pandas as pd
import pytest

import forsale_furnace as ff
from forsale_furnace.cli import main

DUEL = ["simulate", "forsale-duel", "--games", "2,000", "--seed", "4"]


def test_it_prints_win_rates_with_intervals(capsys):
    assert main([*DUEL, "--bot", "steady", "steady", "--set", "refund=up"]) == 0
    p1 = ff.simulation("forsale-duel", ["steady", "steady"], games=2000, seed=4, refund="up").summary.iloc[0]
    printed = capsys.readouterr().out
    assert f"{p1.win_rate:.1%} ({p1.win_low:.1%} to {p1.win_high:.1%})" in printed
    assert "(refund up, coins 22): 2000 games, seed 4" in printed
    assert f"Drawn: {p1.draws} games" in printed


def test_json_and_csv_hold_the_same_games(capsys, tmp_path):
    path = tmp_path / "対戦 results.csv"
    assert main([*DUEL, "--bot", "random", "--bot", "steady", "--json", "--csv", str(path)]) == 0
    games = ff.simulate("forsale-duel", ["random", "steady"], games=2000, seed=4)
    pd.testing.assert_frame_equal(pd.read_csv(path), games)
    facts = json.loads(capsys.readouterr().out)
    assert (facts["games"], facts["seed"], facts["options"]) == (2000, 4, {"refund": "down", "coins": 22})
    assert [(seat["bot"], seat["wins"]) for seat in facts["seats"]] == [
        ("random", (games.winner == "p1").sum()),
        ("steady", (games.winner == "p2").sum()),
    ]


def test_one_game_has_no_interval_for_its_score(capsys):
    command = ["simulate", "forsale-solo", "--bot", "steady", "--games", "1"]
    assert main(command) == 0
    assert "nan" not in capsys.readouterr().out
    assert main([*command, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["seats"][0]["score_low"] is None


@pytest.mark.parametrize(
    ("more", "words"),
    [
        (["--bot", "random"], "needs 1 bot"),
        (["--games", "0"], "games cannot be"),
        (["--set", "coins"], "OPTION=VALUE"),
        (["--set", "seed=3"], 'no option "seed"'),
        (["--set", "bid-floor=0", "bid_floor=1"], "set twice"),
        (["--csv", "."], "is a folder"),
        (["--csv", "nowhere/games.csv"], "no folder"),
        (["--csv", "kept.csv", "--games", "-5"], "games cannot be"),
    ],
)
def test_bad_input_gets_one_message_and_loses_nothing(capsys, tmp_path, monkeypatch, more, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kept.csv").write_text("earlier work")
    assert main(["simulate", "forsale-solo", "--bot", "steady", *more]) == 2
    said = capsys.readouterr()
    assert said.out == "" and words in said.err and said.err.count("\n") == 1
    assert (tmp_path / "kept.csv").read_text() == "earlier work"
