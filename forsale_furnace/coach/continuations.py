"""Show why: two moves played on many times with the same luck, and the pair of games that is typical of them."""

from collections.abc import Generator, Sequence
from statistics import fmean
from typing import NamedTuple

from ..analysis.progress import search_listener
from ..bots import bot
from ..rules.language import tr
from ..rules.move import Move
from ..rules.narration import move_in_words
from ..rules.state import State
from ..rules.wording import signed
from .judging import judge_of
from .verdict import Ending, Verdict

PAIRS = 40  # about a second's work
LEVEL = 0.5  # a gap of less money than this is none
_HERE = {
    1: tr("Here {best} comes out {gap:g} money better."),
    0: tr("Here the two come out about level."),
    -1: tr("Here {best} comes out {gap:g} money worse."),
}
_COUNTS = tr("It did better in {better} of {pairs} continuations and worse in {worse}: {mean} money on average.")
_TYPICAL = tr("Of those where it did better, this one is nearest that average.")
_DOUBTFUL = tr(
    "That does not bear the coach out, but they are few and count only money. This one is nearest the average."
)
_NO_LUCK = tr("No luck is left in this round, so there is only this one continuation.")


class Comparison(NamedTuple):
    """The coach's move and another, in that order, with one continuation of each."""

    view: State
    moves: tuple[Move, Move]
    endings: Sequence[Ending]
    gaps: Sequence[float]  # how much more lead the coach's move gave, in each pair that was played

    def in_words(self) -> list[str]:
        """Return a sentence on the pair that is shown, and then how typical it is."""
        gap, signs = _gap(self.endings), list(map(_sign, self.gaps))
        here = _HERE[_sign(gap)].format(best=move_in_words(self.view, self.moves[0]), gap=abs(gap))
        if len(signs) == 1:
            return [here, _NO_LUCK]
        counts = {"pairs": len(signs), "better": signs.count(1), "worse": signs.count(-1)}
        typical = _TYPICAL if _bear_out(self.gaps) else _DOUBTFUL
        return [here, _COUNTS.format(**counts, mean=signed(fmean(self.gaps))), typical]


def _gap(pair: Sequence[Ending]) -> float:
    return round(round(pair[0].lead, 1) - round(pair[1].lead, 1), 1)  # as the two leads are shown


def _sign(gap: float) -> int:
    return (gap >= LEVEL) - (gap <= -LEVEL)


def _bear_out(gaps: Sequence[float]) -> bool:
    return round(fmean(gaps), 1) > 0 and max(gaps) >= LEVEL


def most_tempting(view: State, others: Sequence[Verdict]) -> Move:
    """Return the move to set against the best: a worse one that a simple bot would make, or else the next best."""
    worse = [verdict.move for verdict in others if not verdict.equal] or [others[0].move]
    simple = (bot(name, 0).choose(view) for name in ("seasoned", "steady"))
    return next((move for move in simple if move in worse), worse[0])


def compare(view: State, best: Move, other: Move, seed: int = 0) -> Generator[None, None, Comparison]:
    """Play both moves on from the view of the seat to move, and return a typical pair. It yields after each pair."""
    play_on, report, pairs = judge_of(view.game).playing_on(view), search_listener.get(), []
    for number in range(PAIRS):
        # A board's seed is a number, so this luck is never that of the game on the board.
        pairs.append([play_on(move, f"continuation/{seed}/{number}") for move in (best, other)])
        later = (turn for ending in pairs[0] for turn in ending.state.history[len(view.history) :])
        if all(turn.seat == view.turn for turn in later) and len(view.deciders) == 1:
            break  # chance had no move
        report(len(pairs) / PAIRS)
        yield
    gaps = list(map(_gap, pairs))
    among = (pair for pair in pairs if _gap(pair) >= LEVEL or not _bear_out(gaps))
    return Comparison(view, (best, other), min(among, key=lambda pair: abs(_gap(pair) - fmean(gaps))), gaps)
