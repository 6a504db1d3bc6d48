"""The For Sale kernels settle ties by the rules, and their chance is fair."""

import math
from collections import Counter, defaultdict

import numpy as np
import pytest
from replaying import replay

import forsale_furnace as ff
from forsale_furnace.analysis.simulation import KERNELS
from forsale_furnace.kernels import rng
from forsale_furnace.rules.forsale.state import CHEQUES, PROPERTIES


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
