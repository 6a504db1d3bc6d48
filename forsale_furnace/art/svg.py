"""The few SVG shapes that all the art is made of."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterable
from html import escape
from typing import NamedTuple

from ..rules.language import tr_in
from ..rules.wording import with_commas

INK = "#2B2622"
PAPER = "#FBF6E9"
GLOW = "#FFD866"
FONT = tr_in("fonts", "Helvetica,Arial,sans-serif")  # alike in width everywhere, so words fit their boxes


class Art(NamedTuple):
    """A drawing with its size, and the words that stand for it."""

    body: str
    width: float
    height: float
    label: str = ""
    short_label: str = ""  # if `label` is too long for a list of the pieces

    def at(self, x: float, y: float, scale: float = 1) -> str:
        """Return the drawing as SVG, with its top left corner at a point."""
        scaling = f" scale({scale:.3g})" if scale != 1 else ""
        return f'<g transform="translate({x:.4g} {y:.4g}){scaling}">{self.body}</g>'

    def centred(self, x: float, y: float, width: float, height: float) -> str:
        """Return the drawing as SVG, centred on a point and shrunk if it would not fit the room given."""
        scale = min(1, width / max(self.width, 1), height / max(self.height, 1))
        return self.at(x - self.width * scale / 2, y - self.height * scale / 2, scale)

    def scaled(self, scale: float) -> Art:
        return Art(self.at(0, 0, scale), self.width * scale, self.height * scale, self.label, self.short_label)

    def svg(self) -> str:
        size = f'width="{self.width:.4g}" height="{self.height:.4g}" viewBox="0 0 {self.width:.4g} {self.height:.4g}"'
        return f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="{escape(FONT)}">{self.body}</svg>'

    def img(self) -> str:
        return image(self.svg(), self.label)


def spoken(labels: Iterable[str]) -> str:
    """Return labels as one, with a full stop between them. Empty ones are left out."""
    return tr_in("between labels", ". ").join(filter(None, labels))


def image(svg: str, label: str = "") -> str:
    """Return SVG as an `<img>`, the one form of vector art that an untrusted notebook shows."""
    return f'<img src="{data_uri(svg)}" alt="{escape(label)}" style="max-width:100%">'


def data_uri(svg: str) -> str:
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"


def rect(x: float, y: float, width: float, height: float, fill: str, radius: float = 0, more: str = "") -> str:
    rounded = f' rx="{radius:g}"' if radius else ""
    return f'<rect x="{x:.4g}" y="{y:.4g}" width="{width:.4g}" height="{height:.4g}"{rounded} fill="{fill}"{more}/>'


def circle(x: float, y: float, radius: float, fill: str, more: str = "") -> str:
    return f'<circle cx="{x:.4g}" cy="{y:.4g}" r="{radius:.4g}" fill="{fill}"{more}/>'


def path(steps: str, fill: str, more: str = "") -> str:
    return f'<path d="{steps}" fill="{fill}"{more}/>'


def line(colour: str, width: float = 1, dashes: str = "") -> str:
    """Return the attributes of an outline, to give to a shape as `more`."""
    dashed = f' stroke-dasharray="{dashes}"' if dashes else ""
    return f' stroke="{colour}" stroke-width="{width:g}"{dashed}'


def text(
    x: float, y: float, words: object, size: float, fill: str = INK, anchor: str = "middle", bold: bool = True
) -> str:
    look = f'font-size="{size:.3g}" fill="{fill}" text-anchor="{anchor}"' + (' font-weight="700"' if bold else "")
    return f'<text x="{x:.4g}" y="{y:.4g}" {look}>{escape(str(words))}</text>'


def beside(parts: list[Art], gap: float = 0) -> Art:
    """Return one drawing of the parts side by side, with their middles level."""
    height = max((part.height for part in parts), default=0)
    x, body = 0.0, ""
    for part in parts:
        body += part.at(x, (height - part.height) / 2)
        x += part.width + gap
    return Art(body, max(0, x - gap), height, with_commas(part.label for part in parts if part.label))
