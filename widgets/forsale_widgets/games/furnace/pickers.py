"""Entering the cards, the dice and the final count of a real game of Furnace."""

from __future__ import annotations

from collections.abc import Iterable

from forsale_furnace import RULES, Move
from forsale_furnace.art.furnace import icons
from forsale_furnace.art.furnace.companies import capitalist_tile, company_card
from forsale_furnace.art.scene import Piece, Zone
from forsale_furnace.art.svg import Art, rect
from forsale_furnace.rules.furnace.cards import Card, Effect
from forsale_furnace.rules.furnace.scoring import MOST_ENTERED
from forsale_furnace.rules.furnace.state import Furnace
from forsale_furnace.rules.state import CHANCE
from forsale_furnace.rules.wording import ordinal

from ...table.choices import Choice, Choices, Pick, Picked
from ..real_table import Picker, entered_so_far, tap


def furnace_picker(state: Furnace, picked: Picked) -> Picker | None:
    if state.awaits in ("money", "resources"):
        return (), _keypad(state.awaits, picked)
    pickers = {"startups": _setup, "capitalists": _setup, "row": _row, "roll": _dice, "draw": _dice}
    return pickers[state.awaits](state, picked) if state.to_move == CHANCE else None


def _setup(state: Furnace, picked: Picked) -> Picker:
    startups = state.awaits == "startups"

    def draw(name: str) -> Art:
        return company_card(state.deck[name]).scaled(0.85) if startups else capitalist_tile(name)

    left = [name for name in state.chance_pool()[0] if name not in picked]
    choices = {f"enter:{name}": tap(state, picked, name) for name in left}
    pieces = tuple(Piece(f"enter:{name}", draw(name)) for name in left)
    noun, who = "start-up" if startups else "capitalist", "the automa" if picked else "yourself"
    zone = Zone("picker", "The automa's" if picked else "Yours", (pieces,))
    # Our names for the capitalists are not printed on the real cards, so say what each does.
    abilities = [] if startups else [f"{(r := RULES[f'capitalist.{name}']).title}: {r.text}" for name in left]
    rows = ((zone,), *entered_so_far(picked, draw, choices))
    return rows, Choices(f"Deal {who} a {noun}, and tap it.", " ".join(abilities), choices)


def _dice(state: Furnace, picked: Picked) -> Picker:
    pool = state.chance_pool()[0]
    rolling = state.awaits == "roll"
    arts = {
        state.chance_move([n]): icons.die(n).scaled(2.1) if rolling else icons.disc(state.turn, n).scaled(1.3)
        for n in pool
    }
    buttons = {str(move): Choice(move, art=art) for move, art in arts.items()}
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


def _row(state: Furnace, picked: Picked) -> Picker:
    """Our ids are not on the real cards, so a company is found by its top line, then among the few that share it."""
    entered = tuple(item for item in picked if isinstance(item, str))
    top = next((item for item in picked if not isinstance(item, str)), None)
    left: list[Card] = [state.deck[card] for card in state.chance_pool()[0] if card not in entered]
    choices: dict[str, Choice] = {}
    if top is None:
        tops = ((card.compensation,) for card in left if card.compensation)
        zone, kinds = _chips("top", "What is at the top of the card?", tops)
        choices = {f"top:{n}": Choice(Pick((*entered, effects))) for n, effects in enumerate(kinds)}
        buttons = {}
    else:
        alike = sorted((card for card in left if (card.compensation,) == top), key=lambda card: str(card.basic))
        pieces = tuple(Piece(f"enter:{card.id}", company_card(card).scaled(0.85)) for card in alike)
        zone = Zone("picker", "Which of these is it?", (pieces,))
        choices = {f"enter:{card.id}": tap(state, entered, card.id) for card in alike}
        buttons = {"none": Choice(Pick(entered), "None of these")}
    so_far = entered_so_far(entered, lambda card: company_card(state.deck[card]).scaled(0.6), choices)
    prompt = f"Find the {ordinal(len(entered) + 1)} company from the left."
    note = "If yours is not here, its values differ from ours: take the nearest, and mend the deck for next time."
    return ((zone,), *so_far), Choices(
        prompt if entered else f"Lay out six companies. {prompt}", note if top else "", choices, buttons
    )


def _keypad(what: str, digits: Picked) -> Choices:
    typed = int("".join(map(str, digits)) or 0)
    buttons = {
        f"digit:{n}": Choice(Pick((*digits, n) if typed * 10 + n <= MOST_ENTERED else digits), str(n), repeats=True)
        for n in (*range(1, 10), 0)
    }
    buttons["delete"] = Choice(Pick(digits[:-1]), "Delete", repeats=True)
    buttons["enter"] = Choice(Move(what, (typed,)), "Enter", look="primary")
    note = "Count your money and enter it." if what == "money" else "Money and cards are tied: count your resources."
    return Choices(f"Your {what}: {typed}", note, buttons=buttons, steady=True)
