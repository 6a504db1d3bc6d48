"""Positions in which one principle of the Furnace card decides the move, and the expert agrees."""

import random
from collections.abc import Generator, Iterator
from itertools import islice

from ...bots import seasoned
from ...coach.hints import hint
from ...coach.judging import is_mistake
from ...rules.errors import GameError
from ...rules.furnace.state import Furnace
from ...rules.games import FURNACE
from ...rules.move import Move
from ..puzzles import MOST_GAMES, Puzzle
from ..seeded_games import decisions

MOST_JUDGED = 150


def find(principle: str, seed: int) -> Generator[None, None, Puzzle]:
    """Return a puzzle with the card's move first, and second the mistake that it makes without the principle.

    It yields before each slow step. At most half of the moves are right, so a guess will not do.
    """
    for view, advised, dropped in islice(_decided(principle, seed), MOST_JUDGED):
        yield
        verdicts = hint(view)
        others = {verdict.move: verdict for verdict in verdicts}
        right, wrong = others.pop(advised), others.pop(dropped)
        is_clear = right.equal and is_mistake(verdicts[0], wrong) and is_mistake(right, wrong)
        if is_clear and 2 * sum(verdict.equal for verdict in verdicts) <= len(verdicts):
            return Puzzle(view, [right, wrong, *others.values()])
    raise GameError("The coach found no clear position for this principle. Try another one.")


def _decided(principle: str, seed: int) -> Iterator[tuple[Furnace, Move, Move]]:
    """Yield positions of the card's own games in which its move depends on the principle, with both moves."""
    rng = random.Random(seed)
    for number in range(MOST_GAMES):
        played = list(decisions(FURNACE, f"drill/{principle}/{seed}/{number}", seasoned.choose))
        for view, advised in rng.sample(played, len(played)):
            if (dropped := seasoned.furnace.advise(view, without=principle).move) != advised:
                yield view, advised, dropped
