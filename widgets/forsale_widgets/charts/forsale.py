"""The charts of one game of For Sale: the dummy's price or the auctions' ladders, the income, and the flows."""

from typing import Any

import altair as alt

from forsale_furnace.analysis.rows import Row, column, grouped, where
from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.rules.language import tr, tr_in, tr_n
from forsale_furnace.rules.state import State
from forsale_furnace.rules.wording import capital, columns, sentences

from . import sankey, style
from .style import Chart, the, tips

# The card taken, under its round: as a word, and as a letter where the words would touch.
_TOOK = {"high": style.ACTIONS["high"], "middle": tr_in("action", "mid"), "low": style.ACTIONS["low"]}
_LETTERS = {"high": tr_in("high", "H"), "middle": tr_in("middle", "M"), "low": tr_in("low", "L")}
_ROOM_FOR_WORDS = 90 * max(map(columns, _TOOK.values()))
_AUCTION = tr("Auction {round}: {who} paid {paid} for a gap of {gap}.")
_ROUND = tr("Round {round}: bid {bid}, took {took}, {coins} left.")


def solo_bids(state: State, table: list[Row], width: int) -> Chart:
    lines = {"held": tr("Your coins") if style.is_you("player") else tr("Player’s coins"), "bid": tr("Dummy’s bid")}
    long: list[Row] = []
    for of, name in lines.items():
        for row in table:
            held = row["coins"] + row["paid"]
            row = row | {"held": held, "took": (_LETTERS if width < _ROOM_FOR_WORDS else _TOOK)[row["action"]]}
            # Each figure goes on the side away from the other line.
            above = (of == "held") == (held >= row["bid"])
            long.append(row | {"line": name, "of": of, "level": row[of], "above": above})
    # What the latest purchase left is what the next round begins with, or after the last, what is kept.
    last = table[-1]
    left = {"round": last["round"] + 1, "bid": getattr(state, "bid", 0), "coins": last["coins"], "took": ""}
    left |= dict.fromkeys(("action", "card", "paid"), "–")
    for of, name in list(lines.items())[: 1 if last["round"] == state.rounds else 2]:
        above = (of == "held") == (last["coins"] >= left["bid"]) or last["round"] == state.rounds
        long.append(left | {"line": name, "of": of, "level": left["bid" if of == "bid" else "coins"], "above": above})
    top, names, end = max(column(long, "level")), list(lines.values()), tr_in("after the last round", "End")
    margin = max(1, top / 8)  # for a figure beyond the highest and the lowest mark
    base = style.plotted(long).encode(
        x=alt.X("round:O", title=tr("Round of buying, and the card that {who} took", who=the("player")))
        .scale(domain=list(range(1, state.rounds + 2)))
        .axis(titlePadding=22, labelPadding=9, labelExpr=f"datum.value > {state.rounds} ? {end!r} : datum.value"),
        y=alt.Y(
            "level:Q",
            title=tr("Coins"),
            axis=style.whole_numbers(labelExpr="datum.value < 0 ? '' : datum.label"),
            scale={"domain": [-margin, top + margin], "nice": False},
        ),
        tooltip=tips("round", bid=tr("Dummy's bid"), action_name=tr("Took"), card=tr("Property"))
        + tips("paid", coins=tr("Coins left")),
    )
    colour = alt.Color("line:N", scale={"domain": names, "range": [SEAT_COLOURS[seat] for seat in state.seats]})
    shape = alt.Shape("line:N", scale={"domain": names, "range": ["circle", "diamond"]})
    chart = style.layered(
        base.mark_line(strokeWidth=2.5).encode(color=colour),
        base.mark_point(filled=True, size=100, opacity=1).encode(color=colour, shape=shape),
        base.transform_filter("datum.above").mark_text(dy=-13).encode(text=alt.Text("level:Q")),
        base.transform_filter("!datum.above").mark_text(dy=14).encode(text=alt.Text("level:Q")),
        base.transform_filter("datum.of == 'bid'")
        .mark_text(dy=31, fontSize=10, fontWeight="bold")
        .encode(y=style.fixed("Y", 210), text=alt.Text("took:N")),
    )
    chart = style.sized(chart, width, 210)
    paid, start = sum(column(table, "paid")), long[0]["held"]
    bids = column(where(long, of="bid"), "level")
    low, high = min(bids), max(bids)
    title = tr("{who} spent {paid} of {coins} while the dummy's bid moved between {low} and {high}")
    if low == high:
        title = tr("{who} spent {paid} of {coins} while the dummy's bid stood at {low}")
    coins = tr_n("{n} coin", "{n} coins", start)
    title = title.format(who=capital(the("player")), paid=paid, coins=coins, low=low, high=high)
    subtitle = tr(
        "Both as each round began, and the coins left at the end. "
        "Taking high raises the next bid; taking low lowers it."
    )
    words = sentences(*(_ROUND.format(took=style.ACTIONS[row["action"]], **row) for row in table))
    return style.finish(chart, style.since(state, title), subtitle, width, words)


