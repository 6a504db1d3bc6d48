"""The money that a player gave away in each game, as a chart that needs no Altair."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.rules.language import tr, tr_in
from forsale_furnace.rules.wording import with_commas

from .figure import Figure, layer
from .look import INK, Spec


@dataclass(frozen=True)
class GivenAway(Figure):
    games: Sequence[Spec]  # oldest first, each with its `Game` number, when it was `Finished`, and its `Money`
    recent: int  # games in the moving mean

    def marks(self, width: int) -> Spec:
        money = [game["Money"] for game in self.games]
        rows = [game | {"mean": fmean(money[: n + 1][-self.recent :])} for n, game in enumerate(self.games)]
        x = {"field": "Game", "type": "ordinal", "title": tr_in("number", "Game"), "axis": {"labelOverlap": True}}
        y = {"field": "Money", "type": "quantitative", "title": tr("Money"), "axis": {"tickCount": 4, "tickMinStep": 1}}
        tips = [{"field": "Finished", "title": tr_in("date", "Finished")}, {"field": "Money", "title": tr("Money")}]
        bars = layer("bar", rows, {"x": x, "y": y, "tooltip": tips}, color=SEAT_COLOURS["player"], opacity=0.7)
        mean = layer("line", rows, {"x": x, "y": y | {"field": "mean"}}, color=INK)
        return {"layer": [bars, mean], "width": min(width - 50, 60 * len(rows)), "height": 130}

    def in_words(self) -> str:
        money = with_commas(game["Money"] for game in self.games)
        return tr("From the oldest game to the latest: {money}.", money=money)
