"""`seasoned` plays what its cards say, with any deck."""

import random
import re
import subprocess
import sys

import pytest
from card_reader import PLAYERS

import forsale_furnace as ff
import forsale_widgets as fw
from forsale_furnace.bots.seasoned import CARDS, furnace
from forsale_furnace.rules.event import Goods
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
    assert len(lines) >= min(7, len(CARDS[game].lines))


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
    moves = "startups S1 S2", "row C09 C01 C02 C03 C04 C05", "roll 6", "roll 1", "draw 2"
    view = ff.read_record("\n".join(["game furnace-solo", "set capitalists none", *moves])).but(round=2)
    scores = [furnace._score(view, Goods(iron=2), disc, 1) for disc in (3, 1)]
    assert scores == list(map(int, re.findall(r"= <b>(\d+)</b>", aid.strategy_sheet("furnace-solo").parts)))


def test_the_sheet_lists_the_effects_of_the_users_own_deck():
    deck = ff.new_game("furnace-solo").deck
    keep_deck(deck.with_card(deck["C01"]._replace(upgraded=(read_effect("1 oil -> 5 money x2"),))))
    rows = dict(
        re.findall(
            r'aria-label="turn 1 oil into (\d) money, up to twice".*?</th>(.*?)</tr>',
            aid.strategy_sheet("furnace-solo").parts,
        )
    )
    assert rows["5"] == rows["4"]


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
