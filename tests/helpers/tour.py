"""Clicks through the kit, and prints each text that it shows, once, as a line of JSON.

python tests/helpers/tour.py PART [FOLDER OF CATALOGUES]
"""

import contextlib
import inspect
import io
import json
import random
import re
import sys
from html import unescape
from pathlib import Path

import ipywidgets as widgets
import vl_convert

from forsale_furnace.rules import language

if sys.argv[2:]:
    language.LOCALE = Path(sys.argv[2])

from clicking import moves_on_offer

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.cli import commands
from forsale_furnace.rules.games import GAMES
from forsale_furnace.storage import edition
from forsale_widgets.boards.board import Board
from forsale_widgets.charts.live import ChartView
from forsale_widgets.common.panel import Panel
from forsale_widgets.lessons.syllabus import chapters
from forsale_widgets.table.widget import Table

CASES = Path(__file__).parents[1] / "cases"
UNSEEN = re.compile(r"<(style|script|code|textarea)\b.*?</\1>", re.DOTALL)
SPOKEN = re.compile(r'\b(?:alt|title|aria-label|placeholder|data-tip)="([^"]*)"')
INLINE = re.compile(r"</?(?:b|i|em|strong|a|tspan)\b[^>]*>")
seen, drawn, rng, out = set(), set(), random.Random(1), sys.stdout


def note(*texts):
    for text in texts:
        if (text := " ".join(str(text or "").split())) and text not in seen:
            seen.add(text)
            print(json.dumps(text, ensure_ascii=False), file=out)


def note_html(html, with_spoken=True):
    html = UNSEEN.sub("", html)
    note(*map(unescape, [*SPOKEN.findall(html) * with_spoken, *re.split("<[^>]*>", INLINE.sub("", html))]))


def note_chart(spec):
    """Of the charts that differ only in their numbers, one is drawn."""
    words = json.dumps([spec.get("title"), spec.get("description")], ensure_ascii=False)
    note(spec.get("description"))
    if (kind := re.sub(r"[\d.,−-]+", "", words)) not in drawn:
        drawn.add(kind)
        note_html(vl_convert.vegalite_to_svg(spec), with_spoken=False)  # Vega's own labels name the data's fields
        note(*tooltips_in(spec))


def tooltips_in(part):
    if isinstance(part, dict):
        tips = part.get("tooltip")
        for tip in tips if isinstance(tips, list) else []:
            yield tip.get("title", tip.get("field"))
        part = [value for key, value in part.items() if key not in ("data", "datasets")]
    for each in part if isinstance(part, list) else ():
        yield from tooltips_in(each)


def within(widget):
    if widget.layout.display != "none":
        yield widget
        for child in getattr(widget, "children", ()):
            yield from within(child)


def look(root):
    for widget in list(within(root)):
        note(*(getattr(widget, name, "") for name in ("tooltip", "caption")), *getattr(widget, "_options_labels", ()))
        note_html(getattr(widget, "description", ""))
        if isinstance(widget, ChartView):
            widget._painted(None, {"room": 720}, None)
            if widget.spec:
                note_chart(json.loads(widget.spec))
        elif isinstance(widget, Table):
            note(widget.shown.get("spoken"), *(choice.refusal for choice in widget.choices.by_key().values()))
        html = widget.value if isinstance(widget, widgets.HTML) else getattr(widget, "html", "")
        note_html(html)


def wander(root, clicks):
    """Looks, and clicks at random: mostly on a table."""
    for _ in range(clicks):
        look(root)
        shown = list(within(root))
        keys = [(table, key) for table in shown if isinstance(table, Table) for key in table.choices.by_key()]
        buttons = [button for button in shown if isinstance(button, widgets.Button) and not button.disabled]
        if keys and (not buttons or rng.random() < 0.9):
            Table.click(*rng.choice(keys))
        elif buttons:
            rng.choice(buttons).click()
    look(root)
    if isinstance(root, Panel):
        note(root.summary())
        note_html(root.still())


def course():
    app = fw.app()
    for chapter in chapters().values():
        for section in chapter.sections:
            app.address.arrive(f"learn/{section.chapter}/{section.id}", {})
            look(app)
            wander(app.page.shown, 40 if section.call in ("guided_game", "quiz") else 14)


def play(board):
    for turn in range(1000):
        if turn % 12 == 0 or not board.state.to_move:
            if not board.toolbar.hint.disabled:
                board.toolbar.hint.click()
            look(board)
        if not board.state.to_move:
            break
        look(board)
        board.table.click(rng.choice(list(moves_on_offer(board)) or list(board.table.choices.by_key())))
    for drawer, toggle in board.toolbar.toggles.items():
        toggle.value = True
        wander(board.drawers[drawer].box, 0)
    wander(board, 10)


def games():
    for game in GAMES:
        play(fw.board(game, seed=1))
    app = fw.app()
    look(app)
    for key in app._tiles:
        app._open_tile(key)
        look(app)
        if not key.startswith("learn"):
            wander(app.page, 120 if key.startswith("companion") else 3 if isinstance(app.page, Board) else 12)


def explorers():
    for name in fw.explore.__all__:
        explorer = getattr(fw.explore, name)
        wanted = inspect.signature(explorer).parameters
        if all(each.default is not each.empty or each.kind is each.VAR_KEYWORD for each in wanted.values()):
            made = explorer(**{"games": 200} if "games" in wanted and (wanted["games"].default or 0) > 200 else {})
            if isinstance(made, widgets.Widget):  # `other_deck` gives a deck
                wander(made, 0)


def library():
    for case in sorted(CASES.glob("*.txt")):
        for state in ff.read_record(case.read_text(encoding="utf-8")).positions():
            note(*map(ff.narrate, state.events))
    for rule in ff.RULES.values():
        note(rule.title, rule.text, rule.ruling, rule.departure)
    for argv in (
        ["--help"],
        *([name, "--help"] for name in commands.COMMANDS),
        ["review", CASES / "solo-win.txt"],
        ["simulate", "forsale-solo", "--bot", "steady", "--games", "20"],
        ["compare", "forsale-solo", "--bot", "steady", "--games", "20", "--change", "coins=9"],
        ["simulate", "forsale-solo"],
        ["simulate", "0", "--bot", "steady"],
        ["replay", "/0.txt"],
    ):
        said = io.StringIO()
        with contextlib.redirect_stdout(said), contextlib.redirect_stderr(said), contextlib.suppress(SystemExit):
            commands.run(list(map(str, argv)))
        note(*said.getvalue().splitlines())


if __name__ == "__main__":
    edition.current = edition.Edition(has_threads=False)  # so that the coach has answered when a click returns
    for part in sys.argv[1].split(","):
        {"course": course, "games": games, "explorers": explorers, "library": library}[part]()
