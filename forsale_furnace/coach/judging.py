"""What hints and reviews share: each game's judge, and when two of its verdicts can be told apart."""

import math
from importlib import import_module
from itertools import accumulate
from typing import cast

from ..bots import has_expert
from ..rules.errors import GameError
from ..rules.furnace.state import Furnace
from ..rules.games import BASE, DUEL, FURNACE, SOLO, ByGame
from ..rules.state import State
from ..storage.edition import IN_BROWSER
from ..storage.records import Game, record_of
from .furnace import likeness
from .verdict import CONTENDING, Judge, Verdict, by_lead

JUDGES = ByGame(
    "judge", {SOLO: ".forsale.solo", DUEL: ".forsale.duel", BASE: ".forsale.base", FURNACE: ".furnace.judge"}
)

EQUAL_WITHIN = 2.0  # standard errors
SURE_BEYOND = 3.0  # stricter, since a review makes many comparisons and some would stray by chance
RESOLUTION = 0.002  # the judges' own models are no finer than this
MISTAKE = 0.02  # the least loss of win chance that is called a mistake
# The same for the lead.
LEAD_RESOLUTION, EQUAL_LEAD, MISTAKEN_LEAD, NEVER_EQUAL = 0.25, 1.5, 3.0, 5.0


def judge_of(game: str) -> Judge:
    """Loaded when its game asks, since each brings its own kernels."""
    return cast(Judge, import_module(JUDGES[game], __package__))


def warm(game: str) -> None:
    """Compile the kernels and build the lookups of its expert and its coach. `warming` calls this by name."""
    judge_of(game).warm()


def coachable(game: Game) -> State:
    state = record_of(game).state
    if not has_expert(state.game):
        raise GameError(f"The coach needs the full kit to judge {state.title}.")
    if state.produces_at_table:
        raise GameError("The coach cannot judge a game whose production was played on the table and not entered.")
    return state


def caution(state: State) -> str:
    """A sentence, if there is a reason to trust the verdicts here less than usual. Only Furnace has a fitted model."""
    return likeness.caution(state) if isinstance(state, Furnace) else ""


def cautioned(why: str, state: State) -> str:
    return f"{why} {caution(state)}".strip()


def ranked(state: State, seed: int | str, effort: float) -> list[Verdict]:
    """Best first. The lead counts too, so a move may have a hair more chance than one before it; none is shown so."""
    from ..kernels.rng import seed_key  # NumPy loads with the first judge

    if not IN_BROWSER:
        from .warming.waiting import let_others_finish

        let_others_finish(state.game)
    found = judge_of(state.game).judge(state.view(state.to_move), seed_key(seed), effort)
    leaders = by_lead([v.win_chance for v in found], [v.margin for v in found])
    first = [found[place] for place in leaders or [0]]
    others = (v for v in found if v not in first)
    order = [*first, *sorted(others, key=lambda v: (-v.win_chance, 0.0 if math.isnan(v.mix) else -v.mix, -v.margin))]
    chances = accumulate((min(1.0, max(0.0, v.win_chance)) for v in order), min)
    return [v._replace(win_chance=chance, settled=bool(leaders)) for v, chance in zip(order, chances, strict=True)]


def loss(best: Verdict, other: Verdict, standard_errors: float = EQUAL_WITHIN) -> float:
    gap = best.win_chance - other.win_chance
    return gap if gap > standard_errors * other.noise + RESOLUTION else 0.0


def margin_loss(best: Verdict, other: Verdict) -> float:
    gap = best.margin - other.margin
    return gap if gap > LEAD_RESOLUTION else 0.0


def is_equal(best: Verdict, other: Verdict) -> bool:
    if best.settled:
        return loss(best, other) <= CONTENDING and margin_loss(best, other) < EQUAL_LEAD
    return not loss(best, other) and (other.mix > 0 or margin_loss(best, other) < NEVER_EQUAL)


def is_mistake(best: Verdict, other: Verdict) -> bool:
    return loss(best, other, SURE_BEYOND) >= MISTAKE or (best.settled and margin_loss(best, other) >= MISTAKEN_LEAD)
