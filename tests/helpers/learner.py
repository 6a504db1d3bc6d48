"""Answers the course's questions by clicking, as a learner would."""

from forsale_widgets.lessons.furnace.production_task import ProductionTask
from forsale_widgets.lessons.question import PickAll, Reply


def key_of(table, picked, final=None):
    """The piece or button whose click leads to these picks."""
    return next(
        key
        for key, choice in table.choices.by_key().items()
        if isinstance(choice.value, Reply) and choice.value.picked == picked and final in (None, choice.value.final)
    )


def clicks(attempt, picks):
    """The keys to click, one at a time: each must be clicked before the next is asked for."""
    if isinstance(attempt.question, PickAll):
        picked = set(attempt.table.choices.by_key()["button:check"].value.picked)
        for value in sorted(picked ^ set(picks)):
            picked ^= {value}
            yield key_of(attempt.table, tuple(sorted(picked)), final=False)
        yield "button:check"
    else:
        for n in range(len(picks)):
            yield key_of(attempt.table, tuple(picks[: n + 1]))


def give(attempt, picks):
    for key in clicks(attempt, picks):
        attempt.table.click(key)


def answer_all(attempt):
    while not attempt.finished:
        give(attempt, attempt.question.solution)


def wrong_picks(question):
    """Every wrong single answer; for a set, each one pick away and each slip; for a production, converting nothing."""
    if isinstance(question, ProductionTask):
        state, moves = question.at.start, []
        while state.round == question.at.start.round:
            moves.append(state.legal_moves()[0 if state.awaits == "convert" else -1])
            state = state.play(moves[-1])
        return [tuple(moves)] if state.scores["player"] < question.right else []
    values = [answer.value for answer in question.answers]
    if isinstance(question, PickAll):
        sets = [*(question.right ^ {value} for value in values), *(slip.answer for slip in question.known_slips)]
        return [tuple(sorted(each)) for each in sets]
    return [(value,) for value in values if not question.accepts(value)]
