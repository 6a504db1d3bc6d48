"""How the experts play: what they pay for, bid and upgrade."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import altair as alt
import pandas as pd

from forsale_furnace.analysis import intervals
from forsale_furnace.analysis.progress import Progress
from forsale_furnace.analysis.simulation import simulation
from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.rules.arguments import one_of
from forsale_furnace.rules.games import DUEL, FURNACE, SOLO, ByGame
from forsale_furnace.rules.language import tr
from forsale_furnace.studies import habits
from forsale_furnace.studies.results import EXPERT_LEVELS, read_results

from ..charts import style
from ..charts.plots import BOT_COLOURS
from ..charts.style import Chart
from .explorer import SLOW_SIZES, Finding, RecordedExplorer, estimate_in, games_from
from .layers import curves, in_words, x_axis

FURNACE_SIZES: Sequence[int] = (5, 10, 20, 50, 100)
TOP = 25  # the cards from here up are shown apart
WIDEST_GAP = 8  # and all beyond
FEWEST_MOVES = 8  # for a point on a curve
_COLOURS = (BOT_COLOURS["expert"], SEAT_COLOURS["p2"])
_SERIES = {  # by their names in a table
    "first": tr("Its first bid"),
    "last": tr("Its last bid"),
    "resources": tr("Makes resources"),
    "sales": tr("Sells"),
    "Its highest card": tr("Its highest card"),
    "Its lowest card": tr("Its lowest card"),
    "Bid of 0 or 1": tr("Bid of 0 or 1"),
    "Bid of 2 or more": tr("Bid of 2 or more"),
    f"Higher card {TOP} or more": tr("Higher card {top} or more", top=TOP),
    f"Higher card under {TOP}": tr("Higher card under {top}", top=TOP),
}
_FOR_SALE_SUBTITLE = tr("Sales are those from a hand of {n} or more. Bands are 95% intervals.", n=habits.FULL_HAND)


class _Graph(NamedTuple):
    """One panel of the chart."""

    phase: str  # whose rows it shows
    title: str
    x: tuple[str, int, int]  # the axis's title and ends
    y: str
    number: str  # the format of its figures
    scale: Any = alt.Undefined  # of the y axis


_ALL = {"domain": [0, 1]}
_GAP = tr("Gap between the two best cheques ({gap}: or more)", gap=WIDEST_GAP)
_SELLING = _Graph("selling", tr("Selling"), (_GAP, 0, WIDEST_GAP), tr("How often it is played"), ".0%", _ALL)
_SOLO_BUYING = _Graph(
    "buying", tr("Buying"), (tr("The high card"), 5, 30), tr("How often it buys the high card"), ".0%", _ALL
)
_DUEL_BUYING = _Graph("buying", tr("Buying"), (tr("Difference between the two cards"), 0, 30), tr("Winning bid"), ".1f")
_DISCS = _Graph("bidding", tr("The order of its discs"), (tr("Disc"), 1, 4), tr("Share of auctions"), ".0%")
_UPGRADES = _Graph("upgrades", tr("What an upgraded side does"), (tr("Round"), 1, 4), tr("Upgrades in a game"), ".1f")


class expert_habits(RecordedExplorer):
    """Show how the expert buys and sells in `forsale-solo` or `forsale-duel`, or bids and upgrades in `furnace-solo`.

    >>> import forsale_widgets as fw
    >>> fw.explore.expert_habits("furnace-solo").table.phase.unique().tolist()
    ['bidding', 'upgrades']
    """

    def __init__(self, game: str = SOLO, *, games: int | None = None, seed: int = 1) -> None:
        self._game = one_of(tr("game"), game, (*_FOR_SALE, FURNACE))
        if self._game == FURNACE:
            rows, usual, sizes = read_results(EXPERT_LEVELS, "habits"), 10, FURNACE_SIZES
        else:
            rows, usual, sizes = [], _FOR_SALE[self._game].games, SLOW_SIZES
        super().__init__(rows, usual if games is None else games, seed, sizes)
        self.start(**self.source(tr("Seen in")))

    def answer(self) -> Finding:
        return self._in_furnace() if self._game == FURNACE else self._in_for_sale()

    def _in_furnace(self) -> Finding:
        table = self.results(_play_furnace)
        table = table.assign(low=table["low"].clip(lower=0))
        first = table[table["series"] == "first"].sort_values("value").iloc[-1]
        share = estimate_in(first)._replace(high=min(1, first["high"]))
        said = tr("In {games}, no disc opened more of the expert's auctions than its {disc}: {share:.0%}.")
        sentence = said.format(games=games_from(first["source"], share.games), disc=first["x"], share=share)
        title = tr("How the expert bids and upgrades")
        subtitle = tr("Under the default options. Bands are 95% intervals.")
        return Finding(table, sentence, partial(_chart, table, [_DISCS, _UPGRADES], title, subtitle))

    def _in_for_sale(self) -> Finding:
        _, study_buying, graph, title = _FOR_SALE[self._game]
        with self.waiting_for(tr("The expert")) as progress:
            purchases, sales = habits.in_for_sale(self._game, self.games, self.seed, progress)
        buying, sentence = study_buying(purchases)
        selling = pd.concat(
            _curve(sales.assign(x=sales["gap"].clip(upper=WIDEST_GAP), series=name, played=played), "played", 1)
            for name, played in (("Its highest card", sales["place"] == 1), ("Its lowest card", sales["place"] == 0))
        )
        table = pd.concat([buying.assign(phase="buying"), selling.assign(phase="selling")], ignore_index=True)
        return Finding(table, sentence, partial(_chart, table, [graph, _SELLING], title, _FOR_SALE_SUBTITLE))


def _play_furnace(games: int, seed: int, progress: Progress) -> pd.DataFrame:
    played = simulation(FURNACE, "expert", games, seed, progress=progress)
    ends: list[Any] = [played.final_state(number) for number in range(games)]
    return habits.in_furnace(ends)


def _curve(moves: pd.DataFrame, value: str, most: float | None = None) -> pd.DataFrame:
    table = habits.means(moves, value, "series", "x")
    table = table[(table["moves"] >= FEWEST_MOVES) & (table["games"] > 1)]
    return table.assign(low=table["low"].clip(lower=0), high=table["high"].clip(upper=most))


def _solo_buying(purchases: pd.DataFrame) -> tuple[pd.DataFrame, str]:
    bought = purchases["move"] == "high"
    cheap = purchases["price"].le(1).map({True: "Bid of 0 or 1", False: "Bid of 2 or more"})
    threes = (purchases["high"] - 1) // 3 * 3 + 2
    free = (purchases["move"] == "low") | ((purchases["move"] == "middle") & (purchases["price"] == 0))
    share = intervals.mean(free.groupby(purchases["game"]).mean())
    curve = _curve(purchases.assign(series=cheap, x=threes, bought=bought), "bought", 1)
    return curve, tr(
        "In {games:,} fresh games the expert paid nothing for {share:.0%} of its cards.", games=share.games, share=share
    )


def _duel_buying(purchases: pd.DataFrame) -> tuple[pd.DataFrame, str]:
    top = purchases["high"].ge(TOP).map({True: f"Higher card {TOP} or more", False: f"Higher card under {TOP}"})
    fives = (purchases["high"] - purchases["low"] - 1) // 5 * 5 + 3
    price = intervals.mean(purchases.groupby("game")["price"].mean())
    curve = _curve(purchases.assign(series=top, x=fives), "price")
    return curve, tr(
        "In {games:,} fresh games between experts the winning bid was {price:.1f}.", games=price.games, price=price
    )


class _ForSaleHabits(NamedTuple):
    games: int  # by default
    study_buying: Callable[[pd.DataFrame], tuple[pd.DataFrame, str]]  # gives the curves and the sentence
    graph: _Graph
    title: str


_SOLO = _ForSaleHabits(
    100, _solo_buying, _SOLO_BUYING, tr("The expert pays for top cards, and plays them for wide gaps")
)
_DUEL = _ForSaleHabits(
    50, _duel_buying, _DUEL_BUYING, tr("Experts pay for the difference and for top cards, and mix their sales")
)
_FOR_SALE = ByGame("study of habits", {SOLO: _SOLO, DUEL: _DUEL})


def _chart(table: pd.DataFrame, graphs: list[_Graph], title: str, subtitle: str, width: int) -> Chart:
    panels, table = [], table.assign(series=table["series"].map(_SERIES))
    for graph in graphs:
        rows = table[table["phase"] == graph.phase]
        y = alt.Y("value:Q", title=graph.y, scale=graph.scale, axis={"format": "%" if "%" in graph.number else "~f"})
        colours = dict(zip(rows["series"].unique(), _COLOURS, strict=False))
        chart = style.layered(*curves(rows, x_axis(*graph.x), y, colours, graph.number))
        panels.append(style.sized(chart, style.panel_width(width), 220, graph.title))
    return style.finish(style.arranged(panels, width, "independent"), title, subtitle, width, in_words(table, ".2f"))
