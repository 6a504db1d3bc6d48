"""The lessons' charts: when they show, what they mark, and that their titles are true."""

import json
import random
import subprocess
import sys

import altair as alt
import pytest
from learner import answer_all, give, wrong_picks

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_widgets.charts import pictures
from forsale_widgets.charts.figure_rows import Rows
from forsale_widgets.lessons import LESSONS

NO_CHART = {"furnace.setup", "automa.order", "automa.capitalist"}
CHARTED = [rule for rule in ff.RULES if rule not in NO_CHART]
# Each first example, worked out from the rulebook and the cards.
TITLES = {
    "base.setup": "Your 18 coins must last 8 auctions: about 2 for each",
    "base.bid": "A bid of 5 keeps you in, and costs 3 even if you pass later",
    "base.pass": "You pay 2 for property 4; the winner 5 for property 28",
    "base.sell": "Only the rank counts: any property from 10 to 27 takes cheque 7",
    "base.score": "Tied at 29, so the coins are compared: your 5 to 2",
    "duel.sell": "Nobody gets cheque 0, so the higher card takes 12 and the lower still 7",
    "solo.setup": "Your 16 coins would buy high only 3 times in a row",
    "solo.buy-high": "Buying high raises your own price: 4, 5 and 6, which leaves 1 coin",
    "solo.sell-high": "Against 3 and 28, property 29 or 30 takes cheque 12 and leaves the dummy 7",
    "solo.sell-low": "Against 3 and 28, property 1 or 2 takes cheque 0 and leaves the dummy 12",
    "furnace.compensation": "Each point of a losing disc brings 2 coal, so your 2 brings 4 coal",
    "furnace.produce": "The same cards make 4 money in the best order, and 0 from left to right",
    "capitalist.bonus": "With Bonus a losing 2 is paid as a 3: 6 coal in place of 4 coal",
    "dummy.place": "Its 2 is barred from card 4, so a roll of 4 brings out its 3",
    "automa.compensation": "Its losing 3 brings 3 oil for free, where you would pay 6 coal to get 3 oil",
    "automa.sell": "Card by card, it sells 5 resources of any kind for 17 money",
    "automa.shortfall": "It stops where it runs short, with 8 money; going on would make 13",
}


def on_show(panel):
    """The chart's spec, once the page has asked for it if it may."""
    panel.attempt.table.click("button:chart")
    return panel.picture.spec if panel.picture else ""


def figure_of(rule, **changes):
    lesson = LESSONS[rule]
    return next(q.figure([]) for q in lesson.questions(lesson.examples[0] | changes) if q.figure)


@pytest.mark.parametrize("rule", TITLES)
def test_a_title_says_what_the_rules_give(rule):
    assert figure_of(rule).title == TITLES[rule]


@pytest.mark.parametrize("rule", sorted(NO_CHART))
def test_a_lesson_with_nothing_to_show_has_no_chart(rule):
    panel = fw.lesson(rule)
    answer_all(panel.attempt)
    assert panel.chart is None and not on_show(panel)


@pytest.mark.parametrize("rule", CHARTED)
def test_a_chart_waits_for_the_answer_marks_it_and_follows_the_position(rule):
    panel = fw.lesson(rule, seed=1)
    attempt, unmarked = panel.attempt, pictures.spec_of(panel.chart)
    assert isinstance(panel.chart, alt.TopLevelMixin) and "✓" not in str(unmarked)
    while not attempt.finished:
        for picks in wrong_picks(attempt.question)[:1]:
            give(attempt, picks)
        assert not on_show(panel)
        give(attempt, attempt.question.solution)
    shown = json.loads(on_show(panel))
    assert "✓" in str(shown.get("layer") or shown["hconcat"])
    assert len(shown["description"]) > len(shown["usermeta"]["headline"]) + 40
    assert pictures.spec_of(panel.chart)["description"] == shown["description"]
    attempt.table.click("button:step")
    assert bool(on_show(panel)) == (not attempt.question.at.steps)

    seen = {unmarked["description"]}
    for _ in range(4):
        panel.another()
        assert not on_show(panel)
        seen.add(attempt.figure().spec()["description"])
    assert len(seen) > 1 or rule in ("solo.setup", "duel.setup", "solo.bid-floor")  # these have one position to draw
    panel.close()


