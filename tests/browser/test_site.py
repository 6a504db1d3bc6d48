"""The site's pages, served under a sub-path. `lab` fails a test that makes a request to another host."""

import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from lab import NOTEBOOKS, Tab
from playwright.sync_api import expect

pytestmark = pytest.mark.browser
ROOT = NOTEBOOKS.parent
LINKS = "all => all.map(link => link.href)"
SOURCES = [*NOTEBOOKS.glob("*.ipynb"), *ROOT.glob("docs/**/*.md"), ROOT / "CHANGELOG.md"]
PAGES = ["index.html", *(path.relative_to(ROOT).with_suffix(".html").as_posix() for path in SOURCES)]


def build(root, folder):
    command = [sys.executable, root / "scripts/site/build.py", folder, "--pages-only"]
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    built = build(ROOT, folder := tmp_path_factory.mktemp("host") / "kit")
    assert built.returncode == 0, built.stdout
    return folder


@pytest.fixture(scope="module")
def site(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder.parent)) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/kit/"
        server.shutdown()


@pytest.fixture
def page(lab):
    lab.tabs.append(tab := Tab(lab.browser))
    tab.page.on("response", lambda answer: answer.status < 400 or tab.errors.append(answer.url))
    return tab.page


def test_the_menu_lists_each_page_exactly_once(site, page):
    page.goto(site)
    menu = page.locator(".md-nav--primary a.md-nav__link:not([href*='#'])").evaluate_all(LINKS)
    assert sorted(menu) == sorted(site + name for name in PAGES)


def test_every_page_shows_its_pictures_and_says_where_it_is_live(site, page):
    live, search = {}, page.request.get(f"{site}search.json").json()
    page.route("**/search.json", lambda route: route.fulfill(json=search | {"items": []}))  # or each page indexes all
    for name in PAGES:
        page.goto(site + name)
        assert page.evaluate("[...document.images].filter(image => !image.naturalWidth).length") == 0, name
        assert page.locator("[data-commandlinker-command]").count() == 0, name
        for link in page.locator("article a[href]").evaluate_all(LINKS):
            known = link.partition("#")[0].removeprefix(site) in PAGES
            assert known or link.startswith(("https:", f"{site}play/", f"{site}lite/")), (name, link)
        links = page.locator("h1 + .admonition a").evaluate_all(LINKS)
        live[name.removeprefix("notebooks/")[:2]] = [link.removeprefix(site) for link in links]
    assert live["09"] == ["play/#learn/9", "lite/lab/index.html?path=09-furnace-solo-game.ipynb"]
    assert live["15"] == ["play/", "lite/lab/index.html?path=15-your-own-cards.ipynb"]
    assert live["16"] == ["play/", "lite/lab/index.html?path=16-practice.ipynb"]
    assert live["20"] == live["24"] == ["docs/install.html"]


@pytest.mark.parametrize(("width", "height"), [(1366, 768), (390, 720)])
def test_the_first_screen_has_the_ways_in_and_a_board(site, page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.goto(site)
    ways = ["play/#learn/1", "play/", "notebooks/20-why-the-automa-is-rich.html"]
    assert page.locator(".front a").evaluate_all(LINKS) == [site + way for way in ways]
    for part in page.locator(".front :is(a, img)").all():
        expect(part).to_be_in_viewport(ratio=0.99)


def test_a_search_finds_a_page(site, page):
    page.goto(site + "docs/install.html")
    page.locator(".md-search__button").click()
    page.get_by_placeholder("Search").fill("atheris")
    page.locator("a[href*='formats.html'][href$='#fuzzing']").click()
    expect(page.locator("h2#fuzzing")).to_be_in_viewport()


def test_a_chart_is_drawn_and_has_tooltips(site, page):
    page.goto(site + "notebooks/20-why-the-automa-is-rich.html")
    page.locator("[data-chart] svg .mark-symbol.role-mark > path").first.hover()
    expect(page.locator("#vg-tooltip-element")).to_contain_text("Running total")


def test_a_broken_link_or_anchor_fails_the_build_and_no_other_folder_is_emptied(tmp_path, folder):
    shutil.copytree(ROOT / "scripts/site", tmp_path / "scripts/site")
    (tmp_path / "docs").mkdir()
    for link in "lost.md", "#lost":
        (tmp_path / "README.md").write_text(f"# Kit\n\n## Links\n\n[a link]({link})\n")
        built = build(tmp_path, folder)
        assert built.returncode and "does not exist" in built.stdout and (folder / "docs/install.html").exists()
    assert "Name another folder" in build(tmp_path, tmp_path).stdout and (tmp_path / "README.md").exists()
