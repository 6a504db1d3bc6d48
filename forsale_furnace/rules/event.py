"""Events: what a move did, as data. Logs, tables, charts and lessons all read these."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from operator import add, attrgetter, sub
from typing import NamedTuple

from .language import tr, tr_in, tr_n
from .wording import listed

RESOURCES = ("coal", "iron", "oil", "token")
GOODS = (*RESOURCES, "mixed", "money")
_amounts: Callable[[Goods], tuple[int, ...]] = attrgetter(*GOODS)
_UNCOUNTED = {"coal": tr("coal"), "iron": tr("iron"), "oil": tr("oil"), "money": tr("money")}


def goods_name(kind: str, amount: int) -> str:
    """Return the noun that follows an amount of one kind of goods: "coal", "tokens", "resources"."""
    if kind == "token":
        return tr_n("token", "tokens", amount)
    return tr_n("resource", "resources", amount) if kind == "mixed" else _UNCOUNTED[kind]


def amount_of(kind: str, amount: int) -> str:
    """Return an amount of one kind of goods in words: "2 coal", "1 token"."""
    if kind == "mixed":
        return tr_n("{n} resource", "{n} resources", amount)
    return tr_in("goods", "{amount} {kind}", amount=amount, kind=goods_name(kind, amount))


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
        """Return the kinds that are present, with their amounts."""
        return [(kind, n) for kind, n in zip(GOODS, _amounts(self), strict=True) if n]

    @property
    def resources(self) -> int:
        """How many pieces there are, money aside."""
        return self.coal + self.iron + self.oil + self.token + self.mixed

    def pays_for(self, price: Goods) -> int:
        """Return how many times these goods can pay a price. The price must not be nothing."""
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
        return listed(amount_of(kind, n) for kind, n in self.items()) or tr_in("goods", "nothing")

    def __repr__(self) -> str:
        return f"Goods({', '.join(f'{kind}={n}' for kind, n in self.items())})"


NOTHING = Goods()
_goods = lru_cache(maxsize=4096, typed=True)(Goods)  # a frozen class is slow to make, and most sums recur


class Event(NamedTuple):
    """One thing that happened, under one rule. `narration.py` has a sentence for each `kind`.

    In every game a seat's score is the money in its events' `gained`, less that in their `paid`.

    >>> import forsale_furnace as ff
    >>> event = ff.new_game("forsale-solo").play("deal 4 17 28").play("high").events[0]
    >>> event.rule, event.kind, event.card, event.paid.money
    ('solo.buy-high', 'buy', 28, 4)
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
