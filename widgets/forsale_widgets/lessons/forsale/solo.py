"""For Sale solo."""

import random
from collections.abc import Sequence
from functools import partial
from typing import Any

from forsale_furnace import RULES, Move, narrate
from forsale_furnace.rules.forsale.solo import CHOICES, DUMMY, PLAYER
from forsale_furnace.rules.forsale.state import PROPERTIES, without
from forsale_furnace.rules.games import BASE, SOLO
from forsale_furnace.rules.state import DRAW
from forsale_furnace.rules.wording import counted, listed

from ..question import Answer, PickAll, Position, Question, Slip, how_many
from ..teaching import Knob, Setting, teaches
from . import positions
from .positions import THREE, THREE_CHEQUES

_WORDS = {"low": "lowest", "middle": "middle", "high": "highest"}
_PRICE_HINTS = {
    "low": "The dummy's bid sets the price of the two better cards only.",
    "middle": "Start from the dummy's bid.",
    "high": "Start from the dummy's bid.",
}


def _three_cards(rng: random.Random) -> Setting:
    return {"cards": positions.cards(rng)}


def _market(cards: Sequence[int], bid: int, **options: Any) -> Any:
    return positions.start(SOLO, opening_bid=bid, **options).play(Move("deal", tuple(cards)))


def _buying(state: Any, choice: str) -> Position:
    card = state.properties[CHOICES.index(choice)]
    story = f"The dummy's bid is {state.bid}, and you buy the {card}, the {_WORDS[choice]} property."
    return Position(state, positions.layout(state), story, state.steps(choice))


@teaches("solo.setup", {"round": 1}, knobs=[Knob("round", "Round", range(1, 11))])
def _setup(round: int) -> list[Question]:
    state, base = positions.start(SOLO), positions.start(BASE)
    at = positions.setting_up(state, "You are setting up to play alone.")
    coins, later = state.holding(PLAYER).coins, state
    while True:
        later = later.play(later.seeded_chance(round))
        if later.round == round:
            break
        later = later.play("low")
    left = len(later.unseen_properties)
    as_base = [Slip(n, "Alone, no cards are put away.") for n in [left - positions.put_away(base, "deal")] if n >= 0]
    return [
        how_many(
            at,
            "How many coins do you take?",
            "money",
            coins,
            f"You take {counted(coins, 'coin', 'coins')}.",
            "The solo game has its own number.",
            Slip(base.holding("p1").coins, "That is the number for three or four players."),
        ),
        how_many(
            at,
            "How many coins make the dummy's bid?",
            "money",
            state.bid,
            f"The dummy's bid starts at {state.bid}, in coins from the supply.",
            "Its bid is a small pile of its own.",
            Slip(0, "The dummy does not start from nothing."),
        ),
        how_many(
            at,
            f"Once the cards of round {round} are turned up, how many properties are left in the deck?",
            "",
            left,
            f"In round {round} the deck has {counted(left, 'card', 'cards')} left. "
            f"It runs out in round {state.rounds}.",
            "Start from the whole deck, and take off three for each round.",
            slips=as_base,
        ),
    ]


def _buy(choice: str, cards: Sequence[int], bid: int) -> list[Question]:
    state = _market(cards, bid)
    at, others = _buying(state, choice), [other for other in reversed(CHOICES) if other != choice]
    price, taken, after = at.event("buy").paid.money, at.event("take").card, state.play(choice).bid
    prices = [Slip(state.price(other), f"That is the price of the {_WORDS[other]} property.") for other in others]
    bids = [Slip(state.play(other).bid, f"That happens when you buy the {_WORDS[other]} one.") for other in others]
    takes = [
        Slip(at.event("buy").card, "That one is yours."),
        Slip(at.event("discard").card, "The dummy takes the better of the two that you leave."),
    ]
    paid, moved = f"You pay {price or 'nothing'}.", narrate(at.events[-1])
    took = f"The dummy takes the {taken}, and the {at.event('discard').card} is discarded."
    return [
        how_many(at, "What do you pay?", "money", price, paid, _PRICE_HINTS[choice], prices[0], prices[1:]),
        Question(at, "Click the dummy's property.", positions.property_answers(state), taken, took, "", slips=takes),
        how_many(at, "What is its bid now?", "money", after, moved, "It moves by 1 at most.", bids[0], bids[1:]),
    ]


for _choice in CHOICES:
    teaches(
        f"solo.buy-{_choice}",
        {"cards": THREE, "bid": 3},
        knobs=[Knob("bid", "Dummy's bid", range(11))],
        deal=_three_cards,
        apart_from=["solo.bid-floor"],
    )(partial(_buy, _choice))


