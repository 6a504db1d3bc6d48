"""What a worker process does: it loads a bot's file, or plays some deals, each bot against the clock."""

import math
import pickle
import random
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import ClassVar, NamedTuple

import numpy as np

from ...bots.entrants import Chooser, Entrant, bot_error, entrant
from ...rules.errors import BotError, GameError
from ...rules.language import tr
from ...rules.move import Move
from ...rules.spelling import one_line
from ...rules.state import State
from ...storage.links import LONGEST_QUESTION
from ..simulation import play_out
from .packing import packed_file
from .processes import Clock

STAND_IN = "steady"
LOADING_SECONDS = 20
_LONGEST_FAULT = 600
_LAST_WORD = re.compile(r" \S{,30}$|.$")  # Japanese has no spaces to cut at

Match = tuple[str | None, ...]  # the name of the bot in each seat, or None for the stand-in
Outcome = list[tuple[float, float]]  # each seat's share of the win and its lead, which is NaN after a fault


class Fault(NamedTuple):
    deal: int
    match: int
    bot: str
    problem: str
    record: str = ""


def described(error: BotError) -> tuple[str, str]:
    """Return a bot's problem, and its record. A board shows the problem as a question, and gives you the bot's seat."""
    problem = one_line(error.problem)[:_LONGEST_FAULT]
    question = problem if len(problem) <= LONGEST_QUESTION else f"{_LAST_WORD.sub('', problem[:LONGEST_QUESTION])}…"
    return problem, f"{error.record}# board question {question}\n"


@dataclass
class Plan:
    """All that decides a tournament's games."""

    current: ClassVar["Plan"]

    start: State
    seed: int | str
    seconds: float
    matches: Sequence[Match]
    bots: dict[str, str | bytes] = field(default_factory=dict)  # the name of one of the kit's, or a packed bot
    strikes: list[tuple[int, int, str]] = field(default_factory=list)  # the deal, match and bot that ended a process
    forfeits: dict[str, int] = field(default_factory=dict)  # the first deal that a bot forfeits

    def take_over(self) -> None:
        Plan.current = self


def _seed_shared_generators(seed: str) -> None:
    """For the bots that call `random` or `np.random`, where they could have asked for `rng`."""
    random.seed(seed)
    np.random.seed(zlib.crc32(seed.encode(errors="replace")))


def load(name: str, path: Path, seed: int | str) -> bytes | str:
    """Return the packed bot of a file, or else what went wrong."""
    _seed_shared_generators(str(seed))
    try:
        with Clock.current.limit(LOADING_SECONDS):
            return packed_file(name, path)
    except BaseException as error:
        cause = str(error) if isinstance(error, GameError) else f"{type(error).__name__}: {error}"
        return one_line(cause)[:_LONGEST_FAULT]


def play(deals: range) -> tuple[list[list[Outcome]], list[Fault]]:
    """Return the outcomes by deal and match, and the faults in them."""
    plan, outcomes = Plan.current, []
    faults: list[Fault] = []
    for deal in deals:
        endings: dict[Match, State | BotError] = {}
        outcomes.append([_outcome(plan, deal, match, endings, faults) for match in range(len(plan.matches))])
    return outcomes, faults


def _outcome(plan: Plan, deal: int, match: int, endings: dict[Match, State | BotError], faults: list[Fault]) -> Outcome:
    """A bot at fault loses, and the game is played again with the stand-in in its seat. In a duel its rival wins."""
    names = dict(zip(plan.start.deciders, plan.matches[match], strict=True))
    at_fault = {
        seat
        for seat, name in names.items()
        if name and (deal >= plan.forfeits.get(name, math.inf) or (deal, match, name) in plan.strikes)
    }
    while any(seating := tuple(None if seat in at_fault else name for seat, name in names.items())):
        end = endings[seating] = endings.get(seating) or _ending(plan, deal, match, seating)
        if isinstance(end, State):
            break
        at_fault.add(seat := end.view.to_move)
        faults.append(Fault(deal, match, names[seat] or "", *described(end)))
    else:
        return [(0.0, math.nan)] * len(names)
    rivals = set(end.seats) - at_fault
    winners = rivals if len(rivals) == 1 else end.winners
    return [
        (0.0, math.nan) if seat in at_fault else ((seat in winners) / len(winners), end.lead(seat)) for seat in names
    ]


def _ending(plan: Plan, deal: int, match: int, seating: Match) -> State | BotError:
    bots = {seat: _entrant(plan, name) for seat, name in zip(plan.start.deciders, seating, strict=True)}
    _seed_shared_generators(f"{plan.seed}/{deal}")
    Clock.current.log(f"{deal} {match}", afresh=True)
    state = plan.start.root
    try:
        for after in play_out(plan.start, bots, plan.seed, deal):
            Clock.current.log(*(turn.move for turn in after.history[len(state.history) :]))
            state = after
    except BaseException as error:  # a bot may raise KeyboardInterrupt, too
        if state.to_move not in bots or (bot := bots[state.to_move]).is_ours:
            raise
        if isinstance(error, BotError):
            return error
        return bot_error(bot.name, state, tr("{bot}, raised {type}."), deal, type=type(error).__name__)
    return state


def _entrant(plan: Plan, name: str | None) -> Entrant:
    bot = plan.bots[name] if name else STAND_IN
    return entrant(bot) if isinstance(bot, str) else Entrant(name or "", False, partial(_timed, bot, plan.seconds))


def _timed(bot: bytes, seconds: float, seed: str) -> Chooser:
    @cache  # at its first move, so that a failure has a position like any other
    def unpacked() -> Chooser:
        with Clock.current.limit(LOADING_SECONDS):
            copy: Entrant = pickle.loads(bot)
            return copy.seated(seed)

    def choose(view: State) -> Move | str:
        chooser = unpacked()
        with Clock.current.limit(seconds):
            return chooser(view)

    return choose
