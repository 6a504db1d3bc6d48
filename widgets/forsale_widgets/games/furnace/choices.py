"""What the player may click in Furnace. Costs and outcomes come from trying each move on the rules."""

from collections.abc import Sequence
from dataclasses import replace

from forsale_furnace import Event, Move, State
from forsale_furnace.art.furnace import icons
from forsale_furnace.rules.event import Goods
from forsale_furnace.rules.furnace import auction, production, resolution
from forsale_furnace.rules.furnace.cards import Effect
from forsale_furnace.rules.furnace.pieces import PLAYER, Disc
from forsale_furnace.rules.furnace.state import Furnace
from forsale_furnace.rules.names import NAMES, Names
from forsale_furnace.rules.wording import capital, counted, listed, times

from ...table.choices import Choice, Choices, Pick, Picked, refused

# The events of a production, as something to do.
_PROPOSED = {
    "use": "Use {card}.",
    "rerun": "Pay {paid} to use {card} again.",
    "extract": "Extract {gained}.",
    "convert": "Turn {paid} into {gained}.",
    "sale": "Sell {paid} for {gained}.",
    "upgrade": "Pay {paid} to upgrade {cards}.",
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
        pieces[f"disc:{PLAYER}:{other}{'+' * twin}"] = Choice(
            Pick((other,)), tip=f"Take up your {other}.", look=look, repeats=True
        )
    for slot, lot in enumerate(view.row, 1):
        move, disc = Move("bid", (value, slot)), Disc(PLAYER, value)
        if refusal := refused(view, move):
            pieces[f"slot:{slot}"] = replace(refusal, caption=f"No {value} here")
            continue
        earned = resolution.compensation(view, lot.card, disc)
        short = str(earned.gives) if earned.is_extraction else f"convert {times(earned.limit)}"
        in_full = icons.earning_in_words(earned)
        standing = auction.standing(auction.with_disc(view, disc, slot), disc, slot)
        if standing == "loses":
            tip = f"Your {value} cannot win {lot.card}. As compensation {in_full}."
            pieces[f"slot:{slot}"] = Choice(move, f"{value} loses", f"earns: {short}", tip)
        elif standing == "leads":
            tip = f"Your {value} takes {lot.card} unless it is beaten. If it is, {in_full}."
            pieces[f"slot:{slot}"] = Choice(move, f"{value} leads", f"if beaten: {short}", tip)
        else:
            pieces[f"slot:{slot}"] = Choice(
                move, f"{value} wins it", tip=f"No rival can beat your {value} on {lot.card}."
            )
    note = "To place another disc, click it first. The highest disc takes the card; the others are compensated."
    return Choices(f"Your turn: place your {value} on a company.", note, pieces)


def _converting(view: Furnace) -> Choices:
    assert view.offer
    offer, moves = view.offer, view.legal_moves()
    buttons = {}
    for number in range(1, offer.effect.limit + 1):
        move, total = Move("convert", (number,)), Effect(offer.effect.takes * number, offer.effect.gives * number)
        art = icons.effect(total).scaled(1.15)._replace(label=capital(icons.effect_in_words(total)))
        choice = refused(view, move) or Choice(move, tip=f"Pay {total.takes} and gain {total.gives}.")
        buttons[str(move)] = replace(choice, caption=capital(times(number)), art=art)
    buttons[str(moves[0])] = Choice(moves[0], "Not at all", tip="Keep your resources.")
    most = buttons[str(moves[-1])]
    key = f"slot:{offer.slot}" if offer.slot else f"card:{PLAYER}:{offer.card}"
    pieces = {key: Choice(most.value, f"Convert {times(len(moves) - 1)}", tip=most.tip)}
    occasion = f"Your {offer.disc} lost on {offer.card}" if offer.disc else offer.card
    note = f"You may {icons.effect_in_words(offer.effect)}. Clicking the card converts as often as you can."
    return Choices(f"{occasion}: convert how often?", note, pieces, buttons)


def _upgrading(view: Furnace) -> Choices:
    price = production.upgrade_price(view)
    pieces = {}
    for card in view.player.cards[1:]:
        move = Move("upgrade", names=(card,))
        gains = ", then ".join(map(icons.effect_in_words, view.deck[card].upgraded))
        when = "from this round" if production.upgrade_counts_now(view, card) else "from next round"
        tip = f"Pay {price}. {capital(when)}, {card} will also {gains}."
        pieces[f"card:{PLAYER}:{card}"] = refused(view, move) or Choice(move, "Upgrade", when, tip)
    buttons = {"done": Choice(production.DONE, "Done upgrading")}
    return Choices("Your turn: upgrade a company?", f"Each upgrade costs {price}.", pieces, buttons)


def _at_most(view: Furnace, move: Move) -> str:
    """Return what using a card changes, if every conversion on it is made as often as possible."""
    after = view.play(move)
    while after.awaits == "convert":
        after = after.play(after.legal_moves()[-1])
    change: Goods = after.player.stock - view.player.stock
    ordered = sorted(change.items(), key=lambda item: item[1] < 0)
    return ", ".join(f"{amount:+} {kind}".replace("-", "−") for kind, amount in ordered) or "nothing now"


def _using(view: Furnace) -> Choices:
    unused, pieces = production.unused(view), {}
    for card in view.player.cards:
        verb = "rerun" if card not in unused and view.player.capitalist == "rerun" else "use"
        move = Move(verb, names=(card,))
        if refusal := refused(view, move):
            pieces[f"card:{PLAYER}:{card}"] = replace(refusal, caption="Used")
            continue
        most = _at_most(view, move)
        cost = f"Pay {production.RERUN_PRICE} to use {card} again" if verb == "rerun" else f"Use {card}"
        pieces[f"card:{PLAYER}:{card}"] = Choice(move, capital(verb), most, f"{cost}. Converting all you can: {most}.")
    if not unused:
        buttons = {"done": Choice(production.DONE, "End production")}
        return Choices("Your turn: rerun a company?", f"A rerun costs {production.RERUN_PRICE}.", pieces, buttons)
    mines = [card for card in unused if production.needs_no_decision(view, card)]
    buttons = {}
    if len(mines) > 1:
        tip = "They need no decision. To gain from upgrading one this round, use the start-up first."
        caption = f"Use the {len(mines)} that only extract"
        buttons["extract"] = Choice([Move("use", names=(card,)) for card in mines], caption, tip=tip)
    note = f"{counted(len(unused), 'card', 'cards')} to go, in any order. Upgrades come at the end of the start-up."
    return Choices("Your turn: use a card.", note, pieces, buttons)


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
        lines[-1] = " ".join([lines[-1], *map(_proposed, own)]).strip()
    return state.scores[PLAYER] - start.scores[PLAYER], [line for line in lines if line]
