"""Fit the Furnace expert's values of a round's end, by its own play, and write them to `weights.json`.

Each generation plays games with the weights so far. The end of a round is fitted to the lead that the search of the
next round's auction expects, so knowledge spreads back from the last round, which is exact. Last, games at the
expert's full strength turn leads into chances to win.
"""

from __future__ import annotations

import argparse
import json
import time
from collections import defaultdict
from itertools import product
from pathlib import Path

import numpy as np

from forsale_furnace.kernels.furnace import layout
from forsale_furnace.kernels.furnace.discs import everyone, nth_bit, placements
from forsale_furnace.kernels.furnace.layout import AUTOMA, DUMMY, KINDS, MIXED, MONEY, PLAYER, blank, packed_rules
from forsale_furnace.kernels.furnace.play.game import lay_row, rival_bid, set_up
from forsale_furnace.kernels.furnace.search.auction import outcome_of, value_for_automa, value_for_player
from forsale_furnace.kernels.furnace.search.likeness import drift
from forsale_furnace.kernels.furnace.search.plan import held
from forsale_furnace.kernels.furnace.search.thinking import BidSearch, best_plan
from forsale_furnace.kernels.furnace.search.value import (
    FUTURES,
    GROUPS,
    PIECES,
    UNITS,
    WEIGHTS,
    Effects,
    build_values,
    to_come,
)
from forsale_furnace.kernels.rng import below, branch, seed_key, stream
from forsale_furnace.rules.furnace.pieces import ROUNDS, FurnaceOptions

STANDARD = packed_rules(FurnaceOptions())
EFFECTS = Effects.of(STANDARD)
CARDS, CAPITALISTS = len(EFFECTS.money), layout.NO_CAPITALIST + 1
# Without games where only the player has a capitalist, the fit cannot tell whose capitalist a gain comes from.
MIX = [
    FurnaceOptions(capitalists=capitalists, **ruling)
    for ruling, capitalists in product(
        [{}] * 9 + [{"automa_clash": "slide"}, {"shortfall": "skip"}, {"marker": "after"}], ("none", "player", "both")
    )
]


GENERATIONS = (600, 700, 1300, 3400)  # games
QUICK, FULL = (2e4, 30), (2e6, 200)  # rollouts for a bid, and plans tried for an outcome
CALIBRATION_GAMES = 720


def auction(thinker, luck, rollouts, stray):
    """Bid to the end, and give the ratings of each turn. With `stray`, one late bid in ten is random."""
    game, discs, turns = thinker.game, thinker.game["discs"], []
    discs[:] = 0
    for lap in range(layout.LAPS):
        for seat in DUMMY, AUTOMA:
            discs[seat] |= rival_bid(thinker.rules, game, seat, luck)[1]
        if legal := placements(discs[PLAYER], everyone(game), game["player"]["capitalist"]):
            turns.append(thinker.rate(legal, rollouts))
            whim = branch(luck, 1000 + 8 * game["round"] + lap)
            strays = stray and lap and below(whim, 0, 10) == 0
            discs[PLAYER] |= nth_bit(legal, below(whim, 1, legal.bit_count())) if strays else turns[-1].bids[0]
    return turns


def settle(thinker, key, tries):
    """Resolve the row and produce. Gives the lead that the values expect."""
    game, search, (dummy, automa, player) = thinker.game, thinker.search, thinker.game["discs"].tolist()
    about = thinker.rules, thinker.values, search
    value_for_player(*about, outcome_of(player, dummy | automa, game["player"]["capitalist"]))
    worth = best_plan(search["job"], search["player"], key, 2, tries)["value"]
    worth -= value_for_automa(*about, outcome_of(automa, dummy | player, game["automa"]["capitalist"]))
    job, firm = search["job"], search["player"]
    firm["stock"][:KINDS] = [held(job["end_stock"], kind) for kind in range(KINDS)]
    firm["stock"][MONEY], firm["upgraded"] = job["end_money"], job["end_upgraded"]
    game["player"], game["automa"] = firm, search["automa"]
    return worth


def features(game, earnings):
    player, automa = game["player"], game["automa"]
    cards = np.zeros((CARDS, 2))
    cards[STANDARD["startups"] :, 0] = 1
    cards[game["dealt"][: game["round"] + 1].ravel(), 0] = 0
    cards *= to_come(game["round"]) / cards.sum()
    for place in range(player["count"]):
        cards[player["cards"][place], player["upgraded"] >> place & 1] += 1
    return {
        "cards": cards.ravel(),
        "stock": player["stock"][:KINDS].copy(),
        "capitalist": np.eye(CAPITALISTS)[player["capitalist"]],
        "futures": earnings.copy(),
        "automa_resource": automa["stock"][MIXED],
        "automa_capitalist": np.eye(CAPITALISTS)[automa["capitalist"]],
    }


