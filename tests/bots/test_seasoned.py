"""`seasoned` plays what its cards say, with any deck."""

import random
import re
import subprocess
import sys

import pytest
from card_reader import PLAYERS

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.art.furnace import icons
from forsale_furnace.bots.seasoned import CARDS, furnace
from forsale_furnace.rules.furnace.card_text import read_effect
from forsale_furnace.storage.own_deck import keep_deck
from forsale_widgets.lessons import aid


@pytest.mark.parametrize("game", CARDS)
def test_a_player_written_from_the_card_alone_makes_the_same_moves(game):
    bot, lines = ff.bot("seasoned"), set()
    for seed in range(30):
        state, rng = ff.new_game(game), random.Random(seed)
        while state.to_move:
            if state.to_move == "chance":
                state = state.play(state.seeded_chance(seed))
                continue
            view = state.view(state.to_move)
            move = bot.choose(view)
            assert PLAYERS[game](view) == str(move), ff.write_record(state)
            lines.add(CARDS[game].advise(view).line)
            state = state.play(move if rng.random() < 0.85 else rng.choice(state.legal_moves()))
    assert lines == set(CARDS[game].lines)


@pytest.mark.parametrize("game", CARDS)
def test_the_sheet_has_every_line_and_its_credit(game):
    page = aid.strategy_sheet(game).page.replace("&#x27;", "'")
    assert all(line.words in page for line in CARDS[game].lines)
    assert re.search("is by (Stefan Dorra|Ivan Lashin). This card is unofficial", page)


def test_the_examples_are_what_the_bot_does():
    bot = ff.bot("seasoned")
    assert str(bot.choose(ff.new_game("forsale-solo").play("deal 9 27 29"))) == "middle"
    duel = ff.new_game("forsale-duel").play("deal 10 27")
    assert [str(bot.choose(duel.play(f"bid {bid}"))) for bid in (6, 7)] == ["bid 7", "pass"]


def test_the_furnace_card_is_short_enough_to_remember():
    sheet = re.sub("<table.*</table>", " ", aid.strategy_sheet("furnace-solo").body, flags=re.S)
    words = re.sub("<.*?>", " ", sheet).split()
    numbers = [word for word in words if re.fullmatch(r"(\d+|one|two|three|four)\W?", word)]
    assert len(words) <= 300 and len(numbers) <= 15
    assert len(furnace.CARD.lines) <= 8 and all(line.reason in sheet for line in furnace.CARD.lines)


def stars_on_the_sheet():
    """The stars of each company's effects, as the words of its icons."""
    rows = re.findall("<tr><th>(.*?)</th>(.*?)</tr>", aid.strategy_sheet("furnace-solo").parts, re.S)
    return {
        tuple(re.findall(r'class="ff-icon" role="img" aria-label="(.*?)"', face)): stars.count("★")
        for stars, faces in rows
        for face in faces.split("<div><div>")[1:]
    }


def icons_of(card):
    return tuple(icons.effect(effect).label for effect in card.effects(True))


def test_the_sheet_grades_every_company_by_its_icons():
    deck, stars = ff.new_game("furnace-solo").deck, stars_on_the_sheet()
    grades = "".join(str(stars[icons_of(deck[name])]) for name in deck.companies)
    assert grades == "441222141111222120030001200111110000"


@pytest.mark.parametrize(
    ("upgraded", "stars"),
    [("1 coal -> 2 money x4", 1), ("1 coal -> 3 money", 2), ("1 coal + 1 token -> 5 money", 3), ("1 token", 1)],
)
def test_a_card_of_the_users_own_deck_is_graded_by_the_rule(upgraded, stars):
    deck = ff.new_game("furnace-solo").deck
    card = deck["C01"]._replace(upgraded=(read_effect(upgraded),))
    keep_deck(deck.with_card(card))
    assert stars_on_the_sheet()[icons_of(card)] == stars


def test_the_base_game_has_no_card_and_is_played_as_steady():
    with pytest.raises(ff.OptionError, match="no strategy card for forsale-base"):
        fw.strategy_card("forsale-base")
    state = ff.new_game("forsale-base")
    while state.to_move:
        move = state.seeded_chance(1) if state.to_move == "chance" else ff.bot("seasoned").choose(state)
        assert state.to_move == "chance" or move == ff.bot("steady").choose(state)
        state = state.play(move)


def test_it_loads_only_the_standard_library():
    script = """
import sys
before = set(sys.modules)
import forsale_furnace as ff
state = ff.new_game("furnace-solo")
while state.to_move:
    state = state.play(state.seeded_chance(1) if state.to_move == "chance" else ff.bot("seasoned").choose(state))
print(*{name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["forsale_furnace"]
