import _thread
import re
import signal
import threading
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import forsale_furnace as ff
from forsale_furnace import BotError
from forsale_furnace.analysis import simulation as module

TABLES = ("games", "rounds", "cards", "flows", "bids", "ledger")
ON_KERNELS = [
    ("forsale-solo", ["random"], {"coins": 7, "opening_bid": 1, "bid_floor": 1}),
    ("forsale-duel", ["steady", "random"], {"refund": "up"}),
    ("furnace-solo", ["steady"], {}),
    ("furnace-solo", ["random"], {"capitalists": "player", "shortfall": "skip"}),
]


def steady(view):
    return ff.bot("steady").choose(view)


@pytest.mark.parametrize(
    ("game", "bots", "options"), [*ON_KERNELS, ("forsale-base", ["steady", "random", steady, "random"], {"players": 4})]
)
def test_the_tables_are_those_of_each_games_record(game, bots, options):
    played = ff.simulation(game, bots, games=10, seed=3, **options)
    for number, row in played.games.set_index("game").iterrows():
        state = ff.read_record(played.record(number))
        assert row.to_dict() == {"winner": state.winner} | {f"score_{seat}": n for seat, n in state.scores.items()}
        for name in TABLES[1:]:
            expected = getattr(ff.tables, name)(state)
            if name == "cards":
                expected = expected.iloc[np.lexsort((expected.seat.map(state.seats.index), expected["round"]))]
            rows = getattr(played, name).query("game == @number").drop(columns="game")
            assert_frame_equal(rows.reset_index(drop=True), expected.reset_index(drop=True))


@pytest.mark.parametrize(("game", "bots", "options"), ON_KERNELS)
def test_cores_and_length_change_no_game(game, bots, options):
    one, three = (ff.simulation(game, bots, games=3000, seed=5, cores=cores, **options) for cores in (1, 3))
    for name in TABLES:
        assert getattr(one, name).equals(getattr(three, name)), name
    assert_frame_equal(ff.simulate(game, bots, games=700, seed=5, **options), one.games[:700])
    assert not ff.simulate(game, bots, games=700, seed=6, **options).equals(one.games[:700])
    last = one.rounds.groupby(["game", "seat"]).score.last().unstack().add_prefix("score_")
    assert (last == one.games[last.columns]).all(axis=None)


def test_the_expert_plays_alike_on_any_number_of_cores():
    one, three = (ff.simulation("forsale-solo", ["expert"], games=4, seed=2, cores=cores) for cores in (1, 3))
    assert [one.record(game) for game in range(4)] == [three.record(game) for game in range(4)]


@pytest.mark.parametrize(("game", "seats"), [("forsale-solo", 1), ("forsale-duel", 2), ("furnace-solo", 1)])
def test_a_users_bot_meets_the_kernels_luck(game, seats):
    ours, theirs = (ff.simulation(game, [bot] * seats, games=5, seed="pair") for bot in ("steady", steady))
    for name in TABLES:
        assert_frame_equal(getattr(ours, name), getattr(theirs, name))


def test_bots_come_in_many_forms():
    class ExpertProducer:
        def choose(self, view):
            return str(steady(view))

    expected = ff.simulate("forsale-solo", ["steady"], games=3)
    for bots in (" Steady", [ff.bot("steady", seed=9)], steady, (ExpertProducer(),), iter([ff.bot("steady").choose])):
        assert_frame_equal(ff.simulate("forsale-solo", bots, games=np.int64(3)), expected)
    assert len(ff.simulate("forsale-solo", "steady", games=1e3)) == 1000


class Counting:
    def __init__(self):
        self.moves = 0

    def choose(self, view):
        assert self.moves == sum(turn.seat == view.to_move for turn in view.history)
        self.moves += 1
        return view.legal_moves()[0]

    __call__ = choose


@pytest.mark.parametrize("form", [lambda bot: bot, lambda bot: bot.choose, lambda bot: bot.__call__])
def test_each_game_seat_and_half_starts_from_a_copy_of_the_bot(form):
    bot = Counting()
    table = ff.compare("forsale-duel", [form(bot)] * 2, {"refund": "up"}, games=3)
    assert (table.games[0], bot.moves) == (3, 0)


def test_a_plain_function_shares_what_it_closes_over_and_what_cannot_be_copied_is_named():
    bot, calls = Counting(), []
    bot.lock = threading.Lock()
    with pytest.raises(ff.OptionError, match=r"cannot be copied .*lock.* give a plain function"):
        ff.simulate("forsale-solo", [bot], games=2)
    ff.simulate("forsale-solo", [lambda view: calls.append(bot) or view.legal_moves()[-1]], games=2)
    assert calls == [bot] * 40


def test_a_bot_that_asks_for_random_numbers_repeats():
    def whim(view, rng):
        return rng.choice(view.legal_moves())

    first, again = (ff.simulate("forsale-duel", [whim, whim], games=4, seed=1) for _ in range(2))
    assert_frame_equal(first, again)


def test_a_fresh_seed_is_kept():
    played = ff.simulation("forsale-solo", ["random"], games=50, seed=None)
    assert_frame_equal(ff.simulate("forsale-solo", ["random"], games=50, seed=played.seed), played.games)
    assert not ff.simulate("forsale-solo", ["random"], games=50, seed=None).equals(played.games)


