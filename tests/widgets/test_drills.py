"""The drills of the Furnace card's principles, and the annotated game that follows them."""

from html import escape

import pytest

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.bots.seasoned import furnace
from forsale_furnace.coach.hints import hint
from forsale_furnace.coach.judging import is_mistake
from forsale_furnace.kernels.seasoned_numbers import stars_of
from forsale_furnace.rules.narration import move_in_words
from forsale_furnace.studies.furnace import drills
from forsale_furnace.studies.results import RULES_OF_THUMB, read_results
from forsale_widgets.table.choices import Choice

pytestmark = pytest.mark.compiled
LINE = furnace.UPGRADE


def opened(principle, seed=1):
    panel = fw.drill(principle, seed=seed)
    panel.background.wait()
    return panel


@pytest.mark.parametrize("line", furnace.CARD.lines, ids=lambda line: line.key)
def test_the_principle_decides_the_move_and_the_expert_agrees(line):
    panel = opened(line.key)
    view, said = panel.puzzle.view, panel.table.choices
    assert said.lead == f"{line.title}. {line.words} {line.reason}"
    advised, dropped = furnace.advise(view).move, furnace.advise(view, without=line.key).move
    verdicts = hint(view)
    by_move = {verdict.move: verdict for verdict in verdicts}
    assert by_move[advised].equal and is_mistake(verdicts[0], by_move[dropped])
    panel._clicked(Choice(dropped))
    assert "Not quite" in panel.table.choices.lines[0]
    panel.table.click("button:show")
    first, *_, last, cost = panel.table.choices.lines
    assert move_in_words(view, advised).lower() in first.lower()
    assert f"goes wrong by {move_in_words(view, dropped)}," in last
    assert panel.first_tries == [False]
    rates = {row["tip"]: row["win_rate"] for row in read_results(RULES_OF_THUMB, "furnace-solo")}
    assert f"from {rates['start']:.0%} to {rates[line.key]:.0%} (" in cost
    assert escape(last) in panel.still() and cost in panel.still()
    for slot, lot in enumerate(view.row if view.awaits == "bid" else (), 1):
        assert said.pieces[f"slot:{slot}"].caption.count("★") == stars_of(view.deck[lot.card])


def test_a_seed_repeats_the_positions_and_each_is_new():
    panel = opened(LINE.key)
    first = panel.puzzle.view
    panel.table.click("button:another")
    panel.background.wait()
    assert opened(LINE.key).puzzle.view == first != panel.puzzle.view


def test_a_principle_is_picked_from_the_list_and_the_app_comes_back_to_it():
    app, again = fw.app(), fw.app()
    app.menu.click("practice:drill")
    assert [choice.caption for choice in app.page.table.choices.pieces.values()] == [
        line.title for line in furnace.CARD.lines
    ]
    app.page.table.click(f"entry:{LINE.key}")
    again._arrive(app.address.path, {})
    assert again.page.principle == LINE.key
    for page in app.page, again.page:
        page.table.click("button:principles")  # perhaps while the coach is still looking
        page.background.wait()
        assert f"entry:{LINE.key}" in page.table.choices.pieces
    again._arrive("drill/no-longer-on-the-card", {})
    assert again.page.principle is None and again.alert == ""


def test_a_search_that_finds_nothing_ends_and_says_so(monkeypatch):
    monkeypatch.setattr(drills, "MOST_JUDGED", 2)
    monkeypatch.setattr(drills, "is_mistake", lambda best, other: False)
    panel = opened(LINE.key)
    assert "no clear position" in panel.alert and list(panel.table.choices.buttons) == ["another", "principles"]


def test_an_unknown_principle_is_refused_with_the_known_ones():
    with pytest.raises(ff.OptionError, match=f"no principle.*{LINE.key}"):
        fw.drill("luck")


def test_the_experts_game_says_of_each_move_whether_the_card_agrees():
    panel, seen = fw.explore.expert_game(seed=1), set()
    for view, move in panel.moves[:10]:
        said, (advised, line) = panel.table.choices, furnace.advise(view)
        verdicts = {verdict.move: verdict for verdict in hint(view)}
        why, card = said.lines
        assert said.prompt.lower() == f"{move_in_words(view, move)}.".lower() and why == verdicts[move].why
        assert (line.title in card) == (advised == move) == (move_in_words(view, advised) not in card)
        assert ("departs" in card) == (advised != move and not verdicts[advised].equal)
        seen.add((advised == move, "departs" in card))
        panel.table.click("button:next")
    assert {(True, False), (False, True)} <= seen
    while "round" in panel.table.choices.buttons:
        panel.table.click("button:round")
    assert panel.end.winner and f"ends with {panel.end.scores['player']}," in panel.table.choices.prompt
    panel.table.click("button:back")
    assert f"Move {len(panel.moves)} of" in panel.table.choices.note and panel.alert == ""
