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
from forsale_furnace.rules.language import tr, tr_in, tr_n
from forsale_furnace.rules.wording import listed, sentences, times

from ...charts.figure import Figure
from ...charts.figure_lines import Line, Lines, Plot
from ...charts.figure_rows import Bar, Cell, Row, Rows
from ...charts.look import INK
from ..layout import NAMES
from ..question import Position

_COINS, _YOURS, _OTHER = GOODS_COLOURS["money"], SEAT_COLOURS[PLAYER], SEAT_COLOURS[DUMMY]
_ROUNDS_AHEAD = 4
_WAYS = {"low": tr_in("purchase", "low"), "middle": tr_in("purchase", "middle"), "high": tr_in("purchase", "high")}


def _coins(number: int) -> str:
    return tr_n("{n} coin", "{n} coins", number)


def purses(games: Sequence[Any], players: int) -> Figure:
    """Draw the coins that each player has, and the auctions that they must last, for each of these tables."""
    rows, title = [], ""
    for game in games:
        coins, seats = game.holding("p1").coins, len(game.seats)
        bar = Bar(coins, _COINS, _coins(coins), asked=seats == players)
        cell = Cell([bar], tr("for {rounds} auctions", rounds=game.rounds))
        rows.append(Row(tr("{players} players", players=seats), [cell], here=seats == players))
        if seats == players:
            title = tr("Your {coins} coins must last {rounds} auctions: about {each:.0f} for each")
            title = title.format(coins=coins, rounds=game.rounds, each=coins / game.rounds)
    return Rows(title, tr("The coins that each player begins with."), rows)


def _paid_and_back(paid: int, back: int, asked: str = "") -> list[Bar]:
    return [
        Bar(paid, _COINS, tr("{coins} paid", coins=paid), asked=asked == "paid"),
        Bar(back, _COINS, tr("{coins} back", coins=back), hollow=True, asked=asked == "back"),
    ]


def stakes(state: Any, offered: Sequence[Move], right: Move) -> Figure:
    """Draw what each bid would cost if it were outbid and you then passed."""
    rows = []
    for move in PASS, *offered:
        bid = sum(move.numbers) or state.holding("p1").bid
        cell = Cell(_paid_and_back(bid - state.refund(bid), state.refund(bid)))
        if state.why_not(move):
            cell = Cell(note=tr("too low") if bid <= state.highest_bid else tr("more than you have"))
        label = tr("Pass now") if move == PASS else tr_in("row", "Bid {bid}", bid=bid)
        rows.append(Row(label, [cell], here=move == right, answer=move))
    cost, bid = state.steps(PASS)[0].events[-1].paid.money, sum(right.numbers)
    title = tr("You cannot beat {highest}, so you pass and pay {cost}", highest=state.highest_bid, cost=cost)
    if right != PASS:
        cost = bid - state.refund(bid)
        title = tr("A bid of {bid} keeps you in, and costs {cost} even if you pass later", bid=bid, cost=cost)
    return Rows(title, tr("Solid: paid even if you pass. Dashed: comes back if you pass."), rows)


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
        label = tr("{who}: property {card}", who=NAMES.title(who), card=event.card)
        rows.append(Row(label, [Cell(bars, "" if event.amount else tr("never bid, so free"))], here=who == seat))
    own, winner = taken[seat], events[-1]
    if not own.amount:
        title = tr("With no bid made, property {card} costs nothing")
    elif own.kind == "win":
        title = tr("The winner gets nothing back: property {card} costs the whole bid of {bid}")
    else:
        title = tr("You pay {paid} for property {card}; the winner {bid} for property {best}")
    title = title.format(card=own.card, paid=own.paid.money, bid=winner.amount, best=winner.card)
    supposed = "" if at.events_of("win") else tr("Here Player 2 passes next.")
    return Rows(title, sentences(tr("Each bar is a bid. Dashed: comes back."), supposed), rows)


