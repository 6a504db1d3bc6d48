"""The coach's report on a record: luck against play for each seat, and the costliest decisions, with reasons."""

from __future__ import annotations

import argparse
import json
import sys
import textwrap
from collections.abc import Iterator
from typing import Any

from ..rules.names import NAMES
from ..rules.state import State
from ..rules.wording import capital, counted
from ..storage.records import load_record
from .numbers import number

HELP = "review a recorded game with the coach"

_COSTLIEST = 5  # for each seat


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a record, such as one downloaded from a board")
    parser.add_argument("--seed", type=number, default=0, metavar="N", help="one seed, one report (default: 0)")
    parser.add_argument("--json", action="store_true", help="print JSON, with every decision")


def run(args: argparse.Namespace) -> int:
    view = load_record(args.file).state.view()

    from ..coach.judging import caution
    from ..coach.reviews import luck_and_play, review

    reviewed = review(view, args.seed, progress=sys.stderr.isatty())
    # By way of pandas' JSON, which turns NaN into null.
    seats, decisions = (json.loads(frame.to_json(orient="records")) for frame in (luck_and_play(reviewed), reviewed))
    if args.json:
        facts = {"game": view.game, "to_move": view.to_move, "scores": view.scores, "winner": view.winner}
        print(json.dumps({**facts, "seats": seats, "decisions": decisions}))
    else:
        print("\n".join(_report(view, seats, decisions)))
        if warning := caution(view.set_up(view.options)):
            print(f"\n{warning}")
    return 0


def _report(view: State, seats: list[dict[str, Any]], decisions: list[dict[str, Any]]) -> Iterator[str]:
    scores = ", ".join(f"{seat} {score}" for seat, score in view.scores.items())
    yield f"{view.title}: {scores}. {f'Winner: {view.winner}' if view.winner else 'Unfinished'}."
    if not decisions:
        yield "There is no decision to review yet."
    for seat in seats:
        own = [decision for decision in decisions if decision["seat"] == seat["seat"]]
        yield f"\n{capital(NAMES[seat['seat']])}: {counted(len(own), 'move')}, {counted(seat['mistakes'], 'mistake')}"
        yield f"  {'Chance to win at first':<24}{seat['start']:>5.0%}"
        changes = {"Own play": -seat["given_away"]}
        if len(view.deciders) == 2:
            changes["The rival's play"] = seat["gifts"]
        changes["Luck and rivals' play" if len(view.deciders) > 2 else "Luck"] = seat["luck"]
        for label, change in changes.items():
            yield f"  {label:<24}{(points := round(100 * change)):>+4} {'point' if abs(points) == 1 else 'points'}"
        yield f"  {'At the end' if view.winner else 'After the last move':<24}{seat['end']:>5.0%}"
        mistakes = sorted((decision for decision in own if decision["mistake"]), key=lambda made: -made["loss"])
        for made in mistakes[:_COSTLIEST]:
            yield (
                f'\n  {capital(made["phase"])}, round {made["round"]}: "{made["move"]}" gave away '
                f'{counted(round(100 * made["loss"]), "point")} of {made["win_chance"]:.0%}. Better: "{made["best"]}".'
            )
            yield textwrap.fill(made["why"], 100, initial_indent="    ", subsequent_indent="    ")
