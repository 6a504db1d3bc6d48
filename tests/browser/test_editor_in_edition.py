"""A table of Furnace, tapped into the editor on a phone, in the built site."""

import pytest
from editing import furnace_taps
from lab import PATIENCE, Tab
from playwright.sync_api import expect

import forsale_furnace as ff

pytestmark = pytest.mark.browser
IS_IN_REACH = """piece => {
    const box = piece.getBoundingClientRect();
    return piece.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
}"""


def test_round_three_is_entered_without_scrolling_outlasts_a_reload_and_gets_a_hint(lab_server, host):
    state, bot = ff.new_game("furnace-solo"), ff.bot("seasoned", 1)
    while not (state.round == 3 and state.awaits == "bid" and len(state.discs("player")) == 3):
        state = state.play(state.seeded_chance(5) if state.to_move == "chance" else bot.choose(state))
    tab = Tab(lab_server.browser, width=390, height=720, reduced_motion="reduce")
    page = tab.page
    page.goto(f"{host.url}play/#companion/position")
    expect(page.locator("#waiting")).to_have_count(0, timeout=PATIENCE)
    for key in ("start:furnace-solo", *furnace_taps(state)):
        piece, screen = page.locator(f'.ff-editor [data-key="{key}"]'), page.locator(".ff-editor .ff-layout")
        expect(piece).to_be_visible()
        assert piece.evaluate(IS_IN_REACH), key
        before = screen.inner_html()
        piece.click()
        page.wait_for_function("([screen, html]) => screen.innerHTML !== html", arg=[screen.element_handle(), before])
    expect(page.locator(".ff-editor .ff-words")).to_have_text("The position is whole, and it is your turn.")
    page.reload()
    expect(page.locator(".ff-editor .ff-tip")).to_contain_text("drawn at random", timeout=PATIENCE)
    page.locator('[data-key="button:hint"]').click()
    expect(page.locator(".ff-board .ff-lines")).to_contain_text("with expert play", timeout=PATIENCE)
    expect(page.locator(".ff-board .ff-score b")).to_have_text([str(score) for score in state.scores.values()])
    tab.context.close()
    assert tab.errors + tab.outside == []
