import random
import subprocess
import sys

import ipywidgets
import pytest
from learner import answer_all, give, wrong_picks

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.rules.furnace import automa
from forsale_widgets.common.panel import close_all
from forsale_widgets.lessons import LESSONS
from forsale_widgets.lessons.furnace.production_task import ProductionTask
from forsale_widgets.lessons.layout import pieces
from forsale_widgets.lessons.question import PickAll

SEEDS = 12


def open_widgets():
    return len(ipywidgets.widgets.widget._instances)


def check(question):
    """The answer is on offer, on a piece that is drawn, and each other answer is refused with a reason."""
    drawn = [piece.key for piece in pieces(question.scene())]
    assert len(set(drawn)) == len(drawn)
    assert set(question.choices().pieces) - set(drawn) <= {"card:player:S1"}  # a used start-up may be out of sight
    assert question.because
    if not isinstance(question, ProductionTask):
        offered = [answer.value for answer in question.answers]
        assert len(offered) > 1 or isinstance(question, PickAll)
        assert all(value in offered for value in question.solution)
    for picks in wrong_picks(question):
        assert not question.accepts(question.answer(picks))
        assert len(question.why_not(question.answer(picks))) > 10


@pytest.mark.parametrize("rule", ff.RULES)
def test_fresh_positions_differ_and_turn_on_the_rule(rule):
    lesson, rng, setting, seen = LESSONS[rule], random.Random(rule), None, set()
    for n in range(SEEDS):
        if lesson.option and n == SEEDS // 2:
            setting = setting | {lesson.option.name: lesson.option.values[1]}
        last, setting = setting, lesson.fresh(rng, setting)
        assert setting != last
        seen.add(repr(setting))
        questions = lesson.questions(setting)
        for question in questions:
            check(question)
        traps = [(question, question.trap) for question in questions if question.trap]
        assert traps
        for question, trap in traps:
            assert not question.accepts(trap.answer)
            assert trap.why in question.why_not(trap.answer)
        assert not lesson.in_log or rule in {event.rule for question in questions for event in question.at.events}
    assert len(seen) >= 3


