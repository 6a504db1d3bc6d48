"""The course in the app, on a phone."""

import pytest
from lab import PATIENCE
from playwright.sync_api import expect
from test_commands_in_browser import command
from test_phone import TOO_SMALL, Phone

from forsale_widgets.lessons.syllabus import chapters

pytestmark = pytest.mark.browser

TO_THE_TABLE = """() => {
    document.querySelector(".ff-down:not([hidden])")?.click();
    const { top, bottom } = document.querySelector(".ff-course .ff-table").getBoundingClientRect();
    return top >= 0 && bottom < innerHeight + 8;
}"""


def test_a_learner_begins_reloads_goes_back_and_carries_on(lab_server, tmp_path):
    with command(tmp_path, "play") as address:
        phone = Phone(lab_server.browser)
        page = phone.page
        page.goto(address, timeout=PATIENCE)
        phone.key("learn:course").tap(timeout=PATIENCE)
        solo = page.locator("[data-game='forsale-solo']")
        solo.get_by_role("link", name="Begin here").tap()
        expect(page.locator(".ff-grade")).to_have_text("New")
        page.locator(".ff-course .ff-choice").first.tap()
        expect(page.locator(".ff-grade")).to_have_text("Practised")
        expect(page.locator(".ff-course")).to_contain_text("Not quite.")
        rule = page.inner_text(".ff-rule b")

        page.reload()
        expect(page.locator(".ff-grade")).to_have_text("Practised", timeout=PATIENCE)
        assert page.inner_text(".ff-rule b") == rule
        page.go_back()
        expect(solo).to_contain_text("1 practised")
        solo.get_by_role("link", name="Carry on here").tap()
        expect(page.locator(".ff-rule b")).to_have_text(rule)  # a wrong answer finishes no lesson

        for section in (each for chapter in chapters().values() for each in chapter.sections if each.call == "lesson"):
            page.evaluate("place => location.hash = place", f"learn/{section.chapter}/{section.id}")
            expect(page.locator(".ff-prose").first).to_contain_text(section.heading)
            expect(page.locator(".ff-course .ff-choice").first).to_be_visible()
            expect(page.locator(".ff-grade")).to_be_visible()
            page.wait_for_function(TO_THE_TABLE, polling=100)
            assert page.evaluate(TOO_SMALL) == [], section.id
            assert page.evaluate("document.documentElement.scrollWidth") == 390, section.id

        page.evaluate("place => location.hash = place", "learn/2/base-sell")
        page.locator("[data-key='cheque:1']").tap()
        expect(page.locator(".ff-chart svg")).to_contain_text("Only the rank counts")
        page.get_by_role("button", name="See why").tap()
        expect(page.locator(".ff-chart svg")).to_be_in_viewport(ratio=1)

        page.evaluate("place => location.hash = place", f"learn/9/{chapters()[9].sections[0].id}")
        expect(page.locator(".ff-course .ff-board")).to_be_visible(timeout=PATIENCE)
        down = page.get_by_role("button", name="To the table")
        before = down.bounding_box()
        assert page.locator("#rendered_cells").evaluate("page => (page.scrollTo(0, 80), page.scrollTop)") == 80
        assert down.bounding_box() == before
        phone.close()
