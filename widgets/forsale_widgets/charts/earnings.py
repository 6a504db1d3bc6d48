"""The income of one game: by round, running, and in Furnace by card."""

from __future__ import annotations

import altair as alt
import pandas as pd

from forsale_furnace.analysis import tables
from forsale_furnace.rules.state import DRAW, State
from forsale_furnace.rules.wording import capital, listed

from . import style
from .style import WIDTH, Chart, the, tips


@style.drawn
def income(game: State | str, *, width: int = WIDTH) -> Chart:
    """When each seat's money came, and in Furnace from which cards."""
    state = tables.onlooker(game)
    table = tables.rounds(state)
    if table.empty:
        return style.waiting("No money has changed hands yet", "Income will show here, round by round.", width)
    draw = _production if state.game == "furnace-solo" else _buying_and_selling
    chart, subtitle = draw(state, table, width)
    figures = (f"{capital(the(seat))}, by round: {listed(table[table.seat == seat].income)}." for seat in state.seats)
    return style.finish(chart, _standing(state), subtitle, width, " ".join(figures))


def _is_uncounted(state: State) -> bool:
    """Whether the player's money lies on a real table, where the kit cannot see it."""
    return state.options.named().get("production") == "table" and not any(e.kind == "count" for e in state.log)


def _standing(state: State) -> str:
    scores = state.scores
    if _is_uncounted(state):
        return f"The automa has earned {scores['automa']} so far"
    first, second = sorted(scores, key=lambda seat: (seat != state.winner, -scores[seat]))[:2]
    if state.winner == DRAW:
        return f"The game was drawn at {scores[first]}"
    if scores[first] == scores[second]:
        tied = f"{capital(the(first))} won the tie" if state.winner else "The lead is shared"
        return f"{tied} at {scores[first]}"
    verb = "won" if state.winner else "leads"
    return f"{capital(the(first))} {verb} by {scores[first]} to {scores[second]}"


def _production(state: State, table: pd.DataFrame, width: int) -> tuple[Chart, str]:
    subtitle = "Bars are each round's sales, and lines the running total."
    cards = tables.cards(state)
    if state.options.named()["production"] == "table":
        subtitle += " The player's money is counted at the table, at the end."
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
        y=alt.Y("card:N", title="Card", sort=list(sold["card"]), scale={"paddingInner": 0.25}),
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


def _buying_and_selling(state: State, table: pd.DataFrame, width: int) -> tuple[Chart, str]:
    last = state.rounds
    table = style.named(table.assign(period=table["round"] + last * (table["phase"] == "selling")))
    labels = {"labelExpr": f"(datum.value - 1) % {last} + 1"}
    scale = {"domain": list(range(1, 2 * last + 1)), "type": "band", "paddingInner": 0.2, "paddingOuter": 0.1}
    colour = style.seat_colour(state.seats)
    base = alt.Chart(table).encode(color=colour, tooltip=tips("seat", "phase", "round", "income", "score"))
    running = base.encode(
        x=alt.X("period:O", scale=scale, axis=None),
        y=alt.Y("score:Q", title="Score: coins and cheques", axis=style.whole_numbers()),
    )
    plot = width - style.AXIS_ROOM - 10
    halves = alt.Chart(pd.DataFrame({"x": [4, plot // 2 + 6], "phase": ["Buying", "Selling"]}))
    border = alt.Chart(pd.DataFrame({"x": [plot / 2]})).mark_rule(strokeDash=[3, 3], opacity=0.4)
    border = border.encode(x=alt.X("x:Q", scale=None))
    scores = style.layered(
        running.mark_line(strokeWidth=2.5),
        running.mark_point(filled=True, size=45, opacity=1).encode(shape=style.seat_shape(state.seats)),
        border,
        halves.mark_text(align="left", baseline="top", fontWeight="bold", dy=4).encode(
            x=alt.X("x:Q", scale=None), y=style.fixed("Y", 0), text=alt.Text("phase:N")
        ),
    )
    bars = base.mark_bar().encode(
        x=alt.X("period:O", title="Round", scale=scale, axis=labels | {"labelFontSize": 11 if width > 450 else 10}),
        xOffset=alt.XOffset("seat:N", scale={"domain": [style.seat_name(seat) for seat in state.seats]}),
        y=alt.Y("income:Q", title="Income", axis=style.whole_numbers(tickCount=4)),
    )
    chart = alt.vconcat(
        style.sized(scores, width, 170), style.sized(style.layered(bars, border), width, 100), spacing=14
    )
    return chart, "Lines are the running score. Bars are coins paid while buying, then cheques taken while selling."
