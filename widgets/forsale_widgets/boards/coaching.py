"""The coach's work on a board: what it has been asked, what it has said, and whether it is still being compiled."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from forsale_furnace import Move, State
from forsale_furnace.coach import readiness
from forsale_furnace.coach.continuations import Comparison
from forsale_furnace.coach.verdict import Verdict
from forsale_furnace.rules.event import NOTHING, Goods
from forsale_furnace.rules.furnace import production
from forsale_furnace.rules.furnace.pieces import PLAYER
from forsale_furnace.rules.furnace.state import Furnace

from .line import Change, GameLine
from .screen import Drawer, Screen

_OUT_OF_REACH = 100_000  # the player's money is not known. With this much the game is settled, so only the lead counts


@dataclass(eq=False)
class CoachRequest:
    """A request to the coach: to check a `move`, plan a `production`, `compare` two moves, or else give a hint."""

    move: Move | None = None
    production: bool = False
    compare: tuple[State, Move, Move] | None = None  # a view, of now or of the past; the best move; another


class Advice(NamedTuple):
    """What the coach has said of the present position."""

    verdicts: Mapping[Move, Verdict] = {}  # a hint's rows by move, best first
    doubt: tuple[Move, Verdict, Verdict] | None = None  # a checked move, its row and the best row
    production: Sequence[Move] = ()
    counting: bool = False  # it first needs to hear what lies on the real table
    comparison: Comparison | None = None  # on show in place of the table
    picking: bool = False  # a click on a move asks for a comparison, and does not play it


class CountedFirm(NamedTuple):
    """What a player who produces at a real table last said that their firm holds."""

    stock: Goods = NOTHING
    upgraded: frozenset[str] = frozenset()


class Coaching:
    """Holds the pending request to the coach, and its advice. `views/coach.py` works out the answers."""

    question: CoachRequest | None  # while the coach thinks
    advice: Advice

    def __init__(self, line: GameLine, screen: Screen, tell: Callable[[Change], None]) -> None:
        self._line, self._screen, self._tell = line, screen, tell
        self.tutor, self.counted = False, CountedFirm()

    def reset(self) -> None:
        self.question, self.advice = None, Advice()

    @property
    def can_ask(self) -> bool:
        state, session = self._line.state, self._line.session
        if self._screen.mending:
            return False
        if state.produces_at_table:  # the production goes on until the next row or the final count is entered
            return state.awaits in ("bid", "money") or (state.awaits == "row" and state.round > 1)
        return state.to_move in session.people and not session.unfilled

    @property
    def judges_answer(self) -> bool:
        """Whether the next move answers a shared game, so that the coach judges it even with the tutor off."""
        return self._line.session.is_as_shared and self.can_ask and not self._line.state.produces_at_table

    @property
    def is_counting(self) -> bool:
        """Whether the screen for the firm on the real table is on show, with or without a plan for it."""
        return self.advice.counting or (self._line.state.produces_at_table and bool(self.advice.production))

    @property
    def position(self) -> State:
        """The position as the coach is shown it. A firm on a real table holds what the player has counted."""
        state, (stock, upgraded) = self._line.state, self.counted
        if not (isinstance(state, Furnace) and state.produces_at_table):
            return state.view(state.to_move)
        upgraded = state.player.upgraded | upgraded.intersection(state.player.cards[1:])  # a position may name some
        kept = state.but(options=replace(state.options, production="kit")).with_firm(
            PLAYER, stock=replace(stock, money=_OUT_OF_REACH), upgraded=upgraded
        )
        if state.awaits == "bid":
            return kept
        # The automa has produced already, but the player's best plan does not depend on that.
        return production.begin(kept.but(round=state.round - (state.awaits == "row")))

    def count(self, counted: CountedFirm) -> None:
        self.counted, self.question, self.advice = counted, None, Advice(counting=True)
        self._tell(Change.MARKED)

    def ask(self, question: CoachRequest) -> None:
        state = self._line.state
        if self.question or not self.can_ask:
            return
        if self._screen.cursor is not None:
            self._screen.show(None)
        if state.produces_at_table and not self.advice.counting:
            self.advice = Advice(counting=True)
            self._tell(Change.SHOWN)
        else:
            self.question = CoachRequest(production=state.awaits != "bid") if self.advice.counting else question
            self._tell(Change.MARKED)

    def show_why(self, view: State, best: Move, other: Move) -> None:
        """Ask to have two moves played on and set side by side."""
        self.question = CoachRequest(compare=(view, best, other))
        self._screen.show(None)

    def advise(self, change: Change = Change.SHOWN, **advice: Any) -> None:
        """Update the given fields of `advice`, clear the pending request, and notify the views."""
        old, self.question = self.advice, None
        self.advice = old._replace(counting=False, comparison=None, picking=False)._replace(**advice)
        self._tell(Change.SHOWN if old.counting or old.comparison or old.picking else change)

    def drop_advice(self) -> None:
        self.reset()
        self._tell(Change.SHOWN)

    @property
    def is_waiting(self) -> bool:
        """Whether a question waits for the coach to be compiled."""
        return bool(self.question) and not readiness.is_ready(self._line.state.game)

    @property
    def needs_compiling(self) -> bool:
        """Whether the coach or the expert has work to come, and is not ready for it."""
        line = self._line
        will_ask = (
            self.question or self._screen.drawer is Drawer.REVIEW or (self.tutor and self.can_ask) or self.judges_answer
        )
        will_play = line.session.has_expert and line.state.to_move
        return line.awaits_expert or (bool(will_ask or will_play) and not readiness.is_ready(line.state.game))

    def compiled(self) -> None:
        """Go on with whatever has waited for the compiling."""
        if self._line.awaits_expert:
            self._line.let_expert_move()
        elif self.question:
            self._tell(Change.MARKED)
