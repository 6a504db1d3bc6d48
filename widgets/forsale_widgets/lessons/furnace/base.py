"""The lessons of Furnace's base rules."""

import random
from collections.abc import Sequence
from typing import Any

from forsale_furnace import Move, narrate
from forsale_furnace.rules.event import Goods, goods_name
from forsale_furnace.rules.furnace import production, resolution, scoring
from forsale_furnace.rules.furnace.pieces import AUTOMA, DUMMY, PLAYER, ROUNDS, SLOTS, Firm
from forsale_furnace.rules.furnace.state import Furnace
from forsale_furnace.rules.language import tr, tr_in, tr_n
from forsale_furnace.rules.state import DRAW
from forsale_furnace.rules.wording import listed, sentences, times

from ..layout import Layout
from ..question import AnyMove, PickAll, Position, Question, Slip, goods_answers, how_many, who_wins
from ..teaching import Knob, Questions, Setting, teaches
from . import auction_figures, positions
from .positions import AUCTION, DECK, SLOT_ANSWERS, TURN, printed
from .production_figures import LesserWay, tie_breaks
from .production_task import LAYOUT, best_line, cards_in, most_money

_MOST_OFFERED = 3  # upgrades, as an answer
_SIDES = {"left": tr_in("side", "left"), "right": tr_in("side", "right")}
YOUR_FIRM = Layout(({PLAYER: 1},))
AFTER_THE_STARTUP = LAYOUT._replace(without=("card:player:S",))


@teaches("furnace.setup", {"startup": "S1"}, knobs=[Knob("startup", tr("Your start-up"), DECK.startups)])
def _setup(startup: str) -> Questions:
    blank = positions.firms().but(phase="setup", awaits="startups", player=Firm(), automa=Firm())
    dealt = blank.steps(Move("startups", names=(startup, next(s for s in reversed(DECK.startups) if s != startup))))[0]
    start = dealt.but(player=dealt.player._replace(stock=Goods()))
    at = Position(start, YOUR_FIRM, tr("You are dealt start-up {startup}.", startup=startup), [dealt])
    stock, produced = dealt.player.stock, DECK[startup].basic[0].gives
    trap = Slip(stock + produced, tr("Only the top of the card counts now. The rest is for production."))
    answers = goods_answers([trap.answer, *(DECK[card].start for card in DECK.startups)])
    hint = tr("Read the top of the card. The tiles beside it name the icons.")
    because = tr("You begin with {stock}.", stock=stock)
    yield Question(at, tr("What do you begin with?"), answers, stock, because, hint, trap)

    at, discs = at._replace(steps=[dealt.but(phase="auction")]), dealt.discs(PLAYER)
    because = tr("You take discs {discs}, and have them back for each of the {rounds} rounds.")
    because = because.format(discs=listed(discs), rounds=dealt.rounds)
    slips = [Slip(len(SLOTS), tr("That is how many companies are on offer in a round."))]
    hint = tr("There is one of each value.")
    yield how_many(at, tr("How many discs do you take?"), "", len(discs), because, hint, slips=slips)


_YOUR_DISC = Knob("disc", tr("Your disc"), lambda setting: positions.turn_of(PLAYER, setting).discs(PLAYER))


