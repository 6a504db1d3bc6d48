"""How far the judge trusts the expert's model, which can overshoot on a deck unlike the one that it was fitted on."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from ...kernels.furnace.search.likeness import is_near
from ...rules.event import GOODS, Goods
from ...rules.furnace import resolution
from ...rules.furnace.cards import Effect
from ...rules.furnace.pieces import AUTOMA, PLAYER, ROUNDS, SLOTS, Disc
from ...rules.furnace.state import Furnace
from ...rules.language import tr

_Amounts = list[int]  # by the kinds in GOODS
_MONEY = GOODS.index("money")
_OTHER_DECK = tr(
    "This deck lies far from the one that the coach knows, so until the last round it goes by money alone, "
    "and only roughly."
)
_OTHER_RULES = tr(
    "This house rule changes what the automa earns, so until the last round the coach goes by money alone, "
    "and only roughly."
)


class Reach(NamedTuple):
    """The most that a seat could still gain, with no rival in its way."""

    money: int
    cards: int
    mean_money: float  # over all the deals, since a card that never comes up sells nothing


class Limits(NamedTuple):
    """Bounds on what each seat can still gain. `lead` and `chance` clamp an estimate to these bounds."""

    player: Reach
    automa: Reach
    money: int  # the player's lead now
    cards: int

    def lead(self, estimate: float) -> float:
        return float(min(max(estimate, self.money - self.automa.mean_money), self.money + self.player.mean_money))

    def chance(self, estimate: float) -> float:
        if (self.money, self.cards) > self.automa[:2]:
            return 1.0
        return 0.0 if (-self.money, -self.cards) > self.player[:2] else float(estimate)


def limits(view: Furnace) -> Limits:
    """Return the limits at one of the player's decisions."""
    player, automa = view.player, view.automa
    lead = player.stock.money - automa.stock.money, len(player.cards) - len(automa.cards)
    return Limits(_reach(view, PLAYER), _reach(view, AUTOMA), *lead)


def _reach(view: Furnace, seat: str) -> Reach:
    """Return an upper bound on a seat's future money and cards. An effect that it might ever afford counts as free."""
    firm, discs = view.firm(seat), view.but(row=()).discs(seat)
    places = firm.cards, [lot.card for lot in view.row], [c for c in view.deck.companies if c not in view.dealt]
    rounds, reruns = ROUNDS - view.round + 1, firm.capitalist == "rerun"
    auctions = rounds - (not view.row)
    paying = [{resolution.compensation(view, c, Disc(seat, disc)) for c in places[1] + places[2]} for disc in discs]
    supply = firm.stock
    while True:
        gives = cache(_output_of(view, seat, supply))
        own, row, undealt = ([_sum(map(gives, view.deck[c].effects(True))) for c in cards] for cards in places)
        gains, mean_money = [_best(list(map(gives, effects)), 1) for effects in paying] * auctions, 0.0
        for ahead in range(rounds):
            firm_then = _sum([*own, _best(row + undealt * bool(ahead), (ahead + bool(row)) * len(discs))])
            again = _best(own + row + undealt * bool(ahead), reruns)
            gains += [firm_then, again]
            in_play = _sum(own + row)[_MONEY] + _sum(undealt)[_MONEY] * ahead * len(SLOTS) / max(1, len(undealt))
            mean_money += min(in_play, firm_then[_MONEY]) + min(in_play, again[_MONEY])
        if (more := firm.stock + Goods(*_sum(gains))) == supply:
            return Reach(supply.money - firm.stock.money, auctions * len(discs), mean_money)
        supply = more


def _output_of(view: Furnace, seat: str, supply: Goods) -> Callable[[Effect], _Amounts]:
    def gives(effect: Effect) -> _Amounts:
        times = 1 if effect.is_extraction else min(effect.limit, supply.pays_for(view.kept(seat, effect.takes)))
        goods = view.kept(seat, effect.gives * times)
        return [getattr(goods, kind) for kind in GOODS]

    return gives


def _sum(amounts: Iterable[_Amounts]) -> _Amounts:
    return [sum(kind) for kind in zip([0] * len(GOODS), *amounts, strict=True)]


def _best(amounts: list[_Amounts], count: int) -> _Amounts:
    """Return the sum of the `count` largest amounts, for each kind apart."""
    return [sum(sorted(kind, reverse=True)[:count]) for kind in zip([0] * len(GOODS), *amounts, strict=True)]


def has_chances(view: Furnace) -> bool:
    return not caution(view)


def caution(view: Furnace) -> str:
    """Return why there are no chances to win here, or else an empty text. The last round needs no model."""
    if view.round == ROUNDS:
        return ""
    if not is_near(view.deck):
        return _OTHER_DECK
    return _OTHER_RULES if view.options.house_rules().keys() - {"head-start"} else ""
