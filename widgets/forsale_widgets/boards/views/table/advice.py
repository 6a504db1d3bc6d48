"""What the coach says, drawn onto a seat's choices."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from forsale_furnace import Move, State
from forsale_furnace.bots.seasoned.card import Advised
from forsale_furnace.rules.wording import capital, listed, signed

from ....games.furnace.plans import plan_in_words
from ....table.choices import Choice, Choices, Pick
from ...asking import Advice, Question
from ...model import BoardModel

THINKING = "The coach is thinking…"
_BY_RULE = "This is what the bot seasoned would play, by a rule of thumb. The coach's figures need the full kit."
_FALLS = {
    "chance": "Your chance to win would fall from {best.win_chance:.0%} to {chosen.win_chance:.0%}. {why}",
    "lead": "The lead to expect would fall by {gap:.0f}. {why}",
}
# By what a hint goes by: its note, and a move's line.
_HINTS = {
    "chance": (
        "On each move: the chance to win and the expected lead. ★ marks the best and its equals.",
        "{move}: {chance:.0%} to win. {why}",
        "{move}: {chance:.0%} to win, as good as the best within the noise. {why}",
    ),
    "lead": (
        "On each move: the chance to win and the expected lead. The game is all but decided, so ★ goes by the lead.",
        "{move}: {chance:.0%} to win, with a lead of {lead}. {why}",
        "{move}: {chance:.0%} to win, with a lead of {lead}, about as good as the best. {why}",
    ),
    "gap": (
        "On each bid: the money that it is behind the best. ★ marks the best and its equals.",
        "{move}. {why}",
        "{move}, about as good as the best. {why}",
    ),
}


def with_advice(choices: Choices, model: BoardModel) -> Choices:
    verdicts, doubt, production, by_rule, _ = model.advice
    if doubt:
        return _doubted(model, *doubt)
    if production:
        return _produced(model)
    if model.state.phase == "production" and model.can_ask:
        is_searched = model.session.has_judge or model.state.round == model.state.rounds
        tip = "See the best production that the coach finds." if is_searched else "See how seasoned would produce."
        produce = Choice(lambda: model.ask(Question(production=True)), "Produce for me", tip=tip)
        choices = choices.with_buttons({"produce": produce})
    if model.question:
        return replace(choices, note=THINKING)
    if by_rule:
        return _by_rule(choices, by_rule[0])
    return _hinted(choices, verdicts, not model.state.produces_at_table) if verdicts else choices


def _doubted(model: BoardModel, move: Move, chosen: Any, best: Any) -> Choices:
    from forsale_furnace.coach.judging import cautioned  # loaded by now, since the coach has answered
    from forsale_furnace.coach.verdict import SETTLED

    buttons = {
        "rethink": Choice(lambda: model.advise(doubt=None), "Think again", look="primary"),
        "insist": Choice(lambda: model.play(move), "Play it anyway"),
    }
    falls = _FALLS["lead" if best.settled and best.win_chance - chosen.win_chance < SETTLED else "chance"]
    note = falls.format(best=best, chosen=chosen, gap=best.margin - chosen.margin, why=capital(chosen.why))
    return Choices(f"Are you sure of “{move}”?", cautioned(note, model.state), buttons=buttons)


def proposed(start: State, advice: Advice) -> Choices:
    """The production that was asked for, step by step."""
    earned, steps = plan_in_words(start, advice.production)
    if not advice.by_rule:
        return Choices(f"This production would earn {earned}.", lines=steps, numbered=True)
    titles = listed(dict.fromkeys(f"“{line.title}”" for _, line in advice.by_rule))
    note = f"It follows the strategy card: {titles}."
    return Choices(f"The bot seasoned would earn {earned} like this.", note, lines=steps, numbered=True)


def _produced(model: BoardModel) -> Choices:
    buttons = {
        "accept": Choice(list(model.advice.production), "Accept", look="primary"),
        "decline": Choice(lambda: model.advise(production=(), by_rule=()), "No, I will produce"),
    }
    told = proposed(model.state, model.advice)
    return replace(told, note=told.note or "After accepting you can still undo it.", buttons=buttons, roomy=True)


def _by_rule(choices: Choices, advised: Advised) -> Choices:
    move, line = advised

    def marked(choice: Choice) -> Choice:
        is_its_disc = len(move.numbers) == 2 and choice.value == Pick(move.numbers[:1])
        if choice.value != move and not is_its_disc:
            return choice
        return replace(choice, badge="★", look=f"{choice.look} best".strip())

    lines = [f"Seasoned would play “{move}”.", f"{line.title}. {line.words}"]
    return replace(choices.each(marked), lines=lines, note=_BY_RULE)


def _hinted(choices: Choices, verdicts: Mapping[str, Any], knows_money: bool) -> Choices:
    best = next(iter(verdicts.values()))

    def figures(verdict: Any) -> str:
        star = "★ " * bool(verdict.equal)
        if not knows_money:
            return star + signed(verdict.margin - best.margin).replace("+0.0", "0")
        mix = "" if math.isnan(verdict.mix) or verdict.mix < 0.005 else f"\nplay {verdict.mix:.0%}"
        return f"{star}{verdict.win_chance:.0%}\n{signed(verdict.margin)}{mix}"

    def marked(choice: Choice) -> Choice:
        if isinstance(choice.value, Pick):  # a disc shows its best placement
            start = f"bid {choice.value.items[0]} on"
            verdict = next((v for move, v in verdicts.items() if move.startswith(start)), None)
        else:
            verdict = verdicts.get(str(choice.value))
        if verdict is None:
            return choice
        look = f"{choice.look} best".strip() if verdict.equal else choice.look
        return replace(choice, badge=figures(verdict), look=look, tip=capital(verdict.why))

    note, *templates = _HINTS["gap" if not knows_money else "lead" if best.settled else "chance"]
    lines = [
        templates[bool(n and v.equal)].format(
            move=capital(v.move), chance=v.win_chance, lead=signed(v.margin), why=capital(v.why)
        )
        for n, v in enumerate(list(verdicts.values())[:3])
    ]
    if any(not math.isnan(verdict.mix) for verdict in verdicts.values()):
        note += " Here the right play is a mix: choose at random, as often as “play” says."
    return replace(choices.each(marked), lines=lines, note=note)
