"""Looking back: the coach's review of one game, and a player's results over many."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from statistics import fmean
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

import altair as alt

from forsale_furnace.analysis.intervals import win_rate
from forsale_furnace.analysis.rows import Row, column, grouped
from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.coach import report
from forsale_furnace.rules.errors import GameError
from forsale_furnace.rules.games import GAMES
from forsale_furnace.rules.language import tr, tr_in, tr_n
from forsale_furnace.rules.wording import listed, percent, sentences

from . import style
from .style import WIDTH, Chart, the, tips

if TYPE_CHECKING:
    import pandas as pd

RECENT = 5  # games in the moving mean
MOST_GAMES = 200  # of each game, in the chart of progress
_WENT = tr("With expert play, the chance for {who} went from {first} to {last}.")
_LOST = tr("For {who}, the moves gave away {money:.0f} money in all.")


def _quoted(move: str) -> str:
    return tr("“{move}”", move=move)


def _is_named(face: str, words: str) -> bool:
    """Tell whether words hold the id that a card's face begins with. Japanese sets it off by no space."""
    card = re.split(r"\W", face)[0]
    return bool(re.search(rf"(?<![A-Za-z0-9]){card}(?![A-Za-z0-9])", words))


def _plain_rows(table: Any, source: str, *columns: str) -> list[Row]:
    """Return a DataFrame, or a list of dicts or named tuples, as plain rows that have all these columns."""
    rows = table.to_dict("records") if hasattr(table, "itertuples") else table
    if isinstance(rows, list):
        rows = [row._asdict() if hasattr(row, "_asdict") else row for row in rows]
    if not isinstance(rows, list) or not all(isinstance(row, dict) and row.keys() >= set(columns) for row in rows):
        raise GameError(
            tr("This chart needs {source}, with the columns {columns}.", source=source, columns=listed(columns))
        )
    # JSON knows none of NumPy's numbers.
    return [{name: value.item() if hasattr(value, "item") else value for name, value in row.items()} for row in rows]


@style.redrawable
def review(table: pd.DataFrame | Sequence[Any], *, width: int = WIDTH) -> Chart:
    """Return an Altair chart of the table of `ff.review`: the chance to win, and what each mistake gave away.

    >>> import forsale_furnace as ff, forsale_widgets as fw
    >>> game = ff.new_game("forsale-solo").play("deal 3 14 27").play("high")
    >>> fw.charts.review(ff.review(game)).description
    "Costliest: taking the 27 ..."
    """
    columns = ["seat", "move", "best", "loss", "ply", "phase", "round", "win_chance", "mistake", "why"]
    rows: list[Row] = [
        {name: row[name] for name in columns}
        | {f"{name}_in_words": row.get(f"{name}_in_words") or _quoted(row[name]) for name in ("move", "best")}
        | {"margin_loss": row.get("margin_loss", 0), "why": row["why"] if row["mistake"] else ""}
        | {"faces": row["faces"].splitlines() if isinstance(row.get("faces"), str) else []}  # a CSV's blank is NaN
        | {"number": row["ply"] + 1, "after": max(row["win_chance"] - row["loss"], 0)}
        for row in _plain_rows(table, tr("the table that ff.review gives"), *columns)
    ]
    if not rows:
        return style.waiting(tr("There is no decision to review yet"), tr("Play a few moves first."), width)
    by_seat = grouped(rows, "seat")
    seats, title, cards = sorted(by_seat), tr("No move was a clear mistake"), []
    for made in report.mistakes([SimpleNamespace(**row) for row in rows])[:1]:
        title = tr("Costliest: for {who}, {move} cost {cost}") if seats[1:] else tr("Costliest: {move} cost {cost}")
        title = title.format(who=the(made.seat), move=report.name(made), cost=report.cost(made))
        cards = [face for face in made.faces if _is_named(face, made.move_in_words)]
    has_chances = not any(map(math.isnan, column(rows, "win_chance")))
    unknown = () if has_chances else ("win_chance", "loss", "after")  # JSON has no NaN
    x = alt.X("number:Q", title=tr("Move of the game"), axis=style.whole_numbers()).scale(
        domain=[0, max(column(rows, "number")) + 1], nice=False
    )
    base = style.plotted([row | dict.fromkeys(unknown) for row in rows]).encode(x=x)
    facts = tips(
        "seat", "phase_name", "round", move_in_words=tr_in("review", "Move"), best_in_words=tr_in("review", "Best")
    )
    if has_chances:
        facts += tips(win_chance=tr("Expert's chance to win") + "|.0%", loss=tr_in("chance", "Given away") + "|.1%")
    facts += tips(margin_loss=tr("Money given away") + "|.1f", number=tr("Move of the game"))
    # A line each, since a tooltip cuts a long value short. The lines' titles must differ, so they are spaces.
    places = range(max(map(len, column(rows, "faces"))))
    base = base.transform_calculate(**{f"face{n}": f"datum.faces[{n}] || ''" for n in places}) if places else base
    facts += tips(**{f"face{n}": " " * n or tr("Cards") for n in places})
    money = base.mark_bar(size=4).encode(
        y=alt.Y("margin_loss:Q", title=tr("Money lost"), axis={"tickCount": 3}).stack(None),
        color=style.seat_colour(seats, legend=len(seats) > 1),
        opacity=alt.OpacityValue(0.4, condition={"test": "datum.mistake", "value": 1}),
        tooltip=facts + tips("why"),
    )
    if not has_chances:
        key = tr("The lead that each move gave away, if the expert played on. A dark bar marks a mistake.")
        lost = (_LOST.format(who=the(s), money=sum(column(own, "margin_loss"))) for s, own in by_seat.items())
        chart = style.sized(style.layered(money), width, 170, room=60)
        return style.finish(chart, title, sentences(*cards, key), width, sentences(*lost))
    panels = (_chances(base, seats, facts), 140), (style.layered(money), 70)
    chart = alt.vconcat(*(style.sized(panel, width, height, room=60) for panel, height in panels))
    key = tr(
        "The chance to win before each decision, if the expert played on. An arrow marks a mistake. "
        "Below: the lead that each move gave away."
    )
    chances = {seat: column(by_seat[seat], "win_chance") for seat in seats}
    went = (_WENT.format(who=the(s), first=percent(own[0]), last=percent(own[-1])) for s, own in chances.items())
    return style.finish(chart, title, sentences(*cards, key), width, sentences(*went))


