"""The choices of `bots.seasoned.furnace`, for the kernels. `run.count` is an array to work in."""

from ...jit import inlined, njit
from ...seasoned_numbers import FEEDING_STARS, LATE
from ..discs import COLUMN, first_bit, placements, points, slot_of, winning
from ..firms import affordable, count_effect, count_stock, side, upgradable
from ..layout import AUTOMA, COAL, DUMMY, KINDS, NO_CAPITALIST, NONE, PLAYER, RERUN_PRICE, TOKEN, Struct

_FEED, _OPEN, _DENY, _SURE, _PAID, _COAL, _UPGRADE, _ORDER = range(1, 9)  # as numbered on the card
_RANK = 1 << 20  # above any score, so that one number can sort by a rank first
_NO_PRICE = (0,) * KINDS


@njit(_nrt=False)
def _count_surplus(rules: Struct, game: Struct, count: Struct) -> None:
    player = game.player
    count_stock(player, _NO_PRICE, count)
    for place in range(player.count):
        if not game.used >> place & 1:
            _count_sales(rules.cards[player.cards[place]], 0, side(player, place), count)


@inlined
def _count_sales(card: Struct, first: int, upgraded: int, count: Struct) -> None:
    for index in range(first, card.count[upgraded]):
        if card.effects[index].money:
            count_effect(count, card.effects[index], card.effects[index].limit)


@inlined
def _least(goods: Struct, kinds: Struct) -> int:
    least = _RANK
    for kind in range(KINDS):
        least = min(least, goods[kind] if kinds[kind] else _RANK)
    return least


@njit(_nrt=False)
def _sells_pile(card: Struct, first: int, surplus: Struct) -> bool:
    sells = False
    for index in range(first, card.count[1]):
        for kind in range(KINDS):
            sells |= card.effects[index].money > 0 and card.effects[index].takes[kind] > 0 and surplus[kind] > 0
    return sells


@njit(_nrt=False)
def _money(card: Struct, first: int, upgraded: int, stock: Struct) -> int:
    money = 0
    for index in range(first, card.count[upgraded]):
        money += card.effects[index].money * affordable(stock, card.effects[index], int(card.effects[index].limit))
    return money


@njit(_nrt=False)
def _stars(card: Struct, is_early: bool, run: Struct) -> int:
    makes = False
    for index in range(card.count[0]):
        makes |= _least(run.count, card.effects[index].gives) < 0
    sells = not is_early and _sells_pile(card, 0, run.count)
    return int(card.stars + FEEDING_STARS * (int(makes) + int(sells)) * (run.without != _FEED))


@njit(_nrt=False)
def bid(rules: Struct, game: Struct, legal: int, run: Struct) -> int:
    _count_surplus(rules, game, run.count)
    dummys, its, mine = game.discs[DUMMY], game.discs[AUTOMA], game.discs[PLAYER]
    rivals, capitalist, is_early = dummys | its, game.player.capitalist, game.round + 1 < LATE
    threats = placements(dummys, rivals | mine, NO_CAPITALIST) | placements(its, rivals | mine, game.automa.capitalist)
    led, led_by_automa = winning(mine, rivals, capitalist), winning(its, dummys | mine, game.automa.capitalist)
    opening = denial = sure = paid = 0
    fewest, most, best_pay = _RANK, -1, -1
    while legal:
        disc = legal & -legal
        legal ^= disc
        card, here = rules.cards[game.dealt[game.round, slot_of(disc)]], COLUMN << slot_of(disc)
        stars, times = (
            _stars(card, is_early, run),
            affordable(game.player.stock, card.compensation, points(disc, capitalist)),
        )
        if is_early and not mine and times and stars < fewest and run.without != _OPEN:
            opening, fewest = disc, stars
        if not led & here and winning(mine | disc, rivals, capitalist) & disc:
            if is_early and led_by_automa & here and stars and not denial and run.without != _DENY:
                denial = disc
            if stars > most:
                sure, most = 0, stars
            if stars == most and not sure and not threats & here & -2 * disc and run.without != _SURE:
                sure = disc
        pay = (2 * times + (_least(run.count, card.compensation.gives) < 0)) * _RANK * (run.without != _PAID) + stars
        if pay > best_pay:
            paid, best_pay = disc, pay
    return opening or denial or sure or paid


@njit(_nrt=False)
def conversions(rules: Struct, game: Struct, place: int, index: int, most: int, run: Struct) -> int:
    """Return how often to use an effect of the card in use."""
    player, surplus = game.player, run.count
    card = rules.cards[player.cards[place]]
    effect = card.effects[index]
    if place == 0 and effect.takes[COAL] and run.without != _COAL:
        most = min(most, max(0, player.stock[COAL] - player.stock[TOKEN]) // effect.takes[COAL])
    if effect.money or run.without == _ORDER:
        return most
    _count_surplus(rules, game, surplus)
    _count_sales(card, index + 1, side(player, place), surplus)
    for times in range(most):
        if not (_least(surplus, effect.gives) < 0 or _least(surplus, effect.takes) > 0):
            return times
        count_effect(surplus, effect, 1)
    return most


@njit(_nrt=False)
def upgrade(rules: Struct, game: Struct, run: Struct) -> int:
    player, best, most = game.player, NONE, -1
    if run.without == _UPGRADE:
        return first_bit(upgradable(player))
    _count_surplus(rules, game, run.count)
    for place in range(player.count):
        if upgradable(player) >> place & 1:
            card = rules.cards[player.cards[place]]
            first = int(card.count[0])
            score = _money(card, first, 1, player.stock) if _sells_pile(card, first, run.count) else -1
            for index in range(first, card.count[1]):
                if not card.effects[index].taken and game.round + 1 < LATE:
                    score = max(score, _RANK - _least(player.stock, card.effects[index].gives))
            if score > most:
                best, most = place, score
    return best


@njit(_nrt=False)
def next_card(rules: Struct, game: Struct, unused: int, run: Struct) -> int:
    player, count = game.player, run.count
    best, earliest = 0, 9 * _RANK
    for place in range(1, player.count):
        if not unused >> place & 1:
            continue
        card, is_short, price, digs_coal = rules.cards[player.cards[place]], False, 0, False
        count_stock(player, _NO_PRICE, count)
        for index in range(card.count[side(player, place)]):
            effect = card.effects[index]
            is_short |= affordable(count, effect, int(effect.limit)) < effect.limit
            count_effect(count, effect, effect.limit)
            price, digs_coal = max(price, effect.money), digs_coal or (not effect.taken and effect.gives[COAL] > 0)
        if unused & 1 and digs_coal and not player.stock[COAL] and run.without != _COAL:
            return place
        when = ((2 * is_short + (price > 0)) * _RANK - price) * (run.without != _ORDER)
        if not unused & 1 and when < earliest:
            best, earliest = place, when
    return best


@njit(_nrt=False)
def rerun(rules: Struct, game: Struct, count: Struct) -> int:
    player, best, most = game.player, NONE, 0
    count_stock(player, RERUN_PRICE, count)
    for place in range(1, player.count):
        money = _money(rules.cards[player.cards[place]], 0, side(player, place), count)
        if money > most:
            best, most = place, money
    return best
