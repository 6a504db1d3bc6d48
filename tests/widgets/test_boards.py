"""The boards, driven through the same messages as a browser sends."""

import gc
import random
import re
from pathlib import Path

import pytest
from clicking import click_on, drawer, moves_on_offer
from ipywidgets.widgets.widget import _instances

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.rules.furnace.deck import standard_deck
from forsale_furnace.rules.games import GAMES
from forsale_furnace.storage.decks import write_deck
from forsale_furnace.storage.saves import saved_games
from forsale_widgets.boards.screen import Drawer, Pace

CASES = Path(__file__).parents[1] / "cases"


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_every_legal_move_can_be_clicked_until_the_game_ends(game, seed):
    board, rng = fw.board(game, seed=seed), random.Random(seed)
    while board.state.to_move:
        offered = set(moves_on_offer(board).values())
        for disc in [key for key in board.table.choices.pieces if key.startswith("disc:")]:
            board.table.click(disc)
            offered |= set(moves_on_offer(board).values())
        assert offered == set(board.state.legal_moves())
        click_on(board, rng, 1)
    assert [score.points for score in board.table.scene.scores] == list(ff.read_record(board.record).scores.values())


def test_a_refused_choice_says_why_and_changes_nothing():
    board = fw.board("forsale-solo", seed=1, coins=3)
    before = board.state
    board.table.click(f"property:{before.properties[-1]}")
    assert board.state == before
    assert "costs 4 and you have 3 coins" in board.table.notice


def test_a_click_aimed_at_an_earlier_table_is_dropped():
    board = fw.board("forsale-duel", seed=1)
    message = {"key": "button:bid 1", "turn": board.table.shown["turn"]}
    board.table._handle_custom_msg(message, [])
    moves = len(board.state.history)
    board.table._handle_custom_msg(message | {"key": "button:bid 9"}, [])
    assert len(board.state.history) == moves > 1


@pytest.mark.parametrize("game", GAMES)
def test_undo_does_not_reroll_and_redo_returns(game):
    board = click_on(fw.board(game, seed=4, opponent="random"), random.Random(1), 6)
    before, move = board.state, board.state.legal_moves()[0]
    board.play(move)
    once = board.state
    board.toolbar.undo.click()
    assert board.state == before
    board.toolbar.redo.click()
    assert board.state == once
    assert board.toolbar.redo.disabled
    board.undo()
    board.play(move)
    assert board.state == once


def test_a_cover_hides_a_secret_sale():
    def after_choosing(index):
        board = fw.board("forsale-duel", seed=2, seats=["person", "person"])
        while board.state.phase == "buying":
            board.play("pass")
        assert not moves_on_offer(board)
        board.table.click("button:go-on")
        board.table.click(list(moves_on_offer(board))[index])
        screens = [board.table.shown]
        for key in ("button:go-on", "journal:back", "journal:back"):
            board.table.click(key)
            screens.append(board.table.shown)
        return board.state, screens

    (one, screens), (other, other_screens) = after_choosing(0), after_choosing(-1)
    assert one != other
    assert screens == other_screens


def test_a_secret_sale_is_shown_to_all_before_the_next_cover():
    board = fw.board("forsale-duel", seed=2, seats=["person", "person"])
    while board.state.phase == "buying":
        board.play("pass")
    for _ in range(2):
        board.play(board.state.legal_moves()[0])
    sold = [event.card for event in board.state.log if event.kind == "sell"]
    assert board.table.choices.prompt == "The cards are turned up."
    assert len(sold) == 2 and all(f"Property {card}, " in board.table.html for card in sold)
    assert "hand:" not in board.table.html
    board.table.click("button:go-on")
    assert board.table.choices.prompt == "Pass the screen to Player 1."
    board.table.click("button:go-on")
    assert moves_on_offer(board)


def test_the_discs_that_rivals_have_just_placed_are_marked():
    board, rng = fw.board("furnace-solo", seed=3), random.Random(1)
    marked = []
    while board.state.to_move:
        start = len(board.state.log)
        click_on(board, rng, 1)
        if board.state.awaits == "bid":
            now = board.state.round
            placed = [e for e in board.state.log[start:] if (e.kind, e.round) == ("place", now) and e.seat != "player"]
            [row] = board.table.scene.only("row").rows[0][0].groups
            marked.append([piece.art.body.count("ff-new") for piece in row])
            assert marked[-1] == [sum(event.slot == slot for event in placed) for slot in range(1, 7)]
    assert sum(map(sum, marked)) > 20


def test_the_last_auction_stays_on_the_table_while_the_player_produces():
    board, rng = fw.board("furnace-solo", seed=3), random.Random(1)
    while board.state.phase != "production":
        click_on(board, rng, 1)
    [outcome] = board.table.scene.only("last").rows[0][0].groups
    won = {piece.key.removeprefix("last:") for piece in outcome if piece.caption == "You won"}
    assert (len(outcome), won) == (6, set(board.state.player.cards[1:]))


@pytest.mark.parametrize("game", GAMES)
def test_no_board_says_1_of_a_plural(game):
    board, rng = fw.board(game, seed=7), random.Random(2)
    while board.state.to_move:
        assert not re.search(r"(?<![\d.])1 (tokens|resources|coins|cards|points)", board.table.html)
        click_on(board, rng, 1)


def test_the_automas_turn_can_be_stepped_through():
    board = fw.board("furnace-solo", seed=3)
    drawer(board, Drawer.SETTINGS).pace.value = Pace.STEP
    start, told = len(board.state.log), []
    click_on(board, random.Random(1), 1)
    while "button:next" in board.table.choices.by_key():
        told.append(board.table.choices.prompt)
        board.table.click("button:next")
    assert told == [ff.narrate(event) for event in board.state.log[start + 1 :]]
    assert any("drew" in sentence for sentence in told)
    assert moves_on_offer(board)