def test_a_users_bot_sees_no_secret():
    seen = set()

    def peek(view):
        if view.phase == "selling":
            seen.add((view.holding("p1").played, str(view.history[-1].move)))
        return view.legal_moves()[0]

    ff.simulate("forsale-duel", ["steady", peek], games=2)
    assert seen == {(0, "play ?")}


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda: 1 / 0, "raised ZeroDivisionError"),
        (lambda: "play 31", "illegal move.*rule solo.sell"),
        (lambda: 17, "illegal move"),
        (lambda: ff.Move("play", 17), "illegal move"),
        (lambda: None, '"return" missing'),
    ],
)
def test_a_failing_bots_error_carries_the_record(slip, words):
    def clumsy(view):
        return slip() if (view.phase, view.round) == ("selling", 3) else steady(view)

    with pytest.raises(BotError, match=f'(?s)"clumsy", as player in game 0.*{words}') as caught:
        ff.simulate("forsale-solo", [clumsy], games=2, coins=9)
    state = ff.read_record(caught.value.record)
    assert (state.phase, state.round, state.to_move, state.options.coins) == ("selling", 3, "player", 9)
    assert caught.value.view == state
    assert caught.value.record in str(caught.value)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"game": "forsale-sollo"}, 'mean "forsale-solo"'),
        ({"bots": ["stedy"]}, 'mean "steady"'),
        ({"bots": []}, "needs 1 bot, for player, not 0"),
        ({"game": "forsale-base", "bots": ["random"] * 4}, "Option players"),
        ({"game": "forsale-duel", "bots": {"random", "steady"}}, "seat order"),
        ({"bots": None}, "not a bot"),
        ({"bots": [dict]}, "not a bot"),
        ({"bots": [lambda: "low"]}, r"Accepted: \(view\)"),
        *(({"games": games}, "games cannot be") for games in (0, -1, 2.5, "10", True, None, 10**12, float("nan"))),
        ({"games": np.array([5, 6])}, "games cannot be"),
        *(({"seed": seed}, "seed cannot be") for seed in (1.5, True)),
        ({"cores": 0}, "cores cannot be"),
        *(({"progress": progress}, "progress cannot be") for progress in ("yes", None, 1)),
        ({"coins": 41}, "0 to 40"),
        ({"game": "furnace-solo", "production": "table"}, "no real table"),
    ],
)
def test_bad_arguments_are_named(arguments, words):
    with pytest.raises(ff.OptionError, match=words):
        ff.simulate(**{"game": "forsale-solo", "bots": ["random"]} | arguments)


def test_requests_beyond_a_simulation_are_refused(monkeypatch):
    played = ff.simulation("forsale-solo", ["random"], games=10)
    with pytest.raises(ff.OptionError, match="from 0 to 9"):
        played.record(10)
    monkeypatch.setattr(module, "MOST_DETAILED", 9)
    with pytest.raises(ff.OptionError, match="up to 9 games"):
        _ = played.rounds
    with pytest.raises(ff.OptionError, match=r"ledger table of 100,001 games .* .first\(100_000\)"):
        _ = ff.simulation("forsale-solo", ["steady"], games=100_001).ledger


@pytest.mark.parametrize("bot", ["steady", steady])
def test_the_first_games_are_a_simulation_of_their_own(bot):
    played, short = (ff.simulation("forsale-solo", [bot], games=games) for games in (5, 3))
    whole = {name: getattr(played, name) for name in (*TABLES, "summary")}
    for name in whole:
        assert_frame_equal(getattr(played.first(3), name), getattr(short, name))
        assert getattr(played.first(9), name) is whole[name]


def test_the_summary_counts_the_games():
    played = ff.simulation("forsale-duel", ["steady", "steady"], games=4000)
    summary, winners = played.summary.set_index("seat"), played.games.winner
    assert summary.wins.to_dict() == {seat: (winners == seat).sum() for seat in ("p1", "p2")}
    assert summary.draws["p1"] == (winners == "draw").sum() == 4000 - summary.wins.sum() > 0
    assert summary.score_low["p2"] < played.games.score_p2.mean() < summary.score_high["p2"]
    assert pd.api.types.is_string_dtype(winners)


@pytest.fixture
def interruptible():
    """A job that a shell starts in the background ignores interrupts."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("interruptible")
@pytest.mark.parametrize("cores", [1, 2])
def test_progress_counts_up_and_an_interrupt_leaves_nothing_running(cores):
    told = []
    ff.simulate("forsale-solo", ["random"], games=50_000, cores=cores, progress=lambda *counts: told.append(counts))
    assert len(told) > 3 and told == sorted(set(told)) and told[-1] == (50_000, 50_000)

    told.clear()

    def interrupt(done, total):
        told.append(done)
        if len(told) == 3:
            _thread.interrupt_main()

    with pytest.raises(KeyboardInterrupt):
        ff.simulate("forsale-solo", ["random"], games=10**8, cores=cores, progress=interrupt)
    assert len(told) == 3
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("simulation")]


def test_only_a_long_run_shows_a_bar(monkeypatch):
    bars = []

    class Bar:
        def __init__(self, total, initial, **look):
            self.total, self.n, self.closed = total, initial, False
            bars.append(self)

        def update(self, more):
            self.n += more

        def close(self):
            self.closed = True

    monkeypatch.setattr("tqdm.auto.tqdm", Bar)
    for seconds, progress in (3600, True), (0, False), (0, True):
        monkeypatch.setattr("forsale_furnace.analysis.progress.QUIET_SECONDS", seconds)
        ff.simulate("forsale-solo", ["random"], games=5000, progress=progress)
    assert [vars(bar) for bar in bars] == [{"total": 5000, "n": 5000, "closed": True}]


def test_the_manuals_examples_run():
    manual = (Path(__file__).parents[2] / "docs" / "simulation.md").read_text(encoding="utf-8")
    names = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)), names)
    assert ff.read_record(names["richest"]).scores["automa"] == names["played"].games.score_automa.max()
    assert all(f"`{column}`" in manual for column in names["played"].summary.columns.drop("seat"))
