"""The Furnace expert's strength, speed and calibration. Rewrites its part of the results file.

python benchmarks/strength_furnace.py [--quick]

Games are played on the readable rules, with the deals and dice of `ff.simulate` under the same seed. `--quick` plays a
twentieth of them and writes nothing. The status is 1 if a target is missed.
"""

from __future__ import annotations

import argparse
import random
import sys
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd
from calibration import BANDS, bands
from recording import record

import forsale_furnace as ff
from forsale_furnace.analysis import intervals
from forsale_furnace.analysis.workers import usable_cores
from forsale_furnace.bots.expert import furnace as expert
from forsale_furnace.coach import judging
from forsale_furnace.kernels.furnace.play import batch
from forsale_furnace.kernels.rng import seed_key
from forsale_furnace.rules.furnace.pieces import CAPITALISTS, ROUNDS

SEED = 1001  # the fit draws its games from other seeds
TARGET, BID_MS, REVIEW_SECONDS = 0.75, 250, 20
REVIEWS = 3
SEATS = "player", "automa"
DEVIL_RATE = 4  # money for each resource in a company's best sale


class Setting(NamedTuple):
    label: str
    games: int
    options: dict
    first: int = 0  # the number of its first game; settings that differ in it are independent
    capitalist: str = ""  # the player's, in place of a dealt one


class Played(NamedTuple):
    end: ff.State
    chances: list[float]  # the expert's chance to win after each of its bids
    seconds: list[float]  # of CPU, for each bid


def shuffled_deck():
    """The companies' compensations, basic sides and upgraded sides, dealt out again at random."""
    deck, rng = ff.new_game("furnace-solo").deck, random.Random(SEED)
    companies = [deck[name] for name in deck.companies]
    for part in "compensation", "basic", "upgraded":
        parts = rng.sample([getattr(card, part) for card in companies], len(companies))
        companies = [card._replace(**{part: new}) for card, new in zip(companies, parts, strict=True)]
    return replace(deck, name="custom", cards=(*(deck[name] for name in deck.startups), *companies))


def settings() -> list[Setting]:
    plain = {"capitalists": "none"}
    small = [
        ("automa-clash slide", plain | {"automa_clash": "slide"}, ""),
        ("shortfall skip", plain | {"shortfall": "skip"}, ""),
        ("marker after", plain | {"marker": "after"}, ""),
        ("shuffled deck", plain | {"deck": shuffled_deck()}, ""),
        *((f"capitalist {name}", {"capitalists": "player"}, name) for name in CAPITALISTS),
    ]
    return [
        Setting("capitalists none", 600, plain),
        Setting("capitalists both", 200, {"capitalists": "both"}, 1000),
        *(Setting(label, 60, options, 2000 + 100 * n, name) for n, (label, options, name) in enumerate(small)),
    ]


def play(setting: Setting, number: int, bot: str) -> Played:
    state, rng = ff.new_game("furnace-solo", **setting.options), random.Random(f"{SEED}/{number}")
    player, chances, seconds = ff.bot(bot, f"{SEED}/{number}"), [], []
    while state.to_move:
        if state.awaits == "capitalists" and setting.capitalist:
            move = f"capitalists {setting.capitalist}"
        elif state.to_move == "chance":
            move = batch.chance(state, seed_key(SEED), number)
        elif state.awaits == "bid" and bot == "expert":
            started = time.thread_time()
            move, chance = expert.best_bid(state, rng.getrandbits(62))
            seconds.append(time.thread_time() - started)
            chances.append(chance)
        else:
            move = player.choose(state)
        state = state.play(move)
    return Played(state, chances, seconds)


def play_all(setting: Setting, bot: str) -> list[Played]:
    with ThreadPoolExecutor(usable_cores()) as pool:
        games = list(pool.map(lambda n: play(setting, setting.first + n, bot), range(setting.games)))
    won = sum(share(game.end) for game in games)
    print(f"{setting.label}: {bot} won {won:.0f} of {len(games)}", file=sys.stderr, flush=True)
    return games


def share(end: ff.State) -> float:
    return float(end.winner == "player")


def rate(label: str, games: list[Played], steady: list[Played], capitalist: str = "") -> dict:
    scores = np.array([list(game.end.scores.values()) for game in games])
    won = intervals.win_rate(sum(share(game.end) for game in games), len(games))
    lead, seconds = intervals.mean(scores[:, 0] - scores[:, 1]), np.concatenate([game.seconds for game in games])
    options = {name: str(value) for name, value in vars(games[0].end.options).items() if name != "production"}
    return {
        "label": label,
        "opponent": "automa",
        **options,
        "capitalist": capitalist,
        "games": len(games),
        "seed": SEED,
        "win_rate": won.value,
        "low": won.low,
        "high": won.high,
        "lead": lead.value,
        "lead_low": lead.low,
        "lead_high": lead.high,
        "player": scores[:, 0].mean(),
        "automa": scores[:, 1].mean(),
        "steady_win_rate": np.mean([share(game.end) for game in steady]),
        "bid_ms": 1000 * seconds.mean(),
        "slowest_bid_ms": 1000 * seconds.max(),
    }


def game_row(number: int, end: ff.State) -> dict:
    row = {"seed": SEED, "games": 1, "game": number, "capitalists": end.options.capitalists, "won": bool(share(end))}
    for seat in SEATS:
        for turn in range(1, ROUNDS + 1):
            row[f"{seat}_{turn}"] = sum(e.gained.money for e in end.log if (e.seat, e.round) == (seat, turn))
    events = [event for event in end.log if event.seat == "automa"]
    return row | {
        "automa_gathered": sum(event.gained.resources for event in events),
        "automa_sold": sum(event.paid.resources for event in events if event.kind == "sale"),
        "automa_left": end.automa.stock.resources,
    }


