"""The judge of Furnace solo: the expert's own search, run on every move instead of only the promising ones."""

import math
from collections.abc import Callable

import numpy as np

from ...analysis.progress import search_listener
from ...bots.expert import furnace as expert
from ...kernels.furnace.discs import bid_move
from ...kernels.furnace.layout import packed_game
from ...kernels.furnace.search.auction import LEAD_WEIGHT
from ...kernels.furnace.search.value import values_for
from ...kernels.rng import branch, seed_key
from ...rules.furnace.pieces import AUTOMA, PLAYER, ROUNDS
from ...rules.furnace.state import Furnace
from ...rules.move import Move
from ...rules.state import CHANCE, DRAW
from ..verdict import HINT, Ending, Verdict, best_first
from .limits import Limits, has_chances, limits
from .reasons import RoundPlan, for_bids, for_production
from .stakes import stakes

_ROLLOUTS = 8 * expert.ROLLOUTS  # at full effort
_RESTARTS = 4 * expert.RESTARTS
_QUICK_ROLLOUTS = expert.ROLLOUTS // 20  # for a later bid of a continuation
# How far the gap between two moves may be off, in money, because the later rounds are valued by a model.
_MODEL_ERROR = 0.25


def judge(view: Furnace, seed: int, effort: float = HINT) -> list[Verdict]:
    """Return a verdict on each legal move, best first."""
    return (_judge_bids if view.awaits == "bid" else _judge_production)(view, limits(view), seed, effort)


def best_production(view: Furnace, seed: int | str) -> list[Move]:
    """Return the player's best moves from here to the end of the round."""
    return [move for move, _ in expert.production(view, seed_key(seed), _RESTARTS).moves]


def playing_on(view: Furnace) -> Callable[[Move, str], Ending]:
    """Return a function that makes a move, and has the expert play on to the end of the round."""
    allowed = limits(view)
    thinker = expert.thinker(view, 0) if view.awaits == "bid" else None  # one for all, so each outcome is valued once

    def play_on(move: Move, luck: str) -> Ending:
        state = view
        while thinker and (after := state.play(move)).awaits in ("roll", "draw", "bid"):
            state = after
            if state.to_move == CHANCE:
                move = state.seeded_chance(luck)
            else:
                thinker.search["game"] = packed_game(state)
                move = bid_move(thinker.rate(expert.legal_bids(state), _QUICK_ROLLOUTS).bids[0])
        plan = _plan_after(state, move, 0, expert.RESTARTS if thinker else _RESTARTS)
        return Ending(plan.end, allowed.lead(plan.lead))

    return play_on


def _chance(view: Furnace, allowed: Limits, estimate: float) -> float:
    """Return the chance to win to show: 0 or 1 if the result is certain, else `estimate`, or NaN if not trusted."""
    return allowed.chance(estimate if has_chances(view) else math.nan)


def _model_noise(view: Furnace, chance: float) -> float:
    """Return the model's error as a chance to win. It is 0 in the last round, which needs no model."""
    values = values_for(view.options)[view.round - 1]
    return float(_MODEL_ERROR * values["unit"] * values["slope"] * chance * (1 - chance))


def _judge_bids(view: Furnace, allowed: Limits, seed: int, effort: float) -> list[Verdict]:
    # Two searches that share neither dice nor plans: their mean is the verdict, and their gap shows the noise.
    thinker, other = (expert.thinker(view, branch(seed, run), 4 * effort) for run in range(2))
    report = search_listener.get()
    found = thinker.rate(expert.legal_bids(view), effort * _ROLLOUTS, False, lambda share: report(share / 2))
    other.search["width"] = thinker.search["width"]
    first = np.column_stack([found.chances, found.leads])
    second = other.rate_again(found.bids, lambda share: report(0.5 + share / 2))
    sampling = float(np.std(first[:, 0] - second[:, 0])) / 2**0.5
    ratings = (first + second) / 2
    shown = np.array([(_chance(view, allowed, chance), allowed.lead(lead)) for chance, lead in ratings])
    order = best_first(thinker.ranking(ratings).tolist(), *shown.T.tolist())
    bids, (chances, leads) = [found.bids[index] for index in order], shown[order].T
    moves = [bid_move(bid) for bid in bids]
    ahead, most = stakes(thinker, bids), np.array([[allowed.player.money], [allowed.automa.money]])
    whys = for_bids(view, moves, leads.tolist(), ahead._replace(worth=ahead.worth.clip(-most, most)))
    noise = float(np.hypot(sampling, _model_noise(view, chances[0])))
    return [
        Verdict(move, float(chance), float(lead), noise if index else 0.0, why)
        for index, (move, chance, lead, why) in enumerate(zip(moves, chances, leads, whys, strict=True))
    ]


def _judge_production(view: Furnace, allowed: Limits, seed: int, effort: float) -> list[Verdict]:
    restarts = max(expert.RESTARTS, round(effort * _RESTARTS))
    plans = [_plan_after(view, move, branch(seed, 0), restarts) for move in view.legal_moves()]
    unit = values_for(view.options)[0]["unit"]
    plans.sort(key=lambda plan: -round(plan.win_chance + plan.lead * LEAD_WEIGHT / unit, 9))
    plans = [
        plan._replace(win_chance=_chance(view, allowed, plan.win_chance), lead=allowed.lead(plan.lead))
        for plan in plans
    ]
    order = best_first(range(len(plans)), [plan.win_chance for plan in plans], [plan.lead for plan in plans])
    best, noise = plans[order[0]], _model_noise(view, plans[order[0]].win_chance)
    return [
        Verdict(plan.move, plan.win_chance, plan.lead, 0.0 if plan is best else noise, for_production(view, plan, best))
        for plan in (plans[index] for index in order)
    ]


def _plan_after(view: Furnace, move: Move, seed: int, restarts: int) -> RoundPlan:
    end = view.play(move)
    if end.winner is None:
        chance, lead, moves = expert.production(end, seed, restarts)
        end = [end, *(after for _, after in moves)][-1]
    if view.round == ROUNDS:
        chance, lead = {PLAYER: 1.0, DRAW: 0.5}.get(str(end.winner), 0.0), end.scores[PLAYER] - end.scores[AUTOMA]
    return RoundPlan(move, chance, float(lead), end)
