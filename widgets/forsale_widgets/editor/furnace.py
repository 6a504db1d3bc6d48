"""The steps that set up a position of Furnace."""

import random
from dataclasses import replace
from functools import partial

from forsale_furnace.art import scene_of
from forsale_furnace.art.furnace import icons
from forsale_furnace.art.furnace.companies import capitalist_tile, company_tile
from forsale_furnace.art.money import coin
from forsale_furnace.art.scene import Piece, Zone
from forsale_furnace.art.svg import Art
from forsale_furnace.rules.event import RESOURCES
from forsale_furnace.rules.furnace.pieces import AUTOMA, BIDDING_ORDER, CAPITALISTS, PLAYER, SLOTS
from forsale_furnace.rules.furnace.position import MOST_HELD, PLACES, Placed, faults
from forsale_furnace.rules.language import tr
from forsale_furnace.rules.names import NAMES

from ..games.furnace.pickers import by_top_line
from ..games.real_table import Picker, key_art
from ..table.choices import Choice, Choices, Pick, Picked
from .steps import (
    ASK_FOR_DISCARDS,
    STAGE,
    Draft,
    EditorStep,
    StepDone,
    Typed,
    answers,
    card_choices,
    picker,
    so_far,
    without_card,
)

_TITLES = {
    PLAYER: (tr("Your cards"), tr("Your capitalist"), tr("Your resources and money")),
    AUTOMA: (tr("The automa's cards"), tr("The automa's capitalist"), tr("The automa's resources and money")),
}
_CARDS = {
    PLAYER: tr("Tap your start-up and your companies. Below, tap those that are upgraded."),
    AUTOMA: tr("Tap the automa's cards in order. Below, tap those that are upgraded."),
}
_DISCS = tuple(f"{seat} discs" for seat in BIDDING_ORDER)
_ASKS = {"offer": (tr("Tap the companies on offer, from the left."), ""), "gone": ASK_FOR_DISCARDS}


def steps(draft: Draft) -> list[EditorStep]:
    position, found = draft.position, [STAGE]
    for seat, (cards, capitalist, stock) in _TITLES.items():
        found.append(EditorStep((f"{seat} cards", f"{seat} upgraded"), cards, partial(_firm, seat), (f"card:{seat}",)))
        found.append(
            EditorStep((f"{seat} capitalist",), capitalist, partial(_capitalist, seat), (f"capitalist:{seat}",))
        )
        found.append(EditorStep((f"{seat} has",), stock, partial(_stock, seat), (f"stock:{seat}",)))
    if draft.stage.round > 1 or "marker" in position:
        found.append(EditorStep(("marker",), tr("The marker"), _marker))
    if draft.wanted["offer"]:
        found.append(EditorStep(("offer",), tr("The row"), partial(_companies, "offer"), ("slot:",)))
        found.append(EditorStep(_DISCS, tr("The discs"), _discs, ("disc:",)))
    return found + [EditorStep(("gone",), tr("The discards"), partial(_companies, "gone"))] * bool(draft.wanted["gone"])


def _tiles(draft: Draft) -> dict[str, Art]:
    deck = draft.start.deck
    return {card: company_tile(deck[card], on_offer=True) for card in by_top_line(deck, deck.companies)}


def _firm(seat: str, draft: Draft, _picked: Picked) -> Picker:
    deck, entry, firm = draft.start.deck, f"{seat} cards", draft.table.firm(seat)
    own = next((card for card in firm.cards if card in deck.startups), None)
    taps = card_choices(draft, entry, deck.companies, PLACES)
    taps |= card_choices(without_card(draft, entry, own) if own else draft, entry, deck.startups, PLACES)
    taps |= card_choices(draft, entry, [own] if own else [], PLACES)
    startups, choices = picker("startups", tr("Start-ups"), {s: company_tile(deck[s]) for s in deck.startups}, taps, 70)
    companies, more = picker("companies", tr("Companies, sorted by top line"), _tiles(draft), taps)
    pieces = tuple(Piece(f"entered:{card}", company_tile(deck[card], card in firm.upgraded)) for card in firm.cards)
    for card in (card for card in firm.cards if card != own):
        turned = draft.with_entries({f"{seat} upgraded": tuple(sorted(firm.upgraded ^ {card}))})
        more[f"entered:{card}"] = Choice(turned, tip=tr("Tap to turn it over."), badge="★" * (card in firm.upgraded))
    owned = Zone("entered", tr("Tap those that are upgraded"), (pieces,))
    return ((startups,), (companies,), (owned,)), Choices(_CARDS[seat], "", choices | more)


def _companies(entry: str, draft: Draft, _picked: Picked) -> Picker:
    tiles = _tiles(draft)
    taps = card_choices(draft, entry, draft.start.deck.companies, PLACES, draft.wanted[entry])
    companies, choices = picker("companies", tr("Companies, sorted by top line"), tiles, taps)
    entered, take_out = so_far(draft, entry, tiles.__getitem__, next(iter(tiles.values())))
    return ((companies,), (entered,)), Choices(*_ASKS[entry], choices | take_out)


