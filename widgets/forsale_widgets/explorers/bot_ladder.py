"""How often each bot wins: a user's bots beside the kit's, and the kit's at each level."""

from functools import partial
from typing import Any, NamedTuple

import altair as alt
import pandas as pd

from forsale_furnace.analysis import intervals
from forsale_furnace.analysis.simulation import simulate
from forsale_furnace.bots import BOTS
from forsale_furnace.bots.entrants import Player, entrant
from forsale_furnace.rules.arguments import one_of, several
from forsale_furnace.rules.errors import OptionError, with_accepted
from forsale_furnace.rules.games import BASE, DUEL, FURNACE, SOLO, ByGame
from forsale_furnace.rules.levels import LEVELS, Level
from forsale_furnace.storage.new_game import simulated_game
from forsale_furnace.studies.results import expert_rates, level_rates
from forsale_furnace.studies.trials import in_each_seat

from ..charts import plots, style
from ..charts.style import Chart
from ..common.panel import choice
from .explorer import SOURCES, Explorer, Finding, estimate_in

SIZES = (50, 100, 200, 500, 1000, 2000, 5000)
COLOURS = {"Yours": plots.GUEST_COLOUR, "The kit's": "#8A8A8A"}
MOST_BOTS = 20

_LEVEL_BOTS = ("steady", "seasoned", "expert")


class _Terms(NamedTuple):
    expert_share: int  # a fresh sample of the expert has one game in so many
    draw: float  # as a share of a win


TERMS = ByGame("ladder", {SOLO: _Terms(4, 0.0), DUEL: _Terms(4, 0.5), BASE: _Terms(4, 0.0), FURNACE: _Terms(20, 0.0)})


