"""The judge of For Sale: the expert's own searches with more rollouts, and a reason for each move."""

import math
import random
from collections.abc import Callable

import numpy as np

from ..bots.expert import forsale as expert
from ..kernels.forsale.search import duel, solo
from ..kernels.forsale.search.selling import MARGIN, MIX, TAKES_BEST, TAKES_WORST, WIN
from ..kernels.rng import seed_key
from ..rules.forsale.auction import Base
from ..rules.forsale.duel import Duel
from ..rules.forsale.solo import CHOICES, DUMMY, Solo
from ..rules.games import BASE, DUEL, SOLO
from ..rules.language import tr, tr_in, tr_n
from ..rules.move import Move
from ..rules.narration import move_in_words
from ..rules.state import CHANCE
from ..rules.wording import listed, sentences
from .verdict import HINT, Ending, Verdict, best_first, is_settled

ROLLOUTS = {SOLO: 8000, DUEL: 8000, BASE: 2000}
_QUICK_ROLLOUTS = 30
_SCARCE = 1.5  # a coin's worth, from which a price no longer speaks for itself
_CLOSE = 2  # cheques this near are not worth a fight
_RARE = 0.005  # a share that would show as 0%

_PURCHASES = {  # by which way the dummy's bid moves
    1: tr("It costs {price}, leaves the dummy the {card} and lifts the bid to {bid}."),
    0: tr("It costs {price} and leaves the dummy the {card}."),
    -1: tr("It costs {price}, leaves the dummy the {card} and drops the bid to {bid}."),
}
_SCARCITY = tr("Coins are scarce: one kept for later auctions is worth about {worth:.1f}.")
_STAKE = tr("Holding {high} and not {low} swings the lead by about {stake:.1f}.")
_PASSING = tr("Passing costs you {mine}, and your rival gets it for {theirs}.")
_OUTBID = tr("Your rival should outbid this and pay {theirs} for it. Passing then costs you {mine}.")
_RAISING_TO_PASS = tr(
    "Your rival should outbid this, and you should raise again before you pass. "
    "You end up paying {mine} while they pay {theirs} for it."
)
_WINNING = tr("Your rival should pass, paying {theirs}, so you get it for {mine}.")
_RAISING_TO_WIN = tr(
    "Your rival should outbid this, and you should raise again until they pass. "
    "You end up paying {mine} for it while they pay {theirs}."
)
_MIXING = tr(
    "Play it {share:.0%} of the time, so that your rival cannot foresee your card; "
    "if they mix as the expert would, it takes {cheques}."
)
_SPEND_LOWEST = {  # by whether there are more than two cheques, and whether the best two differ
    (True, True): tr("The best cheques are only {gap} apart, so spend your lowest card."),
    (True, False): tr("The best cheques are equal, so spend your lowest card."),
    (False, True): tr("The cheques are only {gap} apart, so spend your lowest card."),
    (False, False): tr("The cheques are equal, so spend your lowest card."),
}
_OUTCOMES = {
    "play": tr("It takes a cheque of {got:.1f} on average."),
    "pass": tr("Passing takes property {got:.0f} for {price}."),
    "bid": tr("It wins property {card} in {share:.0%} of trials and costs {paid:.1f} on average."),
}
_FORCED = {
    "play": tr("It takes a cheque of {got:.1f} on average, and is your only move."),
    "pass": tr("Passing takes property {got:.0f} for {price}, and is your only move."),
}
_AMOUNTS = {
    "sales": tr("{amount:.1f} from the sales"),
    "coins kept": tr("{amount:.1f} in coins kept"),
    "now": tr("{amount:.1f} now"),
    "later sales": tr("{amount:.1f} from the later sales"),
    "cheque": tr("{amount:.1f} in this cheque"),
    "coins now": tr("{amount:.1f} in coins now"),
    "elsewhere": tr("{amount:.1f} elsewhere"),
}
_TRADE_OFFS = {  # by the signs of the amounts
    "": tr("Against {move}, your lead is the same."),
    "+": tr("Against {move}, your lead gains {first}."),
    "-": tr("Against {move}, your lead loses {first}."),
    "++": tr("Against {move}, your lead gains {first} and {last}."),
    "--": tr("Against {move}, your lead loses {first} and {last}."),
    "+-": tr("Against {move}, your lead gains {first} but loses {last}."),
    "-+": tr("Against {move}, your lead loses {first} but gains {last}."),
}


def judge(view: Solo | Duel | Base, seed: int, effort: float = HINT) -> list[Verdict]:
    """Return a verdict on each legal move, best first."""
    rollouts, key = max(2, int(ROLLOUTS[view.game] * effort)), seed_key(seed)
    if isinstance(view, Base):
        return _judge_base(view, rollouts, key)
    if view.phase == "selling":
        return _judge_sale(view)
    if isinstance(view, Solo):
        return _judge_purchase(view, rollouts, key)
    return _judge_bids(view, rollouts, key)


