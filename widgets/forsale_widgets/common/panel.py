"""The base of everything that a notebook shows: a still picture for previews, and errors that can be seen."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from forsale_furnace import GameError

STATIC = Path(__file__).parents[1] / "static"
NO_FORMULAS = "mathjax_ignore"  # a class, without which Jupyter typesets what stands between two $ in a still picture
logger = logging.getLogger("forsale_widgets")


def static(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


class _Alert(anywidget.AnyWidget):
    """Shows a message as plain text. As every panel has one, it also brings the panels' style sheet."""

    _esm = static("panel.js")
    _css = static("panel.css")
    message = traitlets.Unicode().tag(sync=True)


class Panel(widgets.VBox):  # type: ignore[misc]
    """Subclasses call `arrange` with their parts, and give `still` and `summary`."""

    def __init__(self) -> None:
        super().__init__()
        self.add_class("ff-panel")
        self._alert = _Alert()
        self.arrange()

    def arrange(self, *parts: widgets.Widget) -> None:
        self.children = (self._alert, *parts)

    def still(self) -> str:
        """HTML for readers without a kernel. An untrusted notebook keeps plain tags and `<img>` with a data URI."""
        return f"<p>{escape(self.summary())}</p>"

    def summary(self) -> str:
        """One line of text that is the same on every run."""
        return type(self).__name__

    @property
    def alert(self) -> str:
        """The error on show, if any."""
        return str(self._alert.message)

    def warn(self, message: str) -> None:
        self._alert.message = message

    def guard(self, callback: Callable[..., object]) -> Callable[..., None]:
        """Jupyter hides a callback's exception, so show it here. Bugs are logged too, and tests fail on that."""

        def guarded(*args: Any) -> None:
            self.warn("")
            try:
                callback(*args)
            except GameError as error:
                self.warn(str(error))
            except Exception as error:
                logger.exception("A widget's callback failed")
                self.warn(f"Something went wrong in the kit ({type(error).__name__}: {error}).")

        return guarded

    def button(self, text: str, action: Callable[[], object], icon: str = "", tooltip: str = "") -> widgets.Button:
        made = widgets.Button(description=text, icon=icon, tooltip=tooltip or text)
        made.on_click(self.guard(lambda _: action()))
        return made

    def watch(self, control: widgets.Widget, action: Callable[[], object]) -> Any:
        """Run `action` whenever the control's value changes. Gives the control back."""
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


def row(*parts: widgets.Widget) -> widgets.HBox:
    """Controls side by side, wrapping on a narrow screen."""
    return widgets.HBox(parts).add_class("ff-controls")


def choice(label: str, options: Any, value: Any) -> widgets.ToggleButtons:
    """A few options, all in sight."""
    return widgets.ToggleButtons(description=label, options=options, value=value).add_class("ff-toggles")


def close_all(parts: Iterable[widgets.Widget]) -> None:
    """ipywidgets closes neither a box's children nor a control's layout and style."""
    for part in parts:
        close_all(getattr(part, "children", ()))
        for name in ("layout", "style"):
            if isinstance(owned := getattr(part, name, None), widgets.Widget):
                owned.close()
        part.close()
