"""The charts of one game of Furnace: the discs on each card, the income, and the flows."""

from typing import Any

import altair as alt

from forsale_furnace.analysis import rows
from forsale_furnace.analysis.rows import Row, column, grouped, where
from forsale_furnace.art.furnace.companies import company_tile
from forsale_furnace.art.furnace.faces import face, in_brief
from forsale_furnace.art.svg import data_uri
from forsale_furnace.rules.language import tr, tr_n
from forsale_furnace.rules.wording import capital, listed, sentences

from . import sankey, style
from .style import Chart, the, tips


def bids(state: Any, table: list[Row], width: int) -> Chart:
    seats = (*state.seats, "dummy")
    won = where(table, outcome="won")
    winners = {row["card"]: row["seat"] for row in won}
    # Six cards abreast would be too small to read on a phone.
    across, down, count = ("slot", "round", 6) if width >= style.SIDE_BY_SIDE else ("round", "slot", state.rounds)
    lots: list[Row] = [
        {"round": e.round, "slot": slot, "card": card, "won": card in winners, "seat": winners.get(card)}
        for e in state.log
        if e.kind == "row"
        for slot, card in enumerate(e.cards, 1)
    ]
    faces = {card: face(state.deck[card]) for card in column(lots, "card")}
    for lot in lots:
        tile = company_tile(state.deck[lot["card"]], on_offer=True)
        lot.update(left=lot[across] - 0.48, right=lot[across] + 0.48, face=faces[lot["card"]], url=data_uri(tile.svg()))
    cell = (width - style.AXIS_ROOM) / count
    size = tile.scaled(min(1, 0.92 * cell / tile.width))
    height, below = round(size.height) + 46, round(size.height / 2) + 2
    ordered = sorted(table, key=lambda row: -row["disc"])
    discs = [
        _placed(row, where(ordered, card=row["card"]), across, cell) | {"face": faces[row["card"]]} for row in ordered
    ]
    y = alt.Y(f"{down}:O", title=style.TITLES[down], scale={"paddingInner": 0.06})
    columns = {"domain": [0.5, count + 0.5], "nice": False, "zero": False}
    axis = {"values": list(range(1, count + 1)), "format": "d", "domain": False}
    cards = style.plotted(lots).encode(y=y, tooltip=tips("round", "slot", face=tr("Card"), seat=tr("Won by")))
    x = alt.X("left:Q", title=style.TITLES[across], scale=columns, axis=axis)
    fill, stroke = style.seat_colour(seats, channel=alt.Fill), style.seat_colour(seats, False, alt.Stroke)
    disc = style.plotted(discs).encode(
        x=alt.X("at:Q"), y=y, tooltip=tips("round", "seat", "disc", "outcome_name", "paid", "gained", face=tr("Card"))
    )
    number: dict[str, Any] = {"fontWeight": "bold", "fontSize": 12 if cell > 80 else 10, "dy": below + 0.5}
    is_won = "datum.outcome == 'won'"
    chart = style.layered(
        cards.mark_bar(cornerRadius=6, fill=style.INK, opacity=0.05).encode(x=x, x2=alt.X2("right:Q")),
        cards.transform_filter("datum.won")
        .mark_bar(cornerRadius=6, opacity=0.16)
        .encode(x=x, x2=alt.X2("right:Q"), fill=fill),
        cards.mark_image(width=size.width, height=size.height, yOffset=-17, aria=False).encode(
            x=alt.X(f"{across}:Q"), url=alt.Url("url:N")
        ),
        disc.mark_point(yOffset=below, opacity=1, strokeWidth=1.6).encode(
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
        style.sized(chart, width, height * len(grouped(lots, down)), room=style.AXIS_ROOM - 10),
        style.since(state, _who_won(table, state.seats)),
        tr(
            "A solid disc won its card. A hollow one that lost was compensated, but the dummy gets nothing. "
            "A card shows its compensation, its production and, in grey, what an upgrade adds."
        ),
        width,
        sentences(*(_cards_won(state, seat, own) for seat, own in grouped(won, "seat").items())),
    )


def _cards_won(state: Any, seat: str, won: list[Row]) -> str:
    cards = listed(in_brief(state.deck[row["card"]]) for row in won)
    return tr("{who} won {cards}.", who=capital(the(seat)), cards=cards)


def _placed(disc: Row, crowd: list[Row], across: str, cell: float) -> Row:
    """Return a disc's row with its place and size among the `crowd` on its card, which is `cell` pixels wide."""
    pitch = min(cell * 0.92 / len(crowd), 29)
    at = disc[across] + (crowd.index(disc) - (len(crowd) - 1) / 2) * pitch / cell
    area = round(max(pitch * (0.6 + 0.08 * disc["disc"]), 12) ** 2)
    return disc | {"at": at, "area": area * 1.3 if disc["seat"] == "dummy" else area}  # a diamond looks smaller


def _who_won(table: list[Row], seats: tuple[str, ...]) -> str:
    if not {"won", "compensated"} & set(column(table, "outcome")):
        return tr("The first auction is under way")
    player, automa = (len(where(table, seat=seat, outcome="won")) for seat in seats)
    who, companies = capital(the("player")), tr_n("{n} company", "{n} companies", player)
    return tr("{who} won {companies} and the automa {automa}", who=who, companies=companies, automa=automa)


def income(state: Any, table: list[Row], width: int) -> tuple[Chart, str]:
    subtitle = tr("Bars are each round's sales, and lines the running total.")
    cards: list[Row] = rows.cards(state)
    if state.produces_at_table:
        whose = capital(style.whose("player"))
        subtitle = sentences(subtitle, tr("{whose} money is counted at the table, at the end.", whose=whose))
        table = [row for row in table if row["seat"] != "player" or row["score"] > 0]
        cards = where(cards, seat="automa")
    colour, shape = style.seat_colour(state.seats), style.seat_shape(state.seats)
    first = state.root.round - state.is_from_position
    rounds = {"domain": list(range(first, state.rounds + 1)), "paddingInner": 0.25}
    base = style.plotted(table).encode(
        x=alt.X("period:O", title=tr("Round"), scale=rounds, axis=style.round_labels(state, first)),
        xOffset=alt.XOffset("seat:N", scale={"domain": [style.seat_name(seat) for seat in state.seats]}),
        tooltip=tips("seat", "round", "income", score=tr("Running total")),
    )
    top = _top(table, "score", 1.08)
    money = alt.Y("score:Q", title=tr("Money"), axis=style.whole_numbers(), scale={"domainMax": top})
    by_round = style.layered(
        base.mark_bar(opacity=0.45, cornerRadiusEnd=3).encode(y=alt.Y("income:Q"), color=colour),
        base.mark_line(strokeWidth=2.5).encode(y=money, color=colour),
        base.mark_point(filled=True, size=70, opacity=1).encode(y=money, color=colour, shape=shape),
        base.mark_text(dy=-11, fontWeight="bold").encode(y=money, text=alt.Text("score:Q")),
    )
    each = style.panel_width(width)
    sold = sorted((row for row in cards if row["income"] > 0), key=lambda row: -row["income"])
    if not sold:
        return style.sized(by_round, width, 220), subtitle
    for row in sold:
        row.update(label=in_brief(state.deck[row["card"]]), face=face(state.deck[row["card"]]))
    lines = style.in_order(column(sold, "label"), 0.6) | {"paddingOuter": 0.5}
    above = {"labelAlign": "left", "labelPadding": 0, "labelOffset": -12, "labelLimit": each - style.AXIS_ROOM - 10}
    bars = style.plotted(sold).encode(
        y=alt.Y("label:N", title=None, scale=lines, axis=above),
        x=alt.X("income:Q", title=tr("Money from its sales"), axis=style.whole_numbers(grid=True)).scale(
            domainMax=_top(sold, "income", 1.1)
        ),
        tooltip=tips("seat", "income", round=tr("Taken in round"), paid=tr("With disc"), face=tr("Card")),
    )
    by_card = style.layered(
        bars.mark_bar(cornerRadiusEnd=3).encode(color=colour),
        bars.mark_text(align="left", dx=4).encode(text=alt.Text("income:Q")),
    )
    panels = [
        style.sized(by_round, each, 220, tr("By round")),
        style.sized(by_card, each, 28 * len(sold) + 12, tr("By card, with its sale")),
    ]
    return style.arranged(panels, width), sentences(subtitle, tr("Cards that sold nothing are left out."))


def _top(table: list[Row], name: str, headroom: float) -> int:
    """Return the end of an axis that leaves room for a label."""
    return int(max([4, *column(table, name)]) * headroom) + 1


def flows(state: Any, found: list[sankey.Link]) -> tuple[str, str]:
    gathered, sold = sankey.total(found, seat="automa", inward=True), sankey.total(found, seat="automa", step="sale")
    money = sum(event.gained.money for event in state.log if (event.seat, event.kind) == ("automa", "sale"))
    title = tr("The automa gathered {gathered} resources and sold {sold} of them for {money} money")
    subtitle = tr("From sources, through the stock, to uses. A band's width counts pieces; money has its own scale.")
    if state.is_from_position:
        gathered -= state.root.automa.stock.resources
        title = tr("Since the position the automa gathered {gathered} resources, and sold {sold} for {money} money")
    kept = tr("{whose} resources are kept at the table.", whose=capital(style.whose("player")))
    subtitle = sentences(subtitle, style.held(state), kept if state.produces_at_table else "")
    return title.format(gathered=gathered, sold=sold, money=money), subtitle
