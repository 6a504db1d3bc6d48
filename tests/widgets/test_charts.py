"""The charts of one game: valid at any point of any game, balanced, and the same picture every time."""

import base64
import io
import json
import random
import re
import subprocess
import sys
from pathlib import Path

import altair as alt
import ipywidgets
import pandas as pd
import pytest
from PIL import Image

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.analysis import rows
from forsale_widgets import charts
from forsale_widgets.boards.screen import Drawer
from forsale_widgets.charts import pictures, sankey
from forsale_widgets.charts.live import ChartView, vega_bundle

CASES = Path(__file__).parents[1] / "cases"
OF_A_GAME = [charts.bids, charts.income, charts.flows]


def case(name):
    return ff.read_record((CASES / f"{name}.txt").read_text(encoding="utf-8"))


def random_game(game, seed, **options):
    rng, state = random.Random(seed), ff.new_game(game, **options)
    while state.to_move:
        if state.awaits in ("money", "resources"):
            state = state.play(f"{state.awaits} 40")
        else:
            chance = state.to_move == "chance"
            state = state.play(state.sample_chance(rng) if chance else rng.choice(state.legal_moves()))
    return state


def drawn(chart):
    """Vega-Lite is happy to draw a mark at no place, so look for those too."""
    picture = pictures.svg(pictures.spec_of(chart))
    assert "NaN" not in picture and "undefined" not in picture
    return picture


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("forsale-solo", {"coins": 0}),
        ("forsale-duel", {}),
        ("forsale-base", {"players": 6}),
        ("furnace-solo", {}),
        ("furnace-solo", {"production": "table"}),
    ],
)
def test_each_chart_draws_from_the_first_move_to_the_last(game, options):
    positions = random_game(game, 3, **options).positions()
    for chart_of in OF_A_GAME:
        for state in positions[0], positions[6], positions[-1]:
            chart = chart_of(state, width=340 if state.to_move else 720)
            assert chart.usermeta["headline"] in chart.description
            assert chart.title["text"][0].split()[0] in drawn(chart)
        assert "tooltip" in chart.to_json()  # which also checks it against Vega-Lite's schema


