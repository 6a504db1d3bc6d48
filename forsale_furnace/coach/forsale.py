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
from ..rules.language import tr, tr_n
from ..rules.move import Move
from ..rules.narration import move_in_words
from ..rules.state import CHANCE
from ..rules.wording import capital, listed
from .verdict import HINT, Ending, Verdict, best_first, is_settled

ROLLOUTS = {SOLO: 8000, DUEL: 8000, BASE: 2000}
_QUICK_ROLLOUTS = 30
_SCARCE = 1.5  # a coin's worth, from which a price no longer speaks for itself
_CLOSE = 2  # cheques this near are not worth a fight
_RARE = 0.005  # a share that would show as 0%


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
        results = [f"costs {_coins(price)}", tr("leaves the dummy the {dummys}", dummys=dummys)]
        if after.bid != view.bid and view.round < view.rounds:
            results.append(
                tr("lifts the bid to {bid}", bid=after.bid)
                if after.bid > view.bid
                else tr("drops the bid to {bid}", bid=after.bid)
            )
        if len(order) == 1:
            return tr("It {results}; you cannot pay for another card.", results=listed(results))
        other = _compared_with(choice, order)
        change = weighed[choice] - weighed[other]
        terms = _trade_off(change[solo.FROM_SALES], tr("from the sales"), change[solo.COINS_LEFT], tr("in coins kept"))
        risk = _risk(change[solo.WIN], change[solo.MARGIN])
        return tr(
            "It {results}; against {move_in_words}, {terms}{risk}.",
            results=listed(results),
            move_in_words=move_in_words(view, moves[other]),
            terms=terms,
            risk=risk,
        )

    return [Verdict(moves[at], wins[at], margins[at], noise[at], why(at)) for at in order]


def _judge_bids(view: Duel, rollouts: int, key: int) -> list[Verdict]:
    weighed, best = expert.weigh_bids(view, rollouts, key)
    verdicts, worth = [], _coin_worth(view)
    scarce = (
        tr(" Coins are scarce: one kept for later auctions is worth about {worth:.1f}.", worth=worth)
        if worth >= _SCARCE
        else ""
    )
    for move in sorted(view.legal_moves(), key=lambda move: sum(move.numbers) != best):
        row = weighed[sum(move.numbers)].tolist()
        why = _why_bid(view, sum(move.numbers), row) + scarce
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
    mine, theirs = _coins(row[duel.I_PAY]), _coins(row[duel.THEY_PAY])
    stake = tr(
        "Holding {high} and not {low} swings the lead by about {row:.1f}", high=high, low=low, row=row[duel.STAKE]
    )
    if not bid:
        return tr(
            "{stake}; passing costs you {mine}, and your rival gets it for {theirs}.",
            stake=stake,
            mine=mine,
            theirs=theirs,
        )
    if row[duel.OUTBID] and row[duel.I_PAY] == bid - view.refund(bid):
        return tr(
            "{stake}; your rival should outbid this and pay {theirs} for it, and passing then costs you {mine}.",
            stake=stake,
            theirs=theirs,
            mine=mine,
        )
    if row[duel.OUTBID]:
        return tr(
            "{stake}; your rival should outbid this, and you should raise again before you pass, so you end up "
            "paying {mine} while they pay {theirs} for it.",
            stake=stake,
            mine=mine,
            theirs=theirs,
        )
    if row[duel.I_PAY] == bid:
        return tr(
            "{stake}; your rival should pass, paying {theirs}, so you get it for {mine}.",
            stake=stake,
            theirs=theirs,
            mine=mine,
        )
    return tr(
        "{stake}; your rival should outbid this, and you should raise again until they pass, so you end up "
        "paying {mine} for it while they pay {theirs}.",
        stake=stake,
        mine=mine,
        theirs=theirs,
    )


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
        odds = _odds(view.cheques, takes_best[card], takes_worst[card])
        if len(moves) == 1:
            return tr("This is your last card, and {odds}.", odds=odds)
        if is_mixed and mix[card] >= _RARE:
            return tr(
                "Play it {mix:.0%} of the time, so that your rival cannot foresee your card; if they mix as the expert "
                "would, {odds}.",
                mix=mix[card],
                odds=odds,
            )
        if gap and len(view.deciders) > 1 and theirs[0] < moves[card].numbers[0] < theirs[-1]:
            odds = tr(
                "if your rival plays as the expert would, {odds}", odds=odds
            )  # another of their cards would change it
        other = _compared_with(card, order)
        terms = _trade_off(now[card] - now[other], "now", later[card] - later[other], tr("from the later sales"))
        beside = tr("against playing the {numbers}, {terms}", numbers=moves[other].numbers[0], terms=terms)
        if card == order[0] == 0 and gap <= _CLOSE and takes_best[card] <= 0.5:
            apart = tr("only {gap} apart", gap=gap) if gap else "equal"
            cheques = tr("best cheques") if len(view.cheques) > 2 else "cheques"
            return tr(
                "The {cheques} are {apart}, so spend your lowest card: {odds}; {beside}.",
                cheques=cheques,
                apart=apart,
                odds=odds,
                beside=beside,
            )
        return f"{capital(odds)}; {beside}{_risk(wins[card] - wins[other], margins[card] - margins[other])}."

    shares = mix.tolist() if is_mixed else [math.nan] * len(moves)
    return [Verdict(moves[card], chances[card], float(margins[card]), 0.0, why(card), shares[card]) for card in order]