def playing_on(view: Solo | Duel | Base) -> Callable[[Move, str], Ending]:
    """Return a function that makes a move, and has the expert play every seat to the end of the game."""
    start = view.positions()[-1]  # before any secret choice, which the expert makes anew

    def play_on(move: Move, luck: str) -> Ending:
        state = start
        while state.to_move:
            if len(state.history) == len(view.history):
                state = state.play(move)
            elif state.to_move == CHANCE:
                state = state.play(state.seeded_chance(luck))
            else:
                state = state.play(_quick_choice(state.view(state.turn), f"{luck}/{state.round}/{state.turn}"))
        scores = state.scores
        return Ending(state, scores.pop(view.turn) - max(scores.values()))

    return play_on


def _quick_choice(view: Solo | Duel | Base, luck: str) -> Move:
    """Return the expert's move. In the base game, where it is slow, it thinks less."""
    if not isinstance(view, Base):
        return expert.choose(view, random.Random(luck))
    moves = view.legal_moves()[: 1 + expert.BASE_RAISES if view.phase == "buying" else None]
    return moves[expert.roll_out_base(view, moves, _QUICK_ROLLOUTS, seed_key(luck)).best_move()]


def _judge_purchase(view: Solo, rollouts: int, key: int) -> list[Verdict]:
    weighed, best = expert.weigh_purchase(view, rollouts, key)
    wins, margins, noise = (weighed[:, column].tolist() for column in (solo.WIN, solo.MARGIN, solo.NOISE))
    order, moves = _order(best, wins, margins), [Move(choice) for choice in CHOICES]

    def why(choice: int) -> str:
        after, price = view.play(moves[choice]), view.price(moves[choice].verb)
        (dummys,) = set(after.holding(DUMMY).hand) - set(view.holding(DUMMY).hand)
        step = int(np.sign(after.bid - view.bid)) if view.round < view.rounds else 0
        outcome = _PURCHASES[step].format(price=_coins(price), card=dummys, bid=after.bid)
        if len(order) == 1:
            return sentences(outcome, tr("You cannot pay for another card."))
        other = _compared_with(choice, order)
        change = weighed[choice] - weighed[other]
        changes = {"sales": change[solo.FROM_SALES], "coins kept": change[solo.COINS_LEFT]}
        beside = _trade_off(move_in_words(view, moves[other]), changes)
        return sentences(outcome, beside, _risk(change[solo.WIN], change[solo.MARGIN]))

    return [Verdict(moves[at], wins[at], margins[at], noise[at], why(at)) for at in order]


def _judge_bids(view: Duel, rollouts: int, key: int) -> list[Verdict]:
    weighed, best = expert.weigh_bids(view, rollouts, key)
    verdicts, worth = [], _coin_worth(view)
    scarce = _SCARCITY.format(worth=worth) if worth >= _SCARCE else ""
    for move in sorted(view.legal_moves(), key=lambda move: sum(move.numbers) != best):
        row = weighed[sum(move.numbers)].tolist()
        why = sentences(_why_bid(view, sum(move.numbers), row), scarce)
        verdicts.append(Verdict(move, row[duel.WIN], row[duel.MARGIN], row[duel.NOISE], why))
    return verdicts


def _coin_worth(view: Duel) -> float:
    """Return what the seat's last coin adds to its lead if it is kept, whoever opens the next auction."""
    plan = expert.coin_plan(view)[view.rounds - view.round]
    mine, theirs = (held.coins for held in expert.holdings(view))
    lead = (plan - plan.T) / 2
    return float(lead[mine, theirs] - lead[mine - 1, theirs]) if mine else 0.0


def _why_bid(view: Duel, bid: int, row: list[float]) -> str:
    low, high = view.properties
    if not bid:
        course = _PASSING
    elif row[duel.OUTBID]:
        course = _OUTBID if row[duel.I_PAY] == bid - view.refund(bid) else _RAISING_TO_PASS
    else:
        course = _WINNING if row[duel.I_PAY] == bid else _RAISING_TO_WIN
    stake = _STAKE.format(high=high, low=low, stake=row[duel.STAKE])
    return sentences(stake, course.format(mine=_coins(row[duel.I_PAY]), theirs=_coins(row[duel.THEY_PAY])))


