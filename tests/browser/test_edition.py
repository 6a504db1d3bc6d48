"""The browser's edition, built as `make site` builds it, and served under a sub-path."""

import io
import json
import os
import random
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from files import FIXTURES, fixture
from hosting import SUB_PATH
from lab import PATIENCE, Tab
from playwright.sync_api import expect

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.rules.furnace.deck import standard_deck
from forsale_furnace.storage import backup
from forsale_furnace.storage.decks import write_deck
from forsale_furnace.storage.progress import LearnerProgress
from forsale_widgets.lessons.syllabus import chapters, section_of

pytestmark = pytest.mark.browser
ROOT = Path(__file__).parents[2]
OPEN = '.ff-board .ff-cloth .ff-piece.ff-choice:not([aria-disabled]):not([data-key^="disc:"])'
STORED = """() => new Promise((resolve) => {
    indexedDB.open("forsale-furnace /some/where/").onsuccess = ({ target }) => {
        const text = ({ path, bytes }) => [path, new TextDecoder().decode(bytes)];
        const all = target.result.transaction("files").objectStore("files").getAll();
        all.onsuccess = () => resolve(Object.fromEntries(all.result.map(text)));
    };
})"""
AS_RELEASED = """rows => new Promise((resolve) => {
    const request = indexedDB.open("forsale-furnace", 1);
    request.onupgradeneeded = () => {
        const files = request.result.createObjectStore("files", { keyPath: "path" });
        for (const path in rows) files.put({ path, bytes: new TextEncoder().encode(rows[path]), time: 1.8e12 });
    };
    request.onsuccess = () => resolve();
})"""
NOTE_MENTIONS = """() => {
    const note = () => document.querySelectorAll(".ff-mention").forEach((each) => mentions.add(each.textContent));
    window.mentions = new Set();
    new MutationObserver(note).observe(document.body, { childList: true });
}"""
NOTE_REVIEW = """() => new MutationObserver(() => (window.wasReviewed ||= !!document.querySelector(".ff-mistake")))
    .observe(document.body, { childList: true, subtree: true })"""
PLAYED_ON = """([path, text]) => new Promise((resolve) => {
    indexedDB.open("forsale-furnace").onsuccess = ({ target }) => {
        const transaction = target.result.transaction("files", "readwrite");
        transaction.oncomplete = () => resolve();
        transaction.objectStore("files").put({ path, bytes: new TextEncoder().encode(text), time: 1.9e12 });
    };
})"""
# As on an iPhone, where the first tap has grown too old by the time that the file is there.
HOME_SCREEN = """window.shared = [];
Object.assign(navigator, { standalone: true, canShare: () => true, share: async ({ files }) => {
    if (shared.push(...files) === 1) throw new DOMException("", "NotAllowedError");
} })"""
SHARED_NOTEBOOKS, OWN_NOTEBOOKS = "forsale-furnace notebooks", f"JupyterLite Storage - {SUB_PATH}lite/"
# Writes text files, removes those of None, and gives all that the database then holds.
NOTEBOOKS_AFTER = """([database, texts]) => new Promise((resolve) => {
    const request = indexedDB.open(database);
    request.onupgradeneeded = () => request.result.createObjectStore("files");
    request.onsuccess = () => {
        const transaction = request.result.transaction("files", "readwrite");
        const files = transaction.objectStore("files");
        for (const [path, content] of Object.entries(texts)) {
            content ? files.put({ name: path, path, type: "file", format: "text", content }, path) : files.delete(path);
        }
        const all = files.getAll();
        transaction.oncomplete = () => resolve(Object.fromEntries(all.result.map((file) => [file.path, file.content])));
        request.result.close();
    };
})"""
FIRST_READ_FAILS = """const open = IDBFactory.prototype.open;
IDBFactory.prototype.open = function (name, ...more) {
    if (name !== "forsale-furnace notebooks" || sessionStorage.hasFailed) return open.call(this, name, ...more);
    sessionStorage.hasFailed = true;
    throw new DOMException("", "UnknownError");
}"""
# Chromium looks at the quota again only when a write passes the room that it last saw.
OVERFILL = """() => new Promise((resolve) => {
    indexedDB.open("forsale-furnace /some/where/").onsuccess = ({ target }) => {
        const transaction = target.result.transaction("files", "readwrite");
        const bytes = new Uint8Array(1e6).map(() => 256 * Math.random()); // so that they cannot be compressed
        transaction.objectStore("files").put({ path: "large", bytes });
        transaction.onabort = () => resolve();
    };
})"""


