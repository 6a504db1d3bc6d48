"""The course as the command serves it: live as it opens, on any day, and safe from slips."""

import json
import os
import re
import subprocess
import sys
from contextlib import closing, contextmanager

import nbformat
import pytest
from lab import NOTEBOOKS, PATIENCE, Tab
from playwright.sync_api import expect
from test_commands_in_browser import command

from forsale_furnace.rules.language import VARIABLE, languages
from forsale_furnace.storage.progress import QUIZZES, LearnerProgress

pytestmark = pytest.mark.browser

PATIENTLY = {"timeout": PATIENCE}
BASICS, DUEL = "02-for-sale-basics.ipynb", "04-for-sale-for-two.ipynb"
# A process has one language, so another makes the pages.
HANDOUTS = """
import json
import forsale_furnace as ff
from forsale_furnace.bots.seasoned import CARDS
from forsale_furnace.rules.games import GAMES
from forsale_widgets.lessons import aid

sheets = *map(aid.rules_sheet, map(ff.new_game, GAMES)), *map(aid.strategy_sheet, CARDS)
print(json.dumps({sheet.summary(): sheet.page for sheet in sheets}))
"""
# anywidget's wait for a script is over before it has begun.
IMPATIENT = (
    "const wait = AbortSignal.timeout; AbortSignal.timeout = (ms) => wait.call(AbortSignal, ms === 2000 ? 0 : ms);"
)
# A notice that closes by itself does so at once, as it seems to when the page is slow or the reader looks away.
HASTY_NOTICES = ".Toastify * { animation-duration: 1ms !important; animation-play-state: running !important }"
WATCH_FOR_TROUBLE = """window.trouble = new Set();
setInterval(() => {
    for (const part of document.querySelectorAll(".jp-Dialog, .jupyter-widgets-error-widget, .jp-OutputArea-output"))
        if (!part.matches(".jp-OutputArea-output") || /^Error/.test(part.textContent)) trouble.add(part.textContent);
}, 50);"""


class Sitting(Tab):
    def __init__(self, browser, address, name):
        super().__init__(browser, width=1366, height=768)
        self.page.add_init_script(WATCH_FOR_TROUBLE)
        self.page.goto(address.replace("01-start-here.ipynb", name))
        self.notebook = self.page.locator(".jp-NotebookPanel:not([style*='content-visibility: hidden'])")

    def live(self, panels):
        """Waits until so many have come to life, and the last has been drawn."""
        expect(self.notebook.locator(".jp-OutputArea-output > .ff-panel")).to_have_count(panels, **PATIENTLY)
        expect(self.page.locator(".lm-TabBar-tab.jp-mod-current.jp-mod-dirty")).to_have_count(0, **PATIENTLY)

    def panel(self, has):
        return self.notebook.locator(".jp-OutputArea-output > .ff-panel", has=self.page.locator(has))

    def save(self):
        with self.page.expect_response(lambda answer: answer.request.method == "PUT" and ".ipynb" in answer.url):
            self.notebook.locator("[data-command='docmanager:save']").click()

    def close(self):
        trouble = self.page.evaluate("[...trouble]") + self.cell_errors() + self.errors + self.outside
        self.context.close()
        assert trouble == []


@contextmanager
def sitting(lab_server, folder, name):
    with (
        command(folder, "--folder", str(folder / "course")) as address,
        closing(Sitting(lab_server.browser, address, name)) as tab,
    ):
        yield tab


def prepared(folder, name, change):
    notebook = nbformat.read(NOTEBOOKS / name, 4)
    change(notebook.cells)
    (folder / "course").mkdir(exist_ok=True)
    nbformat.write(notebook, folder / "course" / name)