def _ahead(state: Any, choice: str) -> list[Any]:
    """Return the position, and those after making the same choice again and again, while it can be paid for."""
    states = [state]
    while len(states) <= _ROUNDS_AHEAD and not state.why_not(choice):
        state = state.play(choice)
        states.append(state := state.play(state.seeded_chance(0)))
    return states


def _course(state: Any, choice: str, heading: str, of: Callable[[Any], int], at: int | None) -> Plot:
    ways = {way: dict(enumerate(map(of, _ahead(state, way)))) for way in CHOICES}
    lines = [Line(_WAYS[way], ys, _YOURS if way == choice else _OTHER, way == choice) for way, ys in ways.items()]
    return Plot(heading, lines, at)


def purchases(state: Any, choice: str, asked: str = "bid") -> Figure:
    """Draw where high, middle and low lead if each is chosen every round. `asked` is "bid", "coins" or "floor"."""
    states = _ahead(state, choice)
    prices, floor = [each.price(choice) for each in states[:-1]], state.options.bid_floor
    if asked == "coins":
        coins = state.options.coins
        title = tr("Your {coins} coins would buy high only {times} in a row", coins=coins, times=times(len(prices)))
    elif choice == "low":
        title = tr("Buying low is free, and takes 1 off the bid each round: {bid} now, {then} next")
        title = title.format(bid=state.bid, then=states[1].bid)
        if asked == "floor" or state.bid == floor:
            title = tr("However often you buy low, the bid never falls below {floor}", floor=floor)
    elif choice == "middle":
        title = tr("Buying the middle one leaves the bid at {bid}, so no price changes", bid=state.bid)
    elif len(prices) > 1:
        left = _coins(states[-1].scores[PLAYER])
        title = tr("Buying high raises your own price: {prices}, which leaves {coins}")
        title = title.format(prices=listed(prices), coins=left)
    else:
        title = tr("Buying high costs {price}, and puts the next high one out of reach at {then}")
        title = title.format(price=prices[0], then=states[1].price(choice))
    bid_at, coins_at = (None, 0) if asked == "coins" else (1, None)
    plots = [
        _course(state, choice, tr_in("amount", "The dummy's bid"), lambda each: each.bid, bid_at),
        _course(state, choice, tr("Your coins"), lambda each: each.holding(PLAYER).coins, coins_at),
    ]
    key = tr("The same choice every round, for as long as you can pay.")
    ticks = {n: str(n or tr("now")) for n in range(_ROUNDS_AHEAD + 1)}
    return Lines(title, key, plots[:1] if asked == "floor" else plots, tr("Rounds from now"), ticks)


def prices(state: Any) -> Figure:
    coins, rows = state.holding(PLAYER).coins, []
    for choice, card in zip(CHOICES, state.properties, strict=True):
        price, is_dear = state.price(choice), bool(state.why_not(choice))
        note = tr("{coins} short", coins=price - coins) if is_dear else "" if price else tr("free")
        cell = Cell([Bar(price, _COINS, _coins(price), is_dear)], note)
        rows.append(Row(tr("Property {card}", card=card), [cell], answer=card))
    number = len(state.legal_moves())
    title = tr("With {coins} you can afford {number} of the 3 properties", coins=_coins(coins), number=number)
    return Rows(title, tr("Each bar is a price. The upright line marks your coins."), rows[::-1], limit=coins)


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
    alike = tr("property {cards}", cards=listed(span, "or"))
    if len(span) > 2:
        alike = tr("any property from {first} to {last}", first=span[0], last=span[-1])
    title = tr("Only the rank counts: {alike} takes cheque {took}", alike=alike, took=took)
    if len(theirs) == 1:
        title = tr("Nobody gets cheque {worst}, so the higher card takes {best} and the lower still {second}")
        title = title.format(worst=cheques[0], second=cheques[1], best=cheques[2])
        lines.append(Line(tr_in("taker", "Nobody"), dict.fromkeys(PROPERTIES, cheques[0]), INK))
    elif len(lines) > 1:
        title = tr("Against {theirs}, {alike} takes cheque {took} and leaves the dummy {its}")
        title = title.format(theirs=listed(theirs), alike=alike, took=took, its=its)
    key = tr("What each property would have taken against {theirs}.", theirs=listed(sorted(theirs)))
    plot = Plot(tr("Cheque"), lines, mine, tr("your {card}", card=mine))
    ticks = {card: str(card) for card in (*theirs, *(end for end in (1, 30) if all(abs(end - c) > 1 for c in theirs)))}
    return Lines(title, key, [plot], tr("The property that you play"), ticks, steps=True)


