"""A tournament is fair, repeats, and outlasts whatever a bot does."""

import os
import random
import subprocess
import sys
import threading
import time
from random import choice

import numpy as np
import pandas as pd
import psutil
import pytest

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.rules import language

pytestmark = pytest.mark.compiled

SOLO, DUEL, BASE, FURNACE = "forsale-solo", "forsale-duel", "forsale-base", "furnace-solo"
RATES = ["games", "win_rate", "win_low", "win_high", "best_place", "worst_place", "faults"]
calls = []


def steady(view):
    return ff.bot("steady").choose(view)


def coin_flip(view, rng):
    return rng.choice(view.legal_moves())


def in_round(number, act):
    return lambda view: act() if view.round == number else steady(view)


def hang():
    while True:
        try:
            time.sleep(100)
        except BaseException:
            continue


def throw(error):
    raise error


def by_name(*args, **kwargs):
    return ff.tournament(*args, **kwargs).set_index("bot")


def workers():
    """loky keeps two idle helpers, which end with Python."""
    return [child for child in psutil.Process().children(True) if "resource_tracker" not in " ".join(child.cmdline())]


@pytest.fixture(autouse=True)
def no_process_is_left():
    before = workers()
    yield
    assert [child for child in workers() if child not in before] == []


@pytest.mark.parametrize(
    ("game", "options", "per_deal"), [(SOLO, {}, 1), (FURNACE, {}, 1), (DUEL, {}, 4), (BASE, {"players": 4}, 16)]
)
def test_two_copies_tie_exactly(game, options, per_deal):
    table = ff.tournament(game, {"A": coin_flip, "B": coin_flip, "C": "steady"}, games=5, seed=1, **options)
    rows = table.set_index("bot")
    assert rows.loc["A", RATES].tolist() == rows.loc["B", RATES].tolist()
    assert set(rows.games) == {5 * per_deal} and table.win_rate.is_monotonic_decreasing
    ahead = {(pair["bot"], pair["rival"]): pair["value"] for pair in table.attrs["pairs"]}
    assert ahead["A", "B"] == 0.5 < ahead["C", "A"] == pytest.approx(1 - ahead["A", "C"])


def test_the_games_are_those_of_a_simulation_on_a_kernel_or_off_it():
    first = ff.simulate(DUEL, ["steady", "seasoned"], 60, seed=3, refund="up").winner
    second = ff.simulate(DUEL, ["seasoned", "steady"], 60, seed=3, refund="up").winner
    wins = (first == "p1").sum() + (second == "p2").sum() + ((first == "draw").sum() + (second == "draw").sum()) / 2
    for bot in steady, "steady":
        assert by_name(DUEL, {"A": bot, "B": "seasoned"}, 60, seed=3, refund="up").win_rate["A"] == wins / 120
    solo = ff.simulation(SOLO, "steady", 60, seed=3).summary.loc[0, RATES[:4]].tolist()
    assert by_name(SOLO, [steady], 60, seed=3).loc["steady", RATES[:4]].tolist() == pytest.approx(solo)


def test_a_fault_loses_its_game_and_opens_on_a_board():
    faults = {
        "raised ZeroDivisionError": lambda: 1 / 0,
        "made an illegal move": lambda: "bid 99",
        "gave no move": lambda: None,
        "raised SystemExit": sys.exit,
        "raised KeyboardInterrupt": lambda: throw(KeyboardInterrupt),
        "raised EOFError": input,
    }
    table = by_name(DUEL, {name: in_round(3, act) for name, act in faults.items()} | {"sound": "random"}, games=2)
    assert table.loc["sound", ["win_rate", "faults", "first_fault", "record"]].tolist() == [1, 0, "", ""]
    for name in faults:
        row = table.loc[name]
        assert (row.win_rate, row.faults, row.games) == (0, 24, 24)
        assert f"in game 0 (buying, round 3), {name}" in row.first_fault
        state = fw.board(row.record).state
        assert state == ff.read_record(row.record) and f"as {state.to_move}" in row.first_fault


def test_a_fault_in_the_second_seat_costs_only_those_games():
    table = by_name(DUEL, {"A": lambda view: steady(view) if view.to_move == "p1" else "?", "B": "steady"}, games=20)
    assert table.faults.to_dict() == {"A": 20, "B": 0} and table.win_rate.sum() == 1 and table.win_rate["A"] > 0
    assert fw.board(table.record["A"]).state.to_move == "p2"


def test_a_board_stays_at_a_fault_even_if_the_only_move_is_a_pass():
    record = by_name(DUEL, {"A": lambda view: "bid 1", "B": "steady"}, games=1, coins=0).record["A"]
    board = fw.board(record)
    assert board.state == ff.read_record(record) and "only 0 coins" in board.model.line.session.shared.question
    board.play("pass")
    assert board.state.phase == "selling"


@pytest.mark.parametrize(
    ("act", "said"), [(hang, "took more than 0.5 s"), (lambda: os._exit(0), "ended its process")], ids=["hang", "exit"]
)
def test_a_bot_that_keeps_holding_play_up_forfeits_the_rest(act, said):
    table = by_name(DUEL, {"A": in_round(2, act), "B": coin_flip}, games=40, seconds=0.5)
    assert table.faults.to_dict() == {"A": 80, "B": 0} and table.win_rate["B"] == 1
    assert said in table.first_fault["A"] and "forfeited all from game 1 on" in table.first_fault["A"]
    assert ff.read_record(table.record["A"]).round == 2


