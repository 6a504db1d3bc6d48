"""The drawer with the coach's review of a game: its story, and then each mistake."""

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
from forsale_furnace.coach.reviews import Decision, remembered_review
from forsale_furnace.coach.story import Moment, Sentence, story
from forsale_furnace.rules.language import tr, tr_in, tr_n
from forsale_furnace.rules.move import read_move

from ... import charts
from ...charts.live import ChartView
from ...common.background import Steps
from ...common.panel import close_all, row
from ..line import Change
from ..results import habit
from ..screen import Drawer
from . import View


def _tiles(state: State, made: Decision, reason: str) -> str:
    """Return the Furnace cards that a mistake's words name, as they were then. Two fit abreast on a phone."""
    at: Any = state.positions()[made.ply]
    cards = cards_named(at, made.move_in_words, made.best_in_words, reason)
    tiles = (company_tile(card, card.id in at.player.upgraded, on_offer=not card.is_startup) for card in cards)
    pictures = " ".join(f'<span title="{escape(tile.label)}">{tile.scaled(0.78).img()}</span>' for tile in tiles)
    return pictures and f"<div>{pictures}</div>"


class ReviewDrawer(View):
    def build(self) -> None:
        self._reviewed: State | None = None
        self.progress = widgets.FloatProgress(description=tr("Reviewing"), max=1)
        self.verdict, self.habit, self.card, self.count = (widgets.HTML().add_class("ff-verdict") for _ in range(4))
        self._chart = ChartView()
        self._chart.on_click(
            self.panel.on_click(lambda mark: self.screen.look_at(int(mark["ply"])) if "ply" in mark else None)
        )
        self.retries = list[widgets.Button]()
        self._list = widgets.VBox()
        self.scope = widgets.HTML().add_class("ff-note")
        self.story = widgets.VBox()
        self._results = widgets.VBox([self.verdict, self.habit, self.card, self.count, self._list])
        self.box = widgets.VBox([self.scope, self.story, self.progress, self._results])

    def changed(self, change: Change) -> None:
        session = self.line.session
        state = session.states[-1]  # the whole game, with any moves that were undone
        if state is not self._reviewed:
            self._reviewed = None
            self.background.drop(self)
        if not self.screen.drawer_needs_refresh(Drawer.REVIEW, change):
            return
        self.scope.value = session.can_redo * tr_n(
            "This review includes the {n} decision that you took back.",
            "This review includes the {n} decisions that you took back.",
            session.taken_back,
        )
        if self._reviewed:
            return
        self._reviewed = state
        self.progress.value, self.habit.value = 0, ""
        self.progress.layout.display, self._results.layout.display = None, "none"
        view = state.view(session.viewer).positions()[-1]  # no secret, if the game stopped in the middle of a sale
        self._tell(view, None)

        def advance(done: int, total: int) -> None:
            if state is self._reviewed:
                self.progress.value = done / total

        def review(checkpoint: Callable[[], None]) -> Steps[list[Decision]]:
            readiness.wait_for(state.game, lambda _: checkpoint())
            return remembered_review(view, advance)

        self.background.run(self, review, partial(self._show, view), self._failed)

    def _failed(self) -> None:
        self._reviewed = None
        self.progress.layout.display = "none"

    def _tell(self, view: State, review: list[Decision] | None) -> None:
        """Show each person's story. Most of it needs no review, and can be read while the coach works."""
        session, old = self.line.session, self.story.children[:-1]
        self._told, lines = list[Sentence](), list[widgets.HBox]()
        for seat in session.people or view.deciders[:1]:
            for number, sentence in enumerate(story(view, seat, review)):
                title = f"<b>{escape(session.names.title(seat))}</b><br>" * (seat != session.viewer and not number)
                self._told.append(sentence)
                lines.append(self._sentence(title, sentence, review))
        self.story.children, self._chart.layout.display = [*lines, self._chart], "none"
        close_all(old)

    def _sentence(self, title: str, sentence: Sentence, review: list[Decision] | None) -> widgets.HBox:
        # The style sheet shows one of these two, since on a phone the drawer must make way for the table.
        look_at = partial(self._look_at, self._reviewed, sentence.moment)
        beside = self.panel.button(tr("Board"), partial(look_at, Drawer.REVIEW), "eye").add_class("ff-beside-table")
        instead = self.panel.button(tr("Board"), partial(look_at, None), "eye").add_class("ff-over-table")
        chart = self.panel.button(tr("Chart"), partial(self._open_chart, len(self._told) - 1, review), "bar-chart")
        chart.on_click(lambda _: self._chart.send({"reveal": True}))
        line = row(widgets.HTML(title + escape(sentence.words)), beside, instead, chart).add_class("ff-story")
        line.layout.order = str(len(self._told) - 1)
        return line

    def _look_at(self, reviewed: State | None, moment: Moment, drawer: Drawer | None) -> None:
        if reviewed is self._reviewed:
            while self.line.session.at <= moment.ply:  # it was taken back
                self.line.redo()
            earlier = sum(entry.ply <= moment.ply for entry in self.line.journal.entries)
            self.screen.show(earlier + len(moment.table.events) - 1)
            self.screen.open(drawer)

    def _open_chart(self, place: int, review: list[Decision] | None) -> None:
        """Draw the chart of the sentence at a place in the story, under it."""
        session, name = self.line.session, self._told[place].chart
        self._chart.layout.order, self._chart.layout.display = str(place), None

        def draw() -> None:
            from ...charts.style import naming  # Altair loads only if wanted

            with naming(session.names):
                shown = review if name == "review" else session.states[-1].view(session.viewer)
                self._chart.show(getattr(charts, name)(shown, width=self._chart.width))

        self._chart.soon(self.panel.guard_keeping_alert(draw))

    def _show(self, view: State, review: list[Decision]) -> None:
        session, game = self.line.session, view.game
        people = session.people or list(session.seats)
        review = [made for made in review if made.seat in people]
        opened = None if self._chart.layout.display else self._told[int(self._chart.layout.order)]
        self._tell(view, review)
        found, named = report.mistakes(review), report.lines_named(game, review)
        rules = ((tr_in("heading", "{title}.", title=line.title), line.words) for line in named)
        said = "".join(f"<p><b>{escape(title)}</b> {escape(words)}</p>" for title, words in rules)
        self.card.value = said and f"<details><summary>{tr('What the strategy card says')}</summary>{said}</details>"
        count = tr_n(
            "<b>{n} mistake</b>, the costliest first:", "<b>{n} mistakes</b>, the costliest first:", len(found)
        )
        self.count.value = count if found else ""
        warning = caution(session.states[0]) if review else tr("There is no decision to review yet.")
        self.verdict.value = warning and f"<p>{escape(warning)}</p>"
        if self._told:
            self._open_chart(self._told.index(opened) if opened else len(self._told) - 1, review)
        self._list.children, old = [self._mistake(view, made, len(people) > 1) for made in found], self._list.children
        close_all(old)
        self.retries = [line.children[0].children[0] for line in self._list.children]
        self.progress.layout.display, self._results.layout.display = "none", None
        if session.own and view.winner and not view.is_from_position and len(session.people) == 1:
            self._show_habit(tr("The coach is comparing this with your last games…"))
            self.background.run(self, lambda _: habit(game), self._show_habit, partial(self._show_habit, ""))

    def _mistake(self, state: State, made: Decision, names_seat: bool) -> widgets.HBox:
        heading, reason = report.heading(made), report.reason(state, made)
        if names_seat:
            heading = tr("{who}: {heading}", who=self.line.session.names.title(made.seat), heading=heading)
        words = f"<b>{escape(heading)}</b><br>{escape(reason)}{_tiles(state, made, reason)}"
        go_back = partial(self._retry, self._reviewed, made.ply)
        retry = self.panel.button(tr("Retry"), go_back, "history", tr("Retry from here"))
        buttons = widgets.VBox([retry, self.panel.button(tr("Show why"), partial(self._show_why, state, made))])
        return row(buttons, widgets.HTML(words, layout={"flex": "1 1 200px"})).add_class("ff-mistake")

    def _show_why(self, state: State, made: Decision) -> None:
        self.coach.show_why(state.positions()[made.ply].view(made.seat), read_move(made.best), read_move(made.move))

    def _show_habit(self, words: str) -> None:
        self.habit.value = f"<p>{escape(words)}</p>" if words else ""

    def _retry(self, reviewed: State | None, ply: int) -> None:
        if reviewed is self._reviewed:  # or the click was aimed at the review of another line
            self.line.go_to(ply)
            self.screen.open(None)
