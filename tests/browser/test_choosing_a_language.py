"""Each way in leads a Japanese browser to Japanese, and a switch is remembered and loses nothing."""

import re

import pytest
from lab import PATIENCE, Tab
from playwright.sync_api import expect
from test_binder_in_browser import binder  # noqa: F401
from test_commands_in_browser import command
from test_edition import play, started, until_stored_offline

from scripts.badges import LINKS

pytestmark = pytest.mark.browser
NOTICE = "ネイティブの確認は受けていません"
PIECES = "all => all.map(piece => piece.dataset.key)"


@pytest.fixture
def visitor(lab_server):
    tabs = []

    def visit(locale, **look):
        tabs.append(Tab(lab_server.browser, locale=locale, reduced_motion="reduce", **look))
        return tabs[-1].page

    yield visit
    for tab in tabs:
        tab.context.close()
    assert [problem for tab in tabs for problem in tab.errors + tab.outside] == []


def position(page, moves=0):
    play(page, moves)
    return page.locator(".ff-board .ff-cloth .ff-piece[data-key]").evaluate_all(PIECES)


def switches_and_keeps_the_game(page):
    """From the Japanese menu."""
    expect(page.locator("#rendered_cells .ff-languages")).to_contain_text(NOTICE, timeout=PATIENCE)
    expect(page.locator("html")).to_have_attribute("lang", "ja")
    page.locator('#rendered_cells [data-key="board:forsale-solo"]').click()
    before = position(page, 2)
    page.get_by_role("button", name="メニュー").click()
    page.get_by_role("link", name="English").click()
    expect(page.locator("#rendered_cells")).to_contain_text("In progress", timeout=PATIENCE)
    expect(page.locator("html")).to_have_attribute("lang", "en")
    started(page).locator("#rendered_cells [data-key^='game:']").click()
    assert position(page) == before
    page.reload()
    expect(page.get_by_role("button", name="Undo")).to_be_enabled(timeout=PATIENCE)


def test_the_app(visitor, tmp_path):
    with command(tmp_path, "play") as address:
        (page := visitor("ja-JP", width=390, height=720)).goto(address)
        switches_and_keeps_the_game(page)
        page.close()


def test_the_browser_edition(visitor, host):
    (page := visitor("ja-JP")).goto(host.url)
    expect(page.locator("h1")).to_contain_text("フォー・セールとファーナス")
    page.goto(f"{host.url}play/")
    until_stored_offline(page)
    host.is_down = True
    page.goto(f"{host.url}play/")
    switches_and_keeps_the_game(started(page))
    host.is_down = False
    page.goto(host.url)
    expect(page.locator("h1")).to_contain_text("For Sale and Furnace")
    assert host.missing == []


def test_an_english_visitor_fetches_nothing_of_another_language(visitor, host):
    (page := visitor("en-GB")).goto(f"{host.url}play/")
    until_stored_offline(page)
    assert [name for name, _ in host.sent if "ja" in re.split("[/.-]", name)] == []
    host.is_down = True
    page.once("dialog", lambda dialog: dialog.accept())
    with page.expect_event("dialog"):
        page.get_by_role("link", name="日本語").click()
    page.reload()
    expect(started(page).locator("#rendered_cells")).to_contain_text("The course")


def shows(page, words):
    expect(page.locator(".jp-NotebookPanel:visible .ff-panel").first).to_contain_text(words, timeout=PATIENCE)


def test_jupyterlite(visitor, host):
    (page := visitor("ja-JP")).goto(f"{host.url}lite/lab/index.html?path=10-play-for-sale-solo.ipynb")
    shows(page, "元に戻す")
    assert host.missing == []


def test_binders_link(visitor, binder):  # noqa: F811
    (page := visitor("ja-JP")).goto(binder(LINKS["play"]), timeout=PATIENCE)
    expect(page.locator(".ff-languages")).to_contain_text(NOTICE, timeout=PATIENCE)


def test_the_course_in_jupyterlab(visitor, tmp_path):
    with command(tmp_path, "--folder", str(tmp_path / "course")) as start:
        address = start.replace("01-start-here", "10-play-for-sale-solo")
        (page := visitor("ja-JP")).goto(address)
        expect(page.locator(".jp-toast-message")).to_contain_text(NOTICE, timeout=PATIENCE)
        shows(page, "元に戻す")
        before = position(page, 2)
        page.locator(".jp-NotebookPanel-toolbar:visible").get_by_text("English").click()
        shows(page, "Undo")
        expect(page.locator(".jp-NotebookPanel")).to_have_count(1)
        page.get_by_role("button", name="Resume").click()
        expect(page.get_by_role("button", name="Undo")).to_be_enabled()
        assert position(page) == before
        page.reload()
        shows(page, "Undo")
        page.close()
