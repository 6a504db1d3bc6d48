"""The For Sale experts' play, and the benchmarks' copies of the rules."""

from collections import Counter

import forsale_best_response as best_response
import forsale_matches as matches
import pytest

import forsale_furnace as ff


@pytest.mark.parametrize(
    ("game", "bots", "least"),
    [("forsale-solo", [], 32), ("forsale-duel", ["steady"], 23), ("forsale-base", ["steady", "steady"], 22)],
)
def test_the_expert_wins_most_games(game, bots, least):
    winners = ff.simulate(game, ["expert", *bots], games=40, seed=5, cores=1, progress=False)["winner"]
    assert winners.isin(["player", "p1"]).sum() >= least


@pytest.mark.parametrize(
    "options", [{}, {"coins": 40, "opening_bid": 10, "bid_floor": 1}, {"coins": 0, "opening_bid": 0}]
)
def test_the_benchmarks_solo_games_are_the_rules_and_the_experts(options):
    for scores, wins, log in zip(*matches.play_solo(4, 0, **options), strict=True):
        end = matches.replay(log, "forsale-solo", **options)
        assert (list(end.scores.values()), end.winner == "player") == (list(scores), wins[0])
        for state, turn in zip(end.positions(), end.history, strict=False):
            assert turn.move.verb != "play" or ff.bot("expert").choose(state) == turn.move


@pytest.mark.parametrize("refund", ["down", "up"])
def test_the_benchmarks_duels_are_the_rules_and_its_rival_is_steady(refund):
    for game, (scores, wins, log) in enumerate(zip(*matches.play_duel(6, 0, matches.Rule(), refund), strict=True)):
        end = matches.replay(log, "forsale-duel", refund=refund)
        assert (list(end.scores.values()), {"p1": 1, "draw": 0.5, "p2": 0}[end.winner]) == (list(scores), wins[0])
        for state, turn in zip(end.positions(), end.history, strict=False):
            assert turn.seat != ("p2", "p1")[game % 2] or ff.bot("steady").choose(state) == turn.move


@pytest.fixture(scope="module")
def duel_sales():
    """p1's sales in a few of the expert's own games."""
    ends = [matches.replay(log, "forsale-duel") for log in matches.play_duel(8, 0, matches.EXPERT).logs]
    return [state for end in ends for state in end.positions() if state.awaits == "play" and state.turn == "p1"]


def test_the_duel_expert_draws_from_the_mix_that_the_hint_shows(duel_sales):
    hint = ff.evaluate(duel_sales[0]).set_index("move")["mix"]
    played = Counter(str(ff.bot("expert", seed).choose(duel_sales[0])) for seed in range(600))
    assert len(played) > 1
    assert [played[move] / 600 for move in hint.index] == pytest.approx(hint.tolist(), abs=0.06)


def test_a_best_response_gains_on_steady_but_not_on_the_expert(duel_sales):
    endgames = [state for state in duel_sales if state.round == 7]
    assert max(best_response.gain(state, best_response.steady) for state in endgames) > 0.05
    assert [best_response.gain(state, best_response.expert) for state in endgames] == pytest.approx([0] * 8, abs=1e-3)