def _capitalist(seat: str, draft: Draft, _picked: Picked) -> Picker:
    entry, table = f"{seat} capitalist", draft.table
    now, taken = table.firm(seat).capitalist, [table.firm(other).capitalist for other in table.seats if other != seat]
    options = []
    for name in (*(name for name in CAPITALISTS if name not in taken), None):
        loses_a_disc = now == "extra-disc" != name
        changed = draft.with_entries({entry: name} | ({f"{seat} discs": None} if loses_a_disc else {}))
        options.append((capitalist_tile(name) if name else key_art(tr("None"), 128), name, changed))
    return answers("capitalists", now, options, tr("Which is {whose} capitalist?", whose=NAMES.whose(seat)))


def _marker(draft: Draft, _picked: Picked) -> Picker:
    table = draft.table
    arts = {card: company_tile(table.deck[card], card in table.automa.upgraded) for card in table.automa.cards}
    options = [(art, card, draft.with_entries({"marker": card})) for card, art in arts.items()]
    options.append((key_art(tr("No marker yet"), 118), None, draft.with_entries({"marker": None})))
    return answers("marker", table.marker, options, tr("Tap the card that the marker is on."))


def _stock(seat: str, draft: Draft, picked: Picked) -> Picker:
    """Return a keypad for one amount at a time. `picked` has its kind, and whether a digit has been typed."""
    entry, kinds = f"{seat} has", (*RESOURCES, "money") if seat == PLAYER else ("mixed", "money")
    stock, (kind, is_typing) = draft.table.firm(seat).stock, picked or (kinds[0], False)
    amounts, choices = [], {}
    for each in kinds:
        amount = getattr(stock, each)
        money = coin(amount, 52)._replace(label=tr("{amount} money", amount=amount))
        amounts.append(Piece(f"held:{each}", money if each == "money" else icons.stock_tile(each, amount)))
        choices[f"held:{each}"] = Choice(Pick((each, False)), look="picked" * (each == kind), repeats=True)
    now, keys = getattr(stock, kind), []
    results = {digit: now * 10 * is_typing + digit for digit in (*range(1, 10), 0)} | {"Delete": now // 10}
    for face, result in results.items():
        keys.append(Piece(f"key:{face}", key_art(tr("Delete") if face == "Delete" else face, 70)))
        typed = draft.with_entries({entry: replace(stock, **{kind: result if result <= MOST_HELD else now})})
        choices[f"key:{face}"] = Choice(Typed(typed, (kind, True)), repeats=True)
    rows = (Zone("picker:stock", "", (tuple(amounts),)),), (Zone("keys", "", (tuple(keys),), depth=220),)
    onward = {"next": Choice(StepDone(draft.with_entries({entry: stock})), tr("Next"), look="primary")}
    return rows, Choices(tr("Tap each amount, and type its number."), "", choices, onward)


def _discs(draft: Draft, picked: Picked) -> Picker:
    """Return the row and the discs. `picked` has the seat and the value of a disc that has been taken up."""
    table, trays, choices = draft.table, [], {}
    if len(table.row) != len(SLOTS):
        onward = {"next": Choice(StepDone(draft.with_entries(dict.fromkeys(_DISCS))), tr("Go on without discs"))}
        return (), Choices(tr("Discs need a whole row of six companies."), buttons=onward)
    for seat in BIDDING_ORDER:
        entry, pieces = f"{seat} discs", []
        placed = list(draft.position.get(entry, ()))
        for number, value in enumerate(table.but(row=()).discs(seat)):
            key, down = f"tray:{seat}:{number}", next((each for each in placed if each.disc == value), None)
            pieces.append(Piece(key, icons.disc(seat, value), look="spent" * bool(down)))
            choices[key] = Choice(Pick((seat, value)), look="picked" * (picked == (seat, value)))
            if down:
                placed.remove(down)
                others = tuple(each for each in draft.position[entry] if each is not down)
                badge = tr("on {slot}", slot=down.slot)
                choices[key] = Choice(draft.with_entries({entry: others}), tip=tr("Tap to take it back."), badge=badge)
        trays.append((Zone(f"tray:{seat}", NAMES.title(seat), (tuple(pieces),), depth=70),))
    for slot in SLOTS:
        choices[f"slot:{slot}"] = Choice(Pick(()))
        if picked:
            entry = f"{picked[0]} discs"
            choices[f"slot:{slot}"] = Choice(
                draft.with_entries({entry: (*draft.position.get(entry, ()), Placed(picked[1], slot))})
            )
    wrong = next((fault.words for fault in faults(draft.start, draft.position) if fault.entry in _DISCS), "")
    prompt = tr("Tap each disc that is down, and then its company.")
    if picked:
        prompt = tr("Tap the company that this disc is on.")
    return (*scene_of(table).only("row").rows, *trays), Choices(prompt, wrong, choices)


def completed(draft: Draft, _rng: random.Random | None = None) -> Draft:
    """Return the draft under the option that fits its capitalists."""
    dealt = {seat for seat in draft.start.seats if f"{seat} capitalist" in draft.position}
    return _under(draft, capitalists="both" if AUTOMA in dealt else "player" if dealt else "none")


def beside_box(draft: Draft) -> Draft:
    """Return the draft for a companion. Its player keeps their own resources, unless they are about to produce."""
    if draft.stage.phase == "production":
        return completed(draft)
    return _under(completed(draft), production="table").with_entries({"player has": None})


def _under(draft: Draft, **options: str) -> Draft:
    return draft._replace(start=draft.start.set_up(replace(draft.start.options, **options)))
