"""What hints and reviews share: each game's judge, and when two of its verdicts can be told apart."""

import math
from importlib import import_module
from itertools import accumulate
from typing import cast

from ..bots import bot
from ..rules.arguments import number_or_text_seed
from ..rules.errors import GameError
from ..rules.forsale.state import ForSale
from ..rules.furnace.state import Furnace
from ..rules.games import BASE, DUEL, FURNACE, SOLO, ByGame
from ..rules.language import tr
from ..rules.state import CHANCE, State
from ..rules.wording import sentences
from ..storage.new_game import new_game
from ..storage.records import Game, record_of
from .readiness import wait_for_other_compile
from .verdict import CONTENDING, HINT, Judge, Verdict, by_lead, is_ranked_by_lead

JUDGES = ByGame("judge", {SOLO: ".forsale", DUEL: ".forsale", BASE: ".forsale", FURNACE: ".furnace.judge"})

EQUAL_WITHIN = 2.0  # standard errors
SURE_BEYOND = 3.0  # stricter, since a review makes many comparisons and some would stray by chance
RESOLUTION = 0.002  # the judges' own models are no finer than this
MISTAKE = 0.02  # the least loss of win chance that is called a mistake
# The same for the lead, in money.
LEAD_RESOLUTION, EQUAL_LEAD, MISTAKEN_LEAD, NEVER_EQUAL = 0.25, 1.5, 3.0, 5.0
SERIOUS, SERIOUS_LEAD = 0.08, 5.0  # what a mistake must cost before the tutor speaks


def judge_of(game: str) -> Judge:
    """Return the game's judge. Its module loads only now, since it brings its kernels."""
    return cast(Judge, import_module(JUDGES[game], __package__))


def warm(game: str) -> None:
    """Compile the kernels and build the lookups of a game's judge and expert, by giving both each kind of decision."""
    state, kinds_seen = new_game(game), set()
    while seat := state.to_move:
        if seat == CHANCE:
            state = state.play(state.seeded_chance(0))
        elif state.awaits in kinds_seen:
            state = state.play(state.legal_moves()[0])
        else:
            kinds_seen.add(state.awaits)
            judge_of(game).judge(state.view(seat), 0, effort=0.01)
            state = state.play(bot("expert", 0).choose(state))


def coachable(game: Game) -> State:
    """Return the state of a game or a record, or raise a `GameError` if the coach cannot judge it."""
    state = record_of(game).state
    if state.produces_at_table:
        raise GameError(tr("The coach cannot judge a game whose production was played on the table and not entered."))
    return state


def caution(state: State) -> str:
    """Return a sentence on why the coach gives no chances to win here, or else an empty text."""
    if not isinstance(state, Furnace):
        return ""
    from .furnace import limits  # For Sale loads none of Furnace's kernels

    return limits.caution(state)


def with_caution(why: str, state: State) -> str:
    return sentences(why, caution(state))


def is_out_of_reach(view: State) -> bool:
    """Return whether the winner is already certain, whatever the moves and the luck. If unsure, return False."""
    if isinstance(view, Furnace):
        from .furnace.limits import limits

        return not math.isnan(limits(view).chance(math.nan))
    if not isinstance(view, ForSale) or view.phase != "selling":
        return False
    cheques, sales = sorted([*view.cheques, *view.unseen_cheques]), view.rounds - view.round + 1
    return abs(view.lead(view.turn)) > sum(cheques[-sales:]) - sum(cheques[:sales])


def ranked(state: State, seed: int | str) -> list[Verdict]:
    """Return the verdict on each legal move, best first. Hints, the tutor, reviews and puzzles all ask this.

    The lead counts too, so a move may have slightly more chance than the one before it. It is then shown with the same.
    """
    from ..kernels.rng import seed_key  # NumPy loads with the first judge

    key = seed_key(number_or_text_seed(seed))
    wait_for_other_compile(state.game)
    found = judge_of(state.game).judge(state.view(state.to_move), key, HINT)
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
    """Return the chance to win that a move gives away against the best, or 0 if that may be noise."""
    gap = best.win_chance - other.win_chance
    return gap if gap > standard_errors * other.noise + RESOLUTION else 0.0


def margin_loss(best: Verdict, other: Verdict) -> float:
    """Return the lead that a move gives away against the best, or 0 if that is slight or the move is in the mix."""
    gap = best.margin - other.margin
    return gap if gap > LEAD_RESOLUTION and not other.mix > 0 else 0.0


def is_equal(best: Verdict, other: Verdict) -> bool:
    if is_ranked_by_lead(best):
        return loss(best, other) <= CONTENDING and margin_loss(best, other) < EQUAL_LEAD
    return not loss(best, other) and margin_loss(best, other) < NEVER_EQUAL


def is_mistake(best: Verdict, other: Verdict) -> bool:
    return loss(best, other, SURE_BEYOND) >= MISTAKE or (
        is_ranked_by_lead(best) and margin_loss(best, other) >= MISTAKEN_LEAD
    )


def is_serious(best: Verdict, other: Verdict) -> bool:
    """Return whether move `other` loses so much against `best` that the tutor warns first."""
    costs_money = is_ranked_by_lead(best) and margin_loss(best, other) >= SERIOUS_LEAD
    return is_mistake(best, other) and (loss(best, other) >= SERIOUS or costs_money)
