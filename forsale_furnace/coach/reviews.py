"""A review of a game: each decision against the best."""

import hashlib
import json
import math
from collections.abc import Generator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ..analysis.progress import Progress, checked_progress, reporting
from ..art.furnace.faces import cards_named, face
from ..bots.seasoned import CARDS
from ..rules.games import FURNACE
from ..rules.language import LOCALE, current, tr, tr_in
from ..rules.move import Move
from ..rules.narration import move_in_words
from ..rules.state import CHANCE, State
from ..storage import cache
from ..storage.records import Game, write_record
from .judging import MISTAKE, coachable, is_equal, is_mistake, loss, margin_loss, ranked, with_caution
from .verdict import Verdict, is_ranked_by_lead

_FURNACE_PARTS = {"bid": "bidding", "upgrade": "upgrades", "use": "production", "convert": "production"}


class Decision(NamedTuple):
    """A row of `ff.review`."""

    seat: str
    move: str
    best: str
    loss: float
    ply: int
    phase: str
    round: int
    win_chance: float
    mistake: bool
    why: str
    luck: float
    margin_loss: float
    settled: bool
    part: str
    line: str = ""
    line_move: str = ""
    line_gain: float = 0.0
    move_in_words: str = ""
    best_in_words: str = ""
    faces: str = ""


def judged_moves(state: Game, seed: int | str = 0, progress: bool | Progress = False) -> list[Decision]:
    """Return a row for each move that a seat made."""
    positions, decisions = coachable(state).view().positions(), list[Decision]()
    moves = _seats_moves(positions)
    with reporting(checked_progress(progress), len(moves), tr("Reviewing"), tr_in("unit", "moves")) as report:
        for before, move in moves:
            report(len(decisions))
            decisions.append(_judged(before, move, seed))
        report(len(moves))
    return _completed(decisions, positions)


def _seats_moves(positions: Sequence[State]) -> list[tuple[State, Move]]:
    return [(before, after.history[-1].move) for before, after in pairwise(positions) if before.to_move != CHANCE]


def _completed(decisions: list[Decision], positions: Sequence[State]) -> list[Decision]:
    """Add what a move alone cannot tell: any caution about the game, and the luck that followed each move."""
    decisions[:1] = [first._replace(why=with_caution(first.why, positions[0])) for first in decisions[:1]]
    following = _results(positions[-1])
    for index, decision in reversed(list(enumerate(decisions))):
        decisions[index] = decision._replace(luck=following[decision.seat] - decision.win_chance + decision.loss)
        following[decision.seat] = decision.win_chance
    return decisions


def _judged(before: State, move: Move, seed: int | str) -> Decision:
    verdicts = ranked(before, seed)
    by_move = {verdict.move: verdict for verdict in verdicts}
    best, made = verdicts[0], by_move[move]
    decision = Decision(
        seat=before.turn,
        move=str(move),
        best=str(best.move),
        loss=math.nan if math.isnan(best.win_chance) else loss(best, made),
        ply=len(before.history),
        phase=before.phase,
        round=before.round,
        win_chance=best.win_chance,
        mistake=is_mistake(best, made),
        why=made.why,
        luck=math.nan,
        margin_loss=margin_loss(best, made),
        settled=best.settled,
        part=_FURNACE_PARTS[before.awaits] if before.game == FURNACE else before.phase,
        move_in_words=move_in_words(before, move),
        best_in_words=move_in_words(before, best.move),
    )
    said = [decision.move_in_words, decision.best_in_words, decision.why]
    if before.game in CARDS and not is_equal(best, made):
        advised, line = CARDS[before.game].advise(before.view(before.turn))
        if _is_much_better(best, made, by_move[advised]):
            gain = margin_loss(by_move[advised], made)
            decision = decision._replace(line=line.key, line_move=str(advised), line_gain=gain)
            said.append(move_in_words(before, advised))
    return decision._replace(faces="\n".join(map(face, cards_named(before, *said))))


_recalled = lru_cache(maxsize=128)(_judged)  # so that a game that has grown is not judged anew


def _is_much_better(best: Verdict, made: Verdict, other: Verdict) -> bool:
    """Return whether the `other` move gives away less than half as much as the one that was made."""
    if is_ranked_by_lead(best) and max(loss(best, made), loss(best, other)) < MISTAKE:
        return 2 * margin_loss(best, other) < margin_loss(best, made)
    return 2 * loss(best, other) < loss(best, made)


def _results(end: State) -> dict[str, float]:
    """Return each seat's share of the win, or NaN while the game goes on."""
    return {seat: (seat in end.winners) / len(end.winners) if end.winners else math.nan for seat in end.seats}


def remembered_review(state: State, progress: Progress) -> Generator[None, None, list[Decision]]:
    """Return a game's review from the cache, or else make it and keep it. That is slow, so it yields at each move."""
    name = f"reviews/{hashlib.sha256(write_record(state).encode()).hexdigest()[:32]}-{current()}.json"
    words = b"".join(path.read_bytes() for path in (LOCALE / current()).rglob("*.mo"))  # a translation may be mended
    recipe = cache.source_digest("rules", "kernels", "bots", "art", "coach") + hashlib.sha256(words).hexdigest()
    if (rows := cache.read(name, recipe)) is None:
        positions, decisions = coachable(state).view().positions(), list[Decision]()
        for before, move in (moves := _seats_moves(positions)):
            progress(len(decisions), len(moves))
            yield
            decisions.append(_recalled(before, move, 0))
        cache.write(name, recipe, rows := json.dumps(_completed(decisions, positions)).encode())
    return [Decision(*row) for row in json.loads(rows)]
