"""The strength and speed of the For Sale experts. Rewrites their part of the results file.

python benchmarks/strength_forsale.py [solo] [duel] [base] [--quick]

A full run takes about a quarter of an hour of one core; `--quick` plays a twentieth of the games and writes nothing.
The status is 1 if a target is missed.
"""

from __future__ import annotations

import argparse
import random
import sys
import time

import forsale_best_response as best_response
import numpy as np
import pandas as pd
from calibration import bands
from forsale_matches import (
    EXPERT,
    PLAY,
    PREDICTED,
    SEAT,
    VERB,
    Games,
    Rule,
    on_all_cores,
    play_duel,
    play_solo,
    replay,
)
from recording import record

import forsale_furnace as ff
from forsale_furnace.analysis import intervals
from forsale_furnace.bots.expert.forsale import search_base

SEED = 1001  # tuning uses only seeds below 1000
TARGETS = {"forsale-solo": 0.92, "forsale-duel": 0.62, "forsale-base": 1 / 3}
MOVE_MS, REVIEW_SECONDS = 20, 3
RIVALS = {
    "steady": Rule(),
    "bids up to a fifth of the gap": Rule(share=1 / 5),
    "bids up to half the gap": Rule(share=1 / 2),
    "jumps to a third of the gap": Rule(jumps=True),
    "never bids": Rule(share=0.0),
    "steady, highest card from a gap of 5": Rule(wide=5),
    "steady, with random cards": Rule(wide=0),
    "expert's bids, steady's sales": Rule(expert_bids=True),
    "steady's bids, expert's sales": Rule(expert_sells=True),
}


def rate(label: str, wins: np.ndarray, leads: np.ndarray, **facts) -> dict:
    won, lead = intervals.win_rate(wins.sum(), len(wins)), intervals.mean(leads)
    sample = {"games": len(wins), "seed": SEED, "win_rate": won.value, "low": won.low, "high": won.high}
    return {"label": label, **facts, **sample, "lead": lead.value, "lead_low": lead.low, "lead_high": lead.high}


def calibration(played: Games) -> list[dict]:
    game, line = np.nonzero((played.logs[:, :, VERB] > 0) & ~np.isnan(played.logs[:, :, PREDICTED]))
    said = played.logs[game, line]
    return bands(said[:, PREDICTED], played.wins[game, said[:, SEAT].astype(int)], game, SEED)


def solo(scale: float) -> dict:
    def row(label: str, played: Games, **options) -> dict:
        options = {"coins": 16, "opening_bid": 3, "bid_floor": 0} | options
        return rate(label, played.wins[:, 0], played.scores @ (1, -1), opponent="dummy", **options)

    played = play_solo(int(20_000 * scale), SEED)
    rates = [row("default", played)]
    for name, values in {"coins": range(0, 41, 4), "opening_bid": range(11), "bid_floor": (1,)}.items():
        rates += [row(name, play_solo(int(1000 * scale), SEED, **{name: value}), **{name: value}) for value in values]
    return {
        "rates": rates,
        "calibration": calibration(played),
        "timing": [timing("forsale-solo", scale)],
    }


def duel(scale: float) -> dict:
    def against(label: str, opponent: str, games: int, refund: str = "down") -> dict:
        played = play_duel(int(games * scale), SEED, RIVALS[opponent], refund)
        game = np.arange(len(played.wins))
        leads = played.scores[game, game % 2] - played.scores[game, 1 - game % 2]
        return rate(label, played.wins[game, game % 2], leads, opponent=opponent, refund=refund, seat="both")

    rates = [against("default", "steady", 10_000), against("refund", "steady", 1000, "up")]
    rates += [against("opponent", opponent, 1000) for opponent in list(RIVALS)[1:]]
    mirrors = {refund: play_duel(int(n * scale), SEED, EXPERT, refund) for refund, n in (("down", 4000), ("up", 2000))}
    for refund, played in mirrors.items():
        leads = played.scores @ (1, -1)
        rates.append(rate("seat", played.wins[:, 0], leads, opponent="expert", refund=refund, seat="p1"))
    played = mirrors["down"]
    return {
        "rates": rates,
        "best_response": best_responses(played, scale),
        "calibration": calibration(played),
        "timing": [timing("forsale-duel", scale)],
    }


