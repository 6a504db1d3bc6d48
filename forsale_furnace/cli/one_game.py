"""The commands `replay` and `review`, which read the record of one game."""

import argparse
import json
import math
import sys
import textwrap
from collections.abc import Iterable, Iterator
from typing import Any

from ..coach import report
from ..coach.judging import caution
from ..coach.reviews import Decision, LuckAndPlay, judged_moves, luck_and_play
from ..rules.event import Event
from ..rules.names import NAMES
from ..rules.narration import narrate
from ..rules.state import State
from ..rules.wording import capital, counted
from ..storage.records import load_record
from .many_games import in_words

_MARGIN = 18


def replay(args: argparse.Namespace) -> None:
    """Check a record and tell its game move by move, with the rule behind each step."""
    view = load_record(args.file).state.view()
    print(json.dumps(_standing(view)) if args.json else "\n".join(_story(view)))


def review(args: argparse.Namespace) -> None:
    """Print the coach's report on a record: luck against play for each seat, and every mistake, with its reason."""
    view = load_record(args.file).state.view()

    reviewed = judged_moves(view, args.seed, progress=sys.stderr.isatty())
    seats = luck_and_play(reviewed)
    if args.json:
        print(json.dumps({**_standing(view), "seats": _as_json(seats), "decisions": _as_json(reviewed)}))
    else:
        print("\n".join(_review_lines(view, seats, reviewed)))
        if warning := caution(view.set_up(view.options)):
            print(f"\n{warning}")


def _standing(view: State) -> dict[str, Any]:
    return {"game": view.game, "to_move": view.to_move, "scores": view.scores, "winner": view.winner}


def _story(view: State) -> Iterator[str]:
    yield f"{view.title} ({in_words(view.options.named())})"
    heading = ""
    opening = view.set_up(view.options).events
    for move, events in [("", opening), *((str(turn.move), turn.events) for turn in view.history)]:
        if events and heading != (title := _heading(events[0], set_up=not move)):
            heading = title
            yield f"\n{heading}"
        yield from _beside(move, events)
    yield f"\nScores: {in_words(view.scores)}"
    yield f"Winner: {view.winner}" if view.winner else f"Unfinished, with {view.to_move} to move."


def _heading(event: Event, set_up: bool) -> str:
    return "Set-up" if set_up or event.phase == "setup" else f"{capital(event.phase)}, round {event.round}"


def _beside(move: str, events: Iterable[Event]) -> Iterator[str]:
    """Yield the move in the margin, and a line for each thing that followed from it."""
    if len(move) >= _MARGIN:
        yield f"  {move}"
        move = ""
    for event in events:
        yield f"  {move:<{_MARGIN}}{narrate(event)} [{event.rule}]"
        move = ""
    if move:
        yield f"  {move}"


def _as_json(rows: list[Any]) -> list[dict[str, Any]]:
    def plain(value: object) -> object:
        return value if not isinstance(value, float) else None if math.isnan(value) else round(value, 10)

    return [{name: plain(value) for name, value in row._asdict().items()} for row in rows]


def _review_lines(view: State, seats: list[LuckAndPlay], reviewed: list[Decision]) -> Iterator[str]:
    yield f"{view.title}: {in_words(view.scores)}. {f'Winner: {view.winner}' if view.winner else 'Unfinished'}."
    if not reviewed:
        yield "There is no decision to review yet."
    for seat in seats:
        own = [made for made in reviewed if made.seat == seat.seat]
        moves = counted(len(own), "move", "moves")
        yield f"\n{capital(NAMES[seat.seat])}: {moves}, {counted(seat.mistakes, 'mistake', 'mistakes')}"
        said = report.chances(view, seat), report.by_part(own), report.most_useful_advice(view.game, own)
        yield from (_indented(sentence, 2) for sentence in said if sentence)
        for made in report.mistakes(own):
            yield f"\n{_indented(report.heading(made), 2)}"
            yield _indented(report.reason(view, made), 4)
            yield from (_indented(face, 4) for face in made.faces.splitlines())


def _indented(words: str, spaces: int) -> str:
    return textwrap.fill(words, 100, initial_indent=" " * spaces, subsequent_indent=" " * spaces)
