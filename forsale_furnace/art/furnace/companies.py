"""Furnace's cards: start-ups, companies and capitalists."""

from functools import lru_cache
from zlib import crc32

from ...rules.furnace.cards import Card, Effect
from ...rules.furnace.pieces import EXTRA_DISC
from ...rules.furnace.production import RERUN_PRICE
from ...rules.language import tr, tr_in
from ...rules.rulebook import RULES
from ...rules.wording import columns, sentences
from ..money import coin
from ..svg import INK, PAPER, Art, circle, line, path, rect, spoken, text
from . import icons

WIDTH, HEIGHT = 120, 164
_LINE = 22  # the height of an effect on a card in brief
_MUTED = "#6B6157"
_SKIES = ("#D9B48F", "#C9BBA4", "#B7C4C7", "#D8A48B", "#C4C09A")
_ABILITIES = {
    "rerun": tr("Pay {price} to use\none company again", price=RERUN_PRICE),
    "bonus": tr("A losing disc counts\n1 more"),
    "unbound": tr("Discs go anywhere,\nbut lose a tie"),
    "extra-disc": tr("A fifth disc,\nof value {disc}", disc=EXTRA_DISC),
    "iron-upgrade": tr("With no token, pay\nan iron to upgrade"),
}


def _skyline(card: Card) -> str:
    """Draw three factories, whose shapes are picked by the card's id."""
    bits = crc32(card.id.encode())
    body = rect(2, 41, WIDTH - 4, 32, "#A9C7B5" if card.is_startup else _SKIES[bits % len(_SKIES)])
    x = 44
    for _ in range(3):
        bits //= 5
        body += path(
            (
                f"M{x} 73v-11l8-6v6l8-6v6l8-6v17z",
                f"M{x} 73v-9h4l1-18h4l1 18h4l1-13h4l1 13h4v9z",
                f"M{x} 73v-12a11 8 0 0 1 22 0v12z",
                f"M{x} 73v-13l9-7 9 7v4h2v-17h4v26z",
                f"M{x} 73l7-24h-2v-3h12v3h-2l7 24h-4l-7-20-7 20z",
            )[bits % 5],
            "#4B3F39",
        )
        x += 24
    return body + text(7, 63, card.id[:8], 14 if len(card.id) < 4 else 9, INK, "start")


def _effects(effects: tuple[Effect, ...], top: float, height: float, left: float = 0) -> str:
    each = height / max(1, len(effects))
    return "".join(
        icons.effect(shown).centred((WIDTH + left) / 2, top + each * (n + 0.5), WIDTH - left - 10, each)
        for n, shown in enumerate(effects)
    )


def _heading(y: float, words: str, colour: str = _MUTED) -> str:
    return text(WIDTH / 2, y, words, 10 if columns(words) > len(words) else 8, colour)  # kanji need the size


def _labels(card: Card, upgraded: bool, marked: bool) -> tuple[str, str]:
    """Return the card in words, for screen readers and tips: in full, and only its name."""
    basic, more = (icons.THEN.join(map(icons.effect_in_words, side)) for side in (card.basic, card.upgraded))
    if card.compensation is None:
        name = tr("Start-up {id}", id=card.id)
        values = tr("Starts with {start}. Production: {basic}, then upgrade companies.", start=card.start, basic=basic)
    elif upgraded:
        name = tr("Company {id}, upgraded", id=card.id)
        values = tr("Production: {basic}, then {more}.", basic=basic, more=more)
    else:
        name = tr("Company {id}", id=card.id)
        values = tr("Compensation: {compensation}. Production: {basic}. Once upgraded, also: {more}.")
        values = values.format(compensation=icons.effect_in_words(card.compensation), basic=basic, more=more)
    name = tr("{name}, with the marker", name=name) if marked else name
    return spoken([name, values]), name


