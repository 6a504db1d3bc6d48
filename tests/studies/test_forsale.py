"""The experiments on For Sale agree with the readable rules."""

import numpy as np
import pytest

import forsale_furnace as ff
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
