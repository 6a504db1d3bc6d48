"""Lines left behind, seats in records, two pages, fresh deals and remembered settings."""

import gc
import random
import shutil

import pytest
from clicking import click_on, drawer, upload
from files import FIXTURES

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.storage.profile import profile_path
from forsale_furnace.storage.saves import saved_games
from forsale_widgets.boards.screen import Drawer, Pace


def on_disk(folder):
    return {ff.read_record(path.read_text()) for path in (folder / "games").iterdir()}


def solo(moves, seed=7):
    return click_on(fw.board("forsale-solo", seed=seed), random.Random(1), moves)


def another_move(board, line):
    made = line.history[len(board.state.history)].move
    board.play(next(move for move in board.state.legal_moves() if move != made))


def in_mid_sale(*seats):
    board = fw.board("forsale-duel", seed=2, seats=seats)
    while board.state.phase == "buying":
        board.play("pass")
    if seats[0] == "person":
        board.play(board.state.legal_moves()[0])
    return board


@pytest.mark.parametrize(("undone", "is_kept"), [(2, False), (3, True), (11, True)])
def test_a_line_of_three_decisions_or_more_stays_saved_and_can_be_gone_back_to(data_folder, undone, is_kept):
    board = solo(14)
    line = board.state
    for _ in range(undone):
        board.undo()
    assert on_disk(data_folder) == {board.state, *[line] * is_kept}
    another_move(board, line)
    other = board.state
    assert on_disk(data_folder) == {other, *[line] * is_kept}
    for expected in (line, other) * is_kept:
        board.table.click("offer:accept")
        assert board.state == expected
    assert len(saved_games()[0]) == 1 + is_kept


def test_a_line_that_is_redone_leaves_no_copy(data_folder):
    board = solo(8)
    for command in (board.undo,) * 5 + (board.redo,) * 5:
        command()
    assert [saved.open().state for saved in saved_games()[0]] == [board.state]


def test_after_a_restart_the_present_is_offered_and_the_line_is_among_the_saves():
    board = solo(14)
    line = board.state
    board.model.line.go_to(7)
    again = fw.board("forsale-solo")
    again.table.click("offer:accept")
    assert again.state == board.state != line
    files = drawer(again, Drawer.FILES)
    files.saves.index = next(n for words, n in files.saves.options if "line left behind" in words)
    files.open.click()
    assert again.state == line


def test_a_game_counts_once_however_many_of_its_lines_are_finished():
    board = solo(14)
    line, downloaded = board.state, board.record
    board.model.line.go_to(7)
    another_move(board, line)
    first = click_on(board, random.Random(2)).state
    assert "unfinished" not in fw.board("forsale-solo").table.html
    finished, files = board.record, drawer(board, Drawer.FILES)
    files.saves.index = 1
    files.open.click()
    assert board.state == line
    click_on(board, random.Random(3))
    for record in downloaded, finished:
        upload(board, record)
        board.undo()
        board.undo()
        click_on(board, random.Random(4))
    assert sum(saved.finished for saved in saved_games()[0]) == 5  # four endings, and the upload itself
    assert [(row["score"], row["rival_score"]) for row in fw.history().results] == [tuple(first.scores.values())]


def test_a_game_that_is_uploaded_on_another_machine_and_finished_there_counts(data_folder):
    record = solo(5).record
    shutil.rmtree(data_folder)
    board = fw.board("forsale-duel")
    upload(board, record)
    click_on(board, random.Random(1))
    assert len(fw.history().results) == 1


def test_old_saves_with_one_seed_are_still_separate_games(data_folder):
    (data_folder / "games").mkdir(parents=True)
    for name in "ab":
        shutil.copy(FIXTURES / "forsale-solo.txt", data_folder / "games" / f"{name}.txt")
    assert len(fw.history().results) == 2


@pytest.mark.parametrize("seats", [("person", "person"), ("random", "person")])
@pytest.mark.parametrize("form", ["text", "file", "upload", "windows", "forum", "autosave"])
def test_a_record_keeps_its_seats(seats, form, tmp_path):
    board = in_mid_sale(*seats)
    assert ff.read_record(board.record) == board.state
    (tmp_path / "game.txt").write_text(board.record)
    if form in ("text", "file"):
        again = fw.board(board.record if form == "text" else str(tmp_path / "game.txt"))
    else:
        forms = {
            "upload": board.record,
            "windows": board.record.upper().replace("\n", "\r\n").encode("utf-16"),
            "forum": "".join(f"> {line}\n" for line in board.record.splitlines()),
            "autosave": saved_games()[0][0].path.read_text(),
        }
        upload(again := fw.board("forsale-duel"), forms[form])
    assert again.record == board.record
    assert tuple(again.model.line.session.seats.values()) == seats


def test_the_seats_and_dice_of_a_released_record_open():
    board = fw.board(FIXTURES / "seated.txt")
    assert (board.model.line.session.seating, board.state.to_move) == ({"seats": "person", "dice": "own"}, "chance")


@pytest.mark.parametrize(
    ("arguments", "seats"),
    [({"opponent": "steady"}, ["steady", "person"]), ({"seats": ["person", "random"]}, ["person", "random"])],
)
def test_seats_that_are_asked_for_win_over_the_records(arguments, seats):
    board = fw.board(in_mid_sale("random", "person").record, **arguments)
    assert list(board.model.line.session.seats.values()) == seats


