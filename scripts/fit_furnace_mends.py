"""Fit how far a few mended cards move the lead beyond what the model sees, and add that to `weights.json`.

The model values the cards that a seat holds, but takes those still to come for the built-in deck's. So the expert plays
random mended decks, and each game's error after each round is set against that of its twin with the built-in deck.
Run this after `fit_furnace_values.py`.
"""

import argparse
import random
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
from fit_furnace_values import play, write

from forsale_furnace.kernels.furnace.layout import packed_rules
from forsale_furnace.kernels.furnace.search.likeness import drift, edit_size
from forsale_furnace.kernels.furnace.search.value import WEIGHTS, build_values, fitted
from forsale_furnace.kernels.rng import seed_key, stream
from forsale_furnace.rules.event import RESOURCES
from forsale_furnace.rules.furnace.deck import standard_deck
from forsale_furnace.rules.furnace.pieces import ROUNDS, FurnaceOptions

DECKS, GAMES_A_DECK, DECKS_A_DEAL = 1600, 10, 8
LARGEST_MEND, ALL_MENDS = 8, 16  # further than the coach trusts, since a larger effect is easier to measure
EFFORT = 5e4, 60  # rollouts for a bid, and plans tried for an outcome
RIDGE = 4000  # some features nearly always move together


def tweaked(effect, what, step, rng):
    if what == "limit":
        return effect._replace(limit=max(1, effect.limit + step)) if effect.takes else effect
    if not (goods := getattr(effect, what)):
        return effect
    kind, amount = rng.choice(goods.items())
    if what == "gives" and kind != "money" and rng.random() < 0.25:
        return effect._replace(gives=replace(goods, **{kind: 0} | {rng.choice(RESOURCES): amount}))
    return effect._replace(**{what: replace(goods, **{kind: max(1, amount + step)})})


def mended_deck(rng):
    """Mends of one sort, so that they do not cancel out."""
    deck = standard_deck()
    part = rng.choice(("startups", "compensation", "basic", "basic", "upgraded", "upgraded", "upgraded"))
    what = rng.choice(("gives", "gives", "takes") + ("limit",) * (part != "compensation"))
    step, sales = rng.choice((-1, 1, 1, 2)), rng.random() < 0.5 and part != "compensation"
    for name in rng.choices(deck.startups if part == "startups" else deck.companies, k=30):
        card, side = deck[name], "basic" if part == "startups" else part
        effects = [card.compensation] if side == "compensation" else getattr(card, side)
        new = tuple(tweaked(effect, what, step, rng) if effect.is_sale == sales else effect for effect in effects)
        mended = deck.with_card(card._replace(**{side: new[0] if side == "compensation" else new}))
        sizes = list(map(edit_size, mended.cards, standard_deck().cards))
        deck = mended if max(sizes) <= LARGEST_MEND and sum(sizes) <= ALL_MENDS else deck
    return deck


def errors(deck, deal):
    """By round: how far the final lead lay above the model's, on average."""
    options = FurnaceOptions(deck=deck, capitalists="none")
    rounds = [weights | {"mends": np.zeros(len(drift(deck)))} for weights in fitted()]
    about = packed_rules(options), build_values(options, rounds, near=True)
    leads = np.array([play(*about, stream(seed_key("mends"), deal, n), *EFFORT)[:ROUNDS] for n in range(GAMES_A_DECK)])
    return (leads[:, -1:] - leads[:, :-1]).mean(axis=0)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    out, rng = parser.parse_args().out, random.Random(0)
    decks, deals = [mended_deck(rng) for _ in range(DECKS)], np.arange(DECKS) // DECKS_A_DEAL
    with ProcessPoolExecutor() as pool:
        usual = np.array(list(pool.map(errors, [standard_deck()] * DECKS, range(deals[-1] + 1))))
        moved = np.array(list(pool.map(errors, decks, deals.tolist()))) - usual[deals]
    drifts = np.array(list(map(drift, decks)))
    solved = np.linalg.solve(drifts.T @ drifts + RIDGE / GAMES_A_DECK * np.eye(drifts.shape[1]), drifts.T @ moved)
    print(f"Off by {moved.std(axis=0).round(2)} before, and by {(moved - drifts @ solved).std(axis=0).round(2)} after.")
    write([weights | {"mends": mends} for weights, mends in zip(fitted(), solved.T, strict=True)], out)


if __name__ == "__main__":
    main()