@pytest.fixture
def tab(lab_server):
    """A test fails if a script raised an error, or if a page or a worker asked another host for anything."""
    tab, asked = Tab(lab_server.browser, width=1366, height=768, reduced_motion="reduce"), []
    tab.context.on("request", lambda request: asked.append(request.url))
    yield tab
    tab.context.close()
    assert tab.errors + [url for url in asked if url.startswith("http") and "//127.0.0.1:" not in url] == []


def app(page, host, place=""):
    page.goto(f"{host.url}play/{place}")
    return started(page)


def started(page):
    expect(page.locator("#waiting")).to_have_count(0, timeout=PATIENCE)
    return page


def choose(page, tile):
    if page.get_by_role("button", name="Menu").is_visible():
        page.get_by_role("button", name="Menu").click()
    page.locator(f'.ff-app [data-key="{tile}"]').click()


def play(page, moves):
    rng, table = random.Random(1), page.locator(".ff-board .ff-table")
    page.wait_for_selector(OPEN, timeout=PATIENCE)
    while moves and (count := page.locator(OPEN).count()):
        turn, moves = table.get_attribute("data-turn"), moves - 1
        page.locator(OPEN).nth(rng.randrange(count)).click()
        expect(table).not_to_have_attribute("data-turn", turn)
    return page.locator(".ff-board .ff-cloth").text_content()


def answer(page, rule):
    section = section_of("lesson", rule)
    page.evaluate("place => location.hash = place", f"learn/{section.chapter}/{section.id}")
    expect(page.locator(".ff-prose").first).to_contain_text(section.heading)
    expect(page.locator(".ff-grade")).to_have_text("New")
    page.locator(".ff-course .ff-choice").first.click()
    expect(page.locator(".ff-grade")).to_have_text("Practised")


def hint(page):
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".ff-board .ff-best").first).to_be_visible(timeout=PATIENCE)
    return page.inner_text(".ff-board .ff-prompt")


def until_stored_offline(page, part="play"):
    expect(page.locator("html")).to_have_attribute("data-offline", part, timeout=PATIENCE)


def downloaded(page, caption):
    with page.expect_download() as download:
        page.get_by_role("button", name=caption).click()
    return download.value.path().read_bytes()


def test_a_game_and_a_lesson_outlast_a_reload_a_closed_tab_and_the_network(tab, host):
    page = tab.page
    page.goto(f"{host.url}play/")
    page.locator('#waiting [data-key="board:forsale-solo"]').click()  # before Python is there
    page.evaluate(NOTE_MENTIONS)
    position = play(started(page), 3)
    until_stored_offline(page)
    assert page.evaluate("[...mentions]") == ["The kit now works offline on this device."]
    page.reload()
    page.evaluate(NOTE_MENTIONS)
    assert play(started(page), 0) == position
    until_stored_offline(page)
    assert page.evaluate("[...mentions]") == []
    assert host.missing == []

    host.is_down = True
    reader, failures = tab.context.new_page(), {}
    reader.on("requestfailed", lambda request: failures.setdefault(request.failure, []).append(request.url))
    for path in "", "docs/install.html", "notebooks/20-why-the-automa-is-rich.html":
        reader.goto(host.url + path, wait_until="networkidle")  # the icon and the search come after the load
        expect(reader.locator("article h1")).to_be_visible()
    expect(reader.locator("[data-chart] svg").first).to_be_attached()
    reader.goto(f"{host.url}docs/formats.html")
    expect(reader.locator("p")).to_contain_text("needs the internet")
    reader.close()
    failures.pop("net::ERR_ABORTED", None)  # cancelled by leaving the page; a file that is not kept gives ERR_FAILED
    assert failures == {}
    answer(page, "base.bid")
    expect(page.locator(".ff-chart")).to_be_hidden()
    page.locator(".ff-course [aria-label='5']").click()
    page.locator(".ff-course [aria-label='18']").click()
    expect(page.locator(".ff-chart svg")).to_contain_text("A bid of 5 keeps you in")
    page.close()
    (page := tab.context.new_page()).goto(f"{host.url}play")
    started(page)
    page.locator("[data-key^='game:']").click()
    assert play(page, 0) == position
    assert "% to win" in hint(page)
    page.get_by_role("button", name="Review").click()
    expect(page.locator(".ff-story").last).to_contain_text(
        re.compile("cost you most|No move of yours"), timeout=PATIENCE
    )
    expect(page.locator(".ff-chart svg")).to_be_visible()
    play(page, 99)
    page.get_by_role("button", name="Charts").click()
    for chart, words in ("Bids", "You spent"), ("Income", "Round"), ("Flows", "Cheques"):
        page.get_by_role("button", name=chart).click()
        expect(page.locator(".ff-drawer .ff-chart svg")).to_contain_text(words, ignore_case=True)
    page.get_by_role("button", name="Save and load").click()
    end = ff.read_record(downloaded(page, "Download this game").decode())
    assert end.winner
    assert {seat: int(page.inner_text(f'.ff-score[data-seat="{seat}"] b')) for seat in end.seats} == end.scores

    choose(page, "page:history")
    backup.upload(downloaded(page, "Download everything"))
    assert [result["score"] for result in fw.history().results] == [end.scores["player"]]
    assert "base.bid" in json.dumps(LearnerProgress(print).read())


