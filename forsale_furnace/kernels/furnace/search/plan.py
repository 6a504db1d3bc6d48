"""Plans for the player's production, and what one brings. `annealing.py` searches among them.

A plan is an order for the cards, a cap on each conversion, a ranking for the upgrades and a card to rerun. Whatever it
asks for is done as far as the stock allows, so every plan is legal, and a good one stays good when the stock changes.
"""

import numpy as np

from ...jit import inlined, njit
from .. import layout
from ..discs import count_bits, first_bit
from ..firms import side, upgrade_price
from ..layout import KINDS, MONEY, MOST_EFFECTS, MOST_OWNED, NONE, RERUN_PRICE, TOKEN, Struct
from .value import GROUPS, PIECES, UNITS

# Beside the places of the player's cards: the rerun, and the compensation or the rest of a card that must come first.
AGAIN, FIRST = MOST_OWNED, MOST_OWNED + 1
LINES = MOST_OWNED + 2

# A stock is one number, with 16 bits for each kind. The top bit of each catches a borrow.
_WIDTH, _AMOUNT = 16, 0x7FFF
GUARDS = -0x7FFF7FFF7FFF8000
_PLENTY = 0x4000400040004000  # a heap this high is cut down, so that it never spills into the next kind

_STEP = np.dtype([("takes", "i8"), ("gives", "i8"), ("money", "i8"), ("limit", "i8")])
PLAN = np.dtype(
    [
        ("value", "f8"),
        ("caps", "i1", (LINES, MOST_EFFECTS)),
        ("done", "i1", (LINES, MOST_EFFECTS)),  # how often, when last tried; NONE on a side that was not in use
        ("order", "i1", MOST_OWNED),
        ("ranking", "i1", MOST_OWNED),
        ("upgrades", "i4"),  # at most this many
        ("upgrades_done", "i4"),
        ("rerun", "i4"),  # a place; 0, the start-up's, for none
    ],
    align=True,
)
# One production to be planned, and all that the search for it works on.
JOB = np.dtype(
    [
        ("steps", _STEP, (LINES, MOST_EFFECTS)),
        ("counts", "i8", (LINES, 2)),  # of steps: basic, upgraded
        ("choices", "i8", LINES * MOST_EFFECTS),  # each conversion, as line * MOST_EFFECTS + index
        *((name, "i8") for name in ("choice_count", "length", "candidates", "owned")),
        *((name, "i8") for name in ("stock", "money", "used", "upgraded")),
        *((name, "i8") for name in ("end_stock", "end_money", "end_upgraded")),  # of the plan last tried
        *((name, "?") for name in ("upgrading", "with_iron", "may_rerun")),
        # What the end of the production is worth; see `value.py`.
        ("prices", "f4", (KINDS, UNITS)),
        ("base", "f4", UNITS),
        ("upgrade_worth", "f4", (MOST_OWNED, UNITS)),
        ("heat", "f8"),
        ("pieces", "f4", UNITS),
        ("current", PLAN),
        ("trial", PLAN),
    ],
    align=True,
)


@inlined
def held(stock: int, kind: int) -> int:
    return stock >> _WIDTH * kind & _AMOUNT


@inlined
def _packed(amounts: Struct) -> int:
    stock = 0
    for kind in range(KINDS):
        stock |= min(_AMOUNT >> 1, int(amounts[kind])) << _WIDTH * kind
    return stock


@inlined
def _covers(stock: int, price: int) -> bool:
    return (stock | GUARDS) - price & GUARDS == GUARDS


@njit(_nrt=False)
def add_step(job: Struct, line: int, effect: Struct, limit: int) -> None:
    """Add an effect to the end of a line of the job. An extraction is done `limit` times."""
    index = job.counts[line, 1]
    step = job.steps[line, index]
    step.takes, step.gives, step.money, step.limit = _packed(effect.takes), _packed(effect.gives), effect.money, limit
    job.counts[line, 1] += 1
    if effect.taken:
        job.choices[job.choice_count] = line * MOST_EFFECTS + index
        job.choice_count += 1


@njit(_nrt=False)
def load(job: Struct, rules: Struct, player: Struct, used: int, may_rerun: bool) -> None:
    """Give the job the player's cards and stock, with nothing that must come first."""
    job.stock, job.money, job.used, job.upgraded = _packed(player.stock), player.stock[MONEY], used, player.upgraded
    job.owned, job.choice_count, job.counts[FIRST, 1], job.upgrading = player.count, 0, 0, False
    job.with_iron = player.capitalist == layout.WITH_IRON_UPGRADE
    job.may_rerun = may_rerun and player.capitalist == layout.WITH_RERUN
    for place in range(player.count):
        card, choices = rules.cards[player.cards[place]], job.choice_count
        job.counts[place, 0], job.counts[place, 1] = card.count[0], 0
        for index in range(card.count[1]):
            add_step(job, place, card.effects[index], int(card.effects[index].limit))
        if used >> place & 1:
            job.choice_count = choices


