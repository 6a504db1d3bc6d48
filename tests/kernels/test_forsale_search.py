"""The For Sale solvers against brute force on the readable rules, and against SciPy's linear programs."""

import math
import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from scipy.optimize import linprog

import forsale_furnace as ff
from forsale_furnace.bots.expert import forsale as expert
from forsale_furnace.kernels.forsale.search import duel, hand_values, hands, matrix_game, selling, solo
from forsale_furnace.kernels.forsale.search.endgame import list_deals
from forsale_furnace.kernels.forsale.search.lookups import duel_lookups, solo_lookups
from forsale_furnace.rules.forsale.state import CHEQUES, Holding


def game_value(payoff):
    payoff = np.array(payoff, float)
    if (floor := payoff.min(axis=1).max()) == payoff.max(axis=0).min():
        return floor
    if len(payoff) == 2:
        return np.linalg.det(payoff) / (np.trace(payoff) - payoff[0, 1] - payoff[1, 0])
    shifted = payoff - payoff.min() + 1
    return 1 / linprog(np.ones(len(payoff)), -shifted.T, -np.ones(len(payoff))).fun + payoff.min() - 1


def reach(game, phase, round, seed, **options):
    """The first decision of a round, after random play."""
    state, rng = ff.new_game(game, **options), random.Random(seed)
    while (state.phase, state.round) != (phase, round) or state.to_move == "chance":
        state = state.play(state.sample_chance(rng) if state.to_move == "chance" else rng.choice(state.legal_moves()))
    return replace(state, history=())


def with_lead(state, lead):
    first, second = state.holdings
    behind = second.coins - first.coins + lead
    return replace(state, holdings=(first._replace(cheques=(behind,)), second._replace(cheques=())))


def brute_force(state):
    """The first seat's chance to win, by trying every move of the readable rules."""
    if state.winner:
        return {state.seats[0]: 1.0, "draw": 0.5}.get(state.winner, 0.0)
    first, second = state.holdings
    if not state.cheques:  # so that equal positions meet in the cache
        state = with_lead(state, first.coins + sum(first.cheques) - second.coins - sum(second.cheques))
    return _brute_force(replace(state, history=(), events=()))


@cache
def _brute_force(state):
    if state.to_move == "chance":
        deals = Counter(combinations(*state.chance_pool()))
        return (
            sum(n * brute_force(state.play(ff.Move(state.awaits, deal))) for deal, n in deals.items()) / deals.total()
        )
    if state.game == "forsale-solo":
        return max(brute_force(state.play(move)) for move in state.legal_moves())
    return game_value(true_payoffs(state))


def true_payoffs(state):
    chosen = map(state.play, state.legal_moves())
    return [[brute_force(after.play(reply)) for reply in after.legal_moves()] for after in chosen]


@pytest.mark.parametrize("size", range(1, 10))
def test_matrix_games_match_linprog_and_both_mixes_guarantee_the_value(size):
    rng, work = np.random.default_rng(size), matrix_game.workspace()
    for payoff in [*rng.normal(size=(8, size, size)), *rng.integers(0, 3, (12, size, size)).astype(float)]:
        value = matrix_game.solve(payoff, size, work)
        mine, theirs = work[:2, :size]
        assert value == pytest.approx(game_value(payoff), abs=1e-7)
        assert [mine.sum(), theirs.sum(), (mine @ payoff).min(), (payoff @ theirs).max()] == pytest.approx(
            [1, 1, value, value], abs=1e-7
        )


def test_patterns_number_each_interleaving_once_whatever_the_cards():
    cards = (2, 3, 9, 14, 15, 22, 29, 30)
    numbers = [hands.pattern(hands.mask(mine), hands.mask(set(cards) - set(mine))) for mine in combinations(cards, 4)]
    assert sorted(numbers) == list(range(hands.FIRST[4], hands.FIRST[5]))
    assert [hands.pattern(*hands.hands_of(number, 4)) for number in numbers] == numbers


