"""What a lesson says of a wrong answer must be true of the position, for every setting of its controls."""

import random
import re

import pytest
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


BROKEN = re.compile(
    r" [.,:]|\bNone\b(?! of)|[{}]|\b(the \w+|you), \1\b|\b(the \w+|you) and \2\b|\b1 (coins|cards|tokens|resources)\b"
)


@pytest.mark.parametrize("rule", LESSONS)
def test_no_sentence_of_a_lesson_has_a_gap_or_a_double_at_any_setting(rule):
    lesson, rng = LESSONS[rule], random.Random(rule)
    for _ in range(25):
        setting = lesson.examples[0] | lesson.deal(rng)
        for knob in lesson.controls:
            setting[knob.name] = rng.choice(knob.within(setting))
        for question in lesson.questions(setting):
            said = [question.at.story, question.prompt, question.because, question.hint]
            assert not [words for words in said + [slip.why for slip in question.known_slips] if BROKEN.search(words)]


def test_the_free_card_is_not_priced_from_the_bid():
    lesson = LESSONS["solo.buy-low"]
    assert "two better cards only" in lesson.questions(lesson.examples[0])[0].why_not(1)
