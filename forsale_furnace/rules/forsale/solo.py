"""For Sale solo: the player against a dummy whose bid is a price."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Self

from ..arguments import one_of
from ..errors import OptionError, with_accepted
from ..event import Goods
from ..language import tr, tr_n
from ..move import Move
from ..options import Option, Options, option
from ..state import OVER, Awaited, Objection, emit
from .state import NEW_CHEQUES, NEW_PROPERTIES, ForSale, Holding, without

PLAYER, DUMMY = "player", "dummy"
CHOICES = ("low", "middle", "high")  # in the order of the cards on the table
_PURCHASES = tuple(map(Move, reversed(CHOICES)))
_CHOICE = tr("choice")
_TOO_DEAR = {  # the low card is free
    "high": tr("the high card costs {price} and you have {coins}"),
    "middle": tr("the middle card costs {price} and you have {coins}"),
}
_BID_STEP = tr(
    "How far the dummy's bid rises or falls. A fall stops at the floor, and the high card costs the bid + 1."
)


@dataclass(frozen=True)
class SoloOptions(Options):
    coins: int = option(16, Option(tr("Coins"), "solo.setup", range(41), tr("The coins that you begin with.")))
    opening_bid: int = option(3, Option(tr("Opening bid"), "solo.setup", range(11), tr("The dummy's first bid.")))
    bid_floor: int = option(0, Option(tr("Bid floor"), "solo.bid-floor", (0, 1)))
    bid_step: int = option(1, Option(tr("Bid step"), "solo.setup", range(1, 4), _BID_STEP))

    def __post_init__(self) -> None:
        if self.opening_bid < self.bid_floor:
            problem = tr("Option opening-bid cannot be {bid}, which is below the bid-floor (rule solo.setup).")
            accepted = tr("{least} to {most}", least=self.bid_floor, most=10)
            raise OptionError(with_accepted(problem.format(bid=self.opening_bid), accepted))


@dataclass(frozen=True, kw_only=True, repr=False)
class Solo(ForSale):
    game = "forsale-solo"
    title = tr("For Sale solo")
    options_type = SoloOptions
    score_rule = "solo.score"
    seats = (PLAYER, DUMMY)
    deciders = (PLAYER,)
    rounds = 10
    _cards_per_deal = 3
    waits_for: ClassVar = {
        "deal": Awaited("solo.setup", ("deal",), NEW_PROPERTIES),
        "buy": Awaited("solo.afford", ("high", "middle", "low")),
        "cheques": Awaited("solo.sell", ("cheques",), NEW_CHEQUES),
        "play": Awaited("solo.sell", ("play",)),
        "flip": Awaited("solo.sell", ("flip",), tr("{number} of {pool}")),
    }

    options: SoloOptions
    bid: int  # the dummy's
    flipped: tuple[int, ...] = ()  # face up only within the steps of a sale

    @classmethod
    def set_up(cls, options: SoloOptions) -> Self:
        holdings = (Holding(options.coins), Holding())
        state = cls(
            options=options, phase="buying", awaits="deal", turn=PLAYER, holdings=holdings, bid=options.opening_bid
        )
        state = emit(state, "solo.setup", "coins", PLAYER, gained=Goods(money=options.coins))
        return emit(state, "solo.setup", "opening-bid", DUMMY, amount=state.bid)

    def price(self, choice: str) -> int:
        """Return the coins that the "high", "middle" or "low" property costs now.

        >>> import forsale_furnace as ff
        >>> ff.new_game("forsale-solo").price("high")
        4
        """
        return {"high": self.bid + 1, "middle": self.bid, "low": 0}[one_of(_CHOICE, choice, CHOICES)]

    def chance_pool(self) -> tuple[tuple[int, ...], int]:
        if self.awaits == "flip":
            return self.holding(DUMMY).hand, 1 if self.round == self.rounds else 2
        return super().chance_pool()

    @property
    def rule(self) -> str:
        return "solo.last-round" if self.phase == "selling" and self.round == self.rounds else super().rule

    def _check_arguments(self, move: Move) -> Objection | None:
        if move.verb in CHOICES and (move.numbers or move.names):
            return Objection(f"solo.buy-{move.verb}", tr('nothing follows "{verb}"', verb=move.verb))
        return super()._check_arguments(move)

    def _candidates(self) -> Iterable[Move]:
        return self._plays() if self.awaits == "play" else _PURCHASES

    def _objection(self, move: Move) -> Objection | None:
        if move.verb not in CHOICES:
            return super()._objection(move)
        price, coins = self.price(move.verb), self.holding(PLAYER).coins
        if price > coins:
            held = tr_n("{n} coin", "{n} coins", coins)
            return Objection("solo.afford", _TOO_DEAR[move.verb].format(price=price, coins=held))
        return None

    def _apply(self, move: Move) -> Self:
        match move.verb:
            case "deal":
                return self._turn_up_properties(move.numbers, awaits="buy")
            case "cheques":
                return self._turn_up_cheques(move.numbers)
            case "play":
                card = move.numbers[0]
                state = self._with_holding(PLAYER, hand=without(self.holding(PLAYER).hand, [card]), played=card)
                return emit(state.but(awaits="flip"), self.rule, "play", PLAYER, card=card)
            case "flip":
                state = self._with_holding(DUMMY, hand=without(self.holding(DUMMY).hand, move.numbers))
                state = emit(state.but(flipped=move.numbers), self.rule, "flip", DUMMY, cards=move.numbers)
                return state._last_sale() if self.round == self.rounds else state._sale()
        return self._buy(move.verb)

    # Buying

    def _buy(self, choice: str) -> Self:
        rule, price = f"solo.buy-{choice}", self.price(choice)
        low, middle, high = self.properties
        mine, dummys, discarded, shift = {
            "high": (high, middle, low, +1),
            "middle": (middle, high, low, 0),
            "low": (low, high, middle, -1),
        }[choice]
        state = self._take_property(PLAYER, mine, price)
        state = emit(state, rule, "buy", PLAYER, card=mine, amount=self.bid, paid=Goods(money=price))
        state = emit(state._take_property(DUMMY, dummys), rule, "take", DUMMY, card=dummys)
        state = emit(state.but(properties=()), rule, "discard", card=discarded)
        bid = max(self.options.bid_floor, self.bid + shift * self.options.bid_step)
        if shift and bid == self.bid:
            return emit(state, "solo.bid-floor", "bid-floor", DUMMY, amount=self.bid)._next_round()
        kind = {+1: "bid-rises", 0: "bid-stays", -1: "bid-falls"}[shift]
        return emit(state.but(bid=bid), rule, kind, DUMMY, amount=bid)._next_round()

    def _next_round(self) -> Self:
        state = super()._next_round()
        return state if state.phase == self.phase else emit(state, "solo.sell", "shuffle", DUMMY)

    # Selling

    def _sale(self) -> Self:
        mine = self.holding(PLAYER).played or 0
        lower, higher = self.flipped
        worst, second, best = self.cheques
        if mine > higher:
            rule, to_player, to_dummy, back = "solo.sell-high", best, second, higher
        elif mine > lower:
            rule, to_player, to_dummy, back = "solo.sell-middle", second, best, lower
        else:
            rule, to_player, to_dummy, back = "solo.sell-low", worst, best, mine
        state = self._pay_out(rule, to_player, to_dummy, dummys=higher)
        state = state._with_holding(DUMMY, hand=tuple(sorted((*state.holding(DUMMY).hand, back))))
        state = emit(state._off_table(back), rule, "return", DUMMY, card=back)
        return state._discard_rest(rule)._next_round()

    def _last_sale(self) -> Self:
        mine, dummys = self.holding(PLAYER).played or 0, self.flipped[0]
        _, second, best = self.cheques
        to_player, to_dummy = (best, second) if mine > dummys else (second, best)
        state = self._pay_out("solo.last-round", to_player, to_dummy, dummys)._discard_rest("solo.last-round")
        scores = state.scores
        winner = PLAYER if scores[PLAYER] > scores[DUMMY] else DUMMY
        if scores[PLAYER] == scores[DUMMY]:
            state = emit(state, "solo.score", "tie-to-dummy", DUMMY)
        state = state.but(phase=OVER, awaits=OVER, winners=(winner,))
        return emit(state, "solo.score", "result", winner, amount=scores[winner])

    def _pay_out(self, rule: str, to_player: int, to_dummy: int, dummys: int) -> Self:
        state = self
        for seat, card, cheque in (PLAYER, self.holding(PLAYER).played, to_player), (DUMMY, dummys, to_dummy):
            state = state._take_cheque(seat, cheque)
            state = emit(state, rule, "sell", seat, card=card, amount=cheque, gained=Goods(money=cheque))
        return emit(state.but(cheques=()), rule, "discard-cheque", amount=state.cheques[0])

    def _off_table(self, card: int) -> Self:
        """Take one of the sale's cards off the table."""
        if card == self.holding(PLAYER).played:
            return self._with_holding(PLAYER, played=None)
        return self.but(flipped=without(self.flipped, [card]))

    def _discard_rest(self, rule: str) -> Self:
        state, mine = self, self.holding(PLAYER).played
        for card in (*([mine] if mine else []), *self.flipped):
            state = emit(state._off_table(card), rule, "discard", card=card)
        return state