@lru_cache(maxsize=2048)
def company_card(card: Card, upgraded: bool = False, marked: bool = False) -> Art:
    """Draw a start-up or a company. A `marked` one has the automa's marker on it."""
    body = rect(1, 1, WIDTH - 2, HEIGHT - 2, PAPER, 8)
    body += path(f"M1 41v-32a8 8 0 0 1 8-8h{WIDTH - 18}a8 8 0 0 1 8 8v32z", "#EADCC0") + _skyline(card)
    if card.compensation is None:
        body += _heading(13, tr("START-UP: BEGIN WITH"))
        body += icons.goods(card.start).centred(WIDTH / 2, 27, WIDTH - 10, 22)
        body += _heading(84, tr("PRODUCTION")) + _effects(card.basic, 87, 54)
        body += text(WIDTH / 2, 155, tr_in("on a card", "then upgrade"), 10.5, "#2F7D5B")
    else:
        body += _heading(13, tr("COMPENSATION")) + _effects((card.compensation,), 16, 23)
        body += _heading(84, tr("PRODUCTION")) + _effects(card.basic, 86, 30)
        foot = f"M1 118h{WIDTH - 2}v37a8 8 0 0 1-8 8h-{WIDTH - 18}a8 8 0 0 1-8-8z"
        if upgraded:
            body += path(foot, "#FBE6A6") + _heading(129, tr("★ UPGRADED"), "#6E5008")
            body += _effects(card.upgraded, 131, 29)
        else:
            body += path(foot, "#DCD8D0") + _heading(129, tr("IF UPGRADED"))
            body += f'<g opacity=".72">{_effects(card.upgraded, 131, 29)}</g>'
    body += rect(1, 1, WIDTH - 2, HEIGHT - 2, "none", 8, line(_border(card, upgraded), 2))
    if marked:
        body += coin("M", 36).at(WIDTH - 40, 39)
    return Art(body, WIDTH, HEIGHT, *_labels(card, upgraded, marked))


def _border(card: Card, upgraded: bool) -> str:
    return "#2F7D5B" if card.is_startup else "#E3B23C" if upgraded else "#8A6F55"


@lru_cache(maxsize=2048)
def company_tile(card: Card, upgraded: bool = False, on_offer: bool = False, marked: bool = False) -> Art:
    """Draw a card in brief: what it produces, and while it is `on_offer` its compensation above that."""
    top, name = _LINE * on_offer + 1, card.id[:4]
    height = top + 2 * _LINE + 1
    body = rect(1, 1, WIDTH - 2, height - 2, PAPER, 5)
    if card.compensation is None:
        body += _effects(card.basic, top, 2 * _LINE, 16)
    else:
        body += rect(1, top + _LINE, WIDTH - 2, _LINE, "#FBE6A6" if upgraded else "#DCD8D0", 5)
        body += _effects(card.basic, top, _LINE, 0 if on_offer else 12)
        body += f'<g opacity="{1 if upgraded else 0.6}">{_effects(card.upgraded, top + _LINE, _LINE)}</g>'
    if card.compensation and on_offer:
        body += rect(1, 1, WIDTH - 2, _LINE, "#EADCC0", 5) + _effects((card.compensation,), 1, _LINE, 26)
        body += text(5, 16, name, 11.5, INK, "start")
    else:  # upright, where it leaves the most room
        body += f'<g transform="rotate(-90 13 13)">{text(23, 13, name, 11, INK, "end")}</g>'
    body += rect(1, 1, WIDTH - 2, height - 2, "none", 5, line(_border(card, upgraded), 2))
    if marked:
        body += coin("M", 18).at(WIDTH - 14, -3)
    return Art(body, WIDTH, height, *_labels(card, upgraded, marked))


def capitalist_chip(name: str) -> Art:
    """Draw a capitalist in brief."""
    return Art(rect(0, 0, 84, 24, "#E9DDF0", 6) + text(42, 16, RULES[f"capitalist.{name}"].title, 11), 84, 24)


def capitalist_tile(name: str) -> Art:
    rule = RULES[f"capitalist.{name}"]
    body = (
        rect(0, 0, 128, 44, "#E9DDF0", 8)
        + circle(20, 26, 8, "#E2B892")
        + path("M8 21h24v-3h-5v-12h-14v12h-5zM8 44q0-10 12-10t12 10z", "#33293B")
        + text(37, 13, rule.title, 11, INK, "start")
    )
    lines = _ABILITIES[name].split("\n")
    for n, words in enumerate(lines):
        body += text(37, 26 + 12 * n, words, 9.5, INK, "start", bold=False)
    labels = (tr("Capitalist {title}: {text}", title=rule.title, text=said) for said in (rule.text, sentences(*lines)))
    return Art(body, 128, 44, *labels)
