"""Who meets whom in a tournament, and the table of how they did."""

import math
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from dataclasses import replace
from itertools import combinations, permutations
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ...bots.entrants import LONGEST_NAME, Entrant, Player, entrant, unique_name
from ...kernels.batch import Floats
from ...rules.arguments import bad_argument, several, whole
from ...rules.errors import OptionError, with_accepted
from ...rules.language import tr, tr_in
from ...rules.spelling import one_line
from ...rules.state import DRAW, State
from ...rules.wording import sentences
from ...storage.new_game import simulated_position
from ...storage.records import Game
from .. import intervals
from ..progress import Progress, reporting
from ..simulation import MOST_GAMES, checked_seed, checked_workers, fits_a_kernel, simulate
from ..workers import Workers
from .games import STAND_IN, Match, Plan
from .packing import packed
from .referee import Referee

MOST_BOTS, MOST_PLAYED, MOST_SECONDS = 100, MOST_GAMES // 10, 3600

Bots = Mapping[Any, Player | Path] | Iterable[Player | Path] | Player | Path


def named(bots: Bots, taken: Iterable[str] = ()) -> dict[str, Entrant | Path]:
    """Return the bots by name: their key, or else their own name or their file's, with a number if it is taken."""
    found: dict[str, Entrant | Path] = {}
    for key, given in bots.items() if isinstance(bots, Mapping) else (("", bot) for bot in several(bots)):
        bot = Path(given).expanduser().absolute() if isinstance(given, os.PathLike) else entrant(given)
        name = one_line(str(key)) or one_line(bot.stem if isinstance(bot, Path) else bot.name) or "bot"
        found[unique_name(name[:LONGEST_NAME], [*taken, *found])] = bot
        if len(found) > MOST_BOTS:
            raise OptionError(with_accepted(tr("There are too many bots."), tr("up to {most}", most=MOST_BOTS)))
    return found


def _matches(seats: int, names: Iterable[str]) -> list[Match]:
    """Return the ways to seat one bot or two: each in every seat, and a pair side by side, both ways round."""
    tables = ([*order, *[None] * (seats - len(order))] for order in permutations(names))
    return list(dict.fromkeys((*table[turn:], *table[:turn]) for table in tables for turn in range(seats)))