@pytest.mark.parametrize("path", sorted(CASES.glob("*.txt")), ids=lambda path: path.stem)
def test_what_flows_in_equals_what_flows_out(path):
    positions = case(path.stem).positions()
    for state in positions[len(positions) // 2], positions[-1]:
        furnace = state.game == "furnace-solo"
        links = sankey.links(rows.flows(state), furnace)
        for seat in state.seats:
            held = dict(state.firm(seat).stock.items()) if furnace else {"money": state.scores[seat]}
            for goods in {link.goods for link in links}:
                mine = [link for link in links if (link.seat, link.goods) == (seat, goods)]
                # What is left comes from the table itself, so a flow that the ledger missed would show.
                used = sum(link.amount for link in mine if not link.inward and link.step != sankey.LEFT)
                assert sankey.total(mine, inward=True) == used + held.get(goods, 0)
                assert sankey.total(mine, step=sankey.LEFT) == held.get(goods, 0)


def test_the_bands_on_each_side_of_a_stock_fill_it():
    state = case("furnace-rerun-v-bonus")
    bands, nodes = (pd.DataFrame(layer.data["values"]) for layer in charts.flows(state).layer[:2])
    stocks = nodes[nodes.what.str.match(r"(Coal|Iron|Oil|Tokens|Resources) \d")]
    assert len(stocks) == 5
    for stock in stocks.itertuples():
        own = bands[bands.colour == stock.colour]
        entering, leaving = own[abs(own.x2 - stock.x) < 0.2].h2.sum(), own[abs(own.x - stock.x2) < 0.2].h.sum()
        assert entering == pytest.approx(stock.y2 - stock.y, abs=0.4) == leaving


def test_a_conversion_says_how_the_number_of_pieces_changed():
    state = case("furnace-rerun-v-bonus")
    converted = [event for event in state.log if event.kind == "convert"]
    paid, gained = sum(e.paid.resources for e in converted), sum(e.gained.resources for e in converted)
    assert paid != gained
    assert f"conversions took {paid} and gave back {gained}" in drawn(charts.flows(state))


def test_titles_give_the_figures_of_the_game():
    state = case("furnace-rerun-v-bonus")
    assert charts.income(state).usermeta["headline"] == "The automa won by 102 to 55"
    assert charts.bids(state).usermeta["headline"] == "The player won 7 companies and the automa 8"
    assert charts.income(case("solo-tie")).usermeta["headline"].startswith("The dummy won the tie at")


def test_no_chart_shows_a_secret_sale():
    state = next(s for s in case("duel").positions() if s.awaits == "play")
    one, other = (state.play(move) for move in state.legal_moves()[:2])
    for chart_of in OF_A_GAME:
        assert pictures.spec_of(chart_of(one)) == pictures.spec_of(chart_of(other))


@pytest.mark.parametrize("name", ["base-4", "furnace-unbound-v-extra-disc"])
def test_a_chart_fits_a_phone(name):
    for chart_of in OF_A_GAME:
        width = int(drawn(chart_of(case(name), width=340)).partition(' width="')[2].partition('"')[0])
        assert 320 <= width <= 360  # with the 24 pixels of a picture's margins


def test_a_cell_shows_the_chart_and_a_small_picture_that_is_the_same_each_time():
    bundle, metadata = charts.flows(case("furnace-plain"))._repr_mimebundle_()
    assert set(bundle) == {pictures.VEGA_LITE, "image/png", "text/plain"}
    assert bundle == charts.flows(case("furnace-plain"))._repr_mimebundle_()[0]
    assert len(json.dumps(bundle)) < 60_000
    assert "gathered" in metadata["image/png"]["alt"]
    image = Image.open(io.BytesIO(base64.b64decode(bundle["image/png"]))).convert("RGBA")
    assert image.getpixel((1, 1)) == (255, 255, 255, 255)  # its own paper, for a dark page
    assert image.convert("L").getextrema()[0] < 80


def test_a_users_own_chart_draws_offline_and_keeps_its_look():
    script = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
import forsale_widgets.charts.live
assert "altair" not in sys.modules and "pandas" not in sys.modules
import altair as alt
chart = alt.Chart({"values": [{"a": 1}]}).mark_bar().encode(x="a:Q")
before = chart.to_dict(validate=False)
bundle, _ = shell.display_formatter.format(chart)
assert sorted(bundle) == ["application/vnd.vegalite.v5+json", "image/png", "text/plain"], sorted(bundle)
assert bundle["application/vnd.vegalite.v5+json"] | {"$schema": ""} == before | {"$schema": ""}
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_saving(tmp_path):
    chart = charts.bids(case("duel"))
    for name, start in ("a b.SVG", b"<svg"), ("c.png", b"\x89PNG"):
        charts.save(chart, tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
    with pytest.raises(ff.GameError, match=r"\.svg or \.png"):
        charts.save(chart, tmp_path / "d.gif")
    with pytest.raises(ff.GameError, match="could not be saved"):
        charts.save(chart, tmp_path / "missing" / "e.png")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: charts.bids(7), "a state, or a record"),
        (lambda: charts.bids(case("duel"), width=10), "280 to 2000"),
        (lambda: charts.review(case("duel")), "ff.review"),
        (lambda: charts.progress(pd.DataFrame({"score": [1]})), "rival_score"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(ff.GameError, match=message):
        call()


def test_a_review_names_the_costliest_mistake():
    table = pd.DataFrame(
        {"seat": "player", "move": ["low", "high", "middle"], "best": "low", "loss": [0, 0.25, 0.1], "ply": [1, 3, 5]}
        | {"phase": "buying", "round": [1, 2, 3], "win_chance": [0.9, 0.8, 0.5], "mistake": [False, True, True]}
        | {"why": "<b>why</b>"}
    )
    chart = charts.review(table)
    assert (
        chart.usermeta["headline"]
        == "Costliest: “high” (move 4, buying, round 2) cost 25 points of the expert's chance to win"
    )
    assert "tooltip" in chart.to_json()
    assert "<b>" not in drawn(chart)
    assert "No move was a clear mistake" in drawn(charts.review(table.assign(mistake=False, seat=["p1", "p2", "p1"])))
    assert "no decision" in drawn(charts.review(table[:0]))


def test_progress_has_a_panel_for_each_game():
    history = pd.DataFrame(
        {"finished": pd.date_range("2026-01-01", periods=3), "game": ["furnace-solo", "forsale-solo", "furnace-solo"]}
        | {"score": [40, 90, 80], "rival_score": [95, 91, 70], "won": [False, False, True]}
    )
    chart = charts.progress(history)
    assert (chart.usermeta["headline"], len(chart.to_dict()["vconcat"])) == ("You have won 1 of 3 games", 2)
    assert "Furnace solo" in drawn(chart)
    assert "No game" in drawn(charts.progress(history[:0]))


def test_live_charts_follow_the_game_and_the_room_without_new_widgets():
    board = fw.board(case("furnace-plain"))
    board.model.screen.open(Drawer.CHARTS)
    live = board.drawers[Drawer.CHARTS]
    board.model.line.go_to(0)
    widgets = len(ipywidgets.widgets.widget._instances)
    assert "first auction is under way" in live.picture.spec
    board.model.line.go_to(len(board.model.line.session.states) - 1)
    live.which.value = "flows"
    wide = json.loads(live.picture.spec)
    live.picture.room = 350
    narrow = json.loads(live.picture.spec)
    assert "gathered" in wide["description"]
    assert narrow["width"] < 350 < wide["width"] and narrow["height"] > wide["height"]
    assert len(ipywidgets.widgets.widget._instances) == widgets


@pytest.mark.parametrize("which", ["bids", "income", "flows"])
@pytest.mark.parametrize("name", ["duel", "solo-win", "furnace-plain"])
def test_a_boards_charts_call_the_seats_as_its_table_does_at_any_width(name, which):
    board = fw.board(case(name))
    board.model.screen.open(Drawer.CHARTS)
    live = board.drawers[Drawer.CHARTS]
    live.which.value = which
    for room in 700, 350:
        live.picture.room = room
        assert "You" in live.picture.spec
        assert not re.search(r"Player[ ’\"]|[Tt]he player", live.picture.spec)
    assert "You" not in getattr(charts, which)(board.state).to_json()


def test_a_review_of_two_people_names_whose_move_it_was():
    made = {"move": "pass", "best": "bid 1", "ply": 1, "phase": "buying", "round": 1, "win_chance": 0.5, "why": ""}
    table = pd.DataFrame(
        [made | {"seat": "p1", "loss": 0, "mistake": False}, made | {"seat": "p2", "loss": 0.01, "mistake": True}]
    )
    headline = charts.review(table).usermeta["headline"]
    assert headline == (
        "Costliest: for Player 2, “pass” (move 2, buying, round 1) cost 1 point of the expert's chance to win"
    )


def test_the_figures_of_the_solo_bids_go_on_opposite_sides():
    [values] = charts.bids(case("solo-floor-0")).to_dict()["datasets"].values()
    for _, pair in pd.DataFrame(values).query("round <= 10").groupby("round"):
        above, below = (pair["level"][pair["above"] == side].item() for side in (True, False))
        assert above >= below


@pytest.mark.parametrize("moves", [2, 9, 20, 99])
def test_the_solo_charts_hold_the_last_purchase_and_only_the_players_sales(moves):
    positions = case("solo-floor-0").positions()
    state = positions[min(moves, len(positions) - 1)]
    held, [values] = state.holding("player"), charts.bids(state).to_dict()["datasets"].values()
    assert [row["level"] for row in values if row["of"] == "held"][-1] == held.coins
    assert charts.flows(state).usermeta["headline"] == (
        f"The player's properties cost {16 - held.coins} in all, and have sold for {sum(held.cheques)}"
    )


def test_a_view_shows_a_chart_that_is_not_ours():
    view = ChartView()
    view.room = 300
    view.show(alt.Chart(pd.DataFrame({"day": pd.to_datetime(["2026-01-02"])})).mark_bar().encode(x="day"))
    assert "2026-01-02" in view.spec


def test_a_damaged_copy_of_vega_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setenv("FORSALE_FURNACE_CACHE", str(tmp_path))
    made = []
    monkeypatch.setattr("vl_convert.javascript_bundle", lambda entry: made.append(entry) or "whole script")
    assert [vega_bundle(), vega_bundle(), len(made)] == ["whole script", "whole script", 1]
    (kept,) = tmp_path.iterdir()
    kept.write_bytes(kept.read_bytes()[:-3])
    assert [vega_bundle(), len(made)] == ["whole script", 2]
    monkeypatch.setenv("FORSALE_FURNACE_CACHE", str(kept / "not a folder"))
    assert vega_bundle() == "whole script"
