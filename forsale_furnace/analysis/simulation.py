"""Many games between bots, as tables. They are played on a batch kernel if one fits, or else on the readable rules."""

import random
import secrets
import threading
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from functools import cached_property, reduce
from typing import Any, Self, TypeVar

import numpy as np
import pandas as pd

from ..bots import bot
from ..bots.entrants import Entrant, Player, entrant
from ..kernels.batch import BOTS as KERNEL_BOTS
from ..kernels.batch import DRAWN, NO_CARD, Details, Kernel, Results, Table
from ..kernels.forsale.play import duel, solo
from ..kernels.furnace.play import batch as furnace
from ..kernels.rng import seed_key
from ..rules.arguments import in_seat_order, number_or_text_seed, whole
from ..rules.errors import OptionError, with_accepted
from ..rules.games import BASE, DUEL, FURNACE, GAMES, SOLO, ByGame
from ..rules.language import tr, tr_n
from ..rules.move import Move
from ..rules.state import CHANCE, DRAW, State
from ..rules.wording import listed, sentences
from ..storage.new_game import new_game, simulated_position
from ..storage.records import Game, write_record
from . import intervals, rows, tables
from .progress import Progress, checked_progress
from .workers import Workers, usable_cores

# With None, a game is always simulated on the readable rules.
KERNELS: ByGame[Kernel | None] = ByGame("kernel", {SOLO: solo, DUEL: duel, BASE: None, FURNACE: furnace})

MOST_GAMES = 100_000_000
MOST_DETAILED = 1_000_000  # a detail table takes up to 2 KB a game
MOST_BIDS, MOST_LEDGERS = 500_000, 100_000  # games, since these two take up to 4 KB and 12 KB
MOST_CORES = 1024
SMALLEST_BATCH, LARGEST_BATCH = 256, 16384

T = TypeVar("T")


