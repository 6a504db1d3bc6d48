"""The coach's slow work behind a board: answering questions, and being compiled when first needed."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as widgets

from forsale_furnace import Move, State
from forsale_furnace.coach import hints, readiness, rules_of_thumb
from forsale_furnace.coach.judging import is_serious
from forsale_furnace.coach.verdict import Verdict

from ...common.background import Background
from ...common.panel import Panel
from ..coaching import CoachRequest
from ..line import Change
from ..model import BoardModel
from . import View

_COACH, _EXPERT = "The coach is getting ready: {percent}%", "The expert is getting ready: {percent}%"
_BAR = (
    '<div role="progressbar" aria-label="{words}" aria-valuenow="{percent}" style="--done: {percent}%">'
    "<span>{words}</span></div>"
)


def _verdicts(view: State) -> dict[Move, Verdict]:
    return {verdict.move: verdict for verdict in hints.hint(view)}


class CoachWorker(View):
    """Answers requests to the coach in the background: hints, the tutor's checks, and "Produce for me"."""

    def build(self) -> None:
        self._question: CoachRequest | None = None

    def changed(self, _change: Change) -> None:
        question = self.coach.question
        if question is self._question:
            return
        self._question = question
        if question is None:
            self.background.drop(self)
        elif not self.line.session.has_judge:
            self._answer_by_rule(question)
        elif question.production:
            self._think(hints.best_production, lambda moves: self.coach.advise(production=moves))
        else:
            self._think(_verdicts, partial(self._check_tutored_move, question.move) if question.move else self._hint)

    def _answer_by_rule(self, question: CoachRequest) -> None:
        if question.move:  # the tutor was turned on in another game
            self.line.play(question.move)
        elif question.production and self.coach.position.round == self.coach.position.rounds:
            self._think(rules_of_thumb.last_production, lambda moves: self.coach.advise(production=moves, by_rule=()))
        elif question.production:
            advised = rules_of_thumb.whole_production(self.coach.position)
            self.coach.advise(production=[move for move, _ in advised], by_rule=advised)
        else:
            advice = rules_of_thumb.next_move(self.coach.position)
            self._point_at(advice.move, by_rule=[advice])

    def _think(self, work: Callable[[State], Any], done: Callable[[Any], object]) -> None:
        view = self.coach.position

        def when_ready(checkpoint: Callable[[], None]) -> Any:
            readiness.wait_for(view.game, lambda _: checkpoint())
            return work(view)

        self.background.run(self, when_ready, done, failed=self.coach.advise)

    def _hint(self, verdicts: dict[Move, Verdict]) -> None:
        self._point_at(next(iter(verdicts)), verdicts=verdicts)

    def _point_at(self, best: Move, **advice: Any) -> None:
        # In Furnace, take up the best move's disc, so that its marks are on the cards.
        self.screen.pick(best.numbers[:1] if len(best.numbers) == 2 else ())
        self.coach.advise(Change.MARKED, **advice)

    def _check_tutored_move(self, move: Move, verdicts: dict[Move, Verdict]) -> None:
        best, chosen = next(iter(verdicts.values())), verdicts[move]
        if is_serious(best, chosen):
            self.coach.advise(doubt=(move, chosen, best))
        else:
            self.line.play(move)


class CompileProgressBar(View):
    """A bar that shows how far the compiling is. It lies over the edge of `frame`, so nothing moves to make room."""

    def __init__(self, model: BoardModel, panel: Panel, background: Background, frame: widgets.Box) -> None:
        self._frame = frame
        self._game: str | None = None  # that is waited for
        self.bar: widgets.HTML | None = None  # most boards never need it
        super().__init__(model, panel, background)

    def changed(self, _change: Change) -> None:
        game = self.line.state.game
        if self._game not in (None, game):
            self._hide()
        if self._game or not self.coach.needs_compiling:
            return
        if self.bar is None:
            self.bar = widgets.HTML().add_class("ff-preparing")
            self._frame.children = (*self._frame.children, self.bar)
        self._game, bar = game, self.bar

        def wait(checkpoint: Callable[[], None]) -> None:
            def show(share: float) -> None:
                checkpoint()
                percent = min(99, round(100 * share))
                words = _EXPERT if self.line.session.has_expert else _COACH
                bar.value = _BAR.format(words=words.format(percent=percent), percent=percent)

            readiness.wait_for(game, show)

        bar.value, bar.layout.display = "", None
        self.background.run(self, wait, self._done, self._hide)

    def _hide(self) -> None:
        self.background.drop(self)
        self._game = None
        if self.bar:
            self.bar.layout.display = "none"

    def _done(self, _nothing: None) -> None:
        self._hide()
        self.coach.compiled()
