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
    chart.get_by_text("C22 (").click(force=True)
    expect(page.locator(".ff-card-figures caption")).to_contain_text("C22")

    for kind, start in ("CSV", "card,".encode("utf-8-sig")), ("SVG", b"<svg"), ("PNG", b"\x89PNG"):
        with page.expect_download() as download:
            page.get_by_role("button", name=f"Save {kind}").click()
        assert Path(download.value.path()).read_bytes().startswith(start)

    # On a narrow screen it is drawn again, not shrunk.
    page.set_viewport_size({"width": 520, "height": 900})
    page.wait_for_function("() => document.querySelector('.ff-chart svg')?.getAttribute('width') < 500")
    assert tab.cell_errors() == []


def test_a_variants_card_is_edited_and_played_within_one_screen(lab):
    tab = lab.run(
        "import forsale_widgets as fw", "fw.explore.variant(upgrade_price=4, games=500)", width=1366, height=768
    )
    page = tab.page
    expect(page.locator(".ff-chart svg")).to_contain_text("Games won by the player", timeout=60_000)
    page.locator(".ff-designer select").first.select_option(label="A card's values")
    page.get_by_role("button", name="Edit it").click()
    page.locator('[data-key="number:5"]').click()
    page.locator('[data-key="button:save"]').click()
    expect(page.locator(".ff-changes")).to_contain_text("upgrade-price 4 and card S1")
    assert page.locator(".ff-designer").bounding_box()["height"] < 640

    page.get_by_role("button", name="Play this variant").click()
    expect(page.locator(".ff-remark")).to_have_text("Own variant")
    page.get_by_role("button", name="Design").click()
    expect(page.locator(".ff-chart svg")).to_be_visible()
    assert tab.cell_errors() == []
