"""The same games played twice, under two sets of options, and what changed between each game and its twin."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

import pandas as pd

from ..bots.entrants import Player
from ..rules.arguments import bad_argument, in_seat_order
from ..rules.errors import OptionError
from ..rules.games import game_named
from ..rules.language import tr
from ..storage.new_game import read_options, record_source, simulated_game
from . import intervals
from .progress import Progress, checked_progress
from .simulation import Simulation, simulation

_FIGURES = ["before", "after", "difference", "low", "high", "games"]


class Pairs(NamedTuple):
    """Two simulations with the same luck. Each table has the means `before` and `after`, and their `difference`."""

    before: Simulation
    after: Simulation

    def outcomes(self) -> pd.DataFrame:
        """Return the table of `compare`: the change in each seat's score and wins."""

        def by_game(played: Simulation) -> pd.DataFrame:
            scores = played.games.filter(like="score_")
            seats = (column.removeprefix("score_") for column in scores.columns)
            return scores.assign(**{f"win_{seat}": played.games["winner"] == seat for seat in seats})

        before, after = by_game(self.before), by_game(self.after)
        tables = (
            _paired(before.filter(like=kind), after.filter(like=kind), ["measure"], estimate)
            for kind, estimate in (("score_", intervals.mean), ("win_", intervals.change_in_rate))
        )
        return pd.concat(tables, ignore_index=True)

    def rounds(self) -> pd.DataFrame:
        """Return the change in each seat's income, round by round."""
        keys = ["seat", "phase", "round"]
        return _paired(_spread(self.before.rounds, keys, "income"), _spread(self.after.rounds, keys, "income"), keys)

    def flows(self, resources: bool) -> pd.DataFrame:
        """Return the change in what each seat `paid` and `gained` at each step: in resources, or else in money."""

        def by_game(played: Simulation) -> pd.DataFrame:
            ledger = played.flows[(played.flows["goods"] != "money") == resources]
            ways = ledger.melt(["game", "seat", "step"], ["gained", "paid"], "way", "amount")
            return _spread(ways[ways["amount"] > 0], keys, "amount").reindex(played.games["game"], fill_value=0)

        keys = ["seat", "way", "step"]
        return _paired(by_game(self.before), by_game(self.after), keys)


def _spread(table: pd.DataFrame, keys: list[str], value: str) -> pd.DataFrame:
    """Return the sums of `value`, with a row for each game and a column for each combination of the keys."""
    return table.pivot_table(value, "game", keys, "sum", fill_value=0)


def _paired(
    before: pd.DataFrame,
    after: pd.DataFrame,
    keys: list[str],
    estimate: Callable[[Any], intervals.Estimate] = intervals.mean,
) -> pd.DataFrame:
    before, after = (table.astype(float) for table in before.align(after, axis=1, fill_value=0))
    rows = (
        (*(key if len(keys) > 1 else [key]), was.mean(), after[key].mean(), *estimate(after[key] - was))  # type: ignore[misc]
        for key, was in before.items()
    )
    return pd.DataFrame(rows, columns=[*keys, *_FIGURES])


def pairs(game: str, bots: object, changes: object, options: Mapping[str, Any], **how: Any) -> Pairs:
    """Play the games under `options`, then with `changes` on top. `how` has `simulation`'s own arguments."""
    if record_source(game) is not None:
        raise OptionError(tr("A position keeps its own options, so compare takes a game's name."))
    if not isinstance(changes, Mapping):
        raise bad_argument("changes", changes, tr('a dict of options, such as {"upgrade_price": 4}'))
    kind, players = game_named(game).options_type, in_seat_order("bots", bots)
    shown = checked_progress(how.get("progress", True))
    usual = read_options(kind, options.items())
    starts = [simulated_game(game, each) for each in (usual, usual | read_options(kind, changes.items()))]
    if starts[0].seats != starts[1].seats:
        raise OptionError(tr("Games with different numbers of players have no pairs, so players cannot be a change."))

    def played(half: int) -> Simulation:
        how["progress"] = (lambda done, total: shown(half * total + done, 2 * total)) if callable(shown) else shown
        return simulation(starts[half], players, **how)

    before = played(0)
    how["seed"] = before.seed  # which may have been a fresh one
    return Pairs(before, played(1))


def compare(
    game: str,
    bots: Player | Iterable[Player],
    changes: Mapping[str, Any],
    games: int = 1000,
    seed: int | str | None = 0,
    *,
    cores: int | None = None,
    progress: bool | Progress = True,
    **options: Any,
) -> pd.DataFrame:
    """Play the games of `simulate` twice, the second time with `changes` to the options, and return what changed.

    A row per `measure`, which is `score_<seat>` or `win_<seat>`: its mean `before` and `after`, and the `difference`
    with `low` and `high` for its 95% interval, from so many pairs of `games`.

    >>> import forsale_furnace as ff
    >>> ff.compare("forsale-solo", ["steady"], {"coins": 24}, games=500).measure.tolist()
    ['score_player', 'score_dummy', 'win_player', 'win_dummy']
    """
    return pairs(game, bots, changes, options, games=games, seed=seed, cores=cores, progress=progress).outcomes()
