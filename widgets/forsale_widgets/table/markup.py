"""A scene and its choices as HTML. Every text is escaped here.

On a board, each row has a fixed share of one screen, and `frame.js` scales its pieces to fit. Spent pieces and empty
zones keep their places, so nothing jumps. The style sheets choose a piece's `brief` drawing by the width, and go by
classes, since `:has` slows every move. A lesson's pieces shrink only if its table is taller than the screen.
"""

import re
from collections.abc import Iterable
from html import escape
from zlib import crc32

from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.art.scene import GONE, Piece, Scene, Score, Zone
from forsale_furnace.art.svg import Art
from forsale_furnace.rules.language import tr, tr_in
from forsale_furnace.rules.wording import with_commas

from .choices import Choice, Choices, button_key

UNFOLDS = ' data-unfolds tabindex="0"'  # a click on it fills the frame with it, and another puts it back
_TAPS = {
    tr_in("mouse", "Clicking"): tr_in("touch", "Tapping"),
    tr_in("mouse", "Click"): tr_in("touch", "Tap"),
    tr_in("mouse", "click"): tr_in("touch", "tap"),
}
_CLICKS = re.compile(rf"(?<![A-Za-z])({'|'.join(map(re.escape, _TAPS))})(?![A-Za-z])")  # Japanese has no \b
_STOP = tr_in("end of a sentence", ".")
_FULL_SCREEN = (
    '<button type="button" class="ff-full-screen" data-key="full-screen" '
    f'aria-label="{tr("Full screen")}" title="{tr("Full screen")}">'
    '<svg viewBox="0 0 16 16" aria-hidden="true"><path d="M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4"/></svg></button>'
)


def table(scene: Scene, choices: Choices, notice: str = "") -> str:
    """Return the HTML of a scene and its choices, with the prompt on top and no limit on the height."""
    scene = scene.compact()
    rows = _rows(scene, choices, framed=False)
    if choices.prompt or choices.buttons or choices.lines or notice:
        rows.insert(0, _prompt(choices, notice))
    return _cloth(scene, rows)


def framed_table(scene: Scene, choices: Choices, notice: str = "", side: str = "") -> str:
    """Return a table that fits one screen, where each row has its share. The prompt and `side` are in a column."""
    looks = " ff-on-top" * choices.on_top + " ff-roomy" * choices.roomy + " ff-checklist" * bool(choices.ticks)
    looks += " ff-hinted" * choices.is_hint
    corner = _button("corner", "ff-corner", choices.corner, "", "", choices.corner.caption) if choices.corner else ""
    return (
        f'<div class="ff-screen{looks}{_zone_classes(zone for zones in scene.rows for zone in zones)}" '
        f'data-seats="{len(scene.scores)}">{_cloth(scene, _rows(scene, choices, framed=True), corner + _FULL_SCREEN)}'
        f'<div class="ff-side" data-key="side">{_prompt(choices, notice)}{side}</div></div>'
    )


def _kind(piece: Piece) -> str:
    return piece.key.partition(":")[0]


def _has(pieces: Iterable[Piece]) -> str:
    """Return a class for each kind of piece. The style sheet could ask with `:has`, but that slows every move."""
    return "".join(f" ff-has-{kind}" for kind in dict.fromkeys(map(_kind, pieces)))


def _zone_classes(zones: Iterable[Zone]) -> str:
    zones = list(zones)
    pieces = (piece for zone in zones for group in zone.groups for piece in group)
    has_companies = any(zone.key == "companies" for zone in zones)
    return (
        _has(pieces)
        + " ff-has-main" * any(zone.main is not None for zone in zones)
        + " ff-has-companies" * has_companies
    )


def _cloth(scene: Scene, rows: list[str], corner: str = "") -> str:
    scores = "".join(map(_score, scene.scores))
    head = f'<div class="ff-stage">{escape(scene.stage)}</div>{_span("ff-remark", scene.remark)}'
    head += f'<div class="ff-scores">{scores}</div>{corner}'
    return (
        f'<div class="ff-cloth" data-key="cloth" style="--cloth:{scene.cloth}">'
        + (f'<div class="ff-head" data-key="head">{head}</div>' if scene.stage or scene.scores else "")
        + f"{''.join(rows)}</div>"
    )


def _rows(scene: Scene, choices: Choices, framed: bool) -> list[str]:
    return [
        f'<div class="ff-row{" ff-seats" * bool(zones[0].seat)}{_zone_classes(zones)}" '
        f'data-key="row:{zones[0].key}" data-zones="{len(zones)}" style="--depth:{max(zone.depth for zone in zones)}">'
        f"{''.join(_zone(zone, choices, framed) for zone in zones)}</div>"
        for zones in scene.rows
    ]


def dot(seat: str) -> str:
    return f'<span class="ff-dot" style="background:{SEAT_COLOURS[seat]}"></span>'


def _score(score: Score) -> str:
    turn = _span("ff-turn", tr("to move") * score.to_move)
    change = _span("ff-change", f"{score.change:+}".replace("-", "−") if score.change else "")
    return (
        f'<span class="ff-score{" ff-to-move" * score.to_move}" data-seat="{score.seat}">{dot(score.seat)}'
        f"{_span('ff-name', score.name)} <b>{'?' if score.points is None else score.points}</b>{change}{turn}</span>"
    )


