"""The look of all the kit's charts, as plain Vega-Lite: fonts, colours and the title."""

from typing import Any

from forsale_furnace.rules.language import ENGLISH, current, tr, tr_in
from forsale_furnace.rules.wording import columns, sentences, wrapped

Spec = dict[str, Any]

INK = "currentColor"  # the page's own text colour, so both themes work
_CONFIG: Spec = {
    "font": tr_in("fonts", "Helvetica, Arial, sans-serif"),
    "view": {"stroke": None},
    "concat": {"spacing": 24},
    "title": {"color": INK, "subtitleColor": INK, "anchor": "start", "fontSize": 12, "offset": 8},
    "text": {"color": INK, "fontSize": 11},
    "rule": {"color": INK},
    "axis": {
        "labelColor": INK,
        "labelFontSize": 11,
        "labelOpacity": 0.8,
        "labelPadding": 5,
        "ticks": False,
        "titleColor": INK,
        "titleFontSize": 11,
        "titleFontWeight": "normal",
        "titleOpacity": 0.8,
        "titlePadding": 6,
        "gridColor": INK,
        "gridOpacity": 0.1,
        "domainColor": INK,
        "domainOpacity": 0.35,
    },
    "axisX": {"labelAngle": 0, "grid": False},
    "axisY": {"domain": False},
    "axisQuantitative": {"tickCount": 6},
    "legend": {
        "orient": "top",
        "offset": 8,
        "labelColor": INK,
        "labelFontSize": 12,
        "labelLimit": 240,
        "title": None,
        "titleColor": INK,
        "symbolOpacity": 1,
        "columnPadding": 12,
        "symbolSize": 90,
    },
}
# `currentColor` needs the SVG renderer. The menu's other entries lead to the internet.
_EMBED = {"renderer": "svg", "actions": {"export": True, "source": False, "compiled": False, "editor": False}}
_MENU = {
    "PNG_ACTION": tr("Save as PNG"),
    "SVG_ACTION": tr("Save as SVG"),
    "CLICK_TO_VIEW_ACTIONS": tr("Click to view actions"),
}
_EMBED |= {"i18n": _MENU} if current() != ENGLISH else {}
# Vega labels each part in English. In another language, a screen reader has the chart's own description alone.
_ARIA = {"aria": False} if current() != ENGLISH else {}
_CONFIG |= _ARIA | {"mark": _ARIA}


def titled(text: object, **look: Any) -> Spec:
    """Return the title of a chart or a panel."""
    return {"text": text, **look, **_ARIA}


def full_stop(words: str) -> str:
    return tr_in("full stop", "{words}.", words=words)


def labelled(label: str, words: object) -> str:
    return tr_in("label", "{label}: {words}", label=label, words=words)


def _lines(text: str, width: int, size: int, letter: float) -> list[str]:
    """Wrap a text for a width in pixels. A Latin `letter` takes that share of the font's size, and a wide one all."""
    if columns(text) == len(text):
        return wrapped(text, int(width / (size * letter)))
    lines = wrapped(text, room := int(width / (size * 0.52)))
    return wrapped(text, room - 6) if len(lines) > 1 and len(lines[-1]) <= 3 else lines  # no word's end on its own


def framing(title: str, subtitle: str, width: int, description: str, size: int = 15) -> Spec:
    """Return a chart's top-level properties: its title, its look, and its text for a screen reader."""
    heading = titled(_lines(title, width, size, 0.52)) | {
        "subtitle": _lines(subtitle, width, size - 3, 0.483),
        "fontSize": size,
        "subtitleFontSize": size - 3,
        "subtitlePadding": 5,
        "offset": 14,
        "frame": "bounds",
    }
    return {
        "title": heading,
        "config": _CONFIG,
        "background": "transparent",
        "description": sentences(full_stop(title), subtitle, description),
        "usermeta": {"headline": title, "embedOptions": _EMBED},
    }
