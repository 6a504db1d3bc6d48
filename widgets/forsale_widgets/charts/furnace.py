"""The charts of one game of Furnace: the discs on each card, the income, and the flows."""

from __future__ import annotations

from typing import Any

import altair as alt
import pandas as pd

from forsale_furnace.analysis import tables
from forsale_furnace.rules.state import State
from forsale_furnace.rules.wording import capital, counted, listed

from . import sankey, style
from .style import Chart, the, tips


def bids(state: State, table: pd.DataFrame, width: int) -> Chart:
    seats = (*state.seats, "dummy")
    winners = table[table["outcome"] == "won"].set_index("card")["seat"]
    lots = pd.DataFrame(
        [(e.round, slot, card) for e in state.log if e.kind == "row" for slot, card in enumerate(e.cards, 1)],
        columns=["round", "slot", "card"],
    )
    lots["won"] = lots["card"].isin(winners.index)
    lots["seat"] = [style.seat_name(winners[card]) if card in winners.index else "Nobody" for card in lots["card"]]
    cell, height = (width - style.AXIS_ROOM) / 6, 58
    ordered = table.sort_values("disc", ascending=False, kind="stable")
    order, crowd = ordered.groupby("card").cumcount(), ordered.groupby("card")["disc"].transform("size")
    pitch = (cell * 0.92 / crowd).clip(upper=29)
    discs = style.named(ordered).assign(
        at=(ordered["slot"] + (order - (crowd - 1) / 2) * pitch / cell).round(3),
        area=((pitch * (0.6 + 0.08 * ordered["disc"])).clip(lower=12) ** 2).round(),
    )
    discs.loc[ordered["seat"] == "dummy", "area"] *= 1.3  # a diamond looks smaller than its bounds
    y = alt.Y("round:O", title="Round", scale={"paddingInner": 0.08})
    slots = {"domain": [0.5, 6.5], "nice": False, "zero": False}
    axis = {"values": [1, 2, 3, 4, 5, 6], "format": "d", "domain": False}
    cards = alt.Chart(lots.assign(left=lots["slot"] - 0.48, right=lots["slot"] + 0.48)).encode(
        y=y, tooltip=tips("round", "slot", "card", seat="Won by")
    )
    x = alt.X("left:Q", title="Slot", scale=slots, axis=axis)
    fill, stroke = style.seat_colour(seats, channel=alt.Fill), style.seat_colour(seats, False, alt.Stroke)
    disc = alt.Chart(discs).encode(
        x=alt.X("at:Q"), y=y, tooltip=tips("round", "card", "seat", "disc", "outcome", "paid", "gained")
    )
    number: dict[str, Any] = {"fontWeight": "bold", "fontSize": 12 if cell > 70 else 10, "dy": 8.5}
    is_won = "datum.outcome == 'won'"
    chart = style.layered(
        cards.mark_bar(cornerRadius=6, fill=style.INK, opacity=0.05).encode(x=x, x2=alt.X2("right:Q")),
        cards.transform_filter("datum.won")
        .mark_bar(cornerRadius=6, opacity=0.16)
        .encode(x=x, x2=alt.X2("right:Q"), fill=fill),
        cards.mark_text(dy=-16, fontSize=10, opacity=0.85, limit=cell - 6).encode(
            x=alt.X("slot:Q"), text=alt.Text("card:N")
        ),
        disc.mark_point(yOffset=8, opacity=1, strokeWidth=1.6).encode(
            shape=style.seat_shape(seats),
            size=alt.Size("area:Q", scale=None, legend=None),
            fill=fill,
            stroke=stroke,
            fillOpacity=alt.FillOpacityValue(0, condition={"test": is_won, "value": 1}),
        ),
        disc.mark_text(**number).encode(
            text=alt.Text("disc:Q"), color=alt.ColorValue(style.INK, condition={"test": is_won, "value": "white"})
        ),
    )
    return style.finish(
        style.sized(chart, width, height * lots["round"].nunique(), room=style.AXIS_ROOM - 10),
        _who_won(table, state.seats),
        "A solid disc won its card. A hollow one that lost was compensated, but the dummy gets nothing.",
        width,
        " ".join(f"{capital(the(seat))} won {listed(won.index)}." for seat, won in _by_seat(winners)),
    )