def play(rules, values, luck, rollouts, tries, samples=None):
    """One game: the lead expected after each round, then the chance to win at the last round's first bid.

    With `samples` it explores, and adds to them.
    """
    game, leads, start = blank(layout.GAME), [], None
    set_up(rules, game, luck)
    for turn in range(ROUNDS):
        game["round"] = turn
        lay_row(rules, game, luck)
        thinker = BidSearch(rules, values, game, branch(luck, -1 - turn), tries)
        if start:
            # The outcomes are valued already, so more auctions on this row are a cheap way to average the dice out.
            again = [auction(thinker, branch(luck, -10 - n), rollouts, False) for n in range(2)]
            ahead = int(game["player"]["stock"][MONEY]) - int(game["automa"]["stock"][MONEY])
        turns = auction(thinker, luck, rollouts, samples is not None)
        if start:
            # The first bid's search is too narrow here to be unbiased; the second's is not.
            expected = np.mean([bids[1].leads[0] for bids in (turns, *again)])
            row = np.bincount(game["dealt"][turn], minlength=CARDS) - start["undealt"]
            samples[turn - 1].append(start | {"row": row, "lead": expected - ahead})
        leads.append(settle(thinker, luck, min(3000, 30 * tries)))
        game = thinker.game
        if samples is not None and turn < ROUNDS - 1:
            # A stock that the search chose would teach nothing about the ones that it passed over.
            kind, stock = below(luck, 3000 + turn, 2 * KINDS), game["player"]["stock"]
            if kind < KINDS:
                stock[kind] = max(0, stock[kind] + (below(luck, 3010 + turn, 5) - 1) * (1 + (kind == layout.COAL)))
            undealt = np.arange(CARDS) >= STANDARD["startups"]
            undealt[game["dealt"][: turn + 1].ravel()] = False
            start = features(game, thinker.search["earnings"]) | {"undealt": undealt * layout.ROW / undealt.sum()}
    return [*leads, turns[0].chances[0]]


def first_weights(turn, rng):
    """Price lists scattered round what resources sell for."""
    left = ROUNDS - 1 - turn
    rates = rng.uniform((0.3, 0.6, 1.5, 2.5), (2.0, 3.0, 5.0, 8.0), (UNITS, KINDS)).T
    return {
        "rates": rates,
        "prices": rates.copy(),
        "uses": np.full(UNITS, float(left)),
        "later_uses": np.full(UNITS, 0.9 * left),
        "upgrade_cost": rates[layout.COAL] + rates[layout.TOKEN],
        "bias": left * (3 * rates[layout.COAL] + 2 * rates[layout.IRON]),
        "capitalist": np.zeros((CAPITALISTS, UNITS)),
        "futures": np.full(FUTURES, 1 / FUTURES),
        "automa_resource": np.zeros(()),
        "mends": np.zeros(len(drift(FurnaceOptions().deck))),
        "automa_capitalist": np.zeros(CAPITALISTS),
        "shift": 0.0,
        "slope": 0.22 / left**0.5,
        "offset": 0.0,
    }


def player_worth(weights, data, softness=1e-6):
    """The model of `value.py`, with a soft minimum so that every piece learns; and each unit's share in it."""
    pieces = data["cards"] @ EFFECTS.worth(weights).reshape(-1, UNITS) + data["stock"] @ weights["prices"]
    pieces = (pieces + weights["bias"] + data["capitalist"] @ weights["capitalist"]).reshape(-1, PIECES, GROUPS)
    least = pieces.min(axis=1, keepdims=True)
    shares = np.exp((least - pieces) / softness)
    total = shares.sum(axis=1, keepdims=True)
    return (least - softness * np.log(total)).mean(axis=(1, 2)), (shares / total).reshape(-1, UNITS) / GROUPS


def gradients(weights, data, slopes):
    """Of the player's worth, where `slopes[sample, unit]` is that of the loss."""
    basic_side, upgraded_side = np.moveaxis((data["cards"].T @ slopes).reshape(CARDS, 2, UNITS), 1, 0)
    margins = EFFECTS.margins(weights["rates"])
    basic, extra = np.moveaxis(EFFECTS.limits @ margins, 1, 0)
    option = basic_side * (weights["later_uses"] * extra > weights["upgrade_cost"])
    by_side = [
        (basic_side + upgraded_side) * weights["uses"],
        upgraded_side * weights["uses"] + option * weights["later_uses"],
    ]
    by_effect = EFFECTS.limits.transpose(0, 2, 1) @ np.stack(by_side, axis=1) * (margins > 0)
    return {
        "rates": (EFFECTS.gives - EFFECTS.takes).reshape(-1, KINDS).T @ by_effect.reshape(-1, UNITS),
        "prices": data["stock"].T @ slopes,
        "uses": (basic_side * basic + upgraded_side * (basic + extra)).sum(axis=0),
        "later_uses": (option * extra).sum(axis=0),
        "upgrade_cost": -option.sum(axis=0),
        "bias": slopes.sum(axis=0),
        "capitalist": data["capitalist"].T @ slopes,
    }


STRIDES = {"rates": 1, "prices": 1, "uses": 0.3, "later_uses": 0.3, "upgrade_cost": 2, "bias": 10, "capitalist": 2}


