import errno
import os
import random
import shutil
import subprocess
import sys
import threading
import time

import pytest
from files import FIXTURES, played

import forsale_furnace as ff
from forsale_furnace.rules.errors import SaveError
from forsale_furnace.storage import summaries
from forsale_furnace.storage.saves import Autosave, saved_games

GAME = played("forsale-solo").positions()
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs the limits and permissions of POSIX")


def moves_saved():
    saved, damaged = saved_games()
    assert damaged == []
    return [save.moves for save in saved]


def board_process(code, **options):
    """A separate Python with `GAME` and a `save`."""
    start = (
        "import os, sys\nfrom files import played\nfrom forsale_furnace.storage.saves import *\n"
        "from forsale_furnace.rules.errors import SaveError\n"
        "GAME, save = played('forsale-solo').positions(), Autosave()\n"
    )
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    return subprocess.Popen([sys.executable, "-c", start + code], env=env, stdout=subprocess.PIPE, text=True, **options)


def test_a_save_holds_the_game_the_seed_and_the_board():
    board = {"p1": 'ゆき # "me"\nhigh'}
    save = Autosave()
    for state in GAME:
        save.write(state, 5, board)
    (saved,), _ = saved_games("forsale-solo")
    assert saved.open() == (GAME[-1], 5)
    assert (saved.finished, saved.scores, saved.winner, saved.board) == (True, GAME[-1].scores, GAME[-1].winner, board)
    assert ff.read_record(saved.path.read_bytes()) == GAME[-1]
    assert list(saved.path.parent.iterdir()) == [save.path]
    assert saved_games("forsale-duel") == ([], [])


def test_the_autosave_of_format_1_opens_without_being_replayed_for_the_list(data_folder, monkeypatch):
    (data_folder / "games").mkdir(parents=True)
    shutil.copy(FIXTURES / "autosave.txt", data_folder / "games")
    with monkeypatch.context() as patch:
        patch.setattr(summaries, "parse_record", None)
        (saved,), _ = saved_games()
    assert (saved.game, saved.moves, saved.finished) == ("forsale-duel", 20, False)
    assert saved.board == {"p1": "person", "p2": "steady"}
    assert (saved.open().state.scores, saved.open().seed) == ({"p1": 0, "p2": 1}, 3)


def test_two_boards_keep_two_games_newest_first():
    first, second = Autosave(), Autosave()
    first.write(GAME[2])
    second.write(GAME[4])
    first.write(GAME[3])
    assert moves_saved() == [3, 4]


def test_a_resumed_game_takes_the_place_of_its_save():
    Autosave().write(GAME[2], 1)
    (saved,), _ = saved_games()
    resumed = Autosave(resuming=saved)
    resumed.write(GAME[2], 1)
    assert saved_games()[0] == [saved]
    resumed.write(GAME[3], 1)
    assert moves_saved() == [3]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_resuming_never_overwrites_a_board_that_plays_on(order):
    first = Autosave()
    first.write(GAME[2])
    (saved,), _ = saved_games()
    boards = first, Autosave(resuming=saved)
    for index in order:
        boards[index].write(GAME[5 + index])
    assert sorted(moves_saved()) == [5, 6]
    assert saved.open().state == GAME[2]


def test_a_list_made_during_play_has_the_game_once():
    save = Autosave()
    save.write(GAME[0])
    writer = threading.Thread(target=lambda: [save.write(state) for state in GAME * 3])
    writer.start()
    counts = {len(moves_saved())}
    while writer.is_alive():
        counts.add(len(moves_saved()))
    assert counts == {1}


@pytest.mark.parametrize(("call", "survivor"), [("fsync", 1), ("replace", 1), ("unlink", 2)])
def test_a_kill_at_each_step_of_a_write_leaves_one_whole_game(call, survivor):
    code = f"save.write(GAME[1])\nos.{call} = lambda *_: os.kill(os.getpid(), 9)\nsave.write(GAME[2])"
    with board_process(code) as board:
        assert board.wait() != 0
    assert moves_saved() == [survivor]


@pytest.mark.parametrize("seed", range(5))
def test_a_kill_at_any_moment_keeps_the_last_move_shown(seed):
    code = "for n in range(10**4):\n save.write(GAME[n % len(GAME)], n)\n print(n, flush=True)"
    with board_process(code) as board:
        first = board.stdout.readline()
        time.sleep(random.Random(seed).random() / 20)
        board.kill()
        shown = int((first + board.stdout.read()).split()[-1])
    (saved,), damaged = saved_games()
    state, number = saved.open()
    assert number in (shown, shown + 1)
    assert (state, damaged) == (GAME[number % len(GAME)], [])


REFUSED = "try:\n save.write(GAME[9])\nexcept SaveError as error:\n print(error)\n"


