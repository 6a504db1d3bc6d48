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
from forsale_furnace.rules.language import tr, tr_n
from forsale_furnace.rules.wording import listed, times

from ...charts.figure import Figure
from ...charts.figure_lines import Line, Lines, Plot
from ...charts.figure_rows import Bar, Cell, Row, Rows
from ...charts.look import INK
from ..layout import NAMES
from ..question import Position

_COINS, _YOURS, _OTHER = GOODS_COLOURS["money"], SEAT_COLOURS[PLAYER], SEAT_COLOURS[DUMMY]
_ROUNDS_AHEAD = 4


def _coins(number: int) -> str:
    return tr_n("{n} coin", "{n} coins", number)


def purses(games: Sequence[Any], players: int) -> Figure:
    """Draw the coins that each player has, and the auctions that they must last, for each of these tables."""
    rows, title = [], ""
    for game in games:
        coins, seats = game.holding("p1").coins, len(game.seats)
        bar = Bar(coins, _COINS, _coins(coins), asked=seats == players)
        rows.append(
            Row(
                f"{seats} players",
                [Cell([bar], tr("for {rounds} auctions", rounds=game.rounds))],
                here=seats == players,
            )
        )
        if seats == players:
            title = tr(
                "Your {coins} coins must last {rounds} auctions: about {coins2:.0f} for each",
                coins=coins,
                rounds=game.rounds,
                coins2=coins / game.rounds,
            )
    return Rows(title, tr("The coins that each player begins with."), rows)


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
            cell = Cell(note=tr("too low") if bid <= state.highest_bid else tr("more than you have"))
        rows.append(
            Row(tr("Pass now") if move == PASS else tr("Bid {bid}", bid=bid), [cell], here=move == right, answer=move)
        )
    cost, bid = state.steps(PASS)[0].events[-1].paid.money, sum(right.numbers)
    title = tr(
        "A bid of {bid} keeps you in, and costs {bid2} even if you pass later", bid=bid, bid2=bid - state.refund(bid)
    )
    if right == PASS:
        title = tr(
            "You cannot beat {highest_bid}, so you pass and pay {cost}", highest_bid=state.highest_bid, cost=cost
        )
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
        label = f"{NAMES.title(who)}: property {event.card}"
        rows.append(Row(label, [Cell(bars, "" if event.amount else tr("never bid, so free"))], here=who == seat))
    own, winner = taken[seat], events[-1]
    if not own.amount:
        title = tr("With no bid made, property {card} costs nothing", card=own.card)
    elif own.kind == "win":
        title = tr(
            "The winner gets nothing back: property {card} costs the whole bid of {amount}",
            card=own.card,
            amount=own.amount,
        )
    else:
        title = tr(
            "You pay {money} for property {card}; the winner {amount} for property {card2}",
            money=own.paid.money,
            card=own.card,
            amount=winner.amount,
            card2=winner.card,
        )
    key = tr("Each bar is a bid. Dashed: comes back.") + tr(" Here Player 2 passes next.") * (not at.events_of("win"))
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
        title = tr(
            "Your {coins} coins would buy high only {times} in a row",
            coins=state.options.coins,
            times=times(len(prices)),
        )
    elif choice == "low":
        title = tr(
            "Buying low is free, and takes 1 off the bid each round: {bid} now, {bid2} next",
            bid=state.bid,
            bid2=states[1].bid,
        )
        if asked == "floor" or state.bid == floor:
            title = tr("However often you buy low, the bid never falls below {floor}", floor=floor)
    elif choice == "middle":
        title = tr("Buying the middle one leaves the bid at {bid}, so no price changes", bid=state.bid)
    elif len(prices) > 1:
        title = tr(
            "Buying high raises your own price: {prices}, which leaves {coins}",
            prices=listed(prices),
            coins=_coins(states[-1].scores[PLAYER]),
        )
    else:
        title = tr(
            "Buying high costs {prices}, and puts the next high one out of reach at {price}",
            prices=prices[0],
            price=states[1].price(choice),
        )
    plots = [
        _course(state, choice, tr("The dummy's bid"), lambda each: each.bid, None if asked == "coins" else 1),
        _course(
            state, choice, tr("Your coins"), lambda each: each.holding(PLAYER).coins, 0 if asked == "coins" else None
        ),
    ]
    key = tr("The same choice every round, for as long as you can pay.")
    ticks = {n: str(n or "now") for n in range(_ROUNDS_AHEAD + 1)}
    return Lines(title, key, plots[:1] if asked == "floor" else plots, tr("Rounds from now"), ticks)