class Tournament:
    """The games of a tournament. If it is no `round_robin`, each bot meets `steady` alone."""

    def __init__(
        self,
        start: State,
        bots: Mapping[str, Entrant | Path],
        deals: int,
        seed: int | str,
        seconds: float,
        workers: Workers,
        round_robin: bool = True,
    ) -> None:
        seats = len(start.deciders)
        self._names, self._at_a_table = list(bots), min(seats, 1 + round_robin)
        if len(bots) < self._at_a_table:
            problem = tr("There are too few bots for {game}.", game=start.game)
            raise OptionError(with_accepted(problem, tr("{least} or more", least=self._at_a_table)))
        if isinstance(seconds, bool) or not (isinstance(seconds, Real) and 0 < float(seconds) <= MOST_SECONDS):
            raise bad_argument("seconds", seconds, tr("a number above 0, up to {most}", most=MOST_SECONDS))
        matches = [match for group in combinations(bots, self._at_a_table) for match in _matches(seats, group)]
        deals = whole("games", deals, 1, MOST_PLAYED // len(matches))
        self._outcomes: dict[Match, Floats] = {}  # by deal and seat, the share of the win and the lead
        ours = {name: bot.name for name, bot in bots.items() if isinstance(bot, Entrant) and bot.is_ours}
        compiled = {match: [ours.get(name, "") if name else STAND_IN for name in match] for match in matches}
        compiled = {match: seated for match, seated in compiled.items() if fits_a_kernel(start, seated)}
        plan = Plan(start, seed, float(seconds), [match for match in matches if match not in compiled], dict(ours))
        for name, bot in bots.items():
            if isinstance(bot, Entrant) and not bot.is_ours:
                plan.bots[name] = packed(replace(bot, name=name))
        self._referee: Referee = Referee(plan)
        self._referee.load({name: bot for name, bot in bots.items() if isinstance(bot, Path)})
        with reporting(
            workers.progress, deals * len(matches), tr_in("progress", "Playing"), tr_in("unit", "games")
        ) as report:
            for match, seated in compiled.items():
                played = simulate(start, seated, deals, seed, cores=workers.cores, progress=False)
                self._outcomes[match] = _outcomes_in(played, start)
                report(deals * len(self._outcomes))
            if plan.matches:
                self._outcomes |= zip(plan.matches, self._refereed(deals, workers.cores, report), strict=True)

    def _refereed(self, deals: int, cores: int, report: Callable[[int], object]) -> Floats:
        plan, done = self._referee.plan, 0
        table = np.empty((len(plan.matches), deals, len(plan.start.deciders), 2))

        def show_progress() -> None:
            report(deals * len(self._outcomes) + done * len(plan.matches))

        with closing(self._referee.outcomes(deals, cores, show_progress)) as played:
            for outcomes in played:
                table[:, done], done = outcomes, done + 1
                show_progress()
        return table

    def games_of(self, name: str, rival: str | None = None) -> tuple[Floats, Floats]:
        """Return a bot's shares of the win and its leads, by deal and match: in all its games, or beside `rival`."""
        met = (match for match in self._outcomes if name in match and (rival is None or rival in match))
        both = np.stack([self._outcomes[match][:, match.index(name)] for match in met], axis=1)
        return both[..., 0], both[..., 1]

    def _ahead(self, name: str, rival: str) -> intervals.Estimate:
        """Return how often a bot ends ahead of a rival: at one table, or in a solo game on one deal."""
        pairs = ((name, rival), (rival, name)) if self._at_a_table > 1 else ((name,), (rival,))
        mine, theirs = (np.nan_to_num(sum(self.games_of(*pair)), nan=-math.inf) for pair in pairs)
        return intervals.rate_by_deal((mine > theirs) + (mine == theirs) / 2)

    def standings(self) -> pd.DataFrame:
        rows = []
        for name in self._names:
            (won, leads), fault = self.games_of(name), self._referee.first_faults.get(name)
            rate, problem = intervals.rate_by_deal(won), fault.problem if fault else ""
            if fault and fault.record and name in (forfeits := self._referee.plan.forfeits):
                forfeit = tr("It held play up too often, and forfeited all from game {game} on.", game=forfeits[name])
                problem = sentences(problem, forfeit)
            rows.append((name, rate.games, *rate[:3], np.isnan(leads).sum(), problem, fault.record if fault else ""))
        columns = ["bot", "games", "win_rate", "win_low", "win_high", "faults", "first_fault", "record"]
        table = pd.DataFrame(rows, columns=columns).sort_values("win_rate", ascending=False, kind="stable")
        is_above = table["win_low"].to_numpy()[:, None] > table["win_high"].to_numpy()
        table.insert(5, "best_place", 1 + is_above.sum(axis=0))
        table.insert(6, "worst_place", len(table) - is_above.sum(axis=1))
        return table.reset_index(drop=True)

    def pairs(self) -> list[dict[str, Any]]:
        return [{"bot": a, "rival": b, **self._ahead(a, b)._asdict()} for a, b in permutations(self._names, 2)]


def _outcomes_in(games: pd.DataFrame, start: State) -> Floats:
    """Return the outcomes in a table of `simulate`, for a game in which two seats score."""
    scores, winner = games.filter(like="score_").to_numpy(), games["winner"]
    won = np.transpose([(winner == seat) + (winner == DRAW) / 2 for seat in start.seats])
    return np.stack([won, scores - scores[:, ::-1]], axis=2)[:, : len(start.deciders)]


def tournament(
    game: Game,
    bots: Bots,
    games: int = 200,
    seed: int | str | None = 0,
    *,
    seconds: float = 1.0,
    cores: int | None = None,
    progress: bool | Progress = True,
    **options: Any,
) -> pd.DataFrame:
    """Have every bot meet every other on the same deals, and return the standings, best first.

    `bots` is a dict by name, or a list. Each is in any form that `simulate` takes, or is the `Path` of a Python file,
    whose code then runs with your rights. `games` counts the deals. A bot loses a game in which it fails or takes more
    than `seconds` for a move, and its `first_fault` comes with a `record` for `fw.board`. `fw.charts.tournament` draws
    the table. The other arguments are those of `simulate`.

    >>> import forsale_furnace as ff
    >>> table = ff.tournament("forsale-duel", {"mine": lambda view: "bid 1", "kit": "steady"}, games=10)
    >>> table[["bot", "games", "win_rate", "faults"]].values.tolist()
    [['kit', 20, 1.0, 0], ['mine', 20, 0.0, 20]]
    """
    start, workers = simulated_position(game, options), checked_workers(cores, progress)
    played = Tournament(start, named(bots), games, checked_seed(seed), seconds, workers)
    table = played.standings()
    table.attrs = {"is_solo": len(start.deciders) == 1, "pairs": played.pairs()}
    return table
