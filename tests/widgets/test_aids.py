"""The player aids. A browser test counts their pages."""

import re

import pytest

import forsale_furnace as ff
from forsale_furnace.rules.games import GAMES
from forsale_widgets.lessons import aid
from forsale_widgets.lessons.syllabus import rules_of


def words(game):
    return " ".join(
        re.sub(r"<(style|svg).*?</\1>|<.*?>", "", aid.rules_sheet(ff.new_game(game)).page, flags=re.DOTALL).split()
    )


@pytest.mark.parametrize("game", GAMES)
def test_an_aid_sums_up_every_rule_once_with_a_key_a_flow_and_an_example(game):
    page = aid.rules_sheet(ff.new_game(game)).page
    assert sorted(" ".join(re.findall(r'data-rules="(.*?)"', page)).split()) == sorted(rules_of(game))
    assert all(f'class="{part}"' in page for part in ("ff-icons", "ff-flow", "ff-example"))
    assert ("Shuffle" in words(game), "unofficial" in words(game), "kit" in words(game)) == (True, True, False)


def test_the_furnace_aid_explains_its_terms():
    for phrase in (
        "Extraction: no arrow",
        "Sale: a conversion that gives money",
        "Plain company: not",
        "discs come back",
    ):
        assert phrase in words("furnace-solo")


def test_the_duels_aid_has_one_rule_for_turning_up_cheques():
    assert re.findall(r"Turn up [\w ]*cheques?", words("forsale-duel")) == ["Turn up three cheques"]


def test_the_solo_aids_table_of_prices_is_what_the_rules_do():
    market = ff.new_game("forsale-solo").play("deal 4 17 28")
    cards, prices = {"lowest": 4, "middle": 17, "highest": 28}, {"nothing": 0, "its bid": 3, "its bid + 1": 4}
    rows = re.findall(
        r"<tr><th>\w+</th><td>(.*?)</td><td>(.*?)</td><td>(.)", aid.rules_sheet(ff.new_game("forsale-solo")).page
    )[:3]
    for move, (price, taken, bid) in zip(("high", "middle", "low"), rows, strict=True):
        after = market.play(move)
        assert (market.price(move), after.holding("dummy").hand) == (prices[price], (cards[taken],))
        assert after.bid == 3 + {"+": 1, "s": 0, "−": -1}[bid]
