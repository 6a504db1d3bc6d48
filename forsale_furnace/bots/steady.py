"""`steady`: rules of thumb that a person can follow at the table. It never uses chance.

In Furnace solo:

* Bid from the highest disc down. A 3 or a 4 goes on the best company where it leads; a 1 or a 2 goes for the best
  compensation where it is already beaten.
* Use the start-up first, once you hold a coal. Upgrade the companies whose new side sells your surplus or makes what
  your sales lack, best first.
* Then use the companies that only extract, then those that you can pay for in full, then the rest; trades before sales.
* Sell all you can, but keep back on the start-up what the upgrades cost. Trade only for what your sales lack.
* Rerun last, on the company that would bring in most, if that is more than 2 money.

"Best" is by one price list. Ties go to the leftmost card in the row, or to the card won first.
"""

import random
from collections.abc import Callable, Iterable

from ..kernels import steady_numbers as tuned
from ..rules.event import NOTHING, Goods
from ..rules.forsale.auction import PASS, Auction
from ..rules.forsale.solo import Solo
from ..rules.furnace.cards import Effect
from ..rules.furnace.pieces import PLAYER, ROUNDS
from ..rules.furnace.production import RERUN_PRICE, UPGRADE_PRICE, unused, upgrade_counts_now
from ..rules.furnace.state import Furnace
from ..rules.games import BASE, DUEL, FURNACE, SOLO, ByGame
from ..rules.move import Move


def solo(view: Solo, rng: random.Random) -> Move:
    return _buy(view) if view.phase == "buying" else _sell_to_dummy(view)


def duel(view: Auction, rng: random.Random) -> Move:
    return _bid(view) if view.phase == "buying" else _sell(view, tuned.DUEL_WIDE_GAP)


def base(view: Auction, rng: random.Random) -> Move:
    return _bid(view) if view.phase == "buying" else _sell(view, tuned.BASE_WIDE_GAP)


def _buy(view: Solo) -> Move:
    """Score each choice as your card less the dummy's, less 8 a coin. Take the best, and of equals the cheapest."""
    low, middle, high = view.properties
    leads = {"low": low - high, "middle": middle - high, "high": high - middle}
    affordable = [choice for choice in leads if view.price(choice) <= view.holding(PLAYER).coins]
    return Move(max(affordable, key=lambda choice: leads[choice] - tuned.POINTS_PER_COIN * view.price(choice)))


