"""All that one decision needs is in view at once, and stays where it is."""

import random

import pytest
from playwright.sync_api import expect
from positions import largest
from test_play import OPEN, move, opened

pytestmark = pytest.mark.browser
LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 720, "has_touch": True, "is_mobile": True}
SMALL_PHONES = (360, 560), (667, 320)

# What matches, but is cut off by the window or by any box around it.
CUT_OFF = """selector => [...document.querySelectorAll(selector)].filter(part => {
    const box = part.getBoundingClientRect();
    const frames = [new DOMRect(0, 0, innerWidth, innerHeight)];
    for (let around = part.parentElement; around && around !== document.body; around = around.parentElement) {
        const clips = around.offsetWidth && getComputedStyle(around).overflow !== "visible";
        if (clips) frames.push(around.getBoundingClientRect());
        if (around.matches(":fullscreen, :popover-open")) break;
    }
    return !box.width || frames.some(frame => Math.min(
        box.left - frame.left, box.top - frame.top, frame.right - box.right, frame.bottom - box.bottom) < -1.5);
}).map(part => part.dataset.key ?? part.textContent.slice(0, 60))"""
SMALLEST = """selector => Math.min(1, ...[...document.querySelectorAll(`${selector} > .ff-art`)]
    .filter(art => art.offsetWidth).map(art => art.offsetWidth / parseFloat(art.style.getPropertyValue("--width"))))"""
OVERLAPPING = """() => [...document.querySelectorAll(".ff-piece")].filter((piece, n, all) => all.slice(0, n).some(o => {
    const [a, b] = [piece, o].map(each => each.getBoundingClientRect());
    return Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 1;
})).map(piece => piece.dataset.key)"""
PLACES = """selector => Object.fromEntries([...document.querySelectorAll(selector)].map(part => {
    const { x, y } = part.getBoundingClientRect();
    return [part.dataset.key ?? part.textContent, [Math.round(x), Math.round(y)]];
}))"""
# Words that their own box, or the room under their piece, is too small for.
CUT_SHORT = """() => [...document.querySelectorAll(
    ".ff-stage, .ff-title > span, .ff-under, .ff-under > span, .ff-score, .ff-remark, .ff-hinted .ff-prompt")]
    .filter(box => box.offsetWidth && getComputedStyle(box).visibility !== "hidden" && box.textContent)
    .filter(box => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 2)
    .filter(box => [box, box.parentElement].some(each => getComputedStyle(each).overflow !== "visible"))
    .map(box => box.textContent.slice(0, 60))"""
PIECES = ".ff-toolbar button, .ff-piece, .ff-score, .ff-piece .ff-badge"
ALWAYS = f"{PIECES}, .ff-words, .ff-log li:last-child"
DECISION = ".ff-toolbar button, .ff-cloth :is(button, .ff-badge, .ff-score), .ff-lines li:first-child"
# Badges that do not touch the drawing of their own piece.
FLOATING = """() => [...document.querySelectorAll(".ff-piece:not(.ff-is-disc) > .ff-badge")].filter(badge => {
    const art = [...badge.parentElement.querySelectorAll(".ff-art")].find(art => art.offsetWidth);
    return badge.getBoundingClientRect().top > art.getBoundingClientRect().bottom;
}).map(badge => badge.parentElement.dataset.key)"""


def load(page, record):
    page.get_by_role("button", name="Save and load").click()
    file = {"name": "game.txt", "mimeType": "text/plain", "buffer": record.encode()}
    page.locator(".ff-panel input[type=file]").set_input_files(file)
    page.locator(".ff-drawer").wait_for(state="detached")
    if page.locator(".ff-offer").count():
        page.get_by_role("button", name="Not now").click()
        page.locator(".ff-offer").wait_for(state="detached")
    painted(page)


def painted(page):
    """The pieces are scaled to their room just before the next paint."""
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def faults_on_small_phones(page, needed=DECISION):
    """Tries the screen on show upright and on its side, and then gives the window its size back."""
    faults, before = [], page.viewport_size
    for width, height in SMALL_PHONES:
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function("width => document.querySelector('.ff-board').offsetWidth <= width", arg=width)
        page.wait_for_function("document.querySelector('.ff-board').offsetWidth > innerWidth - 30")
        painted(page)
        found = page.evaluate(CUT_OFF, needed) + page.evaluate(CUT_SHORT) + page.evaluate(FLOATING)
        found += ["too small"] * (page.evaluate(SMALLEST, ".ff-piece.ff-choice:not(.ff-is-entered)") < 0.45)
        faults += [(width, fault) for fault in found]
    page.set_viewport_size(before)
    return faults