@inlined
def _insert(places: Struct, keys: Struct, count: int, place: int, key: float) -> None:
    while count and keys[count - 1] > key:
        places[count], keys[count] = places[count - 1], keys[count - 1]
        count -= 1
    places[count], keys[count] = place, key


@njit(_nrt=False)
def first_plan(job: Struct, player: Struct, plan: Struct) -> None:
    """Fill in a plain plan: the start-up, then extractions, trades and sales, all as often as possible."""
    job.length = job.candidates = 0
    for place in range(job.owned):
        if not job.used >> place & 1:
            stage = 0.0
            for index in range(job.counts[place, 1]):
                step = job.steps[place, index]
                stage = max(stage, 2 + 1 / step.money if step.money else 2.0 if step.takes else 1.0)
            _insert(plan.order, job.pieces, job.length, place, stage if place else 0.0)
            job.length += 1
    if job.may_rerun:
        plan.order[job.length] = AGAIN
        job.length += 1
    for place in range(1, job.owned):
        if not side(player, place):
            last = job.steps[place, job.counts[place, 1] - 1]
            _insert(plan.ranking, job.pieces, job.candidates, place, -1.0 * last.money * last.limit)
            job.candidates += 1
    plan.upgrades, plan.rerun = job.candidates, 0
    for line in range(LINES):
        lift_caps(plan, line)


@inlined
def lift_caps(plan: Struct, line: int) -> None:
    for index in range(MOST_EFFECTS):
        plan.caps[line, index] = 127


@inlined
def _run(job: Struct, plan: Struct, line: int, caps: int, count: int, stock: int, money: int) -> tuple[int, int]:
    for index in range(MOST_EFFECTS):
        plan.done[caps, index] = NONE
    for index in range(count):
        step, done = job.steps[line, index], 0
        most = min(step.limit, plan.caps[caps, index])
        while done < most and (stock | GUARDS) - step.takes & GUARDS == GUARDS:
            stock, done = stock - step.takes, done + 1
        stock, money, plan.done[caps, index] = stock + done * step.gives, money + done * step.money, done
        stock -= (stock & _PLENTY) >> 2
    return stock, money


@inlined
def _upgrade(job: Struct, plan: Struct, stock: int, upgraded: int) -> tuple[int, int]:
    for rank in range(plan.upgrades):
        price = _packed(upgrade_price(job.with_iron, held(stock, TOKEN)))
        if not _covers(stock, price):
            break
        stock -= price
        upgraded |= 1 << plan.ranking[rank]
    return stock, upgraded


@njit(forceinline=True, _nrt=False, fastmath=True)
def _worth(job: Struct, stock: int, upgrades: int) -> float:
    coal, iron = np.float32(held(stock, 0)), np.float32(held(stock, 1))
    oil, token = np.float32(held(stock, 2)), np.float32(held(stock, 3))
    prices, pieces = job.prices, job.pieces
    for unit in range(UNITS):
        goods = coal * prices[0, unit] + iron * prices[1, unit] + oil * prices[2, unit] + token * prices[3, unit]
        pieces[unit] = job.base[unit] + goods
    while upgrades:
        place = first_bit(upgrades)
        upgrades &= upgrades - 1
        for unit in range(UNITS):
            pieces[unit] += job.upgrade_worth[place, unit]
    total = np.float32(0)
    for group in range(GROUPS):
        least = pieces[group]
        for piece in range(1, PIECES):
            least = min(least, pieces[piece * GROUPS + group])
        total += least
    return float(total) / GROUPS


@njit(_nrt=False)
def try_plan(job: Struct, plan: Struct) -> float:
    """Return the money that a plan ends with, plus the worth of what else it leaves."""
    used, upgraded = job.used, job.upgraded
    stock, money = _run(job, plan, FIRST, FIRST, job.counts[FIRST, 1], job.stock, job.money)
    if job.upgrading:
        stock, upgraded = _upgrade(job, plan, stock, upgraded)
    for turn in range(job.length):
        place = caps = int(plan.order[turn])
        if place == AGAIN:
            place = int(plan.rerun)
            if not (place and used >> place & 1 and _covers(stock, _packed(RERUN_PRICE))):
                continue
            stock -= _packed(RERUN_PRICE)
        used |= 1 << place
        stock, money = _run(job, plan, place, caps, job.counts[place, upgraded >> place & 1], stock, money)
        if place == 0:
            stock, upgraded = _upgrade(job, plan, stock, upgraded)
    plan.upgrades_done = count_bits(upgraded ^ job.upgraded)
    job.end_stock, job.end_money, job.end_upgraded = stock, money, upgraded
    return money + _worth(job, stock, upgraded ^ job.upgraded)
