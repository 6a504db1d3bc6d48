"""Positions from seeded games in which the coach finds one move clearly the best."""

import math
import random
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ..bots import Policy, bot, seasoned
from ..coach.hints import hint
from ..coach.judging import MISTAKEN_LEAD, SURE_BEYOND
from ..coach.verdict import Verdict
from ..rules.errors import GameError
from ..rules.furnace.state import Furnace
from ..rules.games import DUEL, FURNACE, SOLO, ByGame
from ..rules.language import tr
from ..rules.state import State
from .seeded_games import decisions

CLEAR = 0.03  # in chance to win, over every other move and beyond the noise
FEWEST_MOVES = 3
MOST_GAMES = 200
_DISCS_LEFT = 2  # earlier bids take the coach seconds each


class Puzzle(NamedTuple):
    view: State
    verdicts: list[Verdict]  # the solution first


def is_clear(verdicts: list[Verdict]) -> bool:
    """Return whether the first move is clearly the best. In a position that needs a mix, none is."""
    best, *others = verdicts
    if math.isnan(best.win_chance):
        return min((best.margin - other.margin for other in others), default=0.0) >= MISTAKEN_LEAD
    gaps = (best.win_chance - other.win_chance - SURE_BEYOND * other.noise for other in others)
    return all(math.isnan(verdict.mix) for verdict in verdicts) and min(gaps, default=0.0) >= CLEAR


def find(game: str, seed: int, **options: Any) -> Puzzle:
    """Return a puzzle that `steady` gets wrong. A second opinion, from other dice, keeps out lucky moves."""
    for view in _candidates(game, seed, options):
        first = hint(view, seed=0)
        solution = first[0].move
        if is_clear(first) and solution != bot("steady").choose(view):
            second = hint(view, seed=1)
            if is_clear(second) and second[0].move == solution:
                return Puzzle(view, second)
    words = tr("No clear puzzle turned up in {games} games from seed {seed}. Try another one.")
    raise GameError(words.format(games=MOST_GAMES, seed=seed))


def _candidates(game: str, seed: int, options: dict[str, Any]) -> Iterator[State]:
    rng = random.Random(seed)
    player, suits = SEARCHES[game](rng)
    for number in range(MOST_GAMES):
        views = [
            view
            for view, _ in decisions(game, f"puzzle/{seed}/{number}", player, **options)
            if suits(view) and view.turn == view.seats[0] and len(view.legal_moves()) >= FEWEST_MOVES
        ]
        yield from rng.sample(views, min(len(views), 4))


PuzzleSearch = tuple[Policy | None, Callable[[Any], bool]]  # who plays, if not the expert, and which positions will do


def _for_sale(rng: random.Random) -> PuzzleSearch:
    # One phase is drawn for the whole search, or the one with more clear moves would crowd out the other.
    phase = rng.choice(("buying", "selling"))
    return None, lambda view: view.phase == phase


def _furnace(rng: random.Random) -> PuzzleSearch:
    def suits(view: Furnace) -> bool:
        return view.phase == "auction" and len(view.discs(view.turn)) <= _DISCS_LEFT and view.round < view.rounds

    return seasoned.choose, suits


SEARCHES = ByGame("puzzle", {SOLO: _for_sale, DUEL: _for_sale, FURNACE: _furnace})