def test_a_learner_stops_halfway_saves_restarts_the_server_and_carries_on(lab_server, tmp_path):
    with sitting(lab_server, tmp_path, DUEL) as tab:
        tab.live(6)
        lesson, game, quiz = (
            tab.panel(".ff-rule:has-text('Selling for two')"),
            tab.panel(".ff-frame"),
            tab.panel(".ff-tally"),
        )
        lesson.locator("[data-key='cheque:2']").click()
        expect(lesson.locator(".ff-grade")).to_have_text("Practised")
        game.locator("[data-key='button:skip']").click()
        game.locator("[data-key='button:bid 3']").click()
        expect(game.get_by_role("button", name="Undo")).to_be_enabled()
        left_at = game.locator(".ff-prompt").inner_text()
        quiz.locator(".ff-choice").first.click()
        quiz.locator("[data-key='button:onward']").click()
        expect(quiz.locator(".ff-tally")).to_contain_text("Question 2 of 8")
        asked = quiz.locator(".ff-prompt").inner_text()
        tab.save()
    assert "widget-view" in (tmp_path / "course" / DUEL).read_text()

    with sitting(lab_server, tmp_path, "01-start-here.ipynb") as tab:
        tab.live(3)
        tab.page.locator("[data-game='forsale-duel']").get_by_role("link", name="Or carry on here: Quiz").click(
            **PATIENTLY
        )
        tab.live(6)
        lesson, game, quiz = (
            tab.panel(".ff-rule:has-text('Selling for two')"),
            tab.panel(".ff-frame"),
            tab.panel(".ff-tally"),
        )
        expect(quiz.locator(".ff-prompt")).to_be_in_viewport()
        assert quiz.locator(".ff-prompt").inner_text() == asked
        expect(lesson.locator(".ff-grade")).to_have_text("Practised")
        game.scroll_into_view_if_needed()
        assert game.locator(".ff-prompt").inner_text() == left_at
        expect(game.get_by_role("button", name="Start afresh")).to_be_visible()

        tab.page.get_by_role("menuitem", name="Kernel", exact=True).click()
        tab.page.get_by_text("Shut Down Kernel", exact=True).click()
        game.get_by_role("button", name="Start again").click()
        expect(tab.notebook.locator(".ff-cut-off")).to_have_count(0, **PATIENTLY)
        tab.live(6)
        expect(quiz.locator(".ff-tally")).to_contain_text("Question 2 of 8")


def test_outputs_never_make_a_notebook_unsaved_but_an_edit_does_and_ctrl_s_saves_from_a_table(lab_server, tmp_path):
    unsaved = ".lm-TabBar-tab.jp-mod-current.jp-mod-dirty"
    with sitting(lab_server, tmp_path, "10-play-for-sale-solo.ipynb") as tab:
        page = tab.page
        tab.live(1)
        # As while the notebook is starting: a cell of the kit gives its output, and nothing tidies up afterwards.
        page.locator(
            ".jp-CodeCell .jp-InputPrompt, .jp-CodeCell .jp-InputPlaceholder .jp-Placeholder-prompt"
        ).first.click()
        page.keyboard.press("Control+Enter")
        expect(page.locator(".jp-CodeCell .jp-OutputPrompt")).to_have_text("[2]:")
        tab.live(1)
        page.keyboard.press("b")
        expect(page.locator(unsaved)).to_have_count(1)
        page.locator(".ff-piece.ff-choice").first.click()
        with page.expect_response(lambda answer: answer.request.method == "PUT" and ".ipynb" in answer.url):
            page.keyboard.press("Control+s")
        expect(page.locator(unsaved)).to_have_count(0)


def test_a_quizs_link_opens_the_very_rule_unsolved_also_the_second_time(lab_server, tmp_path):
    missed = {"seed": 1, "scope": 0, "rules": ["solo.sell-middle"], "results": [False]}
    LearnerProgress(pytest.fail).put(QUIZZES, "refresher forsale-solo", **missed)
    with sitting(lab_server, tmp_path, "01-start-here.ipynb") as tab:
        for _ in range(2):
            tab.page.locator(".lm-TabBar-tab", has_text="01-start").click()
            tab.page.get_by_role("link", name="Your card is in the middle").click(**PATIENTLY)
            tab.live(9)
            lesson = tab.panel(".ff-rule:has-text('Your card is in the middle')")
            expect(lesson.locator(".ff-words")).to_have_text("Click the cheque that you take.")
            expect(lesson.locator(".ff-words")).to_be_in_viewport()
            lesson.locator("[data-key='cheque:1']").click()
            expect(lesson.locator(".ff-words")).to_contain_text("the dummy takes")

        tab.page.reload()
        tab.live(9)
        expect(tab.page.locator(".lm-TabBar-tab", has_text="01-start")).to_be_visible()
        assert tab.page.locator(".ff-map").count() == 0  # a tab in the background waits until it is looked at
        tab.page.locator(".lm-TabBar-tab", has_text="01-start").click()
        tab.live(3)


