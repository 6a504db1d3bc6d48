"""A link from one visitor of the built site to another."""

import pytest
from lab import PATIENCE, Tab
from playwright.sync_api import expect

pytestmark = pytest.mark.browser
QUESTION = "Is <i>$1</i> or *$2* enough?"


def test_a_shared_link_opens_for_a_stranger_who_answers_and_reloads(lab_server, host):
    tabs = [Tab(lab_server.browser, width=390, height=720, reduced_motion="reduce") for _ in range(2)]
    sender, receiver = (tab.page for tab in tabs)
    sender.goto(f"{host.url}play/?token=private")
    expect(sender.locator("#waiting")).to_have_count(0, timeout=PATIENCE)
    sender.locator('[data-key="board:forsale-solo"]').click()
    sender.get_by_role("button", name="Share").click()
    field = sender.get_by_role("textbox", name="Copy link")
    sender.get_by_placeholder("A question").fill(QUESTION)
    sender.wait_for_function(
        "text => document.querySelector('[aria-label=\"Copy text\"]').value.includes(text)", arg=QUESTION
    )
    expect(sender.get_by_alt_text("QR code")).to_be_in_viewport(ratio=1)
    assert sender.locator(".ff-share").evaluate("drawer => drawer.scrollHeight <= drawer.clientHeight")
    sender.get_by_role("button", name="Copy link").click()
    expect(sender.get_by_role("button", name="Copied")).to_be_visible()
    link = field.input_value()
    assert link.startswith(f"{host.url}play/#link/1/")
    tabs[0].context.close()

    receiver.goto(link[:-3])
    expect(receiver.locator(".ff-alert").first).to_contain_text("cut short", timeout=PATIENCE)
    receiver.goto(f"{link}).")  # into the open tab, as a chat program may give it
    expect(receiver.locator(".ff-shared")).to_contain_text(QUESTION)
    receiver.locator(".ff-board .ff-is-property.ff-choice").first.click()
    expect(receiver.locator(".ff-board .ff-lines")).to_contain_text("with expert play", timeout=PATIENCE)
    receiver.get_by_role("button", name="Play it", exact=True).click()
    expect(receiver.locator(".ff-board .ff-stage")).to_contain_text("round 2")
    expect(receiver.locator(".ff-shared")).to_be_hidden()
    receiver.reload()
    expect(receiver.locator(".ff-board .ff-stage")).to_contain_text("round 2", timeout=PATIENCE)
    receiver.get_by_role("button", name="Undo").click()
    expect(receiver.locator(".ff-shared")).to_contain_text(QUESTION)
    tabs[1].context.close()
    assert [problem for tab in tabs for problem in tab.errors + tab.outside] == []