@posix_only
def test_a_write_that_does_not_fit_keeps_the_last_save(data_folder):
    limit = "import resource\nresource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))\n"
    with board_process(f"save.write(GAME[1])\n{limit}{REFUSED}") as board:
        assert "file too large. You can play on" in board.stdout.read()
    assert moves_saved() == [1]
    assert len(os.listdir(data_folder / "games")) == 1


@posix_only
def test_a_read_only_folder_is_reported_and_its_saves_still_open(data_folder, monkeypatch):
    Autosave().write(GAME[1])
    (data_folder / "games").chmod(0o555)
    # Root ignores permissions, so the board becomes another user, who could not reach the folder by its full path.
    monkeypatch.setenv("FORSALE_FURNACE_DATA", ".")
    with board_process(f"os.geteuid() or os.setuid(65534)\n{REFUSED}print(saved_games())", cwd=data_folder) as board:
        said = board.stdout.read()
    (data_folder / "games").chmod(0o755)
    assert "permission denied. You can play on" in said
    assert "moves=1" in said


def test_saving_goes_on_once_a_full_disk_has_room(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    save = Autosave()
    save.write(GAME[1])
    with monkeypatch.context() as patch, pytest.raises(SaveError, match="no space left"):
        patch.setattr(os, "fsync", full)
        save.write(GAME[2])
    assert moves_saved() == [1]
    save.write(GAME[2])
    assert moves_saved() == [2]


def test_a_file_in_the_place_of_the_folder_is_reported(data_folder):
    data_folder.touch()
    with pytest.raises(SaveError, match="could not be saved"):
        Autosave().write(GAME[1])
    assert saved_games() == ([], [])


DAMAGE = {
    "No game is named": lambda data: b"",
    "the file is damaged": lambda data: data[:300] + bytes(50),
    "stops after 8 of its 9 moves": lambda data: data[: data.rindex(b"deal")],
    "is not a move": lambda data: data.replace(b"deal", b"dael"),
    "Upgrade": lambda data: data.replace(b"format 1", b"format 3"),
}


@pytest.mark.parametrize("reason", DAMAGE)
def test_a_damaged_save_is_reported_and_kept_and_the_others_open(reason):
    sound, other = Autosave(), Autosave()
    sound.write(GAME[3])
    other.write(GAME[9])
    content = DAMAGE[reason](other.path.read_bytes())
    other.path.write_bytes(content)
    (saved,), (damaged,) = saved_games("forsale-solo")
    assert saved.open().state == GAME[3]
    assert damaged.path.read_bytes() == content
    assert reason in str(damaged)
    assert saved_games("furnace-solo") == ([], [])


def test_an_edited_save_and_a_plain_record_are_listed_by_what_they_hold():
    save = Autosave()
    save.write(GAME[1], 1, {"p1": "person"})
    save.path.write_bytes(save.path.read_bytes() + b"low\r\n")
    shutil.copy(FIXTURES / "forsale-duel.txt", save.path.with_name("from a friend.txt"))
    assert sorted((saved.game, saved.finished, saved.board) for saved in saved_games()[0]) == [
        ("forsale-duel", True, {}),
        ("forsale-solo", False, {"p1": "person"}),
    ]
    assert saved_games("forsale-solo")[0][0].moves == 2


@pytest.mark.parametrize("cache", ["kept", "damaged", "unwritable", "of another version"])
def test_a_plain_record_is_replayed_once_until_it_changes(data_folder, tmp_path, monkeypatch, cache):
    replayed, parse = [], summaries.parse_record
    monkeypatch.setenv("FORSALE_FURNACE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(summaries, "parse_record", lambda text: (replayed.append(text), parse(text))[1])
    monkeypatch.setattr(summaries, "_known", {})
    if cache == "unwritable":
        (tmp_path / "cache").touch()
    (data_folder / "games").mkdir(parents=True)
    (data_folder / "games" / "notes.txt").write_text("no record")
    record = data_folder / "games" / "mine.txt"
    record.write_text("game forsale-solo\nset coins 10")
    first = saved_games()
    assert (saved_games(), len(replayed)) == (first, 2)

    summaries._known.clear()  # as in a new kernel
    if cache == "damaged":
        (tmp_path / "cache" / "summaries.json").write_text("{")
    if cache == "of another version":
        monkeypatch.setattr(summaries, "_recipe", lambda: "newer")
    assert (saved_games(), len(replayed)) == (first, 2 if cache == "kept" else 4)

    before = record.stat()
    record.write_text("game forsale-solo\nset coins 11")
    os.utime(record, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert saved_games()[0][0].scores["player"] == 11


def test_only_an_old_draft_is_swept_away(data_folder):
    Autosave().write(GAME[1])
    old, fresh = (data_folder / "games" / name for name in (".old.part", ".fresh.part"))
    old.touch()
    fresh.touch()
    os.utime(old, (0, 0))
    assert moves_saved() == [1]
    assert (old.exists(), fresh.exists()) == (False, True)
