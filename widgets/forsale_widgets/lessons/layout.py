"""The part of a table that a lesson shows."""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from forsale_furnace import State
from forsale_furnace.art import scene_of
from forsale_furnace.art.money import coin
from forsale_furnace.art.scene import Piece, Scene, Zone
from forsale_furnace.rules.language import tr
from forsale_furnace.rules.names import Names

NAMES = Names(you=("player", "p1"))


class Layout(NamedTuple):
    """The zones to show, row by row, each with its share of the width. Scores are left out: they give answers away."""

    rows: tuple[dict[str, int], ...]
    without: tuple[str, ...] = ()  # how the keys of pieces to leave out begin
    extra: tuple[Zone, ...] = ()  # zones that no board has, such as a die just rolled
    money: bool = False  # a Furnace seat's money lies beside its resources
    lit: str = ""  # the key of a piece to point out
    stage: bool = False

    def scene(self, state: State) -> Scene:
        whole = scene_of(state, NAMES).compact()
        zones = {zone.key: zone for row in (*whole.rows, self.extra) for zone in row}
        rows = (
            tuple(self._trimmed(zones[key], weight, state) for key, weight in row.items() if key in zones)
            for row in self.rows
        )
        scene = Scene(whole.cloth, whole.stage if self.stage else "", (), tuple(row for row in rows if row))
        return with_looks(scene, lambda piece: "lit" if piece.key == self.lit else piece.look)

    def _trimmed(self, zone: Zone, weight: int, state: State) -> Zone:
        groups = tuple(tuple(p for p in group if not p.key.startswith(self.without)) for group in zone.groups)
        # A board lays the row out in six columns, which would push a shorter one to the left.
        key = "lots" if zone.key == "row" and groups != zone.groups else zone.key
        if self.money and zone.seat:
            groups = ((Piece(f"money:{zone.seat}", coin(state.scores[zone.seat], 44), tr("money")),), *groups)
        return zone._replace(key=key, groups=groups, weight=weight)


def pieces(scene: Scene) -> Iterator[Piece]:
    return (piece for row in scene.rows for zone in row for group in zone.groups for piece in group)


def with_looks(scene: Scene, look: Callable[[Piece], str]) -> Scene:
    def dressed(zone: Zone) -> Zone:
        return zone._replace(groups=tuple(tuple(p._replace(look=look(p)) for p in group) for group in zone.groups))

    return scene._replace(rows=tuple(tuple(map(dressed, row)) for row in scene.rows))


def with_changes_lit(before: Scene, after: Scene, keep_looks: bool = False) -> Scene:
    known = {(piece.key, piece.art.label) for piece in pieces(before)}
    return with_looks(after, lambda p: p.look * keep_looks if (p.key, p.art.label) in known else "lit")


def outcome(before: Scene, after: Scene, right: Collection[str]) -> Scene:
    """Return `after` with the `right` pieces marked. Cards that have left the middle stay in sight, faded."""
    remaining = {piece.key for piece in pieces(after)}
    faded = with_looks(before, lambda piece: "" if piece.key in remaining else "spent")
    emptied = {
        zone.key: zone
        for row in faded.rows
        for zone in row
        if not zone.seat and any(piece.look for group in zone.groups for piece in group)
    }
    rows = tuple(tuple(emptied.get(zone.key, zone) for zone in row) for row in with_changes_lit(before, after).rows)
    return with_looks(after._replace(rows=rows), lambda piece: "right" if piece.key in right else piece.look)
