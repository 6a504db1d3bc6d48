"""Every event of a game in words, and the table as it stood after each."""

from typing import NamedTuple

from forsale_furnace import Event, State, narrate
from forsale_furnace.rules.state import CHANCE

from .session import Session


class JournalEntry(NamedTuple):
    ply: int  # the event belongs to the move that led to `states[ply]`
    number: int  # its place among that move's events
    event: Event
    sentence: str


class Journal:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._told: list[tuple[State, list[JournalEntry]]] = []

    @property
    def entries(self) -> list[JournalEntry]:
        """Up to the present. Each move is put into words once."""
        session = self._session
        for ply, state in enumerate(session.states[: session.at + 1]):
            if ply >= len(self._told) or self._told[ply][0] is not state:
                self._told[ply:] = [(state, self._tell(ply))]
        return [entry for _, entries in self._told[: session.at + 1] for entry in entries]

    def _tell(self, ply: int) -> list[JournalEntry]:
        session, names = self._session, self._session.names
        before = session.states[ply - 1]
        forced = ply > 0 and before.to_move != CHANCE and (session.forced(before) or session.only_answer(before))
        return [
            JournalEntry(ply, n, event, narrate(event, names) + " It was the only move." * bool(forced and n == 0))
            for n, event in enumerate(session.states[ply].events)
        ]

    def table_after(self, entry: JournalEntry) -> State:
        """As the people at this screen may see it."""
        states = self._session.states
        state = (
            states[entry.ply - 1].steps(states[entry.ply].history[-1].move)[entry.number] if entry.ply else states[0]
        )
        # Once a sale is being paid out, all its cards are face up.
        return state if entry.event.kind == "sell" else state.view(self._session.viewer)
