"""How often each bot wins: a user's bots beside the kit's, and the kit's at each level."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import altair as alt
import pandas as pd

from forsale_furnace.analysis import intervals
from forsale_furnace.analysis.simulation import checked_workers, simulate
from forsale_furnace.analysis.tournaments.standings import Bots, Tournament, named
from forsale_furnace.bots import BOTS
from forsale_furnace.bots.entrants import Entrant
from forsale_furnace.rules.arguments import one_of
from forsale_furnace.rules.errors import OptionError, with_accepted
from forsale_furnace.rules.games import BASE, DUEL, FURNACE, SOLO, ByGame
from forsale_furnace.rules.language import tr, tr_in
from forsale_furnace.rules.levels import LEVELS, Level
from forsale_furnace.rules.wording import capital, listed, sentences
from forsale_furnace.storage.new_game import simulated_game
from forsale_furnace.studies.results import expert_rates, level_rates

from ..charts import plots, style
from ..charts.style import Chart
from ..common.panel import choice
from .explorer import SOURCES, Explorer, Finding, bot_name, estimate_in, games_from

SIZES = (50, 100, 200, 500, 1000, 2000, 5000)
COLOURS = {tr_in("bots", "Yours"): plots.GUEST_COLOUR, tr_in("bots", "The kit's"): "#8A8A8A"}
MOST_BOTS = 20
EXPERT_SHARES = ByGame("ladder", {SOLO: 4, DUEL: 4, BASE: 4, FURNACE: 20})  # a fresh sample has one deal in so many

_LEVEL_BOTS = ("steady", "seasoned", "expert")


class ladder(Explorer):
    """Show a tournament of your `bots` and the kit's in `game`, in which each meets `steady` alone.

    Give the bots one by one, or as `ff.tournament` takes them. The `expert`'s games are `recorded` or `fresh`.

    >>> import forsale_widgets as fw
    >>> fw.explore.ladder(lambda view: view.legal_moves()[0], games=50).table.bot[0]
    'expert'
    """

    def __init__(
        self,
        *bots: Bots,
        game: str = SOLO,
        expert: str = "recorded",
        games: int = 200,
        seed: int = 1,
        seconds: float = 10,
        **options: Any,
    ) -> None:
        self._start, self._seconds = simulated_game(game, options), seconds
        self._expert_share = EXPERT_SHARES[self._start.game]
        self._bots = _beside_the_kits(bots)
        expert = one_of(tr("source of the expert's games called"), expert, [key for _, key in SOURCES])
        super().__init__(games, seed, SIZES)
        self._played: dict[tuple[bool, int, int], pd.DataFrame] = {}
        self.start(expert=choice(tr("Expert"), SOURCES, expert))

    def answer(self) -> Finding:
        wanted = [(False, self.games, self.seed)]
        if is_fresh := self.value("expert") == "fresh":
            wanted.append((True, max(2, self.games // self._expert_share), self.seed))
        self._played = {key: self._played[key] if key in self._played else self._play(*key) for key in wanted}
        rows: list[Any] = [row for table in self._played.values() for row in table.to_dict("records")]
        for _, rate, seed in [] if is_fresh else expert_rates(self._start.game, **vars(self._start.options))[:1]:
            cells = dict(zip(["win_rate", "win_low", "win_high", "games"], rate, strict=True))
            rows.append({"bot": "expert", **cells, "faults": 0, "seed": seed, "source": "recorded"})
        table = pd.DataFrame(rows).sort_values("win_rate", ascending=False, kind="stable", ignore_index=True)
        return Finding(table, _sentence(table), partial(_ladder_chart, table, len(self._start.deciders) > 1))

    def _play(self, is_expert: bool, deals: int, seed: int) -> pd.DataFrame:
        """Return the standings of the expert, or of all others, with what each one's lead gains on `steady`'s."""
        bots = named(["steady", "expert"]) if is_expert else self._bots
        with self.waiting_for(tr("The expert") if is_expert else tr("Each bot")) as progress:
            workers = checked_workers(None, progress)
            played = Tournament(self._start, bots, deals, seed, self._seconds, workers, round_robin=False)
        table = played.standings().drop(columns=["best_place", "worst_place"])
        gains = []
        for name in table["bot"]:
            # A game lost by a fault has no lead, so neither has the mean: the other games are no fair sample.
            gains.append(intervals.mean((played.games_of(name)[1] - played.games_of("steady")[1]).mean(axis=1))[:3])
        table[["gain", "gain_low", "gain_high"]] = gains
        table = table.assign(seed=seed, source="fresh")
        return table[table["bot"] == "expert"] if is_expert else table


def _beside_the_kits(given: Sequence[Bots]) -> dict[str, Entrant | Path]:
    """Return the kit's fast bots and then the user's. One of the kit's enters again only under another name."""
    bots, count = named([name for name in BOTS if name != "expert"]), 0
    for each in given:
        found, is_named = named(each, taken=[*bots, "expert"]), isinstance(each, Mapping)
        bots |= {name: bot for name, bot in found.items() if is_named or isinstance(bot, Path) or not bot.is_ours}
        count += len(found)
    if count > MOST_BOTS:
        problem = tr("A ladder cannot hold {count} bots.", count=count)
        raise OptionError(with_accepted(problem, tr("up to {most}", most=MOST_BOTS)))
    return bots


