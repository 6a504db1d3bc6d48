"""The lessons of the dummy and the automa in the auction of Furnace solo."""

import random
from collections.abc import Sequence
from typing import Any

from forsale_furnace import narrate
from forsale_furnace.rules.event import Goods
from forsale_furnace.rules.furnace import auction
from forsale_furnace.rules.furnace.pieces import AUTOMA, BIDDING_ORDER, DUMMY, PLAYER, Firm
from forsale_furnace.rules.language import tr, tr_in, tr_n
from forsale_furnace.rules.wording import capital, listed, sentences, with_commas

from ..layout import NAMES
from ..question import Answer, PickAll, Position, Question, Slip, how_many, seat_answers
from ..teaching import Knob, Questions, Setting, teaches
from . import auction_figures, positions
from .positions import AUCTION, DIE, SLOT_ANSWERS, TURN, an_auction, disc_answers, printed

_BIDDERS = seat_answers(reversed(BIDDING_ORDER))


@teaches(
    "automa.order",
    AUCTION | {"round": 2, "down": 0},
    {"down": 1},
    knobs=[Knob("round", tr("Round"), range(1, 5)), Knob("down", tr("Discs down"), range(12))],
    deal=lambda rng: an_auction(rng) | {"down": rng.choice((0, 0, 0, 1, 2, 3, 4, 5))},
    in_log=False,
)
def _order(row: Sequence[str], placed: positions.Placings, round: int, down: int) -> Questions:
    state = positions.bidding(row, placed[:down], positions.firms().but(round=round))
    story = tr_n(
        "It is round {round}, and {n} disc is down.", "It is round {round}, and {n} discs are down.", down, round=round
    )
    story = story if down else tr("It is round {round}, and no disc is down.", round=round)
    at = Position(state, positions.row_layout(stage=True), story)
    rotated = BIDDING_ORDER[(down + round - 1) % len(BIDDING_ORDER)]
    trap = Slip(rotated, tr("The first player does not change from round to round, as it would in the base game."))
    order = listed(NAMES[seat] for seat in BIDDING_ORDER)
    because = capital(tr("{who}: the order is always {order}.", who=NAMES[state.turn], order=order))
    hint = tr("You have the last word in every turn, and the one that does not score has the first.")
    yield Question(at, tr("Who places next?"), _BIDDERS, state.turn, because, hint, trap)


def _where(at: Position, seat: str, die: int, trap: Slip | None) -> Question:
    placed, passed = at.event("place"), [event.amount or 0 for event in at.events_of("move-right")]
    slips = [Slip(slot, positions.barred(at.start, seat, placed.disc or 0, slot)) for slot in passed]
    if passed:
        because = tr("No room on card {last}, so it moves right to card {slot}.")
        if len(passed) > 1:
            because = tr("No room on card {others} or {last}, so it moves right to card {slot}.")
        because = because.format(others=with_commas(passed[:-1]), last=passed[-1], slot=placed.slot)
        hint = tr("Go right one card at a time, and stop where there is room. After card 6 comes card 1.")
    else:
        because = tr("There is room on card {die}, so that is where it goes.", die=die)
        hint = tr("Start at card {die}. Is there room?", die=die)
    prompt = tr("Click the card where its disc goes.")
    where = Question(at, prompt, SLOT_ANSWERS, placed.slot, because, hint, trap, slips)
    return where.charted(auction_figures.rolls, at.start, die, placed.slot)


def _late_in_an_auction(rng: random.Random) -> Setting:
    return an_auction(rng) | {"turn": rng.choice((2, 3, 3, 4))}


@teaches("dummy.move-right", AUCTION | {"turn": 4, "die": 6}, knobs=[DIE, TURN], deal=_late_in_an_auction)
@teaches(
    "dummy.place",
    AUCTION | {"turn": 2, "die": 4},
    knobs=[DIE, TURN],
    deal=lambda rng: an_auction(rng) | {"turn": rng.choice((2, 3))},
    apart_from=["dummy.move-right"],
)
def _dummy(die: int, **setting: Any) -> Questions:
    state = positions.turn_of(DUMMY, setting)
    held = state.discs(DUMMY)
    story = tr("The dummy holds {held}, and you roll a {die} for it.", held=listed(held), die=die)
    at = Position(state, positions.row_layout(DUMMY, die=die), story, state.steps(f"roll {die}"))
    slot, disc = at.event("place").slot or 0, at.event("place").disc
    stays = Slip(die, sentences(positions.barred(state, DUMMY, held[0], die), tr("None of its discs is legal there.")))
    yield _where(at, DUMMY, die, None if slot == die else stays)
    if len(held) > 1:
        prompt = tr("Click the disc that it places on card {slot}.", slot=slot)
        because = tr("It places its {disc}, the lowest that is legal there.", disc=disc)
        hint = tr("That one is legal, but so is a lower one.")
        trap = Slip(held[0], positions.barred(state, DUMMY, held[0], slot)) if slot == die else None
        slips = [Slip(other, why) for other in held if (why := positions.barred(state, DUMMY, other, slot))]
        yield Question(at, prompt, disc_answers(state, DUMMY), disc, because, hint, trap, slips)


