"""What every explorer has: controls, one live chart of games played on the spot, and the answer in a sentence."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from html import escape
from pkgutil import resolve_name
from typing import Any, NamedTuple

import ipywidgets as widgets
import pandas as pd

from forsale_furnace.analysis.intervals import Estimate
from forsale_furnace.analysis.progress import Progress
from forsale_furnace.rules.arguments import one_of, whole
from forsale_furnace.rules.language import tr
from forsale_furnace.rules.names import BOT_NAMES
from forsale_furnace.rules.options import Options, value_name
from forsale_furnace.rules.spelling import printable
from forsale_furnace.storage.csv_text import table_file

from ..charts import pictures
from ..charts.live import ChartView
from ..charts.style import WIDTH, Chart, at_width, redrawable
from ..common.panel import MOST_SEED, NO_FORMULAS, Panel, choice, row
from ..common.transfer import Download

SIZES = (200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000)
SLOW_SIZES = (20, 50, 100, 200, 500, 1000, 2000)
MOST_GAMES = 200_000
SOURCES = [(tr("Recorded games"), "recorded"), (tr("A fresh sample"), "fresh")]
# Tables and controls hold the English names, which are also typed. These are for showing.
_BOTS = BOT_NAMES | {
    "expert (stored)": tr("expert (stored)"),
    "expert (fresh)": tr("expert (fresh)"),
    "always low": tr("always low"),
    "always middle": tr("always middle"),
    "always high": tr("always high"),
}


class Finding(NamedTuple):
    table: pd.DataFrame  # what the CSV button saves
    sentence: str  # with the number of games and an interval
    draw: Callable[..., Chart]  # takes `width=` and returns the chart; called again when the room changes


class Explorer(Panel):
    """A panel with controls, a chart and a sentence. A subclass passes controls to `start`, and overrides `answer`."""

    file_name = ""  # of the files that it saves, if not the class's own name

    def __init__(self, games: int, seed: int, sizes: Sequence[int] = SIZES) -> None:
        games, seed = whole("games", games, 2, MOST_GAMES), whole("seed", seed, 0, MOST_SEED)
        super().__init__()
        self.add_class("ff-explorer")
        self._games = widgets.SelectionSlider(
            description=tr("Games"), options=slider_stops(sizes, games), value=games, continuous_update=False
        )
        self._seed = widgets.BoundedIntText(seed, min=0, max=MOST_SEED, description=tr("Seed")).add_class("ff-seed")
        self._sentence = widgets.HTML().add_class("ff-answer")
        self.picture = ChartView()
        self.controls: dict[str, widgets.ValueWidget] = {}
        self._bar = widgets.IntProgress(layout={"display": "none"}, style={"description_width": "initial"})
        self._offered: dict[str, widgets.ValueWidget] = {}
        self._is_paused = False

    def answer(self) -> Finding:
        """Return the `Finding` for the controls' current values, from `self.games` games and `self.seed`."""
        raise NotImplementedError

    def start(self, *below: widgets.Widget, **controls: widgets.ValueWidget) -> None:
        """Lay the panel out and give the first answer. `below` stands under the chart."""
        self.controls = controls | {"games": self._games, "seed": self._seed}
        for control in self.controls.values():
            self.watch(control, lambda: None if self._is_paused else self.refresh())
        again = self.button(tr("New games"), self._reseed, "refresh", tr("Play other games, from the next seed"))
        saving = row(*(self._saver(kind) for kind in ("csv", "svg", "png"))).add_class("ff-saving")
        sample = row(self._games, self._seed, again, saving).add_class("ff-sample")
        self.arrange(row(*controls.values()), self.picture, self._bar, *below, self._sentence, sample)
        try:
            self.refresh()
        except BaseException:
            self.close()
            raise

    @property
    def games(self) -> int:
        return int(self._games.value)

    @property
    def seed(self) -> int:
        return int(self._seed.value)

    def value(self, control: str) -> Any:
        return self.controls[control].value

    def offer(self, options: Options, *fields: str) -> dict[str, widgets.ValueWidget]:
        """Return controls for `start`: one for each of these fields of a game's options, or else for all."""
        self._offered = {field: _option_control(options, field) for field in fields or vars(options)}
        return self._offered

    @property
    def chosen(self) -> dict[str, Any]:
        """The options on offer, as their controls stand."""
        return {field: control.value for field, control in self._offered.items()}

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Let the controls be set without playing any games."""
        was, self._is_paused = self._is_paused, True
        try:
            yield
        finally:
            self._is_paused = was

    @contextmanager
    def waiting_for(self, bot: str) -> Iterator[Progress]:
        """Show a bar while a slow bot plays, and give the function that moves it."""

        def show(done: int, total: int) -> None:
            # In whole percent: a message for each game would pass Jupyter's limit, and later ones would be dropped.
            self._bar.value, self._bar.layout.display = 100 * done // total, None

        self._bar.description = tr("{bot} is playing", bot=bot_name(bot))
        try:
            yield show
        finally:
            self._bar.layout.display = "none"

    def refresh(self) -> None:
        self.add_class("ff-busy")
        try:
            self.table, sentence, draw = self.answer()
            self.sentence, self.chart = printable(sentence), redrawable(draw)(width=self.picture.width)
            self.picture.show(self.chart)
            self._sentence.value = f'<p role="status">{escape(self.sentence)}</p>'
            self.picture.layout.display = None
        except BaseException:
            # The last answer is not that of the controls as they stand.
            self.picture.layout.display, self._sentence.value = "none", ""
            raise
        finally:
            self.remove_class("ff-busy")

    def _reseed(self) -> None:
        self._seed.value = (self.seed + 1) % MOST_SEED

    def _printable(self) -> pictures.Spec:
        return pictures.spec_of(at_width(self.chart, WIDTH))

    def file(self, kind: str) -> bytes:
        """Return the table as `csv`, or the chart as `svg` or `png`."""
        makers: dict[str, Callable[[], bytes]] = {
            "csv": lambda: table_file(self.table if "seed" in self.table else self.table.assign(seed=self.seed)),
            "svg": lambda: pictures.svg(self._printable()).encode(),
            "png": lambda: pictures.png(self._printable()),
        }
        return makers[one_of(tr("kind of file"), kind, makers)]()

    def _saver(self, kind: str) -> Download:
        name = f"{self.file_name or type(self).__name__.replace('_', '-')}.{kind}"
        label = tr("Save {kind}", kind=kind.upper())
        button = Download(label, self.guard(lambda: button.deliver(name, self.file(kind))))
        return button

    def summary(self) -> str:
        return self.sentence

    def still(self) -> str:
        return f"{pictures.still(self._printable())}<p class='{NO_FORMULAS}'>{escape(self.sentence)}</p>"


class RecordedExplorer(Explorer):
    """Shows rows of the results file until the user asks for fresh games. Without rows, all games are fresh."""

    def __init__(self, rows: list[dict[str, Any]], games: int, seed: int, sizes: Sequence[int]) -> None:
        super().__init__(games, seed, sizes)
        self._recorded = pd.DataFrame(rows) if rows else None
        self._fresh: dict[tuple[int, int], pd.DataFrame] = {}

    def source(self, label: str) -> dict[str, widgets.ValueWidget]:
        """Return the choice of recorded or fresh games for `start`, if there is one."""
        if self._recorded is None:
            return {}
        self._games.description = tr("Fresh games")
        source = choice(label, SOURCES, "recorded")
        for control in self._games, self._seed:  # other games or another seed can only mean fresh ones
            control.observe(lambda _: setattr(source, "value", "fresh"), "value")
        return {"source": source}

    def results(self, play: Callable[[int, int, Progress], pd.DataFrame]) -> pd.DataFrame:
        """Return the recorded rows, or else those of `play(games, seed, progress)`, with a column for the `source`."""
        if self._recorded is not None and self.value("source") == "recorded":
            return self._recorded.assign(source="recorded")
        if (key := (self.games, self.seed)) not in self._fresh:
            with self.waiting_for(tr("The kit")) as progress:
                self._fresh = {key: play(*key, progress).assign(source="fresh")}
        return self._fresh[key]


def bot_name(bot: object) -> str:
    return _BOTS.get(str(bot), str(bot))


def games_from(source: str, games: int) -> str:
    """Return a sample in words, as in "200 fresh games"."""
    words = tr("{games:,} recorded games") if source == "recorded" else tr("{games:,} fresh games")
    return words.format(games=games)


def estimate_in(row: Any, value: str = "value") -> Estimate:
    """Return the estimate that a table's row holds, in the column `value` and in `low`, `high` and `games`."""
    return Estimate(row[value], row["low"], row["high"], int(row["games"]))


def slider_stops(sizes: Sequence[int], games: int) -> list[tuple[str, int]]:
    return [(f"{size:,}", size) for size in sorted({*sizes, games})]


def slider(label: str, name: str, value: int, least: int, most: int, step: int = 1) -> widgets.IntSlider:
    """Return a slider at `value`. If that is out of range, the error calls the argument `name`."""
    return widgets.IntSlider(whole(name, value, least, most), least, most, step, description=label)


def _option_control(options: Options, field: str) -> widgets.ValueWidget:
    about, value = options.described()[field.replace("_", "-")], getattr(options, field)
    if len(about.choices) > 4:
        return slider(about.label, field, value, int(about.choices[0]), int(about.choices[-1]))
    return choice(about.label, [(value_name(each), each) for each in about.choices], value)


def warm() -> None:
    """Put the kernels that only explorers use in the cache. Compiling calls this by name."""
    for name in "equal_resources", "devil_cards", "disc_odds", "disc_fates", "starving":
        resolve_name(f"{__package__}:{name}")().summary()