def test_every_page_opens_and_every_board_gives_advice(tab, host):
    page = app(tab.page, host)
    problems = page.locator(".ff-alert:not(:empty), .ff-notice, .jupyter-widgets-error-widget")
    for game in "forsale-duel", "forsale-base", "furnace-solo":
        choose(page, f"board:{game}")
        play(page, 1)
        assert "with expert play" in hint(page)
        page.get_by_role("button", name="Settings").click()
        page.get_by_role("button", name="Start a game with these").click()
        play(page, 1)
    hint(page)
    page.get_by_role("button", name="Show why").click()
    expect(page.locator(".ff-board .ff-is-why")).to_have_count(2 * (6 + 2), timeout=PATIENCE)
    page.get_by_role("button", name="Menu").click()
    tiles = page.locator(".ff-app > .ff-table .ff-choice:not([data-key^='game:'], [data-key^='board:'])")
    expect(tiles).to_have_count(11)
    for tile in [each.get_attribute("data-key") for each in tiles.all()]:
        choose(page, tile)
        expect(page.locator(".ff-app .ff-panel").first).to_be_visible()
        assert problems.all_inner_texts() == [], tile
    choose(page, "practice:production")
    expect(page.locator(".ff-practice")).to_contain_text(re.compile(r"The kit makes \d+"))
    for section in (section for chapter in chapters().values() for section in chapter.sections):
        page.evaluate("place => location.hash = place", f"learn/{section.chapter}/{section.id}")
        expect(page.locator(".ff-prose").first).to_contain_text(section.heading)
        assert problems.all_inner_texts() == [], section.id
    assert host.missing == []


def test_a_database_of_format_1_opens_and_takes_an_upload(tab, host):
    page = tab.page
    page.goto(host.url)
    rows = {"data/games/old.txt": fixture("autosave.txt"), "data/profile.json": fixture("profile.json")}
    page.evaluate(AS_RELEASED, rows)
    choose(app(page, host), "page:history")
    games = page.locator(".ff-app .ff-panel [data-key^='game:']")
    expect(games).to_have_count(1)
    page.locator("input[type=file]").set_input_files(FIXTURES / "everything.zip")
    expect(games).to_have_count(3)
    page.locator("[data-key^='move:']").first.click()
    expect(games).to_have_count(2)
    page.reload()
    started(page)
    expect(games).to_have_count(2)

    choose(page, "board:forsale-solo")
    page.get_by_role("button", name="Settings").click()
    expect(page.get_by_role("checkbox", name="Tutor")).to_be_checked()
    page.get_by_role("textbox", name="Seed").fill("1")
    page.get_by_role("button", name="Start a game with these").click()
    expect(page.locator(".ff-drawer")).to_have_count(0)
    play(page, 1)
    expect(page.locator(".ff-board")).to_contain_text(re.compile("Are you sure|You took property"))


def test_two_copies_on_one_host_start_from_what_they_shared_and_then_keep_apart(tab, host):
    page, games = tab.page, tab.page.locator(".ff-app .ff-panel [data-key^='game:']")
    page.goto(host.url)
    page.evaluate(AS_RELEASED, {"data/games/old.txt": fixture("autosave.txt")})
    choose(app(page, host), "page:history")
    page.locator("[data-key^='move:']").first.click()
    expect(games).to_have_count(0)
    host.content = lambda name, content=host.content: content(name.removeprefix("other/"))
    page.goto(f"{host.url}other/play/#games")
    started(page)
    expect(games).to_have_count(1)

    # A tab of the older version has played on.
    page.evaluate(PLAYED_ON, ["data/games/late.txt", fixture("autosave-with-place.txt")])
    app(page, host, "#games")
    expect(games).to_have_count(1)
    assert {"data/games/late.txt", "data/games/old.txt"} & page.evaluate(STORED).keys() == {"data/games/late.txt"}


