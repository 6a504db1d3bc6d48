"""The base class of the kit's panels, which show errors and have static HTML for previews, and its helpers."""

import logging
import time
from collections.abc import Callable, Iterable
from datetime import datetime
from html import escape
from pathlib import Path
from typing import Any
from uuid import uuid4

import anywidget
import ipywidgets as widgets
import traitlets
from IPython.core.getipython import get_ipython

from forsale_furnace import BotError, GameError
from forsale_furnace.rules.language import current, tr
from forsale_furnace.storage import edition

STATIC = Path(__file__).parents[1] / "static"
NO_FORMULAS = "mathjax_ignore"  # a class, without which Jupyter typesets what stands between two $ in a still picture
MOST_SEED = 2**53  # what a browser's number box holds
LATE = tr("That arrived late, and was not played. Choose it again if you still mean it.")
_IN_MARIMO = tr(
    "<b>marimo cannot show Jupyter's controls, so nothing below can be clicked.</b> To use it, run this cell in "
    "JupyterLab or Jupyter Notebook."
)
_MOST_SECONDS = 2.5  # less than a page takes to say that the connection is lost
_CONNECTION = {
    "busy": tr("Python is busy…"),
    "lost": tr(
        "The connection is lost, and nothing that you choose now is played. This goes on by itself once it is "
        "back. If it does not, check that the kit is still running, and reload the page."
    ),
    "gone": tr("The connection is lost: Python has stopped. Reload the page to go on where you were."),
    "gone-in-notebook": tr(
        "The connection is lost: Python has stopped or restarted. To go on, choose Run All Cells in "
        "the Run menu. A saved game can then be resumed."
    ),
    "gone-in-course": tr(
        "The connection is lost: Python has stopped or restarted. Your progress and your games are kept."
    ),
    "reload": tr("Reload the page"),
}
_min_message_age: dict[str, float] = {}  # the least age of a message, by the page's session
logger = logging.getLogger("forsale_widgets")


def _header() -> dict[str, Any]:
    """Return the header of the widget's message that is being handled, or {} if none is."""
    get_parent: Any = getattr(getattr(get_ipython(), "kernel", None), "get_parent", dict)
    header: dict[str, Any] = (get_parent() or {}).get("header", {})
    return header if header.get("msg_type") == "comm_msg" and isinstance(header.get("date"), datetime) else {}


def is_late() -> bool:
    """Return whether the click being handled was held up, as by a cut connection that the page had not yet noticed.

    The page's clock may differ from ours, so a message's age counts from that of the page's quickest message.
    """
    if not (header := _header()):
        return False
    page, age = header["session"], time.time() - header["date"].timestamp()
    _min_message_age[page] = min(age, _min_message_age.get(page, age))
    return bool(age - _min_message_age[page] > _MOST_SECONDS)


def reset_clock_offset() -> None:
    """Measure again how far the page's clock is from ours. Called when a page connects, for `is_late`."""
    _min_message_age.pop(_header().get("session", ""), None)
    is_late()


def static(*names: str) -> str:
    """Return files of `static/` as one text, since a widget has no address from which to import another."""
    return "".join((STATIC / name).read_text(encoding="utf-8") for name in names)


def script(*names: str) -> str:
    return static("late.js", *names)


class KitWidget(anywidget.AnyWidget):
    """The base of widgets with a `script`. `late.js` needs the widget's id to recover from a late start."""

    _own_id = traitlets.Unicode().tag(sync=True)
    _lang = traitlets.Unicode(current()).tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        own_id = uuid4().hex
        super().__init__(model_id=own_id, _own_id=own_id, **traits)


class _Alert(KitWidget):
    """Shows a message as plain text, says when the kernel is out of reach, and brings the panels' style sheet."""

    _esm = script("connection.js", "panel.js")
    _css = static("panel.css")
    message = traitlets.Unicode().tag(sync=True)
    words = traitlets.Dict(_CONNECTION).tag(sync=True)
    has_server = traitlets.Bool(edition.current.has_server).tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self.on_msg(self._greeted)

    def _greeted(self, *_message: Any) -> None:
        reset_clock_offset()
        self.send({})


