"""The bids of one game: the dummy's price, the auctions' ladders, or the discs on each card."""

from __future__ import annotations

from typing import Any

import altair as alt
import pandas as pd

from forsale_furnace.analysis import tables
from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.rules.state import State
from forsale_furnace.rules.wording import capital, counted, listed

from . import style
from .style import WIDTH, Chart, the, tips


@style.drawn
def bids(game: State | str, *, width: int = WIDTH) -> Chart:
    """Who bid what, and what came of it."""
    state = tables.onlooker(game)
    table = tables.bids(state)
    if table.empty:
        return style.waiting("Nobody has bid yet", "The first bid will show here.", width)
    draw = {"forsale-solo": _price, "furnace-solo": _discs}.get(state.game, _ladders)
    return draw(state, table, width)


def _rounds(state: State, title: str) -> Any:
    return alt.X("round:O", title=title, scale={"domain": list(range(1, state.rounds + 1))})


def _price(state: State, table: pd.DataFrame, width: int) -> Chart:
    table = table.assign(held=table["coins"] + table["paid"], took=table["action"].replace("middle", "mid"))
    lines = {"Player’s coins": "held", "Dummy’s bid": "bid"}
    long = pd.concat([table.assign(line=name, level=table[column]) for name, column in lines.items()])
    colours = {"domain": list(lines), "range": [SEAT_COLOURS[seat] for seat in state.seats]}
    base = alt.Chart(long).encode(
        x=_rounds(state, "Round of buying, and the card that the player took").axis(titlePadding=22, labelPadding=9),
        y=alt.Y(
            "level:Q", title="Coins", axis=style.whole_numbers(), scale={"domainMax": int(long["level"].max()) + 2}
        ),
        tooltip=tips("round", bid="Dummy's bid", action="Took", card="Property", paid="Paid", coins="Coins left"),
    )
    colour = alt.Color("line:N", scale=colours)
    chart = style.layered(
        base.mark_line(strokeWidth=2.5).encode(color=colour),
        base.mark_point(filled=True, size=100, opacity=1).encode(
            color=colour, shape=alt.Shape("line:N", scale={"domain": list(lines), "range": ["circle", "diamond"]})
        ),
        base.mark_text(dy=-13).encode(text=alt.Text("level:Q")),
        base.transform_filter(alt.datum.line == "Dummy’s bid")
        .mark_text(dy=31, fontSize=10, fontWeight="bold")
        .encode(y=style.fixed("Y", 210), text=alt.Text("took:N")),
    )
    chart = style.sized(chart, width, 210)
    paid, start = int(table["paid"].sum()), int(table["held"].iloc[0])
    low, high = int(table["bid"].min()), int(table["bid"].max())
    price = f"stood at {low}" if low == high else f"moved between {low} and {high}"
    return style.finish(
        chart,
        f"The player spent {paid} of {counted(start, 'coin')} while the dummy's bid {price}",
        "Both as each round began. Taking high raises the next bid; taking low lowers it.",
        width,
        " ".join(f"Round {r.round}: bid {r.bid}, took {r.action}, {r.coins} left." for r in table.itertuples()),
    )


