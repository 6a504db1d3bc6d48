"""Whole games whose results a separate implementation gave."""

import re
from pathlib import Path

import pytest

import forsale_furnace as ff

CASES = sorted((Path(__file__).parents[1] / "cases").glob("*.txt"))


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_a_recorded_game_ends_as_expected(path):
    text = path.read_text(encoding="utf-8")
    state = ff.read_record(text)
    expected = dict(pair.split() for pair in re.search(r"# expect: (.*)", text)[1].split(", "))
    assert state.to_move is None
    assert state.winner == expected.pop("winner")
    assert state.scores == {seat: int(score) for seat, score in expected.items()}


@pytest.mark.parametrize("path", [path for path in CASES if "furnace" in path.stem], ids=lambda path: path.stem)
def test_furnace_money_matches_after_each_round(path):
    text = path.read_text(encoding="utf-8")
    rounds = re.search(r"# money after each round: (.*)", text)[1].split("; ")
    ends = [state for state in ff.read_record(text).positions() if state.awaits in ("row", "over")][1:]
    assert ["player {player}, automa {automa}".format(**state.scores) for state in ends] == rounds
