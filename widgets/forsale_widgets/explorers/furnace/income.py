"""How much money the automa makes, when, and from what."""

from functools import partial
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from forsale_furnace.analysis import intervals
from forsale_furnace.analysis.progress import Progress
from forsale_furnace.analysis.simulation import simulate
from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.bots.entrants import Player
from forsale_furnace.kernels.batch import BOTS
from forsale_furnace.rules.games import FURNACE
from forsale_furnace.rules.language import tr, tr_in
from forsale_furnace.rules.wording import listed, sentences
from forsale_furnace.studies.furnace import income
from forsale_furnace.studies.furnace.income import SEATS, Array
from forsale_furnace.studies.furnace.what_if import RICH

from ...charts import sankey, simulations, style
from ...charts.style import Chart, tips
from ...common.panel import choice
from ..bot_explorer import FurnaceExplorer, OneBotExplorer, furnace_options
from ..explorer import Finding, bot_name, estimate_in, slider

STORED, FRESH = "expert (stored)", "expert (fresh)"
FRESH_GAMES = 6
_MOST_BARS = 40
_BY_ROUND = {  # by whether the money is a running total: the title, and the sentence
    False: (
        tr("The automa earns {first.value:.0f} in round 1 and {last.value:.0f} in round 4"),
        tr(
            "In {games} the automa earned {first:.1f} in round 1 and {last:.1f} in round 4. "
            "The {bot} player earned {start:.1f} and {end:.1f}."
        ),
    ),
    True: (
        tr("The automa has {first.value:.0f} after round 1 and {last.value:.0f} after round 4"),
        tr(
            "In {games} the automa had {first:.1f} after round 1 and {last:.1f} after round 4. "
            "The {bot} player had {start:.1f} and {end:.1f}."
        ),
    ),
}


class automa_scores(FurnaceExplorer):
    """Show how often the automa scores over `above`, against each of the kit's bots, and `bot` if it is yours.

    >>> import forsale_widgets as fw
    >>> fw.explore.automa_scores(games=200).table.columns.tolist()
    ['bot', 'score', 'count', 'games']
    """

    def __init__(
        self, *, above: int = RICH, bot: Player = "steady", games: int | None = None, seed: int = 1, **options: Any
    ) -> None:
        line = slider(tr("Score to pass"), "above", above, 0, 200)
        super().__init__(bot, games, seed, options)
        self._fresh: dict[object, list[int]] = {}  # the automa's scores against the expert, by options and seed
        asking = self.expert_row(tr("Play {games} fresh games with the expert", games=FRESH_GAMES), self._play_expert)
        self.start(asking, above=line, **self.offer(self.options, "capitalists"))

    def _play_expert(self, progress: Progress) -> None:
        options = self.sample().options
        scores = self._fresh.setdefault((options, self.seed), [])
        progress(0, FRESH_GAMES)
        seed = f"{self.seed}/{len(scores)}"
        played = simulate(FURNACE, "expert", FRESH_GAMES, seed, progress=progress, **options.named())
        scores.extend(played["score_automa"])

    def answer(self) -> Finding:
        above, options = self.value("above"), self.sample().options
        samples = {bot: self.sample(bot) for bot in BOTS} | {str(self.player): self.sample()}
        scores = {bot: income.income_of(sample).money[:, 1] for bot, sample in samples.items()}
        if (stored := income.stored_expert(options)) is not None:
            scores[STORED] = stored.running[:, 1, -1]
        if fresh := self._fresh.get((options, self.seed)):
            scores[FRESH] = np.array(fresh)
        rates = {bot: intervals.win_rate(int((money > above).sum()), len(money)) for bot, money in scores.items()}
        counts = [
            (bot, score, count, len(money))
            for bot, money in scores.items()
            for score, count in zip(*np.unique(money, return_counts=True), strict=True)
        ]
        table = pd.DataFrame(counts, columns=["bot", "score", "count", "games"])
        parts = (
            tr("{rate:.1%} of {games:,} games against {bot}", rate=rate, games=rate.games, bot=bot_name(bot))
            for bot, rate in rates.items()
        )
        sentence = tr("The automa passed {above} in {parts}.", above=above, parts=listed(parts))
        return Finding(table, sentence, partial(_histograms, scores, above, sentence))


