"""A review in sentences, for the board, its chart and the command. A row has the fields of `Decision`."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from ..bots.seasoned import CARDS
from ..bots.seasoned.card import RuleOfThumb
from ..rules.language import tr, tr_n
from ..rules.move import read_move
from ..rules.names import PHASE_NAMES
from ..rules.narration import move_in_words
from ..rules.state import State
from ..rules.wording import capital, sentences
from .reviews import Decision

_SHOWN = 0.015  # a loss of chance that rounds to 2 points
_CALLS_FOR = tr("The strategy card's “{title}” calls for {advised}.")
_FELL_SHORT = tr("You followed the strategy card's “{title}”, which falls short here.")


def line_named(game: str, key: object) -> RuleOfThumb:
    return next(line for line in CARDS[game].lines if line.key == key)


def lines_named(game: str, rows: Sequence[Decision]) -> list[RuleOfThumb]:
    return [line for line in CARDS[game].lines if any(made.line == line.key for made in rows)] if game in CARDS else []


def mistakes(rows: Iterable[Any]) -> list[Any]:
    """Return the mistakes, costliest first: those that cost chances, and then those that cost only money."""
    found = (made for made in rows if made.mistake)
    return sorted(found, key=lambda made: (-made.loss if made.loss >= _SHOWN else 0, -made.margin_loss))


def name(made: Any) -> str:
    when = {"number": made.ply + 1, "phase": PHASE_NAMES[made.phase], "round": made.round}
    return tr("{move} (move {number}, {phase}, round {round})", move=made.move_in_words, **when)


def cost(made: Any) -> str:
    if math.isnan(made.loss) or (made.loss < _SHOWN and made.margin_loss >= 1):
        return tr("{money:.0f} money", money=made.margin_loss)
    points, money = round(100 * made.loss), made.margin_loss
    chance = tr_n("{n} point of the expert's chance to win", "{n} points of the expert's chance to win", points)
    return tr("{points} and {money:.0f} money", points=chance, money=money) if money >= 1 else chance


def heading(made: Any) -> str:
    move = capital(name(made))
    return tr("{move} cost {cost}. Better was {best}.", move=move, cost=cost(made), best=made.best_in_words)


def advice(before: State, made: Any) -> dict[str, str]:
    """Return the `title` of a row's line of the strategy card, and the move that it `advised` in that position."""
    return {
        "title": line_named(before.game, made.line).title,
        "advised": move_in_words(before, read_move(made.line_move)),
    }


def fell_short(before: State, made: Any) -> str:
    """Return the title of the line of the strategy card that calls for a row's own move, or "" if none does."""
    if before.game not in CARDS:
        return ""
    move, line = CARDS[before.game].advise(before.view(before.turn))
    return line.title if str(move) == made.move else ""


def reason(state: State, made: Any) -> str:
    """Return the reason for a mistake, with what the strategy card says there. `state` is the reviewed game."""
    before, why = state.positions()[made.ply], capital(made.why)
    if made.line:
        return sentences(why, _CALLS_FOR.format_map(advice(before, made)))
    title = fell_short(before, made)
    return sentences(why, _FELL_SHORT.format(title=title)) if title else why
