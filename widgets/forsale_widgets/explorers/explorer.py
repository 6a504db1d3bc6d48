"""What every explorer has: controls, one live chart of games played on the spot, and the answer in a sentence."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from html import escape
from pkgutil import resolve_name
from typing import Any, ClassVar, NamedTuple

import ipywidgets as widgets
import pandas as pd

from forsale_furnace import new_game
from forsale_furnace.analysis.intervals import Estimate
from forsale_furnace.analysis.progress import Progress
from forsale_furnace.rules.arguments import one_of, whole
from forsale_furnace.rules.games import game_named
from forsale_furnace.rules.spelling import shown
from forsale_furnace.storage.csv_text import escape_formulas
from forsale_furnace.studies.results import read_results

from ..charts import pictures
from ..charts.live import ChartView, vega_bundle
from ..charts.style import WIDTH, Chart, at_width
from ..common.panel import MOST_SEED, NO_FORMULAS, Panel, choice, row
from ..common.transfer import Download

SIZES = (200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000)
SLOW_SIZES = (20, 50, 100, 200, 500, 1000, 2000)
MOST_GAMES = 200_000


class Finding(NamedTuple):
    table: pd.DataFrame  # what the CSV button saves
    sentence: str  # with the number of games and an interval
    chart: Chart  # from a function marked `style.drawn`, given `width=self.width`


class Explorer(Panel):
    """A subclass makes its controls, hands them to `start`, and gives `answer`."""

    name: ClassVar[str]  # of the files that it saves

    def __init__(self, games: int, seed: int, sizes: Sequence[int] = SIZES) -> None:
        games, seed = whole("games", games, 2, MOST_GAMES), whole("seed", seed, 0, MOST_SEED)
        super().__init__()
        self.add_class("ff-explorer")
        self._games = widgets.SelectionSlider(
            description="Games", options=steps(sizes, games), value=games, continuous_update=False
        )
        self._seed = widgets.BoundedIntText(seed, min=0, max=MOST_SEED, description="Seed").add_class("ff-seed")
        self._sentence = widgets.HTML().add_class("ff-answer")
        self.picture = ChartView()
        self.controls: dict[str, widgets.ValueWidget] = {}
        self._is_held = False

    def answer(self) -> Finding:
        """Play `self.games` games from `self.seed` as the controls stand."""
        raise NotImplementedError

    def start(self, *below: widgets.Widget, **controls: widgets.ValueWidget) -> None:
        """Lay the panel out and give the first answer. `below` stands under the chart."""
        self.controls = controls | {"games": self._games, "seed": self._seed}
        for control in self.controls.values():
            self.watch(control, lambda: None if self._is_held else self.refresh())
        again = self.button("New games", self._reseed, "refresh", "Play other games, from the next seed")
        saving = row(*(self._saver(kind) for kind in ("csv", "svg", "png"))).add_class("ff-saving")
        sample = row(self._games, self._seed, again, saving).add_class("ff-sample")
        self.arrange(row(*controls.values()), self.picture, *below, self._sentence, sample)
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

    @property
    def width(self) -> int:
        return self.picture.width

    def value(self, control: str) -> Any:
        return self.controls[control].value

    @contextmanager
    def held(self) -> Iterator[None]:
        """The controls may be set within, and no games are played."""
        was, self._is_held = self._is_held, True
        try:
            yield
        finally:
            self._is_held = was

    def refresh(self) -> None:
        self.add_class("ff-busy")
        try:
            self.table, self.sentence, self.chart = self.answer()
            self.sentence = shown(self.sentence)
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
        """The table as `csv`, or the chart as `svg` or `png`."""
        makers: dict[str, Callable[[], bytes]] = {
            "csv": lambda: csv(self.table if "seed" in self.table else self.table.assign(seed=self.seed)),
            "svg": lambda: pictures.svg(self._printable()).encode(),
            "png": lambda: pictures.png(self._printable()),
        }
        return makers[one_of("kind of file", kind, makers)]()

    def _saver(self, kind: str) -> Download:
        button = Download(
            f"Save {kind.upper()}", self.guard(lambda: button.deliver(f"{self.name}.{kind}", self.file(kind)))
        )
        return button

    def summary(self) -> str:
        return self.sentence

    def still(self) -> str:
        return f"{pictures.still(self._printable())}<p class='{NO_FORMULAS}'>{escape(self.sentence)}</p>"


class SlowExplorer(Explorer):
    """An explorer that may have to play games on the readable rules, and then shows its progress."""

    def __init__(self, games: int, seed: int, sizes: Sequence[int] = SIZES) -> None:
        super().__init__(games, seed, sizes)
        self._bar = widgets.IntProgress(layout={"display": "none"}, style={"description_width": "initial"})

    def start(self, *below: widgets.Widget, **controls: widgets.ValueWidget) -> None:
        super().start(self._bar, *below, **controls)

    @contextmanager
    def waiting_for(self, bot: str) -> Iterator[Progress]:
        def show(done: int, total: int) -> None:
            # In whole percent: a message for each game would pass Jupyter's limit, and later ones would be dropped.
            self._bar.value, self._bar.layout.display = 100 * done // total, None

        self._bar.description = f"{bot} is playing"
        try:
            yield show
        finally:
            self._bar.layout.display = "none"


def steps(sizes: Sequence[int], games: int) -> list[tuple[str, int]]:
    return [(f"{size:,}", size) for size in sorted({*sizes, games})]


def csv(table: pd.DataFrame) -> bytes:
    """No cell becomes a formula in a spreadsheet; negative numbers stay numbers."""
    safe = table.map(lambda cell: escape_formulas(shown(cell)) if isinstance(cell, str) else cell)
    safe.columns = pd.Index([escape_formulas(str(name)) for name in table.columns])
    text = safe.to_csv(index=False, float_format="%.6g", lineterminator="\n")
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")  # Excel reads UTF-8 only after a mark


def slider(label: str, name: str, value: int, least: int, most: int, step: int = 1) -> widgets.IntSlider:
    """`name` is that of the argument, for an error."""
    return widgets.IntSlider(whole(name, value, least, most), least, most, step, description=label)


def option_control(game: str, name: str, value: Any = None) -> widgets.ValueWidget:
    """A control for one of a game's options, at `value` or else the default."""
    kind = game_named(game).options_type
    field, value = kind.read_one(name, kind().named()[name.replace("_", "-")] if value is None else value)
    about = kind.described()[field.replace("_", "-")]
    if len(about.choices) > 4:
        return slider(about.label, field, value, int(about.choices[0]), int(about.choices[-1]))
    return choice(about.label, about.choices, value)


