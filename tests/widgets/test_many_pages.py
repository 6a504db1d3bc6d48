"""A page that another has overtaken, a reload in mid-correction, and a folder of many games."""

import os
import random
import shutil

import pytest
from beside_box import entered, mend, ply_of, real_game, reloaded, tap
from clicking import click_on, drawer
from files import FIXTURES, played

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.storage import backup, joining, saves
from forsale_furnace.storage.saves import move_game, saved_games, saves_folder, write_save
from forsale_furnace.storage.summaries import summary_of
from forsale_widgets.boards.saved import own_games
from forsale_widgets.boards.screen import Drawer

SOLO = "forsale-solo"


def two_pages(moves=4):
    stale, other = click_on(fw.board(SOLO, seed=7), random.Random(1), moves), fw.board(SOLO)
    other.table.click("offer:accept")
    return stale, other


def listed(deleted=False):
    return [saved.open().state for saved in own_games(saved_games(deleted=deleted)[0])]


def shown(history):
    return [choice.detail for key, choice in history.table.choices.pieces.items() if key.startswith("game:")]


def test_a_stale_page_sets_no_listed_game_back():
    stale, other = two_pages()
    click_on(other, random.Random(2), 4)
    stale.undo()
    assert (len(saved_games()[0]), listed()) == (1, [other.state]) and "gone on" in stale.model.line.offer.words
    for _ in range(3):
        stale.play("low")
        assert listed() == [other.state] and stale.state in [saved.open().state for saved in saved_games()[0]]
    fresh = fw.board(SOLO)
    fresh.table.click("offer:accept")
    assert fresh.state == other.state
    click_on(stale, random.Random(3), 3)  # and so further than the other
    assert listed() == [stale.state]


@pytest.mark.parametrize("moves", [4, 99])
@pytest.mark.parametrize("played_on", [0, 2])
def test_a_stale_page_brings_no_deleted_game_back(moves, played_on):
    stale, other = two_pages(moves)
    click_on(other, random.Random(2), played_on * (moves == 4))
    move_game(stale.model.line.session.game_id, deleted=True)
    stale.undo(), stale.undo()
    click_on(stale, random.Random(3), 1)
    assert saved_games()[0] == [] and stale.state in [saved.open().state for saved in saved_games(deleted=True)[0]]
    assert "deleted in another page" in stale.model.line.offer.words
    stale.table.click("offer:accept")
    click_on(stale, random.Random(3), 1)
    assert saved_games(deleted=True)[0] == [] and saved_games()[0][0].open().state == stale.state


def test_a_page_follows_a_game_that_was_deleted_and_restored_elsewhere():
    board, _ = two_pages()
    for deleted in True, False:
        move_game(board.model.line.session.game_id, deleted)
        board.play("low")
        assert (listed(deleted), saved_games(deleted=not deleted)[0]) == ([board.state], [])
    assert board.model.line.offer is None and len(saved_games()[0]) == 1


def finished_companion():
    board = entered(real_game("furnace-plain", at_table=True))
    board.table.click("button:go-on")
    return board


def test_a_stale_companion_takes_no_correction_back():
    stale, other = finished_companion(), reloaded()
    other.undo(), tap(other, "button:digit:7", "button:enter")
    stale.undo(), tap(stale, "button:digit:1")
    assert [row["score"] for row in fw.history().results] == [7]


@pytest.mark.parametrize("is_reopened", [False, True])
@pytest.mark.parametrize("way", ["undo", "mend"])
def test_a_half_made_correction_of_the_money_outlives_a_reload(way, is_reopened):
    board = finished_companion()
    board, money = reloaded() if is_reopened else board, board.state.scores["player"]
    board.undo() if way == "undo" else mend(board, ply_of(board.state, "money"))
    tap(board, "button:digit:9")
    board = reloaded()
    assert (board.table.choices.prompt, fw.history().results[0]["score"]) == ("Your money: 9", money)
    tap(board, "button:digit:3", "button:enter")
    assert [row["score"] for row in fw.history().results] == [93] and reloaded().state == board.state


def test_a_mend_that_waits_for_a_move_outlives_a_reload():
    board = fw.companion(SOLO, coins=8)
    for move in "deal 1 2 3", "low", "deal 4 5 6", "high", "deal 7 8 9", "low":
        board.play(move)
    tap(mend(board, 1), "property:3")
    again = reloaded()
    assert again.table.choices.lead == board.table.choices.lead
    assert [str(turn.move) for turn in tap(again, "property:4").state.history[1:4]] == ["high", "deal 4 5 6", "low"]


