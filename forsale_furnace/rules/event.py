"""Events: what a move did, as data. Logs, tables, charts and lessons all read these."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from operator import add, attrgetter, sub
from typing import NamedTuple

from .wording import listed

RESOURCES = ("coal", "iron", "oil", "token")
GOODS = (*RESOURCES, "mixed", "money")
_amounts: Callable[[Goods], tuple[int, ...]] = attrgetter(*GOODS)


@dataclass(frozen=True, slots=True)
class Goods:
    """Resources and money. `mixed` counts the automa's resources, whose kind does not matter."""

    coal: int = 0
    iron: int = 0
    oil: int = 0
    token: int = 0
    mixed: int = 0
    money: int = 0

    def items(self) -> list[tuple[str, int]]:
        """The kinds that are present, with their amounts."""
        return [(kind, n) for kind, n in zip(GOODS, _amounts(self), strict=True) if n]

    @property
    def resources(self) -> int:
        """How many pieces there are, money aside."""
        return self.coal + self.iron + self.oil + self.token + self.mixed

    def pays_for(self, price: Goods) -> int:
        """How many times these goods cover a price that is not nothing."""
        return min([have // need for have, need in zip(_amounts(self), _amounts(price), strict=True) if need])

    def __add__(self, other: Goods) -> Goods:
        return _goods(*map(add, _amounts(self), _amounts(other)))

    def __sub__(self, other: Goods) -> Goods:
        return _goods(*map(sub, _amounts(self), _amounts(other)))

    def __mul__(self, factor: int) -> Goods:
        return _goods(*[amount * factor for amount in _amounts(self)])

    def __bool__(self) -> bool:
        return any(_amounts(self))

    def __str__(self) -> str:
        def noun(kind: str, n: int) -> str:
            word = "resource" if kind == "mixed" else kind
            return word + "s" * (kind in ("token", "mixed") and n != 1)

        return listed(f"{n} {noun(kind, n)}" for kind, n in self.items()) or "nothing"

    def __repr__(self) -> str:
        return f"Goods({', '.join(f'{kind}={n}' for kind, n in self.items())})"


NOTHING = Goods()
_goods = lru_cache(maxsize=4096, typed=True)(Goods)  # a frozen class is slow to make, and most sums recur


class Event(NamedTuple):
    """One thing that happened, under one rule. `narration.py` has a sentence for each `kind`.

    In every game a seat's score is the money in its events' `gained`, less that in their `paid`.
    """

    rule: str
    kind: str
    seat: str | None
    phase: str
    round: int
    card: int | str | None = None  # a property's number, a Furnace card's id or a capitalist's name
    cards: tuple[int | str, ...] = ()  # where several cards or cheques are meant
    slot: int | None = None
    disc: int | None = None
    amount: int | None = None  # a bid, a cheque, or how often an effect was used
    paid: Goods = NOTHING
    gained: Goods = NOTHING
