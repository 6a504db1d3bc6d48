"""The rulebook's text as HTML, and a widget that shows it."""

from collections.abc import Callable
from html import escape
from typing import Any

import traitlets

from forsale_furnace import RULES
from forsale_furnace.art.scene import Scene
from forsale_furnace.art.still import still

from ..common.panel import KitWidget, script, static
from ..table.choices import remarks

_PICTURE = '<p class="ff-picture"><em>This is only a picture until its cell has run.</em></p>'


class Sheet(KitWidget):
    """Shows HTML of our own making, and brings the course's style sheet.

    `seen` hears when it comes into view, since progress may have been made in another notebook. `led_to` hears of
    the rule that a link has led here for.
    """

    _esm = script("sheet.js")
    _css = static("lesson.css", "course.css")
    html = traitlets.Unicode().tag(sync=True)
    hears = traitlets.List(traitlets.Unicode()).tag(sync=True)

    def __init__(
        self, html: str = "", seen: Callable[[], object] | None = None, led_to: Callable[[str], object] | None = None
    ) -> None:
        self._listeners: dict[str, Any] = {"seen": seen, "led_to": led_to}
        super().__init__(html=html, hears=[news for news, listener in self._listeners.items() if listener])
        self.on_msg(lambda _widget, content, _buffers: self.hear(*content["news"]))

    def hear(self, news: str, *details: str) -> None:
        self._listeners[news](*details)


def rule_html(rule_id: str, badge: str = "") -> str:
    rule = RULES[rule_id]
    ours = "".join(f' <b class="ff-ruling">{heading}</b> {escape(text)}' for heading, text in remarks(rule_id))
    return f'<p class="ff-rule">{badge}<b>{escape(rule.title)}.</b> {escape(rule.text)}{ours}</p>'


def link(address: str, words: str, rule: str = "", look: str = "") -> str:
    """To a notebook of the kit. The app and the kit's JupyterLab follow it in place, and open the rule's lesson."""
    return f'<a class="{look}" href="{address}" data-rule="{rule}" target="_blank">{escape(words)}</a>'


def still_html(words: str, scene: Scene) -> str:
    return f"{words}{_PICTURE}<p>{still(scene).img()}</p>"