def test_new_game_takes_what_settings_has_chosen():
    board = fw.board("furnace-solo")
    settings = drawer(board, Drawer.SETTINGS)
    settings.level.value, settings.options["marker"].value = "clerk", "after"
    for _ in range(2):
        board.toolbar.box.children[0].click()
        assert board.state.options.changes() == {"head-start": 25, "marker": "after"}
    base = fw.board("forsale-base")
    settings = drawer(base, Drawer.SETTINGS)
    settings.options["players"].value = 4
    settings.seats["p4"].value = "random"
    base.new_game()
    assert list(base.model.line.session.seats.values()) == ["person", "steady", "steady", "random"]


def test_a_variant_is_offered_only_its_own_games_and_the_lists_name_each():
    options = [{"upgrade_price": 4}, {"deck": FIXTURES / "deck.csv"}, {"level": "clerk", "marker": "after"}]
    boards = [click_on(fw.board("furnace-solo", **each), random.Random(1), 1) for each in options]
    for each, board in zip(options, boards, strict=True):
        again = fw.board("furnace-solo", **each)
        again.table.click("offer:accept")
        assert again.state == board.state
    assert fw.board("furnace-solo", upgrade_price=5).model.line.offer is None
    assert "(Clerk, marker after)" in fw.board("furnace-solo").model.line.offer.words
    names = ["Clerk · marker after", "Owner · custom deck", "upgrade-price 4"]
    assert [detail.split(" · ", 1)[1] for detail in shown(fw.history())] == names
    lines = [line for line, _ in drawer(boards[0], Drawer.FILES).saves.options]
    assert all(f"({name.replace(' · ', ', ')})" in line for name, line in zip(names, lines, strict=True))


def test_download_everything_warns_while_a_sale_is_secret():
    board = fw.board("forsale-duel", seed=2, seats=["person", "person"])
    while board.state.phase == "buying":
        board.play("pass")
    for is_secret in True, False:
        board.play(board.state.legal_moves()[0])
        assert ("secret" in fw.history().warning.value) == is_secret


def test_a_refused_deck_file_leaves_no_word_of_success():
    gallery = tap(fw.cards(FIXTURES / "deck.csv"), "button:take")
    assert "now use this deck" in gallery.table.choices.lead
    gallery.upload._handle_custom_msg({}, [memoryview(b"no deck")])
    assert gallery.alert and gallery.table.choices.lead == ""


def counting(monkeypatch, module, name):
    calls, function = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *args: calls.append(args) or function(*args))
    return calls


def test_a_move_reads_no_other_game_and_save_and_load_stays_true(monkeypatch):
    state = played(SOLO, moves=2)
    for number in range(120):
        write_save(saves_folder(), summary_of(state), ff.write_record(state), {"id": str(number)}, 1.7e9 + number)
    board = fw.board(SOLO, seed=7)
    files, reads = drawer(board, Drawer.FILES), counting(monkeypatch, saves, "read_file")
    listings = counting(monkeypatch, os, "listdir"), counting(monkeypatch, os, "scandir")
    click_on(board, random.Random(1), 3)
    assert listings == ([], [])
    assert len(reads) <= 6 and len(files.saves.options) == 51 and "round 4" in files.saves.options[0][0]
    monkeypatch.setattr("forsale_widgets.boards.views.autosave._NEWEST", 10)
    click_on(board, random.Random(1))
    assert len(reads) < 60 and "finished" in files.saves.options[0][0]
    files.older.click(), files.older.click()
    files.saves.index = 19
    files.open.click()
    assert board.model.line.session.game_id == "0"


def test_an_upload_replays_each_record_once_and_shows_its_progress(monkeypatch, data_folder):
    def put(seeds, moves):
        saves_folder().mkdir(parents=True)
        for seed in seeds:
            (path := saves_folder() / f"{moves} {seed}.txt").write_text(ff.write_record(played(SOLO, seed, moves)))
            os.utime(path, (1.7e9 + 60 * moves,) * 2)

    put(range(30), 8)
    content = backup.download()[0]
    shutil.rmtree(data_folder)
    put(range(20, 40), 4)
    history, replays, shares = fw.history(), counting(monkeypatch, joining, "parse_record"), []
    history.bar.observe(lambda change: shares.append((change["new"], history.bar.layout.display)), "value")
    history._upload._handle_custom_msg({}, [memoryview(content)])
    assert len(replays) == 50 and sorted(saved.moves for saved in saved_games()[0]) == [4] * 10 + [8] * 30
    assert shares == sorted(shares) and len(shares) > 20 and shares[-1] == (100, None)
    assert history.bar.layout.display == "none"
