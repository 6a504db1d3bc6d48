"""What a board keeps in a save beside the record, and how it comes back from one."""

from typing import Any

from forsale_furnace.rules.games import GAMES
from forsale_furnace.rules.names import NAMES
from forsale_furnace.storage.saves import Saved

from ..games import COMPANIONS
from .session import SITTERS, Session, seated


def settings_of(session: Session, own: bool) -> dict[str, str]:
    settings = {"seats": " ".join(session.seats.values())} | ({} if own else {"history": "no"})
    return settings | ({"dice": session.dice} if session.dice else {})


def _session(saved: Saved) -> Session:
    """The save's comment lines may have been edited, so what they say is taken only where it fits."""
    state, seed = saved.open()
    sitters = str(saved.board.get("seats", "")).split()
    fits = len(sitters) == len(state.deciders) and set(sitters) <= set(SITTERS)
    dice: Any = saved.board.get("dice")
    beside_a_box = dice in ("kit", "own") and state.game in COMPANIONS
    return Session(state, seed, seated(state, sitters if fits else None), dice if beside_a_box else None)


def resumed(saved: Saved) -> tuple[Session, bool, Saved | None]:
    """As a board's model takes it. A finished game's result stands, so what is played on from it is saved apart."""
    return (_session(saved), False, None) if saved.finished else (_session(saved), is_own(saved), saved)


def is_own(saved: Saved) -> bool:
    return saved.board.get("history") != "no"


def describe(saved: Saved) -> str:
    scores = ", ".join(f"{NAMES[seat]} {score}" for seat, score in saved.scores.items())
    return f"{GAMES[saved.game].title}, {saved.modified:%d %b %H:%M}, {scores}" + " (finished)" * saved.finished