def _sell_to_dummy(view: Solo) -> Move:
    """Play the highest card for a cheque that stands out, a middling one to dodge a bad cheque, else the lowest."""
    worst, second, best = view.cheques
    hand = view.holding(PLAYER).hand
    if best - second >= tuned.WORTH_WINNING:
        return Move("play", (hand[-1],))
    return Move("play", (hand[len(hand) // 2 if second - worst >= tuned.WORTH_AVOIDING else 0],))


def _bid(view: Auction) -> Move:
    """Raise by 1 while the bid stays within a third of the gap between the highest and lowest properties left."""
    bid = view.highest_bid + 1
    limit = min((view.properties[-1] - view.properties[0]) // tuned.BID_SHARE, view.holding(view.turn).coins)
    return Move("bid", (bid,)) if bid <= limit else PASS


def _sell(view: Auction, wide: int) -> Move:
    """Play a higher card, the wider the gap between the best and worst cheques."""
    hand, gap = view.holding(view.turn).hand, view.cheques[-1] - view.cheques[0]
    return Move("play", (hand[min(len(hand) - 1, gap * len(hand) // wide)],))


def profit(effects: Iterable[Effect]) -> int:
    """Return what effects make by the price list, each used to its limit unless it loses."""

    def price(goods: Goods) -> int:
        return sum(tuned.PRICES[kind] * amount for kind, amount in goods.items())

    return sum(max(0, price(effect.gives) - price(effect.takes)) * effect.limit for effect in effects)


def furnace(view: Furnace, rng: random.Random) -> Move:
    if view.awaits == "bid":
        return max(view.legal_moves(), key=lambda bid: _appeal(view, *bid.numbers))
    if view.awaits == "convert":
        return Move("convert", (_conversions(view),))
    if view.awaits == "upgrade":
        gains = _upgrades(view)
        verb, card = "upgrade", max(gains, key=lambda c: gains[c], default=None)
    elif unused(view):
        verb, card = "use", min(unused(view), key=lambda c: _place_in_order(view, c))
    else:
        paying = [c for c in view.player.cards[1:] if _rerun_income(view, c) > tuned.RERUN_ABOVE]
        verb, card = "rerun", max(paying, key=lambda c: _rerun_income(view, c), default=None)
    return Move(verb, names=(card,)) if card else Move("done")


def _appeal(view: Furnace, disc: int, slot: int) -> tuple[int, bool, int]:
    lot = view.row[slot - 1]
    card = view.deck[lot.card]
    assert card.compensation
    leads = all(there.value < disc for there in lot.discs)
    return disc, leads == (disc >= tuned.LOWEST_TO_WIN), profit(card.effects(True) if leads else [card.compensation])


def _sales_take(view: Furnace) -> Goods:
    """Return what the player's sales take in one production, each to its limit."""
    sales = [effect for card in view.player.cards for effect in view.effects(PLAYER, card) if effect.is_sale]
    return sum((sale.takes * sale.limit for sale in sales), NOTHING)


def _upgrades(view: Furnace) -> dict[str, int]:
    """Return the companies worth upgrading, with what each would add over the productions left."""
    coming = [effect.gives for card in unused(view) for effect in view.effects(PLAYER, card) if effect.is_extraction]
    surplus = sum(coming, view.player.stock) - _sales_take(view)

    def adds(effect: Effect) -> int:
        if effect.is_sale:
            return effect.gives.money * max(0, effect.most_with(surplus))
        made = (effect.gives * effect.limit).items()
        return sum(tuned.PRICES[kind] * max(0, min(amount, -getattr(surplus, kind))) for kind, amount in made)

    gains = {
        card: sum(map(adds, view.deck[card].upgraded)) * (ROUNDS - view.round + upgrade_counts_now(view, card))
        for card in view.player.upgradable
    }
    return {card: gain for card, gain in gains.items() if gain}


def _place_in_order(view: Furnace, card: str) -> tuple[int, int]:
    effects = view.effects(PLAYER, card)
    if view.deck[card].is_startup:
        return 1, 0
    needs_coal = view.player.cards[0] not in view.used and not view.player.stock.coal
    if needs_coal and any(effect.is_extraction and effect.gives.coal for effect in effects):
        return 0, profit(view.deck[card].upgraded)  # once used, it misses this round's upgrade
    stage = max((4 if effect.is_sale else 2 if effect.is_extraction else 3 for effect in effects), default=2)
    is_short = any(effect.takes and view.player.stock.pays_for(effect.takes) < effect.limit for effect in effects)
    return stage + 2 * is_short, -profit(effects)


def _conversions(view: Furnace) -> int:
    assert view.offer
    effect, stock = view.offer.effect, view.player.stock
    if view.running == view.player.cards[0]:
        upgrades = min(len(_upgrades(view)), stock.pays_for(UPGRADE_PRICE))
        stock -= UPGRADE_PRICE * upgrades
    most = effect.most_with(stock)
    if effect.is_sale:
        return most
    short = _sales_take(view) - view.player.stock
    enough = max((-(-getattr(short, kind) // amount) for kind, amount in effect.gives.items()), default=0)
    return max(0, min(most, enough))


def _rerun_income(view: Furnace, card: str) -> int:
    stock = view.player.stock - RERUN_PRICE
    for effect in view.effects(PLAYER, card):
        if effect.is_extraction:
            stock += effect.gives
        elif effect.is_sale:
            stock += (effect.gives - effect.takes) * effect.most_with(stock)
    return stock.money - view.player.stock.money


POLICIES: ByGame[Callable[..., Move]] = ByGame("steady bot", {SOLO: solo, DUEL: duel, BASE: base, FURNACE: furnace})