def _ladders(state: State, table: pd.DataFrame, width: int) -> Chart:
    won = table[table["action"] == "win"]
    # The winning bid is drawn once, as the win.
    winning = (table["action"] == "bid") & (table["bid"] == table["round"].map(won.set_index("round")["bid"]))
    steps = table[(table["action"] != "pass") & ~winning]
    turn, turns = steps.groupby("round").cumcount(), steps.groupby("round")["bid"].transform("size")
    # Each auction's turns spread from left to right within its round.
    rungs = style.named(steps.assign(at=(steps["round"] + 0.7 * ((turn + 0.5) / turns - 0.5)).round(3)))
    rungs = rungs.assign(card=rungs["card"].astype("string").fillna("–"))
    seats: dict[str, Any] = {"color": style.seat_colour(state.seats), "shape": style.seat_shape(state.seats)}
    coins = {"domain": [0, max(4, int(table["bid"].max()) + 1)]}
    numbers = list(range(1, state.rounds + 1))
    rounds = {"domain": [0.5, state.rounds + 0.5], "nice": False, "zero": False}
    base = alt.Chart(rungs).encode(
        x=alt.X("at:Q", title="Auction", scale=rounds, axis={"values": numbers, "format": "d", "tickCount": 10}),
        y=alt.Y("bid:Q", title="Coins bid", scale=coins, axis=style.whole_numbers()),
        tooltip=tips("round", "seat", "action", "bid", "paid", card="Property taken"),
    )
    ladders = style.layered(
        base.mark_line(color=style.INK, opacity=0.3, strokeWidth=1).encode(detail=alt.Detail("round:O")),
        base.transform_filter("datum.action == 'bid'").mark_point(filled=True, size=28, opacity=0.9).encode(**seats),
        base.transform_filter("datum.action == 'win'").mark_point(filled=True, size=130, opacity=1).encode(**seats),
    )
    sold = alt.Chart(style.named(won)).encode(
        x=alt.X("gap:Q", title="Best property less the worst", scale={"domain": [0, 30]}),
        y=alt.Y("paid:Q", title="Coins paid by the winner", scale=coins, axis=style.whole_numbers()),
        tooltip=tips("round", "seat", "gap", "paid", card="Property won"),
    )
    prices = sold.mark_point(filled=True, size=130, opacity=0.85).encode(**seats)
    each = style.panel_width(width)
    panels = [style.sized(ladders, each, 190, "Each ladder"), style.sized(prices, each, 190, "Price against the gap")]
    return style.finish(
        style.arranged(panels, width),
        _dearest(won),
        "Small marks are bids and large ones win. The gap is what the winner gains over the first to pass.",
        width,
        " ".join(
            f"Auction {r.round}: {the(str(r.seat))} paid {r.paid} for a gap of {r.gap}." for r in won.itertuples()
        ),
    )


def _dearest(won: pd.DataFrame) -> str:
    if won.empty:
        return "The first auction is under way"
    top = won.iloc[int(won["paid"].to_numpy().argmax())]
    if not top["paid"]:
        return "No auction has cost its winner anything"
    price = counted(int(top["paid"]), "coin")
    return f"The dearest property was {top['card']}: {the(top['seat'])} paid {price} for a gap of {top['gap']}"


def _discs(state: State, table: pd.DataFrame, width: int) -> Chart:
    seats = (*state.seats, "dummy")
    winners = table[table["outcome"] == "won"].set_index("card")["seat"]
    lots = pd.DataFrame(
        [(e.round, slot, card) for e in state.log if e.kind == "row" for slot, card in enumerate(e.cards, 1)],
        columns=["round", "slot", "card"],
    )
    lots["seat"] = [style.seat_name(winners[card]) if card in winners.index else "Nobody" for card in lots["card"]]
    cell, height = (width - style.AXIS_ROOM) / 6, 58
    ordered = table.sort_values("disc", ascending=False, kind="stable")
    order, crowd = ordered.groupby("card").cumcount(), ordered.groupby("card")["disc"].transform("size")
    pitch = (cell * 0.92 / crowd).clip(upper=29)
    discs = style.named(ordered).assign(
        at=(ordered["slot"] + (order - (crowd - 1) / 2) * pitch / cell).round(3),
        area=((pitch * (0.6 + 0.08 * ordered["disc"])).clip(lower=12) ** 2).round(),
    )
    discs.loc[discs["seat"] == "Dummy", "area"] *= 1.3  # a diamond looks smaller than its bounds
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
        cards.transform_filter("datum.seat != 'Nobody'")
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
    return f"The player won {counted(player, 'company', 'companies')} and the automa {automa}"