def test_stray_keys_change_nothing_and_restore_mends_the_rest(lab_server, tmp_path):
    def spoil(cells):
        cells[4].source = "open('ran', 'w')"
        cells.insert(1, nbformat.v4.new_code_cell("open('mine', 'w')"))

    def saved():
        cells = json.loads((tmp_path / "course" / BASICS).read_bytes())["cells"]
        return [(cell["cell_type"], "".join(cell["source"])) for cell in cells]

    prepared(tmp_path, BASICS, spoil)
    with sitting(lab_server, tmp_path, BASICS) as tab:
        expect(tab.page.get_by_text("has started only as far as that")).to_be_visible(**PATIENTLY)
        tab.live(1)
        tab.page.add_style_tag(content=HASTY_NOTICES)
        tab.notebook.get_by_role("button", name="Restore").click()
        tab.live(7)
        expect(tab.page.get_by_text("02-for-sale-basics-yours-1.ipynb.")).to_be_visible()
        restored = saved()
        for cell in ".jp-MarkdownCell:has(h2)", ".jp-CodeCell:has(.ff-lesson)":
            for keys in "m", "r", "y", "2", "x", "d d", "Shift+M", "Control+Backspace", "Enter q Escape":
                tab.notebook.locator(cell).first.focus()
                for key in keys.split():
                    tab.page.keyboard.press(key)
        tab.save()
        assert saved() == restored
        tab.live(7)
    kits = [(cell.cell_type, cell.source) for cell in nbformat.read(NOTEBOOKS / BASICS, 4).cells]
    assert restored == [kits[0], ("code", "open('mine', 'w')"), *kits[1:]]
    assert [path.name for path in (tmp_path / "course").glob("[rm]*")] == []


def test_nothing_runs_by_itself_beside_a_module_and_a_strangers_button_is_still_asked_about(lab_server, tmp_path):
    button = '<button data-commandlinker-command="launcher:create">A stranger</button>'
    prepared(tmp_path, BASICS, lambda cells: cells.insert(0, nbformat.v4.new_markdown_cell(button)))
    (tmp_path / "course" / "my_bot.py").touch()
    with sitting(lab_server, tmp_path, BASICS) as tab:
        expect(tab.page.get_by_text("nothing has run by itself")).to_be_visible(**PATIENTLY)
        tab.page.wait_for_selector("text=| Idle", **PATIENTLY)
        assert tab.notebook.locator(".ff-panel").count() == 0
        tab.page.get_by_role("button", name="Start", exact=True).click()
        tab.live(7)
        assert tab.page.evaluate("trouble.size") == 0
        tab.page.get_by_role("button", name="A stranger").click()
        expect(tab.page.locator(".jp-Dialog")).to_contain_text("not trusted")
        tab.page.locator(".jp-Dialog").get_by_role("button", name="Cancel").click()
        expect(tab.page.locator(".jp-Dialog")).to_have_count(0)
        tab.page.evaluate("trouble.clear()")


def test_a_lesson_works_though_anywidget_has_given_up_on_it(lab):
    tab = lab.run("")
    tab.page.evaluate(f"() => {{ {IMPATIENT} }}")
    lab.switch(tab, "01-start-here.ipynb")
    tab.run_all()
    lesson = tab.page.locator(".ff-lesson", has=tab.page.locator(".ff-rule"))
    lesson.locator("[data-key='cheque:1']").click()
    expect(lesson.locator(".ff-words")).to_have_text("Right!")
    expect(lesson.locator(".ff-grade")).to_have_text("Practised")
    expect(lesson.locator(".ff-chart svg")).to_contain_text("You said: 7")
    chart, prompt = (lesson.locator(part).bounding_box() for part in (".ff-chart", ".ff-prompt"))
    assert chart["x"] > prompt["x"] + prompt["width"] and chart["height"] <= prompt["height"] + 1
    assert tab.cell_errors() == []
    tab.errors[:] = [error for error in tab.errors if "Failed to initialize model" not in error]


@pytest.mark.parametrize("language", languages())
def test_every_player_aid_and_strategy_card_prints_on_one_page(lab, language):
    made = subprocess.check_output([sys.executable, "-c", HANDOUTS], env=os.environ | {VARIABLE: language})
    page = lab.browser.new_page()
    for name, html in json.loads(made).items():
        page.set_content(html)
        for paper in "A4", "Letter":
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, (name, paper)
    page.close()
