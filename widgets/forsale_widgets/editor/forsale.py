"""The steps that set up a position of For Sale."""

import random
from functools import partial

from forsale_furnace.art.forsale import property_tile
from forsale_furnace.art.money import cheque_stub
from forsale_furnace.art.svg import PAPER
from forsale_furnace.rules.forsale.auction import Auction
from forsale_furnace.rules.forsale.position import amount_entries, amounts_for, places
from forsale_furnace.rules.forsale.solo import DUMMY
from forsale_furnace.rules.forsale.state import CHEQUES, PROPERTIES, without
from forsale_furnace.rules.language import tr
from forsale_furnace.rules.names import NAMES
from forsale_furnace.rules.position_lines import named, place_of
from forsale_furnace.rules.wording import capital

from ..games.real_table import Picker, key_art
from ..table.choices import Choices, Picked
from .steps import ASK_FOR_DISCARDS, STAGE, Draft, EditorStep, answers, card_choices, picker, so_far

_COINS = {
    "buying": tr("Count those on bid too, and guess those that are hidden. You will play the seat that is to bid."),
    "selling": tr("Guess those that are hidden. At a real table, enter yourself as Player 1."),
}
_CHEQUES = tr("Cheques"), tr("Cheque {card}"), "#E3F1DF", cheque_stub
_PROPERTIES = tr("Properties"), tr("Property {card}"), PAPER, property_tile
_ASKS = {
    "offer": (tr("Tap the cards on offer."), tr("If none are turned up yet, go on.")),
    "gone": ASK_FOR_DISCARDS,
    "hidden": (tr("Tap {place}, as far as you know them."), tr("The others are drawn at random from those left.")),
    "own": (tr("Tap {place}."), ""),
}


def steps(draft: Draft) -> list[EditorStep]:
    start, wanted, is_buying = draft.start, draft.wanted, draft.stage.phase == "buying"
    found = [STAGE, *map(_amount_step, amount_entries(start, draft.stage.phase))]
    if is_buying and isinstance(start, Auction):
        for seat in start.seats:
            title, entries = capital(tr("{whose} bid", whose=NAMES.whose(seat))), (f"{seat} bid", f"{seat} passed")
            found.append(EditorStep(entries, title, partial(_bid, seat), (f"bid:{seat}",)))
        found += [EditorStep(("turn",), tr("The turn"), _turn)] * (not draft.table.highest_bid)
    for entry in (entry for entry, number in wanted.items() if number or named(draft.position, entry)):
        seat, _, kind = entry.rpartition(" ")
        pieces = {"properties": (f"hand:{seat}",), "cheques": (f"won:{seat}",), "offer": ("property:", "cheque:")}
        found.append(EditorStep((entry,), capital(place_of(entry)), partial(_cards, entry), pieces.get(kind, ())))
    return found


def _amount_step(entry: str) -> EditorStep:
    seat, is_bid = entry.split()[0], entry.endswith("bid")
    title = capital((tr("{whose} bid") if is_bid else tr("{whose} coins")).format(whose=NAMES.whose(seat)))
    prompt = tr("Tap the dummy's bid.") if is_bid else tr("Tap the number of {whose} coins.", whose=NAMES.whose(seat))

    def screen(draft: Draft, _picked: Picked) -> Picker:
        amounts = amounts_for(draft.start, draft.position, entry)
        options = [(key_art(n), n, draft.with_entries({entry: n})) for n in amounts]
        rows, choices = answers("amount", draft.position.get(entry), options, prompt)
        note = _COINS[draft.stage.phase]
        return rows, Choices(prompt, note * isinstance(draft.start, Auction), choices.pieces)

    return EditorStep((entry,), title, screen, ("dummy-bid" if is_bid else f"coins:{seat}",))


def _bid(seat: str, draft: Draft, _picked: Picked) -> Picker:
    def after(bid: int | None, passed: bool | None = None) -> Draft:
        return draft.with_entries({f"{seat} bid": bid, f"{seat} passed": passed, "turn": None})

    held = draft.table.holding(seat)
    options = [(key_art(tr("No bid yet"), 96), 0, after(None)), (key_art(tr("Passed"), 96), "pass", after(None, True))]
    options += [(key_art(bid), bid, after(bid)) for bid in range(1, held.coins + 1)]
    prompt = tr("What is {whose} bid in this auction?", whose=NAMES.whose(seat))
    return answers("bid", "pass" if held.passed else held.bid, options, prompt)


def _turn(draft: Draft, _picked: Picked) -> Picker:
    table = draft.table
    seats = (seat for seat in table.seats if not table.holding(seat).passed)
    options = [(key_art(NAMES.title(seat), 96), seat, draft.with_entries({"turn": seat})) for seat in seats]
    return answers("turn", table.turn, options, tr("Who is to bid?"))


def _deck_of(draft: Draft, entry: str) -> tuple[tuple[int, ...], list[str]]:
    """Return the deck from which an entry's cards come, and all the entries that share it."""
    shared = places(draft.start, draft.stage.phase)
    if entry not in shared:
        return PROPERTIES, [f"{seat} properties" for seat in draft.start.seats]
    return PROPERTIES if draft.stage.phase == "buying" else CHEQUES, shared


def _hidden(draft: Draft) -> list[str]:
    """Return the entries that the seat to move cannot see at a real table."""
    if DUMMY in draft.start.seats:  # its cards lie face up until they are shuffled
        return ["dummy properties"] * (draft.stage.phase == "selling")
    rivals = (seat for seat in draft.start.seats if seat != draft.table.turn)
    return [f"{seat} {kind}" for seat in rivals for kind in ("properties", "cheques")]


def _cards(entry: str, draft: Draft, _picked: Picked) -> Picker:
    deck, shared = _deck_of(draft, entry)
    title, label, paper, draw = _CHEQUES if deck is CHEQUES else _PROPERTIES
    arts = {card: key_art(card, paper=paper, label=label.format(card=card)) for card in deck}
    taps = card_choices(draft, entry, deck, shared, draft.wanted[entry])
    keys, choices = picker("picker:cards", title, arts, taps, depth=240)
    entered, take_out = so_far(draft, entry, draw, draw(deck[-1]))
    prompt, note = _ASKS.get(entry) or _ASKS["hidden" if entry in _hidden(draft) else "own"]
    return ((keys,), (entered,)), Choices(prompt.format(place=place_of(entry)), note, choices | take_out)


def completed(draft: Draft, rng: random.Random) -> Draft:
    """Return the draft with the rivals' unknown cards drawn at random from those left."""
    for entry in _hidden(draft):
        (deck, shared), known = _deck_of(draft, entry), named(draft.position, entry)
        left = without(deck, [card for other in shared for card in named(draft.position, other)])
        if 0 < (lacking := draft.wanted[entry] - len(known)) <= len(left):
            draft = draft.with_entries({entry: (*known, *rng.sample(left, lacking))})
    return draft


def beside_box(draft: Draft) -> Draft:
    """Return the draft for a companion. Nothing may be drawn at random, since the dummy's real cards will show."""
    return draft
