"""The boards in real JupyterLab."""

import random

import pytest
from lab import NOTEBOOKS
from playwright.sync_api import expect

import forsale_furnace as ff

pytestmark = pytest.mark.browser
OPEN = '.ff-cloth .ff-piece.ff-choice:not([aria-disabled]):not([data-key^="disc:"])'
# A pause may be over before a test looks.
NOTE_A_PAUSE = """() => new MutationObserver(() => {
    window.paused ||= document.querySelector("[data-key='button:next']")?.checkVisibility();
}).observe(document.body, { subtree: true, childList: true })"""


def move(page, act):
    table = page.locator(".ff-table").first
    turn = table.get_attribute("data-turn")
    act()
    expect(table).not_to_have_attribute("data-turn", turn, timeout=60_000)


def downloaded(page):
    page.get_by_role("button", name="Save and load").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download this game").click()
    return ff.read_record(download.value.path().read_text())


def opened(lab, game, arguments="", **look):
    tab = lab.run(
        f"import forsale_widgets as fw\nfw.board({game!r}, seed=7, {arguments})", reduced_motion="reduce", **look
    )
    tab.page.wait_for_selector(OPEN)
    return tab


@pytest.mark.parametrize(
    ("game", "theme"),
    [
        ("forsale-solo", "light"),
        ("forsale-duel", "dark"),
        ("furnace-solo", "dark"),
    ],
)
def test_a_whole_game_ends_with_the_librarys_score_on_screen(lab, game, theme):
    tab, rng = opened(lab, game, theme=theme), random.Random(1)
    page = tab.page
    while count := page.locator(OPEN).count():
        move(page, page.locator(OPEN).nth(rng.randrange(count)).click)
    end = downloaded(page)
    page.get_by_role("button", name="Charts").click()
    assert end.winner
    assert {seat: int(page.inner_text(f'.ff-score[data-seat="{seat}"] b')) for seat in end.seats} == end.scores
    expect(page.locator(".ff-chart svg")).to_be_in_viewport(ratio=0.5, timeout=60_000)
    assert tab.cell_errors() == []


def test_watching_the_rivals_goes_on_by_itself(lab):
    tab = opened(lab, "forsale-solo")
    page = tab.page
    page.get_by_role("button", name="Settings").click()
    page.get_by_label("Their moves").select_option("watch")
    page.evaluate(NOTE_A_PAUSE)
    move(page, page.locator(OPEN).first.click)
    page.wait_for_function("window.paused")
    expect(page.locator(".ff-words")).to_have_text("Your turn: choose a property.")


def test_against_the_expert_the_focus_stays_with_the_decision(lab):
    page = opened(lab, "forsale-duel", "opponent='expert'").page
    page.locator(OPEN).first.focus()
    for number in 2, 3, 4:
        page.keyboard.press("Enter")
        expect(page.locator(".ff-stage")).to_have_text(f"Buying · round {number} of 9", timeout=120_000)
        expect(page.locator(OPEN).first).to_be_focused(timeout=60_000)


@pytest.mark.parametrize("composing", [{"isComposing": True}, {"keyCode": 229}], ids=["composing", "safari"])
def test_a_key_that_an_input_method_takes_is_no_shortcut(lab, composing):
    page = opened(lab, "forsale-solo").page
    expect(page.locator(".ff-board")).to_have_attribute("lang", "en")
    card, log, unfolded = page.locator(OPEN).first, page.locator(".ff-journal"), page.locator("[data-open]")
    card.focus()
    card.dispatch_event("keydown", {"key": "ArrowRight", **composing})
    expect(card).to_be_focused()
    for key, before in ("Enter", 0), ("Escape", 1):
        log.dispatch_event("keydown", {"key": key, **composing})
        expect(unfolded).to_have_count(before)
        log.dispatch_event("keydown", {"key": key})
        expect(unfolded).to_have_count(1 - before)


def test_double_click_keyboard_restart_and_upload(lab, tmp_path):
    tab = opened(lab, "forsale-solo")
    page, stage = tab.page, tab.page.locator(".ff-stage")

    # The table is redrawn between the two halves of a slow double click.
    move(page, page.locator(OPEN).first.click)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    tab.wait_for_kernel()
    expect(stage).to_have_text("Buying · round 2 of 10")

    cells = page.locator(".jp-Cell").count()
    page.locator(OPEN).first.focus()
    for key in ("d", "d", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator(OPEN).nth(1)).to_be_focused()
    for key in ("Enter", "Space"):
        move(page, lambda key=key: page.keyboard.press(key))
    expect(stage).to_have_text("Buying · round 4 of 10")
    assert page.locator(".jp-Cell").count() == cells
    assert "The dummy took property" in page.text_content(".ff-voice")
    expect(page.get_by_role("button", name="Property").first).to_be_visible()

    page.evaluate("window.jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    tab.run_all()
    page.get_by_role("button", name="Resume it").click()
    expect(stage).to_have_text("Buying · round 4 of 10")

    page.get_by_role("button", name="Save and load").click()
    (tmp_path / "huge.txt").write_bytes(b"# filler\n" * 3_000_000)
    page.locator(".ff-panel input[type=file]").set_input_files(tmp_path / "huge.txt")
    expect(page.locator(".ff-alert:not(:empty)")).to_contain_text("1 MB")
    page.locator(".ff-panel input[type=file]").set_input_files(NOTEBOOKS.parent / "tests/cases/solo-win.txt")
    expect(stage).to_have_text("Game over: you won")
