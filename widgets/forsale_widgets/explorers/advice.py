"""Advice for the table, put to the test: rules of thumb, and bidding against the automa's firm."""

from functools import partial
from html import escape
from string import ascii_uppercase
from typing import Any

import altair as alt
import ipywidgets as widgets
import pandas as pd

from forsale_furnace import new_game
from forsale_furnace.analysis import intervals
from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.bots.seasoned.card import RuleOfThumb
from forsale_furnace.rules.arguments import key_of, one_of
from forsale_furnace.rules.furnace.pieces import FurnaceOptions
from forsale_furnace.rules.games import SOLO
from forsale_furnace.rules.language import tr, tr_n
from forsale_furnace.rules.wording import listed, sentences
from forsale_furnace.storage.new_game import simulated_game
from forsale_furnace.studies import trials
from forsale_furnace.studies.furnace import income
from forsale_furnace.studies.furnace.starving import OPTIONS, with_expert_production, with_steady_production
from forsale_furnace.studies.results import RULES_OF_THUMB, expert_rates, read_results
from forsale_furnace.studies.tips import TipSet

from ..charts import plots, style
from ..charts.look import full_stop
from ..charts.plots import BOT_COLOURS
from ..charts.style import Chart
from .bot_explorer import furnace_options
from .explorer import SIZES, SLOW_SIZES, Finding, RecordedExplorer, bot_name, games_from
from .layers import MONEY_COLOURS, MONEY_OF, curves, estimate_tips, in_words, series

EXPERT = tr("The expert")
_RIVALS = {  # by their names in a table: what a sentence calls them, and their colours
    "dummy": (tr("the dummy"), SEAT_COLOURS["player"]),
    "automa": (tr("the automa"), SEAT_COLOURS["player"]),
    "steady": (bot_name("steady"), BOT_COLOURS["steady"]),
    "expert": (tr("the expert"), BOT_COLOURS["expert"]),
    "a reader": (tr("a reader"), SEAT_COLOURS["p2"]),
}

_ADDED = (
    tr("Each rule is added to those above it."),
    tr("Each rule is added to those above it, and each lettered idea to all the rules."),
)

QUICK_SHARE = 100  # games with steady's production for each one with the expert's
_STARVING_SIZES = (10, 20, 50, 100, 200, 500)
PRODUCERS = {"steady": tr("Producing as steady does"), "expert": tr("Producing as the expert does")}
_PRODUCTIONS = {"steady": tr("steady's production"), "expert": tr("the expert's production")}
_SAME_GAMES = {
    "none": tr("The same deals and dice at every point, without capitalists."),
    "player": tr("The same deals and dice at every point, with a capitalist for you alone."),
    "both": tr("The same deals and dice at every point, with a capitalist for each seat."),
}


class rules_of_thumb(RecordedExplorer):
    """Show what each rule of thumb gains, in `forsale-solo`, `forsale-duel`, `duel-mixing` or `furnace-solo`.

    >>> import forsale_widgets as fw
    >>> fw.explore.rules_of_thumb("forsale-duel").table.tip.unique().tolist()
    ['start', 'gap', 'premium', 'even', 'jump', 'blind']
    """

    def __init__(self, game: str = SOLO, *, games: int | None = None, seed: int = 1, **options: Any) -> None:
        game = one_of(tr("game"), game, trials.STUDIES)
        self._advice = trials.STUDIES[game]
        usual, sizes = (10_000, SIZES) if self._advice.on_kernel else (100, SLOW_SIZES)
        self._options = vars(simulated_game(self._advice.game, options).options)
        is_recorded = self._options == vars(new_game(self._advice.game).options)
        rows = read_results(RULES_OF_THUMB, game) if is_recorded else []
        super().__init__(rows, usual if games is None else games, seed, sizes)
        self.start(**self.source(tr("Tested in")))
        self.arrange(widgets.HTML(_as_html(self._advice)), *self.children[1:])

    def answer(self) -> Finding:
        table = self.results(partial(trials.trial, self._advice, **self._options))
        return Finding(table, _sentence(table), partial(_tips_chart, table, self._advice, self._options))

    def still(self) -> str:
        return _as_html(self._advice) + super().still()


def _marks(advice: TipSet) -> dict[str, str]:
    """Return a number for each rule and a letter for each trap, by their keys."""
    rules = {tip.key: str(number) for number, tip in enumerate(advice.rules + advice.principles, 1)}
    return rules | {tip.key: letter for letter, tip in zip(ascii_uppercase, advice.traps, strict=False)}


