"""The lessons of For Sale solo."""

import random
from collections.abc import Sequence
from functools import partial
from typing import Any

from forsale_furnace import RULES, Move, narrate
from forsale_furnace.rules.forsale.solo import CHOICES, DUMMY, PLAYER
from forsale_furnace.rules.forsale.state import PROPERTIES, without
from forsale_furnace.rules.games import BASE, SOLO
from forsale_furnace.rules.language import tr, tr_n
from forsale_furnace.rules.state import DRAW
from forsale_furnace.rules.wording import listed, sentences

from ..question import Answer, PickAll, Position, Question, Slip, how_many, who_wins
from ..teaching import Knob, Questions, Setting, teaches
from . import figures, positions
from .positions import THREE, THREE_CHEQUES, YOUR_CARD, cheque_answers, deal_cards, property_answers

_PROPERTY = {"low": tr("the lowest property"), "middle": tr("the middle property"), "high": tr("the highest property")}
_ONE = {"low": tr("the lowest one"), "middle": tr("the middle one"), "high": tr("the highest one")}
_A_SALE = {"mine": 17, "theirs": (3, 28), "cheques": THREE_CHEQUES}


def _market(cards: Sequence[int], bid: int, **options: Any) -> Any:
    return positions.start(SOLO, opening_bid=bid, **options).play(Move("deal", tuple(cards)))


def _buying(state: Any, choice: str) -> Position:
    card = state.properties[CHOICES.index(choice)]
    story = tr("The dummy's bid is {bid}, and you buy the {card}, {property}.")
    story = story.format(bid=state.bid, card=card, property=_PROPERTY[choice])
    return Position(state, positions.layout(state), story, state.steps(choice))


@teaches("solo.setup", {"round": 1}, knobs=[Knob("round", tr("Round"), range(1, 11))])
def _setup(round: int) -> Questions:
    state, base = positions.start(SOLO), positions.start(BASE)
    at = positions.setting_up(state, tr("You are setting up to play alone."))
    coins = state.holding(PLAYER).coins
    because, hint = tr_n("You take {n} coin.", "You take {n} coins.", coins), tr("The solo game has its own number.")
    trap = Slip(base.holding("p1").coins, tr("That is the number for three or four players."))
    purse = how_many(at, tr("How many coins do you take?"), "money", coins, because, hint, trap)
    yield purse.charted(figures.purchases, _market(THREE, state.bid), "high", "coins")

    because = tr("The dummy's bid starts at {bid}, in coins from the supply.", bid=state.bid)
    hint = tr("Its bid is a small pile of its own.")
    trap = Slip(0, tr("The dummy does not start from nothing."))
    yield how_many(at, tr("How many coins make the dummy's bid?"), "money", state.bid, because, hint, trap)

    while (state := state.play(state.seeded_chance(round))).round < round:
        state = state.play("low")
    left = len(state.unseen_properties)
    prompt = tr("Once the cards of round {round} are turned up, how many properties are left in the deck?", round=round)
    now = tr_n(
        "In round {round} the deck has {n} card left.",
        "In round {round} the deck has {n} cards left.",
        left,
        round=round,
    )
    because = sentences(now, tr("It runs out in round {rounds}.", rounds=state.rounds))
    hint = tr("Start from the whole deck, and take off three for each round.")
    for_three = left - positions.put_away(base, "deal")
    slips = [Slip(for_three, tr("Alone, no cards are put away."))] if for_three >= 0 else []
    yield how_many(at, prompt, "", left, because, hint, slips=slips)


