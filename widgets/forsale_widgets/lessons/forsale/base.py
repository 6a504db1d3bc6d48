"""For Sale: the base game and the duel."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from forsale_furnace import Move, narrate
from forsale_furnace.art.money import coin
from forsale_furnace.art.scene import Piece, Zone
from forsale_furnace.rules.forsale.auction import PASS, SEATS
from forsale_furnace.rules.forsale.state import PROPERTIES
from forsale_furnace.rules.games import BASE, DUEL
from forsale_furnace.rules.state import DRAW
from forsale_furnace.rules.wording import capital, counted, listed

from ..layout import NAMES, Layout
from ..question import Answer, Position, Question, Slip, how_many, number, played, seat_answers
from ..teaching import Knob, Setting, teaches
from . import positions
from .positions import THREE, THREE_CHEQUES


def _three_cards(rng: random.Random) -> Setting:
    return {"cards": positions.cards(rng)}


def _dealt(state: Any, cards: Sequence[int]) -> Any:
    """One card for each seat."""
    return state.play(Move("deal", tuple(cards[-len(state.seats) :])))


@teaches("base.setup", {"players": 3}, knobs=[Knob("players", "Players", range(3, 7))])
def _setup(players: int) -> list[Question]:
    games = {n: positions.start(BASE, players=n) for n in range(3, 7)}
    state = games[players]
    at = positions.setting_up(state, f"You are setting up for {players} players.")
    coins = {n: game.holding("p1").coins for n, game in games.items()}
    away = {n: positions.put_away(game, "deal") for n, game in games.items()}

    def others(answers: dict[int, int]) -> list[Slip]:
        wrong = [(n, answer) for n, answer in answers.items() if answer != answers[players]]
        return [Slip(answer, f"That is right for {n} players, but there are {players}.") for n, answer in wrong]

    hint = "It depends on the number of players."
    took = f"Everyone takes {coins[players]} coins."
    left = f"{away[players] or 'No'} cards of each deck are put away, which leaves {state.rounds} rounds in each phase."
    unseen = "How many cards of each deck are put away unseen?"
    return [
        how_many(at, "How many coins does each take?", "money", coins[players], took, hint, others(coins)[0]),
        how_many(at, unseen, "", away[players], left, hint, slips=others(away)),
    ]


def _cheapest_bid(at: Position, trap: Slip) -> Question:
    state: Any = at.start
    bids = [move for move in state.legal_moves() if move != PASS]
    right = bids[0] if bids else PASS
    offered = [Move("bid", (n,)) for n in range(max(1, state.highest_bid - 2), state.highest_bid + 4)]
    answers = [*(number(move.numbers[0], "money")._replace(value=move) for move in offered), Answer(PASS, "Pass")]
    slips = [Slip(move, f"Not allowed: {no.reason}.") for move in offered if (no := state.why_not(move))]
    slips.append(Slip(PASS, "You may always pass, but then you are out, and you can afford to stay in."))
    because = f"The cheapest way to stay in is to {right}." if bids else "You cannot outbid that, so you must pass."
    prompt, hint = "Stay in as cheaply as you can.", "That bid is allowed, but a lower one would do."
    return Question(at._replace(steps=state.steps(right)), prompt, answers, right, because, hint, trap, slips)


@teaches(
    "base.bid",
    {"cards": THREE, "highest": 4, "coins": 18},
    knobs=[Knob("highest", "Highest bid", range(3, 10)), Knob("coins", "Your coins", range(2, 19))],
    deal=_three_cards,
    for_two=True,
)
def _bidding(cards: Sequence[int], highest: int, coins: int, game: str = BASE) -> list[Question]:
    mine, state = (
        min(coins, (highest - 1) // 2),
        _dealt(positions.holding(positions.start(game), "p1", coins=coins), cards),
    )
    if game == DUEL:
        bids, story = [mine, highest], f"You bid {mine} and Player 2 bid {highest}. It is your turn again."
    else:
        bids = [mine, highest - 1, highest]
        story = f"You bid {mine}, Player 2 bid {highest - 1} and Player 3 bid {highest}. It is your turn again."
    state = played(state, (f"bid {bid}" for bid in bids))
    matching = Slip(Move("bid", (highest,)), f"Matching the {highest} is not enough: a bid must beat it.")
    cheapest = _cheapest_bid(Position(state, positions.layout(state), story), matching)
    if cheapest.right == PASS:
        return [cheapest]
    most = state.legal_moves()[-1].numbers[0]
    because = f"You could bid up to {most}: a bid is a total, which includes the {mine} that you put out before."
    trap = Slip(coins - mine, f"The {mine} that you have on bid is still yours, and is part of your new bid.")
    prompt, hint = "What is the most that you could bid?", "Count all your coins."
    return [cheapest, how_many(cheapest.at, prompt, "money", most, because, hint, trap)]


@teaches(
    "base.pass",
    {"cards": THREE, "bid": 3},
    {"bid": 4},
    knobs=[Knob("bid", "Your bid", range(10))],
    deal=_three_cards,
    option=True,
    for_two=True,
)
def _passing(cards: Sequence[int], bid: int, refund: str, game: str = BASE) -> list[Question]:
    def position(refund: str) -> Any:
        state = _dealt(positions.start(game, refund=refund), cards)
        return played(state, (f"bid {bid + n}" for n in range(len(state.seats)) if bid))

    state = position(refund)
    story = f"You bid {bid}, you were outbid, and now you pass." if bid else "You open, and you pass at once."
    at = Position(state, positions.layout(state), story, state.steps(PASS))
    passed, had = at.event("pass"), state.holding("p1").coins
    back, left = bid - passed.paid.money, state.play(PASS).holding("p1").coins
    other = "up" if refund == "down" else "down"
    return [
        Question(
            at,
            "Click the property that you take.",
            positions.property_answers(state),
            passed.card,
            f"You take the {passed.card}, the lowest on the table.",
            "The better properties are for those who stay in longer.",
        ),
        how_many(
            at,
            "How many coins of your bid come back?",
            "money",
            back,
            f"You get {back} back from a bid of {bid}.",
            "Halve your own bid, not the highest one." if bid else "You never bid.",
            Slip(position(other).refund(bid), f"You rounded {other}. Half of {bid} is rounded {refund}."),
            [Slip(bid, "Passing is not free: only half comes back."), Slip(0, "Half of your bid does come back.")],
        ),
        how_many(
            at,
            f"You began with {counted(had, 'coin', 'coins')}. How many have you now?",
            "money",
            left,
            f"You have {counted(left, 'coin', 'coins')} left.",
            "Add what came back to the coins that you did not bid.",
            slips=[
                Slip(had + back, "Passing makes no money. The refund comes out of the coins that you bid.", back > 0),
                Slip(had - bid, "You left out the coins that came back."),
            ],
        ),
    ]


def _winners_price(at: Position) -> Question:
    state: Any = at.start
    won = at.event("win")
    bid, who = won.amount or 0, NAMES[won.seat or ""]
    trap = Slip(bid - state.refund(bid), "Only those who pass get half back. The winner pays the whole bid.")
    slips = [Slip(bid + 1, "The auction is over at once: the last player in does not bid again.")]
    prompt = f"What {'do' if who == 'you' else 'does'} {who} pay for property {won.card}?"
    hint = "Look at the winner's own bid." if bid else "The winner never had to bid."
    return how_many(at, prompt, "money", won.paid.money, narrate(won, NAMES), hint, trap, slips)


def _winning_a_duel(cards: Sequence[int], winner: str, bid: int) -> list[Question]:
    state = _dealt(positions.start(DUEL), cards)
    [loser] = set(state.seats) - {winner}
    state = state.but(turn=winner).play(f"bid {bid}") if bid else state.but(turn=loser)
    stories = {
        ("p1", True): f"You open with a bid of {bid}, and Player 2 passes.",
        ("p2", True): f"Player 2 opens with a bid of {bid}, and you pass.",
        ("p1", False): "Player 2 opens by passing.",
        ("p2", False): "You open by passing.",
    }
    at = Position(state, positions.layout(state), stories[winner, bid > 0], state.steps(PASS))
    return [_winners_price(at), _next_opener(at, Slip(loser, "The turn to open is won, not passed on or kept."))]


def _next_opener(at: Position, *slips: Slip) -> Question:
    state: Any = at.start
    opener = state.play(PASS).turn
    because = f"The winner opens the next auction: {NAMES[opener]}."
    return Question(at, "Who opens the next auction?", seat_answers(state.seats), opener, because, "", slips=slips)


@teaches(
    "base.win",
    {"cards": THREE, "winner": "p3", "bid": 5},
    knobs=[
        Knob("winner", "Winner", lambda setting: positions.start(setting.get("game", BASE)).seats, NAMES.title),
        Knob("bid", "Bid", range(10)),
    ],
    deal=_three_cards,
    for_two=True,
)
def _winning(cards: Sequence[int], winner: str, bid: int, game: str = BASE) -> list[Question]:
    if game == DUEL:
        return _winning_a_duel(cards, winner, bid)
    first, second = (SEATS[(SEATS.index(winner) + n) % 3] for n in (1, 2))
    state = positions.start(BASE).play(Move("deal", tuple(cards)))
    # With a bid, the second seat opened by passing; without one, the winner never had a turn.
    moves = ["pass", f"bid {bid}"] if bid else ["pass"]
    state = played(state.but(turn=second if bid else first), moves)
    gone, going = (second, first) if bid else (first, second)
    story = f"{capital(NAMES[gone])} opened by passing" + f", and {NAMES[winner]} bid {bid}" * bool(bid)
    story += f". Now {NAMES[going]} {'pass' if going == 'p1' else 'passes'} too."
    at = Position(state, positions.layout(state), story, state.steps(PASS))
    slips = [Slip(gone, "The opener does not stay the same."), Slip(going, "The turn to open does not go round.")]
    return [_winners_price(at), _next_opener(at, *slips)]


def _shown_together(game: str, mine: int, theirs: Sequence[int], cheques: Sequence[int]) -> Position:
    state = positions.selling(positions.start(game), [[card] for card in (mine, *theirs)], cheques)
    shown, *steps = played(state, (f"play {card}" for card in (mine, *theirs[:-1]))).steps(f"play {theirs[-1]}")
    story = f"Each player has chosen a property in secret, and now all are shown. Yours is the {mine}."
    return Position(shown, positions.layout(state, "hand:"), story, steps)


def _your_cheque(at: Position, cheques: Sequence[int]) -> Question:
    sales = [event for event in at.events if event.kind == "sell"]
    mine = at.event("sell", "p1")
    slips = [
        Slip(sale.amount, f"That one goes to {NAMES[sale.seat or '']}, whose {sale.card} is {how} your {mine.card}.")
        for n, sale in enumerate(sales)
        if sale != mine and (how := "above" if n < sales.index(mine) else "below")
    ]
    because = f"Your {mine.card} takes cheque {mine.amount}: the cards rank {listed(sale.card for sale in sales)}."
    prompt, hint = "Click the cheque that you take.", "That cheque was discarded before anyone chose."
    return Question(at, prompt, positions.cheque_answers(cheques), mine.amount, because, hint, slips[0], slips[1:])


@teaches(
    "base.sell",
    {"mine": 17, "theirs": (28, 9), "cheques": THREE_CHEQUES},
    knobs=[positions.YOUR_CARD],
    deal=lambda rng: {"theirs": tuple(rng.sample(PROPERTIES, 2)), "cheques": positions.cheques(rng)},
    for_two=True,
)
def _selling(mine: int, theirs: Sequence[int], cheques: Sequence[int], game: str = BASE) -> list[Question]:
    sale = _shown_together(game, mine, theirs[: len(positions.start(game).seats) - 1], cheques)
    on_offer: Any = sale.start
    return [_your_cheque(sale, on_offer.cheques)]


def _close_finish(rng: random.Random) -> Setting:
    won, theirs = positions.few_cheques(rng, 3), rng.randint(5, 7)
    level = sum(won[1]) + theirs - sum(won[0])
    return {"won": won, "theirs": theirs, "mine": max(0, level + rng.choice((-1, 0, 0, 1)))}


@teaches(
    "base.score",
    {"won": ((12, 7, 5), (15, 9, 3), (10, 8, 4)), "mine": 5, "theirs": 2},
    knobs=[Knob("mine", "Your coins", range(14)), Knob("theirs", "Player 2's coins", range(14))],
    deal=_close_finish,
    for_two=True,
)
def _scoring(won: Sequence[Sequence[int]], mine: int, theirs: int, game: str = BASE) -> list[Question]:
    state = positions.start(game)
    at = positions.ending(state, won[: len(state.seats)], (mine, theirs, 1))
    end = at.steps[-1]
    tied = [event.seat for event in at.events if event.kind == "tie-coins"]
    because = f"The scores are {listed(end.scores.values())}." + " The coins are compared next." * bool(tied)
    slips = [Slip(seat, "Level on score, yes, but with no more coins than the other.") for seat in tied]
    slips += [Slip(DRAW, "Equal scores are not yet a draw: compare the coins.")] if tied else []
    because += f" {narrate(at.events[-1], NAMES)}"
    hint = "Work out each total, cheques and coins together."
    who = Question(at, "Who wins?", positions.result_answers(end.seats), end.winner, because, hint, slips=slips)
    return [positions.your_score(at, "p1"), who]


@teaches(
    "duel.setup",
    {"cards": (4, 28), "highest": 2},
    knobs=[Knob("highest", "Player 2's bid", range(1, 7))],
    deal=lambda rng: {"cards": positions.cards(rng, 2)},
)
def _duel_setup(cards: Sequence[int], highest: int) -> list[Question]:
    state, base = positions.start(DUEL), positions.start(BASE)
    at = positions.setting_up(state, "You are setting up for two.")
    properties, cheques = positions.put_away(state, "deal"), positions.put_away(state, "cheques")
    coins, for_three = state.holding("p1").coins, "That is the number for three players."
    late = played(
        positions.holding(state.but(turn="p2"), "p1", coins=6), [Move("deal", tuple(cards)), f"bid {highest}"]
    )
    twos = Zone("twos", "Your coins", (tuple(Piece(f"two:{n}", coin(2, 44)) for n in range(3)),), "p1")
    story = f"Later you are down to your three 2s, and Player 2 bids {highest}."
    bidding = Position(late, Layout(({"market": 2, "twos": 1, "p2": 1},), extra=(twos,)), story)
    in_twos = Move("bid", (highest + 2 - highest % 2,))
    even = Slip(in_twos, "You need not bid in 2s: take change from the supply.", not late.why_not(in_twos))
    return [
        how_many(
            at,
            "How many properties are put away unseen?",
            "",
            properties,
            f"{properties} properties are put away.",
            f"Keep just enough for {state.rounds} auctions of two.",
            Slip(positions.put_away(base, "deal"), for_three),
        ),
        how_many(
            at,
            "How many cheques are put away unseen?",
            "",
            cheques,
            f"{cheques} cheques are put away.",
            f"Keep just enough for {state.rounds} rounds of three.",
            Slip(properties, "The two decks lose different numbers, since each sale turns up a third cheque."),
        ),
        how_many(
            at,
            "What are each player's coins worth in all?",
            "money",
            coins,
            f"Each player has {coins} to spend.",
            "Add up the values of the 1s and the 2s.",
            Slip(base.holding("p1").coins, for_three),
        ),
        replace(_cheapest_bid(bidding, even), at=bidding),
    ]


@teaches(
    "duel.auction",
    {"cards": (4, 28), "bid": 3, "round": 1},
    knobs=[Knob("bid", "Your bid", range(1, 10)), Knob("round", "Auction", range(1, 10))],
    deal=lambda rng: {"cards": positions.cards(rng, 2)},
    in_log=False,
)
def _duel_auction(cards: Sequence[int], bid: int, round: int) -> list[Question]:
    moves = [Move("deal", tuple(cards)), Move("bid", (bid,)), Move("bid", (bid + 1,))]
    state = played(replace(positions.start(DUEL), round=round), moves)
    story = f"In auction {round} you bid {bid}, Player 2 bids {bid + 1}, and you pass."
    at = Position(state, positions.layout(state), story, state.steps(PASS))
    passed, left = at.event("pass"), state.rounds - round
    price = Slip(0, "The loser pays too: only half of the bid comes back, rounded down.")
    slips = [Slip(bid, "Half of your bid comes back."), Slip(state.refund(bid), "That is what comes back.")]
    cost, three = f"What do you pay for property {passed.card}?", positions.start(BASE).rounds - round
    return [
        how_many(
            at,
            cost,
            "money",
            passed.paid.money,
            narrate(passed, NAMES),
            "You pay what does not come back.",
            price,
            slips,
        ),
        _winners_price(at),
        how_many(
            at,
            "How many auctions are still to come?",
            "",
            left,
            f"That was auction {round} of {state.rounds}, which leaves {counted(left, 'auction', 'auctions')}.",
            "Two properties go in each auction, and not all thirty are in play.",
            slips=[Slip(three, "That would be so with three players.")] if three >= 0 else [],
        ),
    ]


@teaches(
    "duel.sell",
    {"mine": 17, "theirs": (28,), "cheques": THREE_CHEQUES},
    knobs=[positions.YOUR_CARD],
    deal=lambda rng: {"theirs": positions.cards(rng, 1), "cheques": positions.cheques(rng)},
)
def _duel_selling(mine: int, theirs: Sequence[int], cheques: Sequence[int]) -> list[Question]:
    sale = _shown_together(DUEL, mine, theirs, cheques)
    up, gone = replace(positions.start(DUEL), phase="selling", awaits="cheques").steps(Move("cheques", tuple(cheques)))
    at = Position(up, sale.layout, "Three cheques are turned up.", [gone])
    discarded = at.event("discard-cheque").amount
    because, hint = f"Cheque {discarded}, the lowest, is discarded.", "The two of you play for the better two."
    trap = Slip(cheques[-1], "The best cheque stays: it is the one to fight for.")
    first = Question(
        at, "Click the one that is discarded.", positions.cheque_answers(cheques), discarded, because, hint, trap
    )
    return [first, *_selling(mine, theirs, cheques, DUEL)]
