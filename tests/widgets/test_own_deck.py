"""Cards that are mended on the screen, and the deck that the profile keeps."""

import json
import random
import shutil

import pytest
from beside_box import entered, mend, play_on, ply_of, real_game, reloaded, tap
from clicking import click_on, drawer
from files import FIXTURES

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.rules.furnace.deck import standard_deck
from forsale_furnace.storage.decks import read_deck, write_deck
from forsale_furnace.storage.own_deck import kept_deck
from forsale_furnace.storage.profile import profile_path
from forsale_widgets.boards.screen import Drawer

OURS = standard_deck()


def opened(card, gallery=None):
    gallery = gallery or fw.cards()
    gallery.go_to({"card": card})
    return gallery


def shown(gallery):
    return [key.partition(":")[2] for key in gallery.table.choices.pieces]


def mend_c08():
    return tap(fw.cards(), "gallery:C08", "reading:other")


def basic(deck, card="C08"):
    return str(deck[card].basic[0])


def test_a_disputed_card_takes_its_other_reading_in_one_tap_and_back_in_another():
    gallery = mend_c08()
    assert basic(gallery.deck) == "1 iron" and gallery.table.scene.remark == "Your deck"
    tap(gallery, "gallery:C08", "reading:built-in")
    assert gallery.deck.cards == OURS.cards and fw.board("furnace-solo").state.deck == OURS


def test_any_value_is_changed_with_the_pickers():
    gallery = tap(opened("C12"), "amount:takes:iron", "number:0", "amount:takes:coal", "number:2")
    tap(gallery, "line:1", "button:add", "amount:takes:oil", "number:1", "amount:gives:money", "number:10")
    tap(gallery, "number:more", "amount:limit:", "number:3", "line:3", "amount:gives:iron", "number:2", "button:save")
    tap(opened("S1", gallery), "number:3", "button:tick")
    rows = write_deck(fw.cards().deck).splitlines()
    assert "C12,,2 coal -> 1 oil,2 coal then 1 oil -> 11 money x3,2 iron + 1 oil," in rows
    assert "S1,3 coal + 1 iron,,1 token then 2 coal -> 2 money x2,,checked" in rows


@pytest.mark.parametrize(
    ("taps", "words"),
    [
        (["number:0"], "must gain something"),
        (["line:1", "number:0"], "needs an effect"),
        (["line:1", "amount:gives:money", "number:2"], "sole output of a sale"),
        (["amount:gives:coal", "number:1"], "one kind of output"),
    ],
)
def test_a_card_that_no_deck_may_hold_is_refused(taps, words):
    gallery = tap(opened("C12"), *taps, "button:save")
    assert words in gallery.table.notice and kept_deck().deck is None


@pytest.mark.parametrize("seed", range(2))
def test_any_taps_leave_a_deck_that_opens(seed):
    gallery, rng = fw.cards(), random.Random(seed)
    for _ in range(80):
        tap(gallery, rng.choice(list(gallery.table.choices.by_key())))
    assert kept_deck().deck and not kept_deck().problem


def test_a_tick_is_kept_and_makes_no_new_deck():
    tap(fw.cards(), "gallery:C08", "button:tick")
    gallery = fw.cards()
    gallery.sure.value = "checked"
    assert shown(gallery) == ["C08"] and gallery.table.scene.stage == "1 of 41 cards checked"
    assert "set deck standard-1" in fw.board("furnace-solo").record
    assert tap(gallery, "gallery:C08", "button:tick").deck.cards == OURS.cards


def test_the_gallery_filters_by_top_line_and_by_how_sure_and_pages_the_rest():
    gallery, seen = fw.cards(), []
    for _ in range(4):
        seen += shown(gallery)
        tap(gallery, "button:more")
    assert sorted(seen) == sorted(card.id for card in OURS.cards)
    gallery.sure.value = "disputed"
    assert shown(gallery) == ["C04", "C07", "C08", "C10", "C21", "C26", "C29"]
    gallery.top.value = "1 iron"
    assert shown(gallery) == ["C04", "C07"]
    gallery.top.value = "start"
    assert (shown(gallery), gallery.table.choices.prompt) == ([], "No card fits both filters.")


