"""The base class of every game: an immutable position. Deals and dice are moves by a seat called "chance"."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import filterfalse
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from .arguments import bad_argument, key_of, one_of
from .errors import GameError, IllegalMove, quoted, with_accepted
from .event import Event, Goods
from .language import tr, tr_in
from .move import Move, normalised, read_move
from .options import Options
from .rulebook import RULES
from .spelling import fold
from .wording import listed, sentences

CHANCE = "chance"
DRAW = "draw"
OVER = "over"
SECRET_PLAY = Move("play", names=("?",))  # stands in a view's history for a choice not yet shown
SEAT = tr("seat")  # the noun, for errors
_QUIET: Any = False  # as a trail, it turns events off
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
    """A kind of move that a game can wait for."""

    rule: str
    verbs: tuple[str, ...]
    chance_draws: str = ""  # if the move is chance's: what it draws, in words for an error


def _checked_rng(rng: random.Random) -> random.Random:
    if not hasattr(rng, "sample"):
        raise bad_argument("rng", rng, tr("a random.Random, such as random.Random(1)"))
    return rng


@dataclass(frozen=True, kw_only=True, repr=False)
class State(ABC):
    """A position, with the moves that led to it. It never changes: playing a move returns a new state.

    >>> import forsale_furnace as ff
    >>> state = ff.new_game("forsale-solo").play("deal 4 17 28")
    >>> state.to_move, state.properties
    ('player', (4, 17, 28))
    """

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
    _position: Any = None  # the state that the game started from, unless that was the set-up
    _trail: list[Any] | None = field(default=None, compare=False)

    # Each game fills these in.

    @classmethod
    @abstractmethod
    def set_up(cls, options: Any) -> Self:
        """Return the position before the first move."""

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
        """Each seat's money, coins on bid included."""

    @abstractmethod
    def chance_pool(self) -> tuple[tuple[Any, ...], int]:
        """Return what chance draws from now, and how many it draws."""

    @abstractmethod
    def _check_arguments(self, move: Move) -> Objection | None:
        """Return an Objection if the move has the wrong number or kind of arguments, or else None."""

    @abstractmethod
    def _candidates(self) -> Iterable[Move]:
        """Return the moves to try against `_objection`, which alone decides what is legal."""

    @abstractmethod
    def _objection(self, move: Move) -> Objection | None:
        """Return why the rules forbid a well-formed move, or None if they allow it."""

    @abstractmethod
    def _apply(self, move: Move) -> Self:
        """Return the state after a legal move."""

    def kept(self, seat: str | None, goods: Goods) -> Goods:
        """Return `goods` as `seat` stores them: unchanged, except that Furnace's automa makes all resources `mixed`."""
        return goods

    @property
    def produces_at_table(self) -> bool:
        """Whether the player keeps their own resources beside a real box, where the kit cannot see them."""
        return False

    def _canonical_move(self, move: Move) -> Move:
        """Return the one spelling of a move that has several."""
        return move

    def _with_secrets_hidden(self, seat: str | None) -> Self:
        return self

    def _with_secrets_drawn(self, rng: random.Random) -> Self:
        return self

    @property
    def _chance_key(self) -> str:
        """A key for the next chance move, used to seed it. It does not depend on the players' earlier choices."""
        return f"{self.awaits}/{self.round}"

    # The same for every game.

    def but(self, **changes: Any) -> Self:
        """Return a copy with these fields changed. `dataclasses.replace` would take most of the time of a game."""
        copy, fields = _new(type(self)), self.__dict__
        _set(copy, "__dict__", changed := fields | changes)
        if len(changed) > len(fields):
            raise TypeError(f"{type(self).__name__} has no field {listed(changed.keys() - fields.keys())}")
        return copy

    @property
    def winner(self) -> str | None:
        """The seat that won, `"draw"`, or None before the end."""
        return DRAW if len(self.winners) > 1 else next(iter(self.winners), None)

    def lead(self, seat: str) -> int:
        """Return a seat's money less that of its richest rival."""
        scores = self.scores
        return scores.pop(seat) - max(scores.values())

    @property
    def to_move(self) -> str | None:
        """Who moves next: `"chance"`, a seat, or None at the end."""
        if self.awaits == OVER:
            return None
        return CHANCE if self.waits_for[self.awaits].chance_draws else self.turn

    @property
    def rule(self) -> str:
        """The id of the rule that governs the next move."""
        return self.score_rule if self.awaits == OVER else self.waits_for[self.awaits].rule

    @property
    def is_from_position(self) -> bool:
        """Whether the game started from a position, and not from the set-up."""
        return self._position is not None

    @property
    def root(self) -> Self:
        """The state before the first move of `history`: the set-up, or the position that the game started from."""
        if self._position is None:
            return self.set_up(self.options)
        root: Self = self._position.but(options=self.options)  # a card may have been mended since
        return root.but(_position=root)

    @property
    def log(self) -> tuple[Event, ...]:
        """Every event from the root on."""
        if not self.history:
            return self.events
        return (*self.root.events, *(event for turn in self.history for event in turn.events))

    def legal_moves(self) -> tuple[Move, ...]:
        """Return the moves that the seat to move may make. There are none for chance, or at the end.

        >>> import forsale_furnace as ff
        >>> ff.new_game("forsale-solo").play("deal 4 17 28").legal_moves()
        (<Move high>, <Move middle>, <Move low>)
        """
        if self.to_move in (CHANCE, None):
            return ()
        return tuple(filterfalse(self._objection, self._candidates()))

    def why_not(self, move: Move | str) -> Objection | None:
        """Return the rule that forbids a move and the reason, or None if the move is legal.

        >>> import forsale_furnace as ff
        >>> ff.new_game("forsale-duel").play("deal 4 17").why_not("bid 30")
        Objection(rule='base.bid', reason='this seat has only 22 coins')
        """
        return self._first_objection(self._read(move))

    def sample_chance(self, rng: random.Random) -> Move:
        """Return a fair move for chance, drawn with `rng`: a deal, a roll or a draw.

        >>> import random, forsale_furnace as ff
        >>> ff.new_game("forsale-solo").sample_chance(random.Random(1))
        <Move deal 5 19 28>
        """
        if self.to_move != CHANCE:
            raise GameError(tr("Chance has no move here: {status}.", status=self._status()))
        return self.chance_move(_checked_rng(rng).sample(*self.chance_pool()))

    def sample_secrets(self, rng: random.Random) -> Self:
        """Return a state that can be played on: each choice that this view hides is drawn at random, with `rng`.

        >>> import random, forsale_furnace as ff
        >>> view = ff.new_game("forsale-duel").play("deal 4 17").view("p2")
        >>> view.sample_secrets(random.Random(1)) == view  # only a sale has secrets
        True
        """
        return self._with_secrets_drawn(_checked_rng(rng))

    def chance_move(self, drawn: Sequence[Any]) -> Move:
        """Return the move in which chance draws these from its pool."""
        named = isinstance(drawn[0], str)
        return self._canonical_move(Move(self.awaits, names=tuple(drawn)) if named else Move(self.awaits, tuple(drawn)))

    def seeded_chance(self, seed: int | str) -> Move:
        """Return the chance move that a board with this seed makes here, whatever was played before.

        >>> import forsale_furnace as ff
        >>> ff.new_game("forsale-solo").seeded_chance(7)
        <Move deal 16 23 30>
        """
        return self.sample_chance(random.Random(f"{seed}/{self._chance_key}"))

    def play(self, move: Move | str) -> Self:
        """Return the state after a move, given as a `Move` or as its text. Raise `IllegalMove` if it is not allowed.

        >>> import forsale_furnace as ff
        >>> ff.new_game("forsale-solo").play("deal 4 17 28").play("high")
        <forsale-solo: buying, round 2, chance to move; player 12, dummy 0>
        """
        typed, move = move, self._read(move)
        if objection := self._first_objection(move):
            (rule, reason), stop = objection, tr_in("end of a sentence", ".")
            ended = reason if fold(reason).endswith("?") else reason.rstrip(stop) + stop
            problem = tr("{move} is not allowed: {reason}", move=quoted(str(typed).strip()), reason=ended)
            raise self._illegal(problem, rule, reason)
        after = self.but(events=())._apply(move)
        return after.but(history=(*self.history, Turn(self.to_move or "", move, after.events)))

    def after_quietly(self, move: Move) -> Self:
        """Return the table after a move that `legal_moves` or `sample_chance` gave: unchecked, and with no history.

        It is faster than `play`. The result tells no events from then on, so it is only for more of the same.
        """
        return (self if self._trail is _QUIET else self.but(_trail=_QUIET))._apply(move)

    def steps(self, move: Move | str) -> list[Self]:
        """Return the state after each event of a move. They are for looking at; play on from `play`."""
        return self.traced(lambda state: state.play(move))

    def traced(self, rule: Callable[[Self], object]) -> list[Self]:
        """Call `rule` on this state, and return the state after each event that `rule` records."""
        trail: list[Self] = []
        rule(self.but(events=(), _trail=trail))
        return [step.but(_trail=None) for step in trail]

    def positions(self) -> list[Self]:
        """Return every state from the root to this one. In a view they stop before a secret.

        >>> import forsale_furnace as ff
        >>> [state.to_move for state in ff.new_game("forsale-solo").play("deal 4 17 28").positions()]
        ['chance', 'player']
        """
        states = [self.root]
        for turn in self.history:
            if turn.move == SECRET_PLAY:
                break
            states.append(states[-1].play(turn.move))
        return states

    def view(self, seat: str | None = None) -> Self:
        """Return the state without what `seat` may not know. With no seat, return what an onlooker knows.

        >>> import forsale_furnace as ff
        >>> state = ff.new_game("forsale-duel")
        >>> while state.awaits != "play":
        ...     state = state.play(state.seeded_chance(1) if state.to_move == "chance" else "pass")
        >>> str(state.play(state.legal_moves()[0]).view("p2").history[-1].move)
        'play ?'
        """
        if type(seat) is not str or seat not in self.seats:
            is_onlooker = seat is None or key_of(seat) in (CHANCE, "dummy")
            seat = None if is_onlooker else one_of(SEAT, seat, self.seats)
        return self._with_secrets_hidden(seat)

    def _first_objection(self, move: Move) -> Objection | None:
        if self.awaits == OVER:
            return Objection(self.score_rule, tr("the game is over"))
        verbs = self.waits_for[self.awaits].verbs
        if move.verb not in verbs:
            return Objection(self.rule, tr("the game is waiting for {verbs}", verbs=listed(map(quoted, verbs), "or")))
        return self._check_arguments(move) or self._objection(move)

    def _read(self, move: Move | str) -> Move:
        try:
            if isinstance(move, Move) and isinstance(move.numbers, tuple) and isinstance(move.names, tuple):
                return self._canonical_move(normalised(move))
            if isinstance(move, str):
                return self._canonical_move(read_move(move))
            shown = quoted(tuple(move) if isinstance(move, Move) else move)
            problem = tr("{value} is not a move or the text of one.", value=shown)
        except IllegalMove as error:
            problem = str(error)
        raise self._illegal(problem, self.rule, problem)

    def _illegal(self, problem: str, rule: str, reason: str) -> IllegalMove:
        accepted: str | tuple[Move, ...] = self.legal_moves() or tr("no further move")
        if self.to_move == CHANCE:
            pool, number = self.chance_pool()
            words = {"number": number, "pool": " ".join(map(str, pool)), "any": listed(dict.fromkeys(pool), "or")}
            drawn = self.waits_for[self.awaits].chance_draws.format_map(words)
            accepted = tr('"{verb}" and {drawn}', verb=self.awaits, drawn=drawn)
        see = tr("See rule {rule} ({title}).", rule=rule, title=RULES[rule].title)
        return IllegalMove(with_accepted(sentences(problem, see), accepted), rule, reason)

    def _status(self) -> str:
        if self.awaits == OVER:
            return tr("the game is over")
        return tr("{phase}, round {round}, {seat} to move", phase=self.phase, round=self.round, seat=self.to_move)

    def __repr__(self) -> str:
        status = f"{self.phase}, round {self.round}, {self.to_move} to move" if self.to_move else "the game is over"
        scores = ", ".join(f"{seat} {score}" for seat, score in self.scores.items())
        return f"<{self.game}: {status}; {scores}>"

    def _repr_html_(self) -> str:
        # The one import against the grain: it lets a state draw itself at the end of a cell.
        from ..art import picture

        return picture(self.view())


