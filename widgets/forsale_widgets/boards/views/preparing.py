"""A bar that shows how far the compiling is, from when a board first needs its coach or its expert."""

from __future__ import annotations

from collections.abc import Callable

import ipywidgets as widgets

from forsale_furnace.coach import readiness

from ...common.background import Background
from ..line import Change
from ..model import BoardModel

_COACH, _EXPERT = "The coach is getting ready: {percent}%", "The expert is getting ready: {percent}%"
_BAR = (
    '<div role="progressbar" aria-label="{words}" aria-valuenow="{percent}" style="--done: {percent}%">'
    "<span>{words}</span></div>"
)


class Preparing:
    """It lies over the upper edge of `frame`, so nothing moves when it comes or goes."""

    def __init__(self, model: BoardModel, background: Background, frame: widgets.Box) -> None:
        self._model, self._background, self._frame = model, background, frame
        self._game: str | None = None  # that is waited for
        self.bar: widgets.HTML | None = None  # most boards never need it
        model.watch(self._changed)

    def _changed(self, _change: Change) -> None:
        game = self._model.line.state.game
        if self._game not in (None, game):
            self._hide()
        if self._game or not self._model.coach.needs_compiling:
            return
        if self.bar is None:
            self.bar = widgets.HTML().add_class("ff-preparing")
            self._frame.children = (*self._frame.children, self.bar)
        self._game, bar = game, self.bar

        def show(share: float) -> None:
            percent = min(99, round(100 * share))
            words = _EXPERT if self._model.line.session.has_expert else _COACH
            bar.value = _BAR.format(words=words.format(percent=percent), percent=percent)

        def wait(checkpoint: Callable[[], None]) -> None:
            def report(share: float) -> None:
                checkpoint()
                show(share)

            readiness.wait_for(game, report)

        bar.value, bar.layout.display = "", None
        self._background.run(self, wait, self._done, self._hide)

    def _hide(self) -> None:
        self._background.drop(self)
        self._game = None
        if self.bar:
            self.bar.layout.display = "none"

    def _done(self, _nothing: None) -> None:
        self._hide()
        self._model.coach.compiled()
