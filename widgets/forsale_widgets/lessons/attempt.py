"""Puts questions on a table, judges the clicks, and steps through what happened."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from forsale_furnace import RULES, narrate
from forsale_furnace.art.scene import Scene

from ..common.panel import Panel
from ..table.choices import Choice, Choices
from ..table.widget import Table
from .layout import NAMES, outcome, with_changes_lit
from .question import PickAll, Question, Reply

_MOST_TOLD = 7  # a longer story is left to the stepping


class Attempt:
    """`answered` hears once of each position: at the first slip, or when all is answered without one.

    With `one_try` a wrong answer ends the question, as in a quiz.
    """

    def __init__(self, panel: Panel, answered: Callable[[bool], object], one_try: bool = False) -> None:
        self.table = Table(panel.on_click(self._clicked))
        self._answered, self._one_try = answered, one_try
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
        """`onward` and `asides` appear once all is answered. With `what_if` the answers are shown at once."""
        self.questions = list(questions)
        self._onward, self._preface, self._asides = onward, preface, asides
        self._marks = ["→"] * len(questions) if what_if else []  # one for each question settled
        self._verdict = "Now it goes like this." if what_if else ""
        self._picked: tuple[Any, ...] = ()
        self._wrong: list[Any] = []
        self._notice = ""
        self._step: int | None = None
        self.faultless = True
        if questions:
            self._draw()

    @property
    def finished(self) -> bool:
        return len(self._marks) == len(self.questions)

    @property
    def question(self) -> Question:
        return self.questions[min(len(self._marks), len(self.questions) - 1)]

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
        if question.accepts(answer):
            self.questions[len(self._marks)] = question.played_as(picked)
            if self.faultless and len(self._marks) + 1 == len(self.questions):
                self._answered(True)
            return self._settle("✓", "Right!")
        if self.faultless:
            self._answered(False)
        self.faultless = False
        if self._one_try:
            return self._settle("→", "Not this time.", question.why_not(answer))
        self._wrong.append(answer)
        self._picked = picked if isinstance(question, PickAll) else ()
        self._notice = f"Not quite. {question.why_not(answer)} Try again."
        return self._draw()

    def _give_up(self) -> None:
        self._settle("→", "That is how it goes.")

    def _settle(self, mark: str, verdict: str, notice: str = "") -> None:
        self._marks.append(mark)
        self._picked, self._wrong, self._verdict, self._notice = (), [], verdict, notice
        self._draw()

    def _go_to(self, step: int | None) -> Callable[[], None]:
        def go() -> None:
            self._step, self._notice = step, ""
            self._draw()

        return go

    def _draw(self, same_turn: bool = False) -> None:
        if self._step is not None:
            scene, choices = self._stepping(self._step)
        else:
            scene, choices = self._outcome() if self.finished else self._asking()
        self.table.show(scene, choices, notice=self._notice, same_turn=same_turn)

    def _so_far(self) -> list[str]:
        """The story, and what has been settled."""
        lines = list(self._preface)
        for n, question in enumerate(self.questions[: len(self._marks) + 1]):
            if question.at.story and question.at.story not in lines:
                lines.append(question.at.story)
            if n < len(self._marks):
                lines.append(f"{self._marks[n]} {question.because}")
        return lines

    def _asking(self) -> tuple[Scene, Choices]:
        choices = self.question.choices(self._picked, self._wrong)
        if self._wrong:
            choices = choices.with_buttons({"show": Choice(self._give_up, "Show me")})
        return self.question.scene(self._picked), replace(choices, lines=self._so_far())

    def _outcome(self) -> tuple[Scene, Choices]:
        question = self.question
        at, before = question.at, question.scene()
        right = {answer.key for answer in question.answers if answer.value in question.solution}
        scene = outcome(before, at.layout.scene(at.end), right)
        told = " ".join(narrate(event, NAMES) for event in at.events) if len(at.steps) <= _MOST_TOLD else ""
        buttons = {"onward": self._onward} if self._onward else {}
        buttons |= {"step": Choice(self._go_to(0), "Step through it")} if at.steps else {}
        lines = [*self._so_far(), *self._asides]
        return scene, Choices(self._verdict, told, buttons=buttons, lines=lines)

    def _stepping(self, step: int) -> tuple[Scene, Choices]:
        """Step 0 is the position asked about."""
        at = self.question.at
        tables, last = [at.start, *at.steps], len(at.steps)
        buttons = {
            "back": Choice(self._go_to(step - 1 if step else None), "Back", repeats=True),
            "next": Choice(
                self._go_to(step + 1 if step < last else None), "Next" if step < last else "Finish", look="primary"
            ),
        }
        scene = at.layout.scene(tables[step])
        if not step:
            return scene, Choices("Before", at.story, buttons=buttons, steady=True)
        event = at.events[step - 1]
        note = f"{step} of {last} · {RULES[event.rule].title}"
        scene = with_changes_lit(at.layout.scene(tables[step - 1]), scene, keep_looks=True)
        return scene, Choices(narrate(event, NAMES), note, buttons=buttons, steady=True)
