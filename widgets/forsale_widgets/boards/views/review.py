"""The drawer with the coach's review of a game."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets

import forsale_furnace as ff
from forsale_furnace import State
from forsale_furnace.rules.wording import capital, counted

from ... import charts
from ...charts.live import ChartView
from ...common.background import Background
from ...common.panel import Panel, row
from ..model import BoardModel, Change, Drawer

_SHOWN = 4  # costly decisions


class ReviewDrawer:
    def __init__(self, model: BoardModel, panel: Panel, background: Background) -> None:
        self._model, self._background = model, background
        self._reviewed: State | None = None
        self._plies: list[int] = []
        self.progress = widgets.FloatProgress(description="Reviewing", max=1)
        self.verdict = widgets.HTML()
        self._chart = ChartView()
        self._chart.on_click(panel.on_click(lambda mark: model.look_at(int(mark["ply"])) if "ply" in mark else None))
        self.retries = [panel.button("Retry from here", partial(self._retry, n), "history") for n in range(_SHOWN)]
        self._rows = [row(button, widgets.HTML(layout={"flex": "1 1 260px"})) for button in self.retries]
        self.scope = widgets.HTML().add_class("ff-note")
        self._results = widgets.VBox([self.scope, self.verdict, self._chart, *self._rows])
        self.box = widgets.VBox([self.progress, self._results])
        model.watch(self._changed)

    def _changed(self, change: Change) -> None:
        session = self._model.session
        state = session.states[-1]  # the whole game, with any moves that were undone
        if state is not self._reviewed:
            self._reviewed, self._plies = None, []
            self._background.drop(self)
        if not self._model.outdates(Drawer.REVIEW, change):
            return
        undone = counted(session.taken_back, "decision")
        self.scope.value = f"This review includes the {undone} that you took back." if session.can_redo else ""
        if self._reviewed:
            return
        self._reviewed = state
        self.progress.value = 0
        self.progress.layout.display, self._results.layout.display = None, "none"

        def review(checkpoint: Callable[[], None]) -> Any:
            def advance(done: int, total: int) -> None:
                checkpoint()
                self.progress.value = done / max(1, total)

            # No secret, if the game stopped in the middle of a sale.
            return ff.review(state.view(session.viewer).positions()[-1], progress=advance)

        self._background.run(self, review, self._show, self._failed)

    def _failed(self) -> None:
        self._reviewed = None
        self.progress.layout.display = "none"

    def _show(self, review: Any) -> None:
        from forsale_furnace.coach.judging import caution  # pandas and numba load only if wanted
        from forsale_furnace.coach.reviews import luck_and_play

        from ...charts.style import naming

        session = self._model.session
        names, people = session.names, session.people or list(session.seats)
        sums = luck_and_play(review).itertuples()
        lines = [_luck_and_play(names.whose(str(seat.seat)), seat) for seat in sums if seat.seat in people]
        review = review[review.seat.isin(people)]
        costly = review[review.mistake].nlargest(_SHOWN, "loss")
        self._plies = list(costly.ply)
        if len(review) and costly.empty:
            lines.append("No move was clearly worse than the best.")
        if len(review) and (warning := caution(session.states[0])):
            lines.append(warning)
        self.verdict.value = "<br>".join(map(escape, lines)) or "There is no decision to review yet."
        self._chart.layout.display = None if len(review) else "none"
        if len(review):
            with naming(names):
                self._chart.show(charts.review(review, width=self._chart.width))
        decisions = list(costly.itertuples())
        for n, line in enumerate(self._rows):
            line.layout.display = None if n < len(decisions) else "none"
            if n < len(decisions):
                made = decisions[n]
                heading = (
                    f"{capital(made.phase)}, round {made.round}: “{made.move}” cost {names[made.seat]} "
                    f"{_points(made.loss)} of win chance. Better was “{made.best}”."
                )
                line.children[1].value = f"<b>{escape(heading)}</b><br>{escape(capital(made.why))}"
        self.progress.layout.display, self._results.layout.display = "none", None

    def _retry(self, number: int) -> None:
        if number < len(self._plies):  # or the click was aimed at the review of another line
            self._model.go_to(self._plies[number])
            self._model.close()


def _points(chance: float) -> str:
    return counted(round(100 * abs(chance)), "point")


def _luck_and_play(whose: str, sums: Any) -> str:
    said = [f"{capital(whose)} chance to win began at {sums.start:.0%}.", f"Play gave away {_points(sums.given_away)}."]
    if sums.gifts >= 0.005:
        said.append(f"The rival's slips added {_points(sums.gifts)}.")
    said.append(f"Luck added {_points(sums.luck)}." if sums.luck >= 0 else f"Luck took {_points(sums.luck)}.")
    return " ".join(said)
