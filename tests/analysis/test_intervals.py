import math

import numpy as np
import pytest

import forsale_furnace as ff
from forsale_furnace.analysis.intervals import mean, win_rate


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
