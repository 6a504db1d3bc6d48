"""Furnace's small pieces: resources, discs and the die. Each has a shape of its own as well as a colour."""

from functools import cache

from ...rules.event import Goods, amount_of, goods_name
from ...rules.furnace.cards import Effect
from ...rules.language import tr, tr_in, tr_n
from ...rules.names import NAMES
from ...rules.wording import capital, columns, times
from ..money import coin
from ..palette import GOODS_COLOURS, SEAT_COLOURS
from ..svg import INK, PAPER, Art, beside, circle, line, path, rect, text

THEN = tr_in("between effects", ", then ")
_EDGE = line("#1E1B19", 0.9) + ' stroke-linejoin="round"'
_SHINE = line("#FFFFFF99", 1)


@cache
def resource(kind: str) -> Art:
    colour = GOODS_COLOURS[kind]
    body = {
        "coal": path("M1 11l3-7 6-3 6 4 1 7-4 5h-8z", "#34363C", _EDGE) + path("M4 4l4 5 8-4M8 9l-3 8", "none", _SHINE),
        "iron": path("M.5 15l3-8 4-3h7l3 8-4 3z", colour, _EDGE) + path("M3.5 7h7l4-3M10.5 7l3 8", "none", _SHINE),
        "oil": path("M9 .5c2 4 6 7 6 11a6 6 0 0 1-12 0c0-4 4-7 6-11z", colour, _EDGE)
        + path("M6 11q0 3 3 4", "none", _SHINE),
        "token": circle(9, 9, 7.2, "none", line(colour, 3.4, "3.2 2.45"))
        + circle(9, 9, 6.2, colour)
        + path("M9 4.5l4 4.5h-2.5v4h-3v-4h-2.5z", "#FFFFFF"),
        "mixed": rect(1.5, 2, 15, 14, colour, 1, _EDGE) + path("M2 3l14 12M16 3l-14 12", "none", _SHINE),
    }[kind]
    return Art(body, 18, 18, goods_name(kind, 1))


def _word(words: object, size: float, width: float) -> Art:
    return Art(text(width / 2, 9 + size * 0.36, words, size), width, 18)


@cache
def goods(amounts: Goods) -> Art:
    parts = [
        coin(n, 22) if kind == "money" else beside([_word(n, 13, 8 * len(str(n)) + 1), resource(kind)])
        for kind, n in amounts.items()
    ]
    return beside(parts, 2)._replace(label=str(amounts))


def effect_in_words(shown: Effect) -> str:
    """Return what to call an effect, as in "turn 2 coal into 1 oil"."""
    words = tr("turn {takes} into {gives}, up to {times}") if shown.limit > 1 else tr("turn {takes} into {gives}")
    words = tr("gain {gives}") if shown.is_extraction else words
    return words.format(takes=shown.takes, gives=shown.gives, times=times(shown.limit))


def earning_in_words(earned: Effect) -> str:
    """Return what a losing disc earns, as in "4 coal" and "up to 2 conversions of 1 iron into 1 token"."""
    words = tr_n(
        "{n} optional conversion of {takes} into {gives}",
        "up to {n} conversions of {takes} into {gives}",
        earned.limit,
        takes=earned.takes,
        gives=earned.gives,
    )
    return str(earned.gives) if earned.is_extraction else words


@cache
def effect(shown: Effect) -> Art:
    parts = [goods(shown.gives)]
    if not shown.is_extraction:
        parts = [goods(shown.takes), Art(path("M0 7.5h6v-3.5l6 5-6 5v-3.5h-6z", INK), 12, 18), *parts]
    if shown.limit > 1:
        parts.append(_word(f"×{shown.limit}", 11.5, 15))
    return beside(parts, 2)._replace(label=effect_in_words(shown))


@cache
def stock_tile(kind: str, amount: int) -> Art:
    """Draw a seat's amount of one resource, with its name, so that it is the icons' legend too."""
    name = goods_name(kind, amount)
    body = (
        rect(0, 0, 60, 44, PAPER, 8)
        + resource(kind).at(5, 5, 1.25)
        + text(43, 24, amount, 19 if amount < 100 else min(14, 48 // len(str(amount))))
        + text(30, 39, name, min(10, 108 / columns(name)), "#5C544C", bold=False)
    )
    return Art(body, 60, 44, amount_of(kind, amount))


@cache
def stock_chip(kind: str, amount: int) -> Art:
    """Draw the amount as `stock_tile` does, but small and without the name."""
    figure = text(33, 18, amount, min(15, 38 // len(str(amount))))
    return Art(rect(0, 0, 46, 24, PAPER, 6) + resource(kind).at(3, 3) + figure, 46, 24)


def disc_in_words(seat: str, value: int) -> str:
    return tr("{whose} disc {value}", whose=NAMES.whose(seat), value=value)


@cache
def disc(seat: str, value: int) -> Art:
    """Draw a disc, sized by value. The player's is plain, the automa's toothed and the dummy's square-faced."""
    radius, colour = 10.5 + 2.5 * value, SEAT_COLOURS[seat]
    centre = radius + 1
    if seat == "automa":
        tooth = f"{(radius - 1.5) * 3.1416 / 12:.2f}"
        body = circle(centre, centre, radius - 1.5, "none", line("#FFD9BC", 4, tooth))
        body += circle(centre, centre, radius - 2.5, colour, line("#FFD9BC", 1))
    else:
        body = circle(centre, centre, radius, colour, line("#FFFFFF", 1.6))
    if seat == "dummy":
        side = radius * 1.2
        body += rect(centre - side / 2, centre - side / 2, side, side, "#55565A", 3)
    size = 12 + 2 * value
    body += text(centre, centre + size * 0.36, value, size, "#FFFFFF")
    return Art(body, 2 * centre, 2 * centre, capital(disc_in_words(seat, value)))


_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # places on a three-by-three grid


@cache
def die(face: int) -> Art:
    pips = "".join(circle(6 + 5 * (int(n) % 3), 6 + 5 * (int(n) // 3), 1.9, INK) for n in _PIPS[face])
    body = rect(0.5, 0.5, 21, 21, "#FFFFFF", 4.5, line(INK, 0.6)) + pips
    return Art(body, 22, 22, tr("Die showing {face}", face=face))
