"""A scene and its choices as HTML. Every text is escaped here."""

from html import escape
from zlib import crc32

from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.art.scene import Piece, Scene, Score, Zone

from .choices import Choice, Choices, button_key


def table(scene: Scene, choices: Choices, notice: str = "", journal: str = "") -> str:
    rows = [
        f'<div class="ff-row" data-key="row:{zones[0].key}">{"".join(_zone(zone, choices) for zone in zones)}</div>'
        for zones in scene.rows
    ]
    if choices.prompt or choices.buttons or choices.lines or notice:
        ends_near = len(rows) > 1 and scene.rows[-1][0].seat is not None
        rows.insert(0 if choices.on_top else len(rows) - ends_near, _prompt(choices, notice))
    scores = "".join(map(_score, scene.scores))
    head = f'<div class="ff-stage">{escape(scene.stage)}</div><div class="ff-scores">{scores}</div>'
    return (
        f'<div class="ff-cloth" data-key="cloth" style="--cloth:{scene.cloth}">'
        + (f'<div class="ff-head" data-key="head">{head}</div>' if scene.stage or scene.scores else "")
        + f"{''.join(rows)}</div>{journal}"
    )


def dot(seat: str) -> str:
    return f'<span class="ff-dot" style="background:{SEAT_COLOURS[seat]}"></span>'


def _score(score: Score) -> str:
    turn = '<span class="ff-turn">to move</span>' if score.to_move else ""
    return (
        f'<span class="ff-score{" ff-to-move" * score.to_move}" data-seat="{score.seat}">{dot(score.seat)}'
        f"{escape(score.name)} <b>{'?' if score.points is None else score.points}</b>{turn}</span>"
    )


def _zone(zone: Zone, choices: Choices) -> str:
    groups = "".join(
        f'<div class="ff-group" data-key="group:{n}">'
        f"{''.join(_piece(piece, choices.pieces.get(piece.key)) for piece in group)}</div>"
        for n, group in enumerate(zone.groups)
        if group
    )
    title = escape(zone.title)
    return (
        f'<div class="ff-zone{" ff-seat" * bool(zone.seat)}" data-key="zone:{zone.key}" role="group" '
        f'aria-label="{title}" style="--weight:{zone.weight}">'
        f'<div class="ff-title">{dot(zone.seat) if zone.seat else ""}{title}</div>'
        f'<div class="ff-pieces">{groups}</div></div>'
    )


def _piece(piece: Piece, choice: Choice | None) -> str:
    art = f'<span class="ff-art" aria-hidden="true">{piece.art.svg()}</span>'
    classes = "ff-piece" + f" ff-{piece.look}" * bool(piece.look)
    if choice:
        return _button(piece.key, classes, choice, art, piece.art.label, choice.caption or piece.caption)
    label = escape(", ".join(filter(None, (piece.art.label, piece.caption))))
    return (
        f'<div class="{classes}" data-key="{escape(piece.key)}" role="img" aria-label="{label}" title="{label}">'
        f"{art}{_span('ff-caption', piece.caption)}</div>"
    )


def _span(css_class: str, words: str) -> str:
    return f'<span class="{css_class}">{escape(words)}</span>' if words else ""


def _button(key: str, classes: str, choice: Choice, art: str, label: str, caption: str) -> str:
    spoken = ". ".join(part.rstrip(".") for part in (label, caption, choice.detail, choice.badge) if part)
    tip, looks = escape(choice.refusal or choice.tip), "".join(f" ff-{look}" for look in choice.look.split())
    flags = ' aria-disabled="true"' * bool(choice.refusal) + " data-repeats" * choice.repeats
    flags += ' aria-pressed="true"' * ("picked" in choice.look) + f' aria-description="{tip}"' * bool(tip)
    flags += f' data-timer="{choice.timer}"' * bool(choice.timer)
    return (
        f'<button type="button" class="{classes} ff-choice{looks}" '
        f'data-key="{escape(key)}" aria-label="{escape(spoken)}" data-lm-suppress-shortcuts="true"{flags}>'
        f"{art}{_span('ff-caption', caption)}{_span('ff-detail', choice.detail)}{_span('ff-badge', choice.badge)}"
        "</button>"
    )


def _prompt(choices: Choices, notice: str) -> str:
    buttons = "".join(
        _button(
            button_key(name),
            "ff-button" + " ff-bare" * bool(button.art and not button.caption),
            button,
            f'<span class="ff-art" aria-hidden="true">{button.art.svg()}</span>' if button.art else "",
            button.art.label if button.art else "",
            button.caption,
        )
        for name, button in choices.buttons.items()
    )
    tag = "ol" if choices.numbered else "ul"
    item = '<li><label><input type="checkbox"><span>{}</span></label></li>' if choices.checklist else "<li>{}</li>"
    lines = "".join(item.format(escape(line)) for line in choices.lines)
    return (
        f'<div class="ff-prompt{" ff-steady" * choices.steady}" data-key="prompt">'
        + (f'<{tag} class="ff-lines" data-key="lines:{crc32(lines.encode())}">{lines}</{tag}>' if lines else "")
        + f'<div class="ff-ask" data-key="ask"><span class="ff-words" data-key="words">{escape(choices.prompt)}</span>'
        + f'<span class="ff-buttons" data-key="buttons">{buttons}</span></div>'
        + (f'<div class="ff-notice" data-key="notice">{escape(notice)}</div>' if notice else "")
        + f'<div class="ff-tip" data-key="tip"><span>{escape(choices.note)}</span></div></div>'
    )