@teaches("furnace.bid", AUCTION | {"turn": 2, "disc": 2}, knobs=[TURN, _YOUR_DISC], deal=positions.an_auction)
def _bidding(disc: int, **setting: Any) -> Questions:
    state = positions.turn_of(PLAYER, setting)
    layout = positions.row_layout(PLAYER)._replace(lit=f"disc:{PLAYER}:{disc}")
    at = Position(state, layout, tr("It is your turn, and you pick up your {disc}.", disc=disc))

    def open_to(*seats: str) -> set[int]:
        """Return the cards that would be legal if only these seats' discs were there."""
        row = tuple(lot._replace(discs=tuple(d for d in lot.discs if d.seat in seats)) for lot in state.row)
        return {slot for slot in SLOTS if not positions.barred(state.but(row=row), PLAYER, disc, slot)}

    barred = [Slip(slot, why) for slot in SLOTS if (why := positions.barred(state, PLAYER, disc, slot))]
    legal = sorted(open_to(PLAYER, AUTOMA, DUMMY))
    because = tr("It may go on card {slots}.", slots=positions.any_of(legal))
    because = sentences(because, *(slip.why for slip in barred))
    hint = tr("Check each card for a disc of yours, and for a disc of the same value. Nothing else bars it.")
    after = {slot: state.steps(Move("bid", (disc, slot)))[0] for slot in legal}
    leading = [slot for slot, now in after.items() if resolution.winning_disc(now, now.row[slot - 1]) == (PLAYER, disc)]
    trap = Slip(open_to(PLAYER), tr("A card cannot take a second {disc}, whoever owns the first.", disc=disc))
    own = Slip(open_to(AUTOMA, DUMMY), tr("A card cannot take a second disc of yours."))
    slips = [own, Slip(set(leading), tr("You may bid under a higher disc."))]
    allowed = PickAll(at, tr("Click every card where it may go."), SLOT_ANSWERS, set(legal), because, hint, trap, slips)
    yield allowed.charted(auction_figures.places, state, PLAYER, disc, tr_in("in a title", "Your {disc}", disc=disc))

    wanted = leading or legal
    outcomes = {slot: after[slot] for slot in wanted}
    at = at._replace(steps=[outcomes[wanted[0]]])
    if leading:
        prompt = tr("Now place it on any card where it is the highest disc.")
        because = tr("Your {disc} is the highest disc on card {slots}.", disc=disc, slots=positions.any_of(wanted))
    else:
        prompt = tr("Now place it on any card where it is allowed.")
        because = tr("Your {disc} is allowed on card {slots}.", disc=disc, slots=positions.any_of(wanted))
    hint = tr("That is allowed, but a higher disc lies there.")
    yield AnyMove(at, prompt, SLOT_ANSWERS, wanted[0], because, hint, slips=barred, outcomes=outcomes)


@teaches("furnace.resolve", AUCTION | {"last": 3}, knobs=[positions.LAST_SLOT], deal=positions.an_auction)
def _resolving(row: Sequence[str], placed: positions.Placings, last: int) -> Questions:
    at = positions.full_row(row, placed, last, PLAYER)
    won = positions.slots_where(at, PLAYER, "win-company")
    lost = positions.slots_where(at, PLAYER, "compensate", "cannot-pay")
    because = tr("You win {cards}.", cards=positions.cards_at(row, won)) if won else tr("You win no card.")
    hint = tr("Find each card's highest disc.")
    trap = Slip(won | lost, tr("You have a disc on each of those, but only the highest disc takes a card."))
    wins = PickAll(at, tr("Click every card that you win."), SLOT_ANSWERS, won, because, hint, trap)
    yield wins.charted(auction_figures.resolved, at, PLAYER)

    prompt = tr("Click every card on which you are owed compensation.")
    because = tr("You lose on {cards}, and only a losing disc is paid.", cards=positions.cards_at(row, lost))
    because = because if lost else tr("You lose on no card, and only a losing disc is paid.")
    hint = tr("Look for your discs that lie under a higher one.")
    slips = [Slip(won | lost, tr("A winning disc takes the card and nothing more."))]
    yield PickAll(at, prompt, SLOT_ANSWERS, lost, because, hint, slips=slips)


def _a_supply_chain(rng: random.Random) -> Setting:
    mine = rng.choice(positions.EXTRACTING)
    fed = [card for card in positions.CONVERTING if (printed(mine).gives * 2).pays_for(printed(card).takes)]
    return {"mine": mine, "works": rng.choice(fed)}


