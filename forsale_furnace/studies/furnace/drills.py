"""Positions in which one principle of the Furnace card decides the move, and the expert agrees."""

import random
from collections.abc import Generator, Iterator
from itertools import islice

from ...bots import seasoned
from ...coach.hints import hint
from ...coach.judging import EQUAL_LEAD, is_mistake, judge_of
from ...coach.readiness import wait_for_other_compile
from ...rules.errors import GameError
from ...rules.furnace.pieces import DISCS, PLAYER
from ...rules.furnace.state import Furnace
from ...rules.games import FURNACE
from ...rules.language import tr
from ...rules.move import Move
from ..puzzles import MOST_GAMES, Puzzle
from ..seeded_games import decisions

MOST_JUDGED = 500
_GLANCE = 0.05  # of the effort of a hint


def find(principle: str, seed: int) -> Generator[None, None, Puzzle]:
    """Return a puzzle with the card's move first, and second the mistake that it makes without the principle.

    It yields before each slow step. At most half of the moves are right, so a guess will not do.
    """
    wait_for_other_compile(FURNACE)
    for view, advised, dropped in islice(_decided(principle, seed), MOST_JUDGED):
        yield
        # A glance, with other dice, rules out most positions in a fraction of the time.
        leads = {verdict.move: verdict.margin for verdict in judge_of(FURNACE).judge(view, 1, _GLANCE)}
        if leads[advised] < max(max(leads.values()) - EQUAL_LEAD, leads[dropped] + EQUAL_LEAD):
            continue
        verdicts = hint(view)
        others = {verdict.move: verdict for verdict in verdicts}
        right, wrong = others.pop(advised), others.pop(dropped)
        is_clear = right.equal and is_mistake(verdicts[0], wrong) and is_mistake(right, wrong)
        if is_clear and 2 * sum(verdict.equal for verdict in verdicts) <= len(verdicts):
            return Puzzle(view, [right, wrong, *others.values()])
    raise GameError(tr("The coach found no clear position for this principle. Try another one."))


def _decided(principle: str, seed: int) -> Iterator[tuple[Furnace, Move, Move]]:
    """Yield positions of the card's own games in which its move depends on the principle, with both moves."""
    rng = random.Random(seed)
    for number in range(MOST_GAMES):
        # Capitalists would distract from the principle, and a fifth disc slows the coach.
        played = decisions(FURNACE, f"drill/{principle}/{seed}/{number}", seasoned.choose, capitalists="none")
        moves = [(view, move, seasoned.furnace.advise(view, without=principle).move) for view, move in played]
        decided = [each for each in moves if _is_a_test(*each)]
        # A round's first bid takes ten times as long to judge, so it serves only where there is nothing else.
        quick = [each for each in decided if each[0].awaits != "bid" or len(each[0].discs(PLAYER)) < len(DISCS)]
        yield from rng.sample(quick or decided, len(quick or decided))


def _is_a_test(view: Furnace, move: Move, other: Move) -> bool:
    """Return whether two moves make a drill. A bid needs another company to be wrong, and more choices than a coin."""
    if move.verb == "bid":
        return move.numbers[1] != other.numbers[1] and len(view.legal_moves()) > 2
    return move != other