def _judge_sale(view: Solo | Duel) -> list[Verdict]:
    weighed, moves, theirs = expert.weigh_sale(view), view.legal_moves(), expert.holdings(view)[1].hand
    wins, margins, mix, takes_best, takes_worst = weighed.T[[WIN, MARGIN, MIX, TAKES_BEST, TAKES_WORST]]
    gap, span = view.cheques[-1] - view.cheques[-2], view.cheques[-1] - view.cheques[0]
    now = gap * (2 * takes_best - 1) - (span - gap) * takes_worst
    later = margins - now
    value = float(weighed[:, MIX] @ weighed[:, WIN])
    chances = np.where(mix > 0, value, wins).tolist()
    order = sorted(range(len(moves)), key=lambda card: (-mix[card], -wins[card].round(6), card))
    order = best_first(order, chances, margins.tolist())
    # A mix guards the last points of the chance to win. In a settled game the coach goes by the lead instead.
    is_mixed = mix.max() < 1 - _RARE and not is_settled(max(chances))

    def why(card: int) -> str:
        cheques = _likely_cheques(view.cheques, takes_best[card], takes_worst[card])
        if len(moves) == 1:
            return tr("This is your last card, and it takes {cheques}.", cheques=cheques)
        if is_mixed and mix[card] >= _RARE:
            return _MIXING.format(share=mix[card], cheques=cheques)
        outcome = tr("It takes {cheques}.", cheques=cheques)
        if gap and len(view.deciders) > 1 and theirs[0] < moves[card].numbers[0] < theirs[-1]:  # their card decides
            outcome = tr("If your rival plays as the expert would, it takes {cheques}.", cheques=cheques)
        other = _compared_with(card, order)
        changes = {"now": now[card] - now[other], "later sales": later[card] - later[other]}
        beside = _trade_off(move_in_words(view, moves[other]), changes)
        if card == order[0] == 0 and gap <= _CLOSE and takes_best[card] <= 0.5:
            return sentences(_SPEND_LOWEST[len(view.cheques) > 2, gap > 0].format(gap=gap), outcome, beside)
        return sentences(outcome, beside, _risk(wins[card] - wins[other], margins[card] - margins[other]))

    shares = mix.tolist() if is_mixed else [math.nan] * len(moves)
    return [Verdict(moves[card], chances[card], float(margins[card]), 0.0, why(card), shares[card]) for card in order]


def _likely_cheques(cheques: tuple[int, ...], of_best: float, of_worst: float) -> str:
    """Name the cheques that a card may take, from its chances of the best and of the worst."""
    worst, second, best = cheques[0], cheques[-2], cheques[-1]
    shares = dict.fromkeys((best, second, worst), 0.0)
    for cheque, share in (best, of_best), (second, 1 - of_best - of_worst), (worst, of_worst):
        shares[cheque] += share
    likely = {cheque: share for cheque, share in shares.items() if share >= _RARE}
    words = tr("the {cheque} ({share:.0%})") if len(likely) > 1 else tr("the {cheque}")
    return listed((words.format(cheque=cheque, share=share) for cheque, share in likely.items()), "or")


def _judge_base(view: Base, rollouts: int, key: int) -> list[Verdict]:
    moves = view.legal_moves()
    found = expert.roll_out_base(view, moves, rollouts, key)
    wins, margins, paid, got = (figures.mean(axis=1) for figures in found)
    order = _order(found.best_move(), wins.tolist(), margins.tolist())
    # A rollout deals every move the same cards, so the error is that of the gaps to the best move.
    noise = (found.wins - found.wins[order[0]]).std(axis=1) / math.sqrt(rollouts - 1)

    def why(at: int) -> str:
        top = max(view.properties, default=0)
        facts = {"got": got[at], "paid": paid[at], "price": _coins(paid[at]), "card": top}
        if len(moves) == 1:
            return _FORCED[moves[at].verb].format_map(facts)
        outcome = _OUTCOMES[moves[at].verb].format(share=(found.got[at] == top).mean(), **facts)
        other = _compared_with(at, order)
        if view.phase == "selling":
            now, source = got[at] - got[other], "cheque"
        else:
            now, source = paid[other] - paid[at], "coins now"
        changes = {source: now, "elsewhere": margins[at] - margins[other] - now}
        return sentences(outcome, _trade_off(move_in_words(view, moves[other]), changes))

    return [Verdict(moves[at], float(wins[at]), float(margins[at]), float(noise[at]), why(at)) for at in order]


def _order(best: int, wins: list[float], margins: list[float]) -> list[int]:
    """Return the places of the moves, best first, given the one that the search chose."""
    return best_first(sorted(range(len(wins)), key=lambda at: (at != best, -wins[at])), wins, margins)


def _compared_with(move: int, order: list[int]) -> int:
    """Return the index of the move to compare `move` with: the best, or the second best if `move` is the best."""
    return order[1] if move == order[0] else order[0]


def _coins(number: float) -> str:
    return tr_n("{n} coin", "{n} coins", round(number)) if number else tr_in("no coins", "nothing")


def _trade_off(move: str, changes: dict[str, float]) -> str:
    """Compare the lead with that after another move. `changes` has two of the sources in `_AMOUNTS`."""
    shown = {source: rounded for source, change in changes.items() if (rounded := round(change, 1))}
    amounts = [_AMOUNTS[source].format(amount=abs(change)) for source, change in shown.items()] or [""]
    signs = "".join("+" if change > 0 else "-" for change in shown.values())
    return _TRADE_OFFS[signs].format(move=move, first=amounts[0], last=amounts[-1])


def _risk(more_chance: float, more_lead: float) -> str:
    """Return a remark if a move's lead and chance to win point different ways."""
    if more_chance > _RARE and more_lead < -0.05:
        return tr("Yet it wins more often.")
    return tr("Yet it wins less often.") if more_chance < -_RARE and more_lead > 0.05 else ""
