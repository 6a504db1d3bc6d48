"""Events: what a move did, as data. Logs, tables, charts and lessons all read these."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from .wording import listed

RESOURCES = ("coal", "iron", "oil", "token")


@dataclass(frozen=True, slots=True)
class Goods:
    """Resources and money. `mixed` counts the automa's resources, whose kind does not matter."""

    coal: int = 0
    iron: int = 0
    oil: int = 0
    token: int = 0
    mixed: int = 0
    money: int = 0

    def _amounts(self) -> tuple[int, ...]:
        return self.coal, self.iron, self.oil, self.token, self.mixed, self.money

    def items(self) -> list[tuple[str, int]]:
        """The kinds that are present, with their amounts."""
        return [(kind, n) for kind, n in zip((*RESOURCES, "mixed", "money"), self._amounts(), strict=True) if n]

    @property
    def resources(self) -> int:
        """How many pieces there are, money aside."""
        return self.coal + self.iron + self.oil + self.token + self.mixed

    def pays_for(self, price: Goods) -> int:
        """How many times these goods cover a price that is not nothing."""
        return min(have // need for have, need in zip(self._amounts(), price._amounts(), strict=True) if need)

    def __add__(self, other: Goods) -> Goods:
        return Goods(*(a + b for a, b in zip(self._amounts(), other._amounts(), strict=True)))

    def __sub__(self, other: Goods) -> Goods:
        return Goods(*(a - b for a, b in zip(self._amounts(), other._amounts(), strict=True)))

    def __mul__(self, factor: int) -> Goods:
        return Goods(*(amount * factor for amount in self._amounts()))

    def __bool__(self) -> bool:
        return any(self._amounts())

    def __str__(self) -> str:
        def noun(kind: str, n: int) -> str:
            word = "resource" if kind == "mixed" else kind
            return word + "s" * (kind in ("token", "mixed") and n != 1)

        return listed(f"{n} {noun(kind, n)}" for kind, n in self.items()) or "nothing"

    def __repr__(self) -> str:
        return f"Goods({', '.join(f'{kind}={n}' for kind, n in self.items())})"


NOTHING = Goods()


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