@teaches(
    "solo.bid-floor",
    {"cards": THREE, "bid": 0},
    knobs=[Knob("bid", "Dummy's bid", lambda setting: range(setting["bid_floor"], 4))],
    deal=_three_cards,
    option=True,
)
def _floor(cards: Sequence[int], bid: int, bid_floor: int) -> list[Question]:
    state = _market(cards, bid, bid_floor=bid_floor)
    at, after = _buying(state, "low"), state.play("low")
    trap = Slip(bid - 1, f"The bid is already as low as it can go, which is {bid_floor}.")
    price, hint = after.price("middle"), "Buying low takes 1 off the bid, if there is room."
    costs = f"The middle property will cost {price or 'nothing'}."
    slips = [Slip(after.price("high"), "That will be the price of the highest.")]
    return [
        how_many(at, "What is its bid now?", "money", after.bid, narrate(at.events[-1]), hint, trap),
        how_many(
            at, "What will the middle one cost next round?", "money", price, costs, "It costs the bid.", None, slips
        ),
    ]


def _short_of_coins(rng: random.Random) -> Setting:
    bid = rng.randint(1, 7)
    return {"cards": positions.cards(rng), "bid": bid, "coins": rng.choice((0, bid - 1, bid, bid))}


@teaches(
    "solo.afford",
    {"cards": THREE, "coins": 3, "bid": 3},
    knobs=[Knob("coins", "Your coins", range(9)), Knob("bid", "Dummy's bid", range(9))],
    deal=_short_of_coins,
    in_log=False,
)
def _afford(cards: Sequence[int], coins: int, bid: int) -> list[Question]:
    state = _market(cards, bid, coins=coins)
    right = {cards[CHOICES.index(move.verb)] for move in state.legal_moves()}
    at = Position(
        state, positions.layout(state), f"You have {counted(coins, 'coin', 'coins')}, and the dummy's bid is {bid}."
    )
    prices = listed(state.price(choice) for choice in CHOICES)
    because = f"They cost {prices}, so you may choose {listed(sorted(right), 'or')}."
    trap = Slip(set(cards), f"There is no credit, and the {cards[-1]} costs {state.price('high')}.")
    slips = [Slip(right - {cards[0]}, "The lowest is free, so it is always open to you.")]
    prompt, hint = "Click every property that you may choose.", "Work out each price. You may spend your last coin."
    return [PickAll(at, prompt, positions.property_answers(state), right, because, hint, trap, slips)]


def _before_the_sale(mine: int, theirs: Sequence[int], cheques: Sequence[int]) -> Any:
    """A late round if the dummy is to flip two cards, and the last if one."""
    spare = without(PROPERTIES, (mine, *theirs))[3::4] if len(theirs) > 1 else ()
    hands = (mine, *spare[::4]), (*theirs, *spare[2:3])
    state = positions.start(SOLO)
    return positions.selling(state, hands, cheques, state.rounds + 1 - len(hands[0]))


def _sale(mine: int, theirs: Sequence[int], cheques: Sequence[int]) -> Position:
    state = _before_the_sale(mine, theirs, cheques)
    flipped, *steps = state.play(f"play {mine}").steps(Move("flip", tuple(theirs)))
    shown = positions.layout(state, "hand:", stage=len(theirs) == 1)
    return Position(flipped, shown, f"You play your {mine}, and the dummy flips {listed(theirs)}.", steps)


def _a_sale(rng: random.Random) -> Setting:
    lower = rng.randint(4, 18)
    return {"theirs": (lower, rng.randint(lower + 4, 27)), "cheques": positions.cheques(rng)}


def _cheque_for(seat: str, at: Position, cheques: Sequence[int], others: Sequence[Position]) -> Question:
    took, who = at.event("sell", seat).amount, "you take" if seat == PLAYER else "the dummy takes"
    slips = [
        Slip(
            other.event("sell", seat).amount, f"That fits “{RULES[other.events[0].rule].title}”, which is not so here."
        )
        for other in others
    ]
    trap = next(
        slip for slip in [*slips, Slip(cheques[0], "The worst cheque is not the dummy's.")] if slip.answer != took
    )
    because = f"{who.capitalize()} cheque {took}."
    hint = "Rank the three cards first. The dummy takes one cheque only, for its higher card."
    return Question(
        at, f"Click the cheque that {who}.", positions.cheque_answers(cheques), took, because, hint, trap, slips
    )


