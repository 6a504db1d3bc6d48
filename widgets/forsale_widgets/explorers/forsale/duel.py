"""The duel's auctions: whether it pays to open, and what the rounding of the refund does."""

import altair as alt
import pandas as pd

from forsale_furnace.analysis import intervals
from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.bots import BOTS
from forsale_furnace.bots.entrants import Player
from forsale_furnace.rules.games import DUEL
from forsale_furnace.studies.forsale import economics

from ...charts import style
from ...charts.style import Chart, tips
from ..explorer import Finding, option_control, recorded
from . import explorer as parts
from .explorer import across, curves, series

REFUND_COLOURS = {"down": "#7A4FC7", "up": "#009E73"}
BIDS_SHOWN = 8


class opener_edge(parts.ForSaleExplorer):
    """The duel between equal bots: how the player who opens the first auction fares."""

    name = "opener-edge"
    usual = 20_000, 100

    def __init__(
        self,
        bot: Player = "steady",
        *,
        refund: str | None = None,
        coins: int | None = None,
        games: int | None = None,
        seed: int = 1,
    ) -> None:
        super().__init__(bot, BOTS, games, seed, "Both players")
        self.start(
            bot=self.who, refund=option_control(DUEL, "refund", refund), coins=option_control(DUEL, "coins", coins)
        )

    def answer(self) -> Finding:
        bot, options = self.value("bot"), {name: self.value(name) for name in ("refund", "coins")}
        played = self.play(DUEL, **options)
        table, rate = economics.opener_by_gap(played).assign(bot=bot, **options, seed=self.seed), played.win_rate
        sentence = (
            f"In {rate.games:,} games of {bot} against {bot}, the opener wins {rate:.1%}, a draw counting half, "
            f"and its mean lead is {intervals.mean(played.lead):+.2f}."
        )
        for _, expert, _ in recorded(DUEL, rival="expert", **options):
            sentence += f" Between experts it won {expert:.1%} of {expert.games:,} recorded games."
        if table.empty:
            return Finding(table, sentence, style.waiting("No gap came up twice", "Play more games.", self.width))
        verdict = "helps" if rate.low > 0.5 else "hurts" if rate.high < 0.5 else "makes no clear difference"
        return Finding(
            table, sentence, _opener_chart(table, f"Between two {bot} bots, opening {verdict}", width=self.width)
        )


@style.drawn
def _opener_chart(table: pd.DataFrame, title: str, *, width: int = style.WIDTH) -> Chart:
    names = ["Mostly won by the opener", "Mostly won by the other player"]
    table = table.assign(auction=[names[share < 0.5] for share in table["won_auction"]])
    gaps = list(range(1, 30))
    base = alt.Chart(table).encode(
        x=alt.X("gap:O", title="Gap between the first two properties", scale={"domain": gaps}).axis(
            values=gaps if width >= style.SIDE_BY_SIDE else gaps[2::3]
        ),
        tooltip=tips("gap", "games|,d", won_auction="Opener won the auction|.0%", lead="Final lead|+.1f")
        + tips(lead_low="From|+.1f", lead_high="To|+.1f"),
    )
    colours = {"domain": names, "range": [SEAT_COLOURS["p1"], SEAT_COLOURS["p2"]]}
    chart = style.layered(
        base.mark_bar().encode(
            y=alt.Y("lead:Q", title="The opener's final lead"),
            color=alt.Color("auction:N", scale=colours, legend={"columns": 2 if width > 450 else 1}),
        ),
        base.mark_rule(opacity=0.6).encode(y=alt.Y("lead_low:Q"), y2=alt.Y2("lead_high:Q")),
        parts.level(),
    )
    return style.finish(
        style.sized(chart, width, 230),
        title,
        "The whole game's result, sorted by its first auction and coloured by who won that. Lines are 95% intervals.",
        width,
        parts.in_words(series(table, "The opener's final lead", "gap", "lead"), "+.1f"),
    )


class refund_rounding(parts.ForSaleExplorer):
    """The duel, played twice from the same deals: with the refund rounded down, and rounded up."""

    name = "refund-rounding"

    def __init__(
        self, bot: Player = "steady", *, coins: int | None = None, games: int | None = None, seed: int = 1
    ) -> None:
        super().__init__(bot, BOTS, games, seed, "Both players")
        self.start(bot=self.who, coins=option_control(DUEL, "coins", coins))

    def answer(self) -> Finding:
        bot, coins = self.value("bot"), self.value("coins")
        played = {refund: self.play(DUEL, refund=refund, coins=coins) for refund in REFUND_COLOURS}
        down, up = played.values()
        table = economics.coins_by_round(played, coins).assign(bot=bot, seed=self.seed)
        kept = intervals.mean((down.paid - up.paid).sum(axis=2).mean(axis=1))
        changed = intervals.win_rate(int((down.won != up.won).sum()), kept.games)
        sentence = (
            f"In {kept.games:,} pairs of games of {bot} against {bot}, rounding up changes the coins that a player "
            f"keeps by {kept:+.2f}, and the result in {changed:.1%} of them."
        )
        title = f"Rounding up leaves each player {abs(kept.value):.1f} {'more' if kept.value >= 0 else 'fewer'} coins"
        return Finding(table, sentence, _refund_chart(table, title, width=self.width))


@style.drawn
def _refund_chart(table: pd.DataFrame, title: str, *, width: int = style.WIDTH) -> Chart:
    colours = {f"Rounded {refund}": colour for refund, colour in REFUND_COLOURS.items()}
    costs = economics.cost_of_passing(BIDS_SHOWN)
    passing = (
        alt.Chart(costs.assign(series="Rounded " + costs["refund"]))
        .mark_bar()
        .encode(
            x=alt.X("bid:O", title="Own bid when passing", scale={"paddingInner": 0.25}),
            xOffset=alt.XOffset("series:N"),
            y=alt.Y("cost:Q", title="Coins lost", axis=style.whole_numbers()),
            color=alt.Color("series:N", scale={"domain": list(colours), "range": list(colours.values())}),
            tooltip=tips("refund", "bid", cost="Coins lost"),
        )
    )
    lines = series(table, "Rounded " + table["refund"], "round", "coins")
    x, y = across("After auction", 1, int(table["round"].max())), alt.Y("value:Q", title="Coins left")
    panels = [passing, style.layered(*curves(lines, x, y, colours, ".2f"))]
    return style.finish(
        style.arranged([style.sized(panel, style.panel_width(width), 200) for panel in panels], width),
        title,
        "What a pass costs under each rule, and a player's mean coins as the auctions go by.",
        width,
        parts.in_words(lines, ".1f"),
    )
