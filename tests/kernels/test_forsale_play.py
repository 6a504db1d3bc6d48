"""The For Sale kernels repeat the rules and `steady`, so they are held to both, move by move."""

import math
from collections import Counter, defaultdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import forsale_furnace as ff
from forsale_furnace.kernels import rng
from forsale_furnace.kernels.batch import BOTS, DRAWN
from forsale_furnace.kernels.games import KERNELS
from forsale_furnace.rules.forsale.state import CHEQUES, PROPERTIES

bots = st.sampled_from(BOTS)
solo = st.builds(
    lambda coins, bid, floor, bot: (
        ff.new_game("forsale-solo", coins=coins, opening_bid=max(bid, floor), bid_floor=floor),
        [bot],
    ),
    *(st.integers(0, 40), st.integers(0, 10), st.integers(0, 1), bots),
)
duel = st.builds(
    lambda refund, *seats: (ff.new_game("forsale-duel", refund=refund), list(seats)),
    *(st.sampled_from(["down", "up"]), bots, bots),
)


def replay(start, seats, seed, game):
    kernel, state = KERNELS[start.game], start
    for move in kernel.moves(start.options, seats, seed, game):
        if state.to_move == "chance":
            assert move == kernel.chance(state, seed, game)
        elif seats[state.deciders.index(state.to_move)] == "steady":
            assert move == ff.bot("steady").choose(state)
        state = state.play(move)
    (scores,), (winner,) = kernel.results(start.options, seats, seed, game, 1)
    assert list(state.scores.values()) == scores.tolist()
    assert state.winner == ("draw" if winner == DRAWN else state.seats[winner])
    return state


@pytest.mark.parametrize("matches", [solo, duel], ids=["solo", "duel"])
@given(data=st.data(), seed=st.integers(0, 2**63 - 1), game=st.integers(0, 10**8))
def test_kernel_games_replay_on_the_rules(matches, data, seed, game):
    replay(*data.draw(matches), seed, game)


@pytest.mark.parametrize(
    ("name", "seats", "winners"),
    [("forsale-solo", ["steady"], {"dummy"}), ("forsale-duel", ["steady", "steady"], {"p1", "p2", "draw"})],
)
def test_level_scores_are_settled_as_the_rules_settle_them(name, seats, winners):
    start = ff.new_game(name)
    scores, winner = KERNELS[start.game].results(start.options, seats, 1, 0, 20_000)
    level = scores[:, 0] == scores[:, 1]
    games = [game for who in set(winner[level]) for game in np.flatnonzero(level & (winner == who))[:3]]
    assert {replay(start, seats, 1, int(game)).winner for game in games} == winners


def assert_fair(observed, chances):
    """Pearson's test, with a bound that a fair source passes about 9,999 times in 10,000."""
    total, freedom = sum(observed.values()), len(chances) - 1
    assert set(observed) <= set(chances)
    statistic = sum((observed[outcome] - total * p) ** 2 / (total * p) for outcome, p in chances.items())
    assert statistic < freedom * (1 - 2 / (9 * freedom) + 3.72 * math.sqrt(2 / (9 * freedom))) ** 3


def evenly(outcomes):
    outcomes = list(outcomes)
    return {outcome: count / len(outcomes) for outcome, count in Counter(outcomes).items()}


def test_the_check_of_fairness_sees_a_loaded_die():
    with pytest.raises(AssertionError):
        assert_fair(Counter({1: 650, 2: 480, 3: 480, 4: 480, 5: 480, 6: 480}), evenly(range(1, 7)))


@pytest.fixture(scope="module", params=["forsale-solo", "forsale-duel"])
def random_games(request):
    start = ff.new_game(request.param)
    seats = ["random"] * len(start.deciders)
    return start, [KERNELS[start.game].moves(start.options, seats, 7, game) for game in range(3000)]


@pytest.mark.parametrize(("verb", "deck"), [("deal", PROPERTIES), ("cheques", CHEQUES)])
def test_any_card_comes_up_in_any_round(random_games, verb, deck):
    start, games = random_games
    reveals = [[move.numbers for move in moves if move.verb == verb] for moves in games]
    for turn in range(start.rounds):
        assert_fair(Counter(card for cards in reveals for card in cards[turn]), evenly(deck))


def test_random_and_the_flips_favour_no_move(random_games):
    start, games = random_games
    picks = defaultdict(Counter)
    for moves in games[:250]:
        state = start
        for move in moves:
            if move.verb == "flip":
                deck, _ = state.chance_pool()
                picks["flip", len(deck)].update(map(deck.index, move.numbers))
            elif legal := state.legal_moves():
                picks[state.awaits, len(legal)][legal.index(move)] += 1
            state = state.play(move)
    common = {size: counts for size, counts in picks.items() if size[1] > 1 and counts.total() >= 8 * size[1]}
    assert len(common) >= 15
    for (_, choices), counts in common.items():
        assert_fair(counts, evenly(range(choices)))


def test_the_generator_is_splitmix64():
    assert [rng.branch(0, counter) % 2**64 for counter in range(2)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_neighbouring_games_lanes_and_draws_are_independent():
    def die(seed, game, lane, counter):
        return rng.below(rng.stream(seed, game, lane), counter, 6)

    pairs = evenly((a, b) for a in range(6) for b in range(6))
    for seed, game, lane, counter in np.eye(4, dtype=int).tolist():
        assert_fair(Counter((die(1, n, 0, 0), die(1 + seed, n + game, lane, counter)) for n in range(4000)), pairs)
    assert_fair(Counter(int(10 * rng.uniform(5, n)) for n in range(4000)), evenly(range(10)))