@pytest.mark.parametrize("ending", ["asm.wasm", "asm.mjs", ".zip"])
def test_a_download_that_breaks_off_is_said_and_can_be_tried_again(tab, host, ending):
    host.breaks = ending
    tab.page.goto(f"{host.url}play/")
    expect(tab.page.locator(".ff-notice")).to_contain_text("download broke off")
    host.breaks = ""
    with tab.page.expect_navigation():
        tab.page.get_by_role("button", name="Try again").click()
    tab.errors.clear()  # the broken page may raise them until it is left
    if ending == "asm.wasm":
        started(tab.page)


@pytest.mark.parametrize("part", ["play/", "lite/lab/index.html"])
def test_an_older_browser_is_told_so_and_downloads_no_python(tab, host, part):
    tab.context.add_init_script("delete WebAssembly.Tag")
    tab.page.goto(host.url + part, wait_until="networkidle")
    assert tab.page.inner_text("body").startswith("This browser cannot run the kit. It needs iOS or Safari 16.4")
    assert not [name for name, _ in host.sent if "pyodide" in name]


def test_from_a_home_screen_a_download_is_shared_and_a_slow_one_takes_a_second_tap(tab, host):
    tab.context.add_init_script(HOME_SCREEN)
    choose(app(tab.page, host), "page:history")
    tab.page.get_by_role("button", name="Download everything").click()
    tab.page.get_by_role("button", name="The file is ready").click()
    expect(tab.page.get_by_role("button", name="Download everything")).to_be_visible()
    [refused, shared] = tab.page.evaluate("shared.map(({ name, size }) => size && name)")
    assert refused == shared and shared.endswith(".zip")


def test_furnace_has_the_whole_coach_and_takes_clicks_during_a_review_where_python_cannot_be_suspended(tab, host):
    with_worker(tab, host, "delete WebAssembly.Suspending; delete WebAssembly.Suspender;")
    page = app(tab.page, host)
    choose(page, "board:furnace-solo")
    page.get_by_role("button", name="Save and load").click()
    page.locator(".ff-drawer input[type=file]").set_input_files(ROOT / "tests/cases/furnace-no-sale.txt")
    page.get_by_role("button", name="Review this game").click()
    expect(page.locator(".ff-drawer .progress-bar")).to_have_attribute("style", re.compile(r"width: [1-9]"))
    page.evaluate(NOTE_REVIEW)
    page.get_by_role("button", name="Settings").click()
    expect(page.get_by_role("checkbox", name="Tutor")).to_be_visible()
    assert not page.evaluate("window.wasReviewed")
    page.get_by_role("button", name=re.compile("Review$")).click()
    expect(page.locator(".ff-mistake").first).to_be_visible(timeout=PATIENCE)


def with_worker(tab, host, script):
    tab.context.add_init_script("delete Navigator.prototype.serviceWorker")  # it would refuse a changed file
    [worker] = host.folder.glob("edition/worker-*.js")
    host.changed[f"edition/{worker.name}"] = script.encode() + worker.read_bytes()


def test_a_first_game_waits_for_no_late_part_and_excels_deck_opens(tab, host):
    tab.context.add_init_script("delete Navigator.prototype.serviceWorker")  # it would fetch all for offline use
    page = app(tab.page, host)
    choose(page, "board:forsale-solo")
    play(page, 1)
    assert sorted(name.partition("-")[0] for name, _ in host.sent if ".zip" in name) == [
        "edition/kit",
        "edition/stdlib",
    ]
    assert not [name for name, _ in host.sent if "kernels" in name]
    choose(page, "page:cards")
    deck = write_deck(standard_deck()).replace("two sources", "vérifiée à la boîte").encode("cp1252")
    page.locator("input[type=file]").set_input_files({"name": "deck.csv", "mimeType": "text/csv", "buffer": deck})
    expect(page.locator(".ff-gallery .ff-alert")).to_contain_text("Windows 1252")
    assert any(name.startswith("edition/encodings-") for name, _ in host.sent)


