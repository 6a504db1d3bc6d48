"""The widget that shows a scene and reports clicks. Its JavaScript knows no rule."""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from forsale_furnace.art.palette import GREEN_CLOTH
from forsale_furnace.art.scene import Scene

from ..common.panel import static
from . import markup
from .choices import Choice, Choices


class Table(anywidget.AnyWidget):
    """Calls `chosen` with each allowed choice that is clicked, and shows the reason for a refused one."""

    _esm = static("table.js")
    _css = static("table.css")
    shown = traitlets.Dict().tag(sync=True)

    def __init__(
        self, chosen: Callable[[Choice], object], journal_clicked: Callable[[str], object] | None = None
    ) -> None:
        super().__init__(shown={"html": "", "turn": 0})
        self.scene = Scene(GREEN_CLOTH, "", (), ())
        self.choices = Choices()
        self.notice = ""
        self._journal = ""
        self._chosen, self._journal_clicked = chosen, journal_clicked
        self.on_msg(self._receive)

    def show(
        self,
        scene: Scene,
        choices: Choices,
        *,
        notice: str = "",
        journal: str = "",
        spoken: str = "",
        same_turn: bool = False,
    ) -> None:
        """Clicks aimed at the table shown before are dropped, unless `same_turn`.

        `spoken` is read to screen readers before the prompt.
        """
        self.scene, self.choices, self.notice, self._journal = scene, choices, notice, journal
        self.shown = {
            "html": markup.table(scene, choices, notice, journal),
            "turn": self.shown["turn"] + (not same_turn),
            "spoken": notice or " ".join((spoken, *choices.lines, choices.prompt)),
        }

    def click(self, key: str) -> None:
        """Act as a click on a piece or a button would."""
        choice = self.choices.by_key().get(key)
        if choice is None:
            if self._journal_clicked and key.startswith("journal:"):
                self._journal_clicked(key.removeprefix("journal:"))
        elif choice.refusal:
            self.show(self.scene, self.choices, notice=choice.refusal, journal=self._journal, same_turn=True)
        else:
            self._chosen(choice)

    def _receive(self, _widget: Any, content: dict[str, Any], _buffers: Any) -> None:
        if content.get("turn") in (None, self.shown["turn"]):
            self.click(str(content.get("key")))
