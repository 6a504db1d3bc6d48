"""The results that are too slow for a notebook come from today's code, and the manual shows them as they are."""

import json
import shutil

import numpy as np
import pytest
import recording
import results_page
from calibration import bands

from forsale_furnace.rules.games import GAMES
from forsale_furnace.studies.results import EXPERT_LEVELS, FAST_LEVELS, RULES_OF_THUMB, read_results

FOR_SALE = ["forsale-solo", "forsale-duel", "forsale-base"]
SHARED = [RULES_OF_THUMB, FAST_LEVELS, EXPERT_LEVELS]


def test_the_results_are_not_stale():
    assert recording.stale() == [], "Run `make restamp`, which says whether `make results` is needed."


@pytest.mark.parametrize(
    ("edited", "parts"),
    [
        ("bots/expert/forsale.py", [*FOR_SALE, *SHARED]),
        ("bots/expert/furnace.py", ["furnace-solo", *SHARED]),
        ("bots/steady.py", [*FOR_SALE, "furnace-solo", *SHARED]),
        ("kernels/furnace/search/weights.json", ["furnace-solo", *SHARED]),
        ("rules/forsale/auction.py", [*FOR_SALE, *SHARED]),
        ("kernels/seasoned_numbers.py", [RULES_OF_THUMB, FAST_LEVELS]),
        ("rules/levels.py", [FAST_LEVELS, EXPERT_LEVELS]),
        ("studies/forsale/duel.py", [RULES_OF_THUMB]),
        ("art/money.py", []),
    ],
)
def test_an_edit_to_what_played_them_makes_them_stale(tmp_path, edited, parts):
    kit = shutil.copytree(recording.KIT, tmp_path / "kit", ignore=shutil.ignore_patterns("__pycache__"))
    (kit / edited).write_bytes((kit / edited).read_bytes() + b" ")
    assert [part for part in recording.MAKERS if recording.sources_of(part, kit) != recording.sources_of(part)] == parts


def test_a_part_is_replaced_alone_and_restamped_only_while_its_sample_goes_the_same(tmp_path, monkeypatch):
    path, sample, row = tmp_path / "results.json", ["a game"], {"games": np.int64(9), "seed": 1, "rate": 0.123456}
    path.write_text("{}")
    monkeypatch.setattr(recording, "RESULTS", path)
    monkeypatch.setattr(recording, "MAKERS", dict.fromkeys("ab", recording.Maker(("*.py",), lambda: sample)))
    for part, tables in ("a", {"old": [row]}), ("b", {"rates": [row, row]}), ("a", {"rates": [row]}):
        recording.record(part, tables)
    written = json.loads(path.read_text())
    assert (list(written["a"]), len(written["b"]["rates"])) == (["made_by", "rates"], 2)
    assert written["a"]["rates"] == [{"games": 9, "seed": 1, "rate": 0.1235}]
    with pytest.raises(ValueError, match="needs a seed"):
        recording.record("a", {"rates": [{"games": 1}]})

    sample.append("as another CPU plays it")
    assert recording.renew("a")
    monkeypatch.setattr(recording, "sources_of", lambda *_: "edited")
    assert recording.renew("a")
    assert not recording.renew("b")
    assert recording.stale() == ["b"]


def test_the_page_of_figures_is_current():
    page = results_page.PAGE.read_text(encoding="utf-8")
    assert page == results_page.updated(page), "Run `make restamp`."


@pytest.mark.parametrize("game", GAMES)
def test_the_results_cover_every_game(game):
    assert read_results(game, "rates")
    assert len(read_results(game, "calibration")) == 10


def test_calibration_bands_count_games_and_not_positions():
    won, game = np.arange(40) % 4 > 0, np.arange(40)
    (once,) = bands([0.72] * 40, won, game, seed=1)
    (repeated,) = bands([0.72] * 400, won.repeat(10), game.repeat(10), seed=1)
    assert (once["band_low"], once["won"], once["games"]) == (0.7, 0.75, 40)
    assert repeated == pytest.approx({**once, "positions": 400})
    assert [row["band_low"] for row in bands([0.0, 1.0], [0, 1], [0, 1], seed=1)] == [0.0, 0.9]
