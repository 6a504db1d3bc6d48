"""The quiz and the refresher. Both ask about fresh positions, go on where they were left, and end with the lessons."""

import random
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from functools import partial
from html import escape

import ipywidgets as widgets

from forsale_furnace import RULES
from forsale_furnace.art import COVERS, tile
from forsale_furnace.art.palette import GREEN_CLOTH
from forsale_furnace.art.scene import Piece, Scene, Zone
from forsale_furnace.rules.games import GAMES
from forsale_furnace.rules.language import tr, tr_n
from forsale_furnace.storage.progress import QUIZZES, LearnerProgress, ProgressEntry, when

from ..common.panel import Panel, close_all, row
from ..table.choices import Choice, Choices, rule_in_full
from .attempt import Attempt
from .course_map import progress_key, to_refresh
from .lesson_panel import LessonPanel
from .question import Question
from .sheet import Sheet, link, still_html
from .syllabus import PATHS, rules_of, section_of
from .teaching import LESSONS

_SHORT = 12  # a game with more rules than this starts with the opponents' alone
_REFRESHED = 8  # rules, which take about five minutes
_ONE_EVENING = timedelta(hours=12)
_MARKS = {True: '<span class="ff-hit">✓</span>', False: '<span class="ff-miss">✗</span>'}


class QuizPanel(Panel):
    """One question for each rule, with one try. A subclass says which rules."""

    _KEY_PREFIX = ""  # keeps the subclasses' entries apart in the profile

    def __init__(self, game: str, seed: int | None) -> None:
        super().__init__()
        self.add_class("ff-lesson")
        self._game, self._given_seed = game, seed
        self._rng, self._progress = random.Random(seed), LearnerProgress(self.warn)
        self._seed, self._scope = 0, 0  # of this run of questions
        self.rules: list[str] = []
        self.results: list[bool] = []
        self.tally, self.attempt, self.links = Sheet(), Attempt(self, self._answered, one_try=True), Sheet()
        self._revision = widgets.VBox()

    def _key(self, game: str) -> str:
        return self._KEY_PREFIX + progress_key(game, self._given_seed)

    def _lay_out(self, *controls: widgets.Widget) -> None:
        self.arrange(self.tally, self.attempt.table, self.links, self._revision, row(*controls))

    @property
    def missed(self) -> list[str]:
        """The rules that were answered wrongly, in the order of play."""
        right = dict(zip(self.rules, self.results, strict=False))
        return [rule for rule in rules_of(self._game) if not right.get(rule, True)]

    def _begin(self, rules: Sequence[str]) -> None:
        self._seed, self.rules, self.results = self._rng.randrange(10**9), self._rng.sample(rules, len(rules)), []
        self._go_on()

    def _restart(self, rules: Sequence[str]) -> None:
        """Start a new quiz on `rules` and save it. `_begin` does not save, or the map would show it as started."""
        self._begin(rules)
        self._keep()

    def _resume(self, kept: ProgressEntry) -> bool:
        if not kept["rules"] or not set(kept["rules"]) <= set(rules_of(self._game)):
            self._progress.drop_damaged(QUIZZES, self._key(self._game))
            return False
        self._seed, self.rules, self.results = kept["seed"], kept["rules"], kept["results"][: len(kept["rules"])]
        self._rng.seed(f"{self._rng.random()}/{self._seed}")  # or starting afresh would deal this quiz again
        self._go_on(tr("This is where you left off."))
        return True

    def _keep(self) -> None:
        sitting = {"seed": self._seed, "scope": self._scope, "rules": self.rules, "results": self.results}
        self._progress.put(QUIZZES, self._key(self._game), **sitting)

    def _question(self, number: int) -> Question:
        """Deal a position for that rule, and return a question that has a slip and needs none of those before it."""
        rng, lesson = random.Random(f"{self._seed}/{number}"), LESSONS[self.rules[number]].in_game(self._game)
        questions = lesson.questions(lesson.fresh(rng))
        story = questions[0].at.story
        return rng.choice([q for q in questions if q.at.story == story and q.known_slips])

    def _go_on(self, remark: str = "") -> None:
        self._clear()
        number = len(self.results)
        if number == len(self.rules):
            return self._finish(remark)
        caption = tr("See the result") if number + 1 == len(self.rules) else tr("Next question")
        onward = Choice(self._go_on, caption, look="primary")
        self.attempt.begin([self._question(number)], onward, asides=[f"§ {rule_in_full(self.rules[number])}"])
        return self._show_tally(tr("Question {number} of {rules}", number=number + 1, rules=len(self.rules)), remark)

    def _answered(self, is_right: bool) -> None:
        self._progress.answer(self.rules[len(self.results)], is_right, is_fresh=True, in_lesson=False)
        self.results.append(is_right)
        self._keep()
        self._show_tally(tr("Question {number} of {rules}", number=len(self.results), rules=len(self.rules)))

    def _show_tally(self, words: str, remark: str = "") -> None:
        marks = [_MARKS[is_right] for is_right in self.results]
        waiting = "<span>&nbsp;</span>" * (len(self.rules) - len(marks))
        self.tally.html = f'<p class="ff-tally"><b>{words}</b>{"".join(marks)}{waiting} <em>{remark}</em></p>'

    def _finish(self, remark: str) -> None:
        missed = self.missed
        self._show_tally(tr("{right} of {rules} right", right=sum(self.results), rules=len(self.rules)), remark)
        choices = Choices(tr("No slips. You are ready for the table."))
        if missed:
            buttons = {
                "practise": Choice(lambda: self._revise(missed), tr("Practise here"), look="primary"),
                "again": Choice(lambda: self._restart(missed), tr("Quiz me on these again")),
            }
            choices = Choices(tr_n("{n} rule to go back to.", "{n} rules to go back to.", len(missed)), buttons=buttons)
            links = " ".join(link(section_of("lesson", rule).link, RULES[rule].title, rule) for rule in missed)
            offer = tr("Or open a lesson in the course: {links}", links=links)
            self.links.html = f'<p class="ff-links">{offer}</p>'
        self.attempt.table.show(Scene(self.attempt.table.scene.cloth, "", (), ()), choices)

    def _clear(self) -> None:
        self.links.html = ""
        self._revise([])

    def _revise(self, rules: Sequence[str]) -> None:
        old = self._revision.children
        lessons = [LESSONS[rule].in_game(self._game) for rule in rules]
        self._revision.children = [LessonPanel(lessons, self._rng.randrange(10**9))] if lessons else []
        close_all(old)