@teaches(
    "furnace.compensation",
    {"mine": "C02", "works": "C17", "side": "left", "first": 2, "second": 3, "held": 0},
    {"side": "right", "held": 2},
    knobs=[
        Knob("side", tr("Extraction on the"), tuple(_SIDES), _SIDES.__getitem__),
        Knob("first", tr("Disc on it"), (1, 2, 3)),
        Knob("second", tr("Other disc"), lambda setting: [disc for disc in (1, 2, 3) if disc != setting["first"]]),
        Knob("held", tr("You hold"), range(5)),
    ],
    deal=_a_supply_chain,
)
def _compensation(mine: str, works: str, side: str, first: int, second: int, held: int) -> Questions:
    [(kind, each)] = printed(mine).gives.items()
    state = positions.firms(Firm(("S1",), stock=Goods(**{kind: held})))
    lots = [positions.lot(mine, (AUTOMA, 4), (PLAYER, first)), positions.lot(works, (DUMMY, 4), (PLAYER, second))]
    story = tr("Both your discs have lost. You hold {goods} as the row is resolved.", goods=Goods(**{kind: held}))
    left, right = (positions.contest(state, order, [PLAYER], story) for order in (lots, lots[::-1]))
    at, other = (left, right) if side == "left" else (right, left)
    slot = 1 if side == "left" else 2
    goods = positions.earned(at, PLAYER, slot)
    because = tr("You get {goods}: {each} for each point of your {disc}.", goods=goods, each=each, disc=first)
    trap = Slip(each, tr("That is what the card shows. Multiply it by your disc."))
    winners = Slip(each * 4, tr("Multiply by your own disc, not the winner's."))
    one_each = Slip(first, tr("Each point of the disc earns all that the card shows, which is {each}.", each=each))
    earned = positions.amount_earned(at, PLAYER, slot, because, trap, winners, one_each)
    yield earned.charted(auction_figures.compensation, state, mine, first, works)

    def conversions(position: Position) -> int:
        return sum(event.amount or 0 for event in position.events_of("compensate") if event.card == works)

    most, price = conversions(at), printed(works).takes
    because = tr("Your {disc} allows {disc}, and at {price} each you can make {most}.")
    because = because if most else tr("Your {disc} allows {disc}, and at {price} each you can make none.")
    because = because.format(disc=second, price=price, most=most)
    hint = tr("Take the lower of the disc's value and what you can pay for at that moment.")
    why = tr("{card} is further left, so its {kind} has come in and can pay.")
    why = why if side == "left" else tr("{card} is further right, so its {kind} comes too late to pay.")
    trap = Slip(conversions(other), why.format(card=mine, kind=goods_name(kind, 1)))
    free = Slip(second, tr("Your {disc} allows that many, but each one costs {price}.", disc=second, price=price))
    once = Slip(
        1, tr("A {disc} may convert up to {times}, if you can pay.", disc=second, times=times(second)), most > 1
    )
    prompt = tr("How many times can you convert on {card}?", card=works)
    yield how_many(at, prompt, "", most, because, hint, trap, [free, once])


def producing(cards: Sequence[str], stock: Goods, capitalist: str | None = None, used: Sequence[str] = ()) -> Furnace:
    state = positions.firms(Firm(tuple(cards), stock=stock, capitalist=capitalist))
    return production.begin(state).but(used=tuple(used))


def _a_chain(rng: random.Random) -> Setting:
    """Return a setting with three random cards: one extracts, one converts those goods, and one sells the result."""
    while True:
        cards = rng.sample(DECK.companies, 3)
        mine, works, shop = (DECK[card].basic[0] for card in cards)
        kinds_fit = mine.is_extraction and works.takes and shop.is_sale and not works.is_sale
        if kinds_fit and mine.gives.pays_for(works.takes) and works.gives.pays_for(shop.takes):
            return {"cards": tuple(rng.sample(cards, 3))}


@teaches(
    "furnace.produce",
    {"cards": ("C28", "C14", "C25"), "coal": 0, "iron": 0},
    knobs=[Knob("coal", tr("Your coal"), range(4)), Knob("iron", tr("Your iron"), range(4))],
    deal=_a_chain,
)
def _production(cards: Sequence[str], coal: int, iron: int) -> Questions:
    state = producing(("S1", *cards), Goods(coal, iron), used=["S1"])
    in_line, way = best_line(state, lambda now, move: move.verb != "use" or move.names == production.unused(now)[:1])
    trap = Slip(in_line, tr("That is the most that they make from left to right, but any order is allowed."))
    story = tr("You have used your start-up, and these companies are still to go. Only the PRODUCTION line counts.")
    title = tr("The same cards make {best} money in the best order, and {other} from left to right")
    lesser = LesserWay(way, tr("From left to right: {money} money"), title)
    yield most_money(state, story, tr("Extract first, then convert, then sell."), trap, lesser, AFTER_THE_STARTUP)


def upgrades(state: Furnace) -> Position:
    """Return the moment after the start-up is used. The steps make every upgrade that can be made."""
    start = state.but(running=state.player.cards[0], used=state.player.cards[:1])
    state, steps = production.run_card(start), []
    while state.awaits == "upgrade":
        steps += state.steps(move := state.legal_moves()[0])
        state = state.play(move)
    return Position(start, YOUR_FIRM, tr("You have just used your start-up, and taken its token."), steps)


