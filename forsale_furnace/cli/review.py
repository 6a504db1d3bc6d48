"""The coach's report on a record: luck against play for each seat, and every mistake, with its reason."""

from __future__ import annotations

import argparse
import json
import math
import sys
import textwrap
from collections.abc import Iterator
from typing import Any

from ..rules.names import NAMES
from ..rules.state import State
from ..rules.wording import capital, counted
from ..storage.records import load_record
from .many_games import number

HELP = "review a recorded game with the coach"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a record, such as one downloaded from a board")
    parser.add_argument("--seed", type=number, default=0, metavar="N", help="one seed, one report (default: 0)")
    parser.add_argument("--json", action="store_true", help="print JSON, with every decision")


def run(args: argparse.Namespace) -> int:
    view = load_record(args.file).state.view()

    from ..coach.judging import caution
    from ..coach.reviews import judged_moves, luck_and_play

    reviewed = judged_moves(view, args.seed, progress=sys.stderr.isatty())
    seats = luck_and_play(reviewed)
    if args.json:
        facts = {"game": view.game, "to_move": view.to_move, "scores": view.scores, "winner": view.winner}
        print(json.dumps({**facts, "seats": _as_json(seats), "decisions": _as_json(reviewed)}))
    else:
        print("\n".join(_report(view, seats, reviewed)))
        if warning := caution(view.set_up(view.options)):
            print(f"\n{warning}")
    return 0


def _as_json(rows: list[Any]) -> list[dict[str, Any]]:
    def plain(value: object) -> object:
        return value if not isinstance(value, float) else None if math.isnan(value) else round(value, 10)

    return [{name: plain(value) for name, value in row._asdict().items()} for row in rows]


def _report(view: State, seats: list[Any], reviewed: list[Any]) -> Iterator[str]:
    from ..coach import report

    scores = ", ".join(f"{seat} {score}" for seat, score in view.scores.items())
    yield f"{view.title}: {scores}. {f'Winner: {view.winner}' if view.winner else 'Unfinished'}."
    if not reviewed:
        yield "There is no decision to review yet."
    for seat in seats:
        own = [made for made in reviewed if made.seat == seat.seat]
        moves = counted(len(own), "move", "moves")
        yield f"\n{capital(NAMES[seat.seat])}: {moves}, {counted(seat.mistakes, 'mistake', 'mistakes')}"
        said = report.chances(view, seat), report.by_part(own), report.most_help(view.game, own)
        yield from (_indented(sentence, 2) for sentence in said if sentence)
        for made in report.mistakes(own):
            yield f"\n{_indented(report.heading(made), 2)}"
            yield _indented(report.reason(view, made), 4)


def _indented(words: str, spaces: int) -> str:
    return textwrap.fill(words, 100, initial_indent=" " * spaces, subsequent_indent=" " * spaces)