S = TypeVar("S", bound=State)


def emit(state: S, rule: str, kind: str, seat: str | None = None, **facts: Any) -> S:
    """Return the state with one more event. Call it after changing the state, so that `steps` shows the change."""
    if state._trail is _QUIET:
        return state
    state = state.but(events=(*state.events, Event(rule, kind, seat, state.phase, state.round, **facts)))
    if state._trail is not None:
        state._trail.append(state)
    return state


def finish(state: S, ranks: dict[str, tuple[int, ...]], tie_breaks: tuple[str, ...]) -> S:
    """Return the finished game. `ranks` has each seat's score and tie-breaks; `tie_breaks` has their event kinds."""
    leaders = list(ranks)
    for place, kind in enumerate(("", *tie_breaks)):
        best = max(ranks[seat][place] for seat in leaders)
        if kind:
            for seat in leaders:
                state = emit(state, state.score_rule, kind, seat, amount=ranks[seat][place])
        leaders = [seat for seat in leaders if ranks[seat][place] == best]
        if len(leaders) == 1:
            break
    state = state.but(phase=OVER, awaits=OVER, winners=tuple(leaders))
    winner = leaders[0] if len(leaders) == 1 else None
    return emit(state, state.score_rule, "result", winner, amount=ranks[leaders[0]][0])
