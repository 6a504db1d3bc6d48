"""The lessons of Furnace's five capitalists, and of whether the automa gets one."""

import random
from collections.abc import Sequence
from functools import cache
from typing import Any

from forsale_furnace import RULES, Move, narrate
from forsale_furnace.rules.event import Goods
from forsale_furnace.rules.furnace import auction, production
from forsale_furnace.rules.furnace.pieces import AUTOMA, CAPITALISTS, DUMMY, PLAYER, SLOTS, Firm
from forsale_furnace.rules.furnace.state import Furnace
from forsale_furnace.rules.language import tr, tr_n
from forsale_furnace.rules.state import CHANCE
from forsale_furnace.rules.wording import listed, sentences

from ..layout import NAMES, Layout
from ..question import Answer, PickAll, Position, Question, Slip, goods_answers, how_many, played, seat_answers
from ..teaching import Knob, Questions, Setting, teaches
from . import auction_figures, positions, production_figures
from .base import AFTER_THE_STARTUP, YOUR_FIRM, most_upgrades, producing, upgrades
from .positions import DECK, SLOT_ANSWERS, printed
from .production_task import best_line, cards_in, most_money

_HOLDER = Knob("holder", tr("Held by"), (PLAYER, AUTOMA), NAMES.title)
_CARD = positions.card_knob(positions.EXTRACTING, printed)
_DISC = Knob("disc", tr("Disc"), (1, 2, 3))


def _held_by(seat: str, capitalist: str | None) -> Furnace:
    firm = Firm(("S2",), capitalist=capitalist)
    return positions.firms(firm) if seat == PLAYER else positions.firms(automa=firm)


def _has(seat: str, capitalist: str) -> str:
    title = RULES[f"capitalist.{capitalist}"].title
    has = tr("You have the {title} capitalist.") if seat == PLAYER else tr("The automa has the {title} capitalist.")
    return has.format(title=title)


def _who_takes(at: Position, seats: Sequence[str], hint: str, trap: Slip | None) -> Question:
    won = at.event("win-company")
    return Question(at, tr("Who wins the card?"), seat_answers(seats), won.seat, narrate(won), hint, trap)


@teaches("capitalist.bonus", {"holder": PLAYER, "card": "C02", "disc": 2}, knobs=[_HOLDER, _CARD, _DISC])
def _bonus(holder: str, card: str, disc: int) -> Questions:
    rival = AUTOMA if holder == PLAYER else PLAYER
    lots = [positions.lot(card, (holder, disc), (rival, disc + 1))]
    at, plain = (positions.contest(_held_by(holder, c), lots, [holder], _has(holder, "bonus")) for c in ("bonus", None))
    tempting = Slip(holder, tr("The bonus does not count for winning, not even to tie."))
    yield _who_takes(at, (PLAYER, AUTOMA), "", tempting)

    without = positions.earned(plain, holder).resources
    raised, goods = at.event("bonus").amount, positions.earned(at, holder)
    because = tr("The {disc} counts as {raised}, which earns {goods}.", disc=disc, raised=raised, goods=goods)
    trap = Slip(without, tr("That is what it would earn without the capitalist."))
    added = Slip(without + 1, tr("The 1 is added to the disc before multiplying, not to the goods afterwards."))
    earned = positions.amount_earned(at, holder, 1, because, trap, added)
    yield earned.charted(auction_figures.bonus, at, plain, holder, disc)


@teaches(
    "capitalist.unbound",
    {"holder": PLAYER, "card": "C02", "low": 1, "high": 3, "theirs": 3},
    {"theirs": 2},
    knobs=[
        _HOLDER,
        Knob("low", tr("Low disc"), (1, 2, 3)),
        Knob("high", tr("High disc"), lambda setting: range(setting["low"] + 1, 5)),
        Knob("theirs", tr("Dummy's disc"), (1, 2, 3, 4)),
    ],
    deal=lambda rng: {"card": rng.choice(positions.EXTRACTING)},
    in_log=False,
)
def _unbound(holder: str, card: str, low: int, high: int, theirs: int) -> Questions:
    story = tr("Both the {low} and the {high} went on the card that held the dummy's {theirs}.")
    story = sentences(_has(holder, "unbound"), story.format(low=low, high=high, theirs=theirs))
    lots = [positions.lot(card, (DUMMY, theirs), (holder, low), (holder, high))]
    at = positions.contest(_held_by(holder, "unbound"), lots, [holder], story)
    each, wins = printed(card).gives.resources, at.event("win-company").seat == holder
    why = tr("An unbound disc loses a tie.") if high == theirs else tr("The discs are not added up: each stands alone.")
    tempting = Slip(holder, why, low + high >= theirs)
    yield _who_takes(at, (holder, DUMMY), tr("Compare the highest discs."), None if wins else tempting)

    losers = [event.disc for event in at.events_of("compensate")]
    facts = {"discs": listed(losers), "goods": positions.earned(at, holder)}
    because = tr_n("The losing {discs} earns {goods}.", "The losing {discs} earn {goods}.", len(losers), **facts)
    why = tr("The {high} wins, but the {low} loses, and it is compensated all the same.", high=high, low=low)
    trap = Slip(0, why) if wins else Slip(each * high, tr("Both discs lose, and each is compensated."))
    both = Slip(each * (low + high), tr("The {high} wins the card, so it earns no compensation.", high=high))
    earned = positions.amount_earned(at, holder, 1, because, trap, both)
    yield earned.charted(auction_figures.unbound, at, _held_by(holder, None), holder)


