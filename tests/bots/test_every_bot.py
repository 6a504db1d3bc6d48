"""The contract of every bot in every game: legal, repeatable from a seed, and blind to secrets."""

import random
import subprocess
import sys

import pytest

import forsale_furnace as ff
from forsale_furnace.bots import BOTS
from forsale_furnace.rules.games import GAMES

NAMES = [pytest.param(name, marks=[pytest.mark.compiled] * (name == "expert")) for name in BOTS]


def some_options(game, variant):
    """The defaults, then every option at its first choice, at its last, and at random."""
    rng, described = random.Random(variant), GAMES[game].options_type.described()
    pick = [None, lambda choices: choices[0], lambda choices: choices[-1], rng.choice][variant]
    # A bot cannot play a production that is on a real table.
    options = {name: pick(about.choices) for name, about in described.items() if pick and name != "production"}
    if "opening-bid" in options:
        options["opening-bid"] = max(options["opening-bid"], options["bid-floor"])
    return options


def play(game, name, seed, options, slips=0.0):
    """A game by one bot in every seat. Slips are random moves, which lead it where it would not go by itself."""
    state, bot, rng = ff.new_game(game, **options), ff.bot(name, seed), random.Random(seed)
    while state.to_move:
        if state.to_move == "chance":
            move = state.seeded_chance(0)
        else:
            move = bot.choose(state)
            assert move in state.legal_moves()
            move = rng.choice(state.legal_moves()) if rng.random() < slips else move
        state = state.play(move)
    return state


@pytest.mark.parametrize("variant", range(4))
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("name", NAMES)
def test_every_move_is_legal(name, game, variant):
    assert play(game, name, variant, some_options(game, variant), slips=0.3).winner


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("name", NAMES)
def test_a_seed_repeats_and_the_global_generator_is_left_alone(name, game):
    before = random.getstate()
    assert play(game, name, 7, {}) == play(game, name, 7, {})
    assert random.getstate() == before


@pytest.mark.compiled
def test_a_seed_repeats_in_another_process():
    script = """
import forsale_furnace as ff
from forsale_furnace.rules.games import GAMES
for game in GAMES:
    for name in "random", "steady", "expert":
        state, bot = ff.new_game(game), ff.bot(name, 3)
        while len(state.history) < 45:
            state = state.play(state.seeded_chance(1) if state.to_move == "chance" else bot.choose(state))
        print(ff.write_record(state))
"""
    here = []
    exec(script, {"print": here.append})
    there = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert there.stdout.split() == " ".join(here).split()


@pytest.mark.parametrize("game", ["forsale-duel", "forsale-base"])
@pytest.mark.parametrize("name", NAMES)
def test_a_secret_choice_changes_nothing(name, game):
    sales = [s for s in play(game, "random", 1, {}).positions() if s.awaits == "play" and s.to_move == "p1"]
    assert len(sales) >= 8
    for seed, state in enumerate(sales):
        chosen = [state.play(move) for move in state.legal_moves()]
        assert len({ff.bot(name, seed).choose(after) for after in [*chosen, chosen[0].view()]}) == 1


@pytest.mark.parametrize("name", NAMES)
def test_a_bot_refuses_where_no_seat_is_to_move(name):
    for state in ff.new_game("forsale-solo"), play("forsale-solo", "random", 0, {}):
        with pytest.raises(ff.GameError, match="needs a seat to move"):
            ff.bot(name).choose(state)


def test_an_unknown_bot_is_answered_with_the_nearest():
    with pytest.raises(ff.OptionError, match='Did you mean "expert"'):
        ff.bot("expret")
