"""The app on a phone: whole games beside the box, with slips, reloads, a cut connection and a restart on the way."""

import random
import time
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import psutil
import pytest
from lab import PATIENCE, Tab, free_port
from playwright.sync_api import expect
from test_commands_in_browser import command
from test_fit import CUT_OFF, faults_on_small_phones
from wire import Wire

import forsale_widgets as fw
from forsale_furnace.storage.saves import saved_games

pytestmark = pytest.mark.browser

TOO_SMALL = """() => [...document.querySelectorAll(".ff-panel :is(button, select)")]
    .filter(target => target.offsetWidth && Math.min(target.offsetWidth, target.offsetHeight) < 44)
    .map(target => target.outerHTML.slice(0, 120))"""
ONWARD = (
    ".ff-choice:visible:not([aria-disabled], .ff-spent):is([data-key^='enter:'], [data-key^='slot:'], "
    "[data-key^='property:'], [data-key^='hand:'], [data-key='button:go-on'])"
)
IN_VIEW = ".ff-screen :is(.ff-lines li:first-child, .ff-words), .ff-screen:not(.ff-checklist) .ff-cloth button.ff-piece"
NEAR_THE_LAST_TAP = """target => {
    target.scrollIntoView({ block: "nearest" });
    const [last, box] = [window.lastTap, target.getBoundingClientRect()];
    const [x, y] = (window.lastTap = [box.x + box.width / 2, box.y + box.height / 2]);
    return Boolean(last) && Math.hypot(x - last[0], y - last[1]) < 60;
}"""

SLOW_TO_GO_BACK = "() => { history.back = () => setTimeout(() => history.go(-1), 2000); }"
# As in a browser, a lock ends when the page is hidden.
WAKE_LOCKS = """
    window.locks = [];
    navigator.wakeLock.request = async () => {
        if (window.refuses) throw new DOMException("The battery is low", "NotAllowedError");
        locks.push({ released: false, async release() { this.released = true; } });
        return locks.at(-1);
    };
    window.hide = hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        for (const lock of hidden ? locks : []) lock.release();
        document.dispatchEvent(new Event("visibilitychange"));
    };"""
FONT_SIZES = "fields => [...new Set(fields.map(field => getComputedStyle(field).fontSize))]"


class Phone(Tab):
    def __init__(self, browser):
        super().__init__(browser, width=390, height=720, has_touch=True, is_mobile=True, reduced_motion="reduce")
        self.rng = random.Random(1)
        self.page.add_init_script(WAKE_LOCKS)
        self.page.add_init_script("delete AbortSignal.any")  # as before iOS 17.4

    def holds_locks(self, count):
        self.page.wait_for_function("count => locks.filter(lock => !lock.released).length === count", arg=count)

    def key(self, key):
        return self.page.locator(f"[data-key='{key}']:visible")

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def tap(self, *targets):
        """Waits for each answer, and checks that the screen that follows fits a phone."""
        page = self.page
        for target in (self.key(target) if isinstance(target, str) else target for target in targets):
            target.wait_for()  # or the screen that brings the target would pass for the answer
            before = page.locator(".ff-layout").last.inner_html()
            if target.evaluate(NEAR_THE_LAST_TAP):
                page.wait_for_timeout(350)  # any sooner, and it is half of a double tap
            target.tap(force=target.get_attribute("aria-disabled") is not None)
            page.wait_for_function(
                "before => [...document.querySelectorAll('.ff-layout')].at(-1).innerHTML !== before", arg=before
            )
            expect(page.locator(".ff-layout").last).not_to_be_empty()
            assert page.evaluate(TOO_SMALL) == []
            assert page.evaluate("document.documentElement.scrollWidth") == 390

    def play_until(self, goal):
        while not goal.first.is_visible():
            expect(self.page.locator(".ff-board")).to_be_in_viewport(ratio=1)
            assert self.page.evaluate(CUT_OFF, IN_VIEW) == []
            assert "click" not in self.page.inner_text(".ff-prompt").lower()
            self.tap(self.page.locator(ONWARD).nth(self.rng.randrange(self.page.locator(ONWARD).count())))

    def screen(self):
        parts = self.page.locator(".ff-screen :is(.ff-stage, .ff-prompt, .ff-picked, .ff-has-entered.ff-zone)")
        return parts.all_inner_texts()

    @contextmanager
    def keeping_its_place(self):
        shown = self.screen()
        yield
        expect(self.page.locator(".ff-screen .ff-prompt")).to_be_visible(timeout=PATIENCE)
        assert self.screen() == shown

    def close(self):
        assert self.cell_errors() + self.outside == []
        assert not any("battery" in error for error in self.errors)
        self.context.close()


