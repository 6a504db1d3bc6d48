"""Named levels of the two solo games. Each is a setting of house rules, so a record knows its level."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from .arguments import one_of
from .games import FURNACE, GAMES, SOLO, ByGame
from .language import tr, tr_n

RUN = 3  # wins or losses in a row that call for another level


class Level(NamedTuple):
    game: str
    key: str
    name: str
    options: Mapping[str, int]  # by their names in a record
    terms: str  # the same in words

    @property
    def is_published(self) -> bool:
        return self.options.items() <= GAMES[self.game].options_type().named().items()

    @property
    def house_rules(self) -> dict[str, Any]:
        """The value of each of the game's house rules. Those that the level does not set are as published."""
        return _published(self.game) | dict(self.options)

    def applied(self, options: Any) -> Any:
        return replace(options, **{name.replace("-", "_"): value for name, value in self.house_rules.items()})

    def __str__(self) -> str:
        terms = tr("the published game") if self.is_published else self.terms
        return tr("{name} ({terms})", name=self.name, terms=terms)


@cache
def _published(game: str) -> dict[str, Any]:
    usual = GAMES[game].options_type()
    return {name: value for name, value in usual.named().items() if usual.described()[name].house_rule}


def _solo(key: str, name: str, coins: int) -> Level:
    return Level(SOLO, key, name, {"coins": coins, "opening-bid": 3}, tr_n("{n} coin", "{n} coins", coins))


def _furnace(key: str, name: str, money: int) -> Level:
    terms = tr("you start with {money}") if money > 0 else tr("the automa starts with {money}")
    terms = terms.format(money=abs(money)) if money else tr("no head start")
    return Level(FURNACE, key, name, {"head-start": money}, terms)


# Easiest first.
LEVELS: ByGame[tuple[Level, ...]] = ByGame(
    tr("level"),
    {
        SOLO: (
            _solo("heir", tr("Heir"), 24),
            _solo("buyer", tr("Buyer"), 16),
            _solo("agent", tr("Agent"), 12),
            _solo("broker", tr("Broker"), 8),
            _solo("mogul", tr("Mogul"), 5),
        ),
        FURNACE: (
            _furnace("apprentice", tr("Apprentice"), 45),
            _furnace("clerk", tr("Clerk"), 25),
            _furnace("foreman", tr("Foreman"), 10),
            _furnace("owner", tr("Owner"), 0),
            _furnace("magnate", tr("Magnate"), -15),
            _furnace("tycoon", tr("Tycoon"), -28),
        ),
    },
)


def level_named(game: str, key: object) -> Level:
    levels = {level.key: level for level in LEVELS[game]}
    return levels[one_of(tr("level"), key, levels)]


def level_of(game: str, options: Mapping[str, Any]) -> Level | None:
    """Return the level whose house rules match `options`, or None. Rulings and the deck are ignored."""
    return next((level for level in LEVELS.get(game, ()) if level.house_rules.items() <= options.items()), None)


def next_level(results: Sequence[tuple[Level | None, bool]]) -> Level | None:
    """Return the level to try after a run of wins or losses at one level, or None. `results` are newest first."""
    (level, won), *earlier = results[:RUN] or [(None, False)]
    if level is None or earlier != [(level, won)] * (RUN - 1):
        return None
    ladder = LEVELS[level.game]
    place = ladder.index(level) + (1 if won else -1)
    return ladder[place] if 0 <= place < len(ladder) else None
