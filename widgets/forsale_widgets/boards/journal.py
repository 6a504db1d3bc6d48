"""The log beside a board: every event with its rule, and the table as it stood after each."""

from __future__ import annotations

from html import escape
from typing import NamedTuple

from forsale_furnace import RULES, Event, State, narrate
from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.rules.wording import capital

from ..table.choices import rule_in_full
from .session import Session

_HEAD = (
    '<div class="ff-journal-head" data-key="head"><b>Log</b>'
    + "".join(
        f'<button type="button" class="ff-choice" data-key="journal:{key}" data-repeats '
        f'data-lm-suppress-shortcuts="true" aria-label="Step {key}">{words}</button>'
        for key, words in (("back", "◀ Step"), ("forward", "Step ▶"))
    )
    + "</div>"
)


class Entry(NamedTuple):
    ply: int  # the event belongs to the move that led to `states[ply]`
    number: int  # its place among that move's events
    event: Event
    sentence: str


class Journal:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._told: list[tuple[State, list[Entry]]] = []

    @property
    def entries(self) -> list[Entry]:
        """Up to the present. Each move is put into words once."""
        session = self._session
        for ply, state in enumerate(session.states[: session.at + 1]):
            if ply >= len(self._told) or self._told[ply][0] is not state:
                self._told[ply:] = [(state, self._tell(ply))]
        return [entry for _, entries in self._told[: session.at + 1] for entry in entries]

    def _tell(self, ply: int) -> list[Entry]:
        session, names = self._session, self._session.names
        forced = ply > 0 and session.forced(session.states[ply - 1])
        return [
            Entry(ply, n, event, narrate(event, names) + " It was the only move." * bool(forced and n == 0))
            for n, event in enumerate(session.states[ply].events)
        ]

    def table_after(self, entry: Entry) -> State:
        """As the people at this screen may see it."""
        states = self._session.states
        state = (
            states[entry.ply - 1].steps(states[entry.ply].history[-1].move)[entry.number] if entry.ply else states[0]
        )
        # Once a sale is being paid out, all its cards are face up.
        return state if entry.event.kind == "sell" else state.view(self._session.viewer)

    def html(self, fresh_from: int, current: int | None) -> str:
        """Entries of moves after `fresh_from` stand out, as does the one at `current`."""
        lines, heading = [], ""
        for n, (ply, _, event, sentence) in enumerate(self.entries):
            if heading != (stage := _stage(event)):
                heading = stage
                lines.append(f'<li class="ff-round">{stage}</li>')
            look = "ff-current" if n == current else "ff-fresh" if ply > fresh_from else ""
            colour = f' style="--seat:{SEAT_COLOURS[event.seat]}"' if event.seat else ""
            # The rule's text is long, so only the lines in view carry it.
            tip = f' title="{escape(rule_in_full(event.rule))}"' if look else ""
            lines.append(
                f'<li data-key="journal:{n}" class="{look}"{colour}{tip}>{escape(sentence)} '
                f"<i>{escape(RULES[event.rule].title)}</i></li>"
            )
        log = f'<ol class="ff-log" data-key="log" tabindex="0" aria-label="Log">{"".join(lines)}</ol>'
        return f'<div class="ff-journal" data-key="journal">{_HEAD}{log}</div>'


def _stage(event: Event) -> str:
    return {"setup": "Setting up", "over": "Game over"}.get(
        event.phase
    ) or f"{capital(event.phase)}, round {event.round}"
