"""The course: a lesson for every rule, and for every game a guided game, a quiz and a player aid."""

from typing import Any

from forsale_furnace import new_game
from forsale_furnace.rules.arguments import one_of, record_seed, several
from forsale_furnace.rules.games import game_named

from . import forsale, furnace  # noqa: F401  (they register their lessons)
from .aid import Printable, rules_sheet, strategy_sheet
from .course_map import CourseMap
from .guided import GuidedGame
from .lesson_panel import LessonPanel
from .quiz_panel import Quiz, Refresher
from .teaching import LESSONS

__all__ = ["guided_game", "lesson", "player_aid", "progress", "quiz", "refresher", "strategy_card"]


def lesson(rule: str, *more: str, seed: int | None = None) -> LessonPanel:
    """The lesson for a rule's id, such as "automa.marker", or several in turn. `seed` fixes the fresh positions."""
    ids = [one_of("rule", each, LESSONS) for given in (rule, *more) for each in several(given) or [given]]
    return LessonPanel([LESSONS[each] for each in dict.fromkeys(ids)], record_seed(seed))


def guided_game(game: str, *, seed: int | None = None) -> GuidedGame:
    """A whole game that explains each rule when it first comes up. It stays out of your history.

    The same call comes back where you left off.
    """
    return GuidedGame(game_named(game).game, record_seed(seed))


def quiz(game: str, *, seed: int | None = None) -> Quiz:
    """A question on each rule of a game, then the lessons that were missed. It comes back where you left off."""
    return Quiz(game_named(game).game, record_seed(seed))


def refresher(game: str | None = None, *, seed: int | None = None) -> Refresher:
    """Five minutes on the rules that you missed or have not seen for longest. Without a game, it asks for one."""
    return Refresher(None if game is None else game_named(game).game, record_seed(seed))


def progress() -> CourseMap:
    """A map of the course with how far you are, and buttons to download, upload and reset that."""
    return CourseMap()


def player_aid(game: str, **options: Any) -> Printable:
    """A game's rules on one page, to print or download, with the rulings and house rules that `options` choose."""
    return Printable(rules_sheet(new_game(game, **options)))


def strategy_card(game: str) -> Printable:
    """How to play a variant well, on one page, to print or download. The bot `seasoned` plays exactly this."""
    return Printable(strategy_sheet(game_named(game).game))