def prices(state: Any) -> Figure:
    coins, rows = state.holding(PLAYER).coins, []
    for choice, card in zip(CHOICES, state.properties, strict=True):
        price, is_dear = state.price(choice), bool(state.why_not(choice))
        note = f"{price - coins} short" if is_dear else "" if price else "free"
        rows.append(
            Row(
                tr("Property {card}", card=card),
                [Cell([Bar(price, _COINS, _coins(price), is_dear)], note)],
                answer=card,
            )
        )
    title = tr(
        "With {coins} you can afford {legal_moves} of the 3 properties",
        coins=_coins(coins),
        legal_moves=len(state.legal_moves()),
    )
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
    alike = (
        tr("any property from {span} to {span2}", span=span[0], span2=span[-1])
        if len(span) > 2
        else f"property {listed(span, 'or')}"
    )
    title = tr("Only the rank counts: {alike} takes cheque {took}", alike=alike, took=took)
    if len(theirs) == 1:
        title = tr(
            "Nobody gets cheque {cheques}, so the higher card takes {cheques2} and the lower still {cheques3}",
            cheques=cheques[0],
            cheques2=cheques[2],
            cheques3=cheques[1],
        )
        lines.append(Line(tr("Nobody"), dict.fromkeys(PROPERTIES, cheques[0]), INK))
    elif len(lines) > 1:
        title = tr(
            "Against {theirs}, {alike} takes cheque {took} and leaves the dummy {its}",
            theirs=listed(theirs),
            alike=alike,
            took=took,
            its=its,
        )
    key = tr("What each property would have taken against {sorted}.", sorted=listed(sorted(theirs)))
    plot = Plot(tr("Cheque"), lines, mine, f"your {mine}")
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
    rows.append(Row(tr("It flips {number}", number=number), [Cell(note=f"of {listed(deck)}")], answer=number))
    title = tr(
        "You play blind: your {mine} takes the best cheque on {best} of the {flips} possible flips",
        mine=mine,
        best=best[mine],
        flips=len(flips),
    )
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
        note = f"{score}, wins" if seat == end.winner else str(score)
        rows.append(Row(NAMES.title(seat), [Cell(bars, note)], here=seat in end.winners, answer=seat))
    rival = max(end.seats[1:], key=lambda seat: (end.scores[seat], end.holding(seat).coins))
    mine, theirs = end.scores[you], end.scores[rival]
    if mine == theirs and rival == DUMMY:
        title = tr("Level at {mine} is not enough: you need 1 coin more to beat the dummy", mine=mine)
    elif mine == theirs:
        title = tr(
            "Tied at {mine}, so the coins are compared: your {coins} to {coins2}",
            mine=mine,
            coins=end.holding(you).coins,
            coins2=end.holding(rival).coins,
        )
    elif mine > theirs >= cheques[you]:
        title = tr("The coins that you kept win the game: {mine} to {theirs}", mine=mine, theirs=theirs)
    elif mine > theirs:
        title = tr("Your cheques alone are enough: with the coins it is {mine} to {theirs}", mine=mine, theirs=theirs)
    else:
        title = tr(
            "Each coin is a point, and you are {theirs} short: {mine} to {theirs2}",
            theirs=theirs - mine,
            mine=mine,
            theirs2=theirs,
        )
    return Rows(title, tr("Cheques first, and then the coins that are left."), rows)
