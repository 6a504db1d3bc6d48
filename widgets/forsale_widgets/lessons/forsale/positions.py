"""For Sale positions for lessons, and the pieces on them as answers."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from forsale_furnace import Move, new_game
from forsale_furnace.art.forsale import property_card
from forsale_furnace.art.money import cheque
from forsale_furnace.art.scene import Piece, Zone
from forsale_furnace.rules.forsale.state import CHEQUES, PROPERTIES, ForSale, Holding, without
from forsale_furnace.rules.language import tr

from ..layout import Layout
from ..question import Answer, Position, Question, Slip, how_many, played
from ..teaching import Knob, Setting

THREE, THREE_CHEQUES = (4, 17, 28), (0, 7, 12)
YOUR_CARD = Knob("mine", tr("Your card"), lambda setting: without(PROPERTIES, setting["theirs"]))
_BOX = Zone(
    "box",
    tr("In the box"),
    (
        tuple(Piece(f"box:property:{n}", property_card(n).scaled(0.8)) for n in (1, 15, 30)),
        tuple(Piece(f"box:cheque:{n}", cheque(n).scaled(0.8)) for n in (0, 15)),
    ),
)


def start(game: str, **options: Any) -> Any:
    return new_game(game, **options)


def layout(state: ForSale, *without: str, stage: bool = False) -> Layout:
    """Return a layout with the cards on offer and the seats side by side."""
    return Layout(({"market": 5 if len(state.seats) > 2 else 4} | dict.fromkeys(state.seats, 2),), without, stage=stage)


def holding(state: Any, seat: str, **changes: Any) -> Any:
    changed = (
        held._replace(**changes) if n == seat else held for n, held in zip(state.seats, state.holdings, strict=True)
    )
    return state.but(holdings=tuple(changed))


def deal_cards(rng: random.Random, number: int = 3) -> Setting:
    return {"cards": tuple(sorted(rng.sample(PROPERTIES, number)))}


def cheques(rng: random.Random) -> tuple[int, ...]:
    """Return three cheques that differ, so that it shows who took which."""
    return tuple(sorted(rng.sample(sorted(set(CHEQUES)), 3)))


def property_answers(state: ForSale) -> list[Answer]:
    return [Answer(card, key=f"property:{card}") for card in state.properties]


def cheque_answers(values: Sequence[int]) -> list[Answer]:
    return [Answer(value, key=f"cheque:{n}") for n, value in enumerate(values)]


def setting_up(state: Any, story: str) -> Position:
    """Return the box and the empty seats, with the handing out of the coins as the steps."""
    empty = state.but(holdings=(Holding(),) * len(state.seats), **({"bid": 0} if "dummy" in state.seats else {}))
    shown = Layout(({"box": 1}, dict.fromkeys(state.seats, 1)), extra=(_BOX,))
    return Position(empty, shown, story, [state.but(events=(event,)) for event in state.events])


def put_away(state: Any, awaits: str) -> int:
    """Return how many cards of a deck a whole game never turns up. `awaits` is "deal" or "cheques"."""
    pool, each_round = state.but(awaits=awaits, phase="buying" if awaits == "deal" else "selling").chance_pool()
    return int(len(pool) - each_round * state.rounds)


def selling(state: Any, hands: Sequence[Sequence[int]], on_offer: Sequence[int], round: int = 1) -> Any:
    """Return a round of selling, with the cheques turned up."""
    for seat, hand in zip(state.seats, hands, strict=True):
        state = holding(state, seat, hand=tuple(sorted(hand)), coins=0 if seat == "dummy" else 2)
    return state.but(phase="selling", awaits="cheques", round=round).play(Move("cheques", tuple(on_offer)))


def ending(state: Any, won: Sequence[Sequence[int]], coins: Sequence[int]) -> Position:
    """Return the end of a game in which the seats have these cheques and coins. A last sale is staged to reach it."""
    last = sorted(each[-1] for each in won)
    order = sorted(range(len(won)), key=lambda n: won[n][-1])
    holdings = tuple(Holding(coins[n], (order.index(n) + 1,), tuple(won[n][:-1])) for n in range(len(won)))
    solo = "dummy" in state.seats
    state = replace(
        state, holdings=holdings, phase="selling", awaits="play", round=state.rounds, cheques=(*[0] * solo, *last)
    )
    *firsts, final = (Move("flip" if seat == "dummy" else "play", state.holding(seat).hand) for seat in state.seats)
    steps = played(state, firsts).steps(final)
    scoring = [step for step in steps if step.events[-1].rule == state.score_rule]
    story = tr("The game is over. (To keep the sums short, each has only a few cheques.)")
    undecided = scoring[0].but(phase="selling", winners=())
    return Position(undecided, Layout((dict.fromkeys(state.seats, 1),)), story, scoring)


def few_cheques(rng: random.Random, seats: int) -> tuple[tuple[int, ...], ...]:
    """Return three cheques for each seat, with totals close enough for the coins to count."""
    while True:
        drawn = rng.sample(CHEQUES, 3 * seats)
        won = tuple(tuple(drawn[n::seats]) for n in range(seats))
        if max(map(sum, won)) - min(map(sum, won)) <= 5:
            return won


def your_score(at: Position, seat: str) -> Question:
    held, score = at.end.holding(seat), at.end.scores[seat]
    because = tr("You score {score}: {cheques} in cheques and {coins} in coins.")
    because = because.format(score=score, cheques=sum(held.cheques), coins=held.coins)
    trap = Slip(sum(held.cheques), tr("That is your cheques alone. The coins that you did not spend count too."))
    hint = tr("Add up all that lies in front of you.")
    return how_many(at, tr("What is your score?"), "", score, because, hint, trap)