@pytest.mark.parametrize("comment", ["# board seats were swapped round", "# board dice loaded", "# board seats"])
def test_a_comment_that_does_not_fit_is_only_a_comment(comment):
    assert fw.board(f"game forsale-duel\n{comment}").model.line.session.seating == {"seats": "person steady"}


@pytest.mark.parametrize("own_dice", [False, True])
def test_a_record_keeps_whose_dice_are_used(own_dice):
    board = click_on(fw.companion("forsale-solo", own_dice=own_dice), random.Random(1), 5)
    assert fw.board(board.record).model.line.session.dice == ("own" if own_dice else "kit")
    upload(board, solo(2).record)
    assert board.model.line.session.dice is None


def test_a_download_that_holds_a_secret_comes_with_a_warning():
    board = in_mid_sale("person", "person")
    files = drawer(board, Drawer.FILES)
    assert "secret" in files.warning.value
    board.play(board.state.legal_moves()[0])
    assert files.warning.value == ""


@pytest.mark.parametrize("order", [1, -1])
def test_a_game_that_splits_over_two_pages_says_so(data_folder, order):
    first, second = solo(4), fw.board("forsale-solo")
    second.table.click("offer:accept")
    sooner, later = (first, second)[::order]
    sooner.play("low")
    assert sooner.model.line.offer is None
    later.play("middle")
    assert "another page" in later.model.line.offer.words
    assert on_disk(data_folder) == {first.state, second.state}
    later.table.click("offer:accept")
    assert later.state == sooner.state


def test_a_save_that_the_user_deleted_is_not_blamed_on_another_page():
    board = solo(9)
    line = board.state
    board.model.line.go_to(3)
    another_move(board, line)
    saved_games()[0][0].path.unlink()
    board.play("low")
    assert board.model.line.offer is None


def test_a_save_that_this_page_reopened_is_not_blamed_on_another_page():
    board = solo(5)
    drawer(board, Drawer.FILES).open.click()
    board.undo()
    board.table.click("offer:accept")
    gc.collect()
    board.play("low")
    assert board.model.line.offer is None


def test_an_offer_resumes_the_game_as_it_now_stands():
    first, second = solo(4), fw.board("forsale-solo")
    first.play("low")
    second.table.click("offer:accept")
    assert second.state == first.state


def test_a_new_game_is_a_fresh_deal_unless_a_seed_is_asked_for(monkeypatch):
    fresh = iter(range(100, 200))
    monkeypatch.setattr("secrets.randbelow", lambda _: next(fresh))
    board, seeds = fw.board("forsale-solo", seed=7), []
    for typed in ("", "9", None):
        settings = drawer(board, Drawer.SETTINGS)
        if typed is not None:
            settings.seed.value = typed
        settings.start.click()
        seeds.append(board.model.line.session.seed)
    assert seeds == [100, 9, 101]


@pytest.mark.parametrize(
    "way_back", [lambda board: board.toolbar.undo.click(), lambda b: b.table.click("offer:accept")]
)
def test_a_new_game_in_mid_game_can_be_taken_back(way_back):
    board = solo(5)
    line = board.state
    board.undo()
    present = board.state
    board.new_game()
    board.new_game()
    way_back(board)
    assert board.state == present
    board.redo()
    assert [saved.open().state for saved in saved_games()[0]] == [line] == [board.state]


def test_undo_stops_at_the_start_of_a_game_that_was_played_in():
    board = solo(5)
    board.new_game(1)
    start = board.state
    board.play("low")
    for _ in range(3):
        board.undo()
    assert board.state == start


def test_the_tutor_and_the_pace_outlive_a_restart():
    one, other = (drawer(fw.board(game), Drawer.SETTINGS) for game in ("forsale-solo", "furnace-solo"))
    one.tutor.value, other.pace.value = True, Pace.STEP
    settings = drawer(fw.board("forsale-duel"), Drawer.SETTINGS)
    assert (settings.tutor.value, settings.pace.value) == (True, Pace.STEP)
    for elsewhere in fw.companion(), fw.guided_game("forsale-solo"):
        assert (elsewhere.model.coach.tutor, elsewhere.model.screen.pace) == (False, Pace.AT_ONCE)


def test_a_released_profile_opens(data_folder):
    data_folder.mkdir()
    shutil.copy(FIXTURES / "profile.json", profile_path())
    assert (fw.board().model.screen.pace, fw.board().model.coach.tutor, fw.companion().model.screen.pace) == (
        Pace.WATCH,
        True,
        Pace.STEP,
    )


@pytest.mark.parametrize(
    ("text", "word"),
    [('{"format": 1, "bo', "kept"), ('{"format": 2}', "Upgrade"), ('{"board": {"pace": [], "tutor": "no"}}', "")],
)
def test_play_goes_on_with_a_profile_that_does_not_fit(data_folder, text, word):
    data_folder.mkdir()
    profile_path().write_text(text)
    board = fw.board()
    assert word in board.alert and bool(word) == bool(board.alert)
    assert (board.model.screen.pace, board.model.coach.tutor) == (Pace.AT_ONCE, False)
    assert profile_path().read_text() == text
