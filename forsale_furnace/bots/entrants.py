"""A bot in any of the forms that users give one: a name, a function, or an object with `choose`."""

from __future__ import annotations

import inspect
import random
from collections.abc import Callable, Collection
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from ..rules.errors import BotError, IllegalMove, OptionError, quoted, with_accepted
from ..rules.language import tr, tr_in
from ..rules.move import Move
from ..rules.names import PHASE_NAMES
from ..rules.spelling import one_line
from ..rules.state import CHANCE, DRAW, S, State
from ..storage.records import write_record
from . import BOTS, Bot

Chooser = Callable[[State], Move | str]

LONGEST_NAME = 200
# What messages for programmers call the seats. In English these are their ids.
SEATS = {
    "player": tr_in("seat's id", "player"),
    "dummy": tr_in("seat's id", "dummy"),
    "automa": tr_in("seat's id", "automa"),
    CHANCE: tr_in("seat's id", "chance"),
    DRAW: tr_in("seat's id", "draw"),
} | {f"p{n}": tr_in("seat's id", "p{n}", n=n) for n in range(1, 7)}


@dataclass(frozen=True)
class Seated:
    """A user's bot in one seat of one game, with a memory of its own."""

    function: Callable[..., Move | str]
    rng: random.Random | None  # if it asks for one

    def __call__(self, view: State) -> Move | str:
        return self.function(view, rng=self.rng) if self.rng else self.function(view)


@dataclass(frozen=True)
class Entrant:
    """Any bot, ours or a user's, in the one form that simulations and boards take."""

    name: str
    is_ours: bool
    seated: Callable[[str], Chooser]  # makes its chooser for one game, from a seed

    def __str__(self) -> str:
        return self.name

    def renewed_chooser(self, seed: str, before: Chooser | None) -> Chooser:
        """Return a new chooser for `seed`. A user's bot is copied from `before`, which stays unchanged for Undo."""
        now = self.seated(seed)
        if isinstance(now, Seated) and isinstance(before, Seated):
            return replace(now, function=_copied(self.name, before.function))
        return now

    def with_unique_name(self, taken: Collection[str]) -> Entrant:
        return replace(self, name=unique_name(self.name, taken))

    def moved(self, state: S, choose: Chooser, game: int | None = None) -> S:
        """Return the state after the bot's move. It is shown only its view, and whatever goes wrong is a BotError."""
        try:
            move: Move | str | None = choose(state.view(state.to_move))
        except (Exception, SystemExit) as error:
            cause = f"{type(error).__name__}: {error}"
            raise bot_error(self.name, state, tr("{bot}, raised {error}"), game, error=cause) from error
        if move is None:
            raise bot_error(self.name, state, tr('{bot}, gave no move. Is a "return" missing?'), game)
        try:
            return state.play(move)
        except IllegalMove as error:
            what = tr("{bot}, made an illegal move.\n{error}")
            raise bot_error(self.name, state, what, game, error=error) from None


def bot_error(name: str, state: State, what: str, game: int | None = None, **fields: object) -> BotError:
    """Return the error for a bot that was to move in `state`. `what` it did is a template with a field for the bot."""
    record, seat = write_record(state), state.to_move
    alone = tr("Bot {name}, as {seat} ({phase}, round {round})")
    bot = alone if game is None else tr("Bot {name}, as {seat} in game {game} ({phase}, round {round})")
    bot = bot.format(
        name=quoted(name), seat=SEATS[str(seat)], game=game, phase=PHASE_NAMES[state.phase], round=state.round
    )
    problem = what.format(bot=bot, **fields)
    message = "\n".join([problem, tr("The record up to there:"), record])
    return BotError(message, record, state.view(seat), problem)


def unique_name(name: str, taken: Collection[str]) -> str:
    """Return the name, with a number after it if it is taken."""
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(name for name in names if name not in taken)


Player = str | Bot | Entrant | Callable[..., Move | str]


def entrant(bot: Any) -> Entrant:
    """Return the Entrant for a bot's name, a function, or an object with `choose`."""
    if isinstance(bot, Entrant):
        return bot
    if isinstance(bot, str) or type(bot) is Bot:
        # A Bot's own generator would make each game depend on those before it, so only its name counts.
        name = Bot(bot).name if isinstance(bot, str) else bot.name
        return Entrant(name, True, lambda seed: Bot(name, seed).choose)
    function = getattr(bot, "choose", bot)
    if not callable(function) or isinstance(bot, type):
        forms = (*BOTS, tr("a function from a view to a move"), tr('an object whose "choose" is one'))
        raise OptionError(with_accepted(tr("{bot} is not a bot.", bot=quoted(bot)), forms))
    names = getattr(bot, "name", None) or "", getattr(bot, "__name__", ""), type(bot).__name__, "bot"
    name = next(filter(None, (one_line(str(name))[:LONGEST_NAME] for name in names)))
    wants, as_given = _wants_generator(name, function), _copied(name, function)
    return Entrant(name, False, lambda seed: Seated(_copied(name, as_given), random.Random(seed) if wants else None))


def name_or_entrant(bot: Any) -> str | Entrant:
    """Return the name of one of the kit's bots, or the Entrant of a user's own. Text is returned unchecked."""
    if isinstance(bot, str):
        return bot
    found = entrant(bot)
    return found.name if found.is_ours else found


def _wants_generator(name: str, function: Callable[..., object]) -> bool:
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        return False
    wants = "rng" in signature.parameters
    try:
        signature.bind(None, **({"rng": None} if wants else {}))
    except TypeError:
        problem = tr("Bot {name} cannot take {signature}.", name=quoted(name), signature=quoted(signature))
        raise OptionError(with_accepted(problem, tr("(view), or (view, rng) for random numbers"))) from None
    return wants


def _copied(name: str, function: Callable[..., Move | str]) -> Callable[..., Move | str]:
    """Return a deep copy of a bot's callable, so a method gets its own object. A plain function is returned as is."""
    try:
        return deepcopy(function)
    except Exception as error:
        problem = tr(
            "Bot {name} cannot be copied for each game ({error}). To share one object among all games, "
            "give a plain function, such as lambda view: my_bot.choose(view)."
        )
        raise OptionError(problem.format(name=quoted(name), error=f"{type(error).__name__}: {error}")) from error
