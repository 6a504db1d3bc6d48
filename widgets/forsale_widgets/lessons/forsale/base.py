"""The lessons of For Sale's base game and of the duel.

A base rule that the duel shares takes a `game`, so that the duel's quiz can ask about it with two seats.
"""

import random
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from forsale_furnace import Move, narrate
from forsale_furnace.art.money import coin
from forsale_furnace.art.scene import Piece, Zone
from forsale_furnace.rules.forsale.auction import PASS, SEATS
from forsale_furnace.rules.forsale.state import PROPERTIES
from forsale_furnace.rules.games import BASE, DUEL
from forsale_furnace.rules.language import tr, tr_in, tr_n
from forsale_furnace.rules.state import DRAW
from forsale_furnace.rules.wording import capital, listed, sentences

from ..layout import NAMES, Layout
from ..question import Answer, Position, Question, Slip, how_many, number, played, seat_answers, who_wins
from ..teaching import Knob, Questions, Setting, teaches
from . import figures, positions
from .positions import THREE, THREE_CHEQUES, YOUR_CARD, cheque_answers, deal_cards, property_answers


def _dealt(state: Any, cards: Sequence[int]) -> Any:
    """Turn up one of the cards for each seat."""
    return state.play(Move("deal", tuple(cards[-len(state.seats) :])))


@teaches("base.setup", {"players": 3}, knobs=[Knob("players", tr("Players"), range(3, 7))])
def _setup(players: int) -> Questions:
    games = {n: positions.start(BASE, players=n) for n in range(3, 7)}
    at = positions.setting_up(games[players], tr("You are setting up for {players} players.", players=players))
    hint = tr("It depends on the number of players.")

    def slips(answers: dict[int, int]) -> list[Slip]:
        why = tr("That is right for {n} players, but there are {players}.")
        wrong = [(n, answer) for n, answer in answers.items() if answer != answers[players]]
        return [Slip(answer, why.format(n=n, players=players)) for n, answer in wrong]

    coins = {n: game.holding("p1").coins for n, game in games.items()}
    because = tr("Everyone takes {coins} coins.", coins=coins[players])
    purse = how_many(at, tr("How many coins does each take?"), "money", coins[players], because, hint, slips(coins)[0])
    yield purse.charted(figures.purses, games.values(), players)

    away = {n: positions.put_away(game, "deal") for n, game in games.items()}
    right, rounds = away[players], at.start.rounds
    because = tr("{cards} cards of each deck are put away, which leaves {rounds} rounds in each phase.")
    if not right:
        because = tr("No cards of each deck are put away, which leaves {rounds} rounds in each phase.")
    prompt = tr("How many cards of each deck are put away unseen?")
    yield how_many(at, prompt, "", right, because.format(cards=right, rounds=rounds), hint, slips=slips(away))


def _bids_offered(state: Any) -> list[Move]:
    return [Move("bid", (n,)) for n in range(max(1, state.highest_bid - 2), state.highest_bid + 4)]


def _cheapest_bid(at: Position, trap: Slip) -> Question:
    state = at.start
    bids = [move for move in state.legal_moves() if move != PASS]
    right = bids[0] if bids else PASS
    offered = _bids_offered(state)
    answers = [*(number(move.numbers[0], "money")._replace(value=move) for move in offered), Answer(PASS, tr("Pass"))]
    refused = tr("Not allowed: {reason}.")
    slips = [Slip(move, refused.format(reason=no.reason)) for move in offered if (no := state.why_not(move))]
    slips.append(Slip(PASS, tr("You may always pass, but then you are out, and you can afford to stay in.")))
    because = tr("You cannot outbid that, so you must pass.")
    if bids:
        because = tr("The cheapest way to stay in is to bid {bid}.", bid=right.numbers[0])
    prompt, hint = tr("Stay in as cheaply as you can."), tr("That bid is allowed, but a lower one would do.")
    return Question(at._replace(steps=state.steps(right)), prompt, answers, right, because, hint, trap, slips)


