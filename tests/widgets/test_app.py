"""The app's places, its menu, and the list of games."""

import random
import shutil

import pytest
from beside_box import entered, real_game, tap
from clicking import click_on, drawer
from files import FIXTURES

import forsale_widgets as fw
from forsale_furnace.storage.saves import saved_games
from forsale_widgets.boards.screen import Drawer


def reloaded(app):
    again = fw.app()
    again.address.arrive(app.address.path, app.address.kept)
    return again


def listed(table):
    return [(c.caption, c.detail.split("\n")[0]) for key, c in table.choices.pieces.items() if key.startswith("game:")]


def first(page, kind):
    return next(key for key in page.table.choices.pieces if key.startswith(kind))


@pytest.mark.parametrize("moves", [0, 3, 1000])
def test_a_reload_shows_the_same_game_also_before_its_first_move(moves):
    app = fw.app()
    app.menu.click("board:forsale-duel")
    settings = drawer(app.page, Drawer.SETTINGS)
    settings.seats["p2"].value = "random"
    settings.start.click()
    click_on(app.page, random.Random(1), moves)
    again = reloaded(app)
    assert (again.page.record, again.address.path) == (app.page.record, app.address.path)
    click_on(again.page, random.Random(2))
    assert len(fw.history().results) == 1


def test_a_reload_keeps_the_gallerys_filters_and_its_card():
    app = fw.app()
    app.menu.click("page:cards")
    app.page.sure.value = "disputed"
    tap(app.page, "gallery:C07")
    assert app.address.path == "cards/C07"
    assert reloaded(app).page.table.html == app.page.table.html
    assert len(tap(reloaded(app).page, "button:cancel").table.choices.pieces) == 7


@pytest.mark.parametrize(
    ("path", "kept", "words"),
    [
        ("game/nonesuch", {}, "not among the saved games"),
        ("game/x", {"record": "game chess"}, "chess"),
        ("nowhere", {}, ""),
    ],
)
def test_a_place_that_is_no_more_leads_to_the_menu(path, kept, words):
    app = fw.app()
    app.address.arrive(path, kept)
    assert (app.page, app.address.path) == (None, "") and words in app.alert


@pytest.mark.parametrize("path", ["cards/C99", "cards", "games"])
def test_what_does_not_fit_in_a_place_is_passed_over(path):
    app = fw.app()
    app.address.arrive(path, {"page": "x", "top": [], "sure": 7, "deleted": True})
    assert (app.alert, app.address.path) == ("", path.partition("/")[0])


def test_the_menu_and_the_list_say_what_each_game_is():
    click_on(fw.board("forsale-solo", seed=1), random.Random(1))
    solo = click_on(fw.board("forsale-solo", seed=1), random.Random(1), 12).state
    companion = entered(real_game("furnace-plain", at_table=True), lambda state: state.round == 3)
    app, automa = fw.app(), companion.state.scores["automa"]
    assert listed(app.menu) == [
        ("Furnace solo · companion", f"Round 3: the automa {automa}"),
        ("For Sale solo · on screen", "Selling, round 3: you {player}, the dummy {dummy}".format(**solo.scores)),
    ]
    assert "you 0" not in fw.companion().model.line.offer.words
    app.menu.click("page:history")
    assert listed(app.page.table)[:2] == listed(app.menu) and listed(app.page.table)[2][1].startswith(("Won", "Lost"))
    tap(app.page, first(app.page, "game:"))
    assert app.page.state == companion.state


def test_a_seats_number_does_not_run_into_its_score():
    duel = click_on(fw.board("forsale-duel", seed=1, seats=["person", "person"]), random.Random(1), 4).state
    assert listed(fw.app().menu)[0][1].endswith("Player 1 with {p1}, Player 2 with {p2}".format(**duel.scores))


def test_a_save_of_the_first_release_is_listed_with_its_round(data_folder):
    (data_folder / "games").mkdir(parents=True)
    shutil.copy(FIXTURES / "autosave.txt", data_folder / "games")
    [(_, standing)], state = listed(fw.history().table), saved_games()[0][0].open().state
    assert f"round {state.round}:" in standing.lower()


def test_a_game_is_deleted_with_all_its_lines_and_can_be_had_back():
    app = fw.app()
    app.menu.click("board:forsale-solo")
    click_on(app.page, random.Random(1)).model.line.go_to(3)
    click_on(app.page, random.Random(2), 2)
    saves, history = saved_games()[0], fw.history()
    tap(history, first(history, "move:"))
    assert (len(saves), saved_games()[0], history.results) == (2, [], [])
    assert "deleted" in reloaded(app).alert
    tap(history, "button:undo")
    assert saved_games()[0] == saves
    tap(history, first(history, "move:"))
    history = tap(fw.history(), "button:deleted")
    tap(history, first(history, "move:"))
    assert saved_games()[0] == saves and len(history.results) == 1 and history.table.scene.stage == "My games"


def test_a_deleted_file_never_takes_the_place_of_another(data_folder):
    (data_folder / "games").mkdir(parents=True)
    for name in "forsale-solo", "forsale-duel":
        shutil.copy(FIXTURES / f"{name}.txt", data_folder / "games" / "my game.txt")
        history = fw.history()
        tap(history, first(history, "move:"))
    assert {saved.game for saved in saved_games(deleted=True)[0]} == {"forsale-solo", "forsale-duel"}


def test_a_long_list_has_pages(data_folder):
    (data_folder / "games").mkdir(parents=True)
    for n in range(9):
        shutil.copy(FIXTURES / "seated.txt", data_folder / "games" / f"{n}.txt")
    history = tap(fw.history(), "button:more")
    assert len(listed(history.table)) == 1
    assert len(listed(tap(history, first(history, "move:")).table)) == 8


@pytest.mark.parametrize("tile", ["practice:strategy", "board:forsale-solo", "page:cards", "learn:course"])
def test_a_page_has_its_address_before_it_shows_so_that_a_reload_finds_it(tile):
    app, paths = fw.app(), []
    app._body.observe(lambda _: paths.append(app.address.path), "children")
    app.menu.click(tile)
    assert paths == [app.address.path] and app.address.path


def test_the_menu_comes_back_up_to_date_and_takes_a_tap_made_before_its_redraw():
    app, when_shown = fw.app(), []
    turn = app.menu.shown["turn"]
    app.menu.click("board:forsale-solo")
    click_on(app.page, random.Random(1), 3)
    app.menu.layout.observe(lambda _: when_shown.append(len(listed(app.menu))), "display")
    app.address.arrive("", {})
    assert when_shown == [1]
    app.menu._receive(None, {"key": "board:forsale-duel", "turn": turn}, [])
    assert app.page.state.game == "forsale-duel"
