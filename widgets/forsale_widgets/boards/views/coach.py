"""The coach's slow work behind a board: answering questions, and being compiled when first needed."""

from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import Any

import ipywidgets as widgets

from forsale_furnace import Move, State
from forsale_furnace.coach import continuations, hints, readiness
from forsale_furnace.coach.judging import is_serious
from forsale_furnace.coach.verdict import Verdict
from forsale_furnace.rules.language import tr

from ...common.background import Background
from ...common.panel import Panel
from ..coaching import CoachRequest
from ..line import Change
from ..model import BoardModel
from . import View

_COACH, _EXPERT = tr("The coach is getting ready: {percent}%"), tr("The expert is getting ready: {percent}%")
_THINKING = tr("The coach is thinking: {percent}%")
_QUIET_SECONDS = 0.4  # a quicker answer shows no bar
_BAR = (
    '<div role="progressbar" aria-label="{words}" aria-valuenow="{percent}" style="--done: {percent}%">'
    "<span>{words}</span></div>"
)


def _verdicts(view: State) -> dict[Move, Verdict]:
    return {verdict.move: verdict for verdict in hints.hint(view)}


class _ViewWithBar(View):
    """A view with a bar over the edge of the board's `frame`, so that nothing moves to make room."""

    def __init__(self, model: BoardModel, panel: Panel, background: Background, frame: widgets.Box) -> None:
        self._frame = frame
        self.bar: widgets.HTML | None = None  # most boards never need it
        super().__init__(model, panel, background)

    def _show_bar(self, words: str, share: float) -> None:
        if self.bar is None:
            self.bar = widgets.HTML().add_class("ff-preparing")
            self._frame.children = (*self._frame.children, self.bar)
        percent = min(99, round(100 * share))
        self.bar.value = _BAR.format(words=words.format(percent=percent), percent=percent)
        self.bar.layout.display = None

    def _hide_bar(self) -> None:
        if self.bar:
            self.bar.layout.display = "none"


class CoachWorker(_ViewWithBar):
    """Answers requests to the coach in the background: hints, the tutor's checks, "Show why" and "Produce for me"."""

    def build(self) -> None:
        self._question: CoachRequest | None = None

    def changed(self, change: Change) -> None:
        if change is Change.DRAWER and self.coach.advice.comparison:  # which would hide the drawer
            self.coach.advise()
        question = self.coach.question
        if question is self._question:
            return
        self._question = question
        self._hide_bar()
        if question is None:
            self.background.drop(self)
        elif asked := question.compare:
            self._think(lambda _: continuations.compare(*asked), lambda found: self.coach.advise(comparison=found))
        elif question.production:
            self._think(hints.best_production, lambda moves: self.coach.advise(production=moves))
        else:
            self._think(_verdicts, partial(self._check_tutored_move, question.move) if question.move else self._hint)

    def _think(self, work: Callable[[State], Any], done: Callable[[Any], object]) -> None:
        view, question, asked_at = self.coach.position, self._question, monotonic()

        def when_ready(checkpoint: Callable[[], None]) -> Any:
            readiness.wait_for(view.game, lambda _: checkpoint())
            return work(view)

        def show(share: float) -> None:
            with self.model.lock:
                if question is self._question and monotonic() > asked_at + _QUIET_SECONDS:
                    self._show_bar(_THINKING, share)

        self.background.run(self, when_ready, done, self.coach.advise, show)

    def _hint(self, verdicts: dict[Move, Verdict]) -> None:
        best = next(iter(verdicts))
        # In Furnace, take up the best move's disc, so that its marks are on the cards.
        self.screen.pick(best.numbers[:1] if len(best.numbers) == 2 else ())
        self.coach.advise(Change.MARKED, verdicts=verdicts)

    def _check_tutored_move(self, move: Move, verdicts: dict[Move, Verdict]) -> None:
        best, chosen = next(iter(verdicts.values())), verdicts[move]
        if self.coach.judges_answer or is_serious(best, chosen):
            self.coach.advise(doubt=(move, chosen, best), verdicts={})
        else:
            self.line.play(move)


class CompileProgressBar(_ViewWithBar):
    """Shows how far the compiling is."""

    def build(self) -> None:
        self._game: str | None = None  # that is waited for

    def changed(self, _change: Change) -> None:
        game = self.line.state.game
        if self._game not in (None, game):
            self._hide()
        if self._game or not self.coach.needs_compiling:
            return
        self._game = game

        def wait(checkpoint: Callable[[], None]) -> None:
            def show(share: float) -> None:
                with self.model.lock:
                    checkpoint()
                    self._show_bar(_EXPERT if self.line.session.has_expert else _COACH, share)

            readiness.wait_for(game, show)

        self.background.run(self, wait, self._done, self._hide)

    def _hide(self) -> None:
        self.background.drop(self)
        self._game = None
        self._hide_bar()

    def _done(self, _nothing: None) -> None:
        self._hide()
        self.coach.compiled()
