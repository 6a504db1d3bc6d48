"""The experts and the coach play the game that the house rules make."""

import pytest

import forsale_furnace as ff
from forsale_furnace.analysis import intervals

FIRST_BID = ["startups S1 S2", "row C01 C23 C24 C25 C05 C06", "roll 1", "roll 2", "draw 1"]


def best(game, moves, **options):
    state = ff.new_game(game, **options)
    for move in moves:
        state = state.play(move)
    return ff.evaluate(state).iloc[0]


def test_the_furnace_coach_expects_what_a_house_rule_does_to_the_automa():
    usual, dear, printed = (
        best("furnace-solo", FIRST_BID, capitalists="none", **options).margin
        for options in ({}, {"upgrade_price": 6}, {"automa_compensation": "printed"})
    )
    assert dear > usual + 5 and printed < usual - 1


def test_the_solo_coach_knows_that_a_larger_step_drops_the_price_sooner():
    slow, fast = (best("forsale-solo", ["deal 4 17 20"], opening_bid=9, bid_step=step) for step in (1, 3))
    assert fast.move == "low" and "drops the bid to 6" in fast.why and fast.win_chance > slow.win_chance + 0.1


@pytest.mark.parametrize(
    ("game", "options"),
    [("forsale-solo", {"bid_step": 3, "coins": 40, "opening_bid": 10}), ("forsale-duel", {"coins": 40})],
)
def test_the_expert_outplays_steady_at_the_ends_of_the_ranges(game, options):
    rivals = ["steady"] * (game == "forsale-duel")
    expert, steady = (ff.simulate(game, [bot, *rivals], 40, 1, **options) for bot in ("expert", "steady"))
    assert intervals.mean((expert.filter(like="score") - steady.filter(like="score")) @ [1, -1]).low > 0


@pytest.mark.parametrize("coins", [0, 40])
def test_a_duel_with_any_purse_is_reviewed(coins):
    record = ff.simulation("forsale-duel", ["random"] * 2, 1, coins=coins).record(0)
    assert ff.review(record).loss.between(0, 1).all()
    assert len(ff.evaluate(ff.new_game("forsale-duel", coins=coins).play("deal 3 30"))) == coins + 1


def test_the_duels_coach_says_when_a_coin_is_worth_much_more_than_its_face():
    scarce, usual = (best("forsale-duel", ["deal 3 12"], coins=coins) for coins in (3, 40))
    assert scarce.move == "pass" and "Coins are scarce" in scarce.why and "scarce" not in usual.why
