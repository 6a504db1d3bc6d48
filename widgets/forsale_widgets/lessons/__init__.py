"""The course: a lesson for every rule, and for every game a guided game, a quiz and a player aid."""

from typing import Any

from forsale_furnace import new_game
from forsale_furnace.rules.arguments import one_of, record_seed
from forsale_furnace.rules.games import game_named

from . import forsale, furnace  # noqa: F401  (they register their lessons)
from .aid import Handout, rules_sheet, strategy_sheet
from .course_map import CourseMap
from .guided import GuidedGame
from .lesson_panel import LessonPanel
from .quiz_panel import Quiz, Refresher
from .teaching import LESSONS

__all__ = ["guided_game", "lesson", "player_aid", "progress", "quiz", "refresher", "strategy_card"]


def lesson(rule: str, *more: str, seed: int | None = None) -> LessonPanel:
    """Return the lesson for a rule's id from `ff.RULES`, or the lessons for several in turn.

    A `seed` repeats the positions that "Another one" deals.

    >>> import forsale_widgets as fw
    >>> fw.lesson("solo.buy-high", "solo.buy-middle")
    <Lesson: solo.buy-high, solo.buy-middle>
    """
    ids = [one_of("rule", each, LESSONS) for each in (rule, *more)]
    return LessonPanel([LESSONS[each] for each in dict.fromkeys(ids)], record_seed(seed))


def guided_game(game: str, *, seed: int | None = None) -> GuidedGame:
    """Return a board for a whole game, which explains each rule when it first comes up.

    The game stays out of your history, and the same call comes back where you left off. A `seed` repeats the deals.

    >>> import forsale_widgets as fw
    >>> fw.guided_game("forsale-solo", seed=1)
    <Guided game: For Sale solo>
    """
    return GuidedGame(game_named(game).game, record_seed(seed))


def quiz(game: str, *, seed: int | None = None) -> Quiz:
    """Return a quiz with a question on each rule of a game. It ends with the lessons for the rules that you missed.

    The same call comes back where you left off. A `seed` repeats the questions.

    >>> import forsale_widgets as fw
    >>> len(fw.quiz("forsale-solo", seed=1).rules)
    12
    """
    return Quiz(game_named(game).game, record_seed(seed))


def refresher(game: str | None = None, *, seed: int | None = None) -> Refresher:
    """Return a quiz of up to eight questions, on the rules that you missed or have not seen for longest.

    Without a `game`, it asks for one. A `seed` repeats the positions.

    >>> import forsale_widgets as fw
    >>> len(fw.refresher("furnace-solo", seed=1).rules)
    8
    """
    return Refresher(None if game is None else game_named(game).game, record_seed(seed))


def progress() -> CourseMap:
    """Return a map of the course that shows how far you are, with buttons to download, upload and reset that.

    >>> import forsale_widgets as fw
    >>> fw.progress()
    <The map of the course>
    """
    return CourseMap()


def player_aid(game: str, **options: Any) -> Handout:
    """Return a game's rules on one page, to print or download, with the rulings and house rules that `options` choose.

    >>> import forsale_widgets as fw
    >>> fw.player_aid("forsale-duel", refund="up")
    <Player aid: For Sale for two>
    """
    return rules_sheet(new_game(game, **options))


def strategy_card(game: str) -> Handout:
    """Return one page on how to play a variant well, to print or download. The bot `seasoned` plays exactly this.

    >>> import forsale_widgets as fw
    >>> fw.strategy_card("furnace-solo")
    <Strategy card: Furnace solo>
    """
    return strategy_sheet(game_named(game).game)
