"""The experiments on For Sale agree with the readable rules, and bear out what the notebook's prose says."""

import numpy as np
import pytest

import forsale_furnace as ff
from forsale_furnace.analysis import intervals
from forsale_furnace.rules.forsale.solo import CHOICES
from forsale_furnace.studies.forsale import economics

SOLO, DUEL = "forsale-solo", "forsale-duel"


def ordered(choice, rounds=range(1, 11)):
    """`steady`, but for buying `choice`, or the dearest card that it can afford, in these rounds."""

    def bot(view):
        if view.phase == "selling" or view.round not in rounds:
            return ff.bot("steady").choose(view)
        return next(less for less in CHOICES[CHOICES.index(choice) :: -1] if not view.why_not(less))

    return bot


@pytest.mark.parametrize(
    ("game", "player", "bots", "options"),
    [
        (SOLO, "steady", ["steady"], {"coins": 9}),
        (SOLO, "always high", [ordered("high")], {}),
        (SOLO, "always middle", [ordered("middle")], {"bid_floor": 1}),
        (DUEL, "random", ["random", "random"], {"refund": "up"}),
    ],
)
def test_the_kernels_logs_say_what_the_events_say(game, player, bots, options):
    played = ff.simulation(game, bots, games=6, seed=4, **options)
    expected = economics._from_ends([ff.read_record(played.record(number)) for number in range(6)])
    for found, wanted in zip(economics.play(game, player, 6, 4, **options), expected, strict=True):
        np.testing.assert_array_equal(found, wanted)


def test_one_purchase_is_the_difference_between_paired_games():
    runs = [ff.simulation(SOLO, [ordered(choice, [2])], games=15, seed=3) for choice in ("high", "low")]
    high, low = (run.games for run in runs)
    row = economics.purchase_costs(15, 3).set_index(["round", "choice"]).loc[2, "high"]
    assert row.games == 15
    assert row.lead == pytest.approx(
        (high.eval("score_player - score_dummy") - low.eval("score_player - score_dummy")).mean()
    )
    cheques = [run.flows.query("step == 'sale'").groupby("seat").gained.mean() for run in runs]
    assert row.cheques == pytest.approx((cheques[0] - cheques[1]) @ [-1, 1])


def test_the_slope_is_least_squares_and_its_interval_is_its_spread():
    samples = [economics.play(SOLO, "steady", 200, seed) for seed in range(100)]
    slopes = [economics.lead_per_point(played, 1) for played in samples]
    first = samples[0]
    fitted = np.polyfit(first.sold[:, 0].ravel(), (first.earned[:, 0] - first.earned[:, 1]).ravel(), 1)[0]
    assert slopes[0].value == pytest.approx(fitted)
    reach = np.mean([slope.high - slope.value for slope in slopes])
    assert reach == pytest.approx(1.96 * np.std([slope.value for slope in slopes]), rel=0.2)


def test_the_exact_cheques_are_those_of_played_games():
    pairs, earned = economics.cheque_pairs("lowest"), economics.play(DUEL, "random", 20_000, 1).earned
    seen = np.bincount(np.abs(earned[:, 0] - earned[:, 1]).ravel(), minlength=16) / earned[:, 0].size
    np.testing.assert_allclose(seen, np.bincount(pairs.gap, pairs.chance), atol=0.004)


# The notebook's prose.


def test_the_expert_presses_the_bid_lower_and_wins_more_for_less():
    expert, steady = (economics.play(SOLO, bot, 40, 1) for bot in ("expert", "steady"))
    assert intervals.mean((expert.bid - steady.bid).mean(axis=1)).high < 0
    assert intervals.mean((expert.paid - steady.paid)[:, 0].sum(axis=1)).high < 0
    assert expert.won.mean() > steady.won.mean()


def test_a_dear_card_costs_early_and_pays_in_the_last_round():
    costs = economics.purchase_costs(5000, 1, "seasoned").set_index(["round", "choice"])
    first, last = costs.loc[1], costs.loc[10]
    assert (first.lead_high < 0).all() and (first.later_low > 0).all() and (first.cheques_high < 0).all()
    assert last.lead_low["high"] > 2


def test_only_a_top_card_lowers_the_dummys_cheque():
    values = economics.sale_values(economics.play(SOLO, "seasoned", 5000, 1), 1).set_index("property")
    assert values.cheque[17] > values.cheque[1] + 3
    assert values.rival[2:18].min() > values.rival[1] - 0.5
    assert values.rival[30] < values.rival[1] - 3


def test_numbers_tell_more_between_experts():
    expert, seasoned = (economics.play(DUEL, bot, games, 1) for bot, games in (("expert", 12), ("seasoned", 5000)))
    assert economics.lead_per_point(expert, 2).low > economics.lead_per_point(seasoned, 2).high


def test_even_bids_make_the_rounding_all_but_go():
    down, up = (economics.play(DUEL, "seasoned", 2000, 1, refund=refund).paid for refund in ("down", "up"))
    assert 0 < (down - up).sum(axis=2).mean() < 0.2


def test_the_openers_edge_is_small_and_follows_the_odd_bids():
    down, up = (economics.play(DUEL, "steady", 20_000, 1, refund=refund) for refund in ("down", "up"))
    assert 0.47 < down.win_rate.high < 0.5 < up.win_rate.low < 0.53
    by_gap = economics.opener_by_gap(down)
    assert (by_gap.won_auction == by_gap.gap // 3 % 2).all()
    costs = economics.cost_of_passing(8).pivot(index="bid", columns="refund", values="cost")
    assert (costs.down - costs.up == costs.index % 2).all() and costs.up[1] == 0


def test_the_discard_narrows_the_gap_and_all_but_removes_the_worthless_cheque():
    rule, other = economics.cheque_pairs("lowest"), economics.cheque_pairs("none")
    assert rule.gap @ rule.chance < other.gap @ other.chance
    assert rule.chance[rule.worse == 0].sum() < 0.01 < 0.1 < other.chance[other.worse == 0].sum()