# The expert's win rates that are too slow to play on the spot, from the results file.


class Recorded(NamedTuple):
    options: dict[str, Any]
    rate: Estimate
    seed: int


def recorded(game: str, rival: str = "steady", **options: Any) -> list[Recorded]:
    """The largest sample for each set of options that agrees with those given. Solo games have no `rival` to choose."""
    start = new_game(game)
    found = {}
    for result in sorted(read_results(game, "rates"), key=lambda result: result["games"]):
        if result.get("deck") == "custom" or result.get("capitalist"):
            continue  # a deck or a capitalist that no option names
        played = {name: result.get(name, usual) for name, usual in vars(start.options).items()}
        agrees = all(str(played[name]) == str(value) for name, value in options.items())
        if agrees and (len(start.deciders) == 1 or result["opponent"] == rival):
            rate = Estimate(result["win_rate"], result["low"], result["high"], result["games"])
            found[tuple(map(str, played.values()))] = Recorded(played, rate, result["seed"])
    return list(found.values())


def warm() -> None:
    """Put the charts' script, and the kernels that only explorers use, in the cache. Compiling calls this by name."""
    vega_bundle()
    for name in "equal_resources", "devil_cards", "disc_odds", "disc_fates", "starving":
        resolve_name(f"{__package__}:{name}")().summary()
