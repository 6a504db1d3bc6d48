"""The user's finished games, and what follows from several: the next level, and the reviews to learn from."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from forsale_furnace import GameError, State
from forsale_furnace.bots.seasoned.card import RuleOfThumb
from forsale_furnace.coach.judging import coachable
from forsale_furnace.coach.report import line_named
from forsale_furnace.coach.reviews import Decision, remembered_review
from forsale_furnace.rules.games import GAMES
from forsale_furnace.rules.language import tr, tr_in
from forsale_furnace.rules.levels import RUN, Level, next_level
from forsale_furnace.rules.wording import sentences
from forsale_furnace.storage.saves import Saved, saved_games

from ..common.background import Steps
from .saved import own_games
from .session import PERSON

RECENT = 5  # games that a habit is sought in
Reviews = Sequence[Sequence[Decision]]  # the user's rows of each
_PARTS = {
    "buying": tr_in("phase", "buying"),
    "selling": tr_in("phase", "selling"),
    "bidding": tr_in("phase", "bidding"),
    "upgrades": tr_in("phase", "upgrades"),
    "production": tr("the order and the trades of production"),
}
_LOST = (
    tr("In your last game, you lost most in {part}: {money:.0f} money."),
    tr("Over your last {games} games, you lost most in {part}: {money:.0f} money a game."),
)
_SAVED = (
    tr("The strategy card's “{title}” would have saved most: {money:.0f} money."),
    tr("The strategy card's “{title}” would have saved most: {money:.0f} money a game."),
)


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


def results(saves: Sequence[Saved], with_positions: bool = False) -> list[Result]:
    """Return the user's results among these saves, in their order. Games from a position count only if asked for."""
    counted = (saved for saved in own_games(saves) if with_positions or not saved.is_from_position)
    return list(filter(None, map(result_of, counted)))


def suggestion(played: Sequence[Result]) -> tuple[str, Level] | None:
    """Return a sentence and the level to try, if one game's results end in a run of wins or losses."""
    level = next_level([(result.saved.level, result.won) for result in played[:RUN]])
    if level is None:
        return None
    words = tr("You have won your last {games} games of {game} as {old}. Try {new}.")
    if not played[0].won:
        words = tr("You have not won your last {games} games of {game} as {old}. {new} is easier.")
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


def own_review(result: Result) -> Steps[list[Decision]]:
    """Return the user's rows of a game's review, or none if the coach cannot review it."""
    for state, seat in reviewable([result]):
        review = yield from remembered_review(state, lambda *_: None)
        return [made for made in review if made.seat == seat]
    return []


def _costliest(amounts: Iterable[tuple[str, float]], games: int) -> tuple[str, float]:
    """Return the key whose amounts add up to most, with its mean for a game. Below 1 money a game there is no key."""
    totals = defaultdict[str, float](float)
    for key, amount in amounts:
        totals[key] += amount / games
    key = max(sorted(totals), key=totals.__getitem__, default="")
    return (key, totals[key]) if totals[key] >= 1 else ("", 0.0)


def costliest_line(game: str, reviews: Reviews) -> tuple[RuleOfThumb | None, float]:
    """Return the line of the strategy card that would have saved most, and how much money a game."""
    gains = ((made.line, made.line_gain) for review in reviews for made in review if made.line)
    key, money = _costliest(gains, len(reviews))
    return line_named(game, key) if key else None, money


def habit_in_words(game: str, reviews: Reviews) -> str:
    """Say in which part of the game the user lost most, and which line of the strategy card would have saved most."""
    games, said = len(reviews), []
    part, money = _costliest(((made.part, made.margin_loss) for review in reviews for made in review), games)
    if part:
        said.append(_LOST[games > 1].format(games=games, part=_PARTS[part], money=money))
    line, money = costliest_line(game, reviews)
    if line:
        said.append(_SAVED[games > 1].format(title=line.title, money=money))
    return sentences(*said)


def habit(game: str) -> Steps[str]:
    """Return what has cost the user most in their last games, if there are several."""
    reviews = list[list[Decision]]()
    for result in results(saved_games(game)[0]):
        if len(reviews) < RECENT and (review := (yield from own_review(result))):
            reviews.append(review)
    return habit_in_words(game, reviews) if len(reviews) > 1 else ""
