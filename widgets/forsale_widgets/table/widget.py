"""The widget that shows a scene and reports clicks. Its JavaScript knows no rule."""

import re
from collections.abc import Callable
from typing import Any

import traitlets

from forsale_furnace.art.palette import GREEN_CLOTH
from forsale_furnace.art.scene import Scene
from forsale_furnace.rules.wording import sentences

from ..common.panel import KitWidget, script, static
from . import markup
from .choices import Choice, Choices

_PART = re.compile(r"(<svg.*?</svg>|<li .*?</li>)", re.DOTALL)  # drawings and log lines, which seldom change


class Table(KitWidget):
    """A widget that shows a scene. A click on an allowed choice calls `chosen`; a refused one shows the reason.

    A `framed` table fits one screen, whatever lies on it. `side_clicked` hears of clicks on what its owner has put
    beside the cloth.
    """

    _esm = script("frame.js", "table.js")
    _css = static("table.css", "frame.css", "narrow.css", "companion.css", "board.css", "home.css", "small.css")
    framed = traitlets.Bool().tag(sync=True)
    keeps_awake = traitlets.Bool().tag(sync=True)  # whether the screen stays on while this is in view
    shown = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        chosen: Callable[[Choice], object],
        side_clicked: Callable[[str], object] | None = None,
        framed: bool = False,
    ) -> None:
        super().__init__(shown={"parts": [], "turn": 0}, framed=framed)
        self.scene = Scene(GREEN_CLOTH, "", (), ())
        self.choices = Choices()
        self.notice = ""
        self.html = self._side = ""
        self._places: dict[str, int] = {}  # of the parts that were last sent
        self._is_followed = False  # by a page, which then needs only what has changed
        self._chosen, self._side_clicked = chosen, side_clicked
        self.on_msg(self._receive)

    def show(
        self,
        scene: Scene,
        choices: Choices,
        *,
        notice: str = "",
        side: str = "",
        spoken: str = "",
        same_turn: bool = False,
    ) -> None:
        """Show a scene with its choices. Clicks aimed at the table before it are dropped, unless `same_turn`.

        `spoken` is read to screen readers before the prompt.
        """
        self.scene, self.choices, self.notice, self._side = scene, choices, notice, side
        self.html = (
            markup.framed_table(scene, choices, notice, side) if self.framed else markup.table(scene, choices, notice)
        )
        self.shown = {
            **self._parts(whole=not self._is_followed),
            "turn": self.shown["turn"] + (not same_turn),
            "spoken": notice or sentences(spoken, *choices.lines, choices.prompt),
        }

    def _parts(self, whole: bool) -> dict[str, Any]:
        """Return the HTML split into parts. Unless `whole`, a part sent last time is replaced by its index there."""
        parts, known = list(filter(None, _PART.split(self.html))), {} if whole else self._places
        self._places = {part: place for place, part in enumerate(parts)}
        return {"parts": [known.get(part, part) for part in parts], "serial": self.shown.get("serial", 0) + 1}

    def click(self, key: str) -> None:
        """Act as a click on a piece or a button would."""
        choice = self.choices.by_key().get(key)
        if choice is None:
            if self._side_clicked:
                self._side_clicked(key)
        elif choice.refusal:
            self.show(self.scene, self.choices, notice=choice.refusal, side=self._side, same_turn=True)
        else:
            self._chosen(choice)

    def _receive(self, _widget: Any, content: dict[str, Any], _buffers: Any) -> None:
        if "has" in content:  # a page has come, and says whether it could draw the table
            self._is_followed = self.framed
            if not content["has"]:
                self.shown = self.shown | self._parts(whole=True)
        elif content.get("turn") in (None, self.shown["turn"]):
            self.click(str(content.get("key")))
