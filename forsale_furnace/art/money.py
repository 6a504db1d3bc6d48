"""Cheques and coins."""

from functools import cache

from ..rules.language import tr, tr_n
from .palette import GOODS_COLOURS
from .svg import INK, Art, circle, line, path, rect, text

_GOLD, _RIM = GOODS_COLOURS["money"], "#8F6A12"


@cache
def cheque(value: int) -> Art:
    paper, ink = ("#E3F1DF", "#23603F") if value else ("#E9E5DE", "#7A3B32")
    body = (
        rect(1, 1, 122, 70, paper, 5, line(ink, 1.5))
        + rect(6, 6, 112, 60, "none", 2, line(ink, 0.7, "1.5 1.5"))
        + text(12, 19, tr("CHEQUE"), 8, ink, "start")
        + text(62, 47, value, 32, ink)
        + text(12, 61, f"${value},000" if value else tr("VOID"), 9, ink, "start")
        + path("M82 59q4-10 6-3t5-2 5 1 6-2 8 1", "none", line(ink, 1))
        + circle(106, 18, 7, _GOLD if value else "none", line(ink, 0.7))
    )
    return Art(body, 124, 72, tr("Cheque {value}", value=value))


@cache
def cheque_stub(value: int) -> Art:
    """Draw a cheque that has been won, small enough to keep ten in a line."""
    body = rect(0.5, 0.5, 33, 25, "#E3F1DF", 3, line("#23603F")) + text(17, 18.5, value, 15, "#23603F")
    return Art(body, 34, 26, tr("Cheque {value}", value=value))


@cache
def coin(value: int | str, size: float = 40) -> Art:
    half, digits = size / 2, len(str(value))
    font = size * (0.56 if digits < 2 else 0.48 if digits == 2 else 0.37)
    body = (
        circle(half, half, half - 1, _GOLD, line(_RIM, size / 26))
        + circle(half, half, half * 0.78, "#F6D573")
        + text(half, half + font * 0.36, value, font, INK)
    )
    return Art(body, size, size, tr("{amount} money", amount=value))


@cache
def coin_pile(coins: int) -> Art:
    """Draw coins in stacks of five, with the count written on top."""
    stacks = min(4, -(-coins // 5))
    width = max(46, 20 * stacks + 6)
    body = ""
    for n in range(min(coins, 20)):
        x, y = (width - 20 * stacks) / 2 + 20 * (n // 5), 57 - 4.5 * (n % 5)
        body += rect(x, y, 19, 6, _GOLD, 3, line(_RIM, 0.8))
    face = coin(coins, 38).at(width / 2 - 19, 0 if coins else 24)
    return Art(body + face, width, 64, tr_n("{n} coin", "{n} coins", coins))