class Panel(widgets.VBox):  # type: ignore[misc]
    """A box of widgets that shows errors. A subclass calls `arrange`, and overrides `still` and `summary`."""

    def __init__(self) -> None:
        super().__init__()
        self.add_class("ff-panel")
        self._alert = _Alert()
        self.arrange()

    def arrange(self, *parts: widgets.Widget) -> None:
        self.children = (self._alert, *parts)

    def still(self) -> str:
        """Return HTML for readers without a kernel. An untrusted notebook keeps plain tags and a data URI's `<img>`."""
        return f"<p>{escape(self.summary())}</p>"

    def summary(self) -> str:
        """Return one line of text that is the same on every run."""
        return type(self).__name__

    @property
    def alert(self) -> str:
        """The error on show, if any."""
        return str(self._alert.message)

    def warn(self, message: str) -> None:
        self._alert.message = message

    def guard(self, callback: Callable[..., object]) -> Callable[..., None]:
        """Wrap a callback to clear the error on show, and to show its own, which Jupyter would hide."""
        quiet = self.guard_keeping_alert(callback)

        def guarded(*args: Any) -> None:
            self.warn("")
            quiet(*args)

        return guarded

    def guard_keeping_alert(self, callback: Callable[..., object]) -> Callable[..., None]:
        """Wrap a callback to show its errors without clearing the current one. Unexpected ones are also logged."""

        def guarded(*args: Any) -> None:
            try:
                callback(*args)
            except GameError as error:
                self.warn(error.problem if isinstance(error, BotError) else str(error))
            except Exception as error:
                logger.exception("A widget's callback failed")
                self.warn(tr("Something went wrong in the kit ({error}).", error=f"{type(error).__name__}: {error}"))

        return guarded

    def on_click(self, callback: Callable[..., object]) -> Callable[..., None]:
        """Wrap a click handler with `guard`, and show a warning instead of running it if the click arrived late."""

        def if_prompt(*args: Any) -> None:
            if is_late():
                self.warn(LATE)
                self._alert.send({"again": True})  # in case it was the page's clock that slipped
            else:
                callback(*args)

        return self.guard(if_prompt)

    def button(self, text: str, action: Callable[[], object], icon: str = "", tooltip: str = "") -> widgets.Button:
        made = widgets.Button(description=text, icon=icon, tooltip=tooltip or text)
        made.on_click(self.on_click(lambda _: action()))
        return made

    def watch(self, control: widgets.Widget, action: Callable[[], object]) -> Any:
        """Run `action` whenever the control's value changes, and return the control."""
        control.observe(self.guard(lambda _: action()), "value")
        return control

    def close(self) -> None:
        close_all(getattr(self, "children", ()))
        if self.comm:
            self.layout.close()
        super().close()

    def __repr__(self) -> str:
        return f"<{self.summary()}>"

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        return {**super()._repr_mimebundle_(**kwargs), "text/plain": repr(self), "text/html": self.still()}

    def _mime_(self) -> tuple[str, str]:
        """Return what marimo shows. It would pass the still off as live, or promise that running the cell helps."""
        return "text/html", f"<p>{_IN_MARIMO}</p>" + self.still().replace('class="ff-picture"', "hidden")


def row(*parts: widgets.Widget) -> widgets.HBox:
    """Return controls side by side, wrapping on a narrow screen."""
    return widgets.HBox(parts).add_class("ff-controls")


def choice(label: str, options: Any, value: Any) -> widgets.ToggleButtons:
    """Return a control for a few options, all in sight."""
    return widgets.ToggleButtons(description=label, options=options, value=value).add_class("ff-toggles")


def close_all(parts: Iterable[widgets.Widget]) -> None:
    """Close widgets with their children, layouts and styles, which ipywidgets would leave open."""
    for part in parts:
        close_all(getattr(part, "children", ()))
        for name in ("layout", "style"):
            if isinstance(owned := getattr(part, name, None), widgets.Widget):
                owned.close()
        part.close()
