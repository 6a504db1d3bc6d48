"""How the experts play: what they pay for, bid and upgrade."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import altair as alt
import pandas as pd

from forsale_furnace import read_record
from forsale_furnace.analysis import intervals
from forsale_furnace.analysis.intervals import Estimate
from forsale_furnace.analysis.progress import Progress
from forsale_furnace.analysis.simulation import simulation
from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.rules.arguments import one_of
from forsale_furnace.rules.games import DUEL, FURNACE, SOLO, ByGame
from forsale_furnace.studies.forsale import habits
from forsale_furnace.studies.furnace.habits import habits as furnace_habits
from forsale_furnace.studies.results import EXPERT_LEVELS, read_results

from ..charts import style
from ..charts.plots import BOT_COLOURS
from ..charts.style import Chart
from .advice import Recording
from .explorer import SLOW_SIZES, Finding
from .forsale import explorer as parts

# The Furnace expert's discs and upgrades, for `expert_habits`.

SIZES = (5, 10, 20, 50, 100)
_SERIES = {"first": "Its first bid", "last": "Its last bid", "resources": "Makes resources", "sales": "Sells"}
# A panel's title, its axes, and the format of its figures.
_PANELS = {
    "bidding": ("The order of its discs", "Disc", "Share of auctions", ".0%"),
    "upgrades": ("What an upgraded side does", "Round", "Upgrades in a game", ".1f"),
}


def play(games: int, seed: int, progress: Progress) -> pd.DataFrame:
    played = simulation(FURNACE, "expert", games, seed, progress=progress)
    ends: list[Any] = [read_record(played.record(number)) for number in range(games)]
    return furnace_habits(ends)


def answer(table: pd.DataFrame, width: int) -> Finding:
    table = table.assign(low=table["low"].clip(lower=0))
    first = table[table["series"] == "first"].sort_values("value").iloc[-1]
    share = Estimate(first["value"], first["low"], min(1, first["high"]), int(first["games"]))
    sentence = (
        f"In {share.games:,} {first['source']} games, no disc opened more of the expert's auctions than its "
        f"{first['x']}: {share:.0%}."
    )
    return Finding(table, sentence, _furnace_chart(table, width=width))


@style.drawn
def _furnace_chart(table: pd.DataFrame, *, width: int = style.WIDTH) -> Chart:
    named, panels = table.assign(series=table["series"].map(_SERIES)), []
    for phase, (title, across, up, number) in _PANELS.items():
        rows = named[named["phase"] == phase]
        y = alt.Y("value:Q", title=up, axis={"format": "%" if "%" in number else "~f"})
        colours = dict(zip(rows["series"].unique(), (BOT_COLOURS["expert"], SEAT_COLOURS["p2"]), strict=True))
        chart = style.layered(*parts.curves(rows, parts.across(across, 1, 4), y, colours, number))
        panels.append(style.sized(chart, style.panel_width(width), 220, title))
    title, subtitle = "How the expert bids and upgrades", "Under the default options. Bands are 95% intervals."
    return style.finish(
        style.arranged(panels, width, "independent"), title, subtitle, width, parts.in_words(named, ".2f")
    )


TOP = 25  # the cards from here up are shown apart
WIDEST_GAP = 8  # and all beyond
FEWEST_MOVES = 8  # for a point on a curve
_HEIGHT = 220
_COLOURS = (BOT_COLOURS["expert"], SEAT_COLOURS["p2"])


class expert_habits(Recording):
    """The expert's purchases and sales in `forsale-solo` or `forsale-duel`; its discs and upgrades in Furnace."""

    name = "expert-habits"

    def __init__(self, game: str = SOLO, *, games: int | None = None, seed: int = 1) -> None:
        self._game = one_of("game", game, (*PARTS, FURNACE))
        if self._game == FURNACE:
            super().__init__(read_results(EXPERT_LEVELS, "habits"), 10 if games is None else games, seed, SIZES)
        else:
            super().__init__([], PARTS[self._game].games if games is None else games, seed, SLOW_SIZES)
        self.start(**self.source("Seen in"))

    def answer(self) -> Finding:
        if self._game == FURNACE:
            return answer(self.results(play), self.width)
        with self.waiting_for("The expert") as progress:
            purchases, sales = habits.habits(self._game, self.games, self.seed, progress)
        sales = sales.assign(gap=sales["gap"].clip(upper=WIDEST_GAP))
        buying, said = PARTS[self._game].buying(purchases)
        selling = pd.concat(
            _curve(sales.assign(x=sales["gap"], series=name, played=sales["place"] == place), "played", 1)
            for name, place in (("Its highest card", 1), ("Its lowest card", 0))
        )
        table = pd.concat([buying.assign(phase="buying"), selling.assign(phase="selling")], ignore_index=True)
        sentence = f"In {self.games:,} fresh games {said}."
        return Finding(table, sentence, _chart(table, self._game, width=self.width))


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
    return curve, f"the expert paid nothing for {share:.0%} of its cards"


def _duel_buying(purchases: pd.DataFrame) -> tuple[pd.DataFrame, str]:
    top = purchases["high"].ge(TOP).map({True: f"Higher card {TOP} or more", False: f"Higher card under {TOP}"})
    fives = (purchases["high"] - purchases["low"] - 1) // 5 * 5 + 3
    price = intervals.mean(purchases.groupby("game")["price"].mean())
    return _curve(purchases.assign(series=top, x=fives), "price"), f"between experts the winning bid was {price:.1f}"


class GameHabits(NamedTuple):
    games: int
    buying: Callable[[pd.DataFrame], tuple[pd.DataFrame, str]]
    title: str
    across: tuple[str, int, int]  # the x axis of buying
    up: tuple[str, str]  # its y axis, and the format


PARTS = ByGame(
    "study of habits",
    {
        SOLO: GameHabits(
            100,
            _solo_buying,
            "The expert pays for top cards, and plays them for wide gaps",
            ("The high card", 5, 30),
            ("How often it buys the high card", ".0%"),
        ),
        DUEL: GameHabits(
            50,
            _duel_buying,
            "Experts pay for the difference and for top cards, and mix their sales",
            ("Difference between the two cards", 0, 30),
            ("Winning bid", ".1f"),
        ),
    },
)


@style.drawn
def _chart(table: pd.DataFrame, game: str, *, width: int = style.WIDTH) -> Chart:
    def panel(phase: str, x: Any, axis: str, number: str) -> Chart:
        rows = table[table["phase"] == phase]
        scale: Any = {"domain": [0, 1]} if "%" in number else {}
        y = alt.Y("value:Q", title=axis, scale=scale, axis={"format": "%" if "%" in number else "~f"})
        colours = dict(zip(rows["series"].unique(), _COLOURS, strict=False))
        chart = style.layered(*parts.curves(rows, x, y, colours, number))
        return style.sized(chart, style.panel_width(width), _HEIGHT, phase.capitalize())

    buying = panel("buying", parts.across(*PARTS[game].across), *PARTS[game].up)
    gap = parts.across(f"Gap between the two best cheques ({WIDEST_GAP}: or more)", 0, WIDEST_GAP)
    panels = [buying, panel("selling", gap, "How often it is played", ".0%")]
    subtitle = f"Sales are those from a hand of {habits.FULL_HAND} or more. Bands are 95% intervals."
    return style.finish(
        style.arranged(panels, width, "independent"), PARTS[game].title, subtitle, width, parts.in_words(table, ".2f")
    )
