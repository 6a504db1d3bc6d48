"""Positions from seeded games in which the coach finds one move clearly the best."""

from __future__ import annotations

import random
from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from ..bots import bot
from ..coach.hints import SURE_BEYOND, evaluate
from ..rules.errors import GameError
from ..rules.furnace.state import Furnace
from ..rules.state import State
from .forsale.habits import decisions
from .furnace import advice as furnace

GAMES = ("forsale-solo", "forsale-duel", "furnace-solo")
CLEAR = 0.03  # in chance to win, over every other move and beyond the noise
FEWEST_MOVES = 3
MOST_GAMES = 200
_DISCS_LEFT = 2  # earlier bids take the coach seconds each


class Puzzle(NamedTuple):
    view: State
    verdicts: pd.DataFrame  # as `ff.evaluate` gives them, the solution first


def is_clear(verdicts: pd.DataFrame) -> bool:
    """A position that needs a mix has no one best move."""
    best, others = verdicts.iloc[0], verdicts.iloc[1:]
    gaps = best["win_chance"] - others["win_chance"] - SURE_BEYOND * others["noise"]
    return bool(verdicts["mix"].isna().all() and gaps.min() >= CLEAR)


def find(game: str, seed: int) -> Puzzle:
    """It is one that `steady` gets wrong. A second opinion, from other dice, keeps out moves that were only lucky."""
    for view in _candidates(game, seed):
        first = evaluate(view, seed=0)
        solution = first["move"][0]
        if is_clear(first) and solution != str(bot("steady").choose(view)):
            second = evaluate(view, seed=1)
            if is_clear(second) and second["move"][0] == solution:
                return Puzzle(view, second)
    raise GameError(f"No clear puzzle turned up in {MOST_GAMES} games from seed {seed}. Try another one.")


def _candidates(game: str, seed: int) -> Iterator[State]:
    rng = random.Random(seed)
    # One phase is drawn for the whole search, or the one with more clear moves would crowd out the other.
    phase = "auction" if game == Furnace.game else rng.choice(("buying", "selling"))
    player = furnace.player(furnace.ADVICE.learned) if game == Furnace.game else None
    for number in range(MOST_GAMES):
        views = [view for view, _ in decisions(game, f"puzzle/{seed}/{number}", player) if _suits(view, phase)]
        yield from rng.sample(views, min(len(views), 4))


def _suits(view: State, phase: str) -> bool:
    if isinstance(view, Furnace) and (len(view.discs(view.turn)) > _DISCS_LEFT or view.round == view.rounds):
        return False
    return view.phase == phase and view.turn == view.seats[0] and len(view.legal_moves()) >= FEWEST_MOVES