def _buy(choice: str, cards: Sequence[int], bid: int) -> Questions:
    state = _market(cards, bid)
    at, others = _buying(state, choice), [other for other in reversed(CHOICES) if other != choice]
    price = at.event("buy").paid.money
    hint = tr("Start from the dummy's bid.")
    if choice == "low":
        hint = tr("The dummy's bid sets the price of the two better cards only.")
    why = tr("That is the price of {property}.")
    trap, *slips = [Slip(state.price(other), why.format(property=_PROPERTY[other])) for other in others]
    because = tr("You pay {price}.", price=price) if price else tr("You pay nothing.")
    yield how_many(at, tr("What do you pay?"), "money", price, because, hint, trap, slips)

    taken, discarded = at.event("take").card, at.event("discard").card
    because = tr("The dummy takes the {taken}, and the {discarded} is discarded.", taken=taken, discarded=discarded)
    yours = Slip(at.event("buy").card, tr("That one is yours."))
    worse = Slip(discarded, tr("The dummy takes the better of the two that you leave."))
    prompt = tr("Click the dummy's property.")
    yield Question(at, prompt, property_answers(state), taken, because, "", slips=[yours, worse])

    because, hint = narrate(at.events[-1]), tr("It moves by 1 at most.")
    why = tr("That happens when you buy {property}.")
    trap, *slips = [Slip(state.play(each).bid, why.format(property=_ONE[each])) for each in others]
    new_bid = how_many(at, tr("What is its bid now?"), "money", at.end.bid, because, hint, trap, slips)
    yield new_bid.charted(figures.purchases, state, choice)


for _choice in CHOICES:
    teaches(
        f"solo.buy-{_choice}",
        {"cards": THREE, "bid": 3},
        knobs=[Knob("bid", tr("Dummy's bid"), range(11))],
        deal=deal_cards,
        apart_from=["solo.bid-floor"],
    )(partial(_buy, _choice))


@teaches(
    "solo.bid-floor",
    {"cards": THREE, "bid": 0},
    knobs=[Knob("bid", tr("Dummy's bid"), lambda setting: range(setting["bid_floor"], 4))],
    deal=deal_cards,
    option=True,
)
def _floor(cards: Sequence[int], bid: int, bid_floor: int) -> Questions:
    at = _buying(_market(cards, bid, bid_floor=bid_floor), "low")
    hint = tr("Buying low takes 1 off the bid, if there is room.")
    trap = Slip(bid - 1, tr("The bid is already as low as it can go, which is {bid_floor}.", bid_floor=bid_floor))
    new_bid = how_many(at, tr("What is its bid now?"), "money", at.end.bid, narrate(at.events[-1]), hint, trap)
    yield new_bid.charted(figures.purchases, at.start, "low", "floor")

    price = at.end.price("middle")
    because, hint = tr("The middle property will cost {price}.", price=price), tr("It costs the bid.")
    if not price:
        because = tr("The middle property will cost nothing.")
    slips = [Slip(at.end.price("high"), tr("That will be the price of the highest."))]
    yield how_many(at, tr("What will the middle one cost next round?"), "money", price, because, hint, slips=slips)


def _short_of_coins(rng: random.Random) -> Setting:
    bid = rng.randint(1, 7)
    return deal_cards(rng) | {"bid": bid, "coins": rng.choice((0, bid - 1, bid, bid))}


@teaches(
    "solo.afford",
    {"cards": THREE, "coins": 3, "bid": 3},
    knobs=[Knob("coins", tr("Your coins"), range(9)), Knob("bid", tr("Dummy's bid"), range(9))],
    deal=_short_of_coins,
    in_log=False,
)
def _afford(cards: Sequence[int], coins: int, bid: int) -> Questions:
    state = _market(cards, bid, coins=coins)
    story = tr("You have {coins}, and the dummy's bid is {bid}.", coins=tr_n("{n} coin", "{n} coins", coins), bid=bid)
    at = Position(state, positions.layout(state), story)
    right = {cards[CHOICES.index(move.verb)] for move in state.legal_moves()}
    prices, cheap = listed(map(state.price, CHOICES)), listed(sorted(right), "or")
    because = tr("They cost {prices}, so you may choose {cards}.", prices=prices, cards=cheap)
    why = tr("There is no credit, and the {card} costs {price}.", card=cards[-1], price=state.price("high"))
    trap = Slip(set(cards), why)
    slips = [Slip(right - {cards[0]}, tr("The lowest is free, so it is always open to you."))]
    prompt = tr("Click every property that you may choose.")
    hint = tr("Work out each price. You may spend your last coin.")
    yield PickAll(at, prompt, property_answers(state), right, because, hint, trap, slips).charted(figures.prices, state)


