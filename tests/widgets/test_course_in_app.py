"""The course under Learn in the app."""

import re

import ipywidgets
import pytest
from learner import answer_all

import forsale_widgets as fw
from forsale_widgets.boards.board import Board
from forsale_widgets.lessons.syllabus import chapters


def at(path):
    app = fw.app()
    app.address.arrive(path, {})
    assert app.alert == ""
    return app


@pytest.mark.compiled  # for the charts
@pytest.mark.parametrize("number", chapters())
def test_next_leads_through_every_section_and_every_link_leads_somewhere(number):
    app = at(f"learn/{number}")
    for section in chapters()[number].sections:
        assert (app.address.path, app.alert) == (f"learn/{number}/{section.id}", "")
        text = app.page.text.html
        assert section.heading.replace("'", "&#x27;") in text.replace("'", "&#x27;")
        assert not re.search(r"import |Run All|\*\*", text)
        last = app.page
        app.page.next.click()
    for link in re.findall(r'href="(.*?)"', last.children[-2].children[0].html):
        app.address.follow(link, "")
        assert (app.alert, app.address.path.partition("/")[0] in ("learn", "game")) == ("", True)


def test_a_lesson_leads_on_to_the_next_and_so_does_a_notebook():
    app = at("learn/5/furnace-score")
    answer_all(app.page.shown.attempt)
    app.page.shown.attempt.table.click("button:onward")
    assert (app.address.path, app.page.shown.lesson.rule) == ("learn/6/capitalist-bonus", "capitalist.bonus")


def test_a_link_opens_its_rule_or_the_page_that_stands_in_for_its_notebook():
    app = fw.app()
    app.address.follow("03-for-sale-solo.ipynb#cell-id=solo-buy-high", "solo.buy-low")
    assert app.page.shown.lesson.rule == "solo.buy-low"
    app.address.follow("13-play-furnace.ipynb", "")
    assert isinstance(app.page, Board) and app.page.state.game == "furnace-solo"


def test_the_app_and_the_notebooks_share_one_guided_game():
    at("learn/3/guided-game").page.shown.play("high")
    assert fw.guided_game("forsale-solo", seed=5).state.scores["player"] == 12


@pytest.mark.parametrize("path", ["learn", "learn/99/x", "learn/1/gone/base.nonesuch"])
def test_a_place_that_is_no_more_leads_to_the_map(path):
    assert at(path).address.path == "learn/1/progress"


def test_pages_do_not_leak():
    app = at("learn/3/quiz")
    made = len(ipywidgets.widgets.widget._instances)
    for path in "learn/1", "learn/3/guided-game", "learn/3/solo-buy-high", "learn/3/player-aid", "learn/3/quiz":
        app.address.arrive(path, {})
    assert len(ipywidgets.widgets.widget._instances) == made
