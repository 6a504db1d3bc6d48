"""What a seat may click in For Sale. Costs and outcomes come from trying each move on the rules."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

from forsale_furnace import Event, Move
from forsale_furnace.art.money import coin
from forsale_furnace.rules.forsale.auction import PASS, Auction
from forsale_furnace.rules.forsale.solo import CHOICES, DUMMY, Solo
from forsale_furnace.rules.language import tr, tr_n
from forsale_furnace.rules.names import Names
from forsale_furnace.rules.wording import capital, listed

from ...table.choices import Choice, Choices, Picked, refused, whose_turn


def solo_choices(view: Solo, _names: Names, _picked: Picked) -> Choices:
    return _solo_buying(view) if view.phase == "buying" else _solo_selling(view)


def auction_choices(view: Auction, names: Names, _picked: Picked) -> Choices:
    return _bidding(view, names) if view.phase == "buying" else _selling(view, names)


def _first(events: tuple[Event, ...], kind: str) -> Event:
    return next(event for event in events if event.kind == kind)


def _solo_buying(view: Solo) -> Choices:
    pieces = {}
    for card, verb in zip(view.properties, CHOICES, strict=True):
        move, price = Move(verb), view.price(verb)
        caption = tr("Pay {price}", price=price) if price else tr("Free")
        if refusal := refused(view, move):
            pieces[f"property:{card}"] = replace(
                refusal, caption=tr("Costs {price}", price=price), detail=tr("too few coins")
            )
            continue
        after = view.play(move)
        taken, left = _first(after.events, "take").card, after.holding("player").coins
        bid = (
            f"{'stays at' if after.bid == view.bid else 'rises to' if after.bid > view.bid else 'falls to'} {after.bid}"
        )
        tip = tr(
            "Take {card} and keep {coins}. The dummy takes {taken}, and its bid {bid}.",
            card=card,
            coins=tr_n("{n} coin", "{n} coins", left),
            taken=taken,
            bid=bid,
        )
        pieces[f"property:{card}"] = Choice(
            move, caption, tr("Dummy takes {taken}\nIts bid {bid}", taken=taken, bid=bid), tip
        )
    return Choices(
        tr("Your turn: choose a property."), tr("The dummy's bid of {bid} sets the prices.", bid=view.bid), pieces
    )


def _solo_selling(view: Solo) -> Choices:
    pieces = {}
    for move in view.legal_moves():
        card, played = move.numbers[0], view.play(move)
        flips = list(combinations(*played.chance_pool()))
        # Flips with as many cards above the player's pay alike, so one of each kind is tried.
        kinds = {sum(other > card for other in flip): flip for flip in flips}
        counts = Counter(sum(other > card for other in flip) for flip in flips)
        chances: dict[int, float] = {}
        for above in sorted(kinds):
            won = _first(played.play(Move("flip", kinds[above])).events, "sell").gained.money
            chances[won] = chances.get(won, 0) + counts[above] / len(flips)
        tip = (
            tr("With {card} you take ", card=card)
            + listed((f"cheque {won} ({p:.0%})" for won, p in chances.items()), "or")
            + "."
        )
        best = chances.get(view.cheques[-1], 0)
        pieces[f"hand:player:{card}"] = Choice(move, detail=f"{best:.0%}", tip=tip)
    flipped = tr("its last card") if len(view.holding(DUMMY).hand) == 1 else tr("two cards")
    note = tr("The dummy then flips {flipped}. Under each of yours is its chance of the best cheque.", flipped=flipped)
    return Choices(tr("Your turn: play a property."), note, pieces)


def _bidding(view: Auction, names: Names) -> Choices:
    held, lowest, highest = view.holding(view.turn), view.properties[0], view.properties[-1]
    price = _first(view.play(PASS).events, "pass").paid.money
    tip = tr("Leave the auction and take {lowest}", lowest=lowest) + (
        tr(", paying {price} of your {bid}.", price=price, bid=held.bid) if held.bid else tr(" for free.")
    )
    pieces = {f"property:{lowest}": Choice(PASS, tr("Pass"), tr("take it for {value}", value=price or "free"), tip)}

    def bid(move: Move) -> Choice:
        amount = move.numbers[0]
        lost = amount - view.refund(amount)
        tip = tr(
            "Bid {amount}. If the others pass you pay {amount} for {highest}; if you pass later you pay {lost}.",
            amount=amount,
            highest=highest,
            lost=lost,
        )
        return Choice(move, tip=tip)

    least = Move("bid", (view.highest_bid + 1,))
    raising = refused(view, least) or bid(least)
    detail = tr("too few coins") if raising.refusal else tr("stay in for it")
    pieces[f"property:{highest}"] = replace(
        raising, caption=tr("Bid {numbers}", numbers=least.numbers[0]), detail=detail
    )
    buttons = {
        str(move): replace(bid(move), art=coin(move.numbers[0], 34)._replace(label=capital(str(move))))
        for move in view.legal_moves()
        if move != PASS
    }
    standing = (
        tr("The highest bid is {highest_bid}.", highest_bid=view.highest_bid)
        if view.highest_bid
        else tr("Nobody has bid yet.")
    )
    note = tr("{standing} Click a coin to bid that much, or the lowest property to pass.", standing=standing)
    if not buttons:
        note = tr("{standing} There are too few coins to bid, so click the lowest property to pass.", standing=standing)
    return Choices(tr("{whose_turn}: bid or pass.", whose_turn=whose_turn(view, names)), note, pieces, buttons)


def _selling(view: Auction, names: Names) -> Choices:
    rivals = [view.holding(seat).hand for seat in view.seats if seat != view.turn]
    pieces = {}
    for move in view.legal_moves():
        card = move.numbers[0]
        beaten, total = sum(other < card for hand in rivals for other in hand), sum(map(len, rivals))
        tip = tr(
            "Play {card}. It beats {beaten} of the {cards} held against it.",
            card=card,
            beaten=beaten,
            cards=tr_n("{n} card", "{n} cards", total),
        )
        pieces[f"hand:{view.turn}:{card}"] = Choice(move, detail=f"beats {beaten}", tip=tip)
    note = tr("All choose in secret. The highest property takes the best cheque.")
    return Choices(tr("{whose_turn}: choose a property to sell.", whose_turn=whose_turn(view, names)), note, pieces)
