"""The course in the app: a notebook's sections, one to a page, without their code."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from html import escape
from importlib import import_module
from typing import Any

import ipywidgets as widgets
import mistune

from ..boards.board import Board
from ..charts.live import ChartView
from ..common.panel import Panel, row
from ..lessons.chapters import Section, chapters
from ..lessons.lesson_panel import LessonPanel
from ..lessons.sheet import Sheet
from ..table.choices import Choice

START = 1
_LINK = re.compile(r'<a href="(\d\d)-(.*?)">(.*?)</a>')
_markdown = mistune.create_markdown(plugins=["table"])


def place_of(section: Section) -> str:
    return f"{int(section.notebook[:2])}/{section.id}"


def _shown(code: str) -> Any:
    """Run one of the kit's own cells. What its last line gives is what a notebook would show."""
    names = {"ff": import_module("forsale_furnace"), "fw": import_module("forsale_widgets")}
    before, _, last = code.rpartition("\n")
    exec(before, names)
    if isinstance(made := eval(last, names), widgets.Widget):
        return made
    view = ChartView()
    view.show(made)
    return view


class CoursePage(Panel):
    """`go` opens another place in the course. `elsewhere` has the other notebooks that the app stands in for."""

    def __init__(self, place: str, go: Callable[[str], object], elsewhere: Mapping[int, object]) -> None:
        """`place` is a notebook's number, then perhaps a section's id and a rule. What is not known is left out."""
        super().__init__()
        self.add_class("ff-course")
        number, section_id, rule, *_ = *place.split("/"), "", ""
        self._number = next((n for n in chapters() if str(n) == number), START)
        self._linked = {*chapters(), *elsewhere}
        chapter = chapters()[self._number]
        n = next((n for n, section in enumerate(chapter.sections) if section.id == section_id), 0)
        self.section = section = chapter.sections[n]
        self.place = "/".join(filter(None, (place_of(section), rule)))
        following = next(iter(chapter.sections[n + 1 :]), None)
        words = f"Next: {following.heading}" if following else ""

        def step(caption: str, icon: str, to: Section | None) -> widgets.Button:
            button = self.button(caption, lambda: to and go(place_of(to)), icon)
            button.disabled = to is None
            return button

        self.back, self.next = (
            step("Back", "arrow-left", chapter.sections[n - 1] if n else None),
            step("Next", "arrow-right", following),
        )
        self.map = step("Map", "map-o", None if (self._number, n) == (START, 0) else chapters()[START].sections[0])
        where = f"<b>{escape(chapter.opening.heading)}</b> {n + 1} of {len(chapter.sections)}"
        steps = row(self.map, Sheet(f'<p class="ff-where">{where}</p>'), self.back, self.next).add_class("ff-steps")

        opening = chapter.opening.text.partition("\n")[2] if n == 0 else ""
        self.text = self._prose(opening, section.text)
        self.shown = _shown(section.code) if section.code else widgets.Box()
        if isinstance(self.shown, LessonPanel):
            self.shown.lead_on(following and Choice(partial(go, place_of(following)), words, look="primary"), rule)
        ending = step(words, "", following).add_class("mod-primary") if following else self._prose(chapter.closing)
        self.arrange(steps, self.text, self.shown, row(ending))
        if isinstance(self.shown, Board):
            self.add_class("ff-with-board")

    def _prose(self, *texts: str) -> Sheet:
        def linked(link: re.Match[str]) -> str:
            return link[0] if int(link[1]) in self._linked else f"{link[3]} (in the notebooks)"

        html = _LINK.sub(linked, str(_markdown("\n\n".join(texts))))
        return Sheet(f'<div class="ff-prose">{html}</div>')
