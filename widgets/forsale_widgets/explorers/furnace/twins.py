"""What the automa's rules are worth: the same cards, run by each seat's rules."""

from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from forsale_furnace.analysis import intervals
from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.bots.entrants import Player
from forsale_furnace.kernels.furnace.play import experiments
from forsale_furnace.studies.furnace import twins
from forsale_furnace.studies.furnace.income import SEATS, Sample, estimate_row
from forsale_furnace.studies.furnace.twins import same_cards as same_cards
from forsale_furnace.studies.furnace.twins import with_card as with_card

from ...charts import style
from ...charts.style import WIDTH, Chart, tips
from ...common.panel import row
from ..explorer import Finding
from .explorer import FurnaceExplorer

_RULES = {"domain": ["By the player's rules", "By the automa's rules"], "range": [SEAT_COLOURS[seat] for seat in SEATS]}
_FIRMS = ("Player's cards", "Automa's cards")
_EXPERT = "Automa's cards, expert producing"
_MOST_SALES = 14  # rows in the chart; the table has all
EXPERT_GAMES = 100


class equal_resources(FurnaceExplorer):
    """What the automa's rules are worth: the same cards and discs, run by each seat's rules."""

    name = "same-cards"

    def __init__(self, *, bot: Player = "steady", games: int | None = None, seed: int = 1, **options: Any) -> None:
        super().__init__(bot, games, seed, options)
        self._by_expert: dict[Sample, list[tuple[int, int]]] = {}
        self.ask_expert = self.button(f"Let the expert produce in {EXPERT_GAMES} games", self._ask_expert, "play")
        self.start(row(self.ask_expert, self.progress), bot=self.who, capitalists=self.option("capitalists"))

    def _ask_expert(self) -> None:
        pairs = self._by_expert.setdefault(self.sample()._replace(games=0), [])
        sample = self.sample()._replace(games=max(self.games, len(pairs) + EXPERT_GAMES))
        with self.working(self.ask_expert) as report:
            for done in range(EXPERT_GAMES):
                report(done, EXPERT_GAMES)
                pairs.append(twins.swap_for_the_expert(sample, len(pairs)))
        self.refresh()

    def answer(self) -> Finding:
        sample = self.sample()
        played = twins.swap(sample)
        firms = pd.DataFrame(
            estimate_row(intervals.mean(played.money[:, cards, rules]), sells="", cards=name, rules=seat)
            for cards, name in enumerate(_FIRMS)
            for rules, seat in enumerate(SEATS)
        )
        sales = twins.earnings_by_sale(sample, played)
        mine, theirs, as_player, own = firms["value"]
        worth = intervals.mean(played.money[:, 1, 1] - played.money[:, 1, 0])
        sentence = (
            f"In {self.games:,} pairs of games the automa's cards earned {own:.1f} by its own rules and "
            f"{as_player:.1f} by the player's, so its rules are worth {worth:.1f}. The {sample.bot} player's cards "
            f"earned {mine:.1f}, and {theirs:.1f} by the automa's rules."
        )
        if pairs := self._by_expert.get(sample._replace(games=0)):
            automa, expert = np.array(pairs).T
            both = zip(SEATS, (expert, automa), strict=True)
            rows = [estimate_row(intervals.mean(money), sells="", cards=_EXPERT, rules=seat) for seat, money in both]
            firms = pd.concat([firms, pd.DataFrame(rows)], ignore_index=True)
            sentence += (
                f" With the expert producing, in {len(pairs):,} games, its rules are worth "
                f"{intervals.mean(automa - expert):.1f}."
            )
        producer = experiments.producer_for(sample.bot)
        title = f"The same cards earn {own:.0f} by the automa's rules, and {as_player:.0f} for a {producer} player"
        table = pd.concat([firms, sales], ignore_index=True) if len(sales) else firms
        return Finding(table, sentence, _both_ways(firms, sales, title, sentence, width=self.width))


@style.drawn
def _both_ways(firms: pd.DataFrame, sales: pd.DataFrame, title: str, sentence: str, *, width: int = WIDTH) -> Chart:
    names = dict(zip(SEATS, _RULES["domain"], strict=True))
    firms, sales = (table.assign(rules=table["rules"].map(names)) for table in (firms, sales))
    wide = width >= style.SIDE_BY_SIDE
    legend = {"columns": 2 if wide else 1}
    colour = alt.Color("rules:N", scale=_RULES, legend=legend)
    facts = tips("cards", "rules", value="Mean|.1f", low="From|.1f", high="To|.1f", games="Games|,d")
    whole = alt.Chart(firms).encode(
        x=alt.X(
            "cards:N", title="Whose cards", sort=[_FIRMS[1], _EXPERT, _FIRMS[0]], scale={"paddingInner": 0.25}
        ).axis(labelExpr="split(replace(datum.value, ' cards', ''), / |, /)"),
        xOffset=alt.XOffset("rules:N", scale={"domain": _RULES["domain"][::-1]}),
        y=alt.Y("value:Q", title="Final money", scale={"domainMax": 1.1 * firms["high"].max() + 1}),
        tooltip=facts,
    )
    totals = style.layered(
        whole.mark_bar(cornerRadiusEnd=3).encode(color=colour),
        whole.mark_rule().encode(y=alt.Y("low:Q"), y2=alt.Y2("high:Q")),
        whole.mark_text(dy=-10, fontWeight="bold", fontSize=13).encode(
            y=alt.Y("high:Q"), text=alt.Text("value:Q", format=".0f")
        ),
    )
    by_rules = sales.groupby("sells", sort=False)["value"]
    order = list((by_rules.last() - by_rules.first()).sort_values(ascending=False, kind="stable").index[:_MOST_SALES])
    each = alt.Chart(sales[sales["sells"].isin(order)]).encode(
        y=alt.Y("sells:N", title=None, sort=order, axis={"labelLimit": 130, "labelOpacity": 1, "grid": True}),
        x=alt.X("value:Q", title="Money from one such card in a game"),
        tooltip=facts,
    )
    cards = style.layered(
        each.mark_line(color=style.INK, opacity=0.25, strokeWidth=4).encode(detail=alt.Detail("sells:N")),
        each.mark_point(filled=True, size=100, opacity=1).encode(
            color=colour, shape=alt.Shape("rules:N", scale={"domain": _RULES["domain"], "range": ["circle", "square"]})
        ),
    )
    left = width * 2 // 5 if wide else width
    panels = [
        style.sized(totals, left, 230, "The whole firm", style.AXIS_ROOM if wide else 124),
        style.sized(cards, width - left - 24 if wide else width, 230, "The automa's cards, by their sale", 124),
    ]
    subtitle = (
        "Each pair of games has the same deals, dice and discs. Only the rules of compensation and production swap."
    )
    return style.finish(style.arranged(panels, width), title, subtitle, width, sentence)
