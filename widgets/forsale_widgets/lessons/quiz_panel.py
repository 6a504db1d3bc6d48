"""A quiz on fresh positions, which ends with the lessons to go back to."""

import random
from collections.abc import Sequence
from html import escape

import ipywidgets as widgets

from forsale_furnace import RULES
from forsale_furnace.art.scene import Scene
from forsale_furnace.rules.games import GAMES
from forsale_furnace.rules.wording import counted

from ..common.panel import Panel, close_all, row
from ..table.choices import Choice, Choices, rule_in_full
from .exercise import Exercise
from .lesson_panel import LessonPanel
from .question import Question
from .sheet import Sheet, still_html
from .syllabus import link_to, rules_of
from .teaching import LESSONS

_SHORT = 12  # a game with more rules than this starts with the opponents' alone


class Quiz(Panel):
    """Made by `quiz`. One question for each rule, with one try."""

    def __init__(self, game: str, seed: int | None) -> None:
        super().__init__()
        self.add_class("ff-lesson")
        self._game, self._rng = game, random.Random(seed)
        every = rules_of(game)
        rivals = [rule for rule in every if RULES[rule].section in ("dummy", "automa")]
        scopes = {"The dummy and the automa": rivals} if len(every) > _SHORT else {}
        options = [(f"{name} ({len(rules)})", tuple(rules)) for name, rules in (scopes | {"Every rule": every}).items()]
        self.scope = self.watch(widgets.Dropdown(description="Ask about", options=options), self.again)
        self.scope.layout.display = None if scopes else "none"
        self._tally, self.exercise = Sheet(), Exercise(self, one_try=True)
        self.links = widgets.Output()  # JupyterLab opens a link to a notebook only from an output
        self._revision = widgets.VBox()
        controls = row(self.button("New quiz", self.again, "random", "Start again on fresh positions"), self.scope)
        self.arrange(self._tally, self.exercise.table, self.links, self._revision, controls)
        self.again()

    def again(self) -> None:
        self._begin(self.scope.value)

    @property
    def missed(self) -> list[str]:
        """In the order of play."""
        right = dict(zip(self.rules, self.results, strict=False))
        return [rule for rule in rules_of(self._game) if not right.get(rule, True)]

    def _begin(self, rules: Sequence[str]) -> None:
        self.rules = self._rng.sample(rules, len(rules))
        self.results: list[bool] = []
        self.links.outputs = ()
        self._revise([])
        self._ask()

    def _fresh(self, rule: str) -> Question:
        """Of a lesson's questions, one that sets a trap and can be understood without those before it."""
        questions = LESSONS[rule].questions(LESSONS[rule].fresh(self._rng))
        story = questions[0].at.story
        return self._rng.choice([q for q in questions if q.at.story == story and (q.trap or q.known_slips)])

    def _ask(self) -> None:
        last = len(self.results) + 1 == len(self.rules)
        onward = Choice(self._next, "See the result" if last else "Next question", look="primary")
        rule = self.rules[len(self.results)]
        self.exercise.begin([self._fresh(rule)], onward, asides=[f"§ {rule_in_full(rule)}"])
        self._show_tally(f"Question {len(self.results) + 1} of {len(self.rules)}")

    def _next(self) -> None:
        self.results.append(self.exercise.faultless)
        if len(self.results) < len(self.rules):
            self._ask()
        else:
            self._finish()

    def _show_tally(self, words: str) -> None:
        marks = [
            '<span class="ff-hit">✓</span>' if right else '<span class="ff-miss">✗</span>' for right in self.results
        ]
        waiting = "<span>&nbsp;</span>" * (len(self.rules) - len(marks))
        self._tally.html = f'<p class="ff-tally"><b>{words}</b>{"".join(marks)}{waiting}</p>'

    def _finish(self) -> None:
        missed = self.missed
        self._show_tally(f"{sum(self.results)} of {len(self.rules)} right")
        choices = Choices("No slips. You are ready for the table.")
        if missed:
            buttons = {
                "practise": Choice(lambda: self._revise(missed), "Practise here", look="primary"),
                "again": Choice(lambda: self._begin(missed), "Quiz me on these again"),
            }
            choices = Choices(f"{counted(len(missed), 'rule')} to go back to.", buttons=buttons)
            links = " · ".join(f"[{RULES[rule].title}]({link_to(rule)})" for rule in missed)
            text = {"text/markdown": f"Or open the lessons in their notebooks: {links}"}
            self.links.outputs = ({"output_type": "display_data", "data": text, "metadata": {}},)
        self.exercise.table.show(Scene(self.exercise.table.scene.cloth, "", (), ()), choices)

    def _revise(self, rules: Sequence[str]) -> None:
        old = self._revision.children
        lessons = [LESSONS[rule] for rule in rules]
        self._revision.children = [LessonPanel(lessons, self._rng.randrange(10**9))] if lessons else []
        close_all(old)

    def still(self) -> str:
        """A worked example stands in for the first question, which is different each time."""
        question = LESSONS[self.scope.value[-2]].questions(LESSONS[self.scope.value[-2]].examples[0])[0]
        words = f"<p>{len(self.scope.value)} questions like this: {escape(question.at.story)} "
        return still_html(f"{words}<b>{escape(question.prompt)}</b></p>", question.scene())

    def summary(self) -> str:
        return f"Quiz: {GAMES[self._game].title}"