def auction_bids(state: State, table: list[Row], width: int) -> Chart:
    won = where(table, action="win")
    # The winning bid is drawn once, as the win.
    winning = [("bid", row["round"], row["bid"]) for row in won]
    steps = (r for r in table if r["action"] != "pass" and (r["action"], r["round"], r["bid"]) not in winning)
    # Each auction's turns spread from left to right within its round.
    rungs = [
        row | {"at": number + 0.7 * ((turn + 0.5) / len(turns) - 0.5), "card": str(row["card"] or "–")}
        for number, turns in grouped(steps, "round").items()
        for turn, row in enumerate(turns)
    ]
    seats: dict[str, Any] = {"color": style.seat_colour(state.seats), "shape": style.seat_shape(state.seats)}
    coins = {"domain": [0, max(4, max(column(table, "bid")) + 1)]}
    numbers = list(range(1, state.rounds + 1))
    rounds = {"domain": [0.5, state.rounds + 0.5], "nice": False, "zero": False}
    base = style.plotted(rungs).encode(
        x=alt.X("at:Q", title=tr("Auction"), scale=rounds, axis={"values": numbers, "format": "d", "tickCount": 10}),
        y=alt.Y("bid:Q", title=tr("Coins bid"), scale=coins, axis=style.whole_numbers()),
        tooltip=tips("round", "seat", "action_name", "bid", "paid", card=tr("Property taken")),
    )
    ladders = style.layered(
        base.mark_line(color=style.INK, opacity=0.3, strokeWidth=1).encode(detail=alt.Detail("round:O")),
        base.transform_filter("datum.action == 'bid'").mark_point(filled=True, size=28, opacity=0.9).encode(**seats),
        base.transform_filter("datum.action == 'win'").mark_point(filled=True, size=130, opacity=1).encode(**seats),
    )
    sold = style.plotted(won).encode(
        x=alt.X("gap:Q", title=tr("Best property less the worst"), scale={"domain": [0, 30]}),
        y=alt.Y("paid:Q", title=tr("Coins paid by the winner"), scale=coins, axis=style.whole_numbers()),
        tooltip=tips("round", "seat", "gap", "paid", card=tr("Property won")),
    )
    prices = sold.mark_point(filled=True, size=130, opacity=0.85).encode(**seats)
    each = style.panel_width(width)
    panels = [
        style.sized(ladders, each, 190, tr("Each ladder")),
        style.sized(prices, each, 190, tr("Price against the gap")),
    ]
    return style.finish(
        style.arranged(panels, width),
        style.since(state, _auctions_title(won)),
        tr("Small marks are bids and large ones win. The gap is what the winner gains over the first to pass."),
        width,
        sentences(*(_AUCTION.format(who=the(row["seat"]), **row) for row in won)),
    )