def test_the_deck_is_the_default_of_boards_and_of_nothing_else():
    old = click_on(fw.board("furnace-solo", seed=1), random.Random(1), 2)
    named = fw.board("furnace-solo", Deck="standard-1")
    mend_c08()
    for board in fw.board("furnace-solo"), fw.companion():
        assert (basic(board.state.deck), board.table.scene.remark) == ("1 iron", "Your deck")
    guided = fw.guided_game("furnace-solo")
    for board in named, guided:
        board.new_game()
    for state in ff.new_game("furnace-solo"), named.state, guided.state, reloaded().state, fw.board(old.record).state:
        assert state.deck == OURS
    assert old.table.scene.remark == "Built-in deck" and fw.cards("standard-1").deck == OURS
    old.new_game()
    assert basic(old.state.deck) == "1 iron"


def test_going_back_to_the_built_in_deck_loses_nothing():
    gallery = mend_c08()
    board = click_on(fw.board("furnace-solo", seed=1), random.Random(1), 2)
    tap(gallery, "button:built-in")
    assert fw.companion().state.deck == fw.cards().deck == OURS and basic(reloaded().state.deck) == "1 iron"
    board.new_game()
    assert board.state.deck == OURS
    settings = drawer(board, Drawer.SETTINGS)
    settings.own.click()
    settings.start.click()
    assert basic(board.state.deck) == basic(fw.cards().deck) == "1 iron"


def test_a_game_that_is_started_from_settings_has_the_deck_in_use():
    mend_c08()
    for game in "furnace-solo", "forsale-solo":
        board = fw.companion(game)
        settings = drawer(board, Drawer.SETTINGS)
        settings.start.click()
        assert board.alert == "" and board.table.scene.remark == "Your deck" * (game == "furnace-solo")
        assert (settings._deck_row.layout.display == "none") == (game == "forsale-solo")


def test_a_tick_does_not_bring_back_a_deck_that_was_put_by():
    gallery = tap(mend_c08(), "button:built-in", "gallery:C10", "button:tick")
    assert fw.companion().state.deck == OURS and gallery.table.scene.stage == "1 of 41 cards checked"
    assert basic(tap(gallery, "button:own").deck) == "1 iron"


def test_two_pages_keep_each_others_cards():
    other = opened("C07")
    mend_c08()
    tap(other, "reading:other")
    assert (basic(other.deck), basic(other.deck, "C07")) == ("1 iron", "2 iron")


def test_a_deck_file_is_only_shown_until_it_is_taken_and_the_deck_before_is_put_aside(data_folder):
    before, gallery = mend_c08().deck, fw.cards(FIXTURES / "deck.csv")
    assert fw.cards().deck == before != gallery.deck
    assert "deck-replaced" in tap(gallery, "button:take").table.choices.lead
    [file] = data_folder.glob("deck-replaced-*.csv")
    assert read_deck(file.read_bytes()) == before and fw.companion().state.deck == gallery.deck != before


def test_the_gallery_says_when_a_deck_was_not_unicode():
    gallery, text = fw.cards(), write_deck(OURS).replace("two sources", "vérifiée à la boîte")
    for encoding, is_said in ("cp1252", True), ("utf-8", False):
        gallery.upload._handle_custom_msg({}, [memoryview(text.encode(encoding))])
        assert ("Windows 1252" in gallery.alert) == is_said and gallery.deck == read_deck(text) != OURS


def test_a_deck_that_is_uploaded_in_settings_is_not_forgotten():
    settings = drawer(fw.board("furnace-solo"), Drawer.SETTINGS)
    settings.deck_upload._handle_custom_msg({}, [memoryview((FIXTURES / "deck.csv").read_bytes())])
    assert fw.board("furnace-solo").state.deck == read_deck((FIXTURES / "deck.csv").read_bytes())


def test_settings_says_when_a_deck_was_not_read_as_unicode():
    board = fw.board("furnace-solo")
    content = write_deck(standard_deck()).replace("two sources", "café").encode("cp1252")
    drawer(board, Drawer.SETTINGS).deck_upload._handle_custom_msg({}, [memoryview(content)])
    assert "Windows 1252" in board.alert