def _before_the_sale(mine: int, theirs: Sequence[int], cheques: Sequence[int]) -> Any:
    """Return a late round of selling if the dummy is to flip two cards, and the last round if one."""
    spare = without(PROPERTIES, (mine, *theirs))[3::4] if len(theirs) > 1 else ()
    hands = (mine, *spare[::4]), (*theirs, *spare[2:3])
    state = positions.start(SOLO)
    return positions.selling(state, hands, cheques, state.rounds + 1 - len(hands[0]))


def _sale(mine: int, theirs: Sequence[int], cheques: Sequence[int]) -> Position:
    state = _before_the_sale(mine, theirs, cheques)
    flipped, *steps = state.play(f"play {mine}").steps(Move("flip", tuple(theirs)))
    shown = positions.layout(state, "hand:", stage=len(theirs) == 1)
    story = tr("You play your {mine}, and the dummy flips {theirs}.", mine=mine, theirs=listed(theirs))
    return Position(flipped, shown, story, steps)


def _with_staircase(question: Question, mine: int, theirs: Sequence[int], cheques: Sequence[int]) -> Question:
    return question.charted(figures.staircase, partial(_sale, theirs=theirs, cheques=cheques), mine, theirs, cheques)


def _a_sale(rng: random.Random) -> Setting:
    lower = rng.randint(4, 18)
    return {"theirs": (lower, rng.randint(lower + 4, 27)), "cheques": positions.cheques(rng)}


@teaches("solo.sell-high", _A_SALE | {"mine": 30}, knobs=[YOUR_CARD], deal=_a_sale)
@teaches("solo.sell-middle", _A_SALE, knobs=[YOUR_CARD], deal=_a_sale)
@teaches("solo.sell-low", _A_SALE | {"mine": 2}, knobs=[YOUR_CARD], deal=_a_sale)
def _sell(mine: int, theirs: Sequence[int], cheques: Sequence[int]) -> Questions:
    at, (lower, higher) = _sale(mine, theirs, cheques), theirs
    # The slips are what would happen if your card had one of the other two ranks.
    ranks = (_sale(card, theirs, cheques) for card in (higher + 1, lower + 1, lower - 1))
    others = [
        (other, tr("That fits “{title}”, which is not so here.", title=RULES[rule].title))
        for other in ranks
        if (rule := other.events[0].rule) != at.events[0].rule
    ]
    for seat, prompt, because in (
        (PLAYER, tr("Click the cheque that you take."), tr("You take cheque {cheque}.")),
        (DUMMY, tr("Click the cheque that the dummy takes."), tr("The dummy takes cheque {cheque}.")),
    ):
        took = at.event("sell", seat).amount
        hint = tr("Rank the three cards first. The dummy takes one cheque only, for its higher card.")
        slips = [Slip(other.event("sell", seat).amount, why) for other, why in others]
        worst = Slip(cheques[0], tr("The worst cheque is not the dummy's."))
        trap = next((slip for slip in slips if slip.answer != took), worst)
        taken = Question(at, prompt, cheque_answers(cheques), took, because.format(cheque=took), hint, trap, slips)
        yield _with_staircase(taken, mine, theirs, cheques) if seat == PLAYER else taken

    back = at.event("return").card
    answers = [Answer(mine, key=f"played:{PLAYER}"), *(Answer(card, key=f"flipped:{card}") for card in theirs)]
    because = tr("Its {card} is shuffled into its deck, and the other two are discarded.", card=back)
    if back == mine:
        because = tr("Your {card} is shuffled into its deck, and the other two are discarded.", card=back)
    returned = [(other.event("return").card, why) for other, why in others]
    trap, *slips = [Slip(card if card in theirs else mine, why) for card, why in returned]
    yield Question(at, tr("Click the card that goes into the dummy's deck."), answers, back, because, "", trap, slips)


