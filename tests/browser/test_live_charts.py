"""Charts and explorers in real JupyterLab."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_an_explorer_follows_its_controls_and_the_theme_and_saves_its_files(lab):
    tab = lab.run("import forsale_widgets as fw", "fw.explore.devil_cards(games=500)", theme="dark")
    page, chart = tab.page, tab.page.locator(".ff-chart svg")
    expect(chart).to_contain_text("In round 1", timeout=60_000)
    expect(chart.locator("text").first).to_have_css("fill", re.compile(r"^rgba?\(255"))

    page.locator(".noUi-handle").first.press("ArrowRight")
    expect(chart).to_contain_text("In round 2")
    chart.get_by_text("C22 ·").click(force=True)
    expect(page.locator(".ff-card-figures caption")).to_contain_text("C22")

    for kind, start in ("CSV", "card,".encode("utf-8-sig")), ("SVG", b"<svg"), ("PNG", b"\x89PNG"):
        with page.expect_download() as download:
            page.get_by_role("button", name=f"Save {kind}").click()
        assert Path(download.value.path()).read_bytes().startswith(start)

    # On a narrow screen it is drawn again, not shrunk.
    page.set_viewport_size({"width": 520, "height": 900})
    page.wait_for_function("() => document.querySelector('.ff-chart svg')?.getAttribute('width') < 500")
    assert tab.cell_errors() == []
