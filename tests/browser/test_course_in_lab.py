import re

import pytest
from playwright.sync_api import expect

from forsale_furnace.rules.games import GAMES
from forsale_widgets.lessons import aid

pytestmark = pytest.mark.browser


def test_a_newcomer_starts_the_course_and_answers_a_lesson(lab):
    page = lab.open("01-start-here.ipynb", height=800).page
    page.get_by_role("button", name="Start this notebook").click()
    page.get_by_role("button", name="Run Once").click()
    best = page.locator('.ff-lesson [data-key="cheque:2"]')
    best.wait_for()
    expect(best).to_be_in_viewport()
    best.click()
    expect(page.locator(".ff-notice")).to_contain_text("goes to Player 2")
    page.locator('.ff-lesson [data-key="cheque:1"]').click()
    expect(page.locator(".ff-words")).to_have_text("Right!")


def test_a_missed_quiz_question_links_to_its_lesson(lab):
    lab.open("02-for-sale-basics.ipynb")
    page = lab.run(
        'import forsale_widgets as fw\nquiz = fw.quiz("forsale-base")\nquiz._begin(["base.sell"])\nquiz'
    ).page
    cards = page.locator('[data-key^="played:"]')
    cards.first.wait_for()
    mine, *theirs = (int(re.search(r"\d+", card.get_attribute("aria-label"))[0]) for card in cards.all())
    page.locator(f'[data-key="cheque:{0 if mine > min(theirs) else 2}"]').click()
    page.get_by_role("button", name="See the result").click()
    page.get_by_role("link", name="Selling", exact=True).click()
    expect(page.get_by_role("heading", name="Selling up")).to_be_in_viewport(timeout=60_000)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_every_player_aid_prints_on_one_page(lab, paper):
    page = lab.browser.new_page()
    for game in GAMES:
        page.set_content(aid.page(game))
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, game
    page.close()
