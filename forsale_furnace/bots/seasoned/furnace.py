"""The strategy card of Furnace: its lines, then the functions that play them. `seasoned_numbers.py` has its tables."""

from collections.abc import Iterable

from ...kernels.seasoned_numbers import A_PIECE, DISCS, points_of
from ...rules.event import Goods
from ...rules.furnace import auction, resolution
from ...rules.furnace.cards import Effect
from ...rules.furnace.pieces import AUTOMA, PLAYER, ROUNDS, Disc
from ...rules.furnace.production import DONE, RERUN_PRICE, unused, upgrade_counts_now, upgrade_price
from ...rules.furnace.state import Furnace
from ...rules.move import Move
from .card import Advised, RuleOfThumb, StrategyCard

COUNT = RuleOfThumb(
    "count",
    "Count",
    "For each resource, take what you hold. Add what your unused effects will extract this round, and take off what "
    "your unused sales need at full limit. Below 0, you lack it.",
)
SPARE = RuleOfThumb(
    "spare",
    "Spare",
    "Now make your unused trades in your head, oldest card first, each while it is wanted, your count can pay and "
    "its limit allows. What is left is your spare.",
)
WANTED = RuleOfThumb(
    "wanted",
    "Wanted trades",
    "A trade turns resources into others. It is wanted if you lack its output, or if your count can pay for it and "
    "shows less output than input.",
)
FIT = RuleOfThumb(
    "fit",
    "Fit",
    f"How well an effect suits your spare, up to its limit. Sale: the money that you could make. Trade: {A_PIECE} for "
    f"each time that you could pay. Extraction: {A_PIECE} for each lacking piece that it gives.",
)
WORTH = RuleOfThumb(
    "worth",
    "Price the row",
    "Once a round, note each company's worth: both its “You” numbers, plus the fit of both its sides.",
)
BID = RuleOfThumb(
    "bid",
    "Place the disc that scores most",
    "A disc that would be on top scores the company's worth, plus both its “Automa” numbers if it takes the lead "
    "from the automa. A disc that would lose scores the compensation's number times the disc; for a trade, only as "
    "many times as your spare pays. Either way, add the number from the disc table. Of equal bids, take the lowest "
    "disc, then the leftmost card.",
)
COMPENSATION = RuleOfThumb("compensation", "Take all compensation", "Make a compensation's trade as often as you can.")
COAL = RuleOfThumb(
    "coal",
    "Coal, then the start-up",
    "Until you hold more coal than tokens, use a company that extracts coal, if you have one: an upgraded one first, "
    "or else the lowest Upgrade number this round. Then use the start-up, keeping back a coal for each token, its "
    "new one too.",
)
UPGRADE = RuleOfThumb(
    "upgrade",
    "Upgrade what fits",
    "Set an upgrade's cost aside and find your spare. Score each upgraded side: this round's Upgrade number plus its "
    "fit. Upgrade the best, if above 0, and repeat. In round 4 leave out companies that you have used.",
)
ORDER = RuleOfThumb(
    "order",
    "Extract, trade, sell",
    "Each time, use the first of these that you have: a company that only extracts; one that you can run in full, "
    "counting its own gains; any other. Within each, those with no sale come first, then the most money for a single "
    "sale. In production, a tie goes to the oldest card.",
)
CONVERT = RuleOfThumb(
    "convert",
    "Sell all, trade what is wanted",
    "Sell as often as you can. Trade one at a time, while it is wanted.",
)
CAPITALISTS = {
    line.key: line
    for line in (
        RuleOfThumb(
            "rerun",
            "Rerun",
            "At the end, set 2 coal aside and imagine each company run as far as you can. Score its money and, "
            f"before round 4, +{A_PIECE} a piece gained and −{A_PIECE} a piece used. Rerun the best as usual, if over "
            f"{A_PIECE}.",
        ),
        RuleOfThumb(
            "bonus",
            "Bonus",
            "A losing disc counts 1 higher, but not in the disc table.",
        ),
        RuleOfThumb(
            "unbound", "Unbound", "On a company that you lead already, or in a tie, score a disc as one that loses."
        ),
        RuleOfThumb("extra-disc", "Extra disc", "Score your second 2 as you do the first."),
        RuleOfThumb("iron-upgrade", "Iron upgrade", "With no token left, go on upgrading with iron, by the same rule."),
    )
}
COUNTING, BIDDING, PRODUCING = (COUNT, WANTED, SPARE, FIT), (WORTH, BID, COMPENSATION), (COAL, UPGRADE, ORDER, CONVERT)


def advise(view: Furnace, without: str = "") -> Advised:
    """Return the card's move and the line that calls for it. `without` is the key of a line to leave out."""
    advised = _advised(view)
    return advised._replace(move=view.legal_moves()[0]) if advised.line.key == without else advised


def _advised(view: Furnace) -> Advised:
    if view.awaits == "bid":
        return Advised(best_bid(view, view.legal_moves()), BID)
    if view.awaits == "convert":
        return _conversion(view)
    if view.awaits == "upgrade":
        return Advised(_best("upgrade", _upgrades(view), 0), UPGRADE)
    if view.player.cards[0] not in view.used:
        return Advised(Move("use", names=(_coal_first(view),)), COAL)
    if unused(view):
        return Advised(Move("use", names=(min(unused(view), key=lambda card: _place(view, card)),)), ORDER)
    incomes = {card: _rerun_income(view, card) for card in view.player.cards[1:]}
    return Advised(_best("rerun", incomes, A_PIECE), CAPITALISTS["rerun"])


