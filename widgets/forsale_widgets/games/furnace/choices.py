"""What the player may click in Furnace. Costs and outcomes come from trying each move on the rules."""

from collections.abc import Sequence
from dataclasses import replace

from forsale_furnace import Event, Move, State
from forsale_furnace.art.furnace import icons
from forsale_furnace.rules.event import Goods, goods_name
from forsale_furnace.rules.furnace import auction, production, resolution
from forsale_furnace.rules.furnace.cards import Effect
from forsale_furnace.rules.furnace.pieces import PLAYER, Disc
from forsale_furnace.rules.furnace.state import Furnace
from forsale_furnace.rules.language import tr, tr_in, tr_n
from forsale_furnace.rules.names import NAMES, Names
from forsale_furnace.rules.wording import capital, listed, sentences, times, with_commas

from ...table.choices import Choice, Choices, Pick, Picked, refused

# The events of a production, as something to do.
_PROPOSED = {
    "use": tr("Use {card}."),
    "rerun": tr("Pay {paid} to use {card} again."),
    "extract": tr("Extract {gained}."),
    "convert": tr("Turn {paid} into {gained}."),
    "sale": tr("Sell {paid} for {gained}."),
    "upgrade": tr("Pay {paid} to upgrade {cards}."),
}
# By how a disc would stand on a card: the caption, the detail and the tip.
_STANDINGS = {
    "loses": (
        tr("{disc} loses"),
        tr("earns: {short}"),
        tr("Your {disc} cannot win {card}. As compensation you get {compensation}."),
    ),
    "leads": (
        tr("{disc} leads"),
        tr("if beaten: {short}"),
        tr("Your {disc} takes {card} unless it is beaten. If it is, you get {compensation}."),
    ),
}
_SURE = tr("{disc} wins it"), "", tr("No rival can beat your {disc} on {card}.")
# By whether an upgrade counts in this round: the detail and the tip.
_UPGRADES = {
    True: (tr("from this round"), tr("Pay {price}. From this round, {card} will also {effects}.")),
    False: (tr("from next round"), tr("Pay {price}. From next round, {card} will also {effects}.")),
}


def furnace_choices(view: Furnace, _names: Names = NAMES, picked: Picked = ()) -> Choices:
    if view.awaits == "bid":
        return _bidding(view, picked)
    return {"convert": _converting, "upgrade": _upgrading, "use": _using}[view.awaits](view)


def _bidding(view: Furnace, picked: Picked) -> Choices:
    held = view.discs(PLAYER)
    value = picked[0] if picked else max(move.numbers[0] for move in view.legal_moves())
    pieces = {}
    for n, other in enumerate(held):
        twin = other in held[:n]
        look = "picked" if other == value and not twin else ""
        tip = tr("Take up your {disc}.", disc=other)
        pieces[f"disc:{PLAYER}:{other}{'+' * twin}"] = Choice(Pick((other,)), tip=tip, look=look, repeats=True)
    for slot, lot in enumerate(view.row, 1):
        move, disc = Move("bid", (value, slot)), Disc(PLAYER, value)
        if refusal := refused(view, move):
            pieces[f"slot:{slot}"] = replace(refusal, caption=tr("No {disc} here", disc=value))
            continue
        earned = resolution.compensation(view, lot.card, disc)
        short = str(earned.gives) if earned.is_extraction else tr("convert {times}", times=times(earned.limit))
        fields = {"disc": value, "card": lot.card, "short": short, "compensation": icons.earning_in_words(earned)}
        standing = auction.standing(auction.with_disc(view, disc, slot), disc, slot)
        caption, detail, tip = (words.format_map(fields) for words in _STANDINGS.get(standing, _SURE))
        pieces[f"slot:{slot}"] = Choice(move, caption, detail, tip)
    note = tr("To place another disc, click it first. The highest disc takes the card; the others are compensated.")
    return Choices(tr("Your turn: place your {disc} on a company.", disc=value), note, pieces)


