"""The duel's auctions: whether it pays to open, and what the rounding of the refund does."""

from functools import partial
from typing import Any

import altair as alt
import pandas as pd

from forsale_furnace import new_game
from forsale_furnace.analysis import intervals
from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.bots import BOTS
from forsale_furnace.bots.entrants import Player
from forsale_furnace.rules.forsale.duel import DuelOptions
from forsale_furnace.rules.games import DUEL
from forsale_furnace.rules.language import tr
from forsale_furnace.rules.wording import sentences
from forsale_furnace.studies.forsale import economics
from forsale_furnace.studies.results import expert_rates

from ...charts import style
from ...charts.style import Chart, tips
from ..bot_explorer import ForSaleExplorer
from ..explorer import Finding
from ..layers import coloured, curves, estimate_tips, in_words, series, side_by_side, x_axis, zero_line

REFUND_COLOURS = {"down": "#7A4FC7", "up": "#009E73"}
_ROUNDED = {"down": tr("Rounded down"), "up": tr("Rounded up")}
BIDS_SHOWN = 8
COINS = DuelOptions().coins


class opener_edge(ForSaleExplorer):
    """Show how the player who opens the duel's first auction fares, when `bot` has both seats.

    >>> import forsale_widgets as fw
    >>> fw.explore.opener_edge(refund="up", games=200).table.columns[:4].tolist()
    ['gap', 'games', 'won_auction', 'lead']
    """

    default_games = 20_000, 100

    def __init__(self, bot: Player = "steady", *, games: int | None = None, seed: int = 1, **options: Any) -> None:
        super().__init__(bot, BOTS, games, seed, tr("Both players"))
        self.start(bot=self.who, **self.offer(new_game(DUEL, **options).options, "refund", "coins"))

    def answer(self) -> Finding:
        bot, options, played = self.value("bot"), self.chosen, self.play(DUEL)
        table, rate = economics.opener_by_gap(played).assign(bot=bot, **options, seed=self.seed), played.win_rate
        sentence = tr(
            "In {games:,} games of {bot} against {bot}, the opener wins {rate:.1%}, a draw counting half, and its "
            "mean lead is {mean:+.2f}.",
            games=rate.games,
            bot=self.bot_name,
            rate=rate,
            mean=intervals.mean(played.lead),
        )
        for _, expert, _ in expert_rates(DUEL, rival="expert", **options):
            won = tr("Between experts it won {rate:.1%} of {games:,} recorded games.", rate=expert, games=expert.games)
            sentence = sentences(sentence, won)
        if table.empty:
            return Finding(table, sentence, partial(style.waiting, tr("No gap came up twice"), tr("Play more games.")))
        title = tr("Between two {bot} bots, opening makes no clear difference")
        if rate.low > 0.5:
            title = tr("Between two {bot} bots, opening helps")
        elif rate.high < 0.5:
            title = tr("Between two {bot} bots, opening hurts")
        return Finding(table, sentence, partial(_opener_chart, table, title.format(bot=self.bot_name)))


def _opener_chart(table: pd.DataFrame, title: str, width: int) -> Chart:
    colours = {
        tr("Mostly won by the opener"): SEAT_COLOURS["p1"],
        tr("Mostly won by the other player"): SEAT_COLOURS["p2"],
    }
    table = table.assign(auction=[list(colours)[share < 0.5] for share in table["won_auction"]])
    gaps = list(range(1, 30))
    base = alt.Chart(table).encode(
        x=alt.X("gap:O", title=tr("Gap between the first two properties"), scale={"domain": gaps}).axis(
            values=gaps if width >= style.SIDE_BY_SIDE else gaps[2::3]
        ),
        tooltip=tips("gap", "games|,d", won_auction=tr("Opener won the auction") + "|.0%")
        + estimate_tips(tr("Final lead"), "+.1f", value="lead", stem="lead_"),
    )
    chart = style.layered(
        base.mark_bar().encode(
            y=alt.Y("lead:Q", title=tr("The opener's final lead")),
            color=coloured("auction", colours, legend={"columns": 2 if width > 450 else 1}),
        ),
        base.mark_rule(opacity=0.6).encode(y=alt.Y("lead_low:Q"), y2=alt.Y2("lead_high:Q")),
        zero_line(),
    )
    subtitle = tr(
        "The whole game's result, sorted by its first auction and coloured by who won that. Lines are 95% intervals."
    )
    words = in_words(series(table, tr("The opener's final lead"), "gap", "lead"), "+.1f")
    return style.finish(style.sized(chart, width, 230), title, subtitle, width, words)


class refund_rounding(ForSaleExplorer):
    """Show what `bot` keeps of its `coins` in the same duels, with the refund rounded down and rounded up.

    >>> import forsale_widgets as fw
    >>> fw.explore.refund_rounding(games=200).table.refund.unique().tolist()
    ['down', 'up']
    """

    def __init__(self, bot: Player = "steady", *, coins: int = COINS, games: int | None = None, seed: int = 1) -> None:
        super().__init__(bot, BOTS, games, seed, tr("Both players"))
        self.start(bot=self.who, **self.offer(new_game(DUEL, coins=coins).options, "coins"))

    def answer(self) -> Finding:
        bot, coins = self.value("bot"), self.value("coins")
        played = {refund: self.play(DUEL, refund=refund) for refund in REFUND_COLOURS}
        down, up = played.values()
        table = economics.coins_by_round(played, coins).assign(bot=bot, seed=self.seed)
        kept = intervals.mean((down.paid - up.paid).sum(axis=2).mean(axis=1))
        changed = intervals.win_rate(int((down.won != up.won).sum()), kept.games)
        sentence = tr(
            "In {games:,} pairs of games of {bot} against {bot}, rounding up changes the coins that a player keeps "
            "by {kept:+.2f}, and the result in {changed:.1%} of them.",
            games=kept.games,
            bot=self.bot_name,
            kept=kept,
            changed=changed,
        )
        title = tr("Rounding up leaves each player {coins:.1f} more coins", coins=kept.value)
        if kept.value < 0:
            title = tr("Rounding up leaves each player {coins:.1f} fewer coins", coins=-kept.value)
        return Finding(table, sentence, partial(_refund_chart, table, title))


def _refund_chart(table: pd.DataFrame, title: str, width: int) -> Chart:
    colours = {_ROUNDED[refund]: colour for refund, colour in REFUND_COLOURS.items()}
    costs = economics.cost_of_passing(BIDS_SHOWN)
    passing = (
        alt.Chart(costs.assign(series=costs["refund"].map(_ROUNDED)))
        .mark_bar()
        .encode(
            x=alt.X("bid:O", title=tr("Own bid when passing"), scale={"paddingInner": 0.25}),
            xOffset=alt.XOffset("refund:N"),
            y=alt.Y("cost:Q", title=tr("Coins lost"), axis=style.whole_numbers()),
            color=coloured("series", colours),
            tooltip=tips(series=tr("Refund"), bid=style.TITLES["bid"], cost=tr("Coins lost")),
        )
    )
    lines = series(table, table["refund"].map(_ROUNDED), "round", "coins")
    x, y = x_axis(tr("After auction"), 1, int(table["round"].max())), alt.Y("value:Q", title=tr("Coins left"))
    chart = side_by_side([passing, style.layered(*curves(lines, x, y, colours, ".2f"))], width, 200)
    subtitle = tr("What a pass costs under each rule, and a player's mean coins as the auctions go by.")
    return style.finish(chart, title, subtitle, width, in_words(lines, ".1f"))