def test_one_seed_gives_one_result_on_any_number_of_cores():
    def sloppy(view):
        calls.append(view)
        moves = list(set(view.legal_moves()))
        return choice([moves[len(calls) % len(moves)], random.choice(moves), moves[np.random.randint(len(moves))]])

    def unlucky(view):
        return os._exit(1) if view.round == 1 and 30 in view.properties else steady(view)

    one, three = (ff.tournament(SOLO, [sloppy, unlucky], 60, seed=2, cores=cores) for cores in (1, 3))
    pd.testing.assert_frame_equal(one, three)
    assert one.attrs == three.attrs and calls == []
    row = one.set_index("bot").loc["unlucky"]
    assert 3 < row.faults < 60 and row.win_rate > 0 and "forfeited" in row.first_fault


def test_a_bot_that_imports_choice_has_other_numbers_in_each_game():
    bots = {"python": choice, "numpy": np.random.choice}
    bots = {
        name: lambda view, pick=pick: (
            pick(["pass", "low"]) if view.round == 1 and view.phase == "buying" else steady(view)
        )
        for name, pick in bots.items()
    }
    assert all(5 < faults < 35 for faults in ff.tournament(SOLO, bots, 40).faults)


def test_importing_and_loading_the_kernels_is_not_thinking(tmp_path, monkeypatch):
    (tmp_path / "slow_to_import.py").write_text("import time; time.sleep(2)")
    monkeypatch.syspath_prepend(tmp_path)

    def borrower(view):
        import slow_to_import  # noqa: F401

        return ff.bot("expert").choose(view)

    assert ff.tournament(SOLO, [borrower], games=2, seconds=1).faults.tolist() == [0]


def test_bots_from_cells_work_with_no_main_guard_and_print_nothing():
    code = """
import functools, forsale_furnace as ff
@functools.cache
def lowest(n):
    return lowest(n - 1) if n else 0
class Mine:
    def choose(self, view):
        print("thinking")
        return view.legal_moves()[lowest(2)]
print(ff.tournament("forsale-duel", [Mine(), Mine()], games=3)[["bot", "win_rate", "faults"]].values.tolist())
"""
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert (ran.stdout, "Warning" in ran.stderr) == ("[['Mine', 0.5, 0], ['Mine 2', 0.5, 0]]\n", False)


def test_it_reports_progress_and_stops_with_a_bots_own_children(tmp_path):
    mark, seen = tmp_path / "child", []

    def spawner(view):
        mark.write_text(str(subprocess.Popen([sys.executable, "-c", "import time; time.sleep(99)"]).pid))
        hang()

    def progress(done, total):
        seen.append((done, total))
        if mark.exists() and mark.read_text():
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ff.tournament(SOLO, [spawner], games=7, seconds=100, progress=progress)
    assert set(seen) == {(0, 7)} and gone(int(mark.read_text()))


def test_progress_counts_the_games_on_a_kernel_and_off_it():
    seen = []
    ff.tournament(DUEL, [steady, "steady", "random"], games=7, progress=lambda *both: seen.append(both))
    assert seen == sorted(seen) and (seen[0], seen[-1]) == ((7, 42), (42, 42))


def gone(pid):
    for _ in range(300):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.1)
    return False


def test_a_worker_does_not_outlive_a_killed_parent():
    code = """
import os, forsale_furnace as ff
def bot(view):
    open({!r}, "w").write(str(os.getpid()))
    os.kill(os.getppid(), 9)
    while True: pass
ff.tournament("forsale-solo", [bot], games=1, seconds=1000)
"""
    mark = os.environ["FORSALE_FURNACE_DATA"] + ".pid"
    subprocess.run([sys.executable, "-c", code.format(mark)], stderr=subprocess.DEVNULL)
    with open(mark) as file:
        assert gone(int(file.read()))


def test_the_intervals_hold_though_games_share_their_deals():
    """Each bot's eight games of a deal are far from independent."""
    bots = {"A": "steady", "B": "seasoned", "C": "seasoned", "D": "seasoned", "E": "steady"}
    truth = by_name(DUEL, bots, 20_000, seed="truth").win_rate["A"]
    rows = [by_name(DUEL, bots, 40, seed=seed, cores=1).loc["A"] for seed in range(150)]
    assert 0.92 <= np.mean([row.win_low <= truth <= row.win_high for row in rows]) <= 0.99


def test_places_overlap_where_intervals_do():
    table = by_name(SOLO, {"A": "seasoned", "B": "seasoned", "C": "steady", "D": "random"}, games=2000)
    assert table[["best_place", "worst_place"]].values.tolist() == [[1, 2], [1, 2], [3, 3], [4, 4]]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"bots": ["steady"]}, "too few bots"),
        ({"bots": {"A": 3, "B": "steady"}}, "is not a bot"),
        ({"bots": ["steady"] * 101}, "up to 100"),
        ({"bots": {"A": "steady", "B": "nobody"}}, "no bot"),
        ({"bots": {"A": lambda view, lock=threading.Lock(): 0, "B": "steady"}}, '"A" cannot be copied'),  # noqa: B008
        *(({"seconds": seconds}, "seconds cannot") for seconds in (0, -1, "1", None, True, float("nan"))),
        ({"games": 10**8}, "games cannot"),
        ({"refund": "sideways"}, "refund"),
    ],
)
def test_a_bad_argument_is_refused_at_once(arguments, said):
    with pytest.raises(ff.OptionError, match=said):
        ff.tournament(DUEL, **{"bots": ["steady", "random"]} | arguments)


def test_the_workers_speak_the_language_of_their_parent(monkeypatch):
    monkeypatch.setattr(language, "current", lambda: "ja")  # as when it follows a browser, which a worker cannot see
    monkeypatch.delenv(language.VARIABLE, raising=False)
    table = by_name(DUEL, {"A": lambda view: None, "B": "steady"}, games=1)
    assert "手を返しませんでした" in table.first_fault["A"]