def best_responses(played: Games, scale: float) -> list[dict]:
    """From the expert's own games, at sales where p1's chance is between 10% and 90%."""
    rows = []
    for name, cards, positions in ("steady", 3, 100), ("expert", 3, 100), ("expert", 4, 12), ("expert", 5, 60):
        logs, seller = played.logs, getattr(best_response, name)
        is_open = (logs[:, :, VERB] == PLAY) & (logs[:, :, SEAT] == 0) & (abs(logs[:, :, PREDICTED] - 0.5) < 0.4)
        found = np.argwhere(is_open & (logs[:, :, PREDICTED - 1] == cards))[: max(1, int(positions * scale))]
        gains = [best_response.gain(replay(logs[game, :line], "forsale-duel"), seller) for game, line in found]
        sample = {"games": len(gains), "seed": SEED}
        rows.append({"seller": name, "cards": cards, **sample, "mean_gain": np.mean(gains), "most_gain": max(gains)})
    return rows


def base(scale: float) -> dict:
    rates = []
    for players, refund in (3, "down"), (3, "up"), (4, "down"), (5, "down"), (6, "down"):
        wins, leads = [], []
        for seat in range(players):  # the expert sits in each seat in turn
            bots, games = ["expert" if other == seat else "steady" for other in range(players)], 420 / players * scale
            played = ff.simulate(
                "forsale-base", bots, int(games), SEED + seat, players=players, refund=refund, progress=False
            )
            scores, name = played.filter(like="score_"), f"p{seat + 1}"
            wins.append(played["winner"] == name)
            leads.append(scores[f"score_{name}"] - scores.drop(columns=f"score_{name}").max(axis=1))
        label = "default" if (players, refund) == (3, "down") else "options"
        facts = {"opponent": "steady", "players": players, "refund": refund}
        rates.append(rate(label, np.concatenate(wins), np.concatenate(leads), **facts))
    positions = np.concatenate(on_all_cores(judged_base_game, int(1200 * scale)))
    timings = [timing("forsale-base", scale, players=players) for players in (3, 6)]
    return {"rates": rates, "calibration": bands(*positions.T, SEED), "timing": timings}


def judged_base_game(game: int) -> list[tuple[float, float, int]]:
    """Experts in every seat, for each number of players in turn."""
    state, rng, said = ff.new_game("forsale-base", players=3 + game % 4), random.Random(f"{SEED}/{game}"), []
    while state.to_move:
        if state.to_move == "chance":
            move = state.sample_chance(rng)
        else:
            move, chance = search_base(state.view(state.turn), rng.getrandbits(63))
            said.append((state.turn, chance))
        state = state.play(move)
    return [(chance, float(state.winner == seat), game) for seat, chance in said]


def timing(game: str, scale: float, **options) -> dict:
    """CPU time through the public calls, with experts in every seat. The first game only warms the caches."""
    moves, reviews = [], []
    for number in range(1 + max(2, int(30 * scale))):
        state, rng, expert = ff.new_game(game, **options), random.Random(SEED + number), ff.bot("expert", SEED + number)
        while state.to_move:
            start = time.process_time()
            move = state.sample_chance(rng) if state.to_move == "chance" else expert.choose(state)
            if number and state.to_move != "chance":
                moves.append(1000 * (time.process_time() - start))
            state = state.play(move)
        start = time.process_time()
        ff.review(state)
        reviews += [time.process_time() - start] if number else []
    times = {"move_ms": np.mean(moves), "slowest_move_ms": max(moves), "slowest_review_s": max(reviews)}
    return {**options, "games": len(reviews), "seed": SEED, **times}


def main() -> int:
    parts = {"solo": solo, "duel": duel, "base": base}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("games", nargs="*", metavar="GAME", help="solo, duel or base (default: all)")
    parser.add_argument("--quick", action="store_true")
    args, missed = parser.parse_args(), []
    if unknown := set(args.games) - set(parts):
        parser.error(f"there is no game {unknown.pop()}")
    for name in args.games or parts:
        game, part = f"forsale-{name}", parts[name](0.05 if args.quick else 1)
        for table in sorted(part.keys() & {"rates", "best_response", "timing"}):
            print(f"\n{game}: {table}\n\n{pd.DataFrame(part[table]).round(3).to_string(index=False)}", flush=True)
        if not args.quick:
            record(game, part)
        checks = {
            "win rate": part["rates"][0]["high" if args.quick else "win_rate"] >= TARGETS[game],
            "time a move": all(row["slowest_move_ms"] <= MOVE_MS for row in part["timing"]),
            "time a review": all(row["slowest_review_s"] <= REVIEW_SECONDS for row in part["timing"]),
        }
        missed += [f"{game}, {check}" for check, met in checks.items() if not met]
    print(f"\nMissed: {'; '.join(missed)}." if missed else "\nEvery target is met.")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
