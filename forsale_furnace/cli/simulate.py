"""`forsale-furnace simulate`: win rates with intervals."""

from __future__ import annotations

import argparse
import json
from typing import TYPE_CHECKING, Any

from ..rules.wording import counted
from .many_games import add_match, aligned, in_words, json_rows, options_in, plain, save, writable

if TYPE_CHECKING:
    from ..analysis.simulation import Simulation

HELP = "play many games between bots, and give win rates with intervals"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_match(parser, "a row per game")


def run(args: argparse.Namespace) -> int:
    options = options_in(args.game, args.set)
    target = None if args.csv is None else writable(args.csv)

    from ..analysis.simulation import simulation

    played = simulation(args.game, args.bot, args.games, args.seed, cores=args.cores, **options)
    print(json.dumps(_facts(played), indent=2) if args.json else _report(played), flush=True)
    if target:
        save(played.games, target)
    return 0


def _facts(played: Simulation) -> dict[str, Any]:
    options, seats = plain(played.options.named()), json_rows(played.summary)
    return {"game": played.game, "options": options, "games": len(played.games), "seed": played.seed, "seats": seats}


def _report(played: Simulation) -> str:
    facts = _facts(played)
    rows = [("seat", "bot", "wins", "win rate (95% interval)", "mean score (95% interval)")]
    for seat in facts["seats"]:
        rate = "{win_rate:.1%} ({win_low:.1%} to {win_high:.1%})".format(**seat)
        score = "{score:.1f}" if seat["score_low"] is None else "{score:.1f} ({score_low:.1f} to {score_high:.1f})"
        rows.append((seat["seat"], played.bots.get(seat["seat"], "-"), f"{seat['wins']:,}", rate, score.format(**seat)))
    draws = facts["seats"][0]["draws"]
    heading = (
        f"{played.game} ({in_words(facts['options'])}): {counted(facts['games'], 'game', 'games')}, seed {played.seed}"
    )
    return "\n".join(
        [heading, "", *aligned(rows), *(["", f"Drawn: {counted(draws, 'game', 'games')}."] if draws else [])]
    )
