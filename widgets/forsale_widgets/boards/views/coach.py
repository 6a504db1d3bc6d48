"""Answers the questions that are put to the coach: a hint, the tutor's word, and "Produce for me"."""

from collections.abc import Callable
from functools import partial
from typing import Any

from forsale_furnace import Move, State
from forsale_furnace.coach import readiness, rules_of_thumb

from ...common.background import Background
from ..coaching import CoachRequest
from ..line import Change
from ..model import BoardModel


def _verdicts(view: State) -> dict[str, Any]:
    from forsale_furnace.coach.hints import hint  # the coach loads only if wanted

    return {verdict.move: verdict for verdict in hint(view)}


def _best_production(view: State) -> list[Move]:
    from forsale_furnace.coach.hints import best_production

    return best_production(view)


class Coach:
    def __init__(self, model: BoardModel, background: Background) -> None:
        self._model, self._background = model, background
        self._question: CoachRequest | None = None
        model.watch(self._changed)

    def _changed(self, _change: Change) -> None:
        model, question = self._model, self._model.coach.question
        if question is self._question:
            return
        self._question = question
        if question is None:
            self._background.drop(self)
        elif not model.line.session.has_judge:
            self._answer_by_rule(question)
        elif question.production:
            self._think(_best_production, lambda moves: model.coach.advise(production=moves))
        else:
            self._think(_verdicts, partial(self._vet, question.move) if question.move else self._hint)

    def _answer_by_rule(self, question: CoachRequest) -> None:
        model = self._model
        if question.move:  # the tutor was turned on in another game
            model.line.play(question.move)
        elif question.production and model.coach.position.round == model.coach.position.rounds:
            self._think(rules_of_thumb.last_production, lambda moves: model.coach.advise(production=moves, by_rule=()))
        elif question.production:
            advised = rules_of_thumb.whole_production(model.coach.position)
            model.coach.advise(production=[move for move, _ in advised], by_rule=advised)
        else:
            advice = rules_of_thumb.next_move(model.coach.position)
            self._point_at(advice.move, by_rule=[advice])

    def _think(self, work: Callable[[State], Any], done: Callable[[Any], object]) -> None:
        view = self._model.coach.position

        def when_ready(checkpoint: Callable[[], None]) -> Any:
            readiness.wait_for(view.game, lambda _: checkpoint())
            return work(view)

        self._background.run(self, when_ready, done, failed=self._model.coach.advise)

    def _hint(self, verdicts: dict[str, Any]) -> None:
        best = next(move for move in self._model.line.state.legal_moves() if str(move) == next(iter(verdicts)))
        self._point_at(best, verdicts=verdicts)

    def _point_at(self, best: Move, **advice: Any) -> None:
        # In Furnace, take up the best move's disc, so that its marks are on the cards.
        self._model.screen.pick(best.numbers[:1] if len(best.numbers) == 2 else ())
        self._model.coach.advise(Change.MARKED, **advice)

    def _vet(self, move: Move, verdicts: dict[str, Any]) -> None:
        from forsale_furnace.coach.judging import is_serious  # loaded by now

        best, chosen = next(iter(verdicts.values())), verdicts[str(move)]
        if is_serious(best, chosen):
            self._model.coach.advise(doubt=(move, chosen, best))
        else:
            self._model.line.play(move)