def ask_for_a_hint(page):
    page.get_by_role("button", name="Hint").click()
    page.locator(".ff-badge").first.wait_for(timeout=240_000)


@pytest.fixture(scope="module")
def positions():
    return largest()


@pytest.mark.parametrize(
    ("screen", "needed", "legible"),
    [
        (LAPTOP, f"{ALWAYS}, .ff-prompt :is(button, li:not([data-tight]), .ff-tip)", ".ff-piece"),
        # On a phone, higher bids are a swipe away and a rival's cards a tap, and the hint takes the log's place.
        (PHONE, f"{PIECES}, .ff-lines li:first-child, .ff-prompt button:nth-child(-n + 7)", ".ff-piece.ff-choice"),
    ],
    ids=["laptop", "phone"],
)
def test_the_largest_positions_fit_with_a_hint(lab, positions, screen, needed, legible):
    page = opened(lab, "forsale-solo", **screen).page
    page.locator(".ff-board").evaluate("board => board.scrollIntoView({ block: 'nearest' })")
    if screen is PHONE:
        page.evaluate("Element.prototype.requestFullscreen = undefined")  # as on an iPhone, and so it can be resized
        page.get_by_role("button", name="Full screen").click()
        page.wait_for_selector(".ff-board:popover-open")
    faults = {}
    for name, record in positions.items():
        load(page, record)
        before, cut = page.evaluate(PLACES, ".ff-piece"), page.evaluate(CUT_SHORT) + page.evaluate(CUT_OFF, ALWAYS)
        ask_for_a_hint(page)
        faults[name] = cut + page.evaluate(CUT_OFF, needed) + page.evaluate(CUT_SHORT)
        faults[name] += ["moved"] * (page.evaluate(PLACES, ".ff-piece") != before)
        faults[name] += page.evaluate(OVERLAPPING)
        faults[name] += ["too small"] * (page.evaluate(SMALLEST, legible) < 0.55)
        if screen is PHONE:
            faults[name] += page.evaluate(FLOATING) + faults_on_small_phones(page)
    assert {name: fault for name, fault in faults.items() if fault} == {}


@pytest.mark.parametrize(("game", "arguments"), [("furnace-solo", ""), ("forsale-base", "players=6")])
def test_nothing_jumps_between_the_moves_of_a_round(lab, game, arguments):
    page, rng = opened(lab, game, arguments, **LAPTOP).page, random.Random(1)
    page.locator(".ff-board").evaluate("board => board.scrollIntoView({ block: 'nearest' })")
    fixed = '.ff-toolbar button, .ff-zone, .ff-prompt, [data-key^="slot:"], .ff-piece.ff-choice'
    seen, compared = {}, 0
    while count := page.locator(OPEN).count():
        assert page.evaluate(CUT_OFF, ALWAYS) == page.evaluate(CUT_SHORT) == []
        stage = page.inner_text(".ff-stage")
        for key, place in page.evaluate(PLACES, fixed).items():
            when = stage if key.startswith("card:") else stage.split()[0]  # a firm grows from round to round
            compared += (when, key) in seen
            assert seen.setdefault((when, key), place) == place, (stage, key)
        move(page, page.locator(OPEN).nth(rng.randrange(count)).click)
    assert compared > 100


def test_a_drawer_opens_in_view_beside_a_table_that_still_fits(lab, positions):
    page = opened(lab, "forsale-solo", **LAPTOP).page
    page.locator(".ff-board").evaluate("board => board.scrollIntoView({ block: 'nearest' })")
    load(page, positions["furnace-bid"])
    for name, sign in ("Charts", "Income"), ("Settings", "Tutor"), ("Save and load", "Saved games"):
        page.get_by_role("button", name=name).click()
        expect(page.locator(".ff-drawer")).to_contain_text(sign, timeout=60_000)
        assert page.evaluate(CUT_OFF, f"{ALWAYS}, .ff-drawer") == []


def test_a_rivals_disc_moves_into_place_unless_motion_is_reduced(lab):
    page = opened(lab, "furnace-solo").page
    move(page, page.locator(OPEN).first.click)
    for motion, animation in ("no-preference", "ff-drop"), ("reduce", "none"):
        page.emulate_media(reduced_motion=motion)
        expect(page.locator(".ff-new:visible").first).to_have_css("animation-name", animation)
