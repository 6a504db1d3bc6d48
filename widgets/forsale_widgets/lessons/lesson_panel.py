"""One or more lessons in a notebook's cell."""

import random
from collections.abc import Sequence
from html import escape
from typing import Any

import ipywidgets as widgets

from forsale_furnace import RULES
from forsale_furnace.rules.language import tr
from forsale_furnace.rules.wording import sentences, with_commas
from forsale_furnace.storage.progress import LearnerProgress

from ..charts.figure import Figure
from ..charts.live import ChartView
from ..common.panel import Panel, close_all, row
from ..table.choices import Choice
from .attempt import Attempt
from .course_map import GRADES, grade, is_learnt
from .sheet import Sheet, rule_html, still_html
from .teaching import Knob, Lesson, Setting, rules_named

_ICONS = {"new": "circle-o", "practised": "adjust", "known": "circle"}


class LessonPanel(Panel):
    """A panel with one tab per lesson. It opens at the first lesson that is not learnt yet."""

    def __init__(self, lessons: Sequence[Lesson], seed: int | None) -> None:
        super().__init__()
        self.add_class("ff-lesson")
        self._lessons, self._rng = list(lessons), random.Random(seed)
        self._filling = False  # the controls are being set from here, not by the learner
        self._progress, self._rules = LearnerProgress(self.warn), [lesson.rule for lesson in lessons]
        self._then: Choice | None = None  # what comes after the last lesson
        self.sheet = Sheet(seen=self.guard_keeping_alert(self._show_rules), led_to=self.guard(self.turn_to))
        self.attempt = Attempt(self, self._answered, show_chart=self._show_chart)
        parts = self._progress.read()
        due = (n for n, rule in enumerate(self._rules) if not is_learnt(parts, rule))
        titles = [(RULES[rule].title, n) for n, rule in enumerate(self._rules)]
        self.tabs = widgets.ToggleButtons(options=titles, index=next(due, 0))
        self.tabs.layout.display = None if len(lessons) > 1 else "none"
        self.watch(self.tabs, self._open)
        self.controls: dict[str, widgets.Widget] = {}
        self._another = self.button(tr("Another one"), self.another, "random", tr("A fresh position for this rule"))
        self._label, self._row = widgets.HTML(f'<span class="ff-note">{tr("Or change it:")}</span>'), row()
        self.picture: ChartView | None = None  # made when first due, which spares the first paint
        self._worked = widgets.VBox([self.attempt.table, self._row]).add_class("ff-worked")
        self.arrange(self.tabs, self.sheet, self._worked)
        self._open()

    @property
    def lesson(self) -> Lesson:
        return self._lessons[int(self.tabs.value)]

    @property
    def chart(self) -> Any:
        """The Altair chart of the position on show, revealed yet or not. It is None if the lesson has no chart.

        >>> import forsale_widgets as fw
        >>> fw.lesson("automa.sell").chart.title["text"]
        ['Card by card, it sells 5 resources of any kind for 17 money']
        """
        figure = self.attempt.figure()
        return figure and figure.chart()

    def _show_chart(self, figure: Figure | None) -> None:
        if figure:
            self.picture = self.picture or ChartView()
            self._worked.children = [self.attempt.table, self._row, self.picture]
            self.picture.show(figure)
        elif self.picture:
            self.picture.clear()

    def another(self) -> None:
        self._example = len(self.lesson.examples)
        self._show(self.lesson.fresh(self._rng, self.setting), is_fresh=True)

    def turn_to(self, rule: str) -> None:
        """Open that rule's lesson. If the panel has none for it, begin the one on show again."""
        if rule in self._rules and rule != self.lesson.rule:
            self.tabs.value = self._rules.index(rule)
        else:
            self._open()

    def lead_on(self, then: Choice, rule: str) -> None:
        """Open at that rule, and offer `then` after the last lesson."""
        self._then = then
        self.turn_to(rule)

    def _answered(self, is_right: bool) -> None:
        if self.lesson.comes_up_in(self.attempt.questions):  # the controls can make it a position of another rule
            self._progress.answer(self.lesson.rule, is_right, self._is_fresh, in_lesson=True)
            self._show_rules()

    def _show_rules(self) -> None:
        parts = self._progress.read()
        kind = grade(parts, self.lesson.rule)
        badge = f'<span class="ff-grade"><i class="ff-pip ff-{kind}"></i> {GRADES[kind]}</span>'
        # A control can bring in a rule that the worked examples do without.
        others = sorted(rules_named(self.attempt.questions) - self._usual)
        self.sheet.html = rule_html(self.lesson.rule, badge) + "".join(map(rule_html, others))
        self.tabs.icons = [_ICONS[grade(parts, rule)] for rule in self._rules]

    def _open(self) -> None:
        self._usual = {self.lesson.rule}.union(*(rules_named(self.lesson.questions(e)) for e in self.lesson.examples))
        old, first = list(self.controls.values()), self.lesson.examples[0]
        self.controls = {knob.name: self._control(knob, first) for knob in self.lesson.controls}
        self._row.children = [self._another, self._label, *self.controls.values()]
        close_all(old)
        self._show_example(0)

    def _control(self, knob: Knob, setting: Setting) -> widgets.Widget:
        options = _options(knob, setting)
        if knob is self.lesson.option:
            label = tr("Option: {label}", label=knob.label)
            control = widgets.Dropdown(description=label, options=options).add_class("ff-option")
        elif all(type(value) is int for _, value in options):
            control = widgets.SelectionSlider(description=knob.label, options=options)
        else:
            control = widgets.Dropdown(description=knob.label, options=options)
        return self.watch(control, lambda: self._turned(knob.name))

    def _turned(self, name: str) -> None:
        if not self._filling:
            self._show(self.setting | {name: self.controls[name].value}, what_if=self.attempt.finished)

    def _show_example(self, number: int) -> None:
        self._example = number
        self._show(self.lesson.examples[number])

    def _show(self, setting: Setting, what_if: bool = False, is_fresh: bool = False) -> None:
        lesson, self._is_fresh = self.lesson, is_fresh
        self.setting = setting = lesson.fitted(setting)
        self._filling = True
        try:
            for knob in lesson.controls:
                control, options = self.controls[knob.name], _options(knob, setting)
                if list(control.options) != options:
                    control.options = options
                control.value, control.disabled = setting[knob.name], len(options) == 1
        finally:
            self._filling = False
        questions, option = lesson.questions(setting), lesson.option
        preface, asides = [], []
        if option:
            chosen = option.caption(setting[option.name])
            preface = [tr("You play with the option “{label}: {value}”.", label=option.label, value=chosen)]
            for value, changed in lesson.changed_by_option(setting).items():
                instead = tr("⇄ With “{label}: {value}” instead: {answers}")
                if not changed:
                    instead = tr("⇄ With “{label}: {value}” instead: no difference here.")
                answers = sentences(*(question.because for question in changed))
                asides.append(instead.format(label=option.label, value=option.caption(value), answers=answers))
        self.attempt.begin(questions, self._onward(), preface=preface, asides=asides, what_if=what_if)
        self._show_rules()

    def _onward(self) -> Choice | None:
        example, tab = self._example + 1, self.tabs.value + 1
        if example < len(self.lesson.examples):
            return Choice(lambda: self._show_example(example), tr("Next example"), look="primary")
        if tab < len(self._lessons):
            caption = tr("Next rule: {title}", title=RULES[self._lessons[tab].rule].title)
            return Choice(lambda: setattr(self.tabs, "value", tab), caption, look="primary")
        return self._then

    def still(self) -> str:
        question = self.attempt.question
        rules = "".join(rule_html(lesson.rule) for lesson in self._lessons)
        asked = f"<p>{escape(question.at.story)} <b>{escape(question.prompt)}</b></p>"
        return still_html(f"<blockquote>{rules}</blockquote>{asked}", question.scene())

    def summary(self) -> str:
        return tr("Lesson: {rules}", rules=with_commas(self._rules))


def _options(knob: Knob, setting: Setting) -> list[tuple[str, Any]]:
    return [(knob.caption(value), value) for value in knob.within(setting)]
