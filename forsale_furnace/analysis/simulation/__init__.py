"""Many games between bots, as tables."""

import secrets
from collections.abc import Iterable
from functools import cached_property, reduce
from typing import Any

import numpy as np
import pandas as pd

from ...bots import bot
from ...bots.entrants import Player, entrant
from ...kernels.batch import BOTS as KERNEL_BOTS
from ...rules.arguments import in_seat_order, number_or_text_seed, whole
from ...rules.errors import OptionError, accepting
from ...rules.games import GAMES
from ...rules.state import DRAW, State
from ...rules.wording import counted, listed
from ...storage.new_game import new_game, simulated_position
from ...storage.records import Game, write_record
from .. import intervals
from ..progress import Progress, checked_progress
from ..workers import Workers, usable_cores
from .on_kernels import KERNELS, KernelRun
from .on_rules import RulesRun

MOST_GAMES = 100_000_000
MOST_DETAILED = 1_000_000  # a detail table takes up to 2 KB a game
MOST_CORES = 1024


class Simulation:
    """Games that were played. `games` has a row for each; the other tables are made when first asked for."""

    def __init__(self, start: State, bots: dict[str, str], seed: int | str, run: KernelRun | RulesRun) -> None:
        self.game, self.options, self.seed = start.game, start.options, seed
        self.bots = bots  # their names, by seat
        self._start, self._run = start, run
        scores, winner = run.play()  # a draw is -1, and so takes the last name below
        self.games = pd.DataFrame(
            {"game": np.arange(len(winner)), "winner": pd.Series([*start.seats, DRAW]).array.take(winner)}
            | {f"score_{seat}": scores[:, index].astype(np.int64) for index, seat in enumerate(start.seats)},
            copy=False,
        )
        self._count = len(winner)

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row per seat: its wins, which leave out draws, and its mean score, each with a 95% interval."""
        winners = self.games["winner"].value_counts()
        rows = []
        for seat in self._start.seats:
            wins, draws, games = int(winners.get(seat, 0)), int(winners.get(DRAW, 0)), len(self.games)
            rate, score = intervals.win_rate(wins, games), intervals.mean(self.games[f"score_{seat}"])
            rows.append((seat, self.bots.get(seat, seat), games, wins, draws, *rate[:3], *score[:3]))
        counts = ["seat", "bot", "games", "wins", "draws"]
        return pd.DataFrame(
            rows, columns=[*counts, "win_rate", "win_low", "win_high", "score", "score_low", "score_high"]
        )

    @cached_property
    def rounds(self) -> pd.DataFrame:
        """`ff.tables.rounds` of every game, after a column `game`."""
        return self._table("rounds")

    @cached_property
    def cards(self) -> pd.DataFrame:
        """`ff.tables.cards` of every game, after a column `game`, sorted by round and seat."""
        return self._table("cards")

    @cached_property
    def flows(self) -> pd.DataFrame:
        """`ff.tables.flows` of every game, after a column `game`."""
        return self._table("flows")

    def record(self, game: int) -> str:
        """The record of one game, by its number in `games`."""
        return write_record(self._end(whole("game", game, 0, self._count - 1)))

    def _end(self, game: int) -> State:
        return reduce(State.play, self._run.moves(game), self._start.set_up(self.options))

    def _table(self, name: str) -> pd.DataFrame:
        if self._count > MOST_DETAILED:
            problem = f"The {name} table of {self._count:,} games is too large."
            raise OptionError(accepting(problem, f"up to {MOST_DETAILED:,} games"))
        return self._run.table(name)

    def __repr__(self) -> str:
        bots = listed(self.bots.values())
        return f"<Simulation of {self.game}: {counted(self._count, 'game', 'games')} by {bots}, seed {self.seed}>"


def simulation(
    game: Game,
    bots: Player | Iterable[Player],
    games: int = 1000,
    seed: int | str | None = 0,
    *,
    cores: int | None = None,
    progress: bool | Progress = True,
    **options: Any,
) -> Simulation:
    """Play as `simulate` does, and keep the games: for tables by round, card and flow, and for any one's record."""
    start = simulated_position(game, options)
    entrants = [entrant(bot) for bot in _one_per_seat(start, bots)]
    count = whole("games", games, 1, MOST_GAMES)
    seed = secrets.randbelow(10**9) if seed is None else number_or_text_seed(seed)
    cores = usable_cores() if cores is None else whole("cores", cores, 1, MOST_CORES)
    workers = Workers(cores, checked_progress(progress))

    names = [bot.name for bot in entrants]
    kernel = KERNELS[start.game]
    run: KernelRun | RulesRun
    if kernel and not start.history and all(bot.is_ours and bot.name in KERNEL_BOTS for bot in entrants):
        run = KernelRun(start, kernel, names, seed, count, workers)
    else:
        run = RulesRun(start, kernel, entrants, seed, count, workers)
    return Simulation(start, dict(zip(start.deciders, names, strict=True)), seed, run)


def simulate(
    game: Game,
    bots: Player | Iterable[Player],
    games: int = 1000,
    seed: int | str | None = 0,
    *,
    cores: int | None = None,
    progress: bool | Progress = True,
    **options: Any,
) -> pd.DataFrame:
    """A row per game: `game`, `winner`, and `score_<seat>` for each seat.

    `game` is a game's name, or a state or a record from which every game goes on. `bots` has one bot for each deciding
    seat, in seat order: `"random"`, `"steady"`, `"seasoned"`, `"expert"`, or any function from a view to a move. One
    seed gives the same deals and dice to every bot, on any number of `cores`; None takes a fresh seed. `progress` is a
    bar for long runs, False, or a function of the games done and their total. Other keywords are the game's options.
    """
    return simulation(game, bots, games, seed, cores=cores, progress=progress, **options).games


def _one_per_seat(start: State, bots: Any) -> list[Any]:
    seats, given = start.deciders, in_seat_order("bots", bots)
    if len(given) != len(seats):
        hint = " Option players sets the number of seats." if "players" in start.options.named() else ""
        raise OptionError(
            f"{start.game} needs {counted(len(seats), 'bot', 'bots')}, for {listed(seats)}, not {len(given)}.{hint}"
        )
    return given


def warm() -> None:
    """Compile the kernels that simulations use. `coach/compiling.py` calls this by name."""
    for game in GAMES:
        seats = len(new_game(game).deciders)
        played = simulation(game, ["steady"] * seats, games=2, seed=0)
        _ = played.rounds, played.cards, played.flows, played.record(0)
        # A user's bot and the expert play on the readable rules, with dice from a kernel of their own.
        simulate(game, [bot("random", 0).choose] * seats, games=1, seed=0)
