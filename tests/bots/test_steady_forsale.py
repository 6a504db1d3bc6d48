"""`steady` follows the rules of thumb that the manual gives."""

import pytest

import forsale_furnace as ff


def choice(state, *moves):
    for move in moves:
        state = state.play(move)
    return str(ff.bot("steady").choose(state))


def until_selling(state):
    while state.phase == "buying":
        state = state.play(state.seeded_chance(1) if state.to_move == "chance" else ff.bot("steady").choose(state))
    return state


@pytest.mark.parametrize(
    ("options", "deal", "expected"),
    [
        ({}, "1 2 30", "high"),
        ({}, "1 29 30", "middle"),
        ({}, "1 25 26", "low"),  # 24 points for 3 coins is no better than nothing
        ({}, "10 15 20", "low"),
        ({"coins": 3}, "1 2 30", "low"),
        ({"opening_bid": 0}, "10 11 12", "middle"),
    ],
)
def test_solo_pays_a_coin_for_over_eight_points(options, deal, expected):
    assert choice(ff.new_game("forsale-solo", **options), f"deal {deal}") == expected


@pytest.mark.parametrize(("cheques", "index"), [("0 10 15", 9), ("0 7 11", 5), ("5 11 15", 0)])
def test_solo_sells_by_which_cheque_stands_out(cheques, index):
    state = until_selling(ff.new_game("forsale-solo"))
    assert choice(state, f"cheques {cheques}") == f"play {state.holding('player').hand[index]}"


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        (["deal 10 12"], "pass"),
        (["deal 10 13"], "bid 1"),
        (["deal 1 15", "bid 3"], "bid 4"),
        (["deal 1 15", "bid 4"], "pass"),
        (["deal 2 3", "bid 22", "pass", "deal 1 30"], "pass"),
    ],
)
def test_the_duel_bids_up_to_a_third_of_the_gap(moves, expected):
    assert choice(ff.new_game("forsale-duel"), *moves) == expected


@pytest.mark.parametrize(("cheques", "index"), [("0 9 9", 0), ("0 5 9", 4), ("0 2 10", 8), ("0 2 15", 8)])
def test_the_duel_sells_by_the_gap(cheques, index):
    state = until_selling(ff.new_game("forsale-duel"))
    assert choice(state, f"cheques {cheques}") == f"play {state.holding('p1').hand[index]}"


@pytest.mark.compiled
@pytest.mark.parametrize("players", [3, 6])
def test_steady_beats_a_table_of_random_bots(players):
    played = ff.simulation("forsale-base", ["steady"] + ["random"] * (players - 1), games=25, players=players)
    assert played.summary.win_low[0] > 0.5
