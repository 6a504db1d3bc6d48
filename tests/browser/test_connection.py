"""A page never looks alive when it is dead: with a real cut, and a real restart."""

from contextlib import closing
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from test_play import OPEN, move
from wire import Wire

pytestmark = pytest.mark.browser
BOARD = "import forsale_widgets as fw\nboard = fw.board(seed=7)\nfor _ in range(4):\n    board.play('low')\nboard"
SESSION = "window.jupyterapp.shell.currentWidget.sessionContext"
PATIENTLY = {"timeout": 30_000}  # how soon the page speaks is measured by the benchmark


@pytest.fixture
def wire(lab):
    with closing(Wire(urlsplit(lab.url).port)) as wire:
        yield wire


def started(lab, **look):
    tab = lab.run(BOARD, "fw.lesson('solo.buy-high')", reduced_motion="reduce", height=1600, **look)
    # JupyterLab's own dialog about a cut comes sooner or later, and would take the clicks.
    tab.page.add_style_tag(content=".jp-Dialog { display: none !important }")
    tab.page.locator(".ff-lesson .ff-choice").first.wait_for()
    tab.wait_for_kernel()
    return tab, tab.page, tab.page.locator(".ff-connection")


def click_all_over(page):
    """With the mouse itself, which does not wait until a thing can be clicked."""
    toolbar = [page.get_by_role("button", name=name) for name in ("Undo", "Undo", "Settings")]
    for target in *toolbar, page.locator(OPEN).first, page.locator(".ff-lesson .ff-choice").first:
        box = target.bounding_box()
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


@pytest.mark.parametrize("mishap", [Wire.stall, Wire.cut])
def test_nothing_that_is_clicked_during_a_cut_is_played(lab, wire, mishap):
    tab, page, notes = started(lab, url=wire.url)
    turns = page.locator(".ff-table").evaluate_all("tables => tables.map(table => table.dataset.turn)")
    mishap(wire)
    click_all_over(page)
    expect(notes).to_contain_text(["connection is lost"] * 2, **PATIENTLY)
    expect(page.get_by_text("Your turn: choose a property.", exact=True)).to_be_hidden()
    click_all_over(page)
    page.get_by_role("button", name="Undo").press("Enter")
    page.wait_for_timeout(3000 * (mishap is Wire.cut))  # a click may slip out as the socket closes
    wire.mend()
    expect(notes).to_have_text(["", ""], **PATIENTLY)
    tab.wait_for_kernel()
    assert page.locator(".ff-table").evaluate_all("tables => tables.map(table => table.dataset.turn)") == turns
    assert page.locator(".ff-drawer").count() == 0
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".ff-board .ff-stage")).to_have_text("Buying · round 4 of 10")


def test_an_idle_page_then_a_busy_kernel_then_a_restart(lab, tmp_path):
    tab, page, notes = started(lab)
    asked = []
    page.on("request", lambda request: asked.append(request.url) if "/api/kernels/" in request.url else None)
    page.wait_for_timeout(1500)
    page.evaluate(f"""() => {{
        window.sent = 0;
        {SESSION}.session.kernel.anyMessage.connect((_, {{ direction }}) => window.sent += direction === "send");
    }}""")
    page.wait_for_timeout(3000)
    assert page.evaluate("window.sent") == 0
    assert asked and all(url.endswith("?no_track_activity=1") for url in asked)

    seen = tmp_path / "seen"
    busy = f"import os, time\nwhile not os.path.exists({str(seen)!r}): time.sleep(0.1)"
    page.evaluate(f"code => void {SESSION}.session.kernel.requestExecute({{ code }})", busy)
    expect(notes).to_contain_text(["busy"] * 2, **PATIENTLY)
    seen.touch()
    expect(notes).to_have_text(["", ""], **PATIENTLY)
    move(page, page.locator(OPEN).first.click)

    page.evaluate(f"{SESSION}.restartKernel()")
    tab.wait_for_kernel()
    expect(notes).to_contain_text(["Run All Cells"] * 2)
    tab.run_all()
    expect(notes).to_have_text(["", ""], **PATIENTLY)
