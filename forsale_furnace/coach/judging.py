"""What hints and reviews share: each game's judge, and when two of its verdicts can be told apart."""

import math
from importlib import import_module
from itertools import accumulate
from typing import Any, cast

from ..bots import has_expert
from ..rules.errors import GameError
from ..rules.forsale.state import ForSale
from ..rules.furnace.state import Furnace
from ..rules.games import BASE, DUEL, FURNACE, SOLO, ByGame
from ..rules.state import State
from ..storage.records import Game, record_of
from .furnace.limits import limits
from .readiness import let_others_finish
from .verdict import CONTENDING, HINT, Judge, Verdict, by_lead, goes_by_money

JUDGES = ByGame(
    "judge", {SOLO: ".forsale.solo", DUEL: ".forsale.duel", BASE: ".forsale.base", FURNACE: ".furnace.judge"}
)

EQUAL_WITHIN = 2.0  # standard errors
SURE_BEYOND = 3.0  # stricter, since a review makes many comparisons and some would stray by chance
RESOLUTION = 0.002  # the judges' own models are no finer than this
MISTAKE = 0.02  # the least loss of win chance that is called a mistake
# The same for the lead.
LEAD_RESOLUTION, EQUAL_LEAD, MISTAKEN_LEAD, NEVER_EQUAL = 0.25, 1.5, 3.0, 5.0
SERIOUS, SERIOUS_LEAD = 0.08, 5.0  # what a mistake must cost before the tutor speaks


def judge_of(game: str) -> Judge:
    """Loaded when its game asks, since each brings its own kernels."""
    return cast(Judge, import_module(JUDGES[game], __package__))


def warm(game: str) -> None:
    """Compile the kernels and build the lookups of its expert and its coach. `compiling.py` calls this by name."""
    judge_of(game).warm()


def coachable(game: Game) -> State:
    state = record_of(game).state
    if not has_expert(state.game):
        raise GameError(f"The coach needs the full kit to judge {state.title}.")
    if state.produces_at_table:
        raise GameError("The coach cannot judge a game whose production was played on the table and not entered.")
    return state


def caution(state: State) -> str:
    """A sentence on why there are no chances to win here, if so. Only Furnace has a model of one deck."""
    if not isinstance(state, Furnace):
        return ""
    from .furnace.limits import caution as furnace_caution  # For Sale loads none of Furnace's kernels

    return furnace_caution(state)


def cautioned(why: str, state: State) -> str:
    return f"{why} {caution(state)}".strip()


def is_out_of_reach(view: State) -> bool:
    """Whether no play and no luck could change whether the seat to move wins. It errs towards no."""
    if isinstance(view, Furnace):
        return not math.isnan(limits(view).chance(math.nan))
    if not isinstance(view, ForSale) or view.phase != "selling":
        return False
    cheques, sales = sorted([*view.cheques, *view.unseen_cheques]), view.rounds - view.round + 1
    rival = max(score for seat, score in view.scores.items() if seat != view.turn)
    return abs(view.scores[view.turn] - rival) > sum(cheques[-sales:]) - sum(cheques[:sales])


def ranked(state: State, seed: int | str) -> list[Verdict]:
    """The one verdict on each move, for hints, the tutor, reviews and puzzles alike, with the best first.

    The lead counts too, so a move may have a hair more chance than one before it; none is shown so.
    """
    from ..kernels.rng import seed_key  # NumPy loads with the first judge

    let_others_finish(state.game)
    found = judge_of(state.game).judge(state.view(state.to_move), seed_key(seed), HINT)
    chances = [v.win_chance for v in found]
    leaders = by_lead(chances, [v.margin for v in found])
    first = [found[place] for place in leaders or [0]]
    if math.isnan(chances[0]):
        return first
    others = (v for v in found if v not in first)
    order = [*first, *sorted(others, key=lambda v: (-v.win_chance, 0.0 if math.isnan(v.mix) else -v.mix, -v.margin))]
    shown = accumulate((min(1.0, max(0.0, v.win_chance)) for v in order), min)
    return [v._replace(win_chance=chance, settled=bool(leaders)) for v, chance in zip(order, shown, strict=True)]


def loss(best: Verdict, other: Verdict, standard_errors: float = EQUAL_WITHIN) -> float:
    gap = best.win_chance - other.win_chance
    return gap if gap > standard_errors * other.noise + RESOLUTION else 0.0


def margin_loss(best: Verdict, other: Verdict) -> float:
    gap = best.margin - other.margin
    return gap if gap > LEAD_RESOLUTION and not other.mix > 0 else 0.0


def is_equal(best: Verdict, other: Verdict) -> bool:
    if goes_by_money(best):
        return loss(best, other) <= CONTENDING and margin_loss(best, other) < EQUAL_LEAD
    return not loss(best, other) and margin_loss(best, other) < NEVER_EQUAL


def is_mistake(best: Verdict, other: Verdict) -> bool:
    return loss(best, other, SURE_BEYOND) >= MISTAKE or (
        goes_by_money(best) and margin_loss(best, other) >= MISTAKEN_LEAD
    )


def is_serious(best: Any, other: Any) -> bool:
    """Whether the tutor asks before a move, from two rows of a hint. A review calls each such move a mistake."""
    costs_money = goes_by_money(best) and margin_loss(best, other) >= SERIOUS_LEAD
    return is_mistake(best, other) and (loss(best, other) >= SERIOUS or costs_money)
