"""Boards, lessons and charts in a mock of hosts other than Jupyter's own."""

import pytest
from other_host import OtherHost
from playwright.sync_api import expect
from test_play import OPEN, move

import forsale_widgets as fw

pytestmark = pytest.mark.browser


@pytest.fixture(autouse=True)
def no_vega_sent(monkeypatch):
    monkeypatch.setattr("forsale_widgets.charts.live._carriers", [])


def test_each_output_in_a_frame_of_its_own_gets_the_one_copy_of_vega(lab, monkeypatch):
    host = OtherHost(lab, monkeypatch)
    lesson = host.show(fw.lesson("solo.buy-high"))
    for key in "button:answer:4", "property:17", "button:answer:4":
        move(lesson, lesson.locator(f'[data-key="{key}"]').click)
    expect(lesson.locator(".ff-chart svg")).to_be_visible()

    board = host.show(fw.board(seed=7))
    move(board, board.locator(OPEN).first.click)
    board.get_by_role("button", name="Charts").click()
    expect(board.locator(".ff-chart svg")).to_be_visible()
    assert host.times_sent("forsaleFurnaceVega=") == 1


def test_a_board_stays_live_where_the_kernel_has_no_socket_address(lab, monkeypatch):
    host, asked = OtherHost(lab, monkeypatch, has_kernel=True), []
    host.page.on("request", lambda request: "/api/" in request.url and asked.append(request.url))
    board = host.show(fw.board(seed=7))
    board.wait_for_selector(OPEN)
    board.wait_for_timeout(1500)  # the watch asks within a second
    assert board.locator(".ff-connection").text_content() == ""
    assert asked == []
    move(board, board.locator(OPEN).first.click)

    # What the host itself says of the connection still counts.
    board.evaluate("async () => (await import('/host.js')).KERNEL.connectionStatus = 'disconnected'")
    expect(board.locator(".ff-connection")).to_contain_text("connection is lost")
