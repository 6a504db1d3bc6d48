"""Each kind of widget in real JupyterLab: as freshly cloned, and after Run All. nbval runs all the notebooks."""

import nbformat
import pytest
from lab import NOTEBOOKS, PATIENCE
from playwright.sync_api import expect

pytestmark = pytest.mark.browser
WIDE_PICTURES = "pictures => pictures.filter(picture => picture.naturalWidth > 50).length"


@pytest.fixture(scope="module")
def tab(lab_server):
    yield lab_server.run("")
    lab_server.clear()


@pytest.mark.parametrize("number", ["04", "15", "20", "22"])
def test_run_all_gives_no_error_and_no_blank_chart(lab_server, tab, number):
    [path] = NOTEBOOKS.glob(f"{number}-*.ipynb")
    outputs = [output for cell in nbformat.read(path, 4).cells for output in cell.get("outputs", [])]
    pictured = sum("<img" in output.get("data", {}).get("text/html", "") for output in outputs)
    lab_server.switch(tab, path.name)
    page = tab.page
    untrusted = page.locator(".jp-OutputArea-output img")
    assert untrusted.evaluate_all(WIDE_PICTURES) >= pictured > 0

    tab.run_all()
    page.wait_for_selector(".ff-panel", timeout=PATIENCE)
    for chart in page.locator(".ff-chart:visible, .vega-embed:visible").all():
        chart.scroll_into_view_if_needed()
        expect(chart.locator("svg .role-mark > *").first).to_be_attached()
    assert tab.cell_errors() + tab.errors + tab.outside == []
