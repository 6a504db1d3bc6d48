"""What the For Sale judges share: the verdicts on a sale between two, and the wording of a trade-off."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from ...bots import bot
from ...bots.expert.forsale import sides
from ...kernels.forsale.search.arrays import Floats
from ...kernels.forsale.search.selling import MARGIN, MIX, TAKES_BEST, TAKES_WORST, WIN
from ...rules.forsale.state import ForSale
from ...rules.state import CHANCE
from ...rules.wording import capital, listed
from ...storage.new_game import new_game
from ..verdict import Verdict, best_first, is_settled

_CLOSE = 2  # cheques this near are not worth a fight
_RARE = 0.005  # a share of a mix that would show as 0%


def judge_sale(view: ForSale, weighed: Floats) -> list[Verdict]:
    moves, theirs = view.legal_moves(), sides(view)[1].hand
    gap, span = view.cheques[-1] - view.cheques[-2], view.cheques[-1] - view.cheques[0]
    now = gap * (2 * weighed[:, TAKES_BEST] - 1) - (span - gap) * weighed[:, TAKES_WORST]
    later = weighed[:, MARGIN] - now
    order = sorted(range(len(moves)), key=lambda card: (-weighed[card, MIX], -weighed[card, WIN].round(6), card))
    value = float(weighed[:, MIX] @ weighed[:, WIN])
    chances = [value if row[MIX] > 0 else float(row[WIN]) for row in weighed]
    order = best_first(order, chances, weighed[:, MARGIN].tolist())
    # A mix guards the last points of the chance to win. In a settled game the coach goes by the lead instead.
    is_mixed = weighed[:, MIX].max() < 1 - _RARE and not is_settled(max(chances))

    def why(card: int) -> str:
        odds = _odds(view.cheques, weighed[card, TAKES_BEST], weighed[card, TAKES_WORST])
        if len(moves) == 1:
            return f"This is your last card, and {odds}."
        if is_mixed and weighed[card, MIX] >= _RARE:
            return (
                f"Play it {weighed[card, MIX]:.0%} of the time, so that your rival cannot foresee your card; "
                f"if they mix as the expert would, {odds}."
            )
        if gap and len(view.deciders) > 1 and theirs[0] < moves[card].numbers[0] < theirs[-1]:
            odds = f"if your rival plays as the expert would, {odds}"  # another of their cards would change it
        other = compared_with(card, order)
        terms = trade_off(now[card] - now[other], "now", later[card] - later[other], "from the later sales")
        beside = f"against playing the {moves[other].numbers[0]}, {terms}"
        if card == order[0] == 0 and gap <= _CLOSE and not weighed[card, TAKES_BEST] > 0.5:
            apart = f"only {gap} apart" if gap else "equal"
            cheques = "best cheques" if len(view.cheques) > 2 else "cheques"
            return f"The {cheques} are {apart}, so spend your lowest card: {odds}; {beside}."
        return f"{capital(odds)}; {beside}{risk(weighed[card] - weighed[other], WIN, MARGIN)}."

    return [
        Verdict(
            moves[card],
            chances[card],
            float(weighed[card, MARGIN]),
            0.0,
            why(card),
            float(weighed[card, MIX]) if is_mixed else math.nan,
        )
        for card in order
    ]


def compared_with(move: int, order: list[int]) -> int:
    """Each move is set against the best, and the best against the runner-up."""
    return order[1] if move == order[0] else order[0]


def _odds(cheques: tuple[int, ...], of_best: float, of_worst: float) -> str:
    worst, second, best = cheques[0], cheques[-2], cheques[-1]
    shares = dict.fromkeys((best, second, worst), 0.0)
    for cheque, share in (best, of_best), (second, 1 - of_best - of_worst), (worst, of_worst):
        shares[cheque] += share
    likely = [f"the {cheque} ({share:.0%})" for cheque, share in shares.items() if share >= _RARE]
    return f"it takes {listed(likely, 'or') if len(likely) > 1 else f'the {max(shares, key=shares.__getitem__)}'}"


def trade_off(first: float, first_kind: str, second: float, second_kind: str) -> str:
    """As in "the lead gains 2.1 now but loses 3.4 from the later sales"."""
    changes = [(round(change, 1), kind) for change, kind in ((first, first_kind), (second, second_kind))]
    parts = [f"{'gains' if change > 0 else 'loses'} {abs(change):.1f} {kind}" for change, kind in changes if change]
    if len(parts) == 2 and first * second > 0:
        return f"your lead {parts[0]} and {parts[1].partition(' ')[2]}"
    return f"your lead {' but '.join(parts) or 'is the same'}"


def risk(difference: Any, win: int, margin: int) -> str:
    """Explains a move whose lead and chance to win point different ways."""
    if difference[win] > _RARE and difference[margin] < -0.05:
        return ", yet it wins more often"
    if difference[win] < -_RARE and difference[margin] > 0.05:
        return ", yet it wins less often"
    return ""


def rehearse(game: str, judge: Callable[[Any, int], object]) -> None:
    """Judge a purchase and a sale, and play each, which reaches every kernel and lookup of the game."""
    state, phases = new_game(game), {"buying", "selling"}
    while phases:
        if state.to_move == CHANCE:
            state = state.play(state.seeded_chance(0))
        elif state.phase in phases:
            phases.remove(state.phase)
            judge(state.view(state.to_move), 0)
            state = state.play(bot("expert", 0).choose(state))
        else:
            state = state.play(state.legal_moves()[0])
