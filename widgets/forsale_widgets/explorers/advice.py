"""Rules of thumb for the table, each tested against the same player without it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from string import ascii_uppercase
from typing import Any

import altair as alt
import ipywidgets as widgets
import pandas as pd

from forsale_furnace import new_game
from forsale_furnace.analysis.progress import Progress
from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.rules.arguments import one_of
from forsale_furnace.rules.games import SOLO
from forsale_furnace.rules.wording import listed
from forsale_furnace.storage.new_game import simulated_game
from forsale_furnace.studies import trials
from forsale_furnace.studies.results import THUMB, read_results
from forsale_furnace.studies.tips import TipSet

from ..charts import plots, style
from ..charts.plots import BOT_COLOURS
from ..charts.style import Chart
from ..common.panel import choice
from .explorer import SIZES, SLOW_SIZES, Finding, SlowExplorer, recorded

EXPERT = "The expert"
_RIVALS = {  # by their names in a table: what a sentence calls them, and their colours
    "dummy": ("the dummy", SEAT_COLOURS["player"]),
    "automa": ("the automa", SEAT_COLOURS["player"]),
    "steady": ("steady", BOT_COLOURS["steady"]),
    "expert": ("the expert", BOT_COLOURS["expert"]),
    "a reader": ("a reader", SEAT_COLOURS["p2"]),
}


class Recording(SlowExplorer):
    """Shows a table of the results file until the user asks for fresh games."""

    def __init__(self, rows: list[dict[str, Any]], games: int, seed: int, sizes: Sequence[int]) -> None:
        """There are no `rows` for other options than those recorded."""
        super().__init__(games, seed, sizes)
        self._recorded = pd.DataFrame(rows) if rows else None
        self._fresh: dict[tuple[int, int], pd.DataFrame] = {}

    def source(self, label: str) -> dict[str, widgets.ValueWidget]:
        """The control for `start`, if there is a choice. Other games or another seed can only mean fresh ones."""
        if self._recorded is None:
            return {}
        self._games.description = "Fresh games"
        source = choice(label, [("Recorded games", "recorded"), ("A fresh sample", "fresh")], "recorded")
        for control in self._games, self._seed:
            control.observe(lambda _: setattr(source, "value", "fresh"), "value")
        return {"source": source}

    def results(self, play: Callable[[int, int, Progress], pd.DataFrame]) -> pd.DataFrame:
        if self._recorded is not None and self.value("source") == "recorded":
            return self._recorded.assign(source="recorded")
        if (key := (self.games, self.seed)) not in self._fresh:
            with self.waiting_for("The kit") as progress:
                self._fresh = {key: play(*key, progress).assign(source="fresh")}
        return self._fresh[key]


class rules_of_thumb(Recording):
    """Rules of thumb for `forsale-solo`, `forsale-duel`, `duel-mixing` or `furnace-solo`, and what each one gains."""

    name = "rules-of-thumb"

    def __init__(self, game: str = SOLO, *, games: int | None = None, seed: int = 1, **options: Any) -> None:
        game = one_of("game", game, trials.STUDIES)
        self._advice = trials.STUDIES[game]
        usual, sizes = (10_000, SIZES) if self._advice.on_kernel else (100, SLOW_SIZES)
        self._options = vars(simulated_game(self._advice.game, options).options)
        is_recorded = self._options == vars(new_game(self._advice.game).options)
        super().__init__(
            read_results(THUMB, game) if is_recorded else [], usual if games is None else games, seed, sizes
        )
        self.start(**self.source("Tested in"))
        self.arrange(widgets.HTML(_listed(self._advice)), *self.children[1:])

    def answer(self) -> Finding:
        advice = self._advice
        table = self.results(partial(trials.trial, advice, **self._options))
        return Finding(table, _sentence(table), _chart(table, advice, self._options, width=self.width))

    def still(self) -> str:
        return _listed(self._advice) + super().still()


def _marks(advice: TipSet) -> dict[str, str]:
    """Rules are numbered, and traps lettered."""
    rules = {tip.key: str(number) for number, tip in enumerate(advice.rules, 1)}
    return rules | {tip.key: letter for letter, tip in zip(ascii_uppercase, advice.traps, strict=False)}


def _listed(advice: TipSet) -> str:
    def items(kind: str) -> str:
        tips = (step.tip for step in advice.steps() if step.kind == kind)
        return "".join(f"<li><b>{escape(tip.title)}.</b> {escape(tip.words)}</li>" for tip in tips)

    traps = f'<p>Tempting, but worse:</p><ol type="A">{items("trap")}</ol>' if advice.traps else ""
    start = f"<p>We start from <b>{escape(advice.start.title.lower())}</b>, {escape(advice.start.words)}</p>"
    return f'<div style="font-size: 14px">{start}<ol>{items("rule")}</ol>{traps}</div>'


def _sentence(table: pd.DataFrame) -> str:
    rate, said = "{win_rate:.1%} ({win_rate_low:.1%} to {win_rate_high:.1%})", []
    for rival, rows in table[table["kind"] != "trap"].groupby("rival", sort=False):
        first, last = (rate.format(**rows.iloc[at]) for at in (0, -1))
        said.append(f"Against {_RIVALS[str(rival)][0]}, wins go from {first} to {last}.")
    return " ".join(said) + " Each player had the same {games:,} {source} games, seed {seed}.".format(**table.iloc[0])


@style.drawn
def _chart(table: pd.DataFrame, advice: TipSet, options: dict[str, Any], *, width: int = style.WIDTH) -> Chart:
    marks, titles = _marks(advice), {step.tip.key: step.tip.title for step in advice.steps()}
    colours = {f"Against {_RIVALS[rival][0]}": _RIVALS[rival][1] for rival in advice.rivals}
    rows = table.assign(
        title=[f"{marks[tip]}. {titles[tip]}" if tip in marks else titles[tip] for tip in table["tip"]],
        series=[f"Against {_RIVALS[rival][0]}" for rival in table["rival"]],
    )
    gains = ["lead_gain", "lead_gain_low", "lead_gain_high"]
    rows.loc[rows["kind"] == "start", gains] = float("nan")
    subtitle = "Each rule is added to those above it"
    subtitle += ", and each lettered idea to all the rules." if advice.traps else "."
    subtitle += " Bars are 95% intervals, from {games:,} {source} games a row.".format(**table.iloc[0])
    if not advice.known and (found := recorded(advice.game, **options)):
        value, low, high, games = found[0].rate
        expert = {"title": EXPERT, "series": next(iter(colours)), "games": games}
        expert |= {"win_rate": value, "win_rate_low": low, "win_rate_high": high}
        rows = pd.concat([rows, pd.DataFrame([expert])], ignore_index=True)
        subtitle += f" The expert's are {games:,} recorded games."

    def panel(value: str, axis: str, number: str) -> Chart:
        columns = {value: "value", f"{value}_low": "low", f"{value}_high": "high", "title": "label"}
        return plots.estimates(rows.rename(columns=columns).dropna(subset="value"), axis, colours, width, number)

    panels = [
        panel("win_rate", "Games won", ".0%"),
        panel("lead_gain", "Change in the final lead", "+.1f"),
    ]
    words = " ".join("{title}, {series}: {win_rate:.1%} won.".format(**row) for _, row in rows.iterrows())
    return style.finish(alt.vconcat(*panels), _title(rows, advice), subtitle, width, words)


def _title(rows: pd.DataFrame, advice: TipSet) -> str:
    """By the wins, which the chart shows first, and against the first rival."""
    rival, titles = next(iter(advice.rivals)), {tip.key: tip.title for tip in advice.rules}
    rules = rows[(rows["kind"] == "rule") & (rows["rival"] == rival)].sort_values("win_gain", ascending=False)
    if not rules["win_gain_low"].iloc[0] > 0:
        return "These games show no clear gain in wins"
    # Those that cannot be told from the first share the title.
    first = [f"“{titles[tip]}”" for tip in rules["tip"][rules["win_gain_high"] >= rules["win_gain_low"].iloc[0]]]
    title = (
        "{rules} add the most wins against {rival}" if len(first) > 1 else "{rules} adds the most wins against {rival}"
    )
    return (title if len(rules) > 1 else "{rules} pays against {rival}").format(
        rules=listed(first), rival=_RIVALS[rival][0]
    )