@teaches("solo.sell", _A_SALE, knobs=[YOUR_CARD], deal=_a_sale)
def _order_of_a_sale(mine: int, theirs: Sequence[int], cheques: Sequence[int]) -> Questions:
    state = _before_the_sale(mine, theirs, cheques)
    at = Position(state, positions.layout(state, "hand:dummy"), tr("Three cheques are turned up."))
    answers = [
        Answer("flip", tr("The dummy flips")),
        Answer("play", tr("I play a property")),
        Answer("both", tr("Both at once")),
    ]
    because = tr("You play first, without seeing the dummy's cards.")
    trap = Slip("flip", tr("Then you would know just what to beat. You must commit first."))
    yield Question(at, tr("What happens next?"), answers, state.awaits, because, tr("There is an order to it."), trap)

    before, state = state, state.play(f"play {mine}")
    story = tr("You play your {mine}.", mine=mine)
    at = Position(state, at.layout, story, state.steps(Move("flip", tuple(theirs)))[:1])
    _, flips = state.chance_pool()
    because, hint = tr("It flips {flips} from its deck.", flips=flips), tr("There is a card for each cheque.")
    trap = Slip(1, tr("It flips a single card only in the last round."))
    flipped = how_many(at, tr("How many cards does the dummy flip?"), "", flips, because, hint, trap, most=3)
    yield flipped.charted(figures.blind_sale, before, mine)


@teaches(
    "solo.last-round",
    _A_SALE | {"theirs": (28,)},
    knobs=[YOUR_CARD],
    deal=lambda rng: {"theirs": (rng.randint(12, 28),), "cheques": positions.cheques(rng)},
)
def _last_round(mine: int, theirs: Sequence[int], cheques: Sequence[int]) -> Questions:
    at = _sale(mine, theirs, cheques)
    at = at._replace(steps=[step for step in at.steps if step.events[-1].rule != step.score_rule])
    took, its = at.event("sell", PLAYER).amount, at.event("sell", DUMMY).amount
    because = tr("You take cheque {took}, and the dummy takes cheque {its}.", took=took, its=its)
    hint = tr("That one is the dummy's: compare {mine} with {theirs}.", mine=mine, theirs=theirs[0])
    trap = Slip(cheques[0], tr("With only two cards on the table, nobody gets the worst cheque."))
    taken = Question(at, tr("Click the cheque that you take."), cheque_answers(cheques), took, because, hint, trap)
    yield _with_staircase(taken, mine, theirs, cheques)


def _close_finish(rng: random.Random) -> Setting:
    won = sorted(positions.few_cheques(rng, 2), key=sum)
    return {"won": tuple(won), "coins": max(0, sum(won[1]) - sum(won[0]) + rng.choice((-1, 0, 0, 1, 2)))}


@teaches(
    "solo.score",
    {"won": ((12, 7, 5), (15, 9, 3)), "coins": 3},
    knobs=[Knob("coins", tr("Your coins"), range(9))],
    deal=_close_finish,
)
def _scoring(won: Sequence[Sequence[int]], coins: int) -> Questions:
    at = positions.ending(positions.start(SOLO), won, (coins, 0))
    yield positions.your_score(at, PLAYER)

    result = tr("It is {mine} to {theirs}.", mine=at.end.scores[PLAYER], theirs=at.end.scores[DUMMY])
    because = sentences(result, *map(narrate, at.events))
    hint = tr("Add up the dummy's cheques; its bid does not count. Are you ahead of that?")
    slips = [Slip(DRAW, tr("The solo game has no draws: you must be ahead."))]
    yield who_wins(at, because, hint, None, slips).charted(figures.scores, at)
