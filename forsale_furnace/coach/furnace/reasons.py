"""The Furnace judge's reasons, as sentences made from what its search found."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...kernels.batch import Floats
from ...kernels.furnace.search.forecast import Forecast
from ...rules.furnace import resolution
from ...rules.furnace.pieces import AUTOMA, PLAYER, ROUNDS, Disc
from ...rules.furnace.state import Furnace
from ...rules.move import Move
from ...rules.narration import move_in_words
from ...rules.wording import listed, times

_WORTH_SAYING = 0.5  # money
_CLEAR_CHANGE = 0.15  # in the chance to win a company; less may be the forecast's noise
_SHARE_OF_GAP = 0.4  # a company is blamed only if it accounts for this much of what a bid loses
# By how much of a conversion the player's stock would pay for now.
_COMPENSATIONS = {
    "extraction": "earns {gives}",
    "paid": "may trade {takes} for {gives} {limit}",
    "part": "earns a trade of {takes} for {gives} {limit}, which you can pay for only {paid} so far",
    "none": "earns a trade of {takes} for {gives}, which you cannot pay for so far",
}


class RoundPlan(NamedTuple):
    """A move after the auction, with the state at the round's end if the player then makes the best moves found."""

    move: Move
    win_chance: float
    lead: float
    end: Furnace


def for_bids(view: Furnace, moves: Sequence[Move], leads: Floats, ahead: Forecast) -> list[str]:
    """Return a sentence for each bid. The first bid is the best."""
    sentences, best = [], move_in_words(view, moves[0])
    for index, move in enumerate(moves):
        fate = _fate(view, move, float(ahead.holds[index]), float(ahead.worth[0, move.numbers[1] - 1]))
        stake = _loss(view, best, float(leads[0] - leads[index]), ahead, index) if index else _gain(view, ahead)
        sentences.append(f"{fate}{stake}.")
    return sentences


def _percent(chance: float) -> str:
    """Give a chance to the nearest 5%, since it comes from only a few hundred endings."""
    return f"{min(95, max(5, 5 * round(20 * chance))) if 0 < chance < 1 else round(100 * chance)}%"


def _how_often(chance: float) -> str:
    return f" {_percent(chance)} of the time" if chance < 1 else ""


def _about(worth: float, whom: str) -> str:
    if abs(worth) < _WORTH_SAYING:
        return f"worth next to nothing to {whom}"
    return f"worth about {worth:.0f} to {whom}" if worth > 0 else f"which would cost {whom} about {-worth:.0f}"


def _fate(view: Furnace, move: Move, holds: float, worth: float) -> str:
    """Say what will probably become of a disc. `holds` is the chance that it wins its card."""
    disc, slot = move.numbers
    card = view.row[slot - 1].card
    if holds >= 0.5:
        return f"Your {disc} wins {card}{_how_often(holds)}, {_about(worth, 'you')}"
    effect = resolution.compensation(view, card, Disc(PLAYER, disc))
    paid_for = effect.limit if effect.is_extraction else effect.most_with(view.player.stock)
    kind = (
        "extraction" if effect.is_extraction else "paid" if paid_for == effect.limit else "part" if paid_for else "none"
    )
    earned = _COMPENSATIONS[kind].format(
        takes=effect.takes,
        gives=effect.gives,
        limit="up to " * (effect.limit > 1) + times(effect.limit),
        paid=times(paid_for),
    )
    return f"Your {disc} is beaten on {card}{_how_often(1 - holds)} and {earned}"


def _gain(view: Furnace, ahead: Forecast) -> str:
    """Return a clause on how the best bid hurts the automa more than the other bids do, or "" if it does not."""
    if len(ahead.takes) == 1:
        return ""
    own, others = ahead.takes[0, 1], ahead.takes[1:, 1].mean(axis=0)
    saved = (others - own) * ahead.worth[1] * (abs(others - own) >= _CLEAR_CHANGE)
    slot = int(saved.argmax())
    if saved[slot] < _WORTH_SAYING:
        return ""
    card, worth = view.row[slot].card, _about(float(ahead.worth[1, slot]), "it")
    if ahead.worth[1, slot] < 0:
        return f"; it leaves the automa {card}, {worth}"
    if not own[slot]:
        return f"; it keeps the automa from {card}, {worth}"
    return f"; it cuts to {_percent(own[slot])} the automa's chance of {card}, {worth}"


def _loss(view: Furnace, best: str, gap: float, ahead: Forecast, index: int) -> str:
    """Return a clause on how bid `index` compares with the best: the company that explains the `gap`, or its size."""
    if gap <= -_WORTH_SAYING:
        return f"; it leads by about {-gap:.0f} more on average than after {best}, but wins less often"
    if gap < _WORTH_SAYING:
        return f"; the lead to expect is about the same as after {best}"
    change = ahead.takes[index] - ahead.takes[0]
    shifts = change * ahead.worth * [[-1], [1]] * (abs(change) >= _CLEAR_CHANGE)
    seat, slot = (int(place) for place in np.unravel_index(shifts.argmax(), shifts.shape))
    if shifts[seat, slot] < _SHARE_OF_GAP * gap:
        return f"; the lead to expect is about {max(1, round(gap))} less than after {best}"
    card, worth = view.row[slot].card, float(ahead.worth[seat, slot])
    now, then = float(ahead.takes[index, seat, slot]), float(ahead.takes[0, seat, slot])
    odds = f"({_percent(now)}, against {_percent(then)} after {best})" if abs(now - then) < 1 else f"(unlike {best})"
    if not seat:
        return f"; but it {'gives up' if now == 0 else 'lowers your chance of'} {card} {odds}, {_about(worth, 'you')}"
    verb = "lets the automa win" if worth > 0 else "spares the automa"
    return f"; but it {verb} {card} {odds}, {_about(worth, 'it')}"


def for_production(view: Furnace, plan: RoundPlan, best: RoundPlan) -> str:
    """Return a sentence that sets the plan after one move against the best plan."""
    outcome, instead = _outcome(view, plan.end), move_in_words(view, best.move)
    if plan is best or outcome == _outcome(view, best.end):
        return f"At best this round brings {outcome}{'' if plan is best else f', as after {instead}'}."
    gap = best.lead - plan.lead
    sentence = f"At best this round then brings {outcome}; after {instead} it brings {_outcome(view, best.end, False)}"
    if view.round == ROUNDS:
        return f"{sentence}."
    worth = f"{max(1, round(abs(gap)))} {'more' if gap > 0 else 'less'}" if abs(gap) >= _WORTH_SAYING else "the same"
    return f"{sentence}, worth about {worth}."


def _outcome(view: Furnace, end: Furnace, in_full: bool = True) -> str:
    """Say what the player gains from here to the end of the round."""
    has_sold = any(event.gained.money and (event.seat, event.round) == (PLAYER, view.round) for event in view.log)
    money = f"{end.scores[PLAYER] - view.scores[PLAYER] or 'no'} {'more ' * has_sold}money"
    if view.round == ROUNDS:
        return f"{money}, for {end.scores[PLAYER]}" + f" against the automa's {end.scores[AUTOMA]}" * in_full
    upgraded = [card for card in end.player.cards if card in end.player.upgraded - view.player.upgraded]
    upgrades = f" and the upgrade of {listed(upgraded)}" if upgraded else ""
    return f"{money}{upgrades}, with {replace(end.player.stock, money=0)} left"
