"""Check a record and tell its game move by move, with the rule behind each step."""

import argparse
import json
from collections.abc import Iterable, Iterator

from ..rules.event import Event
from ..rules.narration import narrate
from ..rules.state import State
from ..rules.wording import capital
from ..storage.records import load_record

HELP = "tell a recorded game move by move"

_MARGIN = 18


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a record, such as one downloaded from a board")
    parser.add_argument("--json", action="store_true", help="print the game, to_move, scores and winner as JSON")


def run(args: argparse.Namespace) -> int:
    view = load_record(args.file).state.view()
    if args.json:
        print(json.dumps({"game": view.game, "to_move": view.to_move, "scores": view.scores, "winner": view.winner}))
    else:
        print("\n".join(_story(view)))
    return 0


def _story(view: State) -> Iterator[str]:
    yield f"{view.title} ({', '.join(f'{name} {value}' for name, value in view.options.named().items())})"
    heading = ""
    opening = view.set_up(view.options).events
    for move, events in [("", opening), *((str(turn.move), turn.events) for turn in view.history)]:
        if events and heading != (title := _heading(events[0], set_up=not move)):
            heading = title
            yield f"\n{heading}"
        yield from _beside(move, events)
    yield "\nScores: " + ", ".join(f"{seat} {score}" for seat, score in view.scores.items())
    yield f"Winner: {view.winner}" if view.winner else f"Unfinished, with {view.to_move} to move."


def _heading(event: Event, set_up: bool) -> str:
    return "Set-up" if set_up or event.phase == "setup" else f"{capital(event.phase)}, round {event.round}"


def _beside(move: str, events: Iterable[Event]) -> Iterator[str]:
    """The move in the margin, and a line for each thing that followed from it."""
    if len(move) >= _MARGIN:
        yield f"  {move}"
        move = ""
    for event in events:
        yield f"  {move:<{_MARGIN}}{narrate(event)} [{event.rule}]"
        move = ""
    if move:
        yield f"  {move}"