class Simulation(ABC):
    """The games that `simulation` played. `games` has a row for each; the other tables are made when first read.

    >>> import forsale_furnace as ff
    >>> played = ff.simulation("forsale-solo", ["steady"], games=100)
    >>> played.summary.seat.tolist()
    ['player', 'dummy']
    """

    def __init__(self, start: State, bots: Sequence[Entrant], seed: int | str, count: int, workers: Workers) -> None:
        self.game, self.options, self.root, self.seed = start.game, start.options, start.root, seed
        self._start, self._count, self._workers = start, count, workers
        self.bots = {seat: bot.name for seat, bot in zip(start.deciders, bots, strict=True)}
        scores, winner = self._play(bots)  # a draw is -1, and so takes the last name below
        self.games = pd.DataFrame(
            {"game": np.arange(count), "winner": pd.Series([*start.seats, DRAW]).array.take(winner)}
            | {f"score_{seat}": scores[:, index].astype(np.int64) for index, seat in enumerate(start.seats)},
            copy=False,
        )

    @abstractmethod
    def _play(self, bots: Sequence[Entrant]) -> Results: ...

    @abstractmethod
    def _moves(self, game: int) -> Sequence[Move | str]: ...

    @abstractmethod
    def _make_table(self, name: str) -> pd.DataFrame: ...

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row per seat: its wins, which leave out draws, and its mean score, each with a 95% interval."""
        winners = self.games["winner"].value_counts()
        lines = []
        for seat in self._start.seats:
            wins, draws, games = int(winners.get(seat, 0)), int(winners.get(DRAW, 0)), len(self.games)
            rate, score = intervals.win_rate(wins, games), intervals.mean(self.games[f"score_{seat}"])
            lines.append((seat, self.bots.get(seat, seat), games, wins, draws, *rate[:3], *score[:3]))
        counts = ["seat", "bot", "games", "wins", "draws"]
        return pd.DataFrame(
            lines, columns=[*counts, "win_rate", "win_low", "win_high", "score", "score_low", "score_high"]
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

    @cached_property
    def bids(self) -> pd.DataFrame:
        """`ff.tables.bids` of every game, after a column `game`. It is made for up to 500,000 games."""
        return self._table("bids", MOST_BIDS)

    @cached_property
    def ledger(self) -> pd.DataFrame:
        """`ff.tables.ledger` of every game, after a column `game`. It is made for up to 100,000 games."""
        return self._table("ledger", MOST_LEDGERS)

    def first(self, games: int) -> Self:
        """Return the first games alone, for tables that would be too large for all of them.

        >>> import forsale_furnace as ff
        >>> played = ff.simulation("forsale-solo", ["steady"], games=1000)
        >>> len(played.first(3).bids)
        30
        """
        count = whole("games", games, 1)
        if count >= self._count:
            return self
        part = object.__new__(type(self))
        cached = dir(type(self))
        vars(part).update({name: value for name, value in vars(self).items() if name not in cached})
        part._count, part.games = count, self.games[:count]
        return part

    def record(self, game: int) -> str:
        """Return the record of one game, given its number in `games`.

        >>> import forsale_furnace as ff
        >>> played = ff.simulation("forsale-solo", ["steady"], games=10)
        >>> ff.read_record(played.record(7)).winner == played.games.winner[7]
        True
        """
        return write_record(self.final_state(whole("game", game, 0, self._count - 1)))

    def final_state(self, game: int) -> State:
        """Return the end of one game, by replaying its moves."""
        return reduce(State.play, self._moves(game), self.root)

    def _table(self, name: str, most: int | None = None) -> pd.DataFrame:
        if self._count > (most := most or MOST_DETAILED):
            problem = tr("The {name} table of {n:,} games is too large.", name=name, n=self._count)
            raise OptionError(with_accepted(problem, tr("up to {most:,} games, as from .first({most:_})", most=most)))
        return self._make_table(name)

    def _types(self, name: str) -> dict[str, Any]:
        """Return the name and the pandas type of each column of a table."""
        return {"game": int} | dict(getattr(rows, name)(self._start).columns)

    def __repr__(self) -> str:
        *others, last = self.bots.values()
        bots = f"{', '.join(others)} and {last}" if others else last
        games = f"{self._count} game{'s' * (self._count != 1)}"
        return f"<Simulation of {self.game}: {games} by {bots}, seed {self.seed}>"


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
    """Play as `simulate` does, and return a `Simulation`: each game's record, and `ff.tables` for all of them.

    >>> import forsale_furnace as ff
    >>> played = ff.simulation("furnace-solo", ["steady"], games=100, seed=1)
    >>> played.rounds.columns.tolist()
    ['game', 'seat', 'phase', 'round', 'income', 'score']
    """
    start = simulated_position(game, options)
    entrants = [entrant(bot) for bot in _one_per_seat(start, bots)]
    count = whole("games", games, 1, MOST_GAMES)
    kind = _OnKernel if fits_a_kernel(start, [bot.name if bot.is_ours else "" for bot in entrants]) else _OnRules
    return kind(start, entrants, checked_seed(seed), count, checked_workers(cores, progress))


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
    """Play many games between bots, and return a row for each: `game`, `winner`, and `score_<seat>` for each seat.

    `game` is a game's name, or a state or a record from which every game goes on. `bots` has one bot for each deciding
    seat, in seat order: `"random"`, `"steady"`, `"seasoned"`, `"expert"`, or any function from a view to a move. One
    seed gives the same deals and dice to every bot, on any number of `cores`; None takes a fresh seed. `progress` is a
    bar for long runs, False, or a function of the games done and their total. Other keywords are the game's options.

    >>> import forsale_furnace as ff
    >>> games = ff.simulate("forsale-duel", ["steady", "random"], games=1000, seed=1, refund="up")
    >>> games.winner.value_counts().idxmax()
    'p1'
    """
    return simulation(game, bots, games, seed, cores=cores, progress=progress, **options).games


def _one_per_seat(start: State, bots: Any) -> list[Any]:
    seats, given = start.deciders, in_seat_order("bots", bots)
    if len(given) != len(seats):
        hint = tr("Option players sets the number of seats.") if "players" in start.options.named() else ""
        facts = {"game": start.game, "seats": listed(seats), "given": len(given)}
        problem = tr_n(
            "{game} needs {n} bot, for {seats}, not {given}.",
            "{game} needs {n} bots, for {seats}, not {given}.",
            len(seats),
            **facts,
        )
        raise OptionError(sentences(problem, hint))
    return given


def checked_seed(seed: object) -> int | str:
    return secrets.randbelow(10**9) if seed is None else number_or_text_seed(seed)


def checked_workers(cores: object, progress: object) -> Workers:
    return Workers(
        usable_cores() if cores is None else whole("cores", cores, 1, MOST_CORES), checked_progress(progress)
    )


def fits_a_kernel(start: State, bots: Iterable[str]) -> bool:
    """Return whether a batch kernel can play these bots of the kit's from `start`."""
    return bool(_kernel_for(start)) and all(bot in KERNEL_BOTS for bot in bots)


