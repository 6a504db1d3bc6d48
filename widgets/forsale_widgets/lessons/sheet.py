"""The course's HTML: a widget that shows it, and the parts that lessons, player aids and strategy cards are made of.

The words of an aid or a card are our own, so they are not escaped and may hold HTML.
"""

from collections.abc import Callable
from html import escape
from typing import Any

import traitlets

from forsale_furnace import RULES
from forsale_furnace.art.scene import Scene
from forsale_furnace.art.still import still
from forsale_furnace.art.svg import Art
from forsale_furnace.rules.language import tr
from forsale_furnace.rules.wording import sentences

from ..common.panel import KitWidget, script, static
from ..table.choices import remarks

RULING = '<sup class="ff-ours">†</sup>'
_PICTURE = tr("This is only a picture until its cell has run.")


class Sheet(KitWidget):
    """Shows HTML of our own making, and brings the course's style sheet.

    It calls `seen` when it comes into view, since progress may have been made in another notebook. When a link has
    led here, it calls `led_to` with the link's rule.
    """

    _esm = script("sheet.js")
    _css = static("course.css")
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


def titled(title: str, *said: str) -> str:
    """Return sentences with a bold title run in before them. All are HTML."""
    return tr("<b>{title}.</b> {words}", title=title, words=sentences(*said))


def rule_html(rule_id: str, badge: str = "") -> str:
    rule = RULES[rule_id]
    ours = "".join(f' <b class="ff-ruling">{heading}</b> {escape(text)}' for heading, text in remarks(rule_id))
    return f'<p class="ff-rule">{badge}{titled(escape(rule.title), escape(rule.text))}{ours}</p>'


def link(address: str, words: str, rule: str = "", look: str = "") -> str:
    """Return a link to a notebook. The app and our JupyterLab follow it in place, and open the rule's lesson."""
    return f'<a class="{look}" href="{address}" data-rule="{rule}" target="_blank">{escape(words)}</a>'


def still_html(words: str, scene: Scene) -> str:
    return f'{words}<p class="ff-picture"><em>{_PICTURE}</em></p><p>{still(scene).img()}</p>'


def picture(art: Art, height: float | None = None) -> str:
    drawn = art.scaled(height / art.height) if height else art
    return f'<span class="ff-icon" role="img" aria-label="{escape(art.label)}">{drawn.svg()}</span>'


def box(heading: str, rules: str, *parts: str, look: str = "") -> str:
    """Return a box that sums up the rules with these ids. A part that is plain text becomes a paragraph."""
    body = "".join(part if part.startswith(("<ol", "<div", "<table")) else f"<p>{part}</p>" for part in parts)
    return f'<section class="{look}" data-rules="{rules}"><h4>{heading}</h4>{body}</section>'


def example(*parts: str, heading: str = tr("Example")) -> str:
    return box(heading, "", *parts, look="ff-example")


def columns(*stacks: list[str]) -> str:
    parts = "".join(f"<div>{''.join(stack)}</div>" for stack in stacks)
    return f'<div class="ff-columns">{parts}</div>'


def key(*entries: tuple[str, str]) -> str:
    """Return a key to the icons, from pairs of a picture and its meaning."""
    parts = "".join(f"<div>{art}<span>{words}</span></div>" for art, words in entries)
    return f'<div class="ff-icons">{parts}</div>'


def flow(*steps: str) -> str:
    """Return the steps in a row, with an arrow from each to the next."""
    parts = "".join(f"<li>{step}</li>" for step in steps)
    return f'<ol class="ff-flow">{parts}</ol>'


def grid(heads: list[str], *rows: list[str]) -> str:
    """Return a table. Each row begins with its heading."""
    top = "".join(f"<th>{head}</th>" for head in heads)
    body = "".join(f"<tr><th>{head}</th>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>" for head, *cells in rows)
    return f"<table><tr>{top}</tr>{body}</table>"


def laid_out(*pictures: str) -> str:
    return f'<div class="ff-laid-out">{"".join(pictures)}</div>'