@pytest.mark.parametrize("hears", [True, False], ids=["in turn", "at the same moment"])
def test_two_tabs_keep_each_others_work(tab, host, hears):
    if not hears:
        with_worker(tab, host, "BroadcastChannel.prototype.postMessage = () => {};")
    one, other = app(tab.page, host), app(tab.context.new_page(), host)
    for page, rule, game in (one, "base.bid", "forsale-solo"), (other, "base.sell", "furnace-solo"):
        answer(page, rule)
        choose(page, f"board:{game}")
        play(page, 1)
    stored = one.evaluate(STORED)
    assert sorted(path.split("/")[2].rsplit("-", 3)[0] for path in stored if "/games/" in path) == [
        "forsale-solo",
        "furnace-solo",
    ]
    assert all(rule in stored["data/profile.json"] for rule in ("base.bid", "base.sell"))
    if hears:
        address = one.url
        other.evaluate("place => location.hash = place", address.partition("#")[2])
        expect(other.locator(".ff-board .ff-head")).to_contain_text("Buying")
        play(other, 2)
        play(one, 1)
        expect(one.locator(".ff-offer")).to_contain_text("Both lines are saved")


def test_a_full_storage_is_said_keeps_the_last_save_and_catches_up(tab, host):
    browser, origin = tab.context.new_cdp_session(tab.page), host.url.removesuffix(SUB_PATH)
    browser.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 100_000})
    page = app(tab.page, host)
    choose(page, "board:forsale-solo")
    play(page, 1)
    before = page.evaluate(STORED)
    browser.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    page.evaluate(OVERFILL)
    play(page, 2)
    expect(page.locator(".ff-notice")).to_contain_text("storage is full")
    assert page.evaluate(STORED) == before
    browser.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    play(page, 1)
    expect(page.locator(".ff-notice")).to_have_count(0)
    [save] = [text for path, text in page.evaluate(STORED).items() if "/games/" in path]
    assert ff.read_record(save).round == 5


def test_with_storage_refused_it_says_so_and_the_game_can_be_downloaded(tab, host):
    tab.context.add_init_script("IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }")
    page = app(tab.page, host)
    expect(page.locator(".ff-notice")).to_contain_text("will not store anything")
    page.get_by_role("button", name="OK").click()
    choose(page, "board:forsale-solo")
    play(page, 2)
    choose(page, "page:history")
    with zipfile.ZipFile(io.BytesIO(downloaded(page, "Download everything"))) as everything:
        [save] = [name for name in everything.namelist() if "games/" in name]
        assert ff.read_record(everything.read(save).decode()).round == 3


def next_version(site, folder):
    """The same site, but that its scripts and NumPy have other names."""
    shutil.copytree(site, folder, copy_function=os.symlink, ignore=shutil.ignore_patterns("sw.js"))
    names = {
        path.name: f"next-{path.name}"
        for path in folder.glob("edition/*")
        if path.name.startswith(("app", "worker", "numpy"))
    }
    for old, new in names.items():
        (folder / "edition" / old).rename(folder / "edition" / new)
    for path in folder / "play/index.html", *folder.glob("edition/next-*.js"):
        text = path.read_text(encoding="utf-8")
        for old, new in names.items():
            text = text.replace(old, new)
        path.unlink()
        path.write_text(text, encoding="utf-8")
    script = "import build, pathlib, sys; words = {'en': build.words_of('en')}; "
    script += "build.write_service_worker(pathlib.Path(sys.argv[1]), words)"
    subprocess.run([sys.executable, "-c", script, folder], cwd=ROOT / "browser", check=True)
    return folder


def test_a_new_version_comes_whole_or_not_at_all_and_loses_nothing(tab, host, tmp_path):
    update = """async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        const change = () => new Promise((resolve) => (installing.onstatechange = resolve));
        while (!/activated|redundant/.test(installing.state)) await change();
        return installing.state;
    }"""
    page = app(tab.page, host)
    choose(page, "board:forsale-solo")
    position = play(page, 2)
    until_stored_offline(page)

    host.folder = next_version(host.folder, tmp_path / "next")
    [numpy] = host.folder.glob("edition/next-numpy*")
    host.changed[f"edition/{numpy.name}"] = numpy.read_bytes()[:1000]
    assert page.evaluate(update) == "redundant"
    assert "next-app" not in page.evaluate("async () => (await fetch(location.href)).text()")

    host.changed.clear()
    assert page.evaluate(update) == "activated"
    assert "% to win" in hint(page)  # with the old NumPy, which the site no longer has
    host.is_down = True
    page.reload()
    assert play(started(page), 0) == position
    assert "next-app" in page.content()
    until_stored_offline(page)
    assert len([name for name in page.evaluate("caches.keys()") if not name.endswith("pages")]) == 1