@pytest.mark.parametrize("seed", range(5))
def test_deals_and_their_moments_match_a_plain_count(seed):
    pool = np.array(sorted(random.Random(seed).sample(CHEQUES[:16], 9)))
    plain = [(best - second, best - worst) for worst, second, best in combinations(pool, 3)]
    deals, listed = np.zeros((84, 4), np.int64), Counter()
    for _, gap, span, weight in deals[: list_deals(pool, 2**9 - 1, deals)]:
        listed[gap, span] += weight
    assert listed == Counter(plain)
    assert hand_values.gap_moments(pool) == pytest.approx([*np.mean(plain, 0), *np.mean(np.square(plain), 0)])


@cache
def lead_from_full_decks(game, mine, theirs):
    """The tables' own model, on the readable rules."""
    if not mine:
        return 0.0
    start, total = ff.new_game(game), 0.0
    start = replace(start, phase="selling", awaits="cheques", round=start.rounds + 1 - len(mine))
    start = replace(start, holdings=(Holding(hand=mine), Holding(hand=theirs)))
    for gap, span, chance in hand_values.deal_chances(game == "forsale-solo"):
        dealt = replace(start, awaits="play", cheques=(int(-span), int(-gap), 0)[game == "forsale-duel" :])
        payoff = []
        for chosen in map(dealt.play, dealt.legal_moves()):
            replies = chosen.legal_moves() or [ff.Move("flip", pair) for pair in combinations(*chosen.chance_pool())]
            ends = [chosen.play(reply).holdings for reply in replies]
            payoff.append([a.cheques[0] - b.cheques[0] + lead_from_full_decks(game, a.hand, b.hand) for a, b in ends])
        total += chance * (np.mean(payoff, axis=1).max() if game == "forsale-solo" else game_value(payoff))
    return total


@pytest.mark.parametrize(("game", "tables"), [("forsale-solo", solo_lookups), ("forsale-duel", duel_lookups)])
def test_hand_values_match_brute_force(game, tables):
    mine, theirs = (2, 3, 6), (1, 4, 5)
    number = hands.pattern(hands.mask(mine), hands.mask(theirs))
    assert tables()["hands"][number, :2].sum() == pytest.approx(lead_from_full_decks(game, mine, theirs), abs=1e-4)


def test_the_duel_table_is_fair_and_a_sure_hand_takes_every_gap():
    table = duel_lookups()["hands"][hands.FIRST[9] :]
    assert table[:, 0] == pytest.approx(-table[::-1, 0], abs=1e-3)  # counting down swaps the hands
    gap, _, squared, _ = hand_values.gap_moments(np.array(CHEQUES))
    assert table[-1] == pytest.approx([9 * gap, 0, math.sqrt(9 * (squared - gap**2))], abs=1e-3)


def solver_value(state):
    weighed = expert.weigh_sale(state)
    return weighed[:, selling.MIX] @ weighed[:, selling.WIN]


def close_endgame(game, cards, seed):
    """A sale with the lead set so that the game is as open as it can be."""
    state = reach(game, "selling", ff.new_game(game).rounds + 1 - cards, seed)
    return min((with_lead(state, lead) for lead in range(-20, 21, cards)), key=lambda s: abs(solver_value(s) - 0.5))


@pytest.mark.parametrize(("cards", "seed"), [(1, 0), (2, 1), (2, 2), (3, 3), (3, 4)])
def test_solo_endgames_match_brute_force(cards, seed):
    state = close_endgame("forsale-solo", cards, seed)
    expected = [brute_force(state.play(move)) for move in state.legal_moves()]
    assert expert.weigh_sale(state)[:, selling.WIN] == pytest.approx(expected)
    assert cards < 3 or 0 < max(expected) < 1


