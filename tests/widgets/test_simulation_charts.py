"""The charts of a simulation: true of its games, small, and no wider than asked."""

import re
from statistics import median

import pytest

import forsale_furnace as ff
from forsale_widgets import charts
from forsale_widgets.charts import pictures, simulations

CHARTS = [charts.bids, charts.income, charts.flows]


def figures(chart):
    return [float(figure) for figure in re.findall(r"(?<!Player )\b\d+(?:\.\d+)?", chart.usermeta["headline"])]


def of_each(played, table, figure):
    """The median of a figure, taken from each game's own table."""
    return median(figure(table(played.final_state(game))) for game in played.games.game)


@pytest.mark.parametrize(
    ("game", "bots", "games", "options"),
    [
        ("forsale-duel", ["steady", "random"], 1, {"coins": 0}),
        ("forsale-base", ["steady"] * 6, 2, {"players": 6}),
        ("furnace-solo", "seasoned", 2000, {"head_start": 9}),
        (ff.new_game("forsale-solo").play("deal 4 17 28"), "steady", 3, {}),
    ],
    ids=["one duel", "six seats", "furnace", "a position"],
)
def test_each_chart_is_small_and_fits_a_phone(game, bots, games, options):
    played = ff.simulation(game, bots, games, **options)
    for draw in CHARTS:
        chart = draw(played, width=340)
        picture = pictures.svg(pictures.spec_of(chart))
        assert not re.search(r"\b(NaN|nan|undefined)\b", picture + chart.description)
        assert f"Games: {games:,}." in chart.description
        assert float(re.search(r'width="([\d.]+)"', picture)[1]) <= 340 + 2 * 12  # with the picture's margins
        assert len(str(pictures.spec_of(chart))) < 50_000


def test_the_titles_of_furnace_are_medians_of_the_games():
    played = ff.simulation("furnace-solo", "random", 5, seed=2)
    won = [
        of_each(played, ff.tables.cards, lambda t, seat=seat: (t.seat == seat).sum() - 1)
        for seat in ("player", "automa")
    ]
    assert figures(charts.bids(played)) == won
    assert figures(charts.income(played)) == [played.games.score_automa.median(), played.games.score_player.median()]
    sold = [
        of_each(played, ff.tables.flows, lambda t, seat=seat: t[(t.seat == seat) & (t.step == "sale")].paid.sum())
        for seat in ("automa", "player")
    ]
    assert figures(charts.flows(played)) == sold


def test_the_titles_of_for_sale_are_medians_of_the_games():
    solo = ff.simulation("forsale-solo", "steady", 5, seed=2)
    spent = of_each(solo, ff.tables.bids, lambda bids: bids.paid.sum())
    assert figures(charts.bids(solo)) == [spent, 16, of_each(solo, ff.tables.bids, lambda bids: bids.bid.iloc[-1])]
    cheques = of_each(solo, ff.tables.cards, lambda cards: cards[cards.seat == "player"].income.sum())
    assert figures(charts.flows(solo)) == [spent, cheques]
    duel = ff.simulation("forsale-duel", ["steady"] * 2, 50)
    won, (narrow, gap, wide) = duel.bids.query("action == 'win'"), figures(charts.bids(duel))
    assert (narrow, wide) == (won.paid[won.gap <= gap].median(), won.paid[won.gap > gap].median())


def test_a_band_holds_the_middle_of_the_first_games(monkeypatch):
    monkeypatch.setattr(simulations, "MOST_GAMES", 101)
    played = ff.simulation("forsale-solo", "random", 300)
    chart, scores = charts.income(played), sorted(played.games.score_player[:101])
    assert "Games: the first 101 of 300." in chart.description
    assert f"Player ends with {scores[50]} ({scores[10]} to {scores[90]})." in chart.description
