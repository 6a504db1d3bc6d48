"""The devil cards: what each company is worth to the automa."""

from __future__ import annotations

from functools import lru_cache
from html import escape
from typing import Any

import altair as alt
import ipywidgets as widgets
import pandas as pd

from forsale_furnace import art
from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.bots.entrants import Player
from forsale_furnace.rules.furnace.pieces import ROUNDS
from forsale_furnace.rules.wording import listed
from forsale_furnace.studies.furnace import twins

from ...charts import style
from ...charts.style import WIDTH, Chart, tips
from ...common.panel import row
from ..explorer import Finding, slider
from .explorer import FurnaceExplorer, estimate_in

_MOST_CARDS = 36  # rows in the chart; the table has all
DEAR = 3  # money for one resource
_PRICES = {
    "domain": [f"Pays {DEAR} or more a resource", "Pays less", "Sells nothing"],
    "range": [SEAT_COLOURS["automa"], "#E8A672", SEAT_COLOURS["dummy"]],
}


# One sample holds every round and card, so choosing among them plays no games.
_ranking = lru_cache(maxsize=2)(twins.devil_cards)


class devil_cards(FurnaceExplorer):
    """Every company, ranked by what the automa gains from winning it. Click one to see it."""

    name = "devil-cards"

    def __init__(
        self, *, round: int = 1, bot: Player = "steady", games: int | None = None, seed: int = 1, **options: Any
    ) -> None:
        won_in = slider("Won in round", "round", round, 1, ROUNDS)
        super().__init__(bot, games, seed, options)
        cards = [("the first", ""), *((card, card) for card in self.options.deck.companies)]
        self.detail = widgets.HTML()
        self.picture.on_click(self.guard(self._clicked))
        self.start(
            row(self.detail), round=won_in, bot=self.who, card=widgets.Dropdown(description="Card", options=cards)
        )

    def _clicked(self, datum: dict[str, Any]) -> None:
        if datum.get("card") in self.options.deck.companies:
            self.controls["card"].value = datum["card"]

    def answer(self) -> Finding:
        table, turn = _ranking(self.sample()).copy(), self.value("round")
        ranked = table[table["round"] == turn]
        card = self.value("card") or ranked["card"].iloc[0]
        self.detail.value = self._figures(card, table[table["card"] == card])
        best, worst = ranked.iloc[0], ranked.iloc[-1]
        sentence = (
            f"Won in round {turn}, {best['card']} is worth {estimate_in(best):+.1f} to the automa, in "
            f"{best['games']:,} pairs from {self.games:,} games. Last of the {len(ranked)} is {worst['card']}, at "
            f"{estimate_in(worst):+.1f}."
        )
        title = f"In round {turn}, no company adds to the automa's money"
        if devils := list(ranked["card"][ranked["value"] > 0].iloc[:3]):
            title = f"In round {turn}, keep {listed(devils)} from the automa"
        return Finding(table, sentence, _ranked(ranked, card, title, sentence, width=self.width))

    def _figures(self, name: str, rounds: pd.DataFrame) -> str:
        card = self.options.deck[name]
        rows = "".join(
            f"<tr><td>{r['round']}</td><td>{estimate_in(r):+.1f}</td><td>{r['rank']}</td><td>{r['games']:,}</td></tr>"
            for _, r in rounds.iterrows()
        )
        heads = "".join(f"<th>{head}</th>" for head in ("Won in round", "The automa gains", "Rank", "Pairs"))
        caption = escape(f"{name}, basic and upgraded" + (f" ({card.note})" if card.note else ""))
        pictures = f"<span>{art.card_picture(card)} {art.card_picture(card, upgraded=True)}</span>"
        table = f"<table><caption>{caption}</caption><tr>{heads}</tr>{rows}</table>"
        return f'<div class="ff-card-figures">{pictures}{table}</div>'


@style.drawn
def _ranked(ranked: pd.DataFrame, chosen: str, title: str, sentence: str, *, width: int = WIDTH) -> Chart:
    subtitle = "Its money with the card, less the same game without. Beside each id is its sale. Click a row."
    if len(ranked) > _MOST_CARDS:
        ranked = pd.concat([ranked.head(_MOST_CARDS // 2), ranked.tail(_MOST_CARDS // 2)])
        subtitle += f" These are the first and last {_MOST_CARDS // 2}; the CSV has all."
    ranked = ranked.assign(
        label=(ranked["card"] + " · " + ranked["sells"]).str.removesuffix(" · "),
        kind=[_PRICES["domain"][(price < DEAR) + (price == 0)] for price in ranked["price"]],
        end=ranked[["value", "high"]].max(axis=1).clip(lower=0),
        chosen=ranked["card"] == chosen,
    )
    least, most = min(0, ranked[["value", "low"]].min().min()), ranked["end"].max()
    scale = {"domain": [least, most + 0.2 * (most - least) + 1], "nice": False}
    each = style.panel_width(width)

    def panel(part: pd.DataFrame) -> Chart:
        base = alt.Chart(part).encode(
            y=alt.Y("label:N", title=None, scale=style.in_order(part["label"], 0.2)).axis(
                labelLimit=156, labelAlign="left", labelPadding=158, labelOpacity=1
            ),
            tooltip=tips("rank", "card", "sells", value="Gain|+.1f", low="From|+.1f", high="To|+.1f", games="Pairs|,d"),
        )
        x = alt.X("value:Q", title="Money that the automa gains", scale=scale, axis={"grid": True, "tickCount": 4})
        layers = style.layered(
            base.mark_bar(cornerRadiusEnd=2).encode(
                x=x, color=alt.Color("kind:N", scale=_PRICES, legend={"columns": 3 if each < width else 1})
            ),
            base.mark_rule().encode(x=alt.X("low:Q"), x2=alt.X2("high:Q")),
            base.mark_text(align="left", dx=4).encode(x=alt.X("end:Q"), text=alt.Text("value:Q", format="+.0f")),
            # Over the whole row, so that a short bar is as easy to click as a long one.
            base.mark_bar(fill=style.INK, cursor="pointer", cornerRadius=3, aria=False).encode(
                x=style.fixed("X", -161),
                x2=style.fixed("X2", "width"),
                opacity=alt.OpacityValue(0.001, condition={"test": "datum.chosen", "value": 0.12}),
            ),
        )
        return style.sized(layers, each, 19 * len(part), room=161)

    half = -(-len(ranked) // 2)
    chart = style.arranged([panel(ranked[:half]), panel(ranked[half:])], width) if each < width else panel(ranked)
    order = listed(f"{r.card} {r.value:+.0f}" for r in ranked.itertuples())
    return style.finish(chart, title, subtitle, width, f"{sentence} In order: {order}.")