class ladder(Explorer):
    """Rank your `bots` beside the kit's by their wins in `game`, all on the same deals.

    Where there are several seats, a bot takes each in turn and `steady` has the rest. The `expert`'s games are
    `recorded` or `fresh`.

    >>> import forsale_widgets as fw
    >>> fw.explore.ladder(lambda view: view.legal_moves()[0], games=50).table.bot[0]
    'expert'
    """

    def __init__(
        self, *bots: Player, game: str = SOLO, expert: str = "recorded", games: int = 200, seed: int = 1, **options: Any
    ) -> None:
        self._start = simulated_game(game, options)
        self._terms = TERMS[self._start.game]
        self._bots = _named([each for bot in bots for each in several(bot)])
        expert = one_of("source of the expert's games called", expert, [key for _, key in SOURCES])
        super().__init__(games, seed, SIZES)
        self._played: dict[tuple[str, int, int], pd.DataFrame] = {}
        self.start(expert=choice("Expert", SOURCES, expert))

    def answer(self) -> Finding:
        counts = dict.fromkeys(self._bots, self.games)
        if self.value("expert") == "fresh":
            counts["expert"] = max(2, self.games // self._terms.expert_share)
        wanted = [(name, games, self.seed) for name, games in counts.items()]
        self._played = {key: self._played[key] if key in self._played else self._play(*key[:2]) for key in wanted}
        played = {name: games for (name, _, _), games in self._played.items()}

        rows: list[tuple[Any, ...]] = []
        for name, games in played.items():
            gain = intervals.mean((games["lead"] - played["steady"]["lead"]).dropna())
            rows.append((name, *intervals.win_rate(games["won"].sum(), len(games)), *gain[:3], self.seed, "fresh"))
        if "expert" not in played:
            found = expert_rates(self._start.game, **vars(self._start.options))
            rows += [("expert", *rate, None, None, None, seed, "recorded") for _, rate, seed in found[:1]]
        rates, gains = ["win_rate", "win_low", "win_high", "games"], ["gain", "gain_low", "gain_high"]
        table = pd.DataFrame(rows, columns=["bot", *rates, *gains, "seed", "source"])
        table = table.sort_values("win_rate", ascending=False, kind="stable", ignore_index=True)
        return Finding(table, _sentence(table), partial(_ladder_chart, table, len(self._start.deciders) > 1))

    def _play(self, name: str, games: int) -> pd.DataFrame:
        # Each seat has deals of its own, so that no two games are tied together.
        seeds: list[int | str] = [self.seed, *(f"{self.seed}/{seat}" for seat in self._start.deciders[1:])]
        bot = self._bots.get(name, name)
        with self.waiting_for(name if name in BOTS else "Your bot") as progress:
            return in_each_seat(self._start, bot, "steady", games, seeds, self._terms.draw, progress)


def _named(bots: list[Player]) -> dict[str, Player]:
    if len(bots) > MOST_BOTS:
        raise OptionError(with_accepted(f"A ladder cannot hold {len(bots)} bots.", f"up to {MOST_BOTS}"))
    named: dict[str, Player] = {name: name for name in BOTS if name != "expert"}
    for bot in map(entrant, bots):
        if not bot.is_ours:
            named[bot.with_unique_name([*named, "expert"]).name] = bot
    return named


def _is_yours(table: pd.DataFrame) -> "pd.Series[bool]":
    return ~table["bot"].isin(list(BOTS))


def _sentence(table: pd.DataFrame) -> str:
    yours = table[_is_yours(table)]
    row = (table[table["bot"] == "steady"] if yours.empty else yours).iloc[0]
    said = "{bot} wins {win_rate:.1%} ({win_low:.1%} to {win_high:.1%}) of {games:,} games."
    if not yours.empty:
        said += (
            " On the same deals its lead differs from steady's by {gain:+.1f} ({gain_low:+.1f} to {gain_high:+.1f})."
        )
    missing = "" if "expert" in table["bot"].to_numpy() else " No games of the expert are recorded for these options."
    return said.format(**row) + missing


def _ladder_chart(table: pd.DataFrame, against_steady: bool, width: int) -> Chart:
    yours, each = _is_yours(table), style.panel_width(width)
    rungs = table.assign(label=table["bot"], series=[list(COLOURS)[not mine] for mine in yours])
    panels = []
    for value, stem, axis, number in (
        ("win_rate", "win", "Games won", ".0%"),
        ("gain", "gain", "Lead, against steady's", "+.1f"),
    ):
        columns = {value: "value", f"{stem}_low": "low", f"{stem}_high": "high"}
        rows = rungs.rename(columns=columns).astype({"value": float, "low": float, "high": float})
        panels.append(plots.estimates(rows, axis, COLOURS, each, number, own_rows=True))
    if yours.any():
        best = table[yours].iloc[0]
        verdict = "beats" if best["gain_low"] > 0 else "trails" if best["gain_high"] < 0 else "cannot yet be told from"
        title = f"{best['bot'][:40]} {verdict} steady"
    elif table["win_low"].iloc[0] > table["win_high"].iloc[1]:
        title = f"{table['bot'].iloc[0].capitalize()} heads the ladder"
    else:
        title = "These games are too few to tell {} from {}".format(*table["bot"])
    subtitle = "Bars are 95% intervals: where two overlap, their order may be luck."
    subtitle += " The lead is compared game by game, on the same deals."
    subtitle += " Each bot plays against steady, in every seat by turns." * against_steady
    for row in table[table["bot"] == "expert"].to_dict("records"):
        subtitle += f" The expert's are {row['games']:,} {row['source']} games."
    words = " ".join(f"{row['bot']} won {row['win_rate']:.1%} of {row['games']:,}." for row in table.to_dict("records"))
    return style.finish(style.arranged(panels, width), title, subtitle, width, words)


class levels(Explorer):
    """Show how often each bot wins at each level of `forsale-solo` or `furnace-solo`. The expert's games are recorded.

    >>> import forsale_widgets as fw
    >>> fw.explore.levels("forsale-solo", games=200).table.bot.unique().tolist()
    ['steady', 'seasoned', 'expert']
    """

    def __init__(self, game: str = FURNACE, *, games: int = 5000, seed: int = 1) -> None:
        self._levels = LEVELS[one_of("game with levels called", game, LEVELS)]
        super().__init__(games, seed)
        self.start()

    def _row(self, level: Level, bot: str) -> dict[str, object]:
        if bot == "expert":
            row = level_rates(level)[-1]
            rate, seed = estimate_in(row, "win_rate"), row["seed"]
        else:
            played = simulate(level.game, bot, self.games, self.seed, progress=False, **level.options)
            rate, seed = intervals.win_rate(int((played["winner"] == "player").sum()), self.games), self.seed
        return {"level": level.key, "label": str(level), "bot": bot, **rate._asdict(), "seed": seed}

    def answer(self) -> Finding:
        table = pd.DataFrame(self._row(level, bot) for level in self._levels for bot in _LEVEL_BOTS)
        published = next(level for level in self._levels if level.is_published)
        said = "{bot} wins {value:.1%} ({low:.1%} to {high:.1%}) of {games:,} games"
        rates = "; ".join(said.format(**row) for _, row in table[table["level"] == published.key].iterrows())
        sentence = f"In the published game, {rates}. The expert's are recorded."
        return Finding(table, sentence, partial(_levels_chart, table))


def _levels_chart(table: pd.DataFrame, width: int) -> Chart:
    colours = {bot: plots.BOT_COLOURS[bot] for bot in _LEVEL_BOTS}
    chart = plots.estimates(table.assign(series=table["bot"]), "Games won", colours, width, ".0%", mark=0.5)
    for layer in chart.layer[1:]:  # the name over its terms
        layer.encoding.y = alt.Y("label:N", title=None, scale=style.in_order(table["label"].unique(), 0.3)).axis(
            labelExpr="split(replace(datum.value, ' (', '|('), '|')",
            labelLimit=170,
            labelOpacity=1,
            labelOffset=-6,
            grid=True,
        )
    words = " ".join("{label}, {bot}: {value:.0%}.".format(**row) for _, row in table.iterrows())
    subtitle = "Bars are 95% intervals. The line marks an even chance."
    return style.finish(chart, "How often each bot wins at each level", subtitle, width, words)