def _other_discs(*names: str) -> Any:
    return lambda setting: [disc for disc in (1, 2, 3, 4) if disc not in [setting[name] for name in names]]


@teaches(
    "dummy.discard",
    {"card": "C02", "dummys": 4, "mine": 3, "its": 1},
    knobs=[
        Knob("dummys", tr("Dummy's disc"), (1, 2, 3, 4)),
        Knob("mine", tr_in("disc", "Yours"), _other_discs("dummys")),
        Knob("its", tr_in("disc", "Automa's"), _other_discs("dummys", "mine")),
    ],
    deal=lambda rng: {"card": rng.choice(positions.EXTRACTING)},
)
def _dummy_wins(card: str, dummys: int, mine: int, its: int) -> Questions:
    lots = [positions.lot(card, (DUMMY, dummys), (AUTOMA, its), (PLAYER, mine))]
    at = positions.contest(positions.firms(), lots, [PLAYER, AUTOMA], tr("All three have bid on this card."))
    owner = next((seat for seat in BIDDING_ORDER if card in at.end.firm(seat).cards), None)
    answers = [Answer(seat, tr("To {who}", who=NAMES[seat])) for seat in reversed(BIDDING_ORDER)]
    answers.append(Answer(None, tr("It is discarded")))
    because, hint = narrate(at.event("win-company")), tr("Find the highest disc.")
    next_best = PLAYER if mine > its else AUTOMA
    trap = Slip(next_best, tr("The dummy's disc counts like any other: the next best does not win."))
    slips = [Slip(DUMMY, tr("The dummy keeps no cards."))]
    yield Question(at, tr("Where does the card go?"), answers, owner, because, hint, trap, slips)

    paid = {event.seat or "" for event in at.events_of("compensate")}
    because = tr("Compensation goes to {who}.", who=listed(NAMES[seat] for seat in sorted(paid, reverse=True)))
    hint = tr("Every losing disc is paid, unless it is the dummy's.")
    slips = [Slip(set(), tr("The card may go, but the losing discs are paid first."))]
    losers = PickAll(at, tr("Pick everyone who is compensated."), _BIDDERS, paid, because, hint, slips=slips)
    yield losers.charted(auction_figures.three_bidders, at)


def _drawable(setting: Setting) -> Sequence[int]:
    state = positions.turn_of(AUTOMA, setting, automa_clash=setting.get("automa_clash", "redraw"))
    return auction.drawable(state.play(f"roll {setting['die']}"))


_DRAWN = Knob("drawn", tr("Disc drawn"), _drawable)


@teaches(
    "automa.clash",
    AUCTION | {"turn": 2, "die": 2, "drawn": 4},
    {"turn": 3, "die": 4, "drawn": 3},
    knobs=[DIE, TURN, _DRAWN],
    deal=_late_in_an_auction,
    option=True,
)
@teaches(
    "automa.place",
    AUCTION | {"turn": 2, "die": 5, "drawn": 3},
    knobs=[DIE, TURN, _DRAWN],
    deal=an_auction,
    apart_from=["automa.clash"],
)
def _automa(**setting: Any) -> Questions:
    die, drawn, ruling = setting["die"], setting["drawn"], setting.get("automa_clash", "redraw")
    state = positions.turn_of(AUTOMA, setting, automa_clash=ruling)
    story = tr("The automa holds {discs}, and you roll a {die} for it.", discs=listed(state.discs(AUTOMA)), die=die)
    steps = [*state.steps(f"roll {die}"), *state.play(f"roll {die}").steps(f"draw {drawn}")]
    at = Position(state, positions.row_layout(AUTOMA, die=die), story, steps)
    pool = set(_drawable(setting))
    because = tr("The draw is among {discs}.", discs=listed(sorted(pool)))
    because = because if len(pool) > 1 else tr("Only its {disc} can be drawn.", disc=min(pool))
    if ruling == "redraw":
        hint = tr("Find the card first, then check each disc against the two limits.")
        other, why = "slide", tr("Leave out of the draw any disc that is not legal on its card.")
    else:
        hint = tr("Check each disc against the whole row: one card with room for it is enough.")
        other, why = "redraw", tr("With “slide”, a disc that is legal on any card goes in.")
    flipped = Slip(set(_drawable(setting | {"automa_clash": other})), why)
    lowest = Slip({min(pool)}, tr("It is the dummy that takes its lowest disc. The automa's is left to chance."))
    moves_on = ruling == "redraw" and at.event("place").slot != die
    no_draw = Slip(set(), tr("With no room on the die's card it moves right, and draws there."), moves_on)
    prompt, trap = tr("Click every disc that goes into its draw."), flipped if "automa_clash" in setting else lowest
    yield PickAll(at, prompt, disc_answers(state, AUTOMA), pool, because, hint, trap, [flipped, lowest, no_draw])
    yield _where(at._replace(story=tr("You draw its {drawn}.", drawn=drawn)), AUTOMA, die, None)


