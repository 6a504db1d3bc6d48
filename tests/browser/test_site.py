"""The static site, opened from its folder with no server and no internet."""

import os
import subprocess
import sys

import pytest
from lab import NOTEBOOKS, Tab
from playwright.sync_api import expect

pytestmark = pytest.mark.browser
ROOT = NOTEBOOKS.parent


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    build = [sys.executable, "-m", "mkdocs", "build", "--strict", "-f", "scripts/site/mkdocs.yml", "-d", folder]
    subprocess.run(build, cwd=ROOT, env=os.environ | {"NO_MKDOCS_2_WARNING": "1"}, check=True)
    return folder


@pytest.fixture
def page(lab):
    lab.tabs.append(Tab(lab.browser))
    return lab.tabs[-1].page


def test_every_page_is_in_the_menu_and_shows_its_pictures(site, page):
    page.goto((site / "index.html").as_uri())
    menu = page.locator(".md-nav--primary a.md-nav__link:not([href^='#'])").evaluate_all("all => all.map(a => a.href)")
    sources = [*NOTEBOOKS.glob("*.ipynb"), *ROOT.glob("docs/**/*.md")]
    names = ["index.html", *(path.relative_to(ROOT).with_suffix(".html") for path in sources)]
    assert set(menu) == {(site / name).as_uri() for name in names}
    for address in menu:
        page.goto(address)
        assert page.evaluate("[...document.images].filter(image => !image.naturalWidth).length") == 0, address
        assert page.locator("[data-commandlinker-command], a[href$='.ipynb']").count() == 0, address


def test_a_chart_is_drawn_and_has_tooltips(site, page):
    page.goto((site / "notebooks" / "20-why-the-automa-is-rich.html").as_uri())
    page.locator("[data-chart] svg .mark-symbol.role-mark > path").first.hover()
    expect(page.locator("#vg-tooltip-element")).to_contain_text("Running total")
