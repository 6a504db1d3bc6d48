"""The judge of For Sale for two."""

import numpy as np

from ...bots.expert import forsale as expert
from ...kernels.forsale.search.duel import I_PAY, MARGIN, NOISE, OUTBID, STAKE, THEY_PAY, WIN
from ...kernels.rng import seed_key
from ...rules.forsale.duel import Duel
from ...rules.wording import counted
from ...storage import edition
from ..verdict import HINT, Verdict
from .sales import judge_sale, rehearse

ROLLOUTS = edition.current.duel_rollouts
_SCARCE = 1.5  # a coin's worth, from which a price no longer speaks for itself


def judge(view: Duel, seed: int, effort: float = HINT) -> list[Verdict]:
    if view.phase == "selling":
        return judge_sale(view, expert.weigh_duel_sale(view))
    weighed, best = expert.weigh_bids(view, max(2, int(ROLLOUTS * effort)), seed_key(seed))
    verdicts, worth = [], _coin_worth(view)
    scarce = f" Coins are scarce: one kept for later auctions is worth about {worth:.1f}." * (worth >= _SCARCE)
    for move in sorted(view.legal_moves(), key=lambda move: sum(move.numbers) != best):
        row = weighed[sum(move.numbers)].tolist()
        verdicts.append(Verdict(move, row[WIN], row[MARGIN], row[NOISE], _why(view, sum(move.numbers), row) + scarce))
    return verdicts


def _coin_worth(view: Duel) -> float:
    """To the lead, of the next coin that the seat would spend, whoever opens the next auction."""
    plan, (mine, theirs) = expert.duel_plans(view)[view.rounds - view.round], (h.coins for h in expert.sides(view))
    return float(np.diff((plan - plan.T)[mine - 1 : mine + 1, theirs])[0] / 2) if mine else 0.0


def _why(view: Duel, bid: int, row: list[float]) -> str:
    low, high = view.properties
    mine, theirs = (counted(int(row[paid]), "coin", "coins") if row[paid] else "nothing" for paid in (I_PAY, THEY_PAY))
    stake = f"Holding {high} and not {low} swings the lead by about {row[STAKE]:.1f}"
    if not bid:
        return f"{stake}; passing costs you {mine}, and your rival gets it for {theirs}."
    if row[OUTBID] and row[I_PAY] == bid - view.refund(bid):
        return f"{stake}; your rival should outbid this and pay {theirs} for it, and passing then costs you {mine}."
    if row[OUTBID]:
        return (
            f"{stake}; your rival should outbid this, and you should raise again before you pass, "
            f"so you end up paying {mine} while they pay {theirs} for it."
        )
    if row[I_PAY] == bid:
        return f"{stake}; your rival should pass, paying {theirs}, so you get it for {mine}."
    return (
        f"{stake}; your rival should outbid this, and you should raise again until they pass, "
        f"so you end up paying {mine} for it while they pay {theirs}."
    )


def warm() -> None:
    rehearse(Duel.game, judge)