def _zone(zone: Zone, choices: Choices, framed: bool) -> str:
    groups = "".join(
        f'<div class="ff-group{" ff-main" * (n == zone.main)}{_has(group)}" data-key="group:{n}">'
        f"{''.join(_piece(piece, choices.pieces.get(piece.key), framed) for piece in group)}</div>"
        for n, group in enumerate(zone.groups)
        if group
    )
    title, unfolds = escape(zone.title), framed and bool(zone.seat or zone.key == "last") and bool(groups)
    return (
        f'<div class="ff-zone{" ff-seat" * bool(zone.seat)}{_zone_classes([zone])}" data-key="zone:{zone.key}" '
        f'role="group" aria-label="{title}" style="--weight:{zone.weight}"{UNFOLDS * unfolds}>'
        f'<div class="ff-title">{dot(zone.seat) if zone.seat else ""}<span>{title}</span></div>'
        f'<div class="ff-pieces">{groups}</div></div>'
    )


def _art(art: Art, css_class: str = "ff-art", key: str = "") -> str:
    size = f"--width:{art.width:.4g}px;--height:{art.height:.4g}px"
    keyed = f' data-key="{css_class}:{key}"' if key else ""
    return f'<span class="{css_class}"{keyed} style="{size}" aria-hidden="true">{art.svg()}</span>'


def _piece(piece: Piece, choice: Choice | None, framed: bool) -> str:
    arts = [piece.art]
    if framed and piece.brief:
        arts = [piece.brief] if piece.folded else [piece.art, piece.brief]
    if piece.look == GONE:
        arts = [art._replace(body="") for art in arts]
    # News is drawn anew, and so moves into place. All else is patched.
    news = f"{crc32(piece.art.label.encode()):x}" if _kind(piece) in ("last", "bid") else ""
    sizes = ("ff-art ff-whole", "ff-art ff-brief") if len(arts) > 1 else ("ff-art",)
    art = "".join(_art(art, size, news) for art, size in zip(arts, sizes, strict=True))
    classes = f"ff-piece ff-is-{_kind(piece)}" + f" ff-{piece.look}" * bool(piece.look)
    if choice:
        return _button(piece.key, classes, choice, art, piece.art.label, choice.caption or piece.caption)
    label = escape(with_commas(filter(None, (piece.art.label, piece.caption))))
    spoken = 'aria-hidden="true"' if piece.look == GONE else f'role="img" aria-label="{label}" title="{label}"'
    return f'<div class="{classes}" data-key="{escape(piece.key)}" {spoken}>{art}{_under(piece.caption)}</div>'


def _under(caption: str, detail: str = "") -> str:
    return f'<span class="ff-under">{_span("ff-caption", caption)}{_span("ff-detail", detail)}</span>'


def _span(css_class: str, words: str) -> str:
    return f'<span class="{css_class}">{escape(words)}</span>' if words else ""


def _button(key: str, classes: str, choice: Choice, art: str, label: str, caption: str) -> str:
    spoken = f"{_STOP} ".join(part.rstrip(_STOP) for part in (label, caption, choice.detail, choice.badge) if part)
    tip = escape(choice.refusal or choice.tip)
    looks = "".join(f" ff-{look}" for look in choice.look.split()) + " ff-judged" * bool(choice.badge)
    looks += " ff-starred" * (choice.badge == "★")
    flags = ' aria-disabled="true"' * bool(choice.refusal) + " data-repeats" * choice.repeats
    flags += ' aria-pressed="true"' * ("picked" in choice.look) + f' aria-description="{tip}"' * bool(tip)
    flags += f' data-timer="{choice.timer}"' * bool(choice.timer)
    return (
        f'<button type="button" class="{classes} ff-choice{looks}" '
        f'data-key="{escape(key)}" aria-label="{escape(spoken)}"{flags}>'
        f"{art}{_under(caption, choice.detail)}{_span('ff-badge', choice.badge)}</button>"
    )


def side_button(key: str, caption: str, look: str = "") -> str:
    """Return a button for the column beside the cloth, which is no choice of the position."""
    return _button(key, "ff-button", Choice(None, look=look), "", "", caption)


def _ticks(choices: Choices) -> list[str]:
    return [
        _button(f"step:{n}", "ff-step", tick, _art(tick.art) if tick.art else "", "", tick.caption)
        for n, tick in enumerate(choices.ticks)
    ]


def _text(words: str) -> str:
    """Return `>` and the escaped words, after a `data-touch` attribute with "tap" for "click" where that applies."""
    on_touch = _CLICKS.sub(lambda found: _TAPS[found[0]], words)
    return f' data-touch="{escape(on_touch)}"' * (on_touch != words) + f">{escape(words)}"


def _prompt(choices: Choices, notice: str) -> str:
    buttons = "".join(
        _button(
            button_key(name),
            "ff-button" + " ff-bare" * bool(button.art and not button.caption),
            button,
            _art(button.art) if button.art else "",
            button.art.label if button.art else "",
            button.caption,
        )
        for name, button in choices.buttons.items()
    )
    tag = "ol" if choices.numbered else "ul"
    lines = "".join(f"<li>{line}</li>" for line in _ticks(choices) or map(escape, choices.lines))
    key = crc32("".join(choices.lines).encode())  # a new list is drawn anew, and so begins at its top
    return (
        f'<div class="ff-prompt{" ff-steady" * choices.steady}" data-key="prompt">'
        + (f'<div class="ff-lead" data-key="lead">{escape(choices.lead)}</div>' if choices.lead else "")
        + (f'<{tag} class="ff-lines" data-key="lines:{key}">{lines}</{tag}>' if lines else "")
        + f'<div class="ff-ask" data-key="ask"><span class="ff-words" data-key="words"{_text(choices.prompt)}</span>'
        + f'<span class="ff-buttons" data-key="buttons">{buttons}</span></div>'
        + (f'<div class="ff-notice" data-key="notice">{escape(notice)}</div>' if notice else "")
        + f'<div class="ff-tip" data-key="tip"><span{_text(choices.note)}</span></div></div>'
    )
