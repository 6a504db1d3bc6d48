"""A lesson's chart, as plain data.

It writes its Vega-Lite itself, since importing Altair would hold up the learner's next click for up to two seconds.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from forsale_furnace.rules.language import tr, tr_in
from forsale_furnace.rules.wording import columns

from .look import Spec, framing

WIDTH = 460
_COLUMN = 6.1  # pixels, on average
SAID_COLOURS = {True: "#1A9469", False: "#E0533D"}  # by whether the answer was right
TICKS = {True: "✓", False: "✗"}


class Said(NamedTuple):
    """An answer that the learner gave, with the `right` one, the picks that made it and its button's caption."""

    answer: Any
    right: Any
    picked: tuple[Any, ...]
    caption: str

    @property
    def is_right(self) -> bool:
        return bool(self.answer == self.right)

    def in_words(self) -> str:
        answer = self.caption or (self.answer if isinstance(self.answer, int) else tr_in("answer", "None"))
        return tr("{tick} You said: {answer}", tick=TICKS[self.is_right], answer=answer)


@dataclass(frozen=True)
class Figure:
    """A chart with one point, which its title states. `key` says how to read it. A subclass is a kind of chart."""

    title: str
    key: str
    said: Sequence[Said] = field(default=(), kw_only=True)

    def marks(self, width: int) -> Spec:
        """Return the chart's Vega-Lite, without its title."""
        raise NotImplementedError

    def in_words(self) -> str:
        """Return what the chart shows, for a screen reader."""
        raise NotImplementedError

    def spec(self, width: int = WIDTH) -> Spec:
        width -= 14  # Vega's padding, and the border around it
        spec = framing(self.title, self.key, width, self.in_words(), size=14)
        spec["title"]["offset"] = 8
        return self.marks(width) | spec

    def chart(self, width: int = WIDTH) -> Any:
        """Return it as an Altair chart."""
        import altair as alt

        from .style import redrawable

        def built(spec: Spec) -> Any:
            # `from_dict` would make a plain `Chart` of layers or panels.
            kinds: Spec = {"hconcat": alt.HConcatChart, "layer": alt.LayerChart}
            for name, kind in kinds.items():
                if name in spec:
                    return kind(**spec | {name: [built(part) for part in spec[name]]})
            return alt.Chart(spec["data"], alt.FacetedEncoding(**spec["encoding"]), spec["mark"])

        return redrawable(lambda *, width: built(self.spec(width)))(width=width)


def pixels(words: str) -> float:
    """Return about how wide a label is."""
    return _COLUMN * columns(words)


def layer(kind: str, rows: Sequence[Spec], encoding: Spec, **look: Any) -> Spec:
    """Return a layer with one mark of this kind for each row of data."""
    return {"data": {"values": list(rows)}, "mark": {"type": kind, "aria": False, **look}, "encoding": encoding}


def as_given(**channels: str) -> Spec:
    """Return an encoding that takes each channel from a field as it stands, in pixels or as a colour."""
    plain: Spec = {"text": {}, "url": {}, "tooltip": {}, "x2": {}, "y2": {}}
    scaleless = {"type": "quantitative", "scale": None}
    return {channel: {"field": name, **plain.get(channel, scaleless)} for channel, name in channels.items()}