def _as_html(advice: TipSet) -> str:
    def items(tips: tuple[RuleOfThumb, ...]) -> str:
        item = tr("<b>{title}.</b> {words}")
        return "".join(f"<li>{item.format(title=escape(tip.title), words=escape(tip.words))}</li>" for tip in tips)

    traps = f'<p>{tr("Tempting, but worse:")}</p><ol type="A">{items(advice.traps)}</ol>' if advice.traps else ""
    start = f"<p>{escape(advice.start.words)}</p>".format(title=f"<b>{escape(advice.start.title.lower())}</b>")
    return f'<div style="font-size: 14px">{start}<ol>{items(advice.rules + advice.principles)}</ol>{traps}</div>'


def _sentence(table: pd.DataFrame) -> str:
    said = []
    for rival, rows in table[table["kind"].isin(["start", "rule"])].groupby("rival", sort=False):
        rates = rows[["win_rate", "win_rate_low", "win_rate_high", "games"]].to_numpy()
        first, last = intervals.Estimate(*rates[0]), intervals.Estimate(*rates[-1])
        words = tr("Against {rival}, wins go from {first:.1%} to {last:.1%}.")
        words = words if len(rows) > 1 else tr("The whole card wins {first:.1%}.")
        said.append(words.format(rival=_RIVALS[str(rival)][0], first=first, last=last))
    same = tr("Each player had the same {games}, seed {seed}.", games=_sample(table), seed=table["seed"].iloc[0])
    return sentences(*said, same)


def _sample(table: pd.DataFrame) -> str:
    return games_from(table["source"].iloc[0], table["games"].iloc[0])


def _tips_chart(table: pd.DataFrame, advice: TipSet, options: dict[str, Any], width: int) -> Chart:
    marks, titles = _marks(advice), {step.tip.key: step.tip.title for step in advice.steps()}
    colours = {tr("Against {rival}", rival=_RIVALS[rival][0]): _RIVALS[rival][1] for rival in advice.rivals}
    label = tr("Without {mark}. {title}") if advice.principles else "{mark}. {title}"
    rows = table.assign(
        title=[
            label.format(mark=marks[tip], title=titles[tip]) if tip in marks else titles[tip] for tip in table["tip"]
        ],
        series=[tr("Against {rival}", rival=_RIVALS[rival][0]) for rival in table["rival"]],
    )
    gains = ["lead_gain", "lead_gain_low", "lead_gain_high"]
    rows.loc[rows["kind"] == "start", gains] = float("nan")
    how = tr("Each principle in turn is dropped from the card.") if advice.principles else _ADDED[bool(advice.traps)]
    subtitle = sentences(how, tr("Bars are 95% intervals, from {games} a row.", games=_sample(table)))
    if not advice.known and (found := expert_rates(advice.game, **options)):
        value, low, high, games = found[0].rate
        expert = {"title": EXPERT, "series": next(iter(colours)), "games": games}
        expert |= {"win_rate": value, "win_rate_low": low, "win_rate_high": high}
        rows = pd.concat([rows, pd.DataFrame([expert])], ignore_index=True)
        subtitle = sentences(subtitle, tr("The expert's are {games}.", games=games_from("recorded", games)))

    def panel(value: str, axis: str, number: str) -> Chart:
        columns = {value: "value", f"{value}_low": "low", f"{value}_high": "high", "title": "label"}
        return plots.estimates(rows.rename(columns=columns).dropna(subset="value"), axis, colours, width, number)

    panels = [panel("win_rate", tr("Games won"), ".0%"), panel("lead_gain", tr("Change in the final lead"), "+.1f")]
    words = sentences(*(tr("{title}, {series}: {win_rate:.1%} won.", **row) for _, row in rows.iterrows()))
    return style.finish(alt.vconcat(*panels), _title(rows, advice), subtitle, width, words)


def _title(rows: pd.DataFrame, advice: TipSet) -> str:
    """Return a title that names the rules that add the most wins against the first rival, or cost most if dropped."""
    rival, titles = next(iter(advice.rivals)), {tip.key: tip.title for tip in advice.rules + advice.principles}
    rules = rows[rows["tip"].isin(titles) & (rows["rival"] == rival)]
    if advice.principles:
        rules = rules.assign(
            win_gain=-rules.win_gain, win_gain_low=-rules.win_gain_high, win_gain_high=-rules.win_gain_low
        )
    rules = rules.sort_values("win_gain", ascending=False)
    if not rules["win_gain_low"].iloc[0] > 0:
        return tr("These games show no clear gain in wins")
    # Those that cannot be told from the first share the title.
    tied = rules["tip"][rules["win_gain_high"] >= rules["win_gain_low"].iloc[0]]
    names = {"rules": listed(tr("“{words}”", words=titles[tip]) for tip in tied), "rival": _RIVALS[rival][0]}
    if len(rules) == 1:
        return tr("{rules} pays against {rival}", **names)
    return tr_n(
        "{rules} adds the most wins against {rival}", "{rules} add the most wins against {rival}", len(tied), **names
    )