def _chances(base: Chart, seats: list[str], facts: list[Any]) -> Chart:
    colour, shape = style.seat_colour(seats, legend=len(seats) > 1), style.seat_shape(seats, legend=len(seats) > 1)
    y = alt.Y(
        "win_chance:Q", title=tr("Expert's chance"), scale={"domain": [0, 1]}, axis={"format": "%", "tickCount": 4}
    )
    base = base.encode(y=y)
    slips = base.transform_filter("datum.mistake").encode(tooltip=facts + tips("why"))
    return style.layered(
        base.mark_area(opacity=0.1 if len(seats) == 1 else 0).encode(y=y.stack(None), color=colour),
        base.mark_line(strokeWidth=2.5).encode(color=colour),
        base.mark_point(filled=True, size=30, opacity=1).encode(color=colour, shape=shape, tooltip=facts),
        slips.mark_rule(strokeWidth=1.5).encode(y2=alt.Y2("after:Q")),
        slips.mark_point(shape="triangle-down", filled=True, size=110, opacity=1, color=style.INK).encode(
            y=alt.Y("after:Q")
        ),
    )


@style.redrawable
def progress(history: pd.DataFrame | list[Row], *, width: int = WIDTH) -> Chart:
    """Return an Altair chart of your lead at the end of each game, from rows such as `fw.history().results`.

    >>> import forsale_widgets as fw
    >>> won = {"finished": "2026-01-02", "game": "forsale-solo", "score": 90, "rival_score": 83, "won": True}
    >>> fw.charts.progress([won]).title["text"]
    ['You have won 1 of 1 game']
    """
    played = _plain_rows(history, tr("a row for each finished game"), "finished", "game", "score", "rival_score", "won")
    if not played:
        return style.waiting(tr("No game has been finished yet"), tr("Your results will show here."), width)
    played.sort(key=lambda row: row["finished"])
    panels = [_results(str(game), rows, width) for game, rows in grouped(played, "game").items()]
    wins, games = int(sum(column(played, "won"))), len(played)
    return style.finish(
        alt.vconcat(*panels),
        tr_n("You have won {wins} of {n} game", "You have won {wins} of {n} games", games, wins=wins),
        tr("Each mark is your lead over the best rival. The line is the mean of your last {n} games.", n=RECENT),
        width,
        tr("That is a win rate of {win_rate:.0%}.", win_rate=win_rate(wins, games)),
    )


def _results(game: str, played: list[Row], width: int) -> Chart:
    leads = [row["score"] - row["rival_score"] for row in played]
    rows: list[Row] = [
        {"number": number, "finished": str(row["finished"])[:16], "score": row["score"], "rival": row["rival_score"]}
        | {"lead": leads[number - 1], "recent": round(fmean(leads[max(0, number - RECENT) : number]), 1)}
        | {"result": style.RESULTS[bool(row["won"])]}
        for number, row in enumerate(played, 1)
    ][-MOST_GAMES:]
    numbers = {"domain": [rows[0]["number"] - 0.5, max(len(played), 5) + 0.5], "nice": False, "zero": False}
    x = alt.X("number:Q", title=tr_in("number", "Game"), scale=numbers, axis=style.whole_numbers())
    base, (won, not_won) = style.plotted(rows).encode(x=x), style.RESULTS.values()
    colours = style.scale_of({won: SEAT_COLOURS["player"], not_won: SEAT_COLOURS["dummy"]})
    chart = style.layered(
        base.mark_line(strokeWidth=2.5, color=SEAT_COLOURS["player"], opacity=0.5).encode(y=alt.Y("recent:Q")),
        base.mark_point(filled=True, size=80, opacity=1).encode(
            y=alt.Y("lead:Q", title=tr("Lead"), axis=style.whole_numbers(tickCount=4)),
            color=alt.Color("result:N", scale=colours),
            shape=alt.Shape("result:N", scale=style.scale_of({won: "triangle-up", not_won: "triangle-down"})),
            tooltip=tips("finished", "result", "score", "lead", rival=tr("Best rival")),
        ),
        style.plotted([{"level": 0}]).mark_rule(opacity=0.4).encode(y=alt.Y("level:Q")),
    )
    name = GAMES[game].title if game in GAMES else game
    rate = win_rate(int(sum(column(played, "won"))), len(played))
    title = tr("{name}: won {rate:.0%} of {games}", name=name, rate=rate, games=len(played))
    return style.sized(chart, width, 130, title)