def test_none_of_these_mends_a_card_in_mid_entry():
    real = real_game("furnace-plain", at_table=True)
    board = entered(real, lambda state: state.round == 2)
    moves, [first, *_] = [turn.move for turn in board.state.history], board.state.chance_pool()[0]
    tap(board, "button:go-on", f"enter:{first}", "button:none", "enter:C07")
    tap(board, "button:none", "button:none", "enter:C12", "line:1", "number:5", "button:save")
    for again in board, reloaded():
        assert [turn.move for turn in again.state.history] == moves and again.model.screen.picked[:3] == (
            first,
            "C07",
            "C12",
        )
    for deck in board.state.deck, fw.cards().deck:
        assert (basic(deck, "C07"), basic(deck, "C12")) == ("2 iron", "5 coal")
    assert play_on(board, random.Random(1)).table.scene.remark == "Your deck"


def test_a_card_that_the_automa_has_used_is_mended_and_its_stock_put_right():
    board = tap(entered(real_game("furnace-plain", at_table=True), lambda state: state.round == 2), "button:go-on")
    before, ply = board.state, ply_of(board.state, "row")
    card = next(card for card in before.automa.cards[1:] if before.deck[card].basic[0].is_extraction)
    mend(board, ply, before.history[ply].move.names.index(card))
    stock = tap(board, "button:values", "line:1", "number:10", "button:save").state.automa.stock
    assert stock != before.automa.stock and board.state.automa.cards == before.automa.cards
    assert f"should have {stock.money} money and {stock.resources} resource" in board.table.choices.lines[-1]


def test_play_goes_on_with_the_card_if_the_profile_cannot_be_saved(data_folder):
    board = tap(fw.companion(capitalists="none"), "enter:S1", "enter:S2", "button:none")
    profile_path().write_text('{"format": 2}')
    board.table.click("enter:C08")
    assert "Upgrade" in board.alert and (basic(board.state.deck), board.model.screen.picked[0]) == ("1 iron", "C08")


@pytest.mark.parametrize("rows", [["id,start,compensation,basic,upgraded", "C01,,1 iorn"], 7, {"a": 1}])
def test_a_deck_that_does_not_open_is_reported_and_kept(data_folder, rows):
    data_folder.mkdir()
    profile_path().write_text(json.dumps({"format": 1, "deck": {"rows": rows}}))
    board, gallery = fw.board("furnace-solo"), fw.cards()
    assert board.state.deck == gallery.deck == OURS and "does not open" in board.alert and gallery.alert
    assert basic(tap(gallery, "gallery:C08", "reading:other").deck) == "1 iron"
    assert len(list(data_folder.glob("deck-replaced-*.csv"))) == 1


def test_a_deck_too_large_for_the_profile_leaves_it_as_it_was(tmp_path):
    before = mend_c08().deck
    rows = (f"X{n},,1 iron,1 iron,1 oil,{'é' * 900}" for n in range(300))
    (tmp_path / "big.csv").write_text(write_deck(OURS) + "\n".join(rows), encoding="utf-8")
    gallery = fw.cards(tmp_path / "big.csv")
    gallery.table.click("button:take")
    assert "limit of 1 MB" in gallery.alert and fw.cards().deck == before


def test_a_released_profile_with_a_deck_opens(data_folder):
    data_folder.mkdir()
    shutil.copy(FIXTURES / "profile-with-deck.json", profile_path())
    board = fw.companion()
    assert (basic(board.state.deck), board.model.screen.short) == ("1 iron", True)
    assert fw.cards().table.scene.stage == "1 of 41 cards checked"


def test_a_released_save_opens_in_mid_entry(data_folder):
    (data_folder / "games").mkdir(parents=True)
    shutil.copy(FIXTURES / "autosave-with-place.txt", data_folder / "games")
    model = reloaded().model
    assert (model.screen.picked[:3], model.screen.steps.ticked, model.screen.steps.is_done) == (
        ("C01", None, "C03"),
        {0},
        True,
    )