class Quiz(QuizPanel):
    """A quiz on every rule of a game."""

    def __init__(self, game: str, seed: int | None) -> None:
        super().__init__(game, seed)
        every = rules_of(game)
        rivals = [rule for rule in every if RULES[rule].section in ("dummy", "automa")]
        scopes = [(tr("The dummy and the automa ({rules})"), rivals)] if len(every) > _SHORT else []
        offered = [*scopes, (tr("Every rule ({rules})"), every)]
        options = [(name.format(rules=len(rules)), tuple(rules)) for name, rules in offered]
        kept = self._progress.resume_entry(QUIZZES, self._key(game))
        self._scope = kept["scope"] if kept and kept["scope"] in range(len(options)) else 0
        self.scope = widgets.Dropdown(description=tr("Ask about"), options=options, index=self._scope)
        self.watch(self.scope, self.again).layout.display = None if scopes else "none"
        afresh = self.button(tr("Start afresh"), self.again, "random", tr("A new quiz, on fresh positions"))
        self._lay_out(afresh, self.scope)
        if not (kept and self._resume(kept)):
            self._begin(self.scope.value)

    def again(self) -> None:
        self._scope = self.scope.index
        self._restart(self.scope.value)

    def still(self) -> str:
        """Return static HTML of a worked example, since the real first question differs on each run."""
        lesson = LESSONS[self.scope.value[-2]].in_game(self._game)
        question = lesson.questions(lesson.examples[0])[0]
        words = tr("{number} questions like this: {story}", number=len(self.scope.value), story=question.at.story)
        return still_html(f"<p>{escape(words)} <b>{escape(question.prompt)}</b></p>", question.scene())

    def summary(self) -> str:
        return tr("Quiz: {title}", title=GAMES[self._game].title)


class Refresher(QuizPanel):
    """A short quiz on the rules that the learner needs most. Without a game, it first asks for one."""

    _KEY_PREFIX = "refresher "

    def __init__(self, game: str | None, seed: int | None) -> None:
        super().__init__("", seed)
        self._given_game = game
        tip = tr("A new refresher, on fresh positions")
        self._afresh = self.button(tr("Start afresh"), self._choose, "random", tip)
        self._lay_out(self._afresh)
        quizzes = self._progress.read()[QUIZZES]
        begun = [each for each in ([game] if game else PATHS) if self._key(each) in quizzes]
        self._game = max(begun, key=lambda each: when(quizzes[self._key(each)]), default="")
        kept = self._progress.resume_entry(QUIZZES, self._key(self._game))
        # On another evening, other rules are due.
        if not (kept and datetime.now(UTC) - when(kept) < _ONE_EVENING and self._resume(kept)):
            self._choose()

    def _choose(self) -> None:
        if self._given_game:
            return self._refresh(self._given_game)
        self._clear()
        self.tally.html, self._afresh.layout.display = "", "none"
        choices = {f"variant:{game}": Choice(partial(self._refresh, game), GAMES[game].title) for game in PATHS}
        return self.attempt.table.show(_games(), Choices(tr("Which game is it tonight?"), pieces=choices))

    def _refresh(self, game: str) -> None:
        self._game, self._afresh.layout.display = game, None
        self._progress.resume_entry(QUIZZES, self._key(game))
        self._begin(to_refresh(self._progress.read(), game)[:_REFRESHED])

    def still(self) -> str:
        return still_html("", _games())

    def summary(self) -> str:
        return tr("Refresher: {title}", title=GAMES[self._given_game].title) if self._given_game else tr("Refresher")


def _games() -> Scene:
    pieces = tuple(Piece(f"variant:{game}", tile(COVERS[game]), GAMES[game].title) for game in PATHS)
    return Scene(GREEN_CLOTH, "", (), ((Zone("variants", tr("The variants"), (pieces,)),),))
