"""The part of My games that shows the money given away in each game, and offers practice for the costliest habit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from html import escape
from statistics import fmean

import ipywidgets as widgets

from forsale_furnace.art.palette import SEAT_COLOURS
from forsale_furnace.coach import readiness
from forsale_furnace.coach.reviews import Decision
from forsale_furnace.rules.games import FURNACE, GAMES
from forsale_furnace.rules.language import tr, tr_in
from forsale_furnace.rules.wording import with_commas

from ..boards.results import RECENT, Result, costliest_line, habit_in_words, own_review
from ..charts.figure import Figure, layer
from ..charts.live import ChartView
from ..charts.look import INK, Spec
from ..common.background import Background, Steps
from ..common.panel import Panel, choice, row
from ..practice.drill import drill
from ..practice.mistakes import mistakes

MOST_GAMES = 30  # of one kind, since a Furnace review takes seconds and a new release makes each one again
_REVIEWING = tr("The coach is going through your games: {done} of {games}…")
_ONLY_THE_LAST = tr("Only your last {games} games of this kind are reviewed.", games=MOST_GAMES)
_KEY = tr(
    "Each bar is the lead that your moves lost against expert play. A line joins the means of up to {recent} games."
)


@dataclass(frozen=True)
class GivenAway(Figure):
    """The money that a player gave away in each game, as a chart that needs no Altair."""

    games: Sequence[Spec]  # oldest first, each with its `Game` number, when it was `Finished`, and its `Money`
    recent: int  # games in the moving mean

    def marks(self, width: int) -> Spec:
        money = [game["Money"] for game in self.games]
        rows = [game | {"mean": fmean(money[: n + 1][-self.recent :])} for n, game in enumerate(self.games)]
        x = {"field": "Game", "type": "ordinal", "title": tr_in("number", "Game"), "axis": {"labelOverlap": True}}
        y = {"field": "Money", "type": "quantitative", "title": tr("Money"), "axis": {"tickCount": 4, "tickMinStep": 1}}
        tips = [{"field": "Finished", "title": tr_in("date", "Finished")}, {"field": "Money", "title": tr("Money")}]
        bars = layer("bar", rows, {"x": x, "y": y, "tooltip": tips}, color=SEAT_COLOURS["player"], opacity=0.7)
        mean = layer("line", rows, {"x": x, "y": y | {"field": "mean"}}, color=INK)
        return {"layer": [bars, mean], "width": min(width - 50, 60 * len(rows)), "height": 130}

    def in_words(self) -> str:
        money = with_commas(game["Money"] for game in self.games)
        return tr("From the oldest game to the latest: {money}.", money=money)


class Habits(widgets.VBox):  # type: ignore[misc]
    """Reviews the games of one kind in the background, latest first. `opened` gets the page of practice."""

    def __init__(self, panel: Panel, opened: Callable[[Panel], object]) -> None:
        self.background = Background(panel.guard_keeping_alert)
        self._played: list[Result] = []
        self._practice: Callable[[], Panel] = mistakes
        self.kind = panel.watch(choice("", [], None), self._start)
        self.words, self.status, self.chart = widgets.HTML(), widgets.HTML().add_class("ff-note"), ChartView()
        self.offer = panel.button("", lambda: opened(self._practice()))
        self.offer.button_style = "primary"
        self.chart.observe(lambda change: None if change.old else self._start(), "room")
        super().__init__([row(self.kind), self.words, row(self.offer), self.chart, self.status])
        self.add_class("ff-habits")

    def show(self, played: Sequence[Result]) -> None:
        """Take the user's results, newest first. With none, hide and stop."""
        self._played = [result for result in played if not result.saved.stage.at_table]
        kinds = list(dict.fromkeys(result.saved.game for result in self._played))
        self.layout.display, self.kind.layout.display = (None if kinds else "none"), (None if kinds[1:] else "none")
        chosen = self.kind.value if self.kind.value in kinds else next(iter(kinds), None)
        self.kind.options, self.kind.value = [(GAMES[kind].title, kind) for kind in kinds], chosen
        self._start()

    def _start(self) -> None:
        self.background.drop(self)
        self.words.value, self.status.value, self.offer.layout.display = "", "", "none"
        self.chart.clear()
        played = [result for result in self._played if result.saved.game == self.kind.value]
        if played and self.chart.room:  # no review is made until a browser shows this
            self.background.run(self, partial(self._review, played), self._say, partial(self._say, ""))

    def _say(self, status: str) -> None:
        self.status.value = status

    def _review(self, played: list[Result], checkpoint: Callable[[], None]) -> Steps[str]:
        """Draw the chart anew after each game, and return the last status."""
        game, latest, reviews = played[0].saved.game, played[:MOST_GAMES], list[list[Decision]]()
        rows = list[dict[str, object]]()
        for done, result in enumerate(latest):
            self._say(_REVIEWING.format(done=done + 1, games=len(latest)))
            readiness.wait_for(game, lambda _: checkpoint())
            review = yield from own_review(result)
            checkpoint()
            if not review:
                continue
            reviews.append(review)
            finished = tr("{day:%d %b %Y}", day=result.saved.modified)
            money = sum(made.margin_loss for made in review)
            rows.insert(0, {"Game": len(played) - done, "Finished": finished, "Money": round(money)})
            self.chart.show(GivenAway(_headline(reviews[:RECENT]), _KEY.format(recent=RECENT), list(rows), RECENT))
            if len(reviews) <= RECENT:
                self._offer_practice(game, reviews)
        return _ONLY_THE_LAST if played[MOST_GAMES:] else ""

    def _offer_practice(self, game: str, reviews: list[list[Decision]]) -> None:
        line, _ = costliest_line(game, reviews)
        if line and game == FURNACE:
            caption, self._practice = tr("Drill that principle"), partial(drill, line.key)
        else:
            caption, self._practice = tr("Practise my mistakes"), partial(mistakes, game)
        self.words.value = escape(habit_in_words(game, reviews))
        self.offer.description = self.offer.tooltip = caption
        self.offer.layout.display = None if any(made.mistake for review in reviews for made in review) else "none"

    def close(self) -> None:
        self.background.close()
        super().close()


def _headline(reviews: Sequence[Sequence[Decision]]) -> str:
    money = fmean(sum(made.margin_loss for made in review) for review in reviews)
    if len(reviews) == 1:
        return tr("You gave away {money:.0f} money in your last game", money=money)
    return tr("You gave away {money:.0f} money a game in your last {games} games", money=money, games=len(reviews))