_NO_ROOM = ((1, 1), (2, 2), (4, 1), (2, 4), (1, 3), (3, 3), (3, 2), (4, 5), (2, 5), (4, 6), (3, 4), (1, 6))


@teaches(
    "capitalist.extra-disc",
    positions.AUCTION | {"holder": PLAYER, "last": 3},
    {"placed": _NO_ROOM, "last": 6},
    knobs=[_HOLDER, positions.LAST_SLOT],
    deal=positions.an_auction,
    in_log=False,
)
def _extra_disc(row: Sequence[str], placed: positions.Placings, holder: str, last: int) -> Questions:
    before = positions.bidding(row, placed[:-1], _held_by(holder, "extra-disc"))
    move = Move("bid", (placed[-1][0], last))
    state, *steps = before.steps(move)
    skips = [step for step in steps if step.events[-1].kind == "skip"]
    story = sentences(_has(holder, "extra-disc"), tr("Everyone has had four turns."))
    at = Position(state, positions.row_layout(holder), story, skips)
    [disc] = state.discs(holder)
    legal = {slot for slot in SLOTS if auction.legal_discs(state, holder, slot)}
    own = {slot for slot, lot in enumerate(state.row, 1) if any(there.seat == holder for there in lot.discs)}
    prompt = tr("Click every card where the extra {disc} may go, if there is any.", disc=disc)
    because = tr("It may go on card {slots}.", slots=positions.any_of(sorted(legal)))
    because = because if legal else tr("There is no card where it may go.")
    trap = Slip(set(SLOTS) - own, tr("It is a {disc} like any other, so it cannot join another {disc}.", disc=disc))
    hint = tr("The usual two limits hold for the extra disc.")
    allowed = PickAll(at, prompt, SLOT_ANSWERS, legal, because, hint, trap)
    yield allowed.charted(auction_figures.places, state, holder, disc, tr("The extra {disc}", disc=disc))

    goes_on = before.play(move).phase == "auction"
    answers = [Answer(True, tr("Another disc is placed")), Answer(False, tr("The row is resolved"))]
    because = tr("The turn comes round to {who} again.", who=NAMES[holder])
    because = because if goes_on else tr("With no place for it, the row is resolved.")
    slips = [Slip(False, tr("There is a fifth disc, and it must be placed if it can be."))]
    hint = tr("A disc with no place is skipped.")
    yield Question(at, tr("What happens next?"), answers, goes_on, because, hint, slips=slips)


def _worth_rerunning(rng: random.Random) -> Setting:
    shop = rng.choice(positions.companies(lambda card: card.basic[0].is_sale and not card.basic[0].takes.coal))
    mine = rng.choice(positions.companies(lambda card: card.basic[0].is_extraction and card.basic[0].gives.coal))
    return {"shop": shop, "mine": mine}


@teaches(
    "capitalist.rerun",
    {"shop": "C28", "mine": "C14", "coal": 0, "sales": 2},
    knobs=[Knob("coal", tr("Coal saved"), range(3)), Knob("sales", tr("Goods to sell"), range(1, 5))],
    deal=_worth_rerunning,
)
def _rerun(shop: str, mine: str, coal: int, sales: int) -> Questions:
    cards, stock = ("S1", shop, mine), Goods(coal=coal) + DECK[shop].basic[0].takes * sales
    state = producing(cards, stock, "rerun", used=["S1"])
    midway = played(state, [f"use {mine}"])
    legal = {move.names[0] for move in midway.legal_moves() if move.verb == "rerun"}
    story = sentences(_has(PLAYER, "rerun"), tr("You have used S1 and {card}.", card=mine))
    at = Position(midway, YOUR_FIRM, story)
    trap = Slip(legal | {"S1"}, tr("By our ruling the start-up cannot be rerun."))
    because = tr("Only {cards} can be rerun now.", cards=listed(legal))
    hint = tr("A card must have been used once to be used again.")
    if not legal:
        because = hint = tr("A rerun costs {price}, which you do not have.", price=production.RERUN_PRICE)
    answers = positions.card_answers(midway, PLAYER)
    yield PickAll(at, tr("Click every card that you could rerun now."), answers, legal, because, hint, trap)

    hint = tr("Here it takes no rerun. Sell all that you can.")
    if again := cards_in(state, "rerun"):
        hint = tr("Have {price} ready to rerun {cards}.", price=production.RERUN_PRICE, cards=listed(again))
    money, way = best_line(state, lambda _, move: move.verb != "rerun")
    plain = Slip(money, sentences(tr("That much needs no capitalist."), hint))
    title = tr("Paying 2 coal for a rerun makes {best} money; without the capitalist it is {other}")
    lesser = production_figures.LesserWay(way, tr("Without the capitalist: {money} money"), title)
    story = tr("Now play both companies yourself, from before either was used.")
    yield most_money(state, story, hint, plain, lesser, AFTER_THE_STARTUP)