@pytest.mark.parametrize("rule", ["solo.buy-high", "base.sell", "dummy.place", "automa.marker", "furnace.upgrade"])
def test_each_kind_is_valid_vega_lite(rule):
    panel = fw.lesson(rule)
    answer_all(panel.attempt)
    spec = json.loads(panel.chart.to_json(validate=False))
    type(panel.chart).validate(spec)


def test_a_slider_and_an_option_redraw_it_without_the_old_answer():
    panel = fw.lesson("automa.shortfall")
    answer_all(panel.attempt)
    assert "You said: 8" in on_show(panel)
    panel.controls["shortfall"].value = "skip"
    assert "to 13 money; stopping would make 8" in on_show(panel) and "You said" not in on_show(panel)
    panel.controls["held"].value = 14
    assert "It makes 21 money, whether" in on_show(panel)


def test_the_chart_leaves_a_warning_on_show():
    panel = fw.lesson("base.sell")
    answer_all(panel.attempt)
    panel.warn("Not saved.")
    assert on_show(panel) and panel.alert == "Not saved."


def test_a_wrong_answer_is_drawn_beside_the_right_one():
    panel = fw.lesson("furnace.produce")
    [wrong] = wrong_picks(panel.attempt.question)
    give(panel.attempt, wrong)
    panel.attempt.table.click("button:show")
    headings = [row.label for row in panel.attempt.figure().rows if not row.cells]
    assert headings == ["The best way: 4 money", "✗ Your first try: 0 money"]


def test_each_pick_of_a_wrong_set_is_marked_for_itself():
    panel = fw.lesson("solo.afford")
    give(panel.attempt, (17, 28))
    panel.attempt.table.click("button:show")
    figure = panel.attempt.figure()
    assert {row.answer: figure.picked(row) for row in figure.rows} == {28: False, 17: True, 4: None}


@pytest.mark.parametrize("rule", CHARTED)
def test_the_amount_that_a_chart_marks_is_the_right_answer_and_all_fits_a_phone(rule):
    lesson, rng = LESSONS[rule], random.Random(rule)
    for _ in range(4):
        setting = lesson.examples[0] | lesson.deal(rng)
        for knob in lesson.controls:
            setting = lesson.fitted(setting)
            setting[knob.name] = rng.choice(knob.within(setting))
        [question] = [each for each in lesson.questions(setting) if each.figure]
        figure = question.figure([question.said(question.solution)])
        if isinstance(figure, Rows):
            asked = [bar.amount for row in figure.rows for cell in row.cells for bar in cell.bars if bar.asked]
            assert asked in ([], [question.right])
            marks = [mark for layer in figure.spec(300)["layer"] for mark in layer["data"]["values"]]
            assert all(mark["x"] >= 0 and mark.get("x2", 0) <= 300 for mark in marks)
        else:
            [plot] = [plot for plot in figure.plots if plot.at is not None]
            assert [line.points[plot.at] for line in plot.lines if line.here] == [question.right]


def test_the_rolls_are_those_of_a_count_by_hand():
    # The dummy has its 4 left, and lies on cards 1, 4 and 6. A 4 lies on cards 2 and 4. So 3 and 5 are open.
    rows = figure_of("dummy.move-right").rows
    assert [(row.cells[0].note, len(row.cells[0].pieces)) for row in rows if row.cells[0].pieces] == [
        ("67%", 4),
        ("33%", 2),
    ]


def test_a_lesson_shows_its_chart_without_loading_altair():
    script = (
        "import sys, forsale_widgets as fw; panel = fw.lesson('solo.last-round'); "
        "[*map(panel.attempt.table.click, ['cheque:1', 'button:chart'])]; "
        "print(bool(panel.picture.spec), 'altair' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "True False\n"