def _histograms(scores: dict[str, Array], above: int, sentence: str, width: int) -> Chart:
    top = max(200, *(int(money.max()) for money in scores.values()))
    step = 5 * -(-top // (5 * _MOST_BARS))
    # One edge lies just above the score to pass, so that no bar is on both sides of it.
    edges = np.arange((above + 1) % step - step, top + step + 1, step)
    bars, notes, height = [], [], 92
    for place, (bot, money) in enumerate(scores.items()):
        shares = np.histogram(money, edges)[0] / len(money)
        floor = (place + 1) * height
        name, between = bot_name(bot), tr("{low} to {high}").format
        bars += [
            (name, max(low, 0), low + step, between(low=max(low, 0), high=low + step - 1), share, low > above, floor)
            for low, share in zip(edges.tolist(), shares.tolist(), strict=False)
            if share
        ]
        mean = tr("mean {mean:.0f} in {games:,} games", mean=money.mean(), games=len(money))
        passing = tr("{share:.0%} pass {above}", share=(money > above).mean(), above=above)
        notes.append((tr("Against {rival}", rival=name), mean, passing, floor))
    table = pd.DataFrame(bars, columns=["bot", "left", "right", "score", "share", "passes", "floor"])
    least = table[table["bot"] != bot_name(FRESH)]["share"].max()
    tallest = table.groupby("bot")["share"].transform("max").clip(lower=least)
    table["y"] = table["floor"] - (height - 30) * table["share"] / tallest
    x = alt.X("left:Q", title=tr("The automa's final money"), scale={"domain": [0, top], "nice": False}, bin="binned")
    words = alt.Chart(pd.DataFrame(notes, columns=["name", "mean", "passing", "floor"])).encode(
        y=alt.Y("floor:Q", scale=None)
    )
    chart = style.layered(
        alt.Chart(table)
        .mark_rect(color=SEAT_COLOURS["automa"], xOffset=0.5, x2Offset=-0.5, aria=False)
        .encode(
            x=x.axis(tickCount=8),
            x2=alt.X2("right:Q"),
            y=alt.Y("y:Q", scale=None),
            y2=alt.Y2("floor:Q"),
            opacity=alt.OpacityValue(0.35, condition={"test": "datum.passes", "value": 1}),
            tooltip=tips("score", bot=tr("Against"), share=tr("Share of games") + "|.1%"),
        ),
        words.mark_rule(opacity=0.3),
        alt.Chart(pd.DataFrame({"left": [above + 1]}))
        .mark_rule(strokeDash=[4, 3], opacity=0.7)
        .encode(x=alt.X("left:Q")),
        words.mark_text(align="left", dy=-76, fontWeight="bold", fontSize=12).encode(
            x=style.fixed("X", 0), text=alt.Text("name:N")
        ),
        words.mark_text(align="left", dy=-62, opacity=0.8).encode(x=style.fixed("X", 0), text=alt.Text("mean:N")),
        words.mark_text(align="right", dy=-76, fontWeight="bold", fontSize=14).encode(
            x=style.fixed("X", "width"), text=alt.Text("passing:N")
        ),
    )
    steady, seasoned = ((scores[bot] > above).mean() for bot in ("steady", "seasoned"))
    title = tr(
        "The automa passes {above} in {steady:.0%} of games against steady, and {seasoned:.0%} against seasoned",
        above=above,
        steady=steady,
        seasoned=seasoned,
    )
    subtitle = tr("A bar's height is its share of the games. The solid bars passed.")
    return style.finish(style.sized(chart, width, height * len(scores), room=8), title, subtitle, width, sentence)


class automa_income(FurnaceExplorer):
    """Show each seat's mean income by round against `bot`, in a band that holds `band` percent of the games.

    >>> import forsale_widgets as fw
    >>> fw.explore.automa_income(games=200).table.value.round().tolist()
    [3.0, 9.0, 15.0, 20.0, 11.0, 18.0, 27.0, 35.0]
    """

    file_name = "income-by-round"

    def __init__(
        self, *, bot: Player = "steady", band: int = 80, games: int | None = None, seed: int = 1, **options: Any
    ) -> None:
        share = slider(tr("Games in the band, %"), "band", band, 10, 95, 5)
        self._stored = income.stored_expert(furnace_options(options))
        super().__init__(bot, games, seed, options, ["expert"] * bool(self._stored))
        running = choice(tr("Money"), [(tr("each round"), False), (tr_in("money", "running"), True)], False)
        self.start(bot=self.who, running=running, band=share)

    def answer(self) -> Finding:
        bot, band, running = self.value("bot"), self.value("band"), self.value("running")
        stored = self._stored if bot == "expert" else None
        self._games.layout.display = self._seed.layout.display = "none" if stored else None
        money = income.income_of(self.sample()).running if stored is None else stored.running
        table = income.income_bands(money, band / 100, running, list(self.options.starting_money.values()))
        player, automa = (table[table["seat"] == seat] for seat in SEATS)
        first, last, start, end = (estimate_in(rows.iloc[index]) for rows in (automa, player) for index in (0, -1))
        games = (tr("{games:,} stored games") if stored else tr("{games:,} games")).format(games=len(money))
        facts = {"games": games, "bot": self.bot_name, "first": first, "last": last, "start": start, "end": end}
        title, sentence = (words.format(**facts) for words in _BY_ROUND[running])
        return Finding(table, sentence, partial(_bands, table, title, band, running, sentence))


def _bands(table: pd.DataFrame, title: str, band: int, running: bool, sentence: str, width: int) -> Chart:
    # A figure stands above its mark, unless the other seat's is in the way.
    above = table.groupby("round")["value"].transform("max") - table["value"]
    table = table.assign(shift=np.where((above > 0) & (above < 0.1 * table["band_high"].max()), 15, -14))
    chart = simulations.bands(
        table.assign(low=table["band_low"], high=table["band_high"]),
        simulations.along("round", tr("Round")),
        tr("Money so far") if running else tr("Money earned in the round"),
        tips("seat", "round", value=tr("Mean") + "|.1f"),
        figures=True,
    )
    subtitle = tr("Lines are means. Each band holds the middle {band}% of the games.", band=band)
    return style.finish(style.sized(chart, width, 250), title, subtitle, width, sentence)


class automa_flows(OneBotExplorer):
    """Show where each seat's resources come from and go when `bot` plays, and how many are left unsold.

    >>> import forsale_widgets as fw
    >>> fw.explore.automa_flows(games=200).table.columns.tolist()
    ['seat', 'step', 'goods', 'paid', 'gained', 'games']
    """

    file_name = "mean-flows"
    offered = "capitalists", "shortfall"

    def answer(self) -> Finding:
        ledger, totals = income.mean_flows(self.sample())
        means = {f"{seat}_{name}": mean for (seat, name), mean in totals.items()}
        sentence = tr(
            "In {games:,} games, on average, the automa gathered {automa_gathered:.1f} resources, sold "
            "{automa_sold:.1f} and left {automa_left:.1f} unsold; the player gathered {player_gathered:.1f} "
            "resources, sold {player_sold:.1f} and left {player_left:.1f} unsold."
        ).format(games=self.games, **means)
        if stored := income.stored_expert(self.sample().options):
            words = tr(
                "In {games:,} stored games against the expert, the automa gathered {gathered:.1f}, sold {sold:.1f} "
                "and left {left:.1f}."
            )
            sentence = sentences(sentence, words.format(games=len(stored.running), **stored.automa))
        sold = {seat: totals[seat, "sold"].value for seat in SEATS}
        title = tr("The automa sells {automa:.0f} resources a game, and the player {player:.0f}", **sold)
        return Finding(ledger.assign(games=self.games), sentence, partial(_mean_flows, ledger, title))


def _mean_flows(ledger: pd.DataFrame, title: str, width: int) -> Chart:
    subtitle = tr(
        "Means per game, from sources through the stock to uses. A band's width counts pieces; money has its own scale."
    )
    rows: Any = ledger.to_dict("records")
    words = sankey.described(sankey.links(rows), SEATS)
    return style.finish(sankey.diagram(rows, SEATS, width), title, subtitle, width, words)
