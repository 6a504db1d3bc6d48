"""Wherever a Furnace card is named, what it does is shown too, since no real card has an id."""

import base64
import io
import json
from dataclasses import replace

import pandas as pd
import pytest

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.art.furnace import faces
from forsale_furnace.art.furnace.companies import company_tile
from forsale_furnace.cli.one_game import _mistake_lines
from forsale_furnace.coach import report
from forsale_furnace.coach.reviews import judged_moves
from forsale_furnace.rules.furnace.deck import standard_deck
from forsale_widgets.boards.views.review import _tiles
from forsale_widgets.charts.pictures import spec_of

pytestmark = pytest.mark.compiled
DECK = standard_deck()
C25 = (
    "C25: compensation 1 oil → 3 iron; production 2 coal → 1 oil ×2; once upgraded, also 1 coal + 1 iron → 4 money ×3."
)


@pytest.fixture(scope="module")
def game():
    """A game with a deck whose ids are those of the standard deck's other cards."""
    companies = [DECK[name] for name in DECK.companies]
    swapped = [card._replace(id=name) for card, name in zip(companies, reversed(DECK.companies), strict=True)]
    deck = replace(DECK, name="custom", cards=(*(DECK[name] for name in DECK.startups), *swapped))
    return ff.read_record(ff.simulation("furnace-solo", "steady", 1, 1, deck=deck).record(0))


def words(chart):
    return json.dumps(spec_of(chart), ensure_ascii=False)


def test_a_face_in_full_and_in_brief():
    assert faces.face(DECK["C25"]) == C25
    assert faces.face(DECK["S3"]) == "S3: starts with 2 coal; production 1 token, then 3 coal → 4 money, then upgrades."
    assert faces.in_brief(DECK["C25"]) == "C25 (1 coal + 1 iron → 4 ×3)"
    assert faces.in_brief(DECK["C26"]) == "C26 (2 coal → 1 oil ×2, 1 token)"


def test_only_whole_ids_of_cards_in_sight_count_as_named(game):
    at = next(state for state in game.positions() if state.awaits == "bid")
    first, second, third = (lot.card for lot in at.row[:3])
    unseen = game.automa.cards[-1]
    named = faces.cards_named(at, f"{second}, not {third}0 or {unseen}", f"({first}) {second}")
    assert [card.id for card in named] == [second, first]


@pytest.mark.parametrize(("width", "across"), [(720, "slot"), (340, "round")])
def test_the_charts_of_a_game_show_its_own_decks_cards(game, width, across):
    card, bids = game.deck[game.automa.cards[1]], fw.charts.bids(game, width=width)
    assert base64.b64encode(company_tile(card, on_offer=True).svg().encode()).decode() in words(bids)
    assert faces.face(card) in words(bids) and faces.in_brief(card) in bids.description
    assert spec_of(bids)["layer"][2]["encoding"]["x"]["field"] == across
    startup, income = game.deck[game.automa.cards[0]], words(fw.charts.income(game, width=width))
    assert faces.face(startup) in income and faces.in_brief(startup) in income


def test_a_review_shows_the_cards_of_the_move_and_of_the_best(game):
    before = next(state for state in game.positions() if state.awaits == "bid")
    state = before.play(ff.evaluate(before).move.iloc[-1])
    [made] = judged_moves(state)
    own, best = (state.deck[phrase.split()[-1]] for phrase in (made.move_in_words, made.best_in_words))
    assert made.mistake and own != best
    assert made.faces.splitlines()[:2] == [faces.face(own), faces.face(best)]
    assert faces.face(best) in " ".join(" ".join(_mistake_lines(state, [made])).split())
    assert company_tile(best, on_offer=True).label in _tiles(state, made, report.reason(state, made))

    chart = fw.charts.review([made])
    assert faces.face(own) in chart.description and faces.face(best) in words(chart)
    table = pd.DataFrame([made])
    for without in table.drop(columns="faces"), pd.read_csv(io.StringIO(table.assign(faces="").to_csv())):
        assert "compensation" not in words(fw.charts.review(without))


def test_the_explorers_show_what_their_cards_do(game):
    devils = fw.explore.devil_cards(games=100).chart
    assert "C08 (1 iron + 1 oil → 7 ×2)" in devils.usermeta["headline"]
    assert C25 in words(devils) and "C16 (2 coal, 3 coal)" in words(devils)
    assert "C07 (1 iron, 2 iron): " in words(fw.explore.disputed_cards(games=100).chart)
    odds = fw.explore.disc_odds(game, bid=4, games=100)
    assert faces.face(game.deck[odds.table.card[0]]) in words(odds.chart)


def test_colour_says_who_holds_the_capitalist_in_both_panels():
    spec = spec_of(fw.explore.capitalists(games=100).chart)
    money, wins = (panel["layer"][2]["encoding"]["color"]["scale"] for panel in spec["hconcat"])
    assert money == wins and spec["resolve"]["scale"]["color"] == "shared"
