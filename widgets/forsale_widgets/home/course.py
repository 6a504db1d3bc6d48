"""The course in the app: a notebook's sections, one to a page, without their code."""

import re
from collections.abc import Callable, Collection
from functools import partial
from html import escape
from importlib import import_module
from typing import Any

import ipywidgets as widgets
import mistune

from forsale_furnace.rules.language import ENGLISH, current, tr
from forsale_furnace.storage.edition import SITE

from ..boards.board import Board
from ..charts.live import ChartView
from ..common.links import linked
from ..common.panel import Panel, row
from ..lessons.lesson_panel import LessonPanel
from ..lessons.sheet import Sheet
from ..lessons.syllabus import Section, chapters
from ..table.choices import Choice

START = 1
_LINK = re.compile(r'<a href="(?P<name>(?P<number>\d\d)-[\w-]*).*?">(?P<words>.*?)</a>')
_DOWN = f'<button class="jupyter-button mod-primary ff-down" hidden>{tr("To the table ↓")}</button>'
_PAGES = f"{SITE}notebooks/" if current() == ENGLISH else f"{SITE}{current()}/notebooks/"
_NEXT = tr("Next: {heading}")
_markdown = mistune.create_markdown(plugins=["table"])


def _place_of(section: Section) -> str:
    return f"{section.chapter}/{section.id}"


def _run_cell(code: str) -> Any:
    """Run one of the kit's own cells, and return a widget that shows the value of its last line."""
    names = {"ff": import_module("forsale_furnace"), "fw": import_module("forsale_widgets")}
    before, _, last = code.rpartition("\n")
    exec(before, names)
    if isinstance(made := eval(last, names), widgets.Widget):
        return made
    view = ChartView()
    view.show(made)
    return view


class CoursePage(Panel):
    """Shows one section. `place` is "notebook's number/section's id/rule", and a part that is unknown is ignored.

    `go` opens another place. `elsewhere` has the numbers of the other notebooks that the app stands in for.
    """

    def __init__(self, place: str, go: Callable[[str], object], elsewhere: Collection[int]) -> None:
        super().__init__()
        self.add_class("ff-course")
        self._go, self._linked = go, {*chapters(), *elsewhere}
        number, section_id, rule, *_ = *place.split("/"), "", ""
        chapter = next((chapter for n, chapter in chapters().items() if str(n) == number), chapters()[START])
        n = next((n for n, section in enumerate(chapter.sections) if section.id == section_id), 0)
        before, section, after = [None, *chapter.sections, None][n : n + 3]
        assert section
        self.place, home = _place_of(section), chapters()[START].sections[0]

        self.map = self._step(tr("Map"), "map-o", None if section == home else home)
        # Not plain Back and Next: a guided game on the page has those.
        self.back = self._step(tr("Page back"), "arrow-left", before)
        self.next = self._step(tr("Next page"), "arrow-right", after)
        count = tr("{page} of {pages}", page=n + 1, pages=len(chapter.sections))
        where = Sheet(f'<p class="ff-where"><b>{escape(chapter.opening.heading)}</b> {count}</p>')
        steps = row(self.map, where, self.back, self.next).add_class("ff-steps")
        self.text = self._prose("" if n else chapter.opening.text.partition("\n")[2], section.text)
        self.shown = _run_cell(section.code) if section.code else widgets.Box()
        ending = self._step(_NEXT.format(heading=after.heading), "", after) if after else self._prose(chapter.closing)
        self.arrange(steps, self.text, self.shown, row(ending), Sheet(_DOWN))

        if isinstance(self.shown, LessonPanel):
            onward = after or chapters()[section.chapter + 1].opening
            caption = _NEXT.format(heading=onward.heading)
            self.shown.lead_on(Choice(partial(go, _place_of(onward)), caption, look="primary"), rule)
        elif isinstance(self.shown, Board):
            self.add_class("ff-with-board")

    def _step(self, caption: str, icon: str, to: Section | None) -> widgets.Button:
        button = self.button(caption, lambda: to and self._go(_place_of(to)), icon)
        button.disabled = to is None
        return button

    def _prose(self, *texts: str) -> Sheet:
        def in_the_app(link: re.Match[str]) -> str:
            if int(link["number"]) in self._linked:
                return link[0]
            if SITE:
                return linked(f"[{link['words']}]", f"{_PAGES}{link['name']}.html")
            return tr("{words} (in the notebooks)", words=link["words"])

        html = _LINK.sub(in_the_app, str(_markdown("\n\n".join(texts))))
        return Sheet(f'<div class="ff-prose">{html}</div>')
