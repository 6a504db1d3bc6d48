"""The part of a table that a lesson shows."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from forsale_furnace import State
from forsale_furnace.art import scene_of
from forsale_furnace.art.scene import Piece, Scene, Zone
from forsale_furnace.narration import NAMES as _NAMES

NAMES = _NAMES | {"p1": "you"}


class Layout(NamedTuple):
    """Each row gives the keys of its zones, with their shares of the width. Scores are hidden unless asked for."""

    rows: tuple[dict[str, int], ...]
    without: tuple[str, ...] = ()  # how the keys of pieces to leave out begin
    extra: tuple[Zone, ...] = ()  # zones that no board has, such as a die just rolled
    scores: tuple[str, ...] = ()
    stage: bool = False

    def scene(self, state: State) -> Scene:
        whole = scene_of(state, NAMES)
        zones = {zone.key: zone for row in (*whole.rows, self.extra) for zone in row}
        rows = (
            tuple(self._trimmed(zones[key], weight) for key, weight in row.items() if key in zones) for row in self.rows
        )
        scores = tuple(score._replace(to_move=False) for score in whole.scores if score.seat in self.scores)
        return Scene(whole.game, whole.stage if self.stage else "", scores, tuple(row for row in rows if row))

    def _trimmed(self, zone: Zone, weight: int) -> Zone:
        groups = tuple(tuple(p for p in group if not p.key.startswith(self.without)) for group in zone.groups)
        # A board lays the row out in six columns, which would push a shorter one to the left.
        key = "lots" if zone.key == "row" and groups != zone.groups else zone.key
        return zone._replace(key=key, groups=groups, weight=weight)


def pieces(scene: Scene, shared_only: bool = False) -> Iterator[Piece]:
    for zone in (zone for row in scene.rows for zone in row if not (shared_only and zone.seat)):
        for group in zone.groups:
            yield from group


def with_changes_lit(before: Scene, after: Scene) -> Scene:
    known = {(piece.key, piece.art.label) for piece in pieces(before)}

    def lit(zone: Zone) -> Zone:
        groups = (
            tuple(piece._replace(look="" if (piece.key, piece.art.label) in known else "lit") for piece in group)
            for group in zone.groups
        )
        return zone._replace(groups=tuple(groups))

    return after._replace(rows=tuple(tuple(map(lit, row)) for row in after.rows))
