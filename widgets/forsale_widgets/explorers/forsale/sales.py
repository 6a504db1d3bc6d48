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
from forsale_furnace.studies.forsale import economics

from ...charts import style
from ...charts.style import Chart, tips
from ...common.panel import choice
from ..bot_explorer import ForSaleExplorer
from ..explorer import Explorer, Finding
from ..layers import curves, in_words, series, side_by_side, x_axis

RULE = tr("Lowest discarded")
RIVALS = {"none": tr("Only two revealed"), "middle": tr("Middle discarded"), "highest": tr("Highest discarded")}

_HOLDS = tr("This interval holds the exact figure, as 19 in 20 should.")
_MISSES = tr("This interval misses the exact figure. That is no fault: by its design, one 95% interval in 20 does.")


class _SalesRival(NamedTuple):
    seat: str
    meeting: str  # with a place for the bot's name
    cheque: str


SELLS_AGAINST = ByGame(
    "study of sales",
    {
        SOLO: _SalesRival("dummy", tr("{0} against the dummy"), tr("The dummy's cheque")),
        DUEL: _SalesRival("p2", "{0} against {0}", tr("The rival's cheque")),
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
        which = choice(tr("Game"), [(tr("Solo"), SOLO), (tr("For two"), DUEL)], one_of("game", game, SELLS_AGAINST))
        self.start(game=which, bot=self.who)

    def answer(self) -> Finding:
        game, bot = self.value("game"), self.value("bot")
        played, seats = self.play(game), len(new_game(game).deciders)
        table = economics.sale_values(played, seats).assign(game=game, bot=bot, seed=self.seed)
        slope = economics.lead_per_point(played, seats)
        who = SELLS_AGAINST[game].meeting.format(bot)
        sentence = tr(
            "In {games:,} games of {who}, a property one point higher brought {slope:.3f} more lead in its sale.",
            games=slope.games,
            who=who,
            slope=slope,
        )
        if table.empty:
            return Finding(
                table, sentence, partial(style.waiting, tr("No property was sold twice"), tr("Play more games."))
            )
        return Finding(table, sentence, partial(_value_chart, table, game, slope))


def _value_chart(table: pd.DataFrame, game: str, slope: intervals.Estimate, width: int) -> Chart:
    own, rival = tr("The seller's cheque"), SELLS_AGAINST[game].cheque
    colours = {own: SEAT_COLOURS["player"], rival: SEAT_COLOURS[SELLS_AGAINST[game].seat]}
    lines = pd.concat([series(table, own, "property", "cheque"), series(table, rival, "property", "rival")])
    y = alt.Y("value:Q", title=tr("Mean cheque"), scale={"domain": [0, max(CHEQUES)], "clamp": True})
    chart = style.layered(*curves(lines, x_axis(tr("Property sold"), PROPERTIES[0], PROPERTIES[-1]), y, colours, ".1f"))
    title = tr("Ten points of property brought {value:.1f} of lead", value=10 * slope.value)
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
        options = [(label, key) for key, label in RIVALS.items()]
        self.start(instead=choice(tr("Compare with"), options, one_of(tr("other rule"), instead, RIVALS)))

    def answer(self) -> Finding:
        other = RIVALS[self.value("instead")]
        pairs = {RULE: economics.cheque_pairs("lowest"), other: economics.cheque_pairs(self.value("instead"))}
        table = pd.concat(
            {(rule, of): rows.groupby(of)["chance"].sum() for rule, rows in pairs.items() for of in ("gap", "worse")},
            names=["rule", "of", "value"],
        ).reset_index()
        earned = economics.play(DUEL, "steady", self.games, self.seed).earned
        seen = intervals.mean(np.abs(earned[:, 0] - earned[:, 1]).mean(axis=1))
        gap = [float(rows["gap"] @ rows["chance"]) for rows in pairs.values()]
        sentence = tr(
            "Under the rule the mean gap is exactly {gap:.2f}; {games:,} games gave {seen:.2f}. {value} With {lower} "
            "it would be {gap2:.2f}.",
            gap=gap[0],
            games=self.games,
            seen=seen,
            value=_HOLDS if seen.low <= gap[0] <= seen.high else _MISSES,
            lower=other.lower(),
            gap2=gap[1],
        )
        title = tr(
            "A sale is for a gap of {gap:.1f} under the rule, and {gap2:.1f} with {lower}",
            gap=gap[0],
            gap2=gap[1],
            lower=other.lower(),
        )
        return Finding(table, sentence, partial(_cheque_chart, table, title))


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
            tooltip=tips("rule", "chance|.2%", value=axis),
        )
        for what, axis in (("gap", tr("Gap between the two cheques")), ("worse", tr("The loser's cheque")))
    ]
    subtitle = tr(
        "Exact: every set of cheques that can come up is counted. The duel's rule is on the left of each pair."
    )
    return style.finish(side_by_side(panels, width, 200), title, subtitle, width)
