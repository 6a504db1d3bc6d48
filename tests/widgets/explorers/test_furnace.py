"""The explorers of Furnace, and what all explorers share."""

import csv
import io
import re
from dataclasses import replace

import ipywidgets
import numpy as np
import pandas as pd
import pytest

import forsale_furnace as ff
from forsale_furnace.rules.furnace.deck import standard_deck
from forsale_furnace.storage.csv_text import table_file
from forsale_furnace.storage.decks import write_deck
from forsale_furnace.studies.furnace import income
from forsale_widgets import explore
from forsale_widgets.charts import pictures
from forsale_widgets.explorers.furnace import income as income_explorers
from forsale_widgets.explorers.furnace import twins

NAMES = ["automa_scores", "automa_income", "automa_flows", "equal_resources", "devil_cards"]
NAMES += ["disc_odds", "disc_fates", "capitalists", "rulings", "disputed_cards"]
NAMES += ["automa_wealth", "outbidding", "startups"]


def drawn(explorer):
    picture = explorer.file("svg").decode()
    assert "NaN" not in picture and "undefined" not in picture
    return picture


@pytest.mark.parametrize("name", NAMES)
def test_every_control_gives_a_new_answer_and_a_seed_repeats(name):
    before = len(ipywidgets.widgets.widget._instances)
    explorer = getattr(explore, name)(games=300)
    first = explorer.picture.spec
    assert "300" in explorer.sentence and " to " in explorer.sentence
    assert "tooltip" in explorer.chart.to_json()  # which also checks it against Vega-Lite's schema
    assert explorer.chart.usermeta["headline"][:20] in drawn(explorer).replace("&#39;", "'")
    for control in explorer.controls.values():
        was = control.value
        if hasattr(control, "index"):
            control.index = (control.index + 1) % len(control.options)
        else:
            control.value += control.step
        assert (explorer.alert, explorer.picture.spec != first) == ("", True), control.description
        control.value = was
    assert explorer.picture.spec == first
    explorer.close()
    assert len(ipywidgets.widgets.widget._instances) <= before + 2  # the one that carries Vega, and its layout


@pytest.fixture(scope="module")
def odd_deck(tmp_path_factory):
    """The fewest cards that a deck may have, of which none sells or is disputed."""
    rows = ["id,start,compensation,basic,upgraded,note", "A,1 coal,,1 token,,", "B,1 coal,,1 token,,"]
    rows += [f'K{n},,1 iron,1 oil,2 coal,"=1+1 <img src=x>"' for n in range(24)]
    path = tmp_path_factory.mktemp("deck") / "odd deck.csv"
    path.write_text("\n".join(rows))
    return path


@pytest.mark.parametrize("name", NAMES)
def test_an_odd_deck_and_the_fewest_games_still_draw(name, odd_deck):
    explorer = getattr(explore, name)(deck=odd_deck, games=100)
    assert "nan" not in explorer.sentence
    assert "stored" not in drawn(explorer)  # the stored games are of the standard deck


def test_no_card_is_called_a_devil_where_none_sells(odd_deck):
    assert "no company adds" in explore.devil_cards(deck=odd_deck, games=100).chart.description


def test_the_explorers_of_advice_take_a_deck_and_options_too(odd_deck):
    starving = explore.starving(deck=odd_deck, Capitalists="both", games=2)
    assert (set(starving.table.source), starving.table.automa.max()) == ({"fresh"}, 0)
    assert "for each seat" in drawn(starving) and "recorded" not in drawn(starving)
    advice = explore.rules_of_thumb("furnace-solo", deck=odd_deck, games=100)
    assert advice.table.lead_gain.abs().max() == 0 and "recorded" not in drawn(advice)
    assert set(explore.rules_of_thumb(coins=5, games=2).table.source) == {"fresh"}
    assert explore.puzzles("forsale-solo", coins=20).puzzle.view.options.coins == 20
    assert set(explore.dummy_bid(bot="Random", games=np.int16(50), coins=5.0).table.player) == {"random"}


def test_a_deck_changes_the_answer(tmp_path):
    path = tmp_path / "my.csv"
    path.write_text(write_deck(standard_deck()).replace("1 iron + 1 oil -> 7 money", "1 iron + 1 oil -> 70 money"))
    assert explore.devil_cards(deck=path, games=300).table.value[0] > 200


def test_a_click_shows_the_card_and_its_note_as_text(odd_deck):
    explorer = explore.devil_cards(deck=odd_deck, games=200)
    explorer.picture._handle_custom_msg({"clicked": {"card": "K7"}}, [])
    assert "K7, basic and upgraded (=1+1 &lt;img src=x&gt;)" in explorer.detail.value
    explorer.picture._handle_custom_msg({"clicked": {"label": "an axis"}}, [])
    assert explorer.value("card") == "K7"


