"""The look of all the kit's charts, as plain Vega-Lite: fonts, colours and the title."""

import textwrap
from typing import Any

Spec = dict[str, Any]

INK = "currentColor"  # the page's own text colour, so both themes work
_CONFIG = {
    "font": "Helvetica, Arial, sans-serif",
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


def framing(title: str, subtitle: str, width: int, description: str, size: int = 15) -> Spec:
    """Return a chart's top-level properties: its title, its look, and its text for a screen reader."""
    heading = {
        "text": textwrap.wrap(title, int(width / (0.52 * size))),
        "subtitle": textwrap.wrap(subtitle, int(width / (0.483 * (size - 3)))),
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
        "description": " ".join(filter(None, [f"{title}.", subtitle, description])),
        "usermeta": {"headline": title, "embedOptions": _EMBED},
    }
