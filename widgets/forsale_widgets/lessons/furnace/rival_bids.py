"""Furnace solo: the dummy and the automa in the auction."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from forsale_furnace import narrate
from forsale_furnace.rules.event import Goods
from forsale_furnace.rules.furnace import auction
from forsale_furnace.rules.furnace.pieces import AUTOMA, BIDDING_ORDER, DUMMY, PLAYER, SLOTS, Firm
from forsale_furnace.rules.furnace.state import Furnace
from forsale_furnace.rules.wording import capital, counted, listed

from ..layout import NAMES
from ..question import Answer, PickAll, Position, Question, Slip, how_many, seat_answers
from ..teaching import Knob, Setting, teaches
from . import positions
from .positions import AUCTION, DIE, SLOT_ANSWERS, TURN, printed


@teaches(
    "automa.order",
    {**AUCTION, "round": 2, "down": 0},
    {"down": 1},
    knobs=[Knob("round", "Round", range(1, 5)), Knob("down", "Discs down", range(12))],
    deal=lambda rng: positions.an_auction(rng) | {"down": rng.choice((0, 0, 0, 1, 2, 3, 4, 5))},
    in_log=False,
)
def _order(row: Sequence[str], placed: positions.Placings, round: int, down: int) -> list[Question]:
    state = positions.bidding(row, placed[:down], replace(positions.firms(), round=round))
    story = f"It is round {round}, and {counted(down, 'disc is', 'discs are') if down else 'no disc is'} down."
    at = Position(state, positions.row_layout(stage=True), story)
    rotated = BIDDING_ORDER[(down + round - 1) % len(BIDDING_ORDER)]
    trap = Slip(rotated, "The first player does not change from round to round, as it would in the base game.")
    because = f"{capital(NAMES[state.turn])}: the order is always {listed(NAMES[seat] for seat in BIDDING_ORDER)}."
    hint = "You have the last word in every turn, and the one that does not score has the first."
    return [Question(at, "Who places next?", positions.BIDDERS, state.turn, because, hint, trap)]


def _where(at: Position, seat: str, die: int, trap: Slip | None) -> Question:
    state: Any = at.start
    slot, passed = at.event("place").slot, [event.amount or 0 for event in at.events if event.kind == "move-right"]
    slips = [Slip(each, positions.barred(state, seat, at.event("place").disc or 0, each)) for each in passed]
    if passed:
        because = f"No room on card {listed(passed, 'or')}, so it moves right to card {slot}."
        hint = "Go right one card at a time, and stop where there is room. After card 6 comes card 1."
    else:
        because, hint = (
            f"There is room on card {die}, so that is where it goes.",
            f"Start at card {die}. Is there room?",
        )
    return Question(at, "Click the card where its disc goes.", SLOT_ANSWERS, slot, because, hint, trap, slips)


def _dummy(die: int, **setting: Any) -> list[Question]:
    state = positions.turn_of(DUMMY, setting)
    held = state.discs(DUMMY)
    story = f"The dummy holds {listed(held)}, and you roll a {die} for it."
    at = Position(state, positions.row_layout(DUMMY, die=die), story, state.steps(f"roll {die}"))
    placed = at.event("place")
    slot, disc = placed.slot or 0, placed.disc
    moved = slot != die
    stays = Slip(die, positions.barred(state, DUMMY, held[0], die) + " None of its discs is legal there.")
    where = _where(at, DUMMY, die, stays if moved else None)
    if len(held) == 1:
        return [where]
    slips = [Slip(other, why) for other in held if (why := positions.barred(state, DUMMY, other, slot))]
    trap = None if moved else Slip(held[0], positions.barred(state, DUMMY, held[0], slot))
    because, hint = (
        f"It places its {disc}, the lowest that is legal there.",
        "That one is legal, but so is a lower one.",
    )
    prompt = f"Click the disc that it places on card {slot}."
    return [where, Question(at, prompt, positions.disc_answers(state, DUMMY), disc, because, hint, trap, slips)]


def _late_in_an_auction(rng: random.Random) -> Setting:
    return positions.an_auction(rng) | {"turn": rng.choice((2, 3, 3, 4))}


teaches(
    "dummy.place",
    {**AUCTION, "turn": 2, "die": 4},
    knobs=[DIE, TURN],
    deal=lambda rng: positions.an_auction(rng) | {"turn": rng.choice((2, 3))},
    apart_from=["dummy.move-right"],
)(_dummy)
teaches("dummy.move-right", {**AUCTION, "turn": 4, "die": 6}, knobs=[DIE, TURN], deal=_late_in_an_auction)(_dummy)


def _other_discs(*names: str) -> Any:
    return lambda setting: [disc for disc in (1, 2, 3, 4) if disc not in [setting[name] for name in names]]


@teaches(
    "dummy.discard",
    {"card": "C02", "dummys": 4, "mine": 3, "its": 1},
    knobs=[
        Knob("dummys", "Dummy's disc", (1, 2, 3, 4)),
        Knob("mine", "Yours", _other_discs("dummys")),
        Knob("its", "Automa's", _other_discs("dummys", "mine")),
    ],
    deal=lambda rng: {"card": rng.choice(positions.EXTRACTING)},
)
def _dummy_wins(card: str, dummys: int, mine: int, its: int) -> list[Question]:
    lots = [positions.lot(card, (DUMMY, dummys), (AUTOMA, its), (PLAYER, mine))]
    at = positions.contest(positions.firms(), lots, [PLAYER, AUTOMA], "All three have bid on this card.")
    end: Any = at.steps[-1]
    owner = next((seat for seat in BIDDING_ORDER if card in end.firm(seat).cards), None)
    answers = [
        *(a._replace(caption=f"To {NAMES[a.value]}") for a in positions.BIDDERS),
        Answer(None, "It is discarded"),
    ]
    trap = Slip(PLAYER if mine > its else AUTOMA, "The dummy's disc counts like any other: the next best does not win.")
    slips = [Slip(DUMMY, "The dummy keeps no cards.")]
    because, hint = narrate(at.event("win-company")), "Find the highest disc."
    paid = {event.seat or "" for event in at.events if event.kind == "compensate"}
    return [
        Question(at, "Where does the card go?", answers, owner, because, hint, trap, slips),
        PickAll(
            at,
            "Pick everyone who is compensated.",
            seat_answers((PLAYER, AUTOMA, DUMMY)),
            paid,
            f"Compensation goes to {listed(NAMES[seat] for seat in sorted(paid, reverse=True))}.",
            "Every losing disc is paid, unless it is the dummy's.",
            slips=[Slip(set(), "The card may go, but the losing discs are paid first.")],
        ),
    ]


def _rolled(setting: Setting) -> Furnace:
    state = positions.turn_of(AUTOMA, setting, automa_clash=setting.get("automa_clash", "redraw"))
    return state.play(f"roll {setting['die']}")


DRAWN = Knob("drawn", "Disc drawn", lambda setting: auction.drawable(_rolled(setting)))


def _automa(die: int, drawn: int, automa_clash: str | None = None, **setting: Any) -> list[Question]:
    ruling = automa_clash or "redraw"
    state = positions.turn_of(AUTOMA, setting, automa_clash=ruling)
    rolled, held = state.play(f"roll {die}"), state.discs(AUTOMA)
    story = f"The automa holds {listed(held)}, and you roll a {die} for it."
    steps = [*state.steps(f"roll {die}"), *rolled.steps(f"draw {drawn}")]
    at = Position(state, positions.row_layout(AUTOMA, die=die), story, steps)
    pool = set(auction.drawable(rolled))
    other = _rolled(setting | {"die": die, "automa_clash": "slide" if ruling == "redraw" else "redraw"})
    if ruling == "redraw":
        flipped = Slip(set(auction.drawable(other)), "Leave out of the draw any disc that is not legal on its card.")
    else:
        flipped = Slip(set(auction.drawable(other)), "With “slide”, a disc that is legal on any card goes in.")
    lowest = Slip({min(pool)}, "It is the dummy that takes its lowest disc. The automa's is left to chance.")
    moves_on = ruling == "redraw" and at.event("place").slot != die
    slips = [flipped, lowest, Slip(set(), "With no room on the die's card it moves right, and draws there.", moves_on)]
    hints = {
        "redraw": "Find the card first, then check each disc against the two limits.",
        "slide": "Check each disc against the whole row: one card with room for it is enough.",
    }
    return [
        PickAll(
            at,
            "Click every disc that goes into its draw.",
            positions.disc_answers(state, AUTOMA),
            pool,
            f"The draw is among {listed(sorted(pool))}." if len(pool) > 1 else f"Only its {min(pool)} can be drawn.",
            hints[ruling],
            flipped if automa_clash else lowest,
            slips,
        ),
        _where(at._replace(story=f"You draw its {drawn}."), AUTOMA, die, None),
    ]


teaches(
    "automa.place",
    {**AUCTION, "turn": 2, "die": 5, "drawn": 3},
    knobs=[DIE, TURN, DRAWN],
    deal=positions.an_auction,
    apart_from=["automa.clash"],
)(_automa)
teaches(
    "automa.clash",
    {**AUCTION, "turn": 2, "die": 2, "drawn": 4},
    {"turn": 3, "die": 4, "drawn": 3},
    knobs=[DIE, TURN, DRAWN],
    deal=_late_in_an_auction,
    option=True,
)(_automa)


@teaches(
    "automa.resolve",
    {"row": ("C03", "C17", "C22", "C11", "C30", "C08"), "placed": positions.PLACED, "last": 3},
    knobs=[positions.LAST_SLOT],
    deal=positions.an_auction,
)
def _automa_resolves(row: Sequence[str], placed: positions.Placings, last: int) -> list[Question]:
    at = positions.full_row(row, placed, last, AUTOMA)
    won, lost = (positions.slots_where(at, AUTOMA, kind) for kind in ("win-company", "compensate"))
    trap = Slip(won | lost, "It wins as you do: only where its disc is the highest.")
    because = f"It wins {listed(row[slot - 1] for slot in sorted(won)) or 'no card'}."
    prompt, hint = "Click every card that the automa wins.", "Find each card's highest disc."
    questions: list[Question] = [PickAll(at, prompt, SLOT_ANSWERS, won, because, hint, trap)]
    if len(won) > 1:
        end: Any = at.steps[-1]
        line = end.automa.cards
        because, hint = f"Its line is {listed(line)}.", "They line up in the order won, whatever the discs' values."
        prompt = "Click the one that goes next to its start-up."
        questions.append(Question(at, prompt, SLOT_ANSWERS, row.index(line[1]) + 1, because, hint))
    for event in at.events:
        if (event.kind, event.rule) == ("compensate", "automa.resolve"):
            each = printed(str(event.card)).gives.resources
            once = Slip(each, "That is what the card shows. Multiply it by the disc, as you would for yourself.")
            per_point = Slip(event.disc, "One per point is for conversions. This is an extraction: multiply it all.")
            because = f"Its {event.disc} loses on {event.card} and earns {{}}."
            return [*questions, positions.amount_earned(at, AUTOMA, event.slot or SLOTS[0], because, once, per_point)]
    return questions


@teaches(
    "automa.compensation",
    {"card": "C17", "disc": 3, "held": 2},
    {"card": "C23", "disc": 2},
    knobs=[
        positions.card_knob(positions.CONVERTING, printed),
        Knob("disc", "Its disc", (1, 2, 3)),
        Knob("held", "Its resources", range(7)),
    ],
)
def _automa_compensation(card: str, disc: int, held: int) -> list[Question]:
    effect, story = (
        printed(card),
        f"The automa's {disc} has lost to your 4. It holds {counted(held, 'resource', 'resources')}.",
    )
    state = positions.firms(automa=Firm(("S4",), stock=Goods(mixed=held)))
    at = positions.contest(state, [positions.lot(card, (AUTOMA, disc), (PLAYER, 4))], [AUTOMA], story)
    [(kind, _)] = effect.takes.items()
    as_player = positions.firms(Firm(("S1",), stock=Goods(**{kind: held})))
    yours = positions.contest(as_player, [positions.lot(card, (PLAYER, disc), (AUTOMA, 4))], [PLAYER], story)
    paying = Slip(positions.earned(yours, PLAYER).resources, "That is what you could pay for. The automa pays nothing.")
    multiplied = Slip(
        effect.gives.resources * disc,
        f"You multiplied by the card's {effect.gives}, but the automa gets one per point of the disc.",
    )
    once = Slip(effect.gives.resources, "That is what the card shows, but the amount comes from the disc.")
    trap = multiplied if effect.gives.resources > 1 else paying
    end: Any = at.steps[-1]
    total, cost = end.automa.stock.resources, effect.takes.resources * disc
    paid = [Slip(total - cost, "You made it pay, but the conversion is free for the automa.")] if total >= cost else []
    now, hint = (
        f"It pays nothing, and now holds {counted(total, 'resource', 'resources')}.",
        "Add the gain to what it had.",
    )
    return [
        positions.amount_earned(at, AUTOMA, 1, f"It gets {{}}: one for each point of its {disc}.", trap, paying, once),
        how_many(at, "How many resources does it hold now?", "mixed", total, now, hint, slips=paid),
    ]
