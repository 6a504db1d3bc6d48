"""The browser edition in WebKit, less what iOS 16.4 lacks. Its storage dies midway, as it may on a phone."""

import os

import pytest
from webkit import BROWSER, until, webkit

from forsale_widgets.lessons.syllabus import section_of

pytestmark = pytest.mark.browser
OPEN = '.ff-board .ff-cloth .ff-piece.ff-choice:not([aria-disabled]):not([data-key^="disc:"])'
TEXT = "(selector) => document.querySelector(selector).textContent"
TURN = "() => document.querySelector('.ff-board .ff-table').dataset.turn"
STORED_BIDS = """() => new Promise((resolve) => {
    const frame = document.head.appendChild(document.createElement("iframe"));
    frame.contentWindow.indexedDB.open("forsale-furnace /some/where/").onsuccess = ({ target }) => {
        const all = target.result.transaction("files").objectStore("files").getAll();
        const text = () => all.result.map(({ bytes }) => new TextDecoder().decode(bytes)).join();
        all.onsuccess = () => resolve(text().match(/^bid /gm).length);
    };
})"""
TYPE_SEED = """() => Object.assign(found.querySelector("input"), { value: "1" })
    .dispatchEvent(new Event("input", { bubbles: true }))"""
OLDER = b"""delete Navigator.prototype.serviceWorker; delete AbortSignal.any; delete Promise.withResolvers;
delete Object.groupBy; delete Map.groupBy; delete URL.canParse; delete Element.prototype.checkVisibility;"""


def move(browser):
    browser.text(OPEN)
    turn = browser.run(TURN)
    browser.click(OPEN)
    until(lambda: browser.run(TURN) != turn, "the move")
    return browser.run(TEXT, ".ff-board .ff-cloth")


def test_a_lesson_a_move_a_furnace_hint_and_a_reload(host, tmp_path):
    if not BROWSER:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("It needs Debian's webkit2gtk-driver, xvfb and xauth.")
    host.changed["play/index.html"] = host.content("play/index.html").replace(b"<script>", b"<script>" + OLDER, 1)
    section = section_of("lesson", "base.bid")
    lesson = f"learn/{section.chapter}/{section.id}"
    with webkit(host, tmp_path) as browser:
        browser.load(f"{host.url}play/#{lesson}")
        browser.text(".ff-grade", "New")
        browser.click(".ff-course .ff-choice")
        browser.text(".ff-grade", "Practised")
        browser.click("button", "Menu")
        browser.click('.ff-app > .ff-table [data-key="board:furnace-solo"]')
        browser.click("button", "Settings")
        browser.text(".ff-drawer .widget-text", "Seed")
        browser.run(TYPE_SEED)
        browser.click("button", "Start a game with these")
        until(lambda: browser.run("() => !document.querySelector('.ff-drawer')"), "the new game")
        before = move(browser)
        browser.click("button", "Hint")
        assert "with expert play" in browser.text(".ff-board .ff-prompt", "★")

        browser.kill_storage()
        position = move(browser)
        assert position != before
        until(lambda: browser.run(STORED_BIDS) == 2, "the move to be stored")
        assert browser.run("() => document.querySelector('.ff-notice')?.textContent") is None
        browser.load()
        browser.text(OPEN)
        assert browser.run(TEXT, ".ff-board .ff-cloth") == position
        browser.run("(place) => (location.hash = place)", lesson)
        browser.text(".ff-grade", "Practised")
