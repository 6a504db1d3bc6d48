"""What changes a firm in the kernels: trades, new companies, and the whole of the automa's production."""

from ..jit import inlined, njit
from . import layout
from .discs import count_bits, first_bit, points, slot_of
from .journal import AUTOMAS, enter, is_kept
from .layout import GAINED, KINDS, MIXED, MONEY, NONE, PAID, Struct


@inlined
def book(firm: Struct, step: int, goods: int, paid: int, gained: int) -> None:
    """Change a firm's stock, and note that in its ledger."""
    firm.stock[goods] += gained - paid
    firm.ledger[step, goods, PAID] += paid
    firm.ledger[step, goods, GAINED] += gained


@inlined
def trade(firm: Struct, step: int, effect: Struct, number: int) -> None:
    """Have the player use an effect `number` times."""
    for kind in range(KINDS):
        book(firm, step, kind, effect.takes[kind] * number, effect.gives[kind] * number)
    book(firm, step, MONEY, 0, effect.money * number)


@inlined
def affordable(goods: Struct, effect: Struct, most: int) -> int:
    """Return how often, up to `most`, the goods pay for an effect. A bot's count of goods may be below 0."""
    for kind in range(KINDS):
        if effect.takes[kind] * most > goods[kind] and effect.takes[kind]:
            most = max(0, goods[kind]) // effect.takes[kind]
    return most


@inlined
def count_stock(firm: Struct, price: tuple[int, ...], goods: Struct) -> None:
    """Start a bot's count of goods from the firm's stock, less a price."""
    for kind in range(KINDS):
        goods[kind] = firm.stock[kind] - price[kind]


@inlined
def count_effect(goods: Struct, effect: Struct, times: int) -> None:
    for kind in range(KINDS):
        goods[kind] += (effect.gives[kind] - effect.takes[kind]) * times


@inlined
def can_pay(firm: Struct, price: tuple[int, ...]) -> bool:
    enough = True
    for kind in range(KINDS):
        enough &= firm.stock[kind] >= price[kind]
    return enough


@inlined
def pay(firm: Struct, step: int, price: tuple[int, ...]) -> None:
    for kind in range(KINDS):
        book(firm, step, kind, price[kind], 0)


@inlined
def upgrade_price(with_iron: bool, tokens: int) -> tuple[int, ...]:
    return layout.IRON_UPGRADE_PRICE if with_iron and not tokens else layout.UPGRADE_PRICE


@inlined
def take(firm: Struct, card: int) -> None:
    firm.cards[firm.count] = card
    firm.count += 1


@inlined
def side(firm: Struct, place: int) -> int:
    """Return 1 for an upgraded card, and 0 for a basic one."""
    return int(firm.upgraded >> place & 1)


@inlined
def upgradable(firm: Struct) -> int:
    return int((1 << firm.count) - 2 & ~firm.upgraded)


@inlined
def copy_firm(firm: Struct, to: Struct) -> None:
    """Copy a firm's cards, upgrades, stock, capitalist and marker into `to`, but not its statistics."""
    to.count, to.upgraded, to.capitalist, to.marker = firm.count, firm.upgraded, firm.capitalist, firm.marker
    for goods in range(len(firm.stock)):
        to.stock[goods] = firm.stock[goods]
    for place in range(len(firm.cards)):
        to.cards[place] = firm.cards[place]


@inlined
def give_startups(rules: Struct, game: Struct, players: int, automas: int) -> None:
    take(game.player, players)
    take(game.automa, automas)
    for kind in range(KINDS):
        book(game.player, layout.START, kind, 0, rules.cards[players].start[kind])
        book(game.automa, layout.START, MIXED, 0, rules.cards[automas].start[kind])
    game.automa.marker = NONE


@inlined
def automas_compensation(rules: Struct, game: Struct, lost: int) -> int:
    """Return the resources that the automa gets for these losing discs."""
    gained = 0
    while lost:
        gained += rules.cards[game.dealt[game.round, slot_of(lost)]].automa_gets * points(lost, game.automa.capitalist)
        lost &= lost - 1
    return gained


@njit(_nrt=False)
def automa_produces(rules: Struct, automa: Struct, journal: Struct = None) -> None:
    waiting = upgradable(automa)
    for offer in range(len(rules.automa_upgrades)):
        number, price = rules.automa_upgrades[offer, 0], rules.automa_upgrades[offer, 1]
        if count_bits(waiting) >= number and automa.stock[MIXED] >= price:
            book(automa, layout.UPGRADE, MIXED, price, 0)
            card = automa.cards[first_bit(waiting)] if number == 1 else NONE
            enter(journal, AUTOMAS, layout.UPGRADE, card, MIXED, -price)
            for _ in range(number):
                automa.upgraded |= waiting & -waiting
                waiting &= waiting - 1
            break
    extracted = 0
    for place in range(automa.count):
        extracted += rules.cards[automa.cards[place]].extracts[side(automa, place)]
    book(automa, layout.EXTRACTION, MIXED, 0, extracted)
    if is_kept(journal):
        _enter_extractions(rules, automa, journal)
    _sell(rules, automa, journal)


@inlined
def _enter_extractions(rules: Struct, automa: Struct, journal: Struct) -> None:
    for place in range(automa.count):
        card = rules.cards[automa.cards[place]]
        for index in range(card.count[side(automa, place)]):
            if not card.effects[index].taken:
                enter(journal, AUTOMAS, layout.EXTRACTION, automa.cards[place], MIXED, card.effects[index].given)


@inlined
def _sell(rules: Struct, automa: Struct, journal: Struct) -> None:
    first = 0 if automa.marker == NONE else automa.marker + rules.after
    for step in range(first, first + automa.count):
        place = step if step < automa.count else step - automa.count
        card = rules.cards[automa.cards[place]]
        for index in range(card.count[side(automa, place)]):
            sale = card.effects[index]
            if not sale.money:
                continue
            short = sale.taken * sale.limit > automa.stock[MIXED]
            number = automa.stock[MIXED] // sale.taken if short else sale.limit
            if number:
                book(automa, layout.SALE, MIXED, sale.taken * number, 0)
                book(automa, layout.SALE, MONEY, 0, sale.money * number)
                enter(journal, AUTOMAS, layout.SALE, automa.cards[place], MIXED, -sale.taken * number)
                enter(journal, AUTOMAS, layout.SALE, automa.cards[place], MONEY, sale.money * number)
                automa.earned[place] += sale.money * number
                automa.marker = place
            if short and not rules.skip:
                return
