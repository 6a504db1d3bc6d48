"""The rulebook's text as HTML, and a widget that shows it."""

from html import escape

import anywidget
import traitlets

from forsale_furnace import RULES
from forsale_furnace.art.scene import Scene
from forsale_furnace.art.still import still

from ..common.panel import static
from ..table.choices import remarks

# JupyterLab runs the command when the button is clicked; elsewhere the words beside it say what to do.
_START = (
    '<p><button data-commandlinker-command="notebook:run-cell">▶ Start</button> '
    "<em>This is only a picture until you start it in JupyterLab.</em></p>"
)


class Sheet(anywidget.AnyWidget):
    """Shows HTML of our own making, and brings the course's style sheet."""

    _esm = static("sheet.js")
    _css = static("lesson.css")
    html = traitlets.Unicode().tag(sync=True)


def rule_html(rule_id: str) -> str:
    rule = RULES[rule_id]
    ours = "".join(f' <b class="ff-ruling">{heading}</b> {escape(text)}' for heading, text in remarks(rule_id))
    return f'<p class="ff-rule"><b>{escape(rule.title)}.</b> {escape(rule.text)}{ours}</p>'


def still_html(words: str, scene: Scene) -> str:
    return f"{words}{_START}<p>{still(scene).img()}</p>"