def test_a_large_deck_shows_both_ends_of_the_ranking():
    deck = standard_deck()
    copies = tuple(deck[card]._replace(id=f"{card}x{n}") for card in deck.companies for n in range(3))
    explorer = explore.devil_cards(deck=replace(deck, name="custom", cards=deck.cards + copies), games=200)
    assert explorer.table.card.nunique() == 144
    assert "first and last 18" in explorer.chart.description


def test_the_sentence_gives_the_rate_of_the_same_games_as_simulate():
    rate = (ff.simulate("furnace-solo", "steady", 400, 9, marker="after").score_automa > 100).mean()
    sentence = explore.automa_scores(above=100, games=400, seed=9, marker="after").sentence
    assert re.search(rf"{rate:.1%} \(.*?\) of 400 games against steady", sentence)


def test_stored_games_are_marked_and_fresh_ones_add_up(monkeypatch):
    row = {f"{seat}_{n}": 10 for seat in ("player", "automa") for n in (1, 2, 3, 4)}
    row |= {"capitalists": "both", "automa_gathered": 9, "automa_sold": 5, "automa_left": 1}
    monkeypatch.setattr(income, "read_results", lambda *_: [row, row | {"automa_4": 70}])
    seeds = []

    def quick_expert(game, bot, games, seed, **options):
        seeds.append(seed)
        return ff.simulate(game, "steady", games, seed, **options)

    monkeypatch.setattr(income_explorers, "simulate", quick_expert)
    scores = explore.automa_scores(games=200)
    assert "50.0% (9.5% to 90.5%) of 2 games against expert (stored)" in scores.sentence
    scores.ask_expert.click()
    scores.ask_expert.click()
    assert "of 12 games against expert (fresh)" in scores.sentence and len(set(seeds)) == 2
    scores.controls["capitalists"].value = "none"
    assert "expert" not in scores.sentence
    assert "In 2 stored games the automa earned 10.0" in explore.automa_income(bot="expert", games=200).sentence


def test_the_expert_produces_on_request(monkeypatch):
    monkeypatch.setattr(twins, "EXPERT_GAMES", 3)
    explorer = explore.equal_resources(games=100)
    explorer.ask_expert.click()
    explorer.ask_expert.click()
    assert "With the expert producing, in 6 games" in explorer.sentence and "expert producing" in drawn(explorer)
    first_six = ff.simulate("furnace-solo", "steady", 6, 1).score_automa.mean()
    assert explorer.table.query("games == 6 and rules == 'automa'").value.tolist() == [first_six]


def test_a_first_bid_is_worked_out_on_request():
    lines = ["game furnace-solo", "set capitalists none", "startups S1 S2", "row C01 C02 C03 C04 C05 C06"]
    explorer = explore.disc_odds("\n".join([*lines, "roll 1", "roll 2", "draw 4"]), games=2000)
    unknown = explorer.table.exact.isna()
    explorer.work_out.click()
    (found,) = explorer.table[unknown].dropna().itertuples()
    assert 0 < found.exact < 1 and abs(found.exact - found.value) < 0.04


def test_files():
    explorer = explore.rulings(games=200)
    saved = pd.read_csv(io.BytesIO(explorer.file("csv")))
    assert list(saved.value) == pytest.approx(list(explorer.table.value), rel=1e-5)
    assert set(saved.seed) == {1}
    assert explorer.file("png").startswith(b"\x89PNG")
    explorer.picture.room = 300
    assert explorer.still() == explore.rulings(games=200).still()
    assert explorer.still().startswith('<img src="data:image/png')
    assert pictures.INK in explorer.file("svg").decode()


def test_no_cell_becomes_a_formula():
    table = pd.DataFrame({"=name": ["=1+1", "-2+3", "@x", "\t=1", "日本"], "gain": [-1.5, 2, 3, 4, 5]})
    rows = list(csv.reader(io.StringIO(table_file(table).decode("utf-8-sig"))))
    assert rows[:2] == [["'=name", "gain"], ["'=1+1", "-1.5"]]
    assert not any(row[0].lstrip().startswith(tuple("=+-@")) for row in rows)


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("rulings", {"games": 0}, "games cannot be"),
        ("rulings", {"seed": "x"}, "seed cannot be"),
        ("rulings", {"bot": "stedy"}, 'Did you mean "steady"'),
        ("rulings", {"shortfal": "skip"}, 'Did you mean "shortfall"'),
        ("rulings", {"deck": "missing.csv"}, "missing.csv"),
        ("rulings", {"production": "table"}, "no real table"),
        ("devil_cards", {"round": 5}, "^round cannot be 5.* 1 to 4"),
        ("starving", {"production": "table"}, "no real table"),
        ("disc_odds", {"game": "game forsale-solo"}, "furnace-solo"),
    ],
)
def test_bad_arguments_are_named(name, arguments, message):
    with pytest.raises(ff.GameError, match=message):
        getattr(explore, name)(**arguments)