def kernels():
    [server] = [child for child in psutil.Process().children() if "play" in child.cmdline()]
    return server.children()


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.2)


def test_the_furnace_companion(lab_server, tmp_path):
    with command(tmp_path, "play") as address, closing(Wire(urlsplit(address).port)) as wire:
        phone = Phone(lab_server.browser)
        page, tap = phone.page, phone.tap
        page.goto(f"{wire.url}/?{urlsplit(address).query}", timeout=PATIENCE)
        tap("companion:furnace-solo", "enter:S1", "enter:S2", "enter:rerun", "enter:extra-disc")
        tap("enter:C01", "enter:C02", "enter:C03", "entered:1")
        with phone.keeping_its_place():
            page.reload()
        tap("button:none", "enter:C08", "enter:C05")
        expect(page.locator(".ff-remark")).to_have_text("Your deck")

        phone.play_until(phone.key("step:0"))
        tap("step:0", "step:2")
        with phone.keeping_its_place():
            wire.cut()
            expect(page.locator(".ff-connection:visible")).to_contain_text("connection is lost")
            wire.mend()
            expect(page.locator(".ff-cut-off")).to_have_count(0)
        wait_until(lambda: len(kernels()) == 1)  # the page before the reload has ended its own
        with phone.keeping_its_place():
            [killed] = kernels()
            killed.kill()
            wait_until(lambda: any(kernel != killed and kernel.net_connections() for kernel in kernels()))
            page.get_by_role("button", name="Reload the page").tap()
            page.wait_for_selector(".ff-cut-off", state="detached")
        with phone.keeping_its_place():
            tap("button:go-on", phone.button("Undo"))

        tap("button:go-on", "corner", "mend:2:3", "enter:C36")
        expect(page.locator(".ff-offer")).to_contain_text("All later moves stand")
        phone.play_until(page.get_by_text("Your money"))
        phone.holds_locks(1)
        tap("button:enter", "button:digit:1", "button:digit:3", "button:enter", phone.button("Undo"))
        tap("button:digit:9", "button:digit:3", "button:digit:1", "button:enter")
        expect(page.locator(".ff-stage").last).to_have_text("Game over: you won")
        phone.holds_locks(0)
        [saved], _ = saved_games()
        assert page.locator(".ff-score b").all_inner_texts() == list(map(str, saved.scores.values()))
        assert saved.open().state.history[2].move.names[:4] == ("C01", "C08", "C03", "C36")
        assert [row["score"] for row in fw.history().results] == [931]
        phone.close()


def back_closes_a_drawer(phone):
    """Begins in a finished game that was opened from My games."""
    page, drawer, table = phone.page, phone.page.locator(".ff-drawer"), phone.page.locator(".ff-screen")
    review, finished = phone.button("Review").first, page.url
    review.tap()
    expect(drawer).to_contain_text("expert")
    page.go_back()
    expect(table).to_be_visible()
    page.go_forward()
    expect(drawer).to_contain_text("expert")
    page.reload()
    expect(drawer).to_contain_text("expert", timeout=PATIENCE)
    phone.button("Settings").tap()
    expect(drawer).to_contain_text("Seed")
    assert drawer.locator("select, input[type=text]").evaluate_all(FONT_SIZES) == ["16px"]
    phone.button("Settings").tap()
    expect(table).to_be_visible()

    phone.button("Charts").tap()
    expect(drawer).to_be_visible()
    phone.button("New game").tap()  # which leaves this drawer open
    expect(page).not_to_have_url(finished)
    begun = page.url
    page.go_back()
    expect(phone.key("enter:4")).to_be_visible()
    assert page.url == begun
    page.go_back()
    expect(page.locator("[data-key^='game:']:visible").first).to_be_visible()
    assert page.url.endswith("#games")