def _auctions_title(won: list[Row]) -> str:
    if not won:
        return tr("The first auction is under way")
    top = max(won, key=lambda row: row["paid"])
    if not top["paid"]:
        return tr("No auction has cost its winner anything")
    title = tr("The dearest property was {card}: {who} paid {price} for a gap of {gap}")
    return title.format(who=the(top["seat"]), price=tr_n("{n} coin", "{n} coins", top["paid"]), **top)


def income(state: State, table: list[Row], width: int) -> tuple[Chart, str]:
    first, last = table[0]["period"], state.rounds
    labels = style.round_labels(state, first, f"(datum.value - 1) % {last} + 1")
    labels["labelFontSize"] = 11 if width > 450 else 10
    scale = {"domain": list(range(first, 2 * last + 1)), "type": "band", "paddingInner": 0.2, "paddingOuter": 0.1}
    colour = style.seat_colour(state.seats)
    base = style.plotted(table).encode(color=colour, tooltip=tips("seat", "phase_name", "round", "income", "score"))
    running = base.encode(
        x=alt.X("period:O", scale=scale, axis=None),
        y=alt.Y("score:Q", title=tr("Score: coins and cheques"), axis=style.whole_numbers()),
    )
    plot = width - style.AXIS_ROOM - 10
    turn = plot * (max(first, last) + 1 - first) / (2 * last + 1 - first)  # where the selling begins
    phases = [{"x": 4, "words": tr("Buying")}, {"x": int(turn) + 6, "words": tr("Selling")}]
    has_buying = state.root.phase == "buying"
    halves = style.plotted(phases * has_buying)
    border = style.plotted([{"x": turn}]).mark_rule(strokeDash=[3, 3], opacity=0.4)
    border = border.encode(x=alt.X("x:Q", scale=None))
    scores = style.layered(
        running.mark_line(strokeWidth=2.5),
        running.mark_point(filled=True, size=45, opacity=1).encode(shape=style.seat_shape(state.seats)),
        border,
        halves.mark_text(align="left", baseline="top", fontWeight="bold", dy=4).encode(
            x=alt.X("x:Q", scale=None), y=style.fixed("Y", 0), text=alt.Text("words:N")
        ),
    )
    bars = base.mark_bar().encode(
        x=alt.X("period:O", title=tr("Round") if has_buying else tr("Round of selling"), scale=scale, axis=labels),
        xOffset=alt.XOffset("seat:N", scale={"domain": [style.seat_name(seat) for seat in state.seats]}),
        y=alt.Y("income:Q", title=tr("Income"), axis=style.whole_numbers(tickCount=4)),
    )
    chart = alt.vconcat(
        style.sized(scores, width, 170), style.sized(style.layered(bars, border), width, 100), spacing=14
    )
    return chart, tr("Lines are the running score. Bars are coins paid while buying, then cheques taken while selling.")


def flows(state: State, found: list[sankey.Link]) -> tuple[str, str]:
    """Return the title and subtitle of the flows. The dummy pays nothing for its properties, so it is left out."""
    bought = [link for link in found if link.seat in state.deciders]
    paid, cheques = sankey.total(bought, step="purchase"), sankey.total(bought, step="sale")
    if state.is_from_position:
        who = the("player") if "dummy" in state.seats else tr("the players")
        title = tr("Since the position {who} paid {paid} for properties, and took {cheques} in cheques")
        subtitle = tr("From the coins and cheques held then, and later cheques, to the score. A band counts money.")
        return title.format(who=who, paid=paid, cheques=cheques), subtitle
    whose = capital(style.whose("player")) if "dummy" in state.seats else tr("All players'")
    title = tr("{whose} properties cost {paid} in all, and have sold for {cheques}")
    subtitle = tr("From starting coins and cheques to the score. A band's width counts money.")
    return title.format(whose=whose, paid=paid, cheques=cheques), subtitle
