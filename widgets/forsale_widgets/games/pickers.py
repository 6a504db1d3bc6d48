"""Entering what happened on a real table, in a few taps. The rules say what could have come up."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from forsale_furnace import RULES, Move, State
from forsale_furnace.art.forsale.properties import property_card
from forsale_furnace.art.furnace import icons
from forsale_furnace.art.furnace.companies import capitalist_tile, company_card
from forsale_furnace.art.money import cheque
from forsale_furnace.art.scene import Piece, Zone
from forsale_furnace.art.svg import INK, PAPER, Art, rect, text
from forsale_furnace.rules.forsale.state import CHEQUES, PROPERTIES, ForSale, without
from forsale_furnace.rules.furnace.cards import Card, Effect
from forsale_furnace.rules.furnace.scoring import MOST_ENTERED
from forsale_furnace.rules.furnace.state import Furnace
from forsale_furnace.rules.state import CHANCE
from forsale_furnace.rules.wording import ordinal

from ..table.choices import Choice, Choices, Pick

Picker = tuple[tuple[tuple[Zone, ...], ...], Choices]

# The cards always come from the real box; the opponent's dice and draws may.
_ENTERED = {
    "forsale-solo": (("deal", "cheques"), ("flip",)),
    "furnace-solo": (("startups", "capitalists", "row"), ("roll", "draw")),
}


def by_hand(game: str, own_dice: bool) -> tuple[str, ...]:
    """The chance moves that the user enters; none if the game has no companion."""
    cards, dice = _ENTERED.get(game, ((), ()))
    return cards + dice if own_dice else cards


def picker(state: State, picked: tuple[Any, ...]) -> Picker | None:
    """Rows of pieces to tap and their choices, if the game waits for news from the real table."""
    if state.awaits in ("money", "resources"):
        return (), _keypad(state.awaits, picked)
    if state.to_move != CHANCE:
        return None
    if isinstance(state, ForSale):
        return _for_sale(state, picked)
    assert isinstance(state, Furnace)
    return {"row": _row, "roll": _dice, "draw": _dice}.get(state.awaits, _setup)(state, picked)


def _tap(state: ForSale | Furnace, picked: tuple[Any, ...], item: int | str) -> Choice:
    """The last tap of an entry makes the move."""
    items: tuple[Any, ...] = (*picked, item)
    twins = state.awaits == "cheques"  # two quick taps may well be meant
    if len(items) < state.chance_pool()[1]:
        return Choice(Pick(items), repeats=twins)
    return Choice(
        Move(state.awaits, items) if isinstance(item, int) else Move(state.awaits, names=items), repeats=twins
    )


def _so_far(picked: tuple[Any, ...], draw: Callable[[Any], Art], choices: dict[str, Choice]) -> tuple[tuple[Zone], ...]:
    for n in range(len(picked)):
        choices[f"entered:{n}"] = Choice(Pick(picked[:n] + picked[n + 1 :]), tip="Tap to take it back.")
    pieces = tuple(Piece(f"entered:{n}", draw(item)) for n, item in enumerate(picked))
    return ((Zone("entered", "Entered so far (tap one to take it back)", (pieces,)),),) if picked else ()


def _key(label: str, number: int, paper: str = PAPER) -> Art:
    return Art(rect(0, 0, 46, 46, paper, 9) + text(23, 31, number, 22, INK), 46, 46, f"{label} {number}")


def _for_sale(state: ForSale, picked: tuple[Any, ...]) -> Picker:
    pool, wanted = state.chance_pool()
    left, cheques = without(pool, picked), state.awaits == "cheques"
    numbers = {"deal": PROPERTIES, "cheques": tuple(dict.fromkeys(CHEQUES))}.get(state.awaits, pool)
    pieces = tuple(
        Piece(f"enter:{n}", _key("Cheque", n, "#E3F1DF") if cheques else _key("Property", n)) for n in numbers
    )
    choices = {
        f"enter:{n}": _tap(state, picked, n) if n in left else Choice(None, refusal=f"Every {n} has come up already.")
        for n in numbers
    }
    so_far = _so_far(picked, lambda n: (cheque(n) if cheques else property_card(n)).scaled(0.6), choices)
    action = {
        "deal": f"Turn up {wanted} properties",
        "cheques": f"Turn up {wanted} cheques",
        "flip": "Flip the dummy's last card" if wanted == 1 else "Flip the dummy's top two cards",
    }[state.awaits]
    note = f"{len(picked)} of {wanted} entered, in any order."
    return ((Zone("picker", "Which came up?", (pieces,)),), *so_far), Choices(
        f"{action}, and tap what you see.", note, choices
    )


def _setup(state: Furnace, picked: tuple[Any, ...]) -> Picker:
    startups = state.awaits == "startups"

    def draw(name: str) -> Art:
        return company_card(state.deck[name]).scaled(0.85) if startups else capitalist_tile(name)

    left = [name for name in state.chance_pool()[0] if name not in picked]
    choices = {f"enter:{name}": _tap(state, picked, name) for name in left}
    pieces = tuple(Piece(f"enter:{name}", draw(name)) for name in left)
    noun, who = "start-up" if startups else "capitalist", "the automa" if picked else "yourself"
    zone = Zone("picker", "The automa's" if picked else "Yours", (pieces,))
    # Our names for the capitalists are not printed on the real cards, so say what each does.
    abilities = [] if startups else [f"{(r := RULES[f'capitalist.{name}']).title}: {r.text}" for name in left]
    rows = ((zone,), *_so_far(picked, draw, choices))
    return rows, Choices(f"Deal {who} a {noun}, and tap it.", " ".join(abilities), choices)


def _dice(state: Furnace, picked: tuple[Any, ...]) -> Picker:
    pool = state.chance_pool()[0]
    rolling = state.awaits == "roll"
    arts = {n: icons.die(n).scaled(2.1) if rolling else icons.disc(state.turn, n).scaled(1.3) for n in pool}
    buttons = [Choice(_tap(state, picked, n).value, art=art) for n, art in arts.items()]
    prompt = f"Roll for the {state.turn}." if rolling else "Draw one of these discs for the automa."
    note = (
        "Tap the number that came up."
        if rolling
        else f"Shuffle playing cards {', '.join(map(str, pool))} and take one."
    )
    return (), Choices(prompt, note, buttons=buttons)


def _chips(key: str, title: str, options: Iterable[tuple[Effect, ...]]) -> tuple[Zone, list[tuple[Effect, ...]]]:
    kinds = sorted(set(options), key=lambda effects: [(not e.is_extraction, e.is_sale, str(e)) for e in effects])
    pieces = []
    for n, effects in enumerate(kinds):
        art = icons.effect(effects[0])
        label = ", then ".join(map(icons.effect_in_words, effects))
        pieces.append(
            Piece(
                f"{key}:{n}",
                Art(rect(0, 0, 100, 44, "#EADCC0", 9) + art.scaled(1.2).centred(50, 22, 92, 40), 100, 44, label),
            )
        )
    return Zone(key, title, (tuple(pieces),)), kinds


def _row(state: Furnace, picked: tuple[Any, ...]) -> Picker:
    """Our ids are not on the real cards, so a company is found by its top line, then among the few that share it."""
    entered = tuple(item for item in picked if isinstance(item, str))
    top = next((item for item in picked if not isinstance(item, str)), None)
    left: list[Card] = [state.deck[card] for card in state.chance_pool()[0] if card not in entered]
    choices: dict[str, Choice] = {}
    if top is None:
        tops = ((card.compensation,) for card in left if card.compensation)
        zone, kinds = _chips("top", "What is at the top of the card?", tops)
        choices = {f"top:{n}": Choice(Pick((*entered, effects))) for n, effects in enumerate(kinds)}
        buttons = []
    else:
        alike = sorted((card for card in left if (card.compensation,) == top), key=lambda card: str(card.basic))
        pieces = tuple(Piece(f"enter:{card.id}", company_card(card).scaled(0.85)) for card in alike)
        zone = Zone("picker", "Which of these is it?", (pieces,))
        choices = {f"enter:{card.id}": _tap(state, entered, card.id) for card in alike}
        buttons = [Choice(Pick(entered), "None of these")]
    so_far = _so_far(entered, lambda card: company_card(state.deck[card]).scaled(0.6), choices)
    prompt = f"Find the {ordinal(len(entered) + 1)} company from the left."
    note = "If yours is not here, its values differ from ours: take the nearest, and mend the deck for next time."
    return ((zone,), *so_far), Choices(
        prompt if entered else f"Lay out six companies. {prompt}", note if top else "", choices, buttons
    )


def _keypad(what: str, digits: tuple[Any, ...]) -> Choices:
    typed = int("".join(map(str, digits)) or 0)
    buttons = [
        Choice(Pick((*digits, digit) if typed * 10 + digit <= MOST_ENTERED else digits), str(digit), repeats=True)
        for digit in (*range(1, 10), 0)
    ]
    buttons += [
        Choice(Pick(digits[:-1]), "Delete", repeats=True),
        Choice(Move(what, (typed,)), "Enter", look="primary"),
    ]
    note = "Count your money and enter it." if what == "money" else "Money and cards are tied: count your resources."
    return Choices(f"Your {what}: {typed}", note, buttons=buttons, steady=True)
