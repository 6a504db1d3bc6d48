"""The Furnace expert: it searches the rest of the round, and values the round's end with a fitted model.

The search is in `kernels/furnace/search/`. This module carries a position to it, and its answer back as moves.
"""

import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...kernels.furnace.discs import bid_move, disc_bit
from ...kernels.furnace.firms import automa_produces
from ...kernels.furnace.layout import EFFECT, FIRM, Struct, amounts, blank, effect_row, packed_game, packed_rules
from ...kernels.furnace.search.plan import AGAIN, FIRST, JOB, add_step, load
from ...kernels.furnace.search.thinking import BidSearch, best_plan
from ...kernels.furnace.search.value import FUTURES, automa_worth, price_job, values_for, win_chance
from ...rules.event import GOODS
from ...rules.furnace import resolution
from ...rules.furnace.cards import Effect
from ...rules.furnace.pieces import PLAYER
from ...rules.furnace.state import Furnace
from ...rules.move import Move

ROLLOUTS = 2_000_000  # at most, for a bid
PLAN_TRIES = (6000, 1200, 300, 120, 60)  # for each outcome of an auction, by the discs in hand
RESTARTS, TRIES = 10, 60  # for a production that is really played; the tries are for each card and conversion left


class Production(NamedTuple):
    """The best moves found for the rest of a round after its auction, with the chance to win and the lead."""

    win_chance: float
    lead: float
    moves: Iterator[tuple[Move, Furnace]]  # each with the state after it; they are worked out as they are asked for


def choose(view: Furnace, rng: random.Random) -> Move:
    legal, key = view.legal_moves(), rng.getrandbits(62)
    if view.awaits == "bid":
        return best_bid(view, key)[0]
    return legal[0] if len(legal) == 1 else next(production(view, key, RESTARTS).moves)[0]


def best_bid(view: Furnace, key: int) -> tuple[Move, float]:
    """Return the best bid and the chance to win after it."""
    ratings = thinker(view, key).rate(legal_bids(view), ROLLOUTS)
    return bid_move(ratings.bids[0]), float(ratings.chances[0])


def thinker(view: Furnace, key: int, effort: float = 1) -> BidSearch:
    tries = round(effort * PLAN_TRIES[len(view.discs(PLAYER)) - 1])
    return BidSearch(packed_rules(view.options), values_for(view.options), packed_game(view), key, tries)


def legal_bids(view: Furnace) -> int:
    """Return the player's legal bids as a set of bits."""
    return sum(disc_bit(*move.numbers) for move in view.legal_moves())


def production(view: Furnace, key: int, restarts: int = RESTARTS) -> Production:
    """Search for the player's best moves to the round's end. `view` is any position between two auctions."""
    is_over = view.awaits == "row"
    game = packed_game(_with_row_resolved(view))
    game["player"]["stock"] = amounts(view.player.stock, GOODS)
    if is_over:
        game["round"], game["used"] = game["round"] - 1, (1 << len(view.player.cards)) - 1
    rules, values, job = packed_rules(view.options), values_for(view.options)[game["round"]], blank(JOB)
    load(job, rules, game["player"], int(game["used"]), not (view.has_rerun or is_over))
    price_job(job, rules, values, game, game["player"])
    for effect in _effects_due(view):
        add_step(job, FIRST, np.array([effect_row(effect)], EFFECT)[0], effect.limit)
    job["upgrading"] = view.running == view.player.cards[0]
    size = int(job["owned"] + job["choice_count"]) - int(game["used"]).bit_count() + 2
    plan = best_plan(job, game["player"], key, restarts, TRIES * size)
    if not is_over:
        automa_produces(rules, game["automa"])
    lead = plan["value"] - automa_worth(rules, values, game["round"], game["automa"], blank(FIRM), np.empty(FUTURES))
    return Production(
        win_chance(values, lead), float(lead), _follow(view, plan, plan["order"][: job["length"]].tolist())
    )


def _with_row_resolved(view: Furnace) -> Furnace:
    """Return the position once the row is resolved. Only the player's stock depends on the conversions made."""
    while view.phase == "resolution":
        view = view.play(Move("convert", (0,)))
    return view


def _effects_due(view: Furnace) -> list[Effect]:
    """Return the effects that come before the next card: the rest of the compensation, or of the card in use."""
    if not view.offer:
        return []
    return [view.offer.effect, *(view.pending if view.phase == "production" else resolution.compensation_due(view))]


def _follow(start: Furnace, plan: Struct, order: list[int]) -> Iterator[tuple[Move, Furnace]]:
    """Play a plan on the readable rules to the end of the round, and yield each move with the state after it."""
    view, line, length = start, FIRST, len(_effects_due(start))  # the effects in hand: their caps, and how many
    ranking = plan["ranking"][: plan["upgrades"]].tolist()
    while view.to_move == PLAYER and view.phase != "auction":
        cards, move = view.player.cards, Move("done")
        if view.offer:
            cap = int(plan["caps"][line, length - len(_effects_due(view))])
            move = Move("convert", (min(cap, len(view.legal_moves()) - 1),))
        elif view.awaits == "upgrade":
            move = Move("upgrade", names=(cards[ranking.pop(0)],)) if ranking else move
        else:
            rerun = Move("rerun", names=(cards[plan["rerun"]],))
            if order and order[0] == AGAIN and view.why_not(rerun):
                del order[0]
            if order:
                line = order.pop(0)
                move = rerun if line == AGAIN else Move("use", names=(cards[line],))
                length = len(view.effects(PLAYER, *move.names))
        view = view.play(move)
        yield move, view