def fit(weights, samples, rng, steps, batch=256):
    """Adam for the player's side, and least squares for the automa's in between. Gives the error on unseen samples.

    Which companies came up in the next row is luck. Fitting that too, and then dropping it, takes noise out.
    """
    data = {name: np.array([sample[name] for sample in samples], float) for name in samples[0]}
    linear = np.column_stack([data[name] for name in ("futures", "automa_resource", "automa_capitalist", "row")])
    seen = np.arange(len(samples)) % 10 > 0
    ridge = np.diag([3000.0] * FUTURES + [1.0] * (linear.shape[1] - FUTURES))
    solver = np.linalg.solve(linear[seen].T @ linear[seen] + ridge, linear[seen].T)
    first, second = defaultdict(float), defaultdict(float)
    for step in range(steps + 1):
        softness = 3 * (1 - step / steps) ** 2 + 1e-6
        if step % 100 == 0:
            automa = player_worth(weights, data, softness)[0] - data["lead"]
            solved = solver @ automa[seen]
            target = data["lead"] + linear @ solved
        picked = rng.choice(np.flatnonzero(seen), batch)
        part = {name: data[name][picked] for name in ("cards", "stock", "capitalist")}
        worth, shares = player_worth(weights, part, softness)
        for name, gradient in gradients(weights, part, shares * (worth - target[picked])[:, None] / batch).items():
            first[name] += 0.1 * (gradient - first[name])
            second[name] += max(0.01, 1 / (step + 1)) * (gradient**2 - second[name])
            weights[name] -= 0.01 * STRIDES[name] * (1 - step / steps) * first[name] / (np.sqrt(second[name]) + 1e-3)
        for name in "rates", "prices":
            np.maximum(weights[name], 0, out=weights[name])
        weights["capitalist"] *= 0.999
    weights["futures"], weights["automa_resource"] = solved[:FUTURES], solved[FUTURES]
    weights["automa_capitalist"] = solved[FUTURES + 1 : FUTURES + 1 + CAPITALISTS]
    errors = player_worth(weights, data)[0] - target
    return errors[seen].std(), errors[~seen].std()


def calibrate(rounds, played):
    """Make each round's lead unbiased, and fit its chance to win to the next round's: less noisy than a result."""
    chances = played[:, ROUNDS]
    for turn in reversed(range(ROUNDS - 1)):
        shift = (played[:, ROUNDS - 1] - played[:, turn]).mean()
        inputs, solved = np.column_stack([played[:, turn] + shift, np.ones(len(played))]), np.zeros(2)
        for _ in range(25):  # logistic regression, by Newton's method
            fitted = 1 / (1 + np.exp(-inputs @ solved))
            solved += np.linalg.solve((inputs.T * fitted * (1 - fitted)) @ inputs, inputs.T @ (chances - fitted))
        rounds[turn]["shift"] += shift
        rounds[turn]["slope"], rounds[turn]["offset"], chances = *solved, fitted


def games(rounds, name, count, effort, samples=None):
    values, key, started = (
        build_values(FurnaceOptions(), rounds, near=True),
        seed_key(f"fit/{name}"),
        time.process_time(),
    )
    rules = [packed_rules(options) for options in MIX]
    played = np.array([play(rules[n % len(MIX)], values, stream(key, n, 0), *effort, samples) for n in range(count)])
    final, seconds = played[:, ROUNDS - 1], time.process_time() - started
    print(f"{name}: won {np.mean(final > 0):.1%} of {count}, lead {final.mean():.1f}, {seconds:.0f} s", flush=True)
    return played


def write(rounds, path):
    def line(name, numbers):
        return f"  {json.dumps(name)}: {json.dumps(np.round(numbers, 4).tolist())}"

    blocks = (" {\n" + ",\n".join(line(*item) for item in weights.items()) + "\n }" for weights in rounds)
    path.write_text('{"rounds": [\n' + ",\n".join(blocks) + "\n]}\n", encoding="utf-8", newline="\n")


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    parser.add_argument("--scale", type=float, default=1, help="of the numbers of games and of steps")
    given, rng = parser.parse_args(arguments), np.random.default_rng(0)
    rounds, generations = [first_weights(turn, rng) for turn in range(ROUNDS - 1)], []
    for number, count in enumerate(GENERATIONS):
        generations.append([[] for _ in rounds])
        games(rounds, f"generation {number}", round(count * given.scale), QUICK, generations[-1])
        for turn, weights in enumerate(rounds):
            # A round's samples are worth keeping once the rounds after it have been fitted.
            kept = [sample for samples in generations[min(number, ROUNDS - 2 - turn) :] for sample in samples[turn]]
            seen, unseen = fit(weights, kept, rng, 100 * max(1, round(20 * given.scale)))
            print(f"  round {turn + 1}: off by {seen:.2f} on what was fitted, {unseen:.2f} on the rest", flush=True)
    calibrate(rounds, games(rounds, "calibration", max(30, round(CALIBRATION_GAMES * given.scale)), FULL))
    write(rounds, given.out)


if __name__ == "__main__":
    main()
