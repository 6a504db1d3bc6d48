import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_a_long_run_shows_a_bar_and_stops_when_told(lab):
    tab = lab.run("import forsale_furnace as ff")
    page = tab.page
    page.locator(".jp-Cell .cm-content").first.fill('ff.simulate("furnace-solo", ["steady"], games=10**8)')
    page.keyboard.press("Control+Enter")
    bar = page.locator(".widget-hprogress")
    expect(bar).to_be_visible(timeout=240_000)
    tab.command("notebook:interrupt-kernel")
    tab.wait_for_kernel()
    expect(page.locator(".jp-OutputArea").first).to_contain_text("KeyboardInterrupt")
