"""Take the pictures in docs/images/ from the real boards, in JupyterLab and headless Chromium."""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.rules.language import ENGLISH, VARIABLE, languages

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests" / "browser"))
from lab import Lab, running_lab  # noqa: E402

IMAGES = ROOT / "docs" / "images"


def shown(lab: Lab, call: str, code: str = ENGLISH) -> Page:
    lab.clear()
    cell = f"%env {VARIABLE}={code}\nimport forsale_widgets as fw\n{call}"
    tab = lab.run(cell, width=1366, height=768, reduced_motion="reduce")
    tab.page.wait_for_selector(".ff-cloth .ff-choice")
    return tab.page


def snap(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    page.wait_for_timeout(1500)
    page.locator(".ff-panel").first.screenshot(path=IMAGES / name)


def position(game: str, seed: int, round_: int, decisions: int) -> str:
    """The record of a game between steady bots, up to a decision of the first seat."""
    state, steady = ff.new_game(game), ff.bot("steady")
    while (decisions := decisions - (state.round >= round_ and state.to_move == state.seats[0])) >= 0:
        state = state.play(state.seeded_chance(seed) if state.to_move == "chance" else steady.choose(state))
    return ff.write_record(state)


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, running_lab(folder) as lab:
        game = ff.simulation("furnace-solo", "steady", games=1, seed=1).record(0)
        fw.charts.save(fw.charts.flows(game), IMAGES / "flows.png")

        for code in languages():
            name = "furnace.png" if code == ENGLISH else f"furnace.{code}.png"
            snap(shown(lab, f"fw.board({position('furnace-solo', 7, 2, 2)!r})", code), name)

        page = shown(lab, f"fw.board({position('forsale-duel', 2, 3, 0)!r})")
        page.get_by_role("button", name="Hint").click()
        page.locator(".ff-cloth").get_by_text("%").first.wait_for()
        snap(page, "duel.png")

        page = shown(lab, "fw.companion('furnace-solo', seed=1)")
        page.add_style_tag(content=".ff-board { max-width: 390px !important }")
        while not page.locator(".ff-choice[data-key^='disc:player']").count():  # enter the set-up and the first row
            page.locator(".ff-cloth .ff-choice[data-key^='enter:']:not(.ff-spent)").nth(3).click()
            page.wait_for_timeout(500)
        snap(page, "phone.png")


if __name__ == "__main__":
    main()