@pytest.mark.parametrize("rule", ff.RULES)
def test_a_learner_errs_then_answers_steps_through_and_turns_every_control(rule):
    panel = fw.lesson(rule, seed=1)
    attempt, table = panel.attempt, panel.attempt.table
    for _ in range(2):
        while not attempt.finished:
            question = attempt.question
            for picks in wrong_picks(question)[:2]:
                give(attempt, picks)
                assert attempt.question is question
                assert question.why_not(question.answer(picks)) in table.notice
            give(attempt, question.solution)
            assert f"✓ {question.because}" in table.choices.lines
        if events := attempt.question.at.events:
            table.click("button:step")
            for event in events:
                table.click("button:next")
                assert ff.RULES[event.rule].title in table.choices.note
            table.click("button:next")
        assert table.choices.prompt == "Right!"
        for name, control in panel.controls.items():
            shown = set()
            for _, value in control.options[:: 1 + len(control.options) // 12]:
                control.value = value
                assert panel.setting[name] == value
                assert attempt.finished  # once answered, the answer follows the controls
                shown.add(table.html)
                for question in attempt.questions:
                    check(question)
            assert len(shown) > 1 or len(control.options) == 1
        panel.another()
        assert not attempt.finished
    panel.close()


def rights(rule, example=0, **changes):
    lesson = LESSONS[rule]
    return [question.right for question in lesson.questions(lesson.examples[example] | changes)]


@pytest.mark.parametrize(
    ("rule", "changes", "answers"),
    [
        ("base.pass", {"refund": "up"}, [4, 2, 17]),
        ("solo.bid-floor", {"bid_floor": 1}, [1, 1]),
        ("automa.capitalist", {"capitalists": "none"}, [0]),
        ("automa.clash", {"automa_clash": "slide", "drawn": 3}, [{1, 3, 4}, 3]),
        ("automa.shortfall", {"shortfall": "skip"}, ["C19", 13]),
        ("automa.marker", {"marker": "after"}, ["C14", 19, "C33"]),
    ],
)
def test_flipping_an_option_changes_the_answer_and_says_so(rule, changes, answers):
    assert rights(rule, **changes) == answers != rights(rule)
    panel = fw.lesson(rule)
    answer_all(panel.attempt)
    flipped = next(iter(changes.values()))
    assert any(
        f": {flipped}” instead" in line and "no difference" not in line for line in panel.attempt.table.choices.lines
    )


@pytest.mark.parametrize(
    ("rule", "example", "number", "answer", "words"),
    [
        ("automa.compensation", 1, 0, 8, "You multiplied by the card's 4 coal"),
        ("base.pass", 1, 2, 20, "Passing makes no money"),
        ("dummy.place", 0, 1, 2, "already holds a 2"),
        ("automa.extract", 0, 0, 6, "start-up's token"),
        ("automa.shortfall", 0, 1, 4, "as often as it can"),
    ],
)
def test_common_slips_are_recognised(rule, example, number, answer, words):
    lesson = LESSONS[rule]
    assert words in lesson.questions(lesson.examples[example])[number].why_not(answer)


def test_examples_then_rules_follow_one_another():
    panel = fw.lesson("automa.compensation", "AUTOMA.MARKER ")
    table = panel.attempt.table
    answer_all(panel.attempt)
    table.click("button:onward")
    assert panel.setting["card"] == "C23"
    answer_all(panel.attempt)
    table.click("button:onward")
    assert set(panel.controls) == {"marker", "marked", "held", "whole"}
    assert "Our ruling" in panel.sheet.html


def test_a_control_gives_nothing_away_before_an_answer_and_show_me_does():
    panel = fw.lesson("base.sell")
    attempt = panel.attempt
    panel.controls["mine"].value = 30
    assert not attempt.finished
    assert "button:show" not in attempt.table.choices.by_key()
    give(attempt, (0,))
    attempt.table.click("button:show")
    assert attempt.table.choices.lines[-1].startswith("→ Your 30 takes cheque 12")
    assert attempt.given == [[0]]


def test_a_control_that_brings_in_another_rule_shows_its_text():
    panel = fw.lesson("solo.sell-high")
    assert "in the middle" not in panel.sheet.html
    panel.controls["mine"].value = 17
    assert "in the middle" in panel.sheet.html


def test_the_whole_production_drill_agrees_with_the_rules_and_stays_whole():
    lesson, rng = LESSONS["automa.marker"], random.Random(1)
    setting = lesson.examples[1]
    for _ in range(SEEDS):
        which, _, _, income, marker = lesson.questions(setting)
        end = automa.produce(which.at.start)
        assert (which.right, income.right, marker.right) == (end.automa.upgraded, end.scores["automa"], end.marker)
        setting = lesson.fresh(rng, setting)


def test_a_seed_repeats_the_fresh_positions():
    def dealt(seed):
        panel = fw.lesson("dummy.place", seed=seed)
        panel.another()
        return panel.setting

    assert dealt(1) == dealt(1) != dealt(2)


def test_widgets_do_not_leak():
    before = open_widgets()
    panel = fw.lesson("automa.sell", "automa.marker", seed=1)
    made = open_widgets()
    for _ in range(10):
        for tab in (1, 0):
            panel.tabs.value = tab
            answer_all(panel.attempt)
            panel.another()
    assert open_widgets() == made
    close_all([panel])
    assert open_widgets() == before


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: fw.lesson("automa.makrer"), 'Did you mean "automa.marker"'),
        (lambda: fw.lesson("base.bid", 7), 'no rule "7"'),
        (lambda: fw.lesson("base.bid", seed="x"), "seed"),
        (lambda: fw.quiz("furnace"), 'Did you mean "furnace-solo"'),
        (lambda: fw.guided_game("chess"), "no game"),
        (lambda: fw.player_aid(None), "no game"),
    ],
)
def test_bad_arguments_are_named(call, words):
    with pytest.raises(ff.OptionError, match=words):
        call()


def test_the_course_loads_neither_pandas_nor_numba():
    script = (
        "import sys, forsale_widgets as fw; fw.lesson('furnace.produce').another(); "
        "[make('furnace-solo') for make in (fw.quiz, fw.guided_game, fw.player_aid)]; "
        "print({'pandas', 'numba'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"