def test_a_phone_can_install_it(tab, host):
    tab.page.goto(f"{host.url}play/")
    browser = tab.context.new_cdp_session(tab.page)
    manifest = browser.send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert json.loads(manifest["data"])["display"] == "standalone"
    for icon in json.loads(manifest["data"])["icons"]:
        size = tab.page.evaluate(
            "async name => (await createImageBitmap(await (await fetch(name)).blob())).width", icon["src"]
        )
        assert icon["sizes"] == f"{size}x{size}"


def test_shared_notebooks_that_could_not_be_read_come_at_the_next_start_and_only_once(tab, host):
    def start_and_write(texts):
        page.goto(f"{host.url}lite/lab/index.html")
        expect(page.locator(".jp-DirListing-item").first).to_be_attached(timeout=PATIENCE)
        return page.evaluate(NOTEBOOKS_AFTER, [OWN_NOTEBOOKS, texts])

    page = tab.page
    page.goto(host.url)
    page.evaluate(NOTEBOOKS_AFTER, [SHARED_NOTEBOOKS, {"a.txt": "old", "b.txt": "old", "c.txt": "old"}])
    page.add_init_script(FIRST_READ_FAILS)
    assert start_and_write({"a.txt": "new"}) == {"a.txt": "new"}
    assert start_and_write({"c.txt": None}) == {"a.txt": "new", "b.txt": "old"}
    assert start_and_write({}) == {"a.txt": "new", "b.txt": "old"}


def test_a_notebook_starts_in_jupyterlite_and_shares_its_progress_with_the_app(tab, host):
    page = tab.page
    page.goto(host.url)
    page.evaluate(NOTEBOOKS_AFTER, [SHARED_NOTEBOOKS, {"mine.txt": "My notes"}])
    page.add_init_script("delete AbortSignal.any")
    page.goto(f"{host.url}lite/lab/index.html?path=04-for-sale-for-two.ipynb")
    page.locator(".ff-lesson .ff-choice").first.click(timeout=PATIENCE)
    expect(page.locator(".ff-grade").first).to_have_text("Practised", timeout=PATIENCE)
    assert "duel.auction" in page.evaluate(STORED)["data/profile.json"]
    until_stored_offline(page, "lite")
    expect(page.locator(".jp-DirListing-item", has_text="mine.txt")).to_be_attached()
    names = page.evaluate("async () => (await indexedDB.databases()).map(({ name }) => name)")
    assert [name for name in names if SUB_PATH not in name] == [SHARED_NOTEBOOKS]
    assert host.missing == []

    host.is_down = True
    page.reload()
    expect(page.locator(".ff-grade").first).to_have_text("Practised", timeout=PATIENCE)
    page.locator(".jp-Cell").last.evaluate("cell => cell.scrollIntoView()")
    expect(page.locator(".ff-chart svg")).to_be_attached(timeout=PATIENCE)
    assert tab.cell_errors() == []

    page.locator("#jp-main-dock-panel .lm-TabBar-tabCloseIcon").click()
    page.locator(".jp-DirListing-item", has_text="10-play").dblclick()
    expect(page.locator(".ff-lesson")).to_have_count(0)  # and no question whether to save
    play(page, 1)
    page.get_by_role("button", name="Review").click()
    expect(page.locator(".ff-story ~ .ff-chart")).to_be_visible(timeout=PATIENCE)  # which takes a None to the page
    page.get_by_role("button", name="Review").click()
    page.locator(".ff-log li[data-key]").first.click()
    prompt = page.locator(".ff-board .ff-prompt")
    expect(prompt).to_contain_text("Skip to now")
    before = prompt.inner_text()
    page.locator("[data-key='button:next']").click()  # and this a null to Python
    expect(prompt).not_to_have_text(before, use_inner_text=True)
    page.get_by_role("button", name="Save and load").click()
    page.locator(".ff-drawer input[type=file]").set_input_files(ROOT / "tests/cases/solo-win.txt")
    expect(prompt).to_contain_text("You won")
    assert page.locator(".ff-cut-off").count() == 0

    page.set_viewport_size({"width": 390, "height": 720})
    page.goto(f"{host.url}lite/lab/index.html?path=16-practice.ipynb")
    expect(page.locator(".ff-practice").first).to_contain_text(re.compile(r"The kit makes \d+"), timeout=PATIENCE)
    assert page.locator(".jp-NotebookPanel:visible").bounding_box()["width"] > 300
