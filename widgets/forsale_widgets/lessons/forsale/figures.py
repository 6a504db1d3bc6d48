"""The charts of For Sale's lessons. Each amount comes from playing the case on the rules."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations, pairwise
from typing import Any

from forsale_furnace import Move
from forsale_furnace.art.palette import GOODS_COLOURS, SEAT_COLOURS
from forsale_furnace.rules.forsale.auction import PASS
from forsale_furnace.rules.forsale.solo import CHOICES, DUMMY, PLAYER
from forsale_furnace.rules.forsale.state import PROPERTIES
from forsale_furnace.rules.wording import counted, listed, times

from ...charts.figure import Figure
from ...charts.figure_lines import Line, Lines, Plot
from ...charts.figure_rows import Bar, Cell, Row, Rows
from ...charts.look import INK
from ..layout import NAMES
from ..question import Position

_COINS, _YOURS, _OTHER = GOODS_COLOURS["money"], SEAT_COLOURS[PLAYER], SEAT_COLOURS[DUMMY]
_ROUNDS_AHEAD = 4


def _coins(number: int) -> str:
    return counted(number, "coin", "coins")


def purses(games: Sequence[Any], players: int) -> Figure:
    """Draw the coins that each player has, and the auctions that they must last, for each of these tables."""
    rows, title = [], ""
    for game in games:
        coins, seats = game.holding("p1").coins, len(game.seats)
        bar = Bar(coins, _COINS, _coins(coins), asked=seats == players)
        rows.append(Row(f"{seats} players", [Cell([bar], f"for {game.rounds} auctions")], here=seats == players))
        if seats == players:
            title = f"Your {coins} coins must last {game.rounds} auctions: about {coins / game.rounds:.0f} for each"
    return Rows(title, "The coins that each player begins with.", rows)


def _paid_and_back(paid: int, back: int, asked: str = "") -> list[Bar]:
    return [
        Bar(paid, _COINS, f"{paid} paid", asked=asked == "paid"),
        Bar(back, _COINS, f"{back} back", hollow=True, asked=asked == "back"),
    ]


def stakes(state: Any, offered: Sequence[Move], right: Move) -> Figure:
    """Draw what each bid would cost if it were outbid and you then passed."""
    rows = []
    for move in PASS, *offered:
        bid = sum(move.numbers) or state.holding("p1").bid
        cell = Cell(_paid_and_back(bid - state.refund(bid), state.refund(bid)))
        if state.why_not(move):
            cell = Cell(note="too low" if bid <= state.highest_bid else "more than you have")
        rows.append(Row("Pass now" if move == PASS else f"Bid {bid}", [cell], here=move == right, answer=move))
    cost, bid = state.steps(PASS)[0].events[-1].paid.money, sum(right.numbers)
    title = f"A bid of {bid} keeps you in, and costs {bid - state.refund(bid)} even if you pass later"
    if right == PASS:
        title = f"You cannot beat {state.highest_bid}, so you pass and pay {cost}"
    return Rows(title, "Solid: paid even if you pass. Dashed: comes back if you pass.", rows)


def auction(at: Position, seat: str, asked: str) -> Figure:
    """Draw what each seat paid beside what it got. The learner was asked what `seat` has "paid" or gets "back"."""
    events, state = [*at.start.log, *at.events], at.start.play(PASS)
    while state.properties:
        state = state.play(PASS)
        events += state.events
    taken: dict[Any, Any] = {event.seat: event for event in events if event.kind in ("pass", "win")}
    rows = []
    for who, event in sorted(taken.items(), key=lambda each: -each[1].card):
        bars = _paid_and_back(event.paid.money, event.amount - event.paid.money, asked * (who == seat))
        label = f"{NAMES.title(who)}: property {event.card}"
        rows.append(Row(label, [Cell(bars, "" if event.amount else "never bid, so free")], here=who == seat))
    own, winner = taken[seat], events[-1]
    if not own.amount:
        title = f"With no bid made, property {own.card} costs nothing"
    elif own.kind == "win":
        title = f"The winner gets nothing back: property {own.card} costs the whole bid of {own.amount}"
    else:
        title = (
            f"You pay {own.paid.money} for property {own.card}; the winner {winner.amount} for property {winner.card}"
        )
    key = "Each bar is a bid. Dashed: comes back." + " Here Player 2 passes next." * (not at.events_of("win"))
    return Rows(title, key, rows)


def _ahead(state: Any, choice: str) -> list[Any]:
    """Return the position, and those after making the same choice again and again, while it can be paid for."""
    states = [state]
    while len(states) <= _ROUNDS_AHEAD and not state.why_not(choice):
        state = state.play(choice)
        states.append(state := state.play(state.seeded_chance(0)))
    return states


def _course(state: Any, choice: str, heading: str, of: Callable[[Any], int], at: int | None) -> Plot:
    ways = {way: dict(enumerate(map(of, _ahead(state, way)))) for way in CHOICES}
    return Plot(heading, [Line(w, ys, _YOURS if w == choice else _OTHER, w == choice) for w, ys in ways.items()], at)


def purchases(state: Any, choice: str, asked: str = "bid") -> Figure:
    """Draw where high, middle and low lead if each is chosen every round. `asked` is "bid", "coins" or "floor"."""
    states = _ahead(state, choice)
    prices, floor = [each.price(choice) for each in states[:-1]], state.options.bid_floor
    if asked == "coins":
        title = f"Your {state.options.coins} coins would buy high only {times(len(prices))} in a row"
    elif choice == "low":
        title = f"Buying low is free, and takes 1 off the bid each round: {state.bid} now, {states[1].bid} next"
        if asked == "floor" or state.bid == floor:
            title = f"However often you buy low, the bid never falls below {floor}"
    elif choice == "middle":
        title = f"Buying the middle one leaves the bid at {state.bid}, so no price changes"
    elif len(prices) > 1:
        title = f"Buying high raises your own price: {listed(prices)}, which leaves {_coins(states[-1].scores[PLAYER])}"
    else:
        title = f"Buying high costs {prices[0]}, and puts the next high one out of reach at {states[1].price(choice)}"
    plots = [
        _course(state, choice, "The dummy's bid", lambda each: each.bid, None if asked == "coins" else 1),
        _course(state, choice, "Your coins", lambda each: each.holding(PLAYER).coins, 0 if asked == "coins" else None),
    ]
    key = "The same choice every round, for as long as you can pay."
    ticks = {n: str(n or "now") for n in range(_ROUNDS_AHEAD + 1)}
    return Lines(title, key, plots[:1] if asked == "floor" else plots, "Rounds from now", ticks)


def prices(state: Any) -> Figure:
    coins, rows = state.holding(PLAYER).coins, []
    for choice, card in zip(CHOICES, state.properties, strict=True):
        price, is_dear = state.price(choice), bool(state.why_not(choice))
        note = f"{price - coins} short" if is_dear else "" if price else "free"
        rows.append(Row(f"Property {card}", [Cell([Bar(price, _COINS, _coins(price), is_dear)], note)], answer=card))
    title = f"With {_coins(coins)} you can afford {len(state.legal_moves())} of the 3 properties"
    return Rows(title, "Each bar is a price. The upright line marks your coins.", rows[::-1], limit=coins)


def staircase(sale: Callable[[int], Position], mine: int, theirs: Sequence[int], cheques: Sequence[int]) -> Figure:
    """Draw the cheque that each property would take against these cards. `sale` plays the sale with one of them."""
    you, *rivals = sale(mine).start.seats
    edges = [0, *sorted(theirs), len(PROPERTIES) + 1]
    spans = [cards for low, high in pairwise(edges) if (cards := range(low + 1, high))]
    sales = {cards: sale(cards[0]) for cards in spans}  # only the rank counts, so one card stands for its span
    lines = []
    for seat in [you, *rivals] if len(rivals) == 1 else [you]:
        taken = {card: at.event("sell", seat).amount or 0 for cards, at in sales.items() for card in cards}
        lines.append(Line(NAMES.title(seat), taken, SEAT_COLOURS[seat], here=seat == you))
    span, took, its = next(cards for cards in spans if mine in cards), lines[0].points[mine], lines[-1].points[mine]
    alike = f"any property from {span[0]} to {span[-1]}" if len(span) > 2 else f"property {listed(span, 'or')}"
    title = f"Only the rank counts: {alike} takes cheque {took}"
    if len(theirs) == 1:
        title = (
            f"Nobody gets cheque {cheques[0]}, so the higher card takes {cheques[2]} and the lower still {cheques[1]}"
        )
        lines.append(Line("Nobody", dict.fromkeys(PROPERTIES, cheques[0]), INK))
    elif len(lines) > 1:
        title = f"Against {listed(theirs)}, {alike} takes cheque {took} and leaves the dummy {its}"
    key = f"What each property would have taken against {listed(sorted(theirs))}."
    plot = Plot("Cheque", lines, mine, f"your {mine}")
    ticks = {card: str(card) for card in (*theirs, *(end for end in (1, 30) if all(abs(end - c) > 1 for c in theirs)))}
    return Lines(title, key, [plot], "The property that you play", ticks, steps=True)


def blind_sale(state: Any, mine: int) -> Figure:
    """Draw the cheque that each card of your hand would take, over all that the dummy may flip."""
    deck, number = state.play(f"play {mine}").chance_pool()
    flips, rows, best = list(combinations(deck, number)), [], Counter[int]()
    for card in reversed(state.holding(PLAYER).hand):
        ends = (state.play(f"play {card}").play(Move("flip", flip)) for flip in flips)
        taken = Counter(end.holding(PLAYER).cheques[-1] for end in ends)
        best[card] = taken[max(state.cheques)]
        cells = [Cell([Bar(taken[cheque], _YOURS, f"{taken[cheque]}/{len(flips)}")]) for cheque in state.cheques]
        rows.append(Row(f"Your {card}", cells, here=card == mine))
    rows.append(Row(f"It flips {number}", [Cell(note=f"of {listed(deck)}")], answer=number))
    title = f"You play blind: your {mine} takes the best cheque on {best[mine]} of the {len(flips)} possible flips"
    key = "How often each card takes each cheque."
    return Rows(title, key, rows, [f"Cheque {cheque}" for cheque in state.cheques])


def scores(at: Position) -> Figure:
    """Draw each seat's score, as its cheques and then its coins."""
    end, you, rows = at.end, at.end.seats[0], []
    cheques = {seat: sum(end.holding(seat).cheques) for seat in end.seats}
    for seat, score in end.scores.items():
        coins = end.holding(seat).coins
        bars = [Bar(cheques[seat], _OTHER, f"{cheques[seat]} in cheques"), Bar(coins, _COINS, _coins(coins))]
        note = f"{score}, wins" if seat == end.winner else str(score)
        rows.append(Row(NAMES.title(seat), [Cell(bars, note)], here=seat in end.winners, answer=seat))
    rival = max(end.seats[1:], key=lambda seat: (end.scores[seat], end.holding(seat).coins))
    mine, theirs = end.scores[you], end.scores[rival]
    if mine == theirs and rival == DUMMY:
        title = f"Level at {mine} is not enough: you need 1 coin more to beat the dummy"
    elif mine == theirs:
        title = (
            f"Tied at {mine}, so the coins are compared: your {end.holding(you).coins} to {end.holding(rival).coins}"
        )
    elif mine > theirs >= cheques[you]:
        title = f"The coins that you kept win the game: {mine} to {theirs}"
    elif mine > theirs:
        title = f"Your cheques alone are enough: with the coins it is {mine} to {theirs}"
    else:
        title = f"Each coin is a point, and you are {theirs - mine} short: {mine} to {theirs}"
    return Rows(title, "Cheques first, and then the coins that are left.", rows)