def _converting(view: Furnace) -> Choices:
    assert view.offer
    offer, moves = view.offer, view.legal_moves()
    buttons = {}
    for number in range(1, offer.effect.limit + 1):
        move, total = Move("convert", (number,)), Effect(offer.effect.takes * number, offer.effect.gives * number)
        art = icons.effect(total).scaled(1.15)._replace(label=capital(icons.effect_in_words(total)))
        tip = tr("Pay {takes} and gain {gives}.", takes=total.takes, gives=total.gives)
        choice = refused(view, move) or Choice(move, tip=tip)
        buttons[str(move)] = replace(choice, caption=capital(times(number)), art=art)
    buttons[str(moves[0])] = Choice(moves[0], tr("Not at all"), tip=tr("Keep your resources."))
    most = buttons[str(moves[-1])]
    key = f"slot:{offer.slot}" if offer.slot else f"card:{PLAYER}:{offer.card}"
    pieces = {key: Choice(most.value, tr("Convert {times}", times=times(len(moves) - 1)), tip=most.tip)}
    prompt = tr("Your {disc} lost on {card}: convert how often?") if offer.disc else tr("{card}: convert how often?")
    effect = icons.effect_in_words(offer.effect)
    note = tr("You may {effect}. Clicking the card converts as often as you can.", effect=effect)
    return Choices(prompt.format(disc=offer.disc, card=offer.card), note, pieces, buttons)


def _upgrading(view: Furnace) -> Choices:
    price = production.upgrade_price(view)
    pieces = {}
    for card in view.player.cards[1:]:
        move = Move("upgrade", names=(card,))
        effects = tr_in("between effects", ", then ").join(map(icons.effect_in_words, view.deck[card].upgraded))
        when, tip = _UPGRADES[production.upgrade_counts_now(view, card)]
        tip = tip.format(price=price, card=card, effects=effects)
        pieces[f"card:{PLAYER}:{card}"] = refused(view, move) or Choice(move, tr("Upgrade"), when, tip)
    buttons = {"done": Choice(production.DONE, tr("Done upgrading"))}
    return Choices(tr("Your turn: upgrade a company?"), tr("Each upgrade costs {price}.", price=price), pieces, buttons)


def _at_most(view: Furnace, move: Move) -> str:
    """Return what using a card changes, if every conversion on it is made as often as possible."""
    after = view.play(move)
    while after.awaits == "convert":
        after = after.play(after.legal_moves()[-1])
    change: Goods = after.player.stock - view.player.stock
    ordered = sorted(change.items(), key=lambda item: item[1] < 0)
    changes = (tr("{change:+} {goods}", change=amount, goods=goods_name(kind, 1)) for kind, amount in ordered)
    return with_commas(changes).replace("-", "−") or tr("nothing now")


def _using(view: Furnace) -> Choices:
    unused, pieces = production.unused(view), {}
    for card in view.player.cards:
        verb = "rerun" if card not in unused and view.player.capitalist == "rerun" else "use"
        move = Move(verb, names=(card,))
        if refusal := refused(view, move):
            pieces[f"card:{PLAYER}:{card}"] = replace(refusal, caption=tr("Used"))
            continue
        most = _at_most(view, move)
        caption, cost = tr_in("card", "Use"), tr("Use {card}.", card=card)
        if verb == "rerun":
            caption, cost = tr("Rerun"), _PROPOSED["rerun"].format(paid=production.RERUN_PRICE, card=card)
        tip = sentences(cost, tr("Converting all you can: {changes}.", changes=most))
        pieces[f"card:{PLAYER}:{card}"] = Choice(move, caption, most, tip)
    if not unused:
        buttons = {"done": Choice(production.DONE, tr("End production"))}
        note = tr("A rerun costs {price}.", price=production.RERUN_PRICE)
        return Choices(tr("Your turn: rerun a company?"), note, pieces, buttons)
    mines = [card for card in unused if production.needs_no_decision(view, card)]
    buttons = {}
    if len(mines) > 1:
        tip = tr("They need no decision. To gain from upgrading one this round, use the start-up first.")
        caption = tr("Use the {n} that only extract", n=len(mines))
        buttons["extract"] = Choice([Move("use", names=(card,)) for card in mines], caption, tip=tip)
    to_go = tr_n("{n} card to go, in any order.", "{n} cards to go, in any order.", len(unused))
    note = sentences(to_go, tr("Upgrades come at the end of the start-up."))
    return Choices(tr("Your turn: use a card."), note, pieces, buttons)


def _proposed(event: Event) -> str:
    return _PROPOSED[event.kind].format_map(event._asdict() | {"cards": listed(event.cards)})


def plan_in_words(start: State, moves: Sequence[Move]) -> tuple[int, list[str]]:
    """Return what a production earns, and a line of instructions for each card."""
    state, lines = start, list[str]()
    for move in moves:
        state = state.play(move)
        if move.verb in ("use", "rerun") or not lines:
            lines.append("")
        own = (e for e in state.events if e.seat == PLAYER and (e.paid or e.gained or e.kind == "use"))
        lines[-1] = sentences(lines[-1], *map(_proposed, own))
    return state.scores[PLAYER] - start.scores[PLAYER], [line for line in lines if line]