@teaches(
    "capitalist.iron-upgrade",
    {"cards": ("C09", "C05", "C28"), "coal": 3, "iron": 1, "tokens": 1},
    knobs=[
        Knob("coal", tr("Coal"), range(1, 4)),
        Knob("iron", tr("Iron"), range(4)),
        Knob("tokens", tr("Tokens"), range(3)),
    ],
    deal=lambda rng: {"cards": tuple(rng.sample(DECK.companies, 3))},
)
def _iron_upgrade(cards: Sequence[str], coal: int, iron: int, tokens: int) -> Questions:
    stock = Goods(coal=coal, iron=iron, token=tokens)
    at, plain = (upgrades(producing(("S2", *cards), stock, capitalist)) for capitalist in ("iron-upgrade", None))
    story = sentences(_has(PLAYER, "iron-upgrade"), tr("You are at the end of your start-up, and may upgrade."))
    at = at._replace(story=story)
    if at.steps:
        price = at.events[0].paid
        answers = goods_answers([production.UPGRADE_PRICE, production.IRON_UPGRADE_PRICE, Goods(iron=1)])
        hint = tr("Iron may stand in only when no token is left, and never for the coal.")
        because = tr("The first costs {price}.", price=price)
        yield Question(at, tr("What does your first upgrade cost?"), answers, price, because, hint)
    trap = Slip(len(plain.steps), tr("That uses your tokens only. When they are gone, iron takes their place."))
    most = most_upgrades(at, tr("Pair each coal with a token, or failing that with an iron."), trap)
    yield most.charted(production_figures.upgrades, at, plain)


@cache
def _helps_the_automa(capitalist: str) -> bool:
    """Return whether the automa's first round ever goes differently with it, on the same dice."""

    def first_round(name: str | None, seed: int) -> Any:
        state = _held_by(AUTOMA, name)
        while state.round == 1:
            state = state.play(state.seeded_chance(seed) if state.to_move == CHANCE else state.legal_moves()[0])
        return state.log

    return any(first_round(capitalist, seed) != first_round(None, seed) for seed in range(5))


def _drawable(setting: Setting) -> Sequence[str]:
    return CAPITALISTS if setting["capitalists"] == "both" else [setting.get("its", CAPITALISTS[0])]


_WAYS = {
    "both": tr("You set up the variant as it is written."),
    "player": tr("You choose to leave the automa without a capitalist."),
    "none": tr("You choose the simplest game, without capitalists."),
}


@teaches(
    "automa.capitalist",
    {"its": "bonus"},
    {"its": "iron-upgrade"},
    knobs=[Knob("its", tr("The automa draws"), _drawable, lambda name: RULES[f"capitalist.{name}"].title)],
    option=True,
    in_log=False,
)
def _automas_capitalist(its: str, capitalists: str) -> Questions:
    state = positions.firms(capitalists=capitalists).but(phase="setup", awaits="startups").play("startups S1 S4")
    dealt = state.chance_pool()[1] if state.awaits == "capitalists" else 0
    names = ("bonus" if its == "rerun" else "rerun", its)[:dealt]
    steps = state.steps(Move("capitalists", names=names)) if dealt else []
    at = Position(state, Layout(({PLAYER: 1, AUTOMA: 1},), ("stock:",)), _WAYS[capitalists], steps)
    to = listed(NAMES[event.seat or ""] for event in at.events_of("capitalist"))
    because = tr_n("{n} capitalist: for {who}.", "{n} capitalists: for {who}.", dealt, who=to)
    because = because if dealt else tr("Nobody gets one.")
    trap, hint = Slip(3, tr("The dummy never gets one.")), tr("You and the automa are the only two who could have one.")
    yield how_many(at, tr("How many capitalists are dealt?"), "", dealt, because, hint, trap, most=3)
    if dealt == len(state.seats):
        helps, rule = _helps_the_automa(its), RULES[f"capitalist.{its}"]
        story = tr("The automa draws {title}. For you it would mean: “{text}”", title=rule.title, text=rule.text)
        at, because = Position(at.end, at.layout, story), tr("Our ruling: {ruling}", ruling=rule.ruling)
        answers = [Answer(True, tr("It works for the automa")), Answer(False, tr("It does nothing"))]
        hint = tr("The automa bids and is compensated much as you are, but it produces by rules of its own.")
        yield Question(at, tr("Does the automa gain by it?"), answers, helps, because, hint)
