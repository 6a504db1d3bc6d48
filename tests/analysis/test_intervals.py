import math

import numpy as np
import pytest
from scipy import stats

import forsale_furnace as ff
from forsale_furnace.analysis.intervals import change_in_rate, mean, win_rate


def test_wilsons_interval_has_its_textbook_values():
    assert win_rate(81, 263)[1:3] == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert win_rate(0, 20)[:3] == (0, 0, pytest.approx(0.1611, abs=1e-4))
    assert win_rate(20, 20).high == 1


@pytest.mark.parametrize(("size", "t"), [(2, 12.706), (5, 2.776), (6, 2.571), (11, 2.228), (101, 1.984)])
def test_a_means_interval_is_students(size, t):
    values = np.arange(size)
    estimate = mean(values)
    assert (estimate.high - estimate.value) / (values.std(ddof=1) / math.sqrt(size)) == pytest.approx(t, abs=2e-3)


def test_an_estimate_prints_with_its_interval():
    assert f"{win_rate(50, 100):.1%}" == "50.0% (40.4% to 59.6%)"


def test_too_few_games():
    assert math.isnan(mean([3]).low)
    for estimate in (lambda: mean([]), lambda: win_rate(0, 0), lambda: win_rate(3, 2)):
        with pytest.raises(ff.GameError):
            estimate()


def test_the_paired_interval_has_its_published_formula_and_always_a_width():
    estimate = change_in_rate([1] * 8 + [-1] * 2 + [0] * 88)
    assert estimate[:3] == pytest.approx((6 / 98, 0.06 - 0.0669, 0.06 + 0.0669), abs=1e-4)
    assert change_in_rate([0] * 100).low < 0 < change_in_rate([0] * 100).high


@pytest.mark.parametrize("games", [100, 150, 400])
def test_the_paired_interval_holds_the_truth_93_times_in_100_at_least(games):
    """Exactly, over every count of games gained and lost."""
    gained, lost = np.array([(up, down) for up in range(games + 1) for down in range(games + 1 - up)]).T
    rates = [0, 0.002, 0.005, 0.01, 0.02, 0.03, 0.05, 0.08, 0.12, 0.2, 0.3, 0.45]
    chances = {
        (up, down): stats.binom.pmf(gained, games, up) * stats.binom.pmf(lost, games - gained, down / (1 - up))
        for up in rates
        for down in rates
    }
    likely = np.max(list(chances.values()), axis=0) > 1e-6
    counts = zip(gained[likely], lost[likely], strict=True)
    low, high = np.array([change_in_rate(np.repeat([1, -1, 0], [u, d, games - u - d]))[1:3] for u, d in counts]).T
    held = [chance[likely][(low <= up - down) & (up - down <= high)].sum() for (up, down), chance in chances.items()]
    assert min(held) >= 0.93