def best_bid(view: Furnace, bids: Iterable[Move]) -> Move:
    spare = _spare(view, view.player.stock)
    return max(bids, key=lambda bid: _score(view, spare, *bid.numbers))


def _best(verb: str, scores: dict[str, int], above: int) -> Move:
    best = max(scores, key=scores.__getitem__, default=None)
    return Move(verb, names=(best,)) if best and scores[best] > above else DONE


def _to_come(view: Furnace) -> list[Effect]:
    return [*view.pending, *(effect for card in unused(view) for effect in view.effects(PLAYER, card))]


def _paid_for(effect: Effect, goods: Goods) -> int:
    return 1 if effect.is_extraction else max(0, effect.most_with(goods))


def _after(goods: Goods, effect: Effect, times: int = 1) -> Goods:
    return goods + (effect.gives - effect.takes) * times


def _count(view: Furnace, stock: Goods) -> Goods:
    for effect in _to_come(view):
        if effect.is_extraction or effect.is_sale:
            stock = _after(stock, effect, effect.limit)
    return stock


def _wanted(trade: Effect, count: Goods, most: int) -> int:
    for times in range(most):
        given, taken = (min(getattr(count, kind) for kind, _ in side.items()) for side in (trade.gives, trade.takes))
        if not (given < 0 or (_paid_for(trade, count) and given < taken)):
            return times
        count = _after(count, trade)
    return most


def _spare(view: Furnace, stock: Goods) -> Goods:
    count = _count(view, stock)
    for effect in _to_come(view):
        if not (effect.is_extraction or effect.is_sale):
            count = _after(count, effect, _wanted(effect, count, _paid_for(effect, count)))
    return count


def _fit(effects: Iterable[Effect], spare: Goods) -> int:
    def fit(effect: Effect) -> int:
        if effect.is_extraction:
            return A_PIECE * sum(max(0, min(amount, -getattr(spare, kind))) for kind, amount in effect.gives.items())
        return (effect.gives.money or A_PIECE) * _paid_for(effect, spare)

    return sum(map(fit, effects))


def _score(view: Furnace, spare: Goods, value: int, slot: int) -> int:
    lot, disc = view.row[slot - 1], Disc(PLAYER, value)
    card, top = view.deck[lot.card], resolution.winning_disc(view, lot)
    points, leader = points_of(card), top and top.seat
    standing = "loses" if leader == PLAYER else auction.standing(auction.with_disc(view, disc, slot), disc, slot)
    if standing == "loses":
        earned = resolution.compensation(view, lot.card, disc)
        times = resolution.worth(view, disc) if earned.is_extraction else _paid_for(earned, spare)
        score = points.compensation[view.round - 1] * times
    else:
        score = points.to_you + _fit(card.effects(True), spare) + points.to_automa * (leader == AUTOMA)
    return score + DISCS[standing][value - 1]


def _conversion(view: Furnace) -> Advised:
    assert view.offer
    effect, stock = view.offer.effect, view.player.stock
    most = effect.most_with(stock)
    if view.phase == "resolution":
        return Advised(Move("convert", (most,)), COMPENSATION)
    allowed = _paid_for(effect, stock - Goods(coal=stock.token)) if view.running == view.player.cards[0] else most
    times = allowed if effect.is_sale else _wanted(effect, _count(view, stock), allowed)
    return Advised(Move("convert", (times,)), COAL if allowed < most else CONVERT)


def _coal_first(view: Furnace) -> str:
    def digs_coal(card: str) -> bool:
        return any(effect.is_extraction and effect.gives.coal for effect in view.effects(PLAYER, card))

    def loss(card: str) -> tuple[int, int]:
        return (0, 0) if card in firm.upgraded else (1, points_of(view.deck[card]).upgrade[view.round - 1])

    firm = view.player
    mines = filter(digs_coal, unused(view)[1:]) if firm.stock.coal <= firm.stock.token else ()
    return min(mines, key=loss, default=firm.cards[0])


def _upgrades(view: Furnace) -> dict[str, int]:
    spare = _spare(view, view.player.stock - upgrade_price(view))
    return {
        card: points_of(view.deck[card]).upgrade[view.round - 1] + _fit(view.deck[card].upgraded, spare)
        for card in view.player.upgradable
        if view.round < ROUNDS or upgrade_counts_now(view, card)
    }


def _place(view: Furnace, card: str) -> tuple[int, bool, int]:
    effects, stock, stage = view.effects(PLAYER, card), view.player.stock, 0
    for effect in effects:
        if not effect.is_extraction:
            stage = max(stage, 1 + (_paid_for(effect, stock) < effect.limit))
        stock = _after(stock, effect, effect.limit)
    price = max(effect.gives.money for effect in effects)
    return stage, price > 0, -price


def _rerun_income(view: Furnace, card: str) -> int:
    stock = before = view.player.stock - RERUN_PRICE
    for effect in view.effects(PLAYER, card):
        stock = _after(stock, effect, _paid_for(effect, stock))
    gain = stock - before
    return gain.money + A_PIECE * gain.resources * (view.round < ROUNDS)


CARD = StrategyCard((*COUNTING, *BIDDING, *PRODUCING, *CAPITALISTS.values()), advise)