def test_a_record_can_be_played_on_from_any_move():
    whole = ff.read_record((CASES / "solo-win.txt").read_text())
    board = fw.board(CASES / "solo-win.txt", at=7)
    assert board.table.scene.stage == "Buying · round 4 of 10"
    board.table.click("button:play-on")
    assert board.state == whole.positions()[7]
    assert click_on(board, random.Random(1)).state.history[:7] == whole.history[:7]
    assert fw.history().results == []


def test_settings_start_the_game_that_they_name():
    board = fw.board("forsale-base", seed=1)
    settings = drawer(board, Drawer.SETTINGS)
    settings.options["players"].value, settings.options["refund"].value, settings.seed.value = 5, "up", "9"
    settings.seats["p5"].value = "person"
    settings.start.click()
    assert board.state == fw.board("forsale-base", seed=9, players=5, refund="up").state
    assert board.model.line.session.people == ["p1", "p5"]


def test_an_uploaded_deck_is_played_and_its_text_stays_text():
    text = write_deck(standard_deck()).replace("two sources", "<script>x</script>").replace("1 token ->", "2 token ->")
    board, gallery = fw.board("furnace-solo", seed=1), fw.cards()
    settings = drawer(board, Drawer.SETTINGS)
    for upload in (settings.deck_upload, gallery.upload):
        upload._handle_custom_msg({}, [memoryview(text.encode("utf-16"))])
    settings.start.click()
    assert str(ff.read_record(board.record).deck["C31"].basic[0]) == "2 token -> 5 money"
    assert "<script" not in gallery.still().lower()
    assert "Your values (5)" in gallery.still()


def test_a_bad_upload_leaves_the_game_as_it_was():
    board = click_on(fw.board("forsale-solo", seed=1), random.Random(1), 3)
    before, upload = board.state, drawer(board, Drawer.FILES).upload
    upload._handle_custom_msg({}, [memoryview(b"game forsale-solo\ndeal 1 2 3\nhihg")])
    assert board.state == before
    assert "ine 3" in board.alert
    upload._handle_custom_msg({}, [memoryview((CASES / "furnace-plain.txt").read_bytes())])
    assert (board.alert, board.state.scores) == ("", {"player": 53, "automa": 120})


def test_an_error_in_a_callback_shows_in_the_board(monkeypatch, widget_errors):
    board = fw.board("forsale-solo", seed=1)
    monkeypatch.setattr(board.model.line.session, "play", lambda move: 1 / 0)
    board.table.click(next(iter(moves_on_offer(board))))
    assert "ZeroDivisionError" in board.alert
    widget_errors.pop()


def test_new_games_leak_no_widgets():
    board, rng = fw.board("forsale-solo", seed=1), random.Random(1)
    counts = []
    for _ in range(4):
        drawer(click_on(board, rng), Drawer.FILES)
        drawer(board, Drawer.SETTINGS).start.click()
        gc.collect()
        counts.append(len(_instances))
    assert counts[-1] <= counts[0]


@pytest.mark.compiled
def test_the_app_closes_each_page_that_it_leaves():
    app, counts = fw.app(), []
    for _ in range(2):
        for key in app.menu.choices.pieces:
            app.menu.click(key)
            assert (app.alert, app.page.alert) == ("", "")
            if hasattr(app.page, "toolbar"):
                drawer(app.page, Drawer.SETTINGS)
                drawer(app.page, Drawer.FILES)
            if hasattr(app.page, "background"):
                app.page.background.wait()
        gc.collect()
        counts.append(len(_instances))
    assert counts[1] <= counts[0]


def test_a_new_board_offers_to_resume_with_the_same_seats_and_seed():
    first = click_on(fw.board("forsale-duel", seed=5, opponent="random"), random.Random(1), 4)
    second = fw.board("forsale-duel")
    assert "You have an unfinished game" in second.table.html
    second.table.click("offer:accept")
    assert (second.record, second.model.line.session.seats) == (first.record, first.model.line.session.seats)
    first.play(first.state.legal_moves()[0])
    second.play(second.state.legal_moves()[-1])
    assert {saved.open().state for saved in saved_games()[0]} == {first.state, second.state}


def test_play_goes_on_when_saving_fails(data_folder):
    data_folder.write_text("a file where the folder should be")
    board = fw.board("forsale-solo", seed=1)
    board.table.click(next(iter(moves_on_offer(board))))
    assert "could not be saved" in board.alert
    assert board.state.round == 2


def test_a_result_stands_in_the_history_after_a_retry():
    board = click_on(fw.board("forsale-solo", seed=1), random.Random(1))
    scores = board.state.scores
    for _ in range(5):
        board.undo()
    click_on(board, random.Random(2))
    history = fw.history()
    assert [(row["score"], row["rival_score"]) for row in history.results] == [tuple(scores.values())]
    history.table.click(next(iter(history.table.choices.pieces)))
    assert history.board.state.scores == scores


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"game": "furnace"}, "furnace-solo"),
        ({"game": "forsale-duel", "opponent": "expret"}, '"expert"'),
        ({"game": "forsale-duel", "seats": ["person"]}, "p1 and p2"),
        ({"seed": "x"}, "whole number"),
        ({"game": CASES / "duel.txt", "refund": "up"}, "own options"),
        ({"game": CASES / "duel.txt", "at": 999}, "0 to"),
        ({"game": "no such file.txt"}, "no such file.txt"),
    ],
)
def test_bad_arguments_get_a_clear_error(arguments, words):
    with pytest.raises(ff.GameError, match=words):
        fw.board(**arguments)
