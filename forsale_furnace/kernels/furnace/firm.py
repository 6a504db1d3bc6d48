"""What changes a firm in the kernels: trades, new companies, and the whole of the automa's production."""

from ..jit import njit
from .discs import count_bits, inlined
from .layout import (
    EXTRACTION,
    GAINED,
    IRON_UPGRADE_PRICE,
    KINDS,
    MIXED,
    MONEY,
    NONE,
    PAID,
    SALE,
    UPGRADE,
    UPGRADE_PRICE,
    Struct,
)


@inlined
def book(firm: Struct, step: int, goods: int, paid: int, gained: int) -> None:
    firm.stock[goods] += gained - paid
    firm.ledger[step, goods, PAID] += paid
    firm.ledger[step, goods, GAINED] += gained


@inlined
def trade(firm: Struct, step: int, effect: Struct, number: int) -> None:
    """The player uses an effect, by kinds."""
    for kind in range(KINDS):
        book(firm, step, kind, effect.takes[kind] * number, effect.gives[kind] * number)
    book(firm, step, MONEY, 0, effect.money * number)


@inlined
def affordable(stock: Struct, effect: Struct, limit: int) -> int:
    for kind in range(KINDS):
        if effect.takes[kind] * limit > stock[kind]:
            limit = stock[kind] // effect.takes[kind]
    return limit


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
    return IRON_UPGRADE_PRICE if with_iron and not tokens else UPGRADE_PRICE


@inlined
def take(firm: Struct, card: int) -> None:
    firm.cards[firm.count] = card
    firm.count += 1


@inlined
def side(firm: Struct, place: int) -> int:
    """1 for an upgraded card."""
    return int(firm.upgraded >> place & 1)


@inlined
def upgradable(firm: Struct) -> int:
    return int((1 << firm.count) - 2 & ~firm.upgraded)


@inlined
def copy_firm(firm: Struct, to: Struct) -> None:
    """All but the books."""
    to.count, to.upgraded, to.capitalist, to.marker = firm.count, firm.upgraded, firm.capitalist, firm.marker
    for goods in range(len(firm.stock)):
        to.stock[goods] = firm.stock[goods]
    for place in range(len(firm.cards)):
        to.cards[place] = firm.cards[place]


@njit(_nrt=False)
def automa_produces(rules: Struct, automa: Struct) -> None:
    waiting = upgradable(automa)
    for offer in range(len(rules.automa_upgrades)):
        number, price = rules.automa_upgrades[offer, 0], rules.automa_upgrades[offer, 1]
        if count_bits(waiting) >= number and automa.stock[MIXED] >= price:
            book(automa, UPGRADE, MIXED, price, 0)
            for _ in range(number):
                automa.upgraded |= waiting & -waiting
                waiting &= waiting - 1
            break
    extracted = 0
    for place in range(automa.count):
        extracted += rules.cards[automa.cards[place]].extracts[side(automa, place)]
    book(automa, EXTRACTION, MIXED, 0, extracted)
    _sell(rules, automa)


@inlined
def _sell(rules: Struct, automa: Struct) -> None:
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
                book(automa, SALE, MIXED, sale.taken * number, 0)
                book(automa, SALE, MONEY, 0, sale.money * number)
                automa.earned[place] += sale.money * number
                automa.marker = place
            if short and not rules.skip:
                return
