"""Selling in For Sale: what a property brings, and what the duel's discarded cheque does."""

from functools import partial
from typing import NamedTuple

import altair as alt
import numpy as np
import pandas as pd

from forsale_furnace import new_game
from forsale_furnace.analysis import intervals
from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.bots import BOTS
from forsale_furnace.bots.entrants import Player
from forsale_furnace.rules.arguments import one_of
from forsale_furnace.rules.forsale.state import CHEQUES, PROPERTIES
from forsale_furnace.rules.games import DUEL, SOLO, ByGame
from forsale_furnace.rules.language import tr
from forsale_furnace.rules.wording import sentences
from forsale_furnace.studies.forsale import economics

from ...charts import style
from ...charts.style import Chart, tips
from ...common.panel import choice
from ..bot_explorer import ForSaleExplorer
from ..explorer import Explorer, Finding
from ..layers import curves, in_words, series, side_by_side, x_axis

_NAMES = {  # of the rules, by the cheque that each discards: in the table, and as shown
    "lowest": ("Lowest discarded", tr("Lowest discarded")),
    "none": ("Only two revealed", tr("Only two revealed")),
    "middle": ("Middle discarded", tr("Middle discarded")),
    "highest": ("Highest discarded", tr("Highest discarded")),
}
RIVALS = ("none", "middle", "highest")

_HOLDS = tr("This interval holds the exact figure, as 19 in 20 should.")
_MISSES = tr("This interval misses the exact figure. That is no fault: by its design, one 95% interval in 20 does.")


class _SalesRival(NamedTuple):
    seat: str
    meeting: str  # with a place for the bot's name
    cheque: str


SELLS_AGAINST = ByGame(
    "study of sales",
    {
        SOLO: _SalesRival("dummy", tr("{bot} against the dummy"), tr("The dummy's cheque")),
        DUEL: _SalesRival("p2", tr("{bot} against {bot}"), tr("The rival's cheque")),
    },
)


class property_value(ForSaleExplorer):
    """Show the cheque that each property takes for `bot`, and leaves to its rival, in For Sale solo or the duel.

    >>> import forsale_widgets as fw
    >>> fw.explore.property_value("forsale-duel", games=200).table.property.nunique()
    30
    """

    def __init__(self, game: str = SOLO, bot: Player = "steady", *, games: int | None = None, seed: int = 1) -> None:
        super().__init__(bot, BOTS, games, seed)
        which = choice(tr("Game"), [(tr("Solo"), SOLO), (tr("For two"), DUEL)], one_of(tr("game"), game, SELLS_AGAINST))
        self.start(game=which, bot=self.who)

    def answer(self) -> Finding:
        game, bot = self.value("game"), self.value("bot")
        played, seats = self.play(game), len(new_game(game).deciders)
        table = economics.sale_values(played, seats).assign(game=game, bot=bot, seed=self.seed)
        slope = economics.lead_per_point(played, seats)
        who = SELLS_AGAINST[game].meeting.format(bot=self.bot_name)
        sentence = tr(
            "In {games:,} games of {who}, a property one point higher brought {slope:.3f} more lead in its sale.",
            games=slope.games,
            who=who,
            slope=slope,
        )
        if table.empty:
            nothing = partial(style.waiting, tr("No property was sold twice"), tr("Play more games."))
            return Finding(table, sentence, nothing)
        return Finding(table, sentence, partial(_value_chart, table, game, slope))


def _value_chart(table: pd.DataFrame, game: str, slope: intervals.Estimate, width: int) -> Chart:
    own, rival = tr("The seller's cheque"), SELLS_AGAINST[game].cheque
    colours = {own: SEAT_COLOURS["player"], rival: SEAT_COLOURS[SELLS_AGAINST[game].seat]}
    lines = pd.concat([series(table, own, "property", "cheque"), series(table, rival, "property", "rival")])
    y = alt.Y("value:Q", title=tr("Mean cheque"), scale={"domain": [0, max(CHEQUES)], "clamp": True})
    chart = style.layered(*curves(lines, x_axis(tr("Property sold"), PROPERTIES[0], PROPERTIES[-1]), y, colours, ".1f"))
    title = tr("Ten points of property brought {lead:.1f} of lead", lead=10 * slope.value)
    subtitle = tr(
        "What each side took when this property was played, with 95% intervals. The lead is the gap between the lines."
    )
    return style.finish(style.sized(chart, width, 240), title, subtitle, width, in_words(lines, ".1f"))


class discarded_cheque(Explorer):
    """Show exactly what a sale in the duel is for, with the lowest cheque discarded and under another rule.

    `instead` is the cheque that the other rule discards: `none`, `middle` or `highest`.

    >>> import forsale_widgets as fw
    >>> fw.explore.discarded_cheque("middle", games=200).table.rule.unique().tolist()
    ['Lowest discarded', 'Middle discarded']
    """

    def __init__(self, instead: str = "none", *, games: int = 5000, seed: int = 1) -> None:
        super().__init__(games, seed)
        options = [(_NAMES[key][1], key) for key in RIVALS]
        self.start(instead=choice(tr("Compare with"), options, one_of(tr("other rule"), instead, RIVALS)))

    def answer(self) -> Finding:
        instead = self.value("instead")
        pairs = {_NAMES[key][0]: economics.cheque_pairs(key) for key in ("lowest", instead)}
        table = pd.concat(
            {(rule, of): rows.groupby(of)["chance"].sum() for rule, rows in pairs.items() for of in ("gap", "worse")},
            names=["rule", "of", "value"],
        ).reset_index()
        earned = economics.play(DUEL, "steady", self.games, self.seed).earned
        seen = intervals.mean(np.abs(earned[:, 0] - earned[:, 1]).mean(axis=1))
        gap, other = (float(rows["gap"] @ rows["chance"]) for rows in pairs.values())
        facts = {"gap": gap, "other": other, "rule": _NAMES[instead][1].lower(), "games": self.games, "seen": seen}
        sentence = sentences(
            tr("Under the rule the mean gap is exactly {gap:.2f}; {games:,} games gave {seen:.2f}.", **facts),
            _HOLDS if seen.low <= gap <= seen.high else _MISSES,
            tr("With {rule} it would be {other:.2f}.", **facts),
        )
        title = tr("A sale is for a gap of {gap:.1f} under the rule, and {other:.1f} with {rule}", **facts)
        shown = table.assign(rule=table["rule"].map(dict(_NAMES.values())))
        return Finding(table, sentence, partial(_cheque_chart, shown, title))


def _cheque_chart(table: pd.DataFrame, title: str, width: int) -> Chart:
    rules = list(dict.fromkeys(table["rule"]))
    panels = [
        alt.Chart(table[table["of"] == what])
        .mark_bar()
        .encode(
            x=alt.X("value:O", title=axis, scale={"domain": list(range(max(CHEQUES) + 1)), "paddingInner": 0.2}),
            xOffset=alt.XOffset("rule:N", scale={"domain": rules}),
            y=alt.Y("chance:Q", title=tr("Share of sales"), axis={"format": "%"}),
            color=alt.Color("rule:N", scale={"domain": rules, "range": ["#009E73", "#A8A8A8"]}),
            tooltip=tips(rule=tr("Rule"), chance=tr("Chance") + "|.2%", value=axis),
        )
        for what, axis in (("gap", tr("Gap between the two cheques")), ("worse", tr("The loser's cheque")))
    ]
    subtitle = tr(
        "Exact: every set of cheques that can come up is counted. The duel's rule is on the left of each pair."
    )
    return style.finish(side_by_side(panels, width, 200), title, subtitle, width)
