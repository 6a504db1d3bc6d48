"""What a lesson says of a wrong answer must be true of the position, for every setting of its controls."""

import random
import re

from learner import wrong_picks

from forsale_widgets.lessons import LESSONS
from forsale_widgets.lessons.furnace.production_task import ProductionTask, best_line


def settings(lesson, setting, knobs):
    if not knobs:
        yield setting
        return
    for value in knobs[0].within(setting):
        yield from settings(lesson, lesson.fitted(setting | {knobs[0].name: value}), knobs[1:])


def needs(question, verb):
    return best_line(question.at.start, lambda _, move: move.verb != verb)[0] < question.right


def stock(question):
    return question.at.start.player.stock


def too_few(question, answer):
    return answer < question.right


def too_many(question, answer):
    return answer > question.right


# Words that claim something, and when they may be said. `q` is the question and `a` the wrong answer.
CLAIMS = {
    "There is no limit of one": too_few,
    "Pair each": too_few,
    "may convert up to": too_few,
    "The sale can be made up to": too_few,
    "as often as it can, not once": too_few,
    "You left out": too_few,
    "Multiply it by": too_few,
    "Half of your bid does come back": too_few,
    "but each one costs": too_many,
    "Passing is not free": too_many,
    "The refund comes out of": lambda q, a: a > q.right and q.at.event("pass").paid.money < q.at.event("pass").amount,
    "takes a coal": lambda q, a: a > stock(q).coal,
    "takes a token,": lambda q, a: a > stock(q).token,
    "takes a token or an iron": lambda q, a: a > stock(q).token + stock(q).iron,
    "You have only": lambda q, a: a > len(q.at.start.player.upgradable),
    "coal ready to upgrade": lambda q, a: needs(q, "upgrade"),
    "ready to rerun": lambda q, a: needs(q, "rerun"),
    "takes no rerun": lambda q, a: not needs(q, "rerun"),
    "take change from the supply": lambda q, a: q.at.start.why_not(a) is None,
    "not the highest one": lambda q, a: q.at.start.highest_bid > 0,
    "the winner's own bid": lambda q, a: q.at.start.highest_bid > 0,
    "Look for the coin marked M": lambda q, a: q.at.start.marker,
    "Once placed, the marker stays": lambda q, a: q.at.start.marker,
    "the last one that brought in money": lambda q, a: any(event.gained.money for event in q.at.events),
    "With no room on the die's card": lambda q, a: any(event.kind == "move-right" for event in q.at.events),
    "Find the card first": lambda q, a: q.at.start.options.automa_clash == "redraw",
    "Can it pay for two": lambda q, a: q.at.start.automa.upgradable,
}
GARBLED = re.compile(r"  |\s[.,]|\bNone\b(?! of)|\b1 (coins|resources|cards|companies)")


def explanations(rule):
    lesson = LESSONS[rule]
    starts = [*lesson.examples, lesson.fresh(random.Random(1))]
    for start in starts:
        for setting in settings(lesson, start, lesson.controls):
            for question in lesson.questions(setting):
                is_money = isinstance(question, ProductionTask)
                for answer in range(question.right) if is_money else map(question.answer, wrong_picks(question)):
                    yield setting, question, answer, question.why_not(answer)


def test_each_claim_is_made_somewhere_and_only_where_it_is_true():
    made = set()
    for setting, question, answer, words in (each for rule in LESSONS for each in explanations(rule)):
        assert not GARBLED.search(f"{words} {question.because}".strip()), (setting, words, question.because)
        for claim in (claim for claim in CLAIMS if claim in words):
            made.add(claim)
            assert CLAIMS[claim](question, answer), (setting, answer, words)
    assert made == set(CLAIMS)


def test_with_no_coal_one_upgrade_is_too_many():
    lesson = LESSONS["furnace.upgrade"]
    question = lesson.questions(lesson.examples[0] | {"coal": 0})[0]
    assert question.why_not(1) == "Each upgrade takes a coal, and you have none."


def test_a_hint_names_no_upgrade_that_adds_nothing():
    lesson = LESSONS["furnace.upgrade"]
    question = lesson.questions(lesson.examples[0] | {"coal": 2})[1]
    assert "ready to upgrade C09." in question.hint
