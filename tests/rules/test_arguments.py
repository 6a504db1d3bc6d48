"""What the library's calls take from people and programs, and how they refuse the rest."""

import pickle
import random
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from files import played

import forsale_furnace as ff

DUEL = ff.new_game("forsale-duel").play("deal 4 17")
SOLO = ff.new_game("forsale-solo").play("deal 4 17 28")
FURNACE = ff.read_record(
    "game furnace-solo\nset capitalists none\nstartups S1 S2\nrow C01 C06 C17 C20 C21 C22\nroll 1\nroll 3\ndraw 4"
)
WHOLE = [np.int8, np.uint8, np.int64, np.float32, float, lambda n: pd.array([n], dtype="Int64")[0]]


@pytest.mark.parametrize("whole", WHOLE)
def test_any_whole_number_is_as_good_as_an_int(whole):
    assert type(ff.new_game("forsale-solo", coins=whole(5)).options.coins) is int
    assert ff.new_game("forsale-base", players=whole(5)) == ff.new_game("forsale-base", players=5)
    assert ff.write_record(DUEL.play(ff.Move("bid", (whole(3),))), whole(7)) == ff.write_record(DUEL.play("bid 3"), 7)
    assert repr(DUEL.refund(whole(5))) == "2"
    assert ff.bot("random", whole(7)).choose(FURNACE) == ff.bot("random", 7).choose(FURNACE)


@pytest.mark.parametrize("seed", [-5, 10**40, "monday"])
def test_a_bot_takes_any_whole_number_or_text_as_its_seed(seed):
    assert ff.bot("random", seed).choose(FURNACE) == random.Random(seed).choice(FURNACE.legal_moves())


def test_an_id_from_numpy_becomes_plain_text_even_after_its_twin():
    for text in str, np.str_:
        state = ff.new_game("furnace-solo").play(ff.Move("startups", names=(text("S1"), text("S2"))))
        assert type(state.player.cards[0]) is str


def test_letter_case_never_matters():
    end = played("furnace-solo", seed=3)
    upgraded = end.automa.cards[1]
    assert upgraded in end.automa.upgraded
    assert end.effects("Automa", upgraded.lower()) == end.deck[upgraded].effects(upgraded=True)
    assert FURNACE.deck["c17"].id == FURNACE.deck[" Ｃ１７"].id == "C17"
    assert FURNACE.firm("PLAYER").cards == ("S1",)
    assert (FURNACE.discs("Automa"), FURNACE.discs("DUMMY")) == ((1, 2, 3), (2, 3, 4))
    assert (DUEL.holding("P2").coins, SOLO.price("High"), SOLO.view("Player")) == (22, 4, SOLO)
    assert ff.RULES["Solo.Buy-High"].id == "solo.buy-high"
    assert ff.new_game("Furnace_Solo", Deck="STANDARD-1", MARKER="After").options.marker == "after"
    assert SOLO.play(ff.Move("HIGH")) == SOLO.play("high")
    assert ff.new_game("furnace-solo").play(ff.Move("startups", names=("s1", "s2"))).player.cards == ("S1",)
    selling = next(state for state in played("forsale-duel").positions() if state.holding("p1").played)
    assert selling.view("P1") == selling != selling.view("P2")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: FURNACE.firm("p1"), 'There is no seat "p1". Accepted: dummy, automa or player.'),
        (lambda: FURNACE.discs("atoma"), 'There is no seat "atoma". Did you mean "automa"?'),
        (lambda: FURNACE.effects("p1", "C01"), 'There is no seat "p1".'),
        (lambda: FURNACE.effects("player", "C99"), 'There is no card "C99".'),
        (lambda: FURNACE.deck[["C17"]], "There is no card"),
        (lambda: DUEL.holding("p9"), 'There is no seat "p9".'),
        (lambda: DUEL.view(pd.NA), "There is no seat"),
        (lambda: SOLO.price("top"), 'There is no choice "top".'),
        (lambda: ff.RULES["solo.buy"], 'There is no rule "solo.buy".'),
    ],
)
def test_an_unknown_id_is_a_game_error_and_a_key_error(call, message):
    with pytest.raises(ff.GameError) as refusal:
        call()
    assert isinstance(refusal.value, KeyError)
    assert str(pickle.loads(pickle.dumps(refusal.value))).startswith(message)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: DUEL.refund("3"), 'bid cannot be the text "3".'),
        (lambda: DUEL.refund(-1), "bid cannot be -1."),
        (lambda: DUEL.refund(np.True_), "bid cannot be True."),
        (lambda: ff.new_game("forsale-solo", coins=True), "Option coins cannot be"),
        (lambda: ff.new_game("forsale-solo", coins=5, Coins=6), "set twice"),
        (lambda: ff.new_game("forsale-solo").sample_chance(np.random.default_rng(1)), "random.Random(1)"),
        (lambda: ff.bot("random", [1]), "seed cannot be [1]."),
        (lambda: ff.bot("random", True), "seed cannot be True. Accepted: a whole number or a text."),
        (lambda: ff.bot("random", 2.5), "seed cannot be 2.5."),
        (lambda: ff.bot("random", b"bytes"), "seed cannot be"),
        (lambda: ff.write_record(SOLO, True), "seed cannot be True."),
        (lambda: ff.bot("random").choose("game forsale-solo"), "state cannot be"),
        (lambda: ff.narrate("high"), "event cannot be"),
        (lambda: ff.write_record(SOLO, 10**100), "up to 100 digits"),
    ],
)
def test_a_bad_argument_is_named(call, message):
    with pytest.raises(ff.GameError, match=re.escape(message)):
        call()


