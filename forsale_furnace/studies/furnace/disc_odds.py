"""The chance that the player gets the card that they bid on: exactly, from the readable rules, and by simulation."""

import random
from fractions import Fraction

import numpy as np
import pandas as pd

from ...analysis import intervals
from ...bots import steady
from ...kernels.furnace.play import experiments
from ...kernels.rng import seed_key
from ...rules.furnace.auction import placeable_discs
from ...rules.furnace.pieces import DISCS, PLAYER, Disc, Lot
from ...rules.furnace.resolution import winning_disc
from ...rules.furnace.state import Furnace
from ...rules.move import Move
from .income import Sample, estimate_row


class _TooMany(Exception):
    pass


def exact_chance(state: Furnace, bid: Move, most_moves: int) -> Fraction | None:
    """Return the chance that the player gets the card after `bid`, or None if that takes over `most_moves` moves.

    Every roll and draw is played, and `steady` places the other discs, any of which may win for an unbound player.
    """
    slot, known, spent = bid.numbers[1], dict[object, Fraction](), 0

    def wins(lot: Lot, *more: Disc) -> bool:
        top = winning_disc(state, lot._replace(discs=lot.discs + more))
        return bool(top and top.seat == PLAYER)

    def after(before: Furnace, move: Move) -> Fraction:
        nonlocal spent
        if (spent := spent + 1) > most_moves:
            raise _TooMany
        now, lot = before.play(move), before.row[slot - 1]
        # From the events, since the last disc sets off the resolution, which clears the row.
        placed = [Disc(e.seat or "", e.disc or 0) for e in now.events if e.kind == "place" and e.slot == slot]
        lot = lot._replace(discs=(*lot.discs, *placed))
        over = now.phase != "auction" or any(event.phase != "auction" for event in now.events)
        if over or all(wins(lot, disc) == wins(lot) for disc in placeable_discs(now, slot)):
            return Fraction(wins(lot))
        key = now.awaits, now.turn, now.slot, tuple(frozenset(lot.discs) for lot in now.row)
        if key not in known:
            if now.to_move == PLAYER:
                moves = [steady.furnace(now, random.Random(0))]
            else:
                moves = [Move(now.awaits, (number,)) for number in now.chance_pool()[0]]
            known[key] = sum((after(now, move) for move in moves), Fraction(0)) / len(moves)
        return known[key]

    try:
        return after(state, bid)
    except _TooMany:
        return None


def simulated_chances(state: Furnace, games: int, seed: int) -> pd.DataFrame:
    """Return a row for each legal bid: how often the player got its card when a kernel played the auction out."""
    rows = []
    for bid in state.legal_moves():
        disc, slot = bid.numbers
        rate = intervals.win_rate(experiments.times_won(state, disc, slot, seed_key(seed), games), games)
        rows.append(estimate_row(rate, disc=disc, slot=slot, card=state.row[slot - 1].card))
    return pd.DataFrame(rows)


def fates(sample: Sample) -> pd.DataFrame:
    """Return how often each disc won in the first auction: over all (`turn` 0), and by turn where it led when placed.

    Every round's auction has the same chances, and one from each game keeps the observations independent.
    """
    (noted,) = sample.in_batches(experiments.first_auctions, lambda batch: (batch,))
    value, led, won = np.moveaxis(noted, 2, 0)
    rows = []
    for disc in DISCS:
        placed = value == disc
        once = placed & (placed.cumsum(axis=1) == 1)  # an extra 2 would count its game twice
        cases = [once, *((placed & (led == 1) & (np.arange(value.shape[1]) == turn)) for turn in range(len(DISCS)))]
        for turn, case in enumerate(cases):
            if case.any():
                rows.append(
                    estimate_row(intervals.win_rate(int(won[case].sum()), int(case.sum())), disc=disc, turn=turn)
                )
    return pd.DataFrame(rows)
