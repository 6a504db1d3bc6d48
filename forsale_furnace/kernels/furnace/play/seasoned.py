"""The choices of `bots.seasoned.furnace`, for the kernels. `count` is an array for the strategy card's count."""

from ....rules.furnace.pieces import ROUNDS
from ...jit import inlined, njit
from ...seasoned_numbers import A_PIECE
from ..discs import COLUMN, placements, points, slot_of, value_of, winning
from ..firms import affordable, count_effect, count_stock, side, upgradable
from ..layout import AUTOMA, COAL, DUMMY, KINDS, NO_CAPITALIST, NONE, PLAYER, RERUN_PRICE, TOKEN, Struct

_WINS, _LEADS, _LOSES = range(3)
_RANK = 1 << 20  # above any score, so that one number can sort by a rank first
_NO_PRICE = (0,) * KINDS


@inlined
def _count_unless_trade(effect: Struct, count: Struct) -> None:
    count_effect(count, effect, effect.limit if effect.money or not effect.taken else 0)


@njit(_nrt=False)
def _count_wanted_trades(trade: Struct, count: Struct, most: int) -> int:
    """Make a trade on the count while it brings what is scarcer, up to `most` times. Return how often."""
    for times in range(most):
        given = taken = _RANK
        for kind in range(KINDS):
            given = min(given, count[kind] if trade.gives[kind] else _RANK)
            taken = min(taken, count[kind] if trade.takes[kind] else _RANK)
        if not (given < 0 or (affordable(count, trade, 1) and given < taken)):
            return times
        count_effect(count, trade, 1)
    return most


@njit(_nrt=False)
def _count_production(rules: Struct, game: Struct, price: tuple[int, ...], with_trades: bool, count: Struct) -> None:
    """Count the resources that would be left, or lacking, if every unused card ran in full after paying `price`."""
    player = game.player
    count_stock(player, price, count)
    for trading in range(1 + with_trades):
        for place in range(player.count):
            card = rules.cards[player.cards[place]]
            for index in range(0 if game.used >> place & 1 else card.count[side(player, place)]):
                effect = card.effects[index]
                if not trading:
                    _count_unless_trade(effect, count)
                elif effect.taken and not effect.money:
                    _count_wanted_trades(effect, count, affordable(count, effect, int(effect.limit)))


@njit(_nrt=False)
def _fit(card: Struct, first: int, count: Struct) -> int:
    """Return the points for how well a card's effects, from `first` on, suit the count."""
    fit = 0
    for index in range(first, card.count[1]):
        effect = card.effects[index]
        if effect.taken:
            fit += (effect.money or A_PIECE) * affordable(count, effect, int(effect.limit))
        else:
            for kind in range(KINDS):
                fit += A_PIECE * max(0, min(effect.gives[kind], -count[kind]))
    return fit


@njit(_nrt=False)
def bid(rules: Struct, game: Struct, legal: int, count: Struct) -> int:
    _count_production(rules, game, _NO_PRICE, True, count)
    dummys, its, mine = game.discs[DUMMY], game.discs[AUTOMA], game.discs[PLAYER]
    rivals, capitalist = dummys | its, game.player.capitalist
    threats = placements(dummys, rivals | mine, NO_CAPITALIST) | placements(its, rivals | mine, game.automa.capitalist)
    led, led_by_automa = winning(mine, rivals, capitalist), winning(its, dummys | mine, game.automa.capitalist)
    best, most = 0, -_RANK
    while legal:
        disc = legal & -legal
        legal ^= disc
        card, here = rules.cards[game.dealt[game.round, slot_of(disc)]], COLUMN << slot_of(disc)
        if led & here or not winning(mine | disc, rivals, capitalist) & disc:
            standing = _LOSES
            score = card.if_beaten[game.round] * affordable(count, card.compensation, points(disc, capitalist))
        else:
            standing = _LEADS if threats & here & -2 * disc else _WINS
            score = card.to_you + _fit(card, 0, count) + (card.to_automa if led_by_automa & here else 0)
        score += rules.disc_points[standing, value_of(disc) - 1]
        if score > most:
            best, most = disc, score
    return best


@njit(_nrt=False)
def conversions(rules: Struct, game: Struct, place: int, index: int, most: int, count: Struct) -> int:
    """Return how often to use an effect of the card in use."""
    player = game.player
    card = rules.cards[player.cards[place]]
    effect = card.effects[index]
    if place == 0 and effect.takes[COAL]:
        most = min(most, max(0, player.stock[COAL] - player.stock[TOKEN]) // effect.takes[COAL])
    if effect.money:
        return most
    _count_production(rules, game, _NO_PRICE, False, count)
    for later in range(index + 1, card.count[side(player, place)]):
        _count_unless_trade(card.effects[later], count)
    return _count_wanted_trades(effect, count, most)


@njit(_nrt=False)
def upgrade(rules: Struct, game: Struct, price: tuple[int, ...], count: Struct) -> int:
    _count_production(rules, game, price, True, count)
    places = upgradable(game.player) & ~(game.used if game.round == ROUNDS - 1 else 0)
    best, most = NONE, 0
    for place in range(game.player.count):
        if places >> place & 1:
            card = rules.cards[game.player.cards[place]]
            score = card.to_upgrade[game.round] + _fit(card, int(card.count[0]), count)
            if score > most:
                best, most = place, score
    return best


@njit(_nrt=False)
def next_card(rules: Struct, game: Struct, unused: int, count: Struct) -> int:
    player = game.player
    best, earliest = 0, 9 * _RANK
    for place in range(1, player.count):
        if not unused >> place & 1:
            continue
        card, stage, price, digs_coal = rules.cards[player.cards[place]], 0, 0, False
        count_stock(player, _NO_PRICE, count)
        for index in range(card.count[side(player, place)]):
            effect = card.effects[index]
            if effect.taken:
                stage = max(stage, 1 + (affordable(count, effect, int(effect.limit)) < effect.limit))
            count_effect(count, effect, effect.limit)
            price, digs_coal = max(price, effect.money), digs_coal or (not effect.taken and effect.gives[COAL] > 0)
        if not unused & 1:
            when = (2 * stage + (price > 0)) * _RANK - price
        elif digs_coal and player.stock[COAL] <= player.stock[TOKEN]:
            when = -_RANK if side(player, place) else card.to_upgrade[game.round]
        else:
            continue
        if when < earliest:
            best, earliest = place, when
    return best


@njit(_nrt=False)
def rerun(rules: Struct, game: Struct, count: Struct) -> int:
    player, a_piece = game.player, A_PIECE * (game.round < ROUNDS - 1)
    best, most = NONE, A_PIECE
    for place in range(1, player.count):
        card, income = rules.cards[player.cards[place]], 0
        count_stock(player, RERUN_PRICE, count)
        for index in range(card.count[side(player, place)]):
            effect = card.effects[index]
            times = affordable(count, effect, int(effect.limit))
            income += (effect.money + a_piece * (effect.given - effect.taken)) * times
            count_effect(count, effect, times)
        if income > most:
            best, most = place, income
    return best
