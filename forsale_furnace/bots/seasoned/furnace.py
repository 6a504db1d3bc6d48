"""The strategy card of Furnace: its principles, then the functions that play them."""

from collections.abc import Iterable
from typing import NamedTuple

from ...kernels.seasoned_numbers import DEAR, FEEDING_STARS, LATE, stars_of
from ...rules.event import NOTHING, Goods
from ...rules.furnace import auction, resolution
from ...rules.furnace.cards import Effect
from ...rules.furnace.pieces import AUTOMA, PLAYER, Disc
from ...rules.furnace.production import DONE, RERUN_PRICE, unused
from ...rules.furnace.state import Furnace
from ...rules.language import tr
from ...rules.move import Move
from .card import Advised, RuleOfThumb, StrategyCard

STARS = tr(
    "A company has a star for a basic extraction, one for any sale paying {dear} or more per resource, and "
    "two for any sale taking two kinds.",
    dear=DEAR,
)
TERMS = tr("Compare your stock with all that your unused sales could take: more piles up; less, you lack.")
TIES = tr("Ties: lowest disc, then leftmost card.")

FEED = RuleOfThumb(
    "feed",
    tr("Feed your firm"),
    tr(
        "Add {feeding_stars} stars if the basic side makes anything you lack. From round {late}, add "
        "{feeding_stars} if either side sells anything piling up.",
        feeding_stars=FEEDING_STARS,
        late=LATE,
    ),
    tr("Only sold resources score."),
)
OPEN = RuleOfThumb(
    "open",
    tr("Open low"),
    tr("Before round {late}, start low, on the fewest stars whose compensation you could afford.", late=LATE),
    tr("High discs can answer the automa later."),
)
DENY = RuleOfThumb(
    "deny",
    tr("Deny the automa"),
    tr("Before round {late}, outbid it where it leads a starred company.", late=LATE),
    tr("Early companies pay it every round."),
)
SURE = RuleOfThumb(
    "sure",
    tr("Win for sure"),
    tr("Find the most stars where you could take the lead. Bid there if nobody could outbid you."),
    tr("Later discs steal leads."),
)
PAID = RuleOfThumb(
    "paid",
    tr("Get paid for losing"),
    tr(
        "Bid as if losing, for compensation you can afford most times; prefer what you lack, then more stars. "
        "Take it all."
    ),
    tr("High discs multiply it."),
)
COAL = RuleOfThumb(
    "coal",
    tr("Keep coal"),
    tr("Begin with the start-up, keeping a coal per token. Without coal, use a coal extractor beforehand."),
    tr("Upgrades need both."),
)
UPGRADE = RuleOfThumb(
    "upgrade",
    tr("Build, then cash in"),
    tr(
        "Before round {late}, upgrade to extractions, whichever you hold least. Otherwise upgrade only to sales "
        "of anything piling up, whichever your present stock earns most on.",
        late=LATE,
    ),
    tr("Early extractions repeat."),
)
ORDER = RuleOfThumb(
    "order",
    tr("Extract, trade, sell"),
    tr(
        "Use companies that can run fully first; among them, non-sellers, then the highest printed price. Sell all you "
        "can. Trade while the input piles up or you lack the output. Finally, rerun your best-earning sale."
    ),
    tr("Each feeds the next."),
)
BIDDING, PRODUCING = (OPEN, DENY, SURE, PAID), (COAL, UPGRADE, ORDER)


class _Bid(NamedTuple):
    """A legal bid, with all that the card asks about it."""

    move: Move
    grade: int
    feeding_stars: int
    times: int  # that the player could take the compensation now
    is_lacking: bool  # what the compensation gives
    outbids_automa: bool
    standing: str  # as in `auction.standing`


def advise(view: Furnace, without: str = "") -> Advised:
    """Return the card's move and the principle that calls for it.

    `without` is the key of a principle to drop. Bids then go by the other principles, or else by stars alone. In
    production, the player takes the leftmost card and converts as often as possible.
    """
    if view.awaits == "bid":
        surplus = _surplus(view)
        bids = [_described(view, move, surplus) for move in view.legal_moves()]
        best, line = _first_that_applies(view, bids, without)
        is_fed = best.feeding_stars and _first_that_applies(view, bids, FEED.key)[0] != best
        return Advised(best.move, FEED if is_fed and not without else line)
    if view.offer:
        return _conversion(view, view.offer.effect, without)
    if view.awaits == "upgrade":
        return Advised(view.legal_moves()[0] if without == UPGRADE.key else _upgrade(view), UPGRADE)
    return _next_card(view, without)


def _surplus(view: Furnace) -> Goods:
    """Return what the player holds beyond the limits of the sales still to come. Below 0, a resource is lacking."""
    surplus = view.player.stock
    for effect in (*view.pending, *(effect for card in unused(view) for effect in view.effects(PLAYER, card))):
        if effect.is_sale:
            surplus -= effect.takes * effect.limit
    return surplus


def _amounts(goods: Goods, of: Goods) -> list[int]:
    """Return the amount in `goods` of each kind that is in `of`."""
    return [getattr(goods, kind) for kind, _ in of.items()]


def _gives_lacking(effect: Effect, surplus: Goods) -> bool:
    return not effect.is_sale and min(_amounts(surplus, effect.gives)) < 0


