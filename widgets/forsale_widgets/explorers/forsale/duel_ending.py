"""An explorer of the duel's last two sales, which shows why choosing a card at random can be best."""

from html import escape

import altair as alt
import ipywidgets as widgets
import numpy as np
import pandas as pd

from forsale_furnace.art import scene_of
from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.art.still import still
from forsale_furnace.rules.arguments import whole
from forsale_furnace.rules.language import tr, tr_in
from forsale_furnace.studies.forsale.duel_ending import Ending, needing_a_mix

from ...charts import pictures, style
from ...charts.live import ChartView
from ...charts.style import Chart, tips
from ...common.panel import MOST_SEED, Panel, row
from ...lessons.layout import NAMES
from ...lessons.sheet import grid
from ...table.choices import Choices
from ...table.widget import Table


class duel_mix(Panel):
    """Show your exact chances in the last two sales of a duel, against a rival who knows how often you play each card.

    `seed` chooses the ending, and `state` is the position on show.

    >>> import forsale_widgets as fw
    >>> fw.explore.duel_mix(seed=1).state.cheques
    (9, 12)
    """

    def __init__(self, *, seed: int = 1) -> None:
        self._seed = whole("seed", seed, 0, MOST_SEED)
        super().__init__()
        self.add_class("ff-explorer")
        self.often = self.watch(widgets.IntSlider(100, 0, 100, description=tr("Play your higher card (%)")), self._draw)
        self.often.layout.width = "340px"
        self.board, self.picture = Table(lambda _: None), ChartView()
        self._sentence = widgets.HTML().add_class("ff-answer")
        best = self.button(
            tr("Best mix"), lambda: setattr(self.often, "value", round(100 * self.ending.best_mix)), "star"
        )
        another = self.button(tr("Another ending"), self.another, "random")
        self._matrix = widgets.HTML()
        self.arrange(self.board, row(self._matrix, self.often, best, another), self.picture, self._sentence)
        self._deal()

    def another(self) -> None:
        self._seed += 1
        self._deal()

    def _deal(self) -> None:
        self.ending = needing_a_mix(self._seed)
        self.state, self._matrix.value = self.ending.state, _matrix(self.ending)
        note = tr("Whichever card you keep goes into the last sale. Your rival knows your habits, but not your dice.")
        self.board.show(scene_of(self.ending.state, NAMES), Choices(tr("Two sales are left."), note))
        self._draw()

    def _draw(self) -> None:
        ending, often = self.ending, self.often.value / 100
        mine, theirs = (held.hand for held in ending.state.holdings)
        chances = ending.against(often)
        self.sentence = tr(
            "If you play your {card} here {often:.0%} of the time, your rival answers with their {reply} and you "
            "win {wins:.0%} of such games. Play it {mix:.0%} of the time and you win {most:.0%}, whatever they do.",
            card=mine[1],
            often=often,
            reply=theirs[int(chances.argmin())],
            wins=chances.min(),
            mix=ending.best_mix,
            most=ending.against(ending.best_mix).min(),
        )
        self.chart = _chart(ending, often, width=self.picture.width)
        self.picture.show(self.chart)
        self._sentence.value = f'<p role="status">{escape(self.sentence)}</p>'

    def summary(self) -> str:
        return self.sentence

    def still(self) -> str:
        chart = pictures.still(pictures.spec_of(style.at_width(self.chart, style.WIDTH)))
        return f"<p>{still(self.board.scene).img()}</p>{self._matrix.value}{chart}<p>{escape(self.sentence)}</p>"


def _matrix(ending: Ending) -> str:
    mine, theirs = (held.hand for held in ending.state.holdings)
    heads = [tr("Your chance to win"), *(tr("They play {card}", card=card) for card in theirs)]
    rows = (
        [tr("You play {card}", card=card), *map("{:.0%}".format, row)]
        for card, row in zip(mine, ending.chances, strict=True)
    )
    return f'<div class="ff-card-figures">{grid(heads, *rows)}</div>'


@style.redrawable
def _chart(ending: Ending, often: float, *, width: int = style.WIDTH) -> Chart:
    mine, theirs = (held.hand for held in ending.state.holdings)
    names = [*(tr("If they play {card}", card=card) for card in theirs), tr("If they know your habit")]
    stops = [0.0, ending.best_mix, 1.0]
    chances = np.array([[*ending.against(stop), ending.against(stop).min()] for stop in stops])
    lines = pd.DataFrame(chances, pd.Index(stops, name="often"), names).reset_index().melt("often", var_name="series")
    now = pd.DataFrame({"often": [often], "value": [ending.against(often).min()], "series": names[2]})
    percent = {"scale": {"domain": [0, 1]}, "axis": {"format": "%"}}
    x = alt.X("often:Q", title=tr("How often you play {high} and keep {low}", high=mine[1], low=mine[0]), **percent)  # type: ignore[arg-type]
    y = alt.Y("value:Q", title=tr("Your chance to win"), **percent)  # type: ignore[arg-type]
    colours = {"domain": names, "range": [SEAT_COLOURS["dummy"], SEAT_COLOURS["p2"], SEAT_COLOURS["p1"]]}
    colour = alt.Color("series:N", scale=colours, legend={"columns": 3 if width >= style.SIDE_BY_SIDE else 1})
    tooltip = tips(
        series=tr_in("of a chart", "Line"), often=tr("Higher card played") + "|.0%", value=tr("Your chance") + "|.0%"
    )
    replies, lowest = (alt.Chart(lines[(lines["series"] == names[2]) == known]) for known in (False, True))
    chart = style.layered(
        replies.mark_line(strokeDash=[5, 4]).encode(x=x, y=y, color=colour, tooltip=tooltip),
        lowest.mark_line(strokeWidth=4).encode(x=x, y=y, color=colour, tooltip=tooltip),
        alt.Chart(now).mark_point(filled=True, size=220, opacity=1).encode(x=x, y=y, color=colour, tooltip=tooltip),
    )
    subtitle = tr("Exact, over every set of cheques that can come last. A draw counts half. The dot is your habit.")
    low, mix, high = chances[:, 2]
    words = tr(
        "Always low wins {low:.0%}, always high {high:.0%}, the best mix {mix:.0%}.", low=low, high=high, mix=mix
    )
    return style.finish(style.sized(chart, width, 200), tr("A mix wins more than either card"), subtitle, width, words)
