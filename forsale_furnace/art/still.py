"""A scene as one picture, for cell outputs and for readers without a kernel."""

from ..rules.language import tr
from ..rules.wording import columns
from .palette import SEAT_COLOURS
from .scene import Piece, Scene, Zone
from .svg import GLOW, Art, beside, circle, line, rect, text

WIDTH, _GAP, _LIGHT = 820, 8, "#F4F1E8"


def _wide_letters(words: str) -> int:
    return columns(words) - len(words)


def _piece(piece: Piece) -> Art:
    art = piece.art
    width = max(art.width, 6.2 * columns(piece.caption))
    left = (width - art.width) / 2
    body = art.at(left, 0)
    if piece.look == "lit":
        body += rect(left - 2, -2, art.width + 4, art.height + 4, "none", 10, line(GLOW, 2))
    elif piece.look == "spent":
        body = f'<g opacity=".5">{body}</g>'
    if piece.caption:
        body += text(width / 2, art.height + 14, piece.caption, 11.5, _LIGHT, bold=False)
    return Art(body, width, art.height + 17 * bool(piece.caption))


def _contents(zone: Zone, width: float) -> Art:
    """Draw a zone's pieces in lines. A group that does not fit beside the last starts a line of its own."""
    lines: list[list[Art]] = [[]]
    for group in zone.groups:
        parts = [_piece(piece) for piece in group]
        for n, part in enumerate(parts):
            needed = beside(parts, 6).width if n == 0 else part.width
            if lines[-1] and beside(lines[-1], 6).width + 6 + needed > width:
                lines.append([])
            lines[-1].append(part)
    body, y = "", 0.0
    for parts in lines:
        laid = beside(parts, 6)
        body += laid.at(0 if zone.seat else max(0, width - laid.width) / 2, y)
        y += laid.height + 6
    return Art(body, width, y)


def _row(zones: tuple[Zone, ...]) -> Art:
    share = (WIDTH - _GAP * (len(zones) + 1)) / sum(zone.weight for zone in zones)
    contents = [_contents(zone, share * zone.weight - 20) for zone in zones]
    height = max(part.height for part in contents) + 34
    panels = []
    for zone, part in zip(zones, contents, strict=True):
        body = rect(0, 0, part.width + 20, height, "#00000033", 10) + part.at(10, 28)
        if zone.seat:
            body += circle(16, 15, 5.5, SEAT_COLOURS[zone.seat], line(_LIGHT, 1.2))
        size = min(13, part.width / (_wide_letters(zone.title) + 4))
        body += text(27 if zone.seat else 10, 19.5, zone.title, size, _LIGHT, "start")
        panels.append(Art(body, part.width + 20, height))
    return beside(panels, _GAP)


def still(scene: Scene) -> Art:
    scene, chips = scene.compact(), []
    for score in scene.scores:
        words = tr("{name}: {points}", name=score.name, points="?" if score.points is None else score.points)
        width = 7.2 * columns(words) + 32
        body = rect(0, 0, width, 26, "#00000055", 13, line(GLOW, 1.5) if score.to_move else "")
        body += circle(13, 13, 5.5, SEAT_COLOURS[score.seat], line(_LIGHT, 1.2))
        body += text(24, 17.5, words, 13, _LIGHT, "start")
        chips.append(Art(body, width, 26))
    board = beside(chips, 6)
    room = min(board.width, WIDTH - max(260, 16 * _wide_letters(scene.stage) + 48))
    body = text(16, 27, scene.stage, 16, _LIGHT, "start") + board.centred(WIDTH - _GAP - room / 2, 21, room, 26)
    y: float = 42 if scene.stage or scene.scores else _GAP
    for zones in scene.rows:
        laid = _row(zones)
        body += laid.at(_GAP, y)
        y += laid.height + _GAP
    return Art(rect(0, 0, WIDTH, y, scene.cloth, 14) + body, WIDTH, y, scene.label)
