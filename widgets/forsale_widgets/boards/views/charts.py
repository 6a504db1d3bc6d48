"""The drawer with the charts of the game, and of the many ways in which it may end."""

from collections.abc import Callable
from typing import Any, NamedTuple

import ipywidgets as widgets

import forsale_furnace as ff
from forsale_furnace import State
from forsale_furnace.analysis import intervals
from forsale_furnace.rules.language import tr, tr_in
from forsale_furnace.rules.names import Names
from forsale_furnace.rules.wording import capital, listed
from forsale_furnace.storage import edition

from ... import charts
from ...charts.live import ChartView
from ...common.links import linked
from ...common.panel import choice, row
from ..line import Change
from ..screen import Drawer
from ..session import Session, player_name
from . import View

GAMES = 200
BOTS = ("random", "steady", "seasoned")  # the expert would take minutes
_STAND_IN = "seasoned"
_OUT = "out"
_NOT_HERE = tr("Simulating from here needs [the full kit].")


class PlayOut(NamedTuple):
    """A position to be played to the end many times. It is a copy, so that the board can go on meanwhile."""

    view: State
    seat: str  # whose chance is wanted
    bots: tuple[str, ...]
    names: Names
    seed: str

    @classmethod
    def of(cls, session: Session, bot: str) -> "PlayOut":
        """Return the session's position with `bot` in each person's seat, and "seasoned" for expert or user bots."""
        state, people = session.state, session.people or list(session.seats)
        bots = (bot if seat in people else str(s) if s in BOTS else _STAND_IN for seat, s in session.seats.items())
        seat = state.turn if state.turn in people else people[0]
        # A series of its own, which tells nothing of the deals and dice that the board has in store.
        return cls(state.view(session.viewer), seat, tuple(bots), session.names, f"{session.seed}/out")

    @property
    def obstacle(self) -> str:
        if self.view.produces_at_table:
            return tr("The kit cannot see your resources.")
        return "" if self.view.to_move else tr("This game is over. Undo a move first.")

    def chart(self, progress: Callable[[int, int], object]) -> Any:
        from ...charts.many_games import leads  # Altair loads only if wanted

        games = ff.simulate(self.view, self.bots, GAMES, self.seed, progress=progress)
        rate, names = intervals.win_rate(int((games["winner"] == self.seat).sum()), GAMES), self.names
        title = tr("Played out from here, {who} won {rate:.0%} of {games} games")
        title = title.format(who=names[self.seat], rate=rate.value, games=GAMES)
        seats = zip(self.view.deciders, self.bots, strict=True)
        bots = listed(tr("{bot} for {who}", bot=player_name(bot), who=names[seat]) for seat, bot in seats)
        subtitle = tr("The 95% interval is {low:.0%} to {high:.0%}. Each game had its own luck. Playing: {bots}.")
        return leads(games, self.seat, capital(title), subtitle.format(low=rate.low, high=rate.high, bots=bots))


class ChartsDrawer(View):
    def build(self) -> None:
        self._drawn: object = None
        options = [(tr("Bids"), "bids"), (tr("Income"), "income"), (tr("Flows"), "flows")]
        self.picture = ChartView()
        self.progress = widgets.FloatProgress(description=tr_in("progress", "Playing"), max=1)
        bots = [(player_name(bot), bot) for bot in BOTS]
        self.bot = widgets.Dropdown(description=tr("In your place"), options=bots, value=BOTS[-1])
        if edition.current.has_threads:
            options.append((tr("Play this out"), _OUT))
            parts = [self.panel.watch(self.bot, self._ask), self.progress, self.picture]
        else:  # those games would stop the board after every move
            parts = [self.picture, widgets.HTML(linked(_NOT_HERE)).add_class("ff-kit")]
        self.which = self.panel.watch(choice("", options, "bids"), self._ask)
        self.box = widgets.VBox([row(self.which), *parts])

    def changed(self, change: Change) -> None:
        if self.screen.drawer_needs_refresh(Drawer.CHARTS, change):
            self._ask()
        elif self.screen.drawer is not Drawer.CHARTS and isinstance(self._drawn, PlayOut):
            self.background.drop(self)
            self._drawn = None

    def _ask(self) -> None:
        self.picture.soon(self.panel.guard_keeping_alert(self._draw))

    def _draw(self) -> None:
        from ...charts.style import naming, waiting  # Altair loads only if wanted

        self.bot.layout.display = None if self.which.value == _OUT else "none"
        view, names = self.line.state.view(self.line.session.viewer), self.line.session.names
        # Rolls, draws and choices of card change no chart, and they are most of a game.
        telling = [event for event in view.log if event.kind not in ("roll", "draw", "use", "choose", "play")]
        out = PlayOut.of(self.line.session, self.bot.value) if self.which.value == _OUT else None
        if (wanted := out or (self.which.value, view.options, names, telling)) == self._drawn:
            return
        self.background.drop(self)
        if out is None:
            with naming(names):
                self._show(getattr(charts, self.which.value)(view, width=self.picture.width))
        elif out.obstacle:
            self._show(waiting(tr("There is nothing to play out"), out.obstacle, self.picture.width))
        else:
            self._play(out)
        self._drawn = wanted

    def _play(self, out: PlayOut) -> None:
        def work(checkpoint: Callable[[], None]) -> Any:
            def advance(done: int, total: int) -> None:
                checkpoint()
                self.progress.value = round(done / total, 1)

            return out.chart(advance)

        # The last chart is of another position.
        self.progress.value, self.progress.layout.display, self.picture.layout.display = 0, None, "none"
        self.background.run(self, work, self._show, failed=lambda: setattr(self, "_drawn", None))

    def _show(self, chart: Any) -> None:
        self.picture.show(chart)
        self.progress.layout.display, self.picture.layout.display = "none", None