def most_upgrades(at: Position, hint: str, trap: Slip | None, *slips: Slip) -> Question:
    """Ask how many upgrades can be made. Too few get the `hint`, and too many are told what has run out."""
    most, paid = len(at.steps), sum((event.paid for event in at.events), Goods())
    if not at.end.player.upgradable:
        lack = tr_n("You have only {n} company to upgrade.", "You have only {n} companies to upgrade.", most)
    elif not at.end.player.stock.coal:
        lack = tr("Each upgrade takes a coal, and you have {n}.", n=most)
        lack = lack if most else tr("Each upgrade takes a coal, and you have none.")
    elif at.end.player.capitalist:
        lack = tr("Each upgrade takes a token or an iron, and together you have {n}.", n=most)
        lack = lack if most else tr("Each upgrade takes a token or an iron, and together you have none.")
    else:
        lack = tr("Each upgrade takes a token, and you have {n}.", n=most)
        lack = lack if most else tr("Each upgrade takes a token, and you have none.")
    able = tr_n(
        "You can upgrade {n} company, for {paid}.", "You can upgrade {n} companies, for {paid}.", most, paid=paid
    )
    because = able if most else lack
    too_many = [Slip(n, lack) for n in range(most + 1, _MOST_OFFERED + 1)]
    prompt = tr("How many companies can you upgrade?")
    return how_many(at, prompt, "", most, because, hint, trap, [*too_many, *slips], _MOST_OFFERED)


def _worth_upgrading(rng: random.Random) -> Setting:
    mines = positions.companies(lambda card: card.basic[0].gives.iron and card.basic[0].is_extraction)
    sellers = positions.companies(lambda card: card.basic[0].is_extraction and card.upgraded[0].takes == Goods(iron=1))
    return {"cards": (rng.choice(sellers), rng.choice(mines)), "coal": rng.randint(1, 3)}


@teaches(
    "furnace.upgrade",
    {"cards": ("C09", "C05"), "coal": 1, "tokens": 1},
    knobs=[Knob("coal", tr("Your coal"), range(4)), Knob("tokens", tr("Tokens saved"), range(3))],
    deal=_worth_upgrading,
)
def _upgrading(cards: Sequence[str], coal: int, tokens: int) -> Questions:
    state = producing(("S2", *cards), Goods(coal=coal, iron=2, token=tokens))
    ended = upgrades(producing(("S2", *cards), state.player.stock + DECK["S2"].basic[0].gives))
    only_one = Slip(1, tr("There is no limit of one."), len(ended.steps) > 1)
    yield most_upgrades(ended, tr("Pair each token with a coal."), None, only_one)

    late, way = best_line(state, lambda now, move: move.names != ("S2",) or len(production.unused(now)) == 1)
    trap = Slip(late, tr("An upgrade pays this round only on a company that you have not used yet."))
    hint = tr("Here it takes no upgrade. Sell all that you can.")
    if upgraded := listed(cards_in(state, "upgrade")):
        hint = tr("Have the coal ready to upgrade {cards}. An upgrade pays only if it comes first.", cards=upgraded)
    title = tr("An upgrade pays at once if it comes first: {best} money, against {other} with the start-up last")
    lesser = LesserWay(way, tr("With the start-up last: {money} money"), title)
    yield most_money(state, tr("Now play that production yourself, from its beginning."), hint, trap, lesser)


@teaches(
    "furnace.score",
    {"lead": 0, "companies": 3, "coal": 1, "line": ("C05", "C28", "C09", "C14", "C31", "C17", "C01")},
    knobs=[
        Knob("lead", tr("Your money"), range(-2, 3), lambda lead: str(60 + lead)),
        Knob("companies", tr("Your companies"), range(1, 5)),
        Knob("coal", tr("Your coal"), range(7)),
    ],
    deal=lambda rng: {"line": tuple(rng.sample(DECK.companies, 7)), "lead": rng.choice((-1, 0, 0, 1))},
)
def _scoring(lead: int, companies: int, coal: int, line: Sequence[str]) -> Questions:
    mine = Firm(("S1", *line[:companies]), stock=Goods(coal=coal, money=60 + lead))
    its = Firm(("S4", *line[-2:]), stock=Goods(mixed=3, money=60))
    state = positions.firms(mine, its).but(round=ROUNDS, phase="resolution")
    layout = Layout(({AUTOMA: 1}, {PLAYER: 1}), money=True)
    story = tr("The last round is over. You have {yours} money and the automa {its}.")
    story = story.format(yours=mine.stock.money, its=its.stock.money)
    at = Position(state, layout, story, state.traced(scoring.end_round))
    margin = lead + coal - its.stock.resources
    summed = DRAW if not margin else PLAYER if margin > 0 else AUTOMA
    why = tr("Resources are not money. They are only the last tie-break, after the cards.")
    trap = Slip(summed, why, bool(lead or margin))
    slips = [] if lead else [Slip(DRAW, tr("Equal money is not yet a draw: there are two tie-breaks."))]
    because, hint = sentences(*map(narrate, at.events)), tr("Compare money, then cards, then resources.")
    yield who_wins(at, because, hint, trap, slips).charted(tie_breaks, at)
