"""One exercise in a notebook: its question, a box for the answer, and the worked answer folded away."""

import re
from html import escape

import ipywidgets as widgets

from forsale_furnace.rules.arguments import one_of
from forsale_furnace.rules.errors import GameError, accepting, quoted
from forsale_furnace.rules.spelling import fold

from ...common.panel import Panel, row
from .tasks import TASKS

_NUMBER = r"\d[\d,]{0,14}(?:\.\d*)?|\.\d+"
_TYPED = re.compile(
    rf"(?:about |[~≈+] ?)?(?P<sign>-?) ?(?P<top>{_NUMBER})(?P<thousands> ?(?:k|thousand)\b)?"
    rf"(?:(?: [a-z]+)? ?(?:[/⁄]|in|of|out of) ?(?P<foot>{_NUMBER}))? ?(?P<percent>%|per ?cent)?[a-z .]{{0,20}}"
)
_FORMS = {True: "a chance, as in 1/4, 25% or 0.25", False: "a number, as in 12"}


def _number(digits: str) -> float:
    """A comma sets off thousands where it can, and is otherwise a decimal point."""
    in_thousands = re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?", digits)
    return float(digits.replace(",", "" if in_thousands else "."))


def read_answer(typed: str, is_chance: bool) -> float:
    found = _TYPED.fullmatch(re.sub(r"(?<=\d) (?=\d{3}\b)", "", fold(typed[:100])))
    try:
        if found:
            value = _number(found["top"]) / _number(found["foot"] or "1") * (-1 if found["sign"] else 1)
            value *= 1000 if found["thousands"] else 1
            return value / 100 if found["percent"] or (is_chance and value > 1 and not found["foot"]) else value
    except (ValueError, ZeroDivisionError):
        pass
    raise GameError(accepting(f"{quoted(typed)} is not a number.", _FORMS[is_chance]))


class Exercise(Panel):
    """An exercise by its name. `check` takes an answer as it might be typed, and says whether it is right."""

    def __init__(self, name: str) -> None:
        self._task = task = TASKS[one_of("exercise", name, TASKS)]()
        super().__init__()
        self.add_class("ff-exercise")
        self.typed = widgets.Text(placeholder=_FORMS[task.is_chance].partition(",")[0], continuous_update=False)
        self.watch(self.typed, self._check_typed)  # on Enter
        self.submit = self.button("Check", self._check_typed, "check")
        self.verdict = ""
        self._said = widgets.HTML()
        self.arrange(widgets.HTML(self._question), row(self.typed, self.submit), self._said, widgets.HTML(self._worked))

    @property
    def _question(self) -> str:
        return f"<p><b>Exercise.</b> {escape(self._task.question)}</p>"

    @property
    def _worked(self) -> str:
        return f"<details><summary>Worked answer</summary><p>{escape(self._task.worked)}</p></details>"

    def _check_typed(self) -> None:
        self._say("")
        if self.typed.value.strip():
            self.check(self.typed.value)

    def check(self, answer: str | float) -> bool:
        task = self._task
        value = read_answer(str(answer), task.is_chance)
        is_right = abs(value - task.value) <= task.within
        slips = (words for slip, words in task.slips if abs(value - slip) <= task.within)
        self._say("Right!" if is_right else f"Not quite. {next(slips, task.hint)}")
        return is_right

    def _say(self, verdict: str) -> None:
        self.verdict, self._said.value = verdict, verdict and f'<p role="status">{escape(verdict)}</p>'

    def still(self) -> str:
        return self._question + self._worked

    def summary(self) -> str:
        return f"Exercise. {self._task.question}"
