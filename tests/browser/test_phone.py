"""The app on a phone: a whole game with the Furnace companion, through a kill of the kernel."""

import random

import psutil
import pytest
from lab import PATIENCE, Tab
from playwright.sync_api import expect
from test_commands_in_browser import command

from forsale_furnace.storage.saves import saved_games

pytestmark = pytest.mark.browser

TOO_SMALL = """() => [...document.querySelectorAll(".ff-panel :is(button, select, .ff-lines label)")]
    .filter(target => target.offsetWidth && Math.min(target.offsetWidth, target.offsetHeight) < 44)
    .map(target => target.outerHTML.slice(0, 120))"""
IDLE = "[aria-disabled], [data-key^=entered], [data-key^=disc], [data-key$=none]"
TAPPABLE = f":is(.ff-cloth, .ff-prompt) .ff-choice:visible:not({IDLE})"


NEAR_THE_LAST_TAP = """target => {
    target.scrollIntoView({ block: "nearest" });
    const [last, box] = [window.lastTap, target.getBoundingClientRect()];
    const [x, y] = (window.lastTap = [box.x + box.width / 2, box.y + box.height / 2]);
    return Boolean(last) && Math.hypot(x - last[0], y - last[1]) < 60;
}"""


def tap(page, target):
    """Taps, waits for the answer, and checks that the screen that follows fits a phone."""
    before = page.locator(".ff-layout").last.inner_html()
    if target.evaluate(NEAR_THE_LAST_TAP):
        page.wait_for_timeout(350)  # any sooner, and it is half of a double tap
    target.tap()
    page.wait_for_function(
        "before => [...document.querySelectorAll('.ff-layout')].at(-1).innerHTML !== before", arg=before
    )
    assert page.evaluate(TOO_SMALL) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    expect(page.locator(".ff-board")).to_be_in_viewport(ratio=1)


def kill_the_kernel():
    [server] = [child for child in psutil.Process().children() if "play" in child.cmdline()]
    [kernel] = server.children()
    kernel.kill()


def test_the_furnace_companion_on_a_phone(lab_server, tmp_path):
    with command(tmp_path, "play") as address:
        tab = Tab(lab_server.browser, width=390, height=720, has_touch=True, is_mobile=True, reduced_motion="reduce")
        page, rng, killed = tab.page, random.Random(1), False
        page.goto(address, timeout=PATIENCE)
        tap(page, page.get_by_role("button", name="Furnace companion"))
        while not page.get_by_text("Your money").first.is_visible():
            tap(page, page.locator(TAPPABLE).nth(rng.randrange(page.locator(TAPPABLE).count())))
            if not killed and page.get_by_role("button", name="Done").is_visible():
                shown, killed = page.locator(".ff-layout").last.inner_text(), True
                kill_the_kernel()
                expect(page.locator(".ff-connection:visible")).to_contain_text("connection is lost", timeout=30_000)
                page.get_by_role("button", name="Reload the page").tap()
                tap(page, page.get_by_role("button", name="Furnace companion"))
                tap(page, page.get_by_role("button", name="Resume it"))
                assert page.locator(".ff-layout").last.inner_text() == shown
        for key in ("9", "9", "9", "Enter"):
            tap(page, page.get_by_role("button", name=key, exact=True))
        expect(page.locator(".ff-stage").last).to_have_text("Game over: you won")
        [saved], _ = saved_games()
        assert page.locator(".ff-score b").all_inner_texts() == list(map(str, saved.scores.values()))
        tap(page, page.get_by_role("button", name="Play again"))
        assert killed
        assert tab.cell_errors() + tab.outside == []
        tab.context.close()
