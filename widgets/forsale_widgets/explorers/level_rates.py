"""How often each bot wins at each level."""

import altair as alt
import pandas as pd

from forsale_furnace.analysis import intervals
from forsale_furnace.analysis.simulation import simulate
from forsale_furnace.rules.arguments import one_of
from forsale_furnace.rules.games import FURNACE
from forsale_furnace.rules.levels import LEVELS, Level
from forsale_furnace.studies.results import level_rates

from ..charts import plots, style
from ..charts.style import Chart
from .explorer import Explorer, Finding

_BOTS = ("steady", "seasoned", "expert")


class levels(Explorer):
    """The levels of `forsale-solo` or `furnace-solo`. The expert's games are recorded, and the others' are fresh."""

    name = "levels"

    def __init__(self, game: str = FURNACE, *, games: int = 5000, seed: int = 1) -> None:
        self._levels = LEVELS[one_of("game with levels called", game, LEVELS)]
        super().__init__(games, seed)
        self.start()

    def _row(self, level: Level, bot: str) -> dict[str, object]:
        if bot == "expert":
            row = level_rates(level)[-1]
            rate, seed = intervals.Estimate(row["win_rate"], row["low"], row["high"], row["games"]), row["seed"]
        else:
            played = simulate(level.game, bot, self.games, self.seed, progress=False, **level.options)
            rate, seed = intervals.win_rate(int((played["winner"] == "player").sum()), self.games), self.seed
        return {"level": level.key, "label": str(level), "bot": bot, **rate._asdict(), "seed": seed}

    def answer(self) -> Finding:
        table = pd.DataFrame(self._row(level, bot) for level in self._levels for bot in _BOTS)
        published = next(level for level in self._levels if level.is_published)
        said = "{bot} wins {value:.1%} ({low:.1%} to {high:.1%}) of {games:,} games"
        rates = "; ".join(said.format(**row) for _, row in table[table["level"] == published.key].iterrows())
        sentence = f"In the published game, {rates}. The expert's are recorded."
        return Finding(table, sentence, _chart(table, width=self.width))


@style.drawn
def _chart(table: pd.DataFrame, *, width: int = style.WIDTH) -> Chart:
    colours = {bot: plots.BOT_COLOURS[bot] for bot in _BOTS}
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
