"""The base game for three to six, and the duel that varies it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from ..errors import GameError
from ..event import Goods
from ..move import Move
from ..options import Option, Options, option
from ..state import SECRET_PLAY, Objection, Step, finish, tell
from ..wording import counted
from .state import HIDDEN, ForSale, Holding, without

SEATS = ("p1", "p2", "p3", "p4", "p5", "p6")
PASS = Move("pass")


@dataclass(frozen=True)
class DuelOptions(Options):
    refund: str = option("down", Option("Refund rounds", "base.pass", ("down", "up")))


@dataclass(frozen=True)
class BaseOptions(DuelOptions):
    players: int = option(3, Option("Players", "base.setup", range(3, 7)))


@dataclass(frozen=True, kw_only=True, repr=False)
class Auction(ForSale):
    """The rules that the base game and the duel share."""

    score_rule = "base.score"
    deal_rule: ClassVar[str]
    cheques_rule: ClassVar[str]

    options: DuelOptions

    @classmethod
    def _seated(cls, options: DuelOptions, players: int, coins: int, rule: str) -> Self:
        state = cls(options=options, phase="buying", awaits="deal", turn="p1", holdings=(Holding(coins),) * players)
        for seat in state.seats:
            state = tell(state, rule, "coins", seat, gained=Goods(money=coins))
        return state

    @property
    def seats(self) -> tuple[str, ...]:
        return SEATS[: len(self.holdings)]

    @property
    def deciders(self) -> tuple[str, ...]:
        return self.seats

    @property
    def highest_bid(self) -> int:
        return max(held.bid for held in self.holdings)

    def refund(self, bid: int) -> int:
        """What a seat gets back of its own bid when it passes."""
        return (bid + 1) // 2 if self.options.refund == "up" else bid // 2

    @property
    def _revealed(self) -> int:
        return len(self.holdings)

    @property
    def _step(self) -> Step:
        match self.awaits:
            case "deal":
                return Step(self.deal_rule, ("deal",), f'"deal" and {self._revealed} properties not yet seen')
            case "bid":
                return Step("base.bid", ("bid", "pass"))
            case "cheques":
                return Step(self.cheques_rule, ("cheques",), f'"cheques" and {self._revealed} cheques not yet seen')
        return Step("base.sell", ("play",))

    def _candidates(self) -> Iterable[Move]:
        if self.awaits == "play":
            return self._plays()
        return [PASS, *(Move("bid", (bid,)) for bid in range(1, self.holding(self.turn).coins + 1))]

    def _objection(self, move: Move) -> Objection | None:
        if move.verb in ("deal", "cheques"):
            return self._object_to_chance(move)
        if move.verb == "play":
            return self._object_to_play(move)
        if move.verb == "pass":
            return None if move == PASS else Objection("base.pass", 'nothing follows "pass"')
        if len(move.numbers) != 1 or move.names:
            return Objection("base.bid", "a bid is one number of coins")
        bid, coins = move.numbers[0], self.holding(self.turn).coins
        if bid <= self.highest_bid:
            return Objection("base.bid", f"a bid must be at least {self.highest_bid + 1}")
        if bid > coins:
            return Objection("base.bid", f"this seat has only {counted(coins, 'coin')}")
        return None

    def _apply(self, move: Move) -> Self:
        match move.verb:
            case "deal":
                return self._turn_up_properties(move.numbers, awaits="bid")
            case "bid":
                return self._bid(move.numbers[0])
            case "pass":
                return self._pass()
            case "cheques":
                return self._turn_up_cheques(move.numbers)
        return self._choose(move.numbers[0])

    # Buying

    def _bid(self, bid: int) -> Self:
        state = tell(self._give(self.turn, bid=bid), "base.bid", "bid", self.turn, amount=bid)
        return state._next_bidder()

    def _pass(self) -> Self:
        seat, lowest = self.turn, self.properties[0]
        bid = self.holding(seat).bid
        price = bid - self.refund(bid)
        state = self._take_property(seat, lowest, price)._give(seat, bid=0, passed=True)
        state = tell(state, "base.pass", "pass", seat, card=lowest, amount=bid, paid=Goods(money=price))
        state = state._next_bidder()
        return state._win() if len(state.properties) == 1 else state

    def _win(self) -> Self:
        """The last seat in pays in full. The turn stays with it, so it opens the next auction."""
        seat, highest = self.turn, self.properties[0]
        bid = self.holding(seat).bid
        state = self._take_property(seat, highest, bid)
        state = replace(state, holdings=tuple(held._replace(bid=0, passed=False) for held in state.holdings))
        return tell(state, "base.win", "win", seat, card=highest, amount=bid, paid=Goods(money=bid))._next_round()

    def _next_bidder(self) -> Self:
        after = self.seats.index(self.turn) + 1
        clockwise = self.seats[after:] + self.seats[:after]
        return replace(self, turn=next(seat for seat in clockwise if not self.holding(seat).passed))

    # Selling

    def _choose(self, card: int) -> Self:
        state = tell(self._give(self.turn, played=card), "base.sell", "choose", self.turn)
        return state._sell() if self.turn == self.seats[-1] else state._next_bidder()

    def _sell(self) -> Self:
        shown = {seat: self.holding(seat).played or HIDDEN for seat in self.seats}
        if HIDDEN in shown.values():
            raise GameError("This view hides another seat's choice, so the sale cannot be settled on it.")
        state = self
        for seat in sorted(shown, key=shown.__getitem__, reverse=True):
            card, cheque = shown[seat], state.cheques[-1]
            state = state._take_cheque(seat, cheque)
            state = state._give(seat, hand=without(state.holding(seat).hand, [card]), played=None)
            state = tell(state, "base.sell", "sell", seat, card=card, amount=cheque, gained=Goods(money=cheque))
        if state.round < state.rounds:
            return state._next_round()
        ranks: dict[str, tuple[int, ...]] = {seat: (n, state.holding(seat).coins) for seat, n in state.scores.items()}
        return finish(state, ranks, ("tie-coins",))

    def _masked(self, seat: str | None) -> Self:
        chosen = [other for other in self.seats if self.holding(other).played is not None]
        if not chosen:
            return self
        state = self
        for other in chosen:
            if other != seat:
                state = state._give(other, played=HIDDEN)
        open_turns, secret_turns = self.history[: -len(chosen)], self.history[-len(chosen) :]
        masked = (turn if turn.seat == seat else turn._replace(move=SECRET_PLAY) for turn in secret_turns)
        return replace(state, history=(*open_turns, *masked))


@dataclass(frozen=True, kw_only=True, repr=False)
class Base(Auction):
    game = "forsale-base"
    title = "For Sale"
    options_type = BaseOptions
    deal_rule = "base.bid"
    cheques_rule = "base.sell"

    @classmethod
    def set_up(cls, options: BaseOptions) -> Self:
        return cls._seated(options, options.players, 18 if options.players <= 4 else 14, "base.setup")

    @property
    def rounds(self) -> int:
        return {3: 8, 4: 7, 5: 6, 6: 5}[len(self.holdings)]


@dataclass(frozen=True, kw_only=True, repr=False)
class Duel(Auction):
    game = "forsale-duel"
    title = "For Sale for two"
    options_type = DuelOptions
    deal_rule = "duel.auction"
    cheques_rule = "duel.sell"

    @classmethod
    def set_up(cls, options: DuelOptions) -> Self:
        return cls._seated(options, 2, 22, "duel.setup")

    @property
    def rounds(self) -> int:
        return 9

    @property
    def _revealed(self) -> int:
        return 2 if self.phase == "buying" else 3

    def _turn_up_cheques(self, cheques: tuple[int, ...]) -> Self:
        state = replace(super()._turn_up_cheques(cheques), cheques=cheques[1:])
        return tell(state, "duel.sell", "discard-cheque", amount=cheques[0])
