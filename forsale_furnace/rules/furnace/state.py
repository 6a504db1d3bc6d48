"""A position in Furnace: what each seat owns, the row, and how far the round has come. `solo.py` makes it a game."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

from ..arguments import one_of
from ..event import NOTHING, Goods
from ..state import SEAT, State, emit
from .cards import Deck, Effect
from .pieces import (
    AUTOMA,
    BIDDING_ORDER,
    DISCS,
    EXTRA_DISC,
    PLAYER,
    ROUNDS,
    Firm,
    FurnaceOptions,
    Lot,
    OpenConversion,
    pooled,
)

_NO_FIRM = Firm()


@dataclass(frozen=True, kw_only=True, repr=False)
class Furnace(State):
    seats = (PLAYER, AUTOMA)
    deciders = (PLAYER,)
    rounds = ROUNDS

    options: FurnaceOptions
    player: Firm = _NO_FIRM
    automa: Firm = _NO_FIRM
    dealt: frozenset[str] = frozenset()
    row: tuple[Lot, ...] = ()
    slot: int | None = None  # where the die points, or the card being resolved
    compensated: int = 0  # losing discs already dealt with on that card
    offer: OpenConversion | None = None
    used: tuple[str, ...] = ()  # the player's cards, in this production
    running: str | None = None  # the card in use
    pending: tuple[Effect, ...] = ()  # its effects still to come
    has_rerun: bool = False
    marker: str | None = None  # the last card on which the automa sold

    @property
    def scores(self) -> dict[str, int]:
        return {PLAYER: self.player.stock.money, AUTOMA: self.automa.stock.money}

    @property
    def deck(self) -> Deck:
        return self.options.deck

    @property
    def produces_at_table(self) -> bool:
        return self.options.production == "table"

    def firm(self, seat: str) -> Firm:
        """Return what a seat owns: `cards`, `upgraded`, `stock` and `capitalist`. The dummy owns nothing.

        >>> import forsale_furnace as ff
        >>> ff.new_game("furnace-solo").play("startups S1 S2").firm("player").stock
        Goods(coal=1, iron=1)
        """
        seat = one_of(SEAT, seat, BIDDING_ORDER)
        return self.player if seat == PLAYER else self.automa if seat == AUTOMA else _NO_FIRM

    def discs(self, seat: str) -> tuple[int, ...]:
        """Return the discs that a seat has still to place, lowest first.

        >>> import forsale_furnace as ff
        >>> ff.new_game("furnace-solo").discs("automa")
        (1, 2, 3, 4)
        """
        seat = one_of(SEAT, seat, BIDDING_ORDER)
        return _unplaced(self.row, seat, self.firm(seat).capitalist)

    def effects(self, seat: str, card: str) -> tuple[Effect, ...]:
        """Return the effects of one of a seat's cards, from the top, with the upgraded side if the seat has it.

        >>> import forsale_furnace as ff
        >>> [str(effect) for effect in ff.new_game("furnace-solo").effects("player", "S1")]
        ['1 token', '2 coal -> 2 money x2']
        """
        printed = self.deck[card]
        return printed.effects(printed.id in self.firm(seat).upgraded)

    def kept(self, seat: str | None, goods: Goods) -> Goods:
        return pooled(goods) if seat == AUTOMA else goods

    def with_firm(self, seat: str, **changes: Any) -> Self:
        firm = self.firm(seat)._replace(**changes)
        return self.but(player=firm) if seat == PLAYER else self.but(automa=firm)

    def trade(
        self, rule: str, kind: str, seat: str, paid: Goods = NOTHING, gained: Goods = NOTHING, **facts: Any
    ) -> Self:
        """Change a seat's stock and tell the event. Every change goes through here, so the events add up."""
        stock = self.firm(seat).stock + self.kept(seat, gained)
        state = self.with_firm(seat, stock=stock if paid is NOTHING else stock - paid)
        return emit(state, rule, kind, seat, paid=paid, gained=gained, **facts)


@lru_cache(maxsize=64)  # asked again for each bid that is tried
def _unplaced(row: tuple[Lot, ...], seat: str, capitalist: str | None) -> tuple[int, ...]:
    held = sorted((*DISCS, EXTRA_DISC) if capitalist == "extra-disc" else DISCS)
    for lot in row:
        for disc in lot.discs:
            if disc.seat == seat:
                held.remove(disc.value)
    return tuple(held)
