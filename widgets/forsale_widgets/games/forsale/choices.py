"""What a seat may click in For Sale. Costs and outcomes come from trying each move on the rules."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

from forsale_furnace import Event, Move
from forsale_furnace.art.money import coin
from forsale_furnace.rules.forsale.auction import PASS, Auction
from forsale_furnace.rules.forsale.solo import CHOICES, DUMMY, Solo
from forsale_furnace.rules.language import tr, tr_in, tr_n
from forsale_furnace.rules.names import Names
from forsale_furnace.rules.wording import listed, sentences

from ...table.choices import Choice, Choices, Picked, refused, whose_turn

# By the way in which the dummy's bid moves: the words under a card, and the end of its tip.
_BID = {
    1: (tr("Its bid rises to {bid}"), tr("The dummy takes {taken}, and its bid rises to {bid}.")),
    0: (tr("Its bid stays at {bid}"), tr("The dummy takes {taken}, and its bid stays at {bid}.")),
    -1: (tr("Its bid falls to {bid}"), tr("The dummy takes {taken}, and its bid falls to {bid}.")),
}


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
        caption = tr_in("coins", "Pay {price}", price=price) if price else tr("Free")
        if refusal := refused(view, move):
            caption = tr_in("coins", "Costs {price}", price=price)
            pieces[f"property:{card}"] = replace(refusal, caption=caption, detail=tr("too few coins"))
            continue
        after = view.play(move)
        taken, left = _first(after.events, "take").card, after.holding("player").coins
        way = (after.bid > view.bid) - (after.bid < view.bid)
        bid, answer = (words.format(taken=taken, bid=after.bid) for words in _BID[way])
        tip = tr_n("Take {card} and keep {n} coin.", "Take {card} and keep {n} coins.", left, card=card)
        detail = tr("Dummy takes {taken}", taken=taken) + "\n" + bid
        pieces[f"property:{card}"] = Choice(move, caption, detail, sentences(tip, answer))
    note = tr("The dummy's bid of {bid} sets the prices.", bid=view.bid)
    return Choices(tr("Your turn: choose a property."), note, pieces)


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
        cheques = (tr("cheque {cheque} ({chance:.0%})", cheque=won, chance=p) for won, p in chances.items())
        tip = tr("With {card} you take {cheques}.", card=card, cheques=listed(cheques, "or"))
        best = chances.get(view.cheques[-1], 0)
        pieces[f"hand:player:{card}"] = Choice(move, detail=f"{best:.0%}", tip=tip)
    is_last = len(view.holding(DUMMY).hand) == 1
    flips_next = tr("The dummy then flips its last card.") if is_last else tr("The dummy then flips two cards.")
    note = sentences(flips_next, tr("Under each of yours is its chance of the best cheque."))
    return Choices(tr("Your turn: play a property."), note, pieces)


def _bidding(view: Auction, names: Names) -> Choices:
    held, lowest, highest = view.holding(view.turn), view.properties[0], view.properties[-1]
    price = _first(view.play(PASS).events, "pass").paid.money
    tip = tr("Leave the auction and take {card}, paying {price} of your {bid}.", card=lowest, price=price, bid=held.bid)
    if not held.bid:
        tip = tr("Leave the auction and take {card} for free.", card=lowest)
    detail = tr("take it for {price}", price=price) if price else tr("take it for free")
    pieces = {f"property:{lowest}": Choice(PASS, tr("Pass"), detail, tip)}

    def bid(move: Move) -> Choice:
        amount = move.numbers[0]
        tip = tr("Bid {amount}. If the others pass you pay {amount} for {card}; if you pass later you pay {lost}.")
        return Choice(move, tip=tip.format(amount=amount, card=highest, lost=amount - view.refund(amount)))

    def caption(move: Move) -> str:
        return tr_in("button", "Bid {amount}", amount=move.numbers[0])

    least = Move("bid", (view.highest_bid + 1,))
    raising = refused(view, least) or bid(least)
    detail = tr("too few coins") if raising.refusal else tr("stay in for it")
    pieces[f"property:{highest}"] = replace(raising, caption=caption(least), detail=detail)
    buttons = {
        str(move): replace(bid(move), art=coin(move.numbers[0], 34)._replace(label=caption(move)))
        for move in view.legal_moves()
        if move != PASS
    }
    standing = tr("The highest bid is {bid}.", bid=view.highest_bid) if view.highest_bid else tr("Nobody has bid yet.")
    how = tr("Click a coin to bid that much, or the lowest property to pass.")
    if not buttons:
        how = tr("There are too few coins to bid, so click the lowest property to pass.")
    prompt = tr("{whose_turn}: bid or pass.", whose_turn=whose_turn(view, names))
    return Choices(prompt, sentences(standing, how), pieces, buttons)


def _selling(view: Auction, names: Names) -> Choices:
    rivals = [view.holding(seat).hand for seat in view.seats if seat != view.turn]
    pieces = {}
    for move in view.legal_moves():
        card = move.numbers[0]
        beaten, total = sum(other < card for hand in rivals for other in hand), sum(map(len, rivals))
        cards = tr_n("{n} card", "{n} cards", total)
        tip = tr("Play {card}. It beats {n} of the {cards} held against it.", card=card, n=beaten, cards=cards)
        pieces[f"hand:{view.turn}:{card}"] = Choice(move, detail=tr("beats {n}", n=beaten), tip=tip)
    note = tr("All choose in secret. The highest property takes the best cheque.")
    return Choices(tr("{whose_turn}: choose a property to sell.", whose_turn=whose_turn(view, names)), note, pieces)