def _is_yours(table: pd.DataFrame) -> "pd.Series[bool]":
    return ~table["bot"].isin(list(BOTS))


def _sentence(table: pd.DataFrame) -> str:
    yours = table[_is_yours(table)]
    row = (table[table["bot"] == "steady"] if yours.empty else yours).iloc[0]
    said = [tr("{bot} wins {win_rate:.1%} ({win_low:.1%} to {win_high:.1%}) of {games:,} games.", **_shown(row))]
    if not yours.empty and not row["faults"]:
        gain = intervals.Estimate(*row[["gain", "gain_low", "gain_high", "games"]])
        said.append(tr("On the same deals its lead differs from steady's by {gain:+.1f}.", gain=gain))
    if "expert" not in table["bot"].to_numpy():
        said.append(tr("No games of the expert are recorded for these options."))
    fault = tr("{bot} lost {faults:,} of its games by faults. The first: {first_fault}")
    return sentences(*said, *(fault.format(**row) for _, row in yours[yours["faults"] > 0].iterrows()))


def _shown(row: Any) -> dict[str, Any]:
    return {**row, "bot": bot_name(row["bot"])}


def _title(table: pd.DataFrame) -> str:
    if (yours := table[_is_yours(table)]).empty:
        first, second = map(bot_name, table["bot"].iloc[:2])
        if table["win_low"].iloc[0] > table["win_high"].iloc[1]:
            return tr("{bot} heads the ladder", bot=capital(first))
        return tr("These games are too few to tell {first} from {second}", first=first, second=second)
    best, bot = yours.iloc[0], yours["bot"].iloc[0][:40]
    if best["faults"]:
        return tr("{bot} loses games by faults", bot=bot)
    if best["gain_high"] < 0:
        return tr("{bot} trails steady", bot=bot)
    return (tr("{bot} beats steady") if best["gain_low"] > 0 else tr("{bot} cannot yet be told from steady")).format(
        bot=bot
    )


def _ladder_chart(table: pd.DataFrame, against_steady: bool, width: int) -> Chart:
    yours, each = _is_yours(table), style.panel_width(width)
    rungs = table.assign(label=table["bot"].map(bot_name), series=[list(COLOURS)[not mine] for mine in yours])
    panels = []
    for value, stem, axis, number in (
        ("win_rate", "win", tr("Games won"), ".0%"),
        ("gain", "gain", tr("Lead, against steady's"), "+.1f"),
    ):
        columns = {value: "value", f"{stem}_low": "low", f"{stem}_high": "high"}
        rows = rungs.rename(columns=columns).astype({"value": float, "low": float, "high": float})
        panels.append(plots.estimates(rows, axis, COLOURS, each, number, own_rows=True))
    experts = table[table["bot"] == "expert"].to_dict("records")
    subtitle = sentences(
        tr("Bars are 95% intervals: where two overlap, their order may be luck."),
        tr("The lead is compared game by game, on the same deals."),
        tr("Each bot plays against steady, in every seat.") * against_steady,
        *(tr("The expert's are {games}.", games=games_from(row["source"], row["games"])) for row in experts),
    )
    won = (tr("{bot} won {win_rate:.1%} of {games:,}.", **_shown(row)) for _, row in table.iterrows())
    return style.finish(style.arranged(panels, width), _title(table), subtitle, width, sentences(*won))


class levels(Explorer):
    """Show how often each bot wins at each level of `forsale-solo` or `furnace-solo`. The expert's games are recorded.

    >>> import forsale_widgets as fw
    >>> fw.explore.levels("forsale-solo", games=200).table.bot.unique().tolist()
    ['steady', 'seasoned', 'expert']
    """

    def __init__(self, game: str = FURNACE, *, games: int = 5000, seed: int = 1) -> None:
        self._levels = LEVELS[one_of(tr("game with levels called"), game, LEVELS)]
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
        said = tr("{value:.1%} ({low:.1%} to {high:.1%}) of {games:,} games for {bot}")
        rates = listed(said.format(**_shown(row)) for _, row in table[table["level"] == published.key].iterrows())
        sentence = tr("In the published game, the win rates are {rates}. The expert's is recorded.", rates=rates)
        return Finding(table, sentence, partial(_levels_chart, table))


def _levels_chart(table: pd.DataFrame, width: int) -> Chart:
    colours = {bot_name(bot): plots.BOT_COLOURS[bot] for bot in _LEVEL_BOTS}
    table = table.assign(series=table["bot"].map(bot_name))
    chart = plots.estimates(table, tr("Games won"), colours, width, ".0%", mark=0.5)
    for layer in chart.layer[1:]:  # the name over its terms
        layer.encoding.y = alt.Y("label:N", title=None, scale=style.in_order(table["label"].unique(), 0.3)).axis(
            labelExpr="split(replace(datum.value, / ?([(\uff08])/, '|$1'), '|')",
            labelLimit=200,
            labelOpacity=1,
            labelOffset=-6,
            grid=True,
        )
    words = sentences(*(tr("{label}, {series}: {value:.0%}.", **row) for _, row in table.iterrows()))
    subtitle = tr("Bars are 95% intervals. The line marks an even chance.")
    return style.finish(chart, tr("How often each bot wins at each level"), subtitle, width, words)
