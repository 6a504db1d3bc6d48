"""What the automa's score is made of, whose bids feed it, and what its start-up changes."""

from functools import partial

import altair as alt
import pandas as pd

from forsale_furnace.analysis import intervals
from forsale_furnace.art.furnace.faces import in_brief
from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.kernels.furnace.play.experiments import producer_for
from forsale_furnace.rules.language import tr
from forsale_furnace.rules.wording import sentences
from forsale_furnace.studies.furnace import wealth
from forsale_furnace.studies.furnace.income import SEATS, estimate_row

from ...charts import plots, style
from ...charts.style import Chart, tips
from ..bot_explorer import OneBotExplorer
from ..explorer import Finding, bot_name, estimate_in
from ..layers import coloured, estimate_tips

_PARTS = {
    "cards": tr("Its cards, by your rules"),
    "rules": tr("+ its own rules"),
    "capitalist": tr("+ its capitalist"),
    "head start": tr("+ its head start"),
    "automa": tr("= the automa's score"),
    "player": tr("The player's score"),
}
_PART_COLOURS = dict.fromkeys(_PARTS, "#E8A672") | {seat: SEAT_COLOURS[seat] for seat in SEATS}
_OUTBID_BY = {
    "player": tr("Outbid by the player"),
    "dummy": tr("Outbid by the dummy"),
    "automa": tr("By itself (Unbound)"),
}


class automa_wealth(OneBotExplorer):
    """Show how much of the automa's score its cards, its own rules and its capitalist each bring, against `bot`.

    >>> import forsale_widgets as fw
    >>> fw.explore.automa_wealth(games=200).table.part.tolist()
    ['cards', 'rules', 'capitalist', 'automa', 'player']
    """

    def answer(self) -> Finding:
        mean = {str(part): intervals.mean(money) for part, money in wealth.parts_of_score(self.sample()).items()}
        table = pd.DataFrame(estimate_row(estimate, part=part) for part, estimate in mean.items())
        sentence = tr(
            "In {games:,} games the automa scored {automa:.1f}, and the {bot} player {player:.1f}. Run by {producer} "
            "under the player's rules, the automa's cards earn {cards:.1f}. Its own rules add {rules:+.1f}."
        ).format(games=self.games, bot=self.bot_name, producer=bot_name(producer_for(self.player)), **mean)
        if "capitalist" in mean:
            sentence = sentences(sentence, tr("Its capitalist adds {capitalist:+.1f}.", **mean))
        title = tr("The automa owes {rules.value:.1f} of its {automa.value:.1f} money to its own rules", **mean)
        return Finding(table, sentence, partial(_waterfall, table, title, sentence))


def _waterfall(table: pd.DataFrame, title: str, sentence: str, width: int) -> Chart:
    is_step = ~table["part"].isin(["cards", *SEATS])
    rows = table.assign(label=table["part"].map(_PARTS), start=table["value"].cumsum().shift().where(is_step, 0))
    rows["end"] = rows["start"] + rows["value"]
    rows["right"] = rows[["start", "end"]].max(axis=1)
    rows["figure"] = table["value"].map("{:+.1f}".format).where(is_step, table["value"].map("{:.1f}".format))
    room = plots.room_for(rows["label"], width, 0.42)
    base = alt.Chart(rows).encode(
        y=alt.Y("label:N", title=None, scale=style.in_order(rows["label"], 0.25)).axis(labelOpacity=1),
        tooltip=tips(label=tr("Part")) + estimate_tips(tr("Mean"), ".1f", tr("Games")),
    )
    most = rows["right"].max() * (1 + 40 / (width - room - 50)) + 1  # with room for the figure
    x = alt.X("start:Q", title=tr("Mean final money"), scale={"domain": [0, most], "nice": False}).axis(grid=True)
    chart = style.layered(
        base.mark_bar().encode(x=x, x2=alt.X2("end:Q"), color=coloured("part", _PART_COLOURS, legend=None)),
        base.mark_text(align="left", dx=5, fontWeight="bold").encode(x=alt.X("right:Q"), text=alt.Text("figure:N")),
    )
    subtitle = tr("Each step starts where the one above it ends. All are from the same deals and dice.")
    return style.finish(style.sized(chart, width, 36 * len(rows), room=room), title, subtitle, width, sentence)


class outbidding(OneBotExplorer):
    """Show the automa's compensation by who won the card on which its disc lost, when `bot` is the player.

    >>> import forsale_widgets as fw
    >>> fw.explore.outbidding(games=200, capitalists="none").table.winner.tolist()
    ['player', 'dummy']
    """

    def answer(self) -> Finding:
        fed = wealth.compensation_by_winner(self.sample())
        mean = {seat: intervals.mean(fed[seat]) for seat in _OUTBID_BY if seat != "automa" or fed[seat].any()}
        table = pd.DataFrame(estimate_row(estimate, winner=seat) for seat, estimate in mean.items())
        more = intervals.mean(fed["player"] - fed["dummy"])
        sentence = tr(
            "In {games:,} games the automa's losing discs earned it {player:.1f} resources a game on cards that the "
            "{bot} player won, and {dummy:.1f} on the dummy's. Game by game, the difference is {more:+.1f}."
        ).format(games=self.games, bot=self.bot_name, more=more, **mean)
        title = tr("The player's bids and the dummy's feed the automa about equally")
        if more.low > 0:
            title = tr("The player's own bids feed the automa more than the dummy's do")
        elif more.high < 0:
            title = tr("The dummy's bids feed the automa more than the player's do")
        rows = table.assign(label=table["winner"].map(_OUTBID_BY))
        subtitle = tr("Its mean compensation, by who outbid it and won the card, with 95% intervals.")
        return Finding(table, sentence, partial(_rows, rows, tr("Resources a game"), ".1f", title, subtitle, sentence))


class startups(OneBotExplorer):
    """Show how often `bot` wins against each start-up that the automa may be dealt.

    >>> import forsale_widgets as fw
    >>> sorted(fw.explore.startups(games=200).table.card)
    ['S1', 'S2', 'S3', 'S4', 'S5']
    """

    def answer(self) -> Finding:
        table = wealth.wins_by_startup(self.sample())
        rows = table.assign(label=[in_brief(self.options.deck[card]) for card in table["card"]])
        best, worst = rows.iloc[0], rows.iloc[-1]
        sentence = tr(
            "Of {games:,} games, the {bot} player won {most:.1%} of the {most.games:,} in which the automa had "
            "{best}, and {least:.1%} of the {least.games:,} in which it had {worst}. The automa's mean scores "
            "were {best_score:.0f} and {worst_score:.0f}.",
            games=self.games,
            bot=self.bot_name,
            most=estimate_in(best),
            best=best["label"],
            least=estimate_in(worst),
            worst=worst["label"],
            best_score=best["automa"],
            worst_score=worst["automa"],
        )
        words = tr("The automa's start-up moves the player's wins between {least:.0%} and {most:.0%}")
        title = words.format(least=worst["value"], most=best["value"])
        subtitle = tr("Each start-up with its sale: resources → money, × how often a round. Lines are 95% intervals.")
        return Finding(table, sentence, partial(_rows, rows, tr("The player's wins"), ".0%", title, subtitle, sentence))


def _rows(rows: pd.DataFrame, axis: str, number: str, title: str, subtitle: str, sentence: str, width: int) -> Chart:
    colour = {tr("Automa"): SEAT_COLOURS["automa"]}
    chart = plots.estimates(rows.assign(series=tr("Automa")), axis, colour, width, number, own_rows=True)
    return style.finish(chart, title, subtitle, width, sentence)
