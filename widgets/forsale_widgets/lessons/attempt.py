"""Puts questions on a table, judges the clicks, and steps through what happened."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from forsale_furnace import RULES, narrate
from forsale_furnace.art.scene import Scene
from forsale_furnace.rules.language import tr, tr_in
from forsale_furnace.rules.wording import sentences

from ..charts.figure import Figure, Said
from ..common.panel import Panel
from ..table.choices import Choice, Choices
from ..table.widget import Table
from .layout import NAMES, outcome, with_changes_lit
from .question import PickAll, Question, Reply

_MOST_TOLD = 7  # a longer story, or one with a chart, is left to the stepping
_CHART_DELAY = 80  # ms


class Attempt:
    """A learner's way through the questions on one position. `given` has their answers to each, wrong ones too.

    It calls `answered` once: with False at the first slip, or with True when all is answered without one. With
    `one_try` a wrong answer ends the question, as in a quiz. It gives `show_chart` the chart, or None to hide it.
    """

    def __init__(
        self,
        panel: Panel,
        answered: Callable[[bool], object],
        one_try: bool = False,
        show_chart: Callable[[Figure | None], object] | None = None,
    ) -> None:
        clicked, asked = panel.on_click(self._clicked), panel.guard_keeping_alert(self._clicked)
        self.table = Table(lambda choice: asked(choice) if choice.timer else clicked(choice))
        self._answered, self._one_try, self._show_chart = answered, one_try, show_chart
        self.begin([])

    def begin(
        self,
        questions: Sequence[Question],
        onward: Choice | None = None,
        *,
        preface: Sequence[str] = (),
        asides: Sequence[str] = (),
        what_if: bool = False,
    ) -> None:
        """Ask the questions, or with `what_if` show their answers at once. `onward` and `asides` come at the end."""
        self.questions = list(questions)
        self._said: list[list[Said]] = [[] for _ in questions]
        self._onward, self._preface, self._asides = onward, preface, asides
        self._settled = len(questions) if what_if else 0  # how many questions are done with
        self._verdict = tr("Now it goes like this.") if what_if else ""
        self._picked: tuple[Any, ...] = ()
        self._notice = ""
        self._step: int | None = None
        self._has_slipped = False
        if questions:
            self._draw()

    @property
    def given(self) -> list[list[Any]]:
        return [[said.answer for said in each] for each in self._said]

    @property
    def shows_chart(self) -> bool:
        """Whether the chart is due: only once all is answered, so that it gives nothing away."""
        is_due = bool(self._show_chart) and self.finished and self._step is None
        return is_due and any(question.figure for question in self.questions)

    def figure(self) -> Figure | None:
        """Return the chart of this position, marked with the learner's first answer and with a later right one."""
        for question, said in zip(self.questions, self._said, strict=True):
            if question.figure:
                return question.figure([*said[:1], *(later for later in said[1:] if later.is_right)])
        return None

    @property
    def finished(self) -> bool:
        return self._settled == len(self.questions)

    @property
    def question(self) -> Question:
        return self.questions[min(self._settled, len(self.questions) - 1)]

    def _clicked(self, choice: Choice) -> None:
        if not isinstance(choice.value, Reply):
            choice.value()
        elif choice.value.final:
            self._judge(choice.value.picked)
        elif isinstance(self.question, PickAll):
            self._picked = choice.value.picked
            self._draw(same_turn=True)  # so that quick clicks all count
        else:
            self._picked, self._notice = choice.value.picked, ""
            self._draw()

    def _judge(self, picked: tuple[Any, ...]) -> None:
        question = self.question
        answer = question.answer(picked)
        self._said[self._settled].append(question.said(picked))
        if question.accepts(answer):
            self.questions[self._settled] = question.played_as(picked)
            if not self._has_slipped and self._settled + 1 == len(self.questions):
                self._answered(True)
            return self._settle(tr("Right!"))
        if not self._has_slipped:
            self._answered(False)
        self._has_slipped = True
        if self._one_try:
            return self._settle(tr("Not this time."), question.why_not(answer))
        self._picked = picked if isinstance(question, PickAll) else ()
        self._notice = sentences(tr("Not quite."), question.why_not(answer), tr("Try again."))
        return self._draw()

    def _settle(self, verdict: str, notice: str = "") -> None:
        self._settled += 1
        self._picked, self._verdict, self._notice = (), verdict, notice
        self._draw()

    def _go_to(self, step: int | None) -> None:
        self._step, self._notice = step, ""
        self._draw()

    def _draw(self, same_turn: bool = False) -> None:
        if self._step is not None:
            scene, choices = self._stepping(self._step)
        else:
            scene, choices = self._outcome() if self.finished else self._asking()
        self.table.show(scene, choices, notice=self._notice, same_turn=same_turn)
        if self._show_chart and not self.shows_chart:
            self._show_chart(None)

    def _so_far(self) -> list[str]:
        """Return the story, and the answers to the questions that are done with."""
        lines = list(self._preface)
        for n, question in enumerate(self.questions[: self._settled + 1]):
            if question.at.story and question.at.story not in lines:
                lines.append(question.at.story)
            if n < self._settled:
                mark = "✓" if any(map(question.accepts, self.given[n])) else "→"
                lines.append(f"{mark} {question.because}")
        return lines

    def _asking(self) -> tuple[Scene, Choices]:
        wrong = self.given[self._settled]
        choices = self.question.choices(self._picked, wrong)
        if wrong:
            show = Choice(partial(self._settle, tr("That is how it goes.")), tr("Show me"))
            choices = choices.with_buttons({"show": show})
        return self.question.scene(self._picked), replace(choices, lines=self._so_far())

    def _outcome(self) -> tuple[Scene, Choices]:
        question = self.question
        at, before = question.at, question.scene()
        right = {answer.key for answer in question.answers if answer.value in question.solution}
        scene = outcome(before, at.layout.scene(at.end), right)
        is_told = len(at.steps) <= _MOST_TOLD and not self.shows_chart
        told = sentences(*(narrate(event, NAMES) for event in at.events)) if is_told else ""
        buttons = {}
        if self.shows_chart and (show := self._show_chart):
            # The page asks for the chart by itself, once the verdict is painted. A click only scrolls to it.
            buttons["chart"] = Choice(lambda: show(self.figure()), tr("See why ↓"), timer=_CHART_DELAY)
        buttons |= {"onward": self._onward} if self._onward else {}
        buttons |= {"step": Choice(partial(self._go_to, 0), tr("Step through it"))} if at.steps else {}
        lines = [*self._so_far(), *self._asides]
        return scene, Choices(self._verdict, told, buttons=buttons, lines=lines)

    def _stepping(self, step: int) -> tuple[Scene, Choices]:
        """Return the table after so many of the events. Step 0 is the position asked about."""
        at = self.question.at
        tables, last = [at.start, *at.steps], len(at.steps)
        back = Choice(partial(self._go_to, step - 1 if step else None), tr("Back"), repeats=True)
        to, caption = (step + 1, tr("Next")) if step < last else (None, tr_in("stepping", "Finish"))
        buttons = {"back": back, "next": Choice(partial(self._go_to, to), caption, look="primary")}
        scene = at.layout.scene(tables[step])
        if not step:
            return scene, Choices(tr_in("stepping", "Before"), at.story, buttons=buttons, steady=True)
        event = at.events[step - 1]
        note = tr("{step} of {last} · {rule}", step=step, last=last, rule=RULES[event.rule].title)
        scene = with_changes_lit(at.layout.scene(tables[step - 1]), scene, keep_looks=True)
        return scene, Choices(narrate(event, NAMES), note, buttons=buttons, steady=True)