def test_the_for_sale_companion_over_a_restart_of_the_server(lab_server, tmp_path):
    phone, port = Phone(lab_server.browser), free_port()
    page, tap = phone.page, phone.tap
    with command(tmp_path, "play", port=port) as address:
        page.goto(address, timeout=PATIENCE)
        page.goto(f"http://127.0.0.1:{port}/", timeout=PATIENCE)  # from here on, only the cookie lets it in
        tap("companion:forsale-solo", "enter:4", "enter:17", "enter:28", "property:17", "enter:9", "enter:17")
        expect(page.locator(".ff-notice")).to_contain_text("in buying round 1")
        tap("corner", "mend:0:1", "enter:18", "enter:17")
        with phone.keeping_its_place():
            page.go_back()
            expect(page.get_by_role("group", name="In progress")).to_contain_text("Buying, round 2")
            page.go_forward()
        shown = phone.screen()
    with command(tmp_path, "play", port=port):
        page.reload()
        expect(phone.key("entered:1")).to_be_visible(timeout=PATIENCE)
        assert phone.screen() == shown
        phone.play_until(page.get_by_text("Selling · round 3"))
        with phone.keeping_its_place():
            phone.context.set_offline(True)
            expect(page.locator(".ff-connection:visible")).to_contain_text("connection is lost")
            phone.context.set_offline(False)
            expect(page.locator(".ff-cut-off")).to_have_count(0)
        phone.play_until(page.get_by_text("Final scores"))
        assert str(saved_games()[0][0].open().state.history[0].move) == "deal 4 18 28"

        page.get_by_role("button", name="Menu").tap()
        phone.key("page:cards").tap()
        page.evaluate(SLOW_TO_GO_BACK)  # the next card is open before the last one's step has left the history
        tap("gallery:C07", "button:tick", "gallery:C08")
        expect(page).to_have_url(f"http://127.0.0.1:{port}/#cards/C08")
        page.go_back()
        expect(phone.key("gallery:C08")).to_be_visible()
        expect(page.locator(".ff-stage").last).to_have_text("1 of 41 cards checked")
        page.go_back()
        phone.key("page:history").tap()
        tap(page.locator("[data-key^=move]"))
        expect(page.locator(".ff-prompt:visible")).to_contain_text("That game is deleted.")
        assert saved_games()[0] == []
        tap(phone.button("Undo"), page.locator("[data-key^='game:']:visible"))
        expect(page.get_by_text("Final scores").first).to_be_visible()
        back_closes_a_drawer(phone)
    with command(tmp_path, "play", "--new-token", port=port):
        page.reload()
        expect(page.get_by_label("Token")).to_be_visible()
    phone.close()


def test_a_hint_beside_the_box_and_the_pages_of_practice(lab_server, tmp_path):
    with command(tmp_path, "play") as address:
        phone = Phone(lab_server.browser)
        page, tap = phone.page, phone.tap
        page.goto(address, timeout=PATIENCE)
        expect(phone.key("practice:mistakes")).to_be_in_viewport(ratio=1, timeout=PATIENCE)
        page.evaluate("window.refuses = true")
        tap("companion:furnace-solo", "enter:S1", "enter:S2")
        page.evaluate("window.refuses = false")
        tap("enter:rerun", "enter:bonus")
        phone.holds_locks(1)
        page.evaluate("hide(true), hide(false)")
        phone.holds_locks(1)
        assert faults_on_small_phones(page, f"{IN_VIEW}, .ff-toolbar button, .ff-bar button") == []
        phone.play_until(phone.key("step:0"))
        tap(phone.button("Hint"), "count:coal:1", "count:iron:1")
        assert page.evaluate(CUT_OFF, IN_VIEW) == []
        tap("button:ask")
        expect(page.locator(".ff-prompt")).to_contain_text("This production would earn", timeout=PATIENCE)
        tap("button:close", "button:go-on", phone.button("Menu"))
        phone.holds_locks(0)
        phone.key("practice:production").tap()
        expect(page.locator(".ff-lead")).to_contain_text("The kit makes", timeout=PATIENCE)
        page.reload()
        expect(page.locator(".ff-lead")).to_contain_text("The kit makes", timeout=PATIENCE)
        expect(page.locator(".ff-board")).to_be_in_viewport(ratio=1)
        assert page.evaluate(CUT_OFF, IN_VIEW) == []
        assert faults_on_small_phones(page, f"{IN_VIEW}, .ff-toolbar button, .ff-bar button") == []
        phone.button("Menu").tap()
        phone.key("practice:strategy").tap()
        expect(page.locator(".ff-strategy-card")).to_contain_text("Deny the automa")
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        phone.close()