@teaches(
    "base.bid",
    {"cards": THREE, "highest": 4, "coins": 18},
    knobs=[Knob("highest", tr("Highest bid"), range(3, 10)), Knob("coins", tr("Your coins"), range(2, 19))],
    deal=deal_cards,
)
def _bidding(cards: Sequence[int], highest: int, coins: int, game: str = BASE) -> Questions:
    mine = min(coins, (highest - 1) // 2)
    if game == DUEL:
        bids, story = [mine, highest], tr("You bid {mine} and Player 2 bid {highest}. It is your turn again.")
    else:
        bids = [mine, highest - 1, highest]
        story = tr("You bid {mine}, Player 2 bid {second} and Player 3 bid {highest}. It is your turn again.")
    story = story.format(mine=mine, second=bids[1], highest=highest)
    state = _dealt(positions.holding(positions.start(game), "p1", coins=coins), cards)
    state = played(state, (f"bid {bid}" for bid in bids))
    why = tr("Matching the {highest} is not enough: a bid must beat it.", highest=highest)
    trap = Slip(Move("bid", (highest,)), why)
    cheapest = _cheapest_bid(Position(state, positions.layout(state), story), trap)
    yield cheapest.charted(figures.stakes, state, _bids_offered(state), cheapest.right)
    if cheapest.right != PASS:
        most, hint = state.legal_moves()[-1].numbers[0], tr("Count all your coins.")
        because = tr("You could bid up to {most}: a bid is a total, which includes the {mine} that you put out before.")
        why = tr("The {mine} that you have on bid is still yours, and is part of your new bid.", mine=mine)
        because, trap = because.format(most=most, mine=mine), Slip(coins - mine, why)
        yield how_many(cheapest.at, tr("What is the most that you could bid?"), "money", most, because, hint, trap)


_YOUR_BID = Knob("bid", tr("Your bid"), range(10))
_ROUNDED_WRONGLY = {
    "up": tr("You rounded up. Half of {bid} is rounded down."),
    "down": tr("You rounded down. Half of {bid} is rounded up."),
}


@teaches("base.pass", {"cards": THREE, "bid": 3}, {"bid": 4}, knobs=[_YOUR_BID], deal=deal_cards, option=True)
def _passing(cards: Sequence[int], bid: int, refund: str, game: str = BASE) -> Questions:
    state = _dealt(positions.start(game, refund=refund), cards)
    state = played(state, (f"bid {bid + n}" for n in range(len(state.seats)) if bid))
    story = tr("You bid {bid}, you were outbid, and now you pass.") if bid else tr("You open, and you pass at once.")
    at = Position(state, positions.layout(state), story.format(bid=bid), state.steps(PASS))
    passed = at.event("pass")
    because = tr("You take the {card}, the lowest on the table.", card=passed.card)
    hint = tr("The better properties are for those who stay in longer.")
    yield Question(at, tr("Click the property that you take."), property_answers(state), passed.card, because, hint)

    back, other = bid - passed.paid.money, "up" if refund == "down" else "down"
    because = tr("You get {back} back from a bid of {bid}.", back=back, bid=bid)
    hint = tr("Halve your own bid, not the highest one.") if bid else tr("You never bid.")
    rounded = positions.start(game, refund=other).refund(bid)
    trap = Slip(rounded, _ROUNDED_WRONGLY[other].format(bid=bid))
    slips = [
        Slip(bid, tr("Passing is not free: only half comes back.")),
        Slip(0, tr("Half of your bid does come back.")),
    ]
    refunded = how_many(at, tr("How many coins of your bid come back?"), "money", back, because, hint, trap, slips)
    yield refunded.charted(figures.auction, at, "p1", "back")

    had, left = state.holding("p1").coins, state.play(PASS).holding("p1").coins
    prompt = tr_n(
        "You began with {n} coin. How many have you now?", "You began with {n} coins. How many have you now?", had
    )
    because = tr_n("You have {n} coin left.", "You have {n} coins left.", left)
    hint = tr("Add what came back to the coins that you did not bid.")
    gain = Slip(had + back, tr("Passing makes no money. The refund comes out of the coins that you bid."), back > 0)
    no_refund = Slip(had - bid, tr("You left out the coins that came back."))
    yield how_many(at, prompt, "money", left, because, hint, slips=[gain, no_refund])


def _winners_price(at: Position) -> Question:
    won = at.event("win")
    bid, who = won.amount or 0, NAMES[won.seat or ""]
    trap = Slip(bid - at.start.refund(bid), tr("Only those who pass get half back. The winner pays the whole bid."))
    slips = [Slip(bid + 1, tr("The auction is over at once: the last player in does not bid again."))]
    prompt = tr("What does {who} pay for property {card}?", who=who, card=won.card)
    if won.seat == "p1":
        prompt = tr("What do you pay for property {card}?", card=won.card)
    hint = tr("Look at the winner's own bid.") if bid else tr("The winner never had to bid.")
    return how_many(at, prompt, "money", won.paid.money, narrate(won, NAMES), hint, trap, slips)


_DUEL_STORIES = {  # by the winner, and whether they had to bid
    ("p1", True): tr("You open with a bid of {bid}, and Player 2 passes."),
    ("p2", True): tr("Player 2 opens with a bid of {bid}, and you pass."),
    ("p1", False): tr("Player 2 opens by passing."),
    ("p2", False): tr("You open by passing."),
}
_WINNER = Knob(
    "winner", tr_in("auction", "Winner"), lambda setting: positions.start(setting.get("game", BASE)).seats, NAMES.title
)
_BID = Knob("bid", tr_in("amount", "Bid"), range(10))


@teaches("base.win", {"cards": THREE, "winner": "p3", "bid": 5}, knobs=[_WINNER, _BID], deal=deal_cards)
def _winning(cards: Sequence[int], winner: str, bid: int, game: str = BASE) -> Questions:
    state = _dealt(positions.start(game), cards)
    if game == DUEL:
        [loser] = set(state.seats) - {winner}
        state = state.but(turn=winner).play(f"bid {bid}") if bid else state.but(turn=loser)
        story = _DUEL_STORIES[winner, bid > 0].format(bid=bid)
        slips = [Slip(loser, tr("The turn to open is won, not passed on or kept."))]
    else:
        # With a bid, the seat before the winner opened by passing; without one, the winner never had a turn.
        after, before = (SEATS[(SEATS.index(winner) + n) % 3] for n in (1, 2))
        gone, going = (before, after) if bid else (after, before)
        state = played(state.but(turn=gone), ["pass", f"bid {bid}"] if bid else ["pass"])
        opening = tr("{who} opened by passing, and {winner} bid {bid}.") if bid else tr("{who} opened by passing.")
        now = tr("Now you pass too.") if going == "p1" else tr("Now {who} passes too.", who=NAMES[going])
        story = sentences(opening.format(who=capital(NAMES[gone]), winner=NAMES[winner], bid=bid), now)
        slips = [
            Slip(gone, tr("The opener does not stay the same.")),
            Slip(going, tr("The turn to open does not go round.")),
        ]
    at = Position(state, positions.layout(state), story, state.steps(PASS))
    yield _winners_price(at).charted(figures.auction, at, winner, "paid")

    opener = state.play(PASS).turn
    because = tr("The winner opens the next auction: {who}.", who=NAMES[opener])
    yield Question(at, tr("Who opens the next auction?"), seat_answers(state.seats), opener, because, "", slips=slips)


def _sale(mine: int, theirs: Sequence[int], cheques: Sequence[int], game: str) -> Position:
    state = positions.start(game)
    *cards, last = mine, *theirs
    state = positions.selling(state, [[card] for card in (*cards, last)], cheques)
    shown, *steps = played(state, (f"play {card}" for card in cards)).steps(f"play {last}")
    story = tr("Each player has chosen a property in secret, and now all are shown. Yours is the {mine}.", mine=mine)
    return Position(shown, positions.layout(state, "hand:"), story, steps)


@teaches(
    "base.sell",
    {"mine": 17, "theirs": (28, 9), "cheques": THREE_CHEQUES},
    knobs=[YOUR_CARD],
    deal=lambda rng: {"theirs": tuple(rng.sample(PROPERTIES, 2)), "cheques": positions.cheques(rng)},
)
def _selling(mine: int, theirs: Sequence[int], cheques: Sequence[int], game: str = BASE) -> Questions:
    theirs = theirs[: len(positions.start(game).seats) - 1]
    sale_with = partial(_sale, theirs=theirs, cheques=cheques, game=game)
    at = sale_with(mine)
    sales, yours = at.events_of("sell"), at.event("sell", "p1")
    above = tr("That one goes to {who}, whose {card} is above your {mine}.")
    below = tr("That one goes to {who}, whose {card} is below your {mine}.")
    others = [(sale, above if n < sales.index(yours) else below) for n, sale in enumerate(sales) if sale != yours]
    trap, *slips = [Slip(s.amount, why.format(who=NAMES[s.seat or ""], card=s.card, mine=mine)) for s, why in others]
    because = tr("Your {mine} takes cheque {cheque}: the cards rank {cards}.")
    because = because.format(mine=mine, cheque=yours.amount, cards=listed(sale.card for sale in sales))
    prompt, hint = tr("Click the cheque that you take."), tr("That cheque was discarded before anyone chose.")
    taken = Question(at, prompt, cheque_answers(at.start.cheques), yours.amount, because, hint, trap, slips)
    yield taken.charted(figures.staircase, sale_with, mine, theirs, cheques)


def _close_finish(rng: random.Random) -> Setting:
    won, theirs = positions.few_cheques(rng, 3), rng.randint(5, 7)
    level = sum(won[1]) + theirs - sum(won[0])
    return {"won": won, "theirs": theirs, "mine": max(0, level + rng.choice((-1, 0, 0, 1)))}


@teaches(
    "base.score",
    {"won": ((12, 7, 5), (15, 9, 3), (10, 8, 4)), "mine": 5, "theirs": 2},
    knobs=[Knob("mine", tr("Your coins"), range(14)), Knob("theirs", tr("Player 2's coins"), range(14))],
    deal=_close_finish,
)
def _scoring(won: Sequence[Sequence[int]], mine: int, theirs: int, game: str = BASE) -> Questions:
    state = positions.start(game)
    at = positions.ending(state, won[: len(state.seats)], (mine, theirs, 1))
    yield positions.your_score(at, "p1")

    because, tied = tr("The scores are {scores}.", scores=listed(at.end.scores.values())), at.events_of("tie-coins")
    slips = [Slip(event.seat, tr("Level on score, yes, but with no more coins than the other.")) for event in tied]
    if tied:
        because = sentences(because, tr("The coins are compared next."))
        slips.append(Slip(DRAW, tr("Equal scores are not yet a draw: compare the coins.")))
    because = sentences(because, narrate(at.events[-1], NAMES))
    hint = tr("Work out each total, cheques and coins together.")
    yield who_wins(at, because, hint, None, slips).charted(figures.scores, at)


@teaches(
    "duel.setup",
    {"cards": (4, 28), "highest": 2},
    knobs=[Knob("highest", tr("Player 2's bid"), range(1, 7))],
    deal=lambda rng: deal_cards(rng, 2),
)
def _duel_setup(cards: Sequence[int], highest: int) -> Questions:
    state, base = positions.start(DUEL), positions.start(BASE)
    at = positions.setting_up(state, tr("You are setting up for two."))
    for_three = tr("That is the number for three players.")
    properties = positions.put_away(state, "deal")
    because = tr("{properties} properties are put away.", properties=properties)
    hint = tr("Keep just enough for {rounds} auctions of two.", rounds=state.rounds)
    trap = Slip(positions.put_away(base, "deal"), for_three)
    yield how_many(at, tr("How many properties are put away unseen?"), "", properties, because, hint, trap)

    cheques = positions.put_away(state, "cheques")
    because = tr("{cheques} cheques are put away.", cheques=cheques)
    hint = tr("Keep just enough for {rounds} rounds of three.", rounds=state.rounds)
    trap = Slip(properties, tr("The two decks lose different numbers, since each sale turns up a third cheque."))
    yield how_many(at, tr("How many cheques are put away unseen?"), "", cheques, because, hint, trap)

    coins = state.holding("p1").coins
    because, hint = tr("Each player has {coins} to spend.", coins=coins), tr("Add up the values of the 1s and the 2s.")
    trap = Slip(base.holding("p1").coins, for_three)
    purse = how_many(at, tr("What are each player's coins worth in all?"), "money", coins, because, hint, trap)
    yield purse.charted(figures.purses, [state, base], 2)

    late = _dealt(positions.holding(state.but(turn="p2"), "p1", coins=6), cards).play(f"bid {highest}")
    twos = Zone("twos", tr("Your coins"), (tuple(Piece(f"two:{n}", coin(2, 44)) for n in range(3)),), "p1")
    story = tr("Later you are down to your three 2s, and Player 2 bids {highest}.", highest=highest)
    at = Position(late, Layout(({"market": 2, "twos": 1, "p2": 1},), extra=(twos,)), story)
    in_twos = Move("bid", (highest + 2 - highest % 2,))
    trap = Slip(in_twos, tr("You need not bid in 2s: take change from the supply."), not late.why_not(in_twos))
    yield replace(_cheapest_bid(at, trap), at=at)


@teaches(
    "duel.auction",
    {"cards": (4, 28), "bid": 3, "round": 1},
    knobs=[Knob("bid", tr("Your bid"), range(1, 10)), Knob("round", tr_in("its number", "Auction"), range(1, 10))],
    deal=lambda rng: deal_cards(rng, 2),
    in_log=False,
)
def _duel_auction(cards: Sequence[int], bid: int, round: int) -> Questions:
    state = played(_dealt(positions.start(DUEL).but(round=round), cards), [f"bid {bid}", f"bid {bid + 1}"])
    story = tr("In auction {n} you bid {bid}, Player 2 bids {higher}, and you pass.", n=round, bid=bid, higher=bid + 1)
    at = Position(state, positions.layout(state), story, state.steps(PASS))
    passed = at.event("pass")
    prompt, hint = tr("What do you pay for property {card}?", card=passed.card), tr("You pay what does not come back.")
    trap = Slip(0, tr("The loser pays too: only half of the bid comes back, rounded down."))
    slips = [Slip(bid, tr("Half of your bid comes back.")), Slip(state.refund(bid), tr("That is what comes back."))]
    price = how_many(at, prompt, "money", passed.paid.money, narrate(passed, NAMES), hint, trap, slips)
    yield price.charted(figures.auction, at, "p1", "paid")
    yield _winners_price(at)

    left, for_three = state.rounds - round, positions.start(BASE).rounds - round
    because = tr_n(
        "That was auction {round} of {rounds}, which leaves {n} auction.",
        "That was auction {round} of {rounds}, which leaves {n} auctions.",
        left,
        round=round,
        rounds=state.rounds,
    )
    hint = tr("Two properties go in each auction, and not all thirty are in play.")
    slips = [Slip(for_three, tr("That would be so with three players."))] if for_three >= 0 else []
    yield how_many(at, tr("How many auctions are still to come?"), "", left, because, hint, slips=slips)


@teaches(
    "duel.sell",
    {"mine": 17, "theirs": (28,), "cheques": THREE_CHEQUES},
    knobs=[YOUR_CARD],
    deal=lambda rng: {"theirs": (rng.choice(PROPERTIES),), "cheques": positions.cheques(rng)},
)
def _duel_selling(mine: int, theirs: Sequence[int], cheques: Sequence[int]) -> Questions:
    up, gone = positions.start(DUEL).but(phase="selling", awaits="cheques").steps(Move("cheques", tuple(cheques)))
    at = Position(up, positions.layout(up, "hand:"), tr("Three cheques are turned up."), [gone])
    discarded = at.event("discard-cheque").amount
    because = tr("Cheque {discarded}, the lowest, is discarded.", discarded=discarded)
    hint = tr("The two of you play for the better two.")
    trap = Slip(cheques[-1], tr("The best cheque stays: it is the one to fight for."))
    yield Question(at, tr("Click the one that is discarded."), cheque_answers(cheques), discarded, because, hint, trap)
    yield from _selling(mine, theirs, cheques, DUEL)