def _by_seat(winners: pd.Series[str]) -> list[tuple[str, pd.Series[str]]]:
    return [(seat, winners[winners == seat]) for seat in winners.unique()]


def _who_won(table: pd.DataFrame, seats: tuple[str, ...]) -> str:
    if not table["outcome"].isin(["won", "compensated"]).any():
        return "The first auction is under way"
    player, automa = (int(((table["seat"] == seat) & (table["outcome"] == "won")).sum()) for seat in seats)
    return f"{capital(the('player'))} won {counted(player, 'company', 'companies')} and the automa {automa}"


def income(state: State, table: pd.DataFrame, width: int) -> tuple[Chart, str]:
    subtitle = "Bars are each round's sales, and lines the running total."
    cards = tables.cards(state)
    if state.produces_at_table:
        subtitle += f" {capital(style.whose('player'))} money is counted at the table, at the end."
        table = table[(table["seat"] != "player") | (table["score"] > 0)]
        cards = cards[cards["seat"] != "player"]
    colour = style.seat_colour(state.seats)
    base = alt.Chart(style.named(table)).encode(
        x=alt.X("round:O", title="Round", scale={"domain": list(range(1, state.rounds + 1)), "paddingInner": 0.25}),
        xOffset=alt.XOffset("seat:N", scale={"domain": [style.seat_name(seat) for seat in state.seats]}),
        tooltip=tips("seat", "round", "income", score="Running total"),
    )
    money = alt.Y("score:Q", title="Money", axis=style.whole_numbers(), scale={"domainMax": _top(table["score"], 1.08)})
    by_round = style.layered(
        base.mark_bar(opacity=0.45, cornerRadiusEnd=3).encode(y=alt.Y("income:Q"), color=colour),
        base.mark_line(strokeWidth=2.5).encode(y=money, color=colour),
        base.mark_point(filled=True, size=70, opacity=1).encode(
            y=money, color=colour, shape=style.seat_shape(state.seats)
        ),
        base.mark_text(dy=-11, fontWeight="bold").encode(y=money, text=alt.Text("score:Q")),
    )
    each = style.panel_width(width)
    sold = cards[cards["income"] > 0].sort_values("income", ascending=False, kind="stable")
    if sold.empty:
        return style.sized(by_round, width, 220), subtitle
    bars = alt.Chart(style.named(sold)).encode(
        y=alt.Y("card:N", title="Card", scale=style.in_order(sold["card"], 0.25)),
        x=alt.X("income:Q", title="Money from its sales", axis=style.whole_numbers(grid=True)).scale(
            domainMax=_top(sold["income"], 1.1)
        ),
        tooltip=tips("card", "seat", "income", round="Taken in round", paid="With disc"),
    )
    by_card = style.layered(
        bars.mark_bar(cornerRadiusEnd=3).encode(color=colour),
        bars.mark_text(align="left", dx=4).encode(text=alt.Text("income:Q")),
    )
    panels = [
        style.sized(by_round, each, 220, "By round"),
        style.sized(by_card, each, min(20 * len(sold), 260), "By card"),
    ]
    return style.arranged(panels, width), f"{subtitle} Cards that sold nothing are left out."


def _top(values: pd.Series[int], headroom: float) -> int:
    """The end of an axis that leaves room for a label."""
    return int(max([4, *values]) * headroom) + 1


def flows(state: State, found: list[sankey.Link]) -> tuple[str, str]:
    gathered, sold = sankey.total(found, seat="automa", inward=True), sankey.total(found, seat="automa", step="sale")
    money = sum(event.gained.money for event in state.log if (event.seat, event.kind) == ("automa", "sale"))
    title = f"The automa gathered {gathered} resources and sold {sold} of them for {money} money"
    subtitle = "From sources, through the stock, to uses. A band's width counts pieces; money has its own scale."
    if state.produces_at_table:
        subtitle += f" {capital(style.whose('player'))} resources are kept at the table."
    return title, subtitle