def measures(end: ff.State) -> dict[str, float]:
    def events(seat: str, kind: str) -> list:
        return [event for event in end.log if (event.seat, event.kind) == (seat, kind)]

    def is_devil(card: str) -> bool:
        return any(e.gives.money >= DEVIL_RATE * e.takes.resources > 0 for e in end.deck[card].effects(True))

    bids, sales = events("player", "place"), events("automa", "sale")
    first_bids = {bid.round: bid.disc for bid in reversed(bids)}
    last_bids = {bid.round: bid.disc for bid in bids}
    return {
        "player's money": end.scores["player"],
        "automa's money": end.scores["automa"],
        "player's companies": len(end.player.cards) - 1,
        "automa's companies": len(end.automa.cards) - 1,
        "automa's devil cards": sum(map(is_devil, end.automa.cards[1:])),
        "automa's resources from compensation": sum(e.gained.resources for e in events("automa", "compensate")),
        "automa's resources sold": sum(sale.paid.resources for sale in sales),
        "player's upgrades": len(end.player.upgraded),
        "player's resources left": end.player.stock.resources,
        "auctions opened with the 4": list(first_bids.values()).count(4),
        "auctions closed with the 4": list(last_bids.values()).count(4),
    }


def habits(by_bot: dict[str, list[Played]]) -> list[dict]:
    """Means for each game, on the same deals and dice."""
    rows = []
    for bot, games in by_bot.items():
        for name, values in pd.DataFrame([measures(game.end) for game in games]).items():
            mean, low, high, count = intervals.mean(values)
            rows.append(
                {"bot": bot, "measure": name, "mean": mean, "low": low, "high": high, "games": count, "seed": SEED}
            )
    return rows


def calibration(games: list[Played], per_band: int) -> list[dict]:
    """Few games pass through the low bands, so each band's positions are played on many times, with fresh dice."""
    by_band, rng = defaultdict(list), random.Random(SEED)
    for index, game in enumerate(games):
        after_bids = [after for before, after in pairwise(game.end.positions()) if awaits_bid(before)]
        for state, chance in zip(after_bids, game.chances, strict=True):
            by_band[min(BANDS - 1, int(chance * BANDS))].append((chance, state, index))
    chances, states, sources = zip(
        *(position for band in sorted(by_band) for position in rng.choices(by_band[band], k=per_band)), strict=True
    )
    with ThreadPoolExecutor(usable_cores()) as pool:
        won = list(pool.map(play_on, states, range(len(states))))
    return bands(chances, won, sources, SEED)


def awaits_bid(state: ff.State) -> bool:
    return state.to_move == "player" and state.awaits == "bid"


def play_on(state: ff.State, number: int) -> float:
    rng, player = random.Random(f"{SEED}/dice/{number}"), ff.bot("expert", f"{SEED}/on/{number}")
    while state.to_move:
        state = state.play(state.sample_chance(rng) if state.to_move == "chance" else player.choose(state))
    return share(state)


def reviews(games: list[Played]) -> list[dict]:
    """The calibration takes the expert's own figures; this shows how far the judge's wider search lies from them."""
    rows = []
    for game in games:
        started = time.thread_time()
        reviewed = ff.review(game.end)
        seconds, bids = time.thread_time() - started, reviewed[reviewed.phase == "auction"]
        gap = (bids.win_chance - bids.loss - game.chances).mean()
        rows.append({"moves": len(reviewed), "seconds": seconds, "judge_less_expert": gap, "games": 1, "seed": SEED})
    return rows


def tables(played: dict[str, list[Played]], chosen: list[Setting]) -> dict[str, list[dict]]:
    steady = {
        setting.label: play_all(setting._replace(games=len(played[setting.label])), "steady") for setting in chosen
    }
    plain, both = (played[setting.label] for setting in chosen[:2])
    # The five capitalists have equal samples, so together they stand for a dealt one.
    dealt = [[game for s in chosen if s.capitalist for game in by_label[s.label]] for by_label in (played, steady)]
    return {
        "rates": [
            *(rate(s.label, played[s.label], steady[s.label], s.capitalist) for s in chosen),
            rate("capitalists player", *dealt),
        ],
        "habits": habits({"expert": plain, "steady": steady[chosen[0].label]}),
        "calibration": calibration([game for games in played.values() for game in games], len(plain)),
        "reviews": reviews([*plain[:REVIEWS], *both[:REVIEWS]]),
        "games": [game_row(s.first + n, game.end) for s in chosen[:2] for n, game in enumerate(played[s.label])],
    }


def report(results: dict[str, list[dict]]) -> list[str]:
    """Print the tables, and give the targets that were missed."""
    for name in "rates", "habits", "calibration", "reviews":
        print(pd.DataFrame(results[name]).round(3).to_string(index=False))
    timed = pd.DataFrame(results["reviews"])
    plain = results["rates"][0]
    missed = {
        "wins": plain["win_rate"] < TARGET,
        "bid": plain["bid_ms"] > BID_MS,
        "review": timed.seconds.max() > REVIEW_SECONDS,
    }
    return [name for name, is_missed in missed.items() if is_missed]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--quick", action="store_true")
    quick = parser.parse_args().quick
    judging.warm("furnace-solo")
    chosen = [setting._replace(games=setting.games // 20 if quick else setting.games) for setting in settings()]
    results = tables({setting.label: play_all(setting, "expert") for setting in chosen}, chosen)
    missed = report(results)
    if not quick:
        record("furnace-solo", results)
    if missed:
        print(f"Missed: {', '.join(missed)}")
    return int(bool(missed) and not quick)


if __name__ == "__main__":
    sys.exit(main())