@pytest.mark.parametrize(("cards", "seed"), [(1, 0), (2, 1), (2, 2), (2, 3), (3, 4)])
def test_the_duel_endgame_mix_guarantees_the_true_value(cards, seed):
    state = close_endgame("forsale-duel", cards, seed)
    if cards == 3:  # cheques in pairs keep the brute force short
        state = replace(with_lead(state, 0), unseen_cheques=(0, 0, 2, 2, 5, 5, 9, 9, 12), cheques=(11, 14))
        state = state._with_holding("p1", hand=(2, 4, 5))._with_holding("p2", hand=(1, 3, 6))
    mix, payoff = expert.weigh_sale(state)[:, selling.MIX], true_payoffs(state)
    assert [(mix @ payoff).min(), solver_value(state)] == pytest.approx([game_value(payoff)] * 2, abs=1e-3)
    assert cards < 3 or np.min(payoff, axis=1).max() < game_value(payoff) - 0.01  # no one card would do


@pytest.mark.parametrize("game", ["forsale-solo", "forsale-duel"])
def test_four_card_endgames_follow_from_those_of_three(game):
    def mean_over_chance(state):
        if state.to_move != "chance":
            return solver_value(state)
        deals = Counter(combinations(*state.chance_pool()))
        values = [mean_over_chance(state.play(ff.Move(state.awaits, deal))) for deal in deals]
        return np.average(values, weights=list(deals.values()))

    state = close_endgame(game, 4, seed=5)
    chosen = [state.play(move) for move in state.legal_moves()]
    if game == "forsale-solo":
        expected = max(map(mean_over_chance, chosen))
    else:
        expected = game_value([[mean_over_chance(s.play(reply)) for reply in s.legal_moves()] for s in chosen])
    assert 0.2 < expected < 0.8
    assert solver_value(state) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("seed", range(8))
def test_auctions_match_minimax_on_the_rules(seed):
    rng, refund = random.Random(seed), ("down", "up")[seed % 2]
    state = ff.new_game("forsale-duel", refund=refund).play("deal 3 20")
    state = replace(state, holdings=(Holding(rng.randint(2, 7)), Holding(rng.randint(2, 7))))
    state = state.play("bid 1").play("bid 2") if seed > 3 else state
    values = np.random.default_rng(seed).random((2, duel.PURSES, duel.PURSES))

    def minimax(state):
        if state.round == 2:
            return values[int(state.turn == "p2"), state.holdings[0].coins, state.holdings[1].coins]
        return (max if state.turn == "p1" else min)(minimax(state.play(move)) for move in state.legal_moves())

    (mine, theirs), work = state.holdings, np.zeros((3, duel.PURSES), np.int64)
    duel.solve_auction(values.ravel(), mine.coins, theirs.coins, mine.bid, theirs.bid, refund == "up", work)
    for move in state.legal_moves():
        assert values.ravel()[work[0, sum(move.numbers)]] == minimax(state.play(move))


@pytest.mark.parametrize("seed", range(6))
def test_the_last_purchases_match_a_full_search_on_the_rules(seed):
    table = solo_lookups()["hands"]

    def search(state):
        if state.phase == "selling":
            mine, dummys = state.holdings
            gaps, spans, spread = table[hands.pattern(hands.mask(mine.hand), hands.mask(dummys.hand))].tolist()
            return hand_values.win_chance(True, mine.coins - 0.5 + gaps + spans, spread)
        if state.to_move == "chance":
            return np.mean([search(state.play(ff.Move("deal", deal))) for deal in combinations(*state.chance_pool())])
        return max(search(state.play(move)) for move in state.legal_moves())

    state = reach("forsale-solo", "buying", 8 + seed % 3, seed, coins=(16, 40)[seed % 2], bid_floor=seed // 3)
    expected = [search(state.play(move)) for move in reversed(state.legal_moves())]
    found = expert.weigh_purchase(state, 20_000, 0)[0][:, solo.WIN]
    assert found == pytest.approx(expected, abs=0.005 if state.round == 8 else 1e-6)