def play_out(start: State, bots: dict[str, Entrant], seed: int | str, game: int) -> Iterator[State]:
    """Play game number `game` of a seed on the readable rules, and yield each of its states from the first on."""
    kernel, key = _kernel_for(start), seed_key(seed)
    state = start.sample_secrets(random.Random(f"{seed}/{game}/secrets"))
    choosers = {seat: bot.seated(f"{seed}/{game}/{seat}") for seat, bot in bots.items()}
    yield state
    while seat := state.to_move:
        if seat != CHANCE:
            state = bots[seat].moved(state, choosers[seat], game)
        else:
            state = state.play(kernel.chance(state, key, game) if kernel else state.seeded_chance(f"{seed}/{game}"))
        yield state


def _kernel_for(start: State) -> Kernel | None:
    """Return the game's batch kernel, or None if it has none or `start` is not the set-up, where kernels start."""
    return None if start.history or start.is_from_position else KERNELS[start.game]


class _OnKernel(Simulation):
    """Played on a batch kernel. Only the results are kept, so details come from playing the games again."""

    @property
    def _kernel(self) -> Kernel:
        kernel = KERNELS[self.game]
        assert kernel
        return kernel

    def _play(self, bots: Sequence[Entrant]) -> Results:
        self._match = self.options, tuple(bot.name for bot in bots), seed_key(self.seed)
        parts = self._in_batches(lambda first, count: self._kernel.results(*self._match, first, count))
        return Results(*map(np.concatenate, zip(*parts, strict=True)))

    def _moves(self, game: int) -> list[Move]:
        return self._kernel.moves(*self._match, game)

    def _make_table(self, name: str) -> pd.DataFrame:
        def batch(first: int, count: int) -> tuple[dict[str, Any], Any]:
            games = *self._match, first, count
            if name in _FROM_DETAILS:
                columns, names = _FROM_DETAILS[name](self._kernel.details(*games), self._start.seats)
            else:
                columns, names = getattr(self._kernel, name)(*games)
            # Narrow until they are joined, so that a large table is never held twice.
            narrow = {column: np.ascontiguousarray(values, np.int32) for column, values in columns.items()}
            return narrow | {"game": narrow["game"] + first}, names

        parts, (names, *_) = zip(*self._in_batches(batch), strict=True)
        table: dict[str, Any] = {}
        for column, kind in self._types(name).items():
            table[column] = np.concatenate([part.pop(column) for part in parts], dtype=np.int64)
            if column in names:
                has_gaps = isinstance(kind, str)
                table[column] = pd.Series(names[column], dtype=kind).array.take(table[column], allow_fill=has_gaps)
        return pd.DataFrame(table, copy=False)

    def _in_batches(self, work: Callable[[int, int], T]) -> list[T]:
        batch = min(max(self._count // (8 * self._workers.cores), SMALLEST_BATCH), LARGEST_BATCH)
        return self._workers.run(lambda numbers, _: work(numbers.start, len(numbers)), self._count, batch)


def _rounds(details: Details, seats: Sequence[str]) -> Table:
    by_period = details.rounds.swapaxes(1, 2)
    game, period, seat = np.indices(by_period.shape[:3], np.int32).reshape(3, -1)
    phases, numbers = zip(*details.periods, strict=True)
    number, income, score = np.array(numbers)[period], by_period[..., 0].ravel(), by_period[..., 1].ravel()
    columns = {"game": game, "seat": seat, "phase": period, "round": number, "income": income, "score": score}
    return Table(columns, {"seat": seats, "phase": phases})


def _cards(details: Details, seats: Sequence[str]) -> Table:
    game, seat, place = np.nonzero(details.cards[..., 0] != NO_CARD)
    order = np.lexsort((seat, details.cards[game, seat, place, 1], game))
    game, seat, place = game[order], seat[order], place[order]
    card, number, paid, income = details.cards[game, seat, place].T
    columns = {"game": game, "seat": seat, "card": card, "round": number, "paid": paid, "income": income}
    return Table(columns, {"seat": seats, "card": details.card_names})


def _flows(details: Details, seats: Sequence[str]) -> Table:
    paid, gained = details.flows[..., 0], details.flows[..., 1]
    game, seat, step, goods = at = np.nonzero(paid | gained)
    columns = {"game": game, "seat": seat, "step": step, "goods": goods, "paid": paid[at], "gained": gained[at]}
    return Table(columns, {"seat": seats, "step": details.steps, "goods": details.goods})


_FROM_DETAILS = {"rounds": _rounds, "cards": _cards, "flows": _flows}


class _OnRules(Simulation):
    """Played on the readable rules: with `expert` or a user's bot, in the base game, or from a position.

    Each game's moves are kept, since a user's bot need not play the same way twice.
    """

    def _play(self, bots: Sequence[Entrant]) -> Results:
        # Only the experts spend their time outside the GIL, and a user's bot need not be safe among threads.
        is_shared = all(bot.is_ours for bot in bots) and any(bot.name == "expert" for bot in bots)
        workers = self._workers if is_shared else self._workers._replace(cores=1)
        seated = dict(zip(self._start.deciders, bots, strict=True))
        played = workers.run(lambda numbers, stop: self._play_one(seated, numbers.start, stop), self._count, batch=1)
        scores, winners, self._packed_moves = zip(*played, strict=True)
        return Results(np.array(scores), np.array(winners))

    def _play_one(self, bots: dict[str, Entrant], game: int, stop: threading.Event) -> tuple[Sequence[int], int, bytes]:
        """Return one game's scores, the index of its winner, and its moves, compressed."""
        for state in play_out(self._start, bots, self.seed, game):  # noqa: B007
            if stop.is_set():
                raise CancelledError
        packed = zlib.compress("\n".join(str(turn.move) for turn in state.history).encode())
        winner = DRAWN if state.winner == DRAW else state.seats.index(state.winners[0])
        return tuple(state.scores.values()), winner, packed

    def _moves(self, game: int) -> list[str]:
        return zlib.decompress(self._packed_moves[game]).decode().split("\n")

    def _make_table(self, name: str) -> pd.DataFrame:
        return (self._small_tables if name in _FROM_DETAILS else self._replayed([name]))[name]

    @cached_property
    def _small_tables(self) -> dict[str, pd.DataFrame]:
        """The rounds, cards and flows, made at once since replaying costs more than tabulating."""
        return self._replayed(list(_FROM_DETAILS))

    def _replayed(self, names: Sequence[str]) -> dict[str, pd.DataFrame]:
        def batch(numbers: range, _: threading.Event) -> dict[str, pd.DataFrame]:
            ends = {game: self.final_state(game) for game in numbers}
            return {name: self._tabulate(name, ends) for name in names}

        parts = self._workers._replace(cores=1).run(batch, self._count, batch=50)
        return {name: pd.concat([part[name] for part in parts], ignore_index=True) for name in names}

    def _tabulate(self, name: str, ends: dict[int, State]) -> pd.DataFrame:
        lines = [(game, *row.values()) for game, end in ends.items() for row in getattr(rows, name)(end)]
        table = rows.Rows(lines, self._types(name))
        if name == "cards":
            table.sort(key=lambda row: (row["game"], row["round"], self._start.seats.index(row["seat"])))
        return tables.frame(table)


def warm() -> None:
    """Compile the kernels that simulations use. `coach/compiling.py` calls this by name."""
    for game in GAMES:
        seats = len(new_game(game).deciders)
        played = simulation(game, ["steady"] * seats, games=2, seed=0)
        _ = played.rounds, played.cards, played.flows, played.bids, played.ledger, played.record(0)
        # A user's bot and the expert play on the readable rules, with dice from a kernel of their own.
        simulate(game, [bot("random", 0).choose] * seats, games=1, seed=0)