def _sell(mine: int, theirs: Sequence[int], cheques: Sequence[int]) -> list[Question]:
    at, (lower, higher) = _sale(mine, theirs, cheques), theirs
    ranks = (_sale(card, theirs, cheques) for card in (higher + 1, lower + 1, lower - 1))
    others = [other for other in ranks if other.events[0].rule != at.events[0].rule]
    back = at.event("return").card
    slips = [
        Slip(
            card if card in theirs else mine, f"That fits “{RULES[other.events[0].rule].title}”, which is not so here."
        )
        for other in others
        if (card := other.event("return").card)
    ]
    answers = [Answer(mine, key=f"played:{PLAYER}"), *(Answer(card, key=f"flipped:{card}") for card in theirs)]
    because = f"{'Your' if back == mine else 'Its'} {back} is shuffled into its deck, and the other two are discarded."
    returns = Question(
        at, "Click the card that goes into the dummy's deck.", answers, back, because, "", slips[0], slips
    )
    return [_cheque_for(PLAYER, at, cheques, others), _cheque_for(DUMMY, at, cheques, others), returns]


for _choice, _card in zip(CHOICES, (2, 17, 30), strict=True):
    teaches(
        f"solo.sell-{_choice}",
        {"mine": _card, "theirs": (3, 28), "cheques": THREE_CHEQUES},
        knobs=[positions.YOUR_CARD],
        deal=_a_sale,
    )(_sell)


@teaches(
    "solo.sell",
    {"mine": 17, "theirs": (3, 28), "cheques": THREE_CHEQUES},
    knobs=[positions.YOUR_CARD],
    deal=_a_sale,
)
def _order_of_a_sale(mine: int, theirs: Sequence[int], cheques: Sequence[int]) -> list[Question]:
    state = _before_the_sale(mine, theirs, cheques)
    shown, committed = positions.layout(state, "hand:dummy"), state.play(f"play {mine}")
    at = Position(state, shown, "Three cheques are turned up.")
    answers = [Answer("flip", "The dummy flips"), Answer("play", "I play a property"), Answer("both", "Both at once")]
    trap = Slip("flip", "Then you would know just what to beat. You must commit first.")
    because, flips = "You play first, without seeing the dummy's cards.", committed.chance_pool()[1]
    then = Position(committed, shown, f"You play your {mine}.", committed.steps(Move("flip", tuple(theirs)))[:1])
    one, hint = Slip(1, "It flips a single card only in the last round."), "There is a card for each cheque."
    return [
        Question(at, "What happens next?", answers, state.awaits, because, "There is an order to it.", trap),
        how_many(
            then,
            "How many cards does the dummy flip?",
            "",
            flips,
            f"It flips {flips} from its deck.",
            hint,
            one,
            most=3,
        ),
    ]


@teaches(
    "solo.last-round",
    {"mine": 17, "theirs": (28,), "cheques": THREE_CHEQUES},
    knobs=[positions.YOUR_CARD],
    deal=lambda rng: {"theirs": (rng.randint(12, 28),), "cheques": positions.cheques(rng)},
)
def _last_round(mine: int, theirs: Sequence[int], cheques: Sequence[int]) -> list[Question]:
    at = _sale(mine, theirs, cheques)
    at = at._replace(steps=[step for step in at.steps if step.events[-1].rule != step.score_rule])
    took, its = at.event("sell", PLAYER).amount, at.event("sell", DUMMY).amount
    trap = Slip(cheques[0], "With only two cards on the table, nobody gets the worst cheque.")
    because = f"You take cheque {took}, and the dummy takes cheque {its}."
    prompt, hint = "Click the cheque that you take.", f"That one is the dummy's: compare {mine} with {theirs[0]}."
    return [Question(at, prompt, positions.cheque_answers(cheques), took, because, hint, trap)]


def _close_finish(rng: random.Random) -> Setting:
    won = sorted(positions.few_cheques(rng, 2), key=sum)
    return {"won": tuple(won), "coins": max(0, sum(won[1]) - sum(won[0]) + rng.choice((-1, 0, 0, 1, 2)))}


@teaches(
    "solo.score",
    {"won": ((12, 7, 5), (15, 9, 3)), "coins": 3},
    knobs=[Knob("coins", "Your coins", range(9))],
    deal=_close_finish,
)
def _scoring(won: Sequence[Sequence[int]], coins: int) -> list[Question]:
    at = positions.ending(positions.start(SOLO), won, (coins, 0))
    end = at.steps[-1]
    because = f"It is {end.scores[PLAYER]} to {end.scores[DUMMY]}. {' '.join(map(narrate, at.events))}"
    slips = [Slip(DRAW, "The solo game has no draws: you must be ahead.")]
    hint = "Add up the dummy's cheques; its bid does not count. Are you ahead of that?"
    who = Question(at, "Who wins?", positions.result_answers(end.seats), end.winner, because, hint, slips=slips)
    return [positions.your_score(at, PLAYER), who]