class starving(RecordedExplorer):
    """Show what each seat earns as your bids turn from helping your own firm to starving the automa's.

    `games` are played with the expert's production, which is slow, and a hundred times as many with steady's.
    There are no capitalists unless the options say so.

    >>> import forsale_widgets as fw
    >>> fw.explore.starving(games=2).table.weight.unique().tolist()
    [0.0, 0.25, 0.5, 0.75, 1.0]
    """

    def __init__(self, *, games: int = 50, seed: int = 1, **options: Any) -> None:
        self.options = furnace_options(OPTIONS.named() | {key_of(name): value for name, value in options.items()})
        rows = read_results(RULES_OF_THUMB, "starving") if self.options == OPTIONS else []
        super().__init__(rows, games, seed, _STARVING_SIZES)
        self.start(**self.source(tr("The expert's production")))

    def answer(self) -> Finding:
        quick = with_steady_production(QUICK_SHARE * self.games, self.seed, self.options).assign(source="fresh")
        careful = self.results(partial(with_expert_production, options=self.options))
        table = pd.concat([quick.assign(production="steady"), careful.assign(production="expert")], ignore_index=True)
        said = tr(
            "With {production}, giving the automa's firm equal weight changes your money by {player_change:+.1f} "
            "({player_change_low:+.1f} to {player_change_high:+.1f}) and the automa's by {automa_change:+.1f} "
            "({automa_change_low:+.1f} to {automa_change_high:+.1f}), in {sample}."
        )
        halves = table[table["weight"] == 0.5].to_dict("records")
        words = (
            row | {"production": _PRODUCTIONS[row["production"]], "sample": games_from(row["source"], row["games"])}
            for row in halves
        )
        return Finding(table, sentences(*map(said.format_map, words)), partial(_starving_chart, table, self.options))


def _starving_chart(table: pd.DataFrame, options: FurnaceOptions, width: int) -> Chart:
    firms = [tr("Your firm"), tr("Both"), tr("The automa’s")]
    ticks = {"values": [0, 0.5, 1], "labelExpr": f"{firms}[2 * datum.value]"}
    x = alt.X("x:Q", title=tr("Whose needs you bid for"), scale={"domain": [-0.12, 1.15], "nice": False}, axis=ticks)
    most = max(100, table["automa_high"].max(), table["player_high"].max())
    y: Any = alt.Y("value:Q", title=tr("Final money"), scale={"domain": [0, most]})
    subtitle = sentences(_SAME_GAMES[options.capitalists], tr("Bands are 95% intervals."))
    panels, words = [], []
    for production, title in PRODUCERS.items():
        rows = table[table["production"] == production]
        lines = pd.concat(series(rows, name, "weight", seat) for seat, name in MONEY_OF.items())
        layers = curves(lines, x, y, MONEY_COLOURS, ".1f", ("square", "circle"))
        if production == "expert" and (stored := income.stored_expert(options)):
            expert = pd.DataFrame(
                income.estimate_row(intervals.mean(money), series=MONEY_OF[seat])
                for seat, money in zip(income.SEATS, stored.running[..., -1].T, strict=True)
            )
            dashed = tr("Dashed lines: the expert bids too ({games:,} recorded games).", games=len(stored.running))
            subtitle = sentences(subtitle, dashed)
            tooltip = style.tips(series=tr("When the expert bids")) + estimate_tips(tr("Mean"), ".1f")
            dashes = alt.Chart(expert).mark_rule(strokeDash=[5, 4], strokeWidth=2)
            layers.append(dashes.encode(y=alt.Y("value:Q"), color=alt.Color("series:N"), tooltip=tooltip))
        panels.append(style.sized(style.layered(*layers), style.panel_width(width), 240, title))
        words += [full_stop(title), in_words(lines, ".0f")]
    halves, title = table[table["weight"] == 0.5], tr("What your bids do to each seat's money")
    if (halves["automa_change"] < -halves["player_change"].abs()).all():
        title = tr("Minding the automa's needs costs it more than it changes your money")
    return style.finish(style.arranged(panels, width), title, subtitle, width, sentences(*words))
