"""What every game of For Sale has: the two decks, the cards face up, and what each seat holds."""

from __future__ import annotations

import random
from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from ..move import Move
from ..state import Objection, State, tell
from ..wording import counted

PROPERTIES = tuple(range(1, 31))
CHEQUES = tuple(value for value in (0, *range(2, 16)) for _ in range(2))


class Holding(NamedTuple):
    """What one seat has in front of it."""

    coins: int = 0  # those on bid included
    hand: tuple[int, ...] = ()  # lowest first; for the solo dummy, its face-down deck
    cheques: tuple[int, ...] = ()
    bid: int = 0
    passed: bool = False
    played: int | None = None  # the property put up for sale; HIDDEN in another seat's view


HIDDEN = 0


def without(cards: Iterable[int], gone: Iterable[int]) -> tuple[int, ...]:
    """The cards that are left, lowest first. Of two equal cheques only one goes."""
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
    def _revealed(self) -> int:
        """How many cards the coming deal turns up."""

    def holding(self, seat: str) -> Holding:
        return self.holdings[self.seats.index(seat)]

    @property
    def scores(self) -> dict[str, int]:
        return {seat: held.coins + sum(held.cheques) for seat, held in zip(self.seats, self.holdings, strict=True)}

    def _give(self, seat: str, **changes: Any) -> Self:
        index = self.seats.index(seat)
        changed = self.holdings[index]._replace(**changes)
        return replace(self, holdings=(*self.holdings[:index], changed, *self.holdings[index + 1 :]))

    def _take_property(self, seat: str, card: int, price: int = 0) -> Self:
        held = self.holding(seat)
        state = self._give(seat, coins=held.coins - price, hand=tuple(sorted((*held.hand, card))))
        return replace(state, properties=without(self.properties, [card]))

    def _take_cheque(self, seat: str, cheque: int) -> Self:
        state = self._give(seat, cheques=(*self.holding(seat).cheques, cheque))
        return replace(state, cheques=without(self.cheques, [cheque]))

    def _turn_up_properties(self, cards: tuple[int, ...], awaits: str) -> Self:
        unseen = without(self.unseen_properties, cards)
        state = replace(self, properties=cards, unseen_properties=unseen, awaits=awaits)
        return tell(state, self.rule, "deal", cards=cards)

    def _turn_up_cheques(self, cheques: tuple[int, ...]) -> Self:
        unseen = without(self.unseen_cheques, cheques)
        state = replace(self, cheques=cheques, unseen_cheques=unseen, awaits="play", turn=self.seats[0])
        return tell(state, self.rule, "cheques", cards=cheques)

    def _next_round(self) -> Self:
        """Buying gives way to selling after its last round."""
        if self.phase == "buying" and self.round == self.rounds:
            return replace(self, phase="selling", round=1, awaits="cheques")
        return replace(self, round=self.round + 1, awaits="deal" if self.phase == "buying" else "cheques")

    def _tidied(self, move: Move) -> Move:
        if move.verb in ("deal", "cheques", "flip"):
            return move._replace(numbers=tuple(sorted(move.numbers)))
        return move

    def chance_pool(self) -> tuple[tuple[int, ...], int]:
        """The cards that chance draws from now, and how many it draws."""
        return (self.unseen_properties if self.awaits == "deal" else self.unseen_cheques), self._revealed

    def _sample(self, rng: random.Random) -> Move:
        return Move(self.awaits, tuple(rng.sample(*self.chance_pool())))

    def _object_to_chance(self, move: Move) -> Objection | None:
        pool, wanted = self.chance_pool()
        noun, deck = ("cheque", CHEQUES) if move.verb == "cheques" else ("property", PROPERTIES)
        if len(move.numbers) != wanted or move.names:
            return Objection(self.rule, f"it takes {counted(wanted, 'card')}, not {len(move.numbers)}")
        for card in without(move.numbers, pool):
            if card not in deck:
                return Objection(self.rule, f"there is no {noun} {card}")
            if card in pool:
                return Objection(self.rule, f"{noun} {card} is named more often than it is left")
            where = "is not in the dummy's deck" if move.verb == "flip" else "has no copy left to turn up"
            return Objection(self.rule, f"{noun} {card} {where}")
        return None

    def _object_to_play(self, move: Move) -> Objection | None:
        if len(move.numbers) != 1 or move.names:
            return Objection(self.rule, "exactly one property is played")
        if move.numbers[0] not in self.holding(self.turn).hand:
            return Objection(self.rule, f"property {move.numbers[0]} is not in this seat's hand")
        return None

    def _plays(self) -> list[Move]:
        return [Move("play", (card,)) for card in self.holding(self.turn).hand]
