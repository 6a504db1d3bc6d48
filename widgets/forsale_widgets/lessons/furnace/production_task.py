"""A production for the learner to play by hand. Every way to play it is tried, to find the most that it can make."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from forsale_furnace import Move
from forsale_furnace.art.scene import Scene
from forsale_furnace.rules.furnace.pieces import PLAYER
from forsale_furnace.rules.furnace.state import Furnace
from forsale_furnace.rules.language import tr
from forsale_furnace.rules.wording import sentences

from ...games.furnace.choices import furnace_choices
from ...table.choices import Choice, Choices
from ..layout import Layout
from ..question import Position, Question, Reply, Slip, played
from .production_figures import LesserWay, two_orders

LAYOUT = Layout(({PLAYER: 1},), money=True)
PlayedProduction = tuple[int, tuple[Move, ...]]  # the money at the end, and the moves that make it


def _merit(line: PlayedProduction) -> tuple[int, int, int]:
    """Rank a way to play by its money, and then by how little there is to explain."""
    money, moves = line
    return money, -sum(move.verb in ("upgrade", "rerun") for move in moves), -len(moves)


def best_line(start: Furnace, allowed: Callable[[Furnace, Move], bool] = lambda state, move: True) -> PlayedProduction:
    """Return the most money that the allowed moves can make in this production, and the moves that make it."""
    known: dict[object, PlayedProduction] = {}

    def best(state: Furnace) -> PlayedProduction:
        if state.round != start.round or state.winner:
            return state.player.stock.money, ()
        key = state.player, frozenset(state.used), state.awaits, state.running, state.pending, state.has_rerun
        if key not in known:
            ends = ((move, best(state.play(move))) for move in state.legal_moves() if allowed(state, move))
            known[key] = max(((money, (move, *rest)) for move, (money, rest) in ends), key=_merit)
        return known[key]

    return best(start)


def cards_in(start: Furnace, verb: str) -> list[str]:
    """Return the cards that the best play must "upgrade" or "rerun"."""
    return [move.names[0] for move in best_line(start)[1] if move.verb == verb]


@dataclass(frozen=True)
class ProductionTask(Question):
    """A question whose picks are the moves so far, and whose answer is the money that they make."""

    line: tuple[Move, ...] = ()

    def _after(self, picked: Sequence[Move]) -> Any:
        return played(self.at.start, picked)

    def answer(self, picked: tuple[Any, ...]) -> Any:
        return self._after(picked).scores[PLAYER]

    def why_not(self, answer: Any) -> str:
        made = tr("That made {money} money, and {most} is possible.", money=answer, most=self.right)
        return sentences(made, super().why_not(answer))

    @property
    def solution(self) -> tuple[Any, ...]:
        return self.line

    def played_as(self, picked: tuple[Any, ...]) -> Question:
        steps = [step for n, move in enumerate(picked) for step in self._after(picked[:n]).steps(move)]
        return replace(self, at=self.at._replace(steps=[step for step in steps if step.events[-1].seat == PLAYER]))

    def scene(self, picked: tuple[Any, ...] = ()) -> Scene:
        return self.at.layout.scene(self._after(picked))

    def choices(self, picked: tuple[Any, ...] = (), wrong: Sequence[Any] = ()) -> Choices:
        state = self._after(picked)
        board = furnace_choices(state)

        def reply(choice: Choice) -> Choice:
            if choice.refusal:
                return choice
            moves = choice.value if isinstance(choice.value, list) else [choice.value]
            sent = Reply((*picked, *moves), played(state, moves).round != state.round)
            return replace(choice, value=sent, detail="", tip="")  # a board's forecasts would solve it

        again = {"again": Choice(Reply((), False), tr("Start again"))} if picked else {}
        prompt, note = board.prompt if picked else self.prompt, board.note if state.awaits != "use" else ""
        return replace(board.each(reply).with_buttons(again), prompt=prompt, note=note)


def most_money(
    start: Furnace, story: str, hint: str, trap: Slip, lesser: LesserWay, layout: Layout = LAYOUT
) -> Question:
    money, line = best_line(start)
    prompt = tr("Make as much money as you can. Click a card to use it.")
    because = tr("The most that can be made is {money}.", money=money)
    task = ProductionTask(Position(start, layout, story), prompt, (), money, because, hint, trap, line=line)
    return replace(task, figure=partial(two_orders, start, line, lesser)).played_as(line)
