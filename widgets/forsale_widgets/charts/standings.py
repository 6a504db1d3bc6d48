"""The chart of a tournament: each bot's wins, and who beat whom."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import altair as alt

from forsale_furnace.rules.arguments import bad_argument
from forsale_furnace.rules.errors import GameError
from forsale_furnace.rules.language import tr, tr_in
from forsale_furnace.rules.wording import columns, sentences, span
from forsale_furnace.storage.edition import require_full_kit

from . import plots, style
from .style import WIDTH, Chart, tips

if TYPE_CHECKING:
    import pandas as pd

_COLUMNS = {"bot", "games", "win_rate", "win_low", "win_high", "best_place", "worst_place", "faults"}
_SOUND, _FAULTY = tr("No faults"), tr("Faults")
_AHEAD, _OPEN, _BEHIND = tr_in("verdict", "Ahead"), tr_in("verdict", "Close"), tr_in("verdict", "Behind")
_VERDICTS = {_AHEAD: "#0072B2", _OPEN: "#8A8A8A33", _BEHIND: "#B85000"}
_MOST_BESIDE = 8  # with more bots, the panels are stacked
_PLACES = tr("Bars are 95% intervals. Where two overlap, the order may be luck, so a bot has a range of places.")
_MET = tr("The grid says how often a row's bot ended ahead of a column's, at one table.")
_SAME_DEAL = tr("The grid says how often a row's bot had a better lead than a column's, on the same deal.")


@style.redrawable
def tournament(table: pd.DataFrame, *, width: int = WIDTH) -> Chart:
    """Return an Altair chart of the table of `ff.tournament`: the standings with their intervals, and who beat whom.

    >>> import forsale_furnace as ff, forsale_widgets as fw
    >>> table = ff.tournament("forsale-duel", {"one": "steady", "its copy": "steady"})
    >>> fw.charts.tournament(table).title["text"]
    ['These games cannot tell one from its copy']
    """
    require_full_kit(tr("A chart of a tournament needs the full kit: see {address}"))
    import pandas as pd

    if not (isinstance(table, pd.DataFrame) and len(table) and set(table.columns) >= _COLUMNS):
        raise bad_argument("table", table, tr("the table that ff.tournament gives"), GameError)
    rows: list[Any] = table.sort_values("win_rate", ascending=False, kind="stable").to_dict("records")
    labels = {row["bot"]: f"{span(row['best_place'], row['worst_place'])} · {row['bot']}" for row in rows}
    pairs = [pair for pair in table.attrs.get("pairs", ()) if {pair["bot"], pair["rival"]} <= labels.keys()]
    layout = width if pairs and len(rows) <= _MOST_BESIDE else style.NARROWEST
    each = style.panel_width(width) if layout == width else width
    room = plots.room_for(labels.values(), each)
    wins = pd.DataFrame(rows).rename(columns={"win_rate": "value", "win_low": "low", "win_high": "high"})
    wins = wins.assign(label=list(labels.values()), series=[_FAULTY if row["faults"] else _SOUND for row in rows])
    colours = {_SOUND: plots.GUEST_COLOUR} | ({_FAULTY: "#D55E00"} if table["faults"].any() else {})
    panels = [plots.estimates(wins, tr("Games won"), colours, each, ".0%", own_rows=True, room=room)]
    subtitle = sentences(tr("Each bot played {games:,} games.", games=rows[0]["games"]), _PLACES)
    if pairs:
        panels.append(_who_beat_whom(pairs, list(labels), each, room))
        subtitle = sentences(subtitle, _SAME_DEAL if table.attrs["is_solo"] else _MET, tr("Grey is too close to tell."))
    said = tr("{bot} won {win_rate:.1%} ({win_low:.1%} to {win_high:.1%}), and lost {faults:,} by faults.")
    words = sentences(*(said.format(**row) for row in rows))
    return style.finish(style.arranged(panels, layout, "independent"), _headline(rows), subtitle, width, words)


def _headline(rows: list[dict[Any, Any]]) -> str:
    names = [str(row["bot"])[:40] for row in rows if row["win_high"] >= max(each["win_low"] for each in rows)]
    if len(rows) == 1:
        return tr("{bot} wins {win_rate:.0%} of its games", bot=names[0], win_rate=rows[0]["win_rate"])
    if len(names) == 1:
        return tr("{bot} is clearly ahead", bot=names[0])
    if len(names) == 2:
        return tr("These games cannot tell {bot} from {rival}", bot=names[0], rival=names[1])
    return tr("Any of {n} bots may be the best", n=len(names))


def _who_beat_whom(pairs: list[dict[str, Any]], names: list[str], width: int, room: int) -> Chart:
    cells = [
        pair | {"verdict": _AHEAD if pair["low"] > 0.5 else _BEHIND if pair["high"] < 0.5 else _OPEN} for pair in pairs
    ]
    order, side = style.in_order(names, 0.08), (width - room - 10) / len(names)
    base = style.plotted(cells).encode(
        x=alt.X("rival:N", title=None, scale=order).axis(
            labelAngle=0 if 6 * max(map(columns, names)) < side else -90, labelLimit=room, labelOpacity=1, domain=False
        ),
        y=alt.Y("bot:N", title=None, scale=order).axis(labelLimit=room - 8, labelOpacity=1),
        tooltip=tips("bot", "rival", value=tr("Ahead in") + "|.1%") + plots.interval_tips(".1%"),
    )
    layers = [base.mark_rect().encode(color=alt.Color("verdict:N", scale=style.scale_of(_VERDICTS)))]
    if side >= 28:
        ink = alt.ExprRef(f"datum.verdict == {_OPEN!r} ? '{style.INK}' : 'white'")
        layers.append(base.mark_text(color=ink).encode(text=alt.Text("value:Q", format=".0%")))
    return style.sized(style.layered(*layers), width, len(names) * (plots.ROW + 6 if side >= 28 else 14), room=room)