def blind_sale(state: Any, mine: int) -> Figure:
    """Draw the cheque that each card of your hand would take, over all that the dummy may flip."""
    deck, number = state.play(f"play {mine}").chance_pool()
    flips, rows, best = list(combinations(deck, number)), [], Counter[int]()
    for card in reversed(state.holding(PLAYER).hand):
        ends = (state.play(f"play {card}").play(Move("flip", flip)) for flip in flips)
        taken = Counter(end.holding(PLAYER).cheques[-1] for end in ends)
        best[card] = taken[max(state.cheques)]
        cells = [Cell([Bar(taken[cheque], _YOURS, f"{taken[cheque]}/{len(flips)}")]) for cheque in state.cheques]
        rows.append(Row(tr("Your {card}", card=card), cells, here=card == mine))
    among = Cell(note=tr("of {cards}", cards=listed(deck)))
    rows.append(Row(tr("It flips {number}", number=number), [among], answer=number))
    title = tr("You play blind: your {mine} takes the best cheque on {best} of the {flips} possible flips")
    title = title.format(mine=mine, best=best[mine], flips=len(flips))
    key = tr("How often each card takes each cheque.")
    return Rows(title, key, rows, [tr("Cheque {cheque}", cheque=cheque) for cheque in state.cheques])


def scores(at: Position) -> Figure:
    """Draw each seat's score, as its cheques and then its coins."""
    end, you, rows = at.end, at.end.seats[0], []
    cheques = {seat: sum(end.holding(seat).cheques) for seat in end.seats}
    for seat, score in end.scores.items():
        coins = end.holding(seat).coins
        bars = [
            Bar(cheques[seat], _OTHER, tr("{cheques} in cheques", cheques=cheques[seat])),
            Bar(coins, _COINS, _coins(coins)),
        ]
        note = tr("{score}, wins", score=score) if seat == end.winner else str(score)
        rows.append(Row(NAMES.title(seat), [Cell(bars, note)], here=seat in end.winners, answer=seat))
    rival = max(end.seats[1:], key=lambda seat: (end.scores[seat], end.holding(seat).coins))
    mine, theirs = end.scores[you], end.scores[rival]
    if mine == theirs and rival == DUMMY:
        title = tr("Level at {mine} is not enough: you need 1 coin more to beat the dummy", mine=mine)
    elif mine == theirs:
        title = tr("Tied at {mine}, so the coins are compared: your {yours} to {theirs}")
        title = title.format(mine=mine, yours=end.holding(you).coins, theirs=end.holding(rival).coins)
    elif mine > theirs >= cheques[you]:
        title = tr("The coins that you kept win the game: {mine} to {theirs}", mine=mine, theirs=theirs)
    elif mine > theirs:
        title = tr("Your cheques alone are enough: with the coins it is {mine} to {theirs}", mine=mine, theirs=theirs)
    else:
        title = tr("Each coin is a point, and you are {gap} short: {mine} to {theirs}")
        title = title.format(gap=theirs - mine, mine=mine, theirs=theirs)
    return Rows(title, tr("Cheques first, and then the coins that are left."), rows)
