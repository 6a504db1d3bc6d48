"""`forsale-furnace compare`: what a change of options does to the same games."""

import argparse
import json
from typing import Any

from ..rules.wording import counted
from .many_games import SEVERAL, add_match, aligned, in_words, json_rows, options_in, plain, save, writable

HELP = "play the same games with and without a change, and give the differences with intervals"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_match(parser, "the table")
    parser.add_argument("--change", **SEVERAL, required=True, metavar="OPTION=VALUE", help="as in upgrade-price=4")


def run(args: argparse.Namespace) -> int:
    options, changes = options_in(args.game, args.set), options_in(args.game, args.change, "--change")
    target = None if args.csv is None else writable(args.csv)

    from ..analysis.comparison import pairs

    played = pairs(args.game, args.bot, changes, options, games=args.games, seed=args.seed, cores=args.cores)
    table, before = played.outcomes(), played.before
    facts = {
        "game": before.game,
        "options": plain(before.options.named()),
        "changes": plain({name.replace("_", "-"): value for name, value in changes.items()}),
        "games": len(before.games),
        "seed": before.seed,
        "measures": json_rows(table.drop(columns="games")),
    }
    print(json.dumps(facts, indent=2) if args.json else _report(facts), flush=True)
    if target:
        save(table, target)
    return 0


def _report(facts: dict[str, Any]) -> str:
    rows = [["measure", "before", "after", "difference (95% interval)"]]
    for row in facts["measures"]:
        form, scale, unit = (".1%", 100, " points") if row["measure"].startswith("win_") else (".1f", 1, "")
        difference, *ends = (
            f"{scale * row[key]:+z.1f}" for key in ("difference", "low", "high") if row[key] is not None
        )
        interval = " ({} to {})".format(*ends) if ends else ""
        rows.append([row["measure"], f"{row['before']:{form}}", f"{row['after']:{form}}", difference + unit + interval])
    pairs = counted(facts["games"], "pair", "pairs")
    heading = f"{facts['game']} ({in_words(facts['options'])}): {pairs}, seed {facts['seed']}"
    return "\n".join([heading, f"After: {in_words(facts['changes'])}", "", *aligned(rows)])
