"""The charts where there is Altair, but no pandas, NumPy or converter of pictures."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.storage import edition
from forsale_widgets.boards.screen import Drawer
from forsale_widgets.charts import pictures

CASES = Path(__file__).parents[1] / "cases"
RECORDS = [(CASES / f"{name}.txt").read_text("utf-8") for name in ("solo-win", "duel", "base-4", "furnace-plain")]
MADE = {"seat": "player", "move": "high", "best": "low", "phase": "buying", "round": 1, "why": "It is dear."}
REVIEW = [MADE | {"ply": n, "loss": n / 30, "win_chance": 0.9 - n / 7, "mistake": n > 2} for n in (1, 3, 5)]
HISTORY = [
    {"finished": f"2026-01-0{day}", "game": "forsale-solo", "score": 80 + day, "rival_score": 83, "won": day > 3}
    for day in (5, 1, 2)
]
SCRIPT = """
import json, sys
from collections import namedtuple
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
shell.display_formatter.format(0)  # its first call would take a hidden NumPy for a loaded one
for name in "pandas", "numpy", "numba", "PIL", "vl_convert":
    sys.modules[name] = None
import ipywidgets
from forsale_widgets import charts
from forsale_widgets.charts import live

records, review, history = json.load(sys.stdin)
made = [draw(record) for record in records for draw in (charts.bids, charts.income, charts.flows)]
made += [charts.review([namedtuple("Row", row)(**row) for row in review]), charts.progress(history)]
cells = [shell.display_formatter.format(chart)[0]["application/vnd.jupyter.widget-view+json"] for chart in made]
specs = [json.loads(ipywidgets.widgets.widget._instances[cell["model_id"]].spec) for cell in cells]
errors = []
for call in lambda: charts.save(made[0], "chart.svg"), lambda: charts.compare([]):
    try:
        call()
    except Exception as error:
        errors.append(f"{type(error).__name__}: {error}")
json.dump([specs, errors, live._carriers[0]._esm], sys.stdout)
"""


def test_a_cell_shows_the_same_five_charts_and_the_others_say_what_they_need(tmp_path):
    (tmp_path / "vega.js").write_text("// the site's Vega\n")
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT],
        input=json.dumps([RECORDS, REVIEW, HISTORY]),
        env=os.environ | {"FORSALE_FURNACE_SITE": f"{tmp_path}/"},
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    specs, errors, script = json.loads(done.stdout)
    charts = [draw(record) for record in RECORDS for draw in (fw.charts.bids, fw.charts.income, fw.charts.flows)]
    charts += [fw.charts.review(pd.DataFrame(REVIEW)), fw.charts.progress(pd.DataFrame(HISTORY))]
    assert specs == [pictures.spec_of(chart) for chart in charts]
    assert errors == [
        f"GameError: {what} needs the full kit: see {tmp_path}/docs/install.html"
        for what in ("Saving a chart", "A chart of a comparison")
    ]
    assert script == "// the site's Vega\n"


@pytest.fixture
def board(tmp_path, monkeypatch):
    (tmp_path / "vega.js").write_text("// Vega\n")
    monkeypatch.setattr("forsale_widgets.charts.live._carriers", [])
    monkeypatch.setattr(edition, "SITE", f"{tmp_path}/")
    monkeypatch.setattr(edition, "IN_BROWSER", True)
    monkeypatch.setattr(edition, "current", edition.BROWSER)
    board = fw.board("forsale-solo", seed=1)
    board.model.screen.open(Drawer.CHARTS)
    return board


def test_the_drawer_draws_once_the_page_has_painted_and_only_the_last_position(board):
    picture, drawn = board.drawers[Drawer.CHARTS].picture, []
    picture.observe(lambda change: drawn.append(json.loads(change["new"])), "spec")
    assert picture.waits and not picture.spec
    picture._handle_custom_msg({"room": 400}, [])
    board.play("high")
    board.play("low")
    assert picture.waits and [spec["usermeta"]["headline"] for spec in drawn] == ["Nobody has bid yet"]
    picture._handle_custom_msg({"room": 340}, [])
    assert not picture.waits and len(drawn) == 2
    assert "Round 2: " in drawn[1]["description"] and drawn[1]["width"] < 340

    # Opened again on a wider screen, with nothing played meanwhile.
    board.model.screen.open(None)
    board.model.screen.open(Drawer.CHARTS)
    picture._handle_custom_msg({"room": 700}, [])
    assert len(drawn) == 3 and drawn[2]["width"] > 600


def test_the_drawer_leaves_playing_out_to_the_full_kit(board):
    drawer = board.drawers[Drawer.CHARTS]
    assert [label for label, _ in drawer.which.options] == ["Bids", "Income", "Flows"]
    assert drawer.bot not in drawer.box.children
    assert f'href="{edition.INSTALLING}"' in drawer.box.children[-1].value


def test_a_chart_that_cannot_be_fetched_says_so_and_is_tried_again(board, tmp_path, widget_errors):
    picture = board.drawers[Drawer.CHARTS].picture
    (tmp_path / "vega.js").rename(tmp_path / "away")
    picture._handle_custom_msg({"room": 400}, [])
    assert "vega.js" in board.alert and not picture.waits and not picture.spec
    widget_errors.clear()
    (tmp_path / "away").rename(tmp_path / "vega.js")
    board.model.screen.open(Drawer.CHARTS)
    picture._handle_custom_msg({"room": 400}, [])
    assert "Nobody has bid yet" in picture.spec


def test_rows_may_hold_numpys_numbers_but_none_may_lack_a_column():
    frame = pd.DataFrame(REVIEW)
    rows = [{name: frame[name][n] for name in frame} for n in frame.index]
    assert fw.charts.review(rows).to_json() == fw.charts.review(REVIEW).to_json()
    with pytest.raises(ff.GameError, match="win_chance"):
        fw.charts.review([*REVIEW, MADE])