def _odds(cheques: tuple[int, ...], of_best: float, of_worst: float) -> str:
    """Say which cheque a card takes, from its chances of the best and of the worst."""
    worst, second, best = cheques[0], cheques[-2], cheques[-1]
    shares = dict.fromkeys((best, second, worst), 0.0)
    for cheque, share in (best, of_best), (second, 1 - of_best - of_worst), (worst, of_worst):
        shares[cheque] += share
    likely = [f"the {cheque} ({share:.0%})" for cheque, share in shares.items() if share >= _RARE]
    return tr(
        "it takes {value}",
        value=listed(likely, "or") if len(likely) > 1 else f"the {max(shares, key=shares.__getitem__)}",
    )


def _judge_base(view: Base, rollouts: int, key: int) -> list[Verdict]:
    moves = view.legal_moves()
    found = expert.roll_out_base(view, moves, rollouts, key)
    wins, margins, paid, got = (figures.mean(axis=1) for figures in found)
    order = _order(found.best_move(), wins.tolist(), margins.tolist())
    # A rollout deals every move the same cards, so the error is that of the gaps to the best move.
    noise = (found.wins - found.wins[order[0]]).std(axis=1) / math.sqrt(rollouts - 1)

    def why(at: int) -> str:
        if view.phase == "selling":
            facts = tr("It takes a cheque of {got:.1f} on average", got=got[at])
        elif moves[at].verb == "pass":
            facts = tr("Passing takes property {got:.0f} for {coins}", got=got[at], coins=_coins(paid[at]))
        else:
            top = (found.got[at] == view.properties[-1]).mean()
            facts = tr(
                "It wins property {properties} in {top:.0%} of trials and costs {paid:.1f} on average",
                properties=view.properties[-1],
                top=top,
                paid=paid[at],
            )
        if len(moves) == 1:
            return tr("{facts}, and is your only move.", facts=facts)
        other = _compared_with(at, order)
        if view.phase == "selling":
            now, source = got[at] - got[other], tr("in this cheque")
        else:
            now, source = paid[other] - paid[at], tr("in coins now")
        terms = _trade_off(now, source, margins[at] - margins[other] - now, "elsewhere")
        return tr(
            "{facts}; against {move_in_words}, {terms}.",
            facts=facts,
            move_in_words=move_in_words(view, moves[other]),
            terms=terms,
        )

    return [Verdict(moves[at], float(wins[at]), float(margins[at]), float(noise[at]), why(at)) for at in order]


def _order(best: int, wins: list[float], margins: list[float]) -> list[int]:
    """Return the places of the moves, best first, given the one that the search chose."""
    return best_first(sorted(range(len(wins)), key=lambda at: (at != best, -wins[at])), wins, margins)


def _compared_with(move: int, order: list[int]) -> int:
    """Return the index of the move to compare `move` with: the best, or the second best if `move` is the best."""
    return order[1] if move == order[0] else order[0]


def _coins(number: float) -> str:
    return tr_n("{n} coin", "{n} coins", round(number)) if number else "nothing"


def _trade_off(first: float, first_source: str, second: float, second_source: str) -> str:
    """Put two changes of the lead in words, as in "your lead gains 2.1 now but loses 3.4 from the later sales"."""
    changes = [(round(first, 1), first_source), (round(second, 1), second_source)]
    parts = [f"{'gains' if change > 0 else 'loses'} {abs(change):.1f} {source}" for change, source in changes if change]
    if len(parts) == 2 and first * second > 0:
        return tr("your lead {parts} and {partition}", parts=parts[0], partition=parts[1].partition(" ")[2])
    return tr("your lead {value}", value=" but ".join(parts) or "is the same")


def _risk(more_chance: float, more_lead: float) -> str:
    """Return a remark for a move whose lead and chance to win point different ways, or else nothing."""
    if more_chance > _RARE and more_lead < -0.05:
        return tr(", yet it wins more often")
    if more_chance < -_RARE and more_lead > 0.05:
        return tr(", yet it wins less often")
    return ""
