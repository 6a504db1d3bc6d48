"""The chart of a tournament claims no more than its games show."""

from xml.etree import ElementTree

import pytest

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_widgets.charts import pictures


def texts(chart):
    chart.to_dict()
    return [part.text for part in ElementTree.fromstring(pictures.svg(pictures.spec_of(chart))).iter() if part.text]


@pytest.mark.parametrize(
    ("bots", "title", "labels"),
    [
        ({"a": "seasoned", "b": "random"}, "a is clearly ahead", {"1 · a", "2 · b"}),
        ({"a": "steady", "b": "steady", "c": "random"}, "These games cannot tell a from b", {"1–2 · b", "3 · c"}),
        (dict.fromkeys("abc", "steady"), "Any of 3 bots may be the best", {"1–3 · a"}),
    ],
)
@pytest.mark.parametrize("game", ["forsale-solo", "forsale-duel"])
def test_it_ranks_only_what_it_can_tell_apart(game, bots, title, labels):
    chart = fw.charts.tournament(ff.tournament(game, bots, games=100))
    assert {title, *labels} <= set(texts(chart))
    cells = [cell for rows in chart.to_dict()["datasets"].values() for cell in rows if "verdict" in cell]
    verdicts = {(cell["bot"], cell["rival"]): cell["verdict"] for cell in cells}
    is_tie = bots["a"] == bots["b"]
    assert [verdicts["a", "b"], verdicts["b", "a"]] == (["Close"] * 2 if is_tie else ["Ahead", "Behind"])


@pytest.mark.parametrize("width", [280, 720])
def test_names_stay_text(width):
    names = ["constructor", "__proto__", "if", "currentColor", "{bot}", '<b>"&amp;\\', "$a$", "a.b[0]", "1", "=1+1"]
    table = ff.tournament("forsale-duel", dict.fromkeys([*names, "\x1b[31mred\0"], "steady"), games=2)
    assert table.bot.tolist() == [*names, "red"]
    assert {*names, "red"} <= set(texts(fw.charts.tournament(table, width=width)))


def test_it_draws_a_part_of_the_table_and_refuses_any_other():
    table = ff.tournament("forsale-duel", ["seasoned", "steady", "random"], games=50)
    assert "random" not in " ".join(texts(fw.charts.tournament(table[:2])))
    assert "steady wins" in " ".join(texts(fw.charts.tournament(table[1:2])))
    for other in table[:0], table[["bot"]], "table":
        with pytest.raises(ff.GameError, match="tournament gives"):
            fw.charts.tournament(other)
