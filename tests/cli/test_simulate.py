import json
import os
import re
import subprocess
import sys

import pandas as pd
import pytest

import forsale_furnace as ff
from forsale_furnace.cli import main
from forsale_furnace.rules.wording import columns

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


FIRST = "def choose(view):\n    print('hm')\n    return view.legal_moves()[0]\n"


def test_a_tournament_takes_a_file_for_each_bot_and_a_bad_file_is_its_own_fault(capfd, tmp_path):
    sound = {
        "=1+1": FIRST.encode(),
        "random": f"# café\n{FIRST}".replace("\n", "\r\n").encode("cp1252"),
        "花": f"{FIRST}if __name__ == '__main__': 1 / 0".encode("utf-16"),
        "helped": b"from _helper import choose as first\ndef mine(view): return first(view)",
        "object": b"class Mine:\n    def choose(self, view): return view.legal_moves()[0]\nbot = Mine()",
    }
    unloadable = {
        "syntax": ("def choose(view)", "SyntaxError"),
        "exits": ("import sys; sys.exit()", "SystemExit"),
        "dies": ("import os; os._exit(0)", "ended its process"),
        "empty": ("", 'needs a function "choose(view)"'),
    }
    others = {"_helper": FIRST, "illegal": "def choose(view): return 'bid 99'"}
    others |= {name: text for name, (text, _) in unloadable.items()}
    for name, content in (sound | {name: text.encode() for name, text in others.items()}).items():
        (tmp_path / f"{name}.py").write_bytes(content)
    files = ["--csv", str(tmp_path / "all.csv"), "--records", str(tmp_path / "faults")]
    assert main(["tournament", "forsale-duel", str(tmp_path), "--games", "2", "--bot", "steady", "--json", *files]) == 0
    printed = capfd.readouterr()
    assert "with your rights" in printed.err
    rows = {row["bot"]: row for row in json.loads(printed.out)["bots"]}
    assert {name for name, row in rows.items() if not row["faults"]} == {*sound, "steady"}
    assert len({rows[name]["win_rate"] for name in sound}) == 1 and "_helper" not in rows
    for name, (_, said) in unloadable.items():
        assert rows[name]["faults"] == rows[name]["games"] == 40 and said in rows[name]["first_fault"]
    saved = pd.read_csv(tmp_path / "all.csv").set_index("bot")
    assert saved.win_rate["'=1+1"] == pytest.approx(rows["花"]["win_rate"])
    [record] = (tmp_path / "faults").iterdir()
    assert record.name == "illegal-fault.txt" and record.read_text() == saved.record["illegal"]


def test_a_tournament_prints_shared_places_and_refuses_a_folder_without_bots(capsys, tmp_path):
    command = ["tournament", "forsale-solo", str(tmp_path), "--games", "3", "--bot", "random"]
    assert main(command) == 2 and "There is no bot in" in capsys.readouterr().err
    (tmp_path / "mine.py").write_text("def choose(view): return 1 / 0")
    assert main(command) == 0
    printed = capsys.readouterr().out
    assert "1–2    mine    3      0.0% (0.0% to 56.1%)" in printed and "raised ZeroDivisionError" in printed


def test_a_japanese_table_aligns_and_its_lines_fit(tmp_path):
    (tmp_path / "こわれたボット.py").write_text("def choose(view): return 'x'")
    command = [sys.executable, "-m", "forsale_furnace", "tournament", "furnace-solo", tmp_path, "--games", "2"]
    japanese = os.environ | {"FORSALE_FURNACE_LANGUAGE": "ja", "PYTHONIOENCODING": "utf-8"}
    done = subprocess.run(
        [*command, "--bot", "random"], capture_output=True, check=True, env=japanese, encoding="utf-8"
    )
    table = done.stdout.split("\n\n")[1]
    starts = [[columns(row[: gap.end()]) for gap in re.finditer("  +", row)] for row in table.splitlines()]
    assert "こわれたボット" in table and len(starts[0]) == 4 and starts == [starts[0]] * 3
    assert max(map(columns, done.stdout.splitlines())) <= 100
