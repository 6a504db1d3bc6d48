"""What all games share: an immutable state, on which chance moves like any seat."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import filterfalse
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from .arguments import key_of, one_of, refusal
from .errors import GameError, IllegalMove, accepting, quoted
from .event import Event, Goods
from .move import Move, read_move, spelt
from .options import Options
from .rulebook import RULES
from .wording import listed

CHANCE = "chance"
DRAW = "draw"
OVER = "over"
SECRET_PLAY = Move("play", names=("?",))  # stands in a view's history for a choice not yet shown
_new, _set = object.__new__, object.__setattr__


class Turn(NamedTuple):
    """A move that was made, who made it, and all that followed from it."""

    seat: str
    move: Move
    events: tuple[Event, ...]


class Objection(NamedTuple):
    """Why a move is not allowed."""

    rule: str
    reason: str


class Awaited(NamedTuple):
    """Something that a game can wait for."""

    rule: str
    verbs: tuple[str, ...]
    by_chance: bool = False


def _generator(rng: random.Random) -> random.Random:
    if not hasattr(rng, "sample"):
        raise refusal("rng", rng, "a random.Random, such as random.Random(1)")
    return rng


@dataclass(frozen=True, kw_only=True, repr=False)
class State(ABC):
    """A position, with the moves that led to it. Playing a move gives a new state."""

    game: ClassVar[str]
    title: ClassVar[str]
    options_type: ClassVar[type[Options]]
    score_rule: ClassVar[str]
    waits_for: ClassVar[dict[str, Awaited]]

    options: Options
    phase: str
    awaits: str  # a key of `waits_for`, or OVER
    turn: str  # whose turn it is; a die rolled for the dummy is the dummy's turn and chance's move
    round: int = 1
    winners: tuple[str, ...] = ()  # at the end; several in a draw
    history: tuple[Turn, ...] = ()
    events: tuple[Event, ...] = ()  # those of the last move
    _trail: list[Any] | None = field(default=None, compare=False)

    # Each game fills these in.

    @classmethod
    @abstractmethod
    def set_up(cls, options: Any) -> Self:
        """The position before the first move."""

    @property
    @abstractmethod
    def seats(self) -> tuple[str, ...]:
        """The seats that score."""

    @property
    @abstractmethod
    def deciders(self) -> tuple[str, ...]:
        """The seats that a person or a bot plays."""

    @property
    @abstractmethod
    def rounds(self) -> int:
        """How many rounds there are; in For Sale, in each phase."""

    @property
    @abstractmethod
    def scores(self) -> dict[str, int]:
        """What each seat holds, coins on bid included."""

    @abstractmethod
    def chance_pool(self) -> tuple[tuple[Any, ...], int]:
        """What chance draws from now, and how many it draws."""

    @abstractmethod
    def _chance_wanted(self) -> str:
        """The same in words, for an error."""

    @abstractmethod
    def _misspelt(self, move: Move) -> Objection | None:
        """Whether the verb is followed by the wrong kind or number of things."""

    @abstractmethod
    def _candidates(self) -> Iterable[Move]:
        """Moves to try against `_objection`, which alone decides what is legal."""

    @abstractmethod
    def _objection(self, move: Move) -> Objection | None: ...

    @abstractmethod
    def _apply(self, move: Move) -> Self: ...

    def kept(self, seat: str | None, goods: Goods) -> Goods:
        """Goods as that seat holds them."""
        return goods

    @property
    def produces_at_table(self) -> bool:
        """Whether the player keeps their own resources beside a real box, where the kit cannot see them."""
        return False

    def _tidied(self, move: Move) -> Move:
        """The one spelling of a move that has several."""
        return move

    def _masked(self, seat: str | None) -> Self:
        return self

    def _unmasked(self, rng: random.Random) -> Self:
        return self

    @property
    def _occasion(self) -> str:
        """Names the coming chance move in a way that the players' choices cannot shift."""
        return f"{self.awaits}/{self.round}"

    # The same for every game.

    def but(self, **changes: Any) -> Self:
        """A copy with these fields changed. `dataclasses.replace` would take most of the time of a game."""
        copy, fields = _new(type(self)), self.__dict__
        _set(copy, "__dict__", changed := fields | changes)
        if len(changed) > len(fields):
            raise TypeError(f"{type(self).__name__} has no field {listed(changed.keys() - fields.keys())}")
        return copy

    @property
    def winner(self) -> str | None:
        """A seat's name, `"draw"`, or None before the end."""
        return DRAW if len(self.winners) > 1 else next(iter(self.winners), None)

    @property
    def to_move(self) -> str | None:
        """`"chance"`, a seat's name, or None at the end."""
        if self.awaits == OVER:
            return None
        return CHANCE if self.waits_for[self.awaits].by_chance else self.turn

    @property
    def rule(self) -> str:
        """The id of the rule that governs the next move."""
        return self.score_rule if self.awaits == OVER else self.waits_for[self.awaits].rule

    @property
    def log(self) -> tuple[Event, ...]:
        """Every event since the set-up."""
        if not self.history:
            return self.events
        return (*self.set_up(self.options).events, *(event for turn in self.history for event in turn.events))

    def legal_moves(self) -> tuple[Move, ...]:
        """The moves of the seat to move; none for chance."""
        if self.to_move in (CHANCE, None):
            return ()
        return tuple(filterfalse(self._objection, self._candidates()))

    def why_not(self, move: Move | str) -> Objection | None:
        """The rule that forbids a move and the reason, or None if the move is legal."""
        return self._refusal(self._read(move))

    def sample_chance(self, rng: random.Random) -> Move:
        """A fair deal, roll or draw."""
        if self.to_move != CHANCE:
            raise GameError(f"Chance has no move here: {self._status()}.")
        return self.chance_move(_generator(rng).sample(*self.chance_pool()))

    def sample_secrets(self, rng: random.Random) -> Self:
        """A state that can be played on: each choice that this view hides is filled in at random."""
        return self._unmasked(_generator(rng))

    def chance_move(self, drawn: Sequence[Any]) -> Move:
        """The move in which chance draws these from its pool."""
        named = isinstance(drawn[0], str)
        return self._tidied(Move(self.awaits, names=tuple(drawn)) if named else Move(self.awaits, tuple(drawn)))

    def seeded_chance(self, seed: int | str) -> Move:
        """The chance move that a seed holds for this point of the game, whatever was played before it."""
        return self.sample_chance(random.Random(f"{seed}/{self._occasion}"))

    def play(self, move: Move | str) -> Self:
        """The state after a move, given as a `Move` or as its text."""
        typed, move = move, self._read(move)
        if objection := self._refusal(move):
            rule, reason = objection
            stop = "" if reason.endswith("?") else "."
            raise self._illegal(
                f"{quoted(str(typed).strip())} is not allowed: {reason.rstrip('.')}{stop}", rule, reason
            )
        after = self.but(events=())._apply(move)
        return after.but(history=(*self.history, Turn(self.to_move or "", move, after.events)))

    def steps(self, move: Move | str) -> list[Self]:
        """The state after each event of a move. They are for looking at; play on from `play`."""
        return self.traced(lambda state: state.play(move))

    def traced(self, rule: Callable[[Self], object]) -> list[Self]:
        """The state after each event, when one of the rules' functions is run on this one."""
        trail: list[Self] = []
        rule(self.but(events=(), _trail=trail))
        return [step.but(_trail=None) for step in trail]

    def positions(self) -> list[Self]:
        """Every state from the set-up to this one. In a view they stop before a secret."""
        states = [self.set_up(self.options)]
        for turn in self.history:
            if turn.move == SECRET_PLAY:
                break
            states.append(states[-1].play(turn.move))
        return states

    def view(self, seat: str | None = None) -> Self:
        """The state without what `seat` may not know; with no seat, what an onlooker knows."""
        if type(seat) is not str or seat not in self.seats:
            is_onlooker = seat is None or key_of(seat) in (CHANCE, "dummy")
            seat = None if is_onlooker else one_of("seat", seat, self.seats)
        return self._masked(seat)

    def _refusal(self, move: Move) -> Objection | None:
        if self.awaits == OVER:
            return Objection(self.score_rule, "the game is over")
        verbs = self.waits_for[self.awaits].verbs
        if move.verb not in verbs:
            return Objection(self.rule, f"the game is waiting for {listed(map(quoted, verbs), 'or')}")
        return self._misspelt(move) or self._objection(move)

    def _read(self, move: Move | str) -> Move:
        try:
            if isinstance(move, Move) and isinstance(move.numbers, tuple) and isinstance(move.names, tuple):
                return self._tidied(spelt(move))
            if isinstance(move, str):
                return self._tidied(read_move(move))
            problem = f"{quoted(tuple(move) if isinstance(move, Move) else move)} is not a move or the text of one."
        except IllegalMove as error:
            problem = str(error)
        raise self._illegal(problem, self.rule, problem)

    def _illegal(self, problem: str, rule: str, reason: str) -> IllegalMove:
        accepted: str | tuple[Move, ...] = self.legal_moves() or "no further move"
        if self.to_move == CHANCE:
            accepted = f'"{self.awaits}" and {self._chance_wanted()}'
        return IllegalMove(accepting(f"{problem} See rule {rule} ({RULES[rule].title}).", accepted), rule, reason)

    def _status(self) -> str:
        if self.awaits == OVER:
            return "the game is over"
        return f"{self.phase}, round {self.round}, {self.to_move} to move"

    def __repr__(self) -> str:
        scores = ", ".join(f"{seat} {score}" for seat, score in self.scores.items())
        return f"<{self.game}: {self._status()}; {scores}>"

    def _repr_html_(self) -> str:
        # The one import against the grain: it lets a state draw itself at the end of a cell.
        from ..art import picture

        return picture(self.view())


S = TypeVar("S", bound=State)


def tell(state: S, rule: str, kind: str, seat: str | None = None, **facts: Any) -> S:
    """Note an event. Rules change the state first and tell afterwards, so that `steps` shows the change."""
    state = state.but(events=(*state.events, Event(rule, kind, seat, state.phase, state.round, **facts)))
    if state._trail is not None:
        state._trail.append(state)
    return state


def finish(state: S, ranks: dict[str, tuple[int, ...]], tie_breaks: tuple[str, ...]) -> S:
    """End the game. A rank is a seat's score, then its tie-breaks, which `tie_breaks` names."""
    leaders = list(ranks)
    for place, kind in enumerate(("", *tie_breaks)):
        best = max(ranks[seat][place] for seat in leaders)
        if kind:
            for seat in leaders:
                state = tell(state, state.score_rule, kind, seat, amount=ranks[seat][place])
        leaders = [seat for seat in leaders if ranks[seat][place] == best]
        if len(leaders) == 1:
            break
    state = state.but(phase=OVER, awaits=OVER, winners=tuple(leaders))
    return tell(
        state, state.score_rule, "result", leaders[0] if len(leaders) == 1 else None, amount=ranks[leaders[0]][0]
    )
