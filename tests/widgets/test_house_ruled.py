"""What boards, companions and aids say under house rules."""

import re

import pytest
from any_options import choices_of
from clicking import drawer, upload

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.rules.games import GAMES
from forsale_widgets.boards.screen import Drawer


def aid(game, **options):
    return " ".join(re.sub("<.*?>", "", fw.player_aid(game, **options).still()).split())


@pytest.mark.parametrize(
    ("game", "options", "said", "unsaid"),
    [
        ("furnace-solo", {"upgrade_price": 6}, "for 6; failing that, one for 5.*It pays 6 to upgrade both", "for 3;"),
        ("furnace-solo", {"automa_compensation": "printed"}, "all it gives for each point", "1 resource for each"),
        ("furnace-solo", {"head_start": -9}, "The automa begins with 9 money", "You begin"),
        ("forsale-solo", {"bid_step": 2, "bid_floor": 1}, r"\+2.*−2, but not below 1.*rose to 5", "−1"),
        ("forsale-duel", {"coins": 3}, "worth 3.*house rules: coins 3", "sixteen"),
    ],
)
def test_an_aid_follows_the_house_rules(game, options, said, unsaid):
    assert re.search(said, aid(game, **options)) and unsaid not in aid(game, **options)


@pytest.mark.parametrize("game", GAMES)
def test_no_option_leaves_an_aid_as_it_was(game):
    usual = ff.new_game(game).options.named()
    for name, choices in choices_of(game).items():
        for value in {choices[0], choices[-1]} - {usual[name]} if name not in ("deck", "players") else ():
            assert aid(game, **{name: value}).partition("With house")[0] not in aid(game), name


def test_the_log_and_its_steps_quote_the_rule_as_it_is_played():
    board = fw.board("forsale-solo", seed=1, bid_step=2)
    board.play("high")
    assert "goes up by 2. House rule" in board.table.html and board.table.scene.remark == "House rules"
    board.model.screen.show(len(board.model.line.journal.entries) - 2)
    assert "goes up by 2" in board.table.choices.note


def test_the_companion_counts_the_coins_that_move():
    board, said = fw.companion("forsale-solo", bid_step=3, opening_bid=1), []
    for number, choice in enumerate(["high", "low", "low"]):
        board.play(ff.Move("deal", (number + 1, number + 11, number + 21)))
        board.play(choice)
        said += re.findall(r"(?:Add|Take) [\w ]*coins? (?:from|off)", board.table.html)[:1]
    assert said == ["Add 3 coins from", "Take 3 coins off", "Take a coin off"]


def test_the_settings_offer_every_house_rule_and_a_level_resets_them():
    board = fw.board("furnace-solo", seed=1)
    settings = drawer(board, Drawer.SETTINGS)
    settings.options["upgrade-price"].value = 5
    assert settings.level.label == "My own house rules"
    settings.start.click()
    assert "set upgrade-price 5" in board.record
    settings.level.value = "clerk"
    settings.start.click()
    assert board.state.options.changes() == {"head-start": 25}


def test_a_save_from_before_an_option_is_still_the_game_that_is_uploaded(data_folder):
    old = "format 1\ngame forsale-duel\nset refund down\nseed 7\ndeal 3 9\nbid 1\nbid 2\n"
    (data_folder / "games").mkdir(parents=True)
    (data_folder / "games" / "old.txt").write_text(old)
    board = fw.board("forsale-duel")
    upload(board, old)
    assert (board.model.line.session.game_id, board.state.scores) == ("old", {"p1": 22, "p2": 22})
