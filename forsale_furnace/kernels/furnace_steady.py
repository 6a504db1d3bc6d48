"""The choices of `bots.steady_furnace`, for the kernels. A set of the player's cards is a bit for each place."""

from __future__ import annotations

from ..furnace.pieces import ROUNDS
from .furnace_discs import beaten, count_bits, first_bit, inlined, slot_of, value_of
from .furnace_firm import affordable, side, upgradable
from .furnace_layout import COAL, KINDS, NONE, TOKEN, Record
from .jit import njit

PRICES, MONEY_PRICE = (1, 2, 4, 4), 2
LOWEST_TO_WIN = 3
RERUN_ABOVE = 2
_RANK = 1 << 32  # above any profit, so that one number can sort by a rank first


@inlined
def _gain(effect: Record) -> int:
    gain = MONEY_PRICE * effect.money
    for kind in range(KINDS):
        gain += PRICES[kind] * (effect.gives[kind] - effect.takes[kind])
    return int(max(0, gain) * effect.limit)


@inlined
def _profit(card: Record, first: int, end: int) -> int:
    profit = 0
    for index in range(first, end):
        profit += _gain(card.effects[index])
    return profit


@njit(_nrt=False)
def bid(rules: Record, game: Record, legal: int, everyone: int) -> int:
    best, best_appeal = 0, NONE
    while legal:
        disc = legal & -legal
        legal ^= disc
        card = rules.cards[game.dealt[game.round, slot_of(disc)]]
        leads = not disc & (everyone | beaten(everyone))
        rank = 2 * value_of(disc) + (leads == (value_of(disc) >= LOWEST_TO_WIN))
        appeal = rank * _RANK + (_profit(card, 0, card.count[1]) if leads else _gain(card.compensation))
        if appeal > best_appeal:
            best, best_appeal = disc, appeal
    return best


@inlined
def _worth_upgrading(game: Record) -> int:
    return int(upgradable(game.player) & ~(game.used if game.round == ROUNDS - 1 else 0))


@njit(_nrt=False)
def upgrade(rules: Record, game: Record) -> int:
    best, best_appeal = NONE, NONE
    places = _worth_upgrading(game)
    while places:
        place = first_bit(places)
        places &= places - 1
        card = rules.cards[game.player.cards[place]]
        appeal = _profit(card, card.count[0], card.count[1]) * (ROUNDS - game.round - (game.used >> place & 1))
        if appeal > best_appeal:
            best, best_appeal = place, appeal
    return best


@njit(_nrt=False)
def next_card(rules: Record, game: Record, unused: int) -> int:
    player = game.player
    needs_coal = unused & 1 and not player.stock[COAL]
    if unused & 1 and not needs_coal:
        return 0
    best, earliest = NONE, 9 * _RANK
    while unused:
        place = first_bit(unused)
        unused &= unused - 1
        card = rules.cards[player.cards[place]]
        count, stage, digs_coal = card.count[side(player, place)], 2, False
        for index in range(count):
            effect = card.effects[index]
            stage = max(stage, 4 if effect.money else 3 if effect.taken else 2)
            digs_coal |= not effect.taken and effect.gives[COAL] > 0
        if place == 0:
            when = _RANK
        elif needs_coal and digs_coal:
            when = _profit(card, card.count[0], card.count[1])
        else:
            when = stage * _RANK - _profit(card, 0, count)
        if when < earliest:
            best, earliest = place, when
    return best


@njit(_nrt=False)
def conversions(rules: Record, game: Record, effect: Record, most: int, on_startup: bool) -> int:
    stock = game.player.stock
    if on_startup:
        upgrades = min(count_bits(_worth_upgrading(game)), stock[COAL], stock[TOKEN])
        for kind in COAL, TOKEN:
            if effect.takes[kind]:
                most = min(most, (stock[kind] - upgrades) // effect.takes[kind])
    if effect.money:
        return most
    enough = 0
    for kind in range(KINDS):
        if effect.gives[kind]:
            enough = max(enough, -((stock[kind] - _demand(rules, game.player, kind)) // effect.gives[kind]))
    return min(most, enough)


@inlined
def _demand(rules: Record, player: Record, kind: int) -> int:
    demand = count_bits(upgradable(player)) if kind in (COAL, TOKEN) else 0
    for place in range(player.count):
        card = rules.cards[player.cards[place]]
        for index in range(card.count[side(player, place)]):
            if card.effects[index].money:
                demand += card.effects[index].takes[kind] * card.effects[index].limit
    return int(demand)


@njit(_nrt=False)
def rerun(rules: Record, player: Record, stock: Record) -> int:
    """`stock` is room to work in."""
    best, most = NONE, RERUN_ABOVE
    for place in range(1, player.count):
        card, income = rules.cards[player.cards[place]], 0
        for kind in range(KINDS):
            stock[kind] = player.stock[kind] - 2 * (kind == COAL)
        for index in range(card.count[side(player, place)]):
            effect = card.effects[index]
            if effect.money or not effect.taken:
                number = affordable(stock, effect, effect.limit)
                income += effect.money * number
                for kind in range(KINDS):
                    stock[kind] += (effect.gives[kind] - effect.takes[kind]) * number
        if income > most:
            best, most = place, income
    return best
