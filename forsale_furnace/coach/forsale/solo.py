"""The judge of For Sale solo."""

from __future__ import annotations

from ...bots.expert import forsale as expert
from ...kernels.forsale.search.solo import COINS_LEFT, FROM_SALES, MARGIN, NOISE, WIN
from ...kernels.rng import seed_key
from ...rules.forsale.solo import CHOICES, DUMMY, Solo
from ...rules.move import Move
from ...rules.narration import move_in_words
from ...rules.wording import counted, listed
from ...storage import edition
from ..verdict import HINT, Verdict, best_first
from .sales import compared_with, judge_sale, rehearse, risk, trade_off

ROLLOUTS = edition.current.solo_rollouts


def judge(view: Solo, seed: int, effort: float = HINT) -> list[Verdict]:
    if view.phase == "selling":
        return judge_sale(view, expert.weigh_solo_sale(view))
    weighed, best = expert.weigh_purchase(view, max(2, int(ROLLOUTS * effort)), seed_key(seed))
    order = sorted(range(len(weighed)), key=lambda choice: (choice != best, -weighed[choice, WIN]))
    order = best_first(order, weighed[:, WIN].tolist(), weighed[:, MARGIN].tolist())
    moves = [Move(choice) for choice in CHOICES]

    def why(choice: int) -> str:
        after, price = view.play(moves[choice]), view.price(moves[choice].verb)
        (dummys,) = set(after.holding(DUMMY).hand) - set(view.holding(DUMMY).hand)
        shift = "lifts the bid to" if after.bid > view.bid else "drops the bid to" if after.bid < view.bid else ""
        results = [f"costs {counted(price, 'coin', 'coins') if price else 'nothing'}", f"leaves the dummy the {dummys}"]
        facts = f"It {listed(results + [f'{shift} {after.bid}'] * bool(shift and view.round < view.rounds))}"
        if len(order) == 1:
            return f"{facts}; you cannot pay for another card."
        other = compared_with(choice, order)
        change = weighed[choice] - weighed[other]
        terms = trade_off(change[FROM_SALES], "from the sales", change[COINS_LEFT], "in coins kept")
        return f"{facts}; against {move_in_words(view, moves[other])}, {terms}{risk(change, WIN, MARGIN)}."

    rows = weighed.tolist()
    return [Verdict(moves[at], rows[at][WIN], rows[at][MARGIN], rows[at][NOISE], why(at)) for at in order]


def warm() -> None:
    rehearse(Solo.game, judge)
