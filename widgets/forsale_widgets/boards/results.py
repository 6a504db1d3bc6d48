"""The user's finished games, and what follows from several: the next level, and the reviews to learn from."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from forsale_furnace import GameError, State
from forsale_furnace.coach import report
from forsale_furnace.coach.judging import coachable
from forsale_furnace.coach.reviews import remembered_review
from forsale_furnace.rules.games import GAMES
from forsale_furnace.rules.levels import RUN, Level, next_level
from forsale_furnace.storage.saves import Saved, saved_games

from ..common.background import Steps
from .saved import own_games
from .session import PERSON

RECENT = 5  # games that a habit is sought in


class Result(NamedTuple):
    saved: Saved
    seat: str

    @property
    def won(self) -> bool:
        return self.saved.winner == self.seat

    @property
    def row(self) -> dict[str, Any]:
        saved = self.saved
        return {
            "finished": saved.modified,
            "game": saved.game,
            "score": saved.scores[self.seat],
            "rival_score": max(score for seat, score in saved.scores.items() if seat != self.seat),
            "won": self.won,
            "level": saved.level and saved.level.key,
        }


def result_of(saved: Saved) -> Result | None:
    """Return the result of a finished game with one person in it, or else None. With several there is no "you"."""
    players = str(saved.board.get("seats", PERSON)).split()
    people = [seat for seat, player in zip(saved.scores, players, strict=False) if player == PERSON]
    return Result(saved, people[0]) if saved.finished and len(people) == 1 else None


def results(game: str | None = None, most: int | None = None) -> list[Result]:
    """Return the user's results, newest first. With a game and `most`, read only so many of its newest saves."""
    return list(filter(None, map(result_of, own_games(saved_games(game, most=most)[0]))))


def suggestion(played: Sequence[Result]) -> tuple[str, Level] | None:
    """Return a sentence and the level to try, if one game's results end in a run of wins or losses."""
    level = next_level([(result.saved.level, result.won) for result in played[:RUN]])
    if level is None:
        return None
    words = "You have won your last {games} games of {game} as {old}. Try {new}."
    if not played[0].won:
        words = "You have not won your last {games} games of {game} as {old}. {new} is easier."
    old = played[0].saved.level
    assert old
    return words.format(games=RUN, game=GAMES[level.game].title, old=old.name, new=level), level


def reviewable(played: Sequence[Result]) -> Iterator[tuple[State, str]]:
    """Yield each game that the coach can review, with the user's seat."""
    for saved, seat in played:
        try:
            yield coachable(saved.open().state), seat
        except GameError:  # its production was on a real table, or its save is gone
            continue


def habit(game: str) -> Steps[str]:
    """Return a sentence on what has cost the user most in their last games."""
    reviews = []
    for state, seat in islice(reviewable(results(game)), RECENT):
        review = yield from remembered_review(state, lambda *_: None)
        reviews.append([made for made in review if made.seat == seat])
    return report.habit(game, reviews)
