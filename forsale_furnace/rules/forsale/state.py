"""What every game of For Sale has: the two decks, the cards face up, and what each seat holds."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from ..arguments import one_of
from ..language import tr, tr_n
from ..move import Move
from ..state import SEAT, Objection, State, emit

PROPERTIES = tuple(range(1, 31))
CHEQUES = tuple(value for value in (0, *range(2, 16)) for _ in range(2))
HIDDEN = 0  # in place of a property that another seat has played in secret
NEW_PROPERTIES, NEW_CHEQUES = tr("{number} properties not yet seen"), tr("{number} cheques not yet seen")
PROPERTY, CHEQUE = tr("property {card}"), tr("cheque {card}")
_DRAWS = ("deal", "cheques", "flip")
_PLAYS = {card: Move("play", (card,)) for card in PROPERTIES}


class Holding(NamedTuple):
    """What one seat has in front of it."""

    coins: int = 0  # those on bid included
    hand: tuple[int, ...] = ()  # lowest first; for the solo dummy, its face-down deck
    cheques: tuple[int, ...] = ()
    bid: int = 0
    passed: bool = False
    played: int | None = None  # the property put up for sale; HIDDEN in another seat's view


def without(cards: Iterable[int], gone: Iterable[int]) -> tuple[int, ...]:
    """Return the cards that are left, lowest first. Of two equal cheques only one goes."""
    left = sorted(cards)
    for card in gone:
        if card in left:
            left.remove(card)
    return tuple(left)


@dataclass(frozen=True, kw_only=True, repr=False)
class ForSale(State):
    holdings: tuple[Holding, ...]
    properties: tuple[int, ...] = ()  # face up, lowest first
    cheques: tuple[int, ...] = ()  # likewise
    unseen_properties: tuple[int, ...] = PROPERTIES  # cards put away unseen are among these
    unseen_cheques: tuple[int, ...] = CHEQUES

    @property
    @abstractmethod
    def _cards_per_deal(self) -> int:
        """How many cards the coming deal turns up."""

    def holding(self, seat: str) -> Holding:
        """Return what a seat has in front of it: `coins`, `hand`, `cheques`, `bid` and `passed`.

        >>> import forsale_furnace as ff
        >>> ff.new_game("forsale-solo").play("deal 4 17 28").play("high").holding("player").hand
        (28,)
        """
        seats = self.seats
        return self.holdings[seats.index(one_of(SEAT, seat, seats))]

    @property
    def _own(self) -> Holding:
        """The holding of the seat whose turn it is."""
        return self.holdings[self.seats.index(self.turn)]

    @property
    def scores(self) -> dict[str, int]:
        return {seat: held.coins + sum(held.cheques) for seat, held in zip(self.seats, self.holdings, strict=True)}

    def _with_holding(self, seat: str, **changes: Any) -> Self:
        return self.but(holdings=self._holdings_with(seat, self.holding(seat)._replace(**changes)))

    def _holdings_with(self, seat: str, held: Holding) -> tuple[Holding, ...]:
        holdings = list(self.holdings)
        holdings[self.seats.index(seat)] = held
        return tuple(holdings)

    def _take_property(self, seat: str, card: int, price: int = 0, passed: bool = False) -> Self:
        held = self.holding(seat)
        held = Holding(held.coins - price, tuple(sorted((*held.hand, card))), passed=passed)
        return self.but(holdings=self._holdings_with(seat, held), properties=without(self.properties, [card]))

    def _take_cheque(self, seat: str, cheque: int, **changes: Any) -> Self:
        held = self.holding(seat)
        held = held._replace(cheques=(*held.cheques, cheque), **changes)
        return self.but(holdings=self._holdings_with(seat, held), cheques=without(self.cheques, [cheque]))

    def _turn_up_properties(self, cards: tuple[int, ...], awaits: str) -> Self:
        unseen = without(self.unseen_properties, cards)
        state = self.but(properties=cards, unseen_properties=unseen, awaits=awaits)
        return emit(state, self.rule, "deal", cards=cards)

    def _turn_up_cheques(self, cheques: tuple[int, ...]) -> Self:
        unseen = without(self.unseen_cheques, cheques)
        state = self.but(cheques=cheques, unseen_cheques=unseen, awaits="play", turn=self.seats[0])
        return emit(state, self.rule, "cheques", cards=cheques)

    def _next_round(self) -> Self:
        """Go on to the next round, which after the last of buying is the first of selling."""
        if self.phase == "buying" and self.round == self.rounds:
            return self.but(phase="selling", round=1, awaits="cheques")
        return self.but(round=self.round + 1, awaits="deal" if self.phase == "buying" else "cheques")

    def _canonical_move(self, move: Move) -> Move:
        if move.verb in _DRAWS:
            return Move(move.verb, tuple(sorted(move.numbers)), move.names)
        return move

    def chance_pool(self) -> tuple[tuple[int, ...], int]:
        return (self.unseen_properties if self.awaits == "deal" else self.unseen_cheques), self._cards_per_deal

    def _check_arguments(self, move: Move) -> Objection | None:
        if move.verb == "play" and (len(move.numbers) != 1 or move.names):
            return Objection(self.rule, tr("exactly one property is played"))
        if move.verb in _DRAWS and (len(move.numbers) != (wanted := self.chance_pool()[1]) or move.names):
            given = len(move.numbers)
            reason = tr_n("it takes {n} card, not {given}", "it takes {n} cards, not {given}", wanted, given=given)
            return Objection(self.rule, reason)
        return None

    def _objection(self, move: Move) -> Objection | None:
        if move.verb != "play":
            return self._object_to_chance(move)
        if move.numbers[0] not in self._own.hand:
            return Objection(self.rule, tr("property {card} is not in this seat's hand", card=move.numbers[0]))
        return None

    def _object_to_chance(self, move: Move) -> Objection | None:
        pool, _ = self.chance_pool()
        naming, deck = (CHEQUE, CHEQUES) if move.verb == "cheques" else (PROPERTY, PROPERTIES)
        for card in move.numbers:
            if move.numbers.count(card) <= pool.count(card):
                continue
            if card not in deck:
                reason = tr("there is no {name}")
            elif card in pool:
                reason = tr("{name} is named more often than it is left")
            elif move.verb == "flip":
                reason = tr("{name} is not in the dummy's deck")
            else:
                reason = tr("{name} has no copy left to turn up")
            return Objection(self.rule, reason.format(name=naming.format(card=card)))
        return None

    def _plays(self) -> list[Move]:
        return [_PLAYS[card] for card in self._own.hand]
