"""The choices of `steady`, for the kernels. A set of the player's cards is a bit for each place."""

from ....rules.event import RESOURCES
from ....rules.furnace.pieces import ROUNDS
from ...jit import inlined, njit
from ...steady_numbers import LOWEST_TO_WIN, PRICES, RERUN_ABOVE
from ..discs import first_bit, slot_of, value_of, would_lead
from ..firms import affordable, count_effect, count_stock, side, upgradable
from ..layout import COAL, KINDS, NONE, RERUN_PRICE, TOKEN, UPGRADE_PRICE, Struct

_PRICES, _MONEY_PRICE = tuple(PRICES[kind] for kind in RESOURCES), PRICES["money"]
_RANK = 1 << 32  # above any profit, so that one number can sort by a rank first


@inlined
def _gain(effect: Struct) -> int:
    gain = _MONEY_PRICE * effect.money
    for kind in range(KINDS):
        gain += _PRICES[kind] * (effect.gives[kind] - effect.takes[kind])
    return int(max(0, gain) * effect.limit)


@inlined
def _profit(card: Struct, first: int, end: int) -> int:
    profit = 0
    for index in range(first, end):
        profit += _gain(card.effects[index])
    return profit


@njit(_nrt=False)
def bid(rules: Struct, game: Struct, legal: int) -> int:
    best, best_appeal = 0, NONE
    while legal:
        disc = legal & -legal
        legal ^= disc
        card = rules.cards[game.dealt[game.round, slot_of(disc)]]
        leads = would_lead(game, disc)
        rank = 2 * value_of(disc) + (leads == (value_of(disc) >= LOWEST_TO_WIN))
        appeal = rank * _RANK + (_profit(card, 0, card.count[1]) if leads else _gain(card.compensation))
        if appeal > best_appeal:
            best, best_appeal = disc, appeal
    return best


@njit(_nrt=False)
def _count_surplus(rules: Struct, player: Struct, unused: int, surplus: Struct) -> None:
    """Put in `surplus` the stock and the extractions of the `unused` cards, less what all sales take."""
    for kind in range(KINDS):
        surplus[kind] = player.stock[kind]
    for place in range(player.count):
        card = rules.cards[player.cards[place]]
        for index in range(card.count[side(player, place)]):
            effect = card.effects[index]
            sold, extracted = effect.limit if effect.money else 0, 0 if effect.taken else unused >> place & 1
            for kind in range(KINDS):
                surplus[kind] += effect.gives[kind] * extracted - effect.takes[kind] * sold


@njit(_nrt=False)
def upgrade(rules: Struct, game: Struct, surplus: Struct) -> tuple[int, int]:
    """Return the best company to upgrade, and how many are worth it. `surplus` is an array to work in."""
    best, most, worthy = NONE, 0, 0
    places = upgradable(game.player)
    _count_surplus(rules, game.player, ~game.used, surplus)
    while places:
        place = first_bit(places)
        places &= places - 1
        card, gain = rules.cards[game.player.cards[place]], 0
        for index in range(card.count[0], card.count[1]):
            effect = card.effects[index]
            for kind in range(KINDS):
                gain += _PRICES[kind] * max(0, min(effect.gives[kind] * effect.limit, -surplus[kind]))
            gain += effect.money * affordable(surplus, effect, effect.limit)
        gain *= ROUNDS - game.round - (game.used >> place & 1)
        worthy += gain > 0
        if gain > most:
            best, most = place, gain
    return best, worthy


@njit(_nrt=False)
def next_card(rules: Struct, game: Struct, unused: int) -> int:
    player = game.player
    needs_coal = unused & 1 and not player.stock[COAL]
    if unused & 1 and not needs_coal:
        return 0
    best, earliest = NONE, 9 * _RANK
    while unused:
        place = first_bit(unused)
        unused &= unused - 1
        card = rules.cards[player.cards[place]]
        count, stage, digs_coal, is_short = card.count[side(player, place)], 2, False, False
        for index in range(count):
            effect = card.effects[index]
            stage = max(stage, 4 if effect.money else 3 if effect.taken else 2)
            is_short |= affordable(player.stock, effect, effect.limit) < effect.limit
            digs_coal |= not effect.taken and effect.gives[COAL] > 0
        if place == 0:
            when = _RANK
        elif needs_coal and digs_coal:
            when = _profit(card, card.count[0], card.count[1])
        else:
            when = (stage + 2 * is_short) * _RANK - _profit(card, 0, count)
        if when < earliest:
            best, earliest = place, when
    return best


@njit(_nrt=False)
def conversions(rules: Struct, game: Struct, effect: Struct, most: int, on_startup: bool, surplus: Struct) -> int:
    stock = game.player.stock
    if on_startup:
        worthy = upgrade(rules, game, surplus)[1]
        upgrades = min(worthy, stock[COAL] // UPGRADE_PRICE[COAL], stock[TOKEN] // UPGRADE_PRICE[TOKEN])
        for kind in COAL, TOKEN:
            if effect.takes[kind]:
                most = min(most, (stock[kind] - upgrades * UPGRADE_PRICE[kind]) // effect.takes[kind])
    if effect.money:
        return most
    enough = 0
    _count_surplus(rules, game.player, 0, surplus)
    for kind in range(KINDS):
        if effect.gives[kind]:
            enough = max(enough, -(surplus[kind] // effect.gives[kind]))
    return min(most, enough)


@njit(_nrt=False)
def rerun(rules: Struct, player: Struct, stock: Struct) -> int:
    """Return the company to run again, or NONE. `stock` is an array to work in."""
    best, most = NONE, RERUN_ABOVE
    for place in range(1, player.count):
        card, income = rules.cards[player.cards[place]], 0
        count_stock(player, RERUN_PRICE, stock)
        for index in range(card.count[side(player, place)]):
            effect = card.effects[index]
            if effect.money or not effect.taken:
                number = affordable(stock, effect, effect.limit)
                income += effect.money * number
                count_effect(stock, effect, number)
        if income > most:
            best, most = place, income
    return best
