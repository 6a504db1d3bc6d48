"""The judge of For Sale for two."""

from ...bots.expert import forsale as expert
from ...kernels.forsale.search.duel import I_PAY, MARGIN, NOISE, OUTBID, STAKE, THEY_PAY, WIN
from ...kernels.rng import seed_key
from ...rules.forsale.duel import Duel
from ...rules.wording import counted
from ..verdict import HINT, Verdict
from .sales import judge_sale, rehearse

ROLLOUTS = 8000


def judge(view: Duel, seed: int, effort: float = HINT) -> list[Verdict]:
    if view.phase == "selling":
        return judge_sale(view, expert.weigh_duel_sale(view))
    weighed, best = expert.weigh_bids(view, max(2, int(ROLLOUTS * effort)), seed_key(seed))
    verdicts = []
    for move in sorted(view.legal_moves(), key=lambda move: sum(move.numbers) != best):
        row = weighed[sum(move.numbers)].tolist()
        verdicts.append(Verdict(move, row[WIN], row[MARGIN], row[NOISE], _why(view, sum(move.numbers), row)))
    return verdicts


def _why(view: Duel, bid: int, row: list[float]) -> str:
    low, high = view.properties
    mine, theirs = (counted(int(row[paid]), "coin") if row[paid] else "nothing" for paid in (I_PAY, THEY_PAY))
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