def _sells_pile(effects: Iterable[Effect], surplus: Goods) -> bool:
    return any(effect.is_sale and max(_amounts(surplus, effect.takes)) > 0 for effect in effects)


def _money(effects: Iterable[Effect], stock: Goods) -> int:
    return sum(effect.gives.money * effect.most_with(stock) for effect in effects if effect.is_sale)


def _extracted(effects: Iterable[Effect]) -> Goods:
    return sum((effect.gives for effect in effects if effect.is_extraction), NOTHING)


def _described(view: Furnace, move: Move, surplus: Goods) -> _Bid:
    value, slot = move.numbers
    lot, disc = view.row[slot - 1], Disc(PLAYER, value)
    card, earned = view.deck[lot.card], resolution.compensation(view, lot.card, disc)
    makes = any(_gives_lacking(effect, surplus) for effect in card.basic)
    sells = view.round >= LATE and _sells_pile(card.effects(True), surplus)
    leader = getattr(resolution.winning_disc(view, lot), "seat", None)
    standing = "loses" if leader == PLAYER else auction.standing(auction.with_disc(view, disc, slot), disc, slot)
    return _Bid(
        move=move,
        grade=stars_of(card),
        feeding_stars=FEEDING_STARS * (makes + sells),
        times=resolution.worth(view, disc) if earned.is_extraction else earned.most_with(view.player.stock),
        is_lacking=_gives_lacking(earned, surplus),
        outbids_automa=leader == AUTOMA and standing != "loses",
        standing=standing,
    )


def _first_that_applies(view: Furnace, bids: list[_Bid], without: str) -> tuple[_Bid, RuleOfThumb]:
    """Return the bid of the first principle that has one. `bids` are in the order that breaks ties."""

    def stars(bid: _Bid) -> int:
        return bid.grade + bid.feeding_stars * (without != FEED.key)

    is_early, is_first = view.round < LATE, not any(disc.seat == PLAYER for lot in view.row for disc in lot.discs)
    most = max((stars(bid) for bid in bids if bid.standing != "loses"), default=0)
    for line, fitting in (
        (OPEN, sorted((bid for bid in bids if is_early and is_first and bid.times), key=stars)),
        (DENY, [bid for bid in bids if is_early and bid.outbids_automa and stars(bid)]),
        (SURE, [bid for bid in bids if bid.standing == "wins" and stars(bid) == most]),
    ):
        if fitting and line.key != without:
            return fitting[0], line
    return max(bids, key=stars if without == PAID.key else lambda bid: (bid.times, bid.is_lacking, stars(bid))), PAID


def _next_card(view: Furnace, without: str) -> Advised:
    firm, left = view.player, unused(view)
    if firm.cards[0] in left:
        needs_coal = not firm.stock.coal and without != COAL.key
        mines = (card for card in left[1:] if needs_coal and _extracted(view.effects(PLAYER, card)).coal)
        return Advised(Move("use", names=(next(mines, firm.cards[0]),)), COAL)
    if left:
        card = left[0] if without == ORDER.key else min(left, key=lambda card: _turn(view, card))
        return Advised(Move("use", names=(card,)), ORDER)
    money = {card: _money(view.effects(PLAYER, card), firm.stock - RERUN_PRICE) for card in firm.cards[1:]}
    best = max(money, key=money.__getitem__)
    return Advised(Move("rerun", names=(best,)) if money[best] else DONE, ORDER)


def _turn(view: Furnace, card: str) -> tuple[bool, bool, int]:
    """Return the key that sorts companies into the order of use."""
    effects, stock, is_short = view.effects(PLAYER, card), view.player.stock, False
    for effect in effects:
        is_short |= not effect.is_extraction and effect.most_with(stock) < effect.limit
        stock += (effect.gives - effect.takes) * effect.limit
    price = max(effect.gives.money for effect in effects)
    return is_short, price > 0, -price


def _conversion(view: Furnace, effect: Effect, without: str) -> Advised:
    stock, surplus = view.player.stock, _surplus(view)
    times = most = effect.most_with(stock)
    if view.phase == "resolution":
        return Advised(Move("convert", (most,)), PAID)
    if view.running == view.player.cards[0] and effect.takes.coal and without != COAL.key:
        times = min(most, max(0, stock.coal - stock.token) // effect.takes.coal)
    for done in range(0 if effect.is_sale or without == ORDER.key else times):
        if not (_gives_lacking(effect, surplus) or min(_amounts(surplus, effect.takes)) > 0):
            return Advised(Move("convert", (done,)), ORDER)
        surplus += effect.gives - effect.takes
    return Advised(Move("convert", (times,)), COAL if times < most else ORDER)


def _upgrade(view: Furnace) -> Move:
    stock, surplus = view.player.stock, _surplus(view)
    sides = {card: view.deck[card].upgraded for card in view.player.upgradable}
    held = {card: min(_amounts(stock, gives)) for card, side in sides.items() if (gives := _extracted(side))}
    if held and view.round < LATE:
        return Move("upgrade", names=(min(held, key=held.__getitem__),))
    money = {card: _money(side, stock) for card, side in sides.items() if _sells_pile(side, surplus)}
    return Move("upgrade", names=(max(money, key=money.__getitem__),)) if money else DONE


CARD = StrategyCard((FEED, *BIDDING, *PRODUCING), advise)
