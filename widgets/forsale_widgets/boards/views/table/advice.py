"""What the coach says, drawn onto a seat's choices."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from forsale_furnace import Event, Move
from forsale_furnace.rules.wording import capital, listed

from ....table.choices import Choice, Choices, Pick
from ...model import BoardModel, Question

_PROPOSED = {
    "use": "Use {card}.",
    "rerun": "Pay {paid} to use {card} again.",
    "extract": "Extract {gained}.",
    "convert": "Turn {paid} into {gained}.",
    "sale": "Sell {paid} for {gained}.",
    "upgrade": "Pay {paid} to upgrade {cards}.",
}


def with_advice(choices: Choices, model: BoardModel) -> Choices:
    verdicts, doubt, production = model.advice
    if doubt:
        return _doubted(model, *doubt)
    if production:
        return _produced(model, production)
    if model.state.phase == "production" and model.can_ask:
        tip = "See the best production that the coach finds."
        produce = Choice(lambda: model.ask(Question(production=True)), "Produce for me", tip=tip)
        choices = choices.with_buttons({"produce": produce})
    if model.question:
        return replace(choices, note="The coach is thinking… The first time, it may need a minute to get ready.")
    return _hinted(choices, verdicts) if verdicts else choices


def _doubted(model: BoardModel, move: Move, chosen: Any, best: Any) -> Choices:
    from forsale_furnace.coach.judging import cautioned  # loaded by now, since the coach has answered

    buttons = {
        "rethink": Choice(lambda: model.advise(doubt=None), "Think again", look="primary"),
        "insist": Choice(lambda: model.play(move), "Play it anyway"),
    }
    note = f"Your chance to win would fall from {best.win_chance:.0%} to {chosen.win_chance:.0%}. {capital(chosen.why)}"
    return Choices(f"Are you sure of “{move}”?", cautioned(note, model.state), buttons=buttons)


def _proposed(event: Event) -> str:
    return _PROPOSED[event.kind].format_map(event._asdict() | {"cards": listed(event.cards)})


def _produced(model: BoardModel, moves: Sequence[Move]) -> Choices:
    state, lines = model.state, list[str]()
    for move in moves:
        state = state.play(move)
        if move.verb in ("use", "rerun") or not lines:
            lines.append("")
        own = (e for e in state.events if e.seat == "player" and (e.paid or e.gained or e.kind == "use"))
        lines[-1] = " ".join([lines[-1], *map(_proposed, own)]).strip()
    lines = [line for line in lines if line]
    buttons = {
        "accept": Choice(list(moves), "Accept", look="primary"),
        "decline": Choice(lambda: model.advise(production=()), "No, I will produce"),
    }
    prompt = f"This production would earn {state.scores['player'] - model.state.scores['player']}."
    note = "After accepting you can still undo it."
    return Choices(prompt, note, buttons=buttons, lines=lines, numbered=True, roomy=True)


def _figures(verdict: Any) -> str:
    mix = "" if math.isnan(verdict.mix) or verdict.mix < 0.005 else f"\nplay {verdict.mix:.0%}"
    return f"{'★ ' * bool(verdict.equal)}{verdict.win_chance:.0%}\n{verdict.margin:+z.1f}".replace("-", "−") + mix


def _hinted(choices: Choices, verdicts: Mapping[str, Any]) -> Choices:
    def marked(choice: Choice) -> Choice:
        if isinstance(choice.value, Pick):  # a disc shows its best placement
            start = f"bid {choice.value.items[0]} on"
            verdict = next((v for move, v in verdicts.items() if move.startswith(start)), None)
        else:
            verdict = verdicts.get(str(choice.value))
        if verdict is None:
            return choice
        look = f"{choice.look} best".strip() if verdict.equal else choice.look
        return replace(choice, badge=_figures(verdict), look=look, tip=capital(verdict.why))

    lines = [
        f"{capital(verdict.move)}: {verdict.win_chance:.0%} to win"
        + (", as good as the best within the noise" if n and verdict.equal else "")
        + f". {capital(verdict.why)}"
        for n, verdict in enumerate(list(verdicts.values())[:3])
    ]
    note = "On each move: the chance to win and the expected lead. ★ marks the best and its equals."
    if any(not math.isnan(verdict.mix) for verdict in verdicts.values()):
        note += " Here the right play is a mix: choose at random, as often as “play” says."
    return replace(choices.each(marked), lines=lines, note=note)
