"""The drawer with the coach's review of a game."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets

from forsale_furnace import State
from forsale_furnace.art.furnace.companies import company_tile
from forsale_furnace.art.furnace.faces import cards_named
from forsale_furnace.coach import readiness, report
from forsale_furnace.coach.judging import caution
from forsale_furnace.coach.reviews import Decision, luck_and_play, remembered_review
from forsale_furnace.rules.wording import counted

from ... import charts
from ...charts.live import ChartView
from ...common.background import Steps
from ...common.panel import close_all, row
from ..line import Change
from ..results import habit
from ..screen import Drawer
from . import View


def _tiles(state: State, made: Decision) -> str:
    """Return the Furnace cards that a mistake's words name, as they were then. Two fit abreast on a phone."""
    at: Any = state.positions()[made.ply]
    cards = cards_named(at, made.move_in_words, made.best_in_words, report.reason(state, made))
    tiles = (company_tile(card, card.id in at.player.upgraded, on_offer=not card.is_startup) for card in cards)
    pictures = " ".join(f'<span title="{escape(tile.label)}">{tile.scaled(0.78).img()}</span>' for tile in tiles)
    return pictures and f"<div>{pictures}</div>"


class ReviewDrawer(View):
    def build(self) -> None:
        self._reviewed: State | None = None
        self.progress = widgets.FloatProgress(description="Reviewing", max=1)
        self.verdict, self.habit, self.card, self.count = (widgets.HTML().add_class("ff-verdict") for _ in range(4))
        self._chart = ChartView()
        self._chart.on_click(
            self.panel.on_click(lambda mark: self.screen.look_at(int(mark["ply"])) if "ply" in mark else None)
        )
        self.retries = list[widgets.Button]()
        self._list = widgets.VBox()
        self.scope = widgets.HTML().add_class("ff-note")
        self._results = widgets.VBox(
            [self.scope, self.verdict, self.habit, self.card, self._chart, self.count, self._list]
        )
        self.box = widgets.VBox([self.progress, self._results])

    def changed(self, change: Change) -> None:
        session = self.line.session
        state = session.states[-1]  # the whole game, with any moves that were undone
        if state is not self._reviewed:
            self._reviewed = None
            self.background.drop(self)
        if not self.screen.drawer_needs_refresh(Drawer.REVIEW, change):
            return
        undone = counted(session.taken_back, "decision", "decisions")
        self.scope.value = f"This review includes the {undone} that you took back." if session.can_redo else ""
        if self._reviewed:
            return
        self._reviewed = state
        self.progress.value, self.habit.value = 0, ""
        self.progress.layout.display, self._results.layout.display = None, "none"

        def advance(done: int, total: int) -> None:
            if state is self._reviewed:
                self.progress.value = done / total

        def review(checkpoint: Callable[[], None]) -> Steps[list[Decision]]:
            readiness.wait_for(state.game, lambda _: checkpoint())
            # No secret, if the game stopped in the middle of a sale.
            return remembered_review(state.view(session.viewer).positions()[-1], advance)

        self.background.run(self, review, self._show, self._failed)

    def _failed(self) -> None:
        self._reviewed = None
        self.progress.layout.display = "none"

    def _show(self, review: list[Decision]) -> None:
        from ...charts.style import naming  # Altair loads only if wanted

        session = self.line.session
        names, people = session.names, session.people or list(session.seats)
        view, lines = session.states[-1], list[str]()
        game = view.game
        for sums in luck_and_play(review):
            if sums.seat in people:
                own = [made for made in review if made.seat == sums.seat]
                title = f"{names.title(sums.seat)}: " * (len(people) > 1)
                lines += [title + report.chances(view, sums), report.by_part(own), report.most_useful_advice(game, own)]
        review = [made for made in review if made.seat in people]
        found, named = report.mistakes(review), report.lines_named(game, review)
        said = "".join(f"<p><b>{escape(line.title)}.</b> {escape(line.words)}</p>" for line in named)
        self.card.value = f"<details><summary>What the strategy card says</summary>{said}</details>" if said else ""
        self.count.value = f"<b>{counted(len(found), 'mistake', 'mistakes')}</b>, the costliest first:" if found else ""
        if review and not found:
            lines.append("No move was clearly worse than the best.")
        if review and (warning := caution(session.states[0])):
            lines.append(warning)
        self.verdict.value = (
            "".join(f"<p>{escape(line)}</p>" for line in lines if line) or "There is no decision to review yet."
        )
        self._chart.layout.display = None if review else "none"
        if review:
            with naming(names):
                self._chart.show(charts.review(review, width=self._chart.width))
        self._list.children, old = [self._mistake(view, made, len(people) > 1) for made in found], self._list.children
        close_all(old)
        self.retries = [line.children[0] for line in self._list.children]
        self.progress.layout.display, self._results.layout.display = "none", None
        if session.own and session.states[-1].winner and len(session.people) == 1:
            self._show_habit("The coach is comparing this with your last games…")
            self.background.run(self, lambda _: habit(game), self._show_habit, partial(self._show_habit, ""))

    def _mistake(self, state: State, made: Decision, names_seat: bool) -> widgets.HBox:
        heading = f"{self.line.session.names.title(made.seat)}: " * names_seat + report.heading(made)
        words = f"<b>{escape(heading)}</b><br>{escape(report.reason(state, made))}{_tiles(state, made)}"
        retry = self.panel.button("Retry", partial(self._retry, self._reviewed, made.ply), "history", "Retry from here")
        return row(retry, widgets.HTML(words, layout={"flex": "1 1 200px"})).add_class("ff-mistake")

    def _show_habit(self, words: str) -> None:
        self.habit.value = f"<p>{escape(words)}</p>" if words else ""

    def _retry(self, reviewed: State | None, ply: int) -> None:
        if reviewed is self._reviewed:  # or the click was aimed at the review of another line
            self.line.go_to(ply)
            self.screen.open(None)
