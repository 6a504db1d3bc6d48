"""What is on the table and where. A board makes a scene clickable; `still.py` makes it one picture."""

from __future__ import annotations

from typing import NamedTuple

from ..rules.language import tr, tr_in
from ..rules.names import PHASE_NAMES, Names
from ..rules.state import DRAW, State
from ..rules.wording import capital, with_commas
from .svg import Art, spoken

GONE = "gone"  # the look of a piece that only keeps its place, so that its neighbours do not shift


class Piece(NamedTuple):
    key: str  # unique in the scene, such as "slot:3" or "hand:p1:17"
    art: Art
    caption: str = ""
    look: str = ""  # "lit" for what just happened, "spent" for what is out of play, or GONE
    brief: Art | None = None  # a smaller drawing, for a board on a narrow screen
    folded: bool = False  # a board draws it in brief at any width, as it is not what the decision is about


class Zone(NamedTuple):
    key: str
    title: str
    groups: tuple[tuple[Piece, ...], ...]  # a group stays together when the zone wraps; with none, a place is kept
    seat: str | None = None
    weight: int = 1  # its share of the row's width
    depth: int = 100  # its row's share of a board's height
    main: int | None = None  # the group that a board gives the room to, with the others in the line of the title


class Score(NamedTuple):
    seat: str
    name: str
    points: int | None  # None while a player keeps their own money at a real table
    to_move: bool
    change: int = 0  # since the user's last decision


class Scene(NamedTuple):
    cloth: str  # its colour
    stage: str
    scores: tuple[Score, ...]
    rows: tuple[tuple[Zone, ...], ...]  # from the far side of the table to the near one
    remark: str = ""  # beside the scores, such as which deck is in use

    def only(self, *keys: str) -> Scene:
        """Return the scene with just these zones."""
        rows = (tuple(zone for zone in zones if zone.key in keys) for zones in self.rows)
        return self._replace(rows=tuple(zones for zones in rows if zones))

    def compact(self) -> Scene:
        """Return the scene without the places that are kept empty."""

        def filled(zone: Zone) -> Zone:
            return zone._replace(groups=tuple(tuple(p for p in group if p.look != GONE) for group in zone.groups))

        rows = (tuple(filled(zone) for zone in zones if zone.groups) for zones in self.rows)
        return self._replace(rows=tuple(zones for zones in rows if zones))

    @property
    def label(self) -> str:
        """The scene in words."""
        parts = [self.stage, with_commas(f"{s.name} {s.points}" for s in self.scores if s.points is not None)]
        for zone in (zone for zones in self.compact().rows for zone in zones):
            labels = [piece.art.short_label or piece.art.label for group in zone.groups for piece in group]
            pieces = tr_in("between pieces", "; ").join(labels) or tr_in("goods", "nothing")
            parts.append(tr("{title}: {pieces}", title=zone.title, pieces=pieces))
        return spoken(parts) + tr_in("end of a sentence", ".")


def stage(state: State, names: Names) -> str:
    if state.winner == DRAW:
        return tr("Game over: a draw")
    if state.winner:
        return tr("Game over: {who} won", who=names[state.winner])
    if state.phase == "setup":
        return tr("Setting up")
    phase = capital(PHASE_NAMES[state.phase])
    return tr("{phase} · round {round} of {rounds}", phase=phase, round=state.round, rounds=state.rounds)


def scores(state: State, names: Names) -> tuple[Score, ...]:
    return tuple(Score(seat, names.title(seat), points, seat == state.to_move) for seat, points in state.scores.items())
