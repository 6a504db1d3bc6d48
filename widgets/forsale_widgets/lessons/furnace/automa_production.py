"""The lessons of the automa's production in Furnace solo."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from forsale_furnace import narrate
from forsale_furnace.rules.event import NOTHING, Goods
from forsale_furnace.rules.furnace import automa
from forsale_furnace.rules.furnace.cards import Effect
from forsale_furnace.rules.furnace.pieces import AUTOMA, Firm
from forsale_furnace.rules.furnace.state import Furnace
from forsale_furnace.rules.language import tr, tr_in
from forsale_furnace.rules.wording import listed, sentences, times

from ...charts.figure import Figure
from ..layout import Layout
from ..question import Answer, PickAll, Position, Question, Slip, how_many
from ..teaching import Knob, Questions, Setting, teaches
from . import positions
from .positions import DECK, card_answers
from .production_figures import heap, one_heap

SELLERS = positions.companies(lambda card: sum(effect.is_sale for effect in card.effects(True)) == 1)
_TRADERS = positions.companies(lambda card: card.basic[0].takes and not any(e.is_sale for e in card.effects(True)))
_LAYOUT = Layout(({AUTOMA: 1},), money=True)
_COMPANIES = Knob("companies", tr("Companies"), range(1, 5))
_UPGRADED = Knob("done", tr("Already upgraded"), lambda setting: range(setting["companies"] + 1))


def _firm(line: Sequence[str], upgraded: Iterable[str], held: int, **options: Any) -> Furnace:
    state = positions.firms(automa=Firm(tuple(line), frozenset(upgraded), Goods(mixed=held)), **options)
    return state.but(phase="production", turn=AUTOMA)


def _production_step(state: Furnace, step: Callable[[Furnace], Furnace], number: int) -> Position:
    story = tr("The automa comes to step {number} of its production with {stock}.")
    return Position(state, _LAYOUT, story.format(number=number, stock=state.automa.stock), state.traced(step))


def _selling(state: Furnace) -> Position:
    return _production_step(state, automa.sell, 3)


def _money(state: Furnace) -> int:
    return automa.sell(state).automa.stock.money


def _sale_on(card: str) -> Effect:
    return next(effect for effect in DECK[card].effects(True) if effect.is_sale)


def _to_sell(cards: Iterable[str]) -> list[str]:
    """Return the cards that must be upgraded before they can sell."""
    return [card for card in cards if any(effect.is_sale for effect in DECK[card].upgraded)]


def _a_line(rng: random.Random, *pools: Sequence[str]) -> tuple[str, ...]:
    """Deal a start-up, then a different company from each pool, in any order."""
    while True:
        cards = [rng.choice(pool) for pool in pools]
        if len(set(cards)) == len(cards):
            return rng.choice(DECK.startups), *rng.sample(cards, len(cards))


def _income(at: Position, trap: Slip | None, *slips: Slip) -> Question:
    sales = at.events_of("sale")
    money = sum(sale.gained.money for sale in sales)
    because = tr("It makes {money} money.", money=money)
    if len(sales) > 1:
        parts = listed(tr("{money} on {card}", money=sale.gained.money, card=sale.card) for sale in sales)
        because = tr("It makes {money} money: {parts}.", money=money, parts=parts)
    hint = tr("Go card by card, and take each sale's price off its resources as you go.")
    return how_many(at, tr("How much money does it make?"), "money", money, because, hint, trap, slips)


def _held(most: int) -> Knob:
    return Knob("held", tr("Its resources"), range(most + 1))


def _cheap_and_devil(card: str, held: int) -> Figure:
    """Draw what a heap makes on this card, and on those that pay least and most for one resource."""
    by_price = sorted(SELLERS, key=lambda c: (_sale_on(c).gives.money / _sale_on(c).takes.resources, _sale_on(c).limit))
    cards = {_sale_on(each): each for each in (by_price[0], by_price[-1], card)}
    return one_heap(held, card, {c: (sale, _money(_firm([c], _to_sell([c]), held))) for sale, c in cards.items()})


@teaches(
    "automa.resources",
    {"card": "C06", "held": 2},
    {"card": "C33"},
    knobs=[positions.card_knob(SELLERS, _sale_on), _held(9)],
    in_log=False,
)
def _resources(card: str, held: int) -> Questions:
    sale, state = _sale_on(card), _firm([card], _to_sell([card]), held)
    at = _selling(state)
    story = tr("The automa comes to sell on {card}. It holds {goods}.", card=card, goods=Goods(coal=held))
    at = at._replace(story=story, steps=[step for step in at.steps if step.events[-1].kind == "sale"])
    yours = sale.most_with(Goods(coal=held)) * sale.gives.money
    trap = Slip(yours, tr("You would need {takes} for this sale, but the automa pays with anything.", takes=sale.takes))
    again = tr("The sale can be made up to {times}, if there is enough.", times=times(sale.limit))
    once = Slip(sale.gives.money, again, _money(state) > sale.gives.money)
    question = _income(at, trap, once)
    price = state.kept(AUTOMA, sale.takes)
    why = tr("To the automa the price is any {price}. You would make {yours} with that coal.", price=price, yours=yours)
    because = sentences(question.because, why)
    hint = tr("Count the pieces that one sale takes, whatever their kind.")
    yield replace(question, because=because, hint=hint).charted(_cheap_and_devil, card, held)


def _any_line(rng: random.Random) -> Setting:
    return {"line": _a_line(rng, *[DECK.companies] * 4)}


def _a_line_to_upgrade(rng: random.Random) -> Setting:
    companies = rng.randint(1, 4)
    line = _any_line(rng)
    return line | {"companies": companies, "done": rng.randrange(companies), "held": rng.choice((1, 2, 3, 4, 6))}


@teaches(
    "automa.upgrade",
    {"line": ("S4", "C14", "C17", "C05", "C31"), "companies": 4, "done": 1, "held": 5},
    {"held": 2},
    {"companies": 2, "held": 4},
    knobs=[_held(6), _COMPANIES, _UPGRADED],
    deal=_a_line_to_upgrade,
)
def _upgrade(line: Sequence[str], companies: int, done: int, held: int) -> Questions:
    state = _firm(line[: companies + 1], line[1 : done + 1], held)
    which, price = _upgrades(state)
    yield which
    yield price.charted(_worth_of_upgrading, state)


def _worth_of_upgrading(state: Furnace) -> Figure:
    at = _production_step(state, automa.produce, 1)
    if not at.events_of("upgrade"):
        return heap(tr("It makes no upgrade, and goes on to make {money} money"), at, "upgrade")
    title = tr("It must pay {paid} to upgrade, and then makes {money} money this round; without upgrading, {other}")
    return heap(title, at, "upgrade", [(tr("Without upgrading"), _money(automa.extract(state)))])


def _upgrades(state: Furnace) -> Questions:
    at = _production_step(state, automa.upgrade, 1)
    event, plain = at.events[0], state.automa.upgradable
    cards, price = set(event.cards if event.paid else ()), event.paid.resources
    upgraded = listed(card for card in plain if card in cards)
    because = tr("It upgrades {cards}.", cards=upgraded) if cards else narrate(event)
    hint = tr("Skip the start-up and the gold, upgraded cards. Can it pay for two? If not, for one?")
    hint = hint if plain else tr("Every company is upgraded already, and a start-up never is.")
    slips = [
        Slip(set(plain[::-1][: len(cards)]), tr("It starts from the start-up's end of the line, not with the newest.")),
        Slip(set(plain), tr("It upgrades two at most, and only what it can pay for.")),
        Slip(set(), tr("It always upgrades if it can, and any resources will pay.")),
    ]
    prompt = tr("Click every company that it upgrades, if any.")
    yield PickAll(at, prompt, card_answers(state, AUTOMA), cards, because, hint, slips=slips)

    pair, single = state.options.upgrade_prices.values()
    because = tr("It pays any {paid}.", paid=event.paid) if price else tr("It pays nothing.")
    hint = tr("It has one price for a pair of companies, and another for one alone.")
    trap = {
        2: Slip(2 * single, tr("The automa has a price for the pair, not for each.")),
        1: Slip(pair, tr("That is the price for two. One costs less, even when it could pay more.")),
        0: Slip(single, tr("With no upgrade there is nothing to pay.")),
    }[len(cards)]
    prompt = tr("How many resources does it pay for upgrades?")
    yield how_many(at, prompt, "mixed", price, because, hint, trap, most=2 * single)


@teaches(
    "automa.extract",
    {"line": ("S4", "C16", "C17", "C07", "C31"), "companies": 3, "done": 1},
    knobs=[_COMPANIES, _UPGRADED],
    deal=lambda rng: _any_line(rng) | {"companies": rng.randint(2, 4)},
)
def _extract(line: Sequence[str], companies: int, done: int) -> Questions:
    gain = _extraction(_firm(line[: companies + 1], line[1 : done + 1], 0))
    yield gain.charted(heap, tr("All that its cards extract goes on one heap: {extracted}"), gain.at, "extract")


def _extraction(state: Furnace) -> Question:
    cards, upgraded = state.automa.cards, state.automa.upgraded

    def gain(cards: Sequence[str], upgraded: Iterable[str]) -> int:
        return automa.extract(_firm(cards, upgraded, 0)).automa.stock.resources

    at = _production_step(state, automa.extract, 2)
    total = gain(cards, upgraded)
    trap = Slip(gain(cards[1:], upgraded), tr("You left out the start-up's token."))
    tops = sum((effect.gives for card in cards[1:] if (effect := positions.printed(card)).is_extraction), NOTHING)
    slips = [
        Slip(gain(cards, ()), tr("An upgraded company has both its effects.")),
        Slip(gain(cards, cards[1:]), tr("The bottom line counts only on a company that is upgraded.")),
        Slip(total + tops.resources, tr("The top line is compensation, which has no part in production.")),
    ]
    parts = listed(tr("{goods} on {card}", goods=event.gained, card=event.card) for event in at.events)
    because = tr("It gains {total}: {parts}.", total=total, parts=parts)
    hint = tr("Add up every production effect that has no arrow.")
    return how_many(at, tr("How many resources does it gain?"), "mixed", total, because, hint, trap, slips)


@teaches(
    "automa.sell",
    {"line": ("S4", "C18", "C14", "C31"), "held": 6},
    knobs=[_held(14)],
    deal=lambda rng: {"line": _a_line(rng, _TRADERS, SELLERS, SELLERS)},
    apart_from=["automa.shortfall"],
)
def _sell(line: Sequence[str], held: int) -> Questions:
    state = _firm(line, _to_sell(line), held)
    at = _selling(state)
    sold = [str(event.card) for event in at.events_of("sale")]
    reached = line[: max(map(line.index, sold), default=0) + 1]
    trap = Slip(set(sold) | set(reached) & set(_TRADERS), tr("It ignores a conversion that gives no money."))
    slips = [Slip(set(sold) - {line[0]}, tr("The start-up has a sale too, and with no marker it comes first."))]
    because = tr("It sells on {cards}.", cards=listed(sold)) if sold else tr("It sells on no card.")
    prompt = tr("Click every card on which it sells.")
    hint = tr("Go from the left, look for money, and see how far it gets.")
    yield PickAll(at, prompt, card_answers(state, AUTOMA), set(sold), because, hint, trap, slips)

    once = sum(_sale_on(card).gives.money for card in sold)
    income = _income(at, None, Slip(once, tr("It makes each sale as often as it can, not once.")))
    title = tr("Card by card, it sells {sold} of any kind for {money} money")
    yield income.charted(heap, title if sold else tr("It cannot make its first sale"), at, "sale")


_BULKY = [card for card in SELLERS if _sale_on(card).takes.resources > 1]
_CHEAP = [card for card in SELLERS if _sale_on(card).takes.resources == 1]


@teaches(
    "automa.shortfall",
    {"line": ("S3", "C19", "C31"), "held": 8},
    knobs=[_held(14)],
    deal=lambda rng: {"line": _a_line(rng, _BULKY, _CHEAP, SELLERS)},
    option=True,
)
def _shortfall(line: Sequence[str], held: int, shortfall: str) -> Questions:
    state = _firm(line, _to_sell(line), held, shortfall=shortfall)
    at = _selling(state)
    short = next((event for event in at.events if event.rule == "automa.shortfall"), None)
    if short is None:
        answer, because, slips = None, tr("It makes every sale in full."), []
    else:
        answer, because = short.card, tr("It runs short on {card}, where it can sell not even once.", card=short.card)
        if made := short.amount:
            because = tr("It runs short on {card}, where it can sell only {times}.", card=answer, times=times(made))
        whole = sum(event.gained.money for event in at.events if event.card != short.card)
        slips = [Slip(whole, tr("It still makes the sale on {card} as often as it can.", card=short.card))]
    answers = [*card_answers(state, AUTOMA), Answer(None, tr("There is none"))]
    prompt = tr("Click the first card whose sale it cannot make to the full limit.")
    hint = tr("Pay for each sale in full, from the left, until you cannot.")
    yield Question(at, prompt, answers, answer, because, hint)

    stops = shortfall == "stop"
    flipped = _money(_firm(line, _to_sell(line), held, shortfall="skip" if stops else "stop"))
    why = tr("Selling ends there, even if a later sale could be paid for.") if stops else tr("With “skip” it goes on.")
    if flipped == _money(state):
        title = tr("It makes {money} money, whether it stops at a shortfall or goes on")
    elif stops:
        title = tr("It stops where it runs short, with {money} money; going on would make {other}")
    else:
        title = tr("It goes on after running short, to {money} money; stopping would make {other}")
    other = tr("If it went on") if stops else tr("If it stopped"), flipped
    yield _income(at, Slip(flipped, why), *slips).charted(heap, title, at, "sale", [other])


_STEPS = {False: tr("step 3 only"), True: tr("all three steps")}


@teaches(
    "automa.marker",
    {"line": ("S4", "C31", "C33", "C14"), "marked": "C33", "held": 8, "whole": False},
    {"line": ("S2", "C32", "C09", "C05"), "marked": "C32", "held": 4, "whole": True},
    knobs=[
        Knob(
            "marked",
            tr("Marker on"),
            lambda setting: (None, *setting["line"]),
            lambda card: card or tr_in("marker on", "no card"),
        ),
        _held(14),
        Knob("whole", tr_in("steps to do", "Run"), (False, True), _STEPS.__getitem__, kept=True),
    ],
    deal=lambda rng: {"line": _a_line(rng, SELLERS, SELLERS, SELLERS), "held": rng.randint(1, 11)},
    option=True,
)
def _marker(line: Sequence[str], marked: str | None, held: int, whole: bool, marker: str) -> Questions:
    start = state = _firm(line, () if whole else _to_sell(line), held, marker=marker).but(marker=marked)
    if whole:
        yield from _upgrades(state)
        state = automa.upgrade(state)
        yield _extraction(state)
        state = automa.extract(state)
    at, cards = _selling(state), card_answers(state, AUTOMA)
    first, last = str(at.event("start-selling").card), at.events[-1]

    # Three ways to get it wrong, each as the table on which that way would be right.
    unmarked, afresh = state.but(marker=None), tr("It begins at the start-up only when there is no marker.")
    no_wrap = unmarked.but(automa=state.automa._replace(cards=tuple(line[line.index(first) :])))
    wraps = tr("After its last card it goes round to the start-up.")
    flipped = state.but(options=replace(state.options, marker="after" if marker == "on" else "on"))
    other = tr("With the option “on” it starts on the marked card itself.")
    if marker == "after":
        other = tr("With the option “after” it starts on the card after the marker.")

    if not whole:
        prompt, because = tr("Click the card where it starts selling."), tr("It starts at {first}.", first=first)
        hint = tr("Look for the coin marked M.") if marked else tr("There is no marker yet.")
        trap, slips = Slip(automa.selling_order(unmarked)[0], afresh), [Slip(automa.selling_order(flipped)[0], other)]
        yield Question(at, prompt, cards, first, because, hint, trap, slips)
    slips = [Slip(_money(no_wrap), wraps), Slip(_money(unmarked), afresh), Slip(_money(flipped), other)]
    title, others = tr("Starting at its start-up, it makes {money} money"), []
    if first != line[0]:
        title = tr("Starting by its marker, it makes {money} money; from its start-up it would make {other}")
        others = [(tr("From its start-up"), _money(unmarked))]
    shown = _production_step(start, automa.produce, 1) if whole else at
    yield _income(at, None, *slips).charted(heap, title, shown, "sale", others)

    answers = [*cards, Answer(None, tr("On no card"))]
    prompt, hint = tr("Click the card where the marker ends."), tr("It sells nothing here.")
    if _money(state):
        hint = tr("Follow its sales to the last one that brought in money.")
    slips = [Slip(e.card, tr("It got that far, but sold nothing there.")) for e in at.events_of("stop") if not e.amount]
    slips.append(Slip(automa.sell(no_wrap).marker or marked, wraps))
    slips.append(Slip(None, tr("Once placed, the marker stays on the table."), bool(marked)))
    yield Question(at, prompt, answers, last.card, narrate(last), hint, slips=slips)
