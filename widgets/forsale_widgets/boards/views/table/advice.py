"""Adding the coach's hints, warnings and production plans to the choices that a table shows."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from forsale_furnace import Move, State
from forsale_furnace.art.scene import Scene
from forsale_furnace.art.side_by_side import side_by_side
from forsale_furnace.coach.continuations import Comparison, most_tempting
from forsale_furnace.coach.judging import is_out_of_reach, loss, with_caution
from forsale_furnace.coach.verdict import SETTLED, Verdict, is_ranked_by_lead
from forsale_furnace.rules.language import tr
from forsale_furnace.rules.narration import move_in_words
from forsale_furnace.rules.wording import capital, percent, sentences, signed

from ....games.furnace.choices import plan_in_words
from ....table.choices import Choice, Choices, Pick
from ...coaching import Advice, CoachRequest
from ...model import BoardModel

THINKING = tr("The coach is thinking…")
_FALLS = {
    "chance": tr("With expert play from here, the chance to win would fall from {best} to {chosen}. {why}"),
    "lead": tr("With expert play from here, the lead to expect would fall by {gap:.0f}. {why}"),
}
_ANSWERS = {
    "best": tr("✓ Right: {move} is the coach's choice too."),
    "equal": tr("✓ Right: {move} is about as good as the coach's choice, {best}."),
    "worse": tr("✗ Not quite: {best} is better than {move}."),
}
_WITH_CHANCE = (
    tr("{move}: {chance} to win with expert play. {why}"),
    tr("{move}, about as good: {chance} to win with expert play. {why}"),
)
_WITH_LEAD = (
    tr("{move}: a lead of {lead} with expert play. {why}"),
    tr("{move}, about as good: a lead of {lead} with expert play. {why}"),
)
# By what a hint goes by: its note, a move's line, and the line of one that equals the best.
_HINTS = {
    "chance": (
        tr("On each move: the chance to win and the lead, if the expert played on. ★ marks the best."),
        *_WITH_CHANCE,
    ),
    "settled": (
        tr(
            "On each move: the chance to win and the lead, if the expert played on. With chances so near to 0 or 100%, "
            "★ goes by the lead."
        ),
        tr("{move}: {chance} to win and a lead of {lead} with expert play. {why}"),
        tr("{move}, about as good: {chance} to win and a lead of {lead} with expert play. {why}"),
    ),
    "decided": (tr("The game is decided, whatever anyone plays, so ★ goes by the lead to expect."), *_WITH_LEAD),
    "money": (tr("On each move: the lead to expect if the expert played on. ★ marks the best."), *_WITH_LEAD),
    "mix": (
        tr(
            "On each card: the chance to win and the lead, if the expert played on. Mix your cards: choose at random, "
            "as often as “play” says."
        ),
        *_WITH_CHANCE,
    ),
    "gap": (
        tr("On each bid: the money that it is behind the best. ★ marks the best."),
        tr("{move}. {why}"),
        tr("{move}, about as good. {why}"),
    ),
}


def with_advice(choices: Choices, model: BoardModel) -> Choices:
    state, (verdicts, doubt, production, *_) = model.line.state, model.coach.advice
    if doubt:
        return (_judged_answer if model.coach.judges_answer else _tutor_warning)(model, *doubt)
    if production:
        return _produced(model)
    if state.phase == "production" and model.coach.can_ask:
        tip = tr("See the best production that the coach finds.")
        produce = Choice(lambda: model.coach.ask(CoachRequest(production=True)), tr("Produce for me"), tip=tip)
        choices = choices.with_buttons({"produce": produce})
    if model.coach.question:
        return replace(choices, note=THINKING)
    if not verdicts:
        return choices
    best, *others = verdicts.values()
    choices = _hinted(choices, verdicts, state)
    if model.coach.advice.picking:
        itself = tr("That is the best move itself.")
        choices = choices.each(lambda choice: replace(choice, refusal=itself) if choice.value == best.move else choice)
        prompt = tr("Click a move to set against {move}.", move=move_in_words(state, best.move))
        choices = replace(choices, prompt=prompt, note=tr("It will not be played."), lines=())
        return _with_button(model, choices, Choice(model.coach.advise, tr("Cancel")))
    if not others:
        return choices
    # Whoever has taken up another disc than the coach's means to place that one.
    picked = model.screen.picked if model.screen.picked != best.move.numbers[:1] else ()
    meant = [other for other in others if picked and other.move.numbers[:1] == picked] or others
    return _with_button(model, choices, _show_why(model, best.move, most_tempting(model.coach.position, meant)))


def _with_button(model: BoardModel, choices: Choices, button: Choice) -> Choices:
    """Put the button in the corner, where it takes no room from a hint. Mend, or many scores, may fill that."""
    is_taken = model.line.session.dice or len(model.line.state.seats) > 3
    return choices.with_buttons({"why": button}) if is_taken else replace(choices, corner=button)


def _show_why(model: BoardModel, best: Move, other: Move) -> Choice:
    move = move_in_words(model.line.state, other)
    tip = tr("See the best move beside {move}, both played on with the same luck.", move=move)
    return Choice(lambda: model.coach.show_why(model.coach.position, best, other), tr("Show why"), tip=tip)


def comparison_screen(model: BoardModel, comparison: Comparison) -> tuple[Scene, Choices]:
    """Return two moves side by side, to show in place of the table."""
    view, coach = comparison.view, model.coach
    buttons = {"back": Choice(coach.advise, tr("Back"), look="primary")}
    if len(coach.advice.verdicts) > 2 and len(view.history) == len(model.line.state.history):
        buttons["another"] = Choice(partial(coach.advise, picking=True), tr("Another move"))
    knows_money = not model.line.state.produces_at_table
    scene = side_by_side(view, comparison.moves, comparison.endings, model.line.session.names, knows_money)
    here, *typical = comparison.in_words()
    note = tr("The expert plays on, with the same new luck on each side.")
    return scene, Choices(here, note, buttons=buttons, lines=[sentences(*typical)])


def _differ_by_lead(best: Verdict, chosen: Verdict) -> bool:
    return is_ranked_by_lead(best) and not best.win_chance - chosen.win_chance >= SETTLED


def _in_words(template: str, state: State, verdict: Verdict) -> str:
    move, why = capital(move_in_words(state, verdict.move)), capital(verdict.why)
    return template.format(move=move, chance=percent(verdict.win_chance), lead=signed(verdict.margin), why=why)


def _judged_answer(model: BoardModel, move: Move, chosen: Verdict, best: Verdict) -> Choices:
    """Say whether the answer to a shared game is right, and what each of the two moves is worth."""
    state, is_best = model.line.state, move == best.move
    buttons = {
        "insist": Choice(lambda: model.line.play(move), tr("Play it"), look="primary"),
        "rethink": Choice(lambda: model.coach.advise(doubt=None), tr("Try another")),
    }
    if not is_best:
        buttons["why"] = _show_why(model, best.move, move)
    # Where the chances are alike, it is the lead that makes one move the better.
    by_lead = _differ_by_lead(best, chosen) or not (chosen.equal or loss(best, chosen))
    lines = [_in_words((_WITH_LEAD if by_lead else _WITH_CHANCE)[0], state, v) for v in (best, chosen)[is_best:]]
    prompt = _ANSWERS["best" if is_best else "equal" if chosen.equal else "worse"]
    moves = {"move": move_in_words(state, move), "best": move_in_words(state, best.move)}
    return Choices(prompt.format(**moves), buttons=buttons, lines=lines)


def _tutor_warning(model: BoardModel, move: Move, chosen: Verdict, best: Verdict) -> Choices:
    buttons = {
        "rethink": Choice(lambda: model.coach.advise(doubt=None), tr("Think again"), look="primary"),
        "insist": Choice(lambda: model.line.play(move), tr("Play it anyway")),
        "why": _show_why(model, best.move, move),
    }
    falls = _FALLS["lead" if _differ_by_lead(best, chosen) else "chance"]
    chances = {"best": percent(best.win_chance), "chosen": percent(chosen.win_chance)}
    note = falls.format(**chances, gap=best.margin - chosen.margin, why=capital(chosen.why))
    prompt = tr("Are you sure of {move}?", move=move_in_words(model.line.state, move))
    return Choices(prompt, with_caution(note, model.line.state), buttons=buttons)


def proposed(start: State, advice: Advice) -> Choices:
    """Return the production that the coach proposes, step by step."""
    earned, steps = plan_in_words(start, advice.production)
    return Choices(tr("This production would earn {earned}.", earned=earned), lines=steps, numbered=True)


def _produced(model: BoardModel) -> Choices:
    buttons = {
        "accept": Choice(list(model.coach.advice.production), tr("Accept"), look="primary"),
        "decline": Choice(lambda: model.coach.advise(production=()), tr("No, I will produce")),
    }
    told = proposed(model.line.state, model.coach.advice)
    return replace(told, note=tr("After accepting you can still undo it."), buttons=buttons, roomy=True)


def _kind_of_hint(state: State, best: Verdict) -> str:
    if state.produces_at_table:
        return "gap"
    if math.isnan(best.win_chance):
        return "money"
    if not math.isnan(best.mix):
        return "mix"
    return ("decided" if is_out_of_reach(state) else "settled") if best.settled else "chance"


def _hinted(choices: Choices, verdicts: Mapping[Move, Verdict], state: State) -> Choices:
    best = next(iter(verdicts.values()))
    kind = _kind_of_hint(state, best)

    def figures(verdict: Verdict) -> str:
        star = "★ " * bool(verdict.equal)
        if kind == "money":
            return star + signed(verdict.margin)
        if kind == "gap":
            return star + signed(verdict.margin - best.margin).replace("+0.0", "0")
        mix = "\n" + tr("play {share:.0%}", share=verdict.mix) if verdict.mix >= 0.005 else ""  # NaN is not
        return f"{star}{percent(verdict.win_chance)}\n{signed(verdict.margin)}{mix}"

    def marked(choice: Choice) -> Choice:
        if isinstance(choice.value, Pick):  # a disc shows its best placement
            verdict = next((v for move, v in verdicts.items() if move.numbers[:-1] == choice.value.items[:1]), None)
        else:
            verdict = verdicts.get(choice.value) if isinstance(choice.value, Move) else None
        if verdict is None:
            return choice
        look = f"{choice.look} best".strip() if verdict.equal else choice.look
        return replace(choice, badge=figures(verdict), look=look, tip=capital(verdict.why))

    note, *templates = _HINTS[kind]
    lines = [_in_words(templates[bool(n and v.equal)], state, v) for n, v in enumerate(list(verdicts.values())[:3])]
    return replace(choices.each(marked), lines=lines, note=note, is_hint=True)
