"""The commands `replay` and `review`, which read the record of one game."""

import argparse
import json
import math
import sys
from collections.abc import Iterable, Iterator
from typing import Any

from ..bots.entrants import SEATS
from ..coach import report
from ..coach.judging import caution
from ..coach.reviews import Decision, judged_moves
from ..coach.story import story
from ..rules.errors import RecordError
from ..rules.event import Event
from ..rules.language import tr, tr_in, tr_n
from ..rules.names import NAMES, PHASE_NAMES
from ..rules.narration import narrate
from ..rules.state import State
from ..rules.wording import capital, columns, sentences, with_commas, wrapped
from ..storage.records import load_record, parse_record
from ..storage.saves import seating_in
from ..storage.text import parse_file
from .many_games import WIDTH, folded, in_words, padded

_MARGIN = 18


def replay(args: argparse.Namespace) -> None:
    """Check a record and tell its game move by move, with the rule behind each step."""
    view = load_record(args.file).state.view()
    print(json.dumps(_standing(view)) if args.json else "\n".join(_log_lines(view)))


def review(args: argparse.Namespace) -> None:
    """Print the coach's report on a record: the story of the game, and every mistake, with its reason."""
    record, seating = parse_file(args.file, lambda text: (parse_record(text), seating_in(text)), RecordError)
    view = record.state.view()
    players = zip(view.deciders, str(seating.get("seats", "")).split(), strict=False)
    seat = next((seat for seat, player in players if player == "person"), view.deciders[0])
    reviewed = judged_moves(view, args.seed, progress=sys.stderr.isatty())
    told = [sentence.words for sentence in story(view, seat, reviewed)]
    if args.json:
        print(json.dumps({**_standing(view), "story": told, "decisions": _as_json(reviewed)}))
    else:
        ending = tr("Winner: {winner}.", winner=SEATS[view.winner]) if view.winner else tr("Unfinished.")
        print(sentences(tr("{game}: {scores}.", game=view.title, scores=_scores(view)), ending))
        if told:
            title = tr("The story of {whose} game", whose=NAMES.whose(seat))
            print("", title, *(_indented(words, 2) for words in told), sep="\n")
        print("\n".join(_mistake_lines(view, reviewed)))
        if warning := caution(view.root):
            print(f"\n{folded(warning)}")


def _standing(view: State) -> dict[str, Any]:
    return {"game": view.game, "to_move": view.to_move, "scores": view.scores, "winner": view.winner}


def _scores(view: State) -> str:
    return with_commas(tr("{seat} {score}", seat=SEATS[seat], score=score) for seat, score in view.scores.items())


def _log_lines(view: State) -> Iterator[str]:
    yield folded(tr("{game} ({options})", game=view.title, options=in_words(view.options.named())))
    heading = ""
    for move, events in [("", view.root.events), *((str(turn.move), turn.events) for turn in view.history)]:
        if events and heading != (title := _heading(events[0], set_up=not move)):
            heading = title
            yield f"\n{heading}"
        yield from _beside(move, events)
    yield "\n" + tr("Scores: {scores}", scores=_scores(view))
    if view.winner:
        yield tr("Winner: {winner}", winner=SEATS[view.winner])
    else:
        yield tr("Unfinished, with {seat} to move.", seat=SEATS[str(view.to_move)])


def _heading(event: Event, set_up: bool) -> str:
    if event.kind == "position":
        return tr("The position")
    if set_up or event.phase == "setup":
        return tr("Set-up")
    return capital(tr_in("heading", "{phase}, round {round}", phase=PHASE_NAMES[event.phase], round=event.round))


def _beside(move: str, events: Iterable[Event]) -> Iterator[str]:
    """Yield the move in the margin, and a line for each thing that followed from it."""
    if columns(move) >= _MARGIN:
        yield f"  {move}"
        move = ""
    for event in events:
        yield f"  {padded(move, _MARGIN)}" + folded(f"{narrate(event)} [{event.rule}]", _MARGIN + 2)
        move = ""
    if move:
        yield f"  {move}"


def _as_json(rows: list[Any]) -> list[dict[str, Any]]:
    def plain(value: object) -> object:
        return value if not isinstance(value, float) else None if math.isnan(value) else round(value, 10)

    return [{name: plain(value) for name, value in row._asdict().items()} for row in rows]


def _mistake_lines(view: State, reviewed: list[Decision]) -> Iterator[str]:
    if not reviewed:
        yield tr("There is no decision to review yet.")
    for seat in sorted({made.seat for made in reviewed}):
        own = [made for made in reviewed if made.seat == seat]
        moves, found = tr_n("{n} move", "{n} moves", len(own)), report.mistakes(own)
        errors = tr_n("{n} mistake", "{n} mistakes", len(found))
        yield "\n" + tr("{who}: {moves}, {mistakes}", who=capital(NAMES[seat]), moves=moves, mistakes=errors)
        for made in found:
            yield f"\n{_indented(report.heading(made), 2)}"
            yield _indented(report.reason(view, made), 4)
            yield from (_indented(face, 4) for face in made.faces.splitlines())


def _indented(words: str, spaces: int) -> str:
    return "\n".join(" " * spaces + line for line in wrapped(words, WIDTH - spaces))
