"""The coach at the table: hints, the tutor, and "Produce for me". It thinks in a thread, so the board stays live."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

import forsale_furnace as ff
from forsale_furnace import Move, State
from forsale_furnace.rules.wording import capital

from ...table.choices import Choice, Choices, Pick
from ..session import PERSON

if TYPE_CHECKING:
    from ..board import Board

T = TypeVar("T")
SERIOUS = 0.08  # the win chance that a move must give away before the tutor speaks


def _best_production(view: State) -> list[Move]:
    from forsale_furnace.coach.hints import best_production

    return best_production(view)


def _figures(verdict: Any) -> str:
    mix = "" if math.isnan(verdict.mix) or verdict.mix < 0.005 else f"\nplay {verdict.mix:.0%}"
    return f"{'★ ' * bool(verdict.equal)}{verdict.win_chance:.0%}\n{verdict.margin:+.1f}".replace("-", "−") + mix


class Coaching:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._threads: list[threading.Thread] = []
        self._position = 0  # counts changes of position, so that a late answer is dropped
        self.tutor = False
        self.forget()

    def forget(self) -> None:
        self._position += 1
        self._verdicts: dict[str, Any] = {}  # by move, best first
        self._thinking = False
        self._doubted: tuple[Move, str] | None = None
        self._plan: list[Move] = []

    @property
    def knows_the_game(self) -> bool:
        """Not when the player's resources are only on a real table."""
        return not self._board.session.produces_at_table

    @property
    def can_hint(self) -> bool:
        session = self._board.session
        return self.knows_the_game and session.seats.get(session.state.to_move or "") == PERSON

    def in_background(self, work: Callable[[], T], done: Callable[[T], object], failed: Callable[[], object]) -> None:
        def finish(outcome: T | Exception) -> None:
            if isinstance(outcome, Exception):
                failed()
                raise outcome
            done(outcome)

        def run() -> None:
            outcome: T | Exception
            try:
                outcome = work()
            except Exception as error:
                outcome = error
            self._board.guard(finish)(outcome)

        thread = threading.Thread(target=run, daemon=True)
        self._threads = [*(other for other in self._threads if other.is_alive()), thread]
        thread.start()

    def wait(self) -> None:
        """Until the coach has answered."""
        for thread in self._threads:
            thread.join()

    def _think(self, work: Callable[[State], T], done: Callable[[T], object]) -> None:
        board, position = self._board, self._position
        view = board.state.view(board.state.to_move)

        def settle(then: Callable[[], object]) -> None:
            if position == self._position:
                self._thinking = False
                then()

        self._thinking = True
        board.to_the_present()
        board.draw(same_turn=True)
        self.in_background(lambda: work(view), lambda answer: settle(lambda: done(answer)), lambda: settle(board.draw))

    @staticmethod
    def _evaluate(view: State) -> dict[str, Any]:
        return {verdict.move: verdict for verdict in ff.evaluate(view).itertuples()}

    def hint(self) -> None:
        def show(verdicts: dict[str, Any]) -> None:
            self._verdicts = verdicts
            best = next(move for move in self._board.state.legal_moves() if str(move) == next(iter(verdicts)))
            # In Furnace, take up the best move's disc, so that its figures are on the cards.
            self._board.pick(best.numbers[:1] if len(best.numbers) == 2 else ())

        if self.can_hint and not self._thinking:
            self._think(self._evaluate, show)

    def vet(self, move: Move) -> None:
        """Play a clicked move, unless the tutor first has a question."""

        def judge(verdicts: dict[str, Any]) -> None:
            best, chosen = next(iter(verdicts.values())), verdicts[str(move)]
            if chosen.equal or best.win_chance - chosen.win_chance < SERIOUS:
                self._board.play(move)
                return
            chances = f"Your chance to win would fall from {best.win_chance:.0%} to {chosen.win_chance:.0%}."
            self._doubted = move, f"{chances} {capital(chosen.why)}"
            self._board.draw()

        if not (self.tutor and self.can_hint) or self._verdicts:
            self._board.play(move)
        elif not self._thinking:
            self._think(self._evaluate, judge)

    def _produce(self) -> None:
        def show(plan: list[Move]) -> None:
            self._plan = plan
            self._board.draw()

        if not self._thinking:
            self._think(_best_production, show)

    def _never_mind(self) -> None:
        self._doubted, self._plan = None, []
        self._board.draw()

    def added_to(self, choices: Choices) -> Choices:
        """The seat's choices, with whatever the coach has to say."""
        if self._doubted:
            move, reason = self._doubted
            buttons = [
                Choice(self._never_mind, "Think again", look="primary"),
                Choice(lambda: self._board.play(move), "Play it anyway"),
            ]
            return Choices(f"Are you sure of “{move}”?", reason, buttons=buttons)
        if self._plan:
            return self._planned()
        if self._board.state.phase == "production" and self.can_hint:
            produce = Choice(self._produce, "Produce for me", tip="See the best production that the coach finds.")
            choices = replace(choices, buttons=[*choices.buttons, produce])
        if self._thinking:
            return replace(choices, note="The coach is thinking… The first time, it may need a minute to get ready.")
        return self._hinted(choices) if self._verdicts else choices

    def _planned(self) -> Choices:
        state, lines = self._board.state, []
        before = state.scores["player"]
        for move in self._plan:
            state = state.play(move)
            told = [ff.narrate(e) for e in state.events if e.seat == "player" and e.kind not in ("use", "result")]
            if move.verb == "use":
                lines.append(f"Use {move.names[0]}.")
            elif move.verb == "rerun" or not lines:
                lines.append("")
            lines[-1] = " ".join([lines[-1], *told]).strip()
        buttons = [Choice(self._plan, "Accept", look="primary"), Choice(self._never_mind, "No, I will produce")]
        prompt = f"This production earns {state.scores['player'] - before}."
        return Choices(prompt, "After accepting you can still undo it.", buttons=buttons, lines=lines, numbered=True)

    def _hinted(self, choices: Choices) -> Choices:
        def marked(choice: Choice) -> Choice:
            if isinstance(choice.value, Pick):  # a disc shows its best placement
                start = f"bid {choice.value.items[0]} on"
                verdict = next((v for move, v in self._verdicts.items() if move.startswith(start)), None)
            else:
                verdict = self._verdicts.get(str(choice.value))
            if verdict is None:
                return choice
            look = f"{choice.look} best".strip() if verdict.equal else choice.look
            return replace(choice, badge=_figures(verdict), look=look, tip=capital(verdict.why))

        lines = [
            f"{capital(verdict.move)}: {verdict.win_chance:.0%} to win"
            + (", as good as the best within the noise" if n and verdict.equal else "")
            + f". {capital(verdict.why)}"
            for n, verdict in enumerate(list(self._verdicts.values())[:3])
        ]
        note = "On each move: the chance to win and the expected lead. ★ marks the best and its equals."
        if any(not math.isnan(verdict.mix) for verdict in self._verdicts.values()):
            note += " Here the right play is a mix: choose at random, as often as “play” says."
        pieces = {key: marked(choice) for key, choice in choices.pieces.items()}
        return replace(choices, pieces=pieces, buttons=list(map(marked, choices.buttons)), lines=lines, note=note)
