"""In real JupyterLab: a lesson's first paint and its clicks, with its chart and with the charts taken out.

The two take turns, each in a fresh kernel. The status is 1 unless a notebook sends the chart library exactly once.
"""

import os
import statistics
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "browser"))
sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "helpers"))
from clicks import LAPTOP, TIMED_CLICK
from figures import markdown, publish
from lab import running_lab
from learner import clicks

import forsale_widgets as fw

RULES = [
    "base.pass",
    "solo.buy-high",
    "solo.sell",
    "dummy.place",
    "furnace.resolve",
    "furnace.upgrade",
    "automa.marker",
]
TURNS = 3
WITHOUT_CHARTS = "\nimport forsale_widgets.lessons.attempt as module; module.Attempt.shows_chart = False"
UNTIL_PAINTED = """async ([selector, number, command]) => {
    const start = performance.now();
    if (command) window.jupyterapp.commands.execute(command);
    while (document.querySelectorAll(selector).length < number) await new Promise(requestAnimationFrame);
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    return performance.now() - start;
}"""
PAINT, CLICK, LAST, CHART = "first paint", "a click", "the click that brings the chart", "from that click to the chart"


def one_notebook(lab, has_charts: bool, times: dict[str, list[float]]) -> int:
    """Answer each lesson, noting the times. Returns how many copies of Vega the page was sent."""
    tab = lab.run("import forsale_widgets as fw; fw.lesson" + WITHOUT_CHARTS * (not has_charts), **LAPTOP)
    page = tab.page
    page.evaluate("window.copies = 0; addEventListener('ff-vega', () => copies++)")
    for number, rule in enumerate(RULES, 1):
        tab.command("notebook:insert-cell-below")
        page.evaluate(
            "code => jupyterapp.shell.currentWidget.content.activeCell.model.sharedModel.setSource(code)",
            f"fw.lesson({rule!r})",
        )
        times[PAINT].append(page.evaluate(UNTIL_PAINTED, [".ff-cloth", number, "notebook:run-cell"]))
        attempt, lesson = fw.lesson(rule).attempt, page.locator(".ff-lesson").last
        while not attempt.finished:
            for key in clicks(attempt, attempt.question.solution):
                attempt.table.click(key)
                page.wait_for_timeout(250)  # a quick learner's pause
                ms = lesson.locator(f'[data-key="{key}"]').evaluate(TIMED_CLICK)
                times[LAST if attempt.finished else CLICK].append(ms)
        if has_charts:
            times[CHART].append(ms + page.evaluate(UNTIL_PAINTED, [".ff-chart svg", number, None]))
        page.wait_for_timeout(500)
    copies = page.evaluate("copies")
    lab.clear()
    return copies


def main() -> int:
    times = {has_charts: defaultdict(list) for has_charts in (True, False)}
    with tempfile.TemporaryDirectory() as folder, running_lab(folder) as lab:
        os.environ["FORSALE_FURNACE_DATA"] = f"{folder}/own"
        copies = {max(one_notebook(lab, *each) for each in times.items()) for _ in range(TURNS)}

    def cell(ms: list[float]) -> str:
        return f"{statistics.median(ms):.0f} ms; {max(ms):.0f} ms" if ms else ""

    rows = [(what, len(ms), cell(ms), cell(times[False][what])) for what, ms in times[True].items()]
    sent = f"Copies of the chart library that a notebook of {len(RULES)} lessons was sent: {max(copies)}."
    publish("lessons", markdown(["median; slowest", "times", "with charts", "without"], rows), sent)
    return int(copies != {1})


if __name__ == "__main__":
    sys.exit(main())