@teaches(
    "automa.resolve",
    {"row": ("C03", "C17", "C22", "C11", "C30", "C08"), "placed": positions.PLACED, "last": 3},
    knobs=[positions.LAST_SLOT],
    deal=an_auction,
)
def _automa_resolves(row: Sequence[str], placed: positions.Placings, last: int) -> Questions:
    at = positions.full_row(row, placed, last, AUTOMA)
    won, lost = (positions.slots_where(at, AUTOMA, kind) for kind in ("win-company", "compensate"))
    trap = Slip(won | lost, tr("It wins as you do: only where its disc is the highest."))
    because = tr("It wins {cards}.", cards=positions.cards_at(row, won)) if won else tr("It wins no card.")
    prompt, hint = tr("Click every card that the automa wins."), tr("Find each card's highest disc.")
    yield PickAll(at, prompt, SLOT_ANSWERS, won, because, hint, trap).charted(auction_figures.resolved, at, AUTOMA)
    if len(won) > 1:
        line = at.end.automa.cards
        because = tr("Its line is {cards}.", cards=listed(line))
        hint = tr("They line up in the order won, whatever the discs' values.")
        prompt = tr("Click the one that goes next to its start-up.")
        yield Question(at, prompt, SLOT_ANSWERS, row.index(line[1]) + 1, because, hint)
    if event := next((event for event in at.events_of("compensate") if event.rule == "automa.resolve"), None):
        each = printed(str(event.card)).gives.resources
        once = Slip(each, tr("That is what the card shows. Multiply it by the disc, as you would for yourself."))
        per_point = Slip(event.disc, tr("One per point is for conversions. This is an extraction: multiply it all."))
        goods = positions.earned(at, AUTOMA, event.slot or 0)
        because = tr("Its {disc} loses on {card} and earns {goods}.", disc=event.disc, card=event.card, goods=goods)
        yield positions.amount_earned(at, AUTOMA, event.slot or 0, because, once, per_point)


@teaches(
    "automa.compensation",
    {"card": "C17", "disc": 3, "held": 2},
    {"card": "C23", "disc": 2},
    knobs=[
        positions.card_knob(positions.CONVERTING, printed),
        Knob("disc", tr("Its disc"), (1, 2, 3)),
        Knob("held", tr("Its resources"), range(7)),
    ],
)
def _automa_compensation(card: str, disc: int, held: int) -> Questions:
    effect = printed(card)
    lost = tr("The automa's {disc} has lost to your 4.", disc=disc)
    story = sentences(lost, tr_n("It holds {n} resource.", "It holds {n} resources.", held))
    state = positions.firms(automa=Firm(("S4",), stock=Goods(mixed=held)))
    at = positions.contest(state, [positions.lot(card, (AUTOMA, disc), (PLAYER, 4))], [AUTOMA], story)
    [(kind, _)] = effect.takes.items()
    as_player = positions.firms(Firm(("S1",), stock=Goods(**{kind: held})))
    yours = positions.contest(as_player, [positions.lot(card, (PLAYER, disc), (AUTOMA, 4))], [PLAYER], story)
    affordable = positions.earned(yours, PLAYER).resources
    paying = Slip(affordable, tr("That is what you could pay for. The automa pays nothing."))
    why = tr("You multiplied by the card's {gives}, but the automa gets one per point of the disc.", gives=effect.gives)
    trap = Slip(effect.gives.resources * disc, why) if effect.gives.resources > 1 else paying
    once = Slip(effect.gives.resources, tr("That is what the card shows, but the amount comes from the disc."))
    because = tr("It gets {goods}: one for each point of its {disc}.", goods=positions.earned(at, AUTOMA), disc=disc)
    earned = positions.amount_earned(at, AUTOMA, 1, because, trap, paying, once)
    yield earned.charted(auction_figures.free_conversion, state, card, disc)

    total, cost = at.end.automa.stock.resources, effect.takes.resources * disc
    because = tr_n(
        "It pays nothing, and now holds {n} resource.", "It pays nothing, and now holds {n} resources.", total
    )
    hint = tr("Add the gain to what it had.")
    paid = Slip(total - cost, tr("You made it pay, but the conversion is free for the automa."))
    slips = [paid] if total >= cost else []
    yield how_many(at, tr("How many resources does it hold now?"), "mixed", total, because, hint, slips=slips)
