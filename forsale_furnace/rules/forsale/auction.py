"""The base game of For Sale, with its auctions and secret sales. The duel is played by the same rules."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import ClassVar, Self

from ..arguments import whole
from ..errors import GameError
from ..event import Goods
from ..language import tr, tr_in, tr_n
from ..move import Move
from ..options import Option, Options, option
from ..state import SECRET_PLAY, Awaited, Objection, emit, finish
from .state import HIDDEN, NEW_CHEQUES, NEW_PROPERTIES, ForSale, Holding, without

SEATS = ("p1", "p2", "p3", "p4", "p5", "p6")
PASS = Move("pass")


@cache
def _pass_and_bids(least: int, most: int) -> tuple[Move, ...]:
    return PASS, *(Move("bid", (bid,)) for bid in range(least, most + 1))


@dataclass(frozen=True)
class AuctionOptions(Options):
    refund: str = option("down", Option(tr("Refund rounds"), "base.pass", ("down", "up")))


@dataclass(frozen=True, kw_only=True, repr=False)
class Auction(ForSale):
    score_rule = "base.score"
    waits_for: ClassVar = {
        "deal": Awaited("base.bid", ("deal",), NEW_PROPERTIES),
        "bid": Awaited("base.bid", ("bid", "pass")),
        "cheques": Awaited("base.sell", ("cheques",), NEW_CHEQUES),
        "play": Awaited("base.sell", ("play",)),
    }

    options: AuctionOptions
    highest_bid: int = 0

    @classmethod
    def _seated(cls, options: AuctionOptions, players: int, coins: int, rule: str) -> Self:
        state = cls(options=options, phase="buying", awaits="deal", turn="p1", holdings=(Holding(coins),) * players)
        for seat in state.seats:
            state = emit(state, rule, "coins", seat, gained=Goods(money=coins))
        return state

    def refund(self, bid: int) -> int:
        """Return the coins that a seat gets back of its own bid when it passes.

        >>> import forsale_furnace as ff
        >>> ff.new_game("forsale-duel").refund(5), ff.new_game("forsale-duel", refund="up").refund(5)
        (2, 3)
        """
        bid = whole("bid", bid, 0)
        return (bid + 1) // 2 if self.options.refund == "up" else bid // 2

    @property
    def _cards_per_deal(self) -> int:
        return len(self.holdings)

    def _check_arguments(self, move: Move) -> Objection | None:
        if move.verb == "pass" and move != PASS:
            return Objection("base.pass", tr('nothing follows "pass"'))
        if move.verb == "bid" and (len(move.numbers) != 1 or move.names):
            return Objection("base.bid", tr("a bid is one number of coins"))
        return super()._check_arguments(move)

    def _candidates(self) -> Iterable[Move]:
        if self.awaits == "play":
            return self._plays()
        return _pass_and_bids(self.highest_bid + 1, self._own.coins)

    def _objection(self, move: Move) -> Objection | None:
        if move.verb != "bid":
            return None if move.verb == "pass" else super()._objection(move)
        bid = move.numbers[0]
        if bid <= self.highest_bid:
            return Objection("base.bid", tr("a bid must be at least {least}", least=self.highest_bid + 1))
        if bid > (coins := self._own.coins):
            reason = tr_n("this seat has only {n} coin", "this seat has only {n} coins", coins)
            return Objection("base.bid", reason)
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
        state = self._with_holding(self.turn, bid=bid).but(highest_bid=bid)
        return emit(state, "base.bid", "bid", self.turn, amount=bid)._next_bidder()

    def _pass(self) -> Self:
        seat, lowest = self.turn, self.properties[0]
        bid = self.holding(seat).bid
        price = bid - self.refund(bid)
        state = self._take_property(seat, lowest, price, passed=True)
        state = emit(state, "base.pass", "pass", seat, card=lowest, amount=bid, paid=Goods(money=price))
        state = state._next_bidder()
        return state._win() if len(state.properties) == 1 else state

    def _win(self) -> Self:
        """Return the state after the last bidder pays its full bid for the last property. It opens the next auction."""
        seat, highest = self.turn, self.properties[0]
        bid = self.holding(seat).bid
        state = self._take_property(seat, highest, bid)
        state = state.but(holdings=tuple([Holding(held.coins, held.hand) for held in state.holdings]), highest_bid=0)
        return emit(state, "base.win", "win", seat, card=highest, amount=bid, paid=Goods(money=bid))._next_round()

    def _next_bidder(self) -> Self:
        place = (self.seats.index(self.turn) + 1) % len(self.holdings)
        while self.holdings[place].passed:
            place = (place + 1) % len(self.holdings)
        return self.but(turn=self.seats[place])

    # Selling

    def _choose(self, card: int) -> Self:
        state = emit(self._with_holding(self.turn, played=card), "base.sell", "choose", self.turn)
        return state._sell() if self.turn == self.seats[-1] else state._next_bidder()

    def _sell(self) -> Self:
        shown = {seat: self.holding(seat).played or HIDDEN for seat in self.seats}
        if HIDDEN in shown.values():
            raise GameError(
                tr(
                    "This view hides another seat's choice, so the sale cannot be settled on it. "
                    "Play on from view.sample_secrets(rng), which fills that choice in at random."
                )
            )
        state = self
        for seat in sorted(shown, key=shown.__getitem__, reverse=True):
            card, cheque = shown[seat], state.cheques[-1]
            state = state._take_cheque(seat, cheque, hand=without(state.holding(seat).hand, [card]), played=None)
            state = emit(state, "base.sell", "sell", seat, card=card, amount=cheque, gained=Goods(money=cheque))
        if state.round < state.rounds:
            return state._next_round()
        ranks: dict[str, tuple[int, ...]] = {seat: (n, state.holding(seat).coins) for seat, n in state.scores.items()}
        return finish(state, ranks, ("tie-coins",))

    def _with_secrets_hidden(self, seat: str | None) -> Self:
        if self.holdings[0].played is None:  # the seats choose in order
            return self
        chosen = [other for other in self.seats if self.holding(other).played is not None]
        state = self
        for other in chosen:
            if other != seat:
                state = state._with_holding(other, played=HIDDEN)
        open_turns, secret_turns = self.history[: -len(chosen)], self.history[-len(chosen) :]
        masked = (turn if turn.seat == seat else turn._replace(move=SECRET_PLAY) for turn in secret_turns)
        return state.but(history=(*open_turns, *masked))

    def _with_secrets_drawn(self, rng: random.Random) -> Self:
        state, history = self, list(self.history)
        for ply in range(max(0, len(history) - len(self.seats)), len(history)):
            if history[ply].move == SECRET_PLAY:
                seat = history[ply].seat
                card = rng.choice(self.holding(seat).hand)
                state = state._with_holding(seat, played=card)
                history[ply] = history[ply]._replace(move=Move("play", (card,)))
        return state if state is self else state.but(history=tuple(history))


@dataclass(frozen=True)
class BaseOptions(AuctionOptions):
    players: int = option(3, Option(tr_in("option", "Players"), "base.setup", range(3, 7)))


@dataclass(frozen=True, kw_only=True, repr=False)
class Base(Auction):
    game = "forsale-base"
    title = tr("For Sale")
    options_type = BaseOptions

    @classmethod
    def set_up(cls, options: BaseOptions) -> Self:
        return cls._seated(options, options.players, 18 if options.players <= 4 else 14, "base.setup")

    @property
    def seats(self) -> tuple[str, ...]:
        return SEATS[: len(self.holdings)]

    @property
    def deciders(self) -> tuple[str, ...]:
        return self.seats

    @property
    def rounds(self) -> int:
        return {3: 8, 4: 7, 5: 6, 6: 5}[len(self.holdings)]