@pytest.mark.parametrize("typed", ["bid 3 on C06", "BID 3 ON c06", "bid 3 C06", "bid 3 on card C06", "bid 3 on slot 2"])
def test_a_companys_id_names_its_slot(typed):
    assert FURNACE.play(typed) == FURNACE.play("bid 3 on 2") == FURNACE.play(ff.Move("bid", (3,), ("c06",)))
    assert ff.read_record(ff.write_record(FURNACE) + typed) == FURNACE.play(typed)


@pytest.mark.parametrize(
    ("state", "typed", "cause"),
    [
        (FURNACE, "bid 3 on C07", "C07 is not in the row, which holds C01, C06"),
        (FURNACE, "bid 4 on c17", "card 3 already holds a 4"),
        (FURNACE, "bid three on 2", '"three" is not a whole number'),
        (FURNACE, "bid 3 on 2.5", '"2.5" is not a whole number'),
        (FURNACE, "bid -1 on 2", "no disc -1"),
        (FURNACE, "bid 3 on", "one slot or company after it"),
        (FURNACE, "bid 1,5k", '"1,5k" is not a whole number of thousands'),
        (DUEL, "bid 1,5k", '"1,5k" is not a whole number of thousands'),
        (DUEL, "bid $1.5k", '"1.5k" is not a whole number of thousands'),
        (DUEL, "bid 1,5", "one number of coins"),
        (DUEL, "bid 3 on C06", "one number of coins"),
        (DUEL, "Bid $30,000", "only 22 coins"),
        (ff.new_game("forsale-solo"), "deal 31, 2, 1", "no property 31"),
    ],
)
def test_an_error_quotes_what_was_typed_and_names_the_cause(state, typed, cause):
    with pytest.raises(ff.IllegalMove, match=f'^"{re.escape(typed)}" is not .*{re.escape(cause)}'):
        state.play(typed)


def test_one_place_says_what_is_accepted():
    root = Path(__file__).parents[2]
    sources = [*root.glob("forsale_furnace/**/*.py"), *root.glob("widgets/forsale_widgets/**/*.py")]
    saying = {path.name for path in sources if "Accepted:" in path.read_text(encoding="utf-8")}
    assert saying == {"errors.py", "language.py"}  # the second speaks before there is a language
